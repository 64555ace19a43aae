//! The seven kinds on the command line, and on real packs.

use serde_json::json;

use super::{Pack, angles, at_ly, changed, parent, plain_body, read};
use crate::support::{Scratch, run_in, shared_path};

const KINDS: [&str; 7] = [
    "star",
    "planet",
    "moon",
    "nebula",
    "black-hole",
    "constellation",
    "view-center",
];

#[test]
fn every_preset_is_clean_in_a_pack_for_either_version() {
    let kinds = starwright::kinds::all().iter().map(|kind| kind.about());
    for about in kinds.filter(|about| KINDS.contains(&about.name)) {
        let folder = about
            .pack_folder
            .unwrap()
            .trim_start_matches("stellarview/");
        for preset in about.presets {
            for pack in [Pack::empty(), Pack::for_minecraft_1_20()] {
                read(&pack.put(&format!("{folder}preset"), preset.text), &[]).is_clean();
            }
        }
    }
}

#[test]
fn a_loose_file_is_made_checked_and_safe_from_exports() {
    let scratch = Scratch::new();
    scratch.run("new star-field -o field.json").exits(0);
    for kind in KINDS {
        let file = format!("{kind}.json");
        scratch.run(&format!("new {kind} -o {file}")).exits(0);
        scratch
            .run(&format!("set {file} /axis_rotation/y_axis 12"))
            .exits(0);
        scratch
            .run(&format!("check {file}"))
            .exits(0)
            .says("1 document checked");

        let text = scratch.text(&file);
        assert!(text.contains(r#""y_axis": 12"#));
        let export = scratch.run(&format!("export field.json --format csv -o {file}"));
        export.exits(2).says("--force");
        assert_eq!(scratch.text(&file), text);
    }
}

#[test]
fn setting_one_size_of_the_day_blending_keeps_the_other_defaults() {
    let scratch = Scratch::new();
    scratch.run("new view-center -o sky.json").exits(0);
    scratch
        .run("set sky.json /sun_day_blending/min_visible_size 4")
        .exits(0);

    let file: serde_json::Value = serde_json::from_str(&scratch.text("sky.json")).unwrap();
    let expected = json!({"max_brightness": 1, "min_visible_size": 4, "max_visible_size": 20});
    assert_eq!(file["sun_day_blending"], expected);
}

#[test]
fn setting_one_distance_of_the_range_keeps_the_kinds_other_defaults() {
    let scratch = Scratch::new();
    scratch.run("new nebula -o cloud.json").exits(0);
    scratch
        .run("set cloud.json /fade_out_handler/fade_out_end_distance/ly 3000000")
        .exits(0);

    let file: serde_json::Value = serde_json::from_str(&scratch.text("cloud.json")).unwrap();
    let range = &file["fade_out_handler"];
    assert_eq!(range["fade_out_start_distance"]["ly"], 1_000_000);
    assert_eq!(range["fade_out_end_distance"]["ly"], 3_000_000);
}

#[test]
fn a_constellation_past_the_limit_is_refused() {
    let stars = vec![json!({}); 50_001];
    let text = json!({"coords": at_ly(0), "axis_rotation": angles(0), "stars": stars});
    let scratch = Scratch::new();
    scratch.write("many.json", text.to_string());
    scratch
        .run("check many.json")
        .exits(1)
        .says("the limit is 50,000");
}

#[test]
fn check_judges_by_the_version_that_is_named() {
    let pack = Pack::empty();
    pack.body("black_hole/a", json!({"lensing_intensity": 0.5}));
    pack.0.run("check .").exits(1).says("1 error, 0 warnings");
    pack.0
        .run("check . --pack-version 1.20.1")
        .exits(0)
        .says("silently drops all of `lensing_intensity`");
}

#[test]
fn a_long_line_of_parents_is_followed_to_its_end() {
    let pack = Pack::empty();
    for number in 0..100 {
        let above = parent(&format!("demo:star/{}", number + 1));
        pack.body(&format!("star/{number}"), json!({"parent": above}));
    }
    assert!(read(&pack.path("celestials/star/0"), &[]).has("`demo:star/100` is missing"));
}

#[test]
fn a_body_past_the_limits_of_the_search_is_not_called_clean() {
    let pack = Pack::empty();
    pack.body("star/0", json!({}));
    for number in 1..=16 {
        let above = parent(&format!("demo:star/{}", number - 1));
        let star = pack.body(&format!("star/{number}"), json!({"parent": above}));
        assert_eq!(star.has("not checked"), number == 16);
    }

    for number in 0..256 {
        let planet = changed(plain_body(), json!({"coords": at_ly(number)}));
        pack.put(&format!("celestials/planet/{number}"), &planet.to_string());
        let id = format!("demo:planet/{number}");
        let view_center = json!({"view_center": id, "axis_rotation": angles(0)});
        pack.put(&format!("view_centers/{number}"), &view_center.to_string());
    }
    let far = pack.body("planet/far", json!({"coords": at_ly(9_000)}));
    assert!(far.has("over 256 bodies"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_mods_own_files_have_no_error_and_its_dead_keys_are_hints() {
    let checked = run_in(&shared_path("stellar-view/public"), ["check", "pack"]);
    let checked = checked
        .exits(0)
        .says("125 documents checked: 0 errors, 11 warnings");
    checked
        .says("hint: `x_start` is ignored")
        .says("hint: `day_max_brightness` is ignored");
}
