//! A small panel over the preview that tells of the selected system, and of the way to it.

use egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};

use super::Trip;
use crate::base::text::counted;
use crate::formats::cluster::survey::amount;
use crate::formats::cluster::{
    ClusterStar, ORBITS, OrbitPlace, Planet, PlanetKind, Resource, spectral_type, star_letter,
};
use crate::kinds::EditorContext;
use crate::kinds::cluster::focus::ClusterFocus;
use crate::kinds::cluster::hand_edits::HandEdits;
use crate::kinds::cluster::world::World;
use crate::ui::theme::{DARK, colour};
use crate::ui::{Described, icons, widgets};

const WIDTH: f32 = 236.0;

pub struct CardResponse {
    pub wants_centring: bool,
}

pub fn show(
    ui: &mut Ui,
    edits: HandEdits,
    index: usize,
    trip: Option<&Trip>,
    focus: &mut ClusterFocus,
    cx: &mut EditorContext,
) -> CardResponse {
    let world = edits.world;
    let system = world.system(index);
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut wants_centring = false;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if widgets::icon_button(ui, icons::X, "Select nothing").clicked() {
                focus.system = None;
                focus.origin = None;
            }
            wants_centring =
                widgets::icon_button(ui, icons::CROSSHAIR, "Fly to this system").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(widgets::bold(&system.name).size(15.0)).truncate());
            });
        });
    });
    widgets::note(ui, facts(world, index));

    for (star_index, star) in world.cluster.stars(system).iter().enumerate() {
        if let Some(place) = star_ui(ui, star_index, star) {
            focus.open(index);
            focus.planet = Some(place);
        }
    }
    resources_ui(ui, world.analysis.surveys[index].recoverable);

    if focus.origin == Some(index) {
        ui.colored_label(DARK.contrast, "Now pick where to go.");
    } else if let Some(trip) = trip {
        ui.add(Label::new(RichText::new(trip_text(world, trip)).color(DARK.contrast)).wrap());
        ui.add_enabled_ui(edits.are_possible(cx), |ui| {
            route_button_ui(ui, edits, trip.ends, cx)
        });
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| buttons_ui(ui, index, focus));
    CardResponse { wants_centring }
}

/// Such as "(3, 0, -2) · home of player 1 · locked".
fn facts(world: &World, index: usize) -> String {
    let system = world.system(index);
    let mut facts = system.position.to_string();
    if let Some(player) = system.home {
        facts += &format!(" · home of player {player}");
    }
    if world.is_edited(index) {
        facts += " · locked";
    }
    if world.cluster.is_secret(system) {
        facts += " · secret";
    }
    if let Some(lock) = world.cluster.lock(system)
        && !lock.faction.is_empty()
    {
        facts += &format!(" · {}", lock.faction);
    }
    if world.analysis.routes.is_cut_off(index) {
        facts += " · cut off";
    }
    facts
}

fn resources_ui(ui: &mut Ui, recoverable: [u64; 4]) {
    let grid = egui::Grid::new("resources")
        .min_col_width(WIDTH / 2.0 - 6.0)
        .min_row_height(0.0);
    grid.show(ui, |ui| {
        for row in Resource::ALL.chunks(2) {
            for &resource in row {
                let units = amount(recoverable[resource as usize]);
                let text = RichText::new(format!("{} {units}", resource.label()));
                ui.label(text.size(11.5).color(colour(resource.rgb())))
                    .tip("Quantity × yield of all its deposits");
            }
            ui.end_row();
        }
    });
}

fn buttons_ui(ui: &mut Ui, index: usize, focus: &mut ClusterFocus) {
    let tip = "Its diagram and details (double-click)";
    if widgets::button(ui, icons::PENCIL_SIMPLE, "Open", tip).clicked() {
        focus.open(index);
    }
    if focus.origin.is_some() {
        let tip = "Forget the starting point";
        if widgets::button(ui, icons::RULER, "Stop measuring", tip).clicked() {
            focus.origin = None;
        }
    } else {
        let tip = "Then pick another system, or Shift-click one";
        if widgets::button(ui, icons::RULER, "Measure from here", tip).clicked() {
            focus.origin = Some(index);
        }
    }
}

