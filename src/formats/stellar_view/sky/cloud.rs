//! The points of star fields and constellations, generated once and kept from sky to sky.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec3, Mat3, Vec3};

use super::coordinates::Coordinates;
use super::definition::{DrawnAs, coordinates_of};
use super::tree::{BodyIndex, BodyTree};
use crate::base::progress::{Outcome, Progress};
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::constellation::PlacedStar;
use crate::formats::stellar_view::generator::{
    ChildConstellation, ConstellationStar, Plan, Points, Recipe, Totals,
};
use crate::formats::stellar_view::info::{Lod, PointKind};
use crate::formats::stellar_view::universe::Universe;

#[derive(Debug)]
pub(super) struct Cloud {
    pub recipe: Recipe,
    /// From the body's centre. A constellation's stars may lie anywhere.
    pub middle_ly: DVec3,
    /// About how far the points lie from their middle.
    pub reach_ly: f64,
    totals: Totals,
    points: Mutex<Option<Arc<Points>>>,
}

/// The recipe decides all the rest.
impl PartialEq for Cloud {
    fn eq(&self, other: &Self) -> bool {
        self.recipe == other.recipe
    }
}

impl Cloud {
    pub fn new(recipe: Recipe, points: Option<Arc<Points>>) -> Self {
        let totals = Plan::new(&recipe).totals();
        let stars = recipe.constellations.iter().flat_map(|it| &it.stars);
        let positions = stars.map(|star| DVec3::from(star.position_ly));
        let mut middle_ly = DVec3::ZERO;
        let mut reach_ly = f64::from(recipe.shape.bulk_radius_ly());
        if totals.points() > 0 && positions.clone().count() as u64 == totals.points() {
            middle_ly = positions.clone().sum::<DVec3>() / totals.points() as f64;
            reach_ly = positions
                .map(|at| at.distance(middle_ly))
                .fold(1.0, f64::max);
        }
        Self {
            middle_ly,
            reach_ly,
            totals,
            recipe,
            points: Mutex::new(points),
        }
    }

    pub fn total_points(&self) -> u64 {
        self.totals.points()
    }

    pub fn count(&self, group: PointGroup) -> u64 {
        match group {
            PointGroup::Stars(lod) => self.totals.stars_by_lod[lod.index()],
            PointGroup::Dust => self.totals.dust_clouds,
        }
    }

    /// Generates them on the first call.
    pub fn points(&self, progress: &Progress) -> Outcome<Arc<Points>> {
        let mut kept = self.points.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(points) = &*kept {
            return Ok(points.clone());
        }
        let points = Points::generate(Plan::new(&self.recipe), progress)?;
        Ok(kept.insert(Arc::new(points)).clone())
    }
}

/// The points of one body that the game draws together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointGroup {
    Stars(Lod),
    Dust,
}

impl PointGroup {
    pub fn point_kind(self) -> PointKind {
        match self {
            Self::Stars(_) => PointKind::Stars,
            Self::Dust => PointKind::Dust,
        }
    }

    pub fn is_stars(self) -> bool {
        self != Self::Dust
    }

    pub(super) fn lod(self) -> Option<Lod> {
        match self {
            Self::Stars(lod) => Some(lod),
            Self::Dust => None,
        }
    }
}

/// One group of points as an observer sees it. Its axes are those of the [`Lens`].
#[derive(Clone, Debug, PartialEq)]
pub struct PointBatch {
    pub group: PointGroup,
    /// Multiplies every point's opacity.
    pub light: f32,
    pub(super) cloud: Arc<Cloud>,
    /// From the body's centre, in space axes.
    pub(super) observer_ly: Vec3,
    pub(super) lens: Lens,
}

impl PointBatch {
    /// Counts the hidden points too.
    pub fn count(&self) -> u64 {
        self.cloud.count(self.group)
    }
}

/// The black hole that stretches the points around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lens {
    /// From the lens's axes, where the hole lies toward +y, to space axes.
    pub axes: Mat3,
    /// It has no effect up to 1.
    pub strength: f32,
}

impl Lens {
    pub const NONE: Self = Self {
        axes: Mat3::IDENTITY,
        strength: 0.0,
    };
}

/// What the game generates for this body. `None` unless it is a star field or a constellation.
pub(super) fn recipe_of(tree: &BodyTree, index: BodyIndex, universe: &Universe) -> Option<Recipe> {
    let body = &tree[index];
    match &body.definition.look {
        DrawnAs::Layers(_) => None,
        DrawnAs::Constellation(_) => Some(Recipe {
            constellations: Vec::from_iter(constellation_in(tree, index, index)),
            ..Recipe::empty()
        }),
        DrawnAs::Field(field) => {
            let children = body.children.iter();
            let constellations = children.filter_map(|&child| constellation_in(tree, child, index));
            Some(Recipe {
                angles_radians: body.angles_radians.to_array(),
                constellations: constellations.collect(),
                ..field.recipe(universe)
            })
        }
    }
}

/// A constellation's stars as `host` draws them. That is its parent field, or else itself.
fn constellation_in(
    tree: &BodyTree,
    index: BodyIndex,
    host: BodyIndex,
) -> Option<ChildConstellation> {
    let DrawnAs::Constellation(constellation) = &tree[index].definition.look else {
        return None;
    };
    let origin = origin_of_stars(tree, index);
    let placed = |star: &PlacedStar| ConstellationStar {
        position_ly: (coordinates_of(&star.coords) + origin - tree[host].centre)
            .ly
            .as_dvec3()
            .into(),
        look: star.look(),
        rotation_radians: star.rotation.to_radians(),
    };
    Some(ChildConstellation {
        stars: constellation.stars.iter().map(placed).collect(),
        displaces: index > host,
    })
}

/// What a constellation's stars count from. Anywhere but under a star field, they are absolute.
pub(super) fn origin_of_stars(tree: &BodyTree, index: BodyIndex) -> Coordinates {
    if is_under_field(tree, index) {
        tree.centre_when_loaded(index)
    } else {
        Coordinates::default()
    }
}

pub(super) fn is_under_field(tree: &BodyTree, index: BodyIndex) -> bool {
    let parent = tree[index].parent();
    parent.is_some_and(|parent| tree[parent].kind() == BodyKind::StarField)
}
