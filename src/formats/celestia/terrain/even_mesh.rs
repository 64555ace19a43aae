//! A closed mesh whose triangles are all about the same size: rows on each face of the box that
//! is wrapped round the body.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat3, Vec3, Vec3A};
use rayon::prelude::*;

use super::box_grid::{BoxGrid, SeamVertex, copy_originals};
use super::rows::{FaceRows, RowLayout};
use super::wrapping::Wrapping;
use super::{Face, GroundPoint, Terrain, slivers};
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::{IndexedMesh, Triangle};

/// With fewer, no box comes within a quarter of every count.
pub const MIN_TRIANGLES: u32 = 48;
pub const MAX_TRIANGLES: u32 = 8_000_000;

/// A feature whose radius is less than this many edges would only make a stray spike or dent.
const FINEST_FEATURE_IN_EDGES: f32 = 0.7;
/// About how many triangles the preview draws of a large mesh while the view moves.
const DRAFT_TRIANGLES: usize = 30_000;
/// Fewer vertices than this are not worth another thread.
const VERTICES_PER_THREAD: usize = 1000;

/// A mesh in the file's units, which has yet to be given texture coordinates.
pub struct EvenMesh {
    layout: RowLayout,
    pub positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    triangles: Vec<Triangle>,
    /// How far each vertex lies above the smooth ground, in the file's units.
    pub heights: Vec<f32>,
    /// The point of the smooth ground beneath each vertex, in the terrain's units.
    pub grounds: Vec<[f32; 3]>,
    /// It takes the ground to the directions from which a map of longitude and latitude is read.
    to_globe: Affine3A,
}

impl Terrain {
    /// A mesh of at most this many triangles, and at least three quarters as many.
    pub fn mesh(&self, most_triangles: u32, progress: &Progress) -> Outcome<EvenMesh> {
        let most_triangles = most_triangles as usize;
        let ground = self.ground();
        let wrapping = self.wrapping.for_triangles(ground, most_triangles);
        let grid = BoxGrid::with_triangles(most_triangles, wrapping.sides());
        let layout = RowLayout::new(grid, |face, [u, v]| {
            ground.beneath(wrapping.at(face, u, v)).position
        });
        let vertex_count = grid.vertex_count();
        let bounds = ground.bounds_along(Mat3::IDENTITY);
        let to_globe = Affine3A::from_scale(ground.size().signum() / bounds.extents())
            * Affine3A::from_translation(-bounds.centre());
        let mut mesh = EvenMesh {
            layout,
            positions: vec![[0.0; 3]; vertex_count],
            normals: vec![[0.0; 3]; vertex_count],
            triangles: vec![[0; 3]; grid.triangle_count()],
            heights: vec![0.0; vertex_count],
            grounds: vec![[0.0; 3]; vertex_count],
            to_globe,
        };

        let segments = Vec3::from(grid.segments.map(|count| count as f32));
        let edge = (wrapping.sides() / segments).element_sum() / 3.0;
        let finest = FINEST_FEATURE_IN_EDGES * edge;
        self.place_vertices(&wrapping, finest, &mut mesh, progress)?;
        mesh.join_vertices();
        progress.check()?;

        let seam = mesh.layout.seam_vertices();
        self.mend_slivers(&seam, finest, &mut mesh, progress)?;
        // Two faces may round differently along their common edge, which would leave a crack.
        copy_originals(&seam, &mut mesh.positions);
        mesh.sum_normals();
        mesh.finish_normals(&seam);

        // Scaling comes last, since products of the file's own lengths might overflow.
        let unit = self.unit();
        for position in &mut mesh.positions {
            *position = position.map(|coordinate| coordinate * unit);
        }
        Ok(mesh)
    }

