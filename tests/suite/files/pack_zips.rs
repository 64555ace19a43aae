//! A pack's zip holds nothing private and nothing broken.

use starwright::formats::resource_pack::version::GameVersion;

use super::packs::{FIELD, INFO};
use super::{STARS, field_using};
use crate::support::{Scratch, case, files_in, unzipped};

const CLUSTER: &str = r#"{"players": 3, "seed": 1, "format": "starwright-cluster", "version": 1}"#;

fn names_in(scratch: &Scratch, zip: &str) -> Vec<String> {
    unzipped(&scratch.path(zip)).into_keys().collect()
}

#[test]
fn a_zip_holds_what_the_game_reads_and_names_the_rest() {
    let scratch = Scratch::new();
    scratch.copy_folder(&case("reported/overlay/pack"), "pack");
    for file in [
        "pack.png",
        "LICENSE",
        "CHANGELOG.md",
        "credits.txt",
        "data/demo/dimension/a.json",
    ] {
        scratch.write(&format!("pack/{file}"), "{}");
    }
    scratch.write("pack/README.md", "Made from a starwright-cluster document.");
    let expected = files_in(&scratch.path("pack"));

    let private = [
        ("notes.txt", "secret"),
        ("license-key.txt", "secret"),
        (".env", "secret"),
        ("newer/notes.txt", "secret"),
        ("assets/plan.txt", "secret"),
        ("assets/demo/.DS_Store", ""),
        ("assets/demo/Thumbs.db", ""),
        ("assets/demo/a.json~", ""),
        ("assets/demo/campaign.json", CLUSTER),
        ("assets/demo/campaign.old", CLUSTER),
        (INFO, CLUSTER),
    ];
    for (file, text) in private {
        scratch.write(&format!("pack/{file}"), text);
    }
    scratch.write("pack/undeclared/assets/demo/a.json", "{}");

    let ran = scratch.run("export pack -o out.zip").exits(0);
    assert_eq!(names_in(&scratch, "out.zip"), expected);
    let said = ran.stderr.replace('\\', "/");
    for (file, _) in private {
        assert!(
            said.contains(&format!("pack/{file}: warning")),
            "{file} in {said}"
        );
    }
    assert!(said.contains("pack/undeclared: warning"), "{said}");
}

#[test]
fn a_document_under_someones_documents_takes_nothing_else_along() {
    let scratch = Scratch::new();
    scratch.write(&format!("Documents/{INFO}"), STARS);
    for file in [
        "taxes/2026.json",
        "data/clients/list.csv",
        "assets/bank/statement.pdf",
    ] {
        scratch.write(&format!("Documents/{file}"), "secret");
    }
    let ran = scratch.run(&format!("export Documents/{INFO} -o out.zip"));
    ran.exits(0).says("taxes: warning");
    assert_eq!(names_in(&scratch, "out.zip"), [INFO, "pack.mcmeta"]);
}

#[test]
fn the_games_own_assets_are_no_pack() {
    let scratch = Scratch::new();
    scratch.write(".minecraft/launcher_accounts.json", "secret");
    scratch.write(".minecraft/assets/indexes/17.json", "{}");
    scratch.write(".minecraft/assets/objects/0a/0a1b", "");
    let ran = scratch.run("export .minecraft -o game.zip").exits(1);
    ran.says("the game's own");

    scratch.write(&format!(".minecraft/{INFO}"), STARS);
    scratch.run("export .minecraft -o game.zip").exits(1);
    scratch
        .run(&format!("export .minecraft/{INFO} -o game.zip"))
        .exits(1);
    assert!(!scratch.path("game.zip").exists());
}

#[test]
fn a_pack_with_errors_is_zipped_only_if_they_are_allowed() {
    let scratch = Scratch::new();
    let faulty = STARS.replace("255", "300");
    scratch.write(&format!("pack/{INFO}"), &faulty);
    scratch.write(&format!("pack/{FIELD}"), field_using("demo:hot"));
    scratch.write("lone.json", &faulty);

    for input in [
        "pack",
        &format!("pack/{FIELD}"),
        &format!("pack/{INFO}"),
        "lone.json",
    ] {
        let ran = scratch.run(&format!("export {input} -o out.zip --force"));
        ran.exits(1).says("`red` is 300").says("--allow-errors");
        assert!(!scratch.path("out.zip").exists());

        scratch
            .run(&format!("export {input} -o out.zip --allow-errors"))
            .exits(0);
        let files = unzipped(&scratch.path("out.zip"));
        assert!(files.values().any(|bytes| bytes == faulty.as_bytes()));
        std::fs::remove_file(scratch.path("out.zip")).unwrap();
    }
}

#[test]
fn errors_in_files_that_stay_behind_are_no_obstacle() {
    let scratch = Scratch::new();
    scratch.write(&format!("pack/{INFO}"), STARS);
    scratch.write("pack/drafts/hot.json", STARS.replace("255", "300"));
    scratch.run("export pack -o out.zip").exits(0);
}

#[test]
fn a_flag_that_would_have_no_effect_is_refused() {
    let scratch = Scratch::new();
    scratch.write(&format!("pack/{INFO}"), STARS);
    scratch.write("pack/pack.mcmeta", GameVersion::default().mcmeta(""));
    scratch.write("field.json", field_using("demo:hot"));
    scratch.write("cluster.json", CLUSTER);
    let before = files_in(scratch.root());

    for (words, flag) in [
        ("new cms -o rock.cms", "--with pack"),
        (&format!("odds pack/{INFO}"), "--with pack"),
        ("check cluster.json", "--with pack"),
        ("set cluster.json /seed 2", "--with pack"),
        ("export cluster.json -o out.svg", "--with pack"),
        ("check cluster.json", "--pack-version 1.20.1"),
        ("export cluster.json -o out.svg", "--pack-version 1.20.1"),
        ("export field.json -o out.csv", "--pack-version 1.20.1"),
        ("render field.json -o out.png", "--pack-version 1.20.1"),
        ("export pack -o out.zip", "--pack-version 1.20.1"),
        ("export field.json -o out.csv", "--allow-errors"),
        ("export field.json -o out.csv", "--view sky"),
        ("export field.json -o out.zip", "--view sky"),
        ("export pack -o out.zip", "--player 1"),
        ("export pack -o out.zip", "--labels"),
    ] {
        let name = flag.split(' ').next().unwrap();
        scratch.run(&format!("{words} {flag}")).exits(2).says(name);
    }
    assert_eq!(files_in(scratch.root()), before);
    assert_eq!(scratch.text("cluster.json"), CLUSTER);
}

#[test]
fn a_pack_whose_files_would_all_be_left_out_is_refused() {
    let scratch = Scratch::new();
    scratch.copy_folder(&case("reported/wrong-root"), ".");
    let ran = scratch.run("export pack -o out.zip").exits(1);
    ran.says("nothing for the game to load").says("Assets");
}
