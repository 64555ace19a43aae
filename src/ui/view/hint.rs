//! Tells a newcomer that a preview can be dragged, until they have dragged one.

use egui::{Align2, FontId, Id, Rect, StrokeKind, Ui, Vec2, vec2};

use super::View;
use super::panels::COUNTS_HEIGHT;
use crate::ui::icons;
use crate::ui::theme::{DARK, GAP};

const PADDING: Vec2 = vec2(12.0, 6.0);
/// In a narrower view the hint has no room between the scale bar and the counts.
const ROOMY_WIDTH: f32 = 800.0;
const SCALE_BAR_HEIGHT: f32 = 48.0;

#[derive(Clone)]
struct HasDragged;

impl View {
    pub(in crate::ui) fn drag_hint_ui(&self, ui: &Ui) {
        if self.response.dragged() && self.response.drag_delta() != Vec2::ZERO {
            ui.data_mut(|data| data.insert_temp(Id::NULL, HasDragged));
        }
        if ui.data(|data| data.get_temp::<HasDragged>(Id::NULL).is_some()) {
            return;
        }

        let painter = ui.painter_at(self.rect);
        let text = format!("{}  Drag to look around, scroll to zoom", icons::HAND);
        let text = painter.layout_no_wrap(text, FontId::proportional(13.0), DARK.text);
        let pill = self.clear_place(text.size() + 2.0 * PADDING);
        painter.rect(
            pill,
            pill.height() / 2.0,
            DARK.chrome.gamma_multiply(0.85),
            (1.0, DARK.border),
            StrokeKind::Inside,
        );
        painter.galley(pill.min + PADDING, text, DARK.text);
    }

    /// Low in the middle of the view, and above any panel that lies there.
    fn clear_place(&self, size: Vec2) -> Rect {
        let is_roomy = self.rect.width() >= ROOMY_WIDTH;
        let lift = if is_roomy { GAP } else { SCALE_BAR_HEIGHT };
        // The counts move up with a panel, as the hint does.
        let gap_to_panel = if is_roomy { GAP } else { COUNTS_HEIGHT };
        let foot = self.rect.center_bottom() - vec2(0.0, lift);
        let mut place = Align2::CENTER_BOTTOM.anchor_size(foot, size);
        for area in &self.covered {
            let panel = Rect::from_min_max(self.on_screen(area.min), self.on_screen(area.max));
            if panel.intersects(place) {
                place = place.translate(vec2(0.0, panel.top() - gap_to_panel - place.bottom()));
            }
        }
        place
    }
}
