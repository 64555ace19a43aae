//! The rows of an info as the table, the charts and the tools share them: which are selected,
//! locked or pointed at, and the way to change them.
//!
//! The document keeps one selected row, which undo restores. `RowMarks` keeps the other selected
//! rows for as long as that one stays the same. Locks belong to the window and not to the file.

use std::collections::BTreeSet;

use egui::{Modifiers, Ui};

use super::InfoModel;
use crate::base::syntax::{Edit, Literal};
use crate::base::text::grouped;
use crate::formats::stellar_view::info::fields::MAX_TYPES;
use crate::formats::stellar_view::info::tools::{ShareRequest, TypeList};
use crate::formats::stellar_view::info::{Info, PointType};
use crate::kinds::{EditorContext, EditorRequest};

#[derive(Default)]
pub struct RowMarks {
    /// The row that was selected last, from which Shift extends the selection.
    pub current: Option<usize>,
    selected: BTreeSet<usize>,
    pub locked: BTreeSet<usize>,
    /// The type under the pointer in a chart, which the picture lights.
    pub pointed_in_chart: Option<usize>,
    /// The type under the pointer in the picture, which the charts and the table light.
    pub pointed_in_picture: Option<usize>,
}

impl RowMarks {
    pub fn is_selected(&self, row: usize) -> bool {
        self.selected.contains(&row)
    }

    pub fn is_pointed_at(&self, row: usize) -> bool {
        self.pointed_in_chart.or(self.pointed_in_picture) == Some(row)
    }

    pub fn select(&mut self, rows: impl IntoIterator<Item = usize>) {
        self.selected = rows.into_iter().collect();
        self.current = self.selected.first().copied();
    }

    /// A plain click selects the row alone, or unselects it if it was so already. Ctrl adds or
    /// removes it, and Shift selects as far as it.
    pub fn click(&mut self, row: usize, modifiers: Modifiers) {
        if modifiers.shift
            && let Some(start) = self.current
        {
            self.selected = (start.min(row)..=start.max(row)).collect();
        } else if modifiers.command {
            if self.selected.insert(row) {
                self.current = Some(row);
            } else {
                self.selected.remove(&row);
                self.current = self.selected.first().copied();
            }
        } else if self.selected.len() == 1 && self.is_selected(row) {
            self.select(None);
        } else {
            self.select([row]);
        }
    }

    /// Locks them all, or unlocks them if all were locked.
    pub fn toggle_locks(&mut self, rows: &BTreeSet<usize>) {
        if rows.is_subset(&self.locked) {
            self.locked.retain(|row| !rows.contains(row));
        } else {
            self.locked.extend(rows);
        }
    }

    /// Keeps each lock with its row when rows move. `new_place` gives `None` for a deleted one.
    pub fn move_locks(&mut self, new_place: impl Fn(usize) -> Option<usize>) {
        self.locked = self
            .locked
            .iter()
            .filter_map(|&row| new_place(row))
            .collect();
    }
}

/// Everything that a part of the editor needs during one frame.
pub struct Rows<'a, 'cx> {
    pub model: &'a InfoModel,
    pub list: TypeList<'a>,
    pub marks: &'a mut RowMarks,
    pub cx: &'a mut EditorContext<'cx>,
}

impl<'a, 'cx: 'a> Rows<'a, 'cx> {
    /// Runs `show`, and keeps the document's selection in step with the marks.
    pub fn with<R>(
        model: &'a InfoModel,
        marks: &'a mut RowMarks,
        cx: &'a mut EditorContext<'cx>,
        show: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let list = TypeList::new(cx.form.tree().root(), &model.info);
        let in_document = cx.selected_row(&list.slot);
        if marks.current != in_document {
            marks.select(in_document);
        }
        let mut rows = Self {
            model,
            list,
            marks,
            cx,
        };
        let result = show(&mut rows);
        if rows.marks.current != in_document {
            rows.cx.select_row(&rows.list.slot, rows.marks.current);
        }
        result
    }

    pub fn info(&self) -> &'a Info {
        &self.model.info
    }

    pub fn types(&self) -> &'a [PointType] {
        &self.model.info.types
    }

    /// Just after rows are added they are selected but not yet in the model, and are left out.
    pub fn selected(&self) -> BTreeSet<usize> {
        self.marks
            .selected
            .range(..self.types().len())
            .copied()
            .collect()
    }

    pub fn all(&self) -> BTreeSet<usize> {
        (0..self.types().len()).collect()
    }

    /// What a tool works on.
    pub fn selected_or_all(&self) -> BTreeSet<usize> {
        let selected = self.selected();
        if selected.is_empty() {
            self.all()
        } else {
            selected
        }
    }

    pub fn only_selected(&self) -> Option<usize> {
        let selected = self.selected();
        if selected.len() == 1 {
            selected.first().copied()
        } else {
            None
        }
    }

    pub fn click(&mut self, ui: &Ui, row: usize) {
        self.marks.click(row, ui.input(|input| input.modifiers));
    }

    pub fn edit(&mut self, name: impl Into<String>, edits: Vec<Edit>) {
        if !edits.is_empty() {
            self.cx.form.edit(name, edits);
        }
    }

    /// Tells the user if there is not.
    pub fn has_room_for(&mut self, total_types: usize) -> bool {
        if total_types > MAX_TYPES {
            self.notify(format!(
                "That would be past the limit of {} types",
                grouped(MAX_TYPES)
            ));
        }
        total_types <= MAX_TYPES
    }

    pub fn notify(&mut self, message: impl Into<String>) {
        self.cx.request(EditorRequest::Notify(message.into()));
    }

    /// Sets shares, counting from the weights in `before`. Returns false if none can change.
    pub fn set_shares(&mut self, name: &str, before: &Info, wanted: &[(usize, f64)]) -> bool {
        let request = ShareRequest {
            wanted: wanted.iter().copied().collect(),
            locked: self.marks.locked.clone(),
        };
        let Some(types) = request.apply(before) else {
            return false;
        };
        self.edit(name, self.list.change(&types));
        true
    }

    /// Takes out the `removed` rows, and puts `new` ones in so that they start at row `at`.
    pub fn replace(&mut self, name: &str, removed: &BTreeSet<usize>, at: usize, new: &[Literal]) {
        self.edit(name, self.list.replace(removed, at, new));
        self.marks.move_locks(|row| {
            if removed.contains(&row) {
                return None;
            }
            let closed_up = row - removed.range(..row).count();
            Some(if closed_up < at {
                closed_up
            } else {
                closed_up + new.len()
            })
        });
    }

    pub fn move_row(&mut self, from: usize, to: usize) {
        self.edit(
            "Move type",
            vec![Edit::Move(self.list.slot.pointer.index(from), to)],
        );
        self.follow_move(from, to);
    }

    pub fn follow_move(&mut self, from: usize, to: usize) {
        self.marks.select([to]);
        self.marks.move_locks(|row| {
            Some(match row {
                _ if row == from => to,
                _ if from < row && row <= to => row - 1,
                _ if to <= row && row < from => row + 1,
                _ => row,
            })
        });
    }
}
