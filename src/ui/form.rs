//! Controls bound to a document. Each shows what the text holds, right or wrong, flags its
//! problems, and proposes an edit when the user changes it.

use egui::{ComboBox, Response, StrokeKind, Ui};

use super::number::{box_ui, help_ui, rail_ui, shown};
use super::theme::{self, ROUNDING};
use super::{Described, text_box, widgets};
use crate::base::schema::{ChoiceOption, Field, Number, Value, ValueSlot};
use crate::base::syntax::{
    Change, Command, Diagnostic, Edit, Literal, Node, Severity, Tree, starting_in,
};
use crate::base::text::{Span, abridged};

/// The width of the mark or button that ends a row.
pub const ROW_END: f32 = 30.0;

/// This many characters of a value that is no number are shown in a number's box.
const MOST_CHARACTERS: usize = 22;

/// Gathers the commands that its controls propose during one frame. Most methods take the object
/// that holds the field, since the field's own place may be empty.
pub struct Form<'a> {
    tree: &'a Tree,
    /// In the order of the text.
    problems: &'a [Diagnostic],
    commands: Vec<Command>,
    /// What a reset goes back to.
    pub(super) saved: Option<&'a Tree>,
}

impl<'a> Form<'a> {
    pub fn new(tree: &'a Tree, saved: Option<&'a Tree>, problems: &'a [Diagnostic]) -> Self {
        Self {
            tree,
            problems,
            commands: Vec::new(),
            saved,
        }
    }

