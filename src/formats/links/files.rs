//! Reading other files, and keeping what was derived from them until they change.
//!
//! Nothing here is ever told to forget. Each kept value carries the versions of the files that it
//! was made from, and is made again when it is asked for and one of them differs. So all snapshots
//! of a library share one cache, and an edit costs nothing for the files that it leaves alone.

use std::any::{Any, TypeId};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::base::file_error::with_path_context;
use crate::base::memo::Memo;
use crate::base::scene::RgbaImage;
use crate::base::syntax::Source;
use crate::base::writers::Texture;

/// Where the bytes come from. Paths are absolute, an entry of a zip has a path beneath the zip's
/// own, and errors name the path.
pub trait FileStore: Send + Sync {
    fn version(&self, path: &Path) -> FileVersion;
    fn read_source(&self, path: &Path) -> io::Result<Arc<Source>>;
    fn read_texture(&self, path: &Path) -> io::Result<Texture>;
    /// Learns that a document refers to this file, so that it is watched and never exported over.
    fn note_linked(&self, path: &Path);
}

/// Equal for as long as a file's content is the same.
#[derive(Clone, Debug)]
pub enum FileVersion {
    Missing,
    OnDisk(u64),
    /// The text of an open document. The weak pointer stops its address from being reused.
    Open(Weak<Source>),
}

impl PartialEq for FileVersion {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Missing, Self::Missing) => true,
            (Self::OnDisk(first), Self::OnDisk(second)) => first == second,
            (Self::Open(first), Self::Open(second)) => first.ptr_eq(second),
            _ => false,
        }
    }
}

type AnyValue = Arc<dyn Any + Send + Sync>;

/// What all the snapshots of one library share.
#[derive(Default)]
pub struct FileCache {
    derived: Memo<(TypeId, PathBuf), (FileVersion, AnyValue)>,
    shared: Memo<TypeId, AnyValue>,
    last_revision: AtomicU64,
}

/// The files as they are at one moment. It is cheap to clone.
#[derive(Clone)]
pub struct Files {
    moment: Arc<Moment>,
    /// Present while `recording` runs.
    record: Option<Arc<Mutex<Vec<Input>>>>,
}

struct Moment {
    store: Arc<dyn FileStore>,
    cache: Arc<FileCache>,
    revision: u64,
}

impl Files {
    pub fn new(store: Arc<dyn FileStore>, cache: Arc<FileCache>) -> Self {
        let revision = cache.last_revision.fetch_add(1, Relaxed) + 1;
        Self {
            moment: Arc::new(Moment {
                store,
                cache,
                revision,
            }),
            record: None,
        }
    }

    /// An unchanged file gives the same `Arc` again.
    pub fn source(&self, path: &Path) -> io::Result<Arc<Source>> {
        self.kept(path, || self.moment.store.read_source(path))
    }

    /// A PNG or JPEG within the size limit. An unchanged file gives the same `Arc` again.
    pub fn texture(&self, path: &Path) -> io::Result<Arc<Texture>> {
        self.kept(path, || self.moment.store.read_texture(path).map(Arc::new))
    }

    /// The same, decoded, which can take a while.
    pub fn image(&self, path: &Path) -> io::Result<Arc<RgbaImage>> {
        let texture = self.texture(path)?;
        texture.pixels().map_err(with_path_context(path))
    }

    /// A value that follows from one document alone, kept until that document changes.
    ///
    /// The type `T` is the name under which it is kept, so each `make` needs a type of its own.
    pub fn derived<T: Any + Send + Sync>(
        &self,
        path: &Path,
        make: impl FnOnce(&Source) -> T,
    ) -> io::Result<Arc<T>> {
        self.kept(path, || Ok(Arc::new(make(&*self.source(path)?))))
    }

    /// The one `T` of this library, for a cache that should outlast edits.
    pub fn shared<T: Any + Send + Sync + Default>(&self) -> Arc<T> {
        let shared = &self.moment.cache.shared;
        let value = shared.get(TypeId::of::<T>(), || Arc::new(T::default()));
        value.downcast().unwrap_or_default()
    }

    /// Reads a document that nothing refers to, such as one that is being checked, and keeps none
    /// of it.
    pub fn read_once(&self, path: &Path) -> io::Result<Arc<Source>> {
        let version = self.moment.store.version(path);
        self.note(|| Input::ReadOnce(path.to_owned(), version));
        self.moment.store.read_source(path)
    }

    /// Whether the file is as the disk has it, and is not held by a tab or an unsaved change.
    pub fn is_from_disk(&self, path: &Path) -> bool {
        matches!(self.moment.store.version(path), FileVersion::OnDisk(_))
    }

    pub fn revision(&self) -> u64 {
        self.moment.revision
    }

    fn kept<T: Any + Send + Sync>(
        &self,
        path: &Path,
        make: impl FnOnce() -> io::Result<Arc<T>>,
    ) -> io::Result<Arc<T>> {
        // The version is taken first, so that a change during the reading makes the value stale.
        let version = self.version(path);
        self.note(|| Input::Linked(path.to_owned(), version.clone()));

        let (_, value) = self.moment.cache.derived.try_get_fresh(
            (TypeId::of::<T>(), path.to_owned()),
            |(made_from, _)| *made_from == version,
            || make().map(|value| (version.clone(), value as AnyValue)),
        )?;
        value
            .downcast()
            .map_err(|_| io::Error::other("a kept value has the wrong type"))
    }

    /// Asking for it counts as referring to the file.
    pub fn version(&self, path: &Path) -> FileVersion {
        self.moment.store.note_linked(path);
        self.moment.store.version(path)
    }

    fn note(&self, input: impl FnOnce() -> Input) {
        if let Some(record) = &self.record {
            let mut inputs = record.lock().unwrap_or_else(PoisonError::into_inner);
            inputs.push(input());
        }
    }

    /// Runs `work`, and lists the files that it read through the `Files` that it is given.
    pub(super) fn recording<T>(&self, work: impl FnOnce(Self) -> T) -> (T, Arc<Inputs>) {
        let record = Arc::new(Mutex::new(Vec::new()));
        let value = work(Self {
            record: Some(record.clone()),
            ..self.clone()
        });

        let mut recorded = record.lock().unwrap_or_else(PoisonError::into_inner);
        let inputs = Inputs {
            inputs: std::mem::take(&mut *recorded).into(),
            unchanged_at: AtomicU64::new(self.moment.revision),
        };
        (value, Arc::new(inputs))
    }

    /// Whatever uses a kept value depends on the files that the value was made from.
    pub(super) fn note_inputs(&self, inputs: &Arc<Inputs>) {
        self.note(|| Input::Nested(inputs.clone()));
    }

    pub(super) fn are_unchanged(&self, inputs: &Inputs) -> bool {
        if inputs.unchanged_at.load(Relaxed) == self.moment.revision {
            return true;
        }
        let are_unchanged = inputs.inputs.iter().all(|input| match input {
            Input::Linked(path, version) => self.version(path) == *version,
            Input::ReadOnce(path, version) => self.moment.store.version(path) == *version,
            Input::Nested(nested) => self.are_unchanged(nested),
        });
        if are_unchanged {
            inputs.unchanged_at.store(self.moment.revision, Relaxed);
        }
        are_unchanged
    }
}

/// The files that a value was made from.
pub(super) struct Inputs {
    inputs: Box<[Input]>,
    /// The last revision at which they were all compared, so that each is compared only once.
    unchanged_at: AtomicU64,
}

enum Input {
    Linked(PathBuf, FileVersion),
    ReadOnce(PathBuf, FileVersion),
    Nested(Arc<Inputs>),
}
