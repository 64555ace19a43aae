//! Placing the stars of a constellation, one by one or all together.
//!
//! The game ignores a constellation's rotation, and mostly its position too, so every change is
//! made to the stars themselves.

use glam::{DQuat, DVec3, I64Vec3, Vec2, Vec3};

use super::writing::coords_literal;
use super::{Adjustment, Arranger, HALF_ANGLES};
use crate::base::schema::{EditList, Record, Stored, ValueSlot};
use crate::base::syntax::{Edit, Literal, Node};
use crate::formats::stellar_view::body::{
    BodyBase, CartesianCoords, Coords, KM_PER_LY, PositionLy,
};
use crate::formats::stellar_view::constellation::{ConstellationFile, PlacedStar};
use crate::formats::stellar_view::info::Lod;
use crate::formats::stellar_view::sky::SkyFrame;
use crate::formats::stellar_view::sky::cloud::{is_under_field, origin_of_stars};
use crate::formats::stellar_view::sky::definition::{DrawnAs, coordinates_of};
use crate::formats::stellar_view::sky::frame::levels_in_sight;
use crate::formats::stellar_view::tracing::TracedStar;

/// Only whole light years count. At this distance one is 0.03°, and a star keeps 98% of its light.
const NEW_STAR_LY: f64 = 2_000.0;
/// A nearer star is pushed out to here when it is moved, or it would miss by several pixels.
const NEAREST_MOVED_LY: f64 = 500.0;
/// A little larger than the mod's own stars, so that a figure stands out among them.
const NEW_STAR_SIZE: f32 = 0.45;
const SMALLEST_TRACED_SIZE: f32 = 0.1;
const LARGEST_TRACED_SIZE: f32 = 0.6;

/// A square of the sky to trace a picture in. It is fixed to the stars, and turns with them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyCanvas {
    middle: DVec3,
    /// From the middle to an edge, on a plane at distance 1.
    right: DVec3,
    down: DVec3,
}

impl SkyFrame {
    /// Upright for a player who faces `middle`.
    pub fn canvas(&self, middle: Vec3, half_angle: f32) -> SkyCanvas {
        let right = middle.cross(Vec3::Y).normalize_or(Vec3::X);
        let half_side = f64::from(half_angle).tan();
        SkyCanvas {
            middle: self.in_space(middle),
            right: self.in_space(right) * half_side,
            down: self.in_space(middle.cross(right)) * half_side,
        }
    }
}

impl SkyCanvas {
    /// `at` runs from -1 to 1, rightward and downward.
    fn direction(&self, at: Vec2) -> DVec3 {
        (self.middle + self.right * f64::from(at.x) + self.down * f64::from(at.y)).normalize()
    }
}

#[derive(Clone, Copy)]
pub struct ConstellationArranger<'a> {
    whole: Arranger<'a>,
    stars: &'a [PlacedStar],
    /// What the stars' coordinates count from.
    origin_ly: I64Vec3,
}

impl SkyFrame {
    /// The constellation that the sky was loaded for, whether or not a player stands in this frame.
    /// Without one, stars cannot be placed by direction.
    pub fn own_constellation(&self) -> Option<ConstellationArranger<'_>> {
        let index = self.sky.subject()?;
        Arranger { frame: self, index }.as_constellation()
    }
}

impl<'a> Arranger<'a> {
    pub fn as_constellation(self) -> Option<ConstellationArranger<'a>> {
        let DrawnAs::Constellation(file) = &self.body().definition.look else {
            return None;
        };
        Some(ConstellationArranger {
            whole: self,
            stars: &file.stars,
            origin_ly: origin_of_stars(&self.frame.sky.tree, self.index).ly,
        })
    }
}

