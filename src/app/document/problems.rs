//! The list of a document's problems, with their fixes.

use std::ops::Range;

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Sense, Ui};

use crate::base::syntax::{Command, Diagnostic, Edit, Fix};
use crate::base::text::Span;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Described, icons, widgets};
use crate::workspace::Document;

const LINE_HEIGHT: f32 = ROW_HEIGHT - 2.0;
const MAX_HEIGHT: f32 = 128.0;
/// The panel's margins and its separating line.
const FRAME_HEIGHT: f32 = 11.0;
/// A longer list keeps each message to one line, so that only the lines in sight need drawing.
const MAX_WRAPPED: usize = 60;

#[derive(Default)]
pub struct ProblemsPanel {
    /// Of the list, which the panel fits. It is 0 while there are no problems.
    height: f32,
}

pub enum ProblemClick {
    /// Show this part of the text.
    Reveal(Span),
    Fix(Command),
    AddBasePack,
}

impl ProblemsPanel {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        problems: &[Diagnostic],
    ) -> Option<ProblemClick> {
        // A panel that came and went during a drag would move what is being dragged.
        let may_resize = !ui.input(|input| input.pointer.any_down());
        if may_resize {
            self.height = if problems.is_empty() {
                0.0
            } else {
                self.height.max(LINE_HEIGHT)
            };
        }
        if self.height == 0.0 {
            return None;
        }

        let mut list = ProblemList {
            document,
            problems,
            click: None,
        };
        let wanted_height = Panel::bottom("problems")
            .frame(Frame::new().inner_margin(Margin::symmetric(6, 5)))
            .resizable(false)
            .exact_size(self.height + FRAME_HEIGHT)
            .show(ui, |ui| list.show(ui))
            .inner
            .clamp(LINE_HEIGHT, MAX_HEIGHT);
        if may_resize && (wanted_height - self.height).abs() > 0.5 {
            self.height = wanted_height;
            ui.ctx().request_repaint();
        }
        list.click
    }
}

struct ProblemList<'a> {
    document: &'a Document,
    problems: &'a [Diagnostic],
    click: Option<ProblemClick>,
}

impl ProblemList<'_> {
    fn wraps_messages(&self) -> bool {
        self.problems.len() <= MAX_WRAPPED
    }

    /// Returns the height of all the lines together.
    fn show(&mut self, ui: &mut Ui) -> f32 {
        ui.spacing_mut().item_spacing.y = 2.0;
        // A scroll bar that took room would narrow the text, which could change the need for a bar.
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;

        let count = self.problems.len();
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        let shown = if self.wraps_messages() {
            area.show(ui, |ui| self.rows_ui(ui, 0..count))
        } else {
            area.show_rows(ui, LINE_HEIGHT, count, |ui, rows| self.rows_ui(ui, rows))
        };
        shown.content_size.y
    }

    fn rows_ui(&mut self, ui: &mut Ui, rows: Range<usize>) {
        for problem in &self.problems[rows] {
            ui.horizontal_top(|ui| {
                ui.set_min_height(LINE_HEIGHT);
                // The buttons are placed first, so that the message wraps in the room that is left.
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    self.fix_buttons_ui(ui, problem);
                    ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                        self.message_ui(ui, problem);
                    });
                });
            });
        }
    }

    fn fix_buttons_ui(&mut self, ui: &mut Ui, problem: &Diagnostic) {
        match &problem.fix {
            Some(Fix::Command(command)) if self.document.lock().is_none() => {
                let has_others_alike = fixes_like(problem, self.problems).nth(1).is_some();
                if has_others_alike && fix_all_button_ui(ui, &command.name) {
                    let edits = fixes_like(problem, self.problems).flatten().cloned();
                    self.click = Some(ProblemClick::Fix(Command::edit("Fix all", edits)));
                }
                if fix_button_ui(ui, &command.name) {
                    self.click = Some(ProblemClick::Fix(command.clone()));
                }
            }
            Some(Fix::AddBasePack) => {
                if fix_button_ui(ui, "Add the pack or jar…") {
                    self.click = Some(ProblemClick::AddBasePack);
                }
            }
            Some(Fix::Command(_)) | None => {}
        }
    }

    fn message_ui(&mut self, ui: &mut Ui, problem: &Diagnostic) {
        let (icon, colour) = theme::palette(ui).badge(problem.severity);
        // Such a problem is about the whole document, or about what is made from it.
        let has_place = problem.span != (0..0);
        let place = if has_place {
            let position = self.document.source().position(problem.span.start);
            format!("{icon}  Line {}:{}", position.line, position.column)
        } else {
            format!("{icon}  Overall")
        };
        let place = Button::new(RichText::new(place).color(colour))
            .right_text("")
            .frame_when_inactive(false)
            .min_size([112.0, 0.0].into());
        let tip = if has_place {
            "Click to show it in the source"
        } else {
            "It belongs to no one line"
        };
        let place = ui.add(place).tip(tip);

        let message = Label::new(widgets::message(ui, &problem.message)).sense(Sense::CLICK);
        let message = if self.wraps_messages() {
            message.wrap()
        } else {
            message.truncate()
        };
        let message = Frame::new()
            .inner_margin(Margin::symmetric(0, 3))
            .show(ui, |ui| ui.add(message))
            .inner
            .described(tip);

        if has_place && (place.clicked() || message.clicked()) {
            self.click = Some(ProblemClick::Reveal(problem.span.clone()));
        }
    }
}

/// Returns whether it was clicked.
fn fix_button_ui(ui: &mut Ui, label: &str) -> bool {
    ui.button(format!("{}  {label}", icons::WRENCH))
        .named(label)
        .tip("It can be undone")
        .clicked()
}

/// Returns whether it was clicked.
fn fix_all_button_ui(ui: &mut Ui, label: &str) -> bool {
    ui.button("All")
        .named(&format!("{label}, everywhere"))
        .tip("Make every fix like this one, as one step")
        .clicked()
}

/// The edits of every fix that can be made in one step with this problem's, its own included.
fn fixes_like<'a>(
    problem: &'a Diagnostic,
    all: &'a [Diagnostic],
) -> impl Iterator<Item = &'a [Edit]> {
    let name = problem.splices().map(|(name, _)| name);
    // Removing an element also removes the comma after it, so two removals could overlap.
    let name = name.filter(|name| *name != "Remove this one");
    all.iter()
        .filter_map(Diagnostic::splices)
        .filter(move |(other, _)| Some(*other) == name)
        .map(|(_, edits)| edits)
}
