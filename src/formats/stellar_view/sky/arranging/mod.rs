//! Changing a body by eye: from where it should be in a player's sky, and how large, to the edits
//! of its file.
//!
//! An [`Arranger`] works from one frame, and always gives the edits that lead from the body of that
//! frame to the wanted result. A drag keeps the frame of its first moment, so errors of rounding do
//! not add up, and a drag back to the start restores the first values.

mod adding;
mod constellation;
mod field;
mod new_body;
mod orbit;
mod picture;
mod presets;
mod system;
mod writing;

use glam::{DMat3, DVec3, Vec3};

pub use adding::AddedBody;
pub use constellation::{ConstellationArranger, SkyCanvas};
pub use new_body::NewBody;
pub use orbit::OrbitSide;
pub use system::{OrbitGrip, SystemOrbit};

use super::definition::DrawnAs;
use super::frame::SkyFrame;
use super::tree::{BodyIndex, SkyBody};
use crate::base::syntax::{Edit, Node};

/// From a dot to most of the sky, in radians from the middle to the edge.
const HALF_ANGLES: std::ops::RangeInclusive<f64> = 0.000_6..=1.5;

/// One change to how a body is seen. Directions are in world axes, and angles in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    /// Its middle goes to this direction, at the same distance.
    MoveTo(Vec3),
    /// This is to be the angle from its middle to its edge.
    ResizeTo(f32),
    /// Clockwise, as the player sees it.
    Turn(f32),
    /// Rolls a galaxy or a constellation like a ball, whose near side is pushed this far.
    Roll(Vec3),
    /// Swings an orbit about the body, until its [`Arranger::orbit_point`] on this side is nearest
    /// to this direction.
    SwingOrbit(OrbitSide, Vec3),
}

impl Adjustment {
    /// What the undo history calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::MoveTo(_) => "Move in the sky",
            Self::ResizeTo(_) => "Resize in the sky",
            Self::Turn(_) => "Turn in the sky",
            Self::Roll(_) => "Tilt in the sky",
            Self::SwingOrbit(..) => "Tilt the orbit",
        }
    }
}

/// The turn from one direction to another, clockwise for someone who looks along `axis`.
pub fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    let from = from.reject_from_normalized(axis);
    let to = to.reject_from_normalized(axis);
    from.cross(to).dot(axis).atan2(from.dot(to))
}

/// One body as a player sees it in one frame.
#[derive(Clone, Copy)]
pub struct Arranger<'a> {
    frame: &'a SkyFrame,
    index: BodyIndex,
}

impl SkyFrame {
    /// For the body that the sky was loaded for. `None` unless a player stands somewhere else.
    pub fn arranger(&self) -> Option<Arranger<'_>> {
        let index = self.sky.subject()?;
        (self.view_body()? != index).then_some(Arranger { frame: self, index })
    }

    /// From a direction in world axes to a unit vector in space axes.
    fn in_space(&self, direction: Vec3) -> DVec3 {
        (self.space_from_world() * direction.as_dvec3()).normalize_or(DVec3::Y)
    }

    /// The axis in space that a ball turns about when its near side is pushed, in world axes. The
    /// ball lies toward `outward`, and the length of the axis is the angle.
    fn roll_axis(&self, push: Vec3, outward: DVec3) -> DVec3 {
        (self.space_from_world() * push.as_dvec3()).cross(outward)
    }

    fn space_from_world(&self) -> DMat3 {
        self.world_from_space().transpose()
    }

    /// From an offset in space axes to a unit vector in world axes.
    fn in_world(&self, offset: DVec3) -> Vec3 {
        (self.world_from_space() * offset.normalize_or_zero()).as_vec3()
    }
}

