//! The Sky view, which every Stellar View editor shares.
//!
//! Two jobs feed it. The first loads the sky again whenever any file changes. The second makes a
//! frame and its picture whenever that sky, the vantage or the time does. Looking round runs neither.
//!
//! The vantage, the time and the camera are chosen once, to show the document well, and then stay
//! where they are. So an edit that hides the body leaves the view still, and the view says why.
//!
//! The same frame also feeds the diagram of the system, and the handles by which the document's own
//! body is dragged in either.

mod add_menu;
mod advice;
mod body_handles;
mod controls;
mod editing;
mod finder;
mod handover;
mod logo;
mod placing_rows;
mod projection;
mod shown;
mod star_handles;
mod system;
mod system_marks;
mod time;
mod vantage;

use std::sync::Arc;

use egui::{Align2, Ui};

pub use controls::CONTROLS_WIDTH;
pub use star_handles::LEFT_GALAXY_NOTICE;
pub use vantage::Vantage;

use self::advice::ModOffer;
use self::editing::SkyEditing;
use self::projection::SkyProjection;
use self::shown::{FrameRequest, ShownSky};
use self::system::SystemView;
use self::time::TimeControl;
use self::vantage::ObserverChoice;
use super::sky_marks::Marks;
use super::sky_picture::SkyOptions;
use crate::base::progress::Progress;
use crate::base::scene::{Camera, Picture, Vec3};
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::info::PointKind;
use crate::formats::stellar_view::sky::{DomeOptions, PickedPoint, Sky, SkyFrame, SkySubject};
use crate::formats::stellar_view::view::Highlight;
use crate::kinds::{EditorContext, ViewTabs};
use crate::ui::{ByAddress, Job, View, Viewport};

/// How far from a thing a click may land, in points.
const CLICK_REACH: f32 = 12.0;

/// What an editor wants shown.
pub struct SkyInput {
    /// `None` while the editor is still working it out.
    pub subject: Option<SkySubject>,
    pub highlight: Option<Highlight>,
    /// Which points a click looks for.
    pub pickable: PointKind,
    /// Whether the document is an info, and the subject only a field that shows it.
    pub is_previewing_info: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Sky,
    System,
}

const MODES: [(Mode, &str, &str); 2] = [
    (Mode::Sky, "Sky", "What a player sees. Drag to look round"),
    (
        Mode::System,
        "System",
        "A diagram of the orbits, with handles on this document's own",
    ),
];

pub struct SkyView {
    loading: Job<(u64, SkySubject), Sky>,
    framing: Job<(ByAddress<Sky>, FrameRequest), ShownSky>,
    mode: Mode,
    system: SystemView,
    editing: SkyEditing,
    viewport: Viewport,
    observer_choice: ObserverChoice,
    time: TimeControl,
    /// The camera that the view returns to. `None` asks for a new one, aimed at the selection.
    home: Option<Camera>,
    marks: Marks,
    has_ground: bool,
    shows_all_fields: bool,
    shows_conditions: bool,
    selected: Option<Id>,
    picked_point: Option<(Id, PickedPoint)>,
    /// Where the last right click was, in world axes.
    clicked_direction: Option<Vec3>,
    search: String,
    mod_offer: ModOffer,
    is_previewing_info: bool,
}

impl Default for SkyView {
    fn default() -> Self {
        Self {
            loading: Job::default(),
            framing: Job::default(),
            mode: Mode::Sky,
            system: SystemView::default(),
            editing: SkyEditing::default(),
            viewport: Viewport::default(),
            observer_choice: ObserverChoice::default(),
            time: TimeControl::default(),
            home: None,
            marks: Marks {
                horizon: true,
                names: false,
            },
            has_ground: false,
            shows_all_fields: true,
            shows_conditions: false,
            selected: None,
            picked_point: None,
            clicked_direction: None,
            search: String::new(),
            mod_offer: ModOffer::default(),
            is_previewing_info: false,
        }
    }
}

/// What happened in the view in one frame.
pub struct SkyResponse {
    pub view: View,
    /// The star or cloud that a click found, if the view was clicked.
    pub picked: Option<PickedPoint>,
}

