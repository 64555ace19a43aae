//! The random choices of a layout.

use std::iter;

use multiversion::multiversion;

use super::free_space::FreeSpace;
use super::{CANDIDATES, DRAWS_PER_RADIUS, LayoutRules, PlacementRule};
use crate::formats::cluster::GridPoint;
use crate::formats::cluster::random::{DirectionAttempt, RandomStream, StreamPurpose};

pub struct Draws {
    rules: LayoutRules,
    layout: RandomStream,
    star_counts: RandomStream,
}

impl Draws {
    pub fn new(rules: LayoutRules) -> Self {
        Self {
            rules,
            layout: rules.key.stream(StreamPurpose::Layout),
            star_counts: rules.key.stream(StreamPurpose::StarCounts),
        }
    }

    /// Draws a radius, then endless points on that sphere. Rounding may put one outside the ball.
    pub fn candidates(&mut self) -> impl Iterator<Item = GridPoint> {
        let cluster_radius = f64::from(self.rules.radius_ly);
        let mut radius = cluster_radius * self.layout.ball_radius();
        iter::repeat_with(move || {
            if self.rules.placement == PlacementRule::Hollow {
                radius = cluster_radius * self.layout.ball_radius();
            }
            grid_point(self.layout.direction(), radius)
        })
    }

    /// The free ones among all the next sphere's points, provided that they are too few to end its
    /// draws early. Otherwise nothing is drawn.
    ///
    /// In a nearly full ball, most of the time goes into such spheres, and knowing that all their
    /// points are needed lets them be worked out together.
    pub(super) fn few_free_candidates(&mut self, space: &FreeSpace) -> Option<Vec<GridPoint>> {
        let cluster_radius = f64::from(self.rules.radius_ly);
        let mut stream = self.layout.clone();
        let radius = cluster_radius * stream.ball_radius();
        let free = match self.rules.placement {
            PlacementRule::Hollow => free_in_ball(&mut stream, cluster_radius, space),
            PlacementRule::Median | PlacementRule::Even => {
                free_on_sphere(&mut stream, radius, space)
            }
        };
        if free.len() >= CANDIDATES {
            return None;
        }
        self.layout = stream;
        Some(free)
    }

    /// Chooses among `count` free grid points.
    pub fn index(&mut self, count: usize) -> usize {
        self.layout.below(count as u64) as usize
    }

    /// One star, and one more for each success in three trials that favour the centre.
    pub fn star_count(&mut self, position: GridPoint) -> usize {
        let outward = position.distance_ly(GridPoint::ORIGIN) / f64::from(self.rules.radius_ly);
        let chance = 0.4 * (1.0 - outward);
        let mut count = 1;
        for _ in 0..3 {
            if self.star_counts.unit() < chance {
                count += 1;
            }
        }
        count
    }
}

fn free_on_sphere(stream: &mut RandomStream, radius: f64, space: &FreeSpace) -> Vec<GridPoint> {
    let radii = [radius; DRAWS_PER_RADIUS];
    let mut draws = [0; DRAWS_PER_RADIUS];
    let mut free = Vec::new();
    // A draw gives at most one point, so drawing as many as are missing never draws too many.
    let mut missing = DRAWS_PER_RADIUS;
    while missing > 0 {
        let draws = &mut draws[..missing];
        draws.fill_with(|| stream.bits());
        missing -= gather_free_points(draws, &radii, space, &mut free);
    }
    free
}

/// Each point has a radius of its own, which is drawn before its direction.
fn free_in_ball(stream: &mut RandomStream, ball_radius: f64, space: &FreeSpace) -> Vec<GridPoint> {
    let mut radii = [0.0; DRAWS_PER_RADIUS];
    let mut draws = [0; DRAWS_PER_RADIUS];
    for (radius, bits) in radii.iter_mut().zip(&mut draws) {
        *radius = ball_radius * stream.ball_radius();
        *bits = stream.direction_bits();
    }
    let mut free = Vec::new();
    gather_free_points(&draws, &radii, space, &mut free);
    free
}

/// The grid point nearest to a place on a sphere.
#[inline(always)]
fn grid_point([x, y, z]: [f64; 3], radius: f64) -> GridPoint {
    // Cutting off the fraction rounds to nearest, once the offset has made the number positive.
    let nearest = |axis: f64| whole_part(axis * radius + 1024.5) - 1024;
    GridPoint::new(nearest(x), nearest(y), nearest(z))
}

/// The same as `as i32` for a small positive number. That must deal with any number, and so is
/// never done for several at once.
#[inline(always)]
fn whole_part(number: f64) -> i32 {
    // From here on floats are whole, so the sum's lowest bits are the number rounded to nearest.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    let shifted = number + SHIFT;
    shifted.to_bits() as i32 - i32::from(shifted - SHIFT > number)
}

/// Adds the free points that these raw draws give to `free`. Returns how many they give in all.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn gather_free_points(
    draws: &[u64],
    radii: &[f64],
    space: &FreeSpace,
    free: &mut Vec<GridPoint>,
) -> usize {
    // This first loop has no branch, and so becomes vector instructions.
    let mut words = [0; DRAWS_PER_RADIUS];
    let mut count = 0;
    for ((word, &bits), &radius) in words.iter_mut().zip(draws).zip(radii) {
        let attempt = DirectionAttempt::new(bits);
        count += usize::from(attempt.is_valid);
        let point = grid_point(attempt.direction, radius);
        *word = if attempt.is_valid {
            space.word_of(point)
        } else {
            0
        };
    }

    for ((&word, &bits), &radius) in words.iter().zip(draws).zip(radii) {
        if space.has_room_in(word) {
            let attempt = DirectionAttempt::new(bits);
            let point = grid_point(attempt.direction, radius);
            if attempt.is_valid && space.is_free(point) {
                free.push(point);
            }
        }
    }
    count
}
