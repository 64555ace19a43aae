//! The buttons over the table, and their keys.

use std::collections::BTreeSet;

use egui::{Align, Event, Key, Layout, Modifiers, Ui, ViewportCommand};

use super::row_commands::{add, copy, delete, duplicate, paste, sort};
use super::rows::Rows;
use crate::formats::stellar_view::info::fields::MAX_TYPES;
use crate::formats::stellar_view::info::tools::SortKey;
use crate::formats::stellar_view::info::{Verdict, match_command};
use crate::ui::{Described, RowAction, RowButtons, icons, theme, widgets};

const SORT_KEYS: [(SortKey, &str); 5] = [
    (SortKey::Share, "By share"),
    (SortKey::Size, "By size"),
    (SortKey::Brightness, "By brightness"),
    (SortKey::Hue, "By hue"),
    (SortKey::Temperature, "By temperature"),
];

pub fn toolbar_ui(ui: &mut Ui, rows: &mut Rows) {
    let selected = rows.selected();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if widgets::button(ui, icons::PLUS, "Add", "Add a type at the end").clicked() {
            add(rows);
        }
        ui.add_enabled_ui(!selected.is_empty(), |ui| {
            if widgets::icon_button(ui, icons::COPY, "Duplicate type").clicked() {
                duplicate(&selected, rows);
            }
            move_buttons_ui(ui, rows);
            if widgets::icon_button(ui, icons::TRASH, "Delete type").clicked() {
                delete(&selected, rows);
            }
        });
        ui.menu_button(icons::DOTS_THREE, |ui| more_menu_ui(ui, rows))
            .response
            .named("More for types")
            .tip("Select all, copy, paste and sort");
        if !rows.types().is_empty() && rows.model.verdict == Verdict::Loads {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                match_ui(ui, rows)
            });
        }
    });
    follow_keys(ui, &selected, rows);
}

fn move_buttons_ui(ui: &mut Ui, rows: &mut Rows) {
    let slot = rows.list.slot.clone();
    let buttons = RowButtons {
        list: &slot,
        row: rows.only_selected(),
        count: (0, MAX_TYPES),
    };
    for (action, name) in [
        (RowAction::MoveUp, "Move type up"),
        (RowAction::MoveDown, "Move type down"),
    ] {
        if let Some(changed) = buttons.show(ui, &mut rows.cx.form, action, name)
            && let (Some(from), Some(to)) = (buttons.row, changed.row)
        {
            rows.follow_move(from, to);
        }
    }
}

/// Returns whether it was clicked.
fn menu_item_ui(ui: &mut Ui, label: &str, key: Key, tip: &str) -> bool {
    let shortcut = egui::KeyboardShortcut::new(Modifiers::COMMAND, key);
    let button = egui::Button::new(label).shortcut_text(ui.ctx().format_shortcut(&shortcut));
    ui.add(button).named(label).tip(tip).clicked()
}

fn more_menu_ui(ui: &mut Ui, rows: &mut Rows) {
    let tip = "Ctrl and Shift also select several rows or bars";
    if menu_item_ui(ui, "Select all types", Key::A, tip) {
        rows.marks.select(rows.all());
    }
    let tip = "The selected types, or else all, to paste into any info";
    if menu_item_ui(ui, "Copy types", Key::C, tip) {
        copy(ui, rows);
    }
    let tip = "After the selected types, or else at the end";
    if menu_item_ui(ui, "Paste types", Key::V, tip) {
        // The clipboard's text comes back as an event, just as for the keys.
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    }
    ui.separator();
    widgets::note(ui, "Sort");
    for (key, label) in SORT_KEYS {
        let tip = "Sorts the selected types, or else all. Sorting again reverses the order";
        if ui.button(label).tip(tip).clicked() {
            sort(key, rows);
        }
    }
}

/// The keys act on the rows unless text is being typed or a question is open. They also wait for the
/// end of a drag, which holds its row by number and would go on in another.
fn follow_keys(ui: &Ui, selected: &BTreeSet<usize>, rows: &mut Rows) {
    let has_question = ui.memory(|memory| memory.top_modal_layer().is_some());
    let is_dragging = ui.ctx().dragged_id().is_some();
    if ui.ctx().text_edit_focused() || has_question || is_dragging {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy => copy(ui, rows),
            Event::Cut if !selected.is_empty() => {
                copy(ui, rows);
                delete(selected, rows);
            }
            Event::Paste(text) => paste(&text, selected, rows),
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } => match (key, modifiers.command) {
                (Key::A, true) => rows.marks.select(rows.all()),
                (Key::D, true) => duplicate(selected, rows),
                (Key::Delete, false) => delete(selected, rows),
                _ => {}
            },
            _ => {}
        }
    }
}

fn match_ui(ui: &mut Ui, rows: &mut Rows) {
    if rows.model.game_matches {
        ui.colored_label(
            theme::palette(ui).good,
            format!("{} The game matches", icons::CHECK),
        )
        .tip("Every in-game share is within 0.1 percentage point of the designed one");
        return;
    }
    let tip = "The game favours the first type of a list. This scales all the weights alike, \
               until that no longer matters";
    let can_scale = rows.types().iter().all(|row| row.weight > 0);
    let button = ui.add_enabled_ui(can_scale, |ui| {
        widgets::button(ui, icons::SCALES, "Make the game match", tip)
    });
    if button.inner.clicked() {
        let list = rows.list.slot.node;
        match list.and_then(|list| match_command(list, rows.info())) {
            Some(command) => rows.cx.form.command(command),
            None => rows.notify("No scaling of these weights makes the game follow them"),
        }
    }
}
