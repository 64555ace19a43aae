//! Editing landforms: a page of the form, and handles on the body itself.
//!
//! Both speak of a landform by its position in the asteroid's list, and share one selection.

mod form;
mod handles;
mod projection;
mod sculptor;
mod values;

pub use form::form_ui;
pub use sculptor::Sculptor;

use crate::base::syntax::Pointer;
use crate::formats::celestia::Asteroid;
use crate::formats::celestia::landforms::{Landform, LandformKind, editing, notes_in};
use crate::kinds::EditorContext;
use crate::ui::icons;

/// Notes have no place in the syntax tree. The selection points into a list that is not there, so
/// that undo restores it as it does any other.
fn list_pointer() -> Pointer {
    Pointer::root().key("landforms")
}

fn selected(asteroid: &Asteroid, cx: &EditorContext) -> Option<usize> {
    let index = cx.selection.as_ref()?.index_in(&list_pointer())?;
    (index < asteroid.landforms.len()).then_some(index)
}

fn select(index: Option<usize>, cx: &mut EditorContext) {
    *cx.selection = index.map(|index| list_pointer().index(index));
}

fn add(landform: &Landform, asteroid: &Asteroid, cx: &mut EditorContext) {
    let edit = editing::add(cx.form.tree().text(), landform);
    let name = format!("Add {}", landform.kind().noun());
    cx.form.edit(name, [edit]);
    select(Some(asteroid.landforms.len()), cx);
}

fn change(name: String, index: usize, new: &Landform, asteroid: &Asteroid, cx: &mut EditorContext) {
    if let Some(note) = notes_in(cx.form.tree().text()).nth(index)
        && let Some(old) = asteroid.landforms.get(index)
        && old != new
    {
        cx.form.edit(name, note.change(old, new));
    }
}

fn remove(index: usize, asteroid: &Asteroid, cx: &mut EditorContext) {
    let Some(landform) = asteroid.landforms.get(index) else {
        return;
    };
    let text = cx.form.tree().text();
    let edits = editing::remove(text, asteroid.model.size, &asteroid.landforms, index);
    let name = format!("Delete {}", landform.kind().noun());
    cx.form.edit(name, edits);
    select(None, cx);
}

fn icon_of(kind: LandformKind) -> &'static str {
    match kind {
        LandformKind::Lobe => icons::UNITE,
        LandformKind::Ridge => icons::DIAMOND,
        LandformKind::Crater => icons::RADIO_BUTTON,
        LandformKind::Boulder => icons::PENTAGON,
        LandformKind::CraterField => icons::CIRCLES_THREE,
        LandformKind::BoulderField => icons::DOTS_NINE,
        LandformKind::GrooveSet => icons::WAVES,
    }
}
