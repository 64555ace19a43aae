//! A click on a body opens its tab, whose view then starts exactly as the one that was clicked in.

use std::path::PathBuf;

use egui::Ui;

use super::vantage::ObserverChoice;
use super::{Mode, SkyView};
use crate::base::scene::Camera;
use crate::formats::stellar_view::sky::{BodyIndex, Sky};
use crate::kinds::{EditorContext, EditorRequest};

/// It waits in egui's memory, since the two tabs know nothing of each other.
#[derive(Clone)]
struct Handover {
    to: PathBuf,
    mode: Mode,
    observer_choice: ObserverChoice,
    tick: Option<i64>,
    camera: Option<Camera>,
    dropped_logo: Option<PathBuf>,
}

impl SkyView {
    /// Whether a click in another tab's sky has just opened this document.
    pub fn is_awaited(ui: &Ui, cx: &EditorContext) -> bool {
        let handover = ui.data(|data| data.get_temp::<Handover>(egui::Id::NULL));
        handover.is_some_and(|handover| cx.links.path == Some(handover.to))
    }

    pub(super) fn take_handover(&mut self, ui: &Ui, cx: &EditorContext) {
        if !Self::is_awaited(ui, cx) {
            return;
        }
        let handover = ui.data_mut(|data| {
            let handover = data.get_temp::<Handover>(egui::Id::NULL);
            data.remove::<Handover>(egui::Id::NULL);
            handover
        });
        if let Some(handover) = handover {
            self.mode = handover.mode;
            self.observer_choice = handover.observer_choice;
            self.time.tick = handover.tick;
            self.home = handover.camera;
            self.editing.dropped_logo = handover.dropped_logo;
            self.selected = None;
            self.viewport.reset();
        }
    }

    pub(super) fn open(&self, ui: &Ui, sky: &Sky, body: BodyIndex, cx: &mut EditorContext) {
        if let Some(path) = sky.body(body).path.clone() {
            self.open_file(ui, sky, path, cx);
        }
    }

    pub(super) fn open_file(&self, ui: &Ui, sky: &Sky, path: PathBuf, cx: &mut EditorContext) {
        let handover = Handover {
            to: path.clone(),
            mode: self.mode,
            observer_choice: self.observer_choice.pinned(sky),
            tick: self.time.tick,
            camera: self.viewport.shown().map(|picture| picture.camera),
            dropped_logo: self.editing.dropped_logo.clone(),
        };
        ui.data_mut(|data| data.insert_temp(egui::Id::NULL, handover));
        cx.request(EditorRequest::Open(path));
    }
}
