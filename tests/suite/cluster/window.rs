//! The editor, used as a game master would.

use egui::{Key, Modifiers, vec2};
use serde_json::json;
use starwright::formats::cluster::PlanetKind;
use starwright::formats::cluster::fairness::Trial;

use super::printed::{lock, version_2};
use super::{cluster_of, read_at, star_total, text};
use crate::support::{Scratch, Window};

pub fn opened(text: &str) -> (Scratch, Window) {
    Window::on_new_file("campaign.json", text)
}

pub fn select(window: &mut Window, name: &str) {
    window.click("Table");
    window.fill("Search systems", name);
    window.click(name);
}

#[test]
fn a_renamed_system_survives_a_reroll_a_save_and_reopening() {
    let (scratch, mut window) = opened(&text(json!({"players": 16})));
    window.enter("Players", "8");
    let before = window.text();
    let cluster = cluster_of(&before);
    let home = &cluster.systems[cluster.homes()[2].system];
    select(&mut window, &home.name);
    window.click("Details");
    window.enter("System name", "New Haven");
    window.fill("Note", "Seat of the league");
    window.click("Layout");
    window.click("Reroll");
    window.command(Key::S);

    let saved = cluster_of(&scratch.text("campaign.json"));
    assert_ne!(saved.design.seed, 1);
    assert_eq!(star_total(&saved), 64);
    let kept = saved
        .systems
        .iter()
        .find(|system| system.name == "New Haven")
        .unwrap();
    assert_eq!((kept.position, kept.home), (home.position, Some(3)));
    assert_eq!(saved.note(kept), "Seat of the league");
    assert_eq!(saved.stars(kept), cluster.stars(home));

    let mut reopened = Window::opening(&[&scratch.path("campaign.json")]);
    select(&mut reopened, "New Haven");
    assert!(reopened.shows("home of player 3 · locked"));

    for _ in 0..3 {
        window.command(Key::Z);
    }
    assert_eq!(window.text(), before);
}

#[test]
fn the_search_offers_a_fairer_seed_and_can_be_stopped() {
    let (_scratch, mut window) = opened(&text(json!({})));
    window.click("Starts");
    window.control("Find a fair seed").click();
    window.wait_until("seeds are found", |window| window.shows("Use fair seed 5"));
    window.click("Stop");
    window.click("Use fair seed 1");
    let design = read_at(&window.text(), None).0.design;
    let spread = |seed| Trial::run(&design, seed).unwrap().spread.mean();
    assert!(spread(design.seed) < spread(1));
    assert!(window.shows(&format!("{:.0}%", 100.0 * spread(design.seed))));
}

#[test]
fn a_planet_is_added_by_hand_and_goes_with_the_lock() {
    let plain = text(json!({"planets": {"chance_percent": 0}}));
    let (_scratch, mut window) = opened(&plain);
    select(&mut window, &cluster_of(&plain).systems[0].name);
    window.click("Details");
    for control in ["A7: Empty", "Planet", "Ice giant", "Add deposit"] {
        window.click(control);
    }
    window.enter("Yield 1", "80");
    let cluster = cluster_of(&window.text());
    let planet = cluster.stars(&cluster.systems[0])[0].orbits[6]
        .clone()
        .unwrap();
    assert_eq!(
        (planet.kind, planet.deposits[0].yield_percent),
        (PlanetKind::IceGiant, 80)
    );

    window.click("Locked");
    assert_eq!(cluster_of(&window.text()).design, cluster_of(&plain).design);
}

#[test]
fn measuring_gives_the_distance_and_the_way() {
    let plain = text(json!({"jump_range_ly": 1}));
    let cluster = cluster_of(&plain);
    let [from, to] = [&cluster.systems[0], &cluster.systems[9]];
    let (_scratch, mut window) = opened(&plain);
    select(&mut window, &from.name);
    window.click("Measure from here");
    select(&mut window, &to.name);
    let distance = from.position.distance_ly(to.position);
    assert!(window.shows(&format!("{distance:.1} ly from {}\nNo route", from.name)));
    assert!(window.shows(&format!("{} cut off", cluster.systems.len() - 1)));
    window.enter("Jump range", "16");
    assert!(window.shows("One jump") && window.shows("0 cut off"));
}

#[test]
fn a_chosen_preset_is_stored_in_the_document() {
    let (_scratch, mut window) = opened(&text(json!({})));
    window.click("Dust types");
    window.click("Embers");
    assert!(window.text().contains("dust_cloud_types"));
    assert_eq!(cluster_of(&window.text()).dust().len(), 120);
}

#[test]
fn a_linked_star_info_counts_as_it_stands_in_its_own_tab() {
    let scratch = Scratch::new();
    scratch.run("new star-info -o stars.json").exits(0);
    let campaign = scratch.write("campaign.json", text(json!({"star_info": "stars.json"})));
    let mut window = Window::opening(&[&campaign]);
    assert!(!window.shows("cannot be used"));
    window.click("Open the star types file");
    window.click("Source");
    window.enter("Source text", "{\"star_types\": []}");
    window.press(Modifiers::CTRL, Key::Tab);
    assert!(window.shows("There are no star types"));
}

