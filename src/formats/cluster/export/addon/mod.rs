//! A Celestia add-on: stars round their barycentres, planets, and belts of asteroids.
//!
//! A players' edition has planets only at that player's home.

mod orbits;
mod planets;
mod star_names;
mod stars;
mod surfaces;

use star_names::CatalogueNames;

use super::{unique_file_stem, write_in_batches};
use crate::base::progress::{Outcome, Progress};
use crate::base::writers::Sink;
use crate::formats::celestia::catalogue::{MODELS_FOLDER, TEXTURES_FOLDER};
use crate::formats::celestia::cmod;
use crate::formats::celestia::surface::{GreenAxis, MapNames};
use crate::formats::cluster::Edition;
use crate::formats::cluster::document::Rock;

/// How many shapes the asteroids of a belt come in.
const ROCK_SHAPES: usize = 4;
/// A belt has many asteroids, so their meshes and maps are kept light.
const MOST_ROCK_SLICES: u32 = 200;
const MOST_ROCK_MAP_WIDTH: u32 = 512;

/// The names of the add-on's files. All start with the cluster's own stem, so that two add-ons can
/// be unpacked into one folder.
struct FileNames {
    stem: String,
}

impl FileNames {
    fn rock_stem(&self, shape: usize) -> String {
        format!("{}-rock-{}", self.stem, shape + 1)
    }

    fn rock_mesh(&self, shape: usize) -> String {
        format!("{}.cmod", self.rock_stem(shape))
    }

    fn texture(&self, name: &str) -> String {
        format!("{}-{name}", self.stem)
    }
}

pub fn write(
    edition: &Edition,
    rock: &Rock,
    sink: &mut dyn Sink,
    progress: &Progress,
) -> Outcome<()> {
    super::warn_of_hidden_companions(edition, progress);
    let systems = CatalogueNames::of_each_system(edition);
    let files = FileNames {
        stem: unique_file_stem(edition.cluster),
    };

    let star_catalogue = sink.file(&format!("{}.stc", files.stem))?;
    write_in_batches(&systems, star_catalogue, progress, |batch, _, text| {
        for names in batch {
            stars::write(edition, names, text)?;
        }
        Ok(())
    })?;

    let body_catalogue = sink.file(&format!("{}.ssc", files.stem))?;
    write_in_batches(&systems, body_catalogue, progress, |batch, _, text| {
        for names in batch {
            planets::write(edition, names, &files, text)?;
        }
        Ok(())
    })?;

    write_rocks(rock, &files, sink, progress)?;
    for map in surfaces::MAPS.as_flattened() {
        let path = format!("{TEXTURES_FOLDER}/{}", files.texture(map.name));
        sink.file(&path)?.write_all(map.jpeg)?;
    }
    Ok(())
}

fn write_rocks(
    rock: &Rock,
    files: &FileNames,
    sink: &mut dyn Sink,
    progress: &Progress,
) -> Outcome<()> {
    let first = rock.shape.with_mesh_within(MOST_ROCK_SLICES);
    let surface = rock.surface.at_most(MOST_ROCK_MAP_WIDTH);
    for index in 0..ROCK_SHAPES {
        let shape = if index == 0 {
            first.clone()
        } else {
            first.rearranged(first.seed.wrapping_add(index as u64))
        };
        let (solid, maps) = surface.solid(&shape, progress)?;
        let names = MapNames::new(&files.rock_stem(index), &surface, &shape);
        let map_files = maps.into_files(GreenAxis::Down)?;
        map_files.write(&format!("{TEXTURES_FOLDER}/"), &names, sink)?;

        let out = sink.file(&format!("{MODELS_FOLDER}/{}", files.rock_mesh(index)))?;
        cmod::write_binary(&solid, &names.material(), out, progress)?;
    }
    Ok(())
}
