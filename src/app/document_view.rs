//! One document: its form or text and its charts on the left, its preview on the right.

use std::sync::Arc;

use egui::{Align, Align2, CentralPanel, Frame, Key, Layout, Margin, Panel, Ui};

use super::App;
use super::action::{self, Action};
use super::dialogs::Wanted;
use super::files::Purpose;
use crate::kinds::{self, AnyEditor, Ask, EditorContext, Shown, Turn};
use crate::syntax::{Command, Edit, Severity, Source};
use crate::ui::theme::{self, GAP};
use crate::ui::{Described, Form, SourceView, icons, widgets};
use crate::workspace::{AnyOptions, Document, DocumentId, Reading};

const MIN_FORM_WIDTH: f32 = 360.0;
const MIN_PREVIEW_WIDTH: f32 = 300.0;

#[derive(Default)]
pub struct Tab {
    /// With the name of the kind that it is for.
    editor: Option<(&'static str, Box<dyn AnyEditor>)>,
    pub shows_source: bool,
    pub source_view: SourceView,
    pub shown: Option<Shown>,
    /// The saved version, while it is being compared.
    comparison: Option<(Arc<Source>, Reading)>,
}

impl Tab {
    /// A file that cannot be read opens as text, at its fault.
    fn opening(document: &Document) -> Self {
        let mut tab = Self { shows_source: document.reading().model.is_none(), ..Self::default() };
        if let Some(fault) = document
            .source()
            .problems()
            .iter()
            .last()
            .filter(|_| document.source().tree().is_none())
        {
            tab.source_view.reveal(fault.span.clone());
        }
        tab
    }

    pub fn options(&self) -> Option<AnyOptions> {
        Some(self.editor.as_ref()?.1.options())
    }
}

impl App {
    pub(super) fn is_showing_source(&self) -> bool {
        self.active.and_then(|id| self.tabs.get(&id)).is_some_and(|tab| tab.shows_source)
    }

    /// Lets the document's editor do one thing, and carries out what it proposes.
    pub(super) fn give_turn(&mut self, id: DocumentId, turn: Turn) {
        let links = self.workspace.links(id);
        let (Some(document), Some(tab)) = (self.workspace.read(id), self.tabs.get_mut(&id)) else {
            return;
        };
        let compared = tab.comparison.as_ref().map(|(_, reading)| reading);
        let reading = compared.unwrap_or(document.reading());
        let (Some((model, tree)), Some((_, editor))) =
            (reading.model.as_ref().or(document.last_good()), &mut tab.editor)
        else {
            return;
        };
        let is_current = compared.is_none() && reading.model.is_some();
        let problems = if reading.model.is_some() { &reading.problems[..] } else { &[] };

        let (name, mut selection, mut asks) = (document.name(), document.selection, Vec::new());
        let mut cx = EditorContext {
            form: Form::new(tree, problems),
            links: &links,
            name: &name,
            gpu: self.gpu.as_ref(),
            selection: &mut selection,
            asks: &mut asks,
            shown: &mut tab.shown,
        };
        editor.take_turn(turn, model, &mut cx);

        for command in cx.form.into_commands().into_iter().filter(|_| is_current) {
            self.apply(id, command);
        }
        if let Some(document) =
            self.workspace.get_mut(id).filter(|document| document.selection != selection)
        {
            document.selection = selection;
            self.ctx.request_repaint();
        }
        for ask in asks {
            match ask {
                Ask::Open(path) => self.request(Action::OpenPath(path)),
                Ask::PickFile { purpose, extensions } => {
                    self.ask_for(purpose, Wanted::File, extensions, Purpose::Editor(id, purpose))
                }
                Ask::Export { format, as_zip, options } => {
                    self.export_document(format, as_zip, Some(options))
                }
                Ask::AddBasePack => self.request(Action::AddBasePack),
                Ask::Notify(text) => self.notify(Severity::Hint, text),
            }
        }
    }

    /// Brings the tab in line with its document. Returns the sizes that its editor asks for.
    fn prepare_tab(&mut self, id: DocumentId) -> Option<(&'static str, f32, f32)> {
        let (kinds, links) = (self.workspace.kinds(), self.workspace.links(id));
        let document = self.workspace.read(id)?;
        let tab = self.tabs.entry(id).or_insert_with(|| Tab::opening(document));
        let entry = document
            .reading()
            .kind
            .and_then(kinds::entry_of)
            .filter(|_| document.last_good().is_some());
        if tab.editor.as_ref().map(|(kind, _)| *kind) != entry.map(|entry| entry.kind.about().name)
        {
            tab.editor = entry.map(|entry| (entry.kind.about().name, (entry.new_editor)()));
        }
        let compares = !self.ctx.text_edit_focused()
            && self.ctx.input(|input| input.key_down(Key::C) && input.modifiers.is_none());
        tab.comparison = document.saved_source().filter(|_| compares).map(|saved| {
            let known = tab.comparison.take().filter(|(source, _)| Arc::ptr_eq(source, saved));
            known.unwrap_or_else(|| {
                (saved.clone(), Reading::of(kinds, saved, &links, document.reading().kind))
            })
        });
        tab.shows_source |= tab.editor.is_none();
        tab.editor
            .as_ref()
            .map(|(kind, editor)| (*kind, editor.form_width(), editor.charts_height()))
    }

    /// Shows a panel at the size that the user last gave it.
    pub(super) fn remembered_panel(
        &mut self,
        ui: &mut Ui,
        name: &str,
        panel: Panel,
        usual: f32,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) -> egui::Rect {
        let size = self.settings.panel_sizes.get(name).copied().unwrap_or(usual);
        panel.resizable(true).default_size(size).show(ui, |ui| contents(self, ui)).response.rect
    }

