//! From landforms to the single craters, boulders and pits that they stand for.
//!
//! Each scattered feature has dice of its own. So a higher count only adds features, and a change
//! to one lobe moves few of those on the others. The order of the draws must not change.

use super::features::{CraterProfile, Feature};
use super::{Ground, GroundPoint};
use crate::formats::celestia::dice::{Dice, fingerprint};
use crate::formats::celestia::landforms::{
    BoulderField, CraterField, GrooveSet, Landform, direction_at,
};

/// `noise_seed` chooses where the scattered ones lie.
pub(super) fn features(ground: &Ground, landforms: &[Landform], noise_seed: u64) -> Vec<Feature> {
    let mut features = Vec::new();
    for landform in landforms {
        match landform {
            Landform::Lobe(_) | Landform::Ridge(_) => {}
            Landform::Crater(crater) => {
                let profile = CraterProfile {
                    depth: crater.depth,
                    rim: crater.rim,
                    wear: crater.wear,
                };
                let centre = ground.at_site(&crater.site);
                let dice = &mut Dice::new(crater.seed.into());
                features.push(Feature::crater(centre, crater.radius, profile, dice));
            }
            Landform::Boulder(boulder) => {
                let dice = &mut Dice::new(boulder.seed.into());
                let centre = ground.at_site(&boulder.site);
                let boulder = Feature::boulder(centre, boulder.radius, boulder.height, dice);
                features.push(boulder);
            }
            Landform::CraterField(field) => {
                for (rank, dice) in ranked_dice(landform, field.count, field.seed, noise_seed) {
                    features.push(scattered_crater(ground, field, rank, dice));
                }
            }
            Landform::BoulderField(field) => {
                for (rank, dice) in ranked_dice(landform, field.count, field.seed, noise_seed) {
                    features.push(scattered_boulder(ground, field, rank, dice));
                }
            }
            Landform::GrooveSet(set) => {
                for (_, dice) in ranked_dice(landform, set.count, set.seed, noise_seed) {
                    push_groove(ground, set, dice, &mut features);
                }
            }
        }
    }
    features
}

/// The numbers from 1 to `count`, each with its dice.
fn ranked_dice(
    landform: &Landform,
    count: u32,
    seed: u32,
    noise_seed: u64,
) -> impl Iterator<Item = (u32, Dice)> + use<> {
    let key = landform.kind().key();
    let mut seeds = Dice::new(fingerprint(&format!("{key} {seed} {noise_seed}")));
    (1..=count).map(move |rank| (rank, Dice::new(seeds.below(u64::MAX))))
}

/// The radius that exactly `rank` features reach, under a power law.
fn radius_of_rank(rank: u32, largest: f32, power: f32) -> f32 {
    largest * libm::powf(rank as f32, -1.0 / power)
}

fn scattered_crater(ground: &Ground, field: &CraterField, rank: u32, mut dice: Dice) -> Feature {
    let profile = CraterProfile {
        depth: field.depth * dice.between(0.75, 1.15),
        rim: field.rim,
        wear: (field.wear + dice.between(-0.5, 0.5)).clamp(0.0, 1.0),
    };
    let radius = radius_of_rank(rank, field.largest, field.power);
    let outline_dice = &mut Dice::new(dice.below(u64::MAX));
    Feature::crater(ground.anywhere(&mut dice), radius, profile, outline_dice)
}

fn scattered_boulder(ground: &Ground, field: &BoulderField, rank: u32, mut dice: Dice) -> Feature {
    let height = field.height * dice.between(0.6, 1.2);
    let radius = radius_of_rank(rank, field.largest, field.power);
    let facet_dice = &mut Dice::new(dice.below(u64::MAX));
    Feature::boulder(ground.anywhere(&mut dice), radius, height, facet_dice)
}

/// Walks over the ground, round the set's axis, and leaves a pit at each step.
fn push_groove(ground: &Ground, set: &GrooveSet, mut dice: Dice, features: &mut Vec<Feature>) {
    let axis = direction_at(set.latitude, set.longitude) + dice.direction() * 0.06;
    let width = set.width * dice.between(0.5, 1.0);
    let pit_count = (set.pits_per_groove() as f32 * dice.between(0.6, 1.0)).ceil() as usize;

    let mut here: GroundPoint = ground.anywhere(&mut dice);
    for pit in 0..pit_count {
        // The groove is deepest in the middle, and fades out at both ends.
        let along = (pit as f32 + 0.5) / pit_count as f32;
        let taper = (4.0 * along * (1.0 - along)).sqrt();
        let radius = width * dice.between(0.5, 0.65);
        features.push(Feature::pit(here, radius, set.depth * taper));

        // Near the axis the groove would curl up on itself.
        let heading = axis.cross(here.up);
        if heading.length() < 0.3 {
            break;
        }
        let step = heading.normalize() * (width * GrooveSet::PIT_SPACING);
        here = ground.nearest(here.position + step);
    }
}
