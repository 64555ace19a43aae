//! The rows of a view centre.

use egui::{Label, Ui};

use super::rows::{open_body_button_ui, rows_of};
use crate::base::schema::{Field, ListSchema, Record, Stored, ValueSlot};
use crate::base::syntax::Node;
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::sky::overworld_id;
use crate::formats::stellar_view::universe::Universe;
use crate::formats::stellar_view::view_center::{DayBlending, MeteorType, ViewCenterFile};
use crate::kinds::EditorContext;
use crate::kinds::schema_form::{ItemList, ItemSummary};
use crate::kinds::stellar_view::placing::short_id;
use crate::kinds::stellar_view::units::PlainUnit;
use crate::ui::{Form, Pick, Picker, ROW_END, widgets};

pub fn view_center_ui(ui: &mut Ui, root: &ValueSlot, cx: &mut EditorContext) {
    let fields = ViewCenterFile::FIELDS;
    let mut rows = rows_of(root, ViewCenterFile::record_schema());

    let dimension = Universe::new(cx.links).own_id(Category::ViewCenter);
    let standing = rows.take(&[fields.view_center.key, fields.rotation_period.key]);
    let has_tilt = rows.take_key(fields.z_rotation_multiplier.key).is_some();
    if widgets::section(ui, "Dimension") {
        dimension_ui(ui, dimension.as_ref());
        standing.show(ui, cx);
        if has_tilt {
            let usual = ViewCenterFile::usual_tilt(&dimension.unwrap_or_else(overworld_id));
            let tilt = fields.z_rotation_multiplier.with_default(usual);
            cx.form.number_row(ui, root, &tilt);
        }
    }
    rows.take(&[fields.axis_rotation.key]).show(ui, cx);

    rows.take(&[
        fields.stars_always_visible.key,
        fields.stars_ignore_fog.key,
        fields.stars_ignore_rain.key,
    ])
    .section(ui, "When the sky shows", cx);
    for blending in [fields.sun_day_blending, fields.day_blending] {
        if rows.take_key(blending.key).is_some() {
            blending_ui(ui, root, &blending, &mut cx.form);
        }
    }
    rows.take(&[fields.create_horizon.key, fields.create_void.key])
        .section(ui, "Backdrop", cx);
    rows.show(ui, cx);
}

/// No key names the dimension: the file's own name does.
fn dimension_ui(ui: &mut Ui, dimension: Option<&Id>) {
    let text = match dimension {
        Some(dimension) => format!("This is the sky of `{dimension}`."),
        None => "Save it in a pack under its dimension's name: `overworld.json` in the namespace \
                 `minecraft` is the Overworld's sky."
            .to_owned(),
    };
    ui.add(Label::new(widgets::message(ui, &text)).wrap());
}

/// An absent object means other values than absent members do. So the rows show the values in force,
/// and the first change writes all three.
fn blending_ui(ui: &mut Ui, root: &ValueSlot, field: &Field<fn() -> DayBlending>, form: &mut Form) {
    let slot = root.field(field);
    let is_open = widgets::section_with(ui, field.label, |ui| {
        form.reset_or_leave_out(ui, &slot, field);
    });
    if !is_open {
        return;
    }

    let in_force = match slot.node {
        Some(_) => slot.record(),
        None => DayBlending::absent(field),
    };
    let members = DayBlending::FIELDS;
    let rows = [
        (members.max_brightness, in_force.max_brightness),
        (members.min_visible_size, in_force.min_visible_size),
        (members.max_visible_size, in_force.max_visible_size),
    ];
    // Only the whole object can go back to being absent.
    let was_written = form
        .saved_slot(&slot)
        .is_some_and(|saved| saved.node.is_some());
    form.with_resets_if(was_written, |form| {
        for (member, value) in rows {
            let member = member.with_default(value);
            let proposed_before = form.proposed_count();
            match PlainUnit::usual_for(&member) {
                Some(unit) => unit.row_ui(ui, &slot, &member, form),
                None => form.number_row(ui, &slot, &member),
            }
            if slot.node.is_none()
                && form.proposed_count() > proposed_before
                && let Some(edits) = form.last_edits()
            {
                edits.insert(0, slot.set(in_force.literal()));
            }
        }
    });
}

/// Picks the planet or moon that the dimension stands on.
pub fn view_body_ui(
    ui: &mut Ui,
    root: &ValueSlot,
    field: &Field<&'static str>,
    cx: &mut EditorContext,
) {
    const NOTHING: &str = "Nothing: skyboxes only";
    let slot = root.field(field);
    let written = slot.node.and_then(Node::as_str);
    let picker = Picker {
        name: field.label,
        help: field.help,
        shown: written.as_deref().map_or(NOTHING.to_owned(), short_id),
        current: Some(written.map_or(Pick::LeaveOut, |id| Pick::Text(id.into()))),
        reserve: ROW_END,
    };

    widgets::row(ui, field.label, field.help, |ui| {
        let picked = picker.show(ui, &slot, |list| {
            list.leave_out(NOTHING);
            for id in Universe::new(cx.links).body_ids() {
                if BodyKind::of(id).is_some_and(BodyKind::can_be_stood_on) {
                    list.choice(id.to_string(), id.to_string());
                }
            }
        });
        if let Some(pick) = picked {
            cx.form.edit("Change what it stands on", [pick.edit(&slot)]);
        }
        if cx.form.flag(ui, &slot).is_none() {
            open_body_button_ui(ui, slot.node, "Open the body", cx);
        }
    });
}

pub fn meteor_types_ui(
    ui: &mut Ui,
    effect: &ValueSlot,
    field: &Field<()>,
    schema: &ListSchema,
    cx: &mut EditorContext,
) {
    let list = ItemList {
        slot: effect.field(field),
        field,
        schema,
        summary: &meteor_summary,
        new_item: &|_| schema.item.example.clone(),
    };
    list.show(ui, cx, |ui, meteor, cx| {
        rows_of(meteor, schema.item).show(ui, cx);
    });
}

fn meteor_summary(slot: &ValueSlot) -> ItemSummary {
    let meteor: MeteorType = slot.record();
    let first_layer = meteor.texture_layers.first();
    ItemSummary {
        colour: first_layer.map(|layer| layer.rgba.rgb.into()),
        name: first_layer.map(|layer| short_id(&layer.texture.path)),
        detail: format!("weight {}", meteor.weight.0),
    }
}