impl ConstellationArranger<'_> {
    pub fn len(self) -> usize {
        self.stars.len()
    }

    pub fn is_empty(self) -> bool {
        self.stars.is_empty()
    }

    fn player_ly(self) -> I64Vec3 {
        self.whole.frame.viewpoint.position.ly
    }

    /// The player, or where there is none, the constellation's own centre.
    fn viewer_ly(self) -> I64Vec3 {
        match self.whole.frame.view_body() {
            Some(_) => self.player_ly(),
            None => self.whole.body().centre.ly,
        }
    }

    /// Where the stars are seen from, counted as their own coordinates are.
    pub fn viewer_among_stars(self) -> PositionLy {
        self.viewer_ly().wrapping_sub(self.origin_ly).into()
    }

    /// From the player, in space axes.
    fn offset_ly(self, star: &PlacedStar) -> DVec3 {
        let position = coordinates_of(&star.coords).ly.wrapping_add(self.origin_ly);
        position.wrapping_sub(self.player_ly()).as_dvec3()
    }

    /// The coordinates of a star at this offset from the player.
    fn coords_ly(self, offset_ly: DVec3) -> I64Vec3 {
        let position = self
            .player_ly()
            .wrapping_add(offset_ly.round().as_i64vec3());
        position.wrapping_sub(self.origin_ly)
    }

    /// The way to each star, in world axes and in the order of the file.
    pub fn directions(self) -> impl Iterator<Item = Vec3> {
        let stars = self.stars.iter();
        stars.map(move |star| self.whole.frame.in_world(self.offset_ly(star)))
    }

    pub(super) fn half_angle(self) -> f64 {
        let middle = self.whole.offset_km();
        let stars = self.stars.iter();
        let angles = stars.map(|star| self.offset_ly(star).angle_between(middle));
        angles.fold(0.0, f64::max)
    }

    /// The offset of each star from the player, after a change to the whole figure. There are none
    /// if it cannot be changed in that way.
    fn offsets_after(self, adjustment: Adjustment) -> Vec<DVec3> {
        let frame = self.whole.frame;
        let middle_ly = self.whole.offset_km() / KM_PER_LY;
        let Some(outward) = middle_ly.try_normalize() else {
            return Vec::new();
        };
        match adjustment {
            Adjustment::ResizeTo(half_angle) => {
                let wanted = f64::from(half_angle).clamp(*HALF_ANGLES.start(), *HALF_ANGLES.end());
                let growth = wanted / self.half_angle() - 1.0;
                self.moved_offsets(|offset| {
                    let axis = outward.cross(offset).normalize_or_zero();
                    DQuat::from_scaled_axis(axis * growth * offset.angle_between(outward)) * offset
                })
            }
            _ if self.whole.carries_player() => Vec::new(),
            Adjustment::MoveTo(direction) => {
                let swing = DQuat::from_rotation_arc(outward, frame.in_space(direction));
                self.moved_offsets(|offset| swing * offset)
            }
            Adjustment::Turn(radians) => self.rotated(middle_ly, outward * f64::from(radians)),
            Adjustment::Roll(push) => self.rotated(middle_ly, frame.roll_axis(push, outward)),
            Adjustment::SwingOrbit(..) => Vec::new(),
        }
    }

    /// The length of `axis` is the angle.
    fn rotated(self, middle_ly: DVec3, axis: DVec3) -> Vec<DVec3> {
        let rotation = DQuat::from_scaled_axis(axis);
        self.moved_offsets(|offset| middle_ly + rotation * (offset - middle_ly))
    }

    fn moved_offsets(self, moved: impl Fn(DVec3) -> DVec3) -> Vec<DVec3> {
        let offsets = self.stars.iter().map(|star| moved(self.offset_ly(star)));
        offsets
            .map(|offset| offset.clamp_length_min(NEAREST_MOVED_LY))
            .collect()
    }

    /// What [`Self::directions`] would give once the adjustment is made.
    pub fn directions_after(self, adjustment: Adjustment) -> impl Iterator<Item = Vec3> {
        let offsets = self.offsets_after(adjustment).into_iter();
        offsets.map(move |offset| self.whole.frame.in_world(offset))
    }

    pub(super) fn edits(self, adjustment: Adjustment, root: Node) -> Vec<Edit> {
        let rows = list_in(root).node.into_iter().flat_map(Node::items);
        let mut edits = Vec::new();
        for (offset_ly, row) in self.offsets_after(adjustment).into_iter().zip(rows) {
            if let Some(coords) = row.get(Coords::FIELD.key)
                && offset_ly.is_finite()
            {
                let moved = coords_literal(self.coords_ly(offset_ly));
                edits.push(Edit::replace(coords, moved));
            }
        }
        edits
    }

    pub fn move_star(self, index: usize, direction: Vec3, root: Node) -> Vec<Edit> {
        let Some(star) = self.stars.get(index) else {
            return Vec::new();
        };
        let distance_ly = self.offset_ly(star).length().max(NEAREST_MOVED_LY);
        let ly = self.coords_ly(self.whole.frame.in_space(direction) * distance_ly);
        let coords = list_in(root).index(index).field(&Coords::FIELD);
        vec![coords.set(coords_literal(ly))]
    }

    /// The new star looks like the last one.
    pub fn add_star(self, direction: Vec3, root: Node) -> Vec<Edit> {
        let list = list_in(root);
        let (arranger, mut edits) = self.ready_for_new_count(root);
        let like = self.stars.last().copied().unwrap_or_else(plain_star);
        let star = arranger.placed(like, self.whole.frame.in_space(direction));
        let mut addition = EditList::new(root);
        if list.count() == 0 {
            addition.set(&list, Literal::list([star.literal()]));
        } else {
            addition.insert(&list.index(list.count()), star.literal());
        }
        edits.extend(addition.into_edits());
        edits
    }

    pub fn remove_star(self, index: usize, root: Node) -> Vec<Edit> {
        let (_, mut edits) = self.ready_for_new_count(root);
        edits.push(list_in(root).index(index).remove());
        edits
    }

    /// Puts these in the place of all its stars.
    pub fn trace(self, traced: &[TracedStar], canvas: &SkyCanvas, root: Node) -> Vec<Edit> {
        let (arranger, mut edits) = self.ready_for_new_count(root);
        let half_side_degrees = canvas.right.length().atan().to_degrees() as f32;
        let stars = traced.iter().map(|star| {
            // A star's bright core is about as many degrees wide as its size.
            let size =
                (star.radius * half_side_degrees).clamp(SMALLEST_TRACED_SIZE, LARGEST_TRACED_SIZE);
            let like = PlacedStar {
                rgb: star.rgb.into(),
                size: (size * 100.0).round() / 100.0,
                ..plain_star()
            };
            arranger.placed(like, canvas.direction(star.at)).literal()
        });
        let mut replacement = EditList::new(root);
        replacement.set(&list_in(root), Literal::list(stars));
        edits.extend(replacement.into_edits());
        edits
    }

    /// `direction` is a unit vector in space axes.
    fn placed(self, like: PlacedStar, direction: DVec3) -> PlacedStar {
        let ly = self.coords_ly(direction * NEW_STAR_LY);
        PlacedStar {
            coords: Coords::Cartesian(CartesianCoords::of(ly.into())),
            ..like
        }
    }

    /// Whether the game loads it after its parent field. Each of its stars then takes the place of
    /// one of the field's, which reshuffles the arms, and crashes the game when none is left.
    pub fn displaces_field(self) -> bool {
        let Arranger { frame, index } = self.whole;
        is_under_field(&frame.sky.tree, index) && self.whole.body().parent() < Some(index)
    }

    /// The edits that take it out of the field that it displaces, with its stars where they are.
    pub fn leave_field(self, root: Node) -> Vec<Edit> {
        let (_, edits) = self.ready_for_new_count(root);
        edits
    }

    /// A star whose position counts from the constellation, as it is written after
    /// [`Self::leave_field`].
    pub fn outside_field(self, star: PlacedStar) -> PlacedStar {
        let ly = coordinates_of(&star.coords).ly.wrapping_add(self.origin_ly);
        PlacedStar {
            coords: Coords::Cartesian(CartesianCoords::of(ly.into())),
            ..star
        }
    }

    /// The edits that must come before stars are added or removed, and the arranger for after them.
    ///
    /// A constellation that would disturb its field leaves it, with its stars where they are. One
    /// with no parent is centred on the player if it is too far for all its stars to be drawn.
    fn ready_for_new_count(self, root: Node) -> (Self, Vec<Edit>) {
        let body = self.whole.body();
        let file = ValueSlot::of(root);
        let mut arranger = self;
        let mut edits = Vec::new();
        if self.displaces_field() {
            arranger.origin_ly = I64Vec3::ZERO;
            let rows = list_in(root).node.into_iter().flat_map(Node::items);
            for (star, row) in self.stars.iter().zip(rows) {
                let absolute = self.outside_field(*star).coords.to_literal();
                let coords = row.get(Coords::FIELD.key);
                edits.extend(coords.map(|coords| Edit::replace(coords, absolute)));
            }
            edits.push(file.field(&BodyBase::FIELDS.parent).remove());
        }

        let is_far = !levels_in_sight(body, &self.whole.frame.viewpoint).contains(&Lod::Three);
        if self.displaces_field() || (is_far && body.definition.parent.is_none()) {
            let centre = coords_literal(self.viewer_ly());
            edits.push(file.field(&Coords::FIELD).set(centre));
        }
        (arranger, edits)
    }
}

fn list_in(root: Node) -> ValueSlot {
    ValueSlot::of(root).field(&ConstellationFile::FIELDS.stars)
}

fn plain_star() -> PlacedStar {
    PlacedStar {
        rgb: [225, 235, 255].into(),
        size: NEW_STAR_SIZE,
        ..PlacedStar::example()
    }
}
