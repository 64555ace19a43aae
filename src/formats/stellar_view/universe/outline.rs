//! What the checks of one file need to know of another body.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use super::{Universe, sound_root};
use crate::base::schema::BadOptional;
use crate::base::syntax::{Dialect, Problems, Source};
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::body::{
    BodyBase, BodyFile, BodyKind, Coords, FadeOut, KM_PER_LY, LocalTransform, OrbitInfo,
    TextureLayer,
};
use crate::formats::stellar_view::sky::stand_in_text;

/// A body without its stars, of which it may have tens of thousands.
#[derive(Debug)]
pub struct BodyOutline {
    pub kind: BodyKind,
    pub transform: LocalTransform,
    /// The part of its position that is less than a light year.
    pub offset_km: DVec3,
    pub orbit: Option<OrbitInfo>,
    /// `None` for the kinds that are drawn as points.
    pub fade: Option<FadeOut>,
    pub layers: Vec<TextureLayer>,
}

impl BodyOutline {
    pub fn of(file: &BodyFile) -> Self {
        let layers = file
            .appearance()
            .map(|appearance| appearance.texture_layers.clone());
        Self {
            orbit: file.orbit().copied(),
            fade: file.fade(),
            layers: layers.unwrap_or_default(),
            ..Self::of_base(file.kind(), file.base())
        }
    }

    /// For a body that has no orbit and no pictures.
    pub fn of_base(kind: BodyKind, base: &BodyBase) -> Self {
        let offset_km = match base.coords {
            Coords::Cartesian(coords) => {
                coords.distances().map(|along| along.km % KM_PER_LY).into()
            }
            Coords::Equatorial(_) => DVec3::ZERO,
        };
        Self {
            kind,
            transform: base.transform(),
            offset_km,
            orbit: None,
            fade: None,
            layers: Vec::new(),
        }
    }

    /// `None` if the game rejects the file.
    fn read(kind: BodyKind, source: &Source, bad_optional: BadOptional) -> Option<Arc<Self>> {
        let read = BodyFile::read(
            kind,
            sound_root(source)?,
            bad_optional,
            &mut Problems::default(),
        );
        (!read.is_rejected).then(|| Arc::new(Self::of(&read.value)))
    }
}

impl Universe<'_> {
    /// `None` if the game does not load it, or if it is one of the mod's and nothing is known of it.
    pub fn outline(&self, id: &Id) -> Option<Arc<BodyOutline>> {
        let kind = BodyKind::of(id)?;
        if let Some(file) = self.links.packs.find(Category::Body, id) {
            return self.outline_in(file, kind);
        }
        if !self.is_built_in_body(id) {
            return None;
        }
        let source = Source::in_dialect(stand_in_text(id)?.as_bytes(), Dialect::Json);
        BodyOutline::read(kind, &source, BadOptional::Rejects)
    }

    pub(super) fn outline_in(&self, file: &Path, kind: BodyKind) -> Option<Arc<BodyOutline>> {
        let kept = self.links.derived_in_version(file, |source, bad_optional| {
            BodyOutline::read(kind, source, bad_optional)
        });
        Option::clone(&*kept.ok()?)
    }
}
