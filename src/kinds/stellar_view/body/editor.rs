//! The editor of bodies and view centres.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::SkyKind;
use super::form::BodyForm;
use super::preview::{BodyPreview, SkyOptions};
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::document::{SkyDocument, SkyFileKind};
use crate::kinds::stellar_view::textures::use_model;
use crate::kinds::{Editor, EditorContext, EditorRequest, ViewTabs, WantedFile};
use crate::workspace::Format;

#[derive(Default)]
pub struct SkyEditor {
    form: BodyForm,
    preview: BodyPreview,
}

impl Editor for SkyEditor {
    type Kind = SkyKind;

    const CHARTS_HEIGHT: f32 = 0.0;
    const DROPPED_FILES: &[WantedFile] = &[WantedFile::Logo, WantedFile::AsteroidModel];

    fn form_ui(&mut self, ui: &mut Ui, document: &Arc<SkyDocument>, cx: &mut EditorContext) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.preview.sky.placing_ui(ui, cx);
            let shown = self.preview.sky.shown();
            let in_sky = shown.and_then(|shown| shown.own_constellation(cx));
            self.form.show(ui, document.kind(), in_sky, cx);
        });
    }

    fn charts_ui(&mut self, _: &mut Ui, _: &Arc<SkyDocument>, _: &mut EditorContext) {}

    fn preview_ui(&mut self, ui: &mut Ui, document: &Arc<SkyDocument>, cx: &mut EditorContext) {
        self.preview.show(ui, document, cx);
    }

    fn picked(
        &mut self,
        wanted: WantedFile,
        path: PathBuf,
        document: &Arc<SkyDocument>,
        cx: &mut EditorContext,
    ) {
        if wanted == WantedFile::AsteroidModel {
            match document.kind() {
                SkyFileKind::Body(kind) if !kind.is_drawn_as_points() => use_model(&path, cx),
                _ => cx.request(EditorRequest::Open(path)),
            }
        } else if let SkyFileKind::ViewCenter | SkyFileKind::Body(BodyKind::Constellation) =
            document.kind()
        {
            self.preview.sky.trace_logo(path);
        } else {
            let notice = "To trace a logo, drop it on a constellation or a view centre";
            cx.request(EditorRequest::Notify(notice.to_owned()));
        }
    }

    fn options(&self, _: Option<&Format>) -> SkyOptions {
        self.preview.options()
    }

    fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        self.preview.register_views(view_tabs);
    }
}
