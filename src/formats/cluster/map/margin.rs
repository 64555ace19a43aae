//! The column beside the chart on a single sheet: title, legend, scale, factions, notes and homes.
//!
//! The column never grows, or the sheet would no longer be the paper that it names. What does not
//! fit is cut short, with a line that points to the booklet.

use super::chart::Chart;
use super::figures::coordinates;
use super::key;
use super::style::{BODY, FAINT_INK, INK, SMALL, SMALL_FAINT};
use super::subject::{ChartSubject, Landmark};
use crate::base::scene::drawing::{Align, Font};
use crate::base::scene::strip::{LINE_SPACING, Strip};
use crate::formats::cluster::Edition;
use crate::formats::cluster::filing::filing_key;

const LINE_HEIGHT: f32 = SMALL.size * LINE_SPACING;
const MOST_TITLE_LINES: usize = 3;

/// The room for the column, and how it relates to the chart.
pub struct Margin<'a> {
    pub width: f32,
    pub height: f32,
    /// The length of a light year in the column's units.
    pub units_per_ly: f32,
    /// Such as "A3".
    pub paper_name: &'a str,
}

impl Margin<'_> {
    pub fn fill(&self, edition: &Edition, chart: &Chart) -> Strip {
        let subject = chart.subject;
        let mut column = self.title(edition, subject);
        column.append(key::heading("Legend", self.width));
        column.append(Strip::stacked(key::legend(edition, subject, self.width)));
        column.append(key::scale_bar(self.units_per_ly, self.width));
        let step_ly = chart.grid.step_ly;
        let remark = format!("Grid {step_ly} ly. Drawn for {} paper.", self.paper_name);
        column.append(self.paragraph(&remark, SMALL_FAINT));

        let notes = notes(edition, subject);
        let share = if notes.is_empty() { 1.0 } else { 0.5 };
        column.append(self.factions(subject, share * (self.height - column.height)));
        let notes = self.notes(&notes, self.height - column.height);

        // The chart marks every home anyway, so their list is the first thing to give way.
        let homes = self.homes(subject);
        if column.height + homes.height + notes.height <= self.height {
            column.append(homes);
        }
        column.append(notes);
        column
    }

    fn title(&self, edition: &Edition, subject: &ChartSubject) -> Strip {
        let name = &edition.cluster.design.name;
        let large = Font::new(7.0, INK).bold();
        let font = if large.width_of(name) <= self.width {
            large
        } else {
            Font { size: 4.6, ..large }
        };
        Strip::stacked([
            self.abridged(name, font, MOST_TITLE_LINES),
            self.paragraph(&key::readership(edition), BODY),
            self.paragraph(&key::extent(edition, subject), BODY.coloured(FAINT_INK)),
        ])
    }

    fn factions(&self, subject: &ChartSubject, room: f32) -> Strip {
        let factions = subject.factions.iter();
        let rows = factions.map(|faction| key::faction_row(faction, self.width));
        self.list("Factions", rows, room, false)
    }

    /// Every note is cut to the same number of lines, the most at which all of them fit.
    fn notes(&self, notes: &[(&str, &str)], room: f32) -> Strip {
        let room_for_rows = room - key::heading("", self.width).height;
        let line_counts: Vec<usize> = notes
            .iter()
            .map(|(_, note)| SMALL.wrap(note, self.width).len())
            .collect();
        let height_at = |most: usize| -> f32 {
            let lines = line_counts.iter().map(|&count| 1 + count.min(most));
            lines.map(|lines| lines as f32 * LINE_HEIGHT + 1.0).sum()
        };

        let longest = line_counts.iter().copied().max().unwrap_or(0);
        let is_abridged = height_at(longest) > room_for_rows;
        let mut most_lines = longest;
        if is_abridged {
            most_lines = longest.min((room / LINE_HEIGHT) as usize).max(1);
            while most_lines > 1 && height_at(most_lines) > room_for_rows - LINE_HEIGHT {
                most_lines -= 1;
            }
        }
        let rows = notes.iter().map(|(name, note)| {
            Strip::stacked([
                self.abridged(name, SMALL.bold(), 1),
                self.abridged(note, SMALL, most_lines),
                Strip::empty(1.0),
            ])
        });
        self.list("Notes", rows, room, is_abridged)
    }

    fn homes(&self, subject: &ChartSubject) -> Strip {
        let homes = subject.homes();
        let title = if homes.len() == 1 { "Home" } else { "Homes" };
        let rows = homes
            .iter()
            .map(|&(player, home)| self.home_row(player, home));
        self.list(title, rows, f32::INFINITY, false)
    }

    fn home_row(&self, player: usize, home: &Landmark) -> Strip {
        let place = coordinates(home.system.position);
        let name_width = self.width - 14.0 - SMALL.width_of(&place);
        let mut row = Strip::empty(3.8);
        row.write(5.0, player.to_string(), SMALL.bold().aligned(Align::Middle));
        row.write(12.0, SMALL.shortened(&home.system.name, name_width), SMALL);
        row.write(self.width, place, SMALL_FAINT.aligned(Align::End));
        row
    }

    /// A heading over as many rows as fit. It is empty if there are no rows.
    fn list(
        &self,
        title: &str,
        rows: impl ExactSizeIterator<Item = Strip>,
        room: f32,
        is_abridged: bool,
    ) -> Strip {
        let mut left = rows.len();
        if left == 0 {
            return Strip::default();
        }
        let mut list = key::heading(title, self.width);
        for row in rows {
            let needs_remark = left > 1 || is_abridged;
            let reserved = if needs_remark { LINE_HEIGHT } else { 0.0 };
            if list.height + row.height + reserved > room + 0.01 {
                break;
            }
            list.append(row);
            left -= 1;
        }
        if left > 0 {
            let remark = format!("The booklet has these and {left} more.");
            list.append(self.paragraph(&remark, SMALL_FAINT));
        } else if is_abridged {
            list.append(self.paragraph("The booklet has them in full.", SMALL_FAINT));
        }
        list
    }

    fn paragraph(&self, text: &str, font: Font) -> Strip {
        Strip::paragraph(text, font, 0.0, self.width)
    }

    /// A paragraph of at most this many lines, which ends in an ellipsis if there were more.
    fn abridged(&self, text: &str, font: Font, most_lines: usize) -> Strip {
        let mut lines = font.wrap(text, self.width);
        if lines.len() > most_lines {
            lines.truncate(most_lines);
            if let Some(last) = lines.last_mut() {
                *last = font.shortened(&format!("{last}…"), self.width);
            }
        }
        self.paragraph(&lines.join("\n"), font)
    }
}

/// Each note with its system's name, in order of name.
fn notes<'a>(edition: &Edition<'a>, subject: &ChartSubject<'a>) -> Vec<(&'a str, &'a str)> {
    let mut notes = Vec::new();
    for landmark in &subject.landmarks {
        if landmark.has_note {
            let system = landmark.system;
            notes.push((system.name.as_str(), edition.note(system)));
        }
    }
    notes.sort_by_cached_key(|(name, _)| filing_key(name));
    notes
}
