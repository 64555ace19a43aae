//! `new sky`, the skies that it offers, and the data pack in which to try one.

use image::imageops::{FilterType, resize};
use starwright::formats::stellar_view::project::SKY_PRESETS;

use super::{assert_clean, body_file, json, scratch_with_sky};
use crate::stellar_view::exposure::assert_well_exposed;
use crate::support::{Scratch, files_in, unzipped};

#[test]
fn every_sky_checks_clean_in_both_versions_and_draws_without_the_mod() {
    assert!(SKY_PRESETS.len() >= 6);
    for preset in SKY_PRESETS {
        let scratch = scratch_with_sky(preset.name);
        assert_clean(&scratch, "demo --pack-version 1.21.1");
        let words = format!(
            "new sky -o older --preset {} --pack-version 1.20.1",
            preset.name
        );
        scratch.run(&words).exits(0);
        assert_clean(&scratch, "older --pack-version 1.20.1");

        // A missing body or texture would be a warning here.
        let drawn = scratch.run("export demo -o sky.csv").exits(0);
        assert_eq!(drawn.stderr, "", "{}", preset.name);
        assert!(
            scratch
                .text("sky.csv")
                .contains("demo:star_field/night_sky")
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn every_sky_is_bright_but_not_burnt_and_unlike_the_others() {
    let mut thumbnails = Vec::new();
    for preset in SKY_PRESETS {
        let scratch = scratch_with_sky(preset.name);
        scratch.run("render demo -o sky.png").exits(0);
        let picture = image::open(scratch.path("sky.png")).unwrap();
        assert_well_exposed(&picture, preset.name);
        thumbnails.push((
            preset.name,
            resize(&picture.to_rgb8(), 16, 10, FilterType::Triangle),
        ));
    }

    for (index, (name, thumbnail)) in thumbnails.iter().enumerate() {
        for (other_name, other) in &thumbnails[..index] {
            let levels = thumbnail.iter().zip(other.iter());
            let far_apart = levels.filter(|(a, b)| a.abs_diff(**b) > 20).count();
            assert!(
                far_apart * 10 > thumbnail.len(),
                "{name} is like {other_name}"
            );
        }
    }
}

#[test]
fn every_sky_has_its_showpiece_in_the_same_place_a_hundred_nights_later() {
    for preset in SKY_PRESETS {
        let scratch = scratch_with_sky(preset.name);
        let pack = scratch.path("demo");
        let [first, later] = [18_000, 2_418_000].map(|tick| super::fields_in_the_sky(&pack, tick));
        assert!(
            first.iter().any(|(_, direction)| direction.y > 0.2),
            "{}",
            preset.name
        );
        for ((name, before), (_, after)) in first.iter().zip(&later) {
            assert!(
                before.angle_between(*after) < 0.1,
                "{}: {name}",
                preset.name
            );
        }
    }
}

#[test]
fn the_name_dimension_and_version_decide_the_files() {
    let scratch = Scratch::new();
    scratch
        .run("new sky -o packs/Über.Sky --dimension mymod:moons/io --pack-version 1.20.1")
        .exits(0)
        .says("`mymod:moons/io` is another mod's or data pack's dimension");

    assert_eq!(
        json(&scratch, "packs/Über.Sky/pack.mcmeta")["pack"]["pack_format"],
        15
    );
    let file = "packs/Über.Sky/assets/mymod/stellarview/view_centers/moons/io.json";
    assert_eq!(json(&scratch, file)["view_center"], "uber.sky:moon/home");
    assert_clean(&scratch, "packs/Über.Sky");
}

#[test]
fn a_sky_shows_in_the_daylight_of_the_end_and_the_fog_of_the_nether() {
    for dimension in ["overworld", "the_end", "the_nether"] {
        let scratch = Scratch::new();
        let words = format!("new sky -o demo --preset nebula --dimension minecraft:{dimension}");
        scratch.run(&words).exits(0).says("Every world has");
        assert_clean(&scratch, "demo");
        scratch.run("export demo -o sky.csv").exits(0);
        assert!(
            scratch.text("sky.csv").contains("demo:nebula/heart"),
            "{dimension}"
        );
    }
}

#[test]
fn two_skies_in_one_game_see_nothing_of_each_other() {
    let scratch = scratch_with_sky("nebula");
    scratch.run("new sky -o other --preset nebula").exits(0);
    scratch.run("export demo --with other -o sky.csv").exits(0);
    assert!(!scratch.text("sky.csv").contains("other:"));
}

#[test]
fn a_pack_named_like_the_mod_replaces_none_of_its_files() {
    let scratch = Scratch::new();
    scratch.run("new sky -o stellarview").exits(0);
    let files = files_in(&scratch.path("stellarview"));
    assert!(
        !files
            .iter()
            .any(|file| file.starts_with("assets/stellarview/"))
    );
}

#[test]
fn a_folder_in_use_and_wrong_flags_are_refused_with_nothing_written() {
    let scratch = Scratch::new();
    scratch.write("demo/notes.txt", "mine");
    scratch.run("new sky -o demo").exits(2).says("--force");
    for (words, complaint) in [
        ("new sky -o other --preset plaid", "twin-suns"),
        ("new sky -o other --dimension home", "namespace:name"),
        ("new sky -o other --dimension a:../../b", "namespace:name"),
        ("new sky -o other --pack-version 1.8", "1.20.1"),
        ("new sky -o other.zip", "is a folder"),
        ("new moon -o other.json --dimension a:b", "--dimension"),
    ] {
        scratch.run(words).exits(2).says(complaint);
    }
    assert_eq!(files_in(scratch.root()), ["demo/notes.txt"]);

    scratch.run("new sky -o demo --force").exits(0);
    assert_eq!(scratch.text("demo/notes.txt"), "mine");
    assert!(scratch.path(&body_file("demo:planet/giant")).exists());
}

#[test]
fn a_preset_is_placed_in_the_first_dimension_that_works() {
    let file = body_file("demo:moon/extra");
    let new_moon = |scratch: &Scratch| {
        scratch.run(&format!("new moon -o {file}")).exits(0);
        json(scratch, &file)
    };
    let placed = new_moon(&scratch_with_sky("twin-suns"));
    assert_eq!(placed["parent"]["location"], "demo:planet/home");

    let scratch = scratch_with_sky("twin-suns");
    scratch.write("demo/assets/demo/stellarview/view_centers/broken.json", "{");
    assert_eq!(new_moon(&scratch), placed);
}

#[test]
fn help_lists_the_skies_in_a_row_of_their_own() {
    let help = Scratch::new().run("new --help").exits(0).stdout;
    let row = help
        .lines()
        .find(|line| line.trim_start().starts_with("sky "))
        .unwrap();
    assert!(SKY_PRESETS.iter().all(|preset| row.contains(preset.name)));
}

#[test]
fn the_data_pack_makes_the_dimension_and_says_how_to_get_there() {
    let scratch = scratch_with_sky("nebula");
    scratch
        .run("export demo -o trial.zip --format data-pack")
        .exits(0);
    let files = unzipped(&scratch.path("trial.zip"));
    let text_of = |name: &str| String::from_utf8_lossy(&files[name]);
    assert!(text_of("pack.mcmeta").contains("\"pack_format\": 48"));
    assert!(text_of("README.txt").contains("/execute in demo:world run tp"));
    assert!(
        text_of("data/demo/dimension/world.json").contains("\"type\": \"minecraft:overworld\"")
    );

    scratch
        .run("export demo -o old --format data-pack --pack-version 1.19.4")
        .exits(0);
    assert_eq!(json(&scratch, "old/pack.mcmeta")["pack"]["pack_format"], 12);
    scratch
        .run("export demo -o no.zip --format data-pack --dimension minecraft:overworld")
        .exits(1)
        .says("needs no data pack");
}

#[test]
fn no_data_pack_is_made_that_would_replace_someone_elses_dimension() {
    let scratch = Scratch::new();
    let advice = scratch
        .run("new sky -o addon --dimension aether:the_aether")
        .exits(0);
    assert!(!format!("{advice:?}").contains("data-pack"));
    scratch
        .run("new sky -o sources")
        .exits(0)
        .says("/execute in sources:world run tp");
    scratch.write("sources/data/sources/dimension/world.json", "{}");

    for pack in ["addon", "sources"] {
        scratch
            .run(&format!("export {pack} -o trial.zip --format data-pack"))
            .exits(1)
            .says("would replace its terrain");
    }
    assert!(!scratch.path("trial.zip").exists());
}

#[test]
fn every_preset_of_a_body_lands_in_the_packs_own_sky() {
    for sky in ["ringed-giant", "great-spiral"] {
        let scratch = scratch_with_sky(sky);
        let mut ids = Vec::new();
        for kind in starwright::kinds::all() {
            let folder = kind.about().pack_folder.unwrap_or_default();
            let Some(folder) = folder.strip_prefix("stellarview/celestials/") else {
                continue;
            };
            for preset in kind.about().presets {
                let id = format!("demo:{folder}new-{}", preset.name);
                let words = format!(
                    "new {} -o {} --preset {}",
                    kind.about().name,
                    body_file(&id),
                    preset.name
                );
                scratch.run(&words).exits(0);
                ids.push(id);
            }
        }

        scratch
            .run("check demo")
            .exits(0)
            .says("0 errors, 0 warnings");
        scratch.run("export demo -o sky.csv --tick 18000").exits(0);
        for id in ids {
            assert!(scratch.text("sky.csv").contains(&id), "{sky}: {id}");
        }
    }
}
