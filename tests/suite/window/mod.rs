//! The window, as a user meets it.

mod editing;
mod real;
mod sessions;
mod snapshots;
