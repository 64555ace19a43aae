//! Exports from the window, which run in the background and can be cancelled.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{ProgressBar, Ui};

use super::dialogs::Wanted;
use super::files::{Purpose, Writing};
use super::questions::Question;
use super::{App, file_name};
use crate::disk;
use crate::kinds::Shown;
use crate::progress::{Failure, Outcome, Progress};
use crate::render::{RenderError, photograph, scale_for};
use crate::stellar_view::mcmeta::{self, GameVersion};
use crate::syntax::{Severity, Source};
use crate::text::counted;
use crate::ui::{icons, widgets};
use crate::workspace::{
    AnyOptions, Destination, Format, Subject, export_lone_document, export_pack, name_of,
};

pub enum Export {
    Document { subject: Subject, format: &'static Format, as_zip: bool, options: AnyOptions },
    Pack(PathBuf, GameVersion),
    LoneDocument(Subject, Arc<Source>),
    Picture(Subject, Shown, [u32; 2]),
}

impl Export {
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Document { format, as_zip, .. } => format.extension.or(as_zip.then_some("zip")),
            Self::Pack(..) | Self::LoneDocument(..) => Some("zip"),
            Self::Picture(..) => Some("png"),
        }
    }

    pub fn reads(&self, path: &Path) -> bool {
        match self {
            Self::Document { subject, .. }
            | Self::LoneDocument(subject, _)
            | Self::Picture(subject, ..) => {
                subject.files_read().iter().any(|file| disk::is_same_file(file, path))
            }
            Self::Pack(root, _) => disk::archive_of(root) == Some(path),
        }
    }

    /// It tells formats with one extension apart, and is never the name of the document itself.
    fn suggested_name(&self) -> String {
        let stem = match self {
            Self::Document { subject, format, options, .. } => {
                let format_name = match format.extension {
                    Some("json") => Some("export"),
                    extension => Some(format.name).filter(|name| extension != Some(name)),
                };
                let edition = subject.kind.edition(options);
                let parts = [Some(&*subject.name), format_name, edition.as_deref()];
                Vec::from_iter(parts.into_iter().flatten()).join("-")
            }
            Self::LoneDocument(subject, _) | Self::Picture(subject, ..) => subject.name.clone(),
            Self::Pack(root, _) if disk::archive_of(root).is_some() => {
                format!("{}-export", name_of(root))
            }
            Self::Pack(root, _) => file_name(root),
        };
        self.extension().map_or(stem.clone(), |extension| format!("{stem}.{extension}"))
    }
}

/// Gives the remarks that the user should see.
type Work = Box<dyn FnOnce(&Destination, &Progress) -> Outcome<Vec<String>> + Send>;

pub struct Running {
    name: String,
    progress: Progress,
    thread: Option<JoinHandle<Outcome<Vec<String>>>>,
}

