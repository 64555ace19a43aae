//! How a document of version 1 is read, and upgraded.
//!
//! It is read by upgrading it in memory, so an upgrade on disk cannot give another cluster.

use super::ClusterFile;
use super::revision::Revision;
use crate::base::schema::Record;
use crate::base::syntax::{Diagnostic, Edit, Member, Node, NodeType, Problems};
use crate::base::text::{Span, grouped};
use crate::formats::cluster::{Anchor, ClusterStar, Lock, Planet, anchors};

/// The keys that version 2 added. The first release ignores them, so it would print a secret.
const NEWER_ROOT_KEYS: [&str; 8] = [
    ClusterFile::FIELDS.radius_ly.key,
    ClusterFile::FIELDS.stars.key,
    ClusterFile::FIELDS.has_homes_by_seed.key,
    ClusterFile::FIELDS.home_seed.key,
    ClusterFile::FIELDS.factions.key,
    ClusterFile::FIELDS.routes.key,
    ClusterFile::FIELDS.deleted.key,
    ClusterFile::FIELDS.anchors.key,
];
const NEWER_LOCK_KEYS: [&str; 5] = [
    Lock::FIELDS.description.key,
    Lock::FIELDS.is_secret.key,
    Lock::FIELDS.faction.key,
    Lock::FIELDS.is_set_aside.key,
    Lock::FIELDS.star_count.key,
];

/// The fix holds an anchor for every lock, so not every one of a thousand warnings can carry it.
const MOST_FIXES: usize = 10;

impl ClusterFile {
    pub fn is_version_1(&self) -> bool {
        self.version == 1
    }

    /// Makes it a document of version 2 that gives the same cluster.
    pub(super) fn upgrade(&mut self) {
        self.radius_ly = None;
        self.stars = None;
        self.has_homes_by_seed = false;
        self.version = 2;

        let footprints = self.footprints();
        let misfits = anchors::misfits(&footprints, self.layout_rules());
        self.anchors = anchors::fitting(&footprints, self.layout_rules());
        for (lock, misfit) in self.locks.iter_mut().zip(misfits) {
            lock.is_set_aside = misfit.is_some();
            // Its anchor has taken over `from`, and puts a system where the lock is now.
            lock.from = Some(lock.position);
            if lock.is_set_aside && lock.is_secret {
                // On the grid it would now hide a system that version 1 has there.
                lock.from = Some(lock.position.nudged());
            }
        }
        let active = self.locks.iter().filter(|lock| !lock.is_set_aside);
        let mut homes = active.filter(|lock| lock.home.is_some());
        self.home_seed = homes.find_map(|lock| lock.home_seed);
    }

    /// The anchor that each lock of version 1 is.
    pub(super) fn footprints(&self) -> Vec<Anchor> {
        let footprint = |lock: &Lock| Anchor {
            from: lock
                .from
                .filter(|&from| from != lock.position)
                .map(|from| from.nearest_grid_point()),
            ..Anchor::of(lock)
        };
        self.locks.iter().map(footprint).collect()
    }

    /// The first release took them for unknown keys. Only `secret` is obeyed all the same, since
    /// it changes no cluster, and ignoring it would be a leak.
    pub(super) fn forget_newer_keys(&mut self) {
        self.factions.clear();
        self.routes.clear();
        self.deleted.clear();
        self.locks.iter_mut().for_each(Lock::forget_newer_keys);
    }
}

impl Lock {
    fn forget_newer_keys(&mut self) {
        self.description.clear();
        self.faction.clear();
        self.star_count = None;
        self.planets_mut().for_each(|planet| planet.name.clear());
    }

    /// Whether version 1 can hold this edit of a system, and would then change no other.
    pub(super) fn is_version_1_edit_of(&self, before: &Self) -> bool {
        let mut plain = self.clone();
        plain.forget_newer_keys();
        plain == *self
            && !self.is_secret
            && self.position == before.position
            && self.home == before.home
            && self.stated_star_count() == before.stated_star_count()
    }
}

/// Whether the keys on this way from the root end in one that version 2 added.
pub(super) fn is_newer_key(keys: &[&str]) -> bool {
    let locks = ClusterFile::FIELDS.locks.key;
    match keys {
        [first, ..] if NEWER_ROOT_KEYS.contains(first) => true,
        [first, key] if *first == locks => NEWER_LOCK_KEYS.contains(key),
        [first, _, _, key] if *first == locks => *key == Planet::FIELDS.name.key,
        _ => false,
    }
}

/// Adds what is wrong with a document for being of version 1. `read` are the reader's problems, of
/// which those within newer keys are dropped, since anything may stand under an unknown key.
pub(super) fn problems(root: Node, file: &ClusterFile, read: Problems) -> Problems {
    let newer = newer_members(root);
    let is_ignored = |span: &Span| {
        let mut ignored = newer
            .iter()
            .filter(|member| is_ignored_in_version_1(member));
        ignored.any(|member| member.value.span().contains(&span.start))
    };
    let mut problems = Problems::default();
    for problem in read.into_sorted() {
        if !is_ignored(&problem.span) {
            problems.push(problem);
        }
    }

    let needing_upgrade = newer.iter().map(newer_key_warning);
    let needing_upgrade = needing_upgrade.chain(lock_errors(root, file));
    for (index, problem) in needing_upgrade.enumerate() {
        problems.push(match index {
            ..MOST_FIXES => problem.fix("Upgrade to version 2", upgrade_as_written(root, file)),
            _ => problem,
        });
    }
    problems
}

