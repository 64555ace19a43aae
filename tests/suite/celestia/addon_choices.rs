//! Pinned shapes, spin, replacing a stock body, and the catalogue as the window shows it.

use egui::{Key, OutputCommand};
use egui_kittest::kittest::Queryable;
use starwright::base::scene::{Bounds, Camera, Mesh, Obstacle, Vec3};

use super::formats::ReadBack;
use super::{POTATO, asteroid, mesh_of};
use crate::support::{Scratch, Window};

const ROCK: &str = "# starwright: resolution 256\nSphereDisplacementMesh { FeatureHeight 0.3 }\n";

fn rock_folder() -> Scratch {
    let folder = Scratch::new();
    folder.write("rock.cms", ROCK);
    folder
}

/// On one line, with single spaces.
fn catalogue_in(folder: &Scratch, path: &str) -> String {
    folder
        .text(path)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn number_after(text: &str, key: &str) -> f64 {
    let (_, rest) = text.split_once(key).unwrap();
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn shapes_pinned_in_the_gallery_are_saved_and_exported_as_one_add_on() {
    let folder = rock_folder();
    let refused = folder.run("export rock.cms -o out --format addon-pinned");
    refused.exits(1).says("No shape is pinned");

    let mut window = Window::opening(&[&folder.path("rock.cms")]);
    for seed in [3, 2, 1, 2] {
        window.click(&format!("Pin shape {seed}"));
    }
    window.click("Pinned (2)");
    assert!(
        window.0.query_by_label("Shape 3").is_some()
            && window.0.query_by_label("Shape 2").is_none()
    );
    window.command(Key::S);

    folder
        .run("export rock.cms -o out --format addon-pinned")
        .exits(0);
    let catalogue = catalogue_in(&folder, "out/rock-pinned.ssc");
    for seed in [3, 1] {
        assert!(catalogue.contains(&format!("\"rock shape {seed}\" \"Sol\"")));
        let model = folder.bytes(&format!("out/models/rock-pinned-{seed}.cmod"));
        ReadBack::binary_cmod(&model).assert_is(&mesh_of(&asteroid(ROCK).model, seed));
    }

    // They are 30 km apart, on an orbit of 2.7 AU.
    let (first, second) = catalogue.split_once("rock shape 1").unwrap();
    let degrees = number_after(second, "MeanAnomaly") - number_after(first, "MeanAnomaly");
    assert!((degrees.to_radians() * 2.7 * 149.6e6 - 30.0).abs() < 0.1);
}

#[test]
fn a_locked_moon_faces_its_planet_and_a_tilt_counts_from_the_orbit() {
    let folder = rock_folder();
    let moon = "export rock.cms -o out --parent Sol/Mars --inclination 10 --axial-tilt 5";
    folder
        .run(&format!("{moon} --tidal-lock true --albedo 0.07"))
        .exits(0);
    let catalogue = catalogue_in(&folder, "out/rock.ssc");
    assert!(catalogue.contains("Albedo 0.07"));
    assert!(catalogue.contains("UniformRotation { Inclination 15 MeridianAngle"));
    let turn = number_after(&catalogue, "MeridianAngle") - number_after(&catalogue, "MeanAnomaly");
    assert!((turn.abs() - 180.0).abs() < 1e-6);

    let refused = folder.run(&format!("{moon} --tidal-lock true --rotation 3"));
    refused.exits(2).says("--rotation has no effect");
}

#[test]
fn a_stock_body_is_replaced_on_its_own_orbit() {
    let folder = rock_folder();
    let replace = "export rock.cms -o out --replace-stock true";
    let ran = folder.run(&format!("{replace} --name Halley")).exits(0);
    assert!(!ran.stderr.contains("already called"));
    let catalogue = catalogue_in(&folder, "out/halley.ssc");
    assert!(
        catalogue
            .contains(r#"Replace "Halley" "Sol" { } Modify "Halley" "Sol" { Class "comet" Mesh"#)
    );
    assert!(!catalogue.contains("Orbit") && !catalogue.contains("Rotation"));

    folder
        .run(&format!("{replace} --name Phobos"))
        .exits(1)
        .says("none to replace");
    let refused = folder.run(&format!("{replace} --name Eros --orbit-radius 3"));
    refused.exits(2).says("--orbit-radius has no effect");
}

#[test]
fn the_catalogue_that_is_shown_and_copied_is_the_one_that_is_written() {
    let folder = rock_folder();
    let mut window = Window::opening(&[&folder.path("rock.cms")]);
    window.click("Surface");
    window.click("Icy");
    window.click("Celestia add-on");
    window.click("Tidally locked");
    assert!(window.shows("Albedo 0.6"));
    window.command(Key::S);
    folder.run("export rock.cms -o out").exits(0);

    window.control("Copy").click();
    window.0.step();
    let copied = OutputCommand::CopyText(folder.text("out/rock.ssc"));
    assert!(window.0.output().platform_output.commands.contains(&copied));
}

#[test]
fn keeping_proportions_scales_the_body_and_leaves_its_model_alone() {
    let folder = rock_folder();
    let mut window = Window::opening(&[&folder.path("rock.cms")]);
    window.click("Keep proportions");
    window.enter("Polar length", "200");
    let scaled = asteroid(window.text());
    assert_eq!(scaled.model, asteroid(ROCK).model);

    let extents = Bounds::of(&mesh_of(&scaled.model, 0).positions).extents();
    let polar_km = 2.0 * scaled.notes.radius_km * f64::from(extents.y / extents.max_element());
    assert!((polar_km - 200.0).abs() < 0.2, "{polar_km}");
}

#[test]
fn a_camera_stops_just_above_the_surface_from_every_side() {
    let mesh = Mesh::Grid(mesh_of(&POTATO, 1));
    let obstacle = Obstacle::new(&mesh, 0.25);
    for side in [Vec3::X, Vec3::Y, -Vec3::Z, Vec3::ONE] {
        let mut camera = Camera::framing(Vec3::ZERO, 1.0).seen_from(side);
        camera.distance = obstacle.least_distance(&camera);
        let distances = mesh
            .positions()
            .iter()
            .map(|&it| camera.eye().distance(it.into()));
        let nearest = distances.fold(f32::MAX, f32::min);
        assert!(
            (0.2..0.3).contains(&nearest) && camera.distance > 0.6,
            "{nearest} from {side}"
        );
    }
}

#[test]
fn a_dragged_length_ends_exact_and_is_one_undo_step() {
    let folder = rock_folder();
    let mut window = Window::opening(&[&folder.path("rock.cms")]);
    window.enter("Radial length", "40");
    let before = window.text();
    window.drag("Polar length slider", egui::vec2(-40.0, 0.0));

    // Bumps do not shrink with the Size, so a mere stretch would leave the body too thick.
    let shown = window.control("Polar length").value().unwrap();
    let shown_km: f32 = shown
        .trim_end_matches(|it: char| !it.is_ascii_digit())
        .parse()
        .unwrap();
    let mesh = mesh_of(&asteroid(window.text()).model, 0);
    let extents = Bounds::of(&mesh.positions).extents();
    assert!(
        shown_km < 15.0 && (40.0 * extents.y / extents.x - shown_km).abs() < 0.02,
        "{shown}"
    );

    window.command(Key::Z);
    assert_eq!(window.text(), before);
}
