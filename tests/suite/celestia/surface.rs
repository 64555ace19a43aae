//! A body's generated maps, as other programs will read them from its exports.

use glam::{Vec2, Vec3};
use image::{ImageFormat, RgbImage};

use super::formats::{ReadBack, image_file};
use super::with_notes;
use crate::support::{Scratch, files_in};

const SMALL_MAPS: &str = "# starwright: resolution 256\n";
const BALL: &str = "SphereDisplacementMesh { }";
const POTATO: &str = "SphereDisplacementMesh { Size [1 0.6 0.7] FeatureHeight 0.3 Octaves 4 }";

fn folder_with(notes: &[&str], model: &str) -> Scratch {
    let folder = Scratch::new();
    folder.write(
        "rock.cms",
        SMALL_MAPS.to_owned() + &with_notes(notes, model),
    );
    folder
}

fn image_in(file: &[u8]) -> RgbImage {
    image::load_from_memory(file).unwrap().into_rgb8()
}

fn texel_at(image: &RgbImage, uv: Vec2) -> Vec3 {
    let x = (uv.x * image.width() as f32) as u32 % image.width();
    let y = ((uv.y * image.height() as f32) as u32).min(image.height() - 1);
    Vec3::from(image[(x, y)].0.map(f32::from)) / 255.0
}

/// The middle of a triangle.
struct Spot {
    position: Vec3,
    normal: Vec3,
    tangent: Vec3,
    uv: Vec2,
}

fn spots(mesh: &ReadBack) -> Vec<Spot> {
    let (triangles, _) = mesh.indices.as_chunks::<3>();
    let spot_of = |triangle: &[u32; 3]| {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let mean = |at: usize| {
            corners
                .iter()
                .map(|it| Vec3::from_slice(&it[at..]))
                .sum::<Vec3>()
                / 3.0
        };
        let tangents = triangle.iter().map(|&index| mesh.tangents[index as usize]);
        Spot {
            position: mean(0),
            normal: mean(3).normalize(),
            tangent: tangents.sum::<Vec3>().normalize(),
            uv: corners
                .iter()
                .map(|it| Vec2::from_slice(&it[6..]))
                .sum::<Vec2>()
                / 3.0,
        }
    };
    triangles.iter().map(spot_of).collect()
}

/// The mean angle between the normals of a fine mesh of a ball and those that `normal_at` gives.
fn error_degrees(coarse: &ReadBack, fine: &ReadBack, normal_at: impl Fn(&Spot) -> Vec3) -> f32 {
    let directions: Vec<Vec3> = fine
        .vertices
        .iter()
        .map(|it| Vec3::from_slice(it).normalize())
        .collect();
    let mut angles = Vec::new();
    for spot in spots(coarse).iter().step_by(7) {
        let nearness = directions
            .iter()
            .map(|direction| direction.dot(spot.position));
        let (nearest, _) = nearness
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap();
        let true_normal = Vec3::from_slice(&fine.vertices[nearest][3..]);
        angles.push(normal_at(spot).angle_between(true_normal).to_degrees());
    }
    angles.iter().sum::<f32>() / angles.len() as f32
}

/// `green_sign` is 1 where green points along the normal's product with the tangent.
fn mapped_normal(spot: &Spot, map: &RgbImage, green_sign: f32) -> Vec3 {
    let shares = texel_at(map, spot.uv) * 2.0 - 1.0;
    let bitangent = spot.normal.cross(spot.tangent) * green_sign;
    spot.tangent * shares.x + bitangent * shares.y + spot.normal * shares.z
}

fn embedded_images(glb: &[u8]) -> Vec<RgbImage> {
    let gltf = gltf::Gltf::from_slice(glb).unwrap();
    let image_of = |image: gltf::Image| match image.source() {
        gltf::image::Source::View { view, .. } => {
            image_in(&gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()])
        }
        gltf::image::Source::Uri { .. } => panic!("the image is not embedded"),
    };
    gltf.images().map(image_of).collect()
}

