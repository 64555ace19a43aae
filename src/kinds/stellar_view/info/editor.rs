//! The info editor: a table of types, charts of them, and a field drawn from them.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;

use super::charts::{ChartSources, Charts};
use super::preview::InfoPreview;
use super::rows::{RowMarks, Rows};
use super::table::TypeTable;
use super::toolbar::toolbar_ui;
use super::tools::Tools;
use super::{InfoKind, InfoModel, details};
use crate::base::syntax::{Diagnostic, Severity};
use crate::base::text::grouped;
use crate::formats::stellar_view::info::fields::MAX_TYPES;
use crate::formats::stellar_view::info::{PointKind, Verdict};
use crate::kinds::{ChartsPlace, Editor, EditorContext, EditorRequest, ViewTabs, WantedFile};
use crate::ui::{icons, widgets};

#[derive(Default)]
pub struct InfoEditor {
    marks: RowMarks,
    tools: Tools,
    table: TypeTable,
    charts: Charts,
    preview: InfoPreview,
}

impl Editor for InfoEditor {
    type Kind = InfoKind;

    const CHARTS_HEIGHT: f32 = 280.0;
    const CHARTS_PLACE: ChartsPlace = ChartsPlace::BeneathPreview;
    /// The document's own kind of point decides what is made of the picture.
    const DROPPED_FILES: &[WantedFile] = &[WantedFile::Photograph(PointKind::Dust)];

    fn form_ui(&mut self, ui: &mut Ui, model: &Arc<InfoModel>, cx: &mut EditorContext) {
        let point_kind = model.info.point_kind;
        let descriptor = point_kind.descriptor();
        match model.verdict {
            Verdict::Loads => {}
            Verdict::Rejected => {
                let text = format!(
                    "The game rejects this file, so fields that use it draw {}. The preview shows \
                     it as meant.",
                    descriptor.fallback
                );
                widgets::callout(ui, Severity::Error, text, |_| {});
            }
            Verdict::PastLimit => {
                let text = format!(
                    "This file has more than {} types. Shorten it in the Source view.",
                    grouped(MAX_TYPES)
                );
                widgets::callout(ui, Severity::Error, text, |_| {});
                return;
            }
        }

        Rows::with(model, &mut self.marks, cx, |rows| {
            if self.tools.buttons_ui(ui, rows) {
                rows.cx
                    .request(EditorRequest::PickFile(WantedFile::Photograph(point_kind)));
            }
            self.tools.card_ui(ui, rows);
            ui.separator();
            toolbar_ui(ui, rows);
            if rows.types().is_empty() {
                let text = format!(
                    "No types yet. Add one for each colour of {}.",
                    descriptor.noun
                );
                widgets::empty_state(ui, icons::PALETTE, &text, |_| {});
            } else {
                self.table.show(ui, rows, details::height(rows));
                details::details_ui(ui, rows);
            }
        });
    }

    fn charts_ui(&mut self, ui: &mut Ui, model: &Arc<InfoModel>, cx: &mut EditorContext) {
        let sources = ChartSources {
            model,
            rendering: self.preview.rendering(),
            first_row: self.table.first_visible,
        };
        Rows::with(model, &mut self.marks, cx, |rows| {
            // This is done here because the charts, unlike the form, show in the Source view too.
            self.tools.follow_picture(ui, rows);
            self.charts.show(ui, rows, &sources);
        });
    }

    fn findings(&self) -> &[Diagnostic] {
        self.preview.findings()
    }

    fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        self.preview.register_views(view_tabs);
    }

    fn preview_ui(&mut self, ui: &mut Ui, model: &Arc<InfoModel>, cx: &mut EditorContext) {
        Rows::with(model, &mut self.marks, cx, |rows| {
            self.preview.show(ui, model, rows)
        });
    }

    fn picked(
        &mut self,
        _: WantedFile,
        path: PathBuf,
        model: &Arc<InfoModel>,
        _: &mut EditorContext,
    ) {
        if model.verdict != Verdict::PastLimit {
            self.tools.start_picture(path);
        }
    }
}
