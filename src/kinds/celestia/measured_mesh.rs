//! One of a model's shapes as it is shown: centred and scaled as in Celestia, measured, and lit.

use std::sync::Arc;

use super::sun::SunDial;
use super::texture;
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::{
    Bounds, Camera, Lighting, LitBody, Mesh, Obstacle, Picture, RgbaImage, Scene, Surface, Vec3,
};
use crate::formats::celestia::surface::{MapLayout, MeshGround, SurfaceRecipe, UnwrappedMesh};
use crate::formats::celestia::{Noise, Relief, ShapeRecipe, indexed_volume, volume};

const CLAY: [u8; 3] = [184, 180, 174];
/// How near the camera may come to the surface, in radii.
const CAMERA_CLEARANCE: f32 = 0.25;

/// The colours from low to high. It brightens all the way, so it reads without colour vision too.
pub const HEIGHT_RAMP: &[[u8; 3]] = &[
    [52, 44, 130],
    [44, 108, 178],
    [48, 170, 160],
    [160, 206, 110],
    [250, 216, 110],
    [255, 246, 228],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Shading {
    #[default]
    Textured,
    Smooth,
    Flat,
    Height,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum LightingStyle {
    /// As in a spacecraft's photograph.
    #[default]
    Shadows,
    /// As in Celestia, where a hill casts no shadow.
    Celestia,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct BodyLook {
    /// How an asteroid is painted in a picture
    #[arg(long, value_enum, default_value_t)]
    pub surface: Shading,
    /// How an asteroid is lit in a picture
    #[arg(long, value_enum, default_value_t)]
    pub lighting: LightingStyle,
    /// Draw the edges of an asteroid's triangles in a picture
    #[arg(long)]
    pub wireframe: bool,
}

/// A body's maps, as the renderer takes them.
#[derive(Clone, Debug)]
pub struct ShownMaps {
    pub colours: Arc<RgbaImage>,
    pub normals: Option<Arc<RgbaImage>>,
}

impl PartialEq for ShownMaps {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.colours, &other.colours)
            && self.normals.as_ref().map(Arc::as_ptr) == other.normals.as_ref().map(Arc::as_ptr)
    }
}

/// How Celestia centres and scales a mesh, so that its longest side is 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshPlacement {
    /// In the file's units.
    centre: Vec3,
    scale: f32,
}

impl MeshPlacement {
    fn of(bounds: Bounds) -> Self {
        Self {
            centre: bounds.centre(),
            scale: bounds.radius().recip(),
        }
    }

    /// From the file's units to the scene's.
    pub fn in_scene(&self, point: Vec3) -> Vec3 {
        (point - self.centre) * self.scale
    }

    /// From the scene's units to the file's.
    pub fn in_file(&self, point: Vec3) -> Vec3 {
        point / self.scale + self.centre
    }

    fn apply(&self, positions: &mut [[f32; 3]]) {
        for position in positions {
            *position = self.in_scene(Vec3::from(*position)).into();
        }
    }
}

/// Lengths are in catalogue radii, so the longest side of the mesh is 2.
pub struct MeasuredMesh {
    /// What it was made from.
    pub recipe: ShapeRecipe,
    pub placement: MeshPlacement,
    pub mesh: Arc<Mesh>,
    pub layout: MapLayout,
    /// A grid has none.
    ground: Option<MeshGround>,
    pub obstacle: Arc<Obstacle>,
    /// No vertex is further than this from the origin.
    reach: f32,
    /// The height of each vertex, from 0 to 1.
    levels: Arc<Vec<f32>>,
    pub extents: Vec3,
    pub volume: f64,
    /// The least and the greatest height above the ellipsoid and its lobes.
    pub lowest: f32,
    pub highest: f32,
    /// The share of the surface at each height between those two.
    pub height_shares: [f32; 32],
}

impl MeasuredMesh {
    /// `layout` is wanted for an even mesh, since a grid can only be a globe.
    ///
    /// A `held` placement is used in place of the mesh's own. It keeps the rest of the body still
    /// while a part of it is dragged.
    pub fn placed(
        recipe: ShapeRecipe,
        layout: MapLayout,
        held: Option<MeshPlacement>,
        progress: &Progress,
    ) -> Outcome<Self> {
        let RawMesh {
            mut mesh,
            layout,
            ground,
            relief,
        } = RawMesh::of(&recipe, layout, progress)?;
        progress.check()?;

        let bounds = Bounds::of(mesh.positions());
        let placement = held.unwrap_or(MeshPlacement::of(bounds));
        let (volume, height_shares) = match &mut mesh {
            Mesh::Grid(grid) => {
                placement.apply(&mut grid.positions);
                (volume(grid), relief.histogram(grid.columns))
            }
            Mesh::Indexed(indexed) => {
                placement.apply(&mut indexed.positions);
                (indexed_volume(indexed), relief.even_histogram())
            }
        };
        let furthest_corner = placement
            .in_scene(bounds.min)
            .abs()
            .max(placement.in_scene(bounds.max).abs());
        Ok(Self {
            recipe,
            placement,
            layout,
            ground,
            obstacle: Arc::new(Obstacle::new(&mesh, CAMERA_CLEARANCE)),
            reach: furthest_corner.length(),
            extents: bounds.extents() * placement.scale,
            volume,
            lowest: relief.lowest * placement.scale,
            highest: relief.highest * placement.scale,
            height_shares,
            levels: Arc::new(relief.levels),
            mesh: Arc::new(mesh),
        })
    }

