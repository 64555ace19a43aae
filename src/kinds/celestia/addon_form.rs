//! What Celestia needs besides the shape: name, orbit, spin and family.

use std::sync::Arc;

use egui::Ui;

use super::note_rows::{checkbox_ui, number_ui, row_ui, text_edits, text_ui};
use super::{CmsExport, CmsOptions, texture};
use crate::base::syntax::Severity;
use crate::base::text::grouped;
use crate::formats::celestia::addon::{Addon, Contents, ModelFile};
use crate::formats::celestia::{Asteroid, Notes, names, notes, stock_bodies};
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::{Described, Form, icons, text_box, widgets};

pub fn ui(ui: &mut Ui, asteroid: &Asteroid, cx: &mut EditorContext) {
    let fields = Notes::FIELDS;
    let noted = &asteroid.notes;

    let form = &mut cx.form;
    if widgets::section(ui, "Body") {
        text_ui(ui, form, &fields.name, &names::usable(cx.name));
        parent_ui(ui, form);
        if noted.replaces_stock || noted.names_a_stock_body(cx.name) {
            checkbox_ui(ui, form, &fields.replaces_stock, noted.replaces_stock);
        }
    }

    if noted.replaces_stock && noted.family == 1 && noted.pinned.is_none() {
        widgets::note(
            ui,
            "It keeps the orbit and the spin of Celestia's own body.",
        );
    } else {
        if widgets::section(ui, "Orbit") {
            orbit_ui(ui, form, noted);
        }
        if widgets::section(ui, "Spin") {
            spin_ui(ui, form, noted);
        }
    }

    if widgets::section(ui, "Family") {
        number_ui(ui, form, &fields.family, noted.family);
        ui.add_enabled_ui(noted.family > 1, |ui| {
            let percent = noted.belt_width_percent;
            number_ui(ui, form, &fields.belt_width_percent, percent);
        });
    }
}

fn spin_ui(ui: &mut Ui, form: &mut Form, noted: &Notes) {
    let fields = Notes::FIELDS;
    checkbox_ui(ui, form, &fields.is_tidally_locked, noted.is_tidally_locked);
    ui.add_enabled_ui(!noted.is_tidally_locked, |ui| {
        number_ui(ui, form, &fields.rotation_hours, noted.rotation_hours);
    });
    number_ui(ui, form, &fields.axial_tilt, noted.axial_tilt);
}

/// A new parent may take the orbit's distance and period away, so it counts only when the box is
/// left. On the way from `Sol/Mars` to `Sol/Jupiter` the text may well read `Sol`.
fn parent_ui(ui: &mut Ui, form: &mut Form) {
    let field = &Notes::FIELDS.parent;
    row_ui(ui, form, field, |ui, form, written| {
        let written = written.unwrap_or_default();
        let draft_id = ui.id().with("draft");
        let draft = ui.data_mut(|data| data.remove_temp::<String>(draft_id));
        let mut parent = draft.unwrap_or(written.to_owned());

        let usual = field.default().unwrap_or_default();
        let response = text_box(ui, field.label, &mut parent, |editor| {
            editor.hint_text(usual)
        });
        let response = response.tip(field.help);
        // The box's own `has_focus` is false while another program is in front.
        if ui.memory(|memory| memory.has_focus(response.id)) {
            ui.data_mut(|data| data.insert_temp(draft_id, parent));
            return;
        }
        let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
        if !response.lost_focus() || is_cancelled || parent.trim() == written {
            return;
        }

        let text = form.tree().text();
        let mut edits = text_edits(text, field.key, &parent);
        // A distance in AU must not be taken for one in km.
        if means_a_body(parent.trim()) != means_a_body(written) {
            edits.extend(notes::remove(text, Notes::FIELDS.orbit_radius.key));
            edits.extend(notes::remove(text, Notes::FIELDS.orbit_period.key));
        }
        form.edit(field.change(), edits);
    });
}

/// A bare `Titan` is an error, but the orbit that goes with it is still one in km.
fn means_a_body(parent: &str) -> bool {
    names::is_body_path(parent) || stock_bodies::completed_path(parent).is_some()
}

