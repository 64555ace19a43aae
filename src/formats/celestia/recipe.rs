//! Everything that decides a body's mesh, and the choice between the two kinds of mesh.

use std::sync::Arc;

use super::landforms::{self, Crater, Landform};
use super::terrain::{Ground, GroundPoint, Terrain};
use super::{CmsModel, Noise};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::Mesh;
use crate::base::writers::Solid;

/// The triangles of a body that has landforms, unless its notes give a number.
pub const USUAL_TRIANGLES: u32 = 50_000;
/// A draft has about 10,000 triangles.
const DRAFT_SLICES: u32 = 100;
/// A crater that is larger, no shallower and no more worn than this is a landmark.
const LANDMARK_RADIUS: f32 = 0.35;
const LANDMARK_DEPTH: f32 = 0.3;
const LANDMARK_WEAR: f32 = 0.4;
/// The least ratio of one Size to another that the terrain's 32-bit numbers can follow.
const THINNEST: f32 = 1e-3;
/// A mesh can show about this many scattered landforms for each of its triangles.
const FEATURES_PER_TRIANGLE: f32 = 0.05;
/// The pits of a groove overlap, so this many take the room of one.
const PITS_PER_FEATURE: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct ShapeRecipe {
    pub model: CmsModel,
    /// It chooses the bumps, and the places of scattered landforms.
    pub seed: u64,
    pub landforms: Arc<[Landform]>,
    /// The most triangles of an even mesh, if the user has asked for one.
    pub triangles: Option<u32>,
}

impl ShapeRecipe {
    /// The shape that Celestia makes of a model, with one of its possible tables of noise.
    pub fn of_model(model: CmsModel, seed: u64) -> Self {
        Self {
            model,
            seed,
            landforms: Arc::default(),
            triangles: None,
        }
    }

    /// The most triangles of the even mesh, or `None` if the mesh is Celestia's own grid.
    pub fn even_triangles(&self) -> Option<u32> {
        if self.landforms.is_empty() {
            self.triangles
        } else {
            Some(self.triangles.unwrap_or(USUAL_TRIANGLES))
        }
    }

    /// Whether another seed gives another shape.
    pub fn depends_on_seed(&self) -> bool {
        self.model.is_bumpy() || self.landforms.iter().any(Landform::is_scattered)
    }

    /// Where the largest of its great, fresh craters is, which is what the body is known by.
    pub fn landmark(&self) -> Option<GroundPoint> {
        let mut largest: Option<&Crater> = None;
        for landform in self.landforms.iter() {
            if let Landform::Crater(crater) = landform
                && crater.depth >= LANDMARK_DEPTH
                && crater.wear <= LANDMARK_WEAR
                && crater.radius > largest.map_or(LANDMARK_RADIUS, |other| other.radius)
            {
                largest = Some(crater);
            }
        }
        Some(Ground::new(self.model.size, &self.landforms).at_site(&largest?.site))
    }

    /// At least as many vertices as the mesh has, leaving aside the copies along its seams.
    pub fn vertex_count(&self) -> u64 {
        match self.even_triangles() {
            Some(triangles) => u64::from(triangles) / 2 + 2,
            None => self.model.vertex_count(),
        }
    }

    /// The same shape with a mesh no finer than a grid of this many slices.
    pub fn with_mesh_within(&self, slices: u32) -> Self {
        Self {
            model: self.model.coarsened(slices),
            triangles: self.even_triangles().map(|it| it.min(slices * slices)),
            ..self.clone()
        }
    }

    /// The same, and without the scattered landforms that are too small to show on that mesh.
    pub fn coarsened(&self, slices: u32) -> Self {
        let mut coarse = self.with_mesh_within(slices);
        let Some(triangles) = coarse.triangles else {
            return coarse;
        };

        let most_features = (triangles as f32 * FEATURES_PER_TRIANGLE) as u32;
        let mut landforms = self.landforms.to_vec();
        for landform in &mut landforms {
            match landform {
                Landform::CraterField(field) => field.count = field.count.min(most_features),
                Landform::BoulderField(field) => field.count = field.count.min(most_features),
                Landform::GrooveSet(set) => {
                    let most_grooves =
                        PITS_PER_FEATURE * most_features as usize / set.pits_per_groove();
                    set.count = set.count.min(most_grooves as u32);
                }
                _ => {}
            }
        }
        coarse.landforms = landforms.into();
        coarse
    }

    /// A coarser mesh of the same shape that is made within a frame, if the whole one is not.
    pub fn draft(&self) -> Option<Self> {
        let triangles = self.even_triangles()?;
        let draft = self.coarsened(DRAFT_SLICES);
        let is_coarser =
            triangles > DRAFT_SLICES * DRAFT_SLICES || draft.landforms != self.landforms;
        is_coarser.then_some(draft)
    }

    /// The mesh in the file's units, with the texture coordinates of an ordinary map.
    pub fn mesh(&self, progress: &Progress) -> Outcome<Mesh> {
        match self.even_triangles() {
            Some(triangles) => {
                let mesh = Terrain::new(self)?.mesh(triangles, progress)?;
                Ok(Mesh::Indexed(mesh.with_map_uvs()))
            }
            None => {
                let noise = Noise::from_seed(self.seed);
                Ok(Mesh::Grid(self.model.mesh(&noise, progress)?))
            }
        }
    }

    /// The mesh, ready to be written to a file.
    pub fn solid(&self, progress: &Progress) -> Outcome<Solid> {
        Ok(Solid {
            mesh: self.mesh(progress)?,
            // An even mesh faces outward whatever the signs of the Size.
            inside_out: self.even_triangles().is_none() && self.model.is_inside_out(),
        })
    }

    /// Why the model is too thin for an even mesh, if it needs one.
    pub(super) fn thinness_fault(&self) -> Option<&'static str> {
        let axes = self.model.semi_axes();
        if self.even_triangles().is_none() || axes.min_element() >= THINNEST * axes.max_element() {
            return None;
        }
        Some(
            "Size is past the limit for landforms and even meshes: the smallest of its numbers \
             must be at least a thousandth of the largest",
        )
    }

    /// Whether landforms can be laid on it: it has a mesh, and is within their limits.
    pub fn has_terrain(&self) -> bool {
        self.require_terrain().is_ok()
    }

    pub(super) fn require_terrain(&self) -> Outcome<()> {
        let why = if let Some(fault) = self.model.faults().next() {
            fault.to_string()
        } else if let Some((_, fault)) = landforms::first_fault(&self.landforms) {
            fault.to_string()
        } else if let Some(fault) = self.thinness_fault() {
            fault.to_owned()
        } else {
            return Ok(());
        };
        Err(Failure::Refused(why))
    }
}
