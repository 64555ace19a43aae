//! The renderer, given a body in either form of mesh.

#![cfg(target_os = "linux")]

use std::sync::Arc;

use starwright::base::scene::{
    Camera, Lighting, LitBody, Mesh, Picture, RgbaImage, Scene, Surface, Vec3,
};
use starwright::render::{Gpu, render_to_image, with_hidden_gpu};

use super::{POTATO, as_indexed, mesh_of};
use crate::support::{Scratch, mean_difference};

fn picture_of(gpu: &Gpu, mesh: Mesh, wireframe: bool) -> RgbaImage {
    let body = LitBody {
        mesh: Arc::new(mesh),
        surface: Surface::Textured {
            colours: Arc::new(RgbaImage::from_fn(64, 32, |x, y| {
                [4 * x as u8, 8 * y as u8, 200, 255].into()
            })),
            normals: None,
        },
        lighting: Lighting::Plain,
        flat: false,
        wireframe,
        sun: Vec3::ONE,
    };
    let scene = Scene {
        body: Some(body),
        ..Scene::default()
    };
    let picture = Picture::new(scene, Camera::framing(Vec3::ZERO, 1.2));
    render_to_image(gpu, &picture, [300, 300], 1.0).unwrap()
}

#[test]
#[ignore = "needs OpenGL"]
fn an_indexed_mesh_is_drawn_as_the_same_grid_is() {
    let grid = mesh_of(&POTATO, 5);
    let indexed = Mesh::Indexed(as_indexed(&grid));
    let grid = Mesh::Grid(grid);

    let drawn = with_hidden_gpu(|gpu| {
        let plain = picture_of(&gpu, grid.clone(), false);
        assert!(mean_difference(&plain, &picture_of(&gpu, indexed.clone(), false)) < 0.01);

        // The diagonals of a grid's quads are fainter, which an indexed mesh has no way to tell.
        let wired = picture_of(&gpu, grid, true);
        let indexed_wired = picture_of(&gpu, indexed, true);
        assert!(mean_difference(&wired, &indexed_wired) < mean_difference(&wired, &plain) / 2.0);
    });
    drawn.unwrap();
}

#[test]
#[ignore = "needs OpenGL"]
fn a_hill_casts_a_shadow_unless_the_lighting_is_celestias() {
    let folder = Scratch::new();
    let dark_pixels = |notes: &str, lighting: &str| {
        folder.write("rock.cms", format!("{notes}SphereDisplacementMesh {{ }}"));
        let command = "render rock.cms -o rock.png --size 200x200 --surface smooth --lighting";
        folder.run(&format!("{command} {lighting}")).exits(0);
        let image = image::load_from_memory(&folder.bytes("rock.png"))
            .unwrap()
            .into_rgb8();
        image.pixels().filter(|pixel| pixel[0] < 50).count()
    };

    // A smooth ball has nothing to cast one, and must not shade itself.
    let ball = "# starwright: triangles 3000\n";
    assert!(dark_pixels(ball, "shadows").abs_diff(dark_pixels(ball, "celestia")) < 40);

    let hilly = format!("{ball}# starwright: boulders count 40 largest 0.4 power 4 height 1\n");
    assert!(dark_pixels(&hilly, "shadows") > dark_pixels(&hilly, "celestia") + 200);
}
