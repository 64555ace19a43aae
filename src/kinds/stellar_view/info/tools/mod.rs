//! The tools that make or shift many types at once.
//!
//! A click on a tool makes its types straight away, and opens a card of its settings. Changing a
//! setting makes them again, in the place of the last ones. That is safe only while those rows are
//! still as the tool left them, so the card hides as soon as they are changed in any other way.

mod picture;
mod ramp;
mod shift;

use std::collections::BTreeSet;
use std::path::PathBuf;

use egui::{Align, Layout, Ui};

use super::rows::Rows;
use crate::formats::stellar_view::info::tools::{
    AGE_MYR, PICTURE_TYPES, Ramp, sized_like, types_by_age, with_matching_weights,
};
use crate::formats::stellar_view::info::{PointKind, PointType};
use crate::ui::{icons, slider_ui, widgets, with_drop_hint};
pub use picture::PictureImport;
use shift::ShiftTool;

enum ToolSettings {
    Ramp(Ramp),
    Picture(PictureImport),
    Age { myr: f64 },
}

/// The rows that a tool made last.
#[derive(Default)]
struct MadeRows {
    start: usize,
    types: Vec<PointType>,
}

impl MadeRows {
    fn rows(&self) -> BTreeSet<usize> {
        (self.start..self.start + self.types.len()).collect()
    }

    fn is_intact(&self, rows: &Rows) -> bool {
        let present = rows.types().get(self.start..self.start + self.types.len());
        !self.types.is_empty() && present == Some(&self.types[..])
    }
}

#[derive(Default)]
pub struct Tools {
    settings: Option<ToolSettings>,
    made: MadeRows,
    shift: Option<ShiftTool>,
}

impl Tools {
    /// Returns whether the user asked to pick a picture.
    pub fn buttons_ui(&mut self, ui: &mut Ui, rows: &mut Rows) -> bool {
        let mut wants_picture = false;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let tip = "Blend between the selected types. With none selected, replace all by a \
                       blend from the first to the last";
            if widgets::button(ui, icons::GRADIENT, "Ramp", tip).clicked() {
                self.start_ramp(rows);
            }
            let tip = "Replace the types by the colours of a photograph, in their shares";
            let tip = &with_drop_hint(ui.ctx(), tip, "You can also drop one on the window");
            wants_picture = widgets::button(ui, icons::IMAGE, "From a picture…", tip).clicked();
            let tip = "Replace the types by the stars of a cluster, from newborn to ancient";
            if rows.info().point_kind == PointKind::Stars
                && widgets::button(ui, icons::HOURGLASS_MEDIUM, "By age", tip).clicked()
            {
                let myr = AGE_MYR.default().unwrap_or_default();
                self.open(ToolSettings::Age { myr });
                self.make("Make types by age", &rows.all(), types_by_age(myr), rows);
            }
            let tip =
                "Shift the hue, saturation, brightness or size of the selected types, or of all";
            if widgets::button(ui, icons::SLIDERS_HORIZONTAL, "Shift", tip).clicked() {
                self.settings = None;
                self.shift = match self.shift {
                    Some(_) => None,
                    None => Some(ShiftTool::default()),
                };
            }
        });
        wants_picture
    }

    pub fn start_picture(&mut self, path: PathBuf) {
        self.open(ToolSettings::Picture(PictureImport::new(path)));
    }

    fn open(&mut self, settings: ToolSettings) {
        *self = Self {
            settings: Some(settings),
            ..Self::default()
        };
    }

    fn start_ramp(&mut self, rows: &mut Rows) {
        let ramp = ramp::first_ramp(rows);
        let types = ramp.types();
        self.open(ToolSettings::Ramp(ramp));
        self.make("Make a ramp", &rows.selected_or_all(), types, rows);
    }

    /// Puts `types` in the place of the `replaced` rows.
    fn make(
        &mut self,
        name: &str,
        replaced: &BTreeSet<usize>,
        mut types: Vec<PointType>,
        rows: &mut Rows,
    ) {
        let kept = rows.types().len() - replaced.len();
        if !rows.has_room_for(kept + types.len()) {
            return;
        }
        // Beside other rows the weights must stay in proportion to theirs, which are left alone.
        if kept == 0 {
            types = with_matching_weights(rows.info().point_kind, &types);
        }
        let start = replaced.first().copied().unwrap_or(0);
        let literals: Vec<_> = types.iter().map(PointType::literal).collect();
        rows.replace(name, replaced, start, &literals);
        rows.marks.select(None);
        self.made = MadeRows { start, types };
    }

    /// Takes in the types of a picture once they are ready. Call it in every frame.
    pub fn follow_picture(&mut self, ui: &Ui, rows: &mut Rows) {
        let Some(ToolSettings::Picture(import)) = &mut self.settings else {
            return;
        };
        match import.poll(ui.ctx(), rows.info().point_kind, rows.cx.links) {
            Some(Ok(types)) => {
                // Another count replaces only what the last one made, and no row added since.
                let replaced = if self.made.types.is_empty() {
                    rows.all()
                } else if self.made.is_intact(rows) {
                    self.made.rows()
                } else {
                    return;
                };
                let types = sized_like(rows.info(), types);
                self.make("Take types from a picture", &replaced, types, rows);
            }
            Some(Err(cause)) => {
                rows.notify(cause);
                self.settings = None;
            }
            None => {}
        }
    }

    pub fn card_ui(&mut self, ui: &mut Ui, rows: &mut Rows) {
        if let Some(shift) = &mut self.shift {
            let title = shift::title(rows);
            if titled_card_ui(ui, &title, |ui| shift.show(ui, rows)) == CardState::Closed {
                self.shift = None;
            }
            return;
        }
        let is_reading =
            matches!(&self.settings, Some(ToolSettings::Picture(import)) if import.is_busy());
        if !self.made.is_intact(rows) && !is_reading {
            return;
        }

        let mut remade = None;
        let state = match &mut self.settings {
            None => return,
            Some(ToolSettings::Ramp(ramp)) => titled_card_ui(ui, "Ramp", |ui| {
                if ramp::settings_ui(ui, ramp) {
                    remade = Some(("Make a ramp", ramp.types()));
                }
            }),
            Some(ToolSettings::Age { myr }) => titled_card_ui(ui, "Stars by age", |ui| {
                if widgets::row(ui, AGE_MYR.label, AGE_MYR.help, |ui| {
                    slider_ui(ui, &AGE_MYR, myr)
                }) {
                    remade = Some(("Make types by age", types_by_age(*myr)));
                }
            }),
            Some(ToolSettings::Picture(import)) => titled_card_ui(ui, &import.title(), |ui| {
                let field = &PICTURE_TYPES;
                widgets::row(ui, field.label, field.help, |ui| {
                    slider_ui(ui, field, &mut import.count)
                });
            }),
        };
        if let Some((name, types)) = remade {
            self.make(name, &self.made.rows(), types, rows);
        }
        if state == CardState::Closed {
            self.settings = None;
        }
    }
}

#[derive(PartialEq)]
enum CardState {
    Open,
    Closed,
}

fn titled_card_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) -> CardState {
    let mut state = CardState::Open;
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, icons::X, "Close the tool").clicked() {
                    state = CardState::Closed;
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(widgets::bold(title)).truncate());
                });
            });
        });
        contents(ui);
    });
    state
}
