//! Noise on the flat canvas, for the pictures that have no solid surface.

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec2;

use crate::formats::globe::noise_seed;

pub struct FlatNoise(FastNoiseLite);

impl FlatNoise {
    /// Each `purpose` gives a pattern unrelated to the others of the seed.
    pub fn new(seed: i32, purpose: i32, layers: i32) -> Self {
        let mut noise = FastNoiseLite::with_seed(noise_seed(seed, purpose));
        noise.set_frequency(Some(1.0));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(layers));
        Self(noise)
    }

    /// From −1 to 1, in blobs about 1 wide.
    pub fn at(&self, point: Vec2) -> f32 {
        // The noise is zero at the origin, which would mark the middle of every picture alike.
        self.0.get_noise_2d(point.x + 3.7, point.y + 6.1)
    }
}
