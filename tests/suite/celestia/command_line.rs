//! Exports as a script makes them.

use std::fs;

use glam::Vec3;
use image::ImageFormat;
use starwright::base::scene::Bounds;

use super::formats::{ReadBack, image_file};
use super::{asteroid, mesh_of};
use crate::support::{Ran, Scratch, files_in, unzipped};

const ROCK: &str = "# starwright: noise-seed 5\n# starwright: resolution 256\nSphereDisplacementMesh { Size [2 1 1.5] FeatureHeight 0.5 }";

fn folder_with_rock() -> Scratch {
    let folder = Scratch::new();
    folder.write("rock.cms", ROCK);
    folder
}

fn export(folder: &Scratch, out: &str, flags: &str) -> Ran {
    folder.run(format!("export rock.cms -o {out} {flags}").trim())
}

#[test]
fn every_export_holds_the_noted_shape_unless_a_flag_picks_another() {
    let folder = folder_with_rock();
    let model = asteroid(ROCK).model;
    type Reader = fn(&[u8]) -> ReadBack;
    let formats: [(&str, &str, Reader); 4] = [
        ("a.obj", "", ReadBack::obj),
        ("a.GLB", "", ReadBack::glb),
        ("a.cmod", "", ReadBack::binary_cmod),
        ("b.cmod", "--format cmod-ascii", ReadBack::ascii_cmod),
    ];
    for (out, flags, reader) in formats {
        export(&folder, out, flags).exits(0);
        reader(&folder.bytes(out)).assert_is(&mesh_of(&model, 5));
        export(&folder, out, &format!("--noise-seed 6 {flags}")).exits(0);
        reader(&folder.bytes(out)).assert_is(&mesh_of(&model, 6));
    }
    assert_eq!(folder.bytes("rock.cms"), ROCK.as_bytes());
}

#[test]
fn a_zipped_add_on_has_the_real_dimensions_and_the_users_map() {
    let folder = folder_with_rock();
    let map = image_file(16, 8, ImageFormat::Jpeg);
    folder.write("maps/Éros.jpeg", &map);
    export(
        &folder,
        "eros.zip",
        "--name Eros --dimensions 34x11x12 --texture maps/Éros.jpeg",
    )
    .exits(0);

    let files = unzipped(&folder.path("eros.zip"));
    assert_eq!(files["textures/medres/eros.jpg"], map);
    assert!(String::from_utf8_lossy(&files["eros.ssc"]).contains("\tRadius 17\n"));
    let vertices = ReadBack::binary_cmod(&files["models/eros.cmod"]).vertices;
    let positions: Vec<_> = vertices.iter().map(|it| [it[0], it[1], it[2]]).collect();
    let bounds = Bounds::of(&positions);
    let km = bounds.extents() / bounds.radius() * 17.0;
    assert!(km.abs_diff_eq(Vec3::new(34.0, 11.0, 12.0), 0.01), "{km}");
}

#[test]
fn an_add_on_with_cms_models_is_fitted_to_the_dimensions_too() {
    let folder = folder_with_rock();
    export(&folder, "addon", "--format addon-cms --dimensions 34x11x12").exits(0);

    let model = asteroid(folder.bytes("addon/models/rock.cms")).model;
    let bounds = Bounds::of(&mesh_of(&model, 5).positions);
    let km = bounds.extents() / bounds.radius() * 17.0;
    assert!(km.abs_diff_eq(Vec3::new(34.0, 11.0, 12.0), 0.01), "{km}");
    assert!(folder.text("addon/rock.ssc").contains("\tRadius 17\n"));
}

/// A value for each flag that differs from what the document has.
const FLAGS: [&str; 27] = [
    "--noise-seed 6",
    "--dimensions 3x2x1",
    "--texture map.png",
    "--name Pebble",
    "--parent Vega",
    "--radius 3",
    "--orbit-radius 3",
    "--orbit-period 3",
    "--eccentricity 0.3",
    "--inclination 3",
    "--rotation 3",
    "--family 3",
    "--belt-width 3",
    "--class icy",
    "--albedo 0.3",
    "--redness -30",
    "--roughness 30",
    "--young-craters 30",
    "--dust 30",
    "--resolution 512",
    "--tidal-lock true",
    "--axial-tilt 3",
    "--pinned 3",
    "--lighting celestia",
    "--surface flat",
    "--wireframe",
    "--view orbit",
];

#[test]
fn every_flag_changes_an_export_or_is_refused() {
    let folder = folder_with_rock();
    folder.write("map.png", image_file(4, 2, ImageFormat::Png));
    // The map spares each run from baking a surface.
    folder.write("own.png", image_file(2, 1, ImageFormat::Png));
    folder.write("rock.cms", format!("# starwright: texture own.png\n{ROCK}"));

    for format in [
        "addon",
        "addon-cms",
        "cmod",
        "cmod-ascii",
        "glb",
        "obj",
        "stl",
    ] {
        let out = if format.starts_with("addon") {
            "out/rock.zip"
        } else {
            "out/rock"
        };
        // Some formats put their maps beside the file.
        let written_with = |flag: &str| {
            fs::remove_dir_all(folder.path("out")).ok();
            fs::create_dir(folder.path("out")).unwrap();
            let ran = export(&folder, out, &format!("--format {format} {flag}"));
            let names = files_in(&folder.path("out")).into_iter();
            let files: Vec<_> = names
                .map(|name| folder.bytes(&format!("out/{name}")))
                .collect();
            (ran, files)
        };

        let (ran, plain) = written_with("");
        ran.exits(0);
        for flag in FLAGS {
            let (ran, written) = written_with(flag);
            if written.is_empty() {
                ran.says("has no effect");
            } else {
                assert!(written != plain, "{format} ignores {flag}");
            }
        }
    }
}

