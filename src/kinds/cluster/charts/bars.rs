//! Bars that count things, each with its figure above it and its name beneath. One can be dragged.

use egui::{Align2, Color32, FontId, Response, Ui, vec2};
use egui_plot::{Bar, BarChart, PlotPoint, PlotTransform};

use crate::base::text::grouped;
use crate::formats::cluster::survey::amount;
use crate::ui::{chart, theme};

/// One bar of a chart of counts.
pub struct CountBar {
    /// Its name in the tooltip.
    pub label: &'static str,
    /// The short name that stands beneath it.
    pub tick: &'static str,
    pub count: u64,
    pub colour: Color32,
}

pub struct BarDrag {
    /// The index of the bar that the drag began on.
    pub bar: usize,
    /// The count that the pointer is level with.
    pub height: f64,
}

/// Each bar's name is its tooltip.
pub fn named_bars(name: &str, bars: Vec<Bar>) -> BarChart {
    BarChart::new(name, bars).element_formatter(Box::new(|bar, _| bar.name.clone()))
}

pub fn counts_ui(ui: &mut Ui, name: &str, bars: &[CountBar]) -> Option<BarDrag> {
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
