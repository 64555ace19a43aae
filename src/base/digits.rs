//! Rounding, so that a computed number reads well in a file.

/// Rounded to this many decimal digits.
pub fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.0$e}", digits - 1)
        .parse()
        .unwrap_or(number)
}

/// [`significant`], for the 32-bit numbers of a model.
pub fn rounded(number: f32, digits: usize) -> f32 {
    significant(number.into(), digits) as f32
}

/// Rounded to this many places after the point.
pub fn to_decimals(number: f32, places: u32) -> f32 {
    let scale = 10_u32.pow(places) as f32;
    // Adding 0 turns −0 into 0.
    (number * scale).round() / scale + 0.0
}
