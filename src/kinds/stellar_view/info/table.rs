//! The table of types. Only the rows on screen are drawn, so 10,000 cost no more than ten.

use egui::{
    Align, Button, Label, Layout, Rangef, Rect, Response, RichText, ScrollArea, Sense, Ui,
    UiBuilder, vec2,
};

use super::rows::Rows;
use super::share_box::{SHARE, percent, share_box_ui};
use crate::base::schema::{Field, Number, ValueSlot};
use crate::base::text::grouped;
use crate::formats::stellar_view::info::{Info, MinMax, Odds, PointKind, PointType, Weight};
use crate::ui::theme::{self, ROUNDING, ROW_HEIGHT};
use crate::ui::{Described, Form, colour_ui, icons, range_bar_ui};

const PITCH: f32 = ROW_HEIGHT + 2.0;

#[derive(Clone, Copy, PartialEq, Hash, Debug)]
enum TypeColumn {
    Number,
    Colour,
    Size,
    Brightness,
    Lod,
    Weight,
    Share,
    InGame,
    Flag,
}

impl TypeColumn {
    const ALL: [Self; 9] = [
        Self::Number,
        Self::Colour,
        Self::Size,
        Self::Brightness,
        Self::Lod,
        Self::Weight,
        Self::Share,
        Self::InGame,
        Self::Flag,
    ];

    /// Its heading and tooltip.
    fn heading(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Number | Self::Colour | Self::Flag => return None,
            Self::Size => ("Size", "The range that sizes are drawn from"),
            Self::Brightness => (
                "Brightness",
                "The range that brightness is drawn from, where 255 is full",
            ),
            Self::Lod => (
                "LOD",
                "Level of detail: 1 is always drawn, 2 within 10 million ly, and 3 within 5 million",
            ),
            Self::Weight => ("Weight", Weight::FIELD.help),
            Self::Share => ("Share %", SHARE.help),
            Self::InGame => (
                "Game",
                "The share that the game really draws, in a large field",
            ),
        })
    }

    /// In points. `None` for the two ranges, which share what the other columns leave.
    fn width(self, info: &Info, is_narrow: bool) -> Option<f32> {
        let text_width = |number: usize| 6.0 + 7.3 * grouped(number).len() as f32;
        Some(match self {
            Self::Size | Self::Brightness => return None,
            Self::Number => text_width(info.types.len()) + 4.0,
            Self::Colour => 30.0,
            Self::Lod if info.point_kind == PointKind::Stars => 24.0,
            Self::Lod => 0.0,
            Self::Weight => {
                let heaviest = info
                    .types
                    .iter()
                    .map(|row| row.weight.max(0) as usize)
                    .max();
                text_width(heaviest.unwrap_or(0)).max(46.0)
            }
            Self::Share | Self::InGame if is_narrow => 39.0,
            Self::Share | Self::InGame => 44.0,
            Self::Flag => 22.0,
        })
    }
}

/// The row being dragged to another place.
struct DraggedRow(usize);

#[derive(Default)]
pub struct TypeTable {
    pub first_visible: usize,
    /// When the current row differs from this, it is scrolled into view.
    last_current: Option<usize>,
}

/// Where each column lies, from the left of a line.
struct Cells(Vec<(TypeColumn, Rangef)>);

impl Cells {
    fn new(line_width: f32, info: &Info) -> Self {
        let is_narrow = line_width < 380.0;
        let gutter = if is_narrow { 2.0 } else { 4.0 };
        let widths = TypeColumn::ALL.map(|column| column.width(info, is_narrow));
        let taken = widths.iter().flatten().sum::<f32>() + gutter * widths.len() as f32;
        let range_width = ((line_width - taken) / 2.0).max(24.0);

        let mut cells = Vec::new();
        let mut left = 0.0;
        for (column, width) in TypeColumn::ALL.into_iter().zip(widths) {
            let width = width.unwrap_or(range_width);
            if width > 0.0 {
                cells.push((column, Rangef::new(left, left + width)));
            }
            left += width + gutter;
        }
        Self(cells)
    }

    fn along(&self, line: Rect) -> impl Iterator<Item = (TypeColumn, Rect)> {
        self.0.iter().map(move |&(column, span)| {
            let across = line.left() + span.min..=line.left() + span.max;
            (
                column,
                Rect::from_x_y_ranges(across, line.y_range().shrink(2.0)),
            )
        })
    }
}

