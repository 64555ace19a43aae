//! The rows of one landform's numbers.

use egui::Ui;

use crate::base::schema::{Field, Key, Number, NumberField, NumberVisitor, Schema};
use crate::base::syntax::Severity;
use crate::formats::celestia::landforms::{self, LandformNote, Site, notes_in};
use crate::formats::celestia::{Asteroid, notes};
use crate::ui::{Form, ROW_END, is_same_item, slider_ui, widgets};

/// `note` is the landform at `index`.
pub fn rows_ui(
    ui: &mut Ui,
    index: usize,
    note: &LandformNote,
    asteroid: &Asteroid,
    form: &mut Form,
) {
    let saved = saved_note_if_changed(form, index, note);
    let lobe_count = landforms::lobes(&asteroid.landforms).count() as u32;
    for key in &note.kind.schema().keys {
        let Schema::Number(mut field) = key.schema else {
            continue;
        };
        if key.field.key == Site::FIELDS.lobe.key {
            if lobe_count == 0 && note.written_value(key.field.key).is_none() {
                continue;
            }
            field = NumberField::U32(Site::FIELDS.lobe.range(0, lobe_count));
        }
        ui.push_id(key.field.key, |ui| {
            field.accept(ValueRow {
                ui,
                form,
                key,
                note,
                saved: saved.as_ref(),
            });
        });
    }
}

/// The landform at `index` as it was last saved, for the reset arrows. `None` if `note` is just the
/// same, or was added or moved since.
fn saved_note_if_changed<'a>(
    form: &Form<'a>,
    index: usize,
    note: &LandformNote,
) -> Option<LandformNote<'a>> {
    let saved_text = form.saved()?.text();
    let saved = notes_in(saved_text).nth(index)?;
    if saved.kind != note.kind || saved.raw() == note.raw() {
        return None;
    }

    let all_saved: Vec<_> = notes_in(saved_text).collect();
    let all_present: Vec<_> = notes_in(form.tree().text()).collect();
    let saved_texts = all_saved.iter().map(LandformNote::raw);
    let present_texts = all_present.iter().map(LandformNote::raw);
    is_same_item(saved_texts, present_texts, index).then_some(saved)
}

/// The row of one number. Like other rows, it shows what the text holds, right or wrong.
struct ValueRow<'a, 'text> {
    ui: &'a mut Ui,
    form: &'a mut Form<'text>,
    key: &'a Key,
    note: &'a LandformNote<'a>,
    saved: Option<&'a LandformNote<'a>>,
}

impl NumberVisitor for ValueRow<'_, '_> {
    type Output = ();

    fn visit<T: Number>(self, field: &Field<T>) {
        let Some(mut value) = value_in(self.note, field) else {
            return;
        };
        let set = |value: T| self.note.set(vec![(field.key, value.into())]);

        widgets::row(self.ui, field.label, field.help, |ui| {
            ui.scope(|ui| {
                ui.set_width((ui.available_width() - ROW_END).max(0.0));
                if slider_ui(ui, field, &mut value) {
                    self.form.edit(field.change(), set(value));
                }
            });

            if let Some(written) = self.note.written_value(field.key)
                && let Err(why) = notes::parse(self.key, &written)
            {
                widgets::flag(ui, Severity::Error, &why.to_string());
            } else if let Some(saved) = self.saved.and_then(|saved| value_in(saved, field))
                && saved.to_f64() != value.to_f64()
            {
                self.form.reset_button(ui, field.label, || set(saved));
            }
        });
    }
}

fn value_in<T: Number>(note: &LandformNote, field: &Field<T>) -> Option<T> {
    let written = note.written_value(field.key);
    written
        .and_then(|text| text.parse().ok())
        .or(field.default())
}
