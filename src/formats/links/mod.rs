//! A document's view of other files. An open tab comes before the file on disk.

mod files;

use std::any::{Any, TypeId};
use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::Inputs;
pub use files::{FileCache, FileStore, FileVersion, Files};
use path_clean::PathClean;

use crate::base::schema::BadOptional;
use crate::base::syntax::Source;
use crate::formats::resource_pack::packs::Packs;
use crate::formats::resource_pack::version::GameVersion;

/// A snapshot, cheap to clone and safe to send to a job.
#[derive(Clone)]
pub struct Links {
    /// The document's own absolute path; `None` until it is first saved.
    pub path: Option<PathBuf>,
    /// The Minecraft version that the user asked for, if they named one.
    pub chosen_version: Option<GameVersion>,
    /// It stays the same `Arc` until a pack gains or loses a file, or its `pack.mcmeta` changes.
    pub packs: Arc<Packs>,
    pub files: Files,
}

struct Gathered<T> {
    value: Arc<T>,
    inputs: Arc<Inputs>,
}

/// All Minecraft versions share one cache, in which a value's type is its name. The constant gives
/// each way of reading a name of its own.
struct InVersion<T, const IS_LENIENT: bool>(Arc<T>);

impl Links {
    /// The file that a path written in the document means. A relative path in a document that was
    /// never saved means nothing.
    pub fn resolve(&self, written: &str) -> Option<PathBuf> {
        resolve(self.path.as_deref(), written)
    }

    /// The Minecraft version to judge by: the one that the user named, or else the pack's own.
    pub fn version(&self) -> GameVersion {
        self.chosen_version.unwrap_or(self.packs.stack().version)
    }

    /// Differs after any change to any file, so it suits the key of a job that reads other files.
    pub fn revision(&self) -> u64 {
        self.files.revision()
    }

    /// [`Files::derived`], for a value that depends on how this Minecraft version reads the file.
    pub fn derived_in_version<T: Any + Send + Sync>(
        &self,
        path: &Path,
        make: impl FnOnce(&Source, BadOptional) -> T,
    ) -> io::Result<Arc<T>> {
        let bad_optional = self.version().bad_optional();
        let make = |source: &Source| Arc::new(make(source, bad_optional));
        match bad_optional {
            BadOptional::Rejects => self.derived_as::<T, false>(path, make),
            BadOptional::IsDropped => self.derived_as::<T, true>(path, make),
        }
    }

    fn derived_as<T: Any + Send + Sync, const IS_LENIENT: bool>(
        &self,
        path: &Path,
        make: impl FnOnce(&Source) -> Arc<T>,
    ) -> io::Result<Arc<T>> {
        let kept = self
            .files
            .derived(path, |source| InVersion::<T, IS_LENIENT>(make(source)))?;
        Ok(kept.0.clone())
    }

    /// A value worked out from any number of files, and shared by all the documents of these packs.
    /// It is kept until a file that `make` read changes, or the packs gain or lose one.
    ///
    /// `make` must read through the `Links` that it is given. The type `T` and `key` together are
    /// the name under which the value is kept.
    pub fn gathered<T: Any + Send + Sync>(
        &self,
        key: impl AsRef<Path>,
        make: impl FnOnce(&Self) -> T,
    ) -> Arc<T> {
        let Ok(value) = self.try_gathered(key, |links| Ok::<T, Infallible>(make(links)));
        value
    }

    /// Like `gathered`, for work that can fail or be cancelled.
    pub fn try_gathered<T: Any + Send + Sync, E>(
        &self,
        key: impl AsRef<Path>,
        make: impl FnOnce(&Self) -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let name = (TypeId::of::<T>(), key.as_ref().to_owned());
        let kept = self.packs.gathered.peek(&name);
        if let Some(kept) = kept.and_then(|kept| kept.downcast::<Gathered<T>>().ok())
            && self.files.are_unchanged(&kept.inputs)
        {
            self.files.note_inputs(&kept.inputs);
            return Ok(kept.value.clone());
        }

        let (made, inputs) = self.files.recording(|files| {
            make(&Self {
                files,
                ..self.clone()
            })
        });
        self.files.note_inputs(&inputs);
        let value = Arc::new(made?);
        let gathered = Gathered {
            value: value.clone(),
            inputs,
        };
        self.packs
            .gathered
            .entries()
            .insert(name, Arc::new(gathered));
        Ok(value)
    }
}

pub fn resolve(document: Option<&Path>, written: &str) -> Option<PathBuf> {
    let folder = document.and_then(Path::parent).unwrap_or(Path::new(""));
    Some(folder.join(written.replace('\\', "/")).clean()).filter(|path| path.is_absolute())
}

/// How a document should write the path of `target`: relative where it can, with `/` between parts.
pub fn written(document: Option<&Path>, target: &Path) -> String {
    let relative = document
        .and_then(Path::parent)
        .and_then(|folder| pathdiff::diff_paths(target, folder));
    let path = relative.as_deref().unwrap_or(target).to_string_lossy();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}
