//! Changing the document in the sky: which handles it has, and the tools of a constellation.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align2, Ui};

use super::body_handles::BodyHandles;
use super::logo::LogoTool;
use super::projection::SkyProjection;
use super::star_handles::StarHandles;
use super::{Mode, ShownSky, SkyView, Vantage};
use crate::formats::stellar_view::body::Coords;
use crate::formats::stellar_view::sky::{Arranger, ConstellationArranger, SkyFrame};
use crate::kinds::EditorContext;
use crate::ui::widgets;

/// The share of the view's height that a traced logo takes.
const LOGO_SHARE: f32 = 0.5;

/// What a drag or a click does to a constellation.
#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Whole,
    Stars,
}

const TOOLS: [(Tool, &str, &str); 2] = [
    (
        Tool::Whole,
        "Whole",
        "Move, resize, turn and tilt the whole figure",
    ),
    (
        Tool::Stars,
        "Each star",
        "Click to add a star, and drag one to move it. Delete removes the selected one",
    ),
];

#[derive(Default)]
pub(super) struct SkyEditing {
    body: BodyHandles,
    stars: StarHandles,
    logo: LogoTool,
    /// `None` until a constellation has been shown.
    tool: Option<Tool>,
    /// A picture that waits for a player's sky to be traced in.
    pub dropped_logo: Option<PathBuf>,
}

impl ShownSky {
    /// `None` unless this is a player's sky, and the document can be changed from it.
    pub fn arranger(&self, cx: &EditorContext) -> Option<Arranger<'_>> {
        self.editable_frame(cx)?.arranger()
    }

    /// The document if it is a constellation, from whatever place it is seen.
    pub fn own_constellation(&self, cx: &EditorContext) -> Option<ConstellationArranger<'_>> {
        self.editable_frame(cx)?.own_constellation()
    }

    /// `None` unless the sky was loaded for the very document that is being edited. An info is shown
    /// on a field that is not its own, and has no position.
    fn editable_frame(&self, cx: &EditorContext) -> Option<&SkyFrame> {
        let has_position = cx.form.root().field(&Coords::FIELD).node.is_some();
        let is_own = self.frame.sky.is_subject_own_document();
        (has_position && is_own && !cx.is_comparing).then_some(&self.frame)
    }
}

impl SkyView {
    /// Replaces the stars of the document, a constellation, with the outline of this picture. A
    /// view centre gets a new constellation for it.
    pub fn trace_logo(&mut self, path: PathBuf) {
        self.mode = Mode::Sky;
        let shown = self.shown();
        if shown.is_some_and(|shown| shown.frame.view_body().is_none()) {
            self.stand(Vantage::InGame);
        }
        self.editing.dropped_logo = Some(path);
    }
}

impl SkyEditing {
    /// Returns whether the mouse is busy with the document, so that a click should select nothing.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        projection: &SkyProjection,
        shown: &Arc<ShownSky>,
        cx: &mut EditorContext,
    ) -> bool {
        let Some(arranger) = shown.arranger(cx) else {
            return false;
        };
        if let Some(constellation) = arranger.as_constellation() {
            self.constellation_ui(ui, projection, shown, constellation, cx);
            if self.tool == Some(Tool::Stars) {
                self.stars.show(ui, projection, constellation, cx);
                return true;
            }
        }
        self.body.show(ui, projection, shown, cx)
    }

    fn constellation_ui(
        &mut self,
        ui: &mut Ui,
        projection: &SkyProjection,
        shown: &ShownSky,
        constellation: ConstellationArranger,
        cx: &mut EditorContext,
    ) {
        if let Some(path) = self.dropped_logo.take() {
            let camera = projection.camera;
            let half_angle = (LOGO_SHARE * (camera.field_of_view / 2.0).tan()).atan();
            let canvas = shown.frame.canvas(camera.forward(), half_angle);
            self.logo.start(path, canvas);
            self.tool = Some(Tool::Whole);
        }
        self.logo.update(ui, projection.view, constellation, cx);

        let is_figure = constellation.len() > 2;
        let first_tool = if is_figure { Tool::Whole } else { Tool::Stars };
        let tool = self.tool.get_or_insert(first_tool);
        projection.view.panel(ui, Align2::RIGHT_TOP, |ui| {
            ui.horizontal(|ui| widgets::segmented(ui, tool, &TOOLS));
            ui.horizontal(|ui| self.logo.controls_ui(ui, cx));
        });
    }
}
