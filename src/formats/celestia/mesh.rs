//! The mesh that Celestia makes of a CMS model.
//!
//! Bands of rows are made in parallel. Each keeps only two rows of points and two of face normals,
//! which stay in the processor's cache, so memory is touched once, for the result.
//!
//! `dispatch!` compiles its body once for each set of vector instructions, and picks one as the
//! program runs. Everything that it calls is `#[inline(always)]`, since a function that was not
//! inlined would be compiled without those instructions.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::Vec3;
use rayon::prelude::*;

use super::grid::{Latitude, Longitudes};
use super::noise::{NoiseLayer, NoiseSampler, load, store};
use super::{CmsModel, Noise};
use crate::base::large_pages::use_large_pages;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::GridMesh;

/// A smaller band costs more to hand to another thread than to make.
const MIN_BAND_VERTICES: usize = 16_000;
/// Each band works out the two rows beside it again, which would be much of a thinner one.
const MIN_BAND_ROWS: usize = 8;

impl CmsModel {
    /// The mesh in the file's units, before Celestia centres and scales it.
    pub fn mesh(&self, noise: &Noise, progress: &Progress) -> Outcome<GridMesh> {
        if let Some(fault) = self.faults().next() {
            return Err(Failure::Refused(fault.to_string()));
        }

        let plan = MeshPlan::new(self, noise);
        let columns = plan.slices + 1;
        let vertex_count = plan.rows * columns;
        let mut mesh = GridMesh {
            rows: plan.rows,
            columns,
            positions: zero_vectors(vertex_count),
            normals: zero_vectors(vertex_count),
        };

        let most_bands = 4 * rayon::current_num_threads();
        let band_count = (vertex_count / MIN_BAND_VERTICES).clamp(1, most_bands);
        let band_rows = mesh.rows.div_ceil(band_count).max(MIN_BAND_ROWS);
        let positions = mesh.positions.par_chunks_mut(band_rows * mesh.columns);
        let normals = mesh.normals.par_chunks_mut(band_rows * mesh.columns);

        let level = Level::new();
        let bands = positions.zip(normals).enumerate();
        bands.try_for_each(|(band, (positions, normals))| {
            let first_row = band * band_rows;
            dispatch!(level, simd => plan.fill_band(simd, first_row, positions, normals, progress))
        })?;
        Ok(mesh)
    }
}

/// The system hands out zeroed memory without touching it, so this costs next to nothing.
fn zero_vectors(count: usize) -> Vec<[f32; 3]> {
    let mut vectors = vec![[0.0; 3]; count];
    use_large_pages(&mut vectors);
    vectors
}

/// What all bands share.
///
/// Working rows start one column before the seam and end one after it, so that no column is a
/// special case. Their lengths are in `unit`s, so that normals neither overflow nor vanish at
/// extreme sizes.
struct MeshPlan<'a> {
    noise: &'a Noise,
    offset: [f32; 3],
    rows: usize,
    slices: usize,
    longitudes: Longitudes,
    layers: Vec<NoiseLayer>,
    /// A power of two, so that scaling by it is exact.
    unit: f32,
    size: Vec3,
    /// See [`CmsModel::normal_scale`].
    normal_scale: Vec3,
}

impl<'a> MeshPlan<'a> {
    fn new(model: &CmsModel, noise: &'a Noise) -> Self {
        let slices = model.slice_count() as usize;
        let height = if model.is_bumpy() {
            model.feature_height
        } else {
            0.0
        };
        let longest = model.semi_axes().max_element().max(height.abs());
        let unit = libm::scalbnf(1.0, libm::ilogbf(longest));

        let mut layers = Vec::new();
        if model.is_bumpy() {
            layers.extend(model.frequencies().map(|frequency| NoiseLayer {
                frequency,
                amplitude: height / unit / frequency,
            }));
        }

        Self {
            noise,
            offset: model.noise_offset,
            rows: model.ring_count() as usize,
            slices,
            longitudes: Longitudes::new(slices, slices - 1, slices + 3),
            layers,
            unit,
            size: Vec3::from(model.size) / unit,
            normal_scale: model.normal_scale(),
        }
    }

    /// Fills the whole rows that start with row `first`.
    #[inline(always)]
    fn fill_band<S: Simd>(
        &self,
        simd: S,
        first: usize,
        positions: &mut [[f32; 3]],
        normals: &mut [[f32; 3]],
        progress: &Progress,
    ) -> Outcome<()> {
        let mut sampler = NoiseSampler::new(self.noise, &self.longitudes, self.offset);
        let row_length = self.longitudes.cos.len();
        let mut points = VectorRow::new(row_length);
        let mut next_points = VectorRow::new(row_length);
        // These hold the normals of the quads on either side of `points`.
        let mut south = VectorRow::new(row_length);
        let mut north = VectorRow::new(row_length);

        let columns = self.slices + 1;
        let mut outputs = positions
            .chunks_exact_mut(columns)
            .zip(normals.chunks_exact_mut(columns));
        let end = first + outputs.len();

        // A row's normals need the rows on both sides, so each is finished one step late.
        for next in first.saturating_sub(1)..=end {
            progress.check()?;
            if next < self.rows {
                self.place_points(simd, next, &mut sampler, &mut next_points);
                self.quad_normals(simd, next, &points, &next_points, &mut north);
            }
            if next > first
                && let Some((positions, normals)) = outputs.next()
            {
                points.interleave(1, self.unit, positions);
                if next == 1 {
                    normals.fill(north.mean_direction(self.slices));
                } else if next == self.rows {
                    normals.fill(south.mean_direction(self.slices));
                } else {
                    // The points are written out, so their row is free to hold the normals.
                    self.vertex_normals(simd, &south, &north, &mut points);
                    points.interleave(0, 1.0, normals);
                }
            }
            std::mem::swap(&mut points, &mut next_points);
            std::mem::swap(&mut south, &mut north);
        }
        Ok(())
    }

