//! The square that the game's shaders draw for each star and each dust cloud.

use std::any::Any;
use std::iter::StepBy;
use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3};

use super::cloud::{PointBatch, PointGroup};
use super::draw::DOME_RADIUS;
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::{Frustum, Quad, Swarm, UvRect};
use crate::formats::stellar_view::generator::{Point, Points, Run};
use crate::formats::stellar_view::info::{Lod, PointKind};
use crate::formats::stellar_view::view::Highlight;

/// A batch with its points generated.
#[derive(Debug)]
pub(super) struct PointSwarm {
    batch: PointBatch,
    points: Arc<Points>,
    highlight: Option<Highlight>,
    to_lens_axes: Mat3,
}

/// One point as the observer sees it.
pub(super) struct Speck {
    /// A unit vector, in the axes of the lens.
    pub direction: Vec3,
    pub half_size: f32,
    pub opacity: f32,
}

impl PointSwarm {
    pub fn new(
        batch: &PointBatch,
        highlight: Option<Highlight>,
        progress: &Progress,
    ) -> Outcome<Self> {
        Ok(Self {
            points: batch.cloud.points(progress)?,
            to_lens_axes: batch.lens.axes.transpose(),
            batch: batch.clone(),
            highlight,
        })
    }

    pub fn runs(&self) -> impl Iterator<Item = (&Run, &[Point])> {
        let group = self.batch.group;
        let runs = self.points.runs_of(group.point_kind());
        runs.filter(move |(run, _)| run.lod == group.lod())
    }

    /// `None` if the point is too far away to be drawn, or has no finite position.
    #[inline]
    pub fn speck(&self, run: &Run, point: &Point) -> Option<Speck> {
        Speck::of(run, point, self.batch.observer_ly, self.to_lens_axes)
    }

    /// The lens stretches a square round the black hole, more so the nearer it is to the hole.
    fn stretch(&self, speck: &Speck) -> f32 {
        (self.batch.lens.strength * speck.direction.y).max(1.0)
    }

    fn quad(&self, run: &Run, point: &Point, speck: &Speck, gain: f32) -> Quad {
        // The square is tied to the pole of the axes, not to the screen.
        let Vec3 { x, y, z } = speck.direction;
        let bearing = Vec2::new(x, z).normalize_or(Vec2::Y);
        let level = Vec2::new(x, z).length();
        let to_pole = Vec3::new(-y * bearing.x, level, -y * bearing.y);
        let round_pole = Vec3::new(-bearing.y, 0.0, bearing.x) * self.stretch(speck);

        let (sin, cos) = point.rotation_radians.sin_cos();
        let centre = DOME_RADIUS * speck.direction;
        let right = speck.half_size * (cos * to_pole + sin * round_pole);
        let down = speck.half_size * (cos * round_pole - sin * to_pole);
        let rgb = Vec3::from(run.point_type(point.type_index()).rgb.map(f32::from)) / 255.0;
        Quad {
            corners: [
                centre - right - down,
                centre + right - down,
                centre + right + down,
                centre - right + down,
            ],
            uv: UvRect::WHOLE,
            rgba: rgb.extend(speck.opacity * self.batch.light * gain),
        }
    }
}

impl Speck {
    /// `to_axes` turns space axes into those of its direction.
    #[inline]
    pub fn of(run: &Run, point: &Point, observer_ly: Vec3, to_axes: Mat3) -> Option<Self> {
        let offset = Vec3::from(point.position_ly) - observer_ly;
        let ly = offset.length();
        let reach_ly = match run.info.point_kind {
            PointKind::Stars => run.point_type(point.type_index()).reach_ly(),
            PointKind::Dust => Lod::TWO_ENDS_LY,
        };
        if !ly.is_normal() || ly > reach_ly as f32 {
            return None;
        }

        let direction = to_axes * (offset / ly);
        // Textured points are four times the size, to leave room for their halo.
        let size = 4.0 * point.size;
        let alpha = f32::from(point.brightness()) / 255.0;
        Some(match run.info.point_kind {
            PointKind::Stars => Self::of_star(direction, ly, size, alpha),
            PointKind::Dust => Self::of_dust(direction, ly, size, alpha),
        })
    }

    fn of_star(direction: Vec3, ly: f32, size: f32, alpha: f32) -> Self {
        Self {
            direction,
            half_size: (size * (1.0 - ly / 1e6)).max(0.08),
            opacity: (alpha - ly / 1e5).max(alpha / 10.0),
        }
    }

    fn of_dust(direction: Vec3, ly: f32, size: f32, alpha: f32) -> Self {
        let apparent = 1e5 * size / ly;
        let faded = 1e5 * alpha / ly;
        let faintest = 0.005 * alpha;
        Self {
            direction,
            half_size: if apparent > 50.0 {
                50.0
            } else {
                apparent.max(0.04 * size)
            },
            opacity: if faded < faintest {
                faintest
            } else {
                faded.min(0.025)
            },
        }
    }
}

impl Swarm for PointSwarm {
    fn count(&self) -> usize {
        self.batch.count() as usize
    }

    fn is_soft(&self) -> bool {
        self.batch.group == PointGroup::Dust
    }

    fn has_same_quads(&self, other: &dyn Swarm) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| self.batch == other.batch && self.highlight == other.highlight)
    }

    fn append_quads(&self, indices: StepBy<Range<usize>>, view: &Frustum, quads: &mut Vec<Quad>) {
        let mut indices = indices.peekable();
        let mut first = 0;
        for (run, points) in self.runs() {
            let gains = Highlight::gains(self.highlight.as_ref(), run);
            while let Some(index) = indices.next_if(|&index| index < first + points.len()) {
                let point = &points[index - first];
                let Some(speck) = self.speck(run, point) else {
                    continue;
                };
                let radius = 1.5 * speck.half_size.abs() * self.stretch(&speck);
                if view.may_see(DOME_RADIUS * speck.direction, radius) {
                    quads.push(self.quad(run, point, &speck, gains.of(point)));
                }
            }
            first += points.len();
        }
    }
}
