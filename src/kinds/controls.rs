//! Small parts of a form or a preview that several editors share.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use egui::{Button, Color32, ComboBox, Response, RichText, TextWrapMode, Ui};

use crate::schema::Field;
use crate::ui::Described;

pub fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// What the undo history calls an edit of the field.
pub fn change_of<T>(field: &Field<T>) -> String {
    format!("Change {}", field.label.to_lowercase())
}

/// The field as one row of a table has it, such as "Weight 2" at index 1, so that screen readers
/// can tell the rows apart.
pub fn in_row<T: Copy>(field: &Field<T>, index: usize) -> Field<T> {
    // A label lives for ever, so each is made only once. Every table has a limit on its rows.
    static LABELS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut labels = LABELS.lock().unwrap_or_else(PoisonError::into_inner);
    let wanted = format!("{} {}", field.label, index + 1);
    let label = labels.get(wanted.as_str()).copied().unwrap_or_else(|| wanted.leak());
    labels.insert(label);
    Field { label, ..*field }
}

/// An icon that is lit while `is_on`.
pub fn switch_ui(ui: &mut Ui, is_on: &mut bool, icon: &str, name: &str, tip: &str) {
    let button = Button::selectable(*is_on, RichText::new(icon).size(15.0));
    *is_on ^= ui.add(button).named(name).tip(tip).clicked();
}

/// A list of ids, which may be wider than its box. The box fills the line but for `reserve` points.
pub fn id_list_ui(
    ui: &mut Ui,
    salt: impl egui::AsIdSalt,
    shown: String,
    reserve: f32,
    choices_ui: impl FnOnce(&mut Ui),
) -> Response {
    let size = egui::vec2(ui.available_width() - reserve, ui.available_height());
    let list = ComboBox::from_id_salt(salt).selected_text(shown).truncate().width(size.x);
    let unwrapped = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        choices_ui(ui);
    };
    ui.allocate_ui(size, |ui| list.show_ui(ui, unwrapped)).inner.response
}