fn orbit_ui(ui: &mut Ui, form: &mut Form, noted: &Notes) {
    let mut radius = Notes::FIELDS.orbit_radius.unit("AU").slider(0.1, 100.0);
    let mut period = Notes::FIELDS.orbit_period.unit("years");
    if noted.orbits_a_body() {
        radius = radius.unit("km").slider(1e3, 1e7);
        period = period.unit("days");
    }

    let orbit = noted.orbit();
    let saved_parent = form
        .saved()
        .and_then(|saved| notes::value(saved.text(), Notes::FIELDS.parent.key));
    let has_saved_units = means_a_body(&saved_parent.unwrap_or_default()) == noted.orbits_a_body();
    form.with_resets_if(has_saved_units, |form| {
        number_ui(ui, form, &radius, orbit.semi_major_axis);
        number_ui(ui, form, &period, orbit.period);
    });
    number_ui(ui, form, &Notes::FIELDS.eccentricity, orbit.eccentricity);
    number_ui(ui, form, &Notes::FIELDS.inclination, orbit.inclination);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum AddonContainer {
    #[default]
    Folder,
    Zip,
}

/// How the add-on is packed.
#[derive(Default)]
pub struct Packing {
    container: AddonContainer,
    file: ModelFile,
}

impl Packing {
    /// The add-on that the button would write.
    pub fn addon(&self, asteroid: &Asteroid, cx: &EditorContext) -> Addon {
        // A map that cannot be read is in the list of problems, and stops the export.
        let own_map = texture::named_in(&asteroid.notes, cx.links).unwrap_or_default();
        Addon {
            asteroid: match self.file {
                ModelFile::Cmod => asteroid.clone(),
                ModelFile::Cms => asteroid.bare(),
            },
            document_name: cx.name.to_owned(),
            surface: asteroid.notes.surface(own_map),
            file: self.file,
            contents: Contents::Chosen,
        }
    }

    pub fn choices_ui(&mut self, ui: &mut Ui, asteroid: &Asteroid, cx: &EditorContext) {
        if !widgets::section(ui, "Package") {
            return;
        }
        let models = [
            (ModelFile::Cmod, "CMOD", "Exactly the shape on screen"),
            (
                ModelFile::Cms,
                "CMS",
                "Tiny models, but Celestia places the bumps itself, and there is no normal map",
            ),
        ];
        widgets::row(ui, "Model", "The format of each body's mesh", |ui| {
            widgets::segmented(ui, &mut self.file, &models);
            let megabytes = self.addon(asteroid, cx).length().div_ceil(1_000_000);
            ui.weak(format!("about {} MB", grouped(megabytes)))
                .tip("How much room the models and their maps take");
        });
        if self.file == ModelFile::Cms
            && let Some(loss) = super::warnings::left_out_of_cms(asteroid)
        {
            widgets::callout(ui, Severity::Warning, loss, |_| {});
        }
        let containers = [
            (
                AddonContainer::Folder,
                "Folder",
                "Put it inside Celestia's extras folder, and it is installed",
            ),
            (
                AddonContainer::Zip,
                "Zip",
                "For sharing: unpack it into Celestia's extras folder",
            ),
        ];
        widgets::row(ui, "Written as", "What holds the add-on's files", |ui| {
            widgets::segmented(ui, &mut self.container, &containers);
        });
    }

    pub fn button_ui(&self, ui: &mut Ui, cx: &mut EditorContext) {
        let tip = "Write the model, its maps and its catalogue entry";
        if widgets::button(ui, icons::EXPORT, "Export add-on", tip).clicked() {
            cx.request(self.export_request(CmsExport::Addon(self.file)));
        }
    }

    pub fn export_request(&self, export: CmsExport) -> EditorRequest {
        EditorRequest::Export {
            format: export.format(),
            as_zip: self.container == AddonContainer::Zip,
            options: Arc::new(CmsOptions::default()),
        }
    }
}
