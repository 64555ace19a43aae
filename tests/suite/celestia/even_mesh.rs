//! The mesh of `--triangles`: closed, even, and of the size that was asked for.

use std::collections::HashMap;
use std::process::Command;

use glam::Vec3;
use proptest::prelude::*;
use starwright::base::progress::Progress;
use starwright::base::scene::{Bounds, IndexedMesh, Mesh};
use starwright::formats::celestia::{CmsModel, PRESETS, ShapeRecipe, indexed_volume, volume};

use super::{POTATO, asteroid, ball_with, mesh_of};
use crate::support::{Scratch, seeded, shared_path};

const REAL_BODIES: [&str; 5] = ["bennu", "itokawa", "eros", "phobos", "arrokoth"];

pub fn even_mesh(mut recipe: ShapeRecipe, triangles: u32) -> IndexedMesh {
    recipe.triangles = Some(triangles);
    match recipe.mesh(&Progress::default()).unwrap() {
        Mesh::Indexed(mesh) => mesh,
        Mesh::Grid(_) => panic!("a count of triangles must give an even mesh"),
    }
}

fn corners(mesh: &IndexedMesh) -> impl Iterator<Item = [Vec3; 3]> {
    let triangles = mesh.triangles.iter();
    triangles.map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize].into()))
}

/// Each edge is used once in each direction, and few meet at any vertex.
fn assert_closed_without_poles(mesh: &IndexedMesh) {
    let mut edges = HashMap::new();
    let mut degrees = HashMap::new();
    for triangle in corners(mesh) {
        let [a, b, c] = triangle.map(|corner| corner.to_array().map(f32::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from, to)).or_insert(0) += 1;
            *degrees.entry(from).or_insert(0) += 1;
        }
    }
    for (&(from, to), &count) in &edges {
        assert_eq!((count, edges.get(&(to, from))), (1, Some(&1)));
    }
    assert_eq!(degrees.len(), mesh.triangles.len() / 2 + 2);
    assert!(degrees.values().all(|&degree| degree <= 8));
}

fn smallest_angle(mesh: &IndexedMesh) -> f32 {
    let mut smallest = f32::MAX;
    for [a, b, c] in corners(mesh) {
        for (corner, left, right) in [(a, b, c), (b, c, a), (c, a, b)] {
            smallest = smallest.min((left - corner).angle_between(right - corner));
        }
    }
    smallest.to_degrees()
}

/// The ratio of large triangles to small ones, leaving out a hundredth at each end.
fn spread_of_areas(mesh: &IndexedMesh) -> f32 {
    let mut areas: Vec<f32> = corners(mesh)
        .map(|[a, b, c]| (b - a).cross(c - a).length())
        .collect();
    areas.sort_by(f32::total_cmp);
    areas[areas.len() * 99 / 100] / areas[areas.len() / 100]
}

#[test]
fn every_preset_gives_a_closed_mesh_without_slivers() {
    for preset in PRESETS {
        let mesh = even_mesh(asteroid(preset.text).recipe(), 20_000);
        let name = preset.name;
        assert!((15_000..=20_000).contains(&mesh.triangles.len()), "{name}");
        assert_closed_without_poles(&mesh);

        let angle = smallest_angle(&mesh);
        let spread = spread_of_areas(&mesh);
        assert!(angle > 12.0 && spread < 5.0, "{name}: {angle}°, {spread}");
    }
}

#[test]
fn sharp_necks_small_lobes_and_thin_rims_are_followed_without_slivers() {
    for (size, notes, length) in [
        ([1.0; 3], &["lobe x 1.58 blend 0.1"][..], 3.18),
        (
            [1.0; 3],
            &["lobe x 1.15 y 0.3 length 0.3 height 0.3 width 0.3"],
            2.45,
        ),
        ([1.0, 0.05, 1.0], &[], 2.0),
        ([1.0, 0.05, 0.05], &[], 2.0),
    ] {
        let mut recipe = asteroid(ball_with(notes)).recipe();
        recipe.model.size = size;
        let mesh = even_mesh(recipe, 20_000);
        assert!(smallest_angle(&mesh) > 12.0, "{size:?} {notes:?}");
        assert!((Bounds::of(&mesh.positions).extents().x - length).abs() < 0.02);
    }
}

