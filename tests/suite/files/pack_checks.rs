//! `check` passes the packs that Minecraft loads and no others, and says what it did not examine.

use serde_json::json;
use starwright::formats::resource_pack::ids::{Category, Id};
use starwright::formats::stellar_view::built_in;

use super::packs::{FIELD, INFO};
use super::{STARS, field_using, workspace};
use crate::support::{Scratch, case, unzipped};

const CLEAN: &str = "0 errors, 0 warnings";

fn reported(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_folder(&case(&format!("reported/{name}")), ".");
    scratch
}

/// A `pack.mcmeta` for Minecraft 1.21.1, with one more section.
fn mcmeta_with(section: &str, value: serde_json::Value) -> String {
    json!({"pack": {"pack_format": 34, "description": ""}, section: value}).to_string()
}

#[test]
fn names_that_the_game_cannot_read_are_errors_that_exporting_mends() {
    for (case, zip, cause) in [
        ("backslash-zip", "sky.zip", "with `\\` in it"),
        ("odd-zips", "dot-slash.zip", "starts with `./`"),
        ("odd-zips", "cp437.zip", "not stored as UTF-8"),
    ] {
        let scratch = reported(case);
        let ran = scratch.run(&format!("check {zip}")).exits(1);
        ran.says(cause).says("Exporting it again");

        scratch.run(&format!("export {zip} -o out.zip")).exits(0);
        let ran = scratch.run("check out.zip").exits(0);
        ran.says("2 documents checked").says(CLEAN);
    }
}

#[test]
fn a_zip_made_on_a_mac_is_one_pack() {
    let scratch = reported("mac-zip");
    let ran = scratch.run("check sky.zip").exits(0);
    ran.says("extra top folder `My Sky`")
        .says("2 documents checked: 0 errors, 1 warning");

    scratch.run("export sky.zip -o out.zip").exits(0);
    assert_eq!(
        Vec::from_iter(unzipped(&scratch.path("out.zip")).into_keys()),
        [FIELD, &INFO.replace("hot", "warm"), "pack.mcmeta"]
    );
}

#[test]
fn a_damaged_entry_is_an_error() {
    let scratch = reported("backslash-zip");
    scratch.run("export sky.zip -o out.zip").exits(0);
    let mut bytes = scratch.bytes("out.zip");
    let record = memchr::memmem::find(&bytes, b"PK\x01\x02").unwrap();
    let checksum = record + 16;
    bytes[checksum] = !bytes[checksum];
    scratch.write("out.zip", bytes);
    scratch.run("check out.zip").exits(1).says("damaged");
}

#[test]
fn folders_that_the_game_does_not_read_are_warned_of() {
    let ran = reported("wrong-root").run("check pack").exits(0);
    ran.says("warning: The game reads `assets`, not `Assets`");
    let ran = reported("odd-zips").run("check upper-sv.zip").exits(0);
    ran.says("warning: The game reads `stellarview`, not `StellarView`");

    let scratch = Scratch::new();
    scratch.write(&INFO.replace("assets", "pack/data"), STARS);
    let ran = scratch.run("check pack").exits(0);
    ran.says("warning: The game reads `assets`, not `data`");
}

#[test]
fn a_second_extension_is_warned_of() {
    let scratch = reported("double-extension");
    scratch.write("pack/pack.mcmeta.txt", scratch.bytes("pack/pack.mcmeta"));
    let ran = scratch.run("check pack").exits(0);
    ran.says("warning: `disc.json.txt` is never loaded")
        .says("warning: `pack.mcmeta.txt` is never loaded");
}

#[test]
fn the_description_must_be_a_text_component() {
    let scratch = reported("mcmeta-description");
    scratch
        .run("check pack")
        .exits(1)
        .says("`description` is needed");

    for (description, status) in [
        (json!(""), 0),
        (json!({"translate": "sky.name"}), 0),
        (json!(["a", {"text": "b", "extra": ["c"]}]), 0),
        (json!(7), 1),
        (json!([]), 1),
        (json!({"colour": "red"}), 1),
        (json!({"text": "a", "extra": [7]}), 1),
    ] {
        let mcmeta = json!({"pack": {"pack_format": 34, "description": description}});
        scratch.write("pack/pack.mcmeta", mcmeta.to_string());
        scratch.run("check pack").exits(status);
    }
}

#[test]
fn overlays_apply_for_the_version_of_minecraft() {
    let scratch = reported("overlay");
    for flag in ["", " --pack-version 1.20.1", " --pack-version 1.21.1"] {
        scratch
            .run(&format!("check pack{flag}"))
            .exits(0)
            .says(CLEAN);
    }
    let ran = scratch.run("check pack --pack-version 1.19.2").exits(0);
    ran.says("1.19.2 marks this pack as incompatible");

    for (flag, is_blue) in [("", false), (" --pack-version 1.21.1", true)] {
        scratch
            .run(&format!("export pack/{FIELD} -o out.csv{flag}"))
            .exits(0);
        let table = scratch.text("out.csv");
        let star: Vec<&str> = table.lines().nth(1).unwrap().split(',').collect();
        let red: u8 = star[6].parse().unwrap();
        let blue: u8 = star[8].parse().unwrap();
        assert_eq!(blue > red, is_blue, "{star:?}");
    }

    // What only the overlay provides is missing in the version that has no overlays.
    scratch.write(&format!("pack/newer/{INFO}"), STARS);
    scratch.write(&format!("pack/{FIELD}"), field_using("demo:hot"));
    scratch.run("check pack").says("No open pack has");
    scratch.run("check pack --pack-version 1.21.1").says(CLEAN);
}