#[test]
fn dragging_a_bar_sets_that_weight_in_one_step() {
    let plain = text(json!({}));
    let (_scratch, mut window) = opened(&plain);
    window.click("Planets");
    window.drag("Planets (drag a bar)", vec2(0.0, -120.0));
    let weights = cluster_of(&window.text()).design.chances.kind_weights;
    assert!(matches!(weights, [1, 2, (3..), 2, 2]), "{weights:?}");
    window.command(Key::Z);
    assert_eq!(window.text(), plain);
}

#[test]
fn looking_at_every_page_and_view_changes_nothing() {
    for keys in [
        json!({}),
        json!({"players": 1, "homes": 0}),
        json!({"players": 900, "placement": 3}),
    ] {
        let has_cluster = keys["players"] != 900;
        let plain = text(keys);
        let (_scratch, mut window) = opened(&plain);
        if has_cluster {
            for view in ["System", "Map", "3D"] {
                window.click(view);
            }
        }
        for page in [
            "Planets", "Starts", "Table", "Factions", "Details", "Share", "Layout",
        ] {
            window.click(page);
        }
        assert_eq!(window.text(), plain);
    }
}

#[test]
fn the_share_page_takes_the_room_of_the_charts() {
    let (_scratch, mut window) = opened(&text(json!({})));
    assert!(window.shows("Density by radius"));
    window.click("Share");
    assert!(!window.shows("Density by radius"));
}

#[test]
fn a_players_view_has_no_card_and_says_whose_it_is() {
    let plain = text(json!({}));
    let cluster = cluster_of(&plain);
    let (_scratch, mut window) = opened(&plain);
    select(
        &mut window,
        &cluster.systems[cluster.homes()[0].system].name,
    );
    assert!(window.shows("home of player 1") && !window.shows("The view is for"));

    for control in ["Share", "Exports are for", "Player 3"] {
        window.click(control);
    }
    assert!(!window.shows("home of player 1") && window.shows("The view is for"));
}

#[test]
fn two_searches_of_one_cluster_find_different_seeds() {
    let [first, second] = [(); 2].map(|()| {
        let (_scratch, mut window) = opened(&text(json!({})));
        window.click("Starts");
        window.control("Find a fair seed").click();
        window.wait_until("seeds are found", |window| window.shows("Use fair seed 5"));
        window.click("Stop");
        window.click("Use fair seed 1");
        window.text()
    });
    assert_ne!(first, second);
}

#[test]
fn a_preset_that_is_started_in_the_window_does_not_keep_its_seed() {
    let mut window = Window::opening(&[]);
    window.palette("new cluster duel");
    let design = read_at(&window.text(), None).0.design;
    assert_eq!(design.homes, 2);
    assert_ne!(design.seed, 598_529_043_185);
}

#[test]
fn undo_goes_back_to_the_system_that_was_edited() {
    let plain = text(json!({}));
    let cluster = cluster_of(&plain);
    let [edited, other] = [3, 9].map(|index| &cluster.systems[index]);
    let (_scratch, mut window) = opened(&plain);
    select(&mut window, &edited.name);
    window.click("Details");
    window.fill("Note", "Ruins");
    select(&mut window, &other.name);
    assert!(!window.shows(&edited.position.to_string()));

    window.command(Key::Z);
    assert_eq!(window.text(), plain);
    assert!(window.shows(&edited.position.to_string()));
}

#[test]
fn suggested_names_say_whom_an_export_is_for() {
    let (scratch, mut window) = opened(&text(json!({"players": 3})));
    window.palette("built-in file dialogs");
    window.click("Share");
    for (audience, button, name) in [
        ("Game master", "Map…", "campaign-game-master.svg"),
        ("Game master", "Resource pack…", "campaign-pack.zip"),
        ("Player 2", "Systems…", "campaign-player-2.csv"),
    ] {
        for control in ["Exports are for", audience, button] {
            window.click(control);
        }
        window.press(Modifiers::NONE, Key::Enter);
        assert!(scratch.path(name).exists(), "{name}");
    }
}

#[test]
fn sorting_by_home_keeps_the_homes_on_top_both_ways() {
    let plain = text(json!({"players": 16}));
    let cluster = cluster_of(&plain);
    let (_scratch, mut window) = opened(&plain);
    window.click("Table");
    for is_descending in [false, true] {
        window.click("Sort by home of player");
        let [first, last] = [0, 15].map(|player| {
            let name = &cluster.systems[cluster.homes()[player].system].name;
            window.control(name).rect().top()
        });
        assert_eq!(last < first, is_descending);
    }
}

#[test]
fn the_map_view_says_why_there_is_no_map() {
    let mut locks = vec![lock("Outpost", [9000.0, 0.0, 0.0], json!({}))];
    for index in 0..400 {
        let place = [index % 20, index / 20, 0].map(|step| 0.05 * f64::from(step));
        locks.push(lock(&format!("Speck number {index}"), place, json!({})));
    }
    let keys = json!({"stars": 0, "homes": 0, "jump_range_ly": 0, "locks": locks});
    let (_scratch, mut window) = opened(&version_2(keys));
    window.click("Map");
    assert!(window.shows("2 km across") && !window.shows("Drawing the map"));
}
