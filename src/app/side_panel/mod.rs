//! The panel at the left of the window. For a pack it has three pages: the outline of its sky, its
//! files, and its problems. Any other folder has only the files.

mod open_folder;
mod outline_menu;
mod outline_page;
mod outline_rows;
mod problems_page;

use std::path::{Path, PathBuf};

use egui::{Frame, Margin, Ui};

use self::open_folder::OpenFolder;
use self::outline_page::OutlinePage;
use super::action::Action;
use super::file_tree::{FileTree, TreeListing};
use super::menus::MenuContext;
use super::panels::{PanelKey, ResizablePanel};
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::project::PackOutline;
use crate::ui::{running_jobs, theme, widgets};
use crate::workspace::Workspace;

#[derive(Clone, Copy, Default, PartialEq)]
enum SidePage {
    Outline,
    #[default]
    Files,
    Problems,
}

#[derive(Default)]
pub struct SidePanel {
    pub file_tree: FileTree,
    open_folder: OpenFolder,
    outline: OutlinePage,
    page: SidePage,
    /// The pack for which the first page has been chosen.
    known_pack: Option<PathBuf>,
    /// The user has just opened a folder, whose sky is to be shown once its pack has been found.
    pub awaits_first_sky: bool,
    /// A survey of a large pack takes every processor, so it waits for a preview's first picture.
    may_survey: bool,
    /// Whether it had to wait in this frame.
    pub is_survey_put_off: bool,
}

impl SidePanel {
    /// Keeps the panel up to date. Call in each frame, shown or not.
    pub fn refresh(
        &mut self,
        ctx: &egui::Context,
        workspace: &Workspace,
        folder: Option<&Path>,
    ) -> Option<Action> {
        self.open_folder.refresh(ctx, workspace, folder);
        self.file_tree
            .refresh(ctx, workspace, folder, self.may_survey);
        self.is_survey_put_off = !self.may_survey;
        let pack = self.open_folder.pack()?;

        if self.known_pack.as_ref() != Some(&pack.root) {
            self.known_pack = Some(pack.root.clone());
            self.outline = OutlinePage::default();
            self.page = first_page(&pack.outline);
        }
        if std::mem::take(&mut self.awaits_first_sky) {
            return Some(Action::OpenPath(pack.outline.first_sky()?.to_owned()));
        }
        None
    }

    /// Call at the end of each frame, when the preview has started whatever work it needs.
    pub fn give_way_to_preview(&mut self, ctx: &egui::Context, is_preview_blank: bool) {
        let may_survey = !is_preview_blank || running_jobs(ctx) == 0;
        if may_survey && !self.may_survey {
            ctx.request_repaint();
        }
        self.may_survey = may_survey;
    }

    /// The root of the pack in the open folder, once that has been found.
    pub fn pack_root(&self) -> Option<&Path> {
        Some(&self.open_folder.pack()?.root)
    }

    pub fn show(&mut self, ui: &mut Ui, menus: &MenuContext) -> Vec<Action> {
        let panel = ResizablePanel {
            key: PanelKey::Files,
            frame: Frame::new()
                .fill(theme::palette(ui).chrome)
                .inner_margin(Margin::symmetric(6, 5)),
            usual_size: 214.0,
            size_range: (200.0..=420.0).into(),
        };
        let mut actions = Vec::new();
        let resized = panel.show(ui, menus.settings, |ui| {
            self.page_ui(ui, menus, &mut actions)
        });
        actions.extend(resized);
        actions
    }

    fn page_ui(&mut self, ui: &mut Ui, menus: &MenuContext, actions: &mut Vec<Action>) {
        let listing = self.file_tree.listing();
        let Some(pack) = self.open_folder.pack() else {
            self.file_tree.show(ui, menus, actions);
            return;
        };
        page_choice_ui(ui, &mut self.page, &listing);
        match self.page {
            SidePage::Outline => self
                .outline
                .show(ui, &pack.outline, &listing, menus, actions),
            SidePage::Files => self.file_tree.show(ui, menus, actions),
            SidePage::Problems => actions.extend(problems_page::show(ui, &listing)),
        }
    }
}

/// A pack of galaxies and their infos is better served by its files, since infos have no parent.
fn first_page(outline: &PackOutline) -> SidePage {
    let mut kinds = outline.own_entries().map(|entry| entry.item.body_kind());
    if kinds.all(|kind| kind == Some(BodyKind::StarField)) {
        SidePage::Files
    } else {
        SidePage::Outline
    }
}

fn page_choice_ui(ui: &mut Ui, page: &mut SidePage, listing: &TreeListing) {
    let problems = match listing.problem_count() {
        0 => "Problems".to_owned(),
        count @ 1..100 => format!("Problems {count}"),
        _ => "Problems 99+".to_owned(),
    };
    let choices = [
        (
            SidePage::Outline,
            "Sky",
            "The dimensions, and the bodies by parent",
        ),
        (SidePage::Files, "Files", "The pack's folders and files"),
        (
            SidePage::Problems,
            &problems,
            "The problems of the whole pack",
        ),
    ];
    widgets::pages(ui, page, &choices);
}
