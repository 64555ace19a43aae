//! Documents of version 1: when they are upgraded, and that this keeps their cluster.

use proptest::prelude::*;
use serde_json::json;
use starwright::base::syntax::Severity;
use starwright::formats::cluster::document::editing;
use starwright::formats::cluster::{Edition, Lock, Position};

use super::window::{opened, select};
use super::{
    cluster_of, contents, edited, export, fixed, index_of, read_at, revised, star_a, text,
};
use crate::support::{Scratch, seeded};

/// A campaign of the first release, with locks from other seeds, one of them moved.
pub const CAMPAIGN: &str = include_str!("../../cases/reported/moved-system/c.json");

pub fn is_version_1(document: &str) -> bool {
    document.contains("\"version\": 1")
}

proptest! {
    #![proptest_config(seeded(30))]

    /// Other sizes and seeds make the locks crowd systems, lose their homes, and be set aside.
    #[test]
    fn an_upgrade_keeps_the_cluster(players in 3..10_u32, seed in 0..1000_u32) {
        let old = CAMPAIGN
            .replace("\"players\": 7", &format!("\"players\": {players}"))
            .replace("701391389777", &seed.to_string());
        let new = revised(&old, |root, _| editing::upgrade(root));
        prop_assert!(!is_version_1(&new));
        prop_assert_eq!(export(&new, "json", None), export(&old, "json", None));
    }
}

#[test]
fn moving_a_system_of_an_old_campaign_moves_no_home() {
    let before = cluster_of(CAMPAIGN);
    let hyra = index_of(&before, "Hyra");
    let place = Position::new(4.0, 0.0, -3.0);
    let after = cluster_of(&edited(CAMPAIGN, hyra, |lock| lock.position = place));

    let mut expected = contents(&before);
    expected[hyra].0.position = place;
    assert_eq!(contents(&after), expected);
    assert_eq!(after.dust(), before.dust());
}

#[test]
fn only_an_edit_that_needs_it_upgrades() {
    let plain = text(json!({}));
    let home = cluster_of(&plain).homes()[0].system;
    type LockEdit = fn(&mut Lock);
    let edits: [(LockEdit, bool); 9] = [
        (|lock| lock.name += "!", false),
        (|lock| lock.note += "!", false),
        (|lock| star_a(lock).orbits[2] = None, false),
        (|lock| lock.description += "!", true),
        (|lock| lock.faction += "!", true),
        (|lock| lock.is_secret = true, true),
        (|lock| lock.position.x += 1.0, true),
        (|lock| lock.home = None, true),
        (
            |lock| star_a(lock).orbits[2].as_mut().unwrap().name += "!",
            true,
        ),
    ];
    for (index, (edit, upgrades)) in edits.into_iter().enumerate() {
        let after = edited(&plain, home, edit);
        assert_eq!(is_version_1(&after), !upgrades, "edit {index}");
    }
}

#[test]
fn newer_keys_do_not_change_a_cluster_of_version_1_until_it_is_upgraded() {
    let old = text(json!({"stars": 40, "routes": "see my notebook"}));
    assert_eq!(
        export(&old, "json", None),
        export(&text(json!({})), "json", None)
    );
    let problems = read_at(&old, None).1;
    let warnings = problems
        .iter()
        .filter(|problem| problem.severity == Severity::Warning);
    assert_eq!(warnings.count(), 2);

    let new = fixed(&text(json!({"stars": 40})), "Upgrade to version 2");
    assert_eq!(super::star_total(&cluster_of(&new)), 40);
}

#[test]
fn version_1_refuses_what_the_first_release_would() {
    let bare = json!({"name": "Haven", "position": {"x": 0.5, "y": 0, "z": 0}});
    let problems = read_at(&text(json!({"locks": [bare]})), None).1;
    let messages: Vec<_> = problems.iter().map(|problem| &problem.message).collect();
    assert!(
        messages[0].contains("`stars` is missing") && messages[1].contains("whole light years")
    );
}

#[test]
fn a_hint_offers_to_choose_the_homes_afresh_and_keeps_the_locked_one() {
    let before = cluster_of(CAMPAIGN);
    let upgraded = revised(CAMPAIGN, |root, _| editing::upgrade(root));
    for old in [CAMPAIGN, &upgraded] {
        let new = fixed(old, "Choose homes afresh");
        let after = cluster_of(&new);
        assert_eq!(read_at(&new, None).1, []);
        assert_ne!(after.homes(), before.homes());
        assert_eq!(after.homes()[0], before.homes()[0]);
        assert_eq!(after.systems.len(), before.systems.len());
    }
    assert_eq!(read_at(&text(json!({"homes": 0})), None).1, []);
}

#[test]
fn set_upgrades_before_it_writes_a_newer_key() {
    let scratch = Scratch::new();
    scratch.write("c.json", CAMPAIGN);
    scratch.run("set c.json /locks/0/note Pirates").exits(0);
    assert!(is_version_1(&scratch.text("c.json")));

    scratch.run("set c.json /locks/0/secret true").exits(0);
    let after = scratch.text("c.json");
    assert!(!is_version_1(&after));
    assert_eq!(
        contents(&cluster_of(&after)),
        contents(&cluster_of(CAMPAIGN))
    );
}

