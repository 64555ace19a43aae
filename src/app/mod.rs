//! The window: menus, tabs, panels and dialogs round the editors.
//!
//! Each part of the window owns its state, reads the workspace, and returns an [`Action`] when the
//! user asks for something. `App` holds the parts, draws them in order, and carries out their
//! actions at the start of the next frame (`perform.rs`). Only an edit is applied in the frame in
//! which it is made (`document/`), so that the preview shows it at once.

mod action;
#[cfg(target_os = "linux")]
mod combo_values;
mod crash;
mod dialogs;
mod document;
mod ending;
mod exports;
mod file_tree;
mod help;
mod input;
mod launch;
mod menus;
mod message_box;
mod opening;
mod panels;
mod perform;
#[cfg(target_os = "linux")]
mod portal;
mod questions;
mod saving;
mod session;
mod side_panel;
mod start_screen;
mod status_bar;
mod tab_bar;
mod tabs;
mod toasts;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use egui::{Context, Frame, Margin, Panel, Ui};
use winit::window::Window;

use self::action::ActionQueue;
pub use self::crash::CrashLog;
use self::dialogs::{AbandonedDialogs, PathDialog};
use self::document::{DocumentView, ProblemsPanel};
use self::exports::{ExportPlace, Rehearsal, RunningExports};
use self::input::{Gestures, TapSplitter};
pub use self::launch::launch;
use self::menus::{CommandPalette, MenuContext, PaletteOutcome};
pub use self::message_box::show_error_box;
use self::questions::{PictureChoice, Question};
use self::session::Session;
use self::side_panel::SidePanel;
use self::start_screen::StartScreen;
use self::tab_bar::TabBar;
use self::tabs::OpenTabs;
use self::toasts::Toasts;
use crate::kinds::{self, PreviewContent};
use crate::render::Gpu;
use crate::ui::{Scripts, theme};
use crate::workspace::disk::Settings;
#[cfg(target_os = "linux")]
use crate::workspace::disk::ThemeChoice;
use crate::workspace::{Document, DocumentId, Workspace};

/// How the window was started.
#[derive(Default)]
pub struct Start {
    pub paths: Vec<PathBuf>,
    /// For this run only, above those that are remembered.
    pub base_packs: Vec<PathBuf>,
    /// Where settings and unsaved work are kept. With none, nothing is.
    pub home: Option<PathBuf>,
    pub crash_log: CrashLog,
}

impl Start {
    pub fn settings(&self) -> Settings {
        self.home.as_deref().map(Settings::load).unwrap_or_default()
    }
}

pub struct App {
    ctx: Context,
    /// The parent of the desktop's dialogs. Tests with no display have none.
    window: Option<Arc<Window>>,
    crash_log: CrashLog,
    gpu: Option<Rc<Gpu>>,
    workspace: Workspace,
    settings: Settings,
    session: Session,
    tabs: OpenTabs,
    exports: RunningExports,
    rehearsal: Option<Rehearsal>,
    /// Set when an export begins, and used once all its questions are answered.
    export_place: ExportPlace,
    /// The size and labels that the last picture was saved with.
    picture_choice: PictureChoice,

    actions: ActionQueue,
    gestures: Gestures,
    taps: TapSplitter,

    tab_bar: TabBar,
    side_panel: SidePanel,
    start_screen: StartScreen,
    problems: ProblemsPanel,
    toasts: Toasts,
    scripts: Scripts,

    palette: Option<CommandPalette>,
    question: Option<Question>,
    dialog: Option<PathDialog>,
    abandoned_dialogs: AbandonedDialogs,
}

