//! The charts beneath the form, which follow its page.

use egui::{Align2, Color32, FontId, Response, RichText, Ui, vec2};
use egui_plot::{Bar, BarChart, GridMark, PlotPoint, PlotTransform};

use super::focus::ClusterFocus;
use super::form::{ClusterPage, MEASURES};
use super::world::World;
use crate::base::text::grouped;
use crate::formats::cluster::document::{ClusterDocument, ClusterFile, PlanetRolls, kind_weight};
use crate::formats::cluster::fairness::{Measure, PlayerStart};
use crate::formats::cluster::survey::{ClusterSurvey, amount};
use crate::formats::cluster::{PlanetKind, Position, Resource};
use crate::kinds::EditorContext;
use crate::ui::theme::colour;
use crate::ui::{Described, chart, theme};

const KIND_TICKS: [&str; 5] = ["Earth", "Rock", "Belt", "Gas", "Ice"];
const RESOURCE_TICKS: [&str; 4] = ["Gold", "Fuel", "Metal", "Non-m."];

pub fn show(
    ui: &mut Ui,
    document: &ClusterDocument,
    world: &World,
    focus: &mut ClusterFocus,
    cx: &mut EditorContext,
) {
    ui.spacing_mut().item_spacing.x = 2.0 * theme::GAP;
    match focus.page {
        ClusterPage::Starts => fairness_ui(ui, world, focus),
        ClusterPage::Planets => ui.columns_const(|[left, right]| {
            if let Some(drag) = kinds_ui(left, &world.analysis.total, "Planets (drag a bar)")
                && let Some(&kind) = PlanetKind::ALL.get(drag.bar)
            {
                let share = drag.height / world.analysis.total.planet_total().max(1) as f64;
                set_share(document, kind, share, cx);
            }
            resources_ui(right, "Deposits", world.analysis.total.deposits);
        }),
        _ => ui.columns_const(|[left, right]| {
            density_ui(left, world);
            multiples_ui(right, world);
        }),
    }
}

/// One bar of a chart of counts.
struct CountBar {
    /// Its name in the tooltip.
    label: &'static str,
    /// The short name that stands beneath it.
    tick: &'static str,
    count: u64,
    colour: Color32,
}

struct BarDrag {
    /// The index of the bar that the drag began on.
    bar: usize,
    /// The count that the pointer is level with.
    height: f64,
}

/// Each bar's name is its tooltip.
fn named_bars(name: &str, bars: Vec<Bar>) -> BarChart {
    BarChart::new(name, bars).element_formatter(Box::new(|bar, _| bar.name.clone()))
}

fn title_ui(ui: &mut Ui, title: &str, tip: &str) {
    ui.add(egui::Label::new(RichText::new(title).small().weak()).truncate())
        .tip(tip);
}

/// Divides the ball into shells, and compares the systems in each with its share of the volume.
fn density_ui(ui: &mut Ui, world: &World) {
    let title = "Density by radius (ly)";
    title_ui(
        ui,
        title,
        "Systems in each shell for its volume, where 1 is the cluster's mean.",
    );
    let systems = &world.cluster.systems;
    let radius = world.scenery.lights.radius_ly;
    let shells = (radius as usize / 2).clamp(2, 12);
    let width = f64::from(radius) / shells as f64;
    let mut counts = vec![0_u32; shells];
    for system in systems {
        let shell = (system.position.distance_ly(Position::ORIGIN) / width) as usize;
        counts[shell.min(shells - 1)] += 1;
    }
    let bars = counts.into_iter().enumerate().map(|(shell, count)| {
        let volume = ((shell + 1).pow(3) - shell.pow(3)) as f64 / shells.pow(3) as f64;
        let density = f64::from(count) / systems.len().max(1) as f64 / volume;
        let from = shell as f64 * width;
        let to = (shell + 1) as f64 * width;
        chart::bar(
            ui,
            from.midpoint(to),
            density,
            0.88 * width,
            theme::palette(ui).accent,
        )
        .name(format!(
            "{from:.0} to {to:.0} ly: {} systems\n{density:.2} of the mean density",
            grouped(count)
        ))
    });
    let bars = named_bars(title, bars.collect());
    chart::show(ui, title, chart::plot(ui, title), |plot| {
        plot.bar_chart(bars)
    });
}

fn multiples_ui(ui: &mut Ui, world: &World) {
    let title = "Systems by number of stars";
    title_ui(
        ui,
        title,
        "Systems near the centre are likelier to have several stars.",
    );
    let contrast = theme::palette(ui).contrast_fill;
    let mut bars = [
        ("Single", "1"),
        ("Double", "2"),
        ("Triple", "3"),
        ("Quadruple", "4"),
    ]
    .map(|(label, tick)| CountBar {
        label,
        tick,
        count: 0,
        colour: contrast,
    });
    for system in &world.cluster.systems {
        bars[system.star_count - 1].count += 1;
    }
    counts_ui(ui, title, &bars);
}

fn kinds_ui(ui: &mut Ui, survey: &ClusterSurvey, title: &str) -> Option<BarDrag> {
    title_ui(
        ui,
        title,
        "The planets as rolled, after the limits on Earth-like planets and gas giants.",
    );
    let bars = PlanetKind::ALL.map(|kind| CountBar {
        label: kind.label(),
        tick: KIND_TICKS[kind as usize],
        count: survey.planets[kind as usize],
        colour: colour(kind.rgb()),
    });
    counts_ui(ui, title, &bars)
}

