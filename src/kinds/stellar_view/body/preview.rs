//! The picture of a body or a view centre, in the window and on the command line.

use std::sync::Arc;

use egui::Ui;

use crate::base::progress::Outcome;
use crate::base::scene::Picture;
use crate::base::writers::Sink;
use crate::formats::links::Links;
use crate::formats::stellar_view::document::{SkyDocument, SkyFile, SkyFileKind};
use crate::formats::stellar_view::info::PointKind;
use crate::formats::stellar_view::sky::{DomeOptions, SkySubject};
pub use crate::kinds::stellar_view::sky_picture::SkyOptions;
use crate::kinds::stellar_view::sky_picture::{DRAWS_CSV, SkyRequest};
use crate::kinds::stellar_view::sky_view::{SkyInput, SkyView};
use crate::kinds::stellar_view::trial_pack::TRIAL_PACK;
use crate::kinds::{EditorContext, ViewTabs};
use crate::workspace::{Format, Request};

pub const fn formats(kind: SkyFileKind) -> &'static [Format] {
    match kind {
        SkyFileKind::ViewCenter => &[DRAWS_CSV, TRIAL_PACK],
        SkyFileKind::Body(_) => &[],
    }
}

pub fn picture(document: &SkyDocument, request: &Request<SkyOptions>) -> Outcome<Picture> {
    sky_request(document, request).picture(&DomeOptions::default())
}

pub fn thumbnail(document: &SkyDocument, request: &Request<SkyOptions>) -> Outcome<Picture> {
    let mut request = sky_request(document, request);
    request.subject.has_scenery = true;
    request.close_up()
}

pub fn export(
    document: &SkyDocument,
    request: &Request<SkyOptions>,
    sink: &mut dyn Sink,
) -> Outcome<()> {
    sky_request(document, request).export(sink)
}

fn sky_request<'a>(document: &SkyDocument, request: &Request<'a, SkyOptions>) -> SkyRequest<'a> {
    SkyRequest {
        subject: subject(document, request.links, request.name),
        observer: None,
        options: request.options,
        links: request.links,
        progress: request.progress,
    }
}

fn subject(document: &SkyDocument, links: &Links, name: &str) -> SkySubject {
    match &document.file {
        SkyFile::Body(file) => SkySubject::body(Arc::new(file.clone()), links, name),
        SkyFile::ViewCenter(file) => SkySubject::view_center(file.clone().into(), links, name),
    }
}

#[derive(Default)]
pub struct BodyPreview {
    pub sky: SkyView,
    /// A constellation may be large, so its subject is copied out once for each reading.
    subject: Option<(Arc<SkyDocument>, SkySubject)>,
}

impl BodyPreview {
    pub fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        self.sky.register_views(view_tabs);
    }

    /// The flags that would export the sky on screen.
    pub fn options(&self) -> SkyOptions {
        self.sky.options()
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Arc<SkyDocument>, cx: &mut EditorContext) {
        self.subject
            .take_if(|(known, _)| !Arc::ptr_eq(known, document));
        let (_, subject) = self.subject.get_or_insert_with(|| {
            let mut subject = subject(document, cx.links, cx.name);
            subject.has_scenery = true;
            (document.clone(), subject)
        });
        let input = SkyInput {
            subject: Some(subject.clone()),
            highlight: None,
            pickable: PointKind::Stars,
            is_previewing_info: false,
        };
        self.sky.show(ui, cx, input, None);
    }
}
