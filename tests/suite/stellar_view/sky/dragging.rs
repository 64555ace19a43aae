//! Adding and dragging with the mouse, through the window.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use image::Rgba;
use serde_json::json;
use starwright::base::progress::Progress;
use starwright::formats::stellar_view::generator::Arm;
use starwright::formats::stellar_view::view::{ArmPlane, Rendering};

use super::super::pack::Pack;
use super::constellations::letter;
use super::solar_system::{child_of, orbit, solar_system};
use super::{body, moon, world};
use crate::support::Window;

/// The middle of the picture, where a document's own body is at first.
fn middle(window: &Window) -> Pos2 {
    // The control leaves out the first four points of the picture.
    window.control("3D preview").rect().center() - vec2(2.0, 0.0)
}

/// How far from the middle of the picture a thing is, that is this many degrees from it.
fn points_for(degrees: f32, window: &Window) -> f32 {
    let half_height = window.control("3D preview").rect().height() / 2.0;
    half_height * degrees.to_radians().tan() / 35_f32.to_radians().tan()
}

fn click_at(window: &mut Window, pos: Pos2, button: PointerButton) {
    window.0.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        window.0.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    window.settle();
}

#[test]
fn a_moon_follows_the_pointer_and_each_drag_is_one_undo_step() {
    let pack = world();
    let text = moon(json!({}));
    let mut window = Window::opening(&[&pack.put("celestials/moon/a", &text)]);
    assert!(window.shows("5.7° across, 90° up"));

    let start = middle(&window);
    let corner = start + Vec2::splat(points_for(2.86, &window));
    window.drag_between(corner, start + 2.0 * (corner - start));
    assert!(window.shows("11.4° across, 90° up"));
    let resized = window.text();

    window.drag_between(start, start + vec2(points_for(20.0, &window), 0.0));
    assert!(window.shows("11.4° across, 70° up"));

    window.command(Key::Z);
    assert_eq!(window.text(), resized);
    window.command(Key::Z);
    assert_eq!(window.text(), text);
}

#[test]
fn a_drag_beside_the_body_only_looks_round() {
    let pack = world();
    let text = moon(json!({}));
    let mut window = Window::opening(&[&pack.put("celestials/moon/a", &text)]);
    let beside = middle(&window) + vec2(150.0, 0.0);
    window.drag_between(beside, beside + vec2(40.0, 40.0));
    assert_eq!(window.text(), text);
}

#[test]
fn the_form_takes_degrees_and_days_and_writes_the_mods_units() {
    let pack = solar_system();
    let members =
        json!({"parent": child_of("demo:planet/home"), "orbit_info": orbit(4e5, 4e5, 100_000)});
    let mut window = Window::opening(&[&pack.put("celestials/moon/a", &body(members))]);
    window.enter("Across", "20");
    window.enter("Height", "35");
    assert!(window.shows("20.0° across, 35° up"));
    assert_eq!(window.json()["texture_layers"][0]["size"], 7_053_100);

    window.enter("Period", "2.5");
    assert_eq!(
        window.json()["orbit_info"]["orbital_period"]["ticks"],
        60_000
    );
}

#[test]
fn across_measures_a_ringed_planets_disc_and_not_the_room_for_its_rings() {
    let pack = solar_system();
    let mut window = Window::opening(&[&pack.path("view_centers/home")]);
    let place = middle(&window) + vec2(120.0, -90.0);
    click_at(&mut window, place, PointerButton::Secondary);
    window.click("Add a planet here");

    // The disc takes a third of the picture's width.
    window.enter("Across", "10");
    assert!(window.shows("10.0° across (picture 29.4° across)"));
}

#[test]
fn a_right_click_adds_a_moon_there_and_opens_it_under_the_pointer() {
    let pack = solar_system();
    let mut window = Window::opening(&[&pack.path("view_centers/home")]);
    let place = middle(&window) + vec2(120.0, -90.0);
    click_at(&mut window, place, PointerButton::Secondary);
    window.click("Add a moon here");
    assert_eq!(window.json()["parent"]["location"], "demo:planet/home");
    assert!(window.shows("10.3° across") && !window.shows("in none of the packs"));

    let added = window.text();
    window.drag_between(place, place + vec2(30.0, 0.0));
    assert_ne!(window.text(), added);
    window.command(Key::S);
    pack.0.run("check .").exits(0).says("0 errors, 0 warnings");
}

#[test]
fn a_constellation_is_clicked_dragged_and_traced() {
    let pack = solar_system();
    let mut window = Window::opening(&[&pack.path("view_centers/home")]);
    let stars = |window: &Window| window.json()["stars"].as_array().unwrap().clone();
    window.click("Add to the sky");
    window.click("Add a constellation here");
    let first = middle(&window);
    for step in [vec2(60.0, 0.0), vec2(0.0, -60.0)] {
        click_at(&mut window, first + step, PointerButton::Primary);
    }
    let clicked = stars(&window);
    assert_eq!(clicked.len(), 3);

    // A star that is dragged onto the place of another gets that one's coordinates.
    window.drag_between(first + vec2(60.0, 0.0), first + vec2(0.0, -60.0));
    for axis in ["x", "y", "z"] {
        let [moved, other] =
            [1, 2].map(|row| stars(&window)[row]["coords"][axis]["ly"].as_i64().unwrap());
        assert!((moved - other).abs() <= 2);
    }
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(stars(&window), [clicked[0].clone(), clicked[2].clone()]);

    let logo = pack.root().join("logo.png");
    letter(Rgba([0, 0, 0, 255]), Rgba([0; 4]))
        .save(&logo)
        .unwrap();
    window.drop_file(&logo);
    assert_eq!(stars(&window).len(), 60);
    window.enter("Stars to trace with", "25");
    assert_eq!(stars(&window).len(), 25);

    // A star that is then changed in the form is not traced over.
    window.enter("Brightness", "99");
    let edited = window.text();
    window.enter("Stars to trace with", "30");
    assert_eq!(window.text(), edited);
    assert!(window.shows("so they are kept"));
}

