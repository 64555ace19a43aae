//! Where each landform's handles and outline are, and what dragging a handle makes of it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::projection::BodyProjection;
use crate::base::digits::to_decimals;
use crate::base::scene::drawing::unbroken_lines;
use crate::base::schema::Field;
use crate::formats::celestia::landforms::{Boulder, Crater, Landform, Lobe, Ridge};
use crate::formats::celestia::terrain::GroundPoint;
use crate::ui::HandleMove;

const OUTLINE_POINTS: u8 = 64;
/// The view shows an axis that is shorter than this, in points, too nearly end on to drag it.
const SHORTEST_AXIS: f32 = 24.0;

/// A handle of one landform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandleId {
    /// The landform's position in the list.
    pub landform: usize,
    pub part: HandlePart,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandlePart {
    /// It moves the landform.
    Centre,
    /// The edge of a crater or boulder, or the crest of a ridge.
    Edge,
    /// The end of a lobe's length, height or width.
    Axis(usize),
}

impl BodyProjection {
    /// The handle that stands for a whole landform, if it has one and that is in sight.
    pub fn main_handle(&self, landform: &Landform) -> Option<(HandlePart, Vec2)> {
        let ground = &self.shape.ground;
        match landform {
            Landform::Lobe(lobe) => {
                let at = self.in_view(ground.centre_of(lobe))?;
                Some((HandlePart::Centre, at))
            }
            Landform::Ridge(_) => {
                let at = self.in_view(self.shape.point_above(&self.equator_on_the_right()))?;
                Some((HandlePart::Edge, at))
            }
            _ => {
                let at = self.seen(&ground.at_site(&landform.site()?))?;
                Some((HandlePart::Centre, at))
            }
        }
    }

    /// The handles that resize a landform, which only the selected one shows.
    pub fn size_handles(&self, landform: &Landform) -> Vec<(HandlePart, Vec2)> {
        let mut in_sight = Vec::new();
        if let Landform::Lobe(lobe) = landform {
            for axis in 0..3 {
                if let Some((centre, end)) = self.axis_in_view(lobe, axis)
                    && centre.distance(end) >= SHORTEST_AXIS
                {
                    in_sight.push((HandlePart::Axis(axis), end));
                }
            }
        } else if let Some((centre, radius)) = self.disc_of(landform) {
            let to_the_right = self.right().reject_from(centre.up).normalize_or_zero();
            for direction in [to_the_right, -to_the_right] {
                if let Some(at) = self.seen(&self.walk(&centre, direction, radius)) {
                    return vec![(HandlePart::Edge, at)];
                }
            }
        }
        in_sight
    }

    /// Lines that trace a landform on the body. They break off where it is hidden.
    pub fn outline(&self, landform: &Landform) -> Vec<Vec<Vec2>> {
        let ground = &self.shape.ground;
        if let Landform::Lobe(lobe) = landform {
            let centre = ground.centre_of(lobe);
            let axes = ground.semi_axes_of(lobe);
            let ellipses = [(0, 1), (1, 2), (2, 0)].map(|(first, second)| {
                lines_round(|turn| {
                    self.in_view(centre + axes[first] * turn.x + axes[second] * turn.y)
                })
            });
            return ellipses.concat();
        }

        let Some((centre, radius)) = self.disc_of(landform) else {
            return Vec::new();
        };
        let (east, north) = centre.up.any_orthonormal_pair();
        lines_round(|turn| self.seen(&self.walk(&centre, east * turn.x + north * turn.y, radius)))
    }

