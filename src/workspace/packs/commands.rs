//! Making a pack, and adding files to it.

use std::path::{Path, PathBuf};

use crate::base::progress::Progress;
use crate::base::schema::Preset;
use crate::base::text::file_name;
use crate::formats::resource_pack::ids::{Id, KindFolder, PackPath, joined};
use crate::formats::resource_pack::mcmeta;
use crate::formats::resource_pack::version::GameVersion;
use crate::workspace::disk;
use crate::workspace::{AnyKind, DocumentId, NewDocument, Refusal, Workspace};

/// Creates `folder` as an empty pack, with a namespace of its own name.
pub fn create_pack(folder: &Path, version: GameVersion) -> Result<(), Refusal> {
    if disk::is_occupied_folder(folder) {
        return Err(Refusal::Exists(folder.to_owned()));
    }
    let name = file_name(folder);
    let namespace = Id::legal_name(&name);
    disk::create_folder(&joined(folder, &format!("assets/{namespace}/stellarview")))?;
    disk::save(
        &folder.join(mcmeta::FILE_NAME),
        version.mcmeta(&name).as_bytes(),
    )?;
    Ok(())
}

impl Workspace {
    /// A document from a preset: in the right folder of the pack if its kind belongs in one, and
    /// untitled otherwise.
    pub fn start(
        &mut self,
        kind: &'static dyn AnyKind,
        preset: &Preset,
        pack_root: Option<&Path>,
    ) -> Result<DocumentId, Refusal> {
        let path = pack_root.and_then(|root| self.free_path_in_pack(kind, preset, root));
        let new = NewDocument {
            preset,
            links: &self.library().links(path.as_deref()),
            seed: self.fixed_seed.unwrap_or_else(rand::random),
            progress: &Progress::default(),
        };
        let made = new
            .make(kind, None)
            .map_err(|failure| Refusal::Locked(failure.to_string()))?;
        match path {
            None => Ok(self.start_untitled(kind, preset.name, made.text.into())),
            Some(path) if made.files.is_empty() => self.start_at(path, made.text.into()),
            Some(path) => self.start_with_files(path, made),
        }
    }

    /// Named after the preset. `None` for a kind that does not belong in a pack.
    fn free_path_in_pack(
        &self,
        kind: &dyn AnyKind,
        preset: &Preset,
        root: &Path,
    ) -> Option<PathBuf> {
        let folder = KindFolder::named(kind.about().pack_folder?)?;
        let packs = self.library().packs(Some(root.to_owned()));
        let namespace = packs.own_namespace().unwrap_or_default();
        crate::workspace::documents::numbered(preset.name)
            .map(|name| folder.file(root, &namespace, &name.replace('-', "_")))
            .find(|path| self.is_free(path))
    }

    /// Puts a copy of another pack's file at the same place in this one, where it hides the original.
    pub fn override_in(
        &mut self,
        pack_root: &Path,
        original: &Path,
    ) -> Result<DocumentId, Refusal> {
        let place = PackPath::of(original).ok_or_else(|| {
            Refusal::Locked("Only Stellar View's files can be overridden".to_owned())
        })?;
        let path = place
            .side
            .file(pack_root, &Id::new(place.namespace, place.rest));
        if !self.is_free(&path) {
            return Ok(self.open(&path)?);
        }
        let source = self.library().read_once(original)?;
        self.start_at(path, source.stored().clone())
    }
}
