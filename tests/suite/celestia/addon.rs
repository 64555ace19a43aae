//! Add-ons, families, and fitting a model to real dimensions.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use starwright::base::progress::{Failure, Outcome, Progress};
use starwright::base::scene::Bounds;
use starwright::base::writers::MemorySink;
use starwright::formats::celestia::addon::ModelFile;
use starwright::formats::celestia::{Asteroid, CmsModel, PRESETS, ShapeRecipe, family};

use super::formats::ReadBack;
use super::{POTATO, addon_of, asteroid, mesh_of, read, source, with_notes};

fn noted(notes: &[&str]) -> Asteroid {
    let model = "SphereDisplacementMesh { Size [1 0.6 0.7] FeatureHeight 0.3 }";
    asteroid(with_notes(notes, model))
}

fn files(asteroid: &Asteroid, file: ModelFile) -> Outcome<BTreeMap<String, Vec<u8>>> {
    let mut sink = MemorySink::default();
    addon_of(asteroid, file).write(&mut sink, &Progress::default())?;
    Ok(sink.0)
}

#[test]
fn an_add_on_holds_the_chosen_shape_its_texture_and_its_entry() {
    let eros = noted(&[
        "name 433 \"Éros\"",
        "noise-seed 9",
        "radius 17",
        "orbit-radius 4",
        "rotation 5.27",
    ]);
    let files = files(&eros, ModelFile::Cmod).unwrap();
    let names: Vec<_> = files.keys().collect();
    assert_eq!(
        names,
        [
            "433-eros-0613d8.ssc",
            "models/433-eros-0613d8.cmod",
            "textures/medres/433-eros-0613d8-normal.png",
            "textures/medres/433-eros-0613d8.png"
        ]
    );
    ReadBack::binary_cmod(&files["models/433-eros-0613d8.cmod"])
        .assert_is(&mesh_of(&eros.model, 9));
    let entry: Vec<_> = str::from_utf8(&files["433-eros-0613d8.ssc"])
        .unwrap()
        .split_whitespace()
        .collect();
    let entry = entry.join(" ");
    let (start, end) = entry.split_once(" MeanAnomaly ").unwrap();
    assert_eq!(
        start,
        r#""433 \"Éros\"" "Sol" { Class "asteroid" Mesh "433-eros-0613d8.cmod" Albedo 0.22 LunarLambert 0.5 Radius 17 EllipticalOrbit { Period 8 SemiMajorAxis 4"#
    );
    assert!(end.ends_with(" } UniformRotation { Period 5.27 } }"));
}

#[test]
fn two_add_ons_on_the_usual_orbit_start_at_different_places() {
    let orbit = |name: &str| {
        let files = files(&noted(&[&format!("name {name}")]), ModelFile::Cms).unwrap();
        let entry = str::from_utf8(&files[&format!("{name}.ssc")]).unwrap();
        entry.split_once("EllipticalOrbit").unwrap().1.to_owned()
    };
    assert_ne!(orbit("ida"), orbit("dia"));
}

#[test]
fn an_exported_cms_keeps_its_comments_and_loads_in_both_versions() {
    let text = "\u{FEFF}# starwright: radius 3\n# By me\nSphereDisplacementMesh { Size <km> [-1 0.50 1] Rings 0 }";
    let files = files(&asteroid(text), ModelFile::Cms).unwrap();
    let cms = str::from_utf8(&files["models/rock.cms"]).unwrap();
    assert_eq!(
        cms,
        "# By me\nSphereDisplacementMesh { Size [1 0.50 1] Rings 3 }"
    );
}

#[test]
fn a_family_is_different_bodies_in_one_belt_and_the_same_each_time() {
    let family = noted(&["family 5", "orbit-radius 3", "belt-width 10"]);
    // Each has a model and colours of its own, and with a CMOD also a normal map.
    for (file, files_each) in [(ModelFile::Cmod, 3), (ModelFile::Cms, 2)] {
        let written = files(&family, file).unwrap();
        assert_eq!(
            written.values().collect::<BTreeSet<_>>().len(),
            5 * files_each + 1
        );
        assert_eq!(written, files(&family, file).unwrap());
        let catalogue = str::from_utf8(&written["rock.ssc"]).unwrap();
        for (path, bytes) in &written {
            let Some(model) = path.strip_prefix("models/") else {
                continue;
            };
            assert!(catalogue.contains(&format!("Mesh \"{model}\"")));
            assert!(file == ModelFile::Cmod || read(&source(bytes)).1.is_empty());
        }
    }
    for member in family::members(&family) {
        assert!((2.85..=3.15).contains(&member.orbit.semi_major_axis) && member.radius_km <= 10.0);
        let kepler = member.orbit.period.powi(2) / member.orbit.semi_major_axis.powi(3);
        assert!((kepler - 1.0).abs() < 1e-3);
    }
}

#[test]
fn a_family_too_large_for_any_disk_is_refused_at_once() {
    let mut family = noted(&["family 10000"]);
    family.model.slices = 1000.0;
    family.model.rings = 1000.0;
    let outcome = files(&family, ModelFile::Cmod);
    assert!(matches!(outcome, Err(Failure::Refused(why)) if why.contains("16 GiB")));
}

#[test]
fn a_fitted_model_has_the_wanted_proportions() {
    let plain = PRESETS.iter().map(|preset| asteroid(preset.text));
    let plain = plain.filter(|asteroid| asteroid.landforms.is_empty());
    let models = plain.map(|asteroid| asteroid.model);
    let mirrored = CmsModel {
        size: [-2.0, 1.0, 1.5],
        ..POTATO
    };
    for model in models.chain([mirrored]) {
        for wanted in [[34.0, 11.0, 11.0], [5.0, 5.0, 5.0], [1.0, 40.0, 20.0]].map(Vec3::from) {
            let fitted = ShapeRecipe::of_model(model, 3)
                .fitted(wanted)
                .unwrap()
                .model;
            let extents = Bounds::of(&mesh_of(&fitted, 3).positions).extents();
            let ratio = extents / extents.max_element() * wanted.max_element() / wanted;
            assert!(ratio.abs_diff_eq(Vec3::ONE, 1e-3), "{fitted:?}: {ratio}");
        }
    }
}
