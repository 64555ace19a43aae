//! The cluster in 3D, with labels that keep clear of one another.

use std::sync::Arc;

use egui::{Align2, Button, Color32, FontId, Pos2, Rect, Ui};
use glam::Vec2;

use super::marks;
use crate::cluster::Point;
use crate::cluster::labels::{Area, Labeller};
use crate::cluster::picture::{Guides, HOME_RGB, in_scene, ring_radii};
use crate::kinds::EditorContext;
use crate::kinds::cluster::editor::Focus;
use crate::kinds::cluster::world::{Same, World};
use crate::scene::{Camera, Picture};
use crate::ui::theme::{DARK, GAP};
use crate::ui::{Described, View, Viewport, grouped, icons, widgets};

/// The room in square points that each label gets, so that the stars stay the subject.
const ROOM_PER_LABEL: f32 = 14_000.0;
/// Only so many systems are tried for a label, and kept clear of others' labels.
const MOST_CANDIDATES: usize = 400;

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
        if self
            .picture
            .as_ref()
            .is_none_or(|(made_for, _)| *made_for != key)
        {
            self.picture = Some((
                key,
                world.lights.picture(&world.cluster, &world.routes, guides),
            ));
        }
        let view = cx.viewport(
            ui,
            &mut self.viewport,
            self.picture.as_ref().map(|it| &it.1),
        );

        let project = view.camera.projector(vector(view.rect.size()));
        let on_screen =
            |point| project(in_scene(point)).map(|at| view.rect.min + egui::vec2(at.x, at.y));
        let place = |system: usize| on_screen(world.system(system).position);
        let hovered = marks::under_pointer(&view, (0..world.surveys.len()).map(place));
        marks::respond(ui, &view, hovered, focus);

        let painter = ui.painter_at(view.rect);
        if guides.routes {
            for at in world
                .cut_off
                .iter()
                .take(MOST_CANDIDATES)
                .filter_map(|&it| place(it))
            {
                for arm in [egui::vec2(3.0, 3.0), egui::vec2(3.0, -3.0)] {
                    painter.line_segment([at + 1.3 * arm, at + 2.3 * arm], (1.0, DARK.warning));
                    painter.line_segment([at - 1.3 * arm, at - 2.3 * arm], (1.0, DARK.warning));
                }
            }
        }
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
        marks::selection_ui(
            ui,
            &view,
            world,
            (focus, stops),
            [DARK.accent, DARK.contrast],
            place,
        );

        let singled_out = [focus.system, focus.origin].into_iter().flatten();
        let singled_out: Vec<_> = singled_out.chain(stops.iter().copied()).collect();
        self.labels_ui(ui, &view, world, &singled_out, hovered);
        view.scale_bar(ui, 1.0, "ly");
        let (systems, stars) = (
            world.surveys.len(),
            world.cluster.design.rules().star_total(),
        );
        let counts = format!(
            "{} systems · {} stars · {} planets",
            grouped(systems),
            grouped(stars),
            grouped(world.total.planet_total())
        );
        let corner = view.rect.left_bottom() + egui::vec2(GAP + 6.0, -GAP - 32.0);
        view.label(ui, corner, Align2::LEFT_BOTTOM, &counts, DARK.weak_text);
        view
    }

    pub fn controls_ui(&mut self, ui: &mut Ui, world: &World) {
        let (before, mut shows_labels) = (self.guides(world), !self.hides_labels);
        let mut guides = before;
        let switches = [
            (
                &mut shows_labels,
                icons::TAG,
                "Labels",
                "Names of systems. Zoom in for more.",
            ),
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
            (
                &mut guides.homes,
                icons::HOUSE,
                "Home markers",
                "A ring round each player's home",
            ),
        ];
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_space(4.0);
        for (is_on, icon, name, tip) in switches {
            let button = Button::selectable(*is_on, egui::RichText::new(icon).size(15.0));
            *is_on ^= ui
                .add(button)
                .named(name)
                .tip(&format!("{name}\n{tip}"))
                .clicked();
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
        self.viewport
            .centre_on(in_scene(world.system(system).position));
        let reach = 2.0 * design.jump_range_ly.max(2.0) / f64::from(design.radius_ly());
        self.viewport.zoom_to(reach.min(0.8) as f32);
    }

    fn guides(&self, world: &World) -> Guides {
        self.guides
            .unwrap_or_else(|| Guides::suiting(&world.cluster))
    }

    fn labels_ui(
        &self,
        ui: &Ui,
        view: &View,
        world: &World,
        singled_out: &[usize],
        hovered: Option<usize>,
    ) {
        let project = view.projector();
        let mut labeller = Labeller::new(area(view.rect.shrink(2.0)), 64.0);
        let scale_bar = Rect::from_two_pos(
            view.rect.left_bottom(),
            view.rect.left_bottom() + egui::vec2(270.0, -62.0),
        );
        (self.covered.iter().chain([&scale_bar])).for_each(|&rect| labeller.block(area(rect)));

        let others =
            (world.by_interest.iter()).filter(|it| !self.hides_labels && !singled_out.contains(it));
        let candidates: Vec<_> = (singled_out.iter().chain(others))
            .filter_map(|&index| Some((index, project(in_scene(world.system(index).position))?)))
            .take(MOST_CANDIDATES)
            .collect();
        let label = |labeller: &mut Labeller, at: Pos2, gap: f32, text: &str, colour: Color32| {
            let font = FontId::proportional(12.5);
            let size = ui
                .painter()
                .layout_no_wrap(text.into(), font, colour)
                .size();
            let middle = labeller
                .place(vector(at.to_vec2()), gap, vector(size) + 3.0 * Vec2::X)?
                .centre();
            Some(view.label(
                ui,
                Pos2::new(middle.x, middle.y),
                Align2::CENTER_CENTER,
                text,
                colour,
            ))
        };
        let block = |labeller: &mut Labeller, stars: &[(usize, Pos2)], radius: f32| {
            for &(_, at) in stars {
                labeller.block(Area::around(vector(at.to_vec2()), Vec2::splat(radius)));
            }
        };
        // The systems that matter most may cover lesser stars, so that they always get a label.
        let matters = |&&(index, _): &&(usize, Pos2)| {
            let system = world.system(index);
            singled_out.contains(&index) || system.home.is_some() || system.lock.is_some()
        };
        let leading = candidates.iter().take_while(matters).count();
        block(&mut labeller, &candidates[..leading], 7.0);

        let shows_homes = self.guides(world).homes;
        let [red, green, blue] = HOME_RGB;
        let mut left = (view.rect.area() / ROOM_PER_LABEL) as usize + singled_out.len();
        let mut labelled = Vec::new();
        for (turn, &(index, at)) in candidates.iter().enumerate() {
            if turn == leading {
                block(&mut labeller, &candidates, 4.0);
            }
            let system = world.system(index);
            let lock = if system.lock.is_some() {
                icons::LOCK_SIMPLE
            } else {
                ""
            };
            let (text, gap, colour) = match system.home.filter(|_| shows_homes) {
                Some(player) => (
                    format!("{player} {}{lock}", system.name),
                    11.0,
                    Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.35),
                ),
                None => (format!("{}{lock}", system.name), 7.0, DARK.weak_text),
            };
            let (gap, colour) = if singled_out.contains(&index) {
                (15.0, DARK.strong_text)
            } else {
                (gap, colour)
            };
            if left > 0
                && !labelled.contains(&index)
                && label(&mut labeller, at, gap, &text, colour).is_some()
            {
                labelled.push(index);
                left -= 1;
            }
            if left == 0 {
                break;
            }
        }
        for ly in ring_radii(world.cluster.design.radius_ly()) {
            if let Some(at) = project(in_scene(Point::new(ly, 0, 0))) {
                label(
                    &mut labeller,
                    at,
                    2.0,
                    &format!("{ly} ly"),
                    DARK.accent.gamma_multiply(0.6),
                );
            }
        }
        if let Some(system) = hovered
            .filter(|it| !labelled.contains(it))
            .map(|it| world.system(it))
        {
            view.response.clone().on_hover_text_at_pointer(&system.name);
        }
    }
}

fn vector(size: egui::Vec2) -> Vec2 {
    Vec2::new(size.x, size.y)
}

fn area(rect: Rect) -> Area {
    Area::around(vector(rect.center().to_vec2()), vector(rect.size() / 2.0))
}
