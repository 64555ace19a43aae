//! The button that ends a row. An arrow says that the user changed the value, and goes back to the
//! saved one. A value that is as saved has a button to leave its key out, shown only when wanted.

use egui::{Align, Layout, RichText, Ui};

use super::{Described, Form, focused_within, icons, theme, widgets};
use crate::base::schema::{Field, ValueSlot};
use crate::base::syntax::{Edit, Node, Pointer, Tree};

impl<'a> Form<'a> {
    /// The document as it was last saved, or else as its preset began.
    pub fn saved(&self) -> Option<&'a Tree> {
        self.saved
    }

    /// What the saved document holds in the same place. `None` if it has no such place, as for a
    /// list's item that was added or moved since.
    pub fn saved_slot(&self, slot: &ValueSlot) -> Option<ValueSlot<'a>> {
        let saved = self.saved?.root();
        let steps = slot.pointer.steps();
        for (depth, step) in steps.iter().enumerate() {
            if let Some(index) = step.as_index() {
                let list: Pointer = steps[..depth].iter().cloned().collect();
                let saved_items = saved.at(&list)?.items().map(Node::raw);
                let items = self.tree().root().at(&list)?.items().map(Node::raw);
                if !is_same_item(saved_items, items, index) {
                    return None;
                }
            }
        }
        Some(ValueSlot {
            pointer: slot.pointer.clone(),
            node: saved.at(&slot.pointer),
        })
    }

    /// The edit that brings back the saved value of a field, if the user has changed it.
    pub fn reversal<T: Copy>(&self, slot: &ValueSlot, field: &Field<T>) -> Option<Edit> {
        let saved = self.saved_slot(slot)?.node;
        if saved.map(Node::raw) == slot.node.map(Node::raw) {
            return None;
        }
        match saved {
            Some(saved) => Some(slot.set(saved)),
            None if field.is_required() => None,
            None => Some(slot.remove()),
        }
    }

    /// Draws rows that have no arrows unless `is_comparable`. A saved number means something else
    /// once its unit has changed, for example.
    pub fn with_resets_if(&mut self, is_comparable: bool, rows_ui: impl FnOnce(&mut Self)) {
        let saved = self.saved;
        if !is_comparable {
            self.saved = None;
        }
        rows_ui(self);
        self.saved = saved;
    }

    /// Whichever of the two buttons suits the field at `slot`, if either does.
    pub fn reset_or_leave_out<T: Copy>(&mut self, ui: &mut Ui, slot: &ValueSlot, field: &Field<T>) {
        if let Some(reversal) = self.reversal(slot, field) {
            self.reset_button(ui, field.label, || vec![reversal]);
        } else if slot.node.is_some() && !field.is_required() {
            self.leave_out_button(ui, field.label, || vec![slot.remove()]);
        }
    }

    pub fn reset_button(&mut self, ui: &mut Ui, what: &str, edits: impl FnOnce() -> Vec<Edit>) {
        if reset_arrow_ui(ui, what) {
            self.edit(reset_name(what), edits());
        }
    }

    pub fn leave_out_button(&mut self, ui: &mut Ui, what: &str, edits: impl FnOnce() -> Vec<Edit>) {
        let name = format!("Leave out {}", what.to_lowercase());
        let tip = "Leave this out of the file, so that the default applies";
        let icon = RichText::new(icons::ERASER).weak();
        if end_button_ui(ui, icon, &name, tip, has_attention(ui)) {
            self.edit(name, edits());
        }
    }
}

/// The arrow alone, for a value that is not in the document's text. Returns whether it was clicked.
pub fn reset_arrow_ui(ui: &mut Ui, what: &str) -> bool {
    let name = reset_name(what);
    let tip = "You changed this. Go back to the saved value, or in a new file to the preset's";
    let icon = RichText::new(icons::ARROW_COUNTER_CLOCKWISE).color(theme::palette(ui).accent);
    end_button_ui(ui, icon, &name, tip, true)
}

fn reset_name(what: &str) -> String {
    format!("Reset {}", what.to_lowercase())
}

/// Items have no names, so this goes by their text. The item at `index` is taken for the same one
/// unless the list has lost items, or either version of the item stands elsewhere in the other list.
pub fn is_same_item<'a>(
    mut saved_items: impl ExactSizeIterator<Item = &'a [u8]> + Clone,
    mut items: impl ExactSizeIterator<Item = &'a [u8]> + Clone,
    index: usize,
) -> bool {
    let Some(saved_item) = saved_items.clone().nth(index) else {
        return false;
    };
    let Some(item) = items.clone().nth(index) else {
        return false;
    };
    saved_item == item
        || (items.len() >= saved_items.len()
            && !items.any(|other| other == saved_item)
            && !saved_items.any(|other| other == item))
}

/// It stands at the right end of the line, whatever comes before. Returns whether it was clicked.
fn end_button_ui(ui: &mut Ui, icon: RichText, name: &str, tip: &str, is_visible: bool) -> bool {
    let end = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if !is_visible {
            ui.set_opacity(0.0);
        }
        widgets::bare_icon_button(ui, icon).named(name).tip(tip)
    });
    end.inner.clicked()
}

/// Whether the mouse or the keyboard is on the line that is being drawn.
fn has_attention(ui: &Ui) -> bool {
    let line = ui.min_rect().union(ui.available_rect_before_wrap());
    ui.rect_contains_pointer(line) || focused_within(ui, line).is_some()
}
