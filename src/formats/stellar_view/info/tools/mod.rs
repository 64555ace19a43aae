//! Ways to design a list of types, for stars and for dust alike.
//!
//! Each tool is a function from types to types. `TypeList` turns its result into edits of the file.

mod age;
mod picture;
mod ramp;
mod shares;
mod shift;
mod sizing;
mod type_list;

pub use age::{AGE_MYR, types_by_age};
pub use picture::{PICTURE_TYPES, PictureColours};
pub use ramp::{RAMP_STEPS, Ramp, RampPath};
pub use shares::{ShareRequest, with_matching_weights, with_shares};
pub use shift::Shift;
pub use sizing::{scaled_like, sized_like};
pub use type_list::{SortKey, TypeList, copied_types, pasted_types};

/// Sizes that a tool makes are rounded to three significant digits, so that the file stays readable.
pub fn tidy_size(size: f64) -> f32 {
    crate::base::digits::significant(size, 3) as f32
}
