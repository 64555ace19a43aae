//! Drawing a constellation: a click adds a star, a drag moves one, and Delete removes it.

use egui::{CursorIcon, Key, Modifiers, Popup, Ui};
use glam::Vec3;

use super::projection::SkyProjection;
use crate::base::scene::drawing::Shape;
use crate::base::schema::ValueSlot;
use crate::base::syntax::Edit;
use crate::base::text::grouped;
use crate::formats::stellar_view::constellation::{ConstellationFile, MAX_STARS};
use crate::formats::stellar_view::sky::ConstellationArranger;
use crate::kinds::stellar_view::knobs;
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::{Handle, Handles};

/// More rings than this would hide the figure. The stars can still be dragged.
const MOST_RINGS: usize = 300;
const RING_RADIUS: f32 = 8.0;

pub const LEFT_GALAXY_NOTICE: &str =
    "The constellation has left its galaxy, whose own stars it would have replaced";

#[derive(Default)]
pub(super) struct StarHandles {
    handles: Handles<usize>,
}

impl StarHandles {
    pub fn show(
        &mut self,
        ui: &Ui,
        projection: &SkyProjection,
        constellation: ConstellationArranger,
        cx: &mut EditorContext,
    ) {
        let view = projection.view;
        let root = cx.form.tree().root();
        let list = cx.form.root().field(&ConstellationFile::FIELDS.stars);
        let selected = cx.selected_row(&list).filter(|&row| row < list.count());

        let project = projection.camera.projector(view.size());
        let places = Vec::from_iter(constellation.directions().map(project));
        let handles = places.iter().enumerate().filter_map(|(row, at)| {
            let handle = Handle::new(row, (*at)?);
            Some(Handle {
                reach: RING_RADIUS + 1.0,
                ..handle
            })
        });
        let response = self.handles.interact(ui, view, handles, selected.as_ref());

        if let Some(row) = response.pressed {
            cx.select_row(&list, Some(row));
        }
        if let Some(moved) = &response.moved {
            let direction = projection.direction(moved.to);
            let edits = constellation.move_star(moved.id, direction, root);
            cx.form.edit("Move a star", edits);
        }
        if response.hovered.is_none()
            && let Some(direction) = projection.pointer_direction()
        {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            // A click that closes a menu means nothing more.
            if view.response.clicked() && !Popup::is_any_open(ui.ctx()) {
                add_star(direction, &list, constellation, cx);
                view.response.request_focus();
            }
        }
        if let Some(row) = selected
            && view.response.has_focus()
            && is_delete_pressed(ui)
        {
            let edits = constellation.remove_star(row, root);
            change_count("Remove a star", edits, constellation, cx);
            cx.select_row(&list, row.checked_sub(1));
        }

        let mut shapes = Vec::new();
        let shows_all = places.len() <= MOST_RINGS && view.response.contains_pointer();
        for (row, at) in places.into_iter().enumerate() {
            let is_lit = selected == Some(row) || response.hovered == Some(row);
            if let Some(at) = at
                && (is_lit || shows_all)
            {
                let mut pen = knobs::line_pen();
                pen.width = if is_lit { 2.2 } else { 0.7 };
                shapes.push(Shape::ring(at, RING_RADIUS, pen));
            }
        }
        view.mark(ui, &shapes);
    }
}

fn add_star(
    direction: Vec3,
    list: &ValueSlot,
    constellation: ConstellationArranger,
    cx: &mut EditorContext,
) {
    if list.count() >= MAX_STARS {
        let notice = format!("A constellation has at most {} stars", grouped(MAX_STARS));
        cx.request(EditorRequest::Notify(notice));
        return;
    }
    let edits = constellation.add_star(direction, cx.form.tree().root());
    change_count("Add a star", edits, constellation, cx);
    cx.select_row(list, Some(list.count()));
}

fn is_delete_pressed(ui: &Ui) -> bool {
    let mut keys = [Key::Delete, Key::Backspace].into_iter();
    keys.any(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)))
}

/// Proposes edits that add or remove stars, and says so if they also take away the parent.
pub(super) fn change_count(
    name: &str,
    edits: Vec<Edit>,
    constellation: ConstellationArranger,
    cx: &mut EditorContext,
) {
    if constellation.displaces_field() {
        cx.request(EditorRequest::Notify(LEFT_GALAXY_NOTICE.to_owned()));
    }
    cx.form.edit(name, edits);
}
