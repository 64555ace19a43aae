//! A system's entry: its name and place, what is said of it, its stars, and its neighbours.

use glam::Vec2;
use rayon::prelude::*;

use super::draft::{Chapter, DraftPage, Mark, Row, Target};
use super::flow::{Flow, Passage};
use super::{Gazetteer, Paper, check_page_count, neighbours, orbits};
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::drawing::{Align, Font, Pen, Shape};
use crate::base::scene::strip::Strip;
use crate::formats::cluster::Edition;
use crate::formats::cluster::map::figures::coordinates;
use crate::formats::cluster::map::style::{BODY, HOME, INK, RULE, SMALL, SMALL_FAINT};
use crate::formats::cluster::map::subject::Landmark;
use crate::formats::cluster::map::symbols::SECRET_MARK;
use crate::formats::cluster::routes::Routes;

const NAME: Font = Font::new(4.4, INK).bold();
/// 8½ points.
const PROSE: Font = Font::new(3.0, INK);
/// The room on the right of the name for the reference to the map.
const MAP_REFERENCE: f32 = 19.0;
/// Entries are set side by side, a few at a time, so that too long a booklet is refused early.
const BATCH_SIZE: usize = 256;
const SPACE_BETWEEN: f32 = 6.5;
const NAME_LINE: f32 = 5.6;
const PLACE_LINE: f32 = 3.8;

/// The entries take at least this many pages, which can be told without setting any.
pub fn least_pages(edition: &Edition, routes: &Routes, paper: Paper) -> usize {
    let heights = edition.order().par_iter().with_min_len(512).map(|&index| {
        let diagrams = orbits::least_height(edition, &edition.cluster.systems[index]);
        let neighbours = neighbours::least_height(routes, index);
        (SPACE_BETWEEN + NAME_LINE + PLACE_LINE + diagrams + neighbours) as usize
    });
    // The first entry of a column has no space above it.
    let column_height = paper.body().size().y + SPACE_BETWEEN;
    heights.sum::<usize>() / (2.0 * column_height).ceil() as usize
}

/// `other_pages` is at least how many the rest of the booklet has.
pub fn pages(
    gazetteer: &Gazetteer,
    other_pages: usize,
    progress: &Progress,
) -> Outcome<Vec<DraftPage>> {
    let mut flow = Flow::chapter(gazetteer.paper, Chapter::Systems, &introduction(gazetteer));
    for batch in gazetteer.by_name.chunks(BATCH_SIZE) {
        progress.check()?;
        let entries: Vec<Passage> = batch
            .par_iter()
            .map(|landmark| Entry::new(gazetteer, landmark).passage())
            .collect();
        for entry in entries {
            flow.add(entry);
        }
        check_page_count(other_pages + flow.page_count())?;
    }
    Ok(flow.finish())
}

fn introduction(gazetteer: &Gazetteer) -> String {
    let diagrams = if gazetteer.edition.audience.sees_secrets() {
        "A diagram shows each star with its ten orbits. Habitability is out of 25. A resource's \
         figure is what mining would recover, its quantity times its yield, in thousands (k), \
         millions (M) or billions (G)."
    } else if gazetteer.edition.hides_companions() {
        "A diagram shows a star with its ten orbits. Where they are unexplored, fill them in as \
         you go: the system may also turn out to have more stars."
    } else {
        "A diagram shows a star with its ten orbits. Where they are unexplored, fill them in as \
         you go."
    };
    format!("In order of name. {diagrams} Neighbours are the systems one jump away.")
}

struct Entry<'a> {
    gazetteer: &'a Gazetteer<'a>,
    landmark: &'a Landmark<'a>,
    width: f32,
}

impl<'a> Entry<'a> {
    fn new(gazetteer: &'a Gazetteer<'a>, landmark: &'a Landmark<'a>) -> Self {
        Self {
            gazetteer,
            landmark,
            width: gazetteer.paper.column_width(),
        }
    }

    fn passage(&self) -> Passage {
        let edition = self.gazetteer.edition;
        let system = self.landmark.system;
        let mut rows = vec![self.heading().kept_with_next()];
        rows.extend(
            self.facts()
                .into_iter()
                .map(|strip| Row::from(strip).kept_with_next()),
        );
        rows.extend(prose(Strip::lines(
            edition.description(system),
            PROSE,
            0.0,
            self.width,
        )));
        rows.extend(prose(self.note_lines(edition.note(system))));
        rows.extend(orbits::rows(edition, system, self.width));
        rows.extend(neighbours::rows(self.gazetteer, self.landmark.index));
        Passage {
            rows,
            continuation: Some(self.continuation()),
            guide_word: Some(system.name.clone()),
            space_before: SPACE_BETWEEN,
        }
    }

