//! Charts that look alike in every editor.

use egui::{Color32, FocusDirection, Id, Key, RichText, Sense, Ui, WidgetInfo, WidgetType};
use egui_plot::{AxisHints, Bar, BarChart, GridInput, GridMark, Plot, PlotResponse, PlotUi};

use super::{Described, focused_within, theme};
use crate::base::digits::round_step_above;
use crate::base::text::grouped;

/// Between grid lines, in points.
const LEAST_SPACING: f32 = 20.0;

/// Marks at steps of 1, 2 or 5 times a power of ten. Powers of ten alone leave a small chart bare.
fn round_marks(input: GridInput, spread: f64) -> Vec<GridMark> {
    let Some(step_size) = round_step_above(input.base_step_size * spread) else {
        return Vec::new();
    };

    let (low, high) = input.bounds;
    let first = (low / step_size).ceil() as i64;
    let last = (high / step_size).floor() as i64;
    (first..=last)
        .take(200)
        .map(|multiple| GridMark {
            value: multiple as f64 * step_size,
            step_size,
        })
        .collect()
}

/// Labels every mark, with as many decimals as its step has.
fn labelled(axis: AxisHints) -> AxisHints {
    axis.label_spacing(10.0..=20.0).formatter(|mark, _| {
        let decimals = (-mark.step_size.log10() - 1e-6).ceil() as usize;
        if decimals == 0 {
            grouped(mark.value.round() as i64)
        } else {
            format!("{:.decimals$}", mark.value)
        }
    })
}

/// A chart that shows all its data and does not pan or zoom. It fills the height that is left,
/// unless given one.
pub fn plot<'a>(ui: &Ui, name: &str) -> Plot<'a> {
    Plot::new(name)
        .sense(Sense::CLICK | Sense::DRAG)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_crosshair(false)
        .show_background(false)
        .show_grid([false, true])
        .grid_color(theme::palette(ui).border)
        .grid_spacing(LEAST_SPACING..=2.0 * LEAST_SPACING)
        .x_grid_spacer(|input| round_marks(input, 2.4))
        .y_grid_spacer(|input| round_marks(input, 1.0))
        .custom_x_axes(vec![labelled(AxisHints::new_x())])
        .custom_y_axes(vec![labelled(AxisHints::new_y())])
        .include_y(0.0)
        .y_axis_min_width(30.0)
        .min_size(egui::vec2(60.0, 50.0))
        .set_margin_fraction(egui::vec2(0.02, 0.06))
}

/// Shows a chart under a name for screen readers. Its bars have tooltips of their own.
pub fn show<'a, R>(
    ui: &mut Ui,
    name: &str,
    plot: Plot<'a>,
    contents: impl FnOnce(&mut PlotUi<'a>) -> R + 'a,
) -> PlotResponse<R> {
    pass_focus_on(ui);
    let shown = plot.show(ui, contents);
    shown
        .response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, name));
    shown
        .response
        .clone()
        .described("A chart. Point at it for the figures");
    shown
}

/// egui_plot's axes take the focus, though no key does anything there. So when the focus is found in
/// a chart, it is sent on in the direction of the last Tab.
fn pass_focus_on(ui: &Ui) {
    let id = Id::new("tab direction");
    if ui.input(|input| input.key_pressed(Key::Tab)) {
        let direction = if ui.input(|input| input.modifiers.shift) {
            FocusDirection::Previous
        } else {
            FocusDirection::Next
        };
        ui.data_mut(|data| data.insert_temp(id, direction));
    } else if focused_within(ui, ui.available_rect_before_wrap().shrink(4.0)).is_some() {
        let direction = ui
            .data(|data| data.get_temp(id))
            .unwrap_or(FocusDirection::Next);
        ui.memory_mut(|memory| memory.move_focus(direction));
        ui.ctx().request_repaint();
    }
}

/// The name of each series in its colour, with a tooltip.
pub fn legend_ui<'a>(ui: &mut Ui, series: impl IntoIterator<Item = ((&'a str, &'a str), Color32)>) {
    for ((label, tip), colour) in series {
        ui.label(RichText::new(format!("■ {label}")).small().color(colour))
            .tip(tip);
    }
}

/// A solid bar, outlined so that a pale colour shows on a light theme.
pub fn bar(ui: &Ui, at: f64, height: f64, width: f64, colour: Color32) -> Bar {
    let outline = if ui.visuals().dark_mode { 0.0 } else { 0.6 };
    Bar::new(at, height)
        .width(width)
        .fill(colour)
        .stroke((outline, theme::palette(ui).weak_text))
}

/// A bar for each bin, given by its middle, its amount and its colour.
pub fn bins_ui(
    ui: &mut Ui,
    name: &str,
    bins: impl Iterator<Item = (f64, f64, Color32)>,
    (width, unit): (f64, &'static str),
    amount_text: impl Fn(f64) -> String + Copy + 'static,
) {
    let bars: Vec<Bar> = bins
        .map(|(middle, amount, colour)| bar(ui, middle, amount, 0.88 * width, colour))
        .collect();
    let plot = plot(ui, name)
        .show_x(false)
        .show_y(false)
        .y_axis_formatter(|mark, _| amount_text(mark.value));
    let chart = BarChart::new(name, bars.clone()).allow_hover(false);
    let shown = show(ui, name, plot, |plot| plot.bar_chart(chart));

    // egui_plot writes its own label straight over the bars, where it can be white on white.
    let Some(pointer) = shown.response.hover_pos() else {
        return;
    };
    let pointed = shown.transform.value_from_position(pointer).x;
    if let Some(bar) = bars
        .iter()
        .find(|bar| (bar.argument - pointed).abs() <= width / 2.0)
    {
        let decimals = (1.0 - width.log10()).clamp(0.0, 9.0).ceil() as usize;
        let from = bar.argument - width / 2.0;
        let to = bar.argument + width / 2.0;
        let amount = amount_text(bar.value);
        let text = format!("{from:.decimals$} to {to:.decimals$} {unit}\n{amount}");
        shown.response.on_hover_text_at_pointer(text);
    }
}

/// A percentage on an axis or in a tooltip.
pub fn percent_text(percent: f64) -> String {
    format!("{}%", (percent * 100.0).round() / 100.0)
}
