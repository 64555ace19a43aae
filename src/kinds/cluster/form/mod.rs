//! The form, one page at a time.

mod chances;
mod exports;
mod factions;
mod inspector;
mod layout;
mod linked;
mod lock_list;
mod neighbours;
mod planet;
mod seed_search;
mod stars;
mod starts;
mod system_query;
mod systems;

use std::sync::Arc;

use egui::{RichText, ScrollArea, Ui};
pub use exports::{audience_ui, export_options, kept_paper};
pub use linked::link;
pub use starts::MEASURES;

use super::focus::ClusterFocus;
use super::hand_edits::HandEdits;
use super::world::World;
use crate::base::schema::{Record, ValueSlot};
use crate::base::syntax::Severity;
use crate::formats::cluster::document::{ClusterDocument, ClusterFile};
use crate::kinds::EditorContext;
use crate::kinds::schema_form::SchemaForm;
use crate::ui::theme::colour;
use crate::ui::{Described, icons, widgets};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ClusterPage {
    #[default]
    Layout,
    Planets,
    Starts,
    Table,
    Details,
    Factions,
    Share,
}

pub const PAGES: [(ClusterPage, &str, &str); 7] = [
    (
        ClusterPage::Layout,
        "Layout",
        "Size, seed, placement, stars and dust",
    ),
    (
        ClusterPage::Planets,
        "Planets",
        "The chances of planets and resources",
    ),
    (
        ClusterPage::Starts,
        "Starts",
        "The players' homes, and how fair they are",
    ),
    (
        ClusterPage::Table,
        "Table",
        "Every system, and the jump range",
    ),
    (
        ClusterPage::Details,
        "Details",
        "Change the selected system by hand",
    ),
    (ClusterPage::Factions, "Factions", "Who holds which systems"),
    (
        ClusterPage::Share,
        "Share",
        "Maps, tables, and the cluster in either game",
    ),
];

#[derive(Default)]
pub struct PageStates {
    search: seed_search::SeedSearch,
    table: systems::SystemTable,
    neighbours: neighbours::NeighbourList,
    factions: factions::FactionList,
    /// Why the last table could not be imported, until the user has read it.
    pub import_failure: Option<String>,
}

impl PageStates {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &ClusterDocument,
        world: Option<&Arc<World>>,
        focus: &mut ClusterFocus,
        cx: &mut EditorContext,
    ) {
        widgets::pages(ui, &mut focus.page, &PAGES);
        self.import_failure_ui(ui);

        // The table scrolls itself, so that it lays out only the rows in view.
        if focus.page == ClusterPage::Table
            && let Some(world) = world
        {
            self.table.show(ui, document, world, focus, cx);
            return;
        }
        let area = ScrollArea::vertical().id_salt(focus.page as u8);
        area.auto_shrink(false)
            .show(ui, |ui| match (focus.page, world) {
                (ClusterPage::Layout, _) => layout::show(ui, document, world, cx),
                (ClusterPage::Planets, _) => chances::show(ui, cx),
                (ClusterPage::Share, _) => exports::show(ui, document, world, focus, cx),
                (ClusterPage::Starts, _) => {
                    starts::show(ui, &mut self.search, document, world, focus, cx)
                }
                (ClusterPage::Details, Some(world)) => {
                    let edits = HandEdits { document, world };
                    inspector::show(ui, edits, &mut self.neighbours, focus, cx)
                }
                (ClusterPage::Factions, _) => self.factions.show(ui, &document.design, focus, cx),
                (ClusterPage::Table | ClusterPage::Details, _) => {
                    widgets::empty_state(ui, icons::HOURGLASS, "There is no cluster yet.", |_| {});
                }
            });
    }

    fn import_failure_ui(&mut self, ui: &mut Ui) {
        let Some(failure) = &self.import_failure else {
            return;
        };
        let text = format!("Nothing was imported. {failure}.");
        let text = widgets::message(ui, &text);
        widgets::callout(ui, Severity::Error, text, |ui| {
            if widgets::button(ui, icons::X, "Dismiss", "Hide this message").clicked() {
                self.import_failure = None;
            }
        });
    }
}

/// A system's name in a table. The keyboard moves from name to name, and selects as it goes.
fn name_ui(ui: &mut Ui, name: &str, system: usize, focus: &mut ClusterFocus) {
    let button = egui::Button::new(name).frame(false).small().truncate();
    let response = ui.add(button).tip("Click to select, double-click to open");
    if response.gained_focus() {
        focus.select(Some(system));
        response.scroll_to_me(None);
    }
    select_on_click(&response, system, focus);
}

fn select_on_click(row: &egui::Response, system: usize, focus: &mut ClusterFocus) {
    if row.double_clicked() && focus.system == Some(system) {
        focus.open(system);
    } else if row.clicked() {
        focus.select(Some(system));
    }
}

/// The row that the schema gives one key of a record.
fn schema_row_ui<R: Record>(ui: &mut Ui, object: &ValueSlot, key: &str, cx: &mut EditorContext) {
    if let Some(key) = R::record_schema().key(key) {
        SchemaForm::default().key_ui(ui, object, key, cx);
    }
}

/// The rows for these keys of the document's root.
fn root_rows_ui(ui: &mut Ui, keys: &[&str], cx: &mut EditorContext) {
    let root = cx.form.root();
    for key in keys {
        schema_row_ui::<ClusterFile>(ui, &root, key, cx);
    }
}

/// The warnings that only generating reveals, beside the settings that cause most of them.
fn warnings_ui(ui: &mut Ui, world: Option<&Arc<World>>) {
    for warning in world.iter().flat_map(|world| &world.warnings) {
        widgets::callout(ui, warning.severity, &warning.message, |_| {});
    }
}

/// Text after a dot of colour.
fn dotted(style: &egui::Style, rgb: [u8; 3], text: &str) -> egui::text::LayoutJob {
    let mut job = egui::text::LayoutJob::default();
    let dot = RichText::new("● ").color(colour(rgb));
    for part in [dot, RichText::new(text)] {
        part.append_to(
            &mut job,
            style,
            egui::FontSelection::Default,
            egui::Align::Center,
        );
    }
    job
}
