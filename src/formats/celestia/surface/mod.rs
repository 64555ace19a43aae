//! The two maps that cover a body: its colours, and the normals of detail too fine for its mesh.
//!
//! Both are worked out from points in space, never on the flat image, so nothing is stretched at a
//! pole or a neck, and nothing breaks at a seam. The steps are:
//!
//! 1. `unwrapping` gives the mesh its texture coordinates, in an `atlas` of six faces if it can.
//! 2. `texels` finds the place on the body that each texel covers.
//! 3. `painter` gives each place its exact position and its colour, from the terrain, the small
//!    craters and grit of `regolith`, and the dust of `lowlands`.
//! 4. `baking` turns neighbouring positions into normals, and `gutters` fills what is left over.
//!
//! Unlike a shape, the look of a surface may improve from one version to the next.

mod atlas;
mod baking;
mod files;
mod gutters;
mod lowlands;
mod painter;
mod poles;
mod regolith;
mod soil;
mod texels;
mod unwrapping;

use std::sync::Arc;

pub use files::{GreenAxis, MapFiles, MapNames};
use image::RgbaImage;
use painter::Painter;
pub use soil::{Resolution, Soil, SoilClass};
pub use unwrapping::{MapLayout, MeshGround, UnwrappedMesh};

use super::ShapeRecipe;
use super::terrain::Terrain;
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::Mesh;
use crate::base::writers::{Solid, Texture};

/// Everything besides the shape that decides a body's maps.
#[derive(Clone, Debug)]
pub struct SurfaceRecipe {
    /// The user's own colours, which take the place of the soil.
    pub own_map: Option<Arc<Texture>>,
    pub soil: Soil,
    /// Of the maps that are baked, in texels. They are half as high.
    pub width: u32,
}

impl PartialEq for SurfaceRecipe {
    fn eq(&self, other: &Self) -> bool {
        self.own_map.as_ref().map(Arc::as_ptr) == other.own_map.as_ref().map(Arc::as_ptr)
            && self.soil == other.soil
            && self.width == other.width
    }
}

#[derive(Clone, Debug)]
pub struct BodyMaps {
    pub colours: Arc<Texture>,
    /// Its green points up the image.
    pub normals: Option<Arc<RgbaImage>>,
}

impl SurfaceRecipe {
    pub fn layout(&self) -> MapLayout {
        match self.own_map {
            Some(_) => MapLayout::Globe,
            None => MapLayout::Faces,
        }
    }

    /// The user's own map on Celestia's own grid is left just as Celestia would show it.
    pub fn has_normal_map(&self, shape: &ShapeRecipe) -> bool {
        self.own_map.is_none() || shape.even_triangles().is_some()
    }

    /// The same, with maps no wider than this.
    pub fn at_most(&self, width: u32) -> Self {
        Self {
            width: self.width.min(width),
            ..self.clone()
        }
    }

    /// The shape's mesh in the file's units, and the maps that fit it.
    pub fn solid(&self, shape: &ShapeRecipe, progress: &Progress) -> Outcome<(Solid, BodyMaps)> {
        let mut ground = None;
        let solid = match shape.even_triangles() {
            Some(triangles) => {
                let unwrapped = UnwrappedMesh::new(shape, triangles, self.layout(), progress)?;
                ground = Some(unwrapped.ground);
                Solid {
                    mesh: Mesh::Indexed(unwrapped.mesh),
                    inside_out: false,
                }
            }
            None => shape.solid(progress)?,
        };
        let maps = self.bake(shape, &solid.mesh, ground.as_ref(), progress)?;
        Ok((solid, maps))
    }

    /// The maps for a mesh of this shape, which may since have been moved and scaled. An even mesh
    /// comes with its ground, and a grid needs none.
    pub fn bake(
        &self,
        shape: &ShapeRecipe,
        mesh: &Mesh,
        ground: Option<&MeshGround>,
        progress: &Progress,
    ) -> Outcome<BodyMaps> {
        if let Some(own_map) = &self.own_map
            && !self.has_normal_map(shape)
        {
            return Ok(BodyMaps {
                colours: own_map.clone(),
                normals: None,
            });
        }

        // Small craters of ours would not match those in the user's picture.
        let soil = match self.own_map {
            Some(_) => self.soil.smooth(),
            None => self.soil,
        };
        let (terrain, points) = match ground {
            Some(ground) => (ground.terrain.clone(), &ground.points[..]),
            None => (Arc::new(Terrain::new(shape)?), &[][..]),
        };
        let painter = Painter::new(shape, terrain, soil, self.width);
        let source = texels::MeshOnGround::new(shape, painter.ground(), mesh, points);
        let mut baked = baking::bake(&painter, &source, self.width, progress)?;
        if self.layout() == MapLayout::Globe {
            poles::flatten(&mut baked.normals, mesh);
        }

        let colours = match &self.own_map {
            Some(own_map) => own_map.clone(),
            None => Arc::new(Texture::generated(baked.colours)),
        };
        Ok(BodyMaps {
            colours,
            normals: Some(Arc::new(baked.normals)),
        })
    }
}
