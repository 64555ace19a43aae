//! What a newcomer meets first: the goals, sections, reset arrows, the Export menu and toasts.

use egui::{Event, Key, Rect, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use starwright::app::Start;

use crate::support::Window;

const ROCK: &str = "# starwright: albedo 0.20\nSphereDisplacementMesh {\n\tOctaves 2.0\n}\n";

#[test]
fn the_three_goals_are_in_view_on_a_small_screen() {
    for size in [vec2(1366.0, 700.0), vec2(1100.0, 700.0)] {
        let window = Window::build(Harness::builder().with_size(size), None, Start::default());
        let screen = Rect::from_min_size(pos2(0.0, 0.0), size);
        for name in [
            "New sky: Nebula",
            "New Asteroid: Potato",
            "New Cluster: Duel",
        ] {
            assert!(screen.contains_rect(window.control(name).rect()), "{name}");
        }
    }
}

#[test]
fn a_tiles_tooltip_leaves_its_name_clear() {
    let mut window = Window::opening(&[]);
    let tile = window.control("New sky: Nebula").rect();
    window.0.event(Event::PointerMoved(tile.center()));
    window.0.run_steps(30);
    let tooltip = window.0.get_by_label_contains("Rose and teal").rect();
    assert!(!tooltip.intersects(window.0.get_by_label("Nebula").rect()));
}

#[test]
fn a_section_folds_its_own_rows_away() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.click("Bumps section");
    assert!(!window.shows("Octaves slider") && window.shows("Slices slider"));
    window.click("Bumps section");
    assert!(window.shows("Octaves slider"));
}

#[test]
fn an_arrow_marks_a_changed_value_and_goes_back_to_the_saved_one() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    assert!(!window.shows("Reset "));
    window.enter("Octaves", "5");
    window.click("Reset octaves");
    window.enter("Polar length", "90");
    window.click("Reset the lengths");
    window.click("Surface");
    assert!(!window.shows("Reset "));
    window.enter("Albedo", "0.5");
    window.click("Reset albedo");
    assert_eq!(window.text(), ROCK);

    window.enter("Albedo", "0.5");
    window.command(Key::S);
    assert!(!window.shows("Reset "));
    window.click("Leave out albedo");
    assert!(!window.text().contains("albedo"));
    window.click("Reset albedo");
    assert!(window.text().contains("albedo 0.5"));
}

#[test]
fn in_a_new_document_an_arrow_goes_back_to_the_preset() {
    let mut window = Window::opening(&[]);
    window.palette("new star-field");
    let preset = window.text();
    window.click("Reroll the seed");
    window.click("Reset seed");
    assert_eq!(window.text(), preset);
}

#[test]
fn a_moved_item_is_not_reset_to_its_neighbours_values() {
    let mut window = Window::opening(&[]);
    window.palette("new planet:");
    window.click("Move layer down");
    assert!(!window.shows("Reset "));
}

#[test]
fn the_export_menu_keeps_the_less_usual_formats_in_submenus() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.click("Export this");
    assert!(window.shows("Celestia add-on, as a folder…"));
    assert!(!window.shows("(STL)") && !window.shows("Resource pack"));
    window.click("3D model");
    assert!(window.shows("(STL)"));
}

#[test]
fn a_toast_lies_over_neither_the_preview_nor_the_form() {
    let (folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    let editor = |window: &Window| {
        let preview = window.control("3D preview").rect();
        preview
            .union(window.control("Shape 3").rect())
            .with_min_x(0.0)
    };
    window.drop_file(&folder.write("map.png", "no picture"));
    let hint = window.0.get_by_label_contains("map.png").rect();
    assert!(!hint.intersects(editor(&window)));

    window.drop_file(&folder.path("gone.cms"));
    let error = window.0.get_by_label_contains("gone.cms").rect();
    assert!(!error.intersects(editor(&window)));
    window.click("Dismiss");
    assert!(!window.shows("gone.cms"));
}
