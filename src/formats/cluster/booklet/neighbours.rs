//! The table that ends an entry: the systems one jump away, the nearest first.

use super::Gazetteer;
use super::draft::{Row, Target};
use crate::base::scene::drawing::Align;
use crate::base::scene::strip::Strip;
use crate::base::text::grouped;
use crate::formats::cluster::map::figures::length;
use crate::formats::cluster::map::style::{SMALL, SMALL_FAINT};
use crate::formats::cluster::routes::{Neighbour, Routes};

/// A long jump range can make every system a neighbour, and the booklet grow with their square.
const MOST_LISTED: usize = 24;
const GUTTER: f32 = 6.0;
const PAGE_COLUMN: f32 = 7.8;
const ROW_HEIGHT: f32 = 3.6;

/// That of a heading and the listed neighbours in two halves.
pub fn least_height(routes: &Routes, system: usize) -> f32 {
    let listed = routes.jumps_from(system).take(MOST_LISTED).count();
    ROW_HEIGHT * (1 + listed.div_ceil(2)) as f32
}

pub fn rows(gazetteer: &Gazetteer, system: usize) -> Vec<Row> {
    let width = gazetteer.paper.column_width();
    let remark = |text: &str| Row::from(Strip::paragraph(text, SMALL_FAINT, 0.0, width));
    let mut rows = vec![Row::empty(2.0)];

    let neighbours = gazetteer.routes.neighbours(system);
    let (listed, unlisted) = neighbours.split_at(neighbours.len().min(MOST_LISTED));
    if listed.is_empty() {
        rows.push(remark("No system is within a jump."));
    } else {
        let lines: Vec<_> = listed.iter().map(|it| Line::new(gazetteer, it)).collect();
        rows.extend(table(&lines, width));
    }
    if let Some(farthest) = unlisted.last() {
        let count = grouped(unlisted.len());
        let distance = length(farthest.distance_ly);
        rows.push(remark(&format!(
            "And {count} more, up to {distance} ly away."
        )));
    }
    rows.into_iter().map(Row::kept_with_next).collect()
}

/// In two halves side by side, unless a name needs the whole width.
fn table(lines: &[Line], width: f32) -> Vec<Row> {
    let half = (width - GUTTER) / 2.0;
    let is_narrow = |line: &Line| SMALL.width_of(line.name) <= line.room_for_name(half);
    let (cell_width, row_count) = if lines.iter().all(is_narrow) {
        (half, lines.len().div_ceil(2))
    } else {
        (width, lines.len())
    };

    let mut rows = vec![Row::empty(ROW_HEIGHT); 1 + row_count];
    rows[0].strip.write(0.0, "Neighbours", SMALL.bold());
    for (left, lines) in [0.0, width - half].into_iter().zip(lines.chunks(row_count)) {
        let right = left + cell_width;
        let font = SMALL_FAINT.aligned(Align::End);
        rows[0].strip.write(right - PAGE_COLUMN, "ly", font);
        rows[0].strip.write(right, "Page", font);
        for (row, line) in rows[1..].iter_mut().zip(lines) {
            line.write(row, left, right);
        }
    }
    rows
}

struct Line<'a> {
    name: &'a str,
    distance: String,
    entry: Target,
}

impl<'a> Line<'a> {
    fn new(gazetteer: &'a Gazetteer, neighbour: &Neighbour) -> Self {
        Self {
            name: &gazetteer.edition.cluster.systems[neighbour.system].name,
            distance: length(neighbour.distance_ly),
            entry: Target::Entry(neighbour.system),
        }
    }

    fn room_for_name(&self, width: f32) -> f32 {
        width - PAGE_COLUMN - SMALL.width_of(&self.distance) - 1.5
    }

    fn write(&self, row: &mut Row, left: f32, right: f32) {
        let name = SMALL.shortened(self.name, self.room_for_name(right - left));
        row.strip.write(left, name, SMALL);
        row.strip.write(
            right - PAGE_COLUMN,
            &self.distance,
            SMALL.aligned(Align::End),
        );
        row.page_number(self.entry, right, SMALL_FAINT.aligned(Align::End));
        row.link(self.entry, left, right);
    }
}
