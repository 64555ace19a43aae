//! One frame of the Sky view, as its job makes it.

use std::sync::Arc;

use crate::base::progress::{Outcome, Progress};
use crate::base::scene::Picture;
use crate::base::text::grouped;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::sky::{
    BodyIndex, DomeOptions, DrawFigure, Explanation, Moment, Observer, Sky, SkyFrame, ground,
};

/// All that a frame's picture depends on, besides its sky.
#[derive(Clone, PartialEq)]
pub(super) struct FrameRequest {
    pub(super) observer: Observer,
    pub(super) moment: Moment,
    pub(super) options: DomeOptions,
    pub(super) has_ground: bool,
    pub(super) selected: Option<Id>,
}

/// One frame, ready for the screen.
pub struct ShownSky {
    pub frame: SkyFrame,
    pub(super) picture: Picture,
    /// The body that the user chose, or else the document's own.
    pub(super) selected: Option<BodyIndex>,
    pub(super) why_hidden: Option<Explanation>,
    /// What the game draws at this moment, all round the player.
    pub(super) counts: String,
}

impl ShownSky {
    pub(super) fn new(
        sky: &Arc<Sky>,
        request: &FrameRequest,
        progress: &Progress,
    ) -> Outcome<Self> {
        let mut frame = sky.frame(&request.observer, &request.moment)?;
        let mut dome = frame.dome(&request.options, progress)?;
        if request.has_ground && request.observer.dimension().is_some() {
            dome.draws.extend(ground(&frame));
        }
        let chosen = request.selected.as_ref().and_then(|id| sky.find(id));
        let selected = chosen.or(sky.subject());
        Ok(Self {
            picture: Picture::new(dome.into(), frame.good_camera(selected)),
            why_hidden: selected.and_then(|body| frame.why_hidden(body)),
            selected,
            counts: counts_of(&frame),
            frame,
        })
    }
}

/// Such as "3 bodies · 8,105 stars · 105 clouds". What the frame lacks is left out.
fn counts_of(frame: &SkyFrame) -> String {
    let mut pictured = Vec::new();
    let mut stars = 0;
    let mut clouds = 0;
    for draw in &frame.draws {
        match &draw.figure {
            DrawFigure::Quad(_) => pictured.extend(draw.body()),
            DrawFigure::Points(batch) if batch.group.is_stars() => stars += batch.count(),
            DrawFigure::Points(batch) => clouds += batch.count(),
        }
    }
    // A body's layers are drawn one after another.
    pictured.dedup();

    let mut parts = Vec::new();
    for (count, one, several) in [
        (pictured.len() as u64, "body", "bodies"),
        (stars, "star", "stars"),
        (clouds, "cloud", "clouds"),
    ] {
        match count {
            0 => {}
            1 => parts.push(format!("1 {one}")),
            _ => parts.push(format!("{} {several}", grouped(count))),
        }
    }
    parts.join(" · ")
}
