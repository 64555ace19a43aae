//! Folders, zips and jars: finding, checking, renaming and exporting.

use std::collections::BTreeMap;

use starwright::base::syntax::{Fix, Severity};
use starwright::formats::resource_pack::ids::{Category, Id};
use starwright::formats::resource_pack::version::GameVersion;
use starwright::kinds;
use starwright::workspace::{Library, Workspace, create_pack};

use super::{STARS, field_using, set_weight, text_of, workspace};
use crate::support::{Scratch, case, files_in, unzipped, write_zip};

pub const INFO: &str = "assets/demo/stellarview/effects/star_info/hot.json";
pub const FIELD: &str = "assets/demo/stellarview/celestials/star_field/disc.json";

fn oddities() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_folder(&case("stellar-view/oddities"), ".");
    scratch
}

#[test]
fn a_zip_holds_the_packs_files_byte_for_byte_and_neither_git_nor_itself() {
    let scratch = oddities();
    let expected: BTreeMap<_, _> = files_in(&scratch.path("pack"))
        .into_iter()
        .map(|file| (file.clone(), scratch.bytes(&format!("pack/{file}"))))
        .collect();
    scratch.write("pack/.git/config", "private");
    for _ in 0..2 {
        scratch
            .run("export pack -o pack/sky.zip --allow-errors")
            .exits(0)
            .says("errors");
        assert_eq!(unzipped(&scratch.path("pack/sky.zip")), expected);
    }
}

#[test]
fn only_the_pack_root_of_a_mod_an_instance_or_a_wrapped_zip_is_exported() {
    let scratch = oddities();
    scratch.write("layouts/mod/src/main/java/Secret.java", "");
    scratch.write(&format!("layouts/mod/build/resources/main/{INFO}"), STARS);
    scratch.write("layouts/instance/options.txt", "");
    for (input, name, count) in [
        ("mod", "in_mod", 4),
        ("instance", "in_kubejs", 2),
        ("wrapped.zip", "zipped", 2),
    ] {
        let flag = if input == "wrapped.zip" {
            ""
        } else {
            " --pack-version 1.20.1"
        };
        scratch
            .run(&format!("export layouts/{input} -o out.zip{flag}"))
            .exits(0);
        let files = unzipped(&scratch.path("out.zip"));
        assert!(
            files.contains_key(&INFO.replace("hot", name)) && files.len() == count,
            "{:?}",
            files.keys()
        );
        let mcmeta: serde_json::Value = serde_json::from_slice(&files["pack.mcmeta"]).unwrap();
        assert_eq!(
            mcmeta["pack"]["pack_format"],
            if input == "wrapped.zip" { 34 } else { 15 }
        );
    }
    scratch
        .run("export layouts -o out.zip")
        .exits(1)
        .says("2 packs");
    scratch
        .run("export layouts/wrapped.zip -o layouts/wrapped.zip --force")
        .exits(2)
        .says("is read by this export");
}

#[test]
fn odd_layouts_get_the_right_messages() {
    let scratch = oddities();
    scratch
        .run("check layouts/wrapped.zip")
        .exits(0)
        .says("extra top folder `Demo`")
        .says("1 document");
    scratch
        .run("check layouts/instance")
        .exits(0)
        .says("1 document checked: 0 errors, 0 warnings");
    let problems = scratch.run("check layouts/mod --json").exits(0).json();
    let in_data = problems["problems"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|problem| problem["file"].as_str().unwrap().contains("spacetravel"));
    let [only] = &Vec::from_iter(in_data)[..] else {
        panic!("{problems}")
    };
    assert!(only["message"].as_str().unwrap().contains("range template"));
    let template =
        "layouts/mod/src/main/resources/data/demo/spacetravel/parameters/star_field/template.json";
    scratch
        .run(&format!("set {template} /stars/min 1 --force"))
        .exits(1);
}

