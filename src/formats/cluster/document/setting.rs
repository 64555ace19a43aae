//! What `set` does besides writing its value, so that it edits a system as the window would.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::editing::upgrade;
use super::file::VERSION;
use super::{ClusterFile, locks_slot, version_1};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::schema::{Record, Stored};
use crate::base::syntax::{Dialect, Edit, Node, Pointer, Problems, Severity, Source, Step};
use crate::formats::cluster::{Cluster, Lock, Position};

/// `plain` are the edits that write a value at `pointer`. They get an upgrade before them if version
/// 1 cannot hold the value, and after them what keeps the systems that they change the same ones.
pub fn edits_for_set(root: Node, pointer: &Pointer, plain: Vec<Edit>) -> Outcome<Vec<Edit>> {
    let keys = keys_along(pointer);
    let sets_version = |version: u64| {
        keys == [ClusterFile::FIELDS.version.key]
            && matches!(&plain[..], [Edit::Set(_, value)] if *value == version.to_literal())
    };
    if sets_version(1) && version_1::newer_key_count(root) > 0 {
        let why = "This cluster has keys that version 1 would ignore, so it cannot go back to that";
        return Err(Failure::Refused(why.to_owned()));
    }

    let change = LockChange::of(root, &keys, &plain).unwrap_or_default();
    let mut edits = Vec::new();
    // The new number alone would give another cluster.
    if sets_version(VERSION) || version_1::is_newer_key(&keys) || change.needs_upgrade {
        edits = upgrade_if_size_is_known(root)?;
    }
    edits.extend(plain);

    let fields = ClusterFile::FIELDS;
    let list = Pointer::root().key(fields.locks.key);
    for (index, origin) in change.lost_origins {
        let from = list.index(index).key(Lock::FIELDS.from.key);
        edits.push(Edit::Set(from, origin.to_literal()));
    }
    if let Some(seed) = change.home_seed {
        let key = Pointer::root().key(fields.home_seed.key);
        edits.push(Edit::Set(key, seed.to_literal()));
    }
    Ok(edits)
}

/// An upgrade sets aside the locks that do not fit, which a stand-in for the size cannot tell.
fn upgrade_if_size_is_known(root: Node) -> Outcome<Vec<Edit>> {
    let mut problems = Problems::default();
    let file = read_file(root, &mut problems);
    let key = ClusterFile::FIELDS.players.key;
    if file.is_version_1() && root.get(key).is_some_and(|it| has_error(it, &problems)) {
        let why = format!("This value needs an upgrade to version 2, so mend `{key}` first");
        return Err(Failure::Refused(why));
    }
    Ok(upgrade(root))
}

fn has_error(node: Node, problems: &Problems) -> bool {
    problems.iter().any(|problem| {
        problem.severity == Severity::Error && node.span().contains(&problem.span.start)
    })
}

fn keys_along(pointer: &Pointer) -> Vec<&str> {
    let keys = pointer.steps().iter().filter_map(|step| match step {
        // A pointer that was typed cannot tell an index from a key.
        Step::Key(key) if key.parse::<usize>().is_err() && key != "-" => Some(&**key),
        _ => None,
    });
    keys.collect()
}

/// What a value does to the locks.
#[derive(Default)]
struct LockChange {
    needs_upgrade: bool,
    /// Each lock that would no longer name its origin: its index, and that origin. The generated
    /// system would come back there, where players see it, and contents from the seed would change.
    lost_origins: Vec<(usize, Position)>,
    /// The present one, if a home has been locked. The other homes must keep its star A.
    home_seed: Option<u64>,
}