    /// It is the same for every shape, so that the view holds still while a value is dragged.
    pub fn camera() -> Camera {
        Camera {
            pitch: 0.3,
            ..Camera::framing(Vec3::ZERO, 1.22)
        }
    }

    /// The usual camera, or one on the other side if that is where the body's landmark is.
    pub fn first_camera(&self) -> Camera {
        let mut camera = Self::camera();
        if let Some(landmark) = self.recipe.landmark()
            && landmark.up.dot(camera.forward()) > 0.0
        {
            camera.yaw += std::f32::consts::PI;
        }
        camera
    }

    /// Bakes the maps that fit this mesh.
    pub fn maps(&self, surface: &SurfaceRecipe, progress: &Progress) -> Outcome<ShownMaps> {
        let maps = surface.bake(&self.recipe, &self.mesh, self.ground.as_ref(), progress)?;
        let colours = match surface.own_map {
            Some(_) => maps.colours.preview().map_err(texture::unusable)?,
            None => maps.colours.pixels()?,
        };
        Ok(ShownMaps {
            colours,
            normals: maps.normals,
        })
    }

    /// Until there are `maps`, the textured look is plain.
    pub fn body(&self, look: BodyLook, maps: Option<ShownMaps>, sun: Vec3) -> LitBody {
        let surface = match (look.surface, maps) {
            (Shading::Textured, Some(ShownMaps { colours, normals })) => {
                Surface::Textured { colours, normals }
            }
            (Shading::Height, _) => Surface::Levels {
                levels: self.levels.clone(),
                ramp: HEIGHT_RAMP,
            },
            _ => Surface::Plain(CLAY),
        };
        LitBody {
            mesh: self.mesh.clone(),
            surface,
            flat: look.surface == Shading::Flat,
            wireframe: look.wireframe,
            sun,
            lighting: match look.lighting {
                LightingStyle::Shadows => Lighting::Shadowed { reach: self.reach },
                LightingStyle::Celestia => Lighting::Plain,
            },
        }
    }

    /// A body alone, from its best side and in the usual light. Only the textured look has a
    /// `surface`.
    pub fn portrait(
        recipe: ShapeRecipe,
        surface: Option<&SurfaceRecipe>,
        look: BodyLook,
        progress: &Progress,
    ) -> Outcome<Portrait> {
        let layout = surface.map_or(MapLayout::default(), SurfaceRecipe::layout);
        let shape = Self::placed(recipe, layout, None, progress)?;
        let maps = surface
            .map(|surface| shape.maps(surface, progress))
            .transpose()?;

        let camera = shape.first_camera();
        let scene = Scene {
            body: Some(shape.body(look, maps, SunDial::default().direction(&camera))),
            ..Scene::default()
        };
        Ok(Portrait {
            picture: Picture::new(scene, camera),
            extents: shape.extents,
        })
    }
}

pub struct Portrait {
    pub picture: Picture,
    extents: Vec3,
}

impl Portrait {
    /// A thumbnail is wider than high, so a flat body can be brought nearer.
    pub fn close_up(mut self) -> Picture {
        self.picture.camera.distance *= 0.63 + 0.145 * self.extents.y;
        self.picture
    }
}

/// A mesh in the file's units.
struct RawMesh {
    mesh: Mesh,
    layout: MapLayout,
    ground: Option<MeshGround>,
    relief: Relief,
}

impl RawMesh {
    fn of(recipe: &ShapeRecipe, layout: MapLayout, progress: &Progress) -> Outcome<Self> {
        let Some(triangles) = recipe.even_triangles() else {
            let grid = recipe
                .model
                .mesh(&Noise::from_seed(recipe.seed), progress)?;
            return Ok(Self {
                relief: Relief::of(&recipe.model, &grid),
                mesh: Mesh::Grid(grid),
                layout: MapLayout::Globe,
                ground: None,
            });
        };

        let unwrapped = UnwrappedMesh::new(recipe, triangles, layout, progress)?;
        Ok(Self {
            mesh: Mesh::Indexed(unwrapped.mesh),
            layout,
            ground: Some(unwrapped.ground),
            relief: Relief::of_heights(unwrapped.heights),
        })
    }
}
