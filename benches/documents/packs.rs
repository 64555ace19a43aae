//! Resource packs of any size, as folders and as zips.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use starwright::formats::resource_pack::ids::relative;
use starwright::formats::stellar_view::info::STAR_PRESETS;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::skies::write_moons;
use super::{galaxy, write_in_pack};

fn write_infos(root: &Path, namespace: &str, count: usize) {
    for number in 0..count {
        let name = format!("effects/star_info/{number}");
        write_in_pack(root, namespace, &name, STAR_PRESETS[0].text);
    }
}

/// The first is the Milky Way, and the others lie far off. Each uses the info of its own number.
fn write_galaxies(root: &Path, namespace: &str, count: usize) {
    for number in 0..count {
        let mut field: Value = serde_json::from_str(&galaxy(2000, 1500)).unwrap();
        field["star_info"] = json!(format!("{namespace}:{number}"));
        if number > 0 {
            let ly =
                |step: usize| json!({"ly": (number * step % 41) as i64 * 500_000 - 10_250_000});
            field["coords"] = json!({"x": ly(7), "y": ly(13), "z": ly(29)});
            field["seed"] = json!(number);
        }
        let name = format!("celestials/star_field/{number}");
        write_in_pack(root, namespace, &name, &format!("{field:#}"));
    }
}

/// This many galaxies, each with an info of its own.
pub fn write_pack(root: &Path, pairs: usize) {
    write_infos(root, "demo", pairs);
    write_galaxies(root, "demo", pairs);
}

/// 2,000 files: a dimension, 499 moons, 100 galaxies and 1,400 infos. Returns the first galaxy.
pub fn write_project(root: &Path) -> PathBuf {
    write_moons(root, 499, false);
    write_galaxies(root, "demo", 100);
    write_infos(root, "demo", 1400);
    root.join("assets/demo/stellarview/celestials/star_field/0.json")
}

/// Stands in for the mod's jar, with about as many files.
pub fn write_jar(path: &Path) {
    let root = tempfile::tempdir().unwrap();
    write_galaxies(root.path(), "base", 20);
    write_infos(root.path(), "base", 230);
    write_zip(root.path(), path, CompressionMethod::Deflated);
}

pub fn write_zip(root: &Path, path: &Path, method: CompressionMethod) {
    let mut zip = ZipWriter::new(File::create(path).unwrap());
    let options = SimpleFileOptions::default().compression_method(method);
    for entry in walkdir::WalkDir::new(root).into_iter().flatten() {
        if entry.file_type().is_file() {
            zip.start_file(relative(entry.path(), root).unwrap(), options)
                .unwrap();
            zip.write_all(&fs::read(entry.path()).unwrap()).unwrap();
        }
    }
    zip.finish().unwrap();
}
