//! Hints for a field that the game shows burnt out or too faint to see, each with a fix that has
//! been measured to work.

use glam::DVec3;

use super::fields::{DUST_CORE, STAR_CORE};
use super::{SpiralArm, StarField, StarFieldFile, default_texture};
use crate::base::progress::{Outcome, Progress};
use crate::base::schema::Record;
use crate::base::syntax::{Diagnostic, Edit, Pointer};
use crate::base::text::grouped;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::body::{CartesianCoords, Coords, offset_ly, sum};
use crate::formats::stellar_view::generator::{FieldShape, Recipe};
use crate::formats::stellar_view::info::PointKind;
use crate::formats::stellar_view::sky::{LIT_LEVEL, LightReading, is_in_range, measure_light};
use crate::formats::stellar_view::universe::{Lineage, Universe};

/// A field is burnt out when more than this share of what it lights is pure white, and that white
/// covers this many square degrees. Anything smaller passes for a bright star.
const BURNT_SHARE: f32 = 0.15;
const LEAST_BURNT_AREA: f32 = 4.0;
/// A fix aims well inside the limit, so that the next small edit does not bring the hint back.
const MENDED_BURNT_SHARE: f32 = 0.07;
/// A glow of fewer square degrees is smaller than a star.
const LEAST_VISIBLE_AREA: f32 = 0.05;
const MENDED_LIT_AREA: f32 = 4.0;
const MOST_TRIES: i32 = 24;

/// The view centre from which a field looks largest.
#[derive(Clone, Debug, PartialEq)]
pub struct NearestView {
    pub dimension: Id,
    /// Where it stands, from the field's centre.
    pub offset_ly: DVec3,
    /// False if some view centre stands in a place that is not known, which may be nearer.
    is_surely_nearest: bool,
}

impl NearestView {
    /// `None` if no view centre is known to draw the first of `lineage`.
    pub(super) fn of(lineage: &Lineage, universe: &Universe) -> Option<Self> {
        if !lineage.is_whole {
            return None;
        }
        let centre = lineage.first().centre_ly;
        let viewpoints = universe.viewpoints();
        let in_range = viewpoints.starting_at(centre).filter_map(|viewpoint| {
            let place = viewpoint.lineage.first().centre_ly;
            is_in_range(lineage.root().centre_ly, place)
                .then(|| (&viewpoint.dimension, offset_ly(centre, place)))
        });
        let (dimension, offset_ly) =
            in_range.min_by(|(_, a), (_, b)| a.length().total_cmp(&b.length()))?;
        Some(Self {
            dimension: dimension.clone(),
            offset_ly,
            is_surely_nearest: !viewpoints.has_unknown,
        })
    }
}

/// What is wrong with a field's light. Its fix takes many more measurements than it did itself, so
/// that is worked out only on request.
pub struct ExposureFault<'a> {
    field: &'a StarField,
    view: &'a NearestView,
    symptom: Symptom,
}

enum Symptom {
    BurntOut { white_share: f32 },
    TooFaint,
}

impl StarField {
    /// This generates a sample of the field's points, so it belongs in a job. A field with textures
    /// of its own is not judged, since they decide how much light each point gives.
    pub fn exposure_fault(&self, progress: &Progress) -> Outcome<Option<ExposureFault<'_>>> {
        let has_own_texture = [PointKind::Stars, PointKind::Dust].into_iter().any(|kind| {
            self.texture(kind)
                .is_some_and(|id| *id != default_texture(kind))
        });
        let Some(view) = &self.nearest_view else {
            return Ok(None);
        };
        if has_own_texture || self.totals.points() == 0 {
            return Ok(None);
        }

        let light = measure_light(&self.recipe, view.offset_ly.as_vec3(), progress)?;
        let white_share = burnt_share(light);
        let is_faint = light.visible_area < LEAST_VISIBLE_AREA && light.brightest_star <= LIT_LEVEL;
        let symptom = if light.burnt_area >= LEAST_BURNT_AREA && white_share > BURNT_SHARE {
            Symptom::BurntOut { white_share }
        } else if is_faint && view.is_surely_nearest && self.recipe.constellations.is_empty() {
            // The meter leaves out constellations, whose stars may be all that a field is there for.
            Symptom::TooFaint
        } else {
            return Ok(None);
        };
        Ok(Some(ExposureFault {
            field: self,
            view,
            symptom,
        }))
    }
}

