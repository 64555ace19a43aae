//! The settings, seed and hand edits of a cluster.

use std::collections::BTreeSet;

use super::document::ClusterFile;
use super::homes::HomeRules;
use super::placement::{LayoutRules, PlacementRule};
use super::routes::HandRoute;
use super::{Anchor, Chances, Faction, HomeRule, Lock, Position};
use crate::formats::resource_pack::version::GameVersion;

pub const MAX_PLAYERS: usize = 200;
/// The most that are generated, and also the most that locks may hold.
pub const MAX_STARS: usize = 40_000;

/// Everything that a cluster follows from, with every default filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub name: String,
    pub players: usize,
    pub size: ClusterSize,
    /// Any 64-bit integer, signed or not, as it was written.
    pub seed: i128,
    pub placement: PlacementRule,
    pub separation_ly: f64,
    pub homes: usize,
    pub home_rule: HomeRule,
    pub has_homes_by_seed: bool,
    /// Takes the place of `seed` for star A of the homes.
    pub home_seed: Option<u64>,
    /// How far from a home its planets and resources count.
    pub reach_ly: f64,
    pub jump_range_ly: f64,
    pub chances: Chances,
    pub dust_clouds: usize,
    pub sky: SkyPlace,
    pub asteroids_per_belt: usize,
    /// What a Stellar View pack is marked for.
    pub minecraft: GameVersion,
    pub anchors: Vec<Anchor>,
    pub locks: Vec<Lock>,
    /// Where the generated systems lay that were deleted.
    pub deleted: BTreeSet<Position>,
    pub routes: Vec<HandRoute>,
    /// Those that the document lists, and then any others that its locks name.
    pub factions: Vec<Faction>,
}

/// Where the games show the cluster's centre, seen from Earth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyPlace {
    pub right_ascension_hours: f64,
    pub declination_degrees: f64,
    pub distance_ly: f64,
}

impl SkyPlace {
    /// Where a point of the cluster lies, with x towards right ascension 0 and z towards the
    /// celestial north pole. The cluster's own axes point the same ways.
    pub fn offset_from_sun_ly(self, point: Position) -> [f64; 3] {
        let (sin_ra, cos_ra) = libm::sincos((15.0 * self.right_ascension_hours).to_radians());
        let (sin_dec, cos_dec) = libm::sincos(self.declination_degrees.to_radians());
        [
            self.distance_ly * cos_dec * cos_ra + point.x,
            self.distance_ly * cos_dec * sin_ra + point.y,
            self.distance_ly * sin_dec + point.z,
        ]
    }

    /// Whether a system there would share the sky of the Sun's planets: Celestia draws the planets
    /// of every star within a light year.
    pub fn is_on_the_sun(self, point: Position) -> bool {
        let [x, y, z] = self.offset_from_sun_ly(point);
        x * x + y * y + z * z < 1.0
    }
}

impl Design {
    /// What a document with only these two settings means.
    pub fn new(players: usize, seed: i128) -> Self {
        ClusterFile::least(players, seed).design()
    }

    pub fn rules(&self) -> LayoutRules {
        LayoutRules::new(self.seed, self.size, self.placement, self.separation_ly)
    }

    pub(super) fn home_rules(&self) -> HomeRules {
        HomeRules {
            count: self.homes,
            rule: self.home_rule,
            reach_ly: self.reach_ly,
            is_by_seed: self.has_homes_by_seed,
        }
    }

    /// The locks that are not set aside, each with its index.
    pub fn active_locks(&self) -> impl Iterator<Item = (usize, &Lock)> {
        let locks = self.locks.iter().enumerate();
        locks.filter(|(_, lock)| !lock.is_set_aside)
    }

    pub fn faction(&self, name: &str) -> Option<&Faction> {
        self.factions.iter().find(|faction| faction.name == name)
    }

    /// Whether the two are the same, but for their names and what was done to single systems.
    pub(super) fn has_same_settings(&self, other: &Self) -> bool {
        self.settings() == other.settings()
    }

    fn settings(&self) -> Self {
        Self {
            name: String::new(),
            home_seed: None,
            anchors: Vec::new(),
            locks: Vec::new(),
            deleted: BTreeSet::new(),
            routes: self.routes.clone(),
            factions: self.factions.clone(),
            ..*self
        }
    }
}

/// What the generator fills, and the defaults that follow from it. They are part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClusterSize {
    pub radius_ly: i32,
    pub stars: usize,
}

impl ClusterSize {
    /// The specification's size for this many players, but for what is given.
    pub fn new(players: usize, radius_ly: Option<i32>, stars: Option<usize>) -> Self {
        let radius_ly = radius_ly.unwrap_or(players.max(3) as i32);
        Self {
            radius_ly,
            stars: stars.unwrap_or((radius_ly as usize).pow(2)),
        }
    }

    /// The space of one home grows with the radius.
    pub fn default_reach_ly(self) -> f64 {
        self.least_distance_ly(|ly, radius| ly.pow(2) >= 4 * radius)
    }

    /// A jump's range holds 13 stars where they are spread evenly.
    pub fn default_jump_range_ly(self) -> f64 {
        self.least_distance_ly(|ly, radius| {
            let stars = match self.stars {
                0 => radius.pow(2),
                stars => stars as u128,
            };
            ly.pow(3) * stars >= 13 * radius.pow(3)
        })
    }

    pub fn default_sky_distance_ly(self) -> f64 {
        10.0 * f64::from(self.radius_ly)
    }

    /// At most the radius. Roots are found by counting, since platforms round them differently.
    fn least_distance_ly(self, is_enough: impl Fn(u128, u128) -> bool) -> f64 {
        let radius = self.radius_ly as u128;
        let least = (1..radius).find(|&ly| is_enough(ly, radius));
        least.unwrap_or(radius) as f64
    }
}
