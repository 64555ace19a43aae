//! What a preview shows, as plain data: sprites, lines, a mesh and a camera.
//!
//! Parts are shared through `Arc`, and the renderer knows its uploads by their address. A scene
//! that reuses a part, such as a million stars under a new selection ring, does not upload it again.

mod area;
pub mod book;
mod bounds;
mod buckets;
mod camera;
mod dome;
pub mod drawing;
mod font;
mod labeller;
pub mod medium;
mod mesh;
mod obstacle;
mod overlay;
mod picture;
mod sprites;
pub mod strip;
pub mod typeface;

use std::sync::Arc;

pub use area::Area;
pub use bounds::Bounds;
pub use buckets::Buckets;
pub use camera::{Camera, Ray};
pub use dome::{
    BlendMode, Dome, DomeDraw, DomeFigure, DomeTexture, Fog, Frustum, Quad, Swarm, TextureFilter,
    UvRect,
};
pub use glam::Vec3;
pub use image::RgbaImage;
pub use labeller::Labeller;
pub use mesh::{GridMesh, IndexedMesh, Lighting, LitBody, Mesh, Surface, Triangle, grid_triangles};
pub use obstacle::Obstacle;
pub use overlay::{Corner, Overlay};
pub use picture::Picture;
pub use sprites::{Facing, Sprite, SpriteTexture, Sprites};

/// Pictures and textures may have this many pixels a side.
pub const MAX_IMAGE_SIDE: u32 = 8192;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Added to the picture as light, so their order does not matter.
    pub sprites: Vec<Arc<Sprites>>,
    pub body: Option<LitBody>,
    /// Hidden behind the body, if there is one.
    pub lines: Arc<Vec<Line>>,
    pub tone: Tone,
    /// A game's sky. It fills the picture, so a scene that has one shows nothing else.
    pub dome: Option<Arc<Dome>>,
}

impl Scene {
    /// Whether one picture serves for both. A scene is often made again because some file may have
    /// changed, and comparing takes far less time than drawing.
    pub fn looks_like(&self, other: &Self) -> bool {
        // A body is made again only when its own recipe changes, so meshes are not compared.
        self.body.is_none()
            && other.body.is_none()
            && self.tone == other.tone
            && self.dome == other.dome
            && self.lines == other.lines
            && self.sprites.len() == other.sprites.len()
            && std::iter::zip(&self.sprites, &other.sprites)
                .all(|(own, others)| Arc::ptr_eq(own, others) || own == others)
    }
}

impl From<Dome> for Scene {
    fn from(dome: Dome) -> Self {
        Self {
            dome: Some(Arc::new(dome)),
            ..Self::default()
        }
    }
}

/// How the light of the sprites becomes the colour of a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// Summed without limit, then compressed softly, over a faint backdrop.
    Photo { exposure: f32 },
    /// Summed in eight bits on black and cut off at white, as Minecraft does.
    Game,
}

impl Default for Tone {
    fn default() -> Self {
        Self::Photo { exposure: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
    /// Not premultiplied.
    pub rgba: [u8; 4],
    /// In interface points, whatever the distance.
    pub width: f32,
}
