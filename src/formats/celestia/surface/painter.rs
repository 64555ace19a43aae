//! The exact position and the colour of any point of a body's surface.

use std::sync::Arc;

use glam::Vec3;

use super::lowlands::Lowlands;
use super::regolith::{Regolith, RegolithPlan, RegolithRow};
use super::soil::{Soil, SoilTints};
use super::texels::MeshPoint;
use crate::formats::celestia::dice::Dice;
use crate::formats::celestia::landforms::Landform;
use crate::formats::celestia::terrain::{
    Face, FeatureKind, Ground, GroundPoint, NearFeature, Terrain, eased,
};
use crate::formats::celestia::{Noise, ShapeRecipe};

/// Keeps a surface's dice apart from those of the shape, which start from the same seed.
const SEED_CHANGE: u64 = 0x50_1150_1150;
/// The regolith's largest cells, on a body without scattered landforms and on one with them.
const LARGEST_CELL_WHEN_BARE: f32 = 0.75;
const LARGEST_CELL_AMONG_LANDFORMS: f32 = 0.11;
/// How far a young crater's rays reach, in radii. The terrain reports no crater from further away.
const RAY_REACH: f32 = 1.8;

pub(super) struct Painter {
    terrain: Arc<Terrain>,
    regolith: Regolith,
    lowlands: Lowlands,
    rays: Noise,
    soil: Soil,
    base_colour: Vec3,
    tints: SoilTints,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PaintedPoint {
    pub position: Vec3,
    /// The smooth ground's normal.
    pub up: Vec3,
    /// As it would be on level ground.
    colour: Vec3,
}

/// The terrain at one point, before the regolith is laid on it.
struct Bedrock {
    position: Vec3,
    up: Vec3,
    /// From 0 to 1, on and around young craters.
    freshness: f32,
    /// From 0 to 1, in the floors of craters.
    hollowness: f32,
}

/// Memory that is used again for each row.
#[derive(Default)]
pub(super) struct RowBuffers {
    bedrock: Vec<Bedrock>,
    regolith: RegolithRow,
}

impl Painter {
    /// `width` is that of the maps, which decides how fine a detail is worth adding.
    pub fn new(shape: &ShapeRecipe, terrain: Arc<Terrain>, soil: Soil, width: u32) -> Self {
        let faces = Face::ALL.map(|face| terrain.face_size(face).element_product());
        let area: f32 = faces.iter().sum();
        let texel_count = width as f32 * width as f32 / 2.0;

        let mut dice = Dice::new(shape.seed ^ SEED_CHANGE);
        let scattered_stones = share_of_boulders(&shape.landforms);
        let regolith = Regolith::new(&RegolithPlan {
            seed: dice.below(u64::MAX),
            texel_size: (area / texel_count).sqrt(),
            largest_cell: match scattered_stones {
                Some(_) => LARGEST_CELL_AMONG_LANDFORMS,
                None => LARGEST_CELL_WHEN_BARE,
            },
            stone_share: scattered_stones.unwrap_or(0.0).clamp(0.06, 0.92),
            young_share: soil.young_share,
        });

        // No two bodies of a class are quite the same colour.
        let own_soil = Soil {
            redness: soil.redness + dice.between(-0.05, 0.05),
            ..soil
        };
        Self {
            lowlands: Lowlands::of(&terrain, soil.dusty_share),
            terrain,
            regolith,
            rays: Noise::from_seed(dice.below(u64::MAX)),
            soil,
            base_colour: own_soil.base_colour(),
            tints: soil.class.tints(),
        }
    }

    pub fn ground(&self) -> &Ground {
        self.terrain.ground()
    }

    /// Appends one item to `painted` for each of the row's.
    pub fn paint_row(
        &self,
        row: &[Option<MeshPoint>],
        buffers: &mut RowBuffers,
        painted: &mut Vec<Option<PaintedPoint>>,
    ) {
        let RowBuffers { bedrock, regolith } = buffers;
        bedrock.clear();
        regolith.clear();
        for mesh_point in row.iter().flatten() {
            let ground = self.ground().nearest(mesh_point.ground);
            bedrock.push(self.bedrock_at(&ground));
            regolith.push(&ground);
        }
        self.regolith.cover(regolith);

        let mut points = bedrock.iter().enumerate();
        painted.extend(row.iter().map(|mesh_point| {
            mesh_point.as_ref()?;
            let (index, bedrock) = points.next()?;
            Some(self.covered(bedrock, regolith, index))
        }));
    }

