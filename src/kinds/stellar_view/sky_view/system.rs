//! The diagram of a system: one body and the orbits round it, to scale. The document's own orbit has
//! handles. This view is ours, and the game has none like it.

use std::sync::Arc;

use egui::Ui;
use glam::{DVec3, Vec3};

use super::system_marks::SystemMarks;
use crate::base::scene::drawing::Shape;
use crate::base::scene::{Camera, Picture, Scene};
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::sky::{
    BodyIndex, OrbitGrip, Sky, SkyFrame, SystemOrbit, spelt_distance,
};
use crate::kinds::EditorContext;
use crate::kinds::stellar_view::knobs;
use crate::ui::{Handle, Handles, View, Viewport, icons, widgets};

/// Of a larger system, those nearest in size to the orbit that the view is framed on are drawn.
const MOST_ORBITS: usize = 150;

/// The body in the middle, and the scale. They stay as they are while an orbit is changed.
struct Framing {
    centre: Id,
    /// The length of one unit of the scene.
    unit_km: f64,
}

#[derive(Default)]
pub(super) struct SystemView {
    viewport: Viewport,
    /// It is empty, since all is drawn over it.
    scene: Option<Picture>,
    framing: Option<Framing>,
    handles: Handles<OrbitGrip>,
    /// The grip that was pressed last, which the keyboard nudges.
    selected: Option<OrbitGrip>,
    /// The document's orbit as it was when the present drag began.
    at_press: Option<SystemOrbit>,
}

pub(super) struct SystemResponse {
    pub view: View,
    pub clicked: Option<BodyIndex>,
    pub is_dragging: bool,
}

/// The document's body, or for a view centre the one that it stands on.
fn leading_body(frame: &SkyFrame) -> Option<BodyIndex> {
    frame.sky.subject().or(frame.view_body())
}

impl SystemView {
    /// Whether there is any orbit to show.
    pub fn suits(frame: &SkyFrame) -> bool {
        let sky = &frame.sky;
        leading_body(frame).is_some_and(|body| sky.has_satellites(sky.system_centre(body)))
    }

    /// Makes the next showing start from the document's own orbit.
    pub fn forget_framing(&mut self) {
        self.framing = None;
    }

    fn centre_on(&mut self, centre: BodyIndex, frame: &SkyFrame) {
        let sky = &frame.sky;
        let orbits = sky.orbits_round(centre, frame.moment.tick);
        let leading = leading_body(frame);
        let own = orbits.iter().find(|orbit| Some(orbit.body) == leading);
        let widest = orbits.iter().map(SystemOrbit::reach_km).fold(1.0, f64::max);
        // Far outer planets would squeeze the document's own orbit into a dot.
        let unit_km = own.map_or(widest, |own| {
            // `clamp` would panic on an orbit that is not a number.
            widest.min(2.0 * own.reach_km()).max(1.3 * own.reach_km())
        });
        self.framing = Some(Framing {
            centre: sky.body(centre).id.clone(),
            unit_km,
        });
        self.viewport.reset();
    }

    /// The body in the middle, and the length of the scene's unit.
    fn framed(&mut self, frame: &SkyFrame) -> Option<(BodyIndex, f64)> {
        let find = |framing: &Framing| frame.sky.find(&framing.centre);
        if self.framing.as_ref().and_then(find).is_none() {
            self.centre_on(frame.sky.system_centre(leading_body(frame)?), frame);
        }
        let framing = self.framing.as_ref()?;
        Some((find(framing)?, framing.unit_km))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        frame: &SkyFrame,
        cx: &mut EditorContext,
    ) -> SystemResponse {
        let marks = self.framed(frame).map(|(centre, unit_km)| {
            let mut orbits = frame.sky.orbits_round(centre, frame.moment.tick);
            let leading = leading_body(frame);
            orbits.sort_by_cached_key(|orbit| {
                let unlikeness = (orbit.reach_km() / unit_km).ln().abs();
                (Some(orbit.body) != leading, (1e3 * unlikeness) as i64)
            });
            orbits.truncate(MOST_ORBITS);
            Arc::new(SystemMarks {
                sky: frame.sky.clone(),
                centre,
                orbits,
                leading,
                view_body: frame.view_body(),
                unit_km,
            })
        });
        let scene = self.scene.get_or_insert_with(|| {
            let camera = Camera::framing(Vec3::ZERO, 1.1).seen_from(Vec3::new(0.0, 0.75, 0.66));
            Picture::new(Scene::default(), camera)
        });
        let drawn = marks.clone();
        let picture = scene.annotated(move |overlay| {
            if let Some(marks) = &drawn {
                marks.draw(overlay);
            }
        });
        let view = cx.viewport(ui, &mut self.viewport, Some(&picture));

        let mut response = SystemResponse {
            view,
            clicked: None,
            is_dragging: false,
        };
        if let Some(marks) = marks {
            response.is_dragging = self.handles_ui(ui, &response.view, &marks, cx);
            if response.view.response.clicked() && !response.is_dragging {
                let bodies = Vec::from_iter(marks.bodies());
                let project = self.viewport.projector(&response.view);
                let hit = response
                    .view
                    .under_pointer(bodies.iter().map(|&(_, at)| project(at)));
                response.clicked = hit.map(|index| bodies[index].0);
            }
        }
        response
    }

