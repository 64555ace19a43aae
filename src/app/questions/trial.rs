//! How to see a dimension's sky in the game, with the offer of a data pack that makes the dimension.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Label, RichText, Ui};

use super::parts::{Answer, Buttons, close_button_ui};
use crate::app::action::Action;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::project::{DimensionNeeds, teleport_command};
use crate::kinds::stellar_view::sky_picture::SkyOptions;
use crate::kinds::stellar_view::trial_pack::TRIAL_PACK;
use crate::ui::theme::GAP;
use crate::ui::{icons, widgets};
use crate::workspace::Library;

pub struct TrialPackQuestion {
    dimension: Id,
    pub view_center: PathBuf,
    needs: DimensionNeeds,
}

impl TrialPackQuestion {
    pub fn new(dimension: Id, view_center: PathBuf, library: &Library) -> Self {
        Self {
            needs: DimensionNeeds::of(&dimension, &library.links(Some(&view_center))),
            dimension,
            view_center,
        }
    }

    /// It exports the active document, which must be the view centre.
    pub(super) fn export_action(&self) -> Action {
        let options = SkyOptions {
            dimension: Some(self.dimension.clone()),
            ..SkyOptions::default()
        };
        Action::Export {
            format: &TRIAL_PACK,
            as_zip: true,
            options: Some(Arc::new(options)),
        }
    }

    pub(super) fn show(&self, ui: &mut Ui) -> Option<Answer> {
        let title = "Try it in the game";
        let explanation = self.needs.explanation(&self.dimension);
        widgets::mark_as_dialog(ui, title, &explanation);
        ui.label(RichText::new(title).heading().strong());
        paragraph_ui(ui, &explanation);
        ui.add_space(GAP);

        let steps = DimensionNeeds::trial_steps();
        if self.needs != DimensionNeeds::DataPack {
            paragraph_ui(ui, steps[0]);
            reload_note_ui(ui);
            return close_button_ui(ui);
        }

        paragraph_ui(
            ui,
            "If you have no such dimension yet, save a data pack with a flat one:",
        );
        for (number, step) in (1..).zip(steps) {
            ui.horizontal_top(|ui| {
                ui.strong(format!("{number}."));
                paragraph_ui(ui, step);
            });
        }
        self.command_ui(ui);
        reload_note_ui(ui);
        let tip = "A zip that makes the dimension, with these steps in its README.txt";
        Buttons::new(icons::FILE_ZIP, "Save the data pack…", tip).show(ui)
    }

    fn command_ui(&self, ui: &mut Ui) {
        let command = teleport_command(&self.dimension);
        widgets::card(ui, |ui| {
            ui.horizontal(|ui| {
                if widgets::icon_button(ui, icons::COPY, "Copy the command").clicked() {
                    ui.ctx().copy_text(command.clone());
                }
                ui.add(Label::new(RichText::new(&command).monospace()).wrap());
            });
        });
    }
}

fn paragraph_ui(ui: &mut Ui, text: &str) {
    ui.add(Label::new(widgets::message(ui, text)).wrap());
}

fn reload_note_ui(ui: &mut Ui) {
    let text = "The pack's folder belongs in the game's resourcepacks folder. After each save \
                here, F3+T in the game shows the change.";
    widgets::note(ui, text);
}