    #[inline]
    fn bedrock_at(&self, ground: &GroundPoint) -> Bedrock {
        let mut freshness: f32 = 0.0;
        let mut hollowness: f32 = 0.0;
        let sample = self.terrain.sample(ground, |feature| {
            if feature.kind != FeatureKind::Crater {
                return;
            }
            if feature.wear < self.soil.young_share {
                freshness += self.debris_brightness(&feature);
            } else {
                hollowness = hollowness.max(eased(1.0 - feature.radii / 0.75) * feature.wear);
            }
        });
        Bedrock {
            position: sample.point,
            up: ground.up,
            freshness,
            hollowness,
        }
    }

    /// A young crater is brightest at its rim, and has rays beyond that.
    fn debris_brightness(&self, crater: &NearFeature) -> f32 {
        // Large craters are never as new as the newest small ones.
        let youth = (1.0 - 0.6 * crater.wear / self.soil.young_share) / (1.0 + 6.0 * crater.radius);
        // Each crater has its own size, and so its own part of the noise.
        let heading = crater.offset.normalize_or_zero() * 5.0 + 997.0 * crater.radius;
        let rays = 1.0 + 1.6 * self.rays.at(heading.into()) * crater.radii.min(1.0);

        let brightness = if crater.radii < 1.0 {
            0.35 + 0.65 * crater.radii * crater.radii
        } else {
            eased((RAY_REACH - crater.radii) / (RAY_REACH - 1.0))
        };
        youth * brightness * rays.max(0.0)
    }

    /// The bedrock with one point of the regolith on top, and dust on top of that.
    #[inline]
    fn covered(&self, bedrock: &Bedrock, regolith: &RegolithRow, index: usize) -> PaintedPoint {
        let stain = regolith.stains[index];
        let shade = regolith.shades[index];

        // The noise gives the dust a ragged shore.
        let depth = self.lowlands.depth(bedrock.position) + 0.08 * stain + 0.5 * shade;
        let in_hollows = eased(0.5 + 2.5 * depth).max(bedrock.hollowness);
        let dust = in_hollows * (self.soil.dusty_share * 8.0).min(1.0);
        let roughness = self.soil.roughness * (1.0 - 0.7 * dust);

        let contrast = roughness.min(1.0);
        let freshness = bedrock.freshness + contrast * regolith.freshness[index];
        let tint = self
            .tints
            .usual
            .lerp(self.tints.stained, eased(0.4 + 0.6 * stain));
        let tint = tint.lerp(self.tints.dust, 0.8 * dust);
        let tint = tint.lerp(self.tints.fresh, freshness.min(1.0));
        PaintedPoint {
            position: bedrock.position + bedrock.up * (roughness * regolith.heights[index]),
            up: bedrock.up,
            colour: self.base_colour * tint * (1.0 + shade * (0.4 + 0.6 * contrast)),
        }
    }

    /// Weathered soil slides off a steep slope, and leaves it brighter.
    #[inline]
    pub fn colour_on_slope(&self, point: &PaintedPoint, normal: Vec3) -> Vec3 {
        let steepness = eased(3.0 * (1.0 - normal.dot(point.up)));
        point
            .colour
            .lerp(point.colour * self.tints.fresh, 0.35 * steepness)
    }
}

/// The share of the scattered craters and boulders that are boulders, if there are any of either.
fn share_of_boulders(landforms: &[Landform]) -> Option<f32> {
    let mut craters = 0.0;
    let mut boulders = 0.0;
    for landform in landforms {
        match landform {
            Landform::CraterField(field) => craters += field.count as f32,
            Landform::BoulderField(field) => boulders += field.count as f32,
            _ => {}
        }
    }
    let total = craters + boulders;
    (total > 0.0).then(|| boulders / total)
}
