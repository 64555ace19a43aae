//! The list of what was edited by hand, at the foot of the Details page.

use egui::{Button, Ui};

use crate::base::text::{abridged, counted, grouped};
use crate::formats::cluster::document::{editing, locks_slot};
use crate::kinds::EditorContext;
use crate::kinds::cluster::focus::ClusterFocus;
use crate::kinds::cluster::world::World;
use crate::ui::{Described, icons, widgets};

/// An imported cluster has thousands, which the Table page is for.
const MOST_LISTED: usize = 60;

pub fn show(ui: &mut Ui, world: &World, focus: &mut ClusterFocus, cx: &mut EditorContext) {
    let design = &world.cluster.design;
    if design.locks.is_empty() && design.deleted.is_empty() {
        return;
    }
    if !widgets::section(ui, "Edited by hand") {
        return;
    }

    let list = locks_slot(cx.form.tree().root());
    // The cluster may be an edit behind the document, and then its indices would name other locks.
    let is_current = list.count() == design.locks.len();
    let systems = system_of_each_lock(world).into_iter().enumerate();
    for (index, system) in systems.take(MOST_LISTED) {
        let lock = &design.locks[index];
        if lock.is_deleted(&design.deleted) {
            continue;
        }
        let name = abridged(&lock.name);
        ui.horizontal(|ui| {
            let is_selected = system.is_some() && system == focus.system;
            let button = Button::selectable(is_selected, &name).truncate();
            let button = ui.add_enabled(system.is_some(), button);
            if button.tip("Select this system").clicked() {
                focus.select(system);
            }
            ui.weak(lock.position.to_string());
            if lock.is_secret {
                ui.weak(icons::EYE_SLASH).tip("Secret");
            }
            cx.form.flag(ui, &list.index(index));
            // One that is set aside cannot be selected, so this is the only way to be rid of it.
            if system.is_none()
                && widgets::icon_button(ui, icons::TRASH, &format!("Delete {name}")).clicked()
                && is_current
            {
                cx.form.edit("Delete system", [list.index(index).remove()]);
            }
        });
    }
    if let rest @ 1.. = design.locks.len().saturating_sub(MOST_LISTED) {
        widgets::note(
            ui,
            format!("And {} more, on the Table page.", grouped(rest)),
        );
    }

    if !design.deleted.is_empty() {
        let label = format!(
            "Restore {}",
            counted(design.deleted.len(), "deleted system")
        );
        let tip = "They come back as they were generated. A secret one comes back as you left it.";
        if widgets::button(ui, icons::ARROW_U_UP_LEFT, &label, tip).clicked() {
            let edits = editing::restore_systems(cx.form.tree().root());
            cx.form.edit("Restore systems", edits);
        }
    }
}

/// `None` for a lock that is set aside.
fn system_of_each_lock(world: &World) -> Vec<Option<usize>> {
    let mut systems = vec![None; world.cluster.design.locks.len()];
    for (index, system) in world.cluster.systems.iter().enumerate() {
        if let Some(lock) = system.lock {
            systems[lock] = Some(index);
        }
    }
    systems
}
