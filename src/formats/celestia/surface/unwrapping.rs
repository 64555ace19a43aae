//! Gives an even mesh its texture coordinates and its tangents.

use std::mem::take;
use std::sync::Arc;

use super::atlas::Atlas;
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::IndexedMesh;
use crate::formats::celestia::ShapeRecipe;
use crate::formats::celestia::terrain::Terrain;

/// How an even mesh lies in its maps. Celestia's own grid is always a globe.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MapLayout {
    /// Six faces, which have no poles and follow the body into its necks.
    #[default]
    Faces,
    /// Longitude and latitude, as in any map that a user brings.
    Globe,
}

/// What an even mesh was made on, which the baking of its maps needs again.
pub struct MeshGround {
    pub(super) terrain: Arc<Terrain>,
    /// The point of the smooth ground beneath each vertex, in the terrain's units.
    pub(super) points: Vec<[f32; 3]>,
}

/// Lengths are in the file's units.
pub struct UnwrappedMesh {
    pub mesh: IndexedMesh,
    pub ground: MeshGround,
    /// How far each vertex lies above the smooth ground.
    pub heights: Vec<f32>,
}

impl UnwrappedMesh {
    pub fn new(
        shape: &ShapeRecipe,
        triangles: u32,
        layout: MapLayout,
        progress: &Progress,
    ) -> Outcome<Self> {
        let terrain = Terrain::new(shape)?;
        let mut even = terrain.mesh(triangles, progress)?;
        let mut grounds = even.grounds.clone();
        let mut heights = take(&mut even.heights);

        let mut mesh = match layout {
            MapLayout::Faces => {
                let atlas = Atlas::of(&terrain);
                even.with_face_uvs(|face, place| atlas.uv(face, place))
            }
            MapLayout::Globe => even.with_map_uvs_and_copies(|original| {
                grounds.push(grounds[original]);
                heights.push(heights[original]);
            }),
        };
        mesh.find_tangents();
        Ok(Self {
            mesh,
            ground: MeshGround {
                terrain: Arc::new(terrain),
                points: grounds,
            },
            heights,
        })
    }
}
