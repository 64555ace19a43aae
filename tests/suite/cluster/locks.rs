//! Locked systems among generated ones, when the settings or the seed change round them.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::json;
use starwright::formats::cluster::document::{ClusterFile, editing, reroll};
use starwright::formats::cluster::{Cluster, Design, Lock, Position};

use super::placement::designs;
use super::{cluster_of, edited, generate, revised, star_total, text};
use crate::support::seeded;

/// What a version 1 document with these settings and locks gives.
fn in_version_1(settings: &Design, locks: Vec<Lock>) -> Cluster {
    let file = ClusterFile {
        version: 1,
        placement: settings.placement,
        separation_ly: settings.separation_ly,
        home_rule: settings.home_rule,
        locks,
        ..ClusterFile::least(settings.players, settings.seed)
    };
    generate(file.design())
}

fn as_locks(cluster: &Cluster, step: usize) -> Vec<Lock> {
    let systems = cluster.systems.iter().step_by(step);
    systems.map(|system| cluster.to_lock(system)).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn locking_systems_changes_nothing(design in designs(12), step in 1..9_usize) {
        let before = generate(design.clone());
        let after = generate(Design { locks: as_locks(&before, step), ..design.clone() });
        prop_assert_eq!(as_locks(&after, 1), as_locks(&before, 1));

        let before = in_version_1(&design, Vec::new());
        let after = in_version_1(&design, as_locks(&before, step));
        prop_assert_eq!(as_locks(&after, 1), as_locks(&before, 1));
    }

    #[test]
    fn version_1_makes_room_for_locks_under_any_settings(
        old in designs(12), new in designs(12), step in 1..9_usize
    ) {
        let locks = as_locks(&generate(old), step);
        let cluster = in_version_1(&new, locks.clone());
        prop_assert_eq!(star_total(&cluster), new.size.stars);

        for (index, lock) in locks.iter().enumerate() {
            let kept = cluster.systems.iter().find(|system| system.lock == Some(index));
            prop_assert_eq!(kept.is_none(), cluster.design.locks[index].is_set_aside);
            if let Some(system) = kept {
                prop_assert_eq!((&system.name, system.position), (&lock.name, lock.position));
                prop_assert_eq!(&Some(cluster.stars(system)), &lock.stars);
                prop_assert_eq!(system.home, lock.home.filter(|&player| player <= new.homes));
            }
        }
        let mut names = HashSet::new();
        for system in &cluster.systems {
            prop_assert!(system.position.distance_ly(Position::ORIGIN) <= new.size.radius_ly.into());
            prop_assert!(system.star_count > 0 && names.insert(&system.name));
            let mut others = cluster.systems.iter().filter(|other| *other != system && other.lock.is_none());
            let separation = cluster.separation_ly();
            prop_assert!(others.all(|other| other.position.distance_ly(system.position) >= separation));
        }
    }
}

#[test]
fn in_version_1_a_name_taken_in_the_text_is_withdrawn_from_the_generated_system() {
    let plain = text(json!({}));
    let name = cluster_of(&plain).systems[5].name.clone();
    let locked = edited(&plain, 9, |lock| lock.name = "Haven".into());
    let after = cluster_of(&locked.replace("Haven", &name));
    assert_eq!(after.systems[9].name, name);
    assert_ne!(after.systems[5].name, name);
}

#[test]
fn a_reroll_makes_room_for_the_locks_and_keeps_the_routes_between_them() {
    let mut document = text(json!({"version": 2, "jump_range_ly": 0}));
    let before = cluster_of(&document);
    let home = before.homes()[4].system;
    document = edited(&document, home, |lock| lock.name = "Haven".into());
    document = edited(&document, 0, |lock| {
        lock.position = Position::new(0.4, 2.6, 0.0)
    });
    for ends in [[0, home], [0, 1]] {
        document = revised(&document, |root, cluster| {
            editing::set_route(root, cluster, ends, true)
        });
    }
    assert_eq!(cluster_of(&document).design.routes.len(), 2);

    for seed in 2..12 {
        let after = cluster_of(&revised(&document, |root, _| reroll(root, seed)));
        assert_eq!(star_total(&after), 64);
        assert_eq!(after.homes().len(), 8);
        for start in after.homes() {
            assert_eq!(
                after.stars(&after.systems[start.system])[0],
                before.home_star()
            );
        }

        let [route] = after.design.routes[..] else {
            panic!("{:?}", after.design.routes);
        };
        let [moved, haven] = [route.from, route.to].map(|end| after.find(end).unwrap());
        assert_eq!(after.systems[moved].position, Position::new(0.4, 2.6, 0.0));
        assert_eq!(after.systems[haven].home, Some(5));
        let generated = after.systems.iter().filter(|system| system.lock.is_none());
        for system in generated {
            assert!(system.position.distance_ly(after.systems[haven].position) >= 2.0);
        }
    }
}

#[test]
fn all_homes_keep_one_star_a_under_any_other_seed() {
    let plain = text(json!({"version": 2}));
    let before = cluster_of(&plain);
    let home = before.homes()[0].system;
    let named = edited(&plain, home, |lock| lock.name = "Haven".into());
    let secret = edited(&plain, home, |lock| lock.is_secret = true);

    let mut typed: serde_json::Value = serde_json::from_str(&named).unwrap();
    typed["seed"] = json!(99);
    for document in [
        typed.to_string(),
        revised(&secret, |root, _| reroll(root, 99)),
    ] {
        let after = cluster_of(&document);
        for start in after.homes() {
            let stars = after.stars(&after.systems[start.system]);
            assert_eq!(stars[0], before.home_star());
        }
    }

    // With no home locked, a reroll gives them all a new one.
    let unlocked = edited(&named, home, |lock| lock.home = None);
    let rerolled = revised(&unlocked, |root, _| reroll(root, 99));
    assert_ne!(cluster_of(&rerolled).home_star(), before.home_star());
}