    fn heading(&self) -> Row {
        let name = &self.landmark.system.name;
        let mut strip = Strip::empty(1.3);
        let rule = [Vec2::ZERO, Vec2::X * self.width];
        strip.shapes.push(Shape::Line(rule, Pen::new(0.35, INK)));
        for line in NAME.wrap(name, self.width - MAP_REFERENCE) {
            let mut line_strip = Strip::empty(NAME_LINE);
            line_strip.write(0.0, line, NAME);
            strip.append(line_strip);
        }

        let mut row = Row::from(strip);
        let on_map = Target::SystemOnMap(self.landmark.index);
        let at = Vec2::new(self.width, 4.75);
        row.marks.extend([
            Mark::PageNumber(on_map, at, SMALL_FAINT.aligned(Align::End), "Map, page "),
            Mark::Anchor(Target::Entry(self.landmark.index), Vec2::splat(-3.0)),
        ]);
        row.link(on_map, self.width - MAP_REFERENCE, self.width);
        row
    }

    fn continuation(&self) -> Row {
        let font = SMALL.bold();
        let name = font.shortened(&self.landmark.system.name, self.width - 20.0);
        let mut row = Row::empty(5.0);
        let rule = [Vec2::ZERO, Vec2::X * self.width];
        row.strip
            .shapes
            .push(Shape::Line(rule, Pen::new(0.15, RULE)));
        row.strip.write(0.0, name, font);
        row.strip
            .write(self.width, "continued", SMALL_FAINT.aligned(Align::End));
        row
    }

    /// Its place, and a line for each of its home, its faction and its secrecy.
    fn facts(&self) -> Vec<Strip> {
        const INDENT: f32 = 4.6;
        let mut place = Strip::empty(PLACE_LINE);
        place.write(0.0, coordinates(self.landmark.system.position), SMALL_FAINT);
        if let Some(player) = self.landmark.symbol.home {
            let font = SMALL.coloured(HOME).bold().aligned(Align::End);
            place.write(self.width, format!("Home of player {player}"), font);
        }
        let mut facts = vec![place];

        if let Some(faction) = self.landmark.faction {
            let faction = &self.gazetteer.subject.factions[faction];
            let badge = &faction.badge;
            let font = SMALL.coloured(badge.ink()).bold();
            let mut strip = Strip::empty(0.5);
            strip.append(Strip::paragraph(
                faction.name,
                font,
                badge.width() + 1.7,
                self.width,
            ));
            badge.draw(Vec2::new(badge.width() / 2.0, 2.2), &mut strip.shapes);
            facts.push(strip);
        }
        if self.landmark.is_secret {
            let mut strip = Strip::empty(4.0);
            let font = SMALL.coloured(HOME).bold();
            strip.write(1.45, SECRET_MARK, font.aligned(Align::Middle));
            strip.write(INDENT, "Secret: no player knows of this system", font);
            facts.push(strip);
        }
        facts
    }

    /// The game master's note has a bar beside it, so that it is not read aloud by mistake.
    fn note_lines(&self, note: &str) -> Vec<Strip> {
        const INDENT: f32 = 3.0;
        if note.is_empty() {
            return Vec::new();
        }
        let mut lines = Strip::lines("NOTE", SMALL.coloured(HOME).bold(), INDENT, self.width);
        lines.extend(Strip::lines(note, BODY, INDENT, self.width));
        for line in &mut lines {
            // The bars overlap a little, or a screen would show the joins.
            let bar = Vec2::new(0.6, line.height + 0.1);
            line.shapes.push(Shape::rectangle(Vec2::ZERO, bar, HOME));
        }
        lines
    }
}

/// Lines of running text, after a small gap. No column ends with the first or starts with the last.
fn prose(lines: Vec<Strip>) -> Vec<Row> {
    let count = lines.len();
    if count == 0 {
        return Vec::new();
    }
    let mut rows = vec![Row::empty(1.5).kept_with_next()];
    for (index, strip) in lines.into_iter().enumerate() {
        let is_last = index + 1 == count;
        rows.push(Row {
            keeps_with_next: !is_last && (index == 0 || index + 2 == count),
            ..strip.into()
        });
    }
    rows
}
