//! The asteroid editor, as a user works it.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use starwright::base::progress::Progress;
use starwright::base::scene::Bounds;
use starwright::formats::celestia::{PRESETS, notes};
use starwright::ui::icons;

use super::formats::{ReadBack, image_file};
use super::{asteroid, mesh_of};
use crate::support::{Scratch, Window, files_in, shared_path};

const ROCK: &str = "# Mine\r\nSphereDisplacementMesh {\r\n\tFeatureHeight 0.30 # lumpy\r\n}\r\n";

#[test]
fn omitted_keys_stay_omitted_until_changed_and_can_be_omitted_again() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    assert!(window.shows("760 triangles"));
    window.click("As the file stores it");
    window.enter("Polar size", "0.5");
    window.enter("Slices", "40");
    assert_eq!(
        window.text(),
        ROCK.replace("}", "\tSize [ 1 0.5 1 ]\r\n\tSlices 40\r\n}")
    );
    assert!(window.shows("1,520 triangles"));
    window.click("Reset all three sizes");
    window.click("Reset slices");
    assert_eq!(window.text(), ROCK);
}

#[test]
fn a_shape_picked_in_the_gallery_is_saved_and_exported_by_the_command_line() {
    let (folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.click("Shape 3");
    window.click("Another shape");
    window.command(Key::S);
    assert_eq!(
        folder.text("rock.cms"),
        ROCK.replace("Sphere", "# starwright: noise-seed 4\r\nSphere")
    );

    folder
        .run("export rock.cms -o rock.obj --resolution 256")
        .exits(0);
    ReadBack::obj(&folder.bytes("rock.obj")).assert_is(&mesh_of(&asteroid(ROCK).model, 4));
}

#[test]
fn adopting_a_variation_is_one_undo_step() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.click("Variations");
    window.click("Variation 2");
    assert_eq!(
        asteroid(window.text()).model,
        asteroid(ROCK).model.nudged(1)
    );
    window.command(Key::Z);
    assert_eq!(window.text(), ROCK);
}

const EROS_KM: Vec3 = Vec3::new(34.0, 11.0, 11.0);

fn measures(window: &Window, km: Vec3) -> bool {
    let asteroid = asteroid(window.text());
    let bounds = Bounds::of(
        asteroid
            .recipe()
            .mesh(&Progress::default())
            .unwrap()
            .positions(),
    );
    let found = bounds.extents() / bounds.radius() * asteroid.notes.radius_km as f32;
    (found / km).abs_diff_eq(Vec3::ONE, 2.9e-4)
}

#[test]
fn the_bumps_survive_the_needle_that_half_typed_dimensions_make() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", PRESETS[0].text);
    let bump_height = |window: &Window| asteroid(window.text()).model.feature_height;
    assert_eq!(bump_height(&window), 0.36);

    window.enter("Radial length", "573");
    assert!(bump_height(&window) < 0.05 && window.shows("The bumps are lower"));
    window.enter("Polar length", "4460");
    window.command(Key::Z);
    window.enter("Polar length", "446");
    window.enter("Orbital length", "557");

    assert_eq!(bump_height(&window), 0.36);
    assert!(!window.shows("The bumps are lower"));
    assert!(measures(&window, Vec3::new(573.0, 446.0, 557.0)));
}

#[test]
fn lengths_typed_with_tab_between_them_each_replace_the_whole_number() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", PRESETS[0].text);
    window.fill("Radial length", "57");
    for km in ["44", "55"] {
        // The first press goes to the next length's slider.
        window.press(Modifiers::NONE, Key::Tab);
        window.press(Modifiers::NONE, Key::Tab);
        window.type_text(km);
    }
    window.press(Modifiers::NONE, Key::Enter);
    assert!(measures(&window, Vec3::new(57.0, 44.0, 55.0)));
}

#[test]
fn escape_drops_a_half_typed_number() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.fill("Bump height", "7");
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.text(), ROCK);

    window.enter("Bump height", "0.7");
    assert_eq!(window.text(), ROCK.replace("0.30", "0.7"));
}

#[test]
fn a_bump_height_chosen_after_a_fit_is_not_overruled_by_the_next() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.enter("Radial length", "25");
    window.enter("Bump height", "0.1");
    window.enter("Radial length", "30");
    assert_eq!(asteroid(window.text()).model.feature_height, 0.1);
}

#[test]
fn a_half_typed_parent_does_not_take_the_orbit_away() {
    let moon =
        format!("# starwright: parent Sol/Mars\r\n# starwright: orbit-radius 9376\r\n{ROCK}");
    let (_folder, mut window) = Window::on_new_file("rock.cms", &moon);
    window.click("Celestia add-on");
    window.fill("Parent", "S");
    for letters in ["ol", "/", "Jupiter"] {
        window.type_text(letters);
    }
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.text(), moon.replace("Mars", "Jupiter"));

    window.fill("Parent", "Vega");
    window.press(Modifiers::NONE, Key::Escape);
    window.enter("Parent", "Titan");
    assert_eq!(window.text(), moon.replace("Sol/Mars", "Titan"));
}

