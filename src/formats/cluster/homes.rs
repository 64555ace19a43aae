//! Which systems the players start in.

use rayon::prelude::*;

use super::baseline::BaselineSystem;
use super::neighbours::NeighbourGrid;
use super::random::{RandomStream, SeedKey, StreamPurpose};
use super::{Anchor, GridPoint};
use crate::base::schema::stored_choice;
use crate::base::schema::{Choice, ChoiceOption};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Home {
    /// The player's number, from 1.
    pub player: usize,
    /// An index into the cluster's systems.
    pub system: usize,
}

/// Which systems may become homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HomeRule {
    /// Any. The farthest system tends to be a lonely one, so starts differ widely.
    Farthest,
    /// Those with a middling number of stars in reach.
    Balanced,
}

impl HomeRule {
    pub const ALL: [Self; 2] = [Self::Farthest, Self::Balanced];

    /// Whether the homes depend on how many stars each system has.
    pub(super) fn counts_stars(self) -> bool {
        self == Self::Balanced
    }
}

impl Choice for HomeRule {
    const ALL: &[Self] = &Self::ALL;

    fn option(self) -> ChoiceOption {
        match self {
            Self::Farthest => ChoiceOption {
                word: "farthest",
                label: "Farthest apart",
                help: "The most room between players, but some start in lonely places.",
            },
            Self::Balanced => ChoiceOption {
                word: "balanced",
                label: "Balanced",
                help: "Far apart among systems with a middling number of stars in reach. Fairer, \
                       with rivals a little closer.",
            },
        }
    }
}
stored_choice!(HomeRule);

/// Everything that the choice of homes depends on, besides the systems and the seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct HomeRules {
    pub count: usize,
    pub rule: HomeRule,
    pub reach_ly: f64,
    /// Whether the seed chooses among systems that are about as far as the farthest.
    pub is_by_seed: bool,
}

/// A system is as good a home as the farthest if it is three quarters as far. These are the squares.
const NEARLY_AS_FAR: (i64, i64) = (9, 16);
/// The seed has at least this many systems to choose from, however uneven their distances.
const LEAST_CHOICE: usize = 3;

/// Gives each player in turn a system far from all homes so far, and the first one far from the
/// centre. An anchored system is the home that its anchor says it is, or none.
pub(super) fn assign(
    systems: &mut [BaselineSystem],
    anchors: &[Anchor],
    rules: HomeRules,
    key: SeedKey,
) {
    if systems.is_empty() || rules.count == 0 {
        return;
    }
    let claims = anchored_homes(systems, anchors, rules.count);
    let mut candidates = Candidates::new(systems, rules);
    let mut stream = key.stream(StreamPurpose::Homes);

    // A home that was kept from another seed has no turn in this seed's order, so the others keep
    // away from it from the start.
    for &home in claims.iter().flatten() {
        if systems[home].drawn_at.is_none() {
            candidates.keep_away_from(home);
        }
    }
    for (player, claim) in (1..).zip(claims) {
        let home = match claim {
            Some(home) => Some(home),
            None if rules.is_by_seed => candidates.one_of_the_farthest(&mut stream),
            None => candidates.farthest(),
        };
        if let Some(home) = home {
            systems[home].home = Some(player);
            candidates.keep_away_from(home);
        }
    }
}

/// For each player in order, the first system that is anchored as their home.
fn anchored_homes(
    systems: &[BaselineSystem],
    anchors: &[Anchor],
    count: usize,
) -> Vec<Option<usize>> {
    let mut claims = vec![None; count];
    for (index, system) in systems.iter().enumerate() {
        let player = system.anchor.and_then(|anchor| anchors[anchor].home);
        if let Some(player @ 1..) = player
            && let Some(claim) = claims.get_mut(player - 1)
        {
            claim.get_or_insert(index);
        }
    }
    claims
}

/// The systems from which the next home is chosen.
struct Candidates {
    /// By system: where it was generated, so that moving an anchor changes no other home.
    places: Vec<GridPoint>,
    /// The systems that the home rule favours.
    preferred: Vec<usize>,
    /// By system: the squared distance to the nearest home. It is zero for homes and for anchored
    /// systems, which rules them out.
    gaps: Vec<i32>,
}