impl TypeTable {
    /// Leaves `reserved` points free beneath it.
    pub fn show(&mut self, ui: &mut Ui, rows: &mut Rows, reserved: f32) {
        let width = ui.available_width() - ui.spacing().scroll.bar_width / 2.0;
        let cells = Cells::new(width, rows.info());
        let (_, header) = ui.allocate_space(vec2(width, 16.0));
        for (column, cell) in cells.along(header) {
            if let Some((heading, tip)) = column.heading() {
                let label = Label::new(RichText::new(heading).size(11.5).weak()).extend();
                ui.place(cell, label).tip(tip);
            }
        }

        let count = rows.types().len();
        let area = ScrollArea::vertical()
            .id_salt("types")
            .max_height((ui.available_height() - reserved).max(3.0 * PITCH))
            .min_scrolled_height(PITCH)
            .auto_shrink([false, true]);
        area.show_viewport(ui, |ui, visible| {
            let (_, whole) = ui.allocate_space(vec2(width, count as f32 * PITCH));
            let first_line = Rect::from_min_size(whole.min, vec2(width, PITCH));
            let line_of = |row: usize| first_line.translate(vec2(0.0, row as f32 * PITCH));

            let current = rows.marks.current.filter(|&row| row < count);
            if std::mem::replace(&mut self.last_current, current) != current
                && let Some(row) = current
            {
                ui.scroll_to_rect(line_of(row).expand2(vec2(0.0, PITCH)), None::<Align>);
            }
            self.first_visible = (visible.top() / PITCH) as usize;
            // One row beyond each edge lets the Tab key walk on.
            let end = count.min((visible.bottom() / PITCH) as usize + 2);
            for row in self.first_visible.saturating_sub(1)..end {
                row_ui(ui, line_of(row), &cells, row, rows);
            }
        });
    }
}

fn row_ui(ui: &mut Ui, line: Rect, cells: &Cells, row: usize, rows: &mut Rows) {
    let background = ui.interact(line, ui.id().with(("row", row)), Sense::CLICK);
    if rows.marks.is_selected(row) {
        ui.painter()
            .rect_filled(line, ROUNDING, theme::palette(ui).selection);
    } else if background.contains_pointer() || rows.marks.is_pointed_at(row) {
        ui.painter()
            .rect_filled(line, ROUNDING, ui.visuals().faint_bg_color);
    }
    follow_dragged_row(ui, &background, row, rows);

    let mut is_clicked = background.clicked();
    for (column, cell) in cells.along(line) {
        let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
        let mut inside = ui.new_child(
            UiBuilder::new()
                .id_salt((row, column))
                .max_rect(cell)
                .layout(layout),
        );
        inside.spacing_mut().button_padding.x = 2.0;
        inside.spacing_mut().interact_size.x = cell.width();
        inside.shrink_clip_rect(cell.expand(3.0));
        is_clicked |= cell_ui(&mut inside, column, row, rows);
    }
    if is_clicked {
        rows.click(ui, row);
    }
}

/// Shows where a row that is dragged over this one would go, and moves it there when it is let go.
fn follow_dragged_row(ui: &Ui, line: &Response, row: usize, rows: &mut Rows) {
    let Some(dragged) = line
        .dnd_hover_payload::<DraggedRow>()
        .filter(|from| from.0 != row)
    else {
        return;
    };
    let edge = if dragged.0 < row {
        line.rect.bottom()
    } else {
        line.rect.top()
    };
    ui.painter()
        .hline(line.rect.x_range(), edge, (2.0, theme::palette(ui).accent));
    if line.dnd_release_payload::<DraggedRow>().is_some() {
        rows.move_row(dragged.0, row);
    }
}

