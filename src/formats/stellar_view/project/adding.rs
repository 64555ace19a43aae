//! Adding a body or a dimension from the outline or from a preset, where there is no click to say
//! where it goes.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec3;

use super::changes::{PlannedCommand, Project, edited_text};
use super::outline::SkyItem;
use super::reparenting::stand_on;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::syntax::{Dialect, Source};
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::sky::{
    BodyIndex, Moment, NewBody, OVERWORLD_STAND_IN, Observer, Sky, SkyFrame, earth_id,
};
use crate::formats::stellar_view::universe::Universe;

impl Project<'_> {
    /// It goes into the part of the night sky that is shown first.
    pub(super) fn add_body(&self, body: NewBody, parent: Option<&Id>) -> Outcome<PlannedCommand> {
        let progress = &Progress::default();
        let sky = Arc::new(Sky::load(self.links, None, progress)?);
        let parent_index = parent.and_then(|parent| sky.find(parent));
        let stands_on_parent = sky.dimensions().into_iter().find(|&dimension| {
            let view_center = sky.view_center(dimension);
            parent.is_some() && view_center.is_some_and(|it| it.view_center.as_ref() == parent)
        });
        let (observer, target) = match (stands_on_parent, parent_index) {
            (Some(dimension), _) => (Observer::Dimension(dimension.clone()), None),
            (None, Some(index)) if sky.observer_for(index).dimension().is_some() => {
                (sky.observer_for(index), Some(index))
            }
            _ => (sky.default_observer(), None),
        };

        let (frame, direction) = free_place(&sky, &observer, target)?;
        let added = frame.add_body(body, direction, parent, progress)?;
        Ok(PlannedCommand {
            command: added.command,
            file_to_open: Some(added.path),
        })
    }

    /// The dimension is named after the body, and has the Overworld's day.
    pub(super) fn add_dimension(&self, view_body: &Id) -> Outcome<PlannedCommand> {
        let id = self.free_id(Category::ViewCenter, view_body.last_part(), &HashSet::new());
        let item = SkyItem::Dimension(id.clone());
        if let Some(obstacle) = self.outline.why_not_beneath(&item, Some(view_body)) {
            return Err(Failure::Refused(obstacle));
        }

        let overworld = Source::in_dialect(OVERWORLD_STAND_IN.text.as_bytes(), Dialect::Json);
        let edit = overworld
            .root()
            .and_then(|root| stand_on(root, Some(view_body)));
        let text = edited_text(&overworld, edit.as_slice())?;
        Ok(PlannedCommand::creating(
            format!("Add the dimension {id}"),
            vec![self.create(Category::ViewCenter, &id, text)],
        ))
    }
}

/// A good view of the sky, and a direction in it for a new body.
fn free_place(
    sky: &Arc<Sky>,
    observer: &Observer,
    target: Option<BodyIndex>,
) -> Outcome<(SkyFrame, Vec3)> {
    let tick = sky.good_tick(observer, Moment::at(0), target)?;
    let frame = sky.frame(observer, &Moment::at(tick))?;
    // The middle of a good view is taken by whatever makes it good.
    let mut camera = frame.good_camera(target);
    camera.yaw += 20_f32.to_radians();
    Ok((frame, camera.forward()))
}

/// A body's preset as the new file of `links`, placed where the pack's own dimension sees it.
/// `None` if that is Earth, which presets are made for, or if the pack has no working dimension.
pub fn preset_in_own_sky(preset: &[u8], links: &Links) -> Option<Vec<u8>> {
    let id = Universe::new(links).own_id(Category::Body)?;
    // Most packs have no dimension of their own, and then the sky need not be loaded.
    let mut view_centers = links.packs.all(Category::ViewCenter);
    if !view_centers.any(|(_, path)| links.packs.is_in_own_pack(path)) {
        return None;
    }

    let progress = &Progress::default();
    let sky = Arc::new(Sky::load(links, None, progress).ok()?);
    let dimension = *sky.dimensions().first()?;
    if !sky.is_in_own_pack(sky.view_center_path(dimension)?) {
        return None;
    }
    let observer = Observer::Dimension(dimension.clone());
    let (frame, direction) = free_place(&sky, &observer, None).ok()?;
    if sky.body(frame.view_body()?).id == earth_id() {
        return None;
    }
    let preset = Source::in_dialect(preset, Dialect::Json);
    let placed = frame.adopt_preset(BodyKind::of(&id)?, &id, &preset, direction, progress);
    Some(placed.ok()?.text().to_vec())
}
