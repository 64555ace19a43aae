//! What one audience may know of a cluster.
//!
//! Maps, tables, pictures and game files read the cluster through an [`Edition`], so the rules of
//! secrecy are stated here and nowhere else. Leaving out the `home` of other players is not
//! enough, since two more things would give the homes away. The order in which systems were placed
//! shows which were edited by hand, so players get them in order of position. And star A of every
//! home is the same star, so players see each with the appearance that a star at that position
//! would otherwise have had. Where the homes follow from the numbers of stars, players are also
//! shown only star A of each system but their own.
//!
//! A secret system is not in a player's edition at all. Whatever is counted, measured or joined up
//! must start from [`Edition::order`], and then comes out as if that system had been deleted.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use super::export::wrong_request;
use super::{
    Cluster, ClusterStar, Faction, Home, ORBITS, Planet, PointAppearance, Position, System,
};
use crate::base::progress::Outcome;

/// Who a map, a table or an export is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// Sees everything.
    #[default]
    GameMaster,
    /// All players together, who see the stars but no home and no planet.
    Party,
    /// Sees what the party sees, and the planets of their own home.
    Player(usize),
}

impl Audience {
    pub fn sees_secrets(self) -> bool {
        self == Self::GameMaster
    }

    /// Whether the audience may know that the system exists.
    pub fn knows_of(self, cluster: &Cluster, system: &System) -> bool {
        self.sees_secrets() || !cluster.is_secret(system)
    }

    /// The player whose home this is, if the audience may know.
    pub fn known_home(self, system: &System) -> Option<usize> {
        let player = system.home?;
        if self.sees_secrets() || self == Self::Player(player) {
            Some(player)
        } else {
            None
        }
    }

    pub fn knows_planets(self, system: &System) -> bool {
        self.sees_secrets() || self.known_home(system).is_some()
    }
}

/// As `--player` takes it: a player's number, or `party`.
impl FromStr for Audience {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("party") {
            return Ok(Self::Party);
        }
        let player = text
            .parse()
            .map_err(|_| "give a player's number, or `party`")?;
        Ok(Self::Player(player))
    }
}

/// As the names of files and folders spell it.
impl fmt::Display for Audience {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::GameMaster => formatter.write_str("game-master"),
            Self::Party => formatter.write_str("party"),
            Self::Player(player) => write!(formatter, "player-{player}"),
        }
    }
}

/// A cluster as one audience may see it.
pub struct Edition<'a> {
    pub cluster: &'a Cluster,
    pub audience: Audience,
    order: Vec<usize>,
    /// The origins of the systems whose star A is shown with another appearance than its own.
    disguised: HashSet<Position>,
}

impl<'a> Edition<'a> {
    /// Fails for a player who has no home in this cluster.
    pub fn new(cluster: &'a Cluster, audience: Audience) -> Outcome<Self> {
        if audience.sees_secrets() {
            return Ok(Self::for_game_master(cluster));
        }
        if let Audience::Player(player) = audience {
            let homes = cluster.homes();
            if !homes.iter().any(|home| home.player == player) {
                return Err(wrong_request(format!(
                    "player {player} has no home: this cluster has {}, numbered from 1. `--player party` needs none",
                    homes.len()
                )));
            }
        }
        Ok(Self {
            audience,
            ..Self::for_party(cluster)
        })
    }

    pub fn for_game_master(cluster: &'a Cluster) -> Self {
        Self {
            cluster,
            audience: Audience::GameMaster,
            order: (0..cluster.systems.len()).collect(),
            disguised: HashSet::new(),
        }
    }

    pub fn for_party(cluster: &'a Cluster) -> Self {
        let systems = &cluster.systems;
        let mut order: Vec<_> = (0..systems.len()).collect();
        order.retain(|&index| Audience::Party.knows_of(cluster, &systems[index]));
        order.sort_by_key(|&index| (systems[index].position, &systems[index].name));
        Self {
            cluster,
            audience: Audience::Party,
            order,
            disguised: systems_with_a_home_star(cluster),
        }
    }

