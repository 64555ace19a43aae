//! `set` edits a system as the window would.

use serde_json::{Value, json};
use starwright::formats::cluster::Position;

use super::printed::{lock, version_2};
use super::secrets::SMUGGLERS;
use super::upgrade::{CAMPAIGN, is_version_1};
use super::{cluster_of, contents, export, index_of};
use crate::support::{Scratch, run_in};

fn after_set(document: &str, pointer: &str, value: Value) -> String {
    let scratch = Scratch::new();
    scratch.write("c.json", document);
    let value = value.to_string();
    run_in(scratch.root(), ["set", "c.json", "--", pointer, &value]).exits(0);
    scratch.text("c.json")
}

fn locks_of(document: &str) -> Value {
    serde_json::from_str::<Value>(document).unwrap()["locks"].take()
}

#[test]
fn moving_a_secret_system_shows_players_nothing() {
    let upgraded = after_set(SMUGGLERS, "/locks/0/secret", json!(true));
    let at_the_centre =
        version_2(json!({"locks": [lock("Lair", [0.0; 3], json!({"secret": true}))]}));
    for secret in [upgraded, at_the_centre] {
        let mut whole = locks_of(&secret)[0].take();
        whole["position"]["x"] = json!(-2.5);
        for moved in [
            after_set(&secret, "/locks/0/position/x", json!(-2.5)),
            after_set(&secret, "/locks/0", whole),
        ] {
            assert_eq!(cluster_of(&moved).design.locks[0].position.x, -2.5);
            assert_eq!(
                export(&moved, "csv", Some(1)),
                export(&secret, "csv", Some(1))
            );
        }
    }
}

#[test]
fn an_imported_system_keeps_its_contents_when_it_is_moved() {
    let sol = lock("Sol", [1.0; 3], json!({}));
    let document = version_2(json!({"stars": 0, "homes": 0, "locks": [sol]}));
    let mut expected = contents(&cluster_of(&document));
    expected[0].0.position = Position::new(5.0, 1.0, 1.0);
    let moved = after_set(&document, "/locks/0/position/x", json!(5));
    assert_eq!(contents(&cluster_of(&moved)), expected);
}

#[test]
fn a_place_a_home_or_a_star_in_version_1_changes_no_other_system() {
    let others = |document: &str, name: &str| {
        let cluster = cluster_of(document);
        let mut systems = contents(&cluster);
        systems.remove(index_of(&cluster, name));
        systems
    };
    let locks = locks_of(CAMPAIGN);
    for (name, pointer, value) in [
        (
            "Hyra",
            "/locks/5/position",
            json!({"x": 4, "y": 0, "z": -3}),
        ),
        ("Hyra", "/locks/5/position/x", json!(2.5)),
        ("Hyra", "/locks/5/stars/-", locks[5]["stars"][0].clone()),
        ("Throne", "/locks/3/home", Value::Null),
    ] {
        let after = after_set(CAMPAIGN, pointer, value);
        assert!(!is_version_1(&after), "{pointer}");
        assert_eq!(others(&after, name), others(CAMPAIGN, name), "{pointer}");
    }
}

#[test]
fn newer_keys_within_a_value_upgrade_and_others_do_not() {
    let before = contents(&cluster_of(CAMPAIGN));
    for (key, value, upgrades) in [
        ("secret", json!(true), true),
        ("description", json!("A port"), true),
        ("note", json!("A trap"), false),
    ] {
        // This lock was moved in version 1, so an upgrade gives it another `from`.
        let mut locks = locks_of(CAMPAIGN);
        locks[5][key] = value;
        for (pointer, value) in [("/locks/5", locks[5].clone()), ("/locks", locks)] {
            let after = after_set(CAMPAIGN, pointer, value);
            assert_eq!(is_version_1(&after), !upgrades, "{key} in {pointer}");
            assert_eq!(contents(&cluster_of(&after)), before, "{key} in {pointer}");
        }
    }
}

#[test]
fn a_lock_that_version_1_set_aside_returns_when_it_is_made_to_fit() {
    let mut document: Value = serde_json::from_str(SMUGGLERS).unwrap();
    document["locks"][0]["position"]["x"] = json!(50);
    let back = after_set(&format!("{document:#}"), "/locks/0/position/x", json!(1));
    assert_eq!(export(&back, "json", None), export(SMUGGLERS, "json", None));
}

#[test]
fn setting_the_version_upgrades_and_keeps_the_cluster() {
    let upgraded = after_set(CAMPAIGN, "/version", json!(2));
    assert!(!is_version_1(&upgraded));
    assert_eq!(
        contents(&cluster_of(&upgraded)),
        contents(&cluster_of(CAMPAIGN))
    );
}

#[test]
fn a_new_lock_or_a_contested_name_in_version_1_changes_no_generated_system() {
    let before = cluster_of(CAMPAIGN);
    let mut generated = contents(&before);
    generated.retain(|(system, _)| {
        before.systems[index_of(&before, &system.name)]
            .lock
            .is_none()
    });
    let (home, _) = generated.iter().find(|it| it.0.home.is_some()).unwrap();

    let Position { x, y, z } = home.position;
    let stars = locks_of(CAMPAIGN)[0]["stars"].take();
    let neighbour = lock("Outpost", [x - x.signum(), y, z], json!({"stars": stars}));
    for (pointer, value) in [("/locks/-", neighbour), ("/locks/5/name", json!(home.name))] {
        let after = contents(&cluster_of(&after_set(CAMPAIGN, pointer, value)));
        assert!(generated.iter().all(|it| after.contains(it)), "{pointer}");
    }
    assert!(is_version_1(&after_set(
        CAMPAIGN,
        "/locks/5/name",
        json!("Far Harbour")
    )));
}

#[test]
fn a_change_of_version_that_would_lose_something_is_refused() {
    let secret = version_2(json!({"locks": [lock("Lair", [0.0; 3], json!({"secret": true}))]}));
    let mut broken: Value = serde_json::from_str(CAMPAIGN).unwrap();
    broken["players"] = json!("30");
    for (document, version, cause) in [
        (secret, 1, "version 1 would ignore"),
        (broken.to_string(), 2, "mend `players` first"),
    ] {
        let scratch = Scratch::new();
        scratch.write("c.json", &document);
        let refused = scratch.run(&format!("set c.json /version {version}"));
        refused.exits(1).says(cause);
        assert_eq!(scratch.text("c.json"), document);
    }
}

#[test]
fn a_secret_system_that_is_set_aside_stays_hidden_from_players() {
    let secret = version_2(json!({"locks": [lock("Lair", [0.0; 3], json!({"secret": true}))]}));
    let aside = after_set(&secret, "/locks/0/set_aside", json!(true));
    assert_eq!(
        export(&aside, "csv", Some(1)),
        export(&secret, "csv", Some(1))
    );
}

#[test]
fn locking_a_home_keeps_the_star_of_the_others_under_another_seed() {
    let plain = version_2(json!({}));
    let stars = locks_of(CAMPAIGN)[0]["stars"].take();
    let home = lock("Haven", [0.5; 3], json!({"home": 1, "stars": stars}));
    let locked = after_set(&plain, "/locks", json!([home]));
    let reseeded = after_set(&locked, "/seed", json!(99));
    assert_eq!(
        cluster_of(&reseeded).home_star(),
        cluster_of(&plain).home_star()
    );
}
