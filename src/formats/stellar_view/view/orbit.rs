//! A field as a long exposure from outside. Positions, colours and the clouds' sizes are the
//! game's; the glow is ours.

use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;

use super::starlight::starlight;
use super::{Highlight, textures};
use crate::base::progress::Outcome;
use crate::base::scene::{Camera, Facing, Picture, Scene, Sprite, SpriteTexture, Sprites};
use crate::formats::links::Links;
use crate::formats::stellar_view::field::StarField;
use crate::formats::stellar_view::generator::{Point, Points, rotation_matrix};
use crate::formats::stellar_view::info::PointKind;

/// The half width in light years that the game's sky gives a cloud of size 1.
const CLOUD_LY: f32 = 4_000.0;
/// A field with more stars than this draws each one fainter, so as not to burn out.
pub(super) const USUAL_STARS: f32 = 9_000.0;
/// Fewer points than this are done before another thread would have woken.
const POINTS_PER_THREAD: usize = 20_000;

const STAR_SIZES: Facing = Facing::Screen {
    min_points: 1.2,
    max_points: 48.0,
};
const GLOW_SIZES: Facing = Facing::Screen {
    min_points: 0.0,
    max_points: 900.0,
};

/// The side from which a field is first seen, in its own axes, where its arms lie level.
pub const USUAL_SIDE: Vec3 = Vec3::new(0.33, 0.81, 0.48);

/// The same in space axes, for a field that may be turned.
pub fn usual_side(field: &StarField) -> Vec3 {
    rotation_matrix(field.recipe.angles_radians).as_mat3() * USUAL_SIDE
}

/// `stars` and `dust` have a sprite for each point, in the points' order.
pub(super) struct OrbitLayers {
    pub stars: Arc<Sprites>,
    pub dust: Arc<Sprites>,
    glow: Arc<Sprites>,
    radius_ly: f32,
    /// Where the camera stands, so that a disc is never seen edge on.
    side: Vec3,
}

impl OrbitLayers {
    pub fn new(
        field: &StarField,
        points: &Points,
        highlight: Option<&Highlight>,
        links: &Links,
    ) -> Outcome<Self> {
        let exposure = Exposure::new(field, points);
        let stars = Sprites {
            items: exposure.sprites(points, PointKind::Stars, highlight),
            texture: textures::from_outside(field, PointKind::Stars, links)?,
            facing: STAR_SIZES,
            soft: false,
        };
        let dust = Sprites {
            items: exposure.sprites(points, PointKind::Dust, highlight),
            texture: textures::from_outside(field, PointKind::Dust, links)?,
            facing: GLOW_SIZES,
            soft: true,
        };
        let glow = Sprites {
            items: starlight(&stars.items, exposure.radius_ly, exposure.glow_gain),
            texture: SpriteTexture::haze(),
            facing: GLOW_SIZES,
            soft: true,
        };
        Ok(Self {
            stars: Arc::new(stars),
            dust: Arc::new(dust),
            glow: Arc::new(glow),
            radius_ly: exposure.radius_ly,
            side: usual_side(field),
        })
    }

    pub fn picture(&self) -> Picture {
        let scene = Scene {
            sprites: vec![self.glow.clone(), self.dust.clone(), self.stars.clone()],
            ..Scene::default()
        };
        let camera = Camera::framing(Vec3::ZERO, 0.95 * self.radius_ly);
        Picture::new(scene, camera.seen_from(self.side))
    }
}

/// Like a camera's, it is set for the whole field: thick dust does not burn out, and without dust
/// the stars get more light.
struct Exposure {
    radius_ly: f32,
    star_scale: f32,
    star_gain: f32,
    dust_gain: f32,
    glow_gain: f32,
}

impl Exposure {
    fn new(field: &StarField, points: &Points) -> Self {
        let radius_ly = field.as_meant().shape.bulk_radius_ly();
        let clouds = points
            .runs_of(PointKind::Dust)
            .flat_map(|(_, clouds)| clouds);
        let shares = clouds.map(|cloud| f64::from(cloud_ly(cloud, radius_ly) / radius_ly));
        let cover = shares.map(|share| share.powi(2)).sum::<f64>() as f32;

        let bareness = (-cover).exp();
        let sparseness = (USUAL_STARS / field.totals.stars() as f32).min(1.0);
        let star_gain = 2.3 * sparseness.powf(0.62);
        Self {
            radius_ly,
            star_scale: (0.04 + 0.012 * bareness) * radius_ly * sparseness.powf(0.12),
            star_gain,
            dust_gain: 1.0 / cover.max(1.0).powf(0.8),
            glow_gain: (1.0 + 1.2 * bareness) / star_gain,
        }
    }

    fn sprites(
        &self,
        points: &Points,
        point_kind: PointKind,
        highlight: Option<&Highlight>,
    ) -> Vec<Sprite> {
        let count = points.runs_of(point_kind).map(|(run, _)| run.len).sum();
        let mut sprites = Vec::with_capacity(count);
        for (run, points) in points.runs_of(point_kind) {
            let gains = Highlight::gains(highlight, run);
            let sprite_of = |point: &Point| {
                let rgb = run.point_type(point.type_index()).rgb;
                self.sprite(point, point_kind, rgb, gains.of(point))
            };
            if points.len() < 2 * POINTS_PER_THREAD {
                sprites.extend(points.iter().map(sprite_of));
            } else {
                let shares = points.par_iter().with_min_len(POINTS_PER_THREAD);
                sprites.par_extend(shares.map(sprite_of));
            }
        }
        sprites
    }

    #[inline]
    fn sprite(&self, point: &Point, point_kind: PointKind, rgb: [u8; 3], gain: f32) -> Sprite {
        let level = f32::from(point.brightness().max(0)) / 255.0;
        let half_size = match point_kind {
            PointKind::Stars => self.star_scale * point.size,
            PointKind::Dust => cloud_ly(point, self.radius_ly),
        };
        let opacity = match point_kind {
            PointKind::Stars => self.star_gain * level * level.sqrt(),
            PointKind::Dust => self.dust_gain * level,
        };
        Sprite {
            position: point.position_ly,
            half_size,
            rgb: deepened(rgb),
            opacity: opacity * gain,
            rotation: point.rotation_radians,
        }
    }
}

fn cloud_ly(cloud: &Point, field_radius_ly: f32) -> f32 {
    (CLOUD_LY * cloud.size).min(1.2 * field_radius_ly)
}

/// The tone curve washes colours out as they brighten, so they go in a little deeper.
pub(super) fn deepened(rgb: [u8; 3]) -> [u8; 3] {
    let strongest = f32::from(rgb.into_iter().fold(1, u8::max));
    rgb.map(|level| {
        let level = f32::from(level);
        (level * (0.3 + 0.7 * level / strongest)) as u8
    })
}
