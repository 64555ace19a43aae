//! Coordinates and distances as they are printed.

use crate::base::digits::round_step_above;
use crate::formats::cluster::Position;

/// A height or coordinate with its sign, to a tenth of a light year.
pub fn signed(light_years: f64) -> String {
    let rounded = (light_years * 10.0).round() / 10.0;
    if rounded > 0.0 {
        format!("+{rounded}")
    } else if rounded < 0.0 {
        format!("−{}", -rounded)
    } else {
        "0".to_owned()
    }
}

/// Such as "x −6, y +2, z 0".
pub fn coordinates(position: Position) -> String {
    let [x, y, z] = position.to_array().map(signed);
    format!("x {x}, y {y}, z {z}")
}

/// A distance in light years, without its unit.
pub fn length(light_years: f64) -> String {
    format!("{light_years:.1}")
}

/// Between range rings: 1, 2 or 5 times a power of ten, giving at most five rings.
pub fn ring_step_ly(radius_ly: i32) -> i32 {
    round_step_ly(radius_ly as f32 / 5.0)
}

/// The least whole step of 1, 2 or 5 times a power of ten that is at least this long.
pub fn round_step_ly(least: f32) -> i32 {
    round_step_above(least.max(1.0).into()).map_or(i32::MAX, |step| step as i32)
}