    /// Returns whether the mouse is holding a handle, or has just let go of one.
    fn handles_ui(
        &mut self,
        ui: &Ui,
        view: &View,
        marks: &SystemMarks,
        cx: &mut EditorContext,
    ) -> bool {
        let sky = &marks.sky;
        let mut orbits = marks.orbits.iter();
        let Some(own) = orbits.find(|it| Some(it.body) == sky.subject()) else {
            self.at_press = None;
            return false;
        };
        let project = self.viewport.projector(view);
        let at = |km: DVec3| project(marks.in_scene(km));
        let grips = OrbitGrip::ALL.into_iter();
        let places = Vec::from_iter(grips.filter_map(|grip| Some((grip, at(own.grip_km(grip))?))));

        let handles = places.iter().map(|&(grip, at)| Handle::new(grip, at));
        let selected = self.selected.unwrap_or(OrbitGrip::Body);
        let response = self.handles.interact(ui, view, handles, Some(&selected));
        if response.pressed.is_some() {
            self.selected = response.pressed;
            self.at_press = Some(*own);
        }
        if let Some(moved) = &response.moved
            && let Some(sight) = self.viewport.ray(view, moved.to)
        {
            let before = self.at_press.as_ref().unwrap_or(own);
            let edits = before.edits(moved.id, sight, marks.unit_km, cx.form.tree().root());
            cx.form.edit(moved.id.action(), edits);
        }
        let is_busy = self.at_press.is_some();
        if response.released.is_some() {
            self.at_press = None;
        }

        let pole = [own.focus_km, own.grip_km(OrbitGrip::Pole)];
        let mut shapes = knobs::path(pole.map(at), knobs::line_pen());
        for (grip, at) in places {
            let is_lit = response.hovered == Some(grip);
            match grip {
                OrbitGrip::Body => shapes.push(Shape::ring(at, 11.0, knobs::line_pen())),
                OrbitGrip::Pole => shapes.extend(knobs::knob(at, icons::SPHERE, is_lit)),
                OrbitGrip::Farthest | OrbitGrip::Nearest => shapes.push(knobs::dot(at, is_lit)),
            }
            if is_lit {
                shapes.push(knobs::caption(
                    at - 18.0 * glam::Vec2::Y,
                    caption(grip, own),
                ));
            }
        }
        view.mark(ui, &shapes);
        is_busy
    }

    /// Buttons that lead to the systems above and below the one that is shown.
    pub fn controls_ui(&mut self, ui: &mut Ui, frame: &SkyFrame) {
        let sky = &frame.sky;
        let Some((centre, _)) = self.framed(frame) else {
            return;
        };
        let systems = Vec::from_iter(systems_round(sky, leading_body(frame)));
        if systems.len() < 2 {
            return;
        }
        for system in systems {
            let label = format!("Round {}", sky.body(system).name());
            if widgets::choice(
                ui,
                system == centre,
                label,
                &sky.body(system).id.to_string(),
            ) {
                self.centre_on(system, frame);
            }
        }
    }
}

/// Of the body and its nearest ancestors, those that anything orbits.
fn systems_round(sky: &Sky, body: Option<BodyIndex>) -> impl Iterator<Item = BodyIndex> {
    let lineage = std::iter::successors(body, |&body| sky.body(body).parent());
    lineage.take(4).filter(|&body| sky.has_satellites(body))
}

fn caption(grip: OrbitGrip, orbit: &SystemOrbit) -> String {
    let info = orbit.info();
    match grip {
        OrbitGrip::Body => {
            let distance_km = orbit.grip_km(grip).distance(orbit.focus_km);
            format!("{} out", spelt_distance(distance_km))
        }
        OrbitGrip::Farthest => format!("Farthest: {}", spelt_distance(info.apoapsis.into())),
        OrbitGrip::Nearest => format!("Nearest: {}", spelt_distance(info.periapsis.into())),
        OrbitGrip::Pole => format!("Tilt: {:.0}°", info.inclination),
    }
}
