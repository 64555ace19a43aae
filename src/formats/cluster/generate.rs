//! A generated cluster. Planets and deposits are rolled when asked for, never stored.

use std::sync::Arc;

use super::baseline::{Baseline, NamedLayout};
use super::names::Namer;
use super::random::{SeedKey, StreamPurpose};
use super::{
    ClusterStar, Design, Faction, Home, Lock, ORBITS, Planet, PointAppearance, Position,
    WeightedTypes, locks,
};
use crate::base::progress::{Outcome, Progress};

/// One to four stars at one position.
#[derive(Clone, Debug, PartialEq)]
pub struct System {
    pub name: String,
    pub position: Position,
    /// Where it was generated or added. No edit changes this, so the system is known by it.
    pub origin: Position,
    pub star_count: usize,
    /// The player's number, from 1.
    pub home: Option<usize>,
    /// An index into the design's locks.
    pub lock: Option<usize>,
}

impl System {
    /// Such as "Kelara B".
    pub fn star_name(&self, star: usize) -> String {
        format!("{} {}", self.name, super::star_letter(star))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DustCloud {
    pub position: [f64; 3],
    pub appearance: PointAppearance,
}

#[derive(Clone, Debug)]
pub struct Cluster {
    pub design: Arc<Design>,
    pub star_types: WeightedTypes,
    pub dust_types: Option<WeightedTypes>,
    pub systems: Vec<System>,
    /// What star A of every unlocked home is drawn from.
    pub home_seed: u64,
    baseline: Arc<Baseline>,
}

impl Cluster {
    /// With the default star types and no dust. The palettes affect nothing else, so they may be
    /// replaced afterwards.
    pub fn generate(design: Arc<Design>, progress: &Progress) -> Outcome<Self> {
        let layout = NamedLayout::generate(design.rules(), progress)?;
        let baseline = Baseline::new(&layout, &design, progress)?;
        Ok(Self::from_baseline(Arc::new(baseline), design))
    }

    /// Lays the design's hand edits over its baseline.
    pub(super) fn from_baseline(baseline: Arc<Baseline>, design: Arc<Design>) -> Self {
        Self {
            systems: locks::apply(&baseline, &design),
            home_seed: design.home_seed.unwrap_or(design.seed as u64),
            design,
            star_types: WeightedTypes::default(),
            dust_types: None,
            baseline,
        }
    }

    /// The separation that the generator kept, which is less than the design's if the ball filled.
    pub fn separation_ly(&self) -> f64 {
        self.baseline.separation_ly
    }

    /// How many homes the generator found room for, before any hand edit.
    pub fn generated_home_count(&self) -> usize {
        let systems = self.baseline.systems.iter();
        systems.filter(|system| system.home.is_some()).count()
    }

    /// Whether the generator put a system here, whatever has become of it.
    pub fn is_generated(&self, origin: Position) -> bool {
        let mut systems = self.baseline.systems.iter();
        systems.any(|system| Position::from(system.position) == origin)
    }

    /// Whether systems were placed to make up for those that anchors pushed aside.
    pub(super) fn has_newcomers(&self) -> bool {
        self.baseline.has_newcomers
    }

    /// Whether, in version 1, renaming a system would rename another.
    pub(super) fn is_renaming_contested(&self, old: &str, new: &str) -> bool {
        self.baseline.is_renaming_contested(old, new)
    }

    /// Whether two clusters of one seed have their systems in the same places, and are alike in all
    /// but those that either has locked.
    pub(super) fn differs_only_in_locks(&self, other: &Self) -> bool {
        let mut pairs = self.systems.iter().zip(&other.systems);
        self.home_seed == other.home_seed
            && self.baseline.has_same_places(&other.baseline)
            && self.systems.len() == other.systems.len()
            && pairs.all(|(system, twin)| {
                system.lock.is_some()
                    || twin.lock.is_some()
                    || (system.name == twin.name
                        && system.star_count == twin.star_count
                        && system.home == twin.home)
            })
    }

    /// The index of the system that was generated or added at `origin`.
    pub fn find(&self, origin: Position) -> Option<usize> {
        let mut systems = self.systems.iter();
        systems.position(|system| system.origin == origin)
    }

    /// In order of player.
    pub fn homes(&self) -> Vec<Home> {
        let mut homes = Vec::new();
        for (index, system) in self.systems.iter().enumerate() {
            if let Some(player) = system.home {
                homes.push(Home {
                    player,
                    system: index,
                });
            }
        }
        homes.sort_unstable_by_key(|home| home.player);
        homes
    }

    pub fn lock(&self, system: &System) -> Option<&Lock> {
        self.design.locks.get(system.lock?)
    }

    pub fn note(&self, system: &System) -> &str {
        self.lock(system).map_or("", |lock| &lock.note)
    }

    pub fn description(&self, system: &System) -> &str {
        self.lock(system).map_or("", |lock| &lock.description)
    }

    pub fn faction(&self, system: &System) -> Option<&Faction> {
        self.design.faction(&self.lock(system)?.faction)
    }

    pub fn is_secret(&self, system: &System) -> bool {
        self.lock(system).is_some_and(|lock| lock.is_secret)
    }

    /// The system as a lock would store it.
    pub fn to_lock(&self, system: &System) -> Lock {
        self.lock(system).cloned().unwrap_or_else(|| Lock {
            from: Some(system.origin),
            home: system.home,
            home_seed: system.home.map(|_| self.home_seed),
            stars: Some(self.stars(system)),
            ..Lock::new(system.name.clone(), system.position)
        })
    }

    /// A system to add at `position`, with a name of its own and one star from the seed.
    pub fn new_system(&self, position: Position) -> Lock {
        // With the origin of another system, it would take that one's place.
        let mut origin = position;
        while self.is_generated(origin) || self.find(origin).is_some() {
            origin = origin.nudged();
        }

        let mut namer = Namer::new(self.key());
        for system in &self.systems {
            namer.reserve(&system.name);
        }
        Lock {
            from: Some(origin),
            stars: Some(vec![self.new_star(origin, 0)]),
            ..Lock::new(namer.name(position.nearest_grid_point()), position)
        }
    }

    /// The star that the seed has for this place among the stars of a system that is no home.
    pub fn new_star(&self, origin: Position, star: usize) -> ClusterStar {
        self.star(self.key().at(origin).and(star as u64))
    }

    fn stored_stars(&self, system: &System) -> Option<&[ClusterStar]> {
        self.lock(system)?.stars.as_deref()
    }

    pub fn appearances(&self, system: &System) -> impl Iterator<Item = PointAppearance> {
        (0..system.star_count).map(move |star| match self.stored_stars(system) {
            Some(stars) => stars[star].appearance,
            None => self.appearance(self.star_key(system, star)),
        })
    }

    /// How the system's star A would look if it were neither a home nor locked.
    pub(super) fn ordinary_appearance(&self, system: &System) -> PointAppearance {
        self.appearance(self.key().at(system.origin).and(0))
    }

    /// Each star's orbits. Much faster than [`Self::stars`], since deposits may be left out.
    pub fn planets(&self, system: &System) -> impl Iterator<Item = [Option<Planet>; ORBITS]> {
        (0..system.star_count).map(move |star| match self.stored_stars(system) {
            Some(stars) => stars[star].orbits.clone(),
            None => {
                let key = self.star_key(system, star);
                self.design.chances.planets(key, key == self.home_key())
            }
        })
    }

    pub fn stars(&self, system: &System) -> Vec<ClusterStar> {
        match self.stored_stars(system) {
            Some(stars) => stars.to_vec(),
            None => (0..system.star_count)
                .map(|star| self.star(self.star_key(system, star)))
                .collect(),
        }
    }

    /// Whether `system` is sure to have the planets and deposits that `other` has in `cluster`,
    /// which can be told without rolling them.
    pub fn has_same_planets(&self, system: &System, cluster: &Self, other: &System) -> bool {
        match [self.stored_stars(system), cluster.stored_stars(other)] {
            [None, None] => {
                let mut stars = 0..system.star_count;
                system.star_count == other.star_count
                    && self.design.chances == cluster.design.chances
                    && stars
                        .all(|star| self.star_key(system, star) == cluster.star_key(other, star))
            }
            [stars, others] => stars == others,
        }
    }

    /// Whether the two differ only in names, notes, descriptions and which systems are locked. Then
    /// whatever was worked out from the places and contents of one holds for the other.
    pub fn differs_only_in_wording(&self, other: &Self) -> bool {
        let mut pairs = self.systems.iter().zip(&other.systems);
        self.star_types == other.star_types
            && self.dust_types == other.dust_types
            && self.home_seed == other.home_seed
            && self.design.has_same_settings(&other.design)
            && self.baseline.has_same_places(&other.baseline)
            && self.systems.len() == other.systems.len()
            && pairs.all(|(system, twin)| self.is_reworded(system, other, twin))
    }

    fn is_reworded(&self, system: &System, cluster: &Self, other: &System) -> bool {
        system.origin == other.origin
            && system.star_count == other.star_count
            && system.home == other.home
            && (self.lock(system) == cluster.lock(other)
                || self.to_lock(system).without_wording()
                    == cluster.to_lock(other).without_wording())
    }

    /// Star A of every home that is not locked.
    pub fn home_star(&self) -> ClusterStar {
        self.star(self.home_key())
    }

    /// Clouds are only scenery. They gather round the systems of the baseline, so no hand edit
    /// moves them, and they do not lead to a system that was added in secret.
    pub fn dust(&self) -> Vec<DustCloud> {
        let Some(palette) = &self.dust_types else {
            return Vec::new();
        };
        let radius = f64::from(self.design.size.radius_ly);
        let mut stream = self.key().stream(StreamPurpose::Dust);
        let mut clouds = Vec::new();
        for _ in 0..self.design.dust_clouds {
            let systems = &self.baseline.systems;
            let near = match systems.get(stream.below(systems.len() as u64) as usize) {
                Some(system) => system.position.to_array().map(f64::from),
                None => {
                    let distance = radius * stream.ball_radius();
                    stream.direction().map(|axis| axis * distance)
                }
            };
            let offset = 0.2 * radius * stream.ball_radius();
            let direction = stream.direction();
            clouds.push(DustCloud {
                position: [0, 1, 2].map(|axis| 0.8 * near[axis] + offset * direction[axis]),
                appearance: palette.draw(&mut stream),
            });
        }
        clouds
    }

    pub(super) fn key(&self) -> SeedKey {
        self.design.rules().key
    }

    fn home_key(&self) -> SeedKey {
        SeedKey::new(self.home_seed).and(0)
    }

    fn star_key(&self, system: &System, star: usize) -> SeedKey {
        match (system.home, star) {
            (Some(_), 0) => self.home_key(),
            _ => self.key().at(system.origin).and(star as u64),
        }
    }

    fn appearance(&self, star: SeedKey) -> PointAppearance {
        self.star_types.draw(&mut star.stream(StreamPurpose::Looks))
    }

    fn star(&self, key: SeedKey) -> ClusterStar {
        let chances = &self.design.chances;
        let is_home = key == self.home_key();
        let mut orbits = chances.planets(key, is_home);
        chances.add_deposits(&mut orbits, key, is_home);
        ClusterStar {
            appearance: self.appearance(key),
            orbits,
        }
    }
}
