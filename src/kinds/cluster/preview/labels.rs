//! The names over the 3D view: as many as fit, none covering another.

use egui::{Align2, Color32, FontId, Pos2, Rect, Ui};
use glam::Vec2;

use crate::cluster::Point;
use crate::cluster::labels::{Area, Labeller};
use crate::cluster::picture::{HOME_RGB, in_scene, ring_radii, usual_star_size_ly};
use crate::kinds::cluster::world::World;
use crate::kinds::controls::colour;
use crate::ui::theme::{DARK, SPACE};
use crate::ui::{View, icons};

/// The room in square points that each label gets, so that the stars stay the subject.
const ROOM_PER_LABEL: f32 = 14_000.0;
/// Only so many systems are tried for a label, and kept clear of others' labels.
const MOST_CANDIDATES: usize = 400;

pub struct Labels<'a> {
    pub world: &'a World,
    /// The selected system, and the one measured from.
    pub singled_out: Vec<usize>,
    pub stops: &'a [usize],
    pub shows_others: bool,
    pub shows_homes: bool,
}

impl Labels<'_> {
    /// Keeps off the `covered` areas. Returns the systems that got a label.
    pub fn show(&self, ui: &Ui, view: &View, covered: impl Iterator<Item = Rect>) -> Vec<usize> {
        let (world, project) = (self.world, view.projector());
        let others = world.by_interest.iter().filter(|_| self.shows_others);
        let candidates: Vec<_> = (self.singled_out.iter().chain(self.stops).chain(others))
            .filter_map(|&index| Some((index, project(in_scene(world.system(index).position))?)))
            .take(MOST_CANDIDATES)
            .collect();
        let point_ly = view.camera.length_per_unit(vector(view.rect.size()));
        let glow = (0.33 * usual_star_size_ly(&world.cluster) / point_ly).clamp(2.0, 12.0);
        let [mut labels, mut stars] =
            [(); 2].map(|()| Labeller::new(area(view.rect.shrink(2.0)), 64.0));
        covered.for_each(|rect| labels.block(area(rect)));
        for (_, at) in &candidates {
            stars.block(Area::around(vector(at.to_vec2()), Vec2::splat(0.7 * glow)));
        }

        // Among many stars a name needs something dark to stand on.
        let backing = SPACE.gamma_multiply((world.surveys.len() as f32 / 800.0).min(0.7));
        let mut label = |at: Pos2, gap: f32, text: &str, colour: Color32, may_cover_stars: bool| {
            let font = FontId::proportional(12.5);
            let size = ui.painter().layout_no_wrap(text.into(), font, colour).size();
            let (at, room) = (vector(at.to_vec2()), vector(size) + 3.0 * Vec2::X);
            let found = (labels.place_where(at, gap, room, |area| stars.is_free(area)))
                .or_else(|| labels.place_where(at, gap, room, |_| may_cover_stars))?;
            let [min, max] = [found.min, found.max].map(|corner| Pos2::new(corner.x, corner.y));
            ui.painter().rect_filled(Rect { min, max }, 4, backing);
            Some(view.label(ui, min.lerp(max, 0.5), Align2::CENTER_CENTER, text, colour))
        };

        let most = (view.rect.area() / ROOM_PER_LABEL) as usize;
        let mut labelled = Vec::new();
        for (index, at) in candidates {
            if labelled.len() < most && !labelled.contains(&index) {
                let (text, ring, colour) = self.style(index);
                let has_ring = ring > 0.0;
                labelled.extend(
                    label(at, ring.max(glow) + 2.0, &text, colour, has_ring).map(|_| index),
                );
            }
        }
        for ly in ring_radii(world.cluster.design.radius_ly()) {
            if let Some(at) = project(in_scene(Point::new(ly, 0, 0))) {
                label(at, 2.0, &format!("{ly} ly"), DARK.accent.gamma_multiply(0.7), false);
            }
        }
        labelled
    }

    /// The text, the radius of any ring round the star, and the colour.
    fn style(&self, index: usize) -> (String, f32, Color32) {
        let system = self.world.system(index);
        let home = system.home.filter(|_| self.shows_homes);
        let player = home.map_or(String::new(), |player| format!("{player} "));
        let lock = system.lock.map_or(String::new(), |_| format!(" {}", icons::LOCK_SIMPLE));
        let home_colour = colour(HOME_RGB.map(|level| level.saturating_add(45)));
        let (ring, colour) = match home {
            _ if self.singled_out.contains(&index) => (14.0, DARK.strong_text),
            Some(_) => (11.0, home_colour),
            None if self.stops.contains(&index) => (6.0, DARK.contrast),
            None => (0.0, DARK.text.lerp_to_gamma(DARK.weak_text, 0.6)),
        };
        (format!("{player}{}{lock}", system.name), ring, colour)
    }
}

fn vector(size: egui::Vec2) -> Vec2 {
    Vec2::new(size.x, size.y)
}

fn area(rect: Rect) -> Area {
    Area::around(vector(rect.center().to_vec2()), vector(rect.size() / 2.0))
}
