//! Systems that were edited, added or deleted by hand, and how they are laid over the baseline.
//!
//! A system is known by its *origin*: the position that it had in the baseline, or at which it was
//! added. Moving it does not change that, so locks, deletions and routes all name it this way.

use std::collections::{BTreeMap, BTreeSet};

use super::baseline::Baseline;
use super::{ClusterStar, Design, MAX_PLAYERS, Planet, Position, System};
use crate::base::schema::{Field, Object, Record, record};
use crate::base::syntax::Diagnostic;

record! {
    /// A system as the document stores it.
    pub struct Lock as "lock" {
        name: String = Field::required("name", "Name").help("The system's name."),
        note: String = Field::defaulted("note", "Note", "")
            .help("For the game master alone: players' maps and tables leave it out."),
        description: String = Field::defaulted("description", "Description", "")
            .help("What everyone knows of the system. Players are given it."),
        is_secret: bool = Field::defaulted("secret", "Secret", false)
            .help("Leaves the system out of everything that a player gets."),
        faction: String = Field::defaulted("faction", "Faction", "")
            .help("The name of the faction that holds it. Players are shown this."),
        position: Position = Field::required("position", "Position").help("Where it is."),
        from: Option<Position> = Field::optional("from", "Origin").help(
            "Where it was generated or added, which by default is its position. A generated \
             system there gives way to it."
        ),
        home: Option<usize> = Field::optional("home", "Home of")
            .exact()
            .range(1, MAX_PLAYERS as u32)
            .help("The player who starts here."),
        home_seed: Option<u64> = Field::optional("home_seed", "Home seed")
            .exact()
            .help(
                "The seed that gave a home its star A. In version 1, that of the first locked home \
                 gives the other homes theirs."
            ),
        is_set_aside: bool = Field::defaulted("set_aside", "Set aside", false)
            .help("Keeps the lock in the document, but out of the cluster."),
        star_count: Option<usize> = Field::optional("star_count", "Stars")
            .exact()
            .range(1, Lock::MAX_STARS as u32)
            .help(
                "How many stars the seed gives a lock that has no `stars`. By default it is as \
                 many as the generated system had, or one."
            ),
        stars: Option<Vec<ClusterStar>> = Field::optional("stars", "Stars")
            .item_count(1, Lock::MAX_STARS)
            .help("Star A comes first. Left out, the stars and their planets follow from the seed."),
    }
    check = check_name;
}

fn check_name(lock: &mut Lock, object: &mut Object) {
    let most = Lock::MAX_NAME_LENGTH;
    if lock.name.chars().count() > most {
        let message = format!("A system's name is past the limit of {most} characters");
        object.reject(Diagnostic::error(
            object.head_of(&Lock::FIELDS.name),
            message,
        ));
    }
}

impl Lock {
    pub const MAX_STARS: usize = 4;
    pub const MAX_NAME_LENGTH: usize = 80;

    /// A system whose contents follow from the seed.
    pub fn new(name: String, position: Position) -> Self {
        Self {
            name,
            position,
            ..Self::example()
        }
    }

    pub fn origin(&self) -> Position {
        self.from.unwrap_or(self.position)
    }

    /// Whether it is kept only so that its system, which is among `deleted`, can be restored.
    pub fn is_deleted(&self, deleted: &BTreeSet<Position>) -> bool {
        self.is_set_aside && deleted.contains(&self.origin())
    }

    pub fn stated_star_count(&self) -> Option<usize> {
        self.stars.as_ref().map(Vec::len).or(self.star_count)
    }

    pub fn has_named_planets(&self) -> bool {
        let stars = self.stars.iter().flatten();
        let mut planets = stars.flat_map(|star| star.orbits.iter().flatten());
        planets.any(|planet| !planet.name.is_empty())
    }

    /// The planets of the stars that it lists.
    pub(super) fn planets_mut(&mut self) -> impl Iterator<Item = &mut Planet> {
        let stars = self.stars.iter_mut().flatten();
        stars.flat_map(|star| star.orbits.iter_mut().flatten())
    }

    pub(super) fn without_wording(mut self) -> Self {
        self.name.clear();
        self.note.clear();
        self.description.clear();
        self.planets_mut().for_each(|planet| planet.name.clear());
        self
    }

    fn to_system(&self, index: usize, generated_star_count: usize) -> System {
        System {
            name: self.name.clone(),
            position: self.position,
            origin: self.origin(),
            star_count: self.stated_star_count().unwrap_or(generated_star_count),
            home: None,
            lock: Some(index),
        }
    }
}

/// The baseline's systems in their order, each replaced by its lock if it has one and left out if
/// it was deleted, and then the systems that were added.
pub(super) fn apply(baseline: &Baseline, design: &Design) -> Vec<System> {
    let mut by_origin = BTreeMap::new();
    for (index, lock) in design.active_locks() {
        by_origin.entry(lock.origin()).or_insert(index);
    }
    let mut left_out = design.deleted.clone();
    // Players would see the system that a secret lock stood in for.
    let secrets = design.locks.iter().filter(|lock| lock.is_secret);
    left_out.extend(secrets.map(Lock::origin));

    let mut systems = Vec::with_capacity(baseline.systems.len());
    let mut is_placed = vec![false; design.locks.len()];
    for generated in &baseline.systems {
        let origin = generated.position.into();
        if let Some(&index) = by_origin.get(&origin) {
            systems.push(design.locks[index].to_system(index, generated.star_count));
            is_placed[index] = true;
        } else if !left_out.contains(&origin) {
            systems.push(System {
                name: generated.name.clone(),
                position: origin,
                origin,
                star_count: generated.star_count,
                home: generated.home,
                lock: None,
            });
        }
    }
    for (index, lock) in design.active_locks() {
        if !is_placed[index] {
            systems.push(lock.to_system(index, 1));
        }
    }

    move_homes_to_their_locks(&mut systems, design);
    systems
}

/// The first lock that claims a player's home has it, in place of any generated system.
fn move_homes_to_their_locks(systems: &mut [System], design: &Design) {
    let mut claimed = BTreeSet::new();
    for system in systems.iter_mut() {
        if let Some(lock) = system.lock
            && let Some(player) = design.locks[lock].home
            && player <= design.homes
            && claimed.insert(player)
        {
            system.home = Some(player);
        }
    }
    for system in systems.iter_mut().filter(|system| system.lock.is_none()) {
        system.home.take_if(|player| claimed.contains(player));
    }
}
