//! A star field seen from outside. This view is ours; [`super::sky`] has the game's.

mod arm_plane;
mod highlight;
mod host;
mod neighbourhood;
mod orbit;
mod sample_picture;
mod starlight;
mod textures;

use std::sync::Arc;

pub use arm_plane::ArmPlane;
pub use highlight::Highlight;
pub use host::{PreviewField, users_of};
pub use neighbourhood::Neighbourhood;
pub use orbit::{USUAL_SIDE, usual_side};
pub use sample_picture::sample_picture;
pub use textures::texture_versions;

use self::orbit::OrbitLayers;
use super::field::StarField;
use super::generator::{Plan, Point, Points, Run};
use super::info::PointKind;
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::{Picture, Sprites, Vec3};
use crate::formats::links::Links;

/// A picture of a field from outside, and the points behind it.
pub struct Rendering {
    pub picture: Picture,
    pub field: Arc<StarField>,
    pub points: Arc<Points>,
    layers: OrbitLayers,
}

impl Rendering {
    pub fn generate(field: StarField, links: &Links, progress: &Progress) -> Outcome<Self> {
        let points = Points::generate(Plan::new(&field.as_meant()), progress)?;
        let layers = OrbitLayers::new(&field, &points, None, links)?;
        Ok(Self {
            picture: layers.picture(),
            field: Arc::new(field),
            points: Arc::new(points),
            layers,
        })
    }

    /// The same picture with some types standing out. No point is generated again.
    pub fn highlighted(&self, highlight: &Highlight, links: &Links) -> Outcome<Picture> {
        Ok(OrbitLayers::new(&self.field, &self.points, Some(highlight), links)?.picture())
    }

    /// Where the stars, or the clouds, are in the picture. Some are not finite.
    pub fn spots(&self, point_kind: PointKind) -> impl Iterator<Item = Vec3> {
        let sprites = self.layer(point_kind).items.iter();
        sprites.map(|sprite| sprite.position.into())
    }

    fn layer(&self, point_kind: PointKind) -> &Sprites {
        match point_kind {
            PointKind::Stars => &self.layers.stars,
            PointKind::Dust => &self.layers.dust,
        }
    }

    /// The point behind one of the `spots`.
    pub fn point(&self, point_kind: PointKind, mut index: usize) -> Option<(&Run, &Point)> {
        for (run, points) in self.points.runs_of(point_kind) {
            match points.get(index) {
                Some(point) => return Some((run, point)),
                None => index -= points.len(),
            }
        }
        None
    }
}
