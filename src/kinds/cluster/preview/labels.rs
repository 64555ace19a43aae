//! What is written over the cluster in 3D: as many names as fit, none covering another, the
//! selection, and the totals.

use std::sync::Arc;

use glam::Vec2;

use super::marks::Emphasis;
use crate::base::scene::drawing::{Font, Pen, Rgba, Shape, with_alpha};
use crate::base::scene::{Area, Corner, Labeller, Overlay};
use crate::base::text::{abridged, counted, grouped};
use crate::formats::cluster::Position;
use crate::formats::cluster::picture::{HOME_RGB, in_scene, ring_radii};
use crate::kinds::cluster::world::World;
use crate::ui::icons;
use crate::ui::theme::{DARK, rgba};

/// The room in square points that each label gets, so that the stars stay the subject.
const ROOM_PER_LABEL: f32 = 14_000.0;
/// Only so many systems are tried for a label, and kept clear of others' labels.
const MOST_CANDIDATES: usize = 400;
/// Among more systems than this, a name needs a dark halo to be read against the stars.
const CROWD: usize = 400;
const MOST_FACTIONS_NAMED: usize = 8;

pub struct SpaceLabels {
    pub world: Arc<World>,
    pub highlight: Emphasis,
    /// Whether systems that are not highlighted get their names too.
    pub shows_others: bool,
    pub shows_homes: bool,
    pub shows_factions: bool,
}

/// How one system's name is written.
struct NameLabel {
    text: String,
    colour: Rgba,
    /// The radius of the ring round the star, which the name must clear, if it has one.
    ring: Option<f32>,
}

impl SpaceLabels {
    pub fn write(&self, overlay: &mut Overlay) {
        overlay.scale_bar(1.0, "ly", rgba(DARK.text));
        // A total that falls short of what the radius usually holds would tell of a secret system.
        if self.world.scenery.audience.sees_secrets() {
            self.write_totals(overlay);
        }
        if self.shows_factions {
            self.write_factions(overlay);
        }
        self.write_marks(overlay);
        self.write_names(overlay);
    }

    fn write_totals(&self, overlay: &mut Overlay) {
        let scenery = &self.world.scenery;
        let totals = format!(
            "{} · {} · {} planets",
            counted(scenery.by_interest.len(), "system"),
            counted(scenery.star_count, "star"),
            grouped(self.world.analysis.total.planet_total()),
        );
        overlay.caption(Corner::BottomRight, &totals, rgba(DARK.weak_text));
    }

    /// The key to the colours of territory. Captions stack upward, so the last is written first.
    fn write_factions(&self, overlay: &mut Overlay) {
        let factions = &self.world.scenery.factions;
        if let rest @ 1.. = factions.len().saturating_sub(MOST_FACTIONS_NAMED) {
            let text = format!("and {} more", grouped(rest));
            overlay.caption(Corner::BottomLeft, &text, rgba(DARK.weak_text));
        }
        for faction in factions.iter().take(MOST_FACTIONS_NAMED).rev() {
            let text = format!("● {}", abridged(&faction.name));
            overlay.caption(Corner::BottomLeft, &text, lightened(faction.rgb));
        }
    }

    fn write_marks(&self, overlay: &mut Overlay) {
        let world = &self.world;
        if let Some(system) = self.highlight.system {
            write_drop_line(world.system(system).position, overlay);
        }
        let project = overlay.camera.projector(overlay.size);
        let marks = self.highlight.marks(world, &DARK, |system| {
            project(in_scene(world.system(system).position))
        });
        overlay.shapes.extend(marks);
    }

    fn write_names(&self, overlay: &mut Overlay) {
        let lights = &self.world.scenery.lights;
        let candidates = self.candidates(overlay);

        let point_ly = overlay.camera.length_per_unit(overlay.size);
        let glow = (0.33 * lights.usual_star_size_ly / point_ly).clamp(2.0, 12.0);
        let whole_view = Area {
            min: Vec2::ZERO,
            max: overlay.size,
        };
        let mut stars = Labeller::new(whole_view, 64.0);
        for &(_, at) in &candidates {
            stars.block(Area::around(at, Vec2::splat(0.7 * glow)));
        }

        let most = (overlay.size.element_product() / ROOM_PER_LABEL) as usize;
        let mut labelled = Vec::new();
        for (index, at) in candidates {
            if labelled.len() >= most || labelled.contains(&index) {
                continue;
            }
            let label = self.name_label(index);
            let gap = label.ring.unwrap_or(0.0).max(glow) + 2.0;
            let mut font = self.font(label.colour);
            // The route has the colour of its stops' names, and would strike them out.
            font.halo |= self.highlight.stops.contains(&index);
            let mut is_written =
                overlay.label(at, gap, &label.text, font, |area| stars.is_free(area));
            // A ringed system matters enough for its name to cover other stars.
            if !is_written && label.ring.is_some() {
                is_written =
                    overlay.label(at, gap, &label.text, Font { halo: true, ..font }, |_| true);
            }
            if is_written {
                labelled.push(index);
            }
        }

        let project = overlay.projector();
        let font = self.font(rgba(DARK.accent.gamma_multiply(0.7)));
        for ly in ring_radii(lights.radius_ly) {
            if let Some(at) = project(in_scene(Position::new(ly.into(), 0.0, 0.0))) {
                overlay.label(at, 2.0, &format!("{ly} ly"), font, |area| {
                    stars.is_free(area)
                });
            }
        }
    }

