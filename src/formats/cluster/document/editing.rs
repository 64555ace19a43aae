//! Hand edits, as the edits of the text that make them.
//!
//! Each function reads the document as it stands, changes that, and returns the difference. A
//! document of version 1 is first upgraded if the change needs it, within the same list of edits,
//! and so within the same undo step.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{ClusterDocument, ClusterFile, Seed, version_1};
use crate::base::progress::{Outcome, Progress};
use crate::base::schema::Record;
use crate::base::syntax::{Dialect, Edit, Node, Problems, Source};
use crate::formats::cluster::routes::HandRoute;
use crate::formats::cluster::{Anchor, Cluster, Design, Faction, Lock, Position, anchors};

/// A document part of the way through a change.
pub(super) struct Revision<'a> {
    root: Node<'a>,
    /// The text once its ignored keys are renamed, if it had any. It takes the place of `root`.
    renamed: Option<Source>,
    file: ClusterFile,
    edits: Vec<Edit>,
}

impl<'a> Revision<'a> {
    pub(super) fn of(root: Node<'a>) -> Self {
        Self::of_file(
            root,
            ClusterFile::read(root, &mut Problems::default()).value,
        )
    }

    /// `file` is what `root` reads as.
    pub(super) fn of_file(root: Node<'a>, mut file: ClusterFile) -> Self {
        if file.is_version_1() {
            // The systems that are stored come without these keys, and must not erase them.
            file.forget_newer_keys();
        }
        Self {
            root,
            renamed: None,
            file,
            edits: Vec::new(),
        }
    }

    /// The upgrade is a step of its own, so that the locks are edited in place by both.
    fn upgraded(self) -> Self {
        if !self.file.is_version_1() {
            return self;
        }
        let mut revision = self.with_ignored_keys_renamed();
        revision.step(ClusterFile::upgrade);
        revision
    }

    /// In version 1 anything may stand under a key that version 2 gives a meaning. After an upgrade
    /// it could break the document, change the cluster, or be shown to players.
    pub(super) fn with_ignored_keys_renamed(mut self) -> Self {
        if !self.file.is_version_1() {
            return self;
        }
        let renames = version_1::renames_of_ignored_keys(self.root);
        if renames.is_empty() {
            return self;
        }
        let source = Source::in_dialect(self.root.tree().text(), Dialect::Json);
        self.renamed = source.edited(&renames).ok();
        self.file = ClusterFile::read(self.current_root(), &mut Problems::default()).value;
        self.edits.extend(renames);
        self
    }

    fn current_root(&self) -> Node<'_> {
        let renamed = self.renamed.as_ref().and_then(Source::root);
        renamed.unwrap_or(self.root)
    }

    fn step(&mut self, change: impl FnOnce(&mut ClusterFile)) {
        let before = self.file.clone();
        change(&mut self.file);
        let edits = before.edits_to(&self.file, self.current_root());
        self.edits.extend(edits);
    }

    pub(super) fn finish(mut self, change: impl FnOnce(&mut ClusterFile)) -> Vec<Edit> {
        self.step(change);
        self.edits
    }

    /// For a change that makes its own edits, from the root and what that reads as.
    pub(super) fn finish_with(
        self,
        edits: impl FnOnce(Node, &ClusterFile) -> Vec<Edit>,
    ) -> Vec<Edit> {
        let last = edits(self.current_root(), &self.file);
        [self.edits, last].concat()
    }
}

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

    /// Has the generator make room for the locked systems, whatever its seed. What was done to
    /// generated systems is dropped, since the next seed will not have them.
    ///
    /// A secret system gets no anchor. Players could notice the gap round one, and the stars that
    /// it took from the total.
    fn prepare_for_another_seed(&mut self) {
        if self.is_version_1() || self.size().stars == 0 {
            return;
        }
        let rules = self.layout_rules();
        let active = self.locks.iter_mut().filter(|lock| !lock.is_set_aside);
        let (public, secret): (Vec<_>, Vec<_>) = active.partition(|lock| !lock.is_secret);
        let footprints: Vec<_> = public
            .iter()
            .take(Anchor::MAX_COUNT)
            .map(|lock| Anchor::of(lock))
            .collect();
        let misfits = anchors::misfits(&footprints, rules);
        self.anchors = anchors::fitting(&footprints, rules);
        self.deleted.clear();

        let mut new_origins = HashMap::new();
        let mut taken = HashSet::new();
        for (place, lock) in public.into_iter().chain(secret).enumerate() {
            let origin = match misfits.get(place) {
                // The lock stands in for the system at its anchor.
                Some(None) => footprints[place].position.into(),
                _ => origin_off_the_grid(lock.position, &mut taken),
            };
            new_origins.insert(lock.origin(), origin);
            if origin != lock.origin() {
                lock.from = Some(origin);
            }
        }
        let routes = self.routes.iter().filter_map(|route| {
            Some(HandRoute {
                from: *new_origins.get(&route.from)?,
                to: *new_origins.get(&route.to)?,
                ..*route
            })
        });
        self.routes = routes.collect();
    }

    /// The generator leaves no room for a secret system, so it may put another in the very same
    /// place, as it does at the centre. The secret one gives way, since players would miss the other.
    fn move_secrets_off_generated_systems(&mut self) {
        const STEP_LY: f64 = 0.5;
        let is_at_risk =
            |lock: &Lock| lock.is_secret && !lock.is_set_aside && lock.position.is_on_the_grid();
        if self.is_version_1() || !self.locks.iter().any(is_at_risk) {
            return;
        }
        let design = Arc::new(self.clone().design());
        let Ok(cluster) = Cluster::generate(design, &Progress::default()) else {
            return;
        };
        let generated = cluster
            .systems
            .iter()
            .filter(|system| system.lock.is_none());
        let taken: HashSet<_> = generated.map(|system| system.position).collect();
        for lock in &mut self.locks {
            if is_at_risk(lock) && taken.contains(&lock.position) {
                lock.from = Some(lock.origin());
                lock.position.z += STEP_LY;
            }
        }
    }
}