    pub fn root(&self) -> ValueSlot<'a> {
        ValueSlot::of(self.tree.root())
    }

    pub fn tree(&self) -> &'a Tree {
        self.tree
    }

    /// Proposes edits. Those of one name within one drag become one undo step.
    pub fn edit(&mut self, name: impl Into<String>, edits: impl IntoIterator<Item = Edit>) {
        self.command(Command::edit(name, edits));
    }

    pub fn command(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// How many commands have been proposed in this frame.
    pub fn proposed_count(&self) -> usize {
        self.commands.len()
    }

    /// The edits of the document that were proposed last in this frame. Any that are added to them
    /// belong to the same undo step.
    pub fn last_edits(&mut self) -> Option<&mut Vec<Edit>> {
        match self.commands.last_mut()?.changes.last_mut()? {
            Change::Edit(edits) => Some(edits),
            _ => None,
        }
    }

    pub fn into_commands(self) -> Vec<Command> {
        self.commands
    }

    fn change<T>(&mut self, slot: &ValueSlot, field: &Field<T>, value: impl Into<Literal>) {
        self.edit(field.change(), [slot.set(value)]);
    }

    /// The problems that start within a value.
    pub fn problems_in(&self, slot: &ValueSlot) -> &'a [Diagnostic] {
        self.problems_within(slot.node.map_or(0..0, Node::span))
    }

    /// The problems that start within a part of the text.
    pub fn problems_within(&self, span: Span) -> &'a [Diagnostic] {
        starting_in(self.problems, span)
    }

    /// Of several that are equally bad, the first.
    fn worst_in(&self, slot: &ValueSlot) -> Option<&'a Diagnostic> {
        self.problems_in(slot)
            .iter()
            .rev()
            .max_by_key(|problem| problem.severity)
    }

    /// A mark for the worst problem within a value, if there is one.
    pub fn flag(&self, ui: &mut Ui, slot: &ValueSlot) -> Option<Response> {
        let problem = self.worst_in(slot)?;
        Some(widgets::flag(ui, problem.severity, &problem.message))
    }

    /// Outlines a control whose value has a problem, and gives it its tooltip.
    fn add_outline_and_tooltip<T: Copy>(
        &self,
        ui: &Ui,
        response: Response,
        slot: &ValueSlot,
        field: &Field<T>,
        spell: impl Fn(T) -> String,
    ) -> Response {
        let problem = if slot.node.is_none() && field.is_required() {
            Some((Severity::Error, "This value is missing"))
        } else {
            self.worst_in(slot)
                .map(|problem| (problem.severity, problem.message.as_str()))
        };
        let palette = theme::palette(ui);
        if let Some((severity @ (Severity::Warning | Severity::Error), _)) = problem {
            let (_, colour) = palette.badge(severity);
            ui.painter()
                .rect_stroke(response.rect, ROUNDING, (1.5, colour), StrokeKind::Inside);
        }
        let summary = problem.map_or(field.help, |(_, message)| message);
        response.tip_ui(summary, |ui| {
            if let Some((severity, message)) = problem {
                let (icon, colour) = palette.badge(severity);
                ui.colored_label(colour, format!("{icon} {message}"));
            }
            help_ui(ui, field, &spell);
        })
    }

    /// A box for the number at `slot` itself. It makes no edit, but returns the value proposed.
    /// `implied` is shown, dimmed, when the slot is empty.
    pub fn propose<T: Number>(
        &self,
        ui: &mut Ui,
        slot: &ValueSlot,
        field: &Field<T>,
        implied: Option<T>,
    ) -> Option<T> {
        let value = match slot.node {
            Some(node) if T::is_exact(node) => T::read(node),
            Some(_) => None,
            None => implied,
        };
        let text = match (value, slot.node) {
            (Some(value), _) => shown(field, value),
            (None, Some(node)) => abridged(node.raw()).chars().take(MOST_CHARACTERS).collect(),
            (None, None) => "none".to_owned(),
        };
        let scope = ui.scope(|ui| {
            if slot.node.is_none() {
                ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::palette(ui).weak_text;
            }
            let (response, proposed) = box_ui(ui, field, value, &text);
            self.add_outline_and_tooltip(ui, response, slot, field, T::spelt);
            proposed
        });
        scope.inner
    }

    /// `propose`, with a slider before the box, together filling the line but for `reserve` points.
    pub fn propose_by_slider<T: Number>(
        &self,
        ui: &mut Ui,
        slot: &ValueSlot,
        field: &Field<T>,
        implied: Option<T>,
        reserve: f32,
    ) -> Option<T> {
        let scope = ui.scope(|ui| {
            let slid = rail_ui(ui, field, slot.node.and_then(T::read).or(implied), reserve);
            self.propose(ui, slot, field, implied).or(slid)
        });
        scope.inner
    }

    /// A box that can be dragged or typed in.
    pub fn number<T: Number>(&mut self, ui: &mut Ui, object: &ValueSlot, field: &Field<T>) {
        let slot = object.field(field);
        if let Some(value) = self.propose(ui, &slot, field, field.default()) {
            self.change(&slot, field, value);
        }
    }

    /// A labelled line: any controls, then a problem's mark, or a button that resets or leaves out.
    pub fn row<T: Copy>(
        &mut self,
        ui: &mut Ui,
        object: &ValueSlot,
        field: &Field<T>,
        controls: impl FnOnce(&mut Self, &mut Ui, &ValueSlot),
    ) {
        let slot = object.field(field);
        ui.push_id(&slot.pointer, |ui| {
            widgets::row(ui, field.label, field.help, |ui| {
                controls(self, ui, &slot);
                if self.flag(ui, &slot).is_none() {
                    self.reset_or_leave_out(ui, &slot, field);
                }
            });
        });
    }

    /// A labelled line with a box, and a slider if the field has a useful range.
    pub fn number_row<T: Number>(&mut self, ui: &mut Ui, object: &ValueSlot, field: &Field<T>) {
        self.row(ui, object, field, |form, ui, slot| {
            let proposed = match field.slider {
                Some(_) => form.propose_by_slider(ui, slot, field, field.default(), ROW_END),
                None => {
                    // With no slider beside it, the box takes the slider's room too.
                    ui.spacing_mut().interact_size.x = ui.available_width() - ROW_END;
                    form.propose(ui, slot, field, field.default())
                }
            };
            if let Some(value) = proposed {
                form.change(slot, field, value);
            }
        });
    }

    pub fn checkbox_row(&mut self, ui: &mut Ui, object: &ValueSlot, field: &Field<bool>) {
        self.row(ui, object, field, |form, ui, slot| {
            let mut is_on = object.value(field).unwrap_or(false);
            let checkbox = ui
                .add(egui::Checkbox::without_text(&mut is_on))
                .named(field.label);
            if form
                .add_outline_and_tooltip(ui, checkbox, slot, field, bool::spelt)
                .changed()
            {
                form.change(slot, field, is_on);
            }
        });
    }

    pub fn text_row(&mut self, ui: &mut Ui, object: &ValueSlot, field: &Field<&'static str>) {
        self.row(ui, object, field, |form, ui, slot| {
            let mut text = slot
                .node
                .and_then(Node::as_str)
                .unwrap_or_default()
                .into_owned();
            let hint = field.default().or(field.example).unwrap_or_default();
            let width = ui.available_width() - ROW_END - 8.0;
            let response = text_box(ui, field.label, &mut text, |editor| {
                editor.hint_text(hint).desired_width(width)
            });
            if !form
                .add_outline_and_tooltip(ui, response, slot, field, str::to_owned)
                .changed()
            {
                return;
            }
            if text.is_empty() && !field.is_required() {
                form.edit(field.change(), [slot.remove()]);
            } else {
                form.change(slot, field, text);
            }
        });
    }

    /// A list to pick a word from.
    pub fn options_row(
        &mut self,
        ui: &mut Ui,
        object: &ValueSlot,
        field: &Field<&'static str>,
        options: &[ChoiceOption],
    ) {
        self.row(ui, object, field, |form, ui, slot| {
            let written = slot.node.and_then(Node::as_str);
            let current = written.as_deref().or(field.default()).unwrap_or("none");
            let known = options.iter().find(|option| option.word == current);
            let list = ComboBox::from_id_salt(field.key)
                .selected_text(abridged(known.map_or(current, |option| option.label)))
                .truncate()
                .width(ui.available_width() - ROW_END)
                .show_ui(ui, |ui| {
                    for option in options {
                        if widgets::choice(ui, option.word == current, option.label, option.help) {
                            form.change(slot, field, option.word);
                        }
                    }
                });
            let list = list.response.named(field.label);
            form.add_outline_and_tooltip(ui, list, slot, field, str::to_owned);
        });
    }
}