fn route_button_ui(ui: &mut Ui, edits: HandEdits, ends: [usize; 2], cx: &mut EditorContext) {
    let (icon, label, tip) = if edits.has_route(ends) {
        (
            icons::SCISSORS,
            "Cut route",
            "Ships can no longer jump between these two",
        )
    } else {
        (
            icons::LINE_SEGMENT,
            "Draw route",
            "Ships can jump between these two, however far",
        )
    };
    if widgets::button(ui, icon, label, tip).clicked() {
        edits.toggle_route(ends, cx);
    }
}

fn trip_text(world: &World, trip: &Trip) -> String {
    let [from, to] = trip.ends.map(|end| world.system(end));
    let way = match &trip.journey {
        Some(journey) if journey.stops.len() == 2 => "One jump".into(),
        Some(journey) => {
            format!(
                "{} jumps, {:.1} ly in all",
                journey.stops.len() - 1,
                journey.length_ly
            )
        }
        None => format!(
            "No route by jumps of {} ly",
            world.cluster.design.jump_range_ly
        ),
    };
    format!(
        "{:.1} ly from {}\n{way}",
        from.position.distance_ly(to.position),
        from.name
    )
}

/// A star and its orbits in a line. Returns the orbit that was clicked.
fn star_ui(ui: &mut Ui, index: usize, star: &ClusterStar) -> Option<OrbitPlace> {
    const STAR_WIDTH: f32 = 66.0;
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, 18.0), Sense::hover());
    let painter = ui.painter();
    let left = rect.left_center();
    painter.circle_filled(
        left + vec2(7.0, 0.0),
        8.0,
        colour(star.appearance.rgb).gamma_multiply(0.2),
    );
    painter.circle_filled(left + vec2(7.0, 0.0), 5.0, colour(star.appearance.rgb));

    painter.text(
        left + vec2(19.0, 0.0),
        egui::Align2::LEFT_CENTER,
        format!(
            "{} {}",
            star_letter(index),
            spectral_type(star.appearance.rgb)
        ),
        egui::FontId::proportional(11.5),
        DARK.text,
    );
    painter.hline(
        left.x + STAR_WIDTH..=rect.right(),
        left.y,
        (1.0, DARK.border),
    );

    let step = (WIDTH - STAR_WIDTH) / ORBITS as f32;
    let mut clicked = None;
    for (orbit, planet) in (1..).zip(&star.orbits) {
        let at = left + vec2(STAR_WIDTH + (orbit as f32 - 0.5) * step, 0.0);
        let Some(planet) = planet else {
            painter.circle_filled(at, 1.3, DARK.weak_text);
            continue;
        };
        paint_planet(painter, planet, at);

        let place = OrbitPlace { star: index, orbit };
        let title = format!("{place} {}", planet.name);
        let tip = format!(
            "{}: {}\nHabitability {}, {}",
            title.trim_end(),
            planet.kind.label(),
            planet.habitability,
            counted(planet.deposits.len(), "deposit")
        );
        let area = egui::Rect::from_center_size(at, vec2(step, rect.height()));
        let response = ui.interact(area, ui.id().with((index, orbit)), Sense::click());
        if response.named(&tip).tip(&tip).clicked() {
            clicked = Some(place);
        }
    }
    clicked
}

fn paint_planet(painter: &egui::Painter, planet: &Planet, at: egui::Pos2) {
    let fill = colour(planet.kind.rgb());
    if planet.kind == PlanetKind::AsteroidBelt {
        for (x, y) in [(-1.5, -5.0), (1.5, -1.7), (-1.5, 1.7), (1.5, 5.0)] {
            painter.circle_filled(at + vec2(x, y), 1.5, fill);
        }
    } else {
        painter.circle_filled(at, 0.66 * planet.kind.drawn_radius(), fill);
    }
}
