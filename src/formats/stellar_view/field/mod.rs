//! A Star Field: a galaxy or star cluster that the game generates from a seed.

mod exposure;
pub mod fields;
mod file;
mod own_infos;
mod presets;
mod read;
mod references;
mod traps;
mod upgrade;

use std::path::Path;
use std::sync::Arc;

pub use exposure::{ExposureFault, NearestView};
pub use file::{InfoReference, SpiralArm, StarFieldFile, Stretch};
pub use own_infos::with_own_infos;
pub use presets::PRESETS;
pub use read::read_field;
pub use traps::even_spacing;

use super::body::{BodyBase, PositionLy};
use super::generator::{Recipe, Totals};
use super::info::{Info, PointKind};
use super::universe::{Placement, Universe};
use crate::base::schema::{Record, Stored};
use crate::base::syntax::{Node, Problems};
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::Id;

/// A field with its references resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct StarField {
    /// What Stellar View loads it as. `None` if it is in no pack, or belongs to Space Travel.
    pub id: Option<Id>,
    pub base: BodyBase,
    /// What the game generates.
    pub recipe: Recipe,
    /// The stretch that keys from before 0.4.4 ask for, and that the game now ignores.
    pub old_stretch: Option<[f64; 3]>,
    /// Its own position, without its parent's.
    pub own_position: PositionLy,
    pub placement: Placement,
    pub nearest_view: Option<NearestView>,
    pub star_texture: Option<Id>,
    pub dust_texture: Option<Id>,
    pub totals: Totals,
}

impl StarField {
    fn empty() -> Self {
        Self {
            id: None,
            base: BodyBase::example(),
            recipe: Recipe::empty(),
            old_stretch: None,
            own_position: [0; 3],
            placement: Placement::default(),
            nearest_view: None,
            star_texture: None,
            dust_texture: None,
            totals: Totals::default(),
        }
    }

    /// For previews, which show an older layout as its author meant it.
    pub fn as_meant(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        if let Some(stretch) = self.old_stretch {
            recipe.shape.stars.stretch = stretch;
            recipe.shape.dust.stretch = stretch;
        }
        recipe
    }

    /// Another file of the same packs. `None` if the game would reject it or crash on it.
    pub fn of_file(links: &Links, path: &Path) -> Option<Self> {
        let universe = Universe::of_file(links, Some(path));
        let mut problems = Problems::default();
        let field = universe.read_file(path, |root: Node| {
            Some(read_field(root, &universe, &mut problems))
        });
        if problems.has_errors() { None } else { field }
    }

    /// Whether it draws on this very info, rather than on an equal one.
    pub fn uses(&self, info: &Arc<Info>) -> bool {
        let Recipe {
            star_info,
            dust_info,
            arm_dust_infos,
            ..
        } = &self.recipe;
        let mut infos = [star_info, dust_info]
            .into_iter()
            .chain(arm_dust_infos.iter().flatten());
        infos.any(|used| Arc::ptr_eq(used, info))
    }

    pub fn texture(&self, point_kind: PointKind) -> Option<&Id> {
        match point_kind {
            PointKind::Stars => self.star_texture.as_ref(),
            PointKind::Dust => self.dust_texture.as_ref(),
        }
    }
}

/// The mod's own picture of a star or a cloud.
pub fn default_texture(point_kind: PointKind) -> Id {
    let key = match point_kind {
        PointKind::Stars => StarFieldFile::FIELDS.star_texture,
        PointKind::Dust => StarFieldFile::FIELDS.dust_cloud_texture,
    };
    key.default().map_or_else(Id::blank, Id::from_declared)
}
