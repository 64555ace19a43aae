//! The files that documents refer to: open tabs first, then the disk.
//!
//! A `Library` is a snapshot, and the workspace makes a new one at every change. That is cheap,
//! because all the snapshots share what has been read and derived. Each shared value knows the
//! versions of the files that it came from, and is made again only when one of them differs.

mod pack_index;

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pack_index::PackCache;
pub(super) use pack_index::folders_with_documents;

use crate::base::file_error::with_path_context;
use crate::base::memo::Memo;
use crate::base::syntax::Source;
use crate::base::writers::Texture;
use crate::formats::links::{FileCache, FileStore, FileVersion, Files, Links};
use crate::formats::resource_pack::ids::PackPath;
use crate::formats::resource_pack::packs::Packs;
use crate::formats::resource_pack::version::GameVersion;
use crate::workspace::disk::{self, Reader};

/// The open documents that have a path.
#[derive(Clone, Default)]
pub struct Tabs {
    pub sources: HashMap<PathBuf, Arc<Source>>,
    /// Files that will be gone once their renamed tabs are saved.
    pub moved_away: BTreeSet<PathBuf>,
}

/// A snapshot, cheap to clone.
#[derive(Clone)]
pub struct Library(Arc<LibrarySnapshot>);

struct LibrarySnapshot {
    state: Arc<LibraryState>,
    files: Files,
    /// The indexes that have been found to be right for this snapshot, by the root of their pack.
    packs_by_root: Memo<Option<PathBuf>, Arc<Packs>>,
}

#[derive(Clone, Default)]
struct LibraryState {
    tabs: Arc<Tabs>,
    /// Folders, zips and jars, topmost first.
    base_packs: Vec<PathBuf>,
    /// The root of the pack that the user is working on.
    top_pack: Option<PathBuf>,
    chosen_version: Option<GameVersion>,
    /// The files that documents have referred to since the disk last changed, readable or not.
    linked: Arc<Memo<PathBuf, ()>>,
    reader: Arc<Reader>,
    file_cache: Arc<FileCache>,
    pack_cache: Arc<PackCache>,
}

/// A list of linked files only grows until it is replaced, so its address and length identify it.
pub struct AskedForStamp {
    linked: Arc<Memo<PathBuf, ()>>,
    count: usize,
}

impl PartialEq for AskedForStamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.linked, &other.linked) && self.count == other.count
    }
}

impl Default for Library {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Library {
    pub fn new(base_packs: Vec<PathBuf>) -> Self {
        Self::of(LibraryState {
            base_packs: base_packs.iter().map(|path| disk::absolute(path)).collect(),
            ..LibraryState::default()
        })
    }

    fn of(state: LibraryState) -> Self {
        let state = Arc::new(state);
        Self(Arc::new(LibrarySnapshot {
            files: Files::new(state.clone(), state.file_cache.clone()),
            state,
            packs_by_root: Memo::default(),
        }))
    }

    fn state(&self) -> LibraryState {
        LibraryState::clone(&self.0.state)
    }

    /// The same disk, seen through other tabs, with this pack over the files of the base packs.
    pub fn with_tabs(&self, tabs: Tabs, top_pack: Option<PathBuf>) -> Self {
        Self::of(LibraryState {
            tabs: Arc::new(tabs),
            top_pack,
            ..self.state()
        })
    }

    /// The same files as this version of Minecraft sees them. With `None`, each pack's own counts.
    pub fn for_version(&self, chosen_version: Option<GameVersion>) -> Self {
        Self::of(LibraryState {
            chosen_version,
            // What was gathered from the packs may hold problems that depend on the version.
            pack_cache: Arc::default(),
            ..self.state()
        })
    }

    /// The library after these files and folders were written, created or removed.
    pub fn forgetting(&self, changed: &BTreeSet<PathBuf>) -> Self {
        self.reader().forget(changed);
        self.after_disk_change()
    }