impl App {
    /// Without a `gpu` everything works but the pictures.
    pub fn new(ctx: &Context, gpu: Option<Gpu>, start: Start, settings: Settings) -> Self {
        theme::install(ctx);
        let base_packs = [start.base_packs, settings.base_packs.clone()].concat();
        // This finishes a save that was cut short, so it comes before unsaved work is looked for.
        let workspace = Workspace::new(kinds::all(), base_packs).with_home(start.home.clone());
        let mut toasts = Toasts::new(ctx);
        let session = Session::start(ctx, start.home, &settings, &mut toasts);

        let mut app = Self {
            ctx: ctx.clone(),
            window: None,
            crash_log: start.crash_log,
            gpu: gpu.map(Rc::new),
            workspace,
            settings,
            session,
            tabs: OpenTabs::default(),
            exports: RunningExports::default(),
            rehearsal: None,
            export_place: ExportPlace::Ask,
            picture_choice: PictureChoice::default(),
            actions: ActionQueue::default(),
            gestures: Gestures::default(),
            taps: TapSplitter::default(),
            tab_bar: TabBar::default(),
            side_panel: SidePanel::default(),
            start_screen: StartScreen::default(),
            problems: ProblemsPanel::default(),
            toasts,
            scripts: Scripts::default(),
            palette: None,
            question: None,
            dialog: None,
            abandoned_dialogs: AbandonedDialogs::default(),
        };
        app.set_theme(app.settings.theme);
        ctx.set_zoom_factor(app.settings.zoom);
        app.reopen_last_session(&start.paths);
        app
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn active_document(&self) -> Option<&Document> {
        self.workspace.get(self.tabs.active?)
    }

    /// What the active tab's preview showed in the last frame.
    pub fn shown(&self) -> Option<&PreviewContent> {
        self.tabs.active_tab()?.shown.as_ref()
    }

    /// Whether work is under way that will change what the window shows.
    pub fn is_busy(&self) -> bool {
        !self.actions.is_empty()
            || !self.exports.is_empty()
            || self.rehearsal.is_some()
            || self.side_panel.is_survey_put_off
            || self.dialog.as_ref().is_some_and(PathDialog::is_appearing)
            || crate::ui::running_jobs(&self.ctx) > 0
    }

    fn frame_ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.gestures.update(ctx, self.tabs.is_showing_source());
        self.session
            .take_news(ctx, &mut self.workspace, &mut self.toasts);
        if let Some(fault) = self.crash_log.take_message() {
            self.toasts.error(fault);
        }
        self.take_input();
        self.perform_due_actions();

        self.bars_ui(ui);
        self.toasts.show(ui);
        self.side_panel_ui(ui);
        self.tab_bar_ui(ui);
        self.main_area_ui(ui);

        self.palette_ui(ctx);
        self.question_ui(ctx);
        self.dialog_ui(ctx);
        help::drop_target_ui(ctx);

        self.follow_exports();
        self.read_a_stale_tab();
        let is_preview_blank = self.tabs.active.is_some() && self.shown().is_none();
        self.side_panel.give_way_to_preview(ctx, is_preview_blank);
        self.session
            .update(ctx, &self.workspace, self.tabs.active, &mut self.settings);
        self.scripts.mend_frame(ctx);
    }

