//! How bright star fields are in the game's view: the presets, and the hints for fields that miss.

use egui::Key;
use starwright::base::progress::Progress;
use starwright::formats::stellar_view::field::PRESETS;
use starwright::formats::stellar_view::generator::rotation_matrix;
use starwright::formats::stellar_view::info::{DUST_PRESETS, STAR_PRESETS};
use starwright::formats::stellar_view::view::Rendering;

use super::pack::Pack;
use crate::support::{Scratch, Window, files_in, shared_path};

const IN_PACK: &str = "demo/assets/demo/stellarview/celestials/star_field/disc.json";

fn field(distance_ly: i64, radius_ly: i32, stars: i32) -> String {
    format!(
        r#"{{
    "coords": {{"x": {{"ly": 0}}, "y": {{"ly": -{distance_ly}}}, "z": {{"ly": 0}}}},
    "axis_rotation": {{"x_axis": 0, "y_axis": 0, "z_axis": 0}},
    "seed": 7, "diameter_ly": {radius_ly}, "stars": {stars},
    "star_info": "stellarview:main_sequence_distribution"
}}"#
    )
}

#[test]
#[ignore = "needs OpenGL"]
fn every_preset_is_bright_but_not_burnt_in_a_pack_and_alone() {
    for preset in PRESETS {
        for file in [IN_PACK, "alone.json"] {
            let scratch = Scratch::new();
            scratch
                .run(&format!(
                    "new star-field -o {file} --preset {}",
                    preset.name
                ))
                .exits(0);
            scratch
                .run(&format!("render {file} --view sky -o sky.png"))
                .exits(0);
            let picture = image::open(scratch.path("sky.png")).unwrap();
            assert_well_exposed(&picture, &format!("{} as {file}", preset.name));
        }
    }
}

/// At least 4% of the pixels are brighter than level 48, and at most a tenth of those are white.
#[track_caller]
pub fn assert_well_exposed(picture: &image::DynamicImage, name: &str) {
    let greys = picture.to_luma8();
    let lit = greys.iter().filter(|level| **level > 48).count();
    let burnt = greys.iter().filter(|level| **level >= 250).count();
    assert!(
        lit * 25 >= greys.len(),
        "{name}: {lit} of {} lit",
        greys.len()
    );
    assert!(burnt * 10 <= lit, "{name}: {burnt} of {lit} burnt");
}

#[test]
fn no_preset_has_a_hint_in_a_pack_or_alone() {
    let scratch = Scratch::new();
    for name in PRESETS.iter().map(|preset| preset.name) {
        for file in [IN_PACK.replace("disc", name), format!("demo/{name}.json")] {
            scratch
                .run(&format!("new star-field -o {file} --preset {name}"))
                .exits(0);
        }
    }
    scratch
        .run("check demo/assets")
        .exits(0)
        .says("0 warnings, 0 hints");
    for name in PRESETS.iter().map(|preset| preset.name) {
        scratch
            .run(&format!("check demo/{name}.json"))
            .exits(0)
            .says("0 warnings, 0 hints");
    }
}

#[test]
fn a_preset_made_in_a_pack_brings_its_infos_and_replaces_none() {
    let scratch = Scratch::new();
    let taken = "demo/assets/demo/stellarview/effects/star_info/disc_stars.json";
    scratch.write(taken, "mine");
    scratch
        .run(&format!("new star-field -o {IN_PACK}"))
        .exits(0);

    assert_eq!(scratch.text(taken), "mine");
    let text = scratch.text(IN_PACK);
    assert!(text.contains("\"demo:disc_stars_2\"") && text.contains("\"demo:disc_arm_dust\""));
    scratch
        .run(&format!("check {IN_PACK}"))
        .exits(0)
        .says("0 warnings, 0 hints");
}

#[test]
fn making_a_preset_again_adds_no_files() {
    for kind in ["star-field", "moon"] {
        let scratch = Scratch::new();
        let file = IN_PACK.replace("star_field", &kind.replace('-', "_"));
        let new = format!("new {kind} -o {file} --force");
        scratch.run(&new).exits(0);
        let first = files_in(scratch.root());
        scratch.run(&new).exits(0);
        assert!(files_in(scratch.root()) == first, "{kind}");
    }
}

#[test]
fn two_fields_of_one_name_share_no_infos() {
    let scratch = Scratch::new();
    let namesake = IN_PACK.replace("disc.json", "south/disc.json");
    for file in [IN_PACK, &namesake] {
        scratch.run(&format!("new star-field -o {file}")).exits(0);
    }
    assert!(scratch.text(&namesake).contains("\"demo:disc_stars_2\""));
}

#[test]
fn flags_of_the_sky_are_refused_in_the_orbit_view() {
    let scratch = Scratch::new();
    scratch.run("new star-field -o field.json").exits(0);
    for flag in ["--distance 5000", "--all-fields", "--tick 100"] {
        scratch
            .run(&format!("render field.json -o field.png {flag}"))
            .exits(2)
            .says("no effect without --view sky");
    }
}

