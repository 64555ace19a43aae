//! The values of each kind of landform.
//!
//! A lobe is measured in multiples of the model's Size along each axis, so a change of Size
//! stretches the whole body. Every other length is a fraction of the longest Size.

use glam::Vec3;

use super::{MAX_BROAD_LANDFORMS, MAX_LANDFORMS};
use crate::base::digits::to_decimals;
use crate::base::schema::{Field, record};

const fn offset(key: &'static str, label: &'static str, help: &'static str) -> Field<f32> {
    Field::defaulted(key, label, 0.0)
        .range(-10.0, 10.0)
        .slider(-2.0, 2.0)
        .help(help)
}

const fn semi_axis(key: &'static str, label: &'static str, help: &'static str) -> Field<f32> {
    Field::defaulted(key, label, 0.6)
        .range(0.02, 10.0)
        .slider(0.1, 1.5)
        .help(help)
}

const fn angle(key: &'static str, label: &'static str, help: &'static str) -> Field<f32> {
    Field::defaulted(key, label, 0.0)
        .range(-360.0, 360.0)
        .slider(-180.0, 180.0)
        .unit("°")
        .help(help)
}

const fn latitude(default: f32, help: &'static str) -> Field<f32> {
    Field::defaulted("latitude", "Latitude", default)
        .range(-90.0, 90.0)
        .slider(-90.0, 90.0)
        .unit("°")
        .help(help)
}

const fn radius(key: &'static str, label: &'static str, default: f32) -> Field<f32> {
    Field::defaulted(key, label, default)
        .range(0.001, 1.5)
        .slider(0.01, 0.8)
        .logarithmic()
        .always_written()
        .help("The radius, as a fraction of the longest Size")
}

const fn count(default: u32, most_useful: f64, help: &'static str) -> Field<u32> {
    Field::defaulted("count", "Count", default)
        .range(0, MAX_LANDFORMS as u32)
        .slider(1.0, most_useful)
        .logarithmic()
        .always_written()
        .help(help)
}

const fn power(default: f32) -> Field<f32> {
    Field::defaulted("power", "Power law", default)
        .range(1.0, 4.0)
        .slider(1.0, 4.0)
        .help("At 2, those of half the size are four times as common; at 3, eight times")
}

const SCATTER_HELP: &str = "How many. A higher count adds smaller ones, and keeps the others";

const SEED: Field<u32> = Field::defaulted("seed", "Seed", 0)
    .slider(0.0, 100.0)
    .help("Another number puts them in other places, as does another `noise-seed`");

const OUTLINE_SEED: Field<u32> = SEED.help("Another number gives it another outline");

const CRATER_DEPTH: Field<f32> = Field::defaulted("depth", "Depth", 0.35)
    .range(0.0, 1.0)
    .slider(0.0, 0.8)
    .help("How deep the bowl is before any wear, as a fraction of its radius");

const CRATER_RIM: Field<f32> = Field::defaulted("rim", "Rim", 0.08)
    .range(0.0, 0.5)
    .slider(0.0, 0.25)
    .help("How high the rim is before any wear, as a fraction of the radius");

const BOULDER_HEIGHT: Field<f32> = Field::defaulted("height", "Height", 0.6)
    .range(0.0, 2.0)
    .slider(0.1, 1.2)
    .help("How far a boulder stands out of the ground, as a fraction of its radius");

record! {
    /// A further ellipsoid, blended into the body.
    #[derive(Copy)]
    pub struct Lobe as "lobe" {
        x: f32 = offset("x", "Radial place", "Its centre along X, in radial Sizes"),
        y: f32 = offset("y", "Polar place", "Its centre along Y, in polar Sizes"),
        z: f32 = offset("z", "Orbital place", "Its centre along Z, in orbital Sizes"),
        length: f32 = semi_axis("length", "Length", "Its semi-axis along X, in Sizes"),
        height: f32 = semi_axis("height", "Height", "Its semi-axis along Y, in Sizes"),
        width: f32 = semi_axis("width", "Width", "Its semi-axis along Z, in Sizes"),
        turn: f32 = angle("turn", "Turn", "Turns it about the polar axis"),
        tilt: f32 = angle("tilt", "Tilt", "Raises one end of its length"),
        roll: f32 = angle("roll", "Roll", "Rolls it about its length"),
        blend: f32 = Field::defaulted("blend", "Blend", 0.3)
            .range(0.01, 2.0)
            .slider(0.05, 1.0)
            .help("A low value leaves a sharp neck where it meets the body; a high one fills it"),
    }
}