    fn menus(&self) -> MenuContext<'_> {
        MenuContext::new(&self.workspace, &self.settings, &self.tabs)
    }

    fn bars_ui(&mut self, ui: &mut Ui) {
        let from_menus = Panel::top("menus")
            .frame(bar_frame(ui, Margin::symmetric(6, 4)))
            .show(ui, |ui| self.menus().menu_bar_ui(ui));
        self.request_all(from_menus.inner);

        let from_status = Panel::bottom("status")
            .frame(bar_frame(ui, Margin::symmetric(8, 2)))
            .show(ui, |ui| {
                status_bar::status_bar_ui(
                    ui,
                    self.active_document(),
                    self.tabs.active_tab(),
                    &self.exports,
                )
            });
        self.request_all(from_status.inner);
    }

    fn side_panel_ui(&mut self, ui: &mut Ui) {
        let folder = self.settings.folder.as_deref();
        let first_sky = self.side_panel.refresh(ui.ctx(), &self.workspace, folder);
        self.workspace.set_open_pack(self.side_panel.pack_root());

        let has_files = folder.is_some() || !self.workspace.library().base_packs().is_empty();
        self.request_all(first_sky);
        if has_files && self.settings.shows_files {
            let menus = MenuContext::new(&self.workspace, &self.settings, &self.tabs);
            let actions = self.side_panel.show(ui, &menus);
            self.request_all(actions);
        }
    }

    fn tab_bar_ui(&mut self, ui: &mut Ui) {
        if self.workspace.documents().next().is_none() {
            return;
        }
        let menus = MenuContext::new(&self.workspace, &self.settings, &self.tabs);
        let panel = Panel::top("tabs")
            .frame(bar_frame(ui, Margin::ZERO))
            .show(ui, |ui| self.tab_bar.show(ui, &menus));
        self.request_all(panel.inner);
    }

    /// The active document, or else the start screen.
    fn main_area_ui(&mut self, ui: &mut Ui) {
        let Some(id) = self.tabs.active else {
            let action = self.start_screen.show(
                ui,
                self.gpu.as_ref(),
                &self.settings.recent,
                self.session.recovery.offers(),
            );
            self.request_all(action);
            return;
        };
        if let Some(view) = self.document_view(id) {
            let actions = view.show(ui);
            self.request_all(actions);
        }
    }

    fn document_view(&mut self, id: DocumentId) -> Option<DocumentView<'_>> {
        let document = self.workspace.read(id)?;
        Some(DocumentView {
            id,
            tab: self.tabs.tab_of(document),
            workspace: &mut self.workspace,
            settings: &self.settings,
            gpu: self.gpu.as_ref(),
            gestures: &mut self.gestures,
            problems: &mut self.problems,
            toasts: &mut self.toasts,
            actions: Vec::new(),
        })
    }

    fn palette_ui(&mut self, ctx: &Context) {
        let Some(palette) = &mut self.palette else {
            return;
        };
        let menus = MenuContext::new(&self.workspace, &self.settings, &self.tabs);
        match palette.show(ctx, &menus, &self.side_panel.file_tree) {
            PaletteOutcome::StillOpen => {}
            PaletteOutcome::Dismissed => self.palette = None,
            PaletteOutcome::Chosen(action) => {
                self.palette = None;
                self.request(action);
            }
        }
    }

    /// A tab's icon shows its problems, which an edit in another tab can change. Reading one tab in
    /// a frame, and none during a drag, keeps frames short however many are open.
    fn read_a_stale_tab(&mut self) {
        if self.ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        let stale = self
            .workspace
            .documents()
            .map(Document::id)
            .find(|id| self.workspace.is_stale(*id));
        if let Some(id) = stale {
            self.workspace.read(id);
            self.ctx.request_repaint();
        }
    }
}

fn bar_frame(ui: &Ui, margin: Margin) -> Frame {
    Frame::new()
        .fill(theme::palette(ui).chrome)
        .inner_margin(margin)
}

impl eframe::App for App {
    /// eframe calls this before each frame, and in place of frames while the window is hidden.
    fn logic(&mut self, _ctx: &Context, _frame: &mut eframe::Frame) {
        self.follow_requests_to_close();
        #[cfg(target_os = "linux")]
        if self.window.is_some() && self.settings.theme == ThemeChoice::System {
            portal::follow_colour_scheme(&self.ctx);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        if self.taps.split(&mut input.events) {
            ctx.request_repaint();
        }
    }

    /// Panels are left unfilled over this. On software OpenGL, filling them takes most of a frame.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        // At a logout, or on Quit in the macOS Dock, this is the only notice that the window gets.
        self.session.recovery.keep_and_stop(&self.workspace);

        // OpenGL objects must go while their context is still current.
        self.tabs = OpenTabs::default();
        self.exports = RunningExports::default();
        self.gpu = None;
    }
}
