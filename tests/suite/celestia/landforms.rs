//! What each landform does to the shape, and where landforms go in exports.

use std::collections::HashSet;

use glam::Vec3;
use starwright::base::progress::Progress;
use starwright::base::scene::{Bounds, Mesh};
use starwright::formats::celestia::landforms::{LandformKind, direction_at, in_view};
use starwright::formats::celestia::terrain::{FeatureKind, Ground, Terrain};
use starwright::formats::celestia::{PRESETS, ShapeRecipe, family, indexed_volume};

use super::even_mesh::even_mesh;
use super::{asteroid, ball_with, mesh_of};
use crate::support::{Scratch, files_in};

fn recipe(notes: &[&str]) -> ShapeRecipe {
    asteroid(ball_with(notes)).recipe()
}

/// How far a ball's surface is from its centre, at a latitude and longitude.
fn radius_at(terrain: &Terrain, latitude: f32, longitude: f32) -> f32 {
    let ground = terrain.ground().nearest(direction_at(latitude, longitude));
    terrain.point(&ground).length()
}

fn terrain(notes: &[&str]) -> Terrain {
    Terrain::new(&recipe(notes)).unwrap()
}

#[test]
fn a_file_without_landforms_gives_celestias_own_mesh() {
    let potato = asteroid(PRESETS[0].text);
    let mesh = potato.recipe().mesh(&Progress::default()).unwrap();
    assert_eq!(mesh, Mesh::Grid(mesh_of(&potato.model, 0)));
}

#[test]
fn a_crater_has_a_bowl_and_a_rim_which_wear_softens() {
    let crater = "crater latitude 30 longitude -49 radius 0.2 depth 0.4 rim 0.1";
    let fresh = terrain(&[&format!("{crater} wear 0")]);
    let worn = terrain(&[&format!("{crater} wear 1")]);

    let floor = |terrain| radius_at(terrain, 30.0, -49.0);
    let rim = |terrain| radius_at(terrain, 41.6, -49.0);
    assert!((floor(&fresh) - 0.92).abs() < 1e-3);
    assert!((1.015..1.02).contains(&rim(&fresh)));
    assert!(floor(&fresh) < floor(&worn) && floor(&worn) < 1.0 && rim(&worn) < rim(&fresh));
    assert!((radius_at(&fresh, 30.0, 49.0) - 1.0).abs() < 1e-5);
}

#[test]
fn a_ridge_raises_the_equator_and_a_boulder_its_site() {
    let terrain = terrain(&[
        "ridge height 0.1",
        "boulder latitude -70 radius 0.1 height 1",
    ]);
    assert!((radius_at(&terrain, 0.0, 123.0) - 1.1).abs() < 1e-4);
    assert!((radius_at(&terrain, 70.0, 0.0) - 1.0).abs() < 1e-4);
    assert!(radius_at(&terrain, -70.0, 0.0) > 1.08);
}

#[test]
fn a_lobe_makes_a_neck_which_its_blend_fills() {
    let neck_of = |blend: f32| {
        let lobe = format!("lobe x 1.5 blend {blend}");
        let mesh = even_mesh(recipe(&[&lobe]), 20_000);
        assert!((Bounds::of(&mesh.positions).extents().x - 3.1).abs() < 0.01);

        let near_the_joint = mesh
            .positions
            .iter()
            .filter(|[x, ..]| (0.9..1.0).contains(x));
        near_the_joint
            .map(|[_, y, z]| y.hypot(*z))
            .fold(f32::MAX, f32::min)
    };
    assert!(neck_of(0.05) < 0.35 && neck_of(0.8) > neck_of(0.05) + 0.1);
}