/// An upgrade after which the newer keys count.
fn upgrade_as_written(root: Node, file: &ClusterFile) -> Vec<Edit> {
    let mut upgraded = file.clone();
    upgraded.upgrade();
    upgraded.radius_ly = file.radius_ly;
    upgraded.stars = file.stars;
    upgraded.home_seed = file.home_seed.or(upgraded.home_seed);

    let fields = ClusterFile::FIELDS;
    if root.get(fields.has_homes_by_seed.key).is_some() {
        upgraded.has_homes_by_seed = file.has_homes_by_seed;
    }
    for (index, (lock, node)) in file
        .locks
        .iter()
        .zip(items_of(root, fields.locks.key))
        .enumerate()
    {
        if node.get(Lock::FIELDS.is_set_aside.key).is_some() {
            upgraded.locks[index].is_set_aside = lock.is_set_aside;
        }
    }

    // The anchors that are written come first, and so have the first claim. The locks need theirs
    // all the same, or the systems that they replace would come back.
    let of_locks = std::mem::replace(&mut upgraded.anchors, file.anchors.clone());
    let written = root.get(fields.anchors.key);
    if written.is_none_or(|anchors| anchors.node_type() == NodeType::List) {
        let is_free = |anchor: &Anchor| {
            let mut written = file.anchors.iter();
            written.all(|other| other.position != anchor.position)
        };
        upgraded
            .anchors
            .extend(of_locks.into_iter().filter(is_free));
    }
    file.edits_to(&upgraded, root)
}

fn newer_key_warning(member: &Member) -> Diagnostic {
    let key = member.key.as_str().unwrap_or_default();
    let message = if key == Lock::FIELDS.is_secret.key {
        format!("`{key}` needs version 2: Starwright 0.1 ignores it, and shows players this system")
    } else {
        format!("`{key}` is ignored, since it needs version 2")
    };
    Diagnostic::warning(member.key.span(), message)
}

pub(super) fn newer_key_count(root: Node) -> usize {
    newer_members(root).len()
}

fn newer_members(root: Node) -> Vec<Member> {
    let mut members = members_among(root, &NEWER_ROOT_KEYS);
    for lock in items_of(root, ClusterFile::FIELDS.locks.key) {
        members.extend(members_among(lock, &NEWER_LOCK_KEYS));
        for star in items_of(lock, Lock::FIELDS.stars.key) {
            for planet in items_of(star, ClusterStar::FIELDS.orbits.key) {
                members.extend(members_among(planet, &[Planet::FIELDS.name.key]));
            }
        }
    }
    members
}

fn members_among<'a>(object: Node<'a>, keys: &[&str]) -> Vec<Member<'a>> {
    let is_among = |member: &Member| keys.iter().any(|key| member.key.is_text(key));
    object.members().filter(is_among).collect()
}

fn is_ignored_in_version_1(newer: &Member) -> bool {
    !newer.key.is_text(Lock::FIELDS.is_secret.key)
}

/// The edits that keep the user's own keys ignored in version 2, as `routes` becomes `old_routes`.
pub(super) fn renames_of_ignored_keys(root: Node) -> Vec<Edit> {
    let mut renames = Vec::new();
    for member in newer_members(root) {
        if is_ignored_in_version_1(&member) {
            let key = member.key.as_str().unwrap_or_default();
            renames.push(Edit::rename(member, &format!("old_{key}")));
        }
    }
    renames
}

/// What a lock may be in version 2 alone.
fn lock_errors(root: Node, file: &ClusterFile) -> Vec<Diagnostic> {
    let nodes = items_of(root, ClusterFile::FIELDS.locks.key);
    let mut errors = Vec::new();
    for (index, (lock, node)) in file.locks.iter().zip(nodes).enumerate() {
        let mut report = |message: &str| errors.push(Diagnostic::error(node.head(), message));
        if index == Anchor::MAX_COUNT {
            let most = grouped(Anchor::MAX_COUNT);
            report(&format!("In version 1 the limit is {most} locks"));
        }
        if node.get(Lock::FIELDS.stars.key).is_none() {
            report("`stars` is missing, which version 1 does not allow");
        }
        if !lock.position.is_on_the_grid() || !lock.origin().is_on_the_grid() {
            report("In version 1 a position must be in whole light years");
        }
    }
    errors
}

fn items_of<'a>(object: Node<'a>, key: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    object.get(key).into_iter().flat_map(Node::items)
}

/// Without a secret in the rule for homes, any player can work them out from their map.
pub(super) fn deducible_homes_hint(root: Node, file: &ClusterFile) -> Option<Diagnostic> {
    let fields = ClusterFile::FIELDS;
    let key = if file.is_version_1() {
        fields.version.key
    } else if !file.has_homes_by_seed {
        fields.has_homes_by_seed.key
    } else {
        return None;
    };
    let is_locked = |player| file.locks.iter().any(|lock| lock.home == Some(player));
    let hides_companions = file.home_count() > 0 && file.home_rule.counts_stars();
    let message = if hides_companions {
        "Players could work out these homes by counting stars, so their files and the pack leave \
         out stars B to D. Before a campaign starts, let the seed choose the homes"
    } else if (1..=file.home_count()).all(is_locked) {
        return None;
    } else {
        "Players can work out these homes from their map. Before a campaign starts, let the seed \
         choose them"
    };

    let revision = Revision::of_file(root, file.clone()).with_ignored_keys_renamed();
    let afresh = revision.finish(|file| {
        if file.is_version_1() {
            file.upgrade();
        }
        file.has_homes_by_seed = true;
    });
    let hint = Diagnostic::hint(root.get(key)?.head(), message);
    Some(hint.fix("Choose homes afresh", afresh))
}
