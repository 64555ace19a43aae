//! The charts beneath the picture: the histogram, and beside it one other.

mod bars;
mod boxes;
mod distances;
mod distribution;
mod histogram;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use egui::{Align, Layout, PointerButton, Pos2, Response, Ui, UiBuilder};
use egui_plot::{Plot, PlotTransform};

use super::InfoModel;
use super::rows::Rows;
use super::share_box::{SHARE, share_box_ui};
use crate::base::text::grouped;
use crate::formats::stellar_view::info::PointKind;
use crate::formats::stellar_view::view::Rendering;
use crate::kinds::controls::switch_ui;
use crate::ui::theme::{GAP, colour};
use crate::ui::{ByAddress, Described, Job, chart, icons, widgets};
use bars::Scale;
use boxes::BoxChart;
use distances::DistanceChart;
use distribution::{Bins, Distribution};
use histogram::Histogram;

/// Of a longer list, the charts show this many types, following the table.
const MOST_TYPES: usize = 128;
/// With less width than this, in points, the histogram takes turns with the other charts.
const SIDE_BY_SIDE_WIDTH: f32 = 620.0;
const HISTOGRAM_PART: f32 = 0.58;

#[derive(Clone, Copy, Default, PartialEq)]
enum InfoChart {
    #[default]
    Histogram,
    Boxes,
    Distance,
    Size,
    Brightness,
}

#[derive(Default)]
pub struct Charts {
    chosen: InfoChart,
    counts_field: bool,
    histogram: Histogram,
    boxes: BoxChart,
    distances: DistanceChart,
    distribution: Job<(ByAddress<InfoModel>, Option<ByAddress<Rendering>>), Distribution>,
}

/// What the charts are drawn from, besides the rows.
pub struct ChartSources<'a> {
    pub model: &'a Arc<InfoModel>,
    pub rendering: Option<&'a Arc<Rendering>>,
    /// The first row that the table shows.
    pub first_row: usize,
}