#[test]
fn the_thin_triangles_of_a_crowded_neck_are_mended() {
    let mut recipe = asteroid(ball_with(&[
        "lobe x -1.38 y 0.25 z -0.16 length 0.7 height 0.86 width 0.56 turn -76.85 tilt 54.47 \
         roll 32.25 blend 0.24",
        "lobe x -0.96 y -1.29 z -0.05 length 0.66 height 0.8 width 0.69 turn 65.77 tilt 8.36 \
         roll -66.54 blend 0.33",
    ]))
    .recipe();
    recipe.model.size = [1.0, 0.97, 0.97];

    let mesh = even_mesh(recipe, 20_000);
    // As the box lies on this body, before any mending, the angle is under 5°.
    assert!(smallest_angle(&mesh) > 8.0, "{}°", smallest_angle(&mesh));
    assert_closed_without_poles(&mesh);
}

#[test]
fn without_landforms_it_has_the_shape_of_celestias_grid() {
    for size in [POTATO.size, [-1.0, 0.6, 0.75]] {
        let fine = CmsModel {
            size,
            slices: 400.0,
            rings: 201.0,
            ..POTATO
        };
        let grid = mesh_of(&fine, 7);
        let even = even_mesh(ShapeRecipe::of_model(fine, 7), 20_000);
        assert!((indexed_volume(&even) / volume(&grid) - 1.0).abs() < 2e-3);

        // The texture coordinates say which of the grid's vertices is the nearest.
        for (position, [u, v]) in even.positions.iter().zip(&even.uvs) {
            let column = ((1.0 - u).rem_euclid(1.0) * 400.0).round() as usize;
            let row = ((1.0 - v) * 200.0).round() as usize;
            let nearest = Vec3::from(grid.positions[row * grid.columns + column]);
            assert!(nearest.distance((*position).into()) < 0.02);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_body_is_closed_and_faces_outward_at_any_count(
        triangles in 48_u32..6000,
        size in prop::array::uniform3(0.3_f32..1.0),
        centre in prop::array::uniform3(-0.8_f32..0.8),
        length in 0.5_f32..1.2,
        turn in -90..90,
    ) {
        let [x, y, z] = centre;
        let lobe = format!("lobe x {x} y {y} z {z} length {length} turn {turn}");
        let mut recipe = asteroid(ball_with(&[&lobe, "craters count 200"])).recipe();
        recipe.model.size = size;

        let mesh = even_mesh(recipe, triangles);
        let count = mesh.triangles.len() as u32;
        prop_assert!(count <= triangles && 4 * count >= 3 * triangles);
        assert_closed_without_poles(&mesh);
        let signed_volume: f32 = corners(&mesh).map(|[a, b, c]| a.dot(b.cross(c))).sum();
        prop_assert!(signed_volume > 0.0);
    }
}

#[test]
fn the_flag_takes_effect_or_is_refused() {
    let folder = Scratch::new();
    folder.write("rock.cms", ball_with(&[]));
    folder
        .run("export rock.cms -o rock.stl --triangles 1000")
        .exits(0);
    let count = (folder.bytes("rock.stl").len() - 84) / 50;
    assert!((750..=1000).contains(&count), "{count}");

    for count in [47, 8_000_001] {
        let command = format!("export rock.cms -o other.stl --triangles {count}");
        folder.run(&command).exits(1).says("from 48 to 8000000");
    }
    folder
        .run("export rock.cms -o addon --format addon-cms --triangles 1000")
        .exits(2)
        .says("--triangles has no effect");
}

#[test]
fn the_real_bodies_are_short_recipes() {
    let folder = Scratch::new();
    for name in REAL_BODIES {
        let command = format!("new cms -o {name}.cms --preset {name}");
        folder.run(&command).exits(0);
        assert!(folder.bytes(&format!("{name}.cms")).len() < 6000);
    }
}

#[test]
#[ignore = "needs ../shared and Python"]
fn the_real_bodies_share_their_volume_with_the_spacecraft_models() {
    let folder = Scratch::new();
    for name in REAL_BODIES {
        let new = format!("new cms -o {name}.cms --preset {name}");
        let export = format!("export {name}.cms -o {name}.obj --triangles 20000 --resolution 256");
        folder.run(&new).exits(0);
        folder.run(&export).exits(0);

        let output = Command::new("python3")
            .arg(shared_path("../tools/likeness.py"))
            .arg(folder.path(&format!("{name}.obj")))
            .arg(name)
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let likeness: f64 = printed.trim().parse().unwrap();
        assert!(likeness >= 0.92, "{name}: {likeness}");
    }
}