#[test]
fn a_parent_still_being_typed_is_saved_too() {
    let (folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.click("Celestia add-on");
    window.fill("Parent", "Vega");
    window.command(Key::S);
    assert_eq!(asteroid(folder.bytes("rock.cms")).notes.parent, "Vega");
}

#[test]
fn a_number_that_can_be_read_two_ways_is_asked_about() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    let distance = |window: &Window| asteroid(window.text()).notes.orbit_radius;
    window.click("Celestia add-on");

    window.enter("Distance", "2,767");
    assert!(window.shows("By 2,767, do you mean"));
    assert_eq!(window.text(), ROCK);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(distance(&window), Some(2.767));

    window.enter("Distance", "2,767");
    window.click("2767 AU");
    assert_eq!(distance(&window), Some(2767.0));

    window.enter("Distance", "1,500");
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("do you mean"));
    window.enter("Distance", "far");
    assert!(window.shows("is not a number"));
    assert_eq!(distance(&window), Some(2767.0));
}

#[test]
fn typed_dimensions_are_met_and_can_be_met_again_with_other_bumps() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    for (name, km) in [
        ("Radial length", "34"),
        ("Polar length", "11"),
        ("Orbital length", "11"),
    ] {
        window.enter(name, km);
    }
    assert!(measures(&window, EROS_KM) && window.shows("34 × 11 × 11 km"));
    window.click("Another shape");
    assert!(!measures(&window, EROS_KM));
    window.click("Fit to 34 × 11 × 11 km again");
    assert!(measures(&window, EROS_KM));
}

#[test]
fn a_name_is_typed_letter_by_letter_and_a_wrong_one_is_kept_and_flagged() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.click("Celestia add-on");
    window.fill("Name", "433");
    for letters in [" ", "Eros", ":"] {
        window.type_text(letters);
    }
    assert!(window.text().contains("# starwright: name 433 Eros:\r\n"));
    assert!(window.shows("1 error"));
}

#[test]
fn a_distance_in_au_is_not_kept_for_an_orbit_in_km() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    window.click("Celestia add-on");
    window.enter("Distance", "1.5");
    window.enter("Parent", "Vega");
    assert_eq!(asteroid(window.text()).notes.orbit_radius, Some(1.5));
    window.enter("Parent", "Sol/Mars");
    assert_eq!(asteroid(window.text()).notes.orbit_radius, None);
}

#[test]
fn every_note_has_a_row_that_can_reset_it() {
    let folder = Scratch::new();
    folder.write("2", image_file(2, 1, image::ImageFormat::Png));
    let mut text = String::new();
    for key in notes::keys() {
        let name = key.field.key;
        let value = match name {
            "eccentricity" | "albedo" => "0.5",
            "triangles" => "100",
            "class" => "icy",
            "resolution" => "256",
            "tidal-lock" | "replace-stock" => "true",
            _ => "2",
        };
        text += &format!("# starwright: {name} {value}\r\n");
    }
    let mut window = Window::opening(&[&folder.write("rock.cms", text + ROCK)]);

    window.click("As the file stores it");
    window.click("Pin shape 2");
    window.click("Leave out radius");
    window.click("Celestia add-on");
    window.click("Leave out replace it");
    for page in ["Celestia add-on", "Surface", "Shape"] {
        window.click(page);
        // A later note may stand in the way of an earlier one, as a lock does of the rotation.
        for key in notes::keys().iter().rev() {
            let leave_out = format!("Leave out {}", key.field.label.to_lowercase());
            if window.shows(&leave_out) {
                window.activate(&leave_out);
            }
        }
    }
    // The gallery stands in for the seed's row.
    assert_eq!(
        window.text(),
        format!("# starwright: noise-seed 2\r\n{ROCK}")
    );
}

#[test]
fn looking_at_the_body_changes_no_byte() {
    let (_folder, mut window) = Window::on_new_file("rock.cms", ROCK);
    for control in [
        "Smooth",
        "Flat",
        "Height",
        "Wireframe",
        "Axes",
        "More thumbnails",
        "Turntable",
    ] {
        window.click(control);
    }
    window.drag("Sun", vec2(20.0, 10.0));
    assert_eq!(window.text(), ROCK);
}

#[test]
#[ignore = "needs ../shared"]
fn celestias_own_models_open_preview_and_save_byte_for_byte() {
    let public = shared_path("celestia/public");
    let folder = Scratch::new();
    folder.copy_folder(&public, "models");
    for name in files_in(&public)
        .iter()
        .filter(|name| name.ends_with(".cms"))
    {
        let path = format!("models/{name}");
        let mut window = Window::opening(&[&folder.path(&path)]);
        assert!(window.shows(" triangles"), "{name}");
        window.command(Key::S);
        assert_eq!(
            folder.bytes(&path),
            std::fs::read(public.join(name)).unwrap()
        );
    }
}

#[test]
fn a_zero_size_is_marked_on_its_own_row() {
    let (_folder, window) =
        Window::on_new_file("rock.cms", "SphereDisplacementMesh { Size [1 0 1] }");
    let is_marked = |name| {
        let row = window.control(name).rect().y_range();
        let mut marks = window.0.query_all_by_label(icons::X_CIRCLE);
        marks.any(|mark| row.contains(mark.rect().center().y))
    };
    assert_eq!(
        ["Radial size", "Polar size", "Orbital size"].map(is_marked),
        [false, true, false]
    );
    assert!(window.shows("No shape to measure"));
}
