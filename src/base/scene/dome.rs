//! A game's sky: pictures drawn one over another around a viewer who stands at the origin.
//!
//! There is no depth and no lighting. The draws go into eight bits a channel in their order, and
//! the target is rounded after every quad, as it is in the game.

use std::any::Any;
use std::fmt::Debug;
use std::iter::StepBy;
use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use image::RgbaImage;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dome {
    pub fog: Fog,
    pub draws: Vec<DomeDraw>,
}

/// The colour that fills the picture first. It warms as the camera turns toward a low sun.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fog {
    /// Red, green and blue, from 0 to 1.
    pub colour: Vec3,
    pub glow_colour: Vec3,
    /// Points at the glow, and is as long as the glow is strong.
    pub toward_glow: Vec3,
}

impl Fog {
    pub fn colour_facing(&self, forward: Vec3) -> Vec3 {
        let glow = forward.dot(self.toward_glow).max(0.0);
        self.colour.lerp(self.glow_colour, glow)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DomeDraw {
    pub figure: DomeFigure,
    /// From the figure's axes to the scene's. It must be a rotation.
    pub transform: Mat3,
    pub texture: DomeTexture,
    pub blend: BlendMode,
}

#[derive(Clone, Debug)]
pub enum DomeFigure {
    Quad(Quad),
    Swarm(Arc<dyn Swarm>),
}

impl PartialEq for DomeFigure {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Quad(own), Self::Quad(others)) => own == others,
            (Self::Swarm(own), Self::Swarm(others)) => own.has_same_quads(others.as_ref()),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendMode {
    /// Adds its light to what is there.
    Add,
    /// Paints over what is there, as far as it is opaque.
    Alpha,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DomeTexture {
    pub image: Arc<RgbaImage>,
    pub filter: TextureFilter,
}

/// How texels are looked up. The default is Minecraft's: hard squares that repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextureFilter {
    pub blur: bool,
    pub clamp: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Top left, top right, bottom right and bottom left.
    pub corners: [Vec3; 4],
    pub uv: UvRect,
    /// Multiplies the texels. Each product is then cut off at 0 and 1.
    pub rgba: Vec4,
}

impl Quad {
    pub fn centre(&self) -> Vec3 {
        self.corners[0].midpoint(self.corners[2])
    }

    /// From the centre of a square that faces the origin to the middle of an edge, in radians.
    pub fn half_angle(&self) -> f32 {
        let half_side = self.corners[0].distance(self.corners[1]) / 2.0;
        half_side.atan2(self.centre().length())
    }
}

/// The texture coordinates of a quad's corners. The first row of an image is at v = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvRect {
    pub top_left: Vec2,
    pub bottom_right: Vec2,
}

impl UvRect {
    pub const WHOLE: Self = Self {
        top_left: Vec2::ZERO,
        bottom_right: Vec2::ONE,
    };

    /// In the order of [`Quad::corners`].
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.top_left,
            Vec2::new(self.bottom_right.x, self.top_left.y),
            self.bottom_right,
            Vec2::new(self.top_left.x, self.bottom_right.y),
        ]
    }
}

/// Many quads of one texture, such as a galaxy's stars. They are worked out only when drawn, and
/// only where the camera looks, so a dome is cheap to make however many there are.
pub trait Swarm: Any + Debug + Send + Sync {
    /// Counts the hidden quads too.
    fn count(&self) -> usize;

    /// Whether the quads are large and blurry, so that their area costs more than their number.
    fn is_soft(&self) -> bool;

    /// It may answer no when it cannot tell.
    fn has_same_quads(&self, other: &dyn Swarm) -> bool;

    /// Appends the quads with these indices, but for those that are hidden or out of view.
    fn append_quads(&self, indices: StepBy<Range<usize>>, view: &Frustum, quads: &mut Vec<Quad>);
}

/// The directions that a camera at the origin can see.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// One coordinate of the inward unit normals of the four sides.
    x: Vec4,
    y: Vec4,
    z: Vec4,
}

impl Frustum {
    pub const EVERYWHERE: Self = Self {
        x: Vec4::ZERO,
        y: Vec4::ZERO,
        z: Vec4::ZERO,
    };

    pub fn of(to_clip: Mat4) -> Self {
        let [across, up, _, depth] = [0, 1, 2, 3].map(|row| to_clip.row(row).truncate());
        let normals = [depth + across, depth - across, depth + up, depth - up];
        let normals = normals.map(Vec3::normalize_or_zero);
        Self {
            x: normals.map(|normal| normal.x).into(),
            y: normals.map(|normal| normal.y).into(),
            z: normals.map(|normal| normal.z).into(),
        }
    }

    /// False only if the whole ball is out of view.
    #[inline]
    pub fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        let inside = self.x * centre.x + self.y * centre.y + self.z * centre.z;
        inside.cmpge(Vec4::splat(-radius)).all()
    }
}
