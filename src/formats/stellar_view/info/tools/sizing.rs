//! Fitting new dust to the galaxy that it is for.
//!
//! The sizes of clouds are tuned to their galaxy's distance, and larger ones would burn out its
//! arms. Stars are far too small for that, so they are left as they are.

use super::tidy_size;
use crate::formats::stellar_view::info::{Info, PointKind, PointType};

/// For types with no sizes of their own. They take the size and brightness of the commonest type
/// that they replace.
pub fn sized_like(replaced: &Info, mut types: Vec<PointType>) -> Vec<PointType> {
    let commonest = replaced.types.iter().max_by_key(|row| row.weight);
    if let (PointKind::Dust, Some(commonest)) = (replaced.point_kind, commonest) {
        for row in &mut types {
            row.size = commonest.size;
            row.brightness = commonest.brightness;
        }
    }
    types
}

/// For types whose sizes are part of their design. They are scaled alike, until their clouds cover
/// as much of the sky as those that they replace.
pub fn scaled_like(replaced: &Info, mut types: Vec<PointType>) -> Vec<PointType> {
    let scale = (mean_area(&replaced.types) / mean_area(&types)).sqrt();
    if replaced.point_kind == PointKind::Dust && scale.is_normal() {
        for row in &mut types {
            row.size = row.size.map(|size| tidy_size(f64::from(size) * scale));
        }
    }
    types
}

fn mean_area(types: &[PointType]) -> f64 {
    let mut weighted_area = 0.0;
    let mut total_weight = 0.0;
    for row in types {
        let size = f64::from(row.size.min.midpoint(row.size.max));
        weighted_area += size * size * f64::from(row.weight);
        total_weight += f64::from(row.weight);
    }
    weighted_area / total_weight
}
