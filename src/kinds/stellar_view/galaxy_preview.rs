//! The preview that the Star Field editor and the two info editors share: the Sky view, or Orbit.

use std::sync::Arc;

use egui::{Align2, Slider, Ui};

use super::galaxy_inset::GalaxyInset;
use super::galaxy_picture::captions;
use super::neighbours::{Neighbours, write_names};
use super::picked_point;
use super::sky_view::{CONTROLS_WIDTH, SkyInput, SkyView, Vantage};
use crate::base::progress::Outcome;
use crate::base::scene::{Picture, Scene, Tone, Vec3};
use crate::formats::links::Links;
use crate::formats::stellar_view::field::StarField;
use crate::formats::stellar_view::info::{Info, PointKind};
use crate::formats::stellar_view::sky::SkySubject;
use crate::formats::stellar_view::view::{Highlight, Neighbourhood, Rendering};
use crate::kinds::{EditorContext, ViewTabs};
use crate::ui::{ByAddress, Described, Job, View, Viewport, icons, widgets};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Sky,
    Orbit,
}

const MODES: [(Mode, &str, &str); 2] = [
    (Mode::Sky, "Sky", "What a player sees. Drag to look round"),
    (
        Mode::Orbit,
        "Orbit",
        "The field from outside. Drag to turn it; the wheel zooms",
    ),
];

/// What a click on the picture found.
pub enum Click {
    Nothing,
    /// A point of this info and row.
    Type(Arc<Info>, usize),
}

/// What an editor wants shown. `Key` changes whenever the field or its textures would.
pub struct PreviewSubject<Key, Make> {
    pub key: Key,
    pub make: Make,
    pub highlight: Option<Highlight>,
    /// Which points a click looks for.
    pub pickable: PointKind,
    /// Whether the document is an info, and the field only shows it.
    pub is_previewing_info: bool,
}

#[derive(PartialEq)]
struct OrbitParts {
    scene: ByAddress<Scene>,
    neighbourhood: Option<ByAddress<Neighbourhood>>,
    exposure: f32,
}

pub struct GalaxyPreview<Key> {
    /// It runs in either mode, since the sky and the charts use its points too.
    job: Job<Key, Rendering>,
    mode: Mode,
    inset: GalaxyInset,
    sky: SkyView,
    viewport: Viewport,
    /// Where Orbit's camera stands. It stays there, so that turning the field can be seen.
    side: Option<Vec3>,
    exposure: f32,
    highlighting: Job<(ByAddress<Rendering>, Highlight), Picture>,
    neighbours: Neighbours,
    /// The picture that Orbit last showed, and what it was made from.
    exposed: Option<(OrbitParts, Picture)>,
    /// An index among the rendering's spots.
    picked: Option<usize>,
}

impl<Key> Default for GalaxyPreview<Key> {
    fn default() -> Self {
        Self {
            job: Job::default(),
            mode: Mode::Sky,
            inset: GalaxyInset::default(),
            sky: SkyView::default(),
            viewport: Viewport::default(),
            side: None,
            exposure: 1.0,
            highlighting: Job::default(),
            neighbours: Neighbours::default(),
            exposed: None,
            picked: None,
        }
    }
}

impl<Key: PartialEq> GalaxyPreview<Key> {
    pub fn rendering(&self) -> Option<&Arc<Rendering>> {
        self.job.latest()
    }

    /// The info and the row of the point under the pointer, in the view that was just shown.
    pub fn hovered_type(&self, view: &View, kind: PointKind) -> Option<(Arc<Info>, usize)> {
        if self.mode == Mode::Sky {
            let hovered = self.sky.point_under_pointer(view, kind)?;
            return Some((hovered.info, hovered.point.type_index().into()));
        }
        let rendering = self.job.latest()?;
        let index = view.under_pointer(rendering.spots(kind).map(self.viewport.projector(view)))?;
        let (run, point) = rendering.point(kind, index)?;
        Some((run.info.clone(), point.type_index().into()))
    }

