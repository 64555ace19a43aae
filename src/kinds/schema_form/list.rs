//! A list of records: a line for each, of which one is selected, and the buttons that change it.

use egui::{Button, RichText, ScrollArea, Sense, StrokeKind, Ui, vec2};

use crate::base::schema::{EditList, Field, ListSchema, ValueSlot};
use crate::base::syntax::Literal;
use crate::kinds::EditorContext;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Described, Form, RowButtons, icons, widgets};

/// A longer list scrolls. The half line shows that there is more.
const MOST_LINES: f32 = 7.5;
const LINE_GAP: f32 = 1.0;
const SWATCH_SIDE: f32 = 14.0;

/// What tells one item from the others in its line.
#[derive(Default)]
pub struct ItemSummary {
    pub colour: Option<[u8; 3]>,
    /// Without one, the item is called by its noun and number.
    pub name: Option<String>,
    /// Quiet text at the right end.
    pub detail: String,
}

pub struct ItemList<'a> {
    pub slot: ValueSlot<'a>,
    pub field: &'a Field<()>,
    pub schema: &'a ListSchema,
    /// Called only for the lines that are in sight.
    pub summary: &'a dyn Fn(&ValueSlot) -> ItemSummary,
    /// What the Add button appends. It is given the selected item, if there is one.
    pub new_item: &'a dyn Fn(Option<&ValueSlot>) -> Literal,
}

impl ItemList<'_> {
    /// `item_ui` draws the selected item, in a card beneath the lines.
    pub fn show(
        &self,
        ui: &mut Ui,
        cx: &mut EditorContext,
        item_ui: impl FnOnce(&mut Ui, &ValueSlot, &mut EditorContext),
    ) {
        // A form may have several lists, but the document has one selection. So each list
        // remembers its row for the times when the selection is elsewhere.
        let memory = ui.id().with(&self.slot.pointer);
        let remembered = ui.data(|data| data.get_temp(memory)).unwrap_or(0);
        let wanted = cx.selected_row(&self.slot).unwrap_or(remembered);
        let last_row = self.slot.count().checked_sub(1);
        let row = last_row.map(|last| wanted.min(last));

        let mut next_row = None;
        let is_open = widgets::section_with(ui, self.field.label, |ui| {
            next_row = self.buttons_ui(ui, row, &mut cx.form);
        });
        if !is_open {
            return;
        }
        if let Some(row) = row {
            let clicked = self.lines_ui(ui, row, row != remembered, &cx.form);
            ui.data_mut(|data| data.insert_temp(memory, clicked.unwrap_or(row)));
            next_row = next_row.or(clicked);
            let item = self.slot.index(row);
            // The card's id leaves the row out, so that its folds stay open from item to item.
            ui.push_id(&self.slot.pointer, |ui| {
                widgets::rows_card(ui, |ui| item_ui(ui, &item, cx));
            });
        } else {
            widgets::note(ui, self.field.help);
        }
        if next_row.is_some() {
            cx.select_row(&self.slot, next_row);
        }
    }

    /// Drawn from right to left. Returns the row to select after a change.
    fn buttons_ui(&self, ui: &mut Ui, row: Option<usize>, form: &mut Form) -> Option<usize> {
        let noun = self.schema.item.noun;
        let length = self.slot.count();
        let (_, most) = self.schema.count;
        ui.spacing_mut().item_spacing.x = 2.0;
        let buttons = RowButtons {
            list: &self.slot,
            row,
            count: self.schema.count,
        };
        let changed = buttons.show_all(ui, form, noun);

        let name = format!("Add {noun}");
        let add = ui.add_enabled_ui(length < most, |ui| {
            widgets::button(ui, icons::PLUS, "Add", &format!("{name} at the end")).named(&name)
        });
        if add.inner.clicked() {
            let selected = row.map(|row| self.slot.index(row));
            let item = (self.new_item)(selected.as_ref());
            let mut edits = EditList::new(form.tree().root());
            if length == 0 {
                edits.set(&self.slot, Literal::list([item]));
            } else {
                edits.insert(&self.slot.index(length), item);
            }
            form.edit(name, edits.into_edits());
            return Some(length);
        }
        changed?.row
    }

    /// Returns the row that was clicked.
    fn lines_ui(&self, ui: &mut Ui, row: usize, scroll_to_row: bool, form: &Form) -> Option<usize> {
        let line_pitch = ROW_HEIGHT + LINE_GAP;
        let length = self.slot.count();
        let height = (length as f32).min(MOST_LINES) * line_pitch;
        let mut area = ScrollArea::vertical()
            .id_salt(&self.slot.pointer)
            .min_scrolled_height(height)
            .max_height(height);
        if scroll_to_row {
            let centred = (row as f32 + 0.5) * line_pitch - height / 2.0;
            area = area.vertical_scroll_offset(centred.max(0.0));
        }

        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = LINE_GAP;
            area.show_rows(ui, ROW_HEIGHT, length, |ui, in_sight| {
                for index in in_sight {
                    let line = ui.horizontal(|ui| self.line_ui(ui, index, index == row, form));
                    if line.inner {
                        clicked = Some(index);
                    }
                }
            });
        });
        clicked
    }

    /// Returns whether it was clicked.
    fn line_ui(&self, ui: &mut Ui, index: usize, is_selected: bool, form: &Form) -> bool {
        let item = self.slot.index(index);
        let summary = (self.summary)(&item);
        if let Some(rgb) = summary.colour {
            swatch_ui(ui, rgb);
        }
        form.flag(ui, &item);

        let noun = self.schema.item.noun;
        let number = index + 1;
        let text = format!("{number}   {}", summary.name.as_deref().unwrap_or(noun));
        let button = Button::selectable(is_selected, text)
            .right_text(RichText::new(summary.detail).small().weak())
            .truncate()
            .min_size(vec2(ui.available_width(), ROW_HEIGHT));
        ui.add(button)
            .named(&format!("Select {noun} {number}"))
            .tip(&format!("Edit this {noun}"))
            .clicked()
    }
}

fn swatch_ui(ui: &mut Ui, rgb: [u8; 3]) {
    let (rect, _) = ui.allocate_exact_size(vec2(SWATCH_SIDE, SWATCH_SIDE), Sense::hover());
    let outline = (1.0, theme::palette(ui).border);
    ui.painter()
        .rect(rect, 3, theme::colour(rgb), outline, StrokeKind::Inside);
}
