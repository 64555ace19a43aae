//! The booklet: a cover, the map, an index, and an entry for each system.
//!
//! Everything in it comes from one [`Edition`], in order of name or of position, so a player's
//! booklet is the same whatever secrets the cluster has. Each chapter is drafted on its own, mostly
//! as rows that `flow` pours into columns. `binding` then numbers the pages and joins them up.

mod binding;
mod cover;
mod draft;
mod entry;
mod flow;
mod index;
mod map_pages;
mod neighbours;
mod orbits;
mod paper;
mod tile_frame;
mod tiling;

use draft::Chapter;
pub use paper::Paper;

use super::Edition;
use super::filing::filing_key;
use super::map::subject::{ChartSubject, Landmark};
use super::routes::Routes;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::book::{Book, MAX_PAGES};
use crate::base::text::grouped;

/// Refuses a booklet of more than [`MAX_PAGES`].
pub fn make(
    edition: &Edition,
    routes: &Routes,
    paper: Paper,
    progress: &Progress,
) -> Outcome<Book> {
    let rows_per_page = 2.0 * paper.body().size().y / index::ROW_HEIGHT;
    let least_index_pages = edition.order().len() / rows_per_page as usize;
    check_page_count(least_index_pages + entry::least_pages(edition, routes, paper))?;

    // The entries are most of the pages, so they come first, and the slow map last.
    let subject = ChartSubject::new(edition, routes);
    let gazetteer = Gazetteer::new(edition, routes, &subject, paper);
    let entries = entry::pages(&gazetteer, least_index_pages, progress)?;
    let index = index::pages(&gazetteer);
    let map = map_pages::pages(&gazetteer, 1 + index.len() + entries.len(), progress)?;

    let chapters = [
        (Chapter::Map, map),
        (Chapter::Index, index),
        (Chapter::Systems, entries),
    ];
    Ok(binding::bind(&gazetteer, cover::page(&gazetteer), chapters))
}

/// What every chapter is made from.
struct Gazetteer<'a> {
    edition: &'a Edition<'a>,
    routes: &'a Routes,
    subject: &'a ChartSubject<'a>,
    by_name: Vec<&'a Landmark<'a>>,
    paper: Paper,
}

impl<'a> Gazetteer<'a> {
    fn new(
        edition: &'a Edition<'a>,
        routes: &'a Routes,
        subject: &'a ChartSubject<'a>,
        paper: Paper,
    ) -> Self {
        let mut by_name: Vec<&Landmark> = subject.landmarks.iter().collect();
        by_name.sort_by_cached_key(|landmark| filing_key(&landmark.system.name));
        Self {
            edition,
            routes,
            subject,
            by_name,
            paper,
        }
    }

    fn title(&self) -> &str {
        &self.edition.cluster.design.name
    }
}

fn check_page_count(pages: usize) -> Outcome<()> {
    if pages > MAX_PAGES {
        return Err(Failure::Refused(format!(
            "The booklet would be past the limit of {} pages. The map and the tables hold a \
             cluster of any size",
            grouped(MAX_PAGES)
        )));
    }
    Ok(())
}
