//! Mesh files, read back by other people's readers where there are any.

use std::io::Cursor;

use glam::Vec3;
use starwright::base::progress::{Outcome, Progress};
use starwright::base::scene::{GridMesh, Mesh, RgbaImage};
use starwright::base::writers::{GlbModel, Solid, Texture, write_glb, write_obj, write_stl};
use starwright::formats::celestia::{CmsModel, ShapeRecipe, cmod, volume};

use super::{POTATO, as_indexed, mesh_of};

/// What a reader found: position, normal and texture coordinates, and three indices a triangle.
#[derive(Debug, PartialEq)]
pub struct ReadBack {
    pub vertices: Vec<[f32; 8]>,
    pub indices: Vec<u32>,
    /// Empty unless the file has them.
    pub tangents: Vec<Vec3>,
}

impl ReadBack {
    pub fn obj(mut file: &[u8]) -> Self {
        let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
        let options = tobj::LoadOptions::default();
        let (models, _) = tobj::load_obj_buf(&mut file, &options, no_materials).unwrap();
        let mesh = &models[0].mesh;
        let vertex = |at: usize| {
            let p = &mesh.positions[3 * at..];
            let n = &mesh.normals[3 * at..];
            let t = &mesh.texcoords[2 * at..];
            [p[0], p[1], p[2], n[0], n[1], n[2], t[0], 1.0 - t[1]]
        };
        Self {
            vertices: (0..mesh.positions.len() / 3).map(vertex).collect(),
            indices: mesh.indices.clone(),
            tangents: Vec::new(),
        }
    }

    pub fn glb(file: &[u8]) -> Self {
        let gltf = gltf::Gltf::from_slice(file).unwrap();
        let primitive = gltf.meshes().next().unwrap().primitives().next().unwrap();
        let reader = primitive.reader(|_| gltf.blob.as_deref());
        let vertices = reader
            .read_positions()
            .unwrap()
            .zip(reader.read_normals().unwrap());
        let vertices = vertices.zip(reader.read_tex_coords(0).unwrap().into_f32());
        Self {
            vertices: vertices
                .map(|((p, n), t)| [p[0], p[1], p[2], n[0], n[1], n[2], t[0], t[1]])
                .collect(),
            indices: reader.read_indices().unwrap().into_u32().collect(),
            tangents: reader
                .read_tangents()
                .into_iter()
                .flatten()
                .map(|it| Vec3::from_slice(&it))
                .collect(),
        }
    }

    pub fn binary_cmod(file: &[u8]) -> Self {
        assert!(file.starts_with(b"#celmodel_binary\xE9\x03\xEB\x03\x07\0"));
        // These codes declare a position, a normal and texture coordinates.
        let layout = b"\xF3\x03\0\0\x02\0\x03\0\x02\0\x05\0\x01\0";
        let mut start = memchr::memmem::find(file, layout).unwrap() + layout.len();
        let has_tangents = file[start..].starts_with(b"\x04\0\x02\0");
        let stride = if has_tangents { 11 } else { 8 };
        start += if has_tangents { 4 } else { 0 };
        assert!(file[start..].starts_with(b"\xF4\x03\xF5\x03"));
        start += 4;
        let count = words(&file[start..start + 4])[0] as usize;
        let (vertices, rest) = file[start + 4..].split_at(4 * stride * count);
        let group = rest
            .strip_prefix(b"\0\0")
            .unwrap()
            .strip_suffix(b"\xF2\x03")
            .unwrap();
        let floats: Vec<f32> = words(vertices).into_iter().map(f32::from_bits).collect();
        let group = words(group);
        assert_eq!(group[..2], [0, group.len() as u32 - 2]);
        Self::of_floats(&floats, stride, &group[2..])
    }

    /// Each vertex has `stride` floats. Any after the eighth are its tangent.
    fn of_floats(floats: &[f32], stride: usize, indices: &[u32]) -> Self {
        let vertices = floats.chunks_exact(stride);
        let with_tangents = vertices.clone().filter(|vertex| vertex.len() > 8);
        Self {
            vertices: vertices
                .map(|vertex| vertex[..8].try_into().unwrap())
                .collect(),
            indices: indices.to_vec(),
            tangents: with_tangents
                .map(|vertex| Vec3::from_slice(&vertex[8..]))
                .collect(),
        }
    }