/// The gap of every system until the first home is chosen.
const NO_HOME_YET: i32 = i32::MAX;

impl Candidates {
    fn new(systems: &[BaselineSystem], rules: HomeRules) -> Self {
        let places: Vec<_> = systems
            .iter()
            .map(|system| system.drawn_at.unwrap_or(system.position))
            .collect();
        let preferred = match rules.rule {
            HomeRule::Farthest => (0..systems.len()).collect(),
            HomeRule::Balanced => middling(systems, &places, rules),
        };
        let gaps = systems
            .iter()
            .map(|system| match system.anchor {
                Some(_) => 0,
                None => NO_HOME_YET,
            })
            .collect();
        Self {
            places,
            preferred,
            gaps,
        }
    }

    fn keep_away_from(&mut self, home: usize) {
        let home = self.places[home];
        for (gap, place) in self.gaps.iter_mut().zip(&self.places) {
            *gap = place.squared_distance(home).min(*gap);
        }
    }

    /// The preferred systems that are still free, or all free ones once those have run out.
    fn free(&self) -> Vec<usize> {
        let is_free = |system: &usize| self.gaps[*system] > 0;
        let preferred: Vec<_> = self.preferred.iter().copied().filter(is_free).collect();
        if preferred.is_empty() {
            (0..self.gaps.len()).filter(is_free).collect()
        } else {
            preferred
        }
    }

    fn squared_distance_from_centre(&self, system: usize) -> i32 {
        self.places[system].squared_distance(GridPoint::ORIGIN)
    }

    /// Of equally distant systems the outermost wins, and of those the first.
    fn farthest(&self) -> Option<usize> {
        self.farthest_of(self.preferred.iter().copied())
            .or_else(|| self.farthest_of(0..self.gaps.len()))
    }

    /// `None` if none of them is free.
    fn farthest_of(&self, systems: impl Iterator<Item = usize>) -> Option<usize> {
        let mut farthest = None;
        // A gap of 1 is the least that a free system has.
        let mut best_rank = (1, -1);
        for system in systems {
            if self.gaps[system] >= best_rank.0 {
                let rank = (self.gaps[system], self.squared_distance_from_centre(system));
                if rank > best_rank {
                    farthest = Some(system);
                    best_rank = rank;
                }
            }
        }
        farthest
    }

    /// The farthest system follows from any player's map. This one takes the seed as well.
    fn one_of_the_farthest(&self, stream: &mut RandomStream) -> Option<usize> {
        let room = |system: usize| match self.gaps[system] {
            NO_HOME_YET => i64::from(self.squared_distance_from_centre(system)),
            gap => i64::from(gap),
        };
        let mut choice = self.free();
        let mut rooms: Vec<_> = choice.iter().map(|&system| room(system)).collect();
        let widest = *rooms.iter().max()?;
        let runner_up_rank = rooms.len().saturating_sub(LEAST_CHOICE);
        let runner_up = *rooms.select_nth_unstable(runner_up_rank).1;

        let (part, whole) = NEARLY_AS_FAR;
        choice.retain(|&system| room(system) >= runner_up || room(system) * whole >= widest * part);
        Some(stream.one_of(&choice))
    }
}

/// In their order, the half of the systems whose count of stars in reach is nearest the median. A
/// small cluster gets two for each home, so that there is still a choice.
fn middling(systems: &[BaselineSystem], places: &[GridPoint], rules: HomeRules) -> Vec<usize> {
    let positions = places.iter().map(|&place| place.into());
    let neighbours = NeighbourGrid::new(positions.zip(0..), rules.reach_ly);
    let counts: Vec<usize> = places
        .par_iter()
        .with_min_len(512)
        .map(|&place| {
            let in_reach = neighbours.around(place.into());
            in_reach.map(|(_, index)| systems[index].star_count).sum()
        })
        .collect();
    let median = *counts.clone().select_nth_unstable(counts.len() / 2).1;

    let mut order: Vec<_> = (0..counts.len()).collect();
    order.sort_by_key(|&index| counts[index].abs_diff(median));
    order.truncate((counts.len() / 2).max(2 * rules.count));
    order.sort_unstable();
    order
}