impl ExposureFault<'_> {
    /// It has no fix yet.
    pub fn hint(&self) -> Diagnostic {
        let dimension = &self.view.dimension;
        let message = match self.symptom {
            Symptom::BurntOut { white_share } => format!(
                "From `{dimension}` this field is burnt out: about {:.0}% of what it lights is \
                 pure white, because so many stars or clouds overlap",
                100.0 * white_share
            ),
            Symptom::TooFaint => format!(
                "No view centre can make this field out, not even `{dimension}`, which is {} ly \
                 away. Stars fade to a tenth of their brightness within 90,000 ly, and dust shows \
                 only where several clouds overlap",
                grouped(self.view.offset_ly.length().round())
            ),
        };
        Diagnostic::hint(0..0, message)
    }

    pub fn fix_name(&self) -> &'static str {
        match self.symptom {
            Symptom::BurntOut { .. } => "Thin it out",
            Symptom::TooFaint => "Bring it nearer",
        }
    }

    /// The edits of the field's file that mend it. `None` if no try did.
    pub fn mending_edits(&self, progress: &Progress) -> Outcome<Option<Vec<Edit>>> {
        match self.symptom {
            Symptom::BurntOut { .. } => self.thinning_edits(progress),
            Symptom::TooFaint => self.approaching_edits(progress),
        }
    }

    fn thinning_edits(&self, progress: &Progress) -> Outcome<Option<Vec<Edit>>> {
        let recipe = &self.field.recipe;
        for tries in 1..=MOST_TRIES {
            let mut thinner = recipe.clone();
            for point_kind in [PointKind::Stars, PointKind::Dust] {
                thinner.shape.scale_counts(point_kind, 0.75_f64.powi(tries));
            }
            let light = measure_light(&thinner, self.view.offset_ly.as_vec3(), progress)?;
            if light.burnt_area < LEAST_BURNT_AREA / 2.0 || burnt_share(light) < MENDED_BURNT_SHARE
            {
                return Ok(Some(count_edits(&recipe.shape, &thinner.shape)));
            }
        }
        Ok(None)
    }

    fn approaching_edits(&self, progress: &Progress) -> Outcome<Option<Vec<Edit>>> {
        for tries in 1..=MOST_TRIES {
            let offset = (self.view.offset_ly * 0.7_f64.powi(tries)).round();
            let nearer = fitted_into_view(&self.field.recipe, offset.length());
            let light = measure_light(&nearer, offset.as_vec3(), progress)?;
            if light.lit_area >= MENDED_LIT_AREA || light.brightest_star > 3.0 * LIT_LEVEL {
                let shift = (self.view.offset_ly - offset).as_i64vec3();
                let coords = CartesianCoords::of(sum(self.field.own_position, shift.into()));
                let root = Pointer::root();
                let size = root.key(StarFieldFile::FIELDS.diameter_ly.key);
                return Ok(Some(vec![
                    Edit::set(root.key(Coords::FIELD.key), coords.literal()),
                    Edit::set(size, nearer.shape.diameter_ly),
                ]));
            }
        }
        Ok(None)
    }
}

fn burnt_share(light: LightReading) -> f32 {
    light.burnt_area / light.lit_area.max(f32::MIN_POSITIVE)
}

/// The field, shrunk if need be so that it fits into the view from this far away.
fn fitted_into_view(recipe: &Recipe, distance_ly: f64) -> Recipe {
    let mut fitted = recipe.clone();
    let scale = (0.5 * distance_ly / f64::from(recipe.shape.bulk_radius_ly())).min(1.0);
    fitted.shape.diameter_ly = (f64::from(recipe.shape.diameter_ly) * scale).ceil() as i32;
    fitted
}

fn count_edits(old: &FieldShape, new: &FieldShape) -> Vec<Edit> {
    let root = Pointer::root();
    let mut counts = vec![
        (
            root.key(STAR_CORE.count.key),
            old.stars.count,
            new.stars.count,
        ),
        (
            root.key(DUST_CORE.count.key),
            old.dust.count,
            new.dust.count,
        ),
    ];
    let fields = SpiralArm::FIELDS;
    for (index, (old, new)) in old.arms.iter().zip(&new.arms).enumerate() {
        let arm = root.key(StarFieldFile::FIELDS.spiral_arms.key).index(index);
        counts.push((arm.key(fields.stars.key), old.stars, new.stars));
        counts.push((
            arm.key(fields.dust_clouds.key),
            old.dust_clouds,
            new.dust_clouds,
        ));
    }
    counts.retain(|(_, old, new)| old != new);
    counts
        .into_iter()
        .map(|(pointer, _, new)| Edit::set(pointer, new))
        .collect()
}
