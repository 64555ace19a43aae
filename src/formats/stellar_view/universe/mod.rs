//! From ids to what they name: first the packs, then the mod's own files beneath them.

mod constellations;
mod lineage;
mod near_ids;
mod outline;
mod parents;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use lineage::{Lineage, Relative, Viewpoint, Viewpoints};
pub use outline::BodyOutline;
pub use parents::{ParentStatus, Placement};

use super::body::BodyKind;
use super::built_in;
use super::info::{Info, PointKind, Verdict, read_info_with};
use crate::base::schema::BadOptional;
use crate::base::syntax::{Node, Problems, Source};
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::{Category, Id, PackPath};

#[derive(Clone, Debug, PartialEq)]
pub struct FoundInfo {
    pub info: Arc<Info>,
    pub verdict: Verdict,
    /// `None` for one of the mod's own that no pack holds.
    pub path: Option<PathBuf>,
}

impl FoundInfo {
    /// For a file that cannot be read at all.
    fn unreadable(point_kind: PointKind, path: &Path) -> Self {
        Self {
            info: Arc::new(Info::fallback(point_kind)),
            verdict: Verdict::Rejected,
            path: Some(path.to_owned()),
        }
    }

    fn in_file(
        point_kind: PointKind,
        path: &Path,
        source: &Source,
        bad_optional: BadOptional,
    ) -> Self {
        let Some(root) = sound_root(source) else {
            return Self::unreadable(point_kind, path);
        };
        let reading = read_info_with(root, point_kind, bad_optional, &mut Problems::default());
        Self {
            info: Arc::new(reading.info),
            verdict: reading.verdict,
            path: Some(path.to_owned()),
        }
    }
}

/// The root of a file in which the game finds no fault of syntax.
pub fn sound_root(source: &Source) -> Option<Node<'_>> {
    if source.problems().has_errors() {
        return None;
    }
    source.root()
}

/// The packs as one document sees them.
pub struct Universe<'a> {
    pub links: &'a Links,
    /// What the game loads the document itself as.
    pub own: Option<(Category, Id)>,
}

impl<'a> Universe<'a> {
    pub fn new(links: &'a Links) -> Self {
        Self::of_file(links, links.path.as_deref())
    }

    /// The same packs, as another of their files sees them.
    pub fn of_file(links: &'a Links, path: Option<&Path>) -> Self {
        Self {
            links,
            own: path.and_then(|path| PackPath::of(path)?.id()),
        }
    }

    /// The document's own id, if the game loads it as one of this category.
    pub fn own_id(&self, category: Category) -> Option<Id> {
        let (own_category, id) = self.own.as_ref()?;
        (*own_category == category).then(|| id.clone())
    }

    /// The pack that new files go in, and the namespace they take there. That is the document's
    /// own, unless it overrides a file of the mod or the game.
    pub fn home(&self) -> Option<PackPath> {
        let mut place = PackPath::of(self.links.path.as_deref()?)?;
        if built_in::NAMESPACES.contains(&place.namespace.as_str()) {
            place.namespace = self.links.packs.own_namespace().unwrap_or(place.namespace);
        }
        Some(place)
    }

    /// `read` gets the root of a file that has no faults of syntax. To keep what it returns, use
    /// `Files::derived` instead.
    pub fn read_file<T>(&self, path: &Path, read: impl FnOnce(Node) -> Option<T>) -> Option<T> {
        let source = self.links.files.source(path).ok()?;
        read(sound_root(&source)?)
    }

    pub fn info(&self, point_kind: PointKind, id: &Id) -> Option<FoundInfo> {
        let category = point_kind.descriptor().category;
        if let Some(path) = self.links.packs.find(category, id) {
            let found = self.links.derived_in_version(path, |source, bad_optional| {
                FoundInfo::in_file(point_kind, path, source, bad_optional)
            });
            return Some(match found {
                Ok(found) => FoundInfo::clone(&found),
                Err(_) => FoundInfo::unreadable(point_kind, path),
            });
        }

        if self.is_blocked(category, id) {
            return None;
        }
        Some(FoundInfo {
            info: built_in::info(point_kind, id)?.info.clone(),
            verdict: Verdict::Loads,
            path: None,
        })
    }

