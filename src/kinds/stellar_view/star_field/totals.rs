//! What the field costs players: its counts, beside those of the mod's Milky Way.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::base::text::grouped;
use crate::formats::stellar_view::built_in::MILKY_WAY_TOTALS;
use crate::formats::stellar_view::generator::Totals;
use crate::formats::stellar_view::info::Lod;
use crate::ui::{Described, theme};

pub const TITLE: &str = "Cost to players";
const LINE_HEIGHT: f32 = 17.0;
/// The field's own counts end this far along a line, and its bars start just after.
const COUNT_END: f32 = 122.0;
/// The room for the Milky Way's counts at the end of a line.
const USUAL_WIDTH: f32 = 48.0;
const LEVEL_INDENT: f32 = 10.0;
/// The Milky Way's mark stands this far along each bar.
const MARK: f32 = 1.0 / 3.0;

/// One of the field's counts, beside the Milky Way's.
struct Comparison {
    name: String,
    own: u64,
    usual: u64,
    tip: &'static str,
    emphasis: Emphasis,
}

enum Emphasis {
    Costly,
    Plain,
    /// It is a part of the line above.
    Part,
}

/// Whether the field has more than ten times the Milky Way's clouds, which no preset has.
pub fn is_costly(totals: Totals) -> bool {
    totals.dust_clouds > 10 * MILKY_WAY_TOTALS.dust_clouds
}

fn comparisons(totals: Totals) -> Vec<Comparison> {
    let clouds = Comparison {
        name: "Clouds".to_owned(),
        own: totals.dust_clouds,
        usual: MILKY_WAY_TOTALS.dust_clouds,
        tip: "Drawn within 10 million ly. Clouds cover much of the screen, so they are what costs \
              players frames",
        emphasis: if is_costly(totals) {
            Emphasis::Costly
        } else {
            Emphasis::Plain
        },
    };
    let stars = Comparison {
        name: "Stars".to_owned(),
        own: totals.stars(),
        usual: MILKY_WAY_TOTALS.stars(),
        tip: "Core, arms and constellations together. The Milky Way's figure leaves out its \
              constellations",
        emphasis: Emphasis::Plain,
    };
    let levels = Lod::ALL.map(|lod| Comparison {
        name: format!("LOD{}", lod.number()),
        own: totals.stars_by_lod[lod.index()],
        usual: MILKY_WAY_TOTALS.stars_by_lod[lod.index()],
        tip: lod.meaning(),
        emphasis: Emphasis::Part,
    });
    [clouds, stars].into_iter().chain(levels).collect()
}

pub fn totals_ui(ui: &mut Ui, totals: Totals) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (_, header) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
    paint_columns(
        ui,
        header,
        "This field",
        "Milky Way",
        theme::palette(ui).weak_text,
    );
    for comparison in comparisons(totals) {
        comparison.show(ui);
    }
}

impl Comparison {
    fn show(&self, ui: &mut Ui) {
        let palette = theme::palette(ui);
        let size = vec2(ui.available_width(), LINE_HEIGHT);
        let (line, response) = ui.allocate_exact_size(size, Sense::hover());
        let (indent, ink) = match self.emphasis {
            Emphasis::Part => (LEVEL_INDENT, palette.weak_text),
            Emphasis::Costly | Emphasis::Plain => (0.0, palette.text),
        };
        let name_at = line.left_center() + vec2(indent, 0.0);
        paint_text(ui, name_at, Align2::LEFT_CENTER, &self.name, ink);
        paint_columns(ui, line, &grouped(self.own), &grouped(self.usual), ink);
        self.paint_bar(ui, line);

        let label = format!("{}: {}", self.name, grouped(self.own));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &label));
        response.tip(&format!(
            "{:.1} times the Milky Way's, which the mark shows. {}",
            self.ratio(),
            self.tip
        ));
    }

    fn ratio(&self) -> f32 {
        self.own as f32 / self.usual as f32
    }

    fn paint_bar(&self, ui: &Ui, line: Rect) {
        let palette = theme::palette(ui);
        let rail = Rect::from_x_y_ranges(
            line.left() + COUNT_END + 12.0..=line.right() - USUAL_WIDTH,
            line.center().y - 3.0..=line.center().y + 3.0,
        );
        let fill = match self.emphasis {
            Emphasis::Costly => palette.warning,
            Emphasis::Plain => palette.accent,
            Emphasis::Part => palette.accent.gamma_multiply(0.55),
        };
        let filled = rail.with_max_x(rail.left() + rail.width() * (self.ratio() * MARK).min(1.0));
        let painter = ui.painter();
        painter.rect_filled(rail, 3, palette.control);
        painter.rect_filled(filled, 3, fill);
        let mark_x = rail.left() + rail.width() * MARK;
        painter.vline(mark_x, rail.y_range().expand(2.5), (1.5, palette.text));
    }
}

fn paint_columns(ui: &Ui, line: Rect, own: &str, usual: &str, own_ink: Color32) {
    let own_at = line.left_center() + vec2(COUNT_END, 0.0);
    paint_text(ui, own_at, Align2::RIGHT_CENTER, own, own_ink);
    let usual_ink = theme::palette(ui).weak_text;
    paint_text(
        ui,
        line.right_center(),
        Align2::RIGHT_CENTER,
        usual,
        usual_ink,
    );
}

fn paint_text(ui: &Ui, at: Pos2, anchor: Align2, text: &str, ink: Color32) {
    ui.painter()
        .text(at, anchor, text, FontId::proportional(12.5), ink);
}
