//! A bar for each type's share, which can be dragged, swept across and locked.

use std::collections::BTreeMap;
use std::ops::Range;

use egui::{CursorIcon, Response, Ui, vec2};
use egui_plot::{GridMark, PlotPoint, PlotTransform};

use super::bars::{Bars, Scale, paint_bar};
use super::{drag_ends, frame_of, shown_rows};
use crate::base::text::grouped;
use crate::formats::stellar_view::info::Info;
use crate::kinds::stellar_view::info::rows::Rows;
use crate::kinds::stellar_view::info::share_box::percent;
use crate::ui::chart;

/// A drag stays with its bar until the pointer has strayed this many points to the side, so that
/// an unsteady hand does not sweep over the neighbours of a thin bar.
const SWEEP_START: f32 = 14.0;

/// A drag is worked out afresh in each frame from the weights that it began with, so rounding never
/// adds up, and the scale holds still until it ends.
struct Drag {
    before: Info,
    top: f64,
    first_row: usize,
    is_sweeping: bool,
    /// Where the pointer last was, in the chart's units.
    last: PlotPoint,
    wanted: BTreeMap<usize, f64>,
}

#[derive(Default)]
pub struct Histogram {
    pub scale: Scale,
    drag: Option<Drag>,
}

impl Histogram {
    /// `counts` are the numbers of points in one field, to mark instead of the game's odds.
    pub fn show(&mut self, ui: &mut Ui, rows: &mut Rows, first_row: usize, counts: Option<&[f64]>) {
        let shown_rows = shown_rows(rows.types().len(), first_row);
        let top = match &self.drag {
            Some(drag) => drag.top,
            None => self.top(rows, &shown_rows),
        };
        let (response, transform) = self.axes_ui(ui, &shown_rows, top);
        let bars = Bars {
            rows: shown_rows,
            transform: &transform,
            scale: self.scale,
        };

        self.follow_drag(ui, &response, &bars, top, rows);
        let pointed = match &self.drag {
            Some(drag) if !drag.is_sweeping => Some(drag.first_row),
            _ => response
                .hover_pos()
                .and_then(|position| bars.row_at(position)),
        };
        // While a bar is dragged, the whole picture should show the new mix.
        if self.drag.is_none() && pointed.is_some() {
            rows.marks.pointed_in_chart = pointed;
        }
        match pointed {
            Some(row) if response.clicked() => rows.click(ui, row),
            Some(row) if response.secondary_clicked() => rows.marks.toggle_locks(&[row].into()),
            None if response.clicked() => rows.marks.select(None),
            _ => {}
        }

        let painter = ui.painter_at(transform.frame().expand2(vec2(0.0, 2.0)));
        let counted: Option<f64> = counts.map(|counts| counts.iter().sum());
        for row in bars.rows.clone() {
            let odds = rows.model.odds[row];
            let marked = match (counts.and_then(|counts| counts.get(row)), counted) {
                (Some(count), Some(all)) => Some(count / all.max(1.0)),
                _ if odds.is_skewed() => Some(odds.in_game),
                _ => None,
            };
            paint_bar(ui, &painter, &bars, row, marked, pointed == Some(row), rows);
        }
        if let Some(row) = pointed {
            let response = response.on_hover_cursor(CursorIcon::ResizeVertical);
            if self.drag.is_none() {
                let count = counts.and_then(|counts| counts.get(row).copied());
                response.on_hover_text_at_pointer(tooltip(rows, row, count));
            }
        }
    }

    /// Room is left above the tallest bar, for its figure and to drag it higher.
    fn top(&self, rows: &Rows, shown: &Range<usize>) -> f64 {
        if self.scale == Scale::Logarithmic {
            return 1.1 * self.scale.height_of(1.0);
        }
        let odds = &rows.model.odds[shown.clone()];
        let tallest = odds
            .iter()
            .map(|odds| odds.designed.max(odds.in_game))
            .fold(0.0, f64::max);
        self.scale.height_of((1.5 * tallest).clamp(1e-4, 1.12))
    }