impl Charts {
    pub fn show(&mut self, ui: &mut Ui, rows: &mut Rows, sources: &ChartSources) {
        rows.marks.pointed_in_chart = None;
        let whole = ui.available_rect_before_wrap();
        if rows.types().is_empty() {
            widgets::note(ui, "The charts appear once there is a type.");
        } else if whole.width() < SIDE_BY_SIDE_WIDTH {
            ui.horizontal(|ui| {
                self.chooser_ui(ui, rows.info().point_kind, true);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.switches_ui(ui)
                });
            });
            self.chart_ui(ui, self.chosen, rows, sources);
        } else {
            if self.chosen == InfoChart::Histogram {
                self.chosen = InfoChart::Boxes;
            }
            let (left, right) = whole.split_left_right_at_fraction(HISTOGRAM_PART);
            ui.scope_builder(
                UiBuilder::new().max_rect(left.with_max_x(left.right() - GAP)),
                |ui| {
                    self.histogram_header_ui(ui, rows);
                    self.chart_ui(ui, InfoChart::Histogram, rows, sources);
                },
            );
            ui.scope_builder(
                UiBuilder::new().max_rect(right.with_min_x(right.left() + GAP)),
                |ui| {
                    ui.horizontal(|ui| self.chooser_ui(ui, rows.info().point_kind, false));
                    self.chart_ui(ui, self.chosen, rows, sources);
                },
            );
        }
        ui.take_available_space();
    }

    fn chooser_ui(&mut self, ui: &mut Ui, point_kind: PointKind, offers_histogram: bool) {
        let mut charts = Vec::new();
        if offers_histogram {
            charts.push((
                InfoChart::Histogram,
                "Shares",
                "How often each type is drawn",
            ));
        }
        charts.push((
            InfoChart::Boxes,
            "Boxes",
            "Size against brightness. Drag a box or its edges",
        ));
        if point_kind == PointKind::Stars {
            charts.push((
                InfoChart::Distance,
                "Distance",
                "How far each type is seen. Drag it into another level of detail",
            ));
        }
        charts.push((InfoChart::Size, "Size", "How sizes are spread in the game"));
        charts.push((
            InfoChart::Brightness,
            "Brightness",
            "How brightness is spread in the game",
        ));
        widgets::segmented(ui, &mut self.chosen, &charts);
    }

    /// The selected bars' share and lock, or else a word on how the histogram works.
    fn histogram_header_ui(&mut self, ui: &mut Ui, rows: &mut Rows) {
        ui.horizontal(|ui| {
            ui.label(widgets::bold("Shares"));
            if let Some(row) = rows.only_selected() {
                ui.weak(format!("Type {}", row + 1));
                share_box_ui(ui, &SHARE.unit("%"), row, rows);
            }
            let selected = rows.selected();
            if !selected.is_empty() {
                let mut is_locked = selected.is_subset(&rows.marks.locked);
                let tip = "A locked type keeps its share while the others change";
                switch_ui(
                    ui,
                    &mut is_locked,
                    icons::LOCK_SIMPLE,
                    "Lock the share",
                    tip,
                );
                if is_locked != selected.is_subset(&rows.marks.locked) {
                    rows.marks.toggle_locks(&selected);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.switches_ui(ui);
                if selected.is_empty() {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let hint = egui::RichText::new("Drag a bar, or sweep across")
                            .small()
                            .weak();
                        ui.add(egui::Label::new(hint).truncate());
                    });
                }
            });
        });
    }

    /// Drawn from right to left.
    fn switches_ui(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.counts_field, "Count")
            .tip("Count the points of the previewed field, instead of going by the odds");
        let mut is_logarithmic = self.histogram.scale == Scale::Logarithmic;
        ui.checkbox(&mut is_logarithmic, "Log")
            .tip("A logarithmic scale, which shows rare types");
        self.histogram.scale = if is_logarithmic {
            Scale::Logarithmic
        } else {
            Scale::Linear
        };
    }

    fn chart_ui(&mut self, ui: &mut Ui, chart: InfoChart, rows: &mut Rows, sources: &ChartSources) {
        match chart {
            InfoChart::Histogram => {
                let counted = if self.counts_field {
                    self.distribution(ui, sources)
                } else {
                    None
                };
                let counts = counted.as_ref().map(|counted| &counted.by_type[..]);
                self.histogram.show(ui, rows, sources.first_row, counts);
            }
            InfoChart::Boxes => self.boxes.show(ui, rows, sources.first_row),
            InfoChart::Distance => self.distances.show(ui, rows, sources.first_row),
            InfoChart::Size => {
                if let Some(found) = self.distribution(ui, sources) {
                    bins_ui(ui, "Size chart", &found.sizes, found.is_counted);
                }
            }
            InfoChart::Brightness => {
                if let Some(found) = self.distribution(ui, sources) {
                    bins_ui(ui, "Brightness chart", &found.brightness, found.is_counted);
                }
            }
        }
    }

    fn distribution(&mut self, ui: &Ui, sources: &ChartSources) -> Option<Arc<Distribution>> {
        let model = ByAddress(sources.model.clone());
        let info = sources.model.info.clone();
        if !self.counts_field {
            self.distribution
                .request(ui.ctx(), (model, None), move |_| {
                    Ok(Distribution::expected(&info))
                });
        } else if let Some(rendering) = sources.rendering.cloned()
            // The preview is drawn after the charts, so just after an edit it is one step behind.
            && rendering.field.uses(&info)
        {
            let key = (model, Some(ByAddress(rendering.clone())));
            self.distribution.request(ui.ctx(), key, move |_| {
                Ok(Distribution::counted(&info, &rendering.points))
            });
        }
        let latest = self.distribution.poll(ui.ctx()).cloned();
        latest.filter(|found| found.is_counted == self.counts_field)
    }
}

fn shown_rows(count: usize, first_row: usize) -> Range<usize> {
    let start = first_row.min(count.saturating_sub(MOST_TYPES));
    start..count.min(start + MOST_TYPES)
}

/// Where the present drag with the main button began, and where it has got to.
fn drag_ends(ui: &Ui, chart: &Response) -> Option<(Pos2, Pos2)> {
    if !chart.dragged_by(PointerButton::Primary) {
        return None;
    }
    let origin = ui.input(|input| input.pointer.press_origin())?;
    Some((origin, chart.interact_pointer_pos()?))
}

/// Shows a chart's axes and grid over fixed bounds, for its caller to paint in.
fn frame_of(
    ui: &mut Ui,
    name: &str,
    plot: Plot,
    across: RangeInclusive<f64>,
    upward: RangeInclusive<f64>,
) -> (Response, PlotTransform) {
    let shown = chart::show(ui, name, plot.show_x(false).show_y(false), |plot| {
        plot.set_plot_bounds_x(across);
        plot.set_plot_bounds_y(upward);
    });
    (shown.response, shown.transform)
}

fn bins_ui(ui: &mut Ui, name: &str, bins: &Bins, is_counted: bool) {
    let bars = bins
        .iter()
        .map(|(middle, amount, rgb)| (middle, amount, colour(rgb)));
    chart::bins_ui(ui, name, bars, (bins.width, ""), move |amount| {
        if is_counted {
            grouped(amount.round())
        } else {
            chart::percent_text(amount)
        }
    });
}
