//! Small pieces that keep every panel alike.

mod choices;
mod sections;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, Color32, ComboBox, Frame, InnerResponse, Label, Layout, Margin, Response,
    RichText, Ui, WidgetText, vec2,
};

pub use self::choices::{pages, segmented, toggle};
pub use self::sections::{bold, caret_ui, folded_section, heading_with, section, section_with};
use super::theme::{self, GAP, ROUNDING, ROW_HEIGHT, VALUE_WIDTH};
use super::{ROW_END, focused_within, icons};
use crate::base::syntax::Severity;

const LABEL_WIDTH: f32 = 132.0;

pub trait Described {
    /// Gives a control the name that screen readers and tests find it by.
    fn named(self, name: &str) -> Self;
    /// What a screen reader says after the name.
    fn described(self, text: &str) -> Self;

    /// A tooltip, shown on a disabled control too, and the control's description.
    fn tip(self, text: &str) -> Self;

    /// The same, for a tooltip that shows more than its `summary`.
    fn tip_ui(self, summary: &str, contents: impl Fn(&mut Ui)) -> Self;
}

impl Described for Response {
    fn named(self, name: &str) -> Self {
        self.ctx
            .accesskit_node_builder(self.id, |node| node.set_label(name));
        self
    }

    fn described(self, text: &str) -> Self {
        self.ctx
            .accesskit_node_builder(self.id, |node| node.set_description(text));
        self
    }

    fn tip(self, text: &str) -> Self {
        self.described(text)
            .on_hover_text(text)
            .on_disabled_hover_text(text)
    }

    fn tip_ui(self, summary: &str, contents: impl Fn(&mut Ui)) -> Self {
        self.described(summary)
            .on_hover_ui(&contents)
            .on_disabled_hover_ui(&contents)
    }
}

/// Tells screen readers that `ui` holds a dialog, and what to say when it opens.
pub fn mark_as_dialog(ui: &Ui, title: &str, text: &str) {
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
        node.set_role(egui::accesskit::Role::Dialog);
        node.set_modal();
        node.set_label(title);
        node.set_description(text);
    });
}

/// A frameless button whose name is also its tooltip.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    bare_icon_button(ui, icon.into()).named(name).tip(name)
}

/// `icon_button`, for a caller that gives it a colour, a name and a tooltip.
pub(super) fn bare_icon_button(ui: &mut Ui, icon: RichText) -> Response {
    let button = Button::new(icon.size(15.0)).frame_when_inactive(false);
    ui.scope(|ui| {
        // It is no higher than other controls, so a row keeps its height as one comes and goes.
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        ui.add(button)
    })
    .inner
}

/// A button with an icon. Screen readers get only the label.
pub fn button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> Response {
    ui.button(format!("{icon}  {label}")).named(label).tip(tip)
}

/// Asks for another seed. It is as wide as the column of values, where a form's row has it.
pub fn reroll_button(ui: &mut Ui, name: &str, tip: &str) -> Response {
    let text = format!("{}  Reroll", icons::DICE_FIVE);
    let size = vec2(VALUE_WIDTH, ui.spacing().interact_size.y);
    ui.add_sized(size, Button::new(text)).named(name).tip(tip)
}

/// The room in a row between here and the column of values.
pub fn room_before_values(ui: &Ui) -> f32 {
    (ui.available_width() - ROW_END - VALUE_WIDTH - ui.spacing().item_spacing.x).max(0.0)
}

/// Makes the next `count` boxes equally wide, so that the last ends where the column of values does.
pub fn share_row(ui: &mut Ui, count: usize) {
    let gaps = ui.spacing().item_spacing.x * (count - 1) as f32;
    ui.spacing_mut().interact_size.x = (ui.available_width() - ROW_END - gaps) / count as f32;
}

/// The one main button of the window or of a dialog, in the accent colour.
pub fn primary_button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> Response {
    let palette = theme::palette(ui);
    let text = bold(format!("{icon}  {label}")).color(palette.on_accent);
    let button = ui
        .add(Button::new(text).fill(palette.accent))
        .named(label)
        .tip(tip);
    if button.has_focus() {
        ui.painter().rect_stroke(
            button.rect,
            ROUNDING,
            (2.0, palette.strong_text),
            egui::StrokeKind::Outside,
        );
    }
    button
}

/// The mark of a problem, with its message as the tooltip.
pub fn flag(ui: &mut Ui, severity: Severity, message: &str) -> Response {
    let (icon, colour) = theme::palette(ui).badge(severity);
    ui.label(RichText::new(icon).size(16.0).color(colour))
        .named(message)
        .tip(message)
}

/// A line of a list. Returns whether it was newly chosen.
pub fn choice(ui: &mut Ui, is_chosen: bool, label: impl Into<WidgetText>, tip: &str) -> bool {
    ui.selectable_label(is_chosen, label).tip(tip).clicked() && !is_chosen
}