#[test]
fn the_normal_map_brings_back_the_craters_that_a_coarse_mesh_loses() {
    let craters = "craters count 150 largest 0.35 power 4 wear 1 depth 0.5";
    let folder = folder_with(&[craters, "roughness 0", "triangles 500"], BALL);
    folder.write("mine.png", image_file(8, 4, ImageFormat::Png));
    folder
        .run("export rock.cms -o fine.obj --triangles 40000")
        .exits(0);
    let fine = ReadBack::obj(&folder.bytes("fine.obj"));

    folder.run("export rock.cms -o a.cmod").exits(0);
    folder
        .run("export rock.cms -o b.cmod --format cmod-ascii --texture mine.png")
        .exits(0);
    folder.run("export rock.cms -o c.glb").exits(0);
    let glb = folder.bytes("c.glb");
    let cases = [
        (
            ReadBack::binary_cmod(&folder.bytes("a.cmod")),
            image_in(&folder.bytes("a-cmod-normal.png")),
            -1.0,
        ),
        (
            ReadBack::ascii_cmod(&folder.bytes("b.cmod")),
            image_in(&folder.bytes("b-cmod-normal.png")),
            -1.0,
        ),
        (ReadBack::glb(&glb), embedded_images(&glb).remove(1), 1.0),
    ];
    for (coarse, map, green_sign) in cases {
        let unmapped = error_degrees(&coarse, &fine, |spot| spot.normal);
        let mapped = error_degrees(&coarse, &fine, |spot| mapped_normal(spot, &map, green_sign));
        assert!(
            mapped < unmapped / 2.5,
            "{mapped}° with the map, {unmapped}° without"
        );
    }
}

#[test]
fn a_texel_covers_about_as_much_ground_in_a_neck_and_at_a_pole_as_elsewhere() {
    let folder = folder_with(
        &[
            "lobe x 1.55 length 0.7 width 0.7 height 0.7",
            "triangles 3000",
            "roughness 0",
        ],
        BALL,
    );
    folder.run("export rock.cms -o rock.glb").exits(0);
    let mesh = ReadBack::glb(&folder.bytes("rock.glb"));

    let mut scales = Vec::new();
    for triangle in mesh.indices.chunks(3) {
        let [a, b] = [triangle[0], triangle[1]].map(|index| mesh.vertices[index as usize]);
        let on_body = Vec3::from_slice(&a).distance(Vec3::from_slice(&b));
        let on_map = (Vec2::from_slice(&a[6..]) - Vec2::from_slice(&b[6..])) * Vec2::new(2.0, 1.0);
        scales.push(on_body / on_map.length());
    }
    scales.sort_by(f32::total_cmp);
    let median = scales[scales.len() / 2];
    assert!(
        scales[scales.len() - 1] < 2.0 * median,
        "stretched {}",
        scales[scales.len() - 1] / median
    );
}

#[test]
fn colours_carry_on_across_the_seams_of_the_map() {
    let folder = folder_with(&["triangles 3000", "dust 40", "class icy"], POTATO);
    folder.run("export rock.cms -o rock.glb").exits(0);
    let glb = folder.bytes("rock.glb");
    let colours = embedded_images(&glb).remove(0);
    let vertices = ReadBack::glb(&glb).vertices;

    let colour_of = |vertex: &[f32; 8]| texel_at(&colours, Vec2::from_slice(&vertex[6..]));
    let mut across_seams = Vec::new();
    let mut far_apart = Vec::new();
    for (index, vertex) in vertices.iter().enumerate() {
        if let Some(twin) = vertices[..index].iter().find(|it| it[..3] == vertex[..3]) {
            across_seams.push(colour_of(vertex).distance(colour_of(twin)));
            far_apart.push(colour_of(vertex).distance(colour_of(&vertices[index / 2])));
        }
    }
    assert!(across_seams.len() > 100);
    assert!(across_seams.iter().sum::<f32>() < far_apart.iter().sum::<f32>() / 3.0);
}

fn colours_with(folder: &Scratch, flags: &str) -> RgbImage {
    folder
        .run(&format!("export rock.cms -o rock.obj {flags}"))
        .exits(0);
    image_in(&folder.bytes("rock-obj.png"))
}

fn mean_colour(image: &RgbImage) -> Vec3 {
    let colours = image
        .pixels()
        .map(|texel| Vec3::from(texel.0.map(f32::from)));
    colours.sum::<Vec3>() / image.pixels().len() as f32
}