impl<'a> Arranger<'a> {
    fn body(self) -> &'a SkyBody {
        self.frame.sky.body(self.index)
    }

    /// From the player to its middle, in space axes.
    fn offset_km(self) -> DVec3 {
        let place = &self.frame.places[self.index.0];
        self.frame.sky.middle_km(self.index, place)
    }

    /// The way to its middle. `None` if it has none, like a constellation without stars.
    pub fn direction(self) -> Option<Vec3> {
        if self.as_constellation().is_some_and(|it| it.is_empty()) {
            return None;
        }
        self.frame.direction_of(self.index)
    }

    /// The angle from its middle to its edge, whether or not it is drawn just now.
    pub fn half_angle(self) -> f32 {
        let half_angle = match &self.body().definition.look {
            DrawnAs::Layers(layered) => self.picture_half_angle(layered),
            DrawnAs::Field(_) => self.field_half_angle(),
            DrawnAs::Constellation(_) => self.as_constellation().map_or(0.0, |it| it.half_angle()),
        };
        half_angle as f32
    }

    /// Whether the player goes wherever this body goes, as with their own sun. No edit of its file
    /// can then move it in their sky.
    pub fn carries_player(self) -> bool {
        let tree = &self.frame.sky.tree;
        let Some(view_body) = self.frame.view_body() else {
            return false;
        };
        let mut is_relative = true;
        for ancestor in tree.lineage(view_body) {
            if ancestor == self.index {
                return is_relative || self.body().orbit.is_some();
            }
            is_relative &= tree[ancestor].definition.is_relative();
        }
        false
    }

    /// A player who is carried along is turned along too, and only a picture can turn by itself.
    pub fn can_turn(self) -> bool {
        !self.body().is_made_of_points() || !self.carries_player()
    }

    pub fn can_roll(self) -> bool {
        self.body().is_made_of_points() && !self.carries_player()
    }

    /// The edits to the body's file, whose present root is `root`.
    pub fn edits(self, adjustment: Adjustment, root: Node) -> Vec<Edit> {
        if let Some(constellation) = self.as_constellation() {
            return constellation.edits(adjustment, root);
        }
        let offset_km = self.offset_km();
        let Some(outward) = offset_km.try_normalize() else {
            return Vec::new();
        };
        match adjustment {
            Adjustment::MoveTo(_) if self.carries_player() => Vec::new(),
            Adjustment::MoveTo(direction) => {
                self.move_to(self.frame.in_space(direction) * offset_km.length(), root)
            }
            Adjustment::ResizeTo(half_angle) => {
                let wanted = f64::from(half_angle).clamp(*HALF_ANGLES.start(), *HALF_ANGLES.end());
                self.resize_to(wanted, root)
            }
            Adjustment::Turn(radians) => match self.body().definition.layered() {
                Some(layered) => picture::turn(layered, radians.into(), root),
                None => self.turn_field(outward * f64::from(radians), root),
            },
            Adjustment::Roll(push) => self.turn_field(self.frame.roll_axis(push, outward), root),
            Adjustment::SwingOrbit(side, toward) => {
                self.swing_orbit(side, self.frame.in_space(toward), root)
            }
        }
    }

    /// `target_km` is from the player, in space axes.
    fn move_to(self, target_km: DVec3, root: Node) -> Vec<Edit> {
        if self.body().is_made_of_points() {
            return self.move_field(target_km, root);
        }
        match self.orbit_in_sky() {
            Some(orbit) => orbit.pass_through(target_km, root),
            None => vec![self.shift_coords(target_km, root)],
        }
    }

    fn resize_to(self, half_angle: f64, root: Node) -> Vec<Edit> {
        let factor = half_angle.tan() / f64::from(self.half_angle()).tan();
        if !factor.is_normal() {
            return Vec::new();
        }
        match self.body().definition.layered() {
            Some(layered) => picture::scale(layered, factor, root),
            None => self.scale_field(factor, root),
        }
    }

    /// About its own middle. The length of `axis`, which is in space axes, is the angle.
    fn turn_field(self, axis: DVec3, root: Node) -> Vec<Edit> {
        if !self.can_roll() {
            return Vec::new();
        }
        self.rotate_field(glam::DQuat::from_scaled_axis(axis), root)
    }
}
