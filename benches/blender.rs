//! An asteroid's mesh and maps, beside the same work in Blender: `cargo bench --bench blender`.
//!
//! Starwright does more than its peer. Its body has 2,000 craters, and it bakes the colours as well
//! as the normals. The two take turns, and each figure is the least of its runs. Without `blender`
//! on the path, only Starwright is timed.

#![allow(clippy::unwrap_used)]

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use starwright::base::progress::Progress;
use starwright::base::scene::Mesh;
use starwright::base::syntax::{Dialect, Problems, Source};
use starwright::formats::celestia::surface::{MapLayout, UnwrappedMesh};
use starwright::formats::celestia::{self, Asteroid};

const ROUNDS: usize = 3;
const RUNS_PER_ROUND: usize = 3;
const FINE_TRIANGLES: u32 = 1_310_720;
const COARSE_TRIANGLES: u32 = 20_480;

fn asteroid(craters: u32) -> Asteroid {
    let text = format!(
        "# starwright: craters count {craters}\n\
         SphereDisplacementMesh {{ Size [1 0.8 0.9] FeatureHeight 0.3 Octaves 8 }}"
    );
    let source = Source::in_dialect(text.as_bytes(), Dialect::Celestia);
    celestia::read(source.root().unwrap(), &mut Problems::default())
}

fn least_seconds<T>(work: impl Fn() -> T) -> f64 {
    let mut least = f64::INFINITY;
    for _ in 0..RUNS_PER_ROUND {
        let start = Instant::now();
        let made = black_box(work());
        least = least.min(start.elapsed().as_secs_f64());
        drop(made);
    }
    least
}

fn mesh(asteroid: &Asteroid, triangles: u32) -> UnwrappedMesh {
    UnwrappedMesh::new(
        &asteroid.recipe(),
        triangles,
        MapLayout::Faces,
        &Progress::default(),
    )
    .unwrap()
}

fn bake_seconds(asteroid: &Asteroid) -> f64 {
    let shape = asteroid.recipe();
    let surface = asteroid.notes.surface(None);
    let coarse = mesh(asteroid, COARSE_TRIANGLES);
    let mesh = Mesh::Indexed(coarse.mesh);
    least_seconds(|| {
        surface
            .bake(&shape, &mesh, Some(&coarse.ground), &Progress::default())
            .unwrap()
    })
}

/// The seconds that Blender takes for the mesh and for the bake. `None` if it is not installed.
fn blender_seconds() -> Option<[f64; 2]> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/blender.py");
    let arguments = ["--background", "--factory-startup", "--python", script];
    let output = Command::new("blender").args(arguments).output().ok()?;

    let text = String::from_utf8_lossy(&output.stdout);
    Some(["seconds for mesh ", "seconds for bake "].map(|label| {
        let figure = text.lines().find_map(|line| line.strip_prefix(label));
        figure.expect("Blender's script failed").parse().unwrap()
    }))
}

fn main() {
    let usual = asteroid(2000);
    let mut ours = [f64::INFINITY; 2];
    let mut theirs = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        ours[0] = ours[0].min(least_seconds(|| mesh(&usual, FINE_TRIANGLES)));
        ours[1] = ours[1].min(bake_seconds(&usual));
        for (least, seconds) in theirs
            .iter_mut()
            .zip(blender_seconds().into_iter().flatten())
        {
            *least = least.min(seconds);
        }
    }

    let names = ["1.3 million triangles", "2048 × 1024 maps"];
    for ((name, ours), theirs) in names.into_iter().zip(ours).zip(theirs) {
        print!("{name}: {:.0} ms", 1000.0 * ours);
        if theirs.is_finite() {
            print!(
                ", Blender {:.0} ms, {:.1} times as fast",
                1000.0 * theirs,
                theirs / ours
            );
        }
        println!();
    }

    let crowded = bake_seconds(&asteroid(20_000)) / ours[1];
    println!("The maps with ten times the craters: {crowded:.2} times as long");
}
