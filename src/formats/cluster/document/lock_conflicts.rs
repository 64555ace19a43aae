//! The problems of locks that are each well formed, but do not fit the cluster or one another.

use std::collections::{HashMap, HashSet};

use super::ClusterFile;
use crate::base::schema::{Value, closest};
use crate::base::syntax::{Diagnostic, Edit, Node, Problems};
use crate::base::text::abridged;
use crate::formats::cluster::anchors::{self, Misfit};
use crate::formats::cluster::{Lock, Position};

/// `list` is the node that the file's locks were read from.
pub fn report(list: Node, file: &ClusterFile, problems: &mut Problems) {
    let rules = file.layout_rules();
    let mut misfits = Vec::new();
    if file.is_version_1() {
        misfits = anchors::misfits(&file.footprints(), rules);
    }

    let deleted = file.deleted_origins();
    let mut claims = Claims::default();
    for (index, (lock, node)) in file.locks.iter().zip(list.items()).enumerate() {
        let written = WrittenLock { lock, node };
        if !file.is_version_1() {
            problems.extend(written.misspelt_secret());
        }
        if lock.is_deleted(&deleted) {
            continue;
        }
        if let Some(&Some(misfit)) = misfits.get(index) {
            let key = match misfit {
                Misfit::TooManyStars => Lock::FIELDS.stars.key,
                Misfit::BeyondRadius | Misfit::PlaceTaken => Lock::FIELDS.position.key,
            };
            let predicate = format!("is kept but set aside: {}", misfit.cause(rules));
            problems.push(written.warning(key, &predicate));
        } else if lock.is_set_aside && !file.is_version_1() {
            let key = Lock::FIELDS.is_set_aside.key;
            let warning = written.warning(key, "is kept but set aside");
            problems.push(warning.fix("Bring it back", [written.removal(key)]));
        } else {
            claims.add(&written, file, problems);
        }
    }
}

struct WrittenLock<'a> {
    lock: &'a Lock,
    node: Node<'a>,
}

impl WrittenLock<'_> {
    /// A warning at one of the lock's keys. `predicate` continues a sentence after its name.
    fn warning(&self, key: &str, predicate: &str) -> Diagnostic {
        let span = self.node.get(key).unwrap_or(self.node).head();
        Diagnostic::warning(
            span,
            format!("\"{}\" {predicate}", abridged(&self.lock.name)),
        )
    }

    fn removal(&self, key: &'static str) -> Edit {
        Edit::Remove(self.node.pointer().key(key))
    }

    /// Any other unknown key is a warning, but ignoring this one would show players the system.
    fn misspelt_secret(&self) -> Option<Diagnostic> {
        let secret = Lock::FIELDS.is_secret.key;
        if self.lock.is_secret {
            return None;
        }
        let member = self.node.members().find(|member| {
            let key = member.key.as_str().unwrap_or_default();
            bool::read(member.value) == Some(true) && closest(&key, [secret]).is_some()
        })?;
        let name = abridged(&self.lock.name);
        let message = format!("Players would see \"{name}\", unless this key is spelt `{secret}`");
        let error = Diagnostic::error(member.key.span(), message);
        Some(error.fix("Make it secret", [Edit::rename(member, secret)]))
    }

    fn home_warning(&self, predicate: &str) -> Diagnostic {
        let key = Lock::FIELDS.home.key;
        self.warning(key, predicate)
            .fix("Make it no home", [self.removal(key)])
    }
}

/// What the locks so far have claimed.
#[derive(Default)]
struct Claims<'a> {
    locks: Vec<&'a Lock>,
    by_origin: HashMap<Position, &'a Lock>,
    lowercase_names: HashSet<String>,
    homes_by_player: HashMap<usize, &'a Lock>,
}

impl<'a> Claims<'a> {
    fn add(&mut self, written: &WrittenLock<'a>, file: &ClusterFile, problems: &mut Problems) {
        let lock = written.lock;
        if file.is_version_1() {
            problems.extend(self.claim_room(written, file.separation_ly));
        } else {
            problems.extend(self.claim_origin(written));
        }
        if !self.lowercase_names.insert(lock.name.to_lowercase()) {
            problems.push(written.warning(Lock::FIELDS.name.key, "is the name of two systems"));
        }
        if lock.stars.is_some() && lock.star_count.is_some() && !file.is_version_1() {
            let key = Lock::FIELDS.star_count.key;
            let warning = written.warning(key, "lists its stars, so `star_count` is ignored");
            problems.push(warning.fix("Remove it", [written.removal(key)]));
        }
        if let Some(player) = lock.home {
            problems.extend(self.claim_home(written, player, file.home_count()));
        }
    }

    fn claim_room(&mut self, written: &WrittenLock<'a>, separation: f64) -> Option<Diagnostic> {
        let position = written.lock.position;
        let mut earlier = self.locks.iter().copied();
        let too_near = earlier.find(|other| position.distance_ly(other.position) < separation);
        self.locks.push(written.lock);

        let other = abridged(&too_near?.name);
        let predicate = format!("is closer than {separation} ly to \"{other}\"; both are locked");
        Some(written.warning(Lock::FIELDS.position.key, &predicate))
    }

    fn claim_origin(&mut self, written: &WrittenLock<'a>) -> Option<Diagnostic> {
        let other = self.by_origin.insert(written.lock.origin(), written.lock)?;
        let predicate = format!(
            "has the origin of \"{}\", so routes and edits cannot tell them apart. Give it a \
             `from` of its own",
            abridged(&other.name)
        );
        Some(written.warning(Lock::FIELDS.position.key, &predicate))
    }

    fn claim_home(
        &mut self,
        written: &WrittenLock<'a>,
        player: usize,
        home_count: usize,
    ) -> Option<Diagnostic> {
        if player > home_count {
            let predicate = format!(
                "is not the home of player {player}, because there are only {home_count} homes"
            );
            return Some(written.home_warning(&predicate));
        }
        if let Some(first) = self.homes_by_player.get(&player) {
            let predicate = format!(
                "and \"{}\" cannot both be the home of player {player}",
                abridged(&first.name)
            );
            return Some(written.home_warning(&predicate));
        }
        self.homes_by_player.insert(player, written.lock);
        if !written.lock.is_secret {
            return None;
        }
        let predicate = format!("is secret, so player {player} is not shown their own home");
        Some(written.warning(Lock::FIELDS.is_secret.key, &predicate))
    }
}