#[test]
fn in_the_window_a_preset_and_its_infos_are_saved_or_discarded_together() {
    let scratch = Scratch::new();
    scratch.write(
        "demo/pack.mcmeta",
        r#"{"pack": {"pack_format": 34, "description": ""}}"#,
    );
    let mut window = Window::opening(&[&scratch.path("demo")]);
    window.palette("new globular cluster");
    assert!(window.text().contains("demo:globular_dust") && window.shows("No problems"));
    window.command(Key::W);
    window.click("Don't save");
    assert_eq!(files_in(&scratch.path("demo")), ["pack.mcmeta"]);

    window.palette("new globular cluster");
    assert!(window.text().contains("\"demo:globular_dust\""));
    window.command(Key::S);
    assert_eq!(files_in(&scratch.path("demo")).len(), 4);
}

#[test]
fn a_burnt_out_field_and_a_faint_one_each_get_a_hint_whose_fix_works() {
    for (text, complaint, fix) in [
        (field(4_000, 400, 12_000), "burnt out", "Thin it out"),
        (
            field(3_000_000, 1_500_000, 3_000),
            "make this field out",
            "Bring it nearer",
        ),
    ] {
        let scratch = Scratch::new();
        let file = scratch.write(IN_PACK, &text);
        scratch
            .run(&format!("check {IN_PACK}"))
            .exits(0)
            .says(complaint);

        let mut window = Window::opening(&[&file]);
        assert!(window.shows(complaint));
        window.click(fix);
        assert!(!window.shows(complaint));
        window.command(Key::S);
        scratch
            .run(&format!("check {IN_PACK}"))
            .exits(0)
            .says("0 warnings, 0 hints");

        window.command(Key::Z);
        assert_eq!(window.text(), text);
    }
}

#[test]
fn a_field_that_one_dimension_sees_well_is_not_called_faint() {
    let scratch = Scratch::new();
    scratch.write(IN_PACK, field(3_000_000, 1_000, 300));
    scratch
        .run("check demo")
        .exits(0)
        .says("make this field out");

    let planet = r#"{"parent": {"location": "demo:star_field/disc"}, "texture_layers": [],
        "coords": {"x": {}, "y": {}, "z": {}}, "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0}}"#;
    let view_center = r#"{"view_center": "demo:planet/home",
        "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0}}"#;
    scratch.write(
        "demo/assets/demo/stellarview/celestials/planet/home.json",
        planet,
    );
    scratch.write(
        "demo/assets/demo/stellarview/view_centers/home.json",
        view_center,
    );
    scratch.run("check demo").exits(0).says("0 hints");
}

#[test]
#[ignore = "needs ../shared"]
fn the_mods_milky_way_gets_no_hint_about_its_light() {
    let pack = shared_path("stellar-view/public/pack");
    let file = pack.join("assets/stellarview/stellarview/celestials/star_field/spiral_galaxy/milky_way/milky_way.json");
    let ran = crate::support::run_in(Scratch::new().root(), ["check".as_ref(), file.as_os_str()])
        .exits(0);
    assert!(!ran.stdout.contains("burnt out") && !ran.stdout.contains("make this field out"));
    ran.says("1 document checked");
}

#[test]
fn a_field_opens_on_the_sky_and_its_inset_swaps_the_views() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[&scratch.write(IN_PACK, PRESETS[0].text)]);
    assert!(window.shows("Horizon") && !window.shows("Exposure"));
    window.click("Swap in Orbit");
    assert!(window.shows("Exposure") && !window.shows("Horizon"));
    window.click("Swap in Sky");
    assert!(window.shows("Horizon"));
}

#[test]
fn the_status_bar_counts_a_hint_about_light_in_the_field_and_in_its_info() {
    let scratch = Scratch::new();
    let info = "demo/assets/demo/stellarview/effects/star_info/white.json";
    let info = scratch.write(info, STAR_PRESETS[0].text);
    let text =
        field(4_000, 400, 12_000).replace("stellarview:main_sequence_distribution", "demo:white");
    let file = scratch.write(IN_PACK, &text);

    for path in [&file, &info] {
        let mut window = Window::opening(&[path]);
        window.wait_until("it is counted", |window| window.shows("1 hint"));
        assert!(window.shows("burnt out") && !window.shows("No problems"));
        window.click("Thin it out");
        window.wait_until("it is mended", |window| window.shows("No problems"));
    }
}

#[test]
fn no_preset_of_dust_burns_out_a_new_galaxy() {
    let scratch = Scratch::new();
    scratch
        .run(&format!("new star-field -o {IN_PACK}"))
        .exits(0);
    let galaxy = scratch.text(IN_PACK);
    for preset in DUST_PRESETS {
        let mut window = Window::opening(&[&scratch.write(IN_PACK, &galaxy)]);
        window.click("New arm dust types");
        window.click(preset.title);
        window.command(Key::S);
        assert!(
            scratch
                .text(IN_PACK)
                .contains(&preset.name.replace('-', "_"))
        );
        scratch
            .run("check demo/assets")
            .exits(0)
            .says("0 warnings, 0 hints");
    }
}

#[test]
fn orbit_starts_above_the_disc_however_a_field_is_turned() {
    let pack = Pack::empty();
    for degrees in (0..360).step_by(30) {
        let turn =
            format!(r#""axis_rotation": {{"x_axis": {degrees}, "y_axis": 0, "z_axis": 58}}"#);
        let opened = pack.field("disc", &turn);
        let field = opened.field().clone();
        let pole = rotation_matrix(field.recipe.angles_radians)
            .y_axis
            .as_vec3();
        let rendering = Rendering::generate(field, &opened.links, &Progress::default()).unwrap();
        assert!(
            rendering.picture.camera.forward().dot(pole) < -0.7,
            "{degrees}"
        );
    }
}
