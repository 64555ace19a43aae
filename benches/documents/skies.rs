//! Packs with a sky of any size. The dimension `demo:home` stands on the mod's Earth.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use starwright::base::schema::{Record, document_text};
use starwright::formats::resource_pack::ids::{Id, PackSide};
use starwright::formats::stellar_view::art::TextureRecipe;
use starwright::formats::stellar_view::body::TextureLayer;

use super::write_in_pack;

const EARTH: &str = "stellarview:planet/milky_way/sol/earth";

fn put(root: &Path, name: &str, file: &Value) -> PathBuf {
    write_in_pack(root, "demo", name, &format!("{file:#}"))
}

fn moon(number: usize, parent: &str, radius_km: f64) -> Value {
    json!({
        "parent": {"location": parent},
        "coords": {"x": {}, "y": {}, "z": {}}, "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
        "orbit_info": {
            "apoapsis": radius_km, "periapsis": 0.9 * radius_km, "orbital_period": {"ticks": 190_000 + number},
            "inclination": number * 7 % 80, "epoch_mean_anomaly": number * 137 % 360,
        },
        "texture_layers": [{
            "texture": "stellarview:textures/environment/star.png", "blend": true, "rotation": 0,
            "rgba": {"red": 255, "green": 230, "blue": 200}, "size": if number == 0 { 4e6 } else { 3e5 },
        }],
    })
}

/// Each moon goes round Earth, or in a chain round the one before. Returns the file of the first.
pub fn write_moons(root: &Path, count: usize, is_chain: bool) -> PathBuf {
    let view_center = json!({
        "view_center": EARTH, "rotation_period": 24_000,
        "axis_rotation": {"x_axis": 0, "y_axis": -90, "z_axis": -90},
    });
    put(root, "view_centers/home", &view_center);
    for number in 1..count {
        let file = if is_chain {
            moon(number, &format!("demo:moon/{}", number - 1), 1e4)
        } else {
            moon(number, EARTH, 5e5)
        };
        put(root, &format!("celestials/moon/{number}"), &file);
    }
    put(root, "celestials/moon/0", &moon(0, EARTH, 4e5))
}

/// Its stars lie on a spiral, about 30° across. Returns its file.
pub fn write_constellation(root: &Path, count: usize) -> PathBuf {
    write_moons(root, 1, false);
    let stars = (0..count).map(|number| {
        let (sin, cos) = (2.4 * number as f64).sin_cos();
        let radius = 500.0 * (number as f64 / count as f64).sqrt();
        json!({
            "coords": {"x": {"ly": (radius * cos) as i64}, "y": {"ly": -2000}, "z": {"ly": (radius * sin) as i64}},
            "rgb": {"red": 255, "green": 255, "blue": 255}, "brightness": 255, "size": 0.2, "rotation": 0,
        })
    });
    let file = json!({
        "coords": {"x": {}, "y": {}, "z": {}}, "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
        "stars": Vec::from_iter(stars),
    });
    put(root, "celestials/constellation/spiral", &file)
}

/// A body whose picture is made from this recipe. Returns its file.
pub fn write_planet(root: &Path, recipe: &TextureRecipe) -> PathBuf {
    write_moons(root, 1, false);
    let texture = Id::new("demo", "textures/planet.png");
    let like = TextureLayer {
        size: 2e7,
        ..TextureLayer::example()
    };
    let mut layers: Vec<Value> = Vec::new();
    for made in recipe.make(&texture, &like).unwrap() {
        let path = PackSide::Assets.file(root, &made.layer.texture);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, made.png).unwrap();
        layers.push(serde_json::from_slice(&document_text(&made.layer.literal())).unwrap());
    }
    let mut planet = moon(1, EARTH, 4e5);
    planet["texture_layers"] = layers.into();
    put(root, "celestials/planet/giant", &planet)
}
