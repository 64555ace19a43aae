//! A 3D area as drawn in this frame: picking in it, and labels and controls over it.

use egui::{
    Align, Align2, Color32, FontId, Frame, Layout, Pos2, ProgressBar, Rect, Response, Theme, Ui,
    UiBuilder, vec2,
};

use super::theme::{DARK, GAP, ROUNDING};
use super::{Job, grouped, icons};
use crate::scene::{Camera, Vec3};

/// How far from a point a click may land.
const REACH: f32 = 14.0;

pub struct View {
    pub response: Response,
    pub rect: Rect,
    pub camera: Camera,
}

impl View {
    fn size(&self) -> glam::Vec2 {
        glam::vec2(self.rect.width(), self.rect.height())
    }

    /// Maps a point of the scene to the screen. `None` is outside the view.
    pub fn projector(&self) -> impl Fn(Vec3) -> Option<Pos2> + use<> {
        let (project, rect) = (self.camera.projector(self.size()), self.rect);
        move |point| {
            project(point).map(|at| rect.min + vec2(at.x, at.y)).filter(|at| rect.contains(*at))
        }
    }

    /// The index of the point nearest the pointer, if one is within reach.
    pub fn under_pointer(&self, points: impl IntoIterator<Item = Vec3>) -> Option<usize> {
        let pointer = self.response.hover_pos().or(self.response.interact_pointer_pos())?;
        let project = self.projector();
        let distances = points
            .into_iter()
            .enumerate()
            .filter_map(|(index, point)| Some((index, project(point)?.distance_sq(pointer))));
        distances
            .filter(|(_, squared)| *squared < REACH * REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    /// Text with a shadow, readable on any part of a scene.
    pub fn label(&self, ui: &Ui, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
        let (painter, font) = (ui.painter_at(self.rect), FontId::proportional(12.5));
        painter.text(
            at + vec2(1.0, 1.0),
            anchor,
            text,
            font.clone(),
            Color32::from_black_alpha(200),
        );
        painter.text(at, anchor, text, font, colour)
    }

    /// A dark panel of controls over the scene, one to an anchor. They are laid out downward.
    pub fn overlay<R>(
        &self,
        ui: &mut Ui,
        anchor: Align2,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let (id, room) = (self.response.id.with(anchor), self.rect.shrink(GAP));
        // Its size is known only once it is drawn, so it is placed by the size it last had.
        let known = ui.data(|data| data.get_temp::<egui::Vec2>(id));
        let corner =
            anchor.align_size_within_rect(known.unwrap_or_default(), room).min.max(room.min);
        let builder =
            UiBuilder::new().id_salt(id).max_rect(Rect::from_min_size(corner, room.size()));
        let mut panel = ui.new_child(
            builder.layout(Layout::top_down(Align::Min)).style(ui.ctx().style_of(Theme::Dark)),
        );
        panel.shrink_clip_rect(self.rect);
        if let Some(size) = known {
            // Clicks on the panel's background are not clicks on the scene.
            panel.interact(
                Rect::from_min_size(corner, size),
                id.with("background"),
                egui::Sense::CLICK,
            );
        }
        let frame = Frame::new().fill(DARK.chrome.gamma_multiply(0.86)).stroke((1.0, DARK.border));
        let shown = frame.corner_radius(ROUNDING + 2).inner_margin(6.0).show(&mut panel, contents);
        let size = shown.response.rect.size();
        if known.is_none_or(|known| (known - size).length() > 0.5) {
            ui.data_mut(|data| data.insert_temp(id, size));
            ui.ctx().request_repaint();
        }
        shown.inner
    }

    /// In the lower left corner. One unit of the scene is `per_unit` of `unit`.
    pub fn scale_bar(&self, ui: &Ui, per_unit: f32, unit: &str) {
        let per_point = self.camera.length_per_unit(self.size()) * per_unit;
        let longest = 130.0 * per_point;
        let power = longest.log10().floor();
        let mut lengths = [5.0, 2.0, 1.0].into_iter().map(|digit| digit * 10_f32.powf(power));
        let Some(length) = lengths.find(|length| length.is_normal() && *length <= longest) else {
            return;
        };
        let text = if power >= 0.0 {
            grouped(f64::from(length).round())
        } else {
            format!("{length:.*}", -power as usize)
        };
        let left = self.rect.left_bottom() + vec2(GAP + 6.0, -GAP - 6.0);
        let (right, tick) = (left + vec2(length / per_point, 0.0), vec2(0.0, -5.0));
        ui.painter().line(vec![left + tick, left, right, right + tick], (1.2, DARK.text));
        self.label(
            ui,
            left.lerp(right, 0.5) + tick,
            Align2::CENTER_BOTTOM,
            &format!("{text} {unit}"),
            DARK.text,
        );
    }

    /// Shows how far a slow job is, or why it failed.
    pub fn status<Key: PartialEq, T: Send + Sync + 'static>(&self, ui: &mut Ui, job: &Job<Key, T>) {
        if let Some(fraction) = job.progress() {
            let bar = ProgressBar::new(fraction)
                .desired_height(3.0)
                .corner_radius(0)
                .fill(DARK.accent)
                .desired_width(self.rect.width());
            ui.place(Rect::from_min_size(self.rect.min, vec2(self.rect.width(), 3.0)), bar);
        } else if let Some(failure) = job.failure() {
            self.failure(ui, failure);
        }
    }

    /// Dims the scene, which is out of date, and says why.
    pub fn failure(&self, ui: &mut Ui, cause: &str) {
        ui.painter().rect_filled(self.rect, 0, Color32::from_black_alpha(140));
        self.overlay(ui, Align2::CENTER_CENTER, |ui| {
            ui.set_max_width(ui.available_width().min(360.0));
            ui.colored_label(DARK.warning, format!("{}  {cause}", icons::WARNING));
        });
    }
}
