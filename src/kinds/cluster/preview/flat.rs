//! The two flat views: a system's diagram, and the printed map.

use std::sync::Arc;

use egui::{Align2, Ui};
use glam::Vec2;

use super::HEADROOM;
use super::dragging::{Projection, SystemDrag};
use super::marks::Emphasis;
use super::tools;
use crate::base::scene::drawing::{Drawing, Pen, Shape};
use crate::formats::cluster::diagram::{Diagram, PlanetSpot};
use crate::formats::cluster::document::ClusterDocument;
use crate::formats::cluster::map::{Map, MapScale};
use crate::formats::cluster::{Audience, Edition, Position, System};
use crate::kinds::cluster::focus::ClusterFocus;
use crate::kinds::cluster::form::ClusterPage;
use crate::kinds::cluster::hand_edits::HandEdits;
use crate::kinds::cluster::world::World;
use crate::kinds::{EditorContext, PreviewContent};
use crate::ui::theme::{DARK, LIGHT, rgba};
use crate::ui::{ByAddress, Job, Sheet, View};

struct MadeDiagram {
    world: Arc<World>,
    system: usize,
    audience: Audience,
    drawing: Arc<Drawing>,
    spots: Vec<PlanetSpot>,
}

#[derive(Default)]
pub struct DiagramView {
    pub sheet: Sheet,
    made: Option<MadeDiagram>,
}

impl DiagramView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        world: &Arc<World>,
        focus: &mut ClusterFocus,
        cx: &mut EditorContext,
    ) -> View {
        let selected = focus.system.filter(|&system| world.shows(system));
        match selected.or_else(|| likeliest_system(world, focus.audience)) {
            Some(system) => {
                focus.select(Some(system));
                self.refresh(world, system, focus.audience);
            }
            None => self.made = None,
        }
        let drawing = self.made.as_ref().map(|made| &made.drawing);
        let view = sheet_ui(ui, &mut self.sheet, "System diagram", drawing, cx);
        let Some(MadeDiagram { spots, .. }) = &self.made else {
            return view;
        };

        let places = spots.iter().map(|spot| Some(self.sheet.in_view(spot.at)));
        if let Some(hovered) = view.under_pointer(places) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
            if view.response.clicked() {
                focus.planet = Some(spots[hovered].place);
                focus.page = ClusterPage::Details;
            }
        }
        if let Some(spot) = spots.iter().find(|spot| focus.planet == Some(spot.place)) {
            let centre = self.sheet.in_view(spot.at);
            let edge = self.sheet.in_view(spot.at + Vec2::X * 17.0);
            let pen = Pen::new(1.5, rgba(DARK.accent));
            view.mark(ui, &[Shape::ring(centre, edge.x - centre.x, pen)]);
        }
        view
    }

    fn refresh(&mut self, world: &Arc<World>, system: usize, audience: Audience) {
        let is_current = self.made.as_ref().is_some_and(|made| {
            Arc::ptr_eq(&made.world, world) && made.system == system && made.audience == audience
        });
        if is_current {
            return;
        }
        self.made = None;
        if let Ok(edition) = Edition::new(&world.cluster, audience) {
            let diagram = Diagram::new(&edition, world.system(system));
            self.made = Some(MadeDiagram {
                world: world.clone(),
                system,
                audience,
                drawing: Arc::new(diagram.drawing),
                spots: diagram.spots,
            });
        }
    }
}

/// What to show with nothing selected: the first home that the audience knows of, or any system.
fn likeliest_system(world: &World, audience: Audience) -> Option<usize> {
    let edition = Edition::new(&world.cluster, audience).ok()?;
    let home = edition.homes().first().map(|home| home.system);
    home.or(edition.order().first().copied())
}

struct MadeMap {
    world: Arc<World>,
    drawing: Arc<Drawing>,
    spots: Vec<Vec2>,
    scale: MapScale,
}

#[derive(Default)]
pub struct MapView {
    pub sheet: Sheet,
    job: Job<ByAddress<World>, MadeMap>,
    drag: SystemDrag,
}

impl MapView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &ClusterDocument,
        world: &Arc<World>,
        highlight: &Emphasis,
        focus: &mut ClusterFocus,
        cx: &mut EditorContext,
    ) -> View {
        // A map of an earlier state may stand in while the next is drawn, but never one that was
        // made for someone else.
        let latest = self.latest_map(ui, world);
        let made = latest.filter(|map| map.world.scenery.audience == focus.audience);

        let drawing = made.as_ref().map(|map| &map.drawing);
        let view = sheet_ui(ui, &mut self.sheet, "Map preview", drawing, cx);
        view.status(ui, &self.job);
        let Some(map) = made else {
            if self.job.failure().is_none() {
                view.panel(ui, Align2::CENTER_CENTER, |ui| ui.weak("Drawing the map…"));
            }
            return view;
        };
        // An earlier map's spots are of use for as long as its indices are the same systems'.
        let origin = |system: &System| system.origin;
        let earlier = map.world.cluster.systems.iter().map(origin);
        let present = world.cluster.systems.iter().map(origin);
        if !Arc::ptr_eq(&map.world, world) && !earlier.eq(present) {
            return view;
        }

        let projection = MapProjection {
            map: &map,
            sheet: &self.sheet,
        };
        let edits = HandEdits { document, world };
        tools::respond(ui, &view, &projection, &mut self.drag, edits, focus, cx);
        let place = |system| match self.drag.dragged_to() {
            Some(at) if highlight.system == Some(system) => Some(at),
            _ => projection.place(system),
        };
        view.mark(ui, &highlight.marks(world, &LIGHT, place));
        view
    }

    /// The map stays as it is during a drag. A new one might have another scale, and the system
    /// would then run away from the pointer.
    fn latest_map(&mut self, ui: &Ui, world: &Arc<World>) -> Option<Arc<MadeMap>> {
        if self.drag.is_held() {
            return self.job.latest().cloned();
        }
        let world = world.clone();
        let key = ByAddress(world.clone());
        let latest = self.job.request(ui.ctx(), key, move |progress| {
            let edition = Edition::new(&world.cluster, world.scenery.audience)?;
            let map = Map::new(&edition, &world.scenery.routes, progress)?;
            Ok(MadeMap {
                world,
                drawing: Arc::new(map.drawing),
                spots: map.spots,
                scale: map.scale,
            })
        });
        latest.cloned()
    }
}

struct MapProjection<'a> {
    map: &'a MadeMap,
    sheet: &'a Sheet,
}

impl Projection for MapProjection<'_> {
    fn place(&self, system: usize) -> Option<Vec2> {
        let is_shown = self.map.world.shows(system);
        is_shown.then(|| self.sheet.in_view(self.map.spots[system]))
    }

    fn position_at(&self, at: Vec2, level: Position) -> Option<Position> {
        let [x, y] = self.map.scale.to_light_years(self.sheet.in_drawing(at));
        Some(Position::new(x, y, level.z))
    }
}

fn sheet_ui(
    ui: &mut Ui,
    sheet: &mut Sheet,
    name: &str,
    drawing: Option<&Arc<Drawing>>,
    cx: &mut EditorContext,
) -> View {
    *cx.shown = drawing.cloned().map(PreviewContent::Flat);
    sheet.show(ui, name, drawing, HEADROOM)
}
