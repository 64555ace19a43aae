//! The Star Field and info editors, used through the window.

use egui::{Key, vec2};
use serde_json::{Value, json};
use starwright::formats::stellar_view::field::PRESETS;
use starwright::formats::stellar_view::info::{DUST_PRESETS, Info, PointKind, STAR_PRESETS};

use super::documented;
use super::pack::Pack;
use crate::support::{Window, case};

fn open(name: &str, text: &str) -> (Pack, Window) {
    let pack = Pack::empty();
    let window = Window::opening(&[&pack.put(name, text)]);
    (pack, window)
}

/// One key of each row of a list.
fn column(window: &Window, list: &str, key: &str) -> Value {
    window.json()[list]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[key].clone())
        .collect()
}

#[test]
fn making_the_game_match_is_one_undo_step() {
    let (_pack, mut window) = open("effects/dust_cloud_info/d", documented::DUST);
    assert_eq!(window.control("Share 1").value().as_deref(), Some("20"));
    assert!(window.shows("33.3%"));
    window.click("Make the game match");
    assert_eq!(
        column(&window, "dust_cloud_types", "weight"),
        json!([1000, 4000])
    );
    assert!(window.shows("The game matches") && !window.shows("33.3%"));
    window.command(Key::Z);
    assert_eq!(window.text(), documented::DUST);
}

#[test]
fn undo_and_redo_restore_the_selection() {
    let (_pack, mut window) = open("effects/dust_cloud_info/d", DUST_PRESETS[1].text);
    let selection = |window: &Window| {
        let document = window.app().active_document().unwrap();
        document.selection.as_ref().unwrap().to_string()
    };
    window.click("Type 1");
    window.click("Move type down");
    assert_eq!(selection(&window), "/dust_cloud_types/1");

    window.command(Key::Z);
    assert_eq!(selection(&window), "/dust_cloud_types/0");
    window.command(Key::Y);
    assert_eq!(selection(&window), "/dust_cloud_types/1");
}

#[test]
fn types_are_added_duplicated_reordered_and_deleted() {
    let (_pack, mut window) = open("effects/dust_cloud_info/d", DUST_PRESETS[1].text);
    let weights = |window: &Window| column(window, "dust_cloud_types", "weight");
    window.click("Type 1");
    window.click("Duplicate type");
    window.click("Move type down");
    assert_eq!(weights(&window), json!([600, 300, 600, 100]));
    window.click("Delete type");
    assert_eq!(window.text(), DUST_PRESETS[1].text);
    window.drag("Type 1", vec2(0.0, 52.0));
    window.click("Add");
    assert_eq!(weights(&window), json!([300, 100, 600, 333]));
}

#[test]
fn dragging_a_bar_or_a_range_changes_that_value_alone() {
    let text = DUST_PRESETS[1].text;
    let (_pack, mut window) = open("effects/dust_cloud_info/d", text);
    window.drag("Weights chart", vec2(0.0, -40.0));
    let weight = column(&window, "dust_cloud_types", "weight")[1]
        .as_i64()
        .unwrap();
    assert!(weight > 400);
    assert_eq!(
        window.text(),
        text.replace("\"weight\": 300", &format!("\"weight\": {weight}"))
    );
    window.command(Key::Z);

    assert_eq!(window.control("Size 1").value().as_deref(), Some("3–7"));
    let left_end = window.control("Size 1").rect().lerp_inside(vec2(0.15, 0.5));
    window.drag_between(left_end, left_end - vec2(30.0, 0.0));
    let size = &column(&window, "dust_cloud_types", "min_size")[0];
    assert!(size.as_f64().unwrap() < 3.0);
    assert_eq!(
        window.text(),
        text.replace("\"min_size\": 3.0", &format!("\"min_size\": {size}"))
    );
}

#[test]
fn the_controls_of_each_row_have_names_of_their_own() {
    let text = DUST_PRESETS[1].text;
    let (_pack, mut window) = open("effects/dust_cloud_info/d", text);
    for label in ["Type", "Colour", "Size", "Brightness", "Weight"] {
        let [first, second] = [1, 2].map(|row| window.control(&format!("{label} {row}")).rect());
        assert!(first.center().y < second.center().y, "{label}");
    }
    window.enter("Weight 2", "77");
    assert_eq!(
        window.text(),
        text.replace("\"weight\": 300", "\"weight\": 77")
    );
}

#[test]
fn any_legal_value_can_be_typed_for_the_selected_type() {
    let (_pack, mut window) = open("effects/star_info/s", STAR_PRESETS[0].text);
    window.click("Type 7");
    window.enter("Largest size", "11");
    window.enter("Visible to", "6,000,000");
    let row = &window.json()["star_types"][6];
    assert!(
        row["max_size"] == 11 && row["max_visible_distance"] == 6_000_000 && window.shows("LOD2")
    );
    window.click("Count");
    for chart in ["Size", "Brightness", "Distance"] {
        window.click(chart);
        assert!(window.shows(&format!("{chart} chart")));
    }
}

#[test]
fn clicking_a_star_selects_its_row() {
    let (_pack, mut window) = open("effects/star_info/s", STAR_PRESETS[0].text);
    assert!(!window.shows("Highlight type"));
    window.click("3D preview");
    assert!(window.shows("Highlight type"));
    window.click("Stand here");
    assert!(window.shows("Point") && window.shows("All fields"));
}

