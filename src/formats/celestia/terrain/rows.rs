//! Where the vertices of an even mesh lie on the faces of the box, and how they are joined.
//!
//! A plain grid would have as many vertices round a neck as round the body, and its triangles
//! would be slivers there. So each face is covered with rows that run across its longer side, and a
//! row has vertices in proportion to its length on the ground. Only the box's edges keep the grid's
//! vertices, so that the faces still meet.

use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::box_grid::{BoxGrid, Face, SeamVertex};
use crate::base::scene::Triangle;

/// A row's length is measured in this many straight pieces.
const MEASURING_PIECES: u8 = 6;
/// How many of its own segments one row may get ahead of the next, while the two are joined.
const LONGEST_LEAD: f32 = 1.5;

pub(super) struct RowLayout {
    pub grid: BoxGrid,
    pub faces: [FaceRows; 6],
}

pub(super) struct FaceRows {
    pub face: Face,
    /// Whether the rows run along the face's `v`, rather than along its `u`.
    is_transposed: bool,
    pub rows: Vec<MeshRow>,
}

#[derive(Clone, Copy)]
pub(super) struct MeshRow {
    /// The index of its first vertex.
    start: usize,
    /// One fewer than its vertices.
    segments: usize,
}

impl MeshRow {
    pub fn vertices(&self) -> Range<usize> {
        self.start..self.start + self.segments + 1
    }
}

impl RowLayout {
    /// It has as many vertices and triangles as the grid. `ground_at` gives the point of the ground
    /// beneath a place on a face.
    pub fn new(grid: BoxGrid, ground_at: impl Fn(Face, [f32; 2]) -> Vec3) -> Self {
        let mut faces = Face::ALL.map(|face| FaceRows::of_grid(&grid, face));

        let mut lengths = Vec::new();
        for face in &faces {
            lengths.extend((1..face.rows.len() - 1).map(|row| face.length_of(row, &ground_at)));
        }
        let mut inner_rows: Vec<&mut MeshRow> =
            faces.iter_mut().flat_map(FaceRows::inner).collect();
        share_segments(&mut inner_rows, &lengths);

        let mut start = 0;
        for row in faces.iter_mut().flat_map(|face| &mut face.rows) {
            row.start = start;
            start = row.vertices().end;
        }
        Self { grid, faces }
    }

    /// The `u` and `v` of a vertex on its face.
    pub fn place_of(&self, vertex: usize) -> [f32; 2] {
        let face = &self.faces[self.faces.partition_point(|it| it.vertices().end <= vertex)];
        let row = face.rows.partition_point(|it| it.vertices().end <= vertex);
        let MeshRow { start, segments } = face.rows[row];
        face.place(row, (vertex - start) as f32 / segments as f32)
    }

    pub fn seam_vertices(&self) -> Vec<SeamVertex> {
        self.grid
            .seam_vertices_by(|face, column, row| self.faces[face as usize].on_edge(column, row))
    }
}

/// Deals out the segments that the rows have between them afresh, by length.
fn share_segments(rows: &mut [&mut MeshRow], lengths: &[f32]) {
    let segments: usize = rows.iter().map(|row| row.segments).sum();
    let edge = lengths.iter().sum::<f32>() / segments as f32;

    // Each row keeps one segment, so it claims a share of the rest for the length beyond that.
    let spare = (segments - rows.len()) as f64;
    let claims = lengths
        .iter()
        .map(|length| f64::from((length / edge - 1.0).max(0.01)));
    let all_claims: f64 = claims.clone().sum();

    // Rounding the running total, rather than each share, leaves no segment over.
    let mut claimed = 0.0;
    let mut dealt = 0;
    for (row, claim) in rows.iter_mut().zip(claims) {
        claimed += claim;
        let due = (spare * claimed / all_claims).round() as usize;
        row.segments = 1 + due - dealt;
        dealt = due;
    }
}

impl FaceRows {
    /// The rows of the plain grid, which have yet to be told where they start.
    fn of_grid(grid: &BoxGrid, face: Face) -> Self {
        let along_u = grid.segments[face.u_axis()];
        let along_v = grid.segments[face.v_axis()];
        let row = MeshRow {
            start: 0,
            segments: along_u.min(along_v),
        };
        Self {
            face,
            is_transposed: along_u > along_v,
            rows: vec![row; along_u.max(along_v) + 1],
        }
    }

