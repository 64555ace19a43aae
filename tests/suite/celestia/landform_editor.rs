//! Landforms in the window: the form, and the handles on the body.

use egui::{Key, Modifiers, Pos2, vec2};
use starwright::formats::celestia::landforms::{Crater, Landform};

use super::{asteroid, ball_with};
use crate::support::{Scratch, Window};

fn open(notes: &[&str]) -> (Scratch, Window) {
    Window::on_new_file("rock.cms", &ball_with(notes))
}

fn middle_of_the_view(window: &Window) -> Pos2 {
    window.control("3D preview").rect().center()
}

fn craters(window: &Window) -> Vec<Crater> {
    let mut craters = Vec::new();
    for landform in asteroid(window.text()).landforms.iter() {
        if let Landform::Crater(crater) = landform {
            craters.push(*crater);
        }
    }
    craters
}

#[test]
fn a_landform_is_added_changed_and_deleted_in_the_form() {
    let (_folder, mut window) = open(&[]);
    window.click("Landforms");
    window.click("Add crater field");
    window.enter("Count", "40");
    window.enter("Wear", "0.25");
    assert_eq!(
        window.text(),
        ball_with(&["craters count 40 largest 0.3 wear 0.25"])
    );

    window.click("Delete crater field 1");
    assert_eq!(window.text(), ball_with(&[]));
    assert!(window.shows("760 triangles"));
}

#[test]
fn a_crater_is_placed_by_a_click_and_dragged_in_one_undo_step() {
    let (_folder, mut window) = open(&["triangles 2000"]);
    let middle = middle_of_the_view(&window);
    window.click("Place craters");
    window.drag_through(&[middle]);
    window.press(Modifiers::NONE, Key::Escape);

    // The camera starts 0.3 radians north of the equator, and 0.6 east of longitude 90°.
    let placed = window.text();
    let site = craters(&window)[0].site;
    assert!((site.latitude - 17.2).abs() < 1.0 && (site.longitude - 124.4).abs() < 1.0);

    window.drag_between(middle, middle + vec2(0.0, -80.0));
    let moved = craters(&window)[0].site;
    assert!(moved.latitude > 27.0 && (moved.longitude - site.longitude).abs() < 1.0);
    window.command(Key::Z);
    assert_eq!(window.text(), placed);

    window.press(Modifiers::ALT | Modifiers::SHIFT, Key::ArrowRight);
    assert!(craters(&window)[0].site.longitude > site.longitude + 2.0);
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(window.text(), ball_with(&["triangles 2000"]));
}

#[test]
fn a_lobe_is_dragged_out_of_the_body() {
    let (_folder, mut window) = open(&["lobe"]);
    let middle = middle_of_the_view(&window);
    window.drag_between(middle, middle + vec2(150.0, 0.0));

    let Landform::Lobe(lobe) = asteroid(window.text()).landforms[0] else {
        panic!("the lobe is gone");
    };
    assert!(
        lobe.x > 0.3 && lobe.y.abs() < 0.02 && lobe.z < -0.2,
        "{lobe:?}"
    );
    assert!(window.shows("Lobe 1") && !window.shows("Draft"));
}

#[test]
fn the_bare_file_is_shown_without_changing_the_document() {
    let notes = ["lobe x 1.3", "triangles 2000"];
    let (_folder, mut window) = open(&notes);
    assert!(!window.shows("760 triangles"));
    window.click("Bare file");
    assert!(window.shows("760 triangles"));
    assert_eq!(window.text(), ball_with(&notes));
}

#[test]
fn an_even_mesh_is_chosen_and_sized_in_the_form() {
    let (_folder, mut window) = open(&[]);
    window.click("Even");
    window.enter("Triangles", "1200");
    assert_eq!(window.text(), ball_with(&["triangles 1200"]));
    assert!(window.shows("1,200 triangles"));

    window.click("Celestia's grid");
    assert_eq!(window.text(), ball_with(&[]));
}

#[test]
fn a_body_opens_on_the_side_of_its_great_crater() {
    let (_folder, mut window) = open(&["crater latitude 17 longitude -56 radius 0.4"]);
    window.drag_through(&[middle_of_the_view(&window)]);
    assert!(window.shows("Crater 1") && window.shows("Wear"));
}

#[test]
fn a_changed_value_of_a_landform_goes_back_to_the_saved_one() {
    let notes = ["craters count 40 wear 0.25"];
    let (_folder, mut window) = open(&notes);
    window.click("Landforms");
    window.click("Crater field 1");
    assert!(!window.shows("Reset count"));

    window.enter("Count", "70");
    assert!(!window.shows("Reset wear"));
    window.click("Reset count");
    assert_eq!(window.text(), ball_with(&notes));
}

#[test]
fn a_new_lobe_takes_the_place_of_a_deleted_one_and_never_that_of_another() {
    let (_folder, mut window) = open(&["lobe x -1.35"]);
    window.click("Landforms");
    window.click("Add lobe");
    assert_eq!(window.text(), ball_with(&["lobe x -1.35", "lobe x 1.35"]));
}

#[test]
fn a_pin_leaves_a_pinned_note_with_an_error_alone() {
    let text = "# starwright: pinned 3 4 x\nSphereDisplacementMesh { FeatureHeight 0.2 Octaves 2 }";
    let (_folder, mut window) = Window::on_new_file("rock.cms", text);
    window.click("Pin shape 2");
    assert_eq!(window.text(), text);
    assert!(window.shows("Mend that first"));
}
