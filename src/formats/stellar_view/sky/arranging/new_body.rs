//! The sorts of body that can be added to a sky, and what each gets for a picture, a parent, a
//! distance and a size.

use super::Arranger;
use super::adding::no_footing;
use crate::base::progress::Outcome;
use crate::base::schema::Record;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::art::{Rings, Style, TextureRecipe};
use crate::formats::stellar_view::body::{BodyKind, KM_PER_LY};
use crate::formats::stellar_view::sky::draw::DOME_RADIUS;
use crate::formats::stellar_view::sky::{BodyIndex, SkyFrame, TICKS_PER_DAY};

/// Within the default ranges of a planet and of a star's children, with room to move.
const FARTHEST_SUN_KM: f64 = 3e10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NewBody {
    Moon,
    Planet,
    Sun,
    /// A far one, among the others of the night.
    Star,
    Constellation,
    Nebula,
    Galaxy,
    BlackHole,
}

impl NewBody {
    pub const ALL: [Self; 8] = [
        Self::Moon,
        Self::Planet,
        Self::Sun,
        Self::Star,
        Self::Constellation,
        Self::Nebula,
        Self::Galaxy,
        Self::BlackHole,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Moon => "moon",
            Self::Planet => "planet",
            Self::Sun => "sun",
            Self::Star => "star",
            Self::Constellation => "constellation",
            Self::Nebula => "nebula",
            Self::Galaxy => "galaxy",
            Self::BlackHole => "black hole",
        }
    }

    pub fn kind(self) -> BodyKind {
        match self {
            Self::Moon => BodyKind::Moon,
            Self::Planet => BodyKind::Planet,
            Self::Sun | Self::Star => BodyKind::Star,
            Self::Constellation => BodyKind::Constellation,
            Self::Nebula => BodyKind::Nebula,
            Self::Galaxy => BodyKind::StarField,
            Self::BlackHole => BodyKind::BlackHole,
        }
    }

    /// The picture of the `number`th of its sort. Each id gives another, and always the same one.
    pub(super) fn recipe(self, number: usize, id: &Id) -> TextureRecipe {
        const PLANETS: [Style; 4] = [Style::Banded, Style::Ocean, Style::Rocky, Style::Ice];

        let style = match self {
            Self::Moon => Style::Moon,
            Self::Planet => PLANETS[(number - 1) % PLANETS.len()],
            Self::Sun | Self::Star => Style::Sun,
            Self::Nebula | Self::Constellation | Self::Galaxy => Style::Nebula,
            Self::BlackHole => Style::BlackHole,
        };
        let seed = xxhash_rust::xxh3::xxh3_64(id.to_string().as_bytes()) % 10_000;
        let mut recipe = TextureRecipe::new(style, seed as i32);
        if style == Style::Banded {
            recipe.rings = Some(Rings::example());
        }
        recipe
    }

    /// In the game's units, of which one is about 1.15° across. It includes the picture's margin.
    fn half_size(self) -> f64 {
        match self {
            Self::Moon => 9.0,
            Self::Planet => 18.0,
            // From 20 up, a sun shows in full by day.
            Self::Sun => 24.0,
            Self::Star => 4.0,
            Self::Nebula | Self::Constellation | Self::Galaxy => 26.0,
            Self::BlackHole => 14.0,
        }
    }
}

/// How a new body is to move, and how it is to be seen.
#[derive(Clone, Copy)]
pub(super) struct NewMotion {
    pub parent: Option<BodyIndex>,
    pub orbit: Option<Circle>,
    /// From the player.
    pub distance_km: f64,
    pub half_size: f64,
    /// False where its parent decides its direction.
    pub can_be_aimed: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub radius_km: f64,
    pub ticks: i64,
}

impl NewMotion {
    pub fn far(parent: Option<BodyIndex>, distance_ly: f64, half_size: f64) -> Self {
        Self {
            parent,
            orbit: None,
            distance_km: distance_ly * KM_PER_LY,
            half_size,
            can_be_aimed: true,
        }
    }

