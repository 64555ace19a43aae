//! The Share page: booklets, maps and tables for the game master or a player, and the two games.

use std::sync::Arc;

use egui::Ui;

use super::{linked, schema_row_ui, warnings_ui};
use crate::formats::cluster::Audience;
use crate::formats::cluster::booklet::Paper;
use crate::formats::cluster::document::{
    CelestiaKeys, ClusterDocument, ClusterFile, SizedFields, SkyKeys, StellarViewKeys,
};
use crate::kinds::cluster::exports::{
    ADDON, BOOKLET, ClusterOptions, DIAGRAM, HANDOUTS, JSON, JSON_IS_SECRET, MAP, PACK, PLANETS,
    SYSTEMS,
};
use crate::kinds::cluster::focus::ClusterFocus;
use crate::kinds::cluster::world::World;
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::{icons, widgets};
use crate::workspace::Format;

const AUDIENCE_TIP: &str = "Who the preview and every export are for. A player sees the stars and \
    their own home: no notes, secret systems, other homes, other planets, deposits or seed.";

const PAPER_CHOICE: &str = "paper";
const PAPER_TIP: &str = "The paper that booklets are laid out for.";

/// The options for an export of what is on screen.
pub fn export_options(
    format: Option<&Format>,
    world: Option<&World>,
    focus: &ClusterFocus,
) -> ClusterOptions {
    let mut options = ClusterOptions {
        player: Some(focus.audience).filter(|audience| !audience.sees_secrets()),
        system: None,
        paper: Some(focus.paper),
    };
    if format == Some(&DIAGRAM)
        && let Some(world) = world
        && let Some(selected) = focus.system
    {
        options.system = Some(world.system(selected).name.clone());
    }
    options
}

pub fn audience_ui(ui: &mut Ui, world: &World, audience: &mut Audience, name: &str) {
    let players = world
        .analysis
        .starts
        .iter()
        .map(|start| Audience::Player(start.player));
    let choices = [Audience::GameMaster, Audience::Party]
        .into_iter()
        .chain(players);
    widgets::list(ui, name, AUDIENCE_TIP, audience, choices, audience_label);
}

fn audience_label(audience: Audience) -> String {
    match audience {
        Audience::GameMaster => "Game master".into(),
        Audience::Party => "All players".into(),
        Audience::Player(player) => format!("Player {player}"),
    }
}

/// The paper belongs to the user's printer, so it is kept with the settings and not in a document.
pub fn kept_paper(cx: &EditorContext) -> Paper {
    let kept = cx.kept_choices.get(PAPER_CHOICE);
    kept.and_then(|name| name.parse().ok()).unwrap_or_default()
}

fn paper_row_ui(ui: &mut Ui, cx: &mut EditorContext) {
    let mut paper = kept_paper(cx);
    widgets::row(ui, "Paper", PAPER_TIP, |ui| {
        let papers = Paper::ALL.map(|paper| (paper, paper.label(), PAPER_TIP));
        widgets::segmented(ui, &mut paper, &papers);
    });
    if paper != kept_paper(cx) {
        cx.request(EditorRequest::KeepChoice(
            PAPER_CHOICE,
            paper.label().to_owned(),
        ));
    }
}

/// The buttons that export what is on screen.
struct ExportButtons<'a> {
    world: Option<&'a World>,
    focus: &'a ClusterFocus,
}

impl ExportButtons<'_> {
    fn show(
        &self,
        ui: &mut Ui,
        cx: &mut EditorContext,
        format: &'static Format,
        icon: &str,
        label: &str,
    ) {
        if widgets::button(ui, icon, label, format.title).clicked() {
            cx.request(EditorRequest::Export {
                format,
                as_zip: *format == PACK,
                options: Arc::new(export_options(Some(format), self.world, self.focus)),
            });
        }
    }
}

pub fn show(
    ui: &mut Ui,
    document: &ClusterDocument,
    world: Option<&Arc<World>>,
    focus: &mut ClusterFocus,
    cx: &mut EditorContext,
) {
    if let Some(world) = world {
        widgets::row(ui, "For", AUDIENCE_TIP, |ui| {
            audience_ui(ui, world, &mut focus.audience, "Exports are for");
        });
    }
    paper_row_ui(ui, cx);
    let export = ExportButtons {
        world: world.map(Arc::as_ref),
        focus,
    };

    if widgets::section(ui, "Print") {
        ui.horizontal_wrapped(|ui| {
            export.show(ui, cx, &BOOKLET, icons::BOOK_OPEN, "Booklet…");
            export.show(ui, cx, &MAP, icons::MAP_TRIFOLD, "Map…");
            if focus.audience.sees_secrets() {
                export.show(ui, cx, &HANDOUTS, icons::USERS_THREE, "Every player's…");
            } else {
                export.show(ui, cx, &HANDOUTS, icons::USER, "Handout…");
            }
        });
    }

    if widgets::section(ui, "Tables") {
        ui.horizontal_wrapped(|ui| {
            export.show(ui, cx, &SYSTEMS, icons::TABLE, "Systems…");
            export.show(ui, cx, &PLANETS, icons::PLANET, "Planets…");
            const JSON_LABEL: &str = "Everything, as JSON…";
            if focus.audience.sees_secrets() {
                export.show(ui, cx, &JSON, icons::BRACKETS_CURLY, JSON_LABEL);
            } else {
                ui.disable();
                widgets::button(ui, icons::BRACKETS_CURLY, JSON_LABEL, JSON_IS_SECRET);
            }
        });
    }

    let root = cx.form.root();
    if widgets::section(ui, "Place in Earth's sky, for both games") {
        let sky = root.field(&ClusterFile::FIELDS.sky);
        for field in [
            SkyKeys::FIELDS.right_ascension_hours,
            SkyKeys::FIELDS.declination_degrees,
            SizedFields::of(&document.design).sky_distance,
        ] {
            cx.form.number_row(ui, &sky, &field);
        }
    }
    warnings_ui(ui, world);

    let is_open = widgets::section_with(ui, "Celestia", |ui| {
        export.show(ui, cx, &ADDON, icons::ROCKET, "Add-on…")
    });
    if is_open {
        linked::asteroid_row(ui, cx);
        let celestia = root.field(&ClusterFile::FIELDS.celestia);
        cx.form
            .number_row(ui, &celestia, &CelestiaKeys::FIELDS.asteroids_per_belt);
    }

    let is_open = widgets::section_with(ui, "Stellar View", |ui| {
        export.show(ui, cx, &PACK, icons::CUBE, "Resource pack…")
    });
    if is_open {
        let stellar_view = root.field(&ClusterFile::FIELDS.stellar_view);
        schema_row_ui::<StellarViewKeys>(
            ui,
            &stellar_view,
            StellarViewKeys::FIELDS.minecraft.key,
            cx,
        );
    }
}