#[test]
fn the_users_own_keys_in_version_1_are_kept_and_stay_ignored() {
    let own = json!({"stars": ["Vega"], "deleted": [{"x": 0, "y": 0, "z": 0}], "routes": "by sea"});
    let old = edited(&text(own), 0, |lock| lock.name = "Haven".into()).replace(
        r#""name": "Haven""#,
        r#""name": "Haven", "description": "A trap""#,
    );
    let renamed = edited(&old, 0, |lock| lock.name = "Port".into());
    assert_eq!(renamed, old.replace("Haven", "Port"));

    let moved = edited(&old, 0, |lock| lock.position.x = 0.5);
    let upgraded = revised(&old, |root, _| editing::upgrade(root));
    assert_eq!(export(&upgraded, "json", None), export(&old, "json", None));

    for new in [moved, upgraded, fixed(&old, "Choose homes afresh")] {
        assert!(!is_version_1(&new) && new.contains(r#""old_routes": "by sea""#));
        assert!(new.contains("A trap") && !export(&new, "csv", Some(1)).contains("A trap"));
    }
}

#[test]
fn taking_the_name_of_another_system_renames_no_other() {
    let plain = text(json!({}));
    let mut expected = contents(&cluster_of(&plain));
    let name = expected[5].0.name.clone();
    let (_scratch, mut window) = opened(&plain);
    select(&mut window, &expected[9].0.name);
    window.click("Details");
    window.enter("System name", &name);
    expected[9].0.name = name;
    assert_eq!(contents(&cluster_of(&window.text())), expected);
}

#[test]
fn unlocking_upgrades_only_where_it_would_change_another_system() {
    let unlocked = |document: &str, name: &str| {
        let (_scratch, mut window) = opened(document);
        select(&mut window, name);
        window.click("Details");
        window.click("Locked");
        window.text()
    };
    let before = cluster_of(CAMPAIGN);
    let after = cluster_of(&unlocked(CAMPAIGN, "Hyra"));
    assert_eq!(after.design.locks.len(), before.design.locks.len() - 1);
    let [expected, found] = [&before, &after].map(|cluster| {
        let mut others = contents(cluster);
        others.remove(index_of(&before, "Hyra"));
        others
    });
    assert_eq!(found, expected);

    let plain = text(json!({}));
    let renamed = edited(&plain, 3, |lock| lock.name = "Haven".into());
    let restored = unlocked(&renamed, "Haven");
    assert!(is_version_1(&restored));
    assert_eq!(
        export(&restored, "json", None),
        export(&plain, "json", None)
    );
}

#[test]
fn the_fix_makes_written_anchors_homes_by_seed_and_set_aside_count() {
    let anchor = json!({"name": "Gate", "position": {"x": 1, "y": 1, "z": 1}});
    let mut old: serde_json::Value = serde_json::from_str(CAMPAIGN).unwrap();
    old["anchors"] = json!([anchor]);
    old["homes_by_seed"] = json!(true);
    old["locks"][0]["set_aside"] = json!(true);
    let design = cluster_of(&fixed(&format!("{old:#}"), "Upgrade to version 2")).design;
    assert!(design.has_homes_by_seed && design.locks[0].is_set_aside);
    assert_eq!(design.anchors[0].name, "Gate");
    assert_eq!(design.anchors.last().unwrap().name, "Hyra");
}

#[test]
fn importing_a_table_keeps_the_users_own_keys_ignored() {
    let own = json!({"stars": ["Vega"], "routes": "by sea", "factions": "see my notebook"});
    let (scratch, mut window) = opened(&text(own));
    window.drop_file(&scratch.write("stars.csv", "name,x,y,z\nPort,0,0,0\n"));
    let new = window.json();
    assert_eq!(new["old_stars"], json!(["Vega"]));
    assert_eq!(new["old_routes"], "by sea");
    assert_eq!(cluster_of(&window.text()).systems.len(), 1);
}

#[test]
fn an_export_that_leaves_out_companions_says_so_and_the_hint_stays() {
    let scratch = Scratch::new();
    scratch.write("c.json", CAMPAIGN);
    for flags in [
        "-o pack.zip --format pack",
        "-o add-on.zip --format addon --player 1",
    ] {
        let export = scratch.run(&format!("export c.json {flags}"));
        export.exits(0).says("companion stars");
    }

    let plain = text(json!({"homes": 1, "home_rule": "balanced"}));
    let home = cluster_of(&plain).homes()[0].system;
    let all_locked = edited(&plain, home, |lock| lock.name = "Haven".into());
    let afresh = cluster_of(&fixed(&all_locked, "Choose homes afresh"));
    assert!(!Edition::for_party(&afresh).hides_companions());
}
