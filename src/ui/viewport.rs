//! The 3D area: it shows a picture, and moves the camera by mouse and keyboard.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{EventFilter, Id, Key, PointerButton, Rect, Response, Sense, Ui, Vec2};

use super::{Described, View, theme};
use crate::render::{Canvas, Gpu, RenderError};
use crate::scene::{Camera, Picture, Vec3};

const RADIANS_PER_POINT: f32 = 0.007;
const KEY_POINTS_PER_SECOND: f32 = 220.0;

type Drawn = (Weak<Gpu>, Weak<RefCell<Canvas>>);

thread_local! {
    /// A paint callback must be `Send`, and OpenGL objects are not, so it finds them here.
    static CANVASES: RefCell<HashMap<Id, Drawn>> = RefCell::default();
}

/// A picture's own camera is its home. The view follows that until the user moves it.
#[derive(Default)]
pub struct Viewport {
    /// Yaw and pitch.
    turned: Option<(f32, f32)>,
    target: Option<Vec3>,
    /// A factor on the distance, or on the field of view of a camera that stands still.
    zoom: Option<f32>,
    canvas: Rc<RefCell<Canvas>>,
    shown: Option<Picture>,
}

impl Viewport {
    /// The scene and the camera as last drawn.
    pub fn shown(&self) -> Option<&Picture> {
        self.shown.as_ref()
    }

    /// Back to the home framing, from the same side.
    pub fn frame(&mut self) {
        (self.target, self.zoom) = (None, None);
    }

    /// Back to the home camera.
    pub fn reset(&mut self) {
        self.frame();
        self.turned = None;
    }

    pub fn turn_to(&mut self, yaw: f32, pitch: f32) {
        self.turned = Some((yaw, pitch.clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH)));
    }

    pub fn centre_on(&mut self, target: Vec3) {
        self.target = Some(target);
    }

    /// Below 1 is closer than home.
    pub fn zoom_to(&mut self, zoom: f32) {
        self.zoom = Some(zoom.clamp(1e-4, 1e3));
    }

    fn camera(&self, home: Camera) -> Camera {
        let (yaw, pitch) = self.turned.unwrap_or((home.yaw, home.pitch));
        let zoom = self.zoom.unwrap_or(1.0);
        let field_of_view = home.field_of_view * if home.stands_on_target() { zoom } else { 1.0 };
        Camera {
            target: self.target.unwrap_or(home.target),
            distance: home.distance * zoom,
            yaw,
            pitch,
            field_of_view,
        }
    }

    /// Fills the rest of `ui`. With no picture yet, it shows empty space.
    pub fn show(&mut self, ui: &mut Ui, gpu: Option<&Rc<Gpu>>, picture: Option<&Picture>) -> View {
        let (rect, response) = ui.allocate_exact_size(
            ui.available_size().max(Vec2::splat(1.0)),
            Sense::click_and_drag(),
        );
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let response = response.named("3D preview");
        let home = picture.map_or(Camera::framing(Vec3::ZERO, 1.0), |picture| picture.camera);
        self.steer(ui, &response, home);
        let camera = self.camera(home);
        self.shown = picture.map(|picture| Picture { scene: picture.scene.clone(), camera });

        let drawn = gpu
            .zip(self.shown.as_ref())
            .map(|(gpu, picture)| self.draw(ui, response.id, rect, gpu, picture));
        if !matches!(drawn, Some(Ok(()))) {
            ui.painter().rect_filled(rect, 0, theme::SPACE);
        }
        if response.has_focus() {
            ui.painter().rect_stroke(rect, 0, (1.0, theme::DARK.accent), egui::StrokeKind::Inside);
        }
        let view = View { response, rect, camera };
        if let Some(Err(error)) = drawn {
            view.failure(ui, &error.to_string());
        }
        view
    }

    fn draw(
        &self,
        ui: &Ui,
        id: Id,
        rect: Rect,
        gpu: &Rc<Gpu>,
        picture: &Picture,
    ) -> Result<(), RenderError> {
        let scale = ui.pixels_per_point();
        let pixels = [rect.width(), rect.height()].map(|side| (side * scale).round() as u32);
        if let Some(wait) = self.canvas.borrow_mut().update(gpu, picture, pixels, scale)? {
            ui.ctx().request_repaint_after(wait);
        }
        CANVASES.with_borrow_mut(|canvases| {
            canvases.retain(|_, (_, canvas)| canvas.strong_count() > 0);
            canvases.insert(id, (Rc::downgrade(gpu), Rc::downgrade(&self.canvas)));
        });
        let paint = eframe::egui_glow::CallbackFn::new(move |info, _| {
            let drawn = CANVASES.with_borrow(|canvases| {
                canvases.get(&id).and_then(|(gpu, canvas)| gpu.upgrade().zip(canvas.upgrade()))
            });
            let area = info.viewport_in_pixels();
            let size = [area.width_px, area.height_px].map(|side| side.max(0) as u32);
            if let Some(Err(error)) = drawn.map(|(gpu, canvas)| {
                canvas.borrow().show(&gpu, [area.left_px, area.from_bottom_px], size)
            }) {
                log::error!("{error}");
            }
        });
        ui.painter().add(egui::PaintCallback { rect, callback: Arc::new(paint) });
        Ok(())
    }

    fn steer(&mut self, ui: &Ui, response: &Response, home: Camera) {
        let (mut motion, mut zoom) = (response.drag_delta(), 1.0);
        if response.contains_pointer() && response.hovered() {
            zoom =
                ui.input(|input| (-input.smooth_scroll_delta.y / 300.0).exp() / input.zoom_delta());
        }
        if response.has_focus() {
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..Default::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            let axis = |less, more| {
                ui.input(|input| {
                    (f32::from(input.key_down(more)) - f32::from(input.key_down(less)))
                        * input.stable_dt.min(0.05)
                })
            };
            motion += KEY_POINTS_PER_SECOND
                * Vec2::new(
                    axis(Key::ArrowLeft, Key::ArrowRight),
                    axis(Key::ArrowUp, Key::ArrowDown),
                );
            zoom *= (1.5 * axis(Key::PageUp, Key::PageDown)).exp();
            if motion != Vec2::ZERO || zoom != 1.0 {
                ui.ctx().request_repaint();
            }
        }
        let is_typing = ui.ctx().text_edit_focused();
        if !is_typing && ui.input(|input| input.key_pressed(Key::F) && input.modifiers.is_none()) {
            if home.stands_on_target() { self.reset() } else { self.frame() }
        }
        if zoom != 1.0 {
            let zoom = self.zoom.unwrap_or(1.0) * zoom;
            self.zoom_to(if home.stands_on_target() { zoom.clamp(0.02, 1.6) } else { zoom });
        }
        if motion == Vec2::ZERO {
            return;
        }
        let camera = self.camera(home);
        let pans = response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
            || ui.input(|input| input.modifiers.shift);
        if camera.stands_on_target() {
            // The sky follows the hand.
            let turn = motion * camera.field_of_view / response.rect.height();
            self.turn_to(camera.yaw + turn.x, camera.pitch - turn.y);
        } else if pans {
            let shift = motion
                * camera.length_per_unit(glam::vec2(response.rect.width(), response.rect.height()));
            self.centre_on(camera.target - camera.right() * shift.x + camera.up() * shift.y);
        } else {
            self.turn_to(
                camera.yaw - motion.x * RADIANS_PER_POINT,
                camera.pitch + motion.y * RADIANS_PER_POINT,
            );
        }
    }
}
