//! The selected system's neighbours with their distances, and the routes to them.

use std::sync::Arc;

use egui::{Align, Button, Layout, RichText, Ui};

use crate::base::text::{abridged, grouped};
use crate::formats::cluster::routes::{Neighbour, Routes};
use crate::kinds::EditorContext;
use crate::kinds::cluster::focus::{ClusterFocus, Tool};
use crate::kinds::cluster::hand_edits::HandEdits;
use crate::ui::{ByAddress, Described, icons, widgets};

/// A long jump range makes every system a neighbour.
const MOST_LISTED: usize = 40;

/// The rows are kept from frame to frame, since there may be thousands of neighbours to sort.
#[derive(Default)]
pub struct NeighbourList {
    /// The routes and the system that the rows were made for.
    made_for: Option<(ByAddress<Routes>, usize)>,
    rows: Vec<(Neighbour, RouteState)>,
    /// Those that are not listed count too.
    neighbour_count: usize,
}

impl NeighbourList {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        edits: HandEdits,
        system: usize,
        focus: &mut ClusterFocus,
        cx: &mut EditorContext,
    ) {
        let is_open = widgets::section_with(ui, "Neighbours", |ui| {
            let tip = "Then click the system at its other end, however far away.";
            if widgets::button(ui, icons::LINE_SEGMENT, "Draw a route", tip).clicked() {
                focus.take_tool(Tool::Route);
            }
        });
        if !is_open {
            return;
        }
        self.refresh(&edits.world.analysis.routes, system);
        if self.neighbour_count == 0 {
            widgets::note(ui, "No system is one jump away.");
        }

        for &(neighbour, state) in &self.rows {
            let name = &edits.world.system(neighbour.system).name;
            match row_ui(ui, name, neighbour, state) {
                Some(RowClick::Name) => focus.select(Some(neighbour.system)),
                Some(RowClick::Route) => edits.toggle_route([system, neighbour.system], cx),
                None => {}
            }
        }
        if let farther @ 1.. = self.neighbour_count.saturating_sub(MOST_LISTED) {
            widgets::note(ui, format!("And {} farther away.", grouped(farther)));
        }
    }

    fn refresh(&mut self, routes: &Arc<Routes>, system: usize) {
        let wanted = Some((ByAddress(routes.clone()), system));
        if self.made_for == wanted {
            return;
        }
        self.made_for = wanted;
        self.rows.clear();

        let neighbours = routes.neighbours(system);
        self.neighbour_count = neighbours.len();
        for neighbour in neighbours.into_iter().take(MOST_LISTED) {
            let state = if routes.is_drawn_by_hand([system, neighbour.system]) {
                RouteState::Drawn
            } else {
                RouteState::InRange
            };
            self.rows.push((neighbour, state));
        }
        for neighbour in routes.cut_from(system) {
            self.rows.push((neighbour, RouteState::Cut));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RouteState {
    InRange,
    Drawn,
    Cut,
}

enum RowClick {
    Name,
    Route,
}

fn row_ui(ui: &mut Ui, name: &str, neighbour: Neighbour, state: RouteState) -> Option<RowClick> {
    let mut text = RichText::new(name);
    let (icon, action, remark) = match state {
        RouteState::InRange => (icons::SCISSORS, "Cut", ""),
        RouteState::Drawn => (icons::SCISSORS, "Cut", "drawn by hand"),
        RouteState::Cut => {
            text = text.strikethrough().weak();
            (icons::ARROW_U_UP_LEFT, "Restore", "cut")
        }
    };
    let action = format!("{action} the route to {}", abridged(name));

    let mut click = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, icon, &action).clicked() {
                click = Some(RowClick::Route);
            }
            ui.label(format!("{:.1} ly", neighbour.distance_ly));
            ui.label(RichText::new(remark).small().weak());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let button = Button::new(text).frame_when_inactive(false).truncate();
                if ui.add(button).tip("Select this system").clicked() {
                    click = Some(RowClick::Name);
                }
            });
        });
    });
    click
}
