//! The pictures of one star and one cloud in the view from outside.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use image::{Rgba, RgbaImage};

use crate::base::progress::Outcome;
use crate::base::scene::SpriteTexture;
use crate::formats::links::{FileVersion, Links};
use crate::formats::stellar_view::field::{StarField, default_texture};
use crate::formats::stellar_view::info::PointKind;

/// A ragged cloud. Each is turned by its own angle, so that a row of them runs together.
static WISP: LazyLock<SpriteTexture> = LazyLock::new(|| {
    const SIDE: u32 = 96;
    let image = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
        let grey = (255.0 * wisp_level(at)) as u8;
        Rgba([grey, grey, grey, 255])
    });
    SpriteTexture {
        image: Arc::new(image),
        smooth: true,
    }
});

/// `at` runs from −1 to 1. Each wave bends the plane under the next, finer one.
fn wisp_level(at: Vec2) -> f32 {
    let mut bent = at;
    let mut billow = 0.0;
    for octave in 0..9 {
        let across = Vec2::from_angle(2.4 * octave as f32);
        let frequency = 3.5 * 1.33_f32.powi(octave);
        let wave = (bent.dot(across) * frequency + 1.7 * octave as f32).sin();
        bent += across.perp() * wave * 0.75 / frequency;
        billow += wave * 0.55 / frequency.sqrt();
    }
    let fade = (1.0 - at.length_squared()).max(0.0).powi(2);
    0.62 * fade * (billow - 2.6 * bent.length_squared()).exp()
}

pub(super) fn wisp() -> SpriteTexture {
    WISP.clone()
}

/// The file of a texture that the field names in place of the mod's.
fn own_file<'a>(field: &StarField, point_kind: PointKind, links: &'a Links) -> Option<&'a Path> {
    let id = field.texture(point_kind)?;
    if *id == default_texture(point_kind) {
        return None;
    }
    links.packs.asset(id)
}

/// Differs whenever a file does that the view from outside takes a texture from.
pub fn texture_versions(field: &StarField, links: &Links) -> Vec<FileVersion> {
    let kinds = [PointKind::Stars, PointKind::Dust].into_iter();
    let files = kinds.filter_map(|point_kind| own_file(field, point_kind, links));
    files.map(|path| links.files.version(path)).collect()
}

/// Soft glows, unless the field names a texture of its own.
pub fn from_outside(
    field: &StarField,
    point_kind: PointKind,
    links: &Links,
) -> Outcome<SpriteTexture> {
    if let Some(path) = own_file(field, point_kind, links) {
        return Ok(SpriteTexture {
            image: links.files.image(path)?,
            smooth: false,
        });
    }
    Ok(match point_kind {
        PointKind::Stars => SpriteTexture::glow(),
        PointKind::Dust => wisp(),
    })
}