    /// The index of each system that this audience knows of, in the order that it gets them.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    pub fn systems(&self) -> impl Iterator<Item = &'a System> {
        self.order.iter().map(|&index| &self.cluster.systems[index])
    }

    /// The player whose home this is, if the audience may know.
    pub fn home(&self, system: &System) -> Option<usize> {
        self.audience.known_home(system)
    }

    /// The homes that the audience knows of, in order of player.
    pub fn homes(&self) -> Vec<Home> {
        let mut homes = self.cluster.homes();
        homes.retain(|home| {
            let system = &self.cluster.systems[home.system];
            self.audience.knows_of(self.cluster, system) && self.home(system).is_some()
        });
        homes
    }

    pub fn is_secret(&self, system: &System) -> bool {
        self.cluster.is_secret(system)
    }

    /// The design's radius, or more if a system that the audience knows of lies beyond it.
    pub fn radius_ly(&self) -> i32 {
        let squared_distances = self
            .systems()
            .map(|system| system.position.squared_distance(Position::ORIGIN));
        let outermost = squared_distances.fold(0.0, f64::max).sqrt().ceil();
        self.cluster.design.size.radius_ly.max(outermost as i32)
    }

    /// Whether an unexplored system is shown without its stars B to D. Balanced homes follow from
    /// the numbers of stars and the published rule, unless the seed has a say.
    pub fn hides_companions(&self) -> bool {
        let design = &self.cluster.design;
        !self.audience.sees_secrets()
            && design.homes > 0
            && design.home_rule.counts_stars()
            && !design.has_homes_by_seed
    }

    /// How many stars the audience is shown. Every list of stars that an edition gives is this long.
    pub fn star_count(&self, system: &System) -> usize {
        if self.hides_companions() && !self.audience.knows_planets(system) {
            1
        } else {
            system.star_count
        }
    }

    pub fn description(&self, system: &System) -> &'a str {
        self.cluster.description(system)
    }

    pub fn faction(&self, system: &System) -> Option<&'a Faction> {
        self.cluster.faction(system)
    }

    /// The factions that hold a system that the audience knows of.
    pub fn factions(&self) -> Vec<&'a Faction> {
        let locks = self
            .systems()
            .filter_map(|system| self.cluster.lock(system));
        let held: HashSet<_> = locks.map(|lock| &lock.faction).collect();
        let factions = self.cluster.design.factions.iter();
        factions
            .filter(|faction| held.contains(&faction.name))
            .collect()
    }

    /// The game master's note, which is empty for everyone else.
    pub fn note(&self, system: &System) -> &'a str {
        if self.audience.sees_secrets() {
            self.cluster.note(system)
        } else {
            ""
        }
    }

    /// Every player is shown the same appearances, even of their own home. Otherwise two editions
    /// would differ in just the places that must stay secret.
    pub fn appearances(&self, system: &System) -> Vec<PointAppearance> {
        let all = self.cluster.appearances(system);
        let mut appearances: Vec<_> = all.take(self.star_count(system)).collect();
        if self.disguised.contains(&system.origin)
            && let Some(star_a) = appearances.first_mut()
        {
            *star_a = self.cluster.ordinary_appearance(system);
        }
        appearances
    }

    /// The orbits of each star, which are empty where the audience may not know them. Deposits may
    /// be left out, which makes this much faster than [`Self::stars`].
    pub fn orbits(&self, system: &System) -> Vec<[Option<Planet>; ORBITS]> {
        if self.audience.sees_secrets() {
            return self.cluster.planets(system).collect();
        }
        let stars = self.stars(system);
        stars.into_iter().map(|star| star.orbits).collect()
    }

    /// The stars, with the planets and deposits that the audience may know of.
    pub fn stars(&self, system: &System) -> Vec<ClusterStar> {
        if self.audience.sees_secrets() {
            return self.cluster.stars(system);
        }

        let mut stars = Vec::new();
        for appearance in self.appearances(system) {
            stars.push(ClusterStar {
                appearance,
                orbits: Default::default(),
            });
        }
        if self.audience.knows_planets(system) {
            for (star, orbits) in stars.iter_mut().zip(self.cluster.planets(system)) {
                star.orbits = orbits;
                for planet in star.orbits.iter_mut().flatten() {
                    planet.deposits.clear();
                }
            }
        }
        stars
    }
}

/// The homes and former homes whose star A looks like that of another home.
///
/// A lock stores its stars, so locked homes may still share an appearance that the present star
/// types no longer give. A star that the game master has given an appearance of its own keeps it.
fn systems_with_a_home_star(cluster: &Cluster) -> HashSet<Position> {
    let mut candidates = Vec::new();
    for system in &cluster.systems {
        let was_home = cluster
            .lock(system)
            .is_some_and(|lock| lock.home_seed.is_some());
        if (system.home.is_some() || was_home)
            && !cluster.is_secret(system)
            && let Some(star_a) = cluster.appearances(system).next()
        {
            candidates.push((system.origin, star_a));
        }
    }

    let usual = cluster.home_star().appearance;
    let mut origins = HashSet::new();
    for &(origin, appearance) in &candidates {
        let alike = candidates.iter().filter(|(_, other)| *other == appearance);
        if appearance == usual || alike.count() > 1 {
            origins.insert(origin);
        }
    }
    origins
}
