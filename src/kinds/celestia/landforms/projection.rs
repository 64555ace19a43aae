//! The body as it stands in the view: from its ground to points of the view, and back.

use glam::{Vec2, Vec3};

use crate::base::scene::{Camera, Ray};
use crate::formats::celestia::ShapeRecipe;
use crate::formats::celestia::terrain::{BroadShape, GroundPoint};
use crate::kinds::celestia::measured_mesh::MeshPlacement;

/// Points in space are in the terrain's units, which are longest Sizes.
pub struct BodyProjection {
    pub shape: BroadShape,
    placement: MeshPlacement,
    camera: Camera,
    view_size: Vec2,
    projector: Box<dyn Fn(Vec3) -> Option<Vec2>>,
}

impl BodyProjection {
    pub fn new(
        recipe: &ShapeRecipe,
        placement: MeshPlacement,
        camera: Camera,
        view_size: Vec2,
    ) -> Self {
        Self {
            shape: BroadShape::new(recipe),
            placement,
            camera,
            view_size,
            projector: Box::new(camera.projector(view_size)),
        }
    }

    /// `None` if it is behind the camera.
    pub fn in_view(&self, point: Vec3) -> Option<Vec2> {
        (self.projector)(self.placement.in_scene(point * self.shape.ground.unit()))
    }

    /// Where the surface above some ground appears. `None` if the body hides it.
    pub fn seen(&self, ground: &GroundPoint) -> Option<Vec2> {
        if self.shape.ground.hides(ground, self.eye()) {
            return None;
        }
        self.in_view(self.shape.point_above(ground))
    }

    pub fn ground_under(&self, at: Vec2) -> Option<GroundPoint> {
        self.shape.hit(self.ray(at))
    }

    /// The point under `at` that is as far from the camera as `other` is.
    pub fn at_same_depth(&self, other: Vec3, at: Vec2) -> Option<Vec3> {
        self.ray(at).hit_plane(other, self.camera.forward())
    }

    /// The direction that points to the right of the view. It is level with the equator.
    pub fn right(&self) -> Vec3 {
        self.camera.right()
    }

    fn eye(&self) -> Vec3 {
        self.placement.in_file(self.camera.eye()) / self.shape.ground.unit()
    }

    fn ray(&self, at: Vec2) -> Ray {
        Ray {
            origin: self.eye(),
            direction: self.camera.ray(at, self.view_size).direction,
        }
    }
}
