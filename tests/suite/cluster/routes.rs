//! Jump routes.

use starwright::base::progress::Progress;
use starwright::formats::cluster::routes::Routes;
use starwright::formats::cluster::{Cluster, Design, Edition};

use super::generate;

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (0..count).map(move |b| (a, b)))
}

/// The length of the jump between two systems, if it is within range.
fn jump_ly(cluster: &Cluster, a: usize, b: usize) -> Option<f64> {
    let length = cluster.systems[a]
        .position
        .distance_ly(cluster.systems[b].position);
    (length <= cluster.design.jump_range_ly).then_some(length)
}

/// The shortest way between every two systems, by the Floyd-Warshall algorithm.
fn least_distances(cluster: &Cluster) -> Vec<Vec<f64>> {
    let count = cluster.systems.len();
    let mut least = vec![vec![f64::INFINITY; count]; count];
    for (a, b) in pairs(count) {
        least[a][b] = jump_ly(cluster, a, b).unwrap_or(f64::INFINITY);
    }
    for via in 0..count {
        for (a, b) in pairs(count) {
            least[a][b] = least[a][b].min(least[a][via] + least[via][b]);
        }
    }
    least
}

#[test]
fn paths_and_cut_off_systems_agree_with_trying_every_jump() {
    for jump_range_ly in [1.0, 3.0, 4.5, 30.0] {
        let cluster = generate(Design {
            jump_range_ly,
            ..Design::new(9, 6)
        });
        let routes =
            Routes::new(&Edition::for_game_master(&cluster), &Progress::default()).unwrap();
        let count = cluster.systems.len();
        let jump = |a, b| jump_ly(&cluster, a, b);
        let least = least_distances(&cluster);

        for (a, b) in pairs(count) {
            let journey = routes.shortest(a, b);
            assert_eq!(journey.is_some(), least[a][b].is_finite());
            if let Some(journey) = journey {
                let legs = journey
                    .stops
                    .windows(2)
                    .map(|leg| jump(leg[0], leg[1]).unwrap());
                assert!((legs.sum::<f64>() - least[a][b]).abs() < 1e-6);
                assert!((journey.length_ly - least[a][b]).abs() < 1e-6);
                assert_eq!((journey.stops[0], journey.stops.last()), (a, Some(&b)));
            }
        }
        let reached = |row: &Vec<f64>| row.iter().filter(|ly| ly.is_finite()).count();
        let largest = least.iter().map(reached).max().unwrap();
        assert_eq!(routes.cut_off().count(), count - largest);
        assert!(routes.lanes.iter().all(|&[a, b]| jump(a, b).is_some()));
    }
}

#[test]
fn the_lanes_are_the_jumps_that_two_shorter_ones_cannot_make_in_any_order_of_systems() {
    let mut cluster = generate(Design::new(12, 3));
    for _ in 0..2 {
        let count = cluster.systems.len();
        let length = |a, b| jump_ly(&cluster, a, b).unwrap_or(f64::INFINITY);
        let mut expected = Vec::new();
        for (a, b) in pairs(count).filter(|&(a, b)| a < b && length(a, b).is_finite()) {
            if (0..count).all(|via| length(a, via).max(length(via, b)) >= length(a, b)) {
                expected.push([a, b]);
            }
        }
        let edition = Edition::for_game_master(&cluster);
        let mut lanes = Routes::new(&edition, &Progress::default()).unwrap().lanes;
        lanes.sort_unstable();
        assert_eq!(lanes, expected);
        cluster.systems.reverse();
    }
}
