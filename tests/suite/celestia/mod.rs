//! Tests of `celestia`.

mod addon;
mod addon_choices;
mod catalogue;
mod command_line;
mod editor;
mod even_mesh;
mod extremes;
mod formats;
mod landform_editor;
mod landform_notes;
mod landforms;
mod mesh;
mod notes;
mod pictures;
mod reading;
mod surface;
mod traps;

use starwright::base::progress::Progress;
use starwright::base::scene::{GridMesh, IndexedMesh};
use starwright::base::syntax::{Diagnostic, Dialect, Source};
use starwright::formats::celestia::addon::{Addon, Contents, ModelFile};
use starwright::formats::celestia::{self, Asteroid, CmsModel, Noise};

const POTATO: CmsModel = CmsModel {
    size: [1.0, 0.6, 0.75],
    noise_offset: [3.0, -4.0, 5.0],
    feature_height: 0.3,
    octaves: 3.0,
    slices: 37.0,
    rings: 22.0,
};

fn mesh_of(model: &CmsModel, seed: u64) -> GridMesh {
    let noise = Noise::from_seed(seed);
    model.mesh(&noise, &Progress::default()).unwrap()
}

/// The same surface, with its triangles and texture coordinates listed.
fn as_indexed(grid: &GridMesh) -> IndexedMesh {
    IndexedMesh {
        positions: grid.positions.clone(),
        normals: grid.normals.clone(),
        uvs: (0..grid.positions.len())
            .map(|vertex| grid.uv(vertex))
            .collect(),
        triangles: grid.triangles().collect(),
        ..IndexedMesh::default()
    }
}

fn source(text: impl AsRef<[u8]>) -> Source {
    Source::in_dialect(text.as_ref(), Dialect::Celestia)
}

/// The document, unless its syntax is broken, and all its problems.
fn read(source: &Source) -> (Option<Asteroid>, Vec<Diagnostic>) {
    let mut problems = source.problems().clone();
    let asteroid = source
        .root()
        .map(|root| celestia::read(root, &mut problems));
    (asteroid, problems.into_sorted())
}

fn asteroid(text: impl AsRef<[u8]>) -> Asteroid {
    read(&source(text)).0.unwrap()
}

/// An add-on called `rock`, with the smallest maps.
fn addon_of(asteroid: &Asteroid, file: ModelFile) -> Addon {
    Addon {
        asteroid: asteroid.clone(),
        document_name: "rock".to_owned(),
        surface: asteroid.notes.surface(None).at_most(256),
        file,
        contents: Contents::Chosen,
    }
}

fn with_notes(notes: &[&str], model: &str) -> String {
    let mut text = String::new();
    for note in notes {
        text += &format!("# starwright: {note}\n");
    }
    text + model
}

/// The text of a ball without bumps that has these notes.
fn ball_with(notes: &[&str]) -> String {
    with_notes(notes, "SphereDisplacementMesh {}\n")
}