    /// The landform with its handle in a new place. `None` if it cannot go there.
    pub fn dragged(&self, landform: &Landform, drag: &HandleMove<HandleId>) -> Option<Landform> {
        let ground = &self.shape.ground;
        let mut landform = *landform;
        match (&mut landform, drag.id.part) {
            (Landform::Lobe(lobe), HandlePart::Axis(axis)) => self.stretch(lobe, axis, drag.to)?,
            (Landform::Lobe(lobe), _) => {
                let centre = self.at_same_depth(ground.centre_of(lobe), drag.to)? / ground.size();
                lobe.x = rounded_into_range(&Lobe::FIELDS.x, centre.x);
                lobe.y = rounded_into_range(&Lobe::FIELDS.y, centre.y);
                lobe.z = rounded_into_range(&Lobe::FIELDS.z, centre.z);
            }
            (Landform::Ridge(ridge), _) => {
                let equator = self.equator_on_the_right();
                let crest = self.shape.point_above(&equator);
                let rise = (self.at_same_depth(crest, drag.to)? - crest).dot(equator.up);
                ridge.height = rounded_into_range(&Ridge::FIELDS.height, ridge.height + rise);
            }
            (
                Landform::Crater(Crater { site, radius, .. })
                | Landform::Boulder(Boulder { site, radius, .. }),
                part,
            ) => {
                let target = self.ground_under(drag.to)?.position;
                if part == HandlePart::Centre {
                    *site = ground.site_nearest(target);
                } else {
                    let distance = ground.at_site(site).position.distance(target);
                    *radius = rounded_into_range(&Crater::FIELDS.radius, distance);
                }
            }
            _ => return None,
        }
        Some(landform)
    }

    /// Brings the end of one of a lobe's axes as near to `to` as its direction allows.
    fn stretch(&self, lobe: &mut Lobe, axis: usize, to: Vec2) -> Option<()> {
        let (centre, end) = self.axis_in_view(lobe, axis)?;
        let factor = (to - centre).dot(end - centre) / centre.distance_squared(end).max(1.0);
        let length = match axis {
            0 => &mut lobe.length,
            1 => &mut lobe.height,
            _ => &mut lobe.width,
        };
        *length = rounded_into_range(&Lobe::FIELDS.length, *length * factor);
        Some(())
    }

    /// A lobe's centre, and that end of one of its axes which points away from the body's middle.
    fn axis_in_view(&self, lobe: &Lobe, axis: usize) -> Option<(Vec2, Vec2)> {
        let centre = self.shape.ground.centre_of(lobe);
        let semi_axis = self.shape.ground.semi_axes_of(lobe)[axis];
        let outward = semi_axis * semi_axis.dot(centre).signum();
        Some((self.in_view(centre)?, self.in_view(centre + outward)?))
    }

    /// The centre and radius of a crater or a boulder.
    fn disc_of(&self, landform: &Landform) -> Option<(GroundPoint, f32)> {
        match landform {
            Landform::Crater(Crater { site, radius, .. })
            | Landform::Boulder(Boulder { site, radius, .. }) => {
                Some((self.shape.ground.at_site(site), *radius))
            }
            _ => None,
        }
    }

    /// The ground in some direction from a point, at this distance as measured in a straight line.
    fn walk(&self, from: &GroundPoint, direction: Vec3, distance: f32) -> GroundPoint {
        let ground = &self.shape.ground;
        let mut to = ground.nearest(from.position + direction * distance);
        // The ground curves away, so the first guess falls short.
        for _ in 0..2 {
            let chord = (to.position - from.position).normalize_or_zero();
            to = ground.nearest(from.position + chord * distance);
        }
        to
    }

    fn equator_on_the_right(&self) -> GroundPoint {
        let ground = &self.shape.ground;
        ground.nearest(self.right() * ground.size().abs())
    }
}

/// Follows a closed curve. `point_at` is given each point of the unit circle.
fn lines_round(point_at: impl Fn(Vec2) -> Option<Vec2>) -> Vec<Vec<Vec2>> {
    unbroken_lines((0..=OUTLINE_POINTS).map(|step| {
        let angle = TAU * f32::from(step) / f32::from(OUTLINE_POINTS);
        point_at(Vec2::from_angle(angle))
    }))
}

/// A dragged value stops at the end of its range, and is rounded so that the note reads well.
fn rounded_into_range(field: &Field<f32>, value: f32) -> f32 {
    let rounded = to_decimals(value, 3);
    match field.range {
        Some((least, most)) => rounded.clamp(least, most),
        None => rounded,
    }
}
