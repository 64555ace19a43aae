//! Size against brightness: each type is a box in its colour, which can be moved and resized.

use egui::{Align2, CursorIcon, FontId, Pos2, Rangef, Rect, Response, StrokeKind, Ui};
use egui_plot::{PlotPoint, PlotTransform};

use super::{drag_ends, frame_of, shown_rows};
use crate::formats::stellar_view::info::{MinMax, PointType};
use crate::kinds::stellar_view::info::rows::Rows;
use crate::ui::chart;
use crate::ui::theme::{self, colour};

/// A range of one value is drawn this many points thick, so that it can be seen and held.
const LEAST_THICKNESS: f32 = 10.0;
/// An edge can be held from this many points outside it.
const REACH: f32 = 5.0;
/// More boxes than this are only outlined. Their fills would run together, and be slow to paint.
const MOST_FILLED: usize = 24;
const FULL_BRIGHTNESS: f64 = 255.0;

/// What a drag does to one of a box's two ranges.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Nothing,
    Least,
    Most,
    Both,
}

#[derive(Clone, Copy)]
struct Grip {
    row: usize,
    size: Hold,
    brightness: Hold,
}

/// The axis of sizes holds still during a drag.
struct Drag {
    grip: Grip,
    before: PointType,
    largest_size: f64,
}

#[derive(Default)]
pub struct BoxChart {
    drag: Option<Drag>,
}

impl BoxChart {
    pub fn show(&mut self, ui: &mut Ui, rows: &mut Rows, first_row: usize) {
        let largest_size = match &self.drag {
            Some(drag) => drag.largest_size,
            None => largest_size(rows.types()),
        };
        // The two axes meet at zero, where only one of them has room for a label.
        let plot = chart::plot(ui, "Size and brightness")
            .show_grid([true, true])
            .y_axis_formatter(|mark, _| {
                if mark.value > 0.0 {
                    mark.value.to_string()
                } else {
                    String::new()
                }
            });
        let name = "Size and brightness chart";
        let (response, transform) = frame_of(ui, name, plot, 0.0..=largest_size, 0.0..=275.0);

        // Large boxes lie at the back, so that small ones can be reached, and selected ones on top.
        let mut boxes: Vec<(usize, Rect)> = shown_rows(rows.types().len(), first_row)
            .map(|row| (row, rect_of(&rows.types()[row], &transform)))
            .filter(|(_, rect)| rect.is_finite())
            .collect();
        boxes.sort_by_key(|(row, rect)| (rows.marks.is_selected(*row), -rect.area() as i64));

        self.follow_drag(ui, &response, &boxes, &transform, largest_size, rows);
        let grip = match &self.drag {
            Some(drag) => Some(drag.grip),
            None => response
                .hover_pos()
                .and_then(|pointer| grip_at(&boxes, pointer)),
        };
        match grip {
            Some(grip) if response.clicked() => rows.click(ui, grip.row),
            None if response.clicked() => rows.marks.select(None),
            _ => {}
        }
        if let Some(grip) = grip {
            rows.marks.pointed_in_chart = Some(grip.row);
            let response = response.on_hover_cursor(grip.cursor());
            if self.drag.is_none() {
                response.on_hover_text_at_pointer(description(grip.row, &rows.types()[grip.row]));
            }
        }
        paint(ui, &boxes, *transform.frame(), rows);
    }

    fn follow_drag(
        &mut self,
        ui: &Ui,
        response: &Response,
        boxes: &[(usize, Rect)],
        transform: &PlotTransform,
        largest_size: f64,
        rows: &mut Rows,
    ) {
        let Some((origin, pointer)) = drag_ends(ui, response) else {
            self.drag = None;
            return;
        };
        if response.drag_started()
            && let Some(grip) = grip_at(boxes, origin)
        {
            rows.marks.select([grip.row]);
            self.drag = Some(Drag {
                grip,
                before: rows.types()[grip.row],
                largest_size,
            });
        }
        let Some(Drag { grip, before, .. }) = self.drag else {
            return;
        };

        let from = transform.value_from_position(origin);
        let to = transform.value_from_position(pointer);
        // Sizes move in about a hundred round steps across the chart.
        let steps_per_unit = 10_f64.powf(2.0 - largest_size.log10().round());
        let size_change = ((to.x - from.x) * steps_per_unit).round() / steps_per_unit;
        let size = grip
            .size
            .moved(before.size.map(f64::from), size_change, f64::MAX);
        let level_change = (to.y - from.y).round();
        let levels = grip.brightness.moved(
            before.brightness.map(f64::from),
            level_change,
            FULL_BRIGHTNESS,
        );
        let new = PointType {
            size: MinMax::new(
                tidied(size.min, before.size.min),
                tidied(size.max, before.size.max),
            ),
            brightness: levels.map(|level| level as i16),
            ..before
        };
        rows.edit(
            format!("Change the box of type {}", grip.row + 1),
            rows.list.change_row(grip.row, &new),
        );
    }
}

/// Takes off what passing through another precision has added. An end that did not move keeps all
/// its digits.
fn tidied(size: f64, before: f32) -> f32 {
    if size == f64::from(before) {
        before
    } else {
        ((size * 1e5).round() / 1e5) as f32
    }
}