/// Quitting waits for the export to clear up after itself.
impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl App {
    fn active_subject(&self) -> Option<Subject> {
        self.workspace.subject(self.active_document()?)
    }

    pub(super) fn export_document(
        &mut self,
        format: &'static Format,
        as_zip: bool,
        options: Option<AnyOptions>,
    ) {
        if self
            .active_document()
            .is_some_and(|document| document.reading().worst() == Some(Severity::Error))
        {
            self.settings.shows_problems = true;
            return self.notify(
                Severity::Error,
                "A document with errors is not exported. They are listed below, with their fixes",
            );
        }
        if let Some(subject) = self.active_subject() {
            let options = options.unwrap_or_else(|| subject.kind.default_options());
            self.ask_where_to_export(Export::Document { subject, format, as_zip, options });
        }
    }

    pub(super) fn export_picture(&mut self, pixels: [u32; 2]) {
        match self
            .active_subject()
            .zip(self.active.and_then(|id| self.tabs.get(&id)?.shown.clone()))
        {
            Some((subject, shown)) => {
                self.ask_where_to_export(Export::Picture(subject, shown, pixels))
            }
            None => self.notify(Severity::Warning, "The preview shows no picture just now"),
        }
    }

    /// Asks only if the pack has no `pack.mcmeta` to say.
    pub(super) fn choose_pack_version(&mut self, root: PathBuf) {
        if self.workspace.library().reader().document(&root.join(mcmeta::FILE_NAME)).is_ok() {
            return self.ask_where_to_export(Export::Pack(root, GameVersion::default()));
        }
        self.question = Some(Question::PackVersion { root, version: GameVersion::default() });
    }

    pub(super) fn ask_where_to_export(&mut self, export: Export) {
        let (name, extension) = (export.suggested_name(), export.extension());
        let title = match (&export, extension) {
            (Export::Pack(root, _), _) => {
                format!("Export the resource pack {} as", file_name(root))
            }
            (_, Some(_)) => "Export as".to_owned(),
            (_, None) => "Name the folder to export to".to_owned(),
        };
        self.ask_for(
            &title,
            Wanted::NewFile(name),
            extension.as_slice(),
            Purpose::Write(Writing::Export(export)),
        );
    }

    fn work_for(&self, export: Export) -> Result<Work, RenderError> {
        let silently = |done: Outcome<()>| done.map(|()| Vec::new());
        Ok(match export {
            Export::Document { subject, format, options, .. } => Box::new(move |to, progress| {
                silently(subject.export(format, &options, to, progress))
            }),
            Export::LoneDocument(subject, source) => Box::new(move |to, _| {
                silently(export_lone_document(
                    subject.kind,
                    &subject.name,
                    &source,
                    &subject.files_read(),
                    GameVersion::default(),
                    to,
                ))
            }),
            Export::Pack(root, version) => {
                let library = self.workspace.library().clone();
                Box::new(move |to, progress| {
                    let skipped = export_pack(&library, &root, version, to, progress)?.skipped;
                    let more = skipped
                        .len()
                        .checked_sub(4)
                        .filter(|more| *more > 0)
                        .map(|more| format!("{} more skipped", counted(more, "file")));
                    Ok(skipped
                        .iter()
                        .take(4)
                        .map(|skipped| format!("{}: {}", file_name(&skipped.path), skipped.reason))
                        .chain(more)
                        .collect())
                })
            }
            Export::Picture(subject, Shown::Flat(draw), pixels) => {
                Box::new(move |to, _| silently(subject.export_png(&draw(pixels), to)))
            }
            Export::Picture(subject, Shown::Picture(picture), pixels) => {
                let gpu = self
                    .gpu
                    .as_ref()
                    .ok_or_else(|| RenderError("there is no context".to_owned()))?;
                let image = photograph(gpu, &picture, pixels, scale_for(pixels))?;
                Box::new(move |to, _| silently(subject.export_png(&image, to)))
            }
        })
    }

    pub(super) fn start_export(&mut self, export: Export, to: Destination) {
        let work = self.work_for(export);
        let Some(work) = self.reported(work) else {
            return;
        };
        let (name, progress) = (file_name(&to.path), Progress::default());
        let shared = progress.clone();
        self.exports.push(Running {
            name,
            progress,
            thread: Some(std::thread::spawn(move || work(&to, &shared))),
        });
    }

    pub(super) fn collect_exports(&mut self) {
        let is_done =
            |export: &mut Running| export.thread.as_ref().is_none_or(JoinHandle::is_finished);
        for mut export in self.exports.extract_if(.., is_done).collect::<Vec<_>>() {
            let name = &export.name;
            match export.thread.take().and_then(|thread| thread.join().ok()) {
                Some(Ok(remarks)) => {
                    self.notify(Severity::Hint, format!("Exported {name}"));
                    remarks.into_iter().for_each(|remark| self.notify(Severity::Warning, remark));
                }
                Some(Err(Failure::Cancelled)) => {
                    self.notify(Severity::Hint, format!("Cancelled; {name} was not written"))
                }
                Some(Err(failure)) => {
                    self.notify(Severity::Error, format!("{name} was not written. {failure}"))
                }
                None => self.notify(
                    Severity::Error,
                    format!("{name} was not written, through a fault in Starwright"),
                ),
            }
        }
        if !self.exports.is_empty() {
            self.ctx.request_repaint_after(Duration::from_millis(80));
        }
    }

    /// From right to left.
    pub(super) fn export_progress_ui(&self, ui: &mut Ui) {
        for export in &self.exports {
            if widgets::icon_button(ui, icons::X, "Cancel the export").clicked() {
                export.progress.cancel();
            }
            ui.add(
                ProgressBar::new(export.progress.fraction())
                    .desired_width(140.0)
                    .desired_height(8.0),
            );
            ui.label(format!("Exporting {}", export.name));
        }
    }
}
