//! The edits of systems and routes that both the form and the preview make.

use super::focus::ClusterFocus;
use super::world::World;
use crate::formats::cluster::document::{ClusterDocument, editing};
use crate::formats::cluster::{Lock, Position};
use crate::kinds::EditorContext;

/// Systems are named by their index in `world`, which may be an edit or two behind `document`.
#[derive(Clone, Copy)]
pub struct HandEdits<'a> {
    pub document: &'a ClusterDocument,
    pub world: &'a World,
}

impl HandEdits<'_> {
    /// A cluster that the document no longer gives must not be stored in it.
    pub fn are_possible(self, cx: &EditorContext) -> bool {
        !cx.is_comparing
            && self.document.fault.is_none()
            && self.document.design.rules() == self.world.cluster.design.rules()
    }

    /// The index of the system's lock, as the document has it now.
    pub fn lock_index(self, system: usize) -> Option<usize> {
        let origin = self.world.system(system).origin;
        let mut locks = self.document.design.active_locks();
        locks.find_map(|(index, lock)| (lock.origin() == origin).then_some(index))
    }

    /// The system as the document has it now, or as a lock would store it.
    pub fn current(self, system: usize) -> Lock {
        match self.lock_index(system) {
            Some(index) => self.document.design.locks[index].clone(),
            None => self.world.cluster.to_lock(self.world.system(system)),
        }
    }

    /// `name` is what the undo history calls the change.
    pub fn store(self, name: &str, before: &Lock, after: Lock, cx: &mut EditorContext) {
        let root = cx.form.tree().root();
        let edits = editing::store_system(root, &self.world.cluster, before, after);
        cx.form.edit(name, edits);
    }

    pub fn change(
        self,
        name: &str,
        system: usize,
        cx: &mut EditorContext,
        change: impl FnOnce(&mut Lock),
    ) {
        let before = self.current(system);
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            self.store(name, &before, after, cx);
        }
    }

    /// The new system is selected as soon as there is a world that has it.
    pub fn add(self, position: Position, focus: &mut ClusterFocus, cx: &mut EditorContext) {
        let system = self.world.cluster.new_system(position);
        focus.awaited = Some(system.origin());
        let edits = editing::add_system(cx.form.tree().root(), system);
        cx.form.edit("Add system", edits);
    }

    pub fn unlock(self, system: usize, cx: &mut EditorContext) {
        let origin = self.world.system(system).origin;
        let edits = editing::unlock_system(cx.form.tree().root(), self.document, origin);
        cx.form.edit("Unlock system", edits);
    }

    pub fn delete(self, system: usize, cx: &mut EditorContext) {
        let origin = self.world.system(system).origin;
        let edits = editing::delete_system(cx.form.tree().root(), &self.world.cluster, origin);
        cx.form.edit("Delete system", edits);
    }

    pub fn has_route(self, [from, to]: [usize; 2]) -> bool {
        let mut jumps = self.world.analysis.routes.jumps_from(from);
        jumps.any(|end| end == to)
    }

    /// Cuts the route between two systems if there is one, and otherwise draws it.
    pub fn toggle_route(self, ends: [usize; 2], cx: &mut EditorContext) {
        let is_open = !self.has_route(ends);
        let edits = editing::set_route(cx.form.tree().root(), &self.world.cluster, ends, is_open);
        cx.form
            .edit(if is_open { "Draw route" } else { "Cut route" }, edits);
    }
}
