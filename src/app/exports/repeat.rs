//! Repeating a document's last export.
//!
//! The tab remembers the export with its options, so a repeat is for the same audience whatever the
//! editor shows by then. The settings remember it across a restart, but cannot hold options. They
//! hold the edition instead, and a repeat goes ahead only if the editor's options give the same
//! one. Otherwise a game master's map could replace the file that a player is about to get.

use std::path::PathBuf;

use super::Export;
use crate::app::App;
use crate::app::dialogs::{Purpose, Writing};
use crate::base::text::{file_name, has_extension};
use crate::workspace::disk::{self, ExportedFile, RememberedExport, Settings};
use crate::workspace::{AnyOptions, Document, DocumentId, Format};

/// Where the export that is being prepared is to go.
#[derive(Default)]
pub enum ExportPlace {
    #[default]
    Ask,
    Again(ExportedFile),
}

#[derive(Clone)]
pub struct LastExport {
    recipe: ExportRecipe,
    to: ExportedFile,
}

/// What an export is made of, apart from the document.
#[derive(Clone)]
enum ExportRecipe {
    Document {
        format: &'static Format,
        options: AnyOptions,
    },
    Pack,
}

/// The document's last export, as the settings have it.
pub fn remembered_export<'a>(
    settings: &'a Settings,
    document: &Document,
) -> Option<&'a RememberedExport> {
    let path = document.path()?;
    let mut exports = settings.exports.iter();
    exports.find(|export| export.document == path)
}

impl App {
    pub(in crate::app) fn export_again(&mut self) {
        let in_tab = self
            .tabs
            .active_tab()
            .and_then(|tab| tab.last_export.clone());
        match in_tab {
            Some(last) => self.repeat(last),
            None => {
                if self.repeat_from_settings().is_none() {
                    self.toasts
                        .warning("The last export does not suit this document as it is now");
                }
            }
        }
    }

    fn repeat(&mut self, last: LastExport) {
        let as_zip = has_extension(&last.to.path, "zip");
        let place = ExportPlace::Again(last.to);
        match last.recipe {
            ExportRecipe::Document { format, options } => {
                self.export_document(format, as_zip, Some(options), place);
            }
            ExportRecipe::Pack => self.export_pack(place),
        }
    }

    /// `None` if the settings know of no export that this document can make.
    fn repeat_from_settings(&mut self) -> Option<()> {
        let document = self.active_document()?;
        let remembered = remembered_export(&self.settings, document)?.clone();
        let Some(format_name) = &remembered.format else {
            self.export_pack(ExportPlace::Again(remembered.to));
            return Some(());
        };

        let kind = document.reading().kind?;
        let mut formats = kind.about().formats.iter();
        let format = formats.find(|format| format.name == format_name)?;
        let options = self.tabs.active_tab()?.export_options(Some(format))?;
        let as_zip = has_extension(&remembered.to.path, "zip");

        let place = if kind.file_name_suffix(Some(format), &options) == remembered.edition {
            ExportPlace::Again(remembered.to)
        } else {
            let name = file_name(&remembered.to.path);
            self.toasts.warning(format!(
                "{name} was exported for another audience or view than the one shown now"
            ));
            ExportPlace::Ask
        };
        self.export_document(format, as_zip, Some(options), place);
        Some(())
    }

    /// Starts the export without a dialog, unless the file there is no longer the one it wrote.
    pub(super) fn export_over(&mut self, export: Export, earlier: &ExportedFile) {
        let to = self.workspace.destination(&earlier.path);
        if earlier.has_been_changed() {
            self.ask_to_replace(export, to, "no longer as it was exported".to_owned());
        } else {
            self.start_export(export, to);
        }
    }

    /// A picture is not remembered, since it is made from whatever the preview shows.
    pub(super) fn remember_export(&mut self, id: DocumentId, export: &Export, path: PathBuf) {
        let to = ExportedFile::as_it_is(path);
        let Some(document) = self.workspace.get(id) else {
            return;
        };
        let mut remembered = RememberedExport {
            document: PathBuf::new(),
            to: to.clone(),
            format: None,
            edition: None,
        };
        let recipe = match export {
            Export::Picture { .. } => return,
            Export::Pack { .. } | Export::LoneDocument { .. } => ExportRecipe::Pack,
            Export::Document {
                subject,
                format,
                options,
                ..
            } => {
                remembered.format = Some(format.name.to_owned());
                remembered.edition = subject.kind.file_name_suffix(Some(format), options);
                let options = options.clone();
                ExportRecipe::Document { format, options }
            }
        };

        self.tabs.tab_of(document).last_export = Some(LastExport { recipe, to });
        if let Some(path) = document.path() {
            remembered.document = path.to_owned();
            self.settings.note_export(remembered);
        }
    }

    /// The folder that this export most likely went to before. No file dialog can name a folder
    /// that exists, since they all enter it instead.
    pub(super) fn earlier_folder_of(&self, export: &Export) -> Option<PathBuf> {
        let Export::Document {
            subject,
            format,
            options,
            ..
        } = export
        else {
            return None;
        };
        if export.extension().is_some() {
            return None;
        }

        if let Some(last) = self
            .tabs
            .get(subject.document)
            .and_then(|tab| tab.last_export.as_ref())
            && let ExportRecipe::Document {
                format: last_format,
                options: last_options,
            } = &last.recipe
            && last_format == format
            && subject.kind.file_name_suffix(Some(format), last_options)
                == subject.kind.file_name_suffix(Some(format), options)
            && disk::is_folder(&last.to.path)
        {
            return Some(last.to.path.clone());
        }
        let purpose = Purpose::Write(Writing::Export(export.clone()));
        let start = self.starting_folders().for_dialog(&purpose)?;
        let suggested = start.join(export.suggested_name());
        disk::is_folder(&suggested).then_some(suggested)
    }
}
