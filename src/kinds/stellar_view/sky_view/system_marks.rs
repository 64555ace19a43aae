//! Drawing the diagram of a system: orbits, bodies, names and a scale.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use crate::base::scene::Overlay;
use crate::base::scene::drawing::{Pen, Rgba, Shape, with_alpha};
use crate::base::text::grouped;
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::sky::{BodyIndex, OrbitGrip, Sky, SystemOrbit};
use crate::kinds::stellar_view::knobs;
use crate::ui::theme::{DARK, rgba};

const OTHER_ORBIT: Rgba = [120, 134, 170, 130];
const GUIDE: Rgba = [120, 134, 170, 36];

pub(super) struct SystemMarks {
    pub sky: Arc<Sky>,
    pub centre: BodyIndex,
    /// Those that come first get their names first.
    pub orbits: Vec<SystemOrbit>,
    /// The body whose orbit stands out.
    pub leading: Option<BodyIndex>,
    pub view_body: Option<BodyIndex>,
    pub unit_km: f64,
}

impl SystemMarks {
    pub fn in_scene(&self, km: DVec3) -> Vec3 {
        (km / self.unit_km).as_vec3()
    }

    /// Each with its place in the scene, starting with the one in the middle.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyIndex, Vec3)> {
        let orbits = self.orbits.iter();
        let satellites = orbits.map(|it| (it.body, self.in_scene(it.grip_km(OrbitGrip::Body))));
        [(self.centre, Vec3::ZERO)].into_iter().chain(satellites)
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        self.draw_equator(overlay);
        let project = overlay.camera.projector(overlay.size);
        for orbit in self.orbits.iter().rev() {
            let pen = if Some(orbit.body) == self.leading {
                Pen::new(1.8, rgba(DARK.accent))
            } else {
                Pen::new(1.0, OTHER_ORBIT)
            };
            let points = orbit.path_km().map(|km| project(self.in_scene(km)));
            overlay.shapes.extend(knobs::path(points, pen));
        }

        let project = overlay.projector();
        for (body, position) in self.bodies() {
            if let Some(at) = project(position) {
                let (radius, _) = looks(self.sky.body(body).kind());
                overlay.keep_clear(at, radius);
            }
        }
        let days = [None]
            .into_iter()
            .chain(self.orbits.iter().map(|it| Some(it.days())));
        for ((body, position), days) in self.bodies().zip(days) {
            let Some(at) = project(position) else {
                continue;
            };
            let (radius, rgb) = looks(self.sky.body(body).kind());
            overlay.shapes.push(Shape::Gradient {
                centre: at,
                radius: 3.0 * radius,
                focus: glam::Vec2::ZERO,
                inner: with_alpha(rgb, 70),
                outer: [0; 4],
            });
            overlay
                .shapes
                .push(Shape::disc(at, radius, with_alpha(rgb, 255)));
            let font = Overlay::font(rgba(DARK.text));
            overlay.label(at, radius + 10.0, &self.label(body, days), font, |_| true);
        }
        let (km, unit) = match self.unit_km {
            ..1e7 => (1.0, "km"),
            _ => (1e6, "million km"),
        };
        overlay.scale_bar((self.unit_km / km) as f32, unit, rgba(DARK.weak_text));
    }

    /// Faint spokes in the central body's equator, against which the tilt of an orbit shows.
    fn draw_equator(&self, overlay: &mut Overlay) {
        const SPOKES: u32 = 12;

        let project = overlay.camera.projector(overlay.size);
        for spoke in 0..SPOKES {
            let turn =
                glam::Quat::from_rotation_y(std::f32::consts::TAU * spoke as f32 / SPOKES as f32);
            let ends = [0.06, 1.15].map(|length| project(turn * Vec3::X * length));
            overlay
                .shapes
                .extend(knobs::path(ends, Pen::new(1.0, GUIDE)));
        }
    }

    fn label(&self, body: BodyIndex, days: Option<f64>) -> String {
        let mut label = self.sky.body(body).name().to_owned();
        if Some(body) == self.view_body {
            label += " (you)";
        }
        match days {
            Some(days @ 10.0..) => format!("{label} · {} days", grouped(days.round())),
            Some(1.0) => format!("{label} · 1 day"),
            Some(days) => format!("{label} · {} days", (days * 100.0).round() / 100.0),
            None => label,
        }
    }
}

/// A radius in points, and a colour. To scale, no body would fill a pixel.
fn looks(kind: BodyKind) -> (f32, [u8; 3]) {
    match kind {
        BodyKind::Star => (8.0, [255, 214, 130]),
        BodyKind::Planet => (5.5, [120, 185, 255]),
        BodyKind::Moon => (4.0, [205, 210, 222]),
        BodyKind::BlackHole => (6.5, [255, 140, 90]),
        BodyKind::Nebula | BodyKind::StarField | BodyKind::Constellation => (6.0, [200, 160, 255]),
    }
}
