//! Exporting from the window: the checks and questions that come before an export starts.

mod export;
mod rehearsal;
mod repeat;
mod running;

use std::path::PathBuf;

pub use self::export::Export;
pub use self::rehearsal::Rehearsal;
pub use self::repeat::{ExportPlace, LastExport, remembered_export};
use self::running::ExportEnd;
pub use self::running::RunningExports;
use super::App;
use super::dialogs::{Purpose, Writing};
use super::questions::{PackErrors, PictureChoice, Question};
use super::saving::AfterSaving;
use crate::base::progress::Progress;
use crate::base::syntax::Severity;
use crate::base::text::file_name;
use crate::formats::resource_pack::version::GameVersion;
use crate::workspace::{
    AnyOptions, Destination, Document, DocumentId, Format, PackContents, Report, Subject,
};

impl App {
    fn active_subject(&self) -> Option<Subject> {
        self.workspace.subject(self.active_document()?)
    }

    /// Without `options`, those that the editor shows are used.
    pub(super) fn export_document(
        &mut self,
        format: &'static Format,
        as_zip: bool,
        options: Option<AnyOptions>,
        place: ExportPlace,
    ) {
        self.export_place = place;
        let worst = self
            .active_document()
            .and_then(|document| document.reading().worst());
        if worst == Some(Severity::Error) {
            self.settings.shows_problems = true;
            self.toasts.error(
                "A document with errors is not exported. They are listed below, with their fixes",
            );
            return;
        }
        let Some(subject) = self.active_subject() else {
            return;
        };

        let options = options
            .or_else(|| self.tabs.active_tab()?.export_options(Some(format)))
            .unwrap_or_else(|| subject.kind.default_options());
        let export = Export::Document {
            subject,
            format,
            as_zip,
            options,
        };
        match self.export_place {
            ExportPlace::Ask => self.rehearsal = Some(Rehearsal::start(&self.ctx, export)),
            // No name is asked for, so a refusal can come from the export itself.
            ExportPlace::Again(_) => self.ask_where_to_export(export),
        }
    }

    fn follow_rehearsal(&mut self) {
        let Some(rehearsal) = self.rehearsal.take() else {
            return;
        };
        match rehearsal.verdict(&self.ctx) {
            None => self.rehearsal = Some(rehearsal),
            Some(Ok(())) => {
                self.ask_where_to_export(rehearsal.export);
                self.ctx.request_repaint();
            }
            Some(Err(cause)) => self
                .toasts
                .error(format!("This cannot be exported. {cause}")),
        }
    }

    pub(super) fn export_picture(&mut self, choice: PictureChoice) {
        self.export_place = ExportPlace::Ask;
        let (Some(subject), Some(content)) = (self.active_subject(), self.shown().cloned()) else {
            self.toasts.warning("The preview shows no picture just now");
            return;
        };
        let options = self
            .tabs
            .active_tab()
            .and_then(|tab| tab.export_options(None));
        self.ask_where_to_export(Export::Picture {
            name_suffix: options.and_then(|options| subject.kind.file_name_suffix(None, &options)),
            subject,
            content: Box::new(content),
            choice,
        });
    }

    /// A pack is zipped from the disk, so its edits are offered for saving first.
    pub(super) fn export_pack(&mut self, place: ExportPlace) {
        self.export_place = place;
        let Some(root) = self.workspace.pack_to_export(self.active_document()) else {
            self.export_lone_document();
            return;
        };
        let in_pack: Vec<DocumentId> = self
            .workspace
            .documents()
            .filter(|document| document.path().is_some_and(|path| path.starts_with(&root)))
            .map(Document::id)
            .collect();
        self.offer_to_save(&in_pack, AfterSaving::ExportPack(root));
    }

    fn export_lone_document(&mut self) {
        let Some(document) = self.active_document() else {
            return;
        };
        let Some(subject) = self.workspace.subject(document) else {
            self.toasts
                .error("This document cannot be read, so it is not exported");
            return;
        };
        let source = document.source().clone();
        let path = document
            .path()
            .map_or(document.file_name().into(), PathBuf::from);
        let report = Report::new(&path, document.reading(), &source);

        let export = Export::LoneDocument { subject, source };
        self.ask_about_errors(PackErrors::among(&[report]), export);
    }

    pub(super) fn export_saved_pack(&mut self, root: PathBuf) {
        let contents = PackContents::of(self.workspace.kinds(), self.workspace.library(), &root);
        let Some(contents) = self.toasts.report(contents) else {
            return;
        };
        // The file tree has examined these files already, so this takes little time.
        let Some(survey) = self.toasts.report(contents.survey(&Progress::default())) else {
            return;
        };

        let errors = PackErrors::among(&survey.files);
        let export = Export::Pack {
            root: contents.root,
            version: GameVersion::default(),
            allows_errors: errors.is_some(),
        };
        self.ask_about_errors(errors, export);
    }

    fn ask_about_errors(&mut self, errors: Option<PackErrors>, export: Export) {
        match errors {
            Some(errors) => {
                let export = Box::new(export);
                self.question = Some(Question::PackErrors { errors, export });
            }
            None => self.ask_for_version_and_place(export),
        }
    }

    /// Asks for the Minecraft version only if a pack has no `pack.mcmeta` to say it.
    pub(super) fn ask_for_version_and_place(&mut self, export: Export) {
        match export {
            Export::Pack {
                root,
                version,
                allows_errors,
            } if self.workspace.library().pack_meta(&root).is_none() => {
                self.question = Some(Question::PackVersion {
                    root,
                    version,
                    allows_errors,
                });
            }
            export => self.ask_where_to_export(export),
        }
    }

    /// The last step of every export. A repeat has its answer already.
    pub(super) fn ask_where_to_export(&mut self, export: Export) {
        if let ExportPlace::Again(earlier) = std::mem::take(&mut self.export_place) {
            self.export_over(export, &earlier);
        } else if let Some(folder) = self.earlier_folder_of(&export) {
            let export = Box::new(export);
            self.question = Some(Question::SameFolder { export, folder });
        } else {
            self.ask_for_path(Purpose::Write(Writing::Export(export)));
        }
    }

    pub(super) fn start_export(&mut self, export: Export, to: Destination) {
        let library = self.workspace.library();
        // The user may have gone to another tab since asking for the export.
        let subject = export.subject();
        let document = subject.map(|it| it.document).or(self.tabs.active);
        self.exports
            .start(export, to, document, library, self.gpu.as_deref());
    }

    /// Call in each frame.
    pub(super) fn follow_exports(&mut self) {
        self.follow_rehearsal();
        for ended in self
            .exports
            .advance(&self.ctx, self.gpu.as_deref(), &mut self.toasts)
        {
            match ended {
                ExportEnd::Written {
                    export,
                    path,
                    document,
                } => self.remember_export(document, &export, path),
                ExportEnd::NeedsConsent {
                    export,
                    to,
                    obstacle,
                } => self.ask_to_replace(export, to, obstacle),
            }
        }
    }

    fn ask_to_replace(&mut self, export: Export, to: Destination, obstacle: String) {
        if self.question.is_some() || self.dialog.is_some() {
            // The user has gone on to something else, which must not be swept aside.
            let name = file_name(&to.path);
            self.toasts
                .error(format!("{name} was not written, since it is {obstacle}"));
            return;
        }
        self.question = Some(Question::Replace {
            obstacle,
            to,
            writing: Box::new(Writing::Export(export)),
        });
    }
}
