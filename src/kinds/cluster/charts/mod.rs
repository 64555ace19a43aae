//! The charts beneath the form, which follow its page.

mod bars;
mod fairness;

use bars::{BarDrag, CountBar, counts_ui, named_bars};
use egui::{RichText, Ui};

use super::focus::ClusterFocus;
use super::form::ClusterPage;
use super::world::World;
use crate::base::text::grouped;
use crate::formats::cluster::document::{ClusterDocument, ClusterFile, PlanetRolls, kind_weight};
use crate::formats::cluster::survey::ClusterSurvey;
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
        ClusterPage::Starts => fairness::show(ui, world, focus),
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
