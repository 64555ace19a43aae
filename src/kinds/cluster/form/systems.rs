//! The Table page: the jump range, and a table that is searched, sorted and selected from.

use std::sync::Arc;

use egui::{Align, Atom, Button, Layout, RichText, Sense, Ui};
use egui_extras::{TableBuilder, TableRow};

use super::system_query::{SystemColumn, SystemQuery};
use super::{name_ui, select_on_click};
use crate::base::text::grouped;
use crate::formats::cluster::document::{ClusterDocument, SizedFields};
use crate::formats::cluster::survey::amount;
use crate::kinds::EditorContext;
use crate::kinds::cluster::focus::ClusterFocus;
use crate::kinds::cluster::world::World;
use crate::ui::{ByAddress, Described, icons, text_box, theme, widgets};

const ROW_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub struct SystemTable {
    query: SystemQuery,
    /// The index of each row's system.
    rows: Vec<usize>,
    /// What `rows` was worked out from.
    rows_for: Option<(ByAddress<World>, SystemQuery)>,
    /// The selection that the table has already scrolled to.
    seen: Option<usize>,
}

impl SystemTable {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &ClusterDocument,
        world: &Arc<World>,
        focus: &mut ClusterFocus,
        cx: &mut EditorContext,
    ) {
        let range = SizedFields::of(&document.design).jump_range;
        cx.form.number_row(ui, &cx.form.root(), &range);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = format!("{} cut off", grouped(world.analysis.cut_off_count));
                let tip = "Show only the systems that no series of jumps joins to the rest.";
                ui.checkbox(&mut self.query.only_cut_off, label).tip(tip);
                let hint = format!("{}  Search names and notes", icons::MAGNIFYING_GLASS);
                text_box(ui, "Search systems", &mut self.query.text, |editor| {
                    editor.hint_text(hint)
                })
                .tip("Any part of a name, note, description or faction");
            });
        });
        let key = Some((ByAddress(world.clone()), self.query.clone()));
        if self.rows_for != key {
            self.rows = self.query.rows(world);
            self.rows_for = key;
        }
        if self.rows.is_empty() {
            widgets::empty_state(ui, icons::MAGNIFYING_GLASS, "No system matches.", |_| {});
        } else {
            self.table_ui(ui, world, focus);
        }
    }

    fn table_ui(&mut self, ui: &mut Ui, world: &World, focus: &mut ClusterFocus) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 0.0;
        let mut table = TableBuilder::new(ui)
            .id_salt("systems")
            .striped(true)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .sense(Sense::CLICK)
            .cell_layout(Layout::right_to_left(Align::Center))
            .column(SystemColumn::Name.layout());
        for column in SystemColumn::NUMBERS {
            table = table.column(column.layout());
        }
        if self.seen != focus.system
            && let Some(row) = self.rows.iter().position(|&row| Some(row) == focus.system)
        {
            table = table
                .animate_scrolling(false)
                .scroll_to_row(row, Some(Align::Center));
        }
        let table = table.header(theme::ROW_HEIGHT, |mut row| {
            row.col(|ui| from_left(ui, |ui| self.query.heading_ui(ui, SystemColumn::Name)));
            for column in SystemColumn::NUMBERS {
                row.col(|ui| self.query.heading_ui(ui, column));
            }
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, self.rows.len(), |row| {
                let index = self.rows[row.index()];
                system_row(row, world, index, focus);
            });
        });
        self.seen = focus.system;
    }
}

fn from_left(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), contents);
}

fn system_row(mut row: TableRow, world: &World, index: usize, focus: &mut ClusterFocus) {
    let system = world.system(index);
    row.set_selected(focus.system == Some(index));
    row.col(|ui| {
        from_left(ui, |ui| {
            if world.cluster.is_secret(system) {
                ui.label(icons::EYE_SLASH)
                    .tip("Secret: no player is shown it");
            } else if world.is_edited(index) {
                ui.label(icons::LOCK_SIMPLE)
                    .tip("Locked: it survives a reroll");
            }
            if world.analysis.routes.is_cut_off(index) {
                ui.weak(icons::LINK_BREAK).tip("Cut off at this jump range");
            }
            name_ui(ui, &system.name, index, focus);
        });
    });
    for column in SystemColumn::NUMBERS {
        let text = match column.number(world, index) {
            None => String::new(),
            Some(units) if column == SystemColumn::Resources => amount(units as u64),
            Some(number) if number.abs() >= 100.0 => format!("{number:.0}"),
            Some(number) => ((number * 10.0).round() / 10.0 + 0.0).to_string(),
        };
        row.col(|ui| {
            ui.label(RichText::new(text).size(12.5));
        });
    }
    select_on_click(&row.response(), index, focus);
}

impl SystemQuery {
    fn heading_ui(&mut self, ui: &mut Ui, column: SystemColumn) {
        let heading = column.heading();
        let is_sorted = self.sort == column;
        let text = match (is_sorted, self.is_descending) {
            (false, _) => RichText::new(heading).weak(),
            (true, false) => RichText::new(format!("{heading}↑")).strong(),
            (true, true) => RichText::new(format!("{heading}↓")).strong(),
        };
        let name = format!("Sort by {}", column.name());
        let button = match column {
            SystemColumn::Name => Button::new((text, Atom::grow())),
            _ => Button::new((Atom::grow(), text)),
        };
        let button = button
            .gap(0.0)
            .frame_when_inactive(false)
            .min_size(egui::vec2(ui.available_width(), 0.0));
        if ui.add(button).named(&name).tip(&name).clicked() {
            self.is_descending = if is_sorted {
                !self.is_descending
            } else {
                column.sorts_descending_first()
            };
            self.sort = column;
        }
    }
}
