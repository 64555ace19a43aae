//! Keeps a normal map from shading the poles of an even mesh that is mapped as a globe.
//!
//! Such a mesh has no vertex at either pole. The triangles there each span much of the map's width,
//! and overlap in it, so they would be lit by one another's normals and show as shards.

use image::{Rgba, RgbaImage};

use crate::base::scene::{Mesh, Vec3};
use crate::formats::celestia::terrain::eased;

/// A triangle that spans more of the map's width than this lies on a pole, or beside one.
const POLAR_SPAN: f32 = 0.2;
/// The detail returns over this share of the cap's own size.
const FADE: f32 = 0.5;
/// The texel that leaves the mesh's own normal as it is.
const FLAT: Rgba<u8> = Rgba([128, 128, 255, 255]);

pub(super) fn flatten(normals: &mut RgbaImage, mesh: &Mesh) {
    let cap = cap_height(mesh);
    let height = normals.height() as f32;
    for (row, texels) in normals.rows_mut().enumerate() {
        let from_pole = distance_from_pole((row as f32 + 0.5) / height);
        if from_pole >= cap * (1.0 + FADE) {
            continue;
        }
        let detail = eased((from_pole / cap - 1.0) / FADE);
        for texel in texels {
            for (channel, flat) in texel.0.iter_mut().zip(FLAT.0) {
                let slope = f32::from(*channel) - f32::from(flat);
                *channel = (f32::from(flat) + detail * slope).round() as u8;
            }
        }
    }
}

/// How far the polar triangles reach from the poles, as a share of the map's height.
fn cap_height(mesh: &Mesh) -> f32 {
    let mut cap: f32 = 0.0;
    mesh.for_each_triangle(0..mesh.triangle_count(), |triangle| {
        let uvs = triangle.map(|vertex| mesh.uv(vertex as usize));
        let us = Vec3::from(uvs.map(|[u, _]| u));
        if us.max_element() - us.min_element() > POLAR_SPAN {
            let distances = Vec3::from(uvs.map(|[_, v]| distance_from_pole(v)));
            cap = cap.max(distances.max_element());
        }
    });
    cap
}

fn distance_from_pole(v: f32) -> f32 {
    v.min(1.0 - v)
}
