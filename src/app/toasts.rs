//! Short messages that need no answer.

use egui::{Align, Align2, Label, Layout, RichText, Ui};
use egui_toast::{Toast, ToastKind, ToastOptions, Toasts};

use super::App;
use crate::syntax::Severity;
use crate::ui::Described;
use crate::ui::theme::{self, GAP};

impl App {
    pub(super) fn notify(&mut self, severity: Severity, text: impl ToString) {
        let (kind, seconds) = match severity {
            Severity::Error => (ToastKind::Error, 12.0),
            Severity::Warning => (ToastKind::Warning, 12.0),
            Severity::Hint => (ToastKind::Info, 4.0),
        };
        self.toasts.add(
            Toast::new()
                .kind(kind)
                .text(text.to_string())
                .options(ToastOptions::default().duration_in_seconds(seconds)),
        );
        self.ctx.request_repaint();
    }

    /// The value, or `None` with the failure shown to the user.
    pub(super) fn reported<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.notify(Severity::Error, error)).ok()
    }
}

pub fn toasts() -> Toasts {
    let kinds = [
        (ToastKind::Info, Severity::Hint),
        (ToastKind::Warning, Severity::Warning),
        (ToastKind::Error, Severity::Error),
    ];
    let toasts = Toasts::new()
        .anchor(Align2::RIGHT_BOTTOM, [-GAP, -4.0 * GAP])
        .direction(egui::Direction::BottomUp);
    kinds.into_iter().fold(toasts, |toasts, (kind, severity)| {
        toasts.custom_contents(kind, move |ui: &mut Ui, toast: &mut Toast| {
            toast_ui(ui, toast, severity)
        })
    })
}

fn toast_ui(ui: &mut Ui, toast: &mut Toast, severity: Severity) -> egui::Response {
    let (icon, colour) = theme::palette(ui).badge(severity);
    let shown = egui::Frame::popup(ui.style()).inner_margin(GAP).show(ui, |ui| {
        ui.set_max_width(420.0);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.label(RichText::new(icon).size(16.0).color(colour));
            ui.add(Label::new(toast.text.clone()).wrap());
        });
    });
    if shown.response.interact(egui::Sense::CLICK).named("Dismiss").clicked() {
        toast.close();
    }
    shown.response
}
