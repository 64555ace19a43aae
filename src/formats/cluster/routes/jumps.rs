//! Which jumps a ship can make from each system, and which of them are worth drawing.

use std::collections::BTreeSet;

use super::hand_routes;
use crate::formats::cluster::neighbours::NeighbourGrid;
use crate::formats::cluster::{Edition, Position};

#[derive(Clone, Debug)]
pub struct Jumps {
    /// By system, whether it is in the edition or not.
    pub positions: Vec<Position>,
    neighbours: NeighbourGrid,
    /// These two hold each route in both directions.
    pub drawn: BTreeSet<[usize; 2]>,
    pub cut: BTreeSet<[usize; 2]>,
}

/// A jump from a given system.
#[derive(Clone, Copy)]
struct Jump {
    squared_length: f64,
    to: usize,
    end: Position,
}

impl Jumps {
    pub fn new(edition: &Edition) -> Self {
        let systems = &edition.cluster.systems;
        let design = &edition.cluster.design;
        let members = edition.order().iter();
        let mut jumps = Self {
            positions: systems.iter().map(|system| system.position).collect(),
            neighbours: NeighbourGrid::new(
                members.map(|&index| (systems[index].position, index)),
                design.jump_range_ly,
            ),
            drawn: BTreeSet::new(),
            cut: BTreeSet::new(),
        };
        for (ends, is_cut) in hand_routes(edition) {
            let [from, to] = ends;
            let set = if is_cut {
                &mut jumps.cut
            } else {
                &mut jumps.drawn
            };
            set.extend([[from, to], [to, from]]);
        }
        jumps
    }

    /// The other systems within range, but for those whose route was cut.
    pub fn in_range(&self, from: usize) -> impl Iterator<Item = (Position, usize)> {
        let around = self.neighbours.around(self.positions[from]);
        around.filter(move |&(_, to)| to != from && !self.cut.contains(&[from, to]))
    }

    /// The jumps to systems of a higher index that cannot be made in two shorter ones. That rule is
    /// the same from either end, so the lanes do not depend on the order of the systems.
    pub fn lanes_from(&self, from: usize) -> Vec<[usize; 2]> {
        let all: Vec<_> = self
            .in_range(from)
            .map(|(end, to)| Jump {
                squared_length: end.squared_distance(self.positions[from]),
                to,
                end,
            })
            .collect();

        // The shortest jumps rule out most of the rest, so few are compared with all the others.
        let mut left = all.clone();
        let mut lanes = Vec::new();
        // The bits of positive floats sort as the floats do.
        while let Some(&shortest) = left.iter().min_by_key(|jump| jump.squared_length.to_bits()) {
            if from < shortest.to && !all.iter().any(|first| self.is_on_the_way(first, &shortest)) {
                lanes.push([from, shortest.to]);
            }
            left.retain(|other| other.to != shortest.to && !self.is_on_the_way(&shortest, other));
        }
        lanes
    }

    /// Whether `first`, and one more jump, make the trip of `direct` in two shorter jumps.
    fn is_on_the_way(&self, first: &Jump, direct: &Jump) -> bool {
        first.squared_length < direct.squared_length
            && first.end.squared_distance(direct.end) < direct.squared_length
            && !self.cut.contains(&[first.to, direct.to])
    }
}

#[cfg(test)]
mod tests {
    use super::{BTreeSet, Jumps, NeighbourGrid, Position};

    #[test]
    fn a_jump_past_a_system_on_the_way_is_no_lane_until_the_way_is_cut() {
        let positions = [0.0, 2.0, 4.0, -3.0].map(|x| Position::new(x, 0.0, 0.0));
        let mut jumps = Jumps {
            positions: positions.to_vec(),
            neighbours: NeighbourGrid::new(positions.into_iter().zip(0..), 5.0),
            drawn: BTreeSet::new(),
            cut: BTreeSet::new(),
        };
        assert_eq!(jumps.lanes_from(0), [[0, 1], [0, 3]]);
        jumps.cut.extend([[1, 2], [2, 1]]);
        assert_eq!(jumps.lanes_from(0), [[0, 1], [0, 3], [0, 2]]);
    }
}
