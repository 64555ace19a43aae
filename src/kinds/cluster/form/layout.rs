//! The Layout page: size, seed, placement, stars and dust.

use std::sync::Arc;

use egui::Ui;

use super::{linked, root_rows_ui, warnings_ui};
use crate::base::schema::{Field, Number};
use crate::base::text::counted;
use crate::formats::cluster::document::{
    ClusterDocument, ClusterFile, Seed, SizedFields, editing, reroll,
};
use crate::formats::cluster::fresh_seed;
use crate::formats::stellar_view::info::PointKind;
use crate::kinds::cluster::world::World;
use crate::kinds::{EditorContext, EditorRequest, WantedFile};
use crate::ui::{Form, ROW_END, icons, widgets};

pub fn show(
    ui: &mut Ui,
    document: &ClusterDocument,
    world: Option<&Arc<World>>,
    cx: &mut EditorContext,
) {
    let design = &document.design;
    let fields = ClusterFile::FIELDS;
    root_rows_ui(ui, &[fields.name.key, fields.players.key], cx);
    seed_row_ui(ui, design.seed, &mut cx.form);

    let is_open = widgets::section_with(ui, "Size and placement", |ui| {
        let tip = "The cluster then holds just the systems of a CSV file with the columns name, \
                   x, y and z. You can also drop the file on the window.";
        if widgets::button(ui, icons::TABLE, "Import table…", tip).clicked() {
            cx.request(EditorRequest::PickFile(WantedFile::SystemTable));
        }
    });
    if is_open {
        let sized = SizedFields::of(design);
        size_row_ui(ui, &sized.radius, &mut cx.form);
        size_row_ui(ui, &sized.stars, &mut cx.form);
        let width = 2 * design.size.radius_ly;
        if design.size.stars == 0 {
            let systems = counted(design.active_locks().count(), "system");
            widgets::note(
                ui,
                format!("Nothing is generated: it holds your {systems}."),
            );
        } else {
            let stars = counted(design.size.stars, "star");
            widgets::note(ui, format!("{stars}, {width} light years across."));
            root_rows_ui(ui, &[fields.placement.key, fields.separation_ly.key], cx);
        }
    }
    warnings_ui(ui, world);

    if !widgets::section(ui, "Stars and dust") {
        return;
    }
    linked::types_row(ui, PointKind::Stars, Some(&document.star_types), cx);
    linked::types_row(ui, PointKind::Dust, document.dust_types.as_ref(), cx);
    if document.dust_types.is_some() {
        root_rows_ui(ui, &[fields.dust_clouds.key], cx);
    }
}

/// A row for a key that version 1 does not have, which upgrades the document as it is set.
fn size_row_ui<T: Number>(ui: &mut Ui, field: &Field<T>, form: &mut Form) {
    form.row(ui, &form.root(), field, |form, ui, slot| {
        if let Some(value) = form.propose_by_slider(ui, slot, field, field.default(), ROW_END) {
            let mut edits = editing::upgrade(form.tree().root());
            edits.push(slot.set(value));
            form.edit(field.change(), edits);
        }
    });
}

fn seed_row_ui(ui: &mut Ui, seed: i128, form: &mut Form) {
    let root = form.root();
    let field = ClusterFile::FIELDS.seed;
    form.row(ui, &root, &field, |form, ui, _| {
        ui.spacing_mut().interact_size.x = widgets::room_before_values(ui);
        ui.spacing_mut().button_padding.x = 2.0;
        if seed < 0 {
            form.number(ui, &root, &Seed::negative_field(&field));
        } else {
            form.number(ui, &root, &field);
        }
        let tip = "Another cluster from the same settings. Locked systems stay.";
        if widgets::reroll_button(ui, "Reroll", tip).clicked() {
            form.edit("Reroll", reroll(form.tree().root(), fresh_seed().into()));
        }
    });
}
