//! New sky, the outline and the pack's problems, in the window.

use egui::Key;

use super::{body_file, json, scratch_with_sky};
use crate::support::{Scratch, Window};

fn opening(scratch: &Scratch) -> Window {
    let mut window = Window::opening(&[&scratch.path("demo")]);
    window.wait_until("the sky is shown", |window| {
        window.app().active_document().is_some()
    });
    window.settle();
    window
}

fn active_name(window: &Window) -> String {
    window.app().active_document().unwrap().name()
}

#[test]
fn a_sky_is_chosen_named_and_then_shown_beside_its_outline() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[]);
    window.click("New sky: Nebula");
    window.click("Twin suns");
    window.fill("Pack name", "demo");
    window.fill("Parent folder", scratch.root().to_str().unwrap());
    assert!(window.shows("Every world has minecraft:overworld"));
    window.click("My own");
    assert!(window.shows("demo:world must come from a data pack"));

    window.fill("Dimension", "My Desert");
    window.click("Create");
    assert!(window.shows("Not an id") && !scratch.path("demo").exists());

    window.fill("Dimension", "demo:desert");
    window.click("1.20.1");
    window.click("Create");
    window.wait_until("the outline is shown", |window| window.shows("ember, star"));
    window.settle();
    assert_eq!(active_name(&window), "desert");
    assert_eq!(
        json(&scratch, "demo/pack.mcmeta")["pack"]["pack_format"],
        15
    );
}

#[test]
fn the_data_pack_is_saved_from_the_steps_that_explain_it() {
    let scratch = scratch_with_sky("nebula");
    let mut window = opening(&scratch);
    window.palette("built-in file dialogs");
    window.click("pearl, moon");
    window.click("Try it in the game…");
    assert!(window.shows("/execute in demo:world run tp @s 0 65 0"));

    window.click("Save the data pack…");
    window.press(egui::Modifiers::NONE, Key::Enter);
    window.wait_until("the zip is there", |_| {
        scratch.path("world-data-pack.zip").exists()
    });
}

#[test]
fn a_row_is_duplicated_from_its_menu_and_undo_and_redo_follow_it() {
    let scratch = scratch_with_sky("nebula");
    let mut window = opening(&scratch);
    window.click("Change pearl");
    window.click("Duplicate");
    assert_eq!(active_name(&window), "pearl_2");
    assert!(window.shows("pearl_2, moon"));

    window.command(Key::Z);
    assert_eq!(active_name(&window), "world");
    assert!(!window.shows("pearl_2, moon"));
    window.command(Key::Y);
    window.command(Key::S);
    assert!(scratch.path(&body_file("demo:moon/pearl_2")).exists());
}

#[test]
fn the_body_on_screen_can_be_deleted_and_brought_back() {
    let scratch = scratch_with_sky("nebula");
    let mut window = opening(&scratch);
    window.click("home, planet");
    window.click("Change home");
    window.click("Delete with 1 descendant");
    assert!(!window.shows("pearl, moon"));
    assert_eq!(active_name(&window), "world");

    window.command(Key::Z);
    assert!(window.shows("pearl, moon"));
}

#[test]
fn a_body_gets_another_parent_by_a_drag_or_from_its_menu() {
    let scratch = scratch_with_sky("many-moons");
    let parent_of_mote =
        || json(&scratch, &body_file("demo:moon/mote"))["parent"]["location"].clone();
    let mut window = opening(&scratch);
    let [from, to] = ["mote, moon", "elder, moon"].map(|name| window.control(name).rect().center());
    window.drag_between(from, to);
    window.command(Key::S);
    assert_eq!(parent_of_mote(), "demo:moon/elder");

    window.click("Change mote");
    window.click("Move under");
    window.fill("Find a body", "demo:moon/ru");
    window.click("rust");
    window.command(Key::S);
    assert_eq!(parent_of_mote(), "demo:moon/rust");
}

#[test]
fn one_of_the_mods_bodies_is_found_and_hidden_without_its_jar() {
    let scratch = scratch_with_sky("nebula");
    let mut window = opening(&scratch);
    window.fill("Find in the outline", "earth/lu");
    window.click("luna, moon");
    assert!(window.shows("Add the mod's jar…"));
    window.click("Hide");
    window.command(Key::S);
    assert!(
        scratch
            .path(&body_file("stellarview:moon/milky_way/sol/earth/luna"))
            .exists()
    );
}

#[test]
fn the_problems_of_files_that_are_not_open_are_listed_and_lead_there() {
    let scratch = scratch_with_sky("nebula");
    let mut window = opening(&scratch);
    window.click("Problems");
    assert!(window.shows("No problems in this pack"));

    let moon = body_file("demo:moon/pearl");
    scratch.write(
        &moon,
        scratch.text(&moon).replace("planet/home", "planet/hume"),
    );
    window.wait_until("it is listed", |window| window.shows("Problems 1"));
    assert!(window.shows("demo:planet/hume") && !window.shows("No problems in this pack"));
    window.click("Problems of pearl.json");
    assert_eq!(active_name(&window), "pearl");
}

#[test]
fn a_new_moon_from_the_file_menu_goes_round_the_packs_own_world() {
    let scratch = scratch_with_sky("nebula");
    let mut window = opening(&scratch);
    window.palette("new frost moon");
    assert!(window.text().contains(r#""location": "demo:planet/home""#));
    assert!(window.shows("No problems") && window.shows("Reroll the picture"));

    window.command(Key::S);
    assert!(
        scratch
            .path("demo/assets/demo/textures/environment/frost.png")
            .exists()
    );
}

#[test]
fn the_data_pack_is_not_suggested_among_the_games_resource_packs() {
    let scratch = Scratch::new();
    scratch.run("new sky -o resourcepacks/demo").exits(0);
    let mut window = Window::opening(&[&scratch.path("resourcepacks/demo")]);
    window.wait_until("the sky is shown", |window| {
        window.shows("Try it in the game…")
    });
    window.palette("built-in file dialogs");
    window.click("Try it in the game…");
    window.click("Save the data pack…");
    window.press(egui::Modifiers::NONE, Key::Enter);
    window.wait_until("the zip is beside that folder", |_| {
        scratch.path("world-data-pack.zip").exists()
    });
}

#[test]
fn an_overworld_that_stands_on_another_planet_is_not_called_earth() {
    let scratch = Scratch::new();
    scratch
        .run("new sky -o demo --preset twin-suns --dimension minecraft:overworld")
        .exits(0);
    let mut window = opening(&scratch);
    window.click("dune, moon");
    window.wait_until("the moon's sky is shown", |window| window.shows("In game"));
    assert!(!window.shows("Earth"));
}
