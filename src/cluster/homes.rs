//! Which systems the players start in.

use std::cmp::Reverse;

use super::{Design, Point, System};

/// Gives each player in turn the system farthest from all homes so far; the first gets the
/// outermost. A locked system is the home that it says it is, or none.
///
/// A system counts where it was generated, so that moving one by hand changes no other home.
pub(super) fn assign(systems: &mut [System], design: &Design) {
    let mut claims = vec![None; design.homes];
    for (index, system) in systems.iter().enumerate() {
        let player = system.lock.and_then(|lock| design.locks[lock].home);
        if let Some(claim) = player.and_then(|player| claims.get_mut(player.checked_sub(1)?)) {
            claim.get_or_insert(index);
        }
    }

    let places: Vec<Point> = (systems.iter())
        .map(|system| system.drawn_at.unwrap_or(system.position))
        .collect();
    // The squared distance to the nearest home. Zero rules a system out.
    let mut gaps: Vec<i32> = (systems.iter())
        .map(|system| if system.lock.is_some() { 0 } else { i32::MAX })
        .collect();
    let settle = |gaps: &mut [i32], home: usize| {
        for (gap, place) in gaps.iter_mut().zip(&places) {
            *gap = place.squared_distance(places[home]).min(*gap);
        }
    };

    // A home kept from another seed is there before anyone chooses.
    for &home in claims.iter().flatten() {
        if systems[home].drawn_at.is_none() {
            settle(&mut gaps, home);
        }
    }
    for (player, claim) in (1..).zip(claims) {
        let farthest = || {
            let widest = gaps.iter().copied().max().filter(|&gap| gap > 0)?;
            let tied = (0..gaps.len()).filter(|&index| gaps[index] == widest);
            tied.min_by_key(|&index| Reverse(places[index].squared_distance(Point::ORIGIN)))
        };
        if let Some(home) = claim.or_else(farthest) {
            systems[home].home = Some(player);
            settle(&mut gaps, home);
        }
    }
}
