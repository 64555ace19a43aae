//! The cluster in 3D.

use std::sync::Arc;

use egui::{Align2, Rect, Ui};

use super::labels::Labels;
use super::marks;
use crate::cluster::Point;
use crate::cluster::picture::{Guides, in_scene};
use crate::kinds::EditorContext;
use crate::kinds::cluster::focus::Focus;
use crate::kinds::cluster::world::World;
use crate::kinds::controls::switch_ui;
use crate::scene::{Camera, Picture};
use crate::ui::theme::{DARK, GAP};
use crate::ui::{Same, View, Viewport, grouped, icons, widgets};

#[derive(Default)]
pub struct Space {
    pub viewport: Viewport,
    /// Where panels lie over the view.
    pub covered: Vec<Rect>,
    /// `None` until the user chooses.
    guides: Option<Guides>,
    hides_labels: bool,
    picture: Option<((Same<World>, Guides), Picture)>,
}

impl Space {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        world: &Arc<World>,
        stops: &[usize],
        focus: &mut Focus,
        cx: &mut EditorContext,
    ) -> View {
        let guides = self.guides(world);
        let key = (Same(world.clone()), guides);
        if self.picture.as_ref().is_none_or(|(made_for, _)| *made_for != key) {
            self.picture = Some((key, world.lights.picture(&world.cluster, &world.routes, guides)));
        }
        let view = cx.viewport(ui, &mut self.viewport, self.picture.as_ref().map(|it| &it.1));

        let project = view.camera.projector(glam::vec2(view.rect.width(), view.rect.height()));
        let on_screen =
            |point| project(in_scene(point)).map(|at| view.rect.min + egui::vec2(at.x, at.y));
        let place = |system: usize| on_screen(world.system(system).position);
        let hovered = marks::under_pointer(&view, (0..world.surveys.len()).map(place));
        marks::respond(ui, &view, hovered, focus);

        let painter = ui.painter_at(view.rect);
        if let Some(position) = focus.system.map(|it| world.system(it).position)
            && let (Some(star), Some(foot)) =
                (on_screen(position), on_screen(Point { z: 0, ..position }))
        {
            painter.extend(egui::Shape::dashed_line(
                &[star, foot.clamp(view.rect.min, view.rect.max)],
                (1.0, DARK.accent),
                3.0,
                3.0,
            ));
            painter.circle_filled(foot, 2.0, DARK.accent);
        }
        marks::selection_ui(ui, &view, world, (focus, stops), [DARK.accent, DARK.contrast], place);

        let labels = Labels {
            world,
            singled_out: [focus.system, focus.origin].into_iter().flatten().collect(),
            stops,
            shows_others: !self.hides_labels,
            shows_homes: guides.homes,
        };
        let counts = counts_ui(ui, &view, world);
        let labelled = labels.show(ui, &view, self.covered.iter().copied().chain([counts]));
        if let Some(system) = hovered.filter(|it| !labelled.contains(it)) {
            (view.response.clone()).on_hover_text_at_pointer(&world.system(system).name);
        }
        view
    }

    pub fn controls_ui(&mut self, ui: &mut Ui, world: &World) {
        let (before, mut shows_labels) = (self.guides(world), !self.hides_labels);
        let mut guides = before;
        let switches = [
            (&mut shows_labels, icons::TAG, "Labels", "Names of systems. Zoom in for more."),
            (
                &mut guides.routes,
                icons::PATH,
                "Routes",
                "Jump routes. A cross marks a system that is cut off.",
            ),
            (
                &mut guides.drop_lines,
                icons::ARROWS_OUT_LINE_VERTICAL,
                "Drop lines",
                "Lines to the map's plane: blue from above, orange from below",
            ),
            (&mut guides.homes, icons::HOUSE, "Home markers", "A ring round each player's home"),
        ];
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_space(4.0);
        for (is_on, icon, name, tip) in switches {
            switch_ui(ui, is_on, icon, name, &format!("{name}\n{tip}"));
        }
        self.hides_labels = !shows_labels;
        if guides != before {
            self.guides = Some(guides);
        }
        ui.add_space(4.0);
        if widgets::icon_button(ui, icons::COMPASS, "From above, like the map").clicked() {
            self.viewport.turn_to(0.0, Camera::MAX_PITCH);
        }
    }

    pub fn centre_on(&mut self, world: &World, system: usize) {
        let design = &world.cluster.design;
        self.viewport.centre_on(in_scene(world.system(system).position));
        let reach = 2.0 * design.jump_range_ly.max(2.0) / f64::from(design.radius_ly());
        self.viewport.zoom_to(reach.min(0.8) as f32);
    }

    fn guides(&self, world: &World) -> Guides {
        self.guides.unwrap_or_else(|| Guides::suiting(&world.cluster))
    }
}

/// The totals and the scale bar, in the lower left corner. Returns the area that they take.
fn counts_ui(ui: &Ui, view: &View, world: &World) -> Rect {
    let (systems, stars) = (world.surveys.len(), world.cluster.design.rules().star_total());
    let planets = world.total.planet_total();
    let counts = format!(
        "{} systems\n{} stars\n{} planets",
        grouped(systems),
        grouped(stars),
        grouped(planets)
    );
    let corner = view.rect.left_bottom() + egui::vec2(GAP + 6.0, -GAP - 34.0);
    let text = view.label(ui, corner, Align2::LEFT_BOTTOM, &counts, DARK.weak_text);
    view.scale_bar(ui, 1.0, "ly");
    Rect::from_two_pos(view.rect.left_bottom(), text.left_top() + egui::vec2(136.0, 0.0))
}
