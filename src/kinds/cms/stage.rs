//! The 3D view of the chosen shape, with its axes and view controls.

use std::sync::Arc;

use egui::{Align2, Color32, Ui};

use super::shape::{Look, Shading, Shape};
use super::sun::Sun;
use super::texture;
use crate::celestia::{Asteroid, Model};
use crate::export::Texture;
use crate::kinds::EditorContext;
use crate::kinds::controls::switch_ui;
use crate::scene::{Line, Picture, RgbaImage, Scene, Vec3};
use crate::ui::theme::{DARK, ROUNDING, SPACE};
use crate::ui::{Job, Same, View, Viewport, grouped, icons, widgets};

const TURNTABLE_RADIANS_PER_SECOND: f32 = 0.5;
/// How far an axis stands out of the bounding box, in radii.
const AXIS_REACH: f32 = 0.13;

/// Name, meaning and colour.
pub const AXES: [(&str, &str, Color32); 3] = [
    ("Radial", "X: towards the parent, for a body that keeps one face to it", DARK.error),
    ("Polar", "Y: the spin axis", DARK.good),
    ("Orbital", "Z: along the orbit", DARK.accent),
];

const SHADINGS: [(Shading, &str, &str); 4] = [
    (Shading::Textured, "Textured", "With its texture, as Celestia lays it on"),
    (Shading::Smooth, "Smooth", "Bare, with Celestia's smooth lighting"),
    (Shading::Flat, "Flat", "Each triangle lit by itself, as a 3D print would be"),
    (Shading::Height, "Height", "Coloured by height, like the histogram"),
];

/// What a scene was made from. Shapes and textures are told apart by address, which the scene
/// keeps taken.
#[derive(PartialEq)]
struct Recipe {
    mesh: usize,
    texture: Option<usize>,
    look: Look,
    sun: Vec3,
    hides_axes: bool,
}

#[derive(Default)]
pub struct Stage {
    pub shape: Job<(Model, u64), Shape>,
    /// The user's texture by address, or `None` for generated rock.
    texture: Job<Option<Same<Texture>>, Arc<RgbaImage>>,
    viewport: Viewport,
    picture: Option<(Recipe, Picture)>,
    look: Look,
    sun: Sun,
    hides_axes: bool,
    turns: bool,
}

impl Stage {
    pub fn ui(&mut self, ui: &mut Ui, asteroid: &Asteroid, cx: &mut EditorContext) {
        let (model, seed) = (asteroid.model, asteroid.notes.noise_seed);
        let make = move |progress: &_| Shape::of(&model, seed, progress);
        let shape = self.shape.request(ui.ctx(), (model, seed), make).cloned();
        let texture = self.texture(ui, asteroid, cx);

        let mut camera = self.viewport.shown().map_or(Shape::camera(), |shown| shown.camera);
        if self.turns {
            // Seen from the north, the body turns anticlockwise, as it does in Celestia.
            camera.yaw -= TURNTABLE_RADIANS_PER_SECOND * ui.input(|input| input.stable_dt).min(0.1);
            self.viewport.turn_to(camera.yaw, camera.pitch);
            ui.ctx().request_repaint();
        }
        if let Some(shape) = &shape {
            self.compose(shape, texture, self.sun.direction(&camera));
        }
        let picture = self.picture.as_ref().map(|(_, picture)| picture);
        let view = cx.viewport(ui, &mut self.viewport, picture);
        if view.camera != camera {
            // The sun has yet to follow.
            ui.ctx().request_repaint();
        }

        if let Some(shape) = &shape {
            if !self.hides_axes {
                axis_labels_ui(ui, &view, shape);
            }
            view.scale_bar(ui, asteroid.notes.radius_km as f32, "km");
            let count = format!("{} triangles", grouped(shape.mesh.triangle_count()));
            view.overlay(ui, Align2::RIGHT_BOTTOM, |ui| ui.weak(count));
        }
        if self.shape.failure().is_none() && self.look.surface == Shading::Textured {
            view.status(ui, &self.texture);
        }
        view.status(ui, &self.shape);
        view.overlay(ui, Align2::LEFT_TOP, |ui| ui.horizontal(|ui| self.toolbar_ui(ui)));
        view.overlay(ui, Align2::RIGHT_TOP, |ui| self.sun.dial_ui(ui));
    }