fn largest_size(types: &[PointType]) -> f64 {
    let sizes = types.iter().map(|row| f64::from(row.size.ordered().max));
    1.3 * sizes.filter(|size| size.is_finite()).fold(0.05, f64::max)
}

fn rect_of(row: &PointType, transform: &PlotTransform) -> Rect {
    let corner =
        |size: f32, level: i16| transform.position_from_point(&PlotPoint::new(size, level));
    let exact = Rect::from_two_pos(
        corner(row.size.min, row.brightness.min),
        corner(row.size.max, row.brightness.max),
    );
    Rect::from_center_size(
        exact.center(),
        exact.size().max([LEAST_THICKNESS; 2].into()),
    )
}

fn grip_at(boxes: &[(usize, Rect)], pointer: Pos2) -> Option<Grip> {
    let (row, rect) = *boxes
        .iter()
        .rfind(|(_, rect)| rect.expand(REACH).contains(pointer))?;
    let size = edge_at(rect.x_range(), pointer.x, [Hold::Least, Hold::Most]);
    let brightness = edge_at(rect.y_range(), pointer.y, [Hold::Most, Hold::Least]);
    if (size, brightness) == (Hold::Nothing, Hold::Nothing) {
        return Some(Grip {
            row,
            size: Hold::Both,
            brightness: Hold::Both,
        });
    }
    Some(Grip {
        row,
        size,
        brightness,
    })
}

/// Which of a box's two edges, if either, a point on one axis is at.
fn edge_at(span: Rangef, at: f32, [first, second]: [Hold; 2]) -> Hold {
    let inside = span.shrink(REACH.min(span.span() / 5.0));
    if at < inside.min {
        first
    } else if at > inside.max {
        second
    } else {
        Hold::Nothing
    }
}

impl Hold {
    /// The ends never cross, and stay between 0 and `limit` unless they began outside.
    fn moved(self, range: MinMax<f64>, change: f64, limit: f64) -> MinMax<f64> {
        let MinMax { min, max } = range;
        let down = -min.max(0.0);
        let up = (limit - max).max(0.0);
        let width = (max - min).max(0.0);
        match self {
            Self::Nothing => range,
            Self::Least => MinMax::new(min + change.clamp(down, width), max),
            Self::Most => MinMax::new(min, max + change.clamp(-width, up)),
            Self::Both => range.map(|end| end + change.clamp(down, up)),
        }
    }
}

impl Grip {
    fn cursor(self) -> CursorIcon {
        match (self.size, self.brightness) {
            (Hold::Both, _) => CursorIcon::Move,
            (_, Hold::Nothing) => CursorIcon::ResizeHorizontal,
            (Hold::Nothing, _) => CursorIcon::ResizeVertical,
            (size, brightness) if size == brightness => CursorIcon::ResizeNeSw,
            _ => CursorIcon::ResizeNwSe,
        }
    }
}

fn description(row: usize, point_type: &PointType) -> String {
    let PointType {
        size, brightness, ..
    } = point_type;
    format!(
        "Type {}: size {} to {}, brightness {} to {}\nDrag the box, or one of its edges",
        row + 1,
        size.min,
        size.max,
        brightness.min,
        brightness.max
    )
}

fn paint(ui: &Ui, boxes: &[(usize, Rect)], frame: Rect, rows: &Rows) {
    let palette = theme::palette(ui);
    let painter = ui.painter_at(frame);
    // The more boxes may overlap, the fainter each is filled.
    let faint = (1.6 / boxes.len() as f32).min(0.3);
    let is_crowded = boxes.len() > MOST_FILLED;
    for (index, &(row, rect)) in boxes.iter().enumerate() {
        let fill = colour(rows.types()[row].rgb);
        let stands_out = rows.marks.is_selected(row) || rows.marks.is_pointed_at(row);
        if stands_out {
            painter.rect_filled(rect, 3, fill.gamma_multiply(0.65));
        } else if !is_crowded {
            painter.rect_filled(rect, 3, fill.gamma_multiply(faint));
        } else if boxes.get(index + 1).is_some_and(|(_, next)| *next == rect) {
            // The next box hides this one's outline.
            continue;
        }
        painter.rect_stroke(rect, 3, (1.5, fill), StrokeKind::Inside);
        if stands_out {
            painter.rect_stroke(rect, 3, (1.5, palette.strong_text), StrokeKind::Outside);
        } else if !ui.visuals().dark_mode {
            painter.rect_stroke(rect, 3, (0.6, palette.weak_text), StrokeKind::Outside);
        }
    }
    let inside = frame.shrink(4.0);
    let font = FontId::proportional(11.0);
    // Both names lie along the foot, since most boxes reach the top.
    for (at, anchor, name) in [
        (inside.left_bottom(), Align2::LEFT_BOTTOM, "↑ Brightness"),
        (inside.right_bottom(), Align2::RIGHT_BOTTOM, "Size →"),
    ] {
        painter.text(at, anchor, name, font.clone(), palette.weak_text);
    }
}
