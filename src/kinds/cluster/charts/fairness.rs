//! The chart of the Starts page, which compares the players' starts.

use egui::Ui;
use egui_plot::GridMark;

use super::bars::named_bars;
use super::title_ui;
use crate::formats::cluster::fairness::{Measure, PlayerStart};
use crate::kinds::cluster::focus::ClusterFocus;
use crate::kinds::cluster::form::MEASURES;
use crate::kinds::cluster::world::World;
use crate::ui::{chart, theme};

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

pub fn show(ui: &mut Ui, world: &World, focus: &mut ClusterFocus) {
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