#[test]
fn an_overlay_must_be_declared_rightly() {
    let scratch = reported("overlay");
    for entry in [
        json!({"directory": "newer"}),
        json!({"directory": "..", "formats": 34}),
        json!({"directory": "newer", "formats": [34, 15]}),
    ] {
        scratch.write(
            "pack/pack.mcmeta",
            mcmeta_with("overlays", json!({"entries": [entry]})),
        );
        let ran = scratch.run("check pack").exits(1);
        ran.says("An overlay needs")
            .says("does not see the files in `newer`");
    }
}

#[test]
fn what_a_filter_blocks_is_not_present() {
    let ran = reported("odd-zips").run("check filter.zip").exits(0);
    ran.says("No open pack has the Star Info `stellarview:main_sequence_distribution`")
        .says("No open pack has the parent");

    let scratch = Scratch::new();
    let filter = json!({"block": [{"path": "star_info/h.t"}]});
    scratch.write("pack/pack.mcmeta", mcmeta_with("filter", filter));
    scratch.write(&format!("pack/{FIELD}"), field_using("demo:hot"));
    scratch.write(&format!("base/{INFO}"), STARS);
    scratch
        .run("check pack --with base")
        .says("No open pack has");

    // A filter leaves the pack's own files alone.
    scratch.write(&format!("pack/{INFO}"), STARS);
    scratch.run("check pack --with base").says(CLEAN);
}

#[test]
fn a_texture_of_the_mod_is_missed_only_when_the_mod_is_there() {
    let scratch = reported("mod-texture-missing");
    scratch.write("mod/assets/stellarview/textures/environment/star.png", "");
    scratch.run("check pack").says(CLEAN);
    scratch.run("check pack --with mod").says(CLEAN);

    for id in built_in::BODIES.iter() {
        let file = Category::Body.file(&scratch.path("mod"), id);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, "{}").unwrap();
    }
    let ran = scratch.run("check pack --with mod").exits(0);
    ran.says("warning: No open pack has the texture");
}

#[test]
fn a_later_range_template_gets_one_hint() {
    let ran = reported("range-template").run("check data").exits(0);
    ran.says("range template")
        .says("0 errors, 0 warnings, 1 hint");
}

#[test]
fn a_format_that_is_not_read_gets_one_line() {
    let scratch = reported("not-json");
    scratch.write("notes.txt", "Buy milk");
    for file in ["rock.cmod", "notes.txt"] {
        let ran = scratch.run(&format!("check {file}")).exits(1);
        assert_eq!(
            ran.stdout.trim(),
            format!("{file}:1:1: error: Starwright does not read this kind of file")
        );
    }
}

#[test]
fn files_that_a_game_reads_and_we_do_not_are_listed_as_not_checked() {
    let scratch = reported("add-on-catalogue");
    let ran = scratch.run("check add-on").exits(0);
    ran.says("pebble.ssc: not checked")
        .says("; 1 file not checked");

    scratch.write(&format!("pack/{INFO}"), STARS);
    scratch.write("pack/assets/demo/lang/en_us.json", "{}");
    scratch.write("pack/notes.json", "{}");
    let found = scratch.run("check add-on pack --json").json();
    let files = found["not_checked"].to_string().replace("\\\\", "/");
    assert_eq!(
        files,
        r#"["add-on/pebble.ssc","pack/assets/demo/lang/en_us.json"]"#
    );
    assert_eq!(found["checked"], 2);
}

#[test]
fn in_a_pack_the_folder_tells_the_kind() {
    let scratch = Scratch::new();
    scratch.write(FIELD, STARS);
    scratch
        .run(&format!("odds {FIELD}"))
        .exits(1)
        .says("diameter_ly");

    let planet = FIELD.replace("star_field", "planet");
    scratch.write(&planet, field_using("demo:hot"));
    let ran = scratch.run(&format!("export {planet} -o out.csv"));
    ran.exits(1).says("`texture_layers` is missing");
}

#[test]
fn the_id_that_was_meant_is_found_among_many() {
    let scratch = Scratch::new();
    for number in 0..300 {
        scratch.write(
            &INFO.replace("hot", &format!("galaxy_{number}_stars")),
            STARS,
        );
    }
    for typed in [
        "galxy_170_stars",
        "galaxy_170_strs",
        "star_info/galaxy_170_stars.json",
    ] {
        scratch.write(FIELD, field_using(&format!("demo:{typed}")));
        let ran = scratch.run(&format!("check {FIELD}"));
        ran.says("did you mean `demo:galaxy_170_stars`");
    }
}

#[test]
fn a_rename_reaches_into_overlays_and_never_parts_two_files_of_one_id() {
    let scratch = reported("overlay");
    let mut workspace = workspace();
    let new = Id::new("demo", "renamed");

    let overridden = scratch.path(&format!("pack/{}", INFO.replace("hot", "warm")));
    let id = workspace.open(&overridden).unwrap();
    let refusal = workspace.rename(id, &new).unwrap_err();
    assert!(refusal.to_string().contains("has the same id"), "{refusal}");

    let id = workspace
        .open(&overridden.with_file_name("base_only.json"))
        .unwrap();
    assert_eq!(workspace.rename(id, &new).unwrap(), 1);
    workspace.save(id).unwrap();
    let referrer = format!("pack/newer/{}", FIELD.replace("disc", "twin"));
    assert!(scratch.text(&referrer).contains("demo:renamed"));
}
