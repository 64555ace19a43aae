//! What the window keeps for one document: its editor, its source view, and where the focus is.

use std::path::Path;
use std::sync::Arc;

use crate::app::exports::LastExport;
use crate::base::syntax::{Diagnostic, Source};
use crate::formats::links::Links;
use crate::kinds::{self, AnyEditor, PreviewContent, ViewTabs, WantedFile};
use crate::ui::SourceView;
use crate::workspace::{AnyKind, AnyOptions, Document, Format, Reading};

/// An area of the window that an editor draws.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Part {
    Form,
    Charts,
    Preview,
}

#[derive(Default)]
pub struct Tab {
    /// `None` for a file of no known kind, or one that has never been readable.
    pub(super) editor: Option<TabEditor>,
    pub view_tabs: ViewTabs,
    pub shows_source: bool,
    pub(super) source_view: SourceView,
    /// Where the keyboard's focus is to go when that part is next drawn.
    pub wants_focus: Option<Part>,
    pub(super) preview_has_focus: bool,
    /// What the preview showed in the last frame.
    pub shown: Option<PreviewContent>,
    /// The saved version, while it is shown in place of the edited one.
    pub(super) comparison: Option<Comparison>,
    pub last_export: Option<LastExport>,
}

pub(super) struct TabEditor {
    pub kind: &'static dyn AnyKind,
    pub editor: Box<dyn AnyEditor>,
}

pub(super) struct Comparison {
    source: Arc<Source>,
    pub reading: Reading,
}

impl Tab {
    /// A file that cannot be read opens as text, at its fault.
    pub fn new(document: &Document) -> Self {
        let mut tab = Self {
            shows_source: document.reading().model.is_none(),
            ..Self::default()
        };
        let source = document.source();
        if source.tree().is_none()
            && let Some(fault) = source.problems().iter().last()
        {
            tab.source_view.reveal(fault.span.clone());
        }
        tab
    }

    /// The document's problems, and after them any that its editor has found by generating.
    pub fn problems(&self, document: &Document) -> Arc<[Diagnostic]> {
        let reading = document.reading();
        let findings = match &self.editor {
            // While the syntax is broken or the saved version is shown, they are about another text.
            Some(tab_editor) if reading.model.is_some() && self.comparison.is_none() => {
                tab_editor.editor.findings()
            }
            _ => &[],
        };
        if findings.is_empty() {
            return reading.problems.clone();
        }
        reading.problems.iter().chain(findings).cloned().collect()
    }

    pub fn export_options(&self, format: Option<&Format>) -> Option<AnyOptions> {
        Some(self.editor.as_ref()?.editor.options(format))
    }

    /// What the editor takes this dropped file for, if it takes it.
    pub fn wants_dropped(&self, path: &Path) -> Option<WantedFile> {
        self.editor.as_ref()?.editor.wants_dropped(path)
    }

    pub fn toggle_source(&mut self) {
        self.shows_source = !self.shows_source;
    }

    pub fn start_finding(&mut self) {
        self.shows_source = true;
        self.source_view.start_finding();
    }

    /// From the preview to the form, and from anywhere else to the preview.
    pub fn move_focus(&mut self) {
        self.wants_focus = Some(if self.preview_has_focus {
            Part::Form
        } else {
            Part::Preview
        });
    }

    /// Returns whether this part was to get the focus, which the caller must then give it.
    pub(super) fn take_focus_request(&mut self, part: Part) -> bool {
        self.wants_focus.take_if(|wanted| *wanted == part).is_some()
    }

    /// Gives the tab the editor of its document's kind, which typing in the source can change.
    pub(super) fn update_editor(&mut self, document: &Document) {
        let registration = document.reading().kind.and_then(kinds::registration_of);
        let (Some(registration), Some(_)) = (registration, document.last_good()) else {
            self.editor = None;
            return;
        };
        let is_current = self
            .editor
            .as_ref()
            .is_some_and(|editor| editor.kind.about().name == registration.kind.about().name);
        if !is_current {
            self.editor = Some(TabEditor {
                kind: registration.kind,
                editor: (registration.new_editor)(),
            });
        }
    }

    /// Has the editor list its pages and views, and go to the one that the user asked for.
    pub(super) fn update_views(&mut self) {
        self.view_tabs.offered.clear();
        let Some(TabEditor { editor, .. }) = &mut self.editor else {
            self.shows_source = true;
            return;
        };
        editor.register_views(&mut self.view_tabs);
        // Pages are part of the form, so going to one leaves the source view.
        if std::mem::take(&mut self.view_tabs.has_turned_page) {
            self.shows_source = false;
        }
    }

    /// Reads the saved version for comparing, unless that has been done.
    pub(super) fn compare_with_saved(&mut self, document: &Document, links: &Links) {
        let Some(saved) = document.earlier_source() else {
            self.comparison = None;
            return;
        };
        let is_read = self
            .comparison
            .as_ref()
            .is_some_and(|comparison| Arc::ptr_eq(&comparison.source, saved));
        if !is_read {
            self.comparison = Some(Comparison {
                source: saved.clone(),
                reading: Reading::of(kinds::all(), saved, links, document.reading().kind),
            });
        }
    }
}
