//! A secret system leaves no trace in anything that a player gets.

use std::collections::BTreeMap;

use serde_json::json;
use starwright::base::progress::Progress;
use starwright::formats::cluster::document::{editing, reroll};
use starwright::formats::cluster::{Audience, Position};
use starwright::kinds::cluster::{ClusterKind, ClusterOptions};
use starwright::workspace::{Kind, Library, Request};

use super::printed::{lock, version_2};
use super::window::{opened, select};
use super::{
    cluster_of, contents, edited, export, export_with, fixed, index_of, read_at, revised, text,
};
use crate::support::Scratch;

pub const SMUGGLERS: &str = include_str!("../../cases/reported/secret-system/c.json");

/// Every file of every format that this audience can get, and all that is in its 3D picture.
fn everything_for(document: &str, audience: Audience) -> BTreeMap<String, Vec<u8>> {
    let document = read_at(document, None).0;
    let options = |system| ClusterOptions {
        player: Some(audience),
        system,
        ..ClusterOptions::default()
    };
    let known = document.generate(&Progress::default()).unwrap().systems[0].clone();

    let mut everything = BTreeMap::new();
    for format in ClusterKind.about().formats {
        let system = (format.name == "system-svg").then(|| known.name.clone());
        let files = export_with(&document, format.name, options(system));
        if format.name == "json" {
            assert!(files.is_err());
            continue;
        }
        for (name, content) in files.unwrap() {
            everything.insert(format!("{}/{name}", format.name), content);
        }
    }

    let request = Request {
        options: &options(None),
        links: &Library::new(Vec::new()).links(None),
        progress: &Progress::default(),
        name: "campaign",
    };
    let picture = ClusterKind.picture(&document, &request).unwrap();
    let labels = picture.annotations(glam::Vec2::new(900.0, 600.0), &[]);
    let sprites = picture.scene.sprites.iter().map(|layer| &layer.items);
    let drawn = (
        labels,
        Vec::from_iter(sprites),
        &picture.scene.lines,
        picture.camera,
    );
    everything.insert("picture".into(), format!("{drawn:?}").into());
    everything
}

fn assert_same_for_players(one: &str, other: &str) {
    for audience in [Audience::Party, Audience::Player(1)] {
        let [files, others] = [one, other].map(|document| everything_for(document, audience));
        assert!(files.keys().eq(others.keys()));
        for (name, content) in files {
            assert!(content == others[&name], "{name} for {audience}");
        }
    }
}

#[test]
fn players_get_the_same_bytes_with_secret_systems_as_without_them() {
    let plain = text(json!({"version": 2, "players": 5}));
    let plain = edited(&plain, 0, |lock| lock.faction = "League".into());
    let cluster = cluster_of(&plain);
    let rivals_home = cluster.homes()[1].system;

    // One stands on a route's way, one far beyond the rim, and one above another system.
    let mut secret = edited(&plain, rivals_home, |lock| lock.is_secret = true);
    for place in [[0.5, 0.5, 0.5], [30.0, 0.0, 0.0], [0.0, 0.0, 3.0]] {
        secret = revised(&secret, |root, cluster| {
            let mut system = cluster.new_system(Position::from(place));
            system.is_secret = true;
            system.faction = "Cabal".into();
            system.description = "Café".into();
            editing::add_system(root, system)
        });
        secret = revised(&secret, |root, cluster| {
            editing::set_route(root, cluster, [0, cluster.systems.len() - 1], true)
        });
    }
    let without = revised(&plain, |root, cluster| {
        editing::delete_system(root, cluster, cluster.systems[rivals_home].origin)
    });

    assert_same_for_players(&secret, &without);
    let table = export(&secret, "csv", None);
    assert_eq!(table.matches("Cabal,Café,yes").count(), 3);
}

#[test]
fn a_reroll_leaves_no_room_for_a_secret_system() {
    let dust = json!({"dust_cloud_types": [{
        "rgb": {"red": 1, "green": 2, "blue": 3}, "weight": 1,
        "min_size": 1, "max_size": 2, "min_brightness": 9, "max_brightness": 9,
    }]});
    let plain = text(json!({"version": 2, "players": 5, "homes": 1, "dust_cloud_info": dust}));
    let plain = edited(&plain, 3, |lock| lock.name = "Haven".into());
    // Every seed has a system at the centre, where this one is.
    let secret = edited(&plain, 0, |lock| lock.is_secret = true);
    let secret = revised(&secret, |root, cluster| {
        editing::set_route(root, cluster, [0, 3], false)
    });

    let [secret, plain] = [secret, plain].map(|text| revised(&text, |root, _| reroll(root, 2)));
    assert_same_for_players(&secret, &plain);
    let cluster = cluster_of(&secret);
    let kept = cluster.systems.last().unwrap();
    assert!(cluster.is_secret(kept));
    assert_eq!(kept.position, Position::new(0.0, 0.0, 0.5));
}