    fn place_vertices(
        &self,
        wrapping: &Wrapping,
        finest: f32,
        mesh: &mut EvenMesh,
        progress: &Progress,
    ) -> Outcome<()> {
        for face in &mesh.layout.faces {
            progress.report(face.vertices().start, mesh.positions.len())?;
            let lengths = face.rows.iter().map(|row| row.vertices().len());
            let rows = (
                pieces(&mut mesh.positions[face.vertices()], lengths.clone()),
                pieces(&mut mesh.heights[face.vertices()], lengths.clone()),
                pieces(&mut mesh.grounds[face.vertices()], lengths),
            );
            rows.into_par_iter()
                .enumerate()
                .with_min_len(VERTICES_PER_THREAD.div_ceil(face.rows[0].vertices().len()))
                .try_for_each(|(row, (positions, heights, grounds))| {
                    for (step, [u, v]) in face.places(row).enumerate() {
                        let ground = self.ground().beneath(wrapping.at(face.face, u, v));
                        (positions[step], heights[step]) = self.vertex_above(&ground, finest);
                        grounds[step] = ground.position.into();
                    }
                    progress.check()
                })?;
        }
        Ok(())
    }

    fn mend_slivers(
        &self,
        seam: &[SeamVertex],
        finest: f32,
        mesh: &mut EvenMesh,
        progress: &Progress,
    ) -> Outcome<()> {
        let EvenMesh {
            layout,
            triangles,
            grounds,
            ..
        } = mesh;
        for vertex in slivers::mend(self.ground(), layout, seam, triangles, grounds, progress)? {
            let vertex = vertex as usize;
            let ground = self.ground().beneath(grounds[vertex].into());
            (mesh.positions[vertex], mesh.heights[vertex]) = self.vertex_above(&ground, finest);
        }
        Ok(())
    }

    /// Its position, and its height in the file's units. `finest` is the radius of the smallest
    /// feature that the mesh can show.
    #[inline]
    fn vertex_above(&self, ground: &GroundPoint, finest: f32) -> ([f32; 3], f32) {
        let sample = self.sample_down_to(finest, ground, |_| {});
        let height = (sample.bumps + sample.landforms) * self.unit();
        (sample.point.into(), height)
    }
}

/// Cuts a list into pieces of these lengths, so that each can be filled by another thread.
fn pieces<T>(mut list: &mut [T], lengths: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    lengths
        .filter_map(|length| list.split_off_mut(..length))
        .collect()
}

#[inline]
fn add_to(sum: &mut [f32; 3], vector: Vec3) {
    *sum = (Vec3::from(*sum) + vector).into();
}

/// The texture coordinates that Celestia's own grid has in a direction.
#[inline]
fn map_uv(direction: Vec3) -> [f32; 2] {
    let level = (direction.x * direction.x + direction.z * direction.z).sqrt();
    [
        0.5 + libm::atan2f(direction.z, -direction.x) / TAU,
        libm::atan2f(level, direction.y) / PI,
    ]
}

impl EvenMesh {
    fn join_vertices(&mut self) {
        let faces = &self.layout.faces;
        let triangle_counts = faces.iter().map(FaceRows::triangle_count);
        let parts = (faces, pieces(&mut self.triangles, triangle_counts));
        parts.into_par_iter().for_each(|(face, triangles)| {
            let mut count = 0;
            face.for_each_triangle(1, &self.positions, |triangle| {
                triangles[count] = triangle;
                count += 1;
            });
        });
    }

    /// Adds the normal of each triangle to those of its corners.
    fn sum_normals(&mut self) {
        let faces = &self.layout.faces;
        let triangle_counts = faces.iter().map(FaceRows::triangle_count);
        let vertex_counts = faces.iter().map(|face| face.vertices().len());
        let parts = (
            faces,
            pieces(&mut self.triangles, triangle_counts),
            pieces(&mut self.normals, vertex_counts),
        );

        parts
            .into_par_iter()
            .for_each(|(face, triangles, normals)| {
                let first_vertex = face.vertices().start;
                for triangle in triangles {
                    let [a, b, c] =
                        triangle.map(|vertex| Vec3::from(self.positions[vertex as usize]));
                    let normal = (b - a).cross(c - a);
                    for vertex in *triangle {
                        add_to(&mut normals[vertex as usize - first_vertex], normal);
                    }
                }
            });
    }