    /// Call when the next field is another one altogether, and not an edit of the last.
    pub fn choose_side_afresh(&mut self) {
        self.side = None;
    }

    /// `None` unless Orbit is what was just shown.
    pub fn orbit_viewport(&self) -> Option<&Viewport> {
        (self.mode == Mode::Orbit).then_some(&self.viewport)
    }

    /// The arm of the star that was last clicked in Orbit.
    pub fn picked_arm(&self) -> Option<usize> {
        let (run, _) = self.job.latest()?.point(PointKind::Stars, self.picked?)?;
        run.arm
    }

    /// The rows that place the field in the sky, while that is shown.
    pub fn placing_ui(&mut self, ui: &mut Ui, cx: &mut EditorContext) {
        if self.mode == Mode::Sky {
            self.sky.placing_ui(ui, cx);
        }
    }

    /// The view that is not on screen, for the editor's panel in the top right corner.
    pub fn inset_ui(&mut self, ui: &mut Ui, cx: &EditorContext) {
        let other = match self.mode {
            Mode::Sky => Mode::Orbit,
            Mode::Orbit => Mode::Sky,
        };
        if let Some(rendering) = self.job.latest()
            && self.inset.show(ui, rendering, other == Mode::Sky, cx)
        {
            self.mode = other;
        }
    }