#[test]
fn a_logo_dropped_on_a_view_centre_becomes_a_constellation_and_undo_leads_back() {
    let pack = solar_system();
    let logo = pack.root().join("logo.png");
    letter(Rgba([0, 0, 0, 255]), Rgba([0; 4]))
        .save(&logo)
        .unwrap();
    let mut window = Window::opening(&[&pack.path("view_centers/home")]);
    let view_center = window.text();
    window.drop_file(&logo);
    window.settle();
    assert_eq!(window.json()["stars"].as_array().unwrap().len(), 60);

    window.command(Key::Z);
    window.command(Key::Z);
    assert_eq!(window.text(), view_center);
}

#[test]
fn in_the_diagram_the_keyboard_moves_a_planet_within_the_plane_of_its_orbit() {
    let pack = solar_system();
    let mut window = Window::opening(&[&pack.path("celestials/planet/home")]);
    let before = window.json()["orbit_info"].clone();
    window.click("System");
    window.control("3D preview").focus();
    window.settle();
    window.press(Modifiers::ALT | Modifiers::SHIFT, Key::ArrowRight);
    let after = &window.json()["orbit_info"];
    assert_ne!(*after, before);
    assert_eq!(after["inclination"], before["inclination"]);
}

#[test]
fn in_orbit_an_arms_tip_follows_the_pointer_and_a_click_on_a_star_selects_its_arm() {
    let pack = solar_system();
    let arm = |degrees| json!({"stars": 900, "arm_rotation": degrees, "arm_length": 1.5, "arm_thickness": 0.3});
    let arms = format!(r#""stars": 0, "spiral_arms": [{}, {}]"#, arm(0), arm(180));
    let opened = pack.field("two_arms", &arms);
    let mut window = Window::opening(&[&opened.path]);
    window.click("Orbit");
    assert!(window.shows("Neighbours"));

    let rendering =
        Rendering::generate(opened.field().clone(), &opened.links, &Progress::default());
    let rect = window.control("3D preview").rect();
    let size = glam::vec2(rect.width() + 4.0, rect.height());
    let project = rendering.unwrap().picture.camera.projector(size);
    let place_on = |arm: Arm, along| {
        let at = project(ArmPlane::of(&opened.field().recipe).point_ly(&arm, along)).unwrap();
        rect.min + vec2(at.x - 4.0, at.y)
    };
    let second = opened.field().recipe.shape.arms[1];

    click_at(&mut window, place_on(second, 0.7), PointerButton::Primary);
    window.enter("Thickness", "0.31");
    let arms = window.json()["spiral_arms"].clone();
    assert_eq!(
        [&arms[0]["arm_thickness"], &arms[1]["arm_thickness"]],
        [0.3, 0.31]
    );
    window.command(Key::Z);

    let shorter = Arm {
        length: 1.2,
        rotation_degrees: 150.0,
        ..second
    };
    window.drag_between(place_on(second, 1.0), place_on(shorter, 1.0));
    let arms = window.json()["spiral_arms"].clone();
    assert_eq!(arms[0], arm(0));
    assert!((arms[1]["arm_length"].as_f64().unwrap() - 1.2).abs() < 0.01);
    assert!((arms[1]["arm_rotation"].as_f64().unwrap() - 150.0).abs() < 2.0);
    window.command(Key::Z);
    assert_eq!(window.text(), opened.text());
}

/// A pack with this many stars in one place, 2,000 ly from the player.
fn crowded_constellation(count: usize) -> (Pack, Window) {
    let pack = world();
    let star = json!({
        "coords": {"x": {"ly": 49_998_000}, "y": {}, "z": {}},
        "rgb": {"red": 9, "green": 9, "blue": 9}, "brightness": 9, "size": 1, "rotation": 0,
    });
    let file = json!({
        "coords": {"x": {"ly": 50_000_000}, "y": {}, "z": {}},
        "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
        "stars": vec![star; count],
    });
    let path = pack.put("celestials/constellation/crowd", &file.to_string());
    let window = Window::opening(&[&path]);
    (pack, window)
}

#[test]
fn a_large_constellation_is_written_once_when_its_drag_ends() {
    let (_pack, mut window) = crowded_constellation(1_500);
    let before = window.text();
    let from = middle(&window);
    let to = from + vec2(points_for(20.0, &window), 0.0);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in [
        Event::PointerMoved(from),
        button(from, true),
        Event::PointerMoved(to),
    ] {
        window.0.event(event);
    }
    window.settle();
    assert_eq!(window.text(), before);

    window.0.event(button(to, false));
    window.settle();
    assert!(window.shows("70° up"));
    window.command(Key::Z);
    assert_eq!(window.text(), before);
}

#[test]
fn a_click_for_one_star_too_many_is_refused_with_the_limit() {
    let (_pack, mut window) = crowded_constellation(50_000);
    let before = window.text();
    window.click("Each star");
    let beside = middle(&window) + vec2(90.0, 0.0);
    click_at(&mut window, beside, PointerButton::Primary);
    assert!(window.shows("at most 50,000 stars") && window.text() == before);
}
