//! An area that shows a flat drawing, and pans and zooms by mouse and keyboard.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Key, Pos2, Rect, Sense, TextureHandle, TextureOptions, Ui};
use glam::Vec2;

use super::raster::{Typefaces, Window, rasterise};
use super::{Described, Job, Same, View, arrow_presses, theme};
use crate::scene::drawing::Drawing;
use crate::scene::{Camera, RgbaImage, Vec3};

const KEY_STEP_POINTS: f32 = 40.0;
/// About three times life size.
const MOST_POINTS_PER_MILLIMETRE: f32 = 12.0;

/// The pixels are made off the UI thread; meanwhile the last ones are stretched into place.
#[derive(Default)]
pub struct Sheet {
    /// The point in the middle, and the zoom. `None` shows the whole drawing.
    moved: Option<(Vec2, f32)>,
    /// Where the drawing's origin is on screen, and the points in one unit.
    placed: (Pos2, f32),
    job: Job<(Same<Drawing>, Window), (Window, TextureHandle)>,
}

impl Sheet {
    pub fn frame(&mut self) {
        self.moved = None;
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        self.placed.0 + egui::vec2(point.x, point.y) * self.placed.1
    }

    /// Fills the rest of `ui`. The whole drawing is framed below the first `headroom` points.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        drawing: Option<&Arc<Drawing>>,
        headroom: f32,
    ) -> View {
        let size = ui.available_size().max(egui::Vec2::splat(1.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let view = View {
            rect: rect.round_to_pixels(ui.pixels_per_point()),
            response: response.named(name),
            camera: Camera::framing(Vec3::ZERO, 1.0),
        };
        let painter = ui.painter_at(view.rect);
        painter.rect_filled(view.rect, 0, theme::SPACE);
        let Some(drawing) = drawing else { return view };

        let room = Vec2::new(size.x, size.y - headroom) - 2.0 * theme::GAP;
        let fit = (room.max(Vec2::ONE) / drawing.size).min_element();
        let home = (drawing.size / 2.0 - Vec2::Y * headroom / 2.0 / fit, 1.0);
        let most_zoom = (MOST_POINTS_PER_MILLIMETRE * drawing.millimetres_per_unit / fit).max(1.0);
        self.steer(ui, &view, home, fit, most_zoom);
        let (centre, zoom) = self.moved.unwrap_or(home);
        let scale = fit * zoom;
        self.placed = (view.rect.center() - egui::vec2(centre.x, centre.y) * scale, scale);

        let pixels = view.rect.size() * ui.pixels_per_point();
        let window = Window {
            centre,
            pixels_per_unit: scale * ui.pixels_per_point(),
            pixels: [pixels.x, pixels.y].map(|side| side.round().max(1.0) as u16),
        };
        let (ctx, typefaces, drawing) =
            (ui.ctx().clone(), Typefaces::of(ui.ctx()), drawing.clone());
        let painted = self.job.request(ui.ctx(), (Same(drawing.clone()), window), move |_| {
            let image = rasterise(&drawing, window, theme::SPACE.to_array(), &typefaces);
            let image = ColorImage::from_rgba_premultiplied(window.pixels.map(usize::from), &image);
            Ok((window, ctx.load_texture("sheet", image, TextureOptions::LINEAR)))
        });
        if let Some((window, texture)) = painted.cloned().as_deref() {
            let size = texture.size_vec2() / window.pixels_per_unit * scale;
            let place = Rect::from_center_size(self.to_screen(window.centre), size);
            let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            painter.image(texture.id(), place, whole, Color32::WHITE);
        }
        if view.response.has_focus() {
            painter.rect_stroke(view.rect, 0, (1.0, theme::DARK.accent), egui::StrokeKind::Inside);
        }
        view
    }

    /// Makes a picture of the whole drawing, at any size and on any thread.
    pub fn printer(
        ui: &Ui,
        drawing: Arc<Drawing>,
    ) -> impl Fn([u32; 2]) -> RgbaImage + Send + Sync + use<> {
        let typefaces = Typefaces::of(ui.ctx());
        move |pixels| {
            let window = Window {
                centre: drawing.size / 2.0,
                pixels_per_unit: (Vec2::from(pixels.map(|side| side as f32)) / drawing.size)
                    .min_element(),
                pixels: pixels.map(|side| side as u16),
            };
            rasterise(&drawing, window, drawing.background, &typefaces)
        }
    }

    fn steer(&mut self, ui: &Ui, view: &View, home: (Vec2, f32), fit: f32, most_zoom: f32) {
        let response = &view.response;
        let (mut motion, mut factor) = (response.drag_delta(), 1.0);
        let pivot = (response.hover_pos()).map_or(egui::Vec2::ZERO, |at| at - view.rect.center());
        if response.hovered() {
            factor =
                ui.input(|input| (input.smooth_scroll_delta.y / 300.0).exp() * input.zoom_delta());
        }
        motion -= KEY_STEP_POINTS * arrow_presses(response);
        if response.has_focus() {
            let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
            factor *= 1.25_f32.powf(presses(Key::PageUp) - presses(Key::PageDown));
        }
        let is_typing = ui.ctx().text_edit_focused();
        if !is_typing && ui.input(|input| input.key_pressed(Key::F) && input.modifiers.is_none()) {
            self.frame();
        }
        if motion != egui::Vec2::ZERO || factor != 1.0 {
            let (centre, zoom) = self.moved.unwrap_or(home);
            let zoomed = (zoom * factor).clamp(0.5, most_zoom);
            // The point under the pointer stays under it.
            let shift = (pivot - motion) / (fit * zoom) - pivot / (fit * zoomed);
            self.moved = Some((centre + Vec2::new(shift.x, shift.y), zoomed));
        }
    }
}