    /// The library after anything on disk may have changed. Only what did change is read again.
    pub fn revalidated(&self) -> Self {
        self.reader().revalidate();
        self.after_disk_change()
    }

    fn after_disk_change(&self) -> Self {
        Self::of(LibraryState {
            linked: Arc::default(),
            ..self.state()
        })
    }

    /// What is on disk at this moment, without any unsaved edits.
    pub fn as_saved(&self) -> Self {
        self.revalidated()
            .with_tabs(Tabs::default(), self.0.state.top_pack.clone())
    }

    pub fn base_packs(&self) -> &[PathBuf] {
        &self.0.state.base_packs
    }

    /// The root of the pack that the user is working on.
    pub fn top_pack(&self) -> Option<&Path> {
        self.0.state.top_pack.as_deref()
    }

    pub fn chosen_version(&self) -> Option<GameVersion> {
        self.0.state.chosen_version
    }

    pub fn tabs(&self) -> &Tabs {
        &self.0.state.tabs
    }

    pub fn reader(&self) -> &Reader {
        &self.0.state.reader
    }

    /// Every file and base pack that a document has asked for.
    pub fn files_asked_for(&self) -> Vec<PathBuf> {
        let linked = self.0.state.linked.entries();
        linked.keys().chain(self.base_packs()).cloned().collect()
    }

    /// Differs whenever `files_asked_for` may, and costs nothing however many those are.
    pub fn asked_for_stamp(&self) -> AskedForStamp {
        let linked = self.0.state.linked.clone();
        let count = linked.entries().len();
        AskedForStamp { linked, count }
    }

    /// What the document at this path sees.
    pub fn links(&self, path: Option<&Path>) -> Links {
        let path = path.map(disk::absolute);
        let mut root = path
            .as_deref()
            .and_then(PackPath::of)
            .map(|place| place.root);

        // In the game, a base pack's files too are seen with the user's overrides in force.
        let is_in_base_pack = root
            .as_deref()
            .is_some_and(|root| self.base_packs().iter().any(|base| root.starts_with(base)));
        if is_in_base_pack && self.0.state.top_pack.is_some() {
            root = self.0.state.top_pack.clone();
        }

        Links {
            path,
            chosen_version: self.chosen_version(),
            packs: self.packs(root),
            files: self.0.files.clone(),
        }
    }

    /// What the pack at `root` sees as a whole, apart from any one document.
    pub fn links_of_pack(&self, root: &Path) -> Links {
        Links {
            path: None,
            chosen_version: self.chosen_version(),
            packs: self.packs(Some(root.to_owned())),
            files: self.0.files.clone(),
        }
    }

    /// A document as it is now, without keeping it in the cache.
    pub fn read_once(&self, path: &Path) -> io::Result<Arc<Source>> {
        self.0.state.read_source(path)
    }
}

impl FileStore for LibraryState {
    fn version(&self, path: &Path) -> FileVersion {
        if let Some(source) = self.tabs.sources.get(path) {
            return FileVersion::Open(Arc::downgrade(source));
        }
        self.reader
            .version(path)
            .map_or(FileVersion::Missing, FileVersion::OnDisk)
    }

    fn read_source(&self, path: &Path) -> io::Result<Arc<Source>> {
        if let Some(source) = self.tabs.sources.get(path) {
            return Ok(source.clone());
        }
        let stored = self.reader.document(path)?;
        Ok(Arc::new(Source::new(stored, Some(path))))
    }

    fn read_texture(&self, path: &Path) -> io::Result<Texture> {
        match self.tabs.sources.get(path) {
            Some(unsaved) => {
                Texture::from_file(unsaved.stored().to_vec()).map_err(with_path_context(path))
            }
            None => self.reader.texture(path),
        }
    }

    fn note_linked(&self, path: &Path) {
        let mut linked = self.linked.entries();
        if !linked.contains_key(path) {
            linked.insert(path.to_owned(), ());
        }
    }
}