    pub fn ascii_cmod(file: &[u8]) -> Self {
        let text = str::from_utf8(file).unwrap();
        assert!(text.starts_with("#celmodel__ascii"));
        let between = |start: &str, end: &str| {
            let inside = text.split_once(start).unwrap().1.split_once(end).unwrap().0;
            inside.split_whitespace()
        };
        let floats: Vec<f32> = between("vertices", "trilist")
            .map(|n| n.parse().unwrap())
            .collect();
        let indices: Vec<u32> = between("trilist 0", "end_mesh")
            .map(|n| n.parse().unwrap())
            .collect();
        let stride = if text.contains("tangent f3") { 11 } else { 8 };
        assert_eq!(floats[0] as usize * stride + 1, floats.len());
        assert_eq!(indices[0] as usize + 1, indices.len());
        Self::of_floats(&floats[1..], stride, &indices[1..])
    }

    /// The position, normal and texture coordinates at each corner of each triangle.
    fn corners(&self) -> impl Iterator<Item = [f32; 8]> {
        self.indices
            .iter()
            .map(|&index| self.vertices[index as usize])
    }

    pub fn assert_is(&self, mesh: &GridMesh) {
        assert_eq!(self.indices.len(), 3 * mesh.triangle_count());
        for (found, index) in self.corners().zip(mesh.triangles().flatten()) {
            let index = index as usize;
            assert_eq!(found[..3], mesh.positions[index]);
            assert_eq!(found[3..6], mesh.normals[index]);
            let [u, v] = mesh.uv(index);
            assert!(found[6] == u && (found[7] - v).abs() < 1e-6);
        }
    }
}

fn words(bytes: &[u8]) -> Vec<u32> {
    let (words, _) = bytes.as_chunks();
    words.iter().copied().map(u32::from_le_bytes).collect()
}

fn solid_of(model: &CmsModel) -> Solid {
    ShapeRecipe::of_model(*model, 5)
        .solid(&Progress::default())
        .unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>, &Progress) -> Outcome<()>) -> Vec<u8> {
    let mut file = Vec::new();
    write(&mut file, &Progress::default()).unwrap();
    file
}

fn glb_of(solid: &Solid, colours: &Texture) -> Vec<u8> {
    let model = GlbModel {
        name: "Rock",
        solid,
        radius_metres: 1.0,
        colours,
        normals: None,
    };
    written(|out, progress| write_glb(&model, out, progress))
}

/// The solid as it comes back from each format that has indices.
fn indexed_formats(solid: &Solid) -> [ReadBack; 4] {
    let obj = written(|out, progress| write_obj(solid, "a.mtl", out, progress));
    let glb = glb_of(solid, &Texture::generated(RgbaImage::new(2, 1)));
    let material = cmod::Material::default();
    let binary = written(|out, progress| cmod::write_binary(solid, &material, out, progress));
    let ascii = written(|out, progress| cmod::write_ascii(solid, &material, out, progress));
    [
        ReadBack::obj(&obj),
        ReadBack::glb(&glb),
        ReadBack::binary_cmod(&binary),
        ReadBack::ascii_cmod(&ascii),
    ]
}

fn stl_of(solid: &Solid) -> stl_io::IndexedMesh {
    let file = written(|out, progress| write_stl(solid, out, progress));
    stl_io::read_stl(&mut Cursor::new(file)).unwrap()
}

#[test]
fn an_indexed_mesh_is_written_in_every_format() {
    let grid = mesh_of(&POTATO, 5);
    let solid = Solid {
        mesh: Mesh::Indexed(as_indexed(&grid)),
        inside_out: false,
    };
    for found in indexed_formats(&solid) {
        found.assert_is(&grid);
    }

    // The repeated vertices of the seam and the poles must leave neither a gap nor a sliver.
    let stl = stl_of(&solid);
    stl.validate().unwrap();
    assert_eq!(stl.faces.len(), stl_of(&solid_of(&POTATO)).faces.len());
}

#[test]
fn every_format_holds_the_mesh() {
    let large = CmsModel {
        slices: 300.0,
        rings: 230.0,
        ..POTATO
    };
    for model in [POTATO, large] {
        let mesh = mesh_of(&model, 5);
        for found in indexed_formats(&solid_of(&model)) {
            found.assert_is(&mesh);
        }
    }
}

