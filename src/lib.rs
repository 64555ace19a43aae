//! Starwright: design star fields, star clusters and asteroids by eye.
//!
//! `docs/architecture.md` is the map of these modules.

pub mod celestia;
pub mod cluster;
pub mod export;
pub mod progress;
pub mod scene;
pub mod stellar_view;
pub mod text;
