//! The forms of bodies and view centres, used through the window.

use egui::Key;
use serde_json::json;

use super::{EARTH, Pack, angles, at_ly, layer, parent, read};
use crate::support::Window;

#[test]
fn the_selected_layer_is_the_one_that_is_edited_and_undo_returns_to_it() {
    let pack = Pack::empty();
    let layers = [layer(json!({})), layer(json!({"size": 7e6}))];
    let mut window = Window::opening(&[&pack.moon(json!({"texture_layers": layers})).path]);

    window.click("Select layer 2");
    window.enter("Opacity", "40");
    let written = window.json()["texture_layers"].clone();
    assert_eq!(written[0], layers[0]);
    assert_eq!(written[1]["rgba"]["alpha"], 40);

    window.click("Select layer 1");
    window.command(Key::Z);
    window.click("Add layer");
    assert_eq!(window.json()["texture_layers"][2]["size"], 7e6);
}

#[test]
fn a_tint_is_picked_without_losing_its_opacity() {
    let pack = Pack::empty();
    let tinted = layer(json!({"rgba": {"red": 1, "green": 2, "blue": 3, "alpha": 4}}));
    let mut window = Window::opening(&[&pack.moon(json!({"texture_layers": [tinted]})).path]);

    window.click("Tint");
    window.fill("Hex code", "#FF8003");
    let expected = json!({"red": 255, "green": 128, "blue": 3, "alpha": 4});
    assert_eq!(window.json()["texture_layers"][0]["rgba"], expected);
}

#[test]
fn switching_the_range_on_writes_the_kinds_own_default() {
    let pack = Pack::empty();
    let ends = [
        ("planet/a", json!({"ly": 0, "km": 100_000_000_000_i64})),
        ("nebula/a", json!({"ly": 2_000_000})),
    ];
    for (name, end) in ends {
        let body = pack.body(name, json!({}));
        let mut window = Window::opening(&[&body.path]);
        window.activate("Range");
        let range = &window.json()["fade_out_handler"];
        assert_eq!(range["fade_out_end_distance"], end);
    }
}

#[test]
fn whatever_a_view_centres_form_adds_is_clean() {
    let pack = Pack::empty();
    let path = pack.view_center(json!({})).path;
    let mut window = Window::opening(&[&path]);
    let additions = [
        "Add skybox",
        "Meteor showers",
        "Add meteor type",
        "Add layer",
    ];
    for control in additions {
        let before = window.text();
        window.activate(control);
        assert_ne!(window.text(), before, "{control}");
    }

    let meteors = &window.json()["meteor_shower"]["meteor_types"];
    assert_eq!(meteors[1]["texture_layers"][1]["size"], 1);
    window.command(Key::S);
    read(&path, &[]).is_clean();
}

#[test]
fn changing_one_value_of_the_day_blending_keeps_the_others_in_force() {
    let pack = Pack::empty();
    let mut window = Window::opening(&[&pack.view_center(json!({})).path]);
    // The form takes degrees across, and the file holds 100 times the tangent of half that.
    window.enter("Hidden up to", "4");
    let expected = json!({"max_brightness": 1, "min_visible_size": 3.4921, "max_visible_size": 30});
    assert_eq!(window.json()["day_blending"], expected);
}

#[test]
fn each_added_star_has_a_place_of_its_own() {
    let pack = Pack::empty();
    let empty = json!({"coords": at_ly(0), "axis_rotation": angles(0), "stars": []});
    let path = pack.put_json("celestials/constellation/a", &empty).path;
    let mut window = Window::opening(&[&path]);
    for _ in 0..3 {
        window.click("Add constellation star");
    }

    let file = window.json();
    let [first, second, third] = [0, 1, 2].map(|star| &file["stars"][star]["coords"]);
    assert!(first != second && second != third && first != third);
}

#[test]
fn a_view_centre_and_its_planet_lead_to_each_other() {
    let pack = Pack::empty();
    let planet = pack.body("planet/cinder", json!({"parent": parent(EARTH)}));
    let mut window = Window::opening(&[&pack.view_center(json!({})).path]);

    window.click("Stands on");
    window.click("demo:planet/cinder");
    window.click("Open the body");
    assert_eq!(window.text(), planet.text());

    window.wait_until("the users are listed", |it| {
        it.shows("dimension demo:world")
    });
    window.activate("dimension demo:world");
    assert_eq!(window.json()["view_center"], "demo:planet/cinder");
}
