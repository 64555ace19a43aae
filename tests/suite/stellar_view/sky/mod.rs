//! The whole sky: against what the mod's own renderers draw, on odd packs, and in the window.

mod adding;
mod arranging;
mod cases;
mod constellations;
mod dragging;
mod faults;
mod fields;
mod solar_system;
mod window;

use std::sync::Arc;

use serde_json::{Value, json};
use starwright::base::progress::Progress;
use starwright::base::scene::{Dome, DomeFigure, Frustum, Quad};
use starwright::formats::links::Links;
use starwright::formats::stellar_view::sky::{Sky, SkySubject};

use super::pack::Pack;
use crate::support::changed;

fn load(links: &Links, subject: Option<&SkySubject>) -> Arc<Sky> {
    Arc::new(Sky::load(links, subject, &Progress::default()).unwrap())
}

/// The quads of every star, or of every dust cloud, that is not hidden.
fn points_in(dome: &Dome, of_dust: bool) -> Vec<Quad> {
    let mut quads = Vec::new();
    for draw in &dome.draws {
        if let DomeFigure::Swarm(swarm) = &draw.figure
            && swarm.is_soft() == of_dust
        {
            let all = (0..swarm.count()).step_by(1);
            swarm.append_quads(all, &Frustum::EVERYWHERE, &mut quads);
        }
    }
    quads
}

/// A body with one layer, in which `members` replace those of the same key.
fn body(members: Value) -> String {
    let body = json!({
        "coords": {"x": {}, "y": {}, "z": {}},
        "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
        "texture_layers": [layer(json!({}))],
    });
    format!("{:#}", changed(body, members))
}

fn layer(members: Value) -> Value {
    let layer = json!({
        "texture": "stellarview:textures/environment/star.png",
        "rgba": {"red": 255, "green": 255, "blue": 255},
        "blend": true,
        "size": 2e6,
        "rotation": 0,
    });
    changed(layer, members)
}

/// A moon of `demo:planet/home`, 400,000 km away toward −x. It is overhead at midnight.
fn moon(members: Value) -> String {
    let moon = json!({
        "parent": {"location": "demo:planet/home"},
        "coords": {"x": {"km": -400_000}, "y": {}, "z": {}},
    });
    body(changed(moon, members))
}

/// A pack whose dimension `demo:home` stands on a planet far from the mod's own bodies.
fn world() -> Pack {
    let pack = Pack::empty();
    let coords = json!({"x": {"ly": 50_000_000}, "y": {}, "z": {}});
    pack.put("celestials/planet/home", &body(json!({"coords": coords})));
    let view_center = json!({
        "view_center": "demo:planet/home",
        "axis_rotation": {"x_axis": 0, "y_axis": -90, "z_axis": -90},
        "rotation_period": 24_000,
    });
    pack.put("view_centers/home", &format!("{view_center:#}"));
    pack
}
