//! The names over the 3D view: as many as fit, none covering another.

use egui::{Align2, Color32, FontId, Pos2, Rect, Ui};
use glam::Vec2;

use crate::cluster::Point;
use crate::cluster::labels::{Area, Labeller};
use crate::cluster::picture::{HOME_RGB, in_scene, ring_radii, usual_star_size_ly};
use crate::kinds::cluster::world::World;
use crate::ui::theme::DARK;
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
        let mut labeller = Labeller::new(area(view.rect.shrink(2.0)), 64.0);
        covered.for_each(|rect| labeller.block(area(rect)));
        let label = |labeller: &mut Labeller, at: Pos2, gap: f32, text: &str, colour: Color32| {
            let size = ui
                .painter()
                .layout_no_wrap(text.into(), FontId::proportional(12.5), colour)
                .size();
            let room = vector(size) + 3.0 * Vec2::X;
            let middle = labeller.place(vector(at.to_vec2()), gap, room)?.centre();
            Some(view.label(
                ui,
                Pos2::new(middle.x, middle.y),
                Align2::CENTER_CENTER,
                text,
                colour,
            ))
        };

        let others = world.by_interest.iter().filter(|_| self.shows_others);
        let candidates: Vec<_> = (self.singled_out.iter().chain(self.stops).chain(others))
            .filter_map(|&index| Some((index, project(in_scene(world.system(index).position))?)))
            .take(MOST_CANDIDATES)
            .collect();
        let point_ly = view.camera.length_per_unit(vector(view.rect.size()));
        let glow = (0.33 * usual_star_size_ly(&world.cluster) / point_ly).clamp(2.0, 12.0);
        let mut left = (view.rect.area() / ROOM_PER_LABEL) as usize;
        let mut labelled = Vec::new();
        // A label may cover the stars of lower ranks, so that those that matter always get one.
        for rank in candidates.chunk_by(|a, b| self.rank(a.0) == self.rank(b.0)) {
            for (_, at) in rank {
                labeller.block(Area::around(vector(at.to_vec2()), Vec2::splat(0.7 * glow)));
            }
            for &(index, at) in rank {
                if left > 0 && !labelled.contains(&index) {
                    let (text, ring, colour) = self.style(index);
                    if label(&mut labeller, at, ring.max(glow) + 2.0, &text, colour).is_some() {
                        labelled.push(index);
                        left -= 1;
                    }
                }
            }
        }
        for ly in ring_radii(world.cluster.design.radius_ly()) {
            if let Some(at) = project(in_scene(Point::new(ly, 0, 0))) {
                label(
                    &mut labeller,
                    at,
                    2.0,
                    &format!("{ly} ly"),
                    DARK.accent.gamma_multiply(0.7),
                );
            }
        }
        labelled
    }

    fn rank(&self, index: usize) -> u8 {
        let system = self.world.system(index);
        match () {
            () if self.singled_out.contains(&index) => 0,
            () if self.stops.contains(&index) => 1,
            () if system.home.is_some() || system.lock.is_some() => 2,
            () => 3,
        }
    }

    /// The text, the radius of any ring round the star, and the colour.
    fn style(&self, index: usize) -> (String, f32, Color32) {
        let system = self.world.system(index);
        let home = system.home.filter(|_| self.shows_homes);
        let player = home.map_or(String::new(), |player| format!("{player} "));
        let lock = system
            .lock
            .map_or(String::new(), |_| format!(" {}", icons::LOCK_SIMPLE));
        let [red, green, blue] = HOME_RGB.map(|level| level.saturating_add(45));
        let (ring, colour) = match (self.rank(index), home) {
            (0, _) => (14.0, DARK.strong_text),
            (1, _) => (6.0, DARK.contrast),
            (_, Some(_)) => (10.0, Color32::from_rgb(red, green, blue)),
            _ => (0.0, DARK.text.lerp_to_gamma(DARK.weak_text, 0.6)),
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
