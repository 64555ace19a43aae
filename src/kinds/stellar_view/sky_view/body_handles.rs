//! The handles round the document's own body: drag it, resize it by a corner, turn it and tilt it.

use std::sync::Arc;

use egui::{CursorIcon, Ui};
use glam::Vec2;

use super::ShownSky;
use super::projection::SkyProjection;
use crate::base::scene::drawing::Shape;
use crate::formats::stellar_view::sky::{Adjustment, Arranger, OrbitSide, angle_about};
use crate::kinds::EditorContext;
use crate::kinds::stellar_view::knobs;
use crate::kinds::stellar_view::sky_marks::{CORNERS, bracket_reach, brackets};
use crate::ui::{Handle, HandleMove, Handles, icons};

/// A galaxy may fill the view, and a drag on most of it should still look round.
const LARGEST_GRIP: f32 = 70.0;
/// From the frame to a knob outside it, in points.
const STALK: f32 = 24.0;
/// The frame is never smaller, so that its corners leave the body free to be grabbed.
const LEAST_REACH: f32 = 22.0;
/// Every step of a drag rewrites every star of a constellation, which for more than these would
/// not keep up with the mouse. Dots then show where they will go, and are written on release.
const MOST_LIVE_STARS: usize = 1_000;
const MOST_DOTS: usize = 500;
const RADIANS_PER_POINT: f32 = 0.008;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Grip {
    #[default]
    Middle,
    Corner(usize),
    Turn,
    Roll,
    Orbit(OrbitSide),
}

impl Grip {
    fn caption(self) -> Option<&'static str> {
        match self {
            Self::Middle => None,
            Self::Corner(_) => Some("Resize"),
            Self::Turn => Some("Turn"),
            Self::Roll => Some("Tilt"),
            Self::Orbit(_) => Some("Tilt the orbit"),
        }
    }
}

/// Where the body is in the view.
struct BodyFrame {
    middle: Vec2,
    reach: f32,
}

#[derive(Default)]
pub(super) struct BodyHandles {
    handles: Handles<Grip>,
    /// The one that was pressed last, which the keyboard nudges.
    selected: Grip,
    /// The sky as it was when the present drag began.
    at_press: Option<Arc<ShownSky>>,
    /// Where the present drag has got to, if that is not written yet.
    unwritten: Option<Adjustment>,
}

impl BodyHandles {
    /// Returns whether the mouse is holding a handle, or has just let go of one.
    pub fn show(
        &mut self,
        ui: &Ui,
        projection: &SkyProjection,
        shown: &Arc<ShownSky>,
        cx: &mut EditorContext,
    ) -> bool {
        let arranger = shown.frame.arranger();
        let frame = arranger.and_then(|arranger| BodyFrame::of(arranger, projection));
        let mut handles = Vec::new();
        if let (Some(arranger), Some(frame)) = (arranger, &frame) {
            handles = frame.handles(arranger, projection);
        }
        let places = Vec::from_iter(handles.iter().map(|handle| (handle.id, handle.at)));

        let view = projection.view;
        let response = self
            .handles
            .interact(ui, view, handles, Some(&self.selected));
        if let Some(pressed) = response.pressed {
            self.selected = pressed;
            self.at_press = Some(shown.clone());
        }
        let before = self.at_press.as_ref().unwrap_or(shown).clone();
        if let Some(arranger) = before.frame.arranger() {
            if let Some(moved) = &response.moved {
                self.unwritten = adjustment_for(moved, arranger, projection);
            }
            self.write_or_preview(ui, arranger, projection, cx);
        }
        let is_busy = self.at_press.is_some();
        if response.released.is_some() {
            self.at_press = None;
        }

        // The picture is left clean while the user is busy elsewhere in the window.
        let is_attended = is_busy || view.response.contains_pointer() || view.response.has_focus();
        if let (Some(arranger), Some(frame)) = (arranger, &frame)
            && (is_attended || shown.why_hidden.is_some())
        {
            let mut shapes = frame.orbit_line(arranger, projection);
            shapes.extend(brackets(frame.middle, frame.reach));
            for (grip, at) in places {
                shapes.extend(frame.shapes_of(grip, at, arranger, response.hovered == Some(grip)));
            }
            view.mark(ui, &shapes);
        }
        is_busy
    }

    fn write_or_preview(
        &mut self,
        ui: &Ui,
        arranger: Arranger,
        projection: &SkyProjection,
        cx: &mut EditorContext,
    ) {
        let Some(adjustment) = self.unwritten else {
            return;
        };
        if let Some(constellation) = arranger.as_constellation()
            && constellation.len() > MOST_LIVE_STARS
            && self.handles.held().is_some()
        {
            let project = projection.camera.projector(projection.view.size());
            let stride = constellation.len().div_ceil(MOST_DOTS);
            let sample = constellation.directions_after(adjustment).step_by(stride);
            let dots = Vec::from_iter(sample.filter_map(project).map(knobs::speck));
            projection.view.mark(ui, &dots);
            return;
        }
        let edits = arranger.edits(adjustment, cx.form.tree().root());
        cx.form.edit(adjustment.name(), edits);
        self.unwritten = None;
    }
}

