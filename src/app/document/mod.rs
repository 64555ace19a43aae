//! One document: its form or text and its charts on the left, its preview on the right.

mod editing;
mod notices;
mod problems;
mod tab;
mod toolbar;

use std::rc::Rc;

use egui::{Align2, CentralPanel, FocusDirection, FontId, Frame, Key, Margin, Rect, Ui, UiBuilder};

use self::notices::NoticeAnswer;
use self::problems::ProblemClick;
pub use self::problems::ProblemsPanel;
pub use self::tab::{Part, Tab};
use super::action::Action;
use super::input::Gestures;
use super::menus::MenuContext;
use super::panels::{PanelKey, ResizablePanel};
use super::toasts::Toasts;
use crate::kinds::{ChartsPlace, EditorCall};
use crate::render::Gpu;
use crate::ui::theme::{self, GAP};
use crate::ui::{View, focused_within};
use crate::workspace::disk::Settings;
use crate::workspace::{Document, DocumentId, Workspace};

const USUAL_FORM_WIDTH: f32 = 430.0;
const MIN_FORM_WIDTH: f32 = 360.0;
const MIN_PREVIEW_WIDTH: f32 = 300.0;
const MIN_CHARTS_HEIGHT: f32 = 110.0;

/// What is needed to draw a document and apply its edits. It lasts for one frame.
pub struct DocumentView<'a> {
    pub id: DocumentId,
    pub tab: &'a mut Tab,
    pub workspace: &'a mut Workspace,
    pub settings: &'a Settings,
    pub gpu: Option<&'a Rc<Gpu>>,
    pub gestures: &'a mut Gestures,
    pub problems: &'a mut ProblemsPanel,
    pub toasts: &'a mut Toasts,
    /// What the user has asked for that only the window can do.
    pub actions: Vec<Action>,
}

