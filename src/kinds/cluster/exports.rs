//! The formats that a cluster is exported in, and which edition each is.

use crate::base::progress::Outcome;
use crate::base::text::abridged;
use crate::base::writers::{Sink, svg};
use crate::formats::cluster::booklet::{self, Paper};
use crate::formats::cluster::diagram::Diagram;
use crate::formats::cluster::document::ClusterDocument;
use crate::formats::cluster::export::handouts::BookletPrinter;
use crate::formats::cluster::export::{
    addon, constellation, handouts, json, tables, wrong_request,
};
use crate::formats::cluster::map::Map;
use crate::formats::cluster::routes::Routes;
use crate::formats::cluster::{Audience, Edition};
use crate::kinds::export_formats::{bundle, file};
use crate::render::pdf;
use crate::workspace::{Format, Request};

const TABLES: &str = "Tables and data";
const GAMES: &str = "For Celestia or Minecraft";

pub const MAP: Format = file("svg", "Printable map", "svg").taking(&["player"]);
pub const BOOKLET: Format = file("pdf", "Booklet", "pdf").taking(&["player", "paper"]);
pub const SYSTEMS: Format = file("csv", "Table of systems", "csv")
    .in_submenu(TABLES)
    .taking(&["player"]);
pub const PLANETS: Format = file("planets-csv", "Table of planets and deposits", "csv")
    .in_submenu(TABLES)
    .taking(&["player"]);
pub const DIAGRAM: Format =
    file("system-svg", "Diagram of a system", "svg").taking(&["player", "system"]);
/// It takes `--player` only to refuse it with the reason, which the window needs too.
pub const JSON: Format = file("json", "The whole cluster", "json")
    .in_submenu(TABLES)
    .taking(&["player"]);
pub const ADDON: Format = bundle("addon", "Celestia add-on")
    .in_submenu(GAMES)
    .taking(&["player"]);
pub const PACK: Format = bundle("pack", "Stellar View pack")
    .in_submenu(GAMES)
    .taking(&["player", "pack-version"]);
pub const HANDOUTS: Format = bundle("handouts", "Players' booklets, maps and tables")
    .in_submenu("Handouts")
    .taking(&["player", "paper"]);

pub const FORMATS: &[Format] = &[
    MAP, BOOKLET, SYSTEMS, PLANETS, DIAGRAM, JSON, ADDON, PACK, HANDOUTS,
];

pub const JSON_IS_SECRET: &str = "The JSON holds the whole cluster, so it has no player's version. Export it for the game master";

#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "cluster")]
pub struct ClusterOptions {
    /// Cluster: only what this player may see, or with `party` what all of them may
    #[arg(long, value_name = "N|party")]
    pub player: Option<Audience>,
    /// Cluster: the system to draw, for --format system-svg
    #[arg(long, value_name = "NAME")]
    pub system: Option<String>,
    /// Cluster: the paper of a PDF booklet, which is A4 by default
    #[arg(long, value_name = "a4|letter")]
    pub paper: Option<Paper>,
}

impl ClusterOptions {
    pub fn audience(&self) -> Audience {
        self.player.unwrap_or_default()
    }
}

/// Says in a file's name whom it is for, so that the game master's is not sent out by mistake.
pub fn edition_name(format: Option<&Format>, options: &ClusterOptions) -> Option<String> {
    if format == Some(&PACK) {
        // There is only the one edition, which anyone may have.
        return None;
    }
    Some(options.audience().to_string())
}

pub fn write(
    document: &ClusterDocument,
    format: &Format,
    request: &Request<ClusterOptions>,
    sink: &mut dyn Sink,
) -> Outcome<()> {
    let Request {
        options, progress, ..
    } = *request;
    let cluster = &document.generate(progress)?;
    let edition = &Edition::new(cluster, options.audience())?;
    let paper = options.paper.unwrap_or_default();
    match *format {
        MAP => {
            let map = Map::new(edition, &Routes::new(edition, progress)?, progress)?;
            svg::write(&map.drawing, sink.file("map.svg")?)
        }
        BOOKLET => {
            let book = booklet::make(edition, &Routes::new(edition, progress)?, paper, progress)?;
            pdf::write(&book, sink.file("booklet.pdf")?, progress)
        }
        SYSTEMS => tables::write_systems(edition, sink.file("systems.csv")?, progress),
        PLANETS => tables::write_planets(edition, sink.file("planets.csv")?, progress),
        DIAGRAM => write_diagram(edition, options.system.as_deref(), sink),
        JSON if !edition.audience.sees_secrets() => Err(wrong_request(JSON_IS_SECRET)),
        JSON => json::write(cluster, sink.file("cluster.json")?, progress),
        ADDON => addon::write(edition, &document.rock, sink, progress),
        PACK => {
            let minecraft = request.pack_version().unwrap_or(cluster.design.minecraft);
            constellation::write(cluster, minecraft, sink, progress)
        }
        HANDOUTS => {
            let printer = BookletPrinter {
                paper,
                write_pdf: pdf::write,
            };
            handouts::write(cluster, edition.audience, printer, sink, progress)
        }
        _ => Err(wrong_request(format!(
            "A cluster has no {} export",
            format.name
        ))),
    }
}

fn write_diagram(edition: &Edition, name: Option<&str>, sink: &mut dyn Sink) -> Outcome<()> {
    let Some(name) = name else {
        return Err(wrong_request(
            "Select a system to draw, or name it with --system",
        ));
    };
    let mut systems = edition.systems();
    let Some(system) = systems.find(|system| system.name.eq_ignore_ascii_case(name)) else {
        return Err(wrong_request(format!(
            "No system is named \"{}\"",
            abridged(name)
        )));
    };
    let diagram = Diagram::new(edition, system);
    svg::write(&diagram.drawing, sink.file("system.svg")?)
}