    pub fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        view_tabs.views(&mut self.mode, &MODES);
    }

    pub fn show<Make>(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext,
        subject: PreviewSubject<Key, Make>,
    ) -> (View, Option<Click>)
    where
        Make: FnOnce(&Links) -> Outcome<StarField> + Send + 'static,
    {
        let highlight = subject.highlight;
        let links = cx.links.clone();
        self.job.request(ui.ctx(), subject.key, move |progress| {
            Rendering::generate((subject.make)(&links)?, &links, progress)
        });

        if self.side.is_none()
            && !self.job.is_running()
            && let Some(rendering) = self.job.latest()
        {
            let side = -rendering.picture.camera.forward();
            self.side = Some(side);
            self.sky.approach_from(side);
        }

        if SkyView::is_awaited(ui, cx) {
            self.mode = Mode::Sky;
        }
        match self.mode {
            Mode::Orbit => self.orbit_ui(ui, cx, highlight, subject.pickable),
            Mode::Sky => {
                let input = SkyInput {
                    subject: self.sky_subject(cx.name),
                    highlight,
                    pickable: subject.pickable,
                    is_previewing_info: subject.is_previewing_info,
                };
                self.sky_ui(ui, cx, input)
            }
        }
    }

    fn sky_subject(&self, name: &str) -> Option<SkySubject> {
        let rendering = self.job.latest()?;
        let points = Some(rendering.points.clone());
        Some(SkySubject::field(rendering.field.clone(), points, name))
    }

    fn sky_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext,
        input: SkyInput,
    ) -> (View, Option<Click>) {
        let mut modes_ui = |ui: &mut Ui| {
            widgets::segmented(ui, &mut self.mode, &MODES);
        };
        let response = self.sky.show(ui, cx, input, Some(&mut modes_ui));
        let view = response.view;
        if let Some(failure) = self.job.failure() {
            view.failure(ui, failure);
        }

        let click = view.response.clicked().then(|| match response.picked {
            Some(picked) => Click::Type(picked.info, picked.point.type_index().into()),
            None => Click::Nothing,
        });
        (view, click)
    }

    fn orbit_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditorContext,
        highlight: Option<Highlight>,
        pickable: PointKind,
    ) -> (View, Option<Click>) {
        let picture = self.orbit_picture(ui, cx.links, highlight);
        let view = cx.viewport(ui, &mut self.viewport, picture.as_ref());
        if let Some(picture) = self.viewport.shown() {
            self.sky.approach_from(-picture.camera.forward());
        }

        let mut click = None;
        if let Some(rendering) = &self.job.latest().cloned() {
            if view.response.clicked() {
                click = Some(self.pick(&view, rendering, pickable));
            }
            if rendering.field.totals.points() == 0 {
                view.panel(ui, Align2::CENTER_CENTER, |ui| {
                    ui.weak("No stars yet: raise the count in the form")
                });
            }
            self.picked_ui(ui, &view, rendering, pickable);
        }
        view.status(ui, &self.job);
        view.panel(ui, Align2::LEFT_TOP, |ui| self.controls_ui(ui));
        (view, click)
    }

    fn pick(&mut self, view: &View, rendering: &Rendering, point_kind: PointKind) -> Click {
        let on_screen = rendering
            .spots(point_kind)
            .map(self.viewport.projector(view));
        self.picked = view.under_pointer(on_screen);
        match self
            .picked
            .and_then(|index| rendering.point(point_kind, index))
        {
            Some((run, point)) => Click::Type(run.info.clone(), point.type_index().into()),
            None => Click::Nothing,
        }
    }

    fn orbit_picture(
        &mut self,
        ui: &Ui,
        links: &Links,
        highlight: Option<Highlight>,
    ) -> Option<Picture> {
        let rendering = self.job.latest()?.clone();
        let mut picture = &rendering.picture;
        if let Some(highlight) = highlight {
            let key = (ByAddress(rendering.clone()), highlight.clone());
            let plain = rendering.clone();
            let links = links.clone();
            let work = move |_: &_| plain.highlighted(&highlight, &links);
            if let Some(highlighted) = self.highlighting.request(ui.ctx(), key, work) {
                picture = highlighted;
            }
        }

        // Keeping an unchanged scene spares the renderer from comparing it in every frame.
        let neighbourhood = self.neighbours.request(ui, &rendering.field, links);
        let parts = OrbitParts {
            scene: ByAddress(picture.scene.clone()),
            neighbourhood: neighbourhood.clone().map(ByAddress),
            exposure: self.exposure,
        };
        if let Some((known, exposed)) = &self.exposed
            && *known == parts
        {
            return Some(exposed.clone());
        }
        let mut scene = Scene::clone(&picture.scene);
        scene.tone = Tone::Photo {
            exposure: self.exposure,
        };
        if let Some(neighbourhood) = &neighbourhood {
            scene.sprites.extend_from_slice(&neighbourhood.sprites);
        }
        let write_captions = captions(&rendering);
        let camera = self
            .side
            .map_or(picture.camera, |side| picture.camera.seen_from(side));
        let exposed = Picture::new(scene, camera).annotated(move |overlay| {
            write_captions(overlay);
            if let Some(neighbourhood) = &neighbourhood {
                write_names(neighbourhood, overlay);
            }
        });
        self.exposed = Some((parts, exposed.clone()));
        Some(exposed)
    }

    fn controls_ui(&mut self, ui: &mut Ui) {
        ui.set_max_width(CONTROLS_WIDTH);
        ui.horizontal(|ui| {
            widgets::segmented(ui, &mut self.mode, &MODES);
            self.neighbours.switch_ui(ui);
            ui.label(icons::SUN);
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = Slider::new(&mut self.exposure, 0.2..=5.0).logarithmic(true);
            ui.add(slider.show_value(false))
                .named("Exposure")
                .tip("Exposure: brightens this view, not the file");
        });
    }

    fn picked_ui(&mut self, ui: &mut Ui, view: &View, rendering: &Rendering, kind: PointKind) {
        let Some((run, point)) = self.picked.and_then(|index| rendering.point(kind, index)) else {
            return;
        };
        let Some(at) = self.viewport.projector(view)(point.position_ly.into()) else {
            return;
        };
        picked_point::mark(ui, view, at);
        let wanted = view.panel_above_counts(ui, |ui| picked_point::figures_ui(ui, point, run.lod));
        if let Some(offset) = wanted {
            self.sky.stand(Vantage::Point(None, offset));
            self.mode = Mode::Sky;
            self.picked = None;
        }
    }
}
