//! The preview: the cluster in 3D, one system's diagram, or the printed map.
//!
//! Each view is of the edition that the exports are for, since a picture of it is an export too.

mod card;
mod dragging;
mod flat;
mod labels;
mod marks;
mod space;
mod tools;

use std::sync::Arc;

use egui::{Align2, Ui};
use labels::SpaceLabels;
use marks::Emphasis;

use super::focus::{ClusterFocus, Tool};
use super::form::audience_ui;
use super::hand_edits::HandEdits;
use super::world::World;
use crate::base::scene::Picture;
use crate::formats::cluster::document::ClusterDocument;
use crate::formats::cluster::routes::Journey;
use crate::kinds::EditorContext;
use crate::ui::{ByAddress, Job, View, icons, widgets};

/// The height that the bar of controls takes from the top of a view.
const HEADROOM: f32 = 44.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PreviewMode {
    #[default]
    Space,
    System,
    Map,
}

pub const MODES: [(PreviewMode, &str, &str); 3] = [
    (
        PreviewMode::Space,
        "3D",
        "The whole cluster. Drag to orbit, and click a system.",
    ),
    (
        PreviewMode::System,
        "System",
        "The stars, orbits and deposits of the selected system",
    ),
    (PreviewMode::Map, "Map", "The map as it is printed"),
];

/// The cluster as the 3D view first shows it.
pub fn picture(world: World) -> Picture {
    let lights = &world.scenery.lights;
    let picture = lights.picture(lights.usual_guides());
    let labels = SpaceLabels {
        world: Arc::new(world),
        highlight: Emphasis::default(),
        shows_others: true,
        shows_homes: true,
        shows_factions: true,
    };
    picture.annotated(move |overlay| labels.write(overlay))
}

/// The way from the origin to the selected system.
struct Trip {
    world: ByAddress<World>,
    ends: [usize; 2],
    journey: Option<Journey>,
}

#[derive(Default)]
pub struct ClusterPreview {
    space: space::SpaceView,
    diagram: flat::DiagramView,
    map: flat::MapView,
    trip: Job<(ByAddress<World>, [usize; 2]), Trip>,
}

impl ClusterPreview {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &ClusterDocument,
        world: Option<&Arc<World>>,
        focus: &mut ClusterFocus,
        cx: &mut EditorContext,
    ) -> View {
        // An earlier world may stand in while the next is made, but never one for someone else.
        let Some(world) = world.filter(|world| world.scenery.audience == focus.audience) else {
            return cx.viewport(ui, &mut self.space.viewport, None);
        };
        let mode = focus.mode;
        let trip = self.trip(ui, world, focus);
        let journey = trip.as_ref().and_then(|trip| trip.journey.as_ref());
        let stops = journey
            .map(|journey| journey.stops.clone())
            .unwrap_or_default();
        let highlight = Emphasis {
            system: focus.system.filter(|&system| world.shows(system)),
            origin: focus.origin.filter(|&system| world.shows(system)),
            stops,
        };
        let view = match mode {
            PreviewMode::Space => self.space.show(ui, document, world, highlight, focus, cx),
            PreviewMode::System => self.diagram.show(ui, world, focus, cx),
            PreviewMode::Map => self.map.show(ui, document, world, &highlight, focus, cx),
        };

        view.panel(ui, Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| self.controls_ui(ui, world, focus));
        });
        // The card is full of secrets, and a player's view may be shown to that player.
        if mode == PreviewMode::System || !focus.audience.sees_secrets() {
            return view;
        }
        tools::bar_ui(ui, &view, &document.design, focus);
        if focus.tool == Tool::Select
            && let Some(system) = focus.system
        {
            let edits = HandEdits { document, world };
            view.panel_above_counts(ui, |ui| {
                if card::show(ui, edits, system, trip.as_deref(), focus, cx).wants_centring {
                    self.space.centre_on(world, system);
                    focus.mode = PreviewMode::Space;
                }
            });
        }
        view
    }

    fn controls_ui(&mut self, ui: &mut Ui, world: &World, focus: &mut ClusterFocus) {
        let mode = focus.mode;
        widgets::segmented(ui, &mut focus.mode, &MODES);
        if mode == PreviewMode::Map {
            audience_ui(ui, world, &mut focus.audience, "The map is for");
        } else if !focus.audience.sees_secrets() {
            // This tells the game master why things are hidden, and leads back.
            audience_ui(ui, world, &mut focus.audience, "The view is for");
        }
        if mode == PreviewMode::Space {
            self.space.controls_ui(ui, world);
        }
        if widgets::icon_button(ui, icons::CORNERS_OUT, "Show it all (F)").clicked() {
            self.space.viewport.frame();
            self.diagram.sheet.frame();
            self.map.sheet.frame();
        }
    }

    /// `None` unless the user is measuring, and the way between the present ends has been found.
    fn trip(&mut self, ui: &Ui, world: &Arc<World>, focus: &ClusterFocus) -> Option<Arc<Trip>> {
        let ends = [focus.origin?, focus.system?];
        let key = (ByAddress(world.clone()), ends);
        let shared = world.clone();
        let trip = self.trip.request(ui.ctx(), key, move |_| {
            Ok(Trip {
                journey: shared.scenery.routes.shortest(ends[0], ends[1]),
                world: ByAddress(shared),
                ends,
            })
        })?;
        let is_current = Arc::ptr_eq(&trip.world.0, world) && trip.ends == ends;
        is_current.then(|| trip.clone())
    }
}
