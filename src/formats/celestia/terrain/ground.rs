//! The smooth ground: the model's ellipsoid and its lobes, blended into one surface.
//!
//! Each ellipsoid gives every point of space an altitude, which is negative inside it. A smooth
//! minimum joins those, and the ground is where the result is 0. Unlike a radius for each
//! direction, this also holds bent bodies and narrow necks.

use glam::{Mat3, Vec3, Vec3A};

use super::ellipsoid::{Altitude, Ellipsoid, LONGEST_STEP};
use crate::base::scene::Bounds;
use crate::formats::celestia::dice::Dice;
use crate::formats::celestia::landforms::{self, Landform, Lobe, Site, direction_at};

/// Each step of Newton's method squares the error, so one from this near is the last.
const NEAR_ENOUGH: f32 = 3e-4;
const MOST_STEPS: usize = 16;
/// The normals on the two sides of a sharp neck lean together, and bumps that rose along them would
/// pass through each other. So they rise as if no blend were less than this.
const LEAST_BLEND_OF_UP: f32 = 0.5;
/// How many random points are tried, before one that lies within another lobe has to do.
const MOST_TRIES: usize = 64;
/// How many points between the centres of two lobes must be inside the body for them to be joined.
const JOINT_SAMPLES: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundPoint {
    pub position: Vec3,
    /// The direction in which heights rise, of length 1. It is the ground's normal, except that it
    /// turns more gently through a sharp neck.
    pub up: Vec3,
}

/// Lengths are in longest Sizes.
#[derive(Clone, Debug)]
pub struct Ground {
    unit: f32,
    size: Vec3,
    /// The model's own comes first, so a site's lobe number is an index.
    ellipsoids: Vec<Ellipsoid>,
}

impl Ground {
    /// `size` is the model's Size.
    pub fn new(size: [f32; 3], landforms: &[Landform]) -> Self {
        let unit = Vec3::from(size).abs().max_element();
        let size = Vec3::from(size) / unit;

        let mut ellipsoids = vec![Ellipsoid::new(Vec3::ZERO, Mat3::from_diagonal(size), 0.0)];
        ellipsoids.extend(landforms::lobes(landforms).map(|lobe| Ellipsoid::of_lobe(lobe, size)));
        Self {
            unit,
            size,
            ellipsoids,
        }
    }

    /// The same with wider blends. `softness` is the least of them, in shortest Sizes.
    pub(super) fn softened(&self, softness: f32) -> Self {
        let least_blend = softness * self.size.abs().min_element();
        let mut soft = self.clone();
        for ellipsoid in &mut soft.ellipsoids {
            ellipsoid.blend = ellipsoid.blend.max(least_blend);
        }
        soft
    }

    /// The longest Size, in the file's units.
    pub fn unit(&self) -> f32 {
        self.unit
    }

    /// The model's Size, with its signs.
    pub fn size(&self) -> Vec3 {
        self.size
    }

    #[inline(always)]
    fn altitude(&self, point: Vec3A) -> Altitude {
        self.blended(0.0, |ellipsoid| ellipsoid.altitude(point))
    }

    #[inline(always)]
    fn gentle_slope(&self, point: Vec3A) -> Vec3A {
        self.blended(LEAST_BLEND_OF_UP, |ellipsoid| ellipsoid.altitude(point))
            .gradient
    }

    #[inline(always)]
    fn blended(&self, least_blend: f32, altitude_of: impl Fn(&Ellipsoid) -> Altitude) -> Altitude {
        let mut altitude = altitude_of(&self.ellipsoids[0]);
        for lobe in &self.ellipsoids[1..] {
            altitude = altitude.smooth_minimum(altitude_of(lobe), lobe.blend.max(least_blend));
        }
        altitude
    }

    #[inline(always)]
    fn at(&self, position: Vec3A) -> GroundPoint {
        GroundPoint {
            position: position.into(),
            up: self.gentle_slope(position).normalize_or(Vec3A::Y).into(),
        }
    }

    /// The ground that a point reaches by following the slope of the altitude.
    #[inline]
    pub fn nearest(&self, point: Vec3) -> GroundPoint {
        let mut position = Vec3A::from(point);
        for _ in 0..MOST_STEPS {
            let altitude = self.altitude(position);
            position += altitude.step_to(0.0);
            if altitude.value.abs() < NEAR_ENOUGH {
                break;
            }
        }
        self.at(position)
    }

    /// The ground that a point close to it meets on a straight line: down from above a hollow, and
    /// away from the centre from within a bulge.
    ///
    /// The slope that [`Self::nearest`] follows leads away from the floor of a sharp neck and from
    /// the rim of a flat body, so evenly spaced points would leave gaps there.
    #[inline]
    pub(super) fn beneath(&self, point: Vec3) -> GroundPoint {
        let mut position = Vec3A::from(point);
        let mut altitude = self.altitude(position);
        let outward = if altitude.value < 0.0 {
            self.blended(LEAST_BLEND_OF_UP, |it| it.altitude_along_radius(position))
                .gradient
        } else {
            self.gentle_slope(position)
        };

        for _ in 0..MOST_STEPS {
            let slope = altitude.gradient.dot(outward);
            let step = outward * (altitude.value / slope);
            if slope <= 0.0 || step.length_squared() > LONGEST_STEP * LONGEST_STEP {
                break;
            }
            position -= step;
            if altitude.value.abs() < NEAR_ENOUGH {
                return self.at(position);
            }
            altitude = self.altitude(position);
        }
        // The line only grazes the ground, or misses it.
        self.nearest(position.into())
    }

