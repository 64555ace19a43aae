//! Mends the few thin triangles that are left where the box lies badly on the ground.
//!
//! In a neck between lobes the net can shear or crowd, and its rows then give slivers. Two steps
//! are taken in turn, since neither is enough alone: an edge is flipped to the other diagonal of
//! its two triangles, and a vertex is moved towards the middle of its neighbours. A step is kept
//! only if it does no harm, so a mesh that cannot be mended stays as good as it was.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::Ground;
use super::box_grid::SeamVertex;
use super::rows::RowLayout;
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::Triangle;

/// The sines of 15° and 20°. A triangle whose smallest angle is below the first is mended, and its
/// neighbours may be brought down to the second for that.
const SLIVER_SINE: f32 = 0.259;
const ACCEPTABLE_SINE: f32 = 0.342;
const ROUNDS: usize = 10;
/// How many edges away from a sliver the mending reaches.
const REACH: usize = 3;
/// More slivers than this come from a skin that is stretched across a gap, which nothing mends.
const MOST_SLIVERS: usize = 20_000;
/// A vertex with more triangles than this would start to look like a pole.
const MOST_TRIANGLES_AT_VERTEX: usize = 8;
const TRIANGLES_PER_THREAD: usize = 10_000;

/// Changes `triangles` and `grounds` in place, and returns the vertices that it has moved. Every
/// triangle stays on its face of the box, and every vertex keeps its place in the maps.
pub(super) fn mend(
    ground: &Ground,
    layout: &RowLayout,
    seam: &[SeamVertex],
    triangles: &mut [Triangle],
    grounds: &mut [[f32; 3]],
    progress: &Progress,
) -> Outcome<BTreeSet<u32>> {
    let slivers: Vec<usize> = (0..triangles.len())
        .into_par_iter()
        .with_min_len(TRIANGLES_PER_THREAD)
        .filter(|&index| least_sine(corners(triangles[index], grounds)) < SLIVER_SINE)
        .collect();
    if slivers.is_empty() || slivers.len() > MOST_SLIVERS {
        return Ok(BTreeSet::new());
    }

    let mut originals: Vec<u32> = (0..grounds.len() as u32).collect();
    for vertex in seam {
        originals[vertex.copy] = vertex.original as u32;
    }
    let mut patch = MeshPatch {
        fans: fans_near(&slivers, triangles, &originals),
        ground,
        layout,
        originals,
        triangles,
        grounds,
        moved: BTreeSet::new(),
    };
    for _ in 0..ROUNDS {
        progress.check()?;
        patch.mend_once();
    }
    Ok(patch.moved)
}

/// The part of a mesh that lies near its slivers.
struct MeshPatch<'a> {
    ground: &'a Ground,
    layout: &'a RowLayout,
    /// For each vertex, the one that it is a copy of on a seam, or else itself.
    originals: Vec<u32>,
    /// The triangles round each original vertex of the patch, those round its copies included.
    fans: BTreeMap<u32, Vec<usize>>,
    triangles: &'a mut [Triangle],
    grounds: &'a mut [[f32; 3]],
    moved: BTreeSet<u32>,
}

fn fans_near(
    slivers: &[usize],
    triangles: &[Triangle],
    originals: &[u32],
) -> BTreeMap<u32, Vec<usize>> {
    let joined = |triangle: Triangle| triangle.map(|vertex| originals[vertex as usize] as usize);
    let mut is_near = vec![false; originals.len()];
    for vertex in slivers.iter().flat_map(|&index| joined(triangles[index])) {
        is_near[vertex] = true;
    }
    for _ in 0..REACH {
        let was_near = is_near.clone();
        for vertices in triangles.iter().copied().map(joined) {
            if vertices.iter().any(|&vertex| was_near[vertex]) {
                for vertex in vertices {
                    is_near[vertex] = true;
                }
            }
        }
    }

    let mut fans: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (index, &triangle) in triangles.iter().enumerate() {
        for vertex in joined(triangle) {
            if is_near[vertex] {
                fans.entry(vertex as u32).or_default().push(index);
            }
        }
    }
    fans
}

