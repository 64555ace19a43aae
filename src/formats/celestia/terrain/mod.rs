//! The shape of a body at full detail, apart from any mesh.
//!
//! It is built in two steps. The smooth [`Ground`] is the model's ellipsoid with its lobes blended
//! in. Everything else is a height above that, along its normal: Celestia's bumps, ridges, and the
//! craters, boulders and pits that are here called features. Without landforms this is exactly the
//! surface that Celestia samples on its grid.
//!
//! To visit the ground evenly, a box is wrapped round it (`wrapping`). The even mesh is made of
//! `rows` on the six faces of that box, and the baked maps show the same faces.
//!
//! Lengths here are in longest Sizes. A stored file must give the same shape on every system and
//! in every version, so `ellipsoid`, `ground`, `broad_shape`, `features` and `placing` use only
//! `libm` and plain arithmetic, and their results must not change. How the box lies on the ground
//! is free to change.

mod box_grid;
mod broad_shape;
mod ellipsoid;
mod even_mesh;
mod feature_index;
mod features;
mod ground;
mod placing;
mod rows;
mod slivers;
mod wrapping;

pub use box_grid::Face;
pub use broad_shape::BroadShape;
pub use even_mesh::{EvenMesh, MAX_TRIANGLES, MIN_TRIANGLES};
use feature_index::FeatureIndex;
pub(super) use features::eased;
pub use features::{FeatureKind, NearFeature};
use glam::{Vec2, Vec3};
pub use ground::{Ground, GroundPoint};
use wrapping::Wrapping;

use super::ShapeRecipe;
use crate::base::progress::Outcome;

pub struct Terrain {
    broad: BroadShape,
    wrapping: Wrapping,
    features: FeatureIndex,
}

/// The surface above one point of the ground.
#[derive(Clone, Copy, Debug)]
pub struct TerrainSample {
    pub point: Vec3,
    /// The height that Celestia's bumps and any ridge give.
    pub bumps: f32,
    /// The height that craters, boulders and grooves add. It is negative in a hollow.
    pub landforms: f32,
}

impl Terrain {
    pub fn new(recipe: &ShapeRecipe) -> Outcome<Self> {
        recipe.require_terrain()?;
        let broad = BroadShape::new(recipe);
        let ground = &broad.ground;
        let (wrapping, features) = rayon::join(
            || Wrapping::round(ground),
            || FeatureIndex::of(placing::features(ground, &recipe.landforms, recipe.seed)),
        );
        Ok(Self {
            broad,
            wrapping,
            features,
        })
    }

    /// The longest Size, which turns a length here into one in the file's units.
    pub fn unit(&self) -> f32 {
        self.ground().unit()
    }

    pub fn ground(&self) -> &Ground {
        &self.broad.ground
    }

    /// The ground beneath a place on the box. `u` and `v` go from 0 to 1 across the face, and may
    /// stray a little beyond. Seen from outside, `v` lies counter-clockwise from `u`.
    #[inline]
    pub fn ground_on(&self, face: Face, u: f32, v: f32) -> GroundPoint {
        self.ground().beneath(self.wrapping.at(face, u, v))
    }

    /// About how long a face of the box is on the ground, along `u` and along `v`.
    pub fn face_size(&self, face: Face) -> Vec2 {
        let sides = self.wrapping.sides();
        Vec2::new(sides[face.u_axis()], sides[face.v_axis()])
    }

    /// The point of the surface above a point of the ground.
    #[inline]
    pub fn point(&self, ground: &GroundPoint) -> Vec3 {
        self.sample(ground, |_| {}).point
    }

    /// The same with its heights. `visit` is told of each feature that reaches it.
    #[inline]
    pub fn sample(&self, ground: &GroundPoint, visit: impl FnMut(NearFeature)) -> TerrainSample {
        self.sample_down_to(0.0, ground, visit)
    }

    /// Leaves out the features whose radius is below `finest`, and lowers those of up to twice that,
    /// so that they fade in as a mesh gets finer.
    #[inline]
    fn sample_down_to(
        &self,
        finest: f32,
        ground: &GroundPoint,
        mut visit: impl FnMut(NearFeature),
    ) -> TerrainSample {
        let mut landforms = 0.0;
        for feature in self.features.near(ground.position) {
            if feature.radius >= finest
                && let Some(near) = feature.seen_from(ground)
            {
                let share = (feature.radius / finest - 1.0).min(1.0);
                landforms += feature.height(&near, ground.up) * share;
                visit(near);
            }
        }

        let bumps = self.broad.height(ground);
        TerrainSample {
            point: ground.position + ground.up * (bumps + landforms),
            bumps,
            landforms,
        }
    }
}