#[test]
fn a_secret_that_is_set_aside_hides_no_system_of_another_seed() {
    let keys = json!({"secret": true, "set_aside": true});
    let secret = version_2(json!({"locks": [lock("Lair", [0.0; 3], keys)]}));
    let plain = version_2(json!({}));

    let [secret, plain] = [secret, plain].map(|text| revised(&text, |root, _| reroll(root, 2)));
    let cluster = cluster_of(&secret);
    assert!(cluster.find(Position::ORIGIN).is_some());
    assert_eq!(contents(&cluster), contents(&cluster_of(&plain)));
    assert_eq!(cluster.design.locks[0].name, "Lair");
}

#[test]
fn a_system_on_a_secret_one_is_a_warning_for_check_and_in_the_status_bar() {
    let keys = json!({"secret": true, "from": {"x": 0, "y": 0, "z": 0.5}});
    let (scratch, window) = opened(&version_2(json!({"locks": [lock("Lair", [0.0; 3], keys)]})));
    assert!(window.shows("1 warning") && !window.shows("No problems"));
    let report = scratch.run("check campaign.json --json").json();
    let message = report["problems"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("\"Lair\" is in the same place"),
        "{message}"
    );
}

#[test]
fn a_secret_home_is_a_warning() {
    let home = lock("Lair", [0.5; 3], json!({"secret": true, "home": 1}));
    let problems = read_at(&version_2(json!({"locks": [home]})), None).1;
    assert!(problems[0].message.contains("is not shown their own home"));
}

#[test]
fn players_are_given_no_totals() {
    let document = text(json!({"version": 2, "players": 5}));
    let systems = format!("{} systems", cluster_of(&document).systems.len());
    assert!(export(&document, "svg", None).contains(&systems));
    for (name, content) in everything_for(&document, Audience::Party) {
        let content = String::from_utf8_lossy(&content);
        assert!(
            !content.contains(&systems) && !content.contains("25 stars"),
            "{name}"
        );
    }
}

#[test]
fn a_system_cannot_be_unlocked_while_it_has_a_faction_or_a_named_planet() {
    let plain = text(json!({"version": 2}));
    let cluster = cluster_of(&plain);
    let home = cluster.homes()[0].system;
    for document in [
        edited(&plain, home, |lock| lock.faction = "League".into()),
        edited(&plain, home, |lock| {
            super::star_a(lock).orbits[2].as_mut().unwrap().name = "Eden".into();
        }),
    ] {
        let (_scratch, mut window) = opened(&document);
        select(&mut window, &cluster.systems[home].name);
        window.click("Details");
        window.click("Locked");
        assert_eq!(window.text(), document);
    }
}

#[test]
fn a_table_that_is_imported_again_knows_renamed_systems_and_adds_to_their_notes() {
    let keys = json!({
        "secret": true, "note": "Class: G2\nPirates", "from": {"x": 1, "y": 1, "z": 1},
    });
    let locks = [
        lock("Hideout", [5.0; 3], keys),
        lock("Twin", [2.0; 3], json!({"secret": true})),
        lock("Twin", [3.0; 3], json!({})),
    ];
    let (scratch, mut window) = opened(&version_2(json!({"stars": 0, "locks": locks})));
    let table = "name,x,y,z,Class,Age\nLair,1,1,1,G2,Old\nTwin,4,4,4,,\nPort,0,0,0,,\n";
    window.drop_file(&scratch.write("stars.csv", table));

    let design = cluster_of(&window.text()).design;
    let secrets: Vec<_> = design.locks.iter().map(|lock| lock.is_secret).collect();
    assert_eq!(secrets, [true, true, false]);
    assert_eq!(design.locks[0].note, "Class: G2\nPirates\nAge: Old");
}

#[test]
fn where_homes_follow_from_the_numbers_of_stars_no_players_file_shows_those() {
    let plain = text(json!({"players": 5, "home_rule": "balanced"}));
    let cluster = cluster_of(&plain);
    assert!(cluster.systems[0].home.is_none() && cluster.systems[0].star_count > 1);
    let single = edited(&plain, 0, |lock| lock.stars.as_mut().unwrap().truncate(1));
    assert_same_for_players(&plain, &single);
}

#[test]
fn a_system_cannot_be_unlocked_while_it_has_a_secret_or_a_note() {
    let plain = text(json!({"version": 2}));
    let (_scratch, mut window) = opened(&plain);
    select(&mut window, &cluster_of(&plain).systems[0].name);
    for control in ["Details", "Secret", "Locked"] {
        window.click(control);
    }
    assert!(cluster_of(&window.text()).design.locks[0].is_secret);

    window.fill("Note", "Ruins");
    window.click("Secret");
    window.click("Locked");
    assert_eq!(cluster_of(&window.text()).design.locks[0].note, "Ruins");
}