impl MeshPatch<'_> {
    fn mend_once(&mut self) {
        let in_patch = self.fans.values().flatten().copied();
        let thin: BTreeSet<usize> = in_patch
            .filter(|&index| self.least_sine(self.triangles[index]) < ACCEPTABLE_SINE)
            .collect();

        let mut to_move = BTreeSet::new();
        for &index in &thin {
            for vertex in self.triangles[index] {
                to_move.extend(self.neighbours(vertex));
            }
            for corner in 0..3 {
                if self.flip_edge(index, corner).is_some() {
                    break;
                }
            }
        }
        for vertex in to_move {
            self.move_to_middle(vertex);
        }
    }

    /// Flips the edge that starts at this corner. `None` if that would be no better.
    fn flip_edge(&mut self, first: usize, corner: usize) -> Option<()> {
        let [a, b, c] = [0, 1, 2].map(|step| self.triangles[first][(corner + step) % 3]);
        // Across a seam the other triangle has copies of the two vertices, and so is not found.
        let second = *self.fan(a)?.iter().find(|&&other| {
            let triangle = self.triangles[other];
            other != first && triangle.contains(&a) && triangle.contains(&b)
        })?;
        let mut others = self.triangles[second].into_iter();
        let d = others.find(|&vertex| vertex != a && vertex != b)?;

        let is_crowded = self.fan(c)?.len().max(self.fan(d)?.len()) >= MOST_TRIANGLES_AT_VERTEX;
        let is_joined = self.neighbours(c).contains(&self.original(d));
        let old = [self.triangles[first], self.triangles[second]];
        let new = [[c, a, d], [d, b, c]];
        let is_better = self.worst_sine(&new) > self.worst_sine(&old)
            && new.iter().all(|&triangle| self.is_upright_in_map(triangle));
        if is_crowded || is_joined || !is_better {
            return None;
        }
        // Finding the ground costs the most, so it is left to the last.
        let up = self.ground.beneath(self.grounds[a as usize].into()).up;
        if !new.iter().all(|&triangle| self.faces(up, triangle)) {
            return None;
        }

        [self.triangles[first], self.triangles[second]] = new;
        self.hand_over(first, b, d);
        self.hand_over(second, a, c);
        Some(())
    }

    /// Notes that a triangle has the corner `to` in place of `from`.
    fn hand_over(&mut self, triangle: usize, from: u32, to: u32) {
        if let Some(fan) = self.fans.get_mut(&self.originals[from as usize]) {
            fan.retain(|&other| other != triangle);
        }
        if let Some(fan) = self.fans.get_mut(&self.originals[to as usize]) {
            fan.push(triangle);
        }
    }

    /// Moves an original vertex and its copies half way to the middle of their neighbours.
    fn move_to_middle(&mut self, vertex: u32) {
        let Some(fan) = self.fan(vertex) else {
            return;
        };
        let fan: Vec<Triangle> = fan.iter().map(|&index| self.triangles[index]).collect();
        let (copies, neighbours): (Vec<u32>, Vec<u32>) = fan
            .as_flattened()
            .iter()
            .partition(|&&corner| self.original(corner) == vertex);

        let old = self.grounds[vertex as usize];
        let least_allowed = self.worst_sine(&fan).min(ACCEPTABLE_SINE);
        let points = neighbours.iter().map(|&it| self.grounds[it as usize]);
        let middle = points.map(Vec3::from).sum::<Vec3>() / neighbours.len() as f32;
        let new = self.ground.beneath(middle.midpoint(old.into()));

        self.place(&copies, new.position.into());
        if self.worst_sine(&fan) >= least_allowed
            && fan.iter().all(|&triangle| self.faces(new.up, triangle))
        {
            self.moved.extend(copies);
        } else {
            self.place(&copies, old);
        }
    }

    fn place(&mut self, vertices: &[u32], position: [f32; 3]) {
        for &vertex in vertices {
            self.grounds[vertex as usize] = position;
        }
    }

    fn original(&self, vertex: u32) -> u32 {
        self.originals[vertex as usize]
    }

    /// `None` outside the patch.
    fn fan(&self, vertex: u32) -> Option<&Vec<usize>> {
        self.fans.get(&self.original(vertex))
    }

    /// The originals of this vertex and of those that an edge joins it to, some of them repeated.
    fn neighbours(&self, vertex: u32) -> Vec<u32> {
        let fan = self.fan(vertex).into_iter().flatten();
        let corners = fan.flat_map(|&index| self.triangles[index]);
        corners.map(|corner| self.original(corner)).collect()
    }

    fn least_sine(&self, triangle: Triangle) -> f32 {
        least_sine(corners(triangle, self.grounds))
    }

    fn worst_sine(&self, triangles: &[Triangle]) -> f32 {
        let sines = triangles.iter().map(|&triangle| self.least_sine(triangle));
        sines.fold(1.0, f32::min)
    }

    fn faces(&self, up: Vec3, triangle: Triangle) -> bool {
        let [a, b, c] = corners(triangle, self.grounds);
        (b - a).cross(c - a).dot(up) > 0.0
    }

    /// A triangle that is flat or reversed on its face of the box would have no texels of its own.
    fn is_upright_in_map(&self, triangle: Triangle) -> bool {
        let [a, b, c] = triangle.map(|vertex| Vec2::from(self.layout.place_of(vertex as usize)));
        (b - a).normalize().perp_dot((c - a).normalize()) > 0.05
    }
}

#[inline]
fn corners(triangle: Triangle, points: &[[f32; 3]]) -> [Vec3; 3] {
    triangle.map(|vertex| points[vertex as usize].into())
}

/// The sine of the smallest angle, which lies between the two longest sides.
#[inline]
fn least_sine([a, b, c]: [Vec3; 3]) -> f32 {
    let [x, y, z] = [b - a, c - b, a - c].map(Vec3::length_squared);
    let longest_pair = (x * y).max(y * z).max(z * x).max(f32::MIN_POSITIVE);
    ((b - a).cross(c - a).length_squared() / longest_pair).sqrt()
}
