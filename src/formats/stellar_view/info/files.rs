//! The keys of the two info formats. The rest of the program sees both as a list of `PointType`.

use super::fields::{DUST, Descriptor, MAX_TYPES, STARS};
use super::{Info, MinMax, PointKind, PointType, Weight};
use crate::base::schema::{Field, Object, Record, Value, document_text, record};
use crate::base::syntax::{Diagnostic, Edit, Literal, Node};
use crate::formats::stellar_view::colour::{RGB, Rgb};

record! {
    pub struct StarInfoFile as "Star Info" {
        star_types: Vec<StarType> = Field::required("star_types", "Star types")
            .item_count(0, MAX_TYPES)
            .example((|| vec![PointType::built_in(PointKind::Stars).into()]) as fn() -> _)
            .help("What a star may look like. Their order matters to the game."),
    }
}

record! {
    pub struct DustInfoFile as "Dust Cloud Info" {
        dust_cloud_types: Vec<DustType> = Field::required("dust_cloud_types", "Dust types")
            .item_count(0, MAX_TYPES)
            .example((|| vec![PointType::built_in(PointKind::Dust).into()]) as fn() -> _)
            .help("What a cloud may look like. Their order matters to the game."),
    }
}

record! {
    pub struct StarType as "star type" {
        rgb: Rgb = RGB,
        min_size: f32 = STARS.size[0],
        max_size: f32 = STARS.size[1],
        min_brightness: i16 = STARS.brightness[0],
        max_brightness: i16 = STARS.brightness[1],
        max_visible_distance: Option<i64> = Field::optional("max_visible_distance", "Visible to")
            .unit("ly")
            .slider(1e4, 2e7)
            .logarithmic()
            .example(10_000_000)
            .help(
                "A star farther away than this is hidden. It also sets the level of detail: LOD1 \
                 from 10 million ly, LOD2 from 5 million, and LOD3 below that or when left out."
            ),
        weight: Weight = Weight::FIELD,
    }
    check = |row: &mut StarType, object| {
        *row = checked(row.clone().into(), PointKind::Stars, object).into();
    };
}

record! {
    pub struct DustType as "dust type" {
        rgb: Rgb = RGB,
        min_size: f32 = DUST.size[0],
        max_size: f32 = DUST.size[1],
        min_brightness: i16 = DUST.brightness[0],
        max_brightness: i16 = DUST.brightness[1],
        weight: Weight = Weight::FIELD,
    }
    check = |row: &mut DustType, object| {
        *row = checked(row.clone().into(), PointKind::Dust, object).into();
    };
}

/// Reports the ranges that the game cannot draw from. A range with an unreadable end is replaced
/// by the built-in one, since half of it could stand the wrong way round.
fn checked(row: PointType, point_kind: PointKind, object: &mut Object) -> PointType {
    let Descriptor {
        size, brightness, ..
    } = point_kind.descriptor();
    let built_in = PointType::built_in(point_kind);
    let mut row = PointType {
        brightness: checked_range(row.brightness, brightness, object)
            .unwrap_or(built_in.brightness),
        ..row
    };
    if row.size.is_endless() {
        let message = "A size is too large to be finite, so the game crashes on this type";
        object
            .problems
            .push(Diagnostic::error(object.node.head(), message));
    } else {
        row.size = checked_range(row.size, size, object).unwrap_or(built_in.size);
    }
    row
}

fn checked_range<T: Value>(
    range: MinMax<T>,
    [min, max]: &[Field<T>; 2],
    object: &mut Object,
) -> Option<MinMax<T>> {
    if !object.is_rejected() && !range.is_reversed() {
        return Some(range);
    }
    let is_number = |node: &Node| node.as_number().is_some();
    let low = object.node.get(min.key).filter(is_number)?;
    let high = object.node.get(max.key).filter(is_number)?;
    if range.is_reversed() {
        let message = format!(
            "`{}` ({}) is above `{}` ({}): the file loads, but the game crashes when it picks \
             this type",
            min.key,
            range.min.spelt(),
            max.key,
            range.max.spelt()
        );
        let swap = [Edit::replace(low, high), Edit::replace(high, low)];
        object
            .problems
            .push(Diagnostic::error(low.span(), message).fix("Swap them", swap));
    }
    Some(range)
}

impl From<DustType> for PointType {
    fn from(row: DustType) -> Self {
        Self {
            rgb: row.rgb.into(),
            size: MinMax::new(row.min_size, row.max_size),
            brightness: MinMax::new(row.min_brightness, row.max_brightness),
            max_visible_distance_ly: None,
            weight: row.weight.0,
        }
    }
}

impl From<StarType> for PointType {
    fn from(row: StarType) -> Self {
        Self {
            rgb: row.rgb.into(),
            size: MinMax::new(row.min_size, row.max_size),
            brightness: MinMax::new(row.min_brightness, row.max_brightness),
            max_visible_distance_ly: row.max_visible_distance,
            weight: row.weight.0,
        }
    }
}

impl From<PointType> for DustType {
    fn from(row: PointType) -> Self {
        Self {
            rgb: row.rgb.into(),
            min_size: row.size.min,
            max_size: row.size.max,
            min_brightness: row.brightness.min,
            max_brightness: row.brightness.max,
            weight: Weight(row.weight),
        }
    }
}

impl From<PointType> for StarType {
    fn from(row: PointType) -> Self {
        Self {
            rgb: row.rgb.into(),
            min_size: row.size.min,
            max_size: row.size.max,
            min_brightness: row.brightness.min,
            max_brightness: row.brightness.max,
            max_visible_distance: row.max_visible_distance_ly,
            weight: Weight(row.weight),
        }
    }
}

impl PointType {
    /// A dust type is spelt as a star type with no distance is, so this serves both.
    pub fn literal(&self) -> Literal {
        StarType::from(*self).literal()
    }
}

impl Info {
    pub fn literal(&self) -> Literal {
        let types = Literal::list(self.types.iter().map(PointType::literal));
        Literal::object([(self.point_kind.descriptor().list_key, types)])
    }

    /// A whole file, with a row to a line as in the mod's own.
    pub fn file_text(&self) -> Vec<u8> {
        document_text(&self.literal())
    }
}
