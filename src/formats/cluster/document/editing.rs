//! Hand edits, as the edits of the text that make them.
//!
//! Each function reads the document as it stands, changes that, and returns the difference. A
//! document of version 1 is first upgraded if the change needs it, within the same list of edits,
//! and so within the same undo step.

use std::sync::Arc;

use super::revision::Revision;
use super::{ClusterDocument, ClusterFile};
use crate::base::progress::{Outcome, Progress};
use crate::base::syntax::{Edit, Node};
use crate::formats::cluster::routes::HandRoute;
use crate::formats::cluster::{Cluster, Design, Faction, Lock, Position};

impl ClusterFile {
    /// The index of the lock of the system that has this origin.
    fn lock_of(&self, origin: Position) -> Option<usize> {
        self.locks.iter().position(|lock| {
            if self.is_version_1() {
                lock.position == origin
            } else {
                !lock.is_set_aside && lock.origin() == origin
            }
        })
    }
}

/// The edits that make a document of version 1 one of version 2 with the same cluster. There are
/// none if it is of version 2.
pub fn upgrade(root: Node) -> Vec<Edit> {
    Revision::of(root).upgraded().into_edits()
}

/// Stores a system of `cluster`, which was `before`. A home that it claims is taken from any other
/// lock.
pub fn store_system(root: Node, cluster: &Cluster, before: &Lock, after: Lock) -> Vec<Edit> {
    let origin = before.origin();
    let mut revision = Revision::of(root);
    // In version 1 a new lock would change which systems are placed to make up the star total.
    let would_disturb = cluster.has_newcomers() && revision.file().lock_of(origin).is_none();
    let would_rename = cluster.is_renaming_contested(&before.name, &after.name);
    if would_disturb || would_rename || !after.is_version_1_edit_of(before) {
        revision = revision.upgraded();
    }

    revision.finish(|file| {
        if after.home.is_some() && !file.is_version_1() {
            // This changes nothing now, and keeps the other homes like this one under any seed.
            file.home_seed.get_or_insert(cluster.home_seed);
        }
        if after.home.is_some() && after.home != before.home {
            for lock in &mut file.locks {
                lock.home.take_if(|player| Some(*player) == after.home);
            }
        }
        let Some(index) = file.lock_of(origin) else {
            file.locks.push(after);
            return;
        };
        let mut from = file.locks[index].from;
        if from.is_none() && after.position != origin {
            from = Some(origin);
        }
        file.locks[index] = Lock { from, ..after };
    })
}

/// Gives a system back to the generator. `document` is what `root` reads as.
pub fn unlock_system(root: Node, document: &ClusterDocument, origin: Position) -> Vec<Edit> {
    let unlock = |file: &mut ClusterFile| {
        if let Some(index) = file.lock_of(origin) {
            file.locks.remove(index);
        }
    };
    let mut revision = Revision::of(root);
    if revision.file().is_version_1() {
        // There the anchor goes with the lock, which may or may not matter to other systems.
        let mut unlocked = revision.file().clone();
        unlock(&mut unlocked);
        if !changes_only_locks(document, unlocked.design()).unwrap_or(false) {
            revision = revision.upgraded();
        }
    }
    revision.finish(unlock)
}

/// Whether `design` gives the document's cluster, but for locked systems.
fn changes_only_locks(document: &ClusterDocument, design: Design) -> Outcome<bool> {
    let progress = Progress::default();
    let before = document.generate(&progress)?;
    let baseline = document.baselines.get(&design, &progress)?;
    let after = Cluster::from_baseline(baseline, Arc::new(design));
    Ok(before.differs_only_in_locks(&after))
}

/// `system` comes from [`Cluster::new_system`].
pub fn add_system(root: Node, system: Lock) -> Vec<Edit> {
    Revision::of(root)
        .upgraded()
        .finish(|file| file.locks.push(system))
}

pub fn delete_system(root: Node, cluster: &Cluster, origin: Position) -> Vec<Edit> {
    Revision::of(root).upgraded().finish(|file| {
        let is_generated = cluster.is_generated(origin);
        if let Some(index) = file.lock_of(origin) {
            if is_generated && file.locks[index].is_secret {
                // Without its lock it would be restored as a system that players see.
                file.locks[index].is_set_aside = true;
            } else {
                file.locks.remove(index);
            }
        }
        if is_generated {
            file.deleted.push(origin.nearest_grid_point());
        }
        file.routes
            .retain(|route| route.from != origin && route.to != origin);
    })
}

/// Brings back every generated system that was deleted.
pub fn restore_systems(root: Node) -> Vec<Edit> {
    Revision::of(root).finish(|file| {
        let deleted = file.deleted_origins();
        file.deleted.clear();
        for lock in &mut file.locks {
            if lock.is_deleted(&deleted) {
                lock.is_set_aside = false;
            }
        }
    })
}

/// Makes a jump between two systems possible, or impossible. If their distance alone does that,
/// the document needs no route for it.
pub fn set_route(root: Node, cluster: &Cluster, ends: [usize; 2], is_open: bool) -> Vec<Edit> {
    let [from, to] = ends.map(|end| &cluster.systems[end]);
    let range = cluster.design.jump_range_ly;
    let is_in_range = from.position.squared_distance(to.position) <= range * range;
    Revision::of(root).upgraded().finish(|file| {
        file.routes
            .retain(|route| !route.joins([from.origin, to.origin]));
        if is_open != is_in_range {
            file.routes.push(HandRoute {
                from: from.origin,
                to: to.origin,
                is_cut: !is_open,
            });
        }
    })
}

/// Adds a faction, changes the one called `old_name`, or with `None` for `new` deletes it. Its
/// systems follow.
pub fn set_faction(root: Node, old_name: Option<&str>, new: Option<Faction>) -> Vec<Edit> {
    Revision::of(root).upgraded().finish(|file| {
        let new_name = new.as_ref().map_or("", |faction| &faction.name);
        for lock in &mut file.locks {
            if Some(lock.faction.as_str()) == old_name {
                new_name.clone_into(&mut lock.faction);
            }
        }
        let mut listed = file.factions.iter();
        let index = listed.position(|faction| Some(faction.name.as_str()) == old_name);
        match (index, new) {
            (Some(index), Some(new)) => file.factions[index] = new,
            (Some(index), None) => {
                file.factions.remove(index);
            }
            (None, Some(new)) => file.factions.push(new),
            (None, None) => {}
        }
    })
}