#[test]
fn the_seed_gives_the_pattern_and_the_notes_give_the_colour() {
    let folder = folder_with(&[], POTATO);
    let stony = colours_with(&folder, "--class stony");
    assert_eq!(stony.dimensions(), (256, 128));
    assert!(stony == colours_with(&folder, "--noise-seed 0"));
    assert!(stony != colours_with(&folder, "--noise-seed 1"));

    let stony = mean_colour(&stony);
    let mean_with = |flags| mean_colour(&colours_with(&folder, flags));
    assert!(mean_with("--class carbonaceous").y < 0.8 * stony.y);
    assert!(mean_with("--class icy").y > 1.2 * stony.y);
    assert!(mean_with("--young-craters 100").y > 1.02 * stony.y);
    assert!(mean_with("--redness -80").z > 1.2 * stony.z);
}

#[test]
fn dust_gathers_in_a_neck() {
    let lobe = "lobe x 1.8 length 1 width 1 height 1";
    let folder = folder_with(&[lobe, "triangles 2000", "class icy", "dust 12"], BALL);
    folder.run("export rock.cms -o rock.glb").exits(0);
    let glb = folder.bytes("rock.glb");
    let colours = embedded_images(&glb).remove(0);

    let spots = spots(&ReadBack::glb(&glb));
    let brightness_near = |x: f32| {
        let near = spots
            .iter()
            .filter(|spot| (spot.position.x - x).abs() < 0.1);
        let shades: Vec<f32> = near.map(|spot| texel_at(&colours, spot.uv).y).collect();
        shades.iter().sum::<f32>() / shades.len() as f32
    };
    // An icy body's dust is dark.
    assert!(brightness_near(0.9) < 0.8 * brightness_near(0.0));
}

#[test]
fn a_glb_has_a_name_and_the_real_size_in_metres() {
    let folder = folder_with(&["radius 17"], POTATO);
    folder
        .run("export rock.cms -o rock.glb --name Éros")
        .exits(0);
    let gltf = gltf::Gltf::from_slice(&folder.bytes("rock.glb")).unwrap();
    let node = gltf.nodes().next().unwrap();
    assert_eq!(node.name(), Some("Éros"));

    let primitive = node.mesh().unwrap().primitives().next().unwrap();
    assert!(primitive.material().normal_texture().is_some());
    let to_metres = glam::Mat4::from_cols_array_2d(&node.transform().matrix());
    let bounds = primitive.bounding_box();
    let [min, max] =
        [bounds.min, bounds.max].map(|corner| to_metres.transform_point3(corner.into()));
    assert!(
        (max.x - 17_000.0).abs() < 1.0 && (min + max).length() < 1.0,
        "{min} {max}"
    );
}

#[test]
fn an_objs_material_and_maps_go_beside_it_and_never_over_the_users_files() {
    let folder = folder_with(&[], POTATO);
    folder.write("out/notes.txt", "mine");
    folder.run("export rock.cms -o out/Gem.obj").exits(0);
    assert_eq!(
        files_in(&folder.path("out")),
        [
            "Gem.obj",
            "gem-obj-normal.png",
            "gem-obj.png",
            "gem.mtl",
            "notes.txt"
        ]
    );
    let (models, materials) =
        tobj::load_obj(folder.path("out/Gem.obj"), &Default::default()).unwrap();
    let material = &materials.unwrap()[models[0].mesh.material_id.unwrap()];
    assert_eq!(material.diffuse_texture.as_deref(), Some("gem-obj.png"));
    assert_eq!(
        material.normal_texture.as_deref(),
        Some("gem-obj-normal.png")
    );

    // Another document may replace what an export wrote, but not what the user has painted.
    folder.write("other.cms", format!("{SMALL_MAPS}{BALL}"));
    folder.run("export other.cms -o out/Gem.obj").exits(0);
    let mesh = folder.bytes("out/Gem.obj");
    folder.write("out/gem-obj.png", "painted");
    let refused = folder
        .run("export rock.cms -o out/Gem.obj")
        .says("gem-obj.png");
    refused.exits(2);
    assert_eq!(folder.text("out/gem-obj.png"), "painted");
    assert!(folder.bytes("out/Gem.obj") == mesh);
    folder
        .run("export rock.cms -o out/Gem.obj --force")
        .exits(0);
}