#[test]
fn a_long_list_draws_only_the_rows_on_screen() {
    let mut info = Info::of_preset(PointKind::Stars, &STAR_PRESETS[0]);
    info.types = info.types.into_iter().cycle().take(9_999).collect();
    let (_pack, mut window) = open(
        "effects/star_info/s",
        str::from_utf8(&info.file_text()).unwrap(),
    );
    assert!(window.shows("Colour 2") && !window.shows("Colour 99"));
    window.click("Add");
    window.wait_until("the new row is in view", |window| {
        window.shows("Colour 10000")
    });
}

#[test]
fn five_even_arms_are_two_clicks_and_change_together() {
    let (_pack, mut window) = open("celestials/star_field/f", PRESETS[0].text);
    window.click("Add arm");
    window.click("Space evenly");
    window.enter("Rotation", "10");
    window.enter("Thickness", "3");
    assert_eq!(
        column(&window, "spiral_arms", "arm_rotation"),
        json!([10, 82, 154, 226, 298])
    );
    window.click("2");
    window.enter("Thickness", "1");
    assert_eq!(
        column(&window, "spiral_arms", "arm_thickness"),
        json!([3, 1, 3, 3, 3])
    );
    window.click("Remove arm");
    assert_eq!(
        column(&window, "spiral_arms", "arm_rotation"),
        json!([10, 154, 226, 298])
    );
}

#[test]
fn seeds_stay_exact_and_can_be_rerolled() {
    let (_pack, mut window) = open("celestials/star_field/f", PRESETS[0].text);
    window.enter("Seed", "9007199254740993");
    assert_eq!(window.json()["seed"], 9_007_199_254_740_993_i64);
    window.click("Reroll the seed");
    assert!(window.json()["seed"].as_i64().unwrap() < 1_000_000);
}

#[test]
fn a_built_in_info_is_copied_into_the_pack_and_opened() {
    let (pack, mut window) = open("celestials/star_field/f", PRESETS[0].text);
    window.click("New star types");
    window.click("Copy into my pack");
    assert_eq!(
        column(&window, "star_types", "weight"),
        json!([1, 1, 1, 3, 7, 12, 74])
    );
    window.palette("Save all");
    let field = std::fs::read_to_string(pack.path("celestials/star_field/f")).unwrap();
    assert_eq!(
        field,
        PRESETS[0]
            .text
            .replace("stellarview:main_sequence_distribution", "demo:f_stars")
    );
    assert!(pack.path("effects/star_info/f_stars").exists());
}

#[test]
fn a_copy_made_for_an_override_takes_the_packs_own_namespace() {
    let pack = Pack::empty();
    pack.put("effects/star_info/mine", STAR_PRESETS[1].text);
    let path = "assets/stellarview/stellarview/celestials/star_field/f.json";
    let mut window = Window::opening(&[&pack.0.write(path, PRESETS[0].text)]);
    window.click("New star types");
    window.click("Copy into my pack");
    window.palette("Save all");
    assert!(pack.0.text(path).contains("demo:f_stars"));
    assert!(pack.path("effects/star_info/f_stars").exists());
}

#[test]
fn an_upgrade_is_one_undo_step() {
    let pack = Pack::copy_of(&case("stellar-view/oddities/pack"));
    let mut window = Window::opening(&[&pack.path("celestials/star_field/inline_info")]);
    let before = window.text();
    window.click("Upgrade to 0.5");
    let new_info = pack.path("effects/dust_cloud_info/inline_info_arm_dust");
    assert!(window.text().contains("demo:inline_info_stars"));
    assert!(window.app().workspace().at(&new_info).is_some());
    assert!(!window.shows("Tab inline_info_arm_dust.json"));

    window.command(Key::Z);
    assert_eq!(window.text(), before);
    assert!(window.app().workspace().at(&new_info).is_none());
}

#[test]
fn coordinates_convert_between_their_two_forms() {
    let (_pack, mut window) = open("celestials/star_field/f", PRESETS[0].text);
    let height = |window: &Window| window.json()["coords"]["y"]["ly"].as_i64().unwrap();
    let before = height(&window);
    for form in ["Equatorial", "x, y, z"] {
        window.activate(form);
        assert_eq!(window.text().contains("declination"), form == "Equatorial");
    }
    assert!(height(&window).abs_diff(before) <= 2);
}

#[test]
fn a_changed_type_has_arrows_that_bring_back_a_value_or_the_whole_row() {
    let text = DUST_PRESETS[1].text;
    let (_pack, mut window) = open("effects/dust_cloud_info/d", text);
    window.click("Type 2");
    assert!(!window.shows("Reset "));

    window.enter("Weight 2", "77");
    window.enter("Red", "1");
    window.click("Reset red, green, blue");
    assert_eq!(window.text(), text.replace("300", "77"));
    assert!(!window.shows("Reset type 1"));
    window.click("Reset type 2");
    assert_eq!(window.text(), text);
}

#[test]
fn a_changed_parent_goes_back_to_the_saved_one() {
    let mut window = Window::opening(&[]);
    window.palette("new moon");
    let parent = |window: &Window| window.json()["parent"].clone();
    let saved = parent(&window);
    assert!(!window.shows("Reset parent"));

    window.click("Parent");
    window.click("None");
    assert_ne!(parent(&window), saved);
    window.click("Reset parent");
    assert_eq!(parent(&window), saved);
    assert!(!window.shows("Reset parent"));
}
