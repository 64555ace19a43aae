//! One export: what goes into it, what to call it, and how it is written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::questions::PictureChoice;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::RgbaImage;
use crate::base::syntax::{Severity, Source};
use crate::base::text::{file_name, name_of};
use crate::formats::resource_pack::version::GameVersion;
use crate::kinds::{self, PreviewContent};
use crate::render::scale_for;
use crate::ui;
use crate::workspace::disk::{self, Skipped};
use crate::workspace::{
    AnyOptions, Destination, Format, Library, PackContents, Subject, export_lone_document,
};

/// Everything that an export needs but its destination. It can go to another thread.
#[derive(Clone)]
pub enum Export {
    Document {
        subject: Subject,
        format: &'static Format,
        as_zip: bool,
        options: AnyOptions,
    },
    Pack {
        root: PathBuf,
        version: GameVersion,
        /// The user has seen the pack's errors, and wants the zip anyway.
        allows_errors: bool,
    },
    /// A document that is in no pack, zipped as a pack of its own.
    LoneDocument {
        subject: Subject,
        source: Arc<Source>,
    },
    Picture {
        subject: Subject,
        content: Box<PreviewContent>,
        choice: PictureChoice,
        /// Says whom the picture is for, in the name that is suggested.
        name_suffix: Option<String>,
    },
}

impl Export {
    /// `None` for a folder.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Document { format, as_zip, .. } => format.extension.or(as_zip.then_some("zip")),
            Self::Pack { .. } | Self::LoneDocument { .. } => Some("zip"),
            Self::Picture { .. } => Some("png"),
        }
    }

    /// `None` for a whole pack.
    pub fn subject(&self) -> Option<&Subject> {
        match self {
            Self::Document { subject, .. }
            | Self::LoneDocument { subject, .. }
            | Self::Picture { subject, .. } => Some(subject),
            Self::Pack { .. } => None,
        }
    }

    /// Whether the export is made from this file.
    pub fn reads(&self, path: &Path) -> bool {
        if let Self::Pack { root, .. } = self {
            return disk::archive_of(root) == Some(path);
        }
        let mut files = self.subject().into_iter().flat_map(Subject::files_read);
        files.any(|file| disk::is_same_file(&file, path))
    }

    pub fn dialog_title(&self) -> String {
        match self {
            Self::Pack { root, .. } => format!("Export the resource pack {} as", file_name(root)),
            _ if self.extension().is_some() => "Export as".to_owned(),
            _ => "Name the folder to export to".to_owned(),
        }
    }

    /// It differs between formats that share an extension, and is never the source's own name.
    pub fn suggested_name(&self) -> String {
        let stem = match self {
            Self::Document {
                subject,
                format,
                options,
                ..
            } => document_stem(subject, format, options),
            Self::Picture {
                subject,
                name_suffix: Some(suffix),
                ..
            } => format!("{}-{suffix}", subject.name),
            Self::LoneDocument { subject, .. } | Self::Picture { subject, .. } => {
                subject.name.clone()
            }
            Self::Pack { root, .. } if disk::archive_of(root).is_some() => {
                format!("{}-export", name_of(root))
            }
            Self::Pack { root, .. } => file_name(root),
        };
        match self.extension() {
            Some(extension) => format!("{stem}.{extension}"),
            None => stem,
        }
    }

    /// Returns the files that were left out. `wait_for_pixels` is called for a 3D picture, which
    /// only the window's thread can draw.
    pub(super) fn write(
        self,
        to: &Destination,
        library: &Library,
        progress: &Progress,
        wait_for_pixels: impl FnOnce() -> Outcome<RgbaImage>,
    ) -> Outcome<Vec<Skipped>> {
        match self {
            Self::Pack {
                root,
                version,
                allows_errors,
            } => {
                let contents = PackContents::of(kinds::all(), library, &root)?;
                // The files may have changed while the user was choosing where the zip goes.
                let errors = contents.survey(progress)?.count(Severity::Error);
                if errors > 0 && !allows_errors {
                    let errors = Severity::Error.counted(errors);
                    return Err(Failure::Refused(format!("The pack now has {errors}")));
                }
                contents.zip(version, to, progress)?;
                return Ok(contents
                    .left_out
                    .into_iter()
                    .filter(|it| it.path != to.path)
                    .collect());
            }
            Self::Document {
                subject,
                format,
                options,
                ..
            } => subject.export(format, &options, to, progress)?,
            Self::LoneDocument { subject, source } => {
                export_lone_document(&subject, &source, GameVersion::default(), to)?;
            }
            Self::Picture {
                subject,
                content,
                choice,
                ..
            } => {
                let image = match *content {
                    PreviewContent::Flat(drawing) => ui::print(&drawing, choice.pixels),
                    PreviewContent::Picture(picture) => {
                        let mut image = wait_for_pixels()?;
                        if choice.has_labels {
                            ui::write_labels(&mut image, &picture, scale_for(choice.pixels));
                        }
                        image
                    }
                };
                progress.check()?;
                subject.export_png(&image, to)?;
            }
        }
        Ok(Vec::new())
    }
}

/// Such as `frontier-handouts`: the document's name, the format, and whom the export is for.
fn document_stem(subject: &Subject, format: &Format, options: &AnyOptions) -> String {
    let mut parts = vec![subject.name.clone()];
    match format.extension {
        // The document itself may be called NAME.json.
        Some("json") => parts.push("export".to_owned()),
        Some(extension) if extension == format.name => {}
        _ => parts.push(format.name.to_owned()),
    }
    parts.extend(subject.kind.file_name_suffix(Some(format), options));
    parts.join("-")
}