impl BodyFrame {
    fn of(arranger: Arranger, projection: &SkyProjection) -> Option<Self> {
        let reach = bracket_reach(
            arranger.half_angle(),
            projection.camera,
            projection.view.size(),
        );
        Some(Self {
            middle: projection.at(arranger.direction()?)?,
            reach: reach.max(LEAST_REACH),
        })
    }

    fn handles(&self, arranger: Arranger, projection: &SkyProjection) -> Vec<Handle<Grip>> {
        let mut handles = Vec::new();
        if !arranger.carries_player() {
            let radius = (0.8 * self.reach).min(LARGEST_GRIP);
            handles.push(Handle::new(Grip::Middle, self.middle).with_radius(radius));
        }
        for (index, outward) in CORNERS.into_iter().enumerate() {
            let cursor = if outward.x == outward.y {
                CursorIcon::ResizeNwSe
            } else {
                CursorIcon::ResizeNeSw
            };
            let at = self.middle + self.reach * outward;
            handles.push(Handle::new(Grip::Corner(index), at).with_cursor(cursor));
        }
        if arranger.can_turn() {
            handles.push(Handle::new(
                Grip::Turn,
                self.knob_place(Vec2::NEG_Y, projection),
            ));
        }
        if arranger.can_roll() {
            handles.push(Handle::new(
                Grip::Roll,
                self.knob_place(Vec2::X, projection),
            ));
        }
        for side in [OrbitSide::Ahead, OrbitSide::Behind] {
            if let Some(at) = arranger
                .orbit_point(side)
                .and_then(|way| projection.at(way))
            {
                handles.push(Handle::new(Grip::Orbit(side), at));
            }
        }
        handles
    }

    /// Outside the frame on this side, or on the other if that is past the edge of the view.
    fn knob_place(&self, side: Vec2, projection: &SkyProjection) -> Vec2 {
        let outward = (self.reach + STALK) * side;
        let usual = self.middle + outward;
        let farthest = usual + 0.5 * STALK * side;
        if farthest.cmpge(Vec2::ZERO).all() && farthest.cmple(projection.view.size()).all() {
            usual
        } else {
            self.middle - outward
        }
    }

    /// It leaves out the stretch that would cross the body's picture.
    fn orbit_line(&self, arranger: Arranger, projection: &SkyProjection) -> Vec<Shape> {
        let project = projection.camera.projector(projection.view.size());
        let points = arranger
            .orbit_path()
            .into_iter()
            .map(|way| project(way).filter(|at| at.distance(self.middle) > 0.8 * self.reach));
        knobs::path(points, knobs::line_pen())
    }

    fn shapes_of(&self, grip: Grip, at: Vec2, arranger: Arranger, is_lit: bool) -> Vec<Shape> {
        let stalk = || {
            let foot = self.middle + (at - self.middle).normalize_or_zero() * self.reach;
            Shape::Line([foot, at], knobs::line_pen())
        };
        let mut shapes = Vec::new();
        match grip {
            // A picture is its own handle, but the middle of some stars may be empty.
            Grip::Middle if arranger.can_roll() => {
                shapes.extend(knobs::knob(at, icons::ARROWS_OUT_CARDINAL, is_lit));
            }
            Grip::Middle => {}
            Grip::Corner(_) => shapes.push(knobs::dot(at, is_lit)),
            Grip::Turn => {
                shapes.push(stalk());
                shapes.extend(knobs::knob(at, icons::ARROW_CLOCKWISE, is_lit));
            }
            Grip::Roll => {
                shapes.push(stalk());
                shapes.extend(knobs::knob(at, icons::SPHERE, is_lit));
            }
            Grip::Orbit(_) => shapes.extend(knobs::knob(at, icons::PLANET, is_lit)),
        }
        if is_lit && let Some(caption) = grip.caption() {
            shapes.push(knobs::caption(at, caption));
        }
        shapes
    }
}

/// `arranger` has the body as it was at `moved.from`.
fn adjustment_for(
    moved: &HandleMove<Grip>,
    arranger: Arranger,
    projection: &SkyProjection,
) -> Option<Adjustment> {
    let middle = arranger.direction()?;
    let from = projection.direction(moved.from);
    let to = projection.direction(moved.to);
    Some(match moved.id {
        Grip::Middle => Adjustment::MoveTo(to),
        Grip::Corner(_) => {
            let middle = projection.at(middle)?;
            let factor = moved.to.distance(middle) / moved.from.distance(middle);
            Adjustment::ResizeTo((arranger.half_angle().min(1.5).tan() * factor).atan())
        }
        Grip::Turn => Adjustment::Turn(angle_about(middle, from, to)),
        Grip::Roll => {
            let push = (moved.to - moved.from) * RADIANS_PER_POINT;
            let camera = projection.camera;
            Adjustment::Roll(camera.right() * push.x - camera.up() * push.y)
        }
        Grip::Orbit(side) => Adjustment::SwingOrbit(side, to),
    })
}
