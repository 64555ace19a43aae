//! The kinds of document that the Minecraft mod Stellar View reads, and their editors.

pub mod body;
mod exposure;
mod galaxy_inset;
mod galaxy_picture;
mod galaxy_preview;
pub mod info;
mod knobs;
mod neighbours;
mod picked_point;
mod placing;
mod sky_marks;
pub mod sky_picture;
mod sky_view;
pub mod star_field;
mod textures;
pub mod trial_pack;
mod units;
