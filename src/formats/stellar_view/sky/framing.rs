//! Where to stand, when to look and which way, for a good first picture.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::Sky;
use super::clock::{MIDNIGHT, Moment, TICKS_PER_DAY};
use super::coordinates::Coordinates;
use super::definition::counted_km;
use super::draw::DrawFigure;
use super::frame::SkyFrame;
use super::stand_ins::overworld_id;
use super::tree::BodyIndex;
use super::viewpoint::{Observer, ObserverState};
use super::visibility::Hindrance;
use crate::base::progress::Outcome;
use crate::base::scene::Camera;
use crate::formats::stellar_view::body::KM_PER_LY;

/// Minecraft's default, from the top of the screen to the bottom.
pub const FIELD_OF_VIEW_DEGREES: f32 = 70.0;
/// The sine of an altitude that is well clear of the horizon.
const HIGH_ENOUGH: f64 = 0.4;

/// A camera by Minecraft's angles, in degrees: a yaw of 0 faces south and one of 90 west, and a
/// positive pitch looks down.
pub fn game_camera(yaw: f32, pitch: f32, field_of_view: f32) -> Camera {
    Camera {
        yaw: PI - yaw.to_radians(),
        pitch: pitch.to_radians(),
        ..Camera::looking(Vec3::Z, field_of_view.to_radians())
    }
}

impl Sky {
    /// One who sees the subject. With no subject, it is a player in the first dimension.
    pub fn default_observer(&self) -> Observer {
        if let Some(body) = self.subject {
            return self.observer_for(body);
        }
        let first = self.dimensions().first().copied();
        let dimension = self.subject_dimension.as_ref().or(first);
        Observer::Dimension(dimension.cloned().unwrap_or_else(overworld_id))
    }

    /// The first dimension from which the body can ever be seen. Failing that, it is the first in
    /// which something that can be mended hides it, or else a place near the body.
    pub fn observer_for(&self, body: BodyIndex) -> Observer {
        let dimensions = self.dimensions().into_iter().cloned();
        let observers = Vec::from_iter(dimensions.map(Observer::Dimension));
        let moment = Moment::at(MIDNIGHT);
        let mut mendable = None;
        for observer in &observers {
            let Ok(viewpoint) = ObserverState::new(self, observer, &moment) else {
                continue;
            };
            match self.sight(body, &viewpoint) {
                Ok(_) => return observer.clone(),
                Err(Hindrance::Daylight | Hindrance::BelowHorizon) => {
                    if self.sightings(body, observer, moment).next().is_some() {
                        return observer.clone();
                    }
                }
                Err(Hindrance::Skipped(_) | Hindrance::NoLayers | Hindrance::NoPoints) => {
                    mendable.get_or_insert(observer);
                }
                Err(_) => {}
            }
        }
        let is_stood_on = |id| {
            let mut view_centers = self.view_centers.values();
            view_centers.any(|view_center| view_center.view_center.as_ref() == Some(id))
        };
        match mendable {
            Some(observer) if !is_stood_on(&self.body(body).id) => observer.clone(),
            _ => self.observer_near(body),
        }
    }

    /// From where the body fills about half of the picture.
    pub fn observer_near(&self, index: BodyIndex) -> Observer {
        let body = self.body(index);
        let offset = match (body.definition.layered(), &body.cloud) {
            (Some(layered), _) => {
                let sizes = layered.layers.iter().map(|layer| layer.size);
                let filling_km = sizes.fold(0.0, f64::max) / 60.0;
                let unfaded_km = 0.9 * counted_km(layered.fade.fade_out_start_distance);
                DVec3::Z * filling_km.min(unfaded_km).max(1.0)
            }
            (None, Some(cloud)) => KM_PER_LY * (cloud.middle_ly + DVec3::Z * 2.5 * cloud.reach_ly),
            (None, None) => DVec3::Z,
        };
        Observer::Near {
            body: body.id.clone(),
            offset: Coordinates::of_km(offset),
        }
    }

    /// A tick at which `target`, or else the sky as a whole, shows well. `moment.tick` plays no part.
    pub fn good_tick(
        self: &Arc<Self>,
        observer: &Observer,
        moment: Moment,
        target: Option<BodyIndex>,
    ) -> Outcome<i64> {
        match target {
            Some(body) => Ok(self.good_tick_for(body, observer, moment)),
            None => self.richest_tick(observer, moment),
        }
    }

