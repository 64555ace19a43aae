//! Numbers the pages: it fills in every reference, and adds the heads, the feet and the outline.

use std::collections::HashMap;

use glam::Vec2;

use super::draft::{Chapter, DraftPage, Mark, Row, Target};
use super::{Gazetteer, Paper};
use crate::base::scene::book::{Book, Bookmark, Page, PageLink, PagePoint};
use crate::base::scene::drawing::{Align, Drawing, Shape};
use crate::formats::cluster::Audience;
use crate::formats::cluster::filing::initial;
use crate::formats::cluster::map::key;
use crate::formats::cluster::map::style::{BODY, PAPER, SMALL, SMALL_FAINT};

/// With more systems than this, the outline groups them by initial.
const LONGEST_FLAT_OUTLINE: usize = 60;

type Anchors = HashMap<Target, PagePoint>;

pub fn bind(
    gazetteer: &Gazetteer,
    cover: DraftPage,
    chapters: [(Chapter, Vec<DraftPage>); 3],
) -> Book {
    let mut drafts = vec![cover];
    for (chapter, pages) in chapters {
        for mut page in pages {
            add_head(&mut page, gazetteer, chapter);
            add_foot(&mut page, gazetteer, drafts.len() + 1);
            drafts.push(page);
        }
    }

    let mut anchors = Anchors::new();
    for (page, draft) in drafts.iter().enumerate() {
        for mark in &draft.marks {
            if let Mark::Anchor(target, at) = *mark {
                anchors.insert(target, PagePoint { page, at });
            }
        }
    }

    let pages = drafts.into_iter();
    Book {
        title: gazetteer.title().to_owned(),
        subtitle: key::readership(gazetteer.edition),
        pages: pages
            .map(|draft| finished(draft, gazetteer.paper, &anchors))
            .collect(),
        outline: outline(gazetteer, &anchors),
    }
}

fn finished(draft: DraftPage, paper: Paper, anchors: &Anchors) -> Page {
    let mut shapes = draft.shapes;
    let mut links = Vec::new();
    for mark in draft.marks {
        match mark {
            Mark::Anchor(..) => {}
            Mark::Link(target, area) => {
                links.extend(anchors.get(&target).map(|&to| PageLink { area, to }));
            }
            Mark::PageNumber(target, at, font, words) => {
                if let Some(to) = anchors.get(&target) {
                    shapes.push(Shape::text(at, format!("{words}{}", to.page + 1), font));
                }
            }
        }
    }
    let drawing = Drawing {
        title: String::new(),
        size: paper.size(),
        millimetres_per_unit: 1.0,
        background: PAPER,
        shapes,
    };
    Page { drawing, links }
}

/// The cluster's name on the left, and what the page holds on the right.
fn add_head(page: &mut DraftPage, gazetteer: &Gazetteer, chapter: Chapter) {
    let body = gazetteer.paper.body();
    let width = body.size().x;
    let font = SMALL.bold().aligned(Align::End);
    let contents = match &page.guide_words {
        Some([first, last]) if first != last => {
            let [first, last] = [first, last].map(|word| font.shortened(word, 0.27 * width));
            // The marks keep the two in order, whichever way their scripts run.
            format!("\u{200e}{first}\u{200e} – {last}")
        }
        Some([only, _]) => font.shortened(only, 0.55 * width),
        None => chapter.title().to_owned(),
    };

    let mut head = Row::empty(4.0);
    let title = SMALL_FAINT.shortened(gazetteer.title(), 0.4 * width);
    head.strip.write(0.0, title, SMALL_FAINT);
    head.strip.write(width, contents, font);
    page.add(head, body.min - Vec2::Y * 10.0);
}

/// Whose booklet it is, so that a loose page is not handed to the wrong person; links to the
/// chapters, for a phone; and the page's number.
fn add_foot(page: &mut DraftPage, gazetteer: &Gazetteer, number: usize) {
    const LINK_WIDTH: f32 = 16.0;
    let body = gazetteer.paper.body();
    let width = body.size().x;
    let owner = match gazetteer.edition.audience {
        Audience::GameMaster => "Game master only".to_owned(),
        Audience::Party | Audience::Player(_) => key::readership(gazetteer.edition),
    };

    let mut foot = Row::empty(7.0);
    foot.strip.write(0.0, owner, SMALL_FAINT);
    for (chapter, step) in Chapter::ALL.into_iter().zip([-1.0, 0.0, 1.0]) {
        let x = width / 2.0 + step * LINK_WIDTH;
        let font = SMALL_FAINT.aligned(Align::Middle);
        foot.strip.write(x, chapter.title(), font);
        let half = LINK_WIDTH / 2.0;
        foot.link(Target::Chapter(chapter), x - half, x + half);
    }
    let font = BODY.bold().aligned(Align::End);
    foot.strip.write(width, number.to_string(), font);
    page.add(foot, Vec2::new(body.min.x, body.max.y + 4.0));
}

fn outline(gazetteer: &Gazetteer, anchors: &Anchors) -> Vec<Bookmark> {
    let mut outline = Vec::new();
    for chapter in Chapter::ALL {
        let children = match chapter {
            Chapter::Map => tile_bookmarks(anchors),
            Chapter::Index => Vec::new(),
            Chapter::Systems => system_bookmarks(gazetteer, anchors),
        };
        outline.extend(anchors.get(&Target::Chapter(chapter)).map(|&to| Bookmark {
            title: chapter.title().to_owned(),
            to,
            children,
        }));
    }
    outline
}

fn tile_bookmarks(anchors: &Anchors) -> Vec<Bookmark> {
    let mut bookmarks = Vec::new();
    for (target, &to) in anchors {
        if let Target::Tile(tile) = target {
            bookmarks.push(Bookmark {
                title: format!("Row {}, column {}", tile.row + 1, tile.column + 1),
                to,
                children: Vec::new(),
            });
        }
    }
    bookmarks.sort_by_key(|bookmark| bookmark.to.page);
    bookmarks
}

fn system_bookmarks(gazetteer: &Gazetteer, anchors: &Anchors) -> Vec<Bookmark> {
    let mut bookmarks = Vec::new();
    for landmark in &gazetteer.by_name {
        let entry = anchors.get(&Target::Entry(landmark.index));
        bookmarks.extend(entry.map(|&to| Bookmark {
            title: landmark.system.name.clone(),
            to,
            children: Vec::new(),
        }));
    }
    if bookmarks.len() <= LONGEST_FLAT_OUTLINE {
        return bookmarks;
    }
    bookmarks
        .chunk_by(|first, next| initial(&first.title) == initial(&next.title))
        .map(|group| Bookmark {
            title: initial(&group[0].title).to_string(),
            to: group[0].to,
            children: group.to_vec(),
        })
        .collect()
}
