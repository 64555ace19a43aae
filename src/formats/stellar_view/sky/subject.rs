//! The document that a sky is loaded for. It is drawn as its editor has it, even if it is in no
//! pack or the game would reject it.

use std::sync::Arc;

use super::definition::Definition;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::body::{
    AxisRotation, BodyBase, BodyFile, BodyKind, CartesianCoords, Coords,
};
use crate::formats::stellar_view::field::StarField;
use crate::formats::stellar_view::generator::{Points, Recipe};
use crate::formats::stellar_view::universe::{ParentStatus, Universe};
use crate::formats::stellar_view::view_center::ViewCenterFile;

/// The namespace of a document that is in no pack.
const LOOSE_NAMESPACE: &str = "unsaved";

#[derive(Clone, PartialEq)]
pub struct SkySubject {
    /// Of a body, or of a view centre's dimension.
    pub id: Id,
    pub(super) content: SubjectContent,
    /// Whether the Sun and the Milky Way are drawn even without the mod's jar. They are not quite
    /// the game's then, so they serve only as a setting for a preview.
    pub has_scenery: bool,
}

#[derive(Clone)]
pub(super) enum SubjectContent {
    Body(Arc<BodyFile>),
    Field {
        field: Arc<StarField>,
        /// Those that were generated already, if any.
        points: Option<Arc<Points>>,
    },
    ViewCenter(Arc<ViewCenterFile>),
}

/// A field's points follow from the field, so they are not compared.
impl PartialEq for SubjectContent {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Body(first), Self::Body(second)) => first == second,
            (Self::Field { field: first, .. }, Self::Field { field: second, .. }) => {
                Arc::ptr_eq(first, second)
            }
            (Self::ViewCenter(first), Self::ViewCenter(second)) => first == second,
            _ => false,
        }
    }
}

impl SkySubject {
    /// The document of `links`. `name` gives it an id if it is in no pack.
    pub fn body(file: Arc<BodyFile>, links: &Links, name: &str) -> Self {
        let prefix = file.kind().id_prefix();
        Self {
            id: Universe::new(links)
                .own_id(Category::Body)
                .unwrap_or_else(|| loose_id(prefix, name)),
            has_scenery: false,
            content: SubjectContent::Body(file),
        }
    }

    /// The document of `links`. `name` gives it an id if it is in no pack.
    pub fn view_center(file: Arc<ViewCenterFile>, links: &Links, name: &str) -> Self {
        Self {
            id: Universe::new(links)
                .own_id(Category::ViewCenter)
                .unwrap_or_else(|| loose_id("", name)),
            has_scenery: false,
            content: SubjectContent::ViewCenter(file),
        }
    }

    /// `points` spares generating them again, if they are those of `field.as_meant()`.
    pub fn field(field: Arc<StarField>, points: Option<Arc<Points>>, name: &str) -> Self {
        let prefix = BodyKind::StarField.id_prefix();
        Self {
            id: field.id.clone().unwrap_or_else(|| loose_id(prefix, name)),
            has_scenery: false,
            content: SubjectContent::Field { field, points },
        }
    }

    pub(super) fn dimension(&self) -> Option<&Id> {
        matches!(self.content, SubjectContent::ViewCenter(_)).then_some(&self.id)
    }

    pub(super) fn body_id(&self) -> Option<&Id> {
        self.dimension().is_none().then_some(&self.id)
    }

    pub(super) fn definition(&self) -> Option<Definition> {
        match &self.content {
            SubjectContent::ViewCenter(_) => None,
            SubjectContent::Body(file) => Some(Definition::of_file(file)),
            SubjectContent::Field { field, .. } => {
                Some(Definition::of_field(field, &base_of(field)))
            }
        }
    }

    pub(super) fn points_for(&self, recipe: &Recipe) -> Option<Arc<Points>> {
        match &self.content {
            SubjectContent::Field { field, points } if field.as_meant() == *recipe => {
                points.clone()
            }
            _ => None,
        }
    }
}

/// A field that the mod does not load, such as a preset or one of Space Travel's, has been placed
/// by its own rules already.
fn base_of(field: &StarField) -> BodyBase {
    let placement = &field.placement;
    if field.id.is_some() || placement.parent_status != ParentStatus::InSky {
        return field.base.clone();
    }
    let [x_axis, y_axis, z_axis] = placement.angles_radians;
    BodyBase {
        parent: None,
        coords: Coords::Cartesian(CartesianCoords::of(placement.position)),
        axis_rotation: AxisRotation {
            x_axis,
            y_axis,
            z_axis,
            in_degrees: false,
        },
    }
}

fn loose_id(prefix: &str, name: &str) -> Id {
    Id::new(LOOSE_NAMESPACE, format!("{prefix}{}", Id::legal_name(name)))
}