    /// The rows that are not edges of the box.
    fn inner(&mut self) -> &mut [MeshRow] {
        let last = self.rows.len() - 1;
        &mut self.rows[1..last]
    }

    fn length_of(&self, row: usize, ground_at: impl Fn(Face, [f32; 2]) -> Vec3) -> f32 {
        let mut length = 0.0;
        let mut last = ground_at(self.face, self.place(row, 0.0));
        for piece in 1..=MEASURING_PIECES {
            let along = f32::from(piece) / f32::from(MEASURING_PIECES);
            let next = ground_at(self.face, self.place(row, along));
            length += last.distance(next);
            last = next;
        }
        length
    }

    /// The `u` and `v` of the place that is this share of the way along a row.
    #[inline]
    fn place(&self, row: usize, along: f32) -> [f32; 2] {
        let across = row as f32 / (self.rows.len() - 1) as f32;
        if self.is_transposed {
            [across, along]
        } else {
            [along, across]
        }
    }

    /// The `u` and `v` of each vertex of a row.
    #[inline]
    pub fn places(&self, row: usize) -> impl Iterator<Item = [f32; 2]> {
        let segments = self.rows[row].segments;
        (0..segments + 1).map(move |step| self.place(row, step as f32 / segments as f32))
    }

    pub fn vertices(&self) -> Range<usize> {
        self.rows[0].start..self.rows[self.rows.len() - 1].vertices().end
    }

    /// The index of a vertex on an edge of the box, from its column and row in the plain grid.
    fn on_edge(&self, grid_column: usize, grid_row: usize) -> usize {
        let (row, step) = if self.is_transposed {
            (self.rows[grid_column], grid_row)
        } else {
            (self.rows[grid_row], grid_column)
        };
        let is_last = step == self.rows[0].segments;
        row.start + if is_last { row.segments } else { step }
    }

    pub fn triangle_count(&self) -> usize {
        let strips = self.rows.windows(2);
        strips.map(|pair| pair[0].segments + pair[1].segments).sum()
    }

    /// Visits the face's triangles. With a `stride` above 1 they are fewer and larger, and join only
    /// every so many rows and vertices.
    #[inline]
    pub fn for_each_triangle(
        &self,
        stride: usize,
        positions: &[[f32; 3]],
        mut visit: impl FnMut(Triangle),
    ) {
        let last = self.rows.len() - 1;
        for low in (0..last).step_by(stride) {
            let high = (low + stride).min(last);
            let rows = [self.rows[low], self.rows[high]];
            join_rows(rows, stride, positions, |[a, b, c]| {
                visit(if self.is_transposed {
                    [a, c, b]
                } else {
                    [a, b, c]
                });
            });
        }
    }
}

/// Goes along two rows at once, like a zip. Each step is along the row that gives the shorter edge
/// between them, which makes the plumper triangle.
#[inline]
fn join_rows(
    [low, high]: [MeshRow; 2],
    stride: usize,
    positions: &[[f32; 3]],
    mut visit: impl FnMut(Triangle),
) {
    let low_end = low.start + low.segments;
    let high_end = high.start + high.segments;
    // Where the ground is rough, shorter edges alone could lead one row far ahead of the other.
    let low_step = (low.segments as f32).recip();
    let high_step = (high.segments as f32).recip();
    let longest_lead = LONGEST_LEAD * stride as f32 * low_step.max(high_step);
    let lead_of_low = |on_low: usize, on_high: usize| {
        (on_low - low.start) as f32 * low_step - (on_high - high.start) as f32 * high_step
    };
    let squared_length = |from: usize, to: usize| {
        Vec3A::from(positions[from]).distance_squared(Vec3A::from(positions[to]))
    };

    let mut on_low = low.start;
    let mut on_high = high.start;
    while on_low < low_end || on_high < high_end {
        let next_low = (on_low + stride).min(low_end);
        let next_high = (on_high + stride).min(high_end);
        let steps_along_low = if on_low == low_end || on_high == high_end {
            on_high == high_end
        } else if lead_of_low(next_low, on_high).max(-lead_of_low(on_low, next_high)) > longest_lead
        {
            lead_of_low(next_low, next_high) < 0.0
        } else {
            squared_length(next_low, on_high) <= squared_length(on_low, next_high)
        };

        let next = if steps_along_low { next_low } else { next_high };
        visit([on_low, next, on_high].map(|vertex| vertex as u32));
        if steps_along_low {
            on_low = next_low;
        } else {
            on_high = next_high;
        }
    }
}
