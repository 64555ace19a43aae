//! A folder for each player, with their booklet, their map and their tables.

use std::collections::BTreeSet;
use std::io::Write;

use rayon::prelude::*;

use super::tables;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::book::{Book, MAX_PAGES};
use crate::base::text::grouped;
use crate::base::writers::{Sink, svg};
use crate::formats::cluster::booklet::{self, Paper};
use crate::formats::cluster::map::Map;
use crate::formats::cluster::routes::Routes;
use crate::formats::cluster::{Audience, Cluster, Edition};

/// Maps and booklets are nearly all the work, but they are large, so only a few are made side by
/// side.
const HANDOUTS_AT_ONCE: usize = 4;

/// How the booklets are printed.
#[derive(Clone, Copy)]
pub struct BookletPrinter {
    pub paper: Paper,
    /// Writing a PDF takes the machine's fonts, which this layer has no access to.
    pub write_pdf: fn(&Book, &mut dyn Write, &Progress) -> Outcome<()>,
}

/// Writes the folder of one player or of the party. For the game master, it writes every player's,
/// or the party's if there are no homes.
pub fn write(
    cluster: &Cluster,
    audience: Audience,
    printer: BookletPrinter,
    sink: &mut dyn Sink,
    progress: &Progress,
) -> Outcome<()> {
    let readers = readers(cluster, audience);
    // All players know of the same systems, and so have the same routes.
    let routes = Routes::new(&Edition::for_party(cluster), progress)?;

    let mut warnings = BTreeSet::new();
    for (batch_index, batch) in readers.chunks(HANDOUTS_AT_ONCE).enumerate() {
        progress.report(batch_index * HANDOUTS_AT_ONCE, readers.len())?;
        let handouts: Vec<Handout> = batch
            .par_iter()
            .map(|&reader| Handout::new(Edition::new(cluster, reader)?, &routes, printer, progress))
            .collect::<Outcome<_>>()?;
        for handout in handouts {
            handout.write(sink)?;
            warnings.extend(handout.warnings);
        }
    }
    for warning in warnings {
        progress.warn(warning);
    }
    Ok(())
}

fn readers(cluster: &Cluster, audience: Audience) -> Vec<Audience> {
    if !audience.sees_secrets() {
        return vec![audience];
    }
    let homes = cluster.homes();
    if homes.is_empty() {
        return vec![Audience::Party];
    }
    let players = homes.iter().map(|home| Audience::Player(home.player));
    players.collect()
}

struct Handout<'a> {
    edition: Edition<'a>,
    map_svg: Vec<u8>,
    /// `None` if it would have too many pages.
    booklet_pdf: Option<Vec<u8>>,
    warnings: Vec<String>,
}

impl<'a> Handout<'a> {
    fn new(
        edition: Edition<'a>,
        routes: &Routes,
        printer: BookletPrinter,
        progress: &Progress,
    ) -> Outcome<Self> {
        let mut map_svg = Vec::new();
        svg::write(&Map::new(&edition, routes, progress)?.drawing, &mut map_svg)?;

        // The export's progress counts players, so the PDF must not report its pages to it.
        let unwatched = progress.for_part();
        let booklet_pdf = match booklet::make(&edition, routes, printer.paper, progress) {
            Ok(book) => {
                let mut pdf = Vec::new();
                (printer.write_pdf)(&book, &mut pdf, &unwatched)?;
                Some(pdf)
            }
            Err(Failure::Refused(_)) => {
                unwatched.warn(format!(
                    "The handouts have no booklet: it would be past the limit of {} pages",
                    grouped(MAX_PAGES)
                ));
                None
            }
            Err(failure) => return Err(failure),
        };
        Ok(Self {
            edition,
            map_svg,
            booklet_pdf,
            warnings: unwatched.take_warnings(),
        })
    }

    fn write(&self, sink: &mut dyn Sink) -> Outcome<()> {
        let folder = self.edition.audience;
        if let Some(pdf) = &self.booklet_pdf {
            sink.file(&format!("{folder}/booklet.pdf"))?
                .write_all(pdf)?;
        }
        sink.file(&format!("{folder}/map.svg"))?
            .write_all(&self.map_svg)?;

        let unwatched = Progress::default();
        let systems = sink.file(&format!("{folder}/systems.csv"))?;
        tables::write_systems(&self.edition, systems, &unwatched)?;
        if self.edition.audience != Audience::Party {
            let home = sink.file(&format!("{folder}/home.csv"))?;
            tables::write_planets(&self.edition, home, &unwatched)?;
        }
        Ok(())
    }
}