/// A drop-down list of values, each shown as `label_of` gives it.
pub fn list<T: PartialEq + Copy, Text: Into<WidgetText>>(
    ui: &mut Ui,
    name: &str,
    tip: &str,
    chosen: &mut T,
    choices: impl IntoIterator<Item = T>,
    label_of: impl Fn(T) -> Text,
) {
    let list = ComboBox::from_id_salt(name).selected_text(label_of(*chosen));
    let list = list.width(120.0).show_ui(ui, |ui| {
        for value in choices {
            if choice(ui, value == *chosen, label_of(value), tip) {
                *chosen = value;
            }
        }
    });
    list.response.named(name).tip(tip);
}

/// A label in a column of its own, then controls in the rest of the line.
pub fn row<R>(ui: &mut Ui, label: &str, tip: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        let size = vec2(
            LABEL_WIDTH.min(ui.available_width() * 0.36),
            ROW_HEIGHT - 2.0,
        );
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            let label = ui.add(Label::new(label).truncate());
            if !tip.is_empty() {
                label.tip(tip);
            }
        });
        controls(ui)
    });
    // Tabbing into a row that is out of sight scrolls to it.
    if focused_within(ui, line.response.rect).is_some_and(|control| control.gained_focus()) {
        line.response.scroll_to_me(None);
    }
    line.inner
}

/// Quiet text that explains, wrapped to the panel.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap())
}

/// A message, with the words that it puts in backticks shown as code.
pub fn message(ui: &Ui, text: &str) -> WidgetText {
    let mut job = egui::text::LayoutJob::default();
    for (index, piece) in text.split('`').enumerate() {
        let mut piece = RichText::new(piece);
        let is_in_backticks = index % 2 == 1;
        if is_in_backticks {
            piece = piece.monospace().color(theme::palette(ui).accent);
        }
        piece.append_to(
            &mut job,
            ui.style(),
            egui::FontSelection::Default,
            Align::Center,
        );
    }
    job.into()
}

/// A raised box round a group of controls.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    card_with_margin(ui, Margin::same(8), contents)
}

/// A card for a form's rows. They reach its right edge, so that their values line up with those of
/// the rows outside it.
pub fn rows_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    // This takes back the width of the outline too.
    let margin = Margin {
        right: -1,
        ..Margin::same(8)
    };
    card_with_margin(ui, margin, contents)
}

fn card_with_margin<R>(
    ui: &mut Ui,
    margin: Margin,
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let palette = theme::palette(ui);
    let frame = Frame::new()
        .fill(palette.raised)
        .stroke((1.0, palette.border));
    frame
        .corner_radius(ROUNDING + 2)
        .inner_margin(margin)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui)
        })
}

/// The background of a message.
pub fn tint(ui: &Ui, severity: Severity) -> Color32 {
    // The dark theme's bright colours make the cleaner tint, on either background.
    let (_, bright) = theme::DARK.badge(severity);
    bright.gamma_multiply(if ui.visuals().dark_mode { 0.13 } else { 0.22 })
}

/// A tinted message, with room for buttons beneath it.
pub fn callout<R>(
    ui: &mut Ui,
    severity: Severity,
    text: impl Into<WidgetText>,
    buttons: impl FnOnce(&mut Ui) -> R,
) -> R {
    let (icon, colour) = theme::palette(ui).badge(severity);
    let frame = Frame::new()
        .fill(tint(ui, severity))
        .corner_radius(ROUNDING)
        .inner_margin(8.0);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        let line = ui.horizontal_top(|ui| {
            ui.label(RichText::new(icon).color(colour).size(16.0));
            let body = ui.vertical(|ui| {
                ui.add(Label::new(text).wrap());
                // A button's usual colour is too near that of a hint's tint.
                ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::palette(ui).thumb;
                buttons(ui)
            });
            body.inner
        });
        line.inner
    });
    shown.inner
}

/// Says what to do next where there is nothing to show.
pub fn empty_state<R>(
    ui: &mut Ui,
    icon: &str,
    text: &str,
    buttons: impl FnOnce(&mut Ui) -> R,
) -> R {
    let shown = ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.3).min(160.0));
        ui.label(RichText::new(icon).size(34.0).weak());
        ui.set_max_width(ui.available_width().min(380.0));
        ui.add(Label::new(RichText::new(text).weak()).wrap());
        ui.add_space(GAP);
        buttons(ui)
    });
    shown.inner
}

/// Selects as many characters at the start of a text box as `text` has.
pub fn select_start(ctx: &egui::Context, id: egui::Id, text: &str) {
    let mut state = egui::TextEdit::load_state(ctx, id).unwrap_or_default();
    let start = CCursorRange::two(CCursor::default(), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(start));
    state.store(ctx, id);
}
