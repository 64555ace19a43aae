//! Makes the surface of a planet from a seed, as a 2:1 map.
//!
//! Stellar View's pixel art and the planets of a Celestia add-on come from the same maps. They
//! differ only in their [`Finish`].

pub mod colour;
mod craters;
mod field;
mod giant;
mod icy;
mod ocean;
mod rocky;

use glam::{Vec2, Vec3};
use image::RgbaImage;
use rayon::prelude::*;

use colour::Colour;
use field::{NoiseLayers, SphereField, centre_of};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlobeKind {
    /// Highlands in the main colour and plains in the accent. Its features are craters.
    Rocky,
    /// Sea in the main colour and plants in the accent. Its features are land.
    Ocean,
    /// Ice in the main colour. Its features are cracks, in the accent.
    Icy,
    /// Zones in the main colour and belts in the accent. Its features are storms.
    Giant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    /// A few flat tones with hard edges, for pixel art.
    Stepped,
    Smooth,
}

impl Finish {
    /// Brings a value into 0..1, and for pixel art rounds it to one of `steps + 1` levels.
    fn tone(self, value: f32, steps: u8) -> f32 {
        let value = value.clamp(0.0, 1.0);
        match self {
            Self::Stepped => (value * f32::from(steps)).round() / f32::from(steps),
            Self::Smooth => value,
        }
    }

    /// 0 where `value` is negative and 1 where it is positive. A smooth finish blends the two
    /// within `softness` of zero.
    fn edge(self, value: f32, softness: f32) -> f32 {
        self.tone(0.5 + 0.5 * value / softness, 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Globe {
    pub terrain: GlobeKind,
    pub seed: i32,
    pub colour: [u8; 3],
    pub accent: [u8; 3],
    /// From 0 to 1: how much there is of the terrain's features.
    pub features: f32,
    /// From 0 to 1. Only an ocean world has clouds.
    pub clouds: f32,
}

impl Globe {
    /// North is up. The width is rounded up to a power of two, and a wider map of the same globe
    /// only adds detail.
    pub fn map(&self, width: u32, finish: Finish) -> RgbaImage {
        let painter = MapPainter {
            globe: self,
            width: width.next_power_of_two().max(64) as usize,
            finish,
        };
        match self.terrain {
            GlobeKind::Rocky => rocky::map(&painter),
            GlobeKind::Ocean => ocean::map(&painter),
            GlobeKind::Icy => icy::map(&painter),
            GlobeKind::Giant => giant::map(&painter),
        }
    }
}

/// What every terrain is painted with.
struct MapPainter<'a> {
    globe: &'a Globe,
    width: usize,
    finish: Finish,
}

/// One pixel of a map.
#[derive(Clone, Copy)]
struct MapPoint {
    column: usize,
    row: usize,
    /// From 0 to 1, eastward and southward.
    uv: Vec2,
    /// The sine of the latitude.
    north: f32,
    /// The cosine of the latitude.
    from_axis: f32,
}

impl MapPainter<'_> {
    fn seed(&self, purpose: i32) -> i32 {
        noise_seed(self.globe.seed, purpose)
    }

    /// Noise with detail down to the map's pixels. Single pixels of noise would only litter pixel
    /// art, so there the fine layers are weaker.
    fn fine_noise(&self, purpose: i32, mut layers: NoiseLayers) -> SphereField {
        if self.finish == Finish::Stepped {
            layers.roughness *= 0.85;
        }
        SphereField::noise(self.seed(purpose), layers, self.width)
    }

    /// Noise without the finest layer, which takes three quarters of the time.
    fn coarse_noise(&self, purpose: i32, layers: NoiseLayers) -> SphereField {
        SphereField::noise(self.seed(purpose), layers, (self.width / 2).max(64))
            .enlarged_to(self.width)
    }

    /// Gas is soft at the scale of a smooth map's pixels, but pixel art has no layer to spare.
    fn gas_noise(&self, purpose: i32, layers: NoiseLayers) -> SphereField {
        match self.finish {
            Finish::Stepped => self.fine_noise(purpose, layers),
            Finish::Smooth => self.coarse_noise(purpose, layers),
        }
    }

    fn paint(&self, colour_at: impl Fn(MapPoint) -> Colour + Sync) -> RgbaImage {
        let mut image = RgbaImage::new(self.width as u32, self.width as u32 / 2);
        let rows = image.par_chunks_mut(4 * self.width).enumerate();
        rows.for_each(|(y, row)| {
            let meridian = direction_of(Vec2::new(0.5, centre_of(0, y, self.width).y));
            for (x, pixel) in row.chunks_exact_mut(4).enumerate() {
                let colour = colour_at(MapPoint {
                    column: x,
                    row: y,
                    uv: centre_of(x, y, self.width),
                    north: meridian.y,
                    from_axis: meridian.z,
                });
                pixel.copy_from_slice(&colour.with_opacity(1.0).0);
            }
        });
        image
    }
}

/// Each `purpose` gives a pattern unrelated to the others of the same seed.
pub fn noise_seed(seed: i32, purpose: i32) -> i32 {
    seed.wrapping_mul(7919).wrapping_add(101 * purpose)
}

/// The point of the unit sphere at a place on the map. North is +y, and the map's middle is +z.
fn direction_of(uv: Vec2) -> Vec3 {
    let (east, front) = libm::sincosf((uv.x - 0.5) * std::f32::consts::TAU);
    let (from_axis, north) = libm::sincosf(uv.y * std::f32::consts::PI);
    Vec3::new(from_axis * east, north, from_axis * front)
}

/// The place on the map that lies in this direction from the centre.
pub fn place_on_map(direction: Vec3) -> Vec2 {
    let from_axis = libm::hypotf(direction.x, direction.z);
    Vec2::new(
        0.5 + libm::atan2f(direction.x, direction.z) / std::f32::consts::TAU,
        libm::atan2f(from_axis, direction.y) / std::f32::consts::PI,
    )
}
