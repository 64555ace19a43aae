//! What can be typed on the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, FromArgMatches, Parser, Subcommand, ValueHint};

use super::flags;
use super::new_sky::SKY;
use crate::base::scene::MAX_IMAGE_SIDE;
use crate::base::schema::Preset;
use crate::base::syntax::Pointer;
use crate::formats::resource_pack::version::GameVersion;
use crate::formats::stellar_view::project::SKY_PRESETS;
use crate::kinds;
use crate::workspace::AnyKind;

const EXIT_STATUS: &str = "Exit status: 0 done (warnings allowed), 1 the input has errors or is past a limit, 2 wrong usage or I/O failure.";

#[derive(Parser)]
#[command(name = "starwright", version, about, after_help = EXIT_STATUS)]
pub struct Arguments {
    /// Files, folders or zips to open in the window
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// A pack, folder or jar beneath the input's own; may repeat, topmost first
    #[arg(long = "with", value_name = "PACK", global = true)]
    pub base_packs: Vec<PathBuf>,

    #[command(subcommand)]
    pub task: Option<Task>,
}

#[derive(Subcommand)]
pub enum Task {
    /// Write a new document from a preset, or with `sky` a whole pack
    #[command(after_help = preset_list())]
    New {
        #[arg(value_parser = PossibleValuesParser::new(things_to_start()))]
        kind: String,
        #[command(flatten)]
        output: Output,
        /// One of those listed below [default: the first]
        #[arg(long, value_name = "NAME")]
        preset: Option<String>,
    },
    /// Report the problems of files, folders, zips and jars
    Check {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// The Minecraft version to judge by [default: the pack's own]
        #[arg(long, value_name = "VERSION")]
        pack_version: Option<GameVersion>,
    },
    /// Print the designed and the in-game share of each type of a Star Info or Dust Cloud Info
    Odds {
        info: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Change one value and no other byte
    Set {
        file: PathBuf,
        /// Such as /star_types/0/weight or /Size/1
        pointer: Pointer,
        /// A number, true, false, a list, an object or text
        #[arg(allow_hyphen_values = true)]
        value: String,
        /// Write the value even if it makes a new error
        #[arg(long)]
        force: bool,
    },
    /// Export a document, or zip a pack
    #[command(after_help = format_list())]
    Export(ExportArguments),
    /// Draw a document's preview as a PNG
    Render(RenderArguments),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

impl Task {
    pub fn pack_version(&self) -> Option<GameVersion> {
        match self {
            Self::Check { pack_version, .. } => *pack_version,
            Self::Export(export) => export.pack_version,
            Self::Render(render) => render.pack_version,
            _ => None,
        }
    }
}

#[derive(Args)]
pub struct ExportArguments {
    /// A document, or a resource pack
    pub input: PathBuf,
    #[command(flatten)]
    pub output: Output,
    /// Needed only where the output's extension does not tell
    #[arg(long)]
    pub format: Option<String>,
    /// The Minecraft version to export for [default: the pack's own, or else 1.21.1]
    #[arg(long, value_name = "VERSION")]
    pub pack_version: Option<GameVersion>,
    /// Zip a pack even though it has errors
    #[arg(long)]
    pub allow_errors: bool,
}

#[derive(Args)]
pub struct RenderArguments {
    /// A document, or a resource pack
    pub input: PathBuf,
    #[command(flatten)]
    pub output: Output,
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = parse_size)]
    pub size: [u64; 2],
    /// Add names, counts and a scale bar, as the window does
    #[arg(long)]
    pub labels: bool,
    /// The Minecraft version whose overlays count [default: the pack's own]
    #[arg(long, value_name = "VERSION")]
    pub pack_version: Option<GameVersion>,
}

#[derive(Args)]
pub struct Output {
    /// Where to write
    #[arg(short = 'o', long = "output", value_name = "OUT", value_hint = ValueHint::AnyPath)]
    pub out: PathBuf,
    /// Replace a document, or write into a folder that is not empty
    #[arg(long)]
    pub force: bool,
}

fn parse_size(text: &str) -> Result<[u64; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([parse_side(width)?, parse_side(height)?]));
    sides.ok_or_else(|| {
        format!("expected a size such as 1920x1080, from 1 to {MAX_IMAGE_SIDE} pixels a side")
    })
}

fn parse_side(text: &str) -> Option<u64> {
    text.parse().ok().filter(|side| *side > 0)
}

fn things_to_start() -> impl Iterator<Item = &'static str> {
    let kinds = kinds::all().iter().map(|kind| kind.about().name);
    [SKY].into_iter().chain(kinds)
}

fn help_row(heading: &str, names: &[&str]) -> String {
    format!("\n  {heading:<13} {}", names.join(", "))
}

fn preset_list() -> String {
    let names = |presets: &[Preset]| Vec::from_iter(presets.iter().map(|preset| preset.name));
    let mut list = format!("Presets:{}", help_row(SKY, &names(SKY_PRESETS)));
    for about in kinds::all().iter().map(|kind| kind.about()) {
        list += &help_row(about.name, &names(about.presets));
    }
    list
}

fn format_list() -> String {
    let mut list = "Formats:".to_owned();
    for kind in kinds::all() {
        list += &help_row(kind.about().name, &format_names(*kind));
    }
    list
}

/// The name of the format that zips the pack a document lies in.
pub const PACK_FORMAT: &str = "zip";

pub fn format_names(kind: &dyn AnyKind) -> Vec<&'static str> {
    let about = kind.about();
    let mut names: Vec<_> = about.formats.iter().map(|format| format.name).collect();
    if about.pack_folder.is_some() {
        names.push(PACK_FORMAT);
    }
    names
}

impl Arguments {
    pub fn from_words(words: &[OsString]) -> Result<Self, clap::Error> {
        Self::from_arg_matches(&flags::command().try_get_matches_from(words)?)
    }
}