    /// On an edge of the box each face has given only its own part of a normal.
    fn finish_normals(&mut self, seam: &[SeamVertex]) {
        for vertex in seam {
            let part = Vec3::from(self.normals[vertex.copy]);
            add_to(&mut self.normals[vertex.original], part);
        }
        copy_originals(seam, &mut self.normals);

        let normals = self
            .normals
            .par_iter_mut()
            .with_min_len(10 * VERTICES_PER_THREAD);
        normals.for_each(|normal| *normal = Vec3A::from(*normal).normalize_or_zero().into());
    }

    /// Triangles between every few rows and vertices, if the mesh is large enough to need them.
    fn draft_triangles(&self) -> Option<Vec<Triangle>> {
        let stride = (self.triangles.len() / DRAFT_TRIANGLES).isqrt();
        if stride < 2 {
            return None;
        }

        let mut triangles = Vec::new();
        for face in &self.layout.faces {
            face.for_each_triangle(stride, &self.positions, |triangle| triangles.push(triangle));
        }
        Some(triangles)
    }

    /// `uv_of` gives the texture coordinates of a place on a face of the box. No triangle lies on
    /// two faces.
    pub fn with_face_uvs(self, uv_of: impl Fn(Face, [f32; 2]) -> [f32; 2]) -> IndexedMesh {
        let mut uvs = Vec::with_capacity(self.positions.len());
        for face in &self.layout.faces {
            for row in 0..face.rows.len() {
                uvs.extend(face.places(row).map(|place| uv_of(face.face, place)));
            }
        }
        self.with_uvs(uvs)
    }

    /// With the coordinates of an ordinary map, which has north up and longitude 0 in the middle.
    /// Where a triangle crosses the map's edge its u goes past 1, so the map must repeat.
    ///
    /// That takes further copies of some vertices. They come after the others, and `copied` is told
    /// the index of each one's original.
    pub fn with_map_uvs_and_copies(self, mut copied: impl FnMut(usize)) -> IndexedMesh {
        let grounds = self.grounds.par_iter().with_min_len(VERTICES_PER_THREAD);
        let uvs = grounds
            .map(|&ground| map_uv(self.to_globe.transform_point3(ground.into())))
            .collect();
        let mut mesh = self.with_uvs(uvs);

        let mut copies = std::collections::HashMap::new();
        let drafts = mesh.draft_triangles.iter_mut().flatten();
        for triangle in mesh.triangles.iter_mut().chain(drafts) {
            let us = Vec3::from(triangle.map(|vertex| mesh.uvs[vertex as usize][0]));
            for (vertex, u) in triangle.iter_mut().zip(us.to_array()) {
                if us.max_element() - u <= 0.5 {
                    continue;
                }
                let original = *vertex as usize;
                *vertex = *copies.entry(original).or_insert_with(|| {
                    copied(original);
                    mesh.positions.push(mesh.positions[original]);
                    mesh.normals.push(mesh.normals[original]);
                    mesh.uvs.push([u + 1.0, mesh.uvs[original][1]]);
                    mesh.uvs.len() as u32 - 1
                });
            }
        }
        mesh
    }

    /// See [`Self::with_map_uvs_and_copies`].
    pub fn with_map_uvs(self) -> IndexedMesh {
        self.with_map_uvs_and_copies(|_| {})
    }

    fn with_uvs(self, uvs: Vec<[f32; 2]>) -> IndexedMesh {
        IndexedMesh {
            draft_triangles: self.draft_triangles(),
            positions: self.positions,
            normals: self.normals,
            uvs,
            tangents: Vec::new(),
            triangles: self.triangles,
        }
    }
}
