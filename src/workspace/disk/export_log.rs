//! What earlier exports wrote into a folder, so that a repeat can clear up after them.
//!
//! The log is kept in the program's own folder, never in the export: exports are handed to players,
//! and the log names the game master's document. It holds a hash of each file that was written, so
//! a file that the user has added or changed is never taken for ours. If the log is lost, nothing
//! is removed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::folder_output::stays_inside;
use super::record::StoredPath;
use super::{StagedFolder, create_folder, exists, resolved};
use crate::base::file_error::with_path_context;

const FOLDER: &str = "exports";
const VERSION: u32 = 1;

/// The document that an export was made from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportOrigin {
    path: Option<StoredPath>,
    token: u64,
    text_hash: u64,
}

impl ExportOrigin {
    /// `token` stays the same for as long as the document is open.
    pub fn new(path: Option<&Path>, token: u64, text: &[u8]) -> Self {
        Self {
            path: path.map(|path| resolved(path).as_path().into()),
            token,
            text_hash: xxh3_64(text),
        }
    }

    /// The files that go beside an exported file follow that file's path, whatever document it
    /// was made from.
    pub fn of_sidecars(main: &Path) -> Self {
        let name = main.as_os_str().as_encoded_bytes();
        Self::new(Some(main), xxh3_64(name), name)
    }

    /// Whether it is the same open document, the same file, or that file under a new name.
    fn continues(&self, earlier: &Self) -> bool {
        let Some(earlier_path) = &earlier.path else {
            return self.token == earlier.token;
        };
        let is_renamed =
            self.text_hash == earlier.text_hash && !exists(&PathBuf::from(earlier_path.clone()));
        self.token == earlier.token || self.path == earlier.path || is_renamed
    }
}

#[derive(Serialize, Deserialize)]
pub struct LoggedExport {
    origin: ExportOrigin,
    format: String,
    /// The hash of each file, by its name within the folder.
    files: BTreeMap<String, u64>,
}

impl LoggedExport {
    pub fn of(staged: &StagedFolder, origin: &ExportOrigin, format: &str) -> Self {
        let names = staged.names().iter().cloned();
        Self {
            origin: origin.clone(),
            format: format.to_owned(),
            files: names.zip(staged.hashes().iter().copied()).collect(),
        }
    }

    /// Leaves a file out of the record, so that no later export takes it for ours.
    pub fn disown(&mut self, name: &str) {
        self.files.remove(name);
    }

    /// Whether the file in `folder` already holds what this export has for it.
    pub fn is_already_in(&self, folder: &Path, name: &str) -> bool {
        let hash = self.files.get(name);
        hash.is_some_and(|hash| has_hash(&folder.join(name), *hash))
    }

    /// One document may have two exports side by side, if their formats share no file.
    fn supersedes(&self, earlier: &Self) -> bool {
        let mut names = self.files.keys();
        let shares_a_file = names.any(|name| earlier.files.contains_key(name));
        self.origin.continues(&earlier.origin) && (self.format == earlier.format || shares_a_file)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredLog {
    version: u32,
    exports: Vec<LoggedExport>,
}

pub struct ExportLog {
    home: Option<PathBuf>,
    folder: PathBuf,
    exports: Vec<LoggedExport>,
}

impl ExportLog {
    /// A missing or damaged log is an empty one.
    pub fn of_folder(folder: &Path, home: Option<&Path>) -> Self {
        let mut log = Self {
            home: home.map(Path::to_owned),
            folder: folder.to_owned(),
            exports: Vec::new(),
        };
        if let Some(file) = log.file()
            && let Ok(bytes) = fs::read(file)
            && let Ok(stored) = serde_json::from_slice::<StoredLog>(&bytes)
            && stored.version == VERSION
        {
            log.exports = stored.exports;
        }
        // An export of which no file is left no longer gives any right to the folder.
        log.exports.retain_mut(|export| {
            let is_left = |name: &str| stays_inside(name) && exists(&folder.join(name));
            export.files.retain(|name, _| is_left(name));
            !export.files.is_empty()
        });
        log
    }

    /// Whether the folder holds an export of this document in this format.
    pub fn has_export(&self, origin: &ExportOrigin, format: &str) -> bool {
        let mut exports = self.exports.iter();
        exports.any(|export| export.format == format && origin.continues(&export.origin))
    }

    /// Whether the file is just as an export that `new` supersedes wrote it.
    pub fn is_superseded(&self, name: &str, new: &LoggedExport) -> bool {
        let path = self.folder.join(name);
        self.exports.iter().any(|earlier| {
            let hash = earlier.files.get(name);
            hash.is_some_and(|hash| new.supersedes(earlier) && has_hash(&path, *hash))
        })
    }

    /// Enters `new` in place of the exports that it supersedes. Removes each of their files that is
    /// unchanged, unless some export still has it or `must_stay` says so.
    pub fn supersede(
        &mut self,
        new: LoggedExport,
        must_stay: impl Fn(&Path) -> bool,
    ) -> io::Result<()> {
        let superseded = self.exports.extract_if(.., |old| new.supersedes(old));
        let old_files: Vec<_> = superseded.flat_map(|old| old.files).collect();
        self.exports.push(new);

        for (name, hash) in old_files {
            let path = self.folder.join(&name);
            let mut exports = self.exports.iter();
            let is_wanted = exports.any(|export| export.files.contains_key(&name));
            if !is_wanted && has_hash(&path, hash) && !must_stay(&path) {
                self.remove_with_empty_folders(&path)?;
            }
        }
        Ok(())
    }

    pub fn store(self) -> io::Result<()> {
        let Some(file) = self.file() else {
            return Ok(());
        };
        let stored = StoredLog {
            version: VERSION,
            exports: self.exports,
        };
        create_folder(file.parent().unwrap_or(&file))?;
        // A log that a crash damages counts as empty, so this need not wait for the disk.
        fs::write(&file, serde_json::to_vec(&stored)?).map_err(with_path_context(&file))
    }

    fn file(&self) -> Option<PathBuf> {
        let folder_hash = xxh3_64(resolved(&self.folder).as_os_str().as_encoded_bytes());
        let logs = self.home.as_ref()?.join(FOLDER);
        Some(logs.join(format!("{folder_hash:016x}.json")))
    }

    fn remove_with_empty_folders(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(file).map_err(with_path_context(file))?;
        for folder in file.ancestors().skip(1) {
            // Only an empty folder can be removed in this way.
            if folder == self.folder || fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }
}

/// A link that has taken a file's place is the user's, whatever it leads to.
fn has_hash(path: &Path, hash: u64) -> bool {
    let is_plain = path.symlink_metadata().is_ok_and(|file| file.is_file());
    is_plain && hash_of(path).is_ok_and(|found| found == hash)
}

fn hash_of(path: &Path) -> io::Result<u64> {
    let mut hasher = Xxh3::new();
    let mut file = File::open(path).map_err(with_path_context(path))?;
    io::copy(&mut file, &mut hasher).map_err(with_path_context(path))?;
    Ok(hasher.digest())
}
