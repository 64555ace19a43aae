//! What Celestia does with its files.

pub mod catalogue;
pub mod cmod;
mod grid;
mod measures;
mod mesh;
mod model;
pub mod names;
mod noise;
mod rock_texture;

pub use measures::{Relief, volume};
pub use model::{MAX_OCTAVES, MAX_VERTICES, Model};
pub use noise::Noise;
pub use rock_texture::rock_texture;
