//! A constellation: stars that are placed one by one.

use glam::DVec3;

use super::body::{BodyBase, CartesianCoords, Coords, LocalTransform, PositionLy, offset_ly, sum};
use super::colour::{RGB, Rgb};
use super::field::StarFieldFile;
use super::info::{MinMax, PointType, StarType};
use crate::base::schema::{BadOptional, Field, Object, Record, record};
use crate::base::syntax::{Node, Problems};
use crate::formats::resource_pack::ids::Id;

pub const MAX_STARS: usize = 50_000;

record! {
    pub struct ConstellationFile as "constellation" {
        ..base: BodyBase,
        /// An absent key is kept apart, since on Minecraft 1.20.1 it decides whether the stars
        /// are drawn twice.
        star_texture: Option<Id> = Field::optional(STAR_TEXTURE.key, STAR_TEXTURE.label)
            .refers_to(&super::reference::IdTarget::Texture)
            .help(STAR_TEXTURE.help),
        stars: Vec<PlacedStar> = Field::required("stars", "Stars")
            .item_count(0, MAX_STARS)
            .example(Vec::new as fn() -> _)
            .help("Beneath a star field their positions count from the constellation, and elsewhere from the Sun."),
    }
}

const STAR_TEXTURE: Field<&str> = StarFieldFile::FIELDS.star_texture;

record! {
    #[derive(Copy)]
    pub struct PlacedStar as "constellation star" {
        coords: Coords = Coords::FIELD.help("Only whole light years count."),
        rgb: Rgb = RGB,
        brightness: i16 = Field::required("brightness", "Brightness")
            .slider(0.0, 255.0)
            .example(255)
            .help("255 is full. It fades to a tenth within 90,000 light years."),
        size: f32 = Field::required("size", "Size")
            .slider(0.0, 1.5)
            .example(0.35)
            .help("Size 0.25 is about 1° wide, halo included."),
        rotation: f64 = Field::required("rotation", "Turn")
            .unit("°")
            .slider(0.0, 90.0)
            .example(0.0)
            .help("Turns the star's square."),
        max_visible_distance: Option<i64> = StarType::FIELDS.max_visible_distance,
    }
    check = allow_name;
}

/// The mod's own files name their stars. The game ignores that, and no author expects otherwise.
fn allow_name(_: &mut PlacedStar, object: &mut Object) {
    object.get(PlacedStar::NAME_KEY);
}

impl PlacedStar {
    pub const NAME_KEY: &str = "name";

    /// A like star a few degrees away, as seen from `viewer`, whose position counts as the star's does.
    pub fn neighbour(self, viewer: PositionLy) -> Self {
        const STEP_RADIANS: f64 = 0.06;
        // Nearer than this, whole light years are too coarse for a small step.
        const LEAST_DISTANCE_LY: f64 = 100.0;

        let offset = offset_ly(viewer, self.coords.position_ly());
        // With the Overworld's sky, this direction is high up at midnight.
        let direction = offset.normalize_or(DVec3::new(0.5, -0.866, 0.0));
        let moved = (direction + direction.any_orthonormal_vector() * STEP_RADIANS).normalize()
            * offset.length().max(LEAST_DISTANCE_LY);
        let position = sum(viewer, moved.round().as_i64vec3().to_array());
        Self {
            coords: Coords::Cartesian(CartesianCoords::of(position)),
            ..self
        }
    }

    /// The star as a type with no room for chance.
    pub fn look(&self) -> PointType {
        PointType {
            rgb: self.rgb.into(),
            size: MinMax::new(self.size, self.size),
            brightness: MinMax::new(self.brightness, self.brightness),
            max_visible_distance_ly: self.max_visible_distance,
            weight: 1,
        }
    }
}

/// A constellation, as far as it affects the star field that is its parent.
pub struct Constellation {
    pub transform: LocalTransform,
    pub stars: Vec<Star>,
}

pub struct Star {
    /// From the constellation.
    pub position: PositionLy,
    pub look: PointType,
    pub rotation_radians: f64,
}

impl Constellation {
    /// `None` if the game would reject it.
    pub fn read(root: Node, bad_optional: BadOptional) -> Option<Self> {
        let read = ConstellationFile::read_with(root, bad_optional, &mut Problems::default());
        if read.is_rejected {
            return None;
        }
        let stars = read.value.stars.iter().map(|star| Star {
            position: star.coords.position_ly(),
            look: star.look(),
            rotation_radians: star.rotation.to_radians(),
        });
        Some(Self {
            transform: read.value.base.transform(),
            stars: stars.collect(),
        })
    }
}
