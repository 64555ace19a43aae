//! The two panels over the sky: the controls in its corner, and advice and time along its foot.

use egui::{Align2, Ui};

use super::finder::finder_ui;
use super::system::SystemView;
use super::{MODES, Mode, ShownSky, SkyView};
use crate::kinds::EditorContext;
use crate::kinds::controls::switch_ui;
use crate::ui::{View, icons, widgets};

pub const CONTROLS_WIDTH: f32 = 186.0;
const WIDEST_FOOTER: f32 = 720.0;
const WIDEST_SYSTEM_FOOTER: f32 = 520.0;

impl SkyView {
    pub(super) fn controls_ui(
        &mut self,
        ui: &mut Ui,
        modes_ui: Option<&mut dyn FnMut(&mut Ui)>,
        cx: &mut EditorContext,
    ) {
        let is_of_points = modes_ui.is_some();
        let shown = self.shown().cloned();
        ui.horizontal_top(|ui| {
            if let Some(modes_ui) = modes_ui {
                modes_ui(ui);
            }
            if let Some(shown) = &shown {
                self.viewpoint_ui(ui, shown, is_of_points);
            }
        });
        let Some(shown) = shown else { return };
        if self.mode == Mode::System {
            ui.set_max_width(CONTROLS_WIDTH);
            self.system.controls_ui(ui, &shown.frame);
            return;
        }

        ui.horizontal(|ui| {
            self.switches_ui(ui, &shown);
            if is_of_points {
                let tip = "Show the other star fields of the open packs too, as the game does";
                switch_ui(
                    ui,
                    &mut self.shows_all_fields,
                    icons::STACK,
                    "All fields",
                    tip,
                );
            }
            if shown.frame.view_body().is_some() {
                self.add_button_ui(ui, &shown.frame, cx);
            }
        });
        if shown.frame.sky.subject().is_some() {
            self.place_ui(ui, &shown, ui.min_rect().width().max(CONTROLS_WIDTH));
        }
        if self.shows_conditions
            && let Some(dimension) = shown.frame.observer.dimension()
        {
            ui.set_max_width(CONTROLS_WIDTH);
            self.observer_choice.conditions_ui(ui, dimension);
        }
    }

    /// The choice of sky or system, which a field of points does not have, and of where to stand.
    fn viewpoint_ui(&mut self, ui: &mut Ui, shown: &ShownSky, is_of_points: bool) {
        if !is_of_points
            && SystemView::suits(&shown.frame)
            && widgets::segmented(ui, &mut self.mode, &MODES)
        {
            self.system.forget_framing();
        }
        if self.mode == Mode::System {
            return;
        }
        if self.observer_choice.vantages_ui(ui, &shown.frame.sky) {
            self.home = None;
        }
        // With no choice of vantage there is room on this line.
        if shown.frame.sky.subject().is_none() {
            self.place_ui(ui, shown, CONTROLS_WIDTH);
        }
    }

    fn place_ui(&mut self, ui: &mut Ui, shown: &ShownSky, width: f32) {
        let details = ui.vertical(|ui| {
            ui.set_max_width(width);
            self.observer_choice.details_ui(ui, &shown.frame)
        });
        if details.inner {
            self.home = None;
            self.time.tick = None;
        }
    }

    fn switches_ui(&mut self, ui: &mut Ui, shown: &ShownSky) {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some(body) = finder_ui(ui, &shown.frame.sky, &mut self.search) {
            self.selected = Some(shown.frame.sky.body(body).id.clone());
            self.picked_point = None;
            self.home = None;
        }
        let tip = "Write the names of the bodies";
        switch_ui(ui, &mut self.marks.names, icons::TAG, "Names", tip);
        if shown.frame.observer.dimension().is_some() {
            let tip = "Mark the horizon and the points of the compass";
            switch_ui(ui, &mut self.marks.horizon, icons::COMPASS, "Horizon", tip);
            let tip = "Hide what is below the horizon, as terrain does";
            switch_ui(ui, &mut self.has_ground, icons::MOUNTAINS, "Ground", tip);
            let tip = "Try another dimension type, or another place for the player";
            switch_ui(
                ui,
                &mut self.shows_conditions,
                icons::FADERS,
                "Conditions",
                tip,
            );
        }
    }

    pub(super) fn footer_ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        shown: &ShownSky,
        cx: &mut EditorContext,
    ) {
        // The diagram has its scale in the lower left corner.
        let anchor = match self.mode {
            Mode::Sky => Align2::CENTER_BOTTOM,
            Mode::System => Align2::RIGHT_BOTTOM,
        };
        let top = view.panel(ui, anchor, |ui| {
            let widest = match self.mode {
                Mode::Sky => WIDEST_FOOTER,
                Mode::System => WIDEST_SYSTEM_FOOTER,
            };
            ui.set_width(ui.available_width().min(widest));
            ui.spacing_mut().item_spacing.y = 2.0;
            if self.mode == Mode::Sky {
                self.problem_ui(ui, &shown.frame, cx);
                self.selection_ui(ui, view, shown, cx);
            }
            self.time.ui(ui, shown.frame.dimension_type());
            ui.min_rect().top()
        });
        if self.mode == Mode::Sky {
            view.counts_above(ui, &shown.counts, top);
        }
    }
}
