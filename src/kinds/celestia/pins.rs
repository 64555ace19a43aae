//! The pin in the corner of a gallery's thumbnail, which sets its shape aside for comparing.

use egui::{Align2, FontId, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType};

use super::note_rows::text_edits;
use crate::formats::celestia::Notes;
use crate::formats::celestia::notes::{self, MAX_PINNED};
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::theme::{DARK, ROUNDING};
use crate::ui::{Described, icons};

const PIN_SIDE: f32 = 22.0;

/// Draws over a thumbnail that fills `picture`.
pub fn pin_ui(ui: &Ui, picture: Rect, seed: u64, noted: &Notes, cx: &mut EditorContext) {
    let mut seeds = noted.pinned_seeds();
    let is_pinned = seeds.contains(&seed);
    let name = format!("Pin shape {seed}");

    let rect = Rect::from_min_size(picture.min + Vec2::splat(3.0), Vec2::splat(PIN_SIDE));
    let response = ui.interact(rect, ui.id().with(&name), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), is_pinned, &name)
    });

    // A thumbnail is a picture of space, and so is dark in either theme.
    let (fill, ink) = if is_pinned {
        (DARK.accent, DARK.on_accent)
    } else if response.hovered() || response.has_focus() {
        (DARK.control_hovered, DARK.accent)
    } else {
        (
            egui::Color32::TRANSPARENT,
            DARK.control_hovered.gamma_multiply(2.0),
        )
    };
    ui.painter().rect_filled(rect, ROUNDING, fill);
    let font = FontId::proportional(14.0);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icons::PUSH_PIN,
        font,
        ink,
    );

    let tip = if is_pinned {
        "Unpin it"
    } else {
        "Pin it, to compare it with others"
    };
    if !response.tip(tip).clicked() {
        return;
    }
    let key = Notes::FIELDS.pinned.key;
    if noted.pinned.is_none() && notes::find(cx.form.tree().text(), key).is_some() {
        // Writing the note afresh would lose the seeds that it holds.
        let message = format!("The `{key}` note has an error. Mend that first");
        cx.request(EditorRequest::Notify(message));
        return;
    }
    if is_pinned {
        seeds.retain(|&pinned| pinned != seed);
    } else if seeds.len() < MAX_PINNED {
        seeds.push(seed);
    } else {
        let message = format!("At most {MAX_PINNED} shapes can be pinned");
        cx.request(EditorRequest::Notify(message));
        return;
    }

    let words: Vec<String> = seeds.iter().map(u64::to_string).collect();
    let edits = text_edits(cx.form.tree().text(), key, &words.join(" "));
    cx.form.edit(
        if is_pinned {
            "Unpin a shape"
        } else {
            "Pin a shape"
        },
        edits,
    );
}
