//! Documents of any size, for the benchmarks of the window and of the commands.

#![allow(dead_code, reason = "each benchmark uses only some of them")]

pub mod packs;
pub mod skies;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use starwright::base::schema::Record;
use starwright::formats::stellar_view::art::{Rings, Style, TextureRecipe};

/// With the Milky Way's proportions.
pub fn galaxy(core: u32, arm: u32) -> String {
    let arms = [0, 90, 180, 270].map(|angle| json!({"stars": arm, "dust_clouds": 25, "arm_rotation": angle, "arm_length": 1.8, "arm_thickness": 2.0}));
    let field = json!({
        "coords": {"x": {}, "y": {}, "z": {"ly": 26995}}, "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
        "seed": 10842, "diameter_ly": 90000, "stars": core, "dust_clouds": 5, "star_stretch": {"y": 0.25},
        "spiral_arms": arms, "star_info": "stellarview:main_sequence_distribution",
    });
    format!("{field:#}")
}

pub fn rock(slices: u32, rings: u32) -> String {
    format!(
        "SphereDisplacementMesh {{ Size [1 0.7 0.8] FeatureHeight 0.3 Octaves 8 Slices {slices} Rings {rings} }}"
    )
}

/// A ball with 2,000 craters, and one more landform.
pub fn cratered(landform: &str) -> String {
    format!(
        "# starwright: triangles 200000\n# starwright: craters count 2000 largest 0.2\n\
         # starwright: {landform}\nSphereDisplacementMesh {{ FeatureHeight 0.05 Octaves 2 }}"
    )
}

/// Its files are sheets of 1536 × 768 pixels.
pub fn largest_recipe() -> TextureRecipe {
    TextureRecipe {
        pixels: 128,
        rings: Some(Rings::example()),
        has_phases: true,
        ..TextureRecipe::new(Style::Banded, 0)
    }
}

pub fn cluster(players: u32) -> String {
    json!({"format": "starwright-cluster", "version": 1, "players": players, "seed": 7}).to_string()
}

pub fn long_info() -> String {
    star_info(10_000)
}

pub fn star_info(types: u32) -> String {
    let row = |index: u32| -> Value {
        let rgb = json!({"red": 255 - index % 90, "green": 200, "blue": 160 + index % 95});
        json!({"rgb": rgb, "min_size": 0.1, "max_size": 0.25, "min_brightness": 100, "max_brightness": 200, "max_visible_distance": 4_000_000, "weight": 20 + index % 50})
    };
    let rows: Vec<String> = (0..types).map(|index| row(index).to_string()).collect();
    format!("{{\"star_types\": [\n{}\n]}}", rows.join(",\n"))
}

/// `name` is such as `effects/star_info/hot`.
fn write_in_pack(root: &Path, namespace: &str, name: &str, text: &str) -> PathBuf {
    let path = root.join(format!("assets/{namespace}/stellarview/{name}.json"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}
