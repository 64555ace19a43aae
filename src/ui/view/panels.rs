//! Controls and messages that float over a view.

use egui::{
    Align, Align2, Color32, Frame, Layout, ProgressBar, Rect, RichText, Sense, Theme, Ui,
    UiBuilder, Vec2, vec2,
};

use super::View;
use crate::base::scene::Area;
use crate::ui::theme::{DARK, GAP, ROUNDING};
use crate::ui::{Job, icons};

/// The room that the counts need above the gap at the foot of a view.
pub(super) const COUNTS_HEIGHT: f32 = 28.0;

impl View {
    /// A dark panel of controls over the scene, one to an anchor. They are laid out downward.
    pub fn panel<R>(&self, ui: &mut Ui, anchor: Align2, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.panel_within(ui, self.rect.shrink(GAP), anchor, contents)
    }

    /// A panel in the lower right corner, which leaves the counts beneath it in view.
    pub fn panel_above_counts<R>(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let room = self.rect.shrink(GAP);
        let room = room.with_max_y(room.bottom() - COUNTS_HEIGHT);
        self.panel_within(ui, room, Align2::RIGHT_BOTTOM, contents)
    }

    fn panel_within<R>(
        &self,
        ui: &mut Ui,
        room: Rect,
        anchor: Align2,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let id = self.response.id.with(anchor);

        // Its size is known only once it is drawn, so it is placed by the size it last had.
        let last_size = ui.data(|data| data.get_temp::<Vec2>(id));
        let aligned = anchor.align_size_within_rect(last_size.unwrap_or_default(), room);
        let corner = aligned.min.max(room.min);

        let builder = UiBuilder::new()
            .id_salt(id)
            .max_rect(Rect::from_min_size(corner, room.size()))
            .layout(Layout::top_down(Align::Min))
            .style(ui.ctx().style_of(Theme::Dark));
        let mut panel = ui.new_child(builder);
        panel.shrink_clip_rect(self.rect);
        if let Some(size) = last_size {
            // Clicks on the panel's background are not clicks on the scene.
            panel.interact(
                Rect::from_min_size(corner, size),
                id.with("background"),
                Sense::CLICK,
            );
        }
        let shown = Frame::new()
            .fill(DARK.chrome.gamma_multiply(0.97))
            .stroke((1.0, DARK.border))
            .corner_radius(ROUNDING + 2)
            .inner_margin(6.0)
            .show(&mut panel, contents);

        let size = shown.response.rect.size();
        if last_size.is_none_or(|last| (last - size).length() > 0.5) {
            ui.data_mut(|data| data.insert_temp(id, size));
            ui.ctx().request_repaint();
        }
        self.cover(ui, shown.response.rect.expand(2.0));
        shown.inner
    }

    /// Counts of what the scene holds, in the lower right corner, where every preview has them.
    pub fn counts(&self, ui: &mut Ui, text: &str) {
        self.counts_above(ui, text, self.rect.bottom());
    }

    /// The same where a panel, whose top is at this height, has taken the corner.
    pub fn counts_above(&self, ui: &mut Ui, text: &str, top_of_panel: f32) {
        let corner = UiBuilder::new()
            .max_rect(self.rect.with_max_y(top_of_panel).shrink(1.4 * GAP))
            .layout(Layout::bottom_up(Align::Max));
        let text = RichText::new(text).size(12.0).color(DARK.weak_text);
        ui.new_child(corner).label(text);
    }

    /// Keeps the next frame's labels and handles out from under a panel.
    fn cover(&self, ui: &Ui, rect: Rect) {
        let area = Area {
            min: self.inside(rect.min),
            max: self.inside(rect.max),
        };
        ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Vec<Area>>(self.response.id)
                .push(area);
        });
    }

    /// Shows how far a slow job is, or why it failed.
    pub fn status<Key: PartialEq, T: Send + Sync + 'static>(&self, ui: &mut Ui, job: &Job<Key, T>) {
        if let Some(fraction) = job.progress() {
            let size = vec2(self.rect.width(), 3.0);
            let bar = ProgressBar::new(fraction)
                .desired_width(size.x)
                .desired_height(size.y)
                .corner_radius(0)
                .fill(DARK.accent);
            ui.place(Rect::from_min_size(self.rect.min, size), bar);
        } else if let Some(failure) = job.failure() {
            self.failure(ui, failure);
        }
    }

    /// Dims the scene, which is out of date, and says why.
    pub fn failure(&self, ui: &mut Ui, cause: &str) {
        ui.painter()
            .rect_filled(self.rect, 0, Color32::from_black_alpha(140));
        self.panel(ui, Align2::CENTER_CENTER, |ui| {
            ui.set_max_width(ui.available_width().min(360.0));
            ui.colored_label(DARK.warning, format!("{}  {cause}", icons::WARNING));
        });
    }
}