/// The radii of the features of one kind that a survey of the whole ground meets, largest first.
fn surveyed(note: &str, kind: FeatureKind) -> Vec<f32> {
    let terrain = terrain(&[note]);
    let mut radii = HashSet::new();
    for point in even_mesh(recipe(&[]), 20_000).positions {
        terrain.sample(&terrain.ground().nearest(point.into()), |near| {
            assert_eq!(near.kind, kind);
            radii.insert(near.radius.to_bits());
        });
    }
    let mut radii: Vec<f32> = radii.into_iter().map(f32::from_bits).collect();
    radii.sort_by(|first, second| second.total_cmp(first));
    radii
}

#[test]
fn scattered_sizes_follow_the_power_law() {
    let craters = surveyed("craters count 100 largest 0.4", FeatureKind::Crater);
    let boulders = surveyed("boulders count 80 largest 0.2", FeatureKind::Boulder);
    assert_eq!((craters.len(), boulders.len()), (100, 80));
    assert!((craters[0] / craters[3] - 2.0).abs() < 1e-4);
    assert!((boulders[0] / boulders[7] - 2.0).abs() < 1e-4);
}

#[test]
fn grooves_only_cut_into_the_ground() {
    let mesh = even_mesh(recipe(&["grooves width 0.1"]), 20_000);
    let radii = mesh
        .positions
        .iter()
        .map(|&point| Vec3::from(point).length());
    assert!(radii.clone().all(|radius| radius < 1.0001));
    assert!(radii.filter(|&radius| radius < 0.995).count() > 200);
}

/// Users keep these notes in their files, so the numbers here must never change.
#[test]
fn stored_landforms_keep_their_shape() {
    let mut recipe = recipe(&[
        "noise-seed 5",
        "lobe x 1.1 y 0.2 turn 20 tilt 10 roll 30 width 0.4",
        "ridge",
        "crater latitude 10 longitude 20",
        "boulder longitude 170 on-lobe 1",
        "craters",
        "boulders",
        "grooves",
    ]);
    recipe.model.feature_height = 0.2;
    recipe.model.octaves = 4.0;

    let fingerprint = |recipe: &ShapeRecipe| {
        let terrain = Terrain::new(recipe).unwrap();
        let mut sum = 0.0;
        for step in 0..2000 {
            let direction = direction_at((step % 161 - 80) as f32, (step * 7) as f32);
            let point = terrain.point(&terrain.ground().nearest(1.2 * direction));
            sum += f64::from(point.length()) * f64::from(step % 7 - 3);
        }
        format!("{sum:.3}")
    };
    assert_eq!(
        [fingerprint(&recipe), fingerprint(&recipe.varied(9))],
        ["-6.418", "-3.283"]
    );
}

#[test]
fn fitting_to_dimensions_counts_the_lobes() {
    let mut recipe = recipe(&["lobe x 1.3 z 0.3", "craters count 50", "triangles 5000"]);
    recipe.model = recipe.fitted(Vec3::new(34.0, 11.0, 17.0)).unwrap().model;
    let extents = Bounds::of(&even_mesh(recipe, 5000).positions).extents();
    let km = extents / extents.x * 34.0;
    assert!(km.abs_diff_eq(Vec3::new(34.0, 11.0, 17.0), 0.05), "{km}");
}

#[test]
fn fitting_to_dimensions_counts_the_boulders_of_a_fine_mesh() {
    let itokawa = PRESETS.iter().find(|preset| preset.name == "itokawa");
    let mut recipe = asteroid(itokawa.unwrap().text).recipe();
    let wanted = Vec3::new(34.0, 11.0, 11.0);
    recipe.model = recipe.fitted(wanted).unwrap().model;
    let extents = Bounds::of(recipe.mesh(&Progress::default()).unwrap().positions()).extents();
    let km = extents / extents.x * wanted.x;
    assert!((km / wanted).abs_diff_eq(Vec3::ONE, 1e-3), "{km}");
}