impl DocumentView<'_> {
    pub fn show(mut self, ui: &mut Ui) -> Vec<Action> {
        self.update_tab(ui.ctx());
        if self.settings.shows_problems {
            self.problems_ui(ui);
        }

        let centre = CentralPanel::default().frame(Frame::NONE);
        if self.tab.editor.is_some() {
            self.left_panel_ui(ui);
            self.charts_ui(ui, ChartsPlace::BeneathPreview);
            centre.show(ui, |ui| self.preview_ui(ui));
        } else {
            centre.show(ui, |ui| self.form_or_source_ui(ui));
        }
        self.actions
    }

    /// Brings the tab in line with its document, and with the key that compares.
    fn update_tab(&mut self, ctx: &egui::Context) {
        let Some(document) = self.workspace.get(self.id) else {
            return;
        };
        self.tab.update_editor(document);
        self.tab.update_views();

        let is_c_held = ctx.input(|input| input.key_down(Key::C) && input.modifiers.is_none());
        if is_c_held && !ctx.text_edit_focused() {
            let links = self.workspace.links(self.id);
            self.tab.compare_with_saved(document, &links);
        } else {
            self.tab.comparison = None;
        }
    }

    fn problems_ui(&mut self, ui: &mut Ui) {
        let Some(document) = self.workspace.get(self.id) else {
            return;
        };
        match self
            .problems
            .show(ui, document, &self.tab.problems(document))
        {
            Some(ProblemClick::Reveal(span)) => {
                self.tab.shows_source = true;
                self.tab.source_view.reveal(span);
            }
            Some(ProblemClick::Fix(command)) => self.apply(ui.ctx(), command),
            Some(ProblemClick::AddBasePack) => self.actions.push(Action::AddBasePack),
            None => {}
        }
    }

    fn left_panel_ui(&mut self, ui: &mut Ui) {
        let Some(tab_editor) = &self.tab.editor else {
            return;
        };
        let kind = tab_editor.kind;
        let widest = (ui.available_width() - MIN_PREVIEW_WIDTH).max(MIN_FORM_WIDTH);
        let mut panel = ResizablePanel {
            key: PanelKey::Form(kind),
            frame: Frame::NONE,
            usual_size: USUAL_FORM_WIDTH,
            size_range: (MIN_FORM_WIDTH..=widest).into(),
        };
        if self.tab.shows_source {
            // Text wants more room than controls do.
            panel.key = PanelKey::Source(kind);
            panel.usual_size = ui.available_width() / 2.0;
        }

        let resized = panel.show(ui, self.settings, |ui| {
            self.charts_ui(ui, ChartsPlace::BeneathForm);
            self.form_or_source_ui(ui);
        });
        self.actions.extend(resized);
    }

    /// Draws the charts if the editor has any, and this is their place.
    fn charts_ui(&mut self, ui: &mut Ui, place: ChartsPlace) {
        let Some(tab_editor) = &self.tab.editor else {
            return;
        };
        let wanted_height = tab_editor.editor.charts_height();
        if wanted_height == 0.0 || tab_editor.editor.charts_place() != place {
            return;
        }

        let tallest = (ui.available_height() * 0.6).max(MIN_CHARTS_HEIGHT);
        // A low window keeps more of its height for what is above the charts. A form needs that
        // more than a picture does.
        let largest_part = match place {
            ChartsPlace::BeneathForm => 0.27,
            ChartsPlace::BeneathPreview => 0.34,
        };
        let panel = ResizablePanel {
            key: PanelKey::Charts(tab_editor.kind),
            frame: Frame::NONE.inner_margin(GAP),
            usual_size: wanted_height.min(largest_part * ui.available_height()),
            size_range: (MIN_CHARTS_HEIGHT..=tallest).into(),
        };
        let resized = panel.show(ui, self.settings, |ui| self.part_ui(ui, Part::Charts));
        self.actions.extend(resized);
    }

    fn preview_ui(&mut self, ui: &mut Ui) {
        let area = ui.max_rect();
        self.part_ui(ui, Part::Preview);
        if self.tab.comparison.is_some()
            && let Some(document) = self.workspace.get(self.id)
        {
            comparison_mark_ui(ui, area, document);
        }
    }

    fn form_or_source_ui(&mut self, ui: &mut Ui) {
        Frame::new()
            .inner_margin(Margin::symmetric(GAP as i8, 7))
            .show(ui, |ui| {
                self.toolbar_ui(ui);
                self.notice_ui(ui);
            });
        if self.tab.shows_source {
            self.source_ui(ui);
        } else {
            self.form_ui(ui);
        }
    }

    fn menus(&self) -> MenuContext<'_> {
        MenuContext {
            workspace: self.workspace,
            settings: self.settings,
            document: self.workspace.get(self.id),
            tab: Some(self.tab),
        }
    }

    fn notice_ui(&mut self, ui: &mut Ui) {
        let Some(document) = self.workspace.get(self.id) else {
            return;
        };
        match notices::notice_ui(ui, self.workspace, document, self.tab.shows_source) {
            Some(NoticeAnswer::SettleConflict(choice)) => {
                self.workspace.settle_conflict(self.id, choice);
                // A warning that the conflict stopped a save no longer holds.
                self.toasts.clear();
            }
            Some(NoticeAnswer::Action(action)) => self.actions.push(action),
            None => {}
        }
    }

    fn source_ui(&mut self, ui: &mut Ui) {
        let Some(document) = self.workspace.get(self.id) else {
            return;
        };
        if self.tab.take_focus_request(Part::Form) {
            self.tab.source_view.focus();
        }

        let is_editable = document.lock().is_none();
        let problems = &document.reading().problems;
        let typed = ui.push_id(self.id, |ui| {
            let view = &mut self.tab.source_view;
            view.show(ui, document.source(), problems, is_editable)
        });
        if let Some(command) = typed.inner {
            self.apply(ui.ctx(), command);
        }
    }

    fn form_ui(&mut self, ui: &mut Ui) {
        let is_enabled = self.workspace.get(self.id).is_some_and(|document| {
            document.lock().is_none() && document.reading().model.is_some()
        });
        let margin = Margin {
            left: GAP as i8,
            right: GAP as i8,
            top: 0,
            bottom: 2,
        };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            if !is_enabled {
                ui.disable();
            }
            self.part_ui(ui, Part::Form);
        });
    }

    /// The editor gets exactly the room that is left, so that it cannot push its panel wider.
    fn part_ui(&mut self, ui: &mut Ui, part: Part) {
        let room = ui.available_rect_before_wrap();
        let id = egui::Id::new((self.id, part));
        let inside = &mut ui.new_child(UiBuilder::new().id(id).max_rect(room));
        self.update_focus(inside, part);

        let call = match part {
            Part::Form => EditorCall::Form(inside),
            Part::Charts => EditorCall::Charts(inside),
            Part::Preview => EditorCall::Preview(inside),
        };
        self.call_editor(ui.ctx(), call);
        ui.advance_cursor_after_rect(room);
    }

    /// Hands the focus to this part, if it is to have it.
    fn update_focus(&mut self, ui: &Ui, part: Part) {
        if part == Part::Preview {
            self.tab.preview_has_focus = focused_within(ui, ui.max_rect()).is_some();
        }
        if !self.tab.take_focus_request(part) {
            return;
        }
        if part == Part::Preview {
            View::focus_next(ui);
        } else {
            // With the focus nowhere, "next" is the first control that is drawn after this.
            ui.memory_mut(|memory| {
                memory.stop_text_input();
                memory.move_focus(FocusDirection::Next);
            });
        }
    }
}

/// Marks a preview that shows the saved version.
fn comparison_mark_ui(ui: &Ui, area: Rect, document: &Document) {
    let colour = theme::DARK.contrast;
    let text = if document.has_been_saved() {
        "Saved version"
    } else {
        "As it began"
    };
    let position = area.center_top() + egui::vec2(0.0, 70.0);
    let painter = ui.painter();
    painter.rect_stroke(area, 0, (3.0, colour), egui::StrokeKind::Inside);
    painter.text(
        position,
        Align2::CENTER_TOP,
        text,
        FontId::proportional(18.0),
        colour,
    );
}
