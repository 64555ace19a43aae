//! Every value of the selected type, to be typed exactly.

use egui::{Button, Label, Popup, RichText, Ui, vec2};

use super::rows::Rows;
use crate::base::schema::{Field, Number, ValueSlot};
use crate::base::text::{counted, grouped};
use crate::formats::stellar_view::colour::{RGB, Rgb};
use crate::formats::stellar_view::info::{Lod, PointKind, StarType};
use crate::ui::theme::{ROW_HEIGHT, VALUE_WIDTH};
use crate::ui::{Described, Form, widgets};

/// The room that the table should leave for it.
pub fn height(rows: &Rows) -> f32 {
    let lines = match (rows.only_selected(), rows.info().point_kind) {
        (None, _) => return ROW_HEIGHT,
        (Some(_), PointKind::Stars) => 4.0,
        (Some(_), PointKind::Dust) => 3.0,
    };
    lines * (ROW_HEIGHT + 3.0) + 20.0
}

pub fn details_ui(ui: &mut Ui, rows: &mut Rows) {
    let point_kind = rows.info().point_kind;
    let descriptor = point_kind.descriptor();
    let Some(row) = rows.only_selected() else {
        widgets::note(
            ui,
            match rows.selected().len() {
                0 => format!(
                    "Select a row, or a {} in the preview, to type its values.",
                    descriptor.noun
                ),
                count => format!(
                    "{} selected. Ramp and Shift work on them.",
                    counted(count, "type")
                ),
            },
        );
        return;
    };
    let slot = rows.list.slot.index(row);
    let lod = rows.types()[row].lod();
    let form = &mut rows.cx.form;
    widgets::rows_card(ui, |ui| {
        ui.push_id(row, |ui| {
            colour_ui(ui, &slot, form);
            range_ui(ui, "Size", &slot, &descriptor.size, form);
            range_ui(ui, "Brightness", &slot, &descriptor.brightness, form);
            if point_kind == PointKind::Stars {
                distance_ui(ui, &slot, lod, form);
            }
        });
    });
}

fn colour_ui(ui: &mut Ui, row: &ValueSlot, form: &mut Form) {
    form.row(ui, row, &RGB.label("Red, green, blue"), |form, ui, rgb| {
        widgets::share_row(ui, Rgb::CHANNELS.len());
        for channel in &Rgb::CHANNELS {
            form.number(ui, rgb, channel);
        }
    });
}

fn range_ui<T: Number>(
    ui: &mut Ui,
    label: &str,
    row: &ValueSlot,
    [least, most]: &[Field<T>; 2],
    form: &mut Form,
) {
    widgets::row(ui, label, least.help, |ui| {
        widgets::share_row(ui, 3);
        form.number(ui, row, least);
        ui.add_sized(
            ui.spacing().interact_size,
            Label::new(RichText::new("to").weak()),
        );
        form.number(ui, row, most);
        let ends = [least, most].into_iter();
        let reversals = Vec::from_iter(ends.filter_map(|end| form.reversal(&row.field(end), end)));
        if !reversals.is_empty() {
            form.reset_button(ui, label, || reversals);
        }
    });
}

fn distance_ui(ui: &mut Ui, row: &ValueSlot, lod: Lod, form: &mut Form) {
    let field = StarType::FIELDS.max_visible_distance;
    form.row(ui, row, &field, |form, ui, distance| {
        ui.spacing_mut().interact_size.x = widgets::room_before_values(ui);
        form.number(ui, row, &field);
        let size = vec2(VALUE_WIDTH, ui.spacing().interact_size.y);
        let button = ui.add_sized(size, Button::new(format!("LOD{}", lod.number())));
        Popup::menu(&button).show(|ui| {
            let distances = [Lod::TWO_ENDS_LY, Lod::THREE_ENDS_LY, 4_000_000];
            for (level, ly) in Lod::ALL.into_iter().zip(distances) {
                let label = format!("LOD{}: {}", level.number(), level.meaning());
                let tip = format!("Sets the distance to {} ly", grouped(ly));
                if widgets::choice(ui, level == lod, label, &tip) {
                    form.edit("Change level of detail", [distance.set(ly)]);
                }
            }
        });
        button.tip("The level of detail that this distance gives. Click to pick another");
    });
}
