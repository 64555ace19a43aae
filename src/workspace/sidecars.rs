//! The files that go beside an export of one file, such as an OBJ's material and its images.
//!
//! The user names only the main file, so a sidecar never takes the place of a file of theirs
//! without consent. They belong to the main file, so those of another file are the user's too.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Destination;
use super::disk::{ExportLog, ExportOrigin, StagedFolder};
use super::folder_export::FolderExport;
use crate::base::progress::{Failure, Outcome};
use crate::base::writers::{MemorySink, Sink};

/// Passes the first stream on, and keeps the others.
pub struct SinkWithSidecars<'a> {
    main: &'a mut dyn Sink,
    path: &'a Path,
    has_started: bool,
    sidecars: MemorySink,
}

impl<'a> SinkWithSidecars<'a> {
    /// `path` is that of the main file.
    pub fn new(main: &'a mut dyn Sink, path: &'a Path) -> Self {
        Self {
            main,
            path,
            has_started: false,
            sidecars: MemorySink::default(),
        }
    }

    pub fn into_sidecars(self) -> MemorySink {
        self.sidecars
    }
}

impl Sink for SinkWithSidecars<'_> {
    fn file(&mut self, name: &str) -> io::Result<&mut dyn Write> {
        if self.has_started {
            return self.sidecars.file(name);
        }
        self.has_started = true;
        self.main.file(name)
    }

    fn chosen_stem(&self) -> Option<String> {
        Some(self.path.file_stem()?.to_string_lossy().into_owned())
    }
}

/// Makes the sidecars ready to go beside `main`, if there are any. `read` lists the files that the
/// export was made from.
pub fn stage(
    sidecars: MemorySink,
    main: &Destination,
    read: Vec<PathBuf>,
) -> Outcome<Option<FolderExport>> {
    if sidecars.0.is_empty() {
        return Ok(None);
    }
    let folder = main.path.parent().unwrap_or(&main.path);
    let mut staged = StagedFolder::new(folder)?;
    for (name, bytes) in &sidecars.0 {
        if folder.join(name) == main.path {
            let why = format!("{name} is the name of a file that goes beside this export");
            return Err(Failure::Refused(why));
        }
        staged.file(name)?.write_all(bytes)?;
    }

    let log = ExportLog::of_folder(folder, main.home.as_deref());
    let origin = ExportOrigin::of_sidecars(&main.path);
    let export = FolderExport::new(staged, log, &origin, "sidecars", read)?;
    if !main.force
        && let Some(name) = export.users_files().first()
    {
        return Err(Failure::NeedsConsent {
            path: main.path.clone(),
            obstacle: format!("an export that would also replace your file {name}"),
        });
    }
    Ok(Some(export))
}