    pub(super) fn remember_size(&mut self, name: &str, size: f32) {
        if self
            .ctx
            .input(|input| input.pointer.any_released() && input.pointer.is_decidedly_dragging())
        {
            self.settings.panel_sizes.insert(name.to_owned(), size.round());
        }
    }

    pub(super) fn document_ui(&mut self, ui: &mut Ui, id: DocumentId) {
        let sizes = self.prepare_tab(id);
        self.problems_panel_ui(ui, id);
        let Some((kind, form_width, charts_height)) = sizes else {
            CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.editing_ui(ui, id));
            return;
        };

        // Text wants more room than controls do.
        let (view, usual_width) = if self.is_showing_source() {
            ("source", ui.available_width() / 2.0)
        } else {
            ("form", form_width)
        };
        let name = format!("{kind} {view}");
        let widest = (ui.available_width() - MIN_PREVIEW_WIDTH).max(MIN_FORM_WIDTH);
        let panel = Panel::left(egui::Id::new(&name))
            .frame(Frame::NONE)
            .size_range(MIN_FORM_WIDTH..=widest);
        let left = self.remembered_panel(ui, &name, panel, usual_width, |app, ui| {
            if charts_height > 0.0 {
                let name = format!("{kind} charts");
                let panel = Panel::bottom(egui::Id::new(&name))
                    .frame(Frame::NONE.inner_margin(GAP))
                    .size_range(110.0..=(ui.available_height() * 0.6).max(110.0));
                let charts = app.remembered_panel(ui, &name, panel, charts_height, |app, ui| {
                    app.confined_turn(ui, id, "charts", |ui| Turn::Charts(ui))
                });
                app.remember_size(&name, charts.height());
            }
            app.editing_ui(ui, id);
        });
        self.remember_size(&name, left.width());

        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            let area = ui.max_rect();
            self.confined_turn(ui, id, "preview", |ui| Turn::Preview(ui));
            if self.tabs.get(&id).is_some_and(|tab| tab.comparison.is_some()) {
                ui.painter().rect_stroke(
                    area,
                    0,
                    (3.0, theme::DARK.contrast),
                    egui::StrokeKind::Inside,
                );
                ui.painter().text(
                    area.center_top() + egui::vec2(0.0, 70.0),
                    Align2::CENTER_TOP,
                    "Saved version",
                    egui::FontId::proportional(18.0),
                    theme::DARK.contrast,
                );
            }
        });
    }

    /// An editor gets exactly the room that is left, so that it cannot push its panel wider.
    fn confined_turn(
        &mut self,
        ui: &mut Ui,
        id: DocumentId,
        part: &str,
        turn: impl FnOnce(&mut Ui) -> Turn,
    ) {
        let room = ui.available_rect_before_wrap();
        let mut inside =
            ui.new_child(egui::UiBuilder::new().id(egui::Id::new((id, part))).max_rect(room));
        self.give_turn(id, turn(&mut inside));
        ui.advance_cursor_after_rect(room);
    }

    fn editing_ui(&mut self, ui: &mut Ui, id: DocumentId) {
        Frame::new().inner_margin(Margin::symmetric(GAP as i8, 7)).show(ui, |ui| {
            self.toolbar_ui(ui, id);
            self.notices_ui(ui, id);
        });
        let (Some(document), Some(tab)) = (self.workspace.get(id), self.tabs.get_mut(&id)) else {
            return;
        };
        let is_editable = document.lock().is_none();
        if tab.shows_source {
            let typed = ui.push_id(id, |ui| {
                tab.source_view.show(
                    ui,
                    document.source(),
                    &document.reading().problems,
                    is_editable,
                )
            });
            if let Some(patch) = typed.inner {
                self.apply(id, Command::edit("Typing", [Edit::Splice(patch)]));
            }
            return;
        }
        let is_enabled = is_editable && document.reading().model.is_some();
        Frame::new()
            .inner_margin(Margin { left: GAP as i8, right: GAP as i8, top: 0, bottom: 2 })
            .show(ui, |ui| {
                if !is_enabled {
                    ui.disable();
                }
                self.confined_turn(ui, id, "form", |ui| Turn::Form(ui));
            });
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, id: DocumentId) {
        ui.horizontal(|ui| {
            if let Some(tab) = self.tabs.get_mut(&id) {
                let views = [
                    (false, "Form", "Edit with controls (Ctrl+U switches)"),
                    (true, "Source", "Edit the file's own text (Ctrl+U switches)"),
                ];
                ui.add_enabled_ui(tab.editor.is_some(), |ui| {
                    widgets::segmented(ui, &mut tab.shows_source, &views)
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let export = ui.menu_button(format!("{}  Export", icons::EXPORT), |ui| {
                    self.items_ui(ui, action::exporting(self.active_kind()))
                });
                export
                    .response
                    .named("Export this")
                    .tip("Write this document in another format, or save its picture");
                for item in
                    action::saving().into_iter().take(1).chain(action::editing().into_iter().rev())
                {
                    let name = format!(
                        "{} ({})",
                        item.label,
                        item.shortcut
                            .map(|keys| ui.ctx().format_shortcut(&keys))
                            .unwrap_or_default()
                    );
                    if ui
                        .add_enabled_ui(self.is_enabled(item.needs), |ui| {
                            widgets::icon_button(ui, item.icon, &name)
                        })
                        .inner
                        .clicked()
                    {
                        self.request(item.action);
                    }
                }
            });
        });
    }
}
