//! The values that a new landform starts with, chosen so that it shows at once.

use std::collections::HashSet;
use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;

use super::{Landform, LandformKind, Lobe, Site, lobes};
use crate::base::digits::to_decimals;
use crate::formats::celestia::terrain::Ground;

/// How far from the middle of the body a new lobe's centre lies, in Sizes. A lobe of the usual size
/// then meets the model's ellipsoid in a neck.
const LOBE_DISTANCE: f32 = 1.35;

/// A landform to join `others`, where it can be seen from the direction `side`.
pub fn in_view(kind: LandformKind, others: &[Landform], ground: &Ground, side: Vec3) -> Landform {
    let right = Vec3::Y.cross(side).normalize_or(Vec3::X);
    let up = side.cross(right);

    let mut landform = kind.with_values(Vec::new());
    match &mut landform {
        Landform::Lobe(lobe) => place_lobe(lobe, others, ground),
        Landform::Crater(_) | Landform::Boulder(_) => {
            // They follow a spiral, so that none hides the last.
            let turns = others.iter().filter(|other| other.site().is_some()).count() % 8;
            let (sin, cos) = libm::sincosf(2.4 * turns as f32);
            let direction = side + (right * cos + up * sin) * 0.35 * (turns as f32).sqrt();
            let point = (direction / ground.size()).normalize() * ground.size();
            landform = landform.moved_to(ground.site_nearest(point));
        }
        _ => {}
    }
    landform.with_unused_seed(others)
}

/// It goes to whichever end of an axis has the fewest lobes, and to the longest axis first.
fn place_lobe(lobe: &mut Lobe, others: &[Landform], ground: &Ground) {
    let longest = ground.size().abs().max_position();
    let axes = [0, 2, 1].map(|step| Vec3::AXES[(longest + step) % 3]);
    let ends = axes.into_iter().flat_map(|axis| [axis, -axis]);
    let lobes_at = |end: Vec3| {
        let directions = lobes(others).map(|other| other.centre().normalize_or_zero());
        directions.filter(|it| it.dot(end) > FRAC_1_SQRT_2).count()
    };
    let end = ends.min_by_key(|&end| lobes_at(end)).unwrap_or_default();
    // Adding 0 turns −0 into 0.
    [lobe.x, lobe.y, lobe.z] = (end * LOBE_DISTANCE + 0.0).to_array();
}

impl Landform {
    /// The same with the lowest seed that no other of its kind has. Two with one seed would have
    /// the same outline, or put their features in the same places.
    pub fn with_unused_seed(mut self, others: &[Self]) -> Self {
        let alike = others.iter().filter(|other| other.kind() == self.kind());
        let used: HashSet<u32> = alike
            .copied()
            .filter_map(|mut other| other.seed_mut().copied())
            .collect();
        if let Some(seed) = self.seed_mut() {
            *seed = 0;
            while used.contains(seed) {
                *seed += 1;
            }
        }
        self
    }

    /// A copy that does not lie exactly on the original, which is one of `all`.
    pub fn offset_copy(mut self, all: &[Self]) -> Self {
        match &mut self {
            Self::Lobe(lobe) => lobe.z = towards_zero(lobe.z, 0.3),
            Self::Crater(crater) => crater.site = crater.site.further_round(),
            Self::Boulder(boulder) => boulder.site = boulder.site.further_round(),
            _ => {}
        }
        self.with_unused_seed(all)
    }
}

impl Site {
    fn further_round(self) -> Self {
        Self {
            longitude: towards_zero(self.longitude, 20.0),
            ..self
        }
    }
}

/// The ranges are centred on zero, so a step that way cannot take a value out of its range.
fn towards_zero(value: f32, step: f32) -> f32 {
    to_decimals(value - step.copysign(value), 3)
}
