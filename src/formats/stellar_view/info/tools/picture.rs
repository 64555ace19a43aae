//! Types from the colours of a photograph.

use std::collections::BTreeSet;
use std::path::Path;

use kmeans_colors::get_kmeans;
use palette::{IntoColor, Lab, Srgb};

use super::with_shares;
use crate::base::colour;
use crate::base::file_error::with_path_context;
use crate::base::progress::{Failure, Outcome};
use crate::base::schema::Field;
use crate::base::text::file_name;
use crate::formats::links::Files;
use crate::formats::stellar_view::info::{PointKind, PointType};

pub const PICTURE_TYPES: Field<u32> = Field::defaulted("", "Colours", 8)
    .range(1, 64)
    .slider(1.0, 24.0)
    .help("How many types to make. A picture with fewer colours gives fewer.");

/// A grid of at most this many pixels a side stands for the picture. That finds a share to about
/// a quarter of a percentage point.
const GRID_SIDE: u32 = 200;

/// A pixel whose strongest level is no more than this is always sky.
const BLACK: u8 = 20;
/// A photograph's sky is often dark grey rather than black, but never lighter than this.
const LIGHTEST_SKY: u8 = 48;

/// A galaxy is mostly one hue in many strengths. Counting lightness for less keeps its few blue
/// and pink knots from being merged to make room for more shades of that hue.
const LIGHTNESS_WEIGHT: f32 = 0.45;

/// The clustering starts from random picks. Fixed seeds make it repeatable, and the best of a few
/// starts is kept.
const SEEDS: [u64; 3] = [1, 2, 3];
const MOST_ROUNDS: usize = 16;
const SETTLED: f32 = 0.05;

/// The pixels of a picture that are not sky.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureColours(Vec<[u8; 3]>);

impl PictureColours {
    pub fn of_file(path: &Path, files: &Files) -> Outcome<Self> {
        let sample = files
            .texture(path)?
            .sample(GRID_SIDE)
            .map_err(with_path_context(path))?;
        // What is transparent would show the black of space.
        let over_black = |[red, green, blue, alpha]: [u8; 4]| {
            [red, green, blue].map(|level| (u16::from(level) * u16::from(alpha) / 255) as u8)
        };
        let mut pixels: Vec<_> = sample.into_iter().map(over_black).collect();
        let sky = sky_level(&pixels);
        pixels.retain(|pixel| strongest(pixel) > sky);
        if pixels.is_empty() {
            let cause = format!(
                "{} is all black, so it has no colours to take",
                file_name(path)
            );
            return Err(Failure::Refused(cause));
        }
        Ok(Self(pixels))
    }

    /// At most `count` types, the commonest first, each with the share of the pixels that it has.
    pub fn types(&self, point_kind: PointKind, count: u32) -> Vec<PointType> {
        let mut groups = self.groups(count as usize);
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let types: Vec<PointType> = groups
            .iter()
            .map(|group| PointType {
                rgb: colour::mean(group),
                ..PointType::built_in(point_kind)
            })
            .collect();
        let shares: Vec<f64> = groups.iter().map(|group| group.len() as f64).collect();
        with_shares(point_kind, &types, &shares)
    }

    fn groups(&self, most: usize) -> Vec<Vec<[u8; 3]>> {
        let distinct: BTreeSet<&[u8; 3]> = self.0.iter().collect();
        let count = most.clamp(1, distinct.len());
        let points: Vec<Lab> = self.0.iter().map(|&rgb| point_of(rgb)).collect();

        let mut groups = vec![Vec::new(); count];
        let attempts =
            SEEDS.map(|seed| get_kmeans(count, MOST_ROUNDS, SETTLED, false, &points, seed));
        let spread = |centres: &[Lab], indices: &[u8]| -> f32 {
            let pairs = points.iter().zip(indices);
            pairs
                .map(|(point, &index)| squared_distance(*point, centres[usize::from(index)]))
                .sum()
        };
        let best = attempts.iter().min_by(|a, b| {
            spread(&a.centroids, &a.indices).total_cmp(&spread(&b.centroids, &b.indices))
        });
        for (pixel, &index) in self
            .0
            .iter()
            .zip(best.iter().flat_map(|best| &best.indices))
        {
            groups[usize::from(index)].push(*pixel);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

fn point_of(rgb: [u8; 3]) -> Lab {
    let lab: Lab = Srgb::from(rgb).into_linear().into_color();
    Lab {
        l: lab.l * LIGHTNESS_WEIGHT,
        ..lab
    }
}

fn squared_distance(a: Lab, b: Lab) -> f32 {
    palette::color_difference::EuclideanDistance::distance_squared(a, b)
}

fn strongest(pixel: &[u8; 3]) -> u8 {
    pixel[0].max(pixel[1]).max(pixel[2])
}

/// The darkest fifth of a photograph is taken for its sky, together with the noise just above it.
fn sky_level(pixels: &[[u8; 3]]) -> u8 {
    const NOISE: u8 = 12;
    let mut levels: Vec<u8> = pixels.iter().map(strongest).collect();
    levels.sort_unstable();
    let darkest_fifth = levels.get(levels.len() / 5).copied().unwrap_or(0);
    darkest_fifth
        .saturating_add(NOISE)
        .clamp(BLACK, LIGHTEST_SKY)
}