    /// One step from a point towards the surface that lies `level` above the ground.
    #[inline]
    pub(super) fn step_towards(&self, level: f32, point: Vec3A) -> Vec3A {
        point + self.altitude(point).step_to(level)
    }

    /// A site on a lobe that does not exist counts as one on the model's own ellipsoid.
    pub fn at_site(&self, site: &Site) -> GroundPoint {
        let lobe = self.ellipsoids.get(site.lobe as usize);
        let lobe = lobe.unwrap_or(&self.ellipsoids[0]);
        let direction = direction_at(site.latitude, site.longitude);
        self.nearest(lobe.point_towards(direction).into())
    }

    /// The site whose ground is nearest to a point.
    pub fn site_nearest(&self, point: Vec3) -> Site {
        let target = Vec3A::from(self.nearest(point).position);
        let mut nearest = 0;
        for (index, lobe) in self.ellipsoids.iter().enumerate() {
            if lobe.altitude(target).value < self.ellipsoids[nearest].altitude(target).value {
                nearest = index;
            }
        }

        // In a blend the ground lies above the lobe, and `at_site` climbs to it along the ground's
        // normal. So this goes down the same way.
        let lobe = &self.ellipsoids[nearest];
        let altitude = lobe.altitude(target);
        let normal = self.altitude(target).gradient.normalize_or_zero();
        let on_lobe = target - normal * (altitude.value / altitude.gradient.dot(normal).max(0.5));
        let direction = lobe.to_sphere * (on_lobe - lobe.centre);
        Site::towards(direction.into(), nearest as u32)
    }

    /// A random point of the ground. Equal areas are equally likely.
    pub(super) fn anywhere(&self, dice: &mut Dice) -> GroundPoint {
        let total: f32 = self.ellipsoids.iter().map(Ellipsoid::most_stretch).sum();
        let mut point = Vec3A::ZERO;
        for _ in 0..MOST_TRIES {
            let lobe = self.ellipsoid_by_area(dice.between(0.0, total));
            let direction = dice.direction();
            point = lobe.point_towards(direction);

            let is_kept = dice.between(0.0, lobe.most_stretch()) < lobe.stretch(direction);
            if is_kept && !self.is_buried(point) {
                break;
            }
        }
        self.nearest(point.into())
    }

    fn ellipsoid_by_area(&self, mut share: f32) -> &Ellipsoid {
        for ellipsoid in &self.ellipsoids {
            share -= ellipsoid.most_stretch();
            if share < 0.0 {
                return ellipsoid;
            }
        }
        &self.ellipsoids[0]
    }

    fn is_buried(&self, point: Vec3A) -> bool {
        let mut ellipsoids = self.ellipsoids.iter();
        ellipsoids.any(|ellipsoid| ellipsoid.altitude(point).value < -NEAR_ENOUGH)
    }

    pub fn centre_of(&self, lobe: &Lobe) -> Vec3 {
        lobe.centre() * self.size
    }

    /// From a lobe's centre to the ends of its length, height and width.
    pub fn semi_axes_of(&self, lobe: &Lobe) -> [Vec3; 3] {
        let from_sphere = Ellipsoid::of_lobe(lobe, self.size).from_sphere;
        Vec3::AXES.map(|axis| from_sphere * axis)
    }

    /// Whether a point lies on the ground. One that [`Self::nearest`] found from afar may not.
    pub fn is_on_surface(&self, point: Vec3) -> bool {
        self.altitude(point.into()).value.abs() < NEAR_ENOUGH
    }

    /// Whether a point of the ground faces away from `eye`, or lies behind another lobe.
    pub fn hides(&self, point: &GroundPoint, eye: Vec3) -> bool {
        let mut ellipsoids = self.ellipsoids.iter();
        (eye - point.position).dot(point.up) <= 0.0
            || ellipsoids.any(|ellipsoid| ellipsoid.blocks(point.position.into(), eye.into()))
    }

    /// The centre of each ellipsoid.
    pub(super) fn centres(&self) -> impl Iterator<Item = Vec3> {
        self.ellipsoids
            .iter()
            .map(|ellipsoid| ellipsoid.centre.into())
    }

    /// The box that holds the ellipsoids, measured along the columns of `axes`.
    pub(super) fn bounds_along(&self, axes: Mat3) -> Bounds {
        let mut corners = Vec::new();
        for ellipsoid in &self.ellipsoids {
            let centre = axes.transpose() * Vec3::from(ellipsoid.centre);
            let spans = Mat3::from(ellipsoid.from_sphere).transpose() * axes;
            let reach = Vec3::from([0, 1, 2].map(|axis| spans.col(axis).length()));
            corners.push((centre - reach).to_array());
            corners.push((centre + reach).to_array());
        }
        Bounds::of(&corners)
    }

    /// The number of the first lobe that is not joined to the model's own ellipsoid, either
    /// directly or through others.
    pub fn first_loose_lobe(&self) -> Option<usize> {
        let mut loose: Vec<usize> = (1..self.ellipsoids.len()).collect();
        let mut joined = vec![0];
        while let Some(from) = joined.pop() {
            joined.extend(loose.extract_if(.., |&mut to| self.are_joined(from, to)));
        }
        loose.first().copied()
    }

    /// Whether two ellipsoids overlap, or the blend fills the line between their centres.
    fn are_joined(&self, first: usize, second: usize) -> bool {
        let first = &self.ellipsoids[first];
        let second = &self.ellipsoids[second];
        let is_line_inside = (1..JOINT_SAMPLES).all(|step| {
            let along = f32::from(step) / f32::from(JOINT_SAMPLES);
            self.altitude(first.centre.lerp(second.centre, along)).value < 0.0
        });
        is_line_inside || first.overlaps(second)
    }
}