/// Returns whether a click on it counts as one on the row.
fn cell_ui(ui: &mut Ui, column: TypeColumn, row: usize, rows: &mut Rows) -> bool {
    let point_type = rows.types()[row];
    let descriptor = rows.info().point_kind.descriptor();
    let slot = rows.list.slot.index(row);
    let form = &mut rows.cx.form;
    match column {
        TypeColumn::Number => return number_cell_ui(ui, row),
        TypeColumn::Size => {
            let name = format!("Size {}", row + 1);
            return range_ui(ui, &name, &slot, &descriptor.size, point_type.size, form);
        }
        TypeColumn::Brightness => {
            let name = format!("Brightness {}", row + 1);
            return range_ui(
                ui,
                &name,
                &slot,
                &descriptor.brightness,
                point_type.brightness,
                form,
            );
        }
        TypeColumn::Colour => colour_cell_ui(ui, row, point_type, rows),
        TypeColumn::Lod => {
            ui.label(point_type.lod().number().to_string());
        }
        TypeColumn::Weight => {
            let field = Weight::FIELD.in_row(row);
            let weight = slot.field(&field);
            if let Some(typed) = form.propose(ui, &weight, &field, None) {
                form.edit(field.change(), [weight.set(typed)]);
            }
        }
        TypeColumn::Share => share_box_ui(ui, &SHARE.in_row(row), row, rows),
        TypeColumn::InGame => in_game_ui(ui, rows.model.odds[row]),
        TypeColumn::Flag => row_end_ui(ui, row, &slot, rows),
    }
    false
}

/// A problem's mark, a lock, or else an arrow that brings back the whole type as it was saved.
fn row_end_ui(ui: &mut Ui, row: usize, slot: &ValueSlot, rows: &mut Rows) {
    let form = &mut rows.cx.form;
    if form.flag(ui, slot).is_some() {
        return;
    }
    if rows.marks.locked.contains(&row) {
        ui.weak(icons::LOCK_SIMPLE).tip("Its share is locked");
    } else if let Some(saved) = form.saved_slot(slot).and_then(|saved| saved.node)
        && slot.node.is_some_and(|node| node.raw() != saved.raw())
    {
        form.reset_button(ui, &format!("type {}", row + 1), || vec![slot.set(saved)]);
    }
}

fn number_cell_ui(ui: &mut Ui, row: usize) -> bool {
    let number =
        Button::new(RichText::new((row + 1).to_string()).weak()).frame_when_inactive(false);
    let response = ui
        .add(number.sense(Sense::click_and_drag()))
        .named(&format!("Type {}", row + 1));
    response.dnd_set_drag_payload(DraggedRow(row));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
        .tip("Click to select, with Ctrl or Shift for several; drag to reorder")
        .clicked()
}

fn in_game_ui(ui: &mut Ui, odds: Odds) {
    let palette = theme::palette(ui);
    let colour = if odds.in_game == 0.0 {
        palette.error
    } else if odds.is_skewed() {
        palette.contrast
    } else {
        palette.weak_text
    };
    ui.label(RichText::new(percent(odds.in_game)).small().color(colour));
}

fn colour_cell_ui(ui: &mut Ui, row: usize, old: PointType, rows: &mut Rows) {
    // The picture lights the selection, so the row being recoloured must be what is selected.
    let is_pressed = ui.rect_contains_pointer(ui.max_rect())
        && ui.input(|input| input.pointer.primary_pressed());
    let picked = colour_ui(ui, &format!("Colour {}", row + 1), old.rgb);
    if is_pressed || picked.is_some() {
        rows.marks.select([row]);
    }
    if let Some(rgb) = picked {
        let edits = rows.list.change_row(row, &PointType { rgb, ..old });
        rows.edit(format!("Change colour {}", row + 1), edits);
    }
}

/// Returns whether it was clicked.
fn range_ui<T: Number>(
    ui: &mut Ui,
    name: &str,
    slot: &ValueSlot,
    fields: &[Field<T>; 2],
    range: MinMax<T>,
    form: &mut Form,
) -> bool {
    let palette = theme::palette(ui);
    let is_faulty = fields.iter().any(|field| {
        let value = slot.field(field);
        value.node.is_none() || !form.problems_in(&value).is_empty()
    });
    let tint = if is_faulty {
        palette.error
    } else {
        palette.accent
    };
    let [least, most] = fields;
    let (response, dragged) = range_bar_ui(ui, name, least, [range.min, range.max], tint);
    if let Some((end, value)) = dragged {
        let field = &fields[end];
        form.edit(field.change(), [slot.field(field).set(value)]);
    }
    let response = response.tip_ui(least.help, |ui| {
        ui.label(least.help);
        ui.label("Drag either end of the band, or click to select the row and type them.");
        let (from, to) = least.slider.unwrap_or_default();
        let facts = format!("{}, {} · usually {from} to {to}", least.key, most.key);
        ui.label(RichText::new(facts).monospace().color(palette.weak_text));
    });
    response.clicked()
}
