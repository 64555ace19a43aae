//! Rounding, so that a computed number reads well in a file or on a scale.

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

/// The least round step that is at least this long. `None` if the length is not a positive number.
pub fn round_step_above(least: f64) -> Option<f64> {
    round_steps_near(least).find(|&step| step >= least)
}

/// The greatest round step that is at most this long.
pub fn round_step_below(most: f64) -> Option<f64> {
    round_steps_near(most).rfind(|&step| step <= most)
}

/// A round step is 1, 2 or 5 times a power of ten. These lie on both sides of the length, in order.
fn round_steps_near(length: f64) -> impl DoubleEndedIterator<Item = f64> {
    let power = libm::exp10(libm::log10(length).floor());
    let steps = [0.5, 1.0, 2.0, 5.0, 10.0].map(|digit| digit * power);
    steps.into_iter().filter(|step| step.is_normal())
}

#[cfg(test)]
mod tests {
    use super::{round_step_above, round_step_below};

    #[test]
    fn round_steps_lie_on_either_side_of_a_length() {
        for (length, below, above) in [(0.3, 0.2, 0.5), (7.0, 5.0, 10.0), (1e3, 1e3, 1e3)] {
            assert_eq!(round_step_below(length), Some(below));
            assert_eq!(round_step_above(length), Some(above));
        }
        for length in [0.0, -1.0, f64::NAN, f64::INFINITY] {
            assert_eq!(round_step_above(length), None);
        }
    }
}