    /// The systems in view that may get a name, the most deserving first, each with its place.
    fn candidates(&self, overlay: &Overlay) -> Vec<(usize, Vec2)> {
        let world = &self.world;
        let mut edited: &[usize] = &[];
        let mut others: &[usize] = &[];
        if self.shows_others {
            others = &world.scenery.by_interest;
            if world.scenery.audience.sees_secrets() {
                edited = world.edited();
            }
        }
        // The edited systems are among the others too, and must not use up the candidates twice.
        let others = others
            .iter()
            .filter(|&&index| edited.is_empty() || !world.is_edited(index));
        let stops = self.highlight.stops.iter();
        let after_the_ends = stops.chain(edited).chain(others).copied();
        let project = overlay.projector();
        self.highlight
            .ends()
            .chain(after_the_ends)
            .filter_map(|index| {
                let at = project(in_scene(self.world.system(index).position))?;
                Some((index, at))
            })
            .take(MOST_CANDIDATES)
            .collect()
    }

    fn font(&self, colour: Rgba) -> Font {
        Font {
            halo: self.world.scenery.by_interest.len() > CROWD,
            ..Overlay::font(colour)
        }
    }

    fn name_label(&self, index: usize) -> NameLabel {
        let system = self.world.system(index);
        let audience = self.world.scenery.audience;
        let home = if self.shows_homes {
            audience.known_home(system)
        } else {
            None
        };

        let mut text = match home {
            Some(player) => format!("{player} {}", system.name),
            None => system.name.clone(),
        };
        if self.world.cluster.is_secret(system) {
            text += &format!(" {}", icons::EYE_SLASH);
        } else if self.world.is_edited(index) && audience.sees_secrets() {
            text += &format!(" {}", icons::LOCK_SIMPLE);
        }

        if self.highlight.ends().any(|end| end == index) {
            NameLabel {
                text,
                colour: rgba(DARK.strong_text),
                ring: Some(14.0),
            }
        } else if home.is_some() {
            let colour = lightened(HOME_RGB);
            NameLabel {
                text,
                colour,
                ring: Some(11.0),
            }
        } else if self.highlight.stops.contains(&index) {
            NameLabel {
                text,
                colour: rgba(DARK.contrast),
                ring: Some(6.0),
            }
        } else {
            let colour = match self.world.cluster.faction(system) {
                Some(faction) if self.shows_factions => lightened(faction.rgb),
                _ => rgba(DARK.text.lerp_to_gamma(DARK.weak_text, 0.6)),
            };
            NameLabel {
                text,
                colour,
                ring: None,
            }
        }
    }
}

/// For text against space.
fn lightened(rgb: [u8; 3]) -> Rgba {
    with_alpha(rgb.map(|level| level.saturating_add(45)), 255)
}

/// A dashed line from a star to the map's plane, for as far as it can be seen.
fn write_drop_line(position: Position, overlay: &mut Overlay) {
    const DASH: f32 = 3.0;
    let Some(star) = overlay.projector()(in_scene(position)) else {
        return;
    };
    // The foot may lie outside the view, where the overlay's own projector gives nothing.
    let on_the_plane = in_scene(Position { z: 0.0, ..position });
    let Some(foot) = overlay.camera.projector(overlay.size)(on_the_plane) else {
        return;
    };

    let pen = Pen::new(1.0, rgba(DARK.accent));
    let step = DASH * (foot - star).normalize_or_zero();
    let steps = (star.distance(foot).min(overlay.size.length()) / DASH) as usize;
    for index in (0..steps).step_by(2) {
        let start = star + step * index as f32;
        overlay.shapes.push(Shape::Line([start, start + step], pen));
    }
    overlay.shapes.push(Shape::disc(foot, 2.0, pen.colour));
}