    /// Prefers the body high and the sky dark, and then the first midnight.
    fn good_tick_for(&self, body: BodyIndex, observer: &Observer, moment: Moment) -> i64 {
        let mut best_tick = MIDNIGHT;
        let mut best_merit = f64::NEG_INFINITY;
        let mut first_seen = None;
        let mut shows_by_day = false;
        let mut is_best_at_night = false;
        for (viewpoint, direction) in self.sightings(body, observer, Moment { tick: 0, ..moment }) {
            let tick = viewpoint.tick;
            shows_by_day |= viewpoint.light == 0.0;
            // What needs the dark may be high only at dusk in this season, so later days are tried.
            let is_good = best_merit > 0.2 && (shows_by_day || is_best_at_night);
            if tick - *first_seen.get_or_insert(tick) > TICKS_PER_DAY && is_good {
                break;
            }
            let merit = direction.y.min(HIGH_ENOUGH) + 0.15 * f64::from(viewpoint.light)
                - 1e-9 * (tick - MIDNIGHT).abs() as f64;
            if merit > best_merit {
                best_merit = merit;
                is_best_at_night = viewpoint.light >= 1.0;
                best_tick = tick;
            }
        }
        best_tick
    }

    fn richest_tick(self: &Arc<Self>, observer: &Observer, moment: Moment) -> Outcome<i64> {
        let mut best_tick = MIDNIGHT;
        let mut best_interest = 0.0;
        for from_midnight in [0, -2_000, 2_000, -4_000, 4_000] {
            let tick = MIDNIGHT + from_midnight;
            let frame = self.frame(observer, &Moment { tick, ..moment })?;
            let interest = frame.richest_view().weight;
            if interest > 1.1 * best_interest {
                best_interest = interest;
                best_tick = tick;
            }
        }
        Ok(best_tick)
    }
}

/// Something that draws the eye.
#[derive(Clone, Copy)]
struct Attraction {
    direction: Vec3,
    weight: f32,
}

impl SkyFrame {
    /// Toward `target`, or else toward the part of the sky above the horizon that has most to show.
    pub fn good_camera(&self, target: Option<BodyIndex>) -> Camera {
        let toward_target = target.and_then(|body| self.direction_of(body));
        let direction = toward_target.unwrap_or_else(|| self.richest_view().direction);
        Camera::looking(direction, FIELD_OF_VIEW_DEGREES.to_radians())
    }

    fn richest_view(&self) -> Attraction {
        const CANDIDATES: usize = 24;
        /// The cosine of the angle from the middle of the picture at which a thing stops counting.
        const EDGE: f32 = 0.75;

        let mut attractions = self.attractions();
        attractions.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        attractions.truncate(CANDIDATES);
        let mut best = Attraction {
            direction: Vec3::new(0.0, 0.5, 0.87),
            weight: 0.0,
        };
        for candidate in &attractions {
            // The view is drawn toward the middle of all that lies round the candidate.
            let mut pull = Vec3::ZERO;
            for other in &attractions {
                let nearness = (candidate.direction.dot(other.direction) - EDGE) / (1.0 - EDGE);
                pull += other.direction * other.weight * nearness.max(0.0).sqrt();
            }
            if pull.length() > best.weight {
                let direction = pull.normalize();
                best = Attraction {
                    direction: direction.with_y(direction.y.max(HIGH_ENOUGH as f32)),
                    weight: pull.length(),
                };
            }
        }
        best
    }

    /// The bodies above the horizon, weighted by their size and opacity.
    fn attractions(&self) -> Vec<Attraction> {
        let mut attractions = Vec::new();
        for draw in &self.draws {
            let Some(body) = draw.body() else { continue };
            let Some(mut direction) = self.direction_of(body) else {
                continue;
            };
            let mut least_share = 0.3;
            let weight = match &draw.figure {
                DrawFigure::Quad(quad) => quad.half_angle().min(0.3) * quad.rgba.w.min(1.0),
                DrawFigure::Points(batch) => {
                    let size = self.sky.reach_ly(body) * KM_PER_LY / self.distance_km(body);
                    // A galaxy all round the player is worth seeing even while its middle has set.
                    if size > 1.0 {
                        direction = direction.with_y(direction.y.max(0.01)).normalize();
                        least_share = 0.7;
                    }
                    let fullness = (batch.count() as f32 / 100.0).min(1.0);
                    0.2 * size.min(0.5) as f32 * fullness * batch.light
                }
            };
            if direction.y > 0.0 && weight > 0.0 {
                let weight = weight * (least_share + direction.y / HIGH_ENOUGH as f32).min(1.0);
                attractions.push(Attraction { direction, weight });
            }
        }
        attractions
    }
}
