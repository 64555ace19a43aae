//! What the Minecraft mod Stellar View does with its files.

pub mod ids;
pub mod info;
pub mod packs;
