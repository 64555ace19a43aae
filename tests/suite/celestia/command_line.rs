//! Exports as a script makes them.

use std::fs;
use std::io::Read;
use std::process::Command;

use glam::Vec3;
use image::ImageFormat;
use starwright::scene::Bounds;
use tempfile::TempDir;

use super::formats::{ReadBack, image_file};
use super::{asteroid, mesh_of};

const ROCK: &str =
    "# starwright: noise-seed 5\nSphereDisplacementMesh { Size [2 1 1.5] FeatureHeight 0.5 }";

/// A folder that holds `rock.cms`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("rock.cms", ROCK);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The exit status and the messages.
    fn run(&self, words: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_starwright"));
        let output = command
            .args(words.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn export(&self, out: &str, flags: &str) {
        let (status, messages) = self.run(format!("export rock.cms -o {out} {flags}").trim());
        assert_eq!(status, 0, "{messages}");
    }
}

#[test]
fn every_export_holds_the_noted_shape_unless_a_flag_picks_another() {
    let (folder, model) = (Folder::new(), asteroid(ROCK).model);
    type Reader = fn(&[u8]) -> ReadBack;
    let formats: [(&str, &str, Reader); 4] = [
        ("a.obj", "", ReadBack::obj),
        ("a.GLB", "", ReadBack::glb),
        ("a.cmod", "", ReadBack::binary_cmod),
        ("b.cmod", "--format cmod-ascii", ReadBack::ascii_cmod),
    ];
    for (out, flags, reader) in formats {
        folder.export(out, flags);
        reader(&folder.read(out)).assert_is(&mesh_of(&model, 5));
        folder.export(out, &format!("--noise-seed 6 {flags}"));
        reader(&folder.read(out)).assert_is(&mesh_of(&model, 6));
    }
    assert_eq!(folder.read("rock.cms"), ROCK.as_bytes());
}

#[test]
fn a_zipped_add_on_has_the_real_dimensions_and_the_users_map() {
    let (folder, map) = (Folder::new(), image_file(16, 8, ImageFormat::Jpeg));
    folder.write("maps/Éros.jpeg", &map);
    folder.export(
        "eros.zip",
        "--name Eros --dimensions 34x11x12 --texture maps/Éros.jpeg",
    );

    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(folder.read("eros.zip"))).unwrap();
    let mut entry = |name: &str| {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    assert_eq!(entry("textures/medres/eros.jpg"), map);
    assert!(
        String::from_utf8(entry("eros.ssc"))
            .unwrap()
            .contains("\tRadius 17\n")
    );
    let vertices = ReadBack::binary_cmod(&entry("models/eros.cmod")).vertices;
    let bounds = Bounds::of(&starwright::scene::GridMesh {
        positions: vertices.iter().map(|v| [v[0], v[1], v[2]]).collect(),
        ..Default::default()
    });
    let km = bounds.extents() / bounds.radius() * 17.0;
    assert!(km.abs_diff_eq(Vec3::new(34.0, 11.0, 12.0), 0.01), "{km}");
}

#[test]
fn a_refused_export_names_the_cause_and_leaves_nothing() {
    let folder = Folder::new();
    let png = image_file(512, 512, ImageFormat::Png);
    folder.write("cut.png", &png[..png.len() / 2]);
    folder.write("wide.png", image_file(8193, 1, ImageFormat::Png));
    let cases = [
        ("--texture cut.png", 1, "not a readable"),
        ("--texture wide.png", 1, "8192"),
        ("--texture gone.png", 1, "gone.png"),
        ("--name a:b", 1, "second name"),
        ("--family 10001", 1, "10000"),
        ("--noise-seed many", 2, "whole number"),
        ("--dimensions 3x4", 2, "three lengths"),
    ];
    for (flags, expected, cause) in cases {
        let (status, messages) = folder.run(&format!("export rock.cms -o addon {flags}"));
        assert!(
            status == expected && messages.contains(cause),
            "{flags}: {status} {messages}"
        );
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3, "{flags}");
    }
}

#[test]
fn an_add_on_spares_the_files_around_it_and_the_files_it_reads() {
    let folder = Folder::new();
    folder.write("addon/readme.txt", "mine");
    assert_eq!(folder.run("export rock.cms -o addon").0, 2);
    folder.export("addon", "--force");
    assert_eq!(folder.read("addon/readme.txt"), b"mine");

    folder.write("addon/models/rock.cms", ROCK);
    let (status, _) =
        folder.run("export addon/models/rock.cms -o addon --format addon-cms --force");
    assert_eq!(
        (status, folder.read("addon/models/rock.cms")),
        (2, ROCK.into())
    );
}

#[test]
fn a_noted_texture_is_found_beside_the_model_and_missed_as_an_error() {
    let folder = Folder::new();
    folder.write(
        "sub/rock.cms",
        format!("# starwright: texture map.png\n{ROCK}"),
    );
    assert_eq!(folder.run("check sub/rock.cms").0, 1);
    folder.write("sub/map.png", image_file(4, 2, ImageFormat::Png));
    assert_eq!(folder.run("export sub/rock.cms -o addon").0, 0);
    assert_eq!(
        folder.read("addon/textures/medres/rock.png"),
        folder.read("sub/map.png")
    );
}

#[test]
fn one_axis_of_an_omitted_vector_can_be_set() {
    let folder = Folder::new();
    assert_eq!(folder.run("set rock.cms /NoiseOffset/1 0.6").0, 0);
    assert_eq!(
        asteroid(folder.read("rock.cms")).model.noise_offset,
        [10.0, 0.6, 10.0]
    );
}