#[test]
fn a_pack_that_minecraft_would_not_load_is_reported() {
    let scratch = Scratch::new();
    let mcmeta = GameVersion::default().mcmeta("");
    write_zip(&scratch.path("bare.zip"), [(INFO, STARS.as_bytes())]);
    scratch
        .run("check bare.zip")
        .exits(0)
        .says("no pack.mcmeta");
    scratch.write("deep/pack.mcmeta", &mcmeta);
    scratch.write(&format!("deep/inner/{INFO}"), STARS);
    scratch
        .run("check deep")
        .exits(0)
        .says("does not see the files in `inner`");
    scratch.write("shallow/assets/demo/effects/star_info/hot.json", STARS);
    scratch
        .run("check shallow")
        .exits(0)
        .says("`stellarview` is missing");
    for wrong in ["{}", &mcmeta.replace("34", "\"34\"")] {
        scratch.write("wrong/pack.mcmeta", wrong);
        scratch.run("check wrong").exits(1).says("pack_format");
    }
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_leave_the_pack_are_skipped_and_reported() {
    let scratch = Scratch::new();
    scratch.write(&format!("pack/{INFO}"), STARS);
    scratch.write("private/key.txt", "secret");
    scratch.write("pack/secret.txt", "secret");
    for (target, link) in [
        ("..", "assets/loop"),
        ("../private", "folder"),
        ("../private/key.txt", "key.txt"),
        (
            "stellarview/effects/star_info/hot.json",
            "assets/demo/inside.txt",
        ),
        ("../../secret.txt", "assets/demo/beside.txt"),
    ] {
        std::os::unix::fs::symlink(target, scratch.path(&format!("pack/{link}"))).unwrap();
    }
    scratch.run("check pack").exits(0).says("loops back");
    scratch
        .run("export pack -o out.zip")
        .exits(0)
        .says("key.txt: warning: This link leads outside")
        .says("folder: warning");
    assert_eq!(
        Vec::from_iter(unzipped(&scratch.path("out.zip")).into_keys()),
        ["assets/demo/inside.txt", INFO, "pack.mcmeta"]
    );
}

#[test]
fn zip_entries_that_climb_out_are_skipped_and_reported() {
    let scratch = Scratch::new();
    write_zip(
        &scratch.path("in.zip"),
        [
            (INFO, STARS.as_bytes()),
            ("../evil.json", b"{}"),
            ("/root.json", b"{}"),
        ],
    );
    scratch
        .run("check in.zip")
        .exits(0)
        .says("`../evil.json` would lead outside");
    scratch
        .run("export in.zip -o out.zip")
        .exits(0)
        .says("../evil.json");
    assert_eq!(unzipped(&scratch.path("out.zip")).len(), 2);
}

#[test]
fn ids_resolve_to_tabs_then_the_pack_then_base_packs() {
    let scratch = Scratch::new();
    let field = scratch.write(&format!("pack/{FIELD}"), field_using("demo:hot"));
    write_zip(&scratch.path("mod.jar"), [(INFO, STARS.as_bytes())]);
    let mut workspace = Workspace::new(kinds::all(), vec![scratch.path("mod.jar")]);
    let found = |library: &Library| {
        let links = library.links(Some(&field));
        let path = links
            .packs
            .find(Category::StarInfo, &Id::new("demo", "hot"))
            .unwrap();
        (
            path.to_owned(),
            String::from_utf8_lossy(links.files.source(path).unwrap().text()).into_owned(),
        )
    };
    let (in_jar, _) = found(workspace.library());
    assert_eq!(in_jar, scratch.path(&format!("mod.jar/{INFO}")));
    let original = workspace.open(&in_jar).unwrap();
    assert!(workspace.get(original).unwrap().lock().is_some());

    let copy = workspace
        .override_in(&scratch.path("pack"), &in_jar)
        .unwrap();
    set_weight(&mut workspace, copy, 7);
    assert_eq!(
        found(workspace.library()),
        (
            scratch.path(&format!("pack/{INFO}")),
            STARS.replace("500", "7")
        )
    );
    workspace.save(copy).unwrap();
    assert_eq!(
        scratch.text(&format!("pack/{INFO}")),
        STARS.replace("500", "7")
    );
}

#[test]
fn a_file_that_the_game_would_pass_over_can_be_moved_to_its_place() {
    for misplaced in [
        FIELD.replace("star_field", "star_fields"),
        FIELD.replace("disc.json", "Disc.JSON"),
    ] {
        let scratch = Scratch::new();
        let mut workspace = workspace();
        let text = field_using("stellarview:main_sequence_distribution");
        let id = workspace.open(&scratch.write(&misplaced, &text)).unwrap();
        let Some(Fix::Command(fix)) = workspace.read(id).unwrap().reading().problems[0]
            .fix
            .clone()
        else {
            panic!()
        };
        workspace.apply(id, fix, None).unwrap();
        workspace.save(id).unwrap();
        assert!(workspace.read(id).unwrap().reading().worst() < Some(Severity::Warning));
        assert_eq!(
            (files_in(scratch.root()), text_of(&workspace, id)),
            (vec![FIELD.to_owned()], text)
        );
    }
}

#[test]
fn new_files_land_in_the_right_folders_of_a_new_pack() {
    let scratch = Scratch::new();
    let mut workspace = workspace();
    let root = scratch.path("My Sky");
    create_pack(&root, "1.19.4".parse().unwrap()).unwrap();
    for kind in kinds::all()
        .iter()
        .filter(|kind| kind.about().pack_folder.is_some())
    {
        let id = workspace
            .start(*kind, &kind.about().presets[0], Some(&root))
            .unwrap();
        workspace.save(id).unwrap();
    }
    let mut files = files_in(&root);
    let folders = [
        "assets/my_sky/stellarview/celestials/black_hole/",
        "assets/my_sky/stellarview/celestials/constellation/",
        "assets/my_sky/stellarview/celestials/moon/",
        "assets/my_sky/stellarview/celestials/nebula/",
        "assets/my_sky/stellarview/celestials/planet/",
        "assets/my_sky/stellarview/celestials/star/",
        "assets/my_sky/stellarview/celestials/star_field/",
        "assets/my_sky/stellarview/effects/dust_cloud_info/",
        "assets/my_sky/stellarview/effects/star_info/",
        "/stellarview/view_centers/",
    ];
    let brought_along = [
        "spiral_arm_dust.json",
        "spiral_core_dust.json",
        "spiral_stars.json",
        "frost.png",
        "ocean.png",
        "ocean_glow.png",
    ];
    files.retain(|file| !brought_along.iter().any(|name| file.ends_with(name)));
    for folder in folders {
        let count = files.iter().filter(|file| file.contains(folder)).count();
        assert_eq!(count, 1, "{folder} in {files:?}");
    }
    assert!(
        scratch
            .text("My Sky/pack.mcmeta")
            .contains("\"pack_format\": 13")
    );
    assert_eq!(files.len(), folders.len() + 1, "{files:?}");
    assert!(create_pack(&root, GameVersion::default()).is_err());
}
