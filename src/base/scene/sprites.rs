//! Glowing squares: stars and dust clouds.

use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sprite {
    /// A sprite whose position is not finite is not drawn.
    pub position: [f32; 3],
    /// Half the side of the square, in the units of `position`.
    pub half_size: f32,
    pub rgb: [u8; 3],
    /// Multiplies the colour. May exceed 1.
    pub opacity: f32,
    /// In radians, in the sprite's own plane.
    pub rotation: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    /// Parallel to the screen, with a half size held between these bounds, in interface points.
    /// Equal bounds give markers of a fixed size.
    Screen { min_points: f32, max_points: f32 },
    /// Square to the line from the origin, as in the game's sky.
    Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpriteTexture {
    pub image: Arc<RgbaImage>,
    /// Whether texels are blended; the game shows them as hard squares.
    pub smooth: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprites {
    pub items: Vec<Sprite>,
    pub texture: SpriteTexture,
    pub facing: Facing,
    /// Large and blurry, like dust, so it may be drawn at a lower resolution.
    pub soft: bool,
}

impl SpriteTexture {
    /// A round grey texture, from the level (0 to 1) at each radius (1 at the middle of a side).
    pub fn radial(side: u32, level_at: impl Fn(f32) -> f32) -> Self {
        let from_centre = |index: u32| (index as f32 + 0.5) * 2.0 / side as f32 - 1.0;
        let image = RgbaImage::from_fn(side, side, |x, y| {
            let level = level_at(from_centre(x).hypot(from_centre(y)));
            let grey = (level * 255.0).round() as u8;
            Rgba([grey, grey, grey, 255])
        });
        Self {
            image: Arc::new(image),
            smooth: true,
        }
    }

    /// A star: a bright core in a wide halo.
    pub fn glow() -> Self {
        static GLOW: LazyLock<SpriteTexture> = LazyLock::new(|| {
            SpriteTexture::radial(128, |radius| {
                let core = (-(radius / 0.22).powi(2)).exp();
                let halo = 0.4 * (1.0 - radius).max(0.0).powi(3);
                (core + halo).min(1.0)
            })
        });
        GLOW.clone()
    }

    /// A cloud that fades smoothly to nothing.
    pub fn haze() -> Self {
        static HAZE: LazyLock<SpriteTexture> = LazyLock::new(|| {
            SpriteTexture::radial(128, |radius| (1.0 - radius * radius).max(0.0).powi(3))
        });
        HAZE.clone()
    }
}
