//! "Why can't I see it?", answered in one sentence, with a way to put it right.

use super::clock::TICKS_PER_DAY;
use super::definition::{Layered, counted_km};
use super::frame::SkyFrame;
use super::layers::SkipReason;
use super::tree::{Attachment, BodyIndex};
use super::visibility::Hindrance;
use crate::base::digits::significant;
use crate::base::syntax::{Edit, Pointer};
use crate::base::text::grouped;
use crate::formats::stellar_view::body::{Appearance, Distance, FadeOut, KM_PER_LY, TextureLayer};
use crate::formats::stellar_view::built_in;

/// A layer that is held at this size is a few pixels across.
const VISIBLE_SIZE: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub sentence: String,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    GoToTick(i64),
    /// Leave the dimension, and look at the body from nearby.
    LookFromNearby,
    /// Offer to add the mod's jar to the packs.
    AddMod,
    Open(BodyIndex),
    /// Change the file of this body, which may be an ancestor of the one that was asked about.
    Edit {
        label: &'static str,
        body: BodyIndex,
        edits: Vec<Edit>,
    },
}

fn because(sentence: impl Into<String>, remedy: impl Into<Option<Remedy>>) -> Explanation {
    Explanation {
        sentence: sentence.into(),
        remedy: remedy.into(),
    }
}

impl SkyFrame {
    /// `None` if a player who looks toward the body sees it.
    pub fn why_hidden(&self, body: BodyIndex) -> Option<Explanation> {
        let hindrance = self.sky.sight(body, &self.viewpoint).err()?;
        Some(match hindrance {
            Hindrance::NoSky(problem) => because(format!("{problem}."), Remedy::LookFromNearby),
            Hindrance::LeftOut(top) => self.left_out(body, top),
            Hindrance::IsViewBody => because(
                "You are standing on it, and the game never draws the view body.",
                Remedy::LookFromNearby,
            ),
            Hindrance::OutOfRange => because(
                format!(
                    "It is {} away, and the game draws nothing from more than 7 regions of 2 million ly.",
                    spelt(self.distance_km(body))
                ),
                Remedy::LookFromNearby,
            ),
            Hindrance::BeyondRangeOf {
                ancestor,
                distance_km,
            } => self.beyond_range(ancestor, distance_km)?,
            Hindrance::NotFinite => {
                because("Its orbit or its position is not a finite number.", None)
            }
            Hindrance::NoLayers => because("It has no texture layers.", None),
            Hindrance::NoPoints => because("It has no stars and no dust.", None),
            Hindrance::TooFarForDetail => because(
                format!(
                    "From {} away, none of its stars has a `max_visible_distance` great enough.",
                    spelt(self.distance_km(body))
                ),
                Remedy::LookFromNearby,
            ),
            Hindrance::Skipped(skipped) => self.skipped(body, skipped)?,
            Hindrance::Daylight => self.until_visible(body, "It is lost in daylight"),
            Hindrance::BelowHorizon => self.until_visible(body, "It is below the horizon"),
        })
    }

    fn left_out(&self, body: BodyIndex, top: BodyIndex) -> Explanation {
        let (whose, remedy) = if top == body {
            ("Its parent".to_owned(), None)
        } else {
            let name = self.sky.body(top).name();
            (
                format!("The parent of its ancestor {name}"),
                Some(Remedy::Open(top)),
            )
        };
        match &self.sky.body(top).attachment {
            Attachment::Orphan(parent) if self.sky.is_absent_from_mod(parent) => because(
                format!(
                    "{whose} is the mod's `{parent}`, whose place only the mod's jar can tell."
                ),
                Remedy::AddMod,
            ),
            Attachment::Orphan(parent) => because(
                format!("{whose} `{parent}` does not load, so the game leaves it out."),
                remedy,
            ),
            Attachment::Removed => because(
                format!("{whose} is `{}`, which deletes it.", built_in::REMOVE),
                remedy,
            ),
            _ => because(
                "Its parents go round in a cycle, so the game leaves it out.",
                None,
            ),
        }
    }

    fn beyond_range(&self, ancestor: BodyIndex, distance_km: f64) -> Option<Explanation> {
        let body = self.sky.body(ancestor);
        let fade = body.definition.layered()?.fade;
        let sentence = format!(
            "It is beyond its parent's range: {} is {} away, and shows its children only within {}.",
            body.name(),
            spelt(distance_km),
            spelt(counted_km(fade.max_child_render_distance))
        );
        let wider = FadeOut {
            max_child_render_distance: at_least(2.0 * distance_km),
            ..fade
        };
        Some(because(
            sentence,
            range_remedy("Widen that range", ancestor, wider),
        ))
    }

