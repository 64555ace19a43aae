//! The ground with Celestia's bumps and any ridges on it, but no craters or boulders.
//!
//! It takes no time to make, so the editor uses it to find what lies under the pointer.

use glam::{Mat3, Vec3, Vec3A};

use super::features::ridge_profile;
use super::{Ground, GroundPoint};
use crate::base::scene::Ray;
use crate::formats::celestia::landforms::{Landform, Ridge};
use crate::formats::celestia::noise::NoiseLayer;
use crate::formats::celestia::{Noise, ShapeRecipe};

/// A line of sight crosses the body in this many steps, and the step that hits is then halved.
const SIGHT_STEPS: u8 = 128;
const SIGHT_HALVINGS: usize = 12;

pub struct BroadShape {
    pub ground: Ground,
    noise: Noise,
    noise_offset: Vec3,
    layers: Vec<NoiseLayer>,
    ridges: Vec<Ridge>,
}

impl BroadShape {
    pub fn new(recipe: &ShapeRecipe) -> Self {
        let model = &recipe.model;
        let ground = Ground::new(model.size, &recipe.landforms);

        let mut layers = Vec::new();
        if model.is_bumpy() {
            layers.extend(model.frequencies().map(|frequency| NoiseLayer {
                frequency,
                amplitude: model.feature_height / ground.unit() / frequency,
            }));
        }

        let mut ridges = Vec::new();
        for landform in recipe.landforms.iter() {
            if let Landform::Ridge(ridge) = landform {
                ridges.push(*ridge);
            }
        }

        Self {
            ground,
            noise: Noise::from_seed(recipe.seed),
            noise_offset: model.noise_offset.into(),
            layers,
            ridges,
        }
    }

    /// How high it is above a point of the ground.
    #[inline]
    pub fn height(&self, ground: &GroundPoint) -> f32 {
        // On the model's own ellipsoid this is the direction at which Celestia samples its noise.
        // The noise fills all space, so it carries on over the lobes.
        let in_sizes = ground.position / self.ground.size();
        let in_noise = Vec3A::from(in_sizes + self.noise_offset);

        let mut height = 0.0;
        for layer in &self.layers {
            height += layer.amplitude * self.noise.at(in_noise * layer.frequency);
        }
        for ridge in &self.ridges {
            height += ridge.height * ridge_profile(in_sizes.y / ridge.width);
        }
        height
    }

    pub fn point_above(&self, ground: &GroundPoint) -> Vec3 {
        ground.position + ground.up * self.height(ground)
    }

    /// The ground beneath the place where a line of sight first meets the shape.
    pub fn hit(&self, ray: Ray) -> Option<GroundPoint> {
        let bounds = self.ground.bounds_along(Mat3::IDENTITY);
        // This is twice the ground's own reach, to leave room for tall bumps.
        let reach = bounds.extents().length();
        let middle = (bounds.centre() - ray.origin).dot(ray.direction);
        let start = (middle - reach).max(0.0);
        let step = (middle + reach - start) / f32::from(SIGHT_STEPS);

        let mut distances = (1..=SIGHT_STEPS).map(|steps| start + f32::from(steps) * step);
        let mut inside = distances.find(|&distance| self.contains(ray.at(distance)))?;
        let mut outside = inside - step;
        for _ in 0..SIGHT_HALVINGS {
            let between = outside.midpoint(inside);
            if self.contains(ray.at(between)) {
                inside = between;
            } else {
                outside = between;
            }
        }
        Some(self.ground.nearest(ray.at(inside)))
    }

    fn contains(&self, point: Vec3) -> bool {
        let ground = self.ground.nearest(point);
        let is_on_ground = self.ground.is_on_surface(ground.position);
        is_on_ground && (point - ground.position).dot(ground.up) < self.height(&ground)
    }
}
