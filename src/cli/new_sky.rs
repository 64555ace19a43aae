//! `new sky`, which writes a whole pack.

use clap::{Args, FromArgMatches};

use super::arguments::Output;
use super::tasks::find_preset;
use super::{Done, Session, Stop, flags, say};
use crate::base::text::{file_name, has_extension};
use crate::formats::resource_pack::ids::Id;
use crate::formats::resource_pack::version::GameVersion;
use crate::formats::stellar_view::project::{
    DimensionNeeds, NewSky, SKY_PRESETS, teleport_command,
};
use crate::kinds::stellar_view::trial_pack::TRIAL_PACK;
use crate::workspace::create_sky;

/// What `new` takes in place of a kind's name.
pub const SKY: &str = "sky";

#[derive(Args)]
pub struct NewSkyFlags {
    /// The dimension that gets the sky [default: FOLDER:world]
    #[arg(long, value_name = "NS:NAME", value_parser = NewSky::parse_dimension, help_heading = "Sky")]
    dimension: Option<Id>,
    /// The Minecraft version that the pack is for [default: 1.21.1]
    #[arg(long, value_name = "VERSION", help_heading = "Sky")]
    pack_version: Option<GameVersion>,
}

impl Session<'_> {
    pub(super) fn new_sky(&self, output: &Output, preset: Option<&str>) -> Done {
        let preset = find_preset(SKY, SKY_PRESETS, preset)?;
        let matches = flags::of_new(NewSkyFlags::augment_args, self.words)?.unwrap_or_default();
        let flags = NewSkyFlags::from_arg_matches(&matches).map_err(Stop::Clap)?;
        if has_extension(&output.out, "zip") {
            let advice = "A new sky is a folder; `export FOLDER -o OUT.zip` zips it";
            return Err(Stop::Trouble(advice.to_owned()));
        }

        let to = self.destination(output);
        let mut sky = NewSky::named(preset, &file_name(&to.path));
        sky.dimension = flags.dimension.unwrap_or(sky.dimension);
        sky.version = flags.pack_version.unwrap_or_default();
        create_sky(&sky, &to)?;

        let needs = DimensionNeeds::in_new_pack(&sky.dimension, &sky.name);
        say(needs.explanation(&sky.dimension));
        if needs == DimensionNeeds::DataPack {
            say(format_args!(
                "To try the sky in a new world, make a data pack with\n  \
                 starwright export \"{}\" -o trial.zip --format {}\n\
                 and go there with\n  {}",
                output.out.display(),
                TRIAL_PACK.name,
                teleport_command(&sky.dimension)
            ));
        }
        Ok(())
    }
}
