//! What the planets of a Celestia add-on look like.
//!
//! The maps in `assets/celestia/planet-maps` are painted from the recipes here.
//! `UPDATE_MAPS=1 cargo test planet_maps` writes them afresh.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::thumbnail;
use image::{RgbImage, RgbaImage};
use serde_json::json;
use starwright::formats::globe::colour::rgb;
use starwright::formats::globe::{Finish, Globe, GlobeKind};

use super::{bundle, file_ending, text};
use crate::support::mean_difference;

/// Each is a name, a terrain, its two colours, and how many features it has. Its seed is its index.
const RECIPES: [(&str, GlobeKind, u32, u32, f32); 16] = [
    ("earth-like-1", GlobeKind::Ocean, 0x1a4690, 0x4a8040, 0.34),
    ("earth-like-2", GlobeKind::Ocean, 0x165a9c, 0x3c8c4c, 0.18),
    ("earth-like-3", GlobeKind::Ocean, 0x1c4480, 0x7c8844, 0.56),
    ("earth-like-4", GlobeKind::Ocean, 0x145080, 0x2e7454, 0.42),
    ("gas-giant-1", GlobeKind::Giant, 0xe4d2b4, 0xb07c58, 0.7),
    ("gas-giant-2", GlobeKind::Giant, 0xe8d8a8, 0xc8ac78, 0.15),
    ("gas-giant-3", GlobeKind::Giant, 0xe0b48c, 0xa05844, 0.5),
    ("gas-giant-4", GlobeKind::Giant, 0xd8d0c8, 0x948478, 0.9),
    ("ice-giant-1", GlobeKind::Giant, 0x6c9ce8, 0x4470d0, 0.3),
    ("ice-giant-2", GlobeKind::Giant, 0xb0e0e8, 0x94ccdc, 0.1),
    ("ice-giant-3", GlobeKind::Giant, 0x84ccd0, 0x549cb8, 0.15),
    ("ice-giant-4", GlobeKind::Giant, 0x9cb0ec, 0x7484d0, 0.35),
    ("rocky-1", GlobeKind::Rocky, 0xc88454, 0x8c5440, 0.3),
    ("rocky-2", GlobeKind::Rocky, 0xaca8a4, 0x706e70, 0.9),
    ("rocky-3", GlobeKind::Rocky, 0xd0b888, 0x9c7c58, 0.5),
    ("rocky-4", GlobeKind::Icy, 0xe0dcd0, 0x9c6848, 0.55),
];
const JPEG_QUALITY: u8 = 92;

fn write_map(globe: &Globe, name: &str, path: &Path) {
    // An ice giant is all haze, with nothing that a finer map would show.
    let width = if name.starts_with("ice-giant") {
        512
    } else {
        1024
    };
    let map: RgbImage = globe.map(width, Finish::Smooth).convert();
    let encoder = JpegEncoder::new_with_quality(File::create(path).unwrap(), JPEG_QUALITY);
    map.write_with_encoder(encoder).unwrap();
}

/// The mean difference in levels, between the broad patterns of two maps.
fn difference(first: &RgbaImage, second: &RgbaImage) -> f64 {
    let [first, second] = [first, second].map(|map| thumbnail(map, 32, 16));
    mean_difference(&first, &second)
}

#[test]
fn the_built_in_maps_follow_their_recipes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/celestia/planet-maps");
    for (seed, (name, terrain, colour, accent, features)) in (0..).zip(RECIPES) {
        let globe = Globe {
            terrain,
            seed,
            colour: rgb(colour),
            accent: rgb(accent),
            features,
            clouds: 0.45,
        };
        let path = folder.join(format!("{name}.jpg"));
        if std::env::var_os("UPDATE_MAPS").is_some() {
            write_map(&globe, name, &path);
        }

        // A wider map only adds detail, so a narrow one will do for comparing.
        let built_in = image::open(&path).unwrap().into_rgba8();
        let difference = difference(&built_in, &globe.map(256, Finish::Smooth));
        assert!(difference < 8.0, "{name} is {difference} levels off");
    }
}

#[test]
fn each_sort_of_planet_has_several_maps_and_only_earth_likes_have_air() {
    let files = bundle(&text(json!({"players": 8})), "addon", None);
    let catalogue = str::from_utf8(file_ending(&files, ".ssc")).unwrap();

    let mut used = BTreeSet::new();
    let bodies = catalogue.split_terminator("\n}\n");
    for body in bodies.filter(|body| !body.contains("Mesh")) {
        let texture = body.split('"').find(|word| word.ends_with(".jpg")).unwrap();
        assert_eq!(body.contains("Atmosphere"), texture.contains("earth-like"));
        used.insert(texture);
    }

    for sort in ["earth-like", "gas-giant", "ice-giant", "rocky"] {
        let names = used.iter().filter(|name| name.contains(sort));
        let maps = BTreeSet::from_iter(names.map(|name| file_ending(&files, name)));
        assert_eq!(maps.len(), 4, "{sort}");
        for map in maps {
            let map = image::load_from_memory(map).unwrap();
            assert_eq!(map.width(), 2 * map.height());
        }
    }
}
