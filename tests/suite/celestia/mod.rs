//! Tests of `celestia`.

mod catalogue;
mod formats;
mod mesh;

use starwright::celestia::{Model, Noise};
use starwright::progress::Progress;
use starwright::scene::GridMesh;

const POTATO: Model = Model {
    size: [1.0, 0.6, 0.75],
    noise_offset: [3.0, -4.0, 5.0],
    feature_height: 0.3,
    octaves: 3.0,
    slices: 37.0,
    rings: 22.0,
};

fn mesh_of(model: &Model, seed: u64) -> GridMesh {
    let noise = Noise::from_seed(seed);
    model.mesh(&noise, &Progress::default()).unwrap()
}