#[test]
fn a_table_that_is_imported_again_reveals_no_system_and_loses_no_note() {
    let lair = lock("Lair", [1.0; 3], json!({"secret": true, "note": "Pirates"}));
    let (scratch, mut window) = opened(&version_2(json!({"stars": 0, "locks": [lair]})));
    window.drop_file(&scratch.write("stars.csv", "name,x,y,z\nPort,0,0,0\nLAIR,2,0,0\n"));
    let table = export(&window.text(), "csv", None);
    assert!(
        table.contains("Port,") && table.contains(",Pirates,yes"),
        "{table}"
    );
}

#[test]
fn a_system_of_an_old_document_can_be_made_secret() {
    let index = index_of(&cluster_of(SMUGGLERS), "Smugglers Rest");
    assert!(export(SMUGGLERS, "svg", Some(1)).contains("Smugglers"));
    let secret = edited(SMUGGLERS, index, |lock| lock.is_secret = true);
    assert!(secret.contains("\"version\": 2"));

    let without = revised(SMUGGLERS, |root, cluster| {
        editing::delete_system(root, cluster, cluster.systems[index].origin)
    });
    assert_same_for_players(&secret, &without);
    assert!(export(&secret, "svg", None).contains("Smugglers"));
}

#[test]
fn secret_is_obeyed_even_where_it_was_typed_into_version_1() {
    let scratch = Scratch::new();
    scratch.write(
        "c.json",
        SMUGGLERS.replace("\"note\"", "\"secret\": true, \"note\""),
    );
    scratch.run("export c.json -o out.svg --player 1").exits(0);
    assert!(!scratch.text("out.svg").contains("Smugglers"));
}

#[test]
fn a_secret_system_has_no_diagram_for_a_player() {
    let document = edited(&text(json!({})), 0, |lock| {
        lock.name = "Hideout".into();
        lock.is_secret = true;
    });
    let options = ClusterOptions {
        player: Some(Audience::Party),
        system: Some("Hideout".into()),
        ..ClusterOptions::default()
    };
    assert!(export_with(&read_at(&document, None).0, "system-svg", options).is_err());
}

#[test]
fn the_party_needs_no_homes_and_gets_descriptions_but_no_notes() {
    let scratch = Scratch::new();
    scratch
        .run("new cluster --preset open-cluster -o c.json")
        .exits(0);
    let document = edited(&scratch.text("c.json"), 0, |lock| {
        lock.description = "A busy port".into();
        lock.note = "A trap".into();
    });
    assert_eq!(cluster_of(&document).homes(), []);
    scratch.write("c.json", document);

    scratch
        .run("export c.json -o out.csv --player party")
        .exits(0);
    let table = scratch.text("out.csv");
    assert!(table.contains("A busy port") && !table.contains("A trap"));
    scratch
        .run("export c.json -o all --format handouts")
        .exits(0);
    assert_eq!(scratch.text("all/party/systems.csv"), table);
    scratch.run("export c.json -o one.csv --player 1").exits(2);
}

#[test]
fn a_secret_system_that_is_deleted_is_restored_as_a_secret_with_its_note() {
    let secret = edited(&text(json!({"version": 2})), 0, |lock| {
        lock.is_secret = true;
        lock.note = "The smugglers' lair".into();
    });
    let deleted = revised(&secret, |root, cluster| {
        editing::delete_system(root, cluster, Position::ORIGIN)
    });
    assert_eq!(cluster_of(&deleted).find(Position::ORIGIN), None);
    assert_eq!(read_at(&deleted, None).1, []);

    let restored = revised(&deleted, |root, _| editing::restore_systems(root));
    let [restored, secret] = [restored, secret].map(|text| cluster_of(&text));
    assert_eq!(restored.design.locks, secret.design.locks);
    assert_eq!(contents(&restored), contents(&secret));

    let rerolled = revised(&deleted, |root, _| reroll(root, 2));
    assert_eq!(cluster_of(&rerolled).design.locks, []);
}

#[test]
fn a_misspelt_secret_stops_every_export_until_it_is_mended() {
    for key in ["Secret", "secert"] {
        let document = version_2(json!({"locks": [lock("Lair", [0.5; 3], json!({key: true}))]}));
        let scratch = Scratch::new();
        scratch.write("c.json", &document);
        scratch
            .run("export c.json -o party.csv --player party")
            .exits(1)
            .says("Players would see");
        assert!(cluster_of(&fixed(&document, "Make it secret")).design.locks[0].is_secret);
    }
}
