//! Starwright: design star fields, star clusters and asteroids by eye.
//!
//! `docs/architecture.md` is the map of these modules.

pub mod app;
pub mod celestia;
pub mod cli;
pub mod cluster;
pub mod disk;
pub mod export;
pub mod kinds;
pub mod links;
pub mod progress;
pub mod render;
pub mod scene;
pub mod schema;
pub mod stellar_view;
pub mod syntax;
pub mod text;
pub mod ui;
pub mod workspace;