/// An origin for a lock with no anchor. On a grid point, it would replace whatever system the next
/// seed puts there.
fn origin_off_the_grid(position: Position, taken: &mut HashSet<Position>) -> Position {
    let mut origin = position;
    while origin.is_on_the_grid() || !taken.insert(origin) {
        origin = origin.nudged();
    }
    origin
}

/// The edits that make a document of version 1 one of version 2 with the same cluster. There are
/// none if it is of version 2.
pub fn upgrade(root: Node) -> Vec<Edit> {
    Revision::of(root).upgraded().edits
}

/// Stores a system of `cluster`, which was `before`. A home that it claims is taken from any other
/// lock.
pub fn store_system(root: Node, cluster: &Cluster, before: &Lock, after: Lock) -> Vec<Edit> {
    let origin = before.origin();
    let mut revision = Revision::of(root);
    // In version 1 a new lock would change which systems are placed to make up the star total.
    let would_disturb = cluster.has_newcomers() && revision.file.lock_of(origin).is_none();
    let would_rename = cluster.is_renaming_contested(&before.name, &after.name);
    if would_disturb || would_rename || !after.is_version_1_edit_of(before) {
        revision = revision.upgraded();
    }

    revision.finish(|file| {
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
    if revision.file.is_version_1() {
        // There the anchor goes with the lock, which may or may not matter to other systems.
        let mut unlocked = revision.file.clone();
        unlock(&mut unlocked);
        if !changes_only(origin, document, unlocked.design()).unwrap_or(false) {
            revision = revision.upgraded();
        }
    }
    revision.finish(unlock)
}

/// Whether `design` gives the document's cluster, but for the system that has this origin.
fn changes_only(origin: Position, document: &ClusterDocument, design: Design) -> Outcome<bool> {
    let progress = Progress::default();
    let before = document.generate(&progress)?;
    let baseline = document.baselines.get(&design, &progress)?;
    let after = Cluster::from_baseline(baseline, Arc::new(design));
    Ok(before.differs_only_at(origin, &after))
}

/// `system` comes from [`Cluster::new_system`].
pub fn add_system(root: Node, system: Lock) -> Vec<Edit> {
    Revision::of(root)
        .upgraded()
        .finish(|file| file.locks.push(system))
}

pub fn delete_system(root: Node, cluster: &Cluster, origin: Position) -> Vec<Edit> {
    Revision::of(root).upgraded().finish(|file| {
        if let Some(index) = file.lock_of(origin) {
            file.locks.remove(index);
        }
        if cluster.is_generated(origin) {
            file.deleted.push(origin.nearest_grid_point());
        }
        file.routes
            .retain(|route| route.from != origin && route.to != origin);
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

/// Another cluster round the locked systems.
pub fn reroll(root: Node, seed: i128) -> Vec<Edit> {
    let mut problems = Problems::default();
    let file = ClusterFile::read(root, &mut problems).value;
    Revision::of_file(root, file).finish(|file| {
        file.prepare_for_another_seed();
        file.seed = Seed(seed);
        // No cluster is made from stand-ins.
        if !problems.has_errors() {
            file.move_secrets_off_generated_systems();
        }
    })
}

/// The design that [`reroll`] would give, but for its seed.
pub fn design_for_another_seed(root: Node) -> Design {
    let mut file = Revision::of(root).file;
    file.prepare_for_another_seed();
    file.design()
}