/// Gives a kind the weight that makes it this share of the rolls.
fn set_share(document: &ClusterDocument, kind: PlanetKind, share: f64, cx: &mut EditorContext) {
    let weights = document.design.chances.kind_weights;
    let old = weights[kind as usize];
    let share = share.clamp(0.0, 0.9);
    let others = weights.iter().sum::<u32>() - old;
    let new = (f64::from(others) * share / (1.0 - share)).round().min(1e6) as u32;
    if new != old && others > 0 {
        let planets = cx.form.root().field(&ClusterFile::FIELDS.planets);
        let weight = planets
            .field(&PlanetRolls::FIELDS.weights)
            .field(&kind_weight(kind));
        cx.form.edit("Change weight", [weight.set(new)]);
    }
}

fn resources_ui(ui: &mut Ui, title: &str, amounts: [u64; 4]) {
    title_ui(ui, title, "Gold, fuel, metallics and non-metallics.");
    let bars = Resource::ALL.map(|resource| CountBar {
        label: resource.label(),
        tick: RESOURCE_TICKS[resource as usize],
        count: amounts[resource as usize],
        colour: colour(resource.rgb()),
    });
    counts_ui(ui, title, &bars);
}

fn counts_ui(ui: &mut Ui, name: &str, bars: &[CountBar]) -> Option<BarDrag> {
    let drawn = (0..).zip(bars).map(|(at, bar)| {
        chart::bar(ui, f64::from(at), bar.count as f64, 0.8, bar.colour).name(format!(
            "{}\n{}",
            bar.label,
            grouped(bar.count)
        ))
    });
    let drawn = named_bars(name, drawn.collect());

    // The figures stand on the bars and the names beneath them, inside the plot's own area.
    let tallest = bars.iter().map(|bar| bar.count).fold(1, u64::max) as f64;
    let plot = chart::plot(ui, name)
        .show_axes(false)
        .show_grid(false)
        .include_y(-0.14 * tallest)
        .include_y(1.1 * tallest);
    let shown = chart::show(ui, name, plot, |plot| plot.bar_chart(drawn));

    let font = FontId::proportional(11.0);
    let palette = theme::palette(ui);
    for (at, bar) in (0..).zip(bars) {
        let foot = shown
            .transform
            .position_from_point(&PlotPoint::new(at, 0.0))
            + vec2(0.0, 2.0);
        let top = shown
            .transform
            .position_from_point(&PlotPoint::new(at, bar.count as f64));
        let painter = ui.painter();
        painter.text(
            foot,
            Align2::CENTER_TOP,
            bar.tick,
            font.clone(),
            palette.text,
        );
        painter.text(
            top,
            Align2::CENTER_BOTTOM,
            amount(bar.count),
            font.clone(),
            palette.weak_text,
        );
    }
    bar_drag(ui, &shown.response, shown.transform)
}

/// A drag is measured on the scale that the chart had at its start, since the chart rescales as
/// the bar moves.
fn bar_drag(ui: &Ui, response: &Response, scale_now: PlotTransform) -> Option<BarDrag> {
    if response.drag_started() {
        ui.data_mut(|data| data.insert_temp(response.id, scale_now));
    }
    if !response.dragged() {
        return None;
    }
    let scale: PlotTransform = ui.data(|data| data.get_temp(response.id))?;
    let start = scale.value_from_position(ui.input(|input| input.pointer.press_origin())?);
    let now = scale.value_from_position(response.interact_pointer_pos()?);
    Some(BarDrag {
        bar: start.x.round() as usize,
        height: now.y,
    })
}

/// The players' numbers along the axis, thinned so that they do not touch.
fn player_marks(starts: &[PlayerStart]) -> Vec<GridMark> {
    let every = starts.len().div_ceil(16).max(1);
    let marked = starts.iter().step_by(every);
    marked
        .map(|start| GridMark {
            value: start.player as f64,
            step_size: 1000.0,
        })
        .collect()
}

fn fairness_ui(ui: &mut Ui, world: &World, focus: &mut ClusterFocus) {
    let title = "Each start, in % of the best";
    let palette = theme::palette(ui);
    let colours = [palette.accent, palette.good, palette.contrast_fill];
    ui.horizontal(|ui| {
        title_ui(
            ui,
            "% of the best:",
            "In a fair cluster all bars are nearly full. Click one to see its home.",
        );
        chart::legend_ui(ui, MEASURES.into_iter().zip(colours));
    });
    let starts = &world.analysis.starts;
    let mut bars = Vec::new();
    for (index, measure) in Measure::ALL.into_iter().enumerate() {
        let best = starts
            .iter()
            .map(|start| measure.of(start))
            .fold(1e-9, f64::max);
        bars.extend(starts.iter().map(|start| {
            let player = start.player;
            let percent = 100.0 * measure.of(start) / best;
            let at = player as f64 + 0.27 * (index as f64 - 1.0);
            chart::bar(ui, at, percent, 0.24, colours[index]).name(format!(
                "Player {player}\n{}: {percent:.0}% of the best",
                MEASURES[index].0
            ))
        }));
    }
    let bars = named_bars(title, bars);
    let plot = chart::plot(ui, title)
        .include_y(100.0)
        .x_grid_spacer(|_| player_marks(starts));
    let shown = chart::show(ui, title, plot, |plot| {
        plot.bar_chart(bars);
        plot.pointer_coordinate()
    });
    if shown.response.clicked()
        && let Some(pointer) = shown.inner
    {
        let start = starts
            .iter()
            .find(|start| start.player as f64 == pointer.x.round());
        focus.select(start.map(|start| start.system));
    }
}
