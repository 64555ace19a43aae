//! What the Minecraft mod Stellar View does with its files.

pub mod generator;
pub mod ids;
pub mod info;
pub mod java_random;
pub mod mcmeta;
pub mod packs;
pub mod placement;
pub mod renaming;
