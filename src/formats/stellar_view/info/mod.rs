//! Star Info and Dust Cloud Info: weighted lists of what a star or a cloud may look like.

pub mod fields;
mod files;
mod lod;
mod odds;
mod presets;
mod read;
pub mod tools;
mod traps;
mod weight;

pub use files::{DustInfoFile, DustType, StarInfoFile, StarType};
pub use lod::Lod;
pub use odds::{Lottery, Odds};
pub use presets::{DUST_PRESETS, STAR_PRESETS};
pub use read::{InfoReading, Verdict, read_info, read_info_with, type_list};
pub use traps::{match_command, report_traps};
pub use weight::Weight;

use crate::base::schema::Preset;
use crate::base::syntax::{Dialect, Problems, Source};

/// What a list of types describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointKind {
    Stars,
    Dust,
}

/// Both ends as the file gives them, so `min` may be above `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MinMax<T> {
    pub min: T,
    pub max: T,
}

impl<T> MinMax<T> {
    pub const fn new(min: T, max: T) -> Self {
        Self { min, max }
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> MinMax<U> {
        MinMax::new(convert(self.min), convert(self.max))
    }
}

impl<T: PartialOrd + Copy> MinMax<T> {
    pub fn is_reversed(&self) -> bool {
        self.min > self.max
    }

    pub fn ordered(self) -> Self {
        if self.is_reversed() {
            Self::new(self.max, self.min)
        } else {
            self
        }
    }
}

impl MinMax<f32> {
    /// A range that reaches infinity, which the game cannot draw from.
    pub fn is_endless(&self) -> bool {
        self.min != self.max && (self.min.is_infinite() || self.max.is_infinite())
    }
}

/// One row of an info: a type of star or of dust cloud.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointType {
    pub rgb: [u8; 3],
    pub size: MinMax<f32>,
    /// 0 to 255 is the meaningful range; the game does not check it.
    pub brightness: MinMax<i16>,
    /// Always `None` for dust.
    pub max_visible_distance_ly: Option<i64>,
    pub weight: i32,
}

impl PointType {
    /// What the game falls back on when it has no type to pick.
    pub const fn built_in(point_kind: PointKind) -> Self {
        match point_kind {
            PointKind::Stars => Self {
                rgb: [255; 3],
                size: MinMax::new(0.15, 0.25),
                brightness: MinMax::new(100, 255),
                max_visible_distance_ly: Some(6_000_000),
                weight: 1,
            },
            PointKind::Dust => Self {
                rgb: [107; 3],
                size: MinMax::new(2.0, 7.0),
                brightness: MinMax::new(255, 255),
                max_visible_distance_ly: None,
                weight: 1,
            },
        }
    }

    /// Farther than this from the observer, a star of this type is hidden.
    pub fn reach_ly(&self) -> i64 {
        self.max_visible_distance_ly.unwrap_or(i64::MAX)
    }

    /// Whether the game throws when it picks this type.
    pub fn crashes(&self) -> bool {
        self.size.is_reversed() || self.size.is_endless() || self.brightness.is_reversed()
    }

    pub fn lod(&self) -> Lod {
        Lod::of_distance(self.reach_ly())
    }
}

/// A list of types. Their order matters to the game.
#[derive(Clone, Debug, PartialEq)]
pub struct Info {
    pub point_kind: PointKind,
    pub types: Vec<PointType>,
}

impl Info {
    /// What a field uses when its reference is absent, names nothing, or names a rejected file.
    pub fn fallback(point_kind: PointKind) -> Self {
        Self {
            point_kind,
            types: vec![PointType::built_in(point_kind)],
        }
    }

    pub fn of_preset(point_kind: PointKind, preset: &Preset) -> Self {
        Self::of_text(point_kind, preset.text)
    }

    /// For text that comes with the program, and so has no faults to report.
    pub fn of_text(point_kind: PointKind, text: &str) -> Self {
        let source = Source::in_dialect(text.as_bytes(), Dialect::Json);
        match source.root() {
            Some(root) => read_info(root, point_kind, &mut Problems::default()).info,
            None => Self::fallback(point_kind),
        }
    }
}