impl LockChange {
    /// Found by trying the edits on a copy. It is `None` if they edit no system.
    fn of(root: Node, keys: &[&str], plain: &[Edit]) -> Option<Self> {
        let is_within_a_lock = match keys {
            [] => return None,
            [first, ..] if *first != ClusterFile::FIELDS.locks.key => return None,
            // Whoever sets `from` means to give the system another origin.
            [_, key, ..] if *key == Lock::FIELDS.from.key => return None,
            [_] => false,
            _ => true,
        };
        let trial = Source::in_dialect(root.tree().text(), Dialect::Json);
        let trial = trial.edited(plain).ok()?;
        let new_root = trial.root()?;
        let earlier = EarlierLocks::read(root);
        let new = read_file(new_root, &mut Problems::default());

        let is_version_1 = new.is_version_1();
        let kept_origins: HashSet<_> = new.locks.iter().map(Lock::origin).collect();
        let mut change = Self {
            needs_upgrade: is_version_1
                && version_1::newer_key_count(new_root) > version_1::newer_key_count(root),
            ..Self::default()
        };
        for (index, lock) in new.locks.iter().enumerate() {
            let predecessor = if is_within_a_lock {
                earlier.at(index)
            } else {
                earlier.of_the_same_system(lock, &kept_origins)
            };
            let was_home = predecessor.is_some_and(|earlier| earlier.written.home.is_some());
            if lock.home.is_some() && lock.stars.is_some() && !was_home {
                change.home_seed = Some(earlier.home_seed);
            }
            let Some(EarlierLock { written, origin }) = predecessor else {
                continue;
            };
            if is_version_1 && lock != written && !lock.is_version_1_edit_of(written) {
                change.needs_upgrade = true;
            }
            if lock.origin() != *origin {
                change.lost_origins.push((index, *origin));
            }
        }

        // Adding, removing or renaming a lock may or may not matter to the generator of version 1.
        let may_disturb = !is_within_a_lock || keys[1] == Lock::FIELDS.name.key;
        if is_version_1 && may_disturb && !change.needs_upgrade {
            change.needs_upgrade = disturbs_other_systems(root, new_root);
        }

        // In a document that stays of version 1 no system has moved, and `from` means another thing.
        if is_version_1 && !change.needs_upgrade {
            return None;
        }
        Some(change)
    }
}

fn read_file(root: Node, problems: &mut Problems) -> ClusterFile {
    ClusterFile::read(root, problems).value.in_force()
}

fn disturbs_other_systems(old_root: Node, new_root: Node) -> bool {
    match [old_root, new_root].map(cluster_of) {
        [Some(old), Some(new)] => !old.differs_only_in_locks(&new),
        _ => false,
    }
}

/// `None` if the document has errors.
fn cluster_of(root: Node) -> Option<Cluster> {
    let mut problems = Problems::default();
    let file = read_file(root, &mut problems);
    if problems.has_errors() {
        return None;
    }
    Cluster::generate(Arc::new(file.design()), &Progress::default()).ok()
}

struct EarlierLock {
    written: Lock,
    /// As version 2 has it, which for a lock of version 1 is where it lies.
    origin: Position,
}

/// The locks before the value is set.
#[derive(Default)]
struct EarlierLocks {
    /// `None` for one that is no system of the cluster. Mending it, or making it fit, is no move.
    locks: Vec<Option<EarlierLock>>,
    by_written_origin: HashMap<Position, usize>,
    by_name: HashMap<String, usize>,
    home_seed: u64,
}

impl EarlierLocks {
    fn read(root: Node) -> Self {
        let mut problems = Problems::default();
        let file = read_file(root, &mut problems);
        let is_sound = |node: Node| !has_error(node, &problems);
        let mut upgraded = file.clone();
        if file.is_version_1() {
            upgraded.upgrade();
        }

        let mut earlier = Self {
            home_seed: upgraded.home_seed_in_force(),
            ..Self::default()
        };
        let nodes = locks_slot(root).node.into_iter().flat_map(Node::items);
        for (index, (written, node)) in file.locks.iter().zip(nodes).enumerate() {
            let lock = &upgraded.locks[index];
            let has_a_place = node.get(Lock::FIELDS.position.key).is_some_and(is_sound);
            let is_left_out = file.is_version_1() && (lock.is_set_aside || lock.stars.is_none());
            if !has_a_place || is_left_out {
                earlier.locks.push(None);
                continue;
            }
            earlier.by_written_origin.insert(written.origin(), index);
            earlier.by_name.insert(written.name.clone(), index);
            earlier.locks.push(Some(EarlierLock {
                written: written.clone(),
                origin: lock.origin(),
            }));
        }
        earlier
    }

    fn at(&self, index: usize) -> Option<&EarlierLock> {
        self.locks.get(index)?.as_ref()
    }

    /// A lock that is written whole is known by its origin. If it states none it is known by its
    /// name, unless that namesake is still there, with one of `kept_origins`.
    fn of_the_same_system(
        &self,
        lock: &Lock,
        kept_origins: &HashSet<Position>,
    ) -> Option<&EarlierLock> {
        if let Some(&index) = self.by_written_origin.get(&lock.origin()) {
            return self.at(index);
        }
        let namesake = self.at(*self.by_name.get(&lock.name)?)?;
        let has_moved = lock.from.is_none() && !kept_origins.contains(&namesake.written.origin());
        has_moved.then_some(namesake)
    }
}