#[test]
fn an_export_can_be_repeated_in_a_moved_folder() {
    let folder = folder_with(&[], POTATO);
    std::fs::create_dir(folder.path("here")).unwrap();
    folder.run("export rock.cms -o here/rock.obj").exits(0);
    std::fs::rename(folder.path("here"), folder.path("there")).unwrap();
    folder.run("export rock.cms -o there/rock.obj").exits(0);

    // Nothing shows that those maps are an export's, so they are not changed without consent.
    folder
        .run("export rock.cms -o there/rock.obj --noise-seed 9")
        .exits(2)
        .says("--force");
}

#[test]
fn under_the_users_own_map_the_triangles_on_the_poles_keep_their_own_normals() {
    let craters = "craters count 300 largest 0.35 power 4";
    let folder = folder_with(&[craters, "triangles 2000", "texture mine.png"], BALL);
    folder.write("mine.png", image_file(8, 4, ImageFormat::Png));
    folder.run("export rock.cms -o a.cmod").exits(0);
    let map = image_in(&folder.bytes("a-cmod-normal.png"));
    let spots = spots(&ReadBack::binary_cmod(&folder.bytes("a.cmod")));

    let steepest_within = |degrees: f32| {
        let near = spots.iter().filter(|spot| {
            let upward = spot.position.abs();
            upward.angle_between(Vec3::Y).to_degrees() < degrees
        });
        let tilts = near.map(|spot| mapped_normal(spot, &map, -1.0).angle_between(spot.normal));
        tilts.max_by(f32::total_cmp).unwrap().to_degrees()
    };
    assert!(steepest_within(5.0) < 1.0);
    assert!(steepest_within(30.0) > 10.0);
}

#[test]
fn an_export_asks_before_it_replaces_the_material_of_one_with_a_like_name() {
    let folder = folder_with(&[], POTATO);
    folder.run("export rock.cms -o My_Rock.obj").exits(0);
    let files = files_in(folder.root());
    let map = files
        .iter()
        .find(|name| name.ends_with("-obj.png"))
        .unwrap();
    let colours = folder.bytes(map);

    let refused = folder.run("export rock.cms -o my-rock.obj --noise-seed 5");
    refused.exits(2).says("would also replace your file");
    assert_eq!(files_in(folder.root()), files);
    assert!(folder.bytes(map) == colours);
}

#[test]
fn the_users_map_is_found_by_a_wildcard_and_copied_unchanged() {
    let jpeg = image_file(32, 16, ImageFormat::Jpeg);
    let folder = folder_with(&["texture maps/mine.*"], POTATO);
    folder
        .run("check rock.cms")
        .exits(1)
        .says("no PNG or JPEG file matches");
    folder.write("maps/mine.jpg", &jpeg);

    folder.run("export rock.cms -o grid").exits(0);
    assert!(folder.bytes("grid/textures/medres/rock.jpg") == jpeg);
    assert!(
        folder
            .text("grid/rock.ssc")
            .contains("Texture \"rock.jpg\"")
    );

    // With a normal map, only the model may name the texture.
    folder
        .run("export rock.cms -o even --triangles 500")
        .exits(0);
    assert!(folder.bytes("even/textures/medres/rock.jpg") == jpeg);
    assert!(folder.path("even/textures/medres/rock-normal.png").exists());
    assert!(!folder.text("even/rock.ssc").contains("Texture"));

    let refused = folder.run("export rock.cms -o rock.glb --dust 5");
    refused.exits(2).says("--dust has no effect");
}

#[test]
fn a_surface_note_that_cannot_be_read_is_an_error_at_its_line() {
    for (note, expected) in [
        ("class rocky", "one of carbonaceous, stony, metallic, icy"),
        ("tidal-lock maybe", "one of true, false"),
        ("pinned 3 x", "whole numbers"),
        ("albedo 7", "from 0.001 to 1"),
    ] {
        let folder = folder_with(&[note], BALL);
        folder
            .run("check rock.cms")
            .exits(1)
            .says(expected)
            .says("rock.cms:2");
    }
}
