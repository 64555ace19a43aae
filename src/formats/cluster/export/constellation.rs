//! A Stellar View resource pack that holds the cluster as a constellation.
//!
//! A pack exists to be handed to players, so it is always the party's edition.

use serde::Serialize;
use serde_json::json;

use super::{unique_file_stem, write_each_system, write_item};
use crate::base::progress::{Outcome, Progress};
use crate::base::writers::Sink;
use crate::formats::cluster::random::StreamPurpose;
use crate::formats::cluster::{Cluster, Edition};
use crate::formats::resource_pack::mcmeta;
use crate::formats::resource_pack::version::GameVersion;
use crate::formats::stellar_view::body::{Equatorial, KM_PER_LY};
use crate::formats::stellar_view::info::Lod;

#[derive(Serialize)]
struct PackStar {
    coords: PackPosition,
    rgb: PackColour,
    brightness: i16,
    size: f32,
    rotation: u64,
    max_visible_distance: i64,
    name: String,
}

#[derive(Serialize)]
struct PackPosition {
    x: LightYears,
    y: LightYears,
    z: LightYears,
}

#[derive(Serialize)]
struct LightYears {
    ly: i64,
    /// The game cuts `ly` to a whole number, so any fraction goes here.
    #[serde(skip_serializing_if = "Option::is_none")]
    km: Option<f64>,
}

#[derive(Serialize)]
struct PackColour {
    red: u8,
    green: u8,
    blue: u8,
}

/// The constellation has no parent: under a star field it could reshuffle the arms or crash the
/// game. Like the mod's own, it stands at the origin and gives each star its full position.
pub fn write(
    cluster: &Cluster,
    minecraft: GameVersion,
    sink: &mut dyn Sink,
    progress: &Progress,
) -> Outcome<()> {
    let design = &cluster.design;
    let description = format!("{}: a star cluster for Stellar View", design.name);
    write!(
        sink.file(mcmeta::FILE_NAME)?,
        "{}",
        minecraft.mcmeta(&description)
    )?;

    let name = unique_file_stem(cluster);
    let out = sink.file(&format!(
        "assets/starwright/stellarview/celestials/constellation/{name}.json"
    ))?;
    let origin = coordinates([0; 3], [0.0; 3]);
    let unturned = json!({"x_axis": 0, "y_axis": 0, "z_axis": 0});
    writeln!(out, "{{\n\"coords\": {},", json!(origin))?;
    write!(out, "\"axis_rotation\": {unturned},\n\"stars\": [")?;

    let sky = design.sky;
    let centre = Equatorial {
        right_ascension: [sky.right_ascension_hours, 0.0, 0.0],
        declination: [sky.declination_degrees, 0.0, 0.0],
        distance_ly: sky.distance_ly.round() as i64,
    }
    .position();
    let edition = Edition::for_party(cluster);
    super::warn_of_hidden_companions(&edition, progress);
    write_each_system(&edition, out, progress, |system, place, text| {
        // The game's y is up.
        let offset = [system.position.x, system.position.z, -system.position.y];
        let mut rotations = cluster
            .key()
            .at(system.position)
            .stream(StreamPurpose::Orbits);
        for (star, appearance) in edition.appearances(system).into_iter().enumerate() {
            let [red, green, blue] = appearance.rgb;
            let record = PackStar {
                coords: coordinates(centre, offset),
                rgb: PackColour { red, green, blue },
                brightness: appearance.brightness,
                size: appearance.size,
                rotation: rotations.below(360),
                max_visible_distance: Lod::TWO_ENDS_LY,
                name: system.star_name(star),
            };
            // The sum is zero only for the very first star, which is all that `write_item` asks.
            write_item(place + star, &record, &mut *text)?;
        }
        Ok(())
    })?;
    Ok(writeln!(out, "\n]\n}}")?)
}

fn coordinates(centre: [i64; 3], offset_ly: [f64; 3]) -> PackPosition {
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let whole = offset_ly[axis].floor();
        let fraction = offset_ly[axis] - whole;
        LightYears {
            ly: centre[axis] + whole as i64,
            km: (fraction > 0.0).then(|| (fraction * KM_PER_LY).floor()),
        }
    });
    PackPosition { x, y, z }
}
