//! Where the histogram's bars stand, and how they look.

use std::ops::Range;

use egui::{Align2, CornerRadius, FontId, Painter, Pos2, Rect, StrokeKind, Ui, vec2};
use egui_plot::{PlotPoint, PlotTransform};

use crate::kinds::stellar_view::info::rows::Rows;
use crate::kinds::stellar_view::info::share_box::percent;
use crate::ui::icons;
use crate::ui::theme::{self, colour};

/// A bar needs this many points of the axis to have its figure written above it.
const LABEL_ROOM: f32 = 34.0;
const WIDEST_BAR: f32 = 96.0;
/// The logarithmic scale starts at this share, and ends at the whole.
const LEAST_LOGARITHMIC: f64 = 1e-4;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Scale {
    #[default]
    Linear,
    Logarithmic,
}

impl Scale {
    pub fn height_of(self, share: f64) -> f64 {
        match self {
            Self::Linear => 100.0 * share,
            Self::Logarithmic => (share / LEAST_LOGARITHMIC).log10().max(0.0),
        }
    }

    /// Rounded to what the figure over a bar can show, so that the figure is what was set.
    pub fn share_at(self, height: f64) -> f64 {
        let share = match self {
            Self::Linear => height / 100.0,
            Self::Logarithmic => LEAST_LOGARITHMIC * 10_f64.powf(height),
        };
        let steps = if self == Self::Logarithmic && share < 0.001 {
            10_000.0
        } else {
            1_000.0
        };
        ((share * steps).round() / steps).clamp(0.0, 1.0)
    }
}

/// Where the bars are on screen.
pub struct Bars<'a> {
    pub rows: Range<usize>,
    pub transform: &'a PlotTransform,
    pub scale: Scale,
}

impl Bars<'_> {
    fn pitch(&self) -> f32 {
        self.transform.dpos_dvalue_x() as f32
    }

    fn rect(&self, row: usize, share: f64) -> Rect {
        let top = PlotPoint::new(row as f64 + 1.0, self.scale.height_of(share));
        let top = self.transform.position_from_point(&top);
        let bottom = self.transform.frame().bottom();
        let half_width = (0.82 * self.pitch()).clamp(1.0, WIDEST_BAR) / 2.0;
        // Even the rarest type keeps a sliver to point at.
        Rect::from_x_y_ranges(
            top.x - half_width..=top.x + half_width,
            top.y.min(bottom - 2.0)..=bottom,
        )
    }

    pub fn row_at(&self, position: Pos2) -> Option<usize> {
        let number = self.transform.value_from_position(position).x.round() as usize;
        number.checked_sub(1).filter(|row| self.rows.contains(row))
    }
}

/// `marked` is a second share, drawn as a line across the bar.
pub fn paint_bar(
    ui: &Ui,
    painter: &Painter,
    bars: &Bars,
    row: usize,
    marked: Option<f64>,
    is_under_pointer: bool,
    rows: &Rows,
) {
    let palette = theme::palette(ui);
    let share = rows.model.odds[row].designed;
    let bar = bars.rect(row, share);
    let is_lit = is_under_pointer || rows.marks.is_pointed_at(row);
    let is_selected = rows.marks.is_selected(row);

    if is_lit || is_selected {
        let column = Rect::from_x_y_ranges(
            bar.x_range().expand(0.06 * bar.width() + 1.0),
            painter.clip_rect().y_range(),
        );
        let fill = if is_selected {
            palette.selection
        } else {
            palette.control
        };
        painter.rect_filled(column, 3, fill.gamma_multiply(0.7));
    }
    let radius = (bar.width() / 6.0).min(4.0) as u8;
    let corners = CornerRadius {
        nw: radius,
        ne: radius,
        sw: 0,
        se: 0,
    };
    painter.rect_filled(bar, corners, colour(rows.types()[row].rgb));
    if is_lit {
        painter.rect_stroke(
            bar,
            corners,
            (1.5, palette.strong_text),
            StrokeKind::Outside,
        );
    } else if bar.width() > 6.0 {
        // The outline shows a white bar on a light theme, and a black one on a dark theme.
        let outline = (0.6, palette.weak_text.gamma_multiply(0.6));
        painter.rect_stroke(bar, corners, outline, StrokeKind::Inside);
    }

    let mut label_at = bar.center_top() - vec2(0.0, 2.0);
    if let Some(marked) = marked {
        let level = bars.rect(row, marked).top();
        painter.hline(bar.x_range().expand(2.0), level, (4.0, palette.panel));
        painter.hline(bar.x_range().expand(2.0), level, (2.0, palette.contrast));
        label_at.y = label_at.y.min(level - 3.0);
    }
    let mut label = String::new();
    if rows.marks.locked.contains(&row) {
        label += icons::LOCK_SIMPLE;
    }
    if bars.pitch() >= LABEL_ROOM || is_lit {
        label += &percent(share);
    }
    label_at.y = label_at.y.max(painter.clip_rect().top() + 15.0);
    let ink = if is_lit {
        palette.strong_text
    } else {
        palette.text
    };
    painter.text(
        label_at,
        Align2::CENTER_BOTTOM,
        label,
        FontId::proportional(11.5),
        ink,
    );
}
