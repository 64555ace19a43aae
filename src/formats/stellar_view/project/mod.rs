//! A pack as one sky: starting it from a preset, its outline, the changes that are made from that
//! outline, and what its dimension needs in the game.

mod adding;
mod changes;
mod copying;
mod dimension;
mod hiding;
mod new_sky;
mod outline;
mod presets;
mod reparenting;

pub use adding::preset_in_own_sky;
pub use changes::{OutlineCommand, PlannedCommand};
pub use dimension::{DimensionNeeds, teleport_command, write_trial_pack};
pub use hiding::hiding_edits;
pub use new_sky::{NewSky, PackFiles};
pub use outline::{Origin, OutlineEntry, PackOutline, SkyItem};
pub use presets::SKY_PRESETS;