impl SkyView {
    /// Fills the rest of `ui`. An editor of star fields gives `modes_ui`, its choice of views.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext,
        input: SkyInput,
        modes_ui: Option<&mut dyn FnMut(&mut Ui)>,
    ) -> SkyResponse {
        self.is_previewing_info = input.is_previewing_info;
        self.take_handover(ui, cx);
        self.time.advance(ui.ctx());
        if let Some(subject) = input.subject {
            let links = cx.links.clone();
            let key = (links.revision(), subject.clone());
            self.loading.request(ui.ctx(), key, move |progress| {
                Sky::load(&links, Some(&subject), progress)
            });
        }
        let shown = self.request_frame(ui, input.highlight);
        // An editor with views of its own has no diagram, and neither has a body without orbits.
        let has_no_orbits = shown
            .as_ref()
            .is_some_and(|it| !SystemView::suits(&it.frame));
        if modes_ui.is_some() || has_no_orbits {
            self.mode = Mode::Sky;
        }
        let response = match &shown {
            Some(shown) if self.mode == Mode::System => self.system_ui(ui, shown, cx),
            _ => self.sky_ui(ui, shown.as_ref(), input.pickable, cx),
        };

        let view = &response.view;
        if self.loading.failure().is_some() || self.loading.is_running() {
            view.status(ui, &self.loading);
        } else {
            view.status(ui, &self.framing);
        }
        view.panel(ui, Align2::LEFT_TOP, |ui| {
            self.controls_ui(ui, modes_ui, cx);
        });
        if let Some(shown) = &shown {
            self.footer_ui(ui, view, shown, cx);
        }
        response
    }

    fn sky_ui(
        &mut self,
        ui: &mut Ui,
        shown: Option<&Arc<ShownSky>>,
        pickable: PointKind,
        cx: &mut EditorContext,
    ) -> SkyResponse {
        let picture = shown.map(|shown| self.picture(shown, cx));
        let view = cx.viewport(ui, &mut self.viewport, picture.as_ref());
        let camera = self.viewport.shown().map(|picture| picture.camera);
        let mut picked = None;
        if let (Some(shown), Some(camera)) = (shown, camera) {
            let projection = SkyProjection {
                view: &view,
                camera,
            };
            let is_editing = self.editing.show(ui, &projection, shown, cx);
            if is_editing && view.response.is_pointer_button_down_on() {
                // A body could not be held in one place while the sky turned under it.
                self.time.pause();
            }
            if view.response.clicked() && !is_editing {
                picked = self.click(ui, &view, shown, pickable, cx);
            }
            self.add_menu_ui(&projection, &shown.frame, cx);
            self.add_constellation_for_logo(ui, &projection, &shown.frame, cx);
            self.mark_picked_point(ui, &view, &shown.frame);
        }
        SkyResponse { view, picked }
    }

    fn system_ui(&mut self, ui: &mut Ui, shown: &ShownSky, cx: &mut EditorContext) -> SkyResponse {
        let sky = &shown.frame.sky;
        let response = self.system.show(ui, &shown.frame, cx);
        if response.is_dragging {
            self.time.pause();
        }
        if let Some(body) = response.clicked.filter(|&body| sky.subject() != Some(body)) {
            self.open(ui, sky, body, cx);
        }
        SkyResponse {
            view: response.view,
            picked: None,
        }
    }

    /// For an editor that has no views of its own.
    pub fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        if self.shown().is_some_and(|it| SystemView::suits(&it.frame)) {
            view_tabs.views(&mut self.mode, &MODES);
        }
    }

    /// The frame on screen.
    pub fn shown(&self) -> Option<&Arc<ShownSky>> {
        self.framing.latest()
    }

    /// The flags that would export the frame on screen.
    pub fn options(&self) -> SkyOptions {
        let frame = self.shown().map(|shown| &shown.frame);
        frame.map_or_else(SkyOptions::default, |it| {
            SkyOptions::of(&it.observer, &it.moment)
        })
    }

    pub fn stand(&mut self, vantage: Vantage) {
        self.observer_choice.go_to(vantage);
        self.picked_point = None;
        self.home = None;
    }

    /// Sets the side from which Afar looks at the document.
    pub fn approach_from(&mut self, side: Vec3) {
        self.observer_choice.side = side;
    }

    fn request_frame(&mut self, ui: &Ui, highlight: Option<Highlight>) -> Option<Arc<ShownSky>> {
        let sky = self.loading.poll(ui.ctx())?.clone();
        let observer = self.observer_choice.observer(&sky);
        let mut moment = self
            .observer_choice
            .moment(self.time.tick.unwrap_or_default());
        if self.time.tick.is_none() {
            moment.tick = sky.good_tick(&observer, moment, sky.subject()).ok()?;
            self.time.tick = Some(moment.tick);
        }
        let request = FrameRequest {
            observer,
            moment,
            options: DomeOptions {
                hides_other_fields: !self.shows_all_fields,
                highlight,
            },
            has_ground: self.has_ground,
            selected: self.selected.clone(),
        };

        let key = (ByAddress(sky.clone()), request.clone());
        let work = move |progress: &Progress| ShownSky::new(&sky, &request, progress);
        let shown = self.framing.request(ui.ctx(), key, work)?.clone();
        if self.home.is_none() && (!self.framing.is_running() || self.time.is_playing()) {
            self.home = Some(shown.picture.camera);
            self.viewport.reset();
        }
        Some(shown)
    }

    fn picture(&self, shown: &Arc<ShownSky>, cx: &EditorContext) -> Picture {
        let mut camera = self.home.unwrap_or(shown.picture.camera);
        if self.observer_choice.is_afar() {
            camera = self
                .observer_choice
                .through_telescope(&shown.frame, shown.picture.camera);
        }
        // The document's own body has handles in place of a mark, and its own field fills the view.
        let sky = &shown.frame.sky;
        let has_handles = shown.arranger(cx).is_some();
        let marked = shown.selected.filter(|&body| {
            let is_own = sky.subject() == Some(body);
            let needs_none = is_own && (has_handles || sky.body(body).is_made_of_points());
            !needs_none && self.picked_point.is_none()
        });
        let marks = self.marks;
        let annotated = shown.clone();
        let picture = shown.picture.seen_by(camera);
        picture.annotated(move |overlay| marks.draw(&annotated.frame, marked, overlay))
    }

    /// The direction of the pointer in world axes, and how far from it a click reaches, in radians.
    fn pointer_cone(&self, view: &View) -> Option<(Vec3, f32)> {
        let pointer = view.pointer()?;
        let direction = self.viewport.ray(view, pointer)?.direction;
        let beside = self
            .viewport
            .ray(view, pointer + CLICK_REACH * glam::Vec2::X)?;
        Some((direction, direction.distance(beside.direction)))
    }

    pub fn point_under_pointer(&self, view: &View, kind: PointKind) -> Option<PickedPoint> {
        let (direction, reach) = self.pointer_cone(view)?;
        self.shown()?.frame.point_at(direction, reach, kind)
    }

    /// A click on a body opens it. Stars are everywhere, so a click on one only selects its field.
    fn click(
        &mut self,
        ui: &Ui,
        view: &View,
        shown: &ShownSky,
        pickable: PointKind,
        cx: &mut EditorContext,
    ) -> Option<PickedPoint> {
        let frame = &shown.frame;
        let (direction, reach) = self.pointer_cone(view)?;
        self.selected = None;
        self.picked_point = None;
        let mut picked = None;
        let mut body = frame.body_at(direction, reach);
        if body.is_none() {
            picked = frame.point_at(direction, reach, pickable);
            body = picked.as_ref().map(|picked| picked.body);
        }
        let body = body?;
        let id = frame.sky.body(body).id.clone();
        self.selected = Some(id.clone());
        self.picked_point = picked.clone().map(|picked| (id, picked));
        if frame.sky.body(body).kind() != BodyKind::StarField && frame.sky.subject() != Some(body) {
            self.open(ui, &frame.sky, body, cx);
        }
        picked
    }

    fn mark_picked_point(&self, ui: &Ui, view: &View, frame: &SkyFrame) {
        if let Some((id, picked)) = &self.picked_point
            && let Some(body) = frame.sky.find(id)
            && let Some(at) =
                self.viewport.projector(view)(frame.direction_of_point(body, &picked.point))
        {
            super::picked_point::mark(ui, view, at);
        }
    }
}
