//! Models near a given one: fitted to real dimensions, with more or less detail, or varied at random.

use std::f32::consts::TAU;

use glam::Vec3;

use super::dice::Dice;
use super::{CmsModel, ShapeRecipe, landforms};
use crate::base::digits::rounded;
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::Bounds;

/// One round of trials in a fit.
struct Fitting {
    /// The trial meshes are no finer than a grid of this many slices.
    slices: u32,
    steps: usize,
    tolerance: f32,
}

/// A finer grid moves the extents by too little to matter.
const GRID_FITTINGS: &[Fitting] = &[Fitting {
    slices: 400,
    steps: 30,
    tolerance: 5e-5,
}];

/// An even mesh takes longer to make. Its vertices also shift with the Size, so its extents never
/// settle so exactly. Boulders stand taller on a finer one, so the last trials are made on the mesh
/// itself, up to half a million triangles.
const EVEN_FITTINGS: &[Fitting] = &[
    Fitting {
        slices: 320,
        steps: 6,
        tolerance: 5e-4,
    },
    Fitting {
        slices: 720,
        steps: 3,
        tolerance: 5e-4,
    },
];

/// A length that is further than this fraction from the wanted one has not been reached.
const MOST_ERROR: f32 = 0.02;

/// The result of a fit.
pub struct FittedModel {
    pub model: CmsModel,
    /// The extents that the body has instead, if its landforms keep it from the wanted ones.
    pub missed: Option<Vec3>,
}

impl ShapeRecipe {
    /// The model whose bounding box, bumps and landforms included, has the proportions of
    /// `extents`.
    ///
    /// The longest Size stays as it is. The bumps are lowered only if the body would otherwise be
    /// too thin to hold them.
    ///
    /// Bumps add to the extents by an amount that depends on the Size, so the Size is found by
    /// trial: make the mesh, measure it, and correct each axis by its error.
    pub fn fitted(&self, extents: Vec3) -> Outcome<FittedModel> {
        let wanted = extents / extents.max_element();
        let longest = self.model.semi_axes().max_element();
        let signs = Vec3::from(self.model.size).signum();
        let fittings = match self.even_triangles() {
            Some(_) => EVEN_FITTINGS,
            None => GRID_FITTINGS,
        };

        let mut axes = wanted * longest;
        let mut fitted = self.model;
        let mut correction = Vec3::ONE;
        for fitting in fittings {
            let mut trial = self.coarsened(fitting.slices);
            for _ in 0..fitting.steps {
                trial.model.size = (axes * signs).to_array().map(|axis| rounded(axis, 5));
                trial.model.feature_height = self.model.bump_height_on(&trial.model);
                if correction != Vec3::ONE && trial.thinness_fault().is_some() {
                    // No Size is thin enough, so the last trial is the nearest.
                    break;
                }
                fitted.size = trial.model.size;
                fitted.feature_height = trial.model.feature_height;

                let found = Bounds::of(trial.mesh(&Progress::default())?.positions()).extents();
                correction = wanted * found.max_element() / found;
                if correction.abs_diff_eq(Vec3::ONE, fitting.tolerance) {
                    break;
                }
                axes *= correction;
                axes *= longest / axes.max_element();
            }
        }

        let is_missed =
            !self.landforms.is_empty() && !correction.abs_diff_eq(Vec3::ONE, MOST_ERROR);
        Ok(FittedModel {
            model: fitted,
            missed: is_missed.then(|| (extents / correction).map(|length| rounded(length, 3))),
        })
    }

    /// A relative of this body, with proportions, bumps and landforms of its own.
    pub fn varied(&self, seed: u64) -> Self {
        Self {
            model: self.model.varied(seed),
            ..self.rearranged(seed)
        }
    }

    /// The same model with other bumps, and with its landforms in other places.
    pub fn rearranged(&self, seed: u64) -> Self {
        Self {
            seed,
            landforms: landforms::rearranged(&self.landforms, seed).into(),
            ..self.clone()
        }
    }
}

impl CmsModel {
    /// This model's FeatureHeight, or as much of it as a body with the Size of `other` can hold.
    fn bump_height_on(&self, other: &Self) -> f32 {
        // A body that already has taller bumps than are safe may keep that proportion.
        let excess = (self.feature_height.abs() / self.safe_height()).max(1.0);
        let tallest = other.safe_height() * excess;
        if self.is_bumpy() && self.feature_height.abs() > tallest * 1.001 {
            rounded(tallest * 0.99, 4).copysign(self.feature_height)
        } else {
            self.feature_height
        }
    }

    /// The same shape with one more layer of finer bumps, on a grid that can show them.
    pub fn finer(&self) -> Option<Self> {
        let mut finer = Self {
            octaves: 2.0 * self.octaves,
            ..*self
        };
        if finer.octaves > self.finest_octaves() {
            let rings = (TAU * finer.octaves).ceil() + 1.0;
            finer.slices = self.slices.max(2.0 * rings - 2.0);
            finer.rings = self.rings.max(rings);
        }
        (self.is_bumpy() && finer.has_mesh()).then_some(finer)
    }

    /// The same shape without its finest layer of bumps.
    pub fn smoother(&self) -> Option<Self> {
        if !self.is_bumpy() {
            return None;
        }
        let octaves = self.frequencies().nth(1)?;
        Some(Self { octaves, ..*self })
    }

    /// A close variation: the same bumps, a little shifted, on slightly other proportions.
    pub fn nudged(&self, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let size = self.size.map(|axis| axis * dice.between(0.78, 1.22));
        // The longest axis keeps its length, so that variations of variations do not drift.
        let scale = self.semi_axes().max_element() / Vec3::from(size).abs().max_element();
        let shifted = self
            .noise_offset
            .map(|offset| offset + dice.between(-0.15, 0.15));

        let mut nudged = Self {
            size: size.map(|axis| rounded(axis * scale, 3)),
            noise_offset: shifted.map(|offset| (offset * 100.0).round() / 100.0),
            ..*self
        };
        let height = self.feature_height.abs() * dice.between(0.7, 1.35);
        let height = rounded(height.min(0.95 * nudged.safe_height()), 2);
        nudged.feature_height = height.copysign(self.feature_height);
        nudged
    }

    /// A relative of this model, whose bumps are its own even under the same noise table.
    pub fn varied(&self, seed: u64) -> Self {
        let mut dice = Dice::new(!seed);
        Self {
            noise_offset: std::array::from_fn(|_| 1.0 + dice.below(250) as f32),
            ..self.nudged(seed)
        }
    }
}
