//! Giving a document another seed, while its locked systems stay.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::revision::Revision;
use super::{ClusterFile, Seed};
use crate::base::progress::Progress;
use crate::base::schema::Record;
use crate::base::syntax::{Edit, Node, Problems};
use crate::formats::cluster::routes::HandRoute;
use crate::formats::cluster::{Anchor, Cluster, Design, Lock, Position, anchors};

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
    let mut file = Revision::of(root).file().clone();
    file.prepare_for_another_seed();
    file.design()
}

impl ClusterFile {
    /// Has the generator make room for the locked systems, whatever its seed. What was done to
    /// generated systems is dropped, since the next seed will not have them.
    ///
    /// A secret system gets no anchor. Players could notice the gap round one, and the stars that
    /// it took from the total.
    fn prepare_for_another_seed(&mut self) {
        if self.is_version_1() {
            return;
        }
        self.keep_home_star_if_locked();
        if self.size().stars == 0 {
            return;
        }
        let deleted = self.deleted_origins();
        self.deleted.clear();
        self.locks.retain(|lock| !lock.is_deleted(&deleted));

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
        // A secret lock hides the system at its origin even while it is set aside.
        for lock in &mut self.locks {
            if lock.is_set_aside && lock.is_secret && lock.origin().is_on_the_grid() {
                lock.from = Some(origin_off_the_grid(lock.origin(), &mut taken));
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

    /// A home that is stored keeps its star A under any seed, so the other homes must keep theirs.
    fn keep_home_star_if_locked(&mut self) {
        let mut active = self.locks.iter().filter(|lock| !lock.is_set_aside);
        if active.any(|lock| lock.home.is_some() && lock.stars.is_some()) {
            self.home_seed = Some(self.home_seed_in_force());
        } else {
            self.home_seed = None;
        }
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
