//! The part of the New sky question that an empty pack lacks: which sky, and for which dimension.

use std::rc::Rc;

use egui::{Label, Ui};

use crate::app::start_screen::{TileGrid, TileSubject, Tiles};
use crate::base::schema::Preset;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::project::{DimensionNeeds, NewSky};
use crate::render::Gpu;
use crate::ui::theme::{self, GAP};
use crate::ui::{Described, text_box, widgets};

const OVERWORLD: &str = "minecraft:overworld";
const MINECRAFTS_DIMENSIONS: [(&str, &str); 3] = [
    ("Overworld", OVERWORLD),
    ("End", "minecraft:the_end"),
    ("Nether", "minecraft:the_nether"),
];
/// Room for the longest explanation, so that the buttons beneath it stay put while the user types.
const EXPLANATION_HEIGHT: f32 = 52.0;

pub struct SkyChoice {
    pub preset: &'static Preset,
    /// `None` for a dimension of the pack's own, which follows the name of the pack.
    typed_dimension: Option<String>,
    tiles: Tiles,
}

impl SkyChoice {
    pub fn new(preset: &'static Preset) -> Self {
        Self {
            preset,
            // The Overworld is the one that shows in the user's worlds with no further step.
            typed_dimension: Some(OVERWORLD.to_owned()),
            tiles: Tiles::default(),
        }
    }

    pub fn dimension(&self, pack_name: &str) -> Result<Id, &'static str> {
        match &self.typed_dimension {
            Some(typed) => NewSky::parse_dimension(typed.trim()),
            None => Ok(NewSky::own_dimension(pack_name)),
        }
    }

    pub fn cards_ui(&mut self, ui: &mut Ui, gpu: Option<&Rc<Gpu>>) {
        let grid = TileGrid {
            subject: TileSubject::Sky,
            presets: TileSubject::Sky.presets(),
            columns: 4,
            chosen: Some(self.preset),
        };
        if let Some(clicked) = self.tiles.show(ui, gpu, &grid) {
            self.preset = clicked;
        }
        ui.add(Label::new(egui::RichText::new(self.preset.summary).weak()).truncate());
        ui.add_space(GAP);
    }

    pub fn dimension_ui(&mut self, ui: &mut Ui, pack_name: &str) {
        let tip = "The id of the dimension that gets this sky, as /execute in takes it";
        let own = NewSky::own_dimension(pack_name).to_string();
        let mut text = self.typed_dimension.clone().unwrap_or(own.clone());
        let mut choices = vec![(own.clone(), "My own", "A new dimension, or a mod's")];
        choices.extend(MINECRAFTS_DIMENSIONS.map(|(title, id)| (id.to_owned(), title, id)));

        widgets::row(ui, "Dimension", tip, |ui| {
            text_box(ui, "Dimension", &mut text, |editor| {
                editor.desired_width(230.0)
            })
            .tip(tip);
            widgets::segmented(ui, &mut text, &choices);
        });
        self.typed_dimension = (text != own).then_some(text);
    }

    pub fn explanation_ui(&self, ui: &mut Ui, pack_name: &str) {
        ui.add_space(GAP / 2.0);
        ui.vertical(|ui| {
            ui.set_min_height(EXPLANATION_HEIGHT);
            match self.dimension(pack_name) {
                Ok(dimension) => {
                    let needs = DimensionNeeds::in_new_pack(&dimension, pack_name);
                    let mut text = needs.explanation(&dimension);
                    if needs == DimensionNeeds::DataPack {
                        text += " “Try it in the game” will make such a data pack for you.";
                    }
                    ui.add(Label::new(widgets::message(ui, &text)).wrap())
                }
                Err(rule) => {
                    ui.colored_label(theme::palette(ui).error, format!("Not an id: {rule}."))
                }
            };
        });
    }
}
