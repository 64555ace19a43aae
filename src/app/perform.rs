//! Carrying out an action.

use std::path::Path;

use super::App;
use super::action::Action;
use super::dialogs::Purpose;
use super::document::Tab;
use super::exports::ExportPlace;
use super::menus::CommandPalette;
use super::questions::{NewPack, Question, TrialPackQuestion};
use super::saving::{AfterSaving, SaveFlow};
use crate::formats::resource_pack::ids::PackPath;
use crate::workspace::disk::ThemeChoice;
use crate::workspace::{DocumentId, Refusal, Workspace};

impl App {
    /// Makes every new document start from this seed, for tests that must repeat.
    pub fn fix_seed(&mut self, seed: u64) {
        self.workspace.fixed_seed = Some(seed);
    }

    pub(super) fn perform_due_actions(&mut self) {
        if !self.actions.is_empty() {
            self.ctx.request_repaint();
        }
        for action in self.actions.take_due() {
            self.perform(action);
        }

        // Undoing the step that made a document takes the document away. The tab from which that
        // step was taken is the one that can redo it.
        if let Some(id) = self.tabs.active
            && self.workspace.read(id).is_none()
        {
            self.tabs.active = self.workspace.tab_sharing_a_step_with(id);
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::StartScreen => self.tabs.active = None,
            Action::New(kind, preset) => {
                let pack = self.workspace.own_pack().map(Path::to_owned);
                let started = self.workspace.start(kind, preset, pack.as_deref());
                if let Some(id) = self.toasts.report(started) {
                    self.tabs.active = Some(id);
                }
            }
            Action::NewPack => {
                let pack = NewPack::in_folder(&self.starting_folders().for_new_pack());
                self.question = Some(Question::NewPack(pack));
            }
            Action::NewSky(preset) => {
                let pack = NewPack::in_folder(&self.starting_folders().for_new_pack());
                self.question = Some(Question::NewPack(pack.with_sky(preset)));
            }
            Action::Open => self.ask_for_path(Purpose::OpenFiles),
            Action::OpenFolder => self.ask_for_path(Purpose::OpenFolder),
            Action::OpenPath(path) => self.open(&path),
            Action::Drop(path) => self.take_dropped(path),
            Action::CloseFolder => self.settings.folder = None,
            Action::Recover(offer) => self.recover(offer),
            Action::DiscardRecovered(offer) => {
                self.toasts.report(self.session.recovery.discard(offer));
            }

            Action::AddBasePack => self.ask_for_path(Purpose::BaseArchive),
            Action::AddBaseFolder => self.ask_for_path(Purpose::BaseFolder),
            Action::AddBasePackAt(path) => self.add_base_pack(path),
            Action::RemoveBasePack(path) => self.remove_base_pack(&path),
            Action::Override(original) => self.override_in_own_pack(&original),
            Action::Rename => self.question = self.rename_question(),
            Action::RenameFile(path) => {
                self.open(&path);
                self.question = self.rename_question();
            }
            Action::ChangePack(command) => {
                let changed = self.workspace.apply_to_pack(&command, self.tabs.active);
                if let Some(id) = self.toasts.report(changed) {
                    self.tabs.active = Some(id);
                }
            }
            Action::TryDimension {
                dimension,
                view_center,
            } => {
                let trial =
                    TrialPackQuestion::new(dimension, view_center, self.workspace.library());
                self.question = Some(Question::Trial(trial));
            }
            Action::ShowProblemsOf(file) => {
                self.settings.shows_problems = true;
                self.open(&file);
            }

            Action::Save => {
                if let Some(id) = self.tabs.active {
                    self.continue_saving(SaveFlow::new([id], AfterSaving::Nothing));
                }
            }
            Action::SaveAs => {
                if let Some(id) = self.tabs.active {
                    self.ask_where_to_save(id, SaveFlow::default());
                }
            }
            Action::SaveAll => self.continue_saving(SaveFlow::of_all_edits(&self.workspace)),
            Action::Export {
                format,
                as_zip,
                options,
            } => self.export_document(format, as_zip, options, ExportPlace::Ask),
            Action::ExportPack => self.export_pack(ExportPlace::Ask),
            Action::ExportAgain => self.export_again(),
            Action::SavePicture => self.question = Some(Question::Picture(self.picture_choice)),

            Action::Activate(id) => self.tabs.active = Some(id),
            Action::NextTab => self.tabs.activate_next(&self.workspace),
            Action::PreviousTab => self.tabs.activate_previous(&self.workspace),
            Action::CloseActiveTab => {
                if let Some(id) = self.tabs.active {
                    self.perform(Action::CloseTab(id));
                }
            }
            Action::CloseTab(id) => self.offer_to_save(&[id], AfterSaving::Close(id)),
            Action::Quit => self.start_quitting(),

            Action::Undo => self.repeat_on_active(1, Workspace::undo),
            Action::Redo => self.repeat_on_active(1, Workspace::redo),
            Action::UndoSteps(steps) => self.repeat_on_active(steps, Workspace::undo),
            Action::RedoSteps(steps) => self.repeat_on_active(steps, Workspace::redo),
            Action::Find => self.tabs.change_active_tab(Tab::start_finding),
            Action::PickFile(id, wanted) => self.ask_for_path(Purpose::Editor(id, wanted)),

            Action::ToggleSource => self.tabs.change_active_tab(Tab::toggle_source),
            Action::GoTo(view) => self
                .tabs
                .change_active_tab(|tab| tab.view_tabs.wanted = Some(view)),
            Action::MoveFocus => self.tabs.change_active_tab(Tab::move_focus),
            Action::ToggleFiles => self.settings.shows_files = !self.settings.shows_files,
            Action::ToggleProblems => self.settings.shows_problems = !self.settings.shows_problems,
            Action::ToggleBuiltInDialogs => {
                self.settings.uses_built_in_dialogs = !self.settings.uses_built_in_dialogs;
            }
            Action::KeepPanelSize(panel, size) => {
                self.settings.panel_sizes.insert(panel.to_string(), size);
            }
            Action::KeepChoice(name, choice) => {
                self.settings.editor_choices.insert(name.to_owned(), choice);
            }
            Action::Theme(choice) => self.set_theme(choice),
            Action::ZoomIn => egui::gui_zoom::zoom_in(&self.ctx),
            Action::ZoomOut => egui::gui_zoom::zoom_out(&self.ctx),
            Action::ZoomReset => self.ctx.set_zoom_factor(1.0),
            Action::Palette => self.palette = Some(CommandPalette::default()),
            Action::Help => self.question = Some(Question::Help),
            Action::About => self.question = Some(Question::About),
        }
    }

    pub(super) fn set_theme(&mut self, choice: ThemeChoice) {
        self.settings.theme = choice;
        self.ctx.set_theme(match choice {
            ThemeChoice::Dark => egui::ThemePreference::Dark,
            ThemeChoice::Light => egui::ThemePreference::Light,
            ThemeChoice::System => egui::ThemePreference::System,
        });
    }

    /// Undoes or redoes several steps, and stops at the first that is refused.
    fn repeat_on_active(
        &mut self,
        times: usize,
        step: fn(&mut Workspace, DocumentId) -> Result<(), Refusal>,
    ) {
        if let Some(id) = self.tabs.active {
            let result = (0..times).try_for_each(|_| step(&mut self.workspace, id));
            self.toasts.report(result);
        }
    }

    /// `None` unless the active document has an id.
    fn rename_question(&self) -> Option<Question> {
        let document = self.active_document()?;
        let (_, old_id) = PackPath::of(document.path()?)?.id()?;
        Some(Question::Rename {
            id: document.id(),
            typed: old_id.to_string(),
        })
    }
}
