//! Where systems lie and how many stars each has.
//!
//! Systems are placed one at a time. `draws` proposes candidate points, `free_space` rejects those
//! that are too near to a system, and `ranks` picks the best of the rest. The last two exist for
//! speed alone: the tests compare the result with a direct reading of the rules.

mod draws;
mod free_space;
mod ranks;

pub use draws::Draws;
use free_space::FreeSpace;
use ranks::Ranks;

use super::random::SeedKey;
use super::{ClusterSize, GridPoint};
use crate::base::progress::{Outcome, Progress};
use crate::base::schema::stored_choice;
use crate::base::schema::{Choice, ChoiceOption};

/// How many points compete for each system.
const CANDIDATES: usize = 16;
/// How many points are drawn on one sphere in search of those candidates.
const DRAWS_PER_RADIUS: usize = 256;
/// How many spheres are tried before any free point will do.
const RADII_PER_SYSTEM: usize = 64;

/// Which of a system's candidate places is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacementRule {
    /// The greatest median distance to the other systems, among candidates on one sphere.
    Median,
    /// The greatest distance to the nearest system, among candidates on one sphere.
    Even,
    /// The greatest median distance, among candidates from the whole ball.
    Hollow,
}

impl PlacementRule {
    pub const ALL: [Self; 3] = [Self::Median, Self::Even, Self::Hollow];
}

impl Choice for PlacementRule {
    const ALL: &[Self] = &Self::ALL;

    fn option(self) -> ChoiceOption {
        match self {
            Self::Median => ChoiceOption {
                word: "median",
                label: "Median",
                help: "The original rule. It gathers a large cluster into about three lobes.",
            },
            Self::Even => ChoiceOption {
                word: "even",
                label: "Even",
                help: "Fills the ball, keeping each system far from its nearest neighbour.",
            },
            Self::Hollow => ChoiceOption {
                word: "hollow",
                label: "Hollow",
                help: "A shell round an almost empty middle.",
            },
        }
    }
}
stored_choice!(PlacementRule);

/// Everything that a layout depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayoutRules {
    pub key: SeedKey,
    pub radius_ly: i32,
    /// At most [`Self::most_stars`].
    pub stars: usize,
    pub placement: PlacementRule,
    pub separation_ly: f64,
}

impl LayoutRules {
    /// The widest cluster that stars are generated in. Each of its grid points takes a bit.
    pub const MAX_RADIUS_LY: i32 = 200;

    pub fn new(
        seed: i128,
        size: ClusterSize,
        placement: PlacementRule,
        separation_ly: f64,
    ) -> Self {
        Self {
            key: SeedKey::new(seed as u64),
            radius_ly: size.radius_ly,
            stars: size.stars,
            placement,
            separation_ly,
        }
    }

    /// The most stars that are sure to find room. A ball has at least this many grid points.
    pub fn most_stars(radius_ly: i32) -> usize {
        4 * (radius_ly.min(Self::MAX_RADIUS_LY) as usize).pow(3)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedSystem {
    pub position: GridPoint,
    pub star_count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SystemLayout {
    /// In the order of placement.
    pub sites: Vec<PlacedSystem>,
    /// Less than the rules asked for if the ball filled up.
    pub separation_ly: f64,
}

impl SystemLayout {
    pub fn generate(rules: LayoutRules, progress: &Progress) -> Outcome<Self> {
        Self::around(&[], rules.stars, rules, progress)
    }

    /// Places `stars` stars in new systems among those at `taken`, which lie within the radius.
    pub fn around(
        taken: &[GridPoint],
        stars: usize,
        rules: LayoutRules,
        progress: &Progress,
    ) -> Outcome<Self> {
        if stars == 0 {
            // A cluster of hand-placed systems may be far too wide for a `FreeSpace`.
            return Ok(Self {
                sites: Vec::new(),
                separation_ly: rules.separation_ly,
            });
        }
        let mut placer = Placer {
            rules,
            draws: Draws::new(rules),
            space: FreeSpace::new(rules.radius_ly, rules.separation_ly, &[]),
            ranks: Ranks::default(),
            placed: Vec::new(),
            is_crowded: false,
        };
        for &point in taken {
            placer.add(point);
        }

        let mut sites = Vec::new();
        let mut placed_stars = 0;
        while placed_stars < stars {
            progress.report(placed_stars, stars)?;
            let position = placer.next_position();
            let star_count = placer.draws.star_count(position).min(stars - placed_stars);
            placer.add(position);
            placed_stars += star_count;
            sites.push(PlacedSystem {
                position,
                star_count,
            });
        }
        Ok(Self {
            sites,
            separation_ly: placer.rules.separation_ly,
        })
    }
}

struct Placer {
    rules: LayoutRules,
    draws: Draws,
    space: FreeSpace,
    ranks: Ranks,
    placed: Vec<GridPoint>,
    /// Whether the last sphere ran out of draws, as the next then will. It affects only the speed.
    is_crowded: bool,
}

impl Placer {
    fn add(&mut self, point: GridPoint) {
        self.space.occupy(point);
        self.ranks.insert(point);
        self.placed.push(point);
    }

    fn next_position(&mut self) -> GridPoint {
        if self.placed.is_empty() {
            return GridPoint::ORIGIN;
        }
        // This ends, since at 1 ly the ball has a grid point for each star.
        loop {
            if let Some(point) = (0..RADII_PER_SYSTEM).find_map(|_| self.best_of_one_radius()) {
                return point;
            }
            if let Some(point) = self.space.pick(|count| self.draws.index(count)) {
                return point;
            }
            let lowered = (self.rules.separation_ly - 1.0).max(1.0);
            self.rules.separation_ly = lowered;
            self.space = FreeSpace::new(self.rules.radius_ly, lowered, &self.placed);
        }
    }

    fn free_candidates(&mut self) -> Vec<GridPoint> {
        if self.is_crowded
            && let Some(few) = self.draws.few_free_candidates(&self.space)
        {
            return few;
        }
        let mut candidates = Vec::with_capacity(CANDIDATES);
        candidates.extend(
            self.draws
                .candidates()
                .take(DRAWS_PER_RADIUS)
                .filter(|&point| self.space.is_free(point))
                .take(CANDIDATES),
        );
        candidates
    }

    fn best_of_one_radius(&mut self) -> Option<GridPoint> {
        let candidates = self.free_candidates();
        self.is_crowded = candidates.len() < CANDIDATES;

        // Each candidate is scored by this entry of its sorted distances to all systems.
        let rank = match self.rules.placement {
            PlacementRule::Median | PlacementRule::Hollow => self.placed.len() / 2,
            PlacementRule::Even => 0,
        };
        self.ranks.farthest(candidates, rank)
    }
}