#[test]
fn a_new_or_copied_field_does_not_lie_on_another() {
    let fields = recipe(&["boulders seed 2", "boulders", "boulders seed 1"]).landforms;
    let copy = fields[1].offset_copy(&fields);
    assert!(!fields.contains(&copy));

    let left = recipe(&["boulders seed 1"]).landforms;
    let ground = Ground::new([1.0; 3], &left);
    let added = in_view(LandformKind::BoulderField, &left, &ground, Vec3::Z);
    assert_ne!(added, left[0]);
}

#[test]
fn each_member_of_a_family_has_landforms_of_its_own() {
    let first = asteroid(ball_with(&[
        "lobe x 1.58 blend 0.05",
        "crater",
        "family 30",
    ]));
    let shapes: Vec<ShapeRecipe> = family::members(&first).map(|member| member.shape).collect();
    assert_eq!(shapes[0], first.recipe());

    for pair in shapes.windows(2) {
        assert_ne!(pair[0].landforms[1], pair[1].landforms[1]);
        let ground = Ground::new(pair[1].model.size, &pair[1].landforms);
        assert_eq!(ground.first_loose_lobe(), None);
    }
    let volumes = [1, 2].map(|index| indexed_volume(&even_mesh(shapes[index].clone(), 500)));
    assert_ne!(volumes[0], volumes[1]);
}

/// The sizes of an add-on's CMOD files, after checking that no two are alike.
fn model_sizes(folder: &Scratch, addon: &str) -> Vec<usize> {
    let names = files_in(&folder.path(&format!("{addon}/models")));
    let models = names.iter();
    let models: HashSet<Vec<u8>> = models
        .map(|name| folder.bytes(&format!("{addon}/models/{name}")))
        .collect();
    assert_eq!(models.len(), names.len());
    models.iter().map(Vec::len).collect()
}

#[test]
fn a_clusters_belts_have_the_landforms_of_their_model() {
    let folder = Scratch::new();
    folder.write(
        "rock.cms",
        ball_with(&["lobe x 1.3", "triangles 200", "resolution 256"]),
    );
    folder.run("new cluster -o reach.json").exits(0);
    folder
        .run("set reach.json /celestia/asteroid_model rock.cms")
        .exits(0);
    folder
        .run("export reach.json -o addon --format addon")
        .exits(0);

    // The bare ball has 420 vertices of 32 bytes, and would be the same under every seed.
    let sizes = model_sizes(&folder, "addon");
    assert!(sizes.len() == 4 && sizes.iter().all(|&size| size < 420 * 32));
}

#[test]
fn an_add_on_with_cms_models_says_what_it_cannot_carry() {
    let folder = Scratch::new();
    let notes = ["lobe x 1.3", "crater", "craters count 1200"];
    folder.write("rock.cms", ball_with(&notes));
    folder
        .run("export rock.cms -o addon --format addon-cms --resolution 256")
        .exits(0)
        .says("cannot carry the landforms (1 lobe, 1,201 craters)");
    assert_eq!(folder.text("addon/models/rock.cms"), ball_with(&[]));
}

#[test]
fn a_placed_crater_keeps_its_outline_when_an_earlier_one_is_deleted() {
    let heights = |notes: &[&str]| {
        let terrain = Terrain::new(&recipe(notes)).unwrap();
        let longitudes = (70..110).map(|degrees| direction_at(3.0, degrees as f32));
        Vec::from_iter(longitudes.map(|at| terrain.point(&terrain.ground().nearest(at))))
    };
    let kept = "crater longitude 90 seed 1";
    assert_eq!(heights(&["crater longitude -90", kept]), heights(&[kept]));
    assert_ne!(heights(&["crater longitude 90"]), heights(&[kept]));
}

#[test]
fn dimensions_that_the_landforms_rule_out_are_refused() {
    let folder = Scratch::new();
    folder.write(
        "rock.cms",
        ball_with(&["triangles 2000", "ridge height 0.3"]),
    );
    folder
        .run("export rock.cms -o flat.stl --dimensions 12x12x1")
        .exits(1)
        .says("the nearest is");
}
