//! The other star fields of the packs, round the one that the Orbit view shows.

use std::sync::Arc;

use egui::Ui;
use glam::{Vec2, Vec3};

use crate::base::scene::Overlay;
use crate::base::scene::drawing::Font;
use crate::base::text::grouped;
use crate::formats::links::Links;
use crate::formats::stellar_view::body::PositionLy;
use crate::formats::stellar_view::field::StarField;
use crate::formats::stellar_view::view::Neighbourhood;
use crate::kinds::controls::switch_ui;
use crate::ui::theme::{DARK, rgba};
use crate::ui::{Job, icons};

/// Of those that are out of the picture, this many are pointed to from its edge.
const MOST_SIGNPOSTS: usize = 3;

pub struct Neighbours {
    is_on: bool,
    job: Job<(PositionLy, u64), Neighbourhood>,
    /// The revision of the files when the mouse was last up. A drag changes it in every frame, and
    /// changes no other field.
    settled_revision: u64,
}

impl Default for Neighbours {
    fn default() -> Self {
        Self {
            is_on: true,
            job: Job::in_background(),
            settled_revision: 0,
        }
    }
}

impl Neighbours {
    /// Call in every frame. `None` while they are switched off, or there are none.
    pub fn request(
        &mut self,
        ui: &Ui,
        field: &Arc<StarField>,
        links: &Links,
    ) -> Option<Arc<Neighbourhood>> {
        if !self.is_on {
            return None;
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.settled_revision = links.revision();
        }
        let key = (field.placement.position, self.settled_revision);
        let field = field.clone();
        let links = links.clone();
        let found = self.job.request(ui.ctx(), key, move |progress| {
            Neighbourhood::of(&field, &links, progress)
        })?;
        (!found.fields.is_empty()).then(|| found.clone())
    }

    /// There is a switch only if there is something to switch.
    pub fn switch_ui(&mut self, ui: &mut Ui) {
        if self.job.latest().is_some_and(|it| !it.fields.is_empty()) {
            let tip = "Show the nearest other star fields of the open packs";
            switch_ui(ui, &mut self.is_on, icons::CIRCLES_THREE, "Neighbours", tip);
        }
    }
}

/// Names those that are in the picture, and says which way the nearest of the others lie.
pub fn write_names(neighbourhood: &Neighbourhood, overlay: &mut Overlay) {
    let project = overlay.projector();
    let font = Font {
        halo: true,
        ..Overlay::font(rgba(DARK.text))
    };
    let mut signposts = 0;
    for field in &neighbourhood.fields {
        if let Some(at) = project(field.offset_ly) {
            overlay.label(at, 10.0, &field.name, font, |_| true);
        } else if signposts < MOST_SIGNPOSTS {
            signposts += 1;
            let (at, arrow) = signpost(field.offset_ly, overlay);
            let distance = grouped((field.offset_ly.length() / 100.0).round() * 100.0);
            let text = format!("{arrow} {}, {distance} ly", field.name);
            overlay.label(at, 2.0, &text, font, |_| true);
        }
    }
}

/// A place near the edge of the picture that lies toward a point of the scene, and an arrow.
fn signpost(point: Vec3, overlay: &Overlay) -> (Vec2, &'static str) {
    /// Clockwise from the right.
    const ARROWS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

    let camera = overlay.camera;
    let offset = point - camera.target;
    let way = Vec2::new(offset.dot(camera.right()), -offset.dot(camera.up())).normalize_or(Vec2::X);
    let room = (overlay.size / 2.0 - 14.0).max(Vec2::ONE);
    let at = overlay.size / 2.0 + way / (way.abs() / room).max_element();
    let eighths = (way.to_angle() / std::f32::consts::FRAC_PI_4).round() as i32;
    (at, ARROWS[eighths.rem_euclid(8) as usize])
}
