//! What the 3D view and the map have in common: picking a system, and marking the selection.

use egui::{Color32, Pos2, Stroke, Ui};

use crate::kinds::cluster::focus::Focus;
use crate::kinds::cluster::world::World;
use crate::ui::View;

/// How far from a point a click may land.
const REACH: f32 = 14.0;
/// More jumps than this from one system would hide it.
const MOST_JUMPS_DRAWN: usize = 200;

/// The index of the point nearest the pointer, if one is within reach.
pub fn under_pointer(view: &View, points: impl Iterator<Item = Option<Pos2>>) -> Option<usize> {
    let pointer = (view.response.hover_pos()).filter(|_| !view.response.dragged())?;
    let distances =
        points.enumerate().filter_map(|(index, at)| Some((index, at?.distance_sq(pointer))));
    let near = distances.filter(|&(_, squared)| squared < REACH * REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// A click selects, a double click opens, and a click with Shift measures from the last selection.
pub fn respond(ui: &Ui, view: &View, hovered: Option<usize>, focus: &mut Focus) {
    if hovered.is_some() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    match hovered {
        Some(system) if view.response.double_clicked() && hovered == focus.system => {
            focus.open(system)
        }
        _ if view.response.clicked() => {
            if ui.input(|input| input.modifiers.shift) {
                focus.origin = focus.origin.or(focus.system);
            } else if hovered.is_none() {
                focus.origin = None;
            }
            focus.select(hovered);
        }
        _ => {}
    }
}

/// The selected system with its jumps, or with the journey to it.
pub fn selection_ui(
    ui: &Ui,
    view: &View,
    world: &World,
    (focus, stops): (&Focus, &[usize]),
    [selected, travel]: [Color32; 2],
    place: impl Fn(usize) -> Option<Pos2>,
) {
    let painter = ui.painter_at(view.rect);
    let line = |from, to, stroke: Stroke| {
        if let (Some(from), Some(to)) = (place(from), place(to)) {
            painter.line_segment([from, to], stroke);
        }
    };
    match (focus.origin, focus.system) {
        (Some(origin), Some(system)) => {
            line(origin, system, (1.0, travel.gamma_multiply(0.45)).into())
        }
        (None, Some(system)) => {
            for to in world.routes.jumps_from(system).take(MOST_JUMPS_DRAWN) {
                line(system, to, (1.0, selected.gamma_multiply(0.55)).into());
            }
        }
        _ => {}
    }
    for leg in stops.windows(2) {
        line(leg[0], leg[1], (2.2, travel).into());
    }
    for at in stops.iter().filter_map(|&stop| place(stop)) {
        painter.circle_stroke(at, 5.0, (1.2, travel));
    }
    for (system, colour) in [(focus.origin, travel), (focus.system, selected)] {
        if let Some(at) = system.and_then(&place) {
            painter.circle_stroke(at, 13.0, (1.8, colour));
        }
    }
}
