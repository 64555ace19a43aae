//! Adding, copying, ordering and deleting types, for the toolbar and its keys.

use std::collections::{BTreeSet, HashMap};

use egui::Ui;

use super::rows::Rows;
use crate::base::syntax::Literal;
use crate::base::text::counted;
use crate::formats::stellar_view::info::tools::{SortKey, copied_types, pasted_types};
use crate::formats::stellar_view::info::{Info, PointType};

pub fn add(rows: &mut Rows) {
    let row = new_type(rows.info()).literal();
    insert("Add type", rows.types().len(), &[row], rows);
}

/// It has the mean weight, so that it is seen, and never the weight of 1 that starves a last type.
fn new_type(info: &Info) -> PointType {
    let mean_weight = info.total_weight() / info.types.len().max(1) as i64;
    PointType {
        weight: mean_weight.clamp(2, 1_000_000) as i32,
        ..PointType::built_in(info.point_kind)
    }
}

/// The new rows become the selection.
fn insert(name: &str, at: usize, new: &[Literal], rows: &mut Rows) {
    if !rows.has_room_for(rows.types().len() + new.len()) {
        return;
    }
    rows.replace(name, &BTreeSet::new(), at, new);
    rows.marks.select(at..at + new.len());
}

pub fn duplicate(selected: &BTreeSet<usize>, rows: &mut Rows) {
    if let Some(last) = selected.last() {
        insert(
            &action_name("Duplicate", selected.len()),
            last + 1,
            &rows.list.written(selected),
            rows,
        );
    }
}

pub fn delete(selected: &BTreeSet<usize>, rows: &mut Rows) {
    let Some(&first) = selected.first() else {
        return;
    };
    rows.replace(&action_name("Delete", selected.len()), selected, first, &[]);
    let last_left = (rows.types().len() - selected.len()).checked_sub(1);
    rows.marks.select(last_left.map(|last| last.min(first)));
}

fn action_name(verb: &str, count: usize) -> String {
    if count == 1 {
        format!("{verb} type")
    } else {
        format!("{verb} {count} types")
    }
}

pub fn copy(ui: &Ui, rows: &mut Rows) {
    let types: Vec<_> = rows
        .selected_or_all()
        .iter()
        .map(|&row| rows.types()[row])
        .collect();
    let message = format!("Copied {}", counted(types.len(), "type"));
    ui.ctx()
        .copy_text(copied_types(rows.info().point_kind, types));
    rows.notify(message);
}

pub fn paste(text: &str, selected: &BTreeSet<usize>, rows: &mut Rows) {
    let Some(types) = pasted_types(text, rows.info().point_kind) else {
        let message = "The clipboard holds no star or dust types that the game would load";
        rows.notify(message);
        return;
    };
    let at = selected.last().map_or(rows.types().len(), |last| last + 1);
    let new: Vec<_> = types.iter().map(PointType::literal).collect();
    insert(&action_name("Paste", new.len()), at, &new, rows);
}

pub fn sort(key: SortKey, rows: &mut Rows) {
    // Sorting a single row would do nothing, so all are meant.
    if rows.only_selected().is_some() {
        rows.marks.select(None);
    }
    let (edits, moves) = rows.list.sort(&rows.selected_or_all(), key);
    rows.edit("Sort types", edits);
    let new_places: HashMap<usize, usize> = moves.into_iter().collect();
    rows.marks
        .move_locks(|row| Some(new_places.get(&row).copied().unwrap_or(row)));
}