    fn round(parent: BodyIndex, distance_km: f64, ticks: i64, new: NewBody) -> Self {
        Self {
            parent: Some(parent),
            orbit: Some(Circle {
                radius_km: distance_km,
                ticks,
            }),
            distance_km,
            half_size: new.half_size(),
            can_be_aimed: true,
        }
    }
}

impl SkyFrame {
    /// `number` counts the bodies of this sort, so that each gets an orbit of its own.
    pub(super) fn course_for(
        &self,
        new: NewBody,
        parent: Option<BodyIndex>,
        number: usize,
    ) -> Outcome<NewMotion> {
        let home = self.view_body().ok_or_else(no_footing)?;
        // Only a galaxy shows its children from any distance.
        let galaxy = parent.filter(|&body| self.sky.body(body).kind() == BodyKind::StarField);
        let parent = parent.filter(|&body| !self.sky.body(body).is_made_of_points());
        let centre = match new {
            NewBody::Moon => parent.unwrap_or(home),
            NewBody::Planet | NewBody::Sun => parent.or(self.sun_of(home)).unwrap_or(home),
            // From this far, the default lens only just bends the stars round it.
            NewBody::BlackHole => return Ok(NewMotion::far(galaxy, 8_000.0, new.half_size())),
            _ => return Ok(NewMotion::far(galaxy, 1_500.0, new.half_size())),
        };
        Ok(if centre == home {
            round_home(new, home, number)
        } else if let Some(year_ticks) = self.year_round(centre, home) {
            // With the same year as the player's, it keeps its place beside their sun.
            let share = if new == NewBody::Sun { 1.1 } else { 0.5 };
            NewMotion::round(centre, share * self.distance_km(centre), year_ticks, new)
        } else {
            self.close_to(centre, new, number)
        })
    }

    pub(super) fn sun_of(&self, home: BodyIndex) -> Option<BodyIndex> {
        self.sky.tree.lineage(home).find(|&body| {
            matches!(
                self.sky.body(body).kind(),
                BodyKind::Star | BodyKind::BlackHole
            ) && (1.0..FARTHEST_SUN_KM).contains(&self.distance_km(body))
        })
    }

    /// How long the player takes to go round `centre`. `None` if they do not belong to it.
    fn year_round(&self, centre: BodyIndex, home: BodyIndex) -> Option<i64> {
        let mut lineage = self.sky.tree.lineage(home).map(|body| self.sky.body(body));
        let carrier = lineage.find(|body| body.parent() == Some(centre))?;
        // A player who stands still is matched by an orbit that takes years.
        let standing_still = 10_000 * TICKS_PER_DAY;
        let year = carrier
            .orbit
            .map(|orbit| (1.0 / orbit.turns_per_tick).round() as i64);
        Some(year.unwrap_or(standing_still).max(1))
    }

    /// A satellite of some other body, just clear of that one's picture.
    fn close_to(&self, centre: BodyIndex, new: NewBody, number: usize) -> NewMotion {
        let parent = Arranger {
            frame: self,
            index: centre,
        };
        let spread = f64::from(parent.half_angle()).tan().max(0.02);
        let distance_km = self.distance_km(centre);
        let radius_km = distance_km * spread * (1.0 + 0.2 * number as f64);
        NewMotion {
            parent: Some(centre),
            orbit: Some(Circle {
                radius_km: radius_km.min(0.8 * distance_km).max(1.0),
                ticks: (2 + number as i64) * TICKS_PER_DAY,
            }),
            distance_km,
            half_size: (spread * f64::from(DOME_RADIUS) / 5.0).min(new.half_size()),
            can_be_aimed: false,
        }
    }
}

fn round_home(new: NewBody, home: BodyIndex, number: usize) -> NewMotion {
    let (first_km, first_days) = match new {
        NewBody::Sun => (1.5e8, 96.0),
        NewBody::Planet => (2e6, 32.0),
        _ => (3e5, 8.0),
    };
    let widening = 1.0 + 0.3 * (number - 1) as f64;
    // By Kepler's third law, a wider orbit takes longer.
    let days = (first_days * widening.powf(1.5)).round() as i64;
    NewMotion::round(home, first_km * widening, days * TICKS_PER_DAY, new)
}
