//! From a document to a picture or an export.

use std::io;
use std::path::PathBuf;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::destination::{guard, require_unread};
use super::disk::{self, Container, ExportLog, ExportOrigin, StagedFolder};
use super::folder_export::FolderExport;
use super::sidecars::{self, SinkWithSidecars};
use super::{
    AnyKind, AnyModel, AnyOptions, Destination, Document, DocumentId, Format, Library, Request,
    Workspace,
};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::{Picture, RgbaImage};
use crate::base::text::{counted, has_extension};
use crate::base::writers::Sink;
use crate::formats::links::Links;

/// A readable document, detached from the workspace so that it can go to another thread.
#[derive(Clone)]
pub struct Subject {
    pub document: DocumentId,
    pub kind: &'static dyn AnyKind,
    pub model: AnyModel,
    pub name: String,
    pub links: Links,
    library: Library,
    origin: ExportOrigin,
}

impl Workspace {
    /// `None` unless the document is of a known kind and its syntax is whole.
    pub fn subject(&self, document: &Document) -> Option<Subject> {
        let (model, _) = document.reading().model.as_ref()?;
        let text = document.source().stored();
        Some(Subject {
            document: document.id(),
            kind: document.reading().kind?,
            model: model.clone(),
            name: document.name(),
            links: self.links(document.id()),
            library: self.library().clone(),
            origin: ExportOrigin::new(document.path(), document.export_token, text),
        })
    }
}

impl Subject {
    fn request<'a>(
        &'a self,
        options: &'a AnyOptions,
        progress: &'a Progress,
    ) -> Request<'a, AnyOptions> {
        Request {
            options,
            links: &self.links,
            progress,
            name: &self.name,
        }
    }

    /// Its own file, and those that it has needed so far. Making an export may add to them.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let mut files = self.library.files_asked_for();
        files.extend(self.links.path.clone());
        files
    }

    /// For an image of at most `side` pixels each way.
    pub fn picture(
        &self,
        options: &AnyOptions,
        side: u32,
        progress: &Progress,
    ) -> Outcome<Picture> {
        let request = self.request(options, progress);
        self.kind.picture_within(&self.model, &request, side)
    }

    /// A bundle becomes a zip if the path ends in `.zip`, and a folder otherwise.
    pub fn export(
        &self,
        format: &Format,
        options: &AnyOptions,
        to: &Destination,
        progress: &Progress,
    ) -> Outcome<()> {
        let request = self.request(options, progress);
        let write = |sink: &mut dyn Sink| self.kind.export(&self.model, format, &request, sink);
        match format.extension {
            Some(_) => self.write_with_sidecars(to, write),
            None if has_extension(&to.path, "zip") => self.write_file(to, Container::Zip, write),
            None => self.write_folder(to, format, write),
        }
    }

    /// Runs an export until it has nothing left to refuse. The error is the cause of a refusal.
    pub fn rehearse(
        &self,
        format: &Format,
        options: &AnyOptions,
        progress: &Progress,
    ) -> Result<(), String> {
        let request = self.request(options, progress);
        match self
            .kind
            .export(&self.model, format, &request, &mut FullSink)
        {
            Err(Failure::Refused(cause)) => Err(cause),
            _ => Ok(()),
        }
    }

    pub fn export_png(&self, image: &RgbaImage, to: &Destination) -> Outcome<()> {
        self.write_file(to, Container::File, |sink| {
            let stream = sink.file("")?;
            let encoder =
                PngEncoder::new_with_quality(stream, CompressionType::Fast, FilterType::Adaptive);
            image
                .write_with_encoder(encoder)
                .map_err(io::Error::other)?;
            Ok(())
        })
    }

    fn write_file(
        &self,
        to: &Destination,
        container: Container,
        write: impl FnOnce(&mut dyn Sink) -> Outcome<()>,
    ) -> Outcome<()> {
        // Asking before the work spares the user a wait. Asking after it is what counts.
        guard(to, &self.files_read())(&to.path)?;
        disk::write_export(&to.path, container, write, |target| {
            guard(to, &self.files_read())(target)
        })
    }

    /// The sidecars go in last, so that a main file which fails leaves the old ones as they were.
    fn write_with_sidecars(
        &self,
        to: &Destination,
        write: impl FnOnce(&mut dyn Sink) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut staged = None;
        self.write_file(to, Container::File, |main| {
            let mut sink = SinkWithSidecars::new(main, &to.path);
            write(&mut sink)?;
            staged = sidecars::stage(sink.into_sidecars(), to, self.files_read())?;
            Ok(())
        })?;
        match staged {
            Some(sidecars) => sidecars.put_in_place(),
            None => Ok(()),
        }
    }

    fn write_folder(
        &self,
        to: &Destination,
        format: &Format,
        write: impl FnOnce(&mut dyn Sink) -> Outcome<()>,
    ) -> Outcome<()> {
        let log = ExportLog::of_folder(&to.path, to.home.as_deref());
        require_unread(&to.path, &self.files_read())?;
        if !log.has_export(&self.origin, format.name) {
            to.require_clear()?;
        }

        let mut staged = StagedFolder::new(&to.path)?;
        write(&mut staged)?;
        let export = FolderExport::new(staged, log, &self.origin, format.name, self.files_read())?;
        if !to.force
            && let Some(obstacle) = folder_with_users_files(export.users_files())
        {
            let path = to.path.clone();
            return Err(Failure::NeedsConsent { path, obstacle });
        }
        export.put_in_place()
    }
}

/// `None` if there are none.
fn folder_with_users_files(names: &[String]) -> Option<String> {
    let files = match names {
        [] => return None,
        [only] => format!("{only} was"),
        [first, others @ ..] => format!("{first} and {} were", counted(others.len(), "other file")),
    };
    Some(format!(
        "a folder in which {files} added or changed since the last export"
    ))
}

/// Takes no byte, and so stops an export once it has something to write.
struct FullSink;

impl Sink for FullSink {
    fn file(&mut self, _name: &str) -> io::Result<&mut dyn io::Write> {
        Ok(self)
    }

    fn begin(&mut self) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }
}

impl io::Write for FullSink {
    fn write(&mut self, _bytes: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::StorageFull.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
