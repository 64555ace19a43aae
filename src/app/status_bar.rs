//! The bottom line: the count of problems, exports under way, and what the document is.

use egui::{Align, Button, Color32, Label, Layout, RichText, Ui};

use super::action::Action;
use super::document::Tab;
use super::exports::RunningExports;
use crate::base::syntax::{Diagnostic, Severity};
use crate::formats::resource_pack::ids::PackPath;
use crate::formats::resource_pack::mcmeta;
use crate::ui::{Described, icons, theme};
use crate::workspace::Document;

pub fn status_bar_ui(
    ui: &mut Ui,
    document: Option<&Document>,
    tab: Option<&Tab>,
    exports: &RunningExports,
) -> Option<Action> {
    let mut action = None;
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    ui.horizontal(|ui| {
        if let Some(document) = document
            && let Some(tab) = tab
            && problem_counts_ui(ui, document, &tab.problems(document))
        {
            action = Some(Action::ToggleProblems);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            exports.progress_ui(ui);
            let text = match document {
                Some(document) => description(document),
                None if crate::ui::takes_drops(ui.ctx()) => {
                    "Drop a file, folder, zip or jar anywhere to open it".to_owned()
                }
                None => String::new(),
            };
            ui.add(Label::new(RichText::new(text).weak()).truncate());
        });
    });
    action
}

/// Returns whether a count was clicked.
fn problem_counts_ui(ui: &mut Ui, document: &Document, problems: &[Diagnostic]) -> bool {
    let palette = theme::palette(ui);
    let reading = document.reading();
    if problems.is_empty() {
        let is_mcmeta = document
            .path()
            .is_some_and(|path| path.ends_with(mcmeta::FILE_NAME));
        if reading.kind.is_none() && !is_mcmeta {
            let text = RichText::new(format!("{} Not checked", icons::QUESTION));
            ui.label(text.color(palette.weak_text))
                .named("Not checked")
                .tip("Starwright does not know this kind of file, so it has examined only the syntax");
            return false;
        }
        return count_ui(ui, icons::CHECK_CIRCLE, palette.good, "No problems");
    }

    let mut is_clicked = false;
    for severity in Severity::WORST_FIRST {
        let count = problems.iter().filter(|it| it.severity == severity).count();
        if count > 0 {
            let (icon, colour) = palette.badge(severity);
            is_clicked |= count_ui(ui, icon, colour, &severity.counted(count));
        }
    }
    is_clicked
}

/// Returns whether it was clicked.
fn count_ui(ui: &mut Ui, icon: &str, colour: Color32, text: &str) -> bool {
    let button = Button::new(RichText::new(format!("{icon} {text}")).color(colour));
    ui.add(button.frame_when_inactive(false))
        .named(text)
        .tip("Show or hide the list of problems (Ctrl+J)")
        .clicked()
}

/// The document's kind, and its id or else its path.
fn description(document: &Document) -> String {
    let kind = document.reading().kind;
    let title = kind.map_or("Text", |kind| kind.about().title);
    let Some(path) = document.path() else {
        return format!("{title} · not saved yet");
    };
    match PackPath::of(path).and_then(|in_pack| in_pack.id()) {
        Some((_, id)) => format!("{title} · {id}"),
        None => format!("{title} · {}", path.display()),
    }
}