#[test]
fn a_picture_refuses_the_flags_that_it_would_not_show() {
    let folder = folder_with_rock();
    for flags in [
        "--name Pebble",
        "--family 3",
        "--radius 3",
        "--surface flat --texture map.png",
    ] {
        let ran = folder.run(&format!("render rock.cms -o a.png {flags}"));
        ran.says("has no effect");
        assert!(!folder.path("a.png").exists());
    }
}

#[test]
fn add_ons_with_names_in_another_script_share_no_file_name() {
    let folder = folder_with_rock();
    export(&folder, "a", "--name Галька").exits(0);
    export(&folder, "b", "--name Осколок").exits(0);
    let first = files_in(&folder.path("a"));
    let second = files_in(&folder.path("b"));
    assert!(!first.is_empty() && first.iter().all(|name| !second.contains(name)));
}

#[test]
fn a_texture_whose_sides_are_not_powers_of_two_is_warned_of() {
    let folder = folder_with_rock();
    folder.write("map.png", image_file(100, 50, ImageFormat::Png));
    export(&folder, "a.zip", "--texture map.png")
        .exits(0)
        .says("powers of two");
    folder.write("rock.cms", format!("# starwright: texture map.png\n{ROCK}"));
    export(&folder, "a.zip", "").exits(0).says("128 × 64");
}

#[test]
fn a_stock_bodys_name_is_warned_of_wherever_the_name_comes_from() {
    let folder = folder_with_rock();
    folder.write("noted.cms", format!("# starwright: name 433 Eros\n{ROCK}"));
    folder.write("vesta.cms", ROCK);
    for task in [
        "check noted.cms",
        "export noted.cms -o a.zip",
        "export vesta.cms -o a.zip",
        "export rock.cms -o a.zip --name Phobos --parent Sol/Mars",
    ] {
        folder.run(task).exits(0).says("stock body");
    }
}

#[test]
fn a_refused_export_names_the_cause_and_leaves_nothing() {
    let folder = folder_with_rock();
    let png = image_file(512, 512, ImageFormat::Png);
    folder.write("cut.png", &png[..png.len() / 2]);
    folder.write("wide.png", image_file(8193, 1, ImageFormat::Png));
    let cases = [
        ("--texture cut.png", 1, "not a readable"),
        ("--texture wide.png", 1, "8192"),
        ("--texture gone.png", 2, "gone.png"),
        ("--name a:b", 1, "second name"),
        ("--family 10001", 1, "10000"),
        ("--noise-seed many", 2, "whole number"),
        ("--dimensions 3x4", 2, "three lengths"),
    ];
    for (flags, expected, cause) in cases {
        export(&folder, "addon", flags).exits(expected).says(cause);
        assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 3, "{flags}");
    }
}

#[test]
fn a_missing_texture_is_a_failure_to_read_whatever_is_made() {
    let folder = folder_with_rock();
    for task in [
        "render rock.cms -o a.png",
        "export rock.cms -o a.glb",
        "export rock.cms -o addon",
    ] {
        folder
            .run(&format!("{task} --texture gone.png"))
            .exits(2)
            .says("gone.png");
    }
}

#[test]
fn an_add_on_never_replaces_the_model_that_it_is_made_from() {
    let folder = Scratch::new();
    folder.write("addon/models/rock.cms", ROCK);
    folder
        .run("export addon/models/rock.cms -o addon --format addon-cms --force")
        .exits(2);
    assert_eq!(folder.text("addon/models/rock.cms"), ROCK);
}

#[test]
fn a_noted_texture_is_found_beside_the_model_and_missed_as_an_error() {
    let folder = folder_with_rock();
    folder.write(
        "sub/rock.cms",
        format!("# starwright: texture map.png\n{ROCK}"),
    );
    folder.run("check sub/rock.cms").exits(1);
    folder.write("sub/map.png", image_file(4, 2, ImageFormat::Png));
    folder.run("export sub/rock.cms -o addon").exits(0);
    assert_eq!(
        folder.bytes("addon/textures/medres/rock.png"),
        folder.bytes("sub/map.png")
    );
}

#[test]
fn one_axis_of_an_omitted_vector_can_be_set() {
    let folder = folder_with_rock();
    folder.run("set rock.cms /NoiseOffset/1 0.6").exits(0);
    assert_eq!(
        asteroid(folder.bytes("rock.cms")).model.noise_offset,
        [10.0, 0.6, 10.0]
    );
}
