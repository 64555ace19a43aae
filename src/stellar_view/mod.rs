//! What the Minecraft mod Stellar View does with its files.

pub mod info;