    fn axes_ui(&self, ui: &mut Ui, shown: &Range<usize>, top: f64) -> (Response, PlotTransform) {
        let scale = self.scale;
        let label_step = shown
            .len()
            .div_ceil((ui.available_width() / 34.0).max(2.0) as usize)
            .max(1);
        let numbers = shown.clone().step_by(label_step);
        let numbers = numbers.map(|row| GridMark {
            value: row as f64 + 1.0,
            step_size: 1e3,
        });
        let mut plot = chart::plot(ui, "Weights")
            .x_grid_spacer(move |_| numbers.clone().collect())
            .x_axis_formatter(|mark, _| mark.value.to_string())
            .y_axis_formatter(move |mark, _| match scale {
                Scale::Linear => chart::percent_text(mark.value),
                Scale::Logarithmic => chart::percent_text(100.0 * scale.share_at(mark.value)),
            });
        if scale == Scale::Logarithmic {
            let decades = (0..=4).map(|decade| GridMark {
                value: decade.into(),
                step_size: 1.0,
            });
            plot = plot.y_grid_spacer(move |_| decades.clone().collect());
        }
        let across = shown.start as f64 + 0.5..=shown.end as f64 + 0.5;
        frame_of(ui, "Weights chart", plot, across, 0.0..=top)
    }

    fn follow_drag(
        &mut self,
        ui: &Ui,
        response: &Response,
        bars: &Bars,
        top: f64,
        rows: &mut Rows,
    ) {
        let Some((origin, pointer)) = drag_ends(ui, response) else {
            self.drag = None;
            return;
        };
        if response.drag_started() {
            self.drag = bars.row_at(origin).map(|first_row| Drag {
                before: rows.info().clone(),
                top,
                first_row,
                is_sweeping: false,
                last: bars.transform.value_from_position(origin),
                wanted: BTreeMap::new(),
            });
        }
        let Some(drag) = &mut self.drag else {
            return;
        };

        let now = bars.transform.value_from_position(pointer);
        let has_left_bar = bars.row_at(pointer) != Some(drag.first_row);
        drag.is_sweeping |= has_left_bar && (pointer.x - origin.x).abs() > SWEEP_START;
        let before = drag.wanted.clone();
        if drag.is_sweeping {
            drag.sweep_to(now, bars);
        } else {
            drag.wanted
                .insert(drag.first_row, bars.scale.share_at(now.y));
        }
        if drag.is_sweeping || bars.row_at(pointer) == Some(drag.first_row) {
            drag.last = now;
        }
        if drag.wanted != before {
            let wanted: Vec<_> = drag
                .wanted
                .iter()
                .map(|(&row, &share)| (row, share))
                .collect();
            rows.set_shares("Change shares", &drag.before, &wanted);
        }
    }
}

impl Drag {
    /// Sets each bar that the pointer has passed since the last frame, however fast it went.
    fn sweep_to(&mut self, now: PlotPoint, bars: &Bars) {
        let last = self.last;
        for row in bars.rows.clone() {
            let middle = row as f64 + 1.0;
            let height = if (now.x - middle).abs() <= 0.5 {
                now.y
            } else if (last.x.min(now.x)..last.x.max(now.x)).contains(&middle) {
                last.y + (now.y - last.y) * (middle - last.x) / (now.x - last.x)
            } else {
                continue;
            };
            self.wanted.insert(row, bars.scale.share_at(height));
        }
    }
}

fn tooltip(rows: &Rows, row: usize, count: Option<f64>) -> String {
    let odds = rows.model.odds[row];
    let mut text = format!(
        "Type {}: {}, weight {}",
        row + 1,
        percent(odds.designed),
        grouped(rows.types()[row].weight)
    );
    if let Some(count) = count {
        text += &format!("\nThe amber line: {} in this field", grouped(count));
    } else if odds.is_skewed() {
        text += &format!("\nThe amber line: the game draws {}", percent(odds.in_game));
    }
    text + if rows.marks.locked.contains(&row) {
        "\nLocked. Right-click to unlock"
    } else {
        "\nDrag up or down, or sweep across. Right-click locks"
    }
}