    fn skipped(&self, body: BodyIndex, skipped: SkipReason) -> Option<Explanation> {
        let layered = self.sky.body(body).definition.layered()?;
        let distance_km = self.distance_km(body);
        let fields = TextureLayer::FIELDS;
        Some(match skipped {
            SkipReason::Faded => {
                let end = spelt(counted_km(layered.fade.fade_out_end_distance));
                let wider = FadeOut {
                    fade_out_start_distance: at_least(2.0 * distance_km),
                    fade_out_end_distance: at_least(3.0 * distance_km),
                    ..layered.fade
                };
                because(
                    format!(
                        "It is {} away, and its range ends at {end}.",
                        spelt(distance_km)
                    ),
                    range_remedy("Widen its range", body, wider),
                )
            }
            SkipReason::Exploded => {
                let supernova = layered.supernova?;
                let end = supernova
                    .start_ticks
                    .saturating_add(supernova.duration_ticks);
                because(
                    format!(
                        "Its supernova ended at tick {}, and it is gone for good.",
                        grouped(end)
                    ),
                    Remedy::GoToTick(end.saturating_sub(supernova.duration_ticks / 2)),
                )
            }
            SkipReason::Transparent => because("Its opacity is 0 from here.", None),
            SkipReason::TooSmall => because(
                format!(
                    "From {} away it is smaller than its `min_size`.",
                    spelt(distance_km)
                ),
                hold_at_visible_size(body, layered),
            ),
            SkipReason::TooLarge if distance_km == 0.0 => because(
                "It is exactly where you stand: give it an orbit or a position.",
                None,
            ),
            SkipReason::TooLarge => {
                let layers = 0..layered.layers.len();
                let edits = layers
                    .map(|layer| Edit::set(key_of(layer, fields.clamp_at_max_size.key), true));
                because(
                    format!(
                        "From {} away it is larger than its `max_size`.",
                        spelt(distance_km)
                    ),
                    Remedy::Edit {
                        label: "Hold it at that size",
                        body,
                        edits: edits.collect(),
                    },
                )
            }
        })
    }

    fn until_visible(&self, body: BodyIndex, reason: &str) -> Explanation {
        let next = self.sky.sightings(body, &self.observer, self.moment).next();
        let Some((then, _)) = next else {
            return because(
                format!("{reason}, and no time was found at which it shows."),
                Remedy::LookFromNearby,
            );
        };
        let tick = grouped(then.tick);
        let sentence = if then.tick - self.moment.tick < TICKS_PER_DAY {
            format!("{reason}; it shows from tick {tick}.")
        } else {
            format!("{reason}, and does not show today; it does at tick {tick}.")
        };
        because(sentence, Remedy::GoToTick(then.tick))
    }
}

fn hold_at_visible_size(body: BodyIndex, layered: &Layered) -> Remedy {
    let fields = TextureLayer::FIELDS;
    let sizes = layered.layers.iter().map(|layer| layer.size);
    let largest = sizes.fold(f64::MIN_POSITIVE, f64::max);
    let mut edits = Vec::new();
    for (index, layer) in layered.layers.iter().enumerate() {
        edits.push(Edit::set(key_of(index, fields.clamp_at_min_size.key), true));
        // The layers keep their proportions, so that a halo stays wider than its body.
        let visible = (100.0 * VISIBLE_SIZE * layer.size / largest).round() / 100.0;
        if layer.min_size < visible {
            edits.push(Edit::set(key_of(index, fields.min_size.key), visible));
        }
    }
    Remedy::Edit {
        label: "Hold it at a visible size",
        body,
        edits,
    }
}

fn key_of(layer: usize, key: &'static str) -> Pointer {
    let layers = Pointer::default().key(Appearance::FIELDS.texture_layers.key);
    layers.index(layer).key(key)
}

fn range_remedy(label: &'static str, body: BodyIndex, range: FadeOut) -> Remedy {
    Remedy::Edit {
        label,
        body,
        edits: vec![range.edit()],
    }
}

/// In light years where kilometres would count twice.
fn at_least(km: f64) -> Distance {
    if km < KM_PER_LY {
        Distance::of_km(km.ceil())
    } else {
        Distance::of_ly((km / KM_PER_LY).ceil() as i64)
    }
}

/// A distance in the unit that suits it.
pub fn spelt(km: f64) -> String {
    match km {
        ..1e7 => format!("{} km", grouped(significant(km, 5).round())),
        ..1e10 => format!("{} million km", grouped((km / 1e6).round())),
        ..1e14 => format!("{} billion km", grouped((km / 1e9).round())),
        _ => format!("{} ly", grouped((km / KM_PER_LY).round())),
    }
}
