//! The cluster's editor: it keeps the cluster that its form, charts and preview show.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Ui};

use super::findings::GeneratedWarnings;
use super::focus::ClusterFocus;
use super::form::{self, ClusterPage, PageStates};
use super::preview::{ClusterPreview, MODES};
use super::selection::SelectionLink;
use super::world::World;
use super::{ClusterKind, ClusterOptions, charts, importing};
use crate::base::syntax::Diagnostic;
use crate::formats::cluster::Audience;
use crate::formats::cluster::document::ClusterDocument;
use crate::kinds::{Editor, EditorContext, ViewTabs, WantedFile};
use crate::ui::Job;
use crate::workspace::Format;

/// Equal for documents that give the same cluster, so that other edits do not generate it again.
struct SameCluster(Arc<ClusterDocument>);

impl PartialEq for SameCluster {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.is_like(&other.0)
    }
}

#[derive(Default)]
pub struct ClusterEditor {
    job: Job<(SameCluster, Audience), World>,
    /// The last one made, which may be of an earlier state of the document.
    world: Option<Arc<World>>,
    warnings: GeneratedWarnings,
    focus: ClusterFocus,
    selection: SelectionLink,
    pages: PageStates,
    preview: ClusterPreview,
}

impl ClusterEditor {
    /// Asks for the document's cluster, and carries the selection over to it once it is made.
    fn refresh(&mut self, ctx: &Context, document: &Arc<ClusterDocument>) {
        let audience = self.focus.audience;
        let key = (SameCluster(document.clone()), audience);
        let document = document.clone();
        let earlier = self.world.clone();
        let made = self.job.request(ctx, key, move |progress| {
            World::new(&document, audience, earlier.as_deref(), progress)
        });
        let Some(new) = made.cloned() else { return };
        let Some(old) = self.world.replace(new.clone()) else {
            return;
        };
        if Arc::ptr_eq(&old, &new) {
            return;
        }

        let focus = &mut self.focus;
        for system in [&mut focus.system, &mut focus.origin] {
            *system = system.and_then(|index| new.successor(&old, index));
        }
        if let Some(added) = focus.awaited.and_then(|origin| new.cluster.find(origin)) {
            focus.select(Some(added));
            focus.awaited = None;
        }
        let mut starts = new.analysis.starts.iter();
        if let Some(player) = focus.player()
            && !starts.any(|start| start.player == player)
        {
            focus.audience = Audience::Party;
        }
        // The form and the charts were drawn from the old one.
        ctx.request_repaint();
    }
}

impl Editor for ClusterEditor {
    type Kind = ClusterKind;

    const CHARTS_HEIGHT: f32 = 190.0;
    const DROPPED_FILES: &[WantedFile] = &[WantedFile::SystemTable];

    fn form_ui(&mut self, ui: &mut Ui, document: &Arc<ClusterDocument>, cx: &mut EditorContext) {
        self.pages
            .show(ui, document, self.world.as_ref(), &mut self.focus, cx);
    }

    fn charts_ui(&mut self, ui: &mut Ui, document: &Arc<ClusterDocument>, cx: &mut EditorContext) {
        if let Some(world) = &self.world {
            charts::show(ui, document, world, &mut self.focus, cx);
        }
    }

    fn has_charts(&self) -> bool {
        matches!(
            self.focus.page,
            ClusterPage::Layout | ClusterPage::Planets | ClusterPage::Starts
        )
    }

    fn findings(&self) -> &[Diagnostic] {
        self.warnings.all()
    }

    fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        view_tabs.pages(&mut self.focus.page, &form::PAGES);
        view_tabs.views(&mut self.focus.mode, &MODES);
    }

    fn preview_ui(&mut self, ui: &mut Ui, document: &Arc<ClusterDocument>, cx: &mut EditorContext) {
        self.focus.paper = form::kept_paper(cx);
        self.refresh(ui.ctx(), document);
        if let Some(world) = &self.world {
            self.warnings.follow(ui.ctx(), document, world);
        }
        if let Some(world) = &self.world
            && !self.job.is_running()
        {
            self.selection.follow(cx.selection, world, &mut self.focus);
        }

        let view = self
            .preview
            .show(ui, document, self.world.as_ref(), &mut self.focus, cx);
        view.status(ui, &self.job);

        // The preview is drawn last, so this takes in what the form and the charts selected too.
        if let Some(world) = &self.world {
            self.selection.publish(&self.focus, world, cx.selection);
        }
    }

    fn options(&self, format: Option<&Format>) -> ClusterOptions {
        form::export_options(format, self.world.as_deref(), &self.focus)
    }

    fn picked(
        &mut self,
        wanted: WantedFile,
        path: PathBuf,
        _: &Arc<ClusterDocument>,
        cx: &mut EditorContext,
    ) {
        if wanted != WantedFile::SystemTable {
            form::link(wanted, &path, cx);
            return;
        }
        // The message names a row to mend, so it must stay for longer than a toast does.
        let outcome = importing::import_into_open_document(&path, cx);
        self.pages.import_failure = outcome.err().map(|failure| failure.to_string());
    }
}
