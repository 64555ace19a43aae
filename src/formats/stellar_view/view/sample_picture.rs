//! A handful of an info's stars or clouds, close up. Unlike a whole galaxy of them, it shows how
//! their colours and sizes differ even in a small picture.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::textures;
use crate::base::scene::{Camera, Facing, Picture, Scene, Sprite, SpriteTexture, Sprites};
use crate::formats::stellar_view::info::{Info, PointKind, PointType};
use crate::formats::stellar_view::java_random::JavaRandom;

const STARS: usize = 130;
const CLOUDS: usize = 46;
/// From the middle of the picture to its corner, in the units of the scene.
const HALF_EXTENT: Vec2 = Vec2::new(1.8, 1.05);

/// The same types always give the same picture, and other types another arrangement.
pub fn sample_picture(info: &Info) -> Picture {
    let seed = xxhash_rust::xxh3::xxh3_64(&info.file_text());
    let mut random = JavaRandom::new(seed as i64);
    let (count, texture) = match info.point_kind {
        PointKind::Stars => (STARS, SpriteTexture::glow()),
        PointKind::Dust => (CLOUDS, textures::wisp()),
    };

    // The roots of the weights give rare types a place, and still leave common ones the most.
    let roots = info
        .types
        .iter()
        .map(|row| f64::from(row.weight.max(0)).sqrt());
    let total: f64 = roots.clone().sum();
    let mut items = Vec::new();
    for (row, root) in info.types.iter().zip(roots) {
        for _ in 0..(count as f64 * root / total).round() as usize {
            items.push(sprite(row, info.point_kind, &mut random));
        }
    }

    let sprites = Sprites {
        items,
        texture,
        facing: Facing::Screen {
            min_points: 0.0,
            max_points: 900.0,
        },
        soft: false,
    };
    let scene = Scene {
        sprites: vec![Arc::new(sprites)],
        ..Scene::default()
    };
    Picture::new(scene, Camera::framing(Vec3::ZERO, 1.0).seen_from(Vec3::Z))
}

fn sprite(row: &PointType, point_kind: PointKind, random: &mut JavaRandom) -> Sprite {
    let size = between(row.size.min, row.size.max, random);
    let level = between(row.brightness.min.into(), row.brightness.max.into(), random) / 255.0;
    let place = Vec2::new(between(-1.0, 1.0, random), between(-1.0, 1.0, random));
    let (place, half_size, opacity) = match point_kind {
        PointKind::Stars => (place, 0.75 * size, 2.2 * level),
        // Clouds keep nearer the middle, where they overlap into one.
        PointKind::Dust => (0.72 * place, 0.15 * size, 0.9 * level),
    };
    Sprite {
        position: (place * HALF_EXTENT).extend(0.0).into(),
        half_size,
        rgb: super::orbit::deepened(row.rgb),
        opacity,
        rotation: between(0.0, std::f32::consts::TAU, random),
    }
}

fn between(least: f32, most: f32, random: &mut JavaRandom) -> f32 {
    least + (most - least) * random.unit_f32()
}
