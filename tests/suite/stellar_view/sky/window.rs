//! The Sky view, used through the window.

use serde_json::json;
use starwright::formats::stellar_view::sky::{Moment, SkySubject};

use super::{layer, moon, world};
use crate::support::{Window, write_zip};

#[test]
fn the_view_says_why_a_body_is_hidden_and_its_fix_is_one_click() {
    let pack = world();
    let speck = json!({"texture_layers": [layer(json!({"size": 10}))]});
    let mut window = Window::opening(&[&pack.put("celestials/moon/speck", &moon(speck))]);
    assert!(window.shows("smaller than its"));

    window.click("Hold it at a visible size");
    assert!(window.text().contains(r#""clamp_at_min_size": true"#));
    assert!(!window.shows("smaller than its"));
}

#[test]
fn time_can_be_typed_and_stepped_and_leads_back_to_the_body() {
    let pack = world();
    let mut window = Window::opening(&[&pack.put("celestials/moon/a", &moon(json!({})))]);
    assert!(window.shows("Day 1, 00:00"));

    window.enter("Tick", "6000");
    window.click("A day later");
    assert!(window.shows("Day 2, 12:00") && window.shows("lost in daylight"));
    window.click("Go there");
    assert!(!window.shows("lost in daylight"));
}

#[test]
fn a_click_on_a_body_opens_it_and_its_unsaved_edits_show_in_other_tabs() {
    let pack = world();
    let text = moon(json!({}));
    pack.put("celestials/moon/pale", &text);
    let mut window = Window::opening(&[&pack.path("view_centers/home")]);
    window.click("3D preview");
    assert_eq!(window.text(), text);
    assert!(window.shows("400,000 km away, 5.7° across"));

    window.enter("Size", "80000");
    window.palette("Previous tab");
    assert!(window.text().contains("view_center"));
    assert!(window.shows("400,000 km away, 11.4° across"));
}

#[test]
fn the_jar_in_the_games_mods_folder_is_offered_and_added() {
    let game = crate::support::Scratch::new();
    let sol = "assets/stellarview/stellarview/celestials/star/milky_way/sol.json";
    let jar = game.write("mods/Stellar View-1.21.1-0.5.1-NeoForge.jar", "");
    write_zip(&jar, [(sol, super::body(json!({})).as_bytes())]);
    game.write("mods/StellarViewCompat-2.jar", "");

    let earth = json!({"parent": {"location": "stellarview:planet/milky_way/sol/earth"}});
    let path = "resourcepacks/p/assets/demo/stellarview/celestials/moon/a.json";
    let mut window = Window::opening(&[&game.write(path, moon(earth))]);
    assert!(window.shows("jar would add"));
    window.click("Add the jar");
    let base_packs = window.app().workspace().library().base_packs();
    assert_eq!(base_packs, [dunce::canonicalize(jar).unwrap()]);
}

#[test]
fn a_lone_view_centre_is_shown_under_the_milky_way_but_exports_only_what_is_known() {
    let scratch = crate::support::Scratch::new();
    scratch.run("new view-center -o earth.json").exits(0);
    let window = Window::opening(&[&scratch.path("earth.json")]);
    assert!(window.shows("1 body · 8,000 stars · 105 clouds"));

    scratch.run("export earth.json -o drawn.csv").exits(0);
    assert!(!scratch.text("drawn.csv").contains("milky_way"));
}

#[test]
fn a_galaxy_that_is_high_only_at_dusk_on_the_first_day_opens_on_a_dark_night() {
    let pack = super::Pack::empty();
    // This is where the mod has Antlia 2.
    let coords = r#""coords": {"x": {"ly": -393330}, "y": {"ly": 86723}, "z": {"ly": -42369}}"#;
    let opened = pack.field("dwarf", coords);
    let subject = SkySubject::field(opened.field().clone().into(), None, "dwarf");
    let sky = super::load(&opened.links, Some(&subject));
    let tick = sky.good_tick(&sky.default_observer(), Moment::at(0), sky.subject());
    assert!((13_200..22_800).contains(&(tick.unwrap() % 24_000)));
}