impl Lobe {
    pub fn centre(&self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

record! {
    /// The bulge round the equator of a body that spins fast.
    #[derive(Copy)]
    pub struct Ridge as "ridge" {
        height: f32 = Field::defaulted("height", "Height", 0.1)
            .range(0.0, 1.0)
            .slider(0.0, 0.3)
            .always_written()
            .help("The height of its crest, as a fraction of the longest Size"),
        width: f32 = Field::defaulted("width", "Width", 0.5)
            .range(0.01, 2.0)
            .slider(0.05, 1.0)
            .help("How far its flanks reach towards the poles, as a fraction of the polar Size"),
    }
}

record! {
    /// A place on the ground. It moves with its lobe.
    #[derive(Copy)]
    pub struct Site as "site" {
        latitude: f32 = latitude(0.0, "Degrees north of the equator"),
        longitude: f32 = angle("longitude", "Longitude", "Degrees east: 0 is at −X, and 90 at +Z"),
        lobe: u32 = Field::defaulted("on-lobe", "On lobe", 0)
            .range(0, MAX_BROAD_LANDFORMS as u32)
            .help("The lobe that it lies on and moves with, from 1. The model's own ellipsoid is 0"),
    }
}

record! {
    #[derive(Copy)]
    pub struct Crater as "crater" {
        ..site: Site,
        radius: f32 = radius("radius", "Radius", 0.2),
        depth: f32 = CRATER_DEPTH,
        rim: f32 = CRATER_RIM,
        wear: f32 = Field::defaulted("wear", "Wear", 0.2)
            .range(0.0, 1.0)
            .slider(0.0, 1.0)
            .help("0 is fresh and sharp; 1 is an old, soft dent"),
        seed: u32 = OUTLINE_SEED,
    }
}

record! {
    #[derive(Copy)]
    pub struct Boulder as "boulder" {
        ..site: Site,
        radius: f32 = radius("radius", "Radius", 0.08),
        height: f32 = BOULDER_HEIGHT,
        seed: u32 = OUTLINE_SEED,
    }
}

record! {
    /// Craters whose sizes follow a power law.
    #[derive(Copy)]
    pub struct CraterField as "crater field" {
        count: u32 = count(500, 20_000.0, SCATTER_HELP),
        largest: f32 = radius("largest", "Largest", 0.3),
        power: f32 = power(2.0),
        depth: f32 = CRATER_DEPTH,
        rim: f32 = CRATER_RIM,
        wear: f32 = Field::defaulted("wear", "Wear", 0.5)
            .range(0.0, 1.0)
            .slider(0.0, 1.0)
            .help("The typical wear, from 0 for fresh to 1 for old. Each crater has its own"),
        seed: u32 = SEED,
    }
}

record! {
    /// Boulders whose sizes follow a power law.
    #[derive(Copy)]
    pub struct BoulderField as "boulder field" {
        count: u32 = count(1000, 20_000.0, SCATTER_HELP),
        largest: f32 = radius("largest", "Largest", 0.1),
        power: f32 = power(3.0),
        height: f32 = BOULDER_HEIGHT,
        seed: u32 = SEED,
    }
}

record! {
    /// Parallel chains of pits, like those of Phobos.
    #[derive(Copy)]
    pub struct GrooveSet as "groove set" {
        count: u32 = count(16, 100.0, "How many grooves"),
        latitude: f32 = latitude(60.0, "The grooves run round the axis through this latitude"),
        longitude: f32 = angle("longitude", "Longitude", "The longitude of that axis"),
        length: f32 = Field::defaulted("length", "Length", 1.2)
            .range(0.01, 10.0)
            .slider(0.2, 3.0)
            .help("The length of the longest, as a fraction of the longest Size"),
        width: f32 = Field::defaulted("width", "Width", 0.05)
            .range(0.002, 0.5)
            .slider(0.01, 0.15)
            .logarithmic()
            .help("The width of the widest, as a fraction of the longest Size"),
        depth: f32 = Field::defaulted("depth", "Depth", 0.15)
            .range(0.0, 1.0)
            .slider(0.0, 0.4)
            .help("How deep a groove is, as a fraction of its width"),
        seed: u32 = SEED,
    }
}

impl GrooveSet {
    /// How far apart the pits of a groove are, as a fraction of its width.
    pub const PIT_SPACING: f32 = 0.4;

    pub fn pits_per_groove(&self) -> usize {
        (self.length / (self.width * Self::PIT_SPACING)).ceil() as usize
    }
}

/// The unit vector at a latitude and longitude in degrees, as on Celestia's maps.
pub fn direction_at(latitude: f32, longitude: f32) -> Vec3 {
    let (north, level) = libm::sincosf(latitude.to_radians());
    let (sin, cos) = libm::sincosf(longitude.to_radians());
    Vec3::new(-level * cos, north, level * sin)
}

impl Site {
    /// The site that lies in this direction from the centre of a lobe, to a tenth of a degree.
    pub fn towards(direction: Vec3, lobe: u32) -> Self {
        let level = libm::hypotf(direction.x, direction.z);
        Self {
            latitude: to_decimals(libm::atan2f(direction.y, level).to_degrees(), 1),
            longitude: to_decimals(libm::atan2f(direction.z, -direction.x).to_degrees(), 1),
            lobe,
        }
    }
}