    /// The points of the ellipsoid, each moved along its normal by the noise.
    #[inline(always)]
    fn place_points<S: Simd>(
        &self,
        simd: S,
        row: usize,
        sampler: &mut NoiseSampler,
        points: &mut VectorRow,
    ) {
        let latitude = Latitude::of_row(row, self.rows);
        let heights = sampler.circle(simd, latitude, &self.layers);

        let circle = Vec3::new(latitude.cos, latitude.sin, latitude.cos);
        let size = self.size * circle;
        let normal_scale = self.normal_scale * circle;
        let up = S::f32s::splat(simd, normal_scale.y);
        for at in (0..self.slices + 3).step_by(S::f32s::LEN) {
            let x = load(simd, &self.longitudes.cos, at);
            let z = load(simd, &self.longitudes.sin, at);
            let lift = resized::<S>(
                [x * normal_scale.x, up, z * normal_scale.z],
                load(simd, heights, at),
            );
            let point = [
                x.mul_add(size.x, lift[0]),
                lift[1] + size.y,
                z.mul_add(size.z, lift[2]),
            ];
            points.store::<S>(point, at);
        }
    }

    /// The normal of each quad between the row `upper` and the one below it.
    #[inline(always)]
    fn quad_normals<S: Simd>(
        &self,
        simd: S,
        upper: usize,
        low: &VectorRow,
        high: &VectorRow,
        faces: &mut VectorRow,
    ) {
        // Celestia finds the north pole's edges of no length by measuring them, which fails at
        // large and small sizes. Going by the row gives the same normals, and never fails.
        let touches_north_pole = upper == self.rows - 1;
        let level = if touches_north_pole { low } else { high };
        let side = usize::from(touches_north_pole);

        let one = S::f32s::splat(simd, 1.0);
        for at in (0..self.slices + 2).step_by(S::f32s::LEN) {
            let north = minus::<S>(high.load(simd, at + side), low.load(simd, at + side));
            let along = minus::<S>(level.load(simd, at + 1), level.load(simd, at));
            faces.store::<S>(resized::<S>(cross::<S>(north, along), one), at);
        }
    }

    /// The normal of each vertex, from the four quads round it.
    #[inline(always)]
    fn vertex_normals<S: Simd>(
        &self,
        simd: S,
        south: &VectorRow,
        north: &VectorRow,
        normals: &mut VectorRow,
    ) {
        let one = S::f32s::splat(simd, 1.0);
        for at in (0..self.slices + 1).step_by(S::f32s::LEN) {
            let before = plus::<S>(south.load(simd, at), north.load(simd, at));
            let after = plus::<S>(south.load(simd, at + 1), north.load(simd, at + 1));
            normals.store::<S>(resized::<S>(plus::<S>(before, after), one), at);
        }
    }
}

/// As many 3D vectors as the processor handles at once.
type Vectors<S> = [<S as Simd>::f32s; 3];

#[inline(always)]
fn plus<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline(always)]
fn minus<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn cross<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [
        a[1].mul_sub(b[2], a[2] * b[1]),
        a[2].mul_sub(b[0], a[0] * b[2]),
        a[0].mul_sub(b[1], a[1] * b[0]),
    ]
}

/// The same direction with another length. A zero vector stays zero.
#[inline(always)]
fn resized<S: Simd>([x, y, z]: Vectors<S>, length: S::f32s) -> Vectors<S> {
    let squared = x.mul_add(x, y.mul_add(y, z.mul_add(z, f32::MIN_POSITIVE)));
    let scale = length / squared.sqrt();
    [x * scale, y * scale, z * scale]
}

/// A row of 3D vectors, with each coordinate in a list of its own.
struct VectorRow {
    coordinates: Vec<f32>,
    length: usize,
}

impl VectorRow {
    fn new(length: usize) -> Self {
        Self {
            coordinates: vec![0.0; 3 * length],
            length,
        }
    }

    #[inline(always)]
    fn lists(&self) -> [&[f32]; 3] {
        let (x, rest) = self.coordinates.split_at(self.length);
        let (y, z) = rest.split_at(self.length);
        [x, y, &z[..self.length]]
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> Vectors<S> {
        let [x, y, z] = self.lists();
        [load(simd, x, at), load(simd, y, at), load(simd, z, at)]
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, [x, y, z]: Vectors<S>, at: usize) {
        store::<S>(x, &mut self.coordinates, at);
        store::<S>(y, &mut self.coordinates, self.length + at);
        store::<S>(z, &mut self.coordinates, 2 * self.length + at);
    }

    /// Copies the vectors from column `first` on into a mesh's buffer, scaling them on the way.
    #[inline(always)]
    fn interleave(&self, first: usize, scale: f32, out: &mut [[f32; 3]]) {
        let [x, y, z] = self.lists();
        let vectors = x[first..].iter().zip(&y[first..]).zip(&z[first..]);
        for (out, ((x, y), z)) in out.iter_mut().zip(vectors) {
            *out = [x * scale, y * scale, z * scale];
        }
    }

    /// The normal of a pole, which Celestia takes from all the quads that touch it.
    fn mean_direction(&self, count: usize) -> [f32; 3] {
        let sum = self.lists().map(|list| list[..count].iter().sum());
        Vec3::from(sum).normalize_or_zero().into()
    }
}