    /// Whether a pack's filter hides the mod's own file with this id.
    fn is_blocked(&self, category: Category, id: &Id) -> bool {
        self.links.packs.blocks(&category.resource(id))
    }

    /// Every id of a category that the game would know.
    pub fn ids(&self, category: Category) -> BTreeSet<&'a Id> {
        let mut ids: BTreeSet<&Id> = match category {
            Category::Body | Category::SpaceTravelBody => built_in::BODIES.iter().collect(),
            Category::StarInfo => built_in::infos(PointKind::Stars)
                .map(|info| &info.id)
                .collect(),
            Category::DustInfo => built_in::infos(PointKind::Dust)
                .map(|info| &info.id)
                .collect(),
            Category::ViewCenter => BTreeSet::new(),
        };
        ids.retain(|id| !self.is_blocked(category, id));
        ids.extend(self.links.packs.all(category).map(|(id, _)| id));
        ids
    }

    pub fn info_ids(&self, point_kind: PointKind) -> BTreeSet<&'a Id> {
        self.ids(point_kind.descriptor().category)
    }

    /// An id for a new info: `stem`, or `stem` with a number if that is in use or `taken`.
    pub fn free_info_id(
        &self,
        point_kind: PointKind,
        namespace: &str,
        stem: &str,
        taken: &HashSet<Id>,
    ) -> Id {
        let mut id = Id::new(namespace, stem);
        let mut number = taken.len().max(1);
        while taken.contains(&id) || self.info(point_kind, &id).is_some() {
            number += 1;
            id.path = format!("{stem}_{number}");
        }
        id
    }

    pub fn body_ids(&self) -> BTreeSet<&'a Id> {
        self.ids(Category::Body)
    }

    pub fn has_body(&self, id: &Id) -> bool {
        self.links.packs.find(Category::Body, id).is_some() || self.is_built_in_body(id)
    }

    fn is_built_in_body(&self, id: &Id) -> bool {
        built_in::BODIES.contains(id) && !self.is_blocked(Category::Body, id)
    }

    /// The mod's own bodies that the game would load and no open pack holds.
    fn absent_built_in_bodies(&self) -> impl Iterator<Item = &'static Id> {
        built_in::BODIES.iter().filter(|id| {
            self.links.packs.find(Category::Body, id).is_none()
                && !self.is_blocked(Category::Body, id)
        })
    }

    /// The bodies of one kind that Stellar View loads from the packs.
    pub fn bodies(&self, kind: BodyKind) -> impl Iterator<Item = (&'a Id, &'a Path)> + use<'a> {
        self.links
            .packs
            .all(Category::Body)
            .filter(move |(id, _)| id.path.starts_with(kind.id_prefix()))
    }

    /// Whether the game is known to lack this texture. Nothing is known of the game's own textures,
    /// nor of the mod's unless the mod is among the packs.
    pub fn lacks_texture(&self, id: &Id) -> bool {
        let packs = &self.links.packs;
        if packs.asset(id).is_some() {
            return false;
        }
        if packs.blocks(id) || !built_in::NAMESPACES.contains(&id.namespace.as_str()) {
            return true;
        }
        id.namespace == built_in::NAMESPACE && self.has_mod()
    }

    /// An add-on may override some of the mod's files, but only the mod itself has all its bodies.
    fn has_mod(&self) -> bool {
        let star = Id::new(built_in::NAMESPACE, "textures/environment/star.png");
        self.links.packs.asset(&star).is_some() && self.absent_built_in_bodies().next().is_none()
    }
}
