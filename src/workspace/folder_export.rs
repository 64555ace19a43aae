//! Putting an export's files into a folder that may hold the user's own.
//!
//! A repeat needs no consent to replace or remove what the earlier export wrote, as long as the
//! user has not changed it. The export log tells those files from the others.

use std::path::PathBuf;

use super::destination::require_unread;
use super::disk::{self, ExportLog, ExportOrigin, LoggedExport, StagedFolder};
use crate::base::progress::Outcome;

/// Files that are whole, and wait to be put in place. Dropping it leaves the folder as it was.
pub struct FolderExport {
    staged: StagedFolder,
    log: ExportLog,
    entry: LoggedExport,
    users_files: Vec<String>,
    /// The files that the export was made from, which it never replaces or removes.
    read: Vec<PathBuf>,
}

impl FolderExport {
    pub fn new(
        mut staged: StagedFolder,
        log: ExportLog,
        origin: &ExportOrigin,
        format: &str,
        read: Vec<PathBuf>,
    ) -> Outcome<Self> {
        staged.finish()?;
        let folder = staged.destination();
        let mut entry = LoggedExport::of(&staged, origin, format);
        let mut foreign = Vec::new();
        for name in staged.names() {
            let path = folder.join(name);
            if disk::exists(&path) {
                require_unread(&path, &read)?;
                if !log.is_superseded(name, &entry) {
                    foreign.push(name.clone());
                }
            }
        }

        // A file that would not change needs no consent, but it stays its owner's.
        let mut users_files = Vec::new();
        for name in foreign {
            if entry.is_already_in(folder, &name) {
                entry.disown(&name);
            } else {
                users_files.push(name);
            }
        }
        Ok(Self {
            entry,
            users_files,
            staged,
            log,
            read,
        })
    }

    /// The names of the files that it would replace, and that only the user may give up.
    pub fn users_files(&self) -> &[String] {
        &self.users_files
    }

    pub fn put_in_place(mut self) -> Outcome<()> {
        // Old files go first, since where case does not count, a new name may be an old one.
        self.log
            .supersede(self.entry, |file| require_unread(file, &self.read).is_err())?;
        self.staged.put_in_place()?;
        if let Err(error) = self.log.store() {
            log::warn!("the export was not logged, so a repeat will not know its files: {error}");
        }
        Ok(())
    }
}