#[test]
fn the_stl_is_closed_and_has_the_volume_of_the_mesh() {
    let smallest = CmsModel {
        slices: 3.0,
        rings: 3.0,
        ..POTATO
    };
    let mirrored = CmsModel {
        size: [-1.0, 0.6, 0.75],
        ..POTATO
    };
    for model in [POTATO, smallest, mirrored] {
        let stl = stl_of(&solid_of(&model));
        stl.validate().unwrap();
        assert_eq!(
            stl.vertices.len() - stl.faces.len() / 2,
            2,
            "a sphere's Euler number"
        );
        let pyramids = stl.faces.iter().map(|face| {
            let [a, b, c] = face.vertices.map(|index| Vec3::from(stl.vertices[index].0));
            f64::from(a.dot(b.cross(c))) / 6.0
        });
        assert!((pyramids.sum::<f64>() / volume(&mesh_of(&model, 5)) - 1.0).abs() < 1e-5);
    }
}

#[test]
fn normals_and_triangles_face_outward_at_every_size() {
    let scales = [1e-25, 1e-6, 1.0, 500.0, 1e25];
    let signs = [
        [1.0, 1.0, 1.0],
        [-1.0, 1.0, 1.0],
        [-1.0, -1.0, 1.0],
        [-1.0; 3],
    ];
    for (scale, signs) in scales
        .into_iter()
        .flat_map(|scale| signs.map(|signs| (scale, signs)))
    {
        let model = CmsModel {
            size: (Vec3::from(POTATO.size) * Vec3::from(signs) * scale).into(),
            feature_height: 0.2 * scale,
            ..POTATO
        };
        for found in indexed_formats(&solid_of(&model)) {
            let corners: Vec<_> = found.corners().collect();
            for triangle in corners.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|corner| Vec3::from_slice(&corner) / scale);
                assert!((b - a).cross(c - a).dot(a) >= 0.0, "{model:?}");
                assert!(
                    Vec3::from_slice(&triangle[0][3..]).dot(a.normalize()) > 0.5,
                    "{model:?}"
                );
            }
        }
        let stl = stl_of(&solid_of(&model));
        for face in &stl.faces {
            let corner = Vec3::from(stl.vertices[face.vertices[0]].0) / scale;
            assert!(
                Vec3::from(face.normal.0).dot(corner.normalize()) > 0.5,
                "{model:?}"
            );
        }
    }
}

pub fn image_file(width: u32, height: u32, format: image::ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = image::DynamicImage::from(RgbaImage::new(width, height)).into_rgb8();
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn the_glb_carries_the_users_image_unchanged() {
    let jpeg = image_file(30, 15, image::ImageFormat::Jpeg);
    let texture = Texture::from_file(jpeg.clone()).unwrap();
    let file = glb_of(&solid_of(&POTATO), &texture);
    let gltf = gltf::Gltf::from_slice(&file).unwrap();
    let gltf::image::Source::View { view, mime_type } = gltf.images().next().unwrap().source()
    else {
        panic!("the image is not embedded");
    };
    assert_eq!(mime_type, "image/jpeg");
    assert_eq!(
        gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()],
        jpeg
    );
}

#[test]
fn unreadable_and_oversized_textures_are_refused_with_the_cause() {
    let png = |width| image_file(width, 2, image::ImageFormat::Png);
    let cases = [
        (b"GIF89a".to_vec(), "PNG or JPEG"),
        (png(64)[..50].to_vec(), "not a readable"),
        (png(8193), "8192"),
    ];
    for (file, cause) in cases {
        let error = Texture::from_file(file)
            .and_then(|texture| texture.pixels())
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(Texture::from_file(png(8192)).is_ok());
}

#[test]
fn maps_that_celestia_mishandles_become_opaque_rgb() {
    let mut see_through = Cursor::new(Vec::new());
    let image = RgbaImage::from_pixel(8, 4, image::Rgba([208, 64, 64, 9]));
    image
        .write_to(&mut see_through, image::ImageFormat::Png)
        .unwrap();
    let cmyk = std::fs::read(crate::support::case("celestia/cmyk.jpg")).unwrap();
    for file in [see_through.into_inner(), cmyk] {
        let texture = std::sync::Arc::new(Texture::from_file(file).unwrap())
            .plain()
            .unwrap();
        let written =
            image::load_from_memory_with_format(texture.file().unwrap(), image::ImageFormat::Png);
        let colour = written.unwrap().as_rgb8().unwrap()[(0, 0)].0;
        assert!(
            Vec3::from(colour.map(f32::from)).abs_diff_eq(Vec3::new(208.0, 64.0, 64.0), 4.0),
            "{colour:?}"
        );
    }
}
