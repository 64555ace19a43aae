//! The folder that each dialog starts in.

use std::path::{Path, PathBuf};

use super::{Purpose, Writing};
use crate::app::exports::Export;
use crate::formats::resource_pack::ids::PackPath;
use crate::formats::resource_pack::mcmeta;
use crate::kinds::stellar_view::trial_pack::TRIAL_PACK;
use crate::workspace::disk::{self, Settings};
use crate::workspace::{Document, DocumentId, Workspace};

pub struct StartingFolders<'a> {
    pub workspace: &'a Workspace,
    pub settings: &'a Settings,
    /// The active document.
    pub document: Option<&'a Document>,
}

impl StartingFolders<'_> {
    pub fn for_dialog(&self, purpose: &Purpose) -> Option<PathBuf> {
        match purpose {
            Purpose::Write(Writing::Export(Export::Pack { root, .. })) => {
                let pack = disk::archive_of(root).unwrap_or(root);
                pack.parent().map(Path::to_owned)
            }
            Purpose::Write(Writing::Document { id, .. }) if self.belongs_in_pack(*id) => {
                self.usual()
            }
            Purpose::Write(Writing::Export(Export::Document { format, .. }))
                if **format == TRIAL_PACK =>
            {
                self.for_data_pack()
            }
            Purpose::Write(_) => self.outside_packs(),
            Purpose::BaseArchive | Purpose::BaseFolder => {
                self.mods().or_else(|| self.outside_packs())
            }
            _ => self.usual(),
        }
    }

    /// Beside the open pack, or else where the game looks for packs.
    pub fn for_new_pack(&self) -> PathBuf {
        let beside_own_pack = self.workspace.own_pack().and_then(Path::parent);
        beside_own_pack
            .map(Path::to_owned)
            .or_else(|| disk::minecraft_folder("resourcepacks"))
            .or_else(disk::documents_folder)
            .unwrap_or_default()
    }

    /// Beside the active document, or else where the user last was.
    fn usual(&self) -> Option<PathBuf> {
        let mut places = Vec::new();
        places.extend(self.document.and_then(Document::path));
        places.extend(self.settings.folder.as_deref());
        places.extend(self.settings.recent.iter().map(PathBuf::as_path));

        let mut candidates = places.into_iter().flat_map(Path::ancestors);
        match candidates.find(|candidate| disk::is_folder(candidate)) {
            Some(folder) => Some(folder.to_owned()),
            None => disk::documents_folder(),
        }
    }

    /// A pack gets handed to other people, so a game master's notes must not end up in one.
    fn outside_packs(&self) -> Option<PathBuf> {
        let folder = self.usual()?;
        let pack = self.pack_around(&folder);
        let beside_pack = pack.as_deref().and_then(Path::parent);
        Some(beside_pack.unwrap_or(&folder).to_owned())
    }

    /// The game takes whatever lies in `resourcepacks` for one, so a data pack would not load there.
    fn for_data_pack(&self) -> Option<PathBuf> {
        let folder = self.outside_packs()?;
        if folder.ends_with("resourcepacks") {
            return folder.parent().map(Path::to_owned);
        }
        Some(folder)
    }

    /// The root of the pack that this folder is part of.
    fn pack_around(&self, folder: &Path) -> Option<PathBuf> {
        let mut ancestors = folder.ancestors();
        if let Some(root) = ancestors.find(|root| disk::is_file(&root.join(mcmeta::FILE_NAME))) {
            return Some(root.to_owned());
        }
        // A pack with no pack.mcmeta is known by its layout: a file here would have a place in it.
        if let Some(in_pack) = PackPath::of(&folder.join("file.json")) {
            return Some(in_pack.root);
        }
        let open_pack = self.workspace.pack_to_export(self.document);
        open_pack.filter(|root| folder.starts_with(root))
    }

    /// The `mods` folder of the game instance that holds the open pack, or else of the usual one.
    fn mods(&self) -> Option<PathBuf> {
        let instance = self
            .workspace
            .own_pack()
            .and_then(|root| root.parent()?.parent());
        instance
            .map(|instance| instance.join("mods"))
            .filter(|mods| disk::is_folder(mods))
            .or_else(|| disk::minecraft_folder("mods"))
    }

    fn belongs_in_pack(&self, id: DocumentId) -> bool {
        let kind = self
            .workspace
            .get(id)
            .and_then(|document| document.reading().kind);
        kind.is_none_or(|kind| kind.about().pack_folder.is_some())
    }
}