    pub fn show_texture(&mut self) {
        self.look.surface = Shading::Textured;
    }

    /// `None` while it is being made, and if it cannot be read, which the problem list reports.
    fn texture(
        &mut self,
        ui: &Ui,
        asteroid: &Asteroid,
        cx: &EditorContext,
    ) -> Option<Arc<RgbaImage>> {
        if self.look.surface != Shading::Textured {
            return None;
        }
        let wanted = texture::named_in(&asteroid.notes, cx.links).ok()?;
        let key = wanted.clone().map(Same);
        let prepare = move |_: &_| texture::for_pictures(wanted.as_ref());
        self.texture.request(ui.ctx(), key, prepare).map(|pixels| Arc::clone(&**pixels))
    }

    fn compose(&mut self, shape: &Shape, texture: Option<Arc<RgbaImage>>, sun: Vec3) {
        let recipe = Recipe {
            mesh: Arc::as_ptr(&shape.mesh).addr(),
            texture: texture.as_ref().map(|texture| Arc::as_ptr(texture).addr()),
            look: self.look,
            sun,
            hides_axes: self.hides_axes,
        };
        if self.picture.as_ref().is_some_and(|(last, _)| *last == recipe) {
            return;
        }
        let lines = axis_tips(shape).filter(|_| !self.hides_axes).map(|(tip, _, colour)| Line {
            from: -tip,
            to: tip,
            rgba: [colour.r(), colour.g(), colour.b(), 200],
            width: 1.3,
        });
        let scene = Arc::new(Scene {
            body: Some(shape.body(self.look, texture, sun)),
            lines: Arc::new(lines.collect()),
            ..Scene::default()
        });
        let camera = Shape::camera();
        self.picture = Some((recipe, Picture { scene, camera }));
    }

    fn toolbar_ui(&mut self, ui: &mut Ui) {
        widgets::segmented(ui, &mut self.look.surface, &SHADINGS);
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut shows_axes = !self.hides_axes;
        let switches = [
            (&mut self.look.wireframe, icons::GLOBE, "Wireframe", "the edges of the triangles"),
            (&mut shows_axes, icons::VECTOR_THREE, "Axes", "radial, polar and orbital"),
            (&mut self.turns, icons::ARROWS_CLOCKWISE, "Turntable", "spin about the polar axis"),
        ];
        for (is_on, icon, name, tip) in switches {
            switch_ui(ui, is_on, icon, name, &format!("{name}: {tip}"));
        }
        self.hides_axes = !shows_axes;
    }
}

fn axis_tips(shape: &Shape) -> impl Iterator<Item = (Vec3, &'static str, Color32)> {
    let reach = shape.extents / 2.0 + AXIS_REACH;
    let axes = Vec3::AXES.into_iter().zip(AXES);
    axes.map(move |(axis, (name, _, colour))| (axis * reach, name, colour))
}

fn axis_labels_ui(ui: &Ui, view: &View, shape: &Shape) {
    let project = view.projector();
    for (tip, name, colour) in axis_tips(shape) {
        // Named at the nearer end, which the body never hides.
        let is_behind = tip.normalize().dot(view.camera.forward()) > 0.25;
        let tip = if is_behind { -tip } else { tip };
        if let Some(at) = project(tip) {
            let outward =
                project(tip * 0.9).map_or(egui::Vec2::ZERO, |inner| (at - inner).normalized());
            let at = at + outward * egui::vec2(24.0, 10.0);
            let (painter, at) = (ui.painter_at(view.rect), view.rect.shrink(24.0).clamp(at));
            let backing = painter.add(egui::Shape::Noop);
            let text = view.label(ui, at, Align2::CENTER_CENTER, name, colour);
            // A label may lie over the lit body.
            let (room, shade) = (text.expand2(egui::vec2(5.0, 1.0)), SPACE.gamma_multiply(0.7));
            painter.set(backing, egui::Shape::rect_filled(room, ROUNDING, shade));
        }
    }
}
