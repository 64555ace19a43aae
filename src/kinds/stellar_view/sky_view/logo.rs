//! Tracing a logo in the sky, with the stars of the document's constellation.

use std::path::PathBuf;

use egui::Ui;

use super::star_handles::change_count;
use crate::base::schema::Field;
use crate::base::syntax::Node;
use crate::formats::stellar_view::constellation::{ConstellationFile, MAX_STARS};
use crate::formats::stellar_view::sky::{ConstellationArranger, SkyCanvas};
use crate::formats::stellar_view::tracing::{TracedStar, USUAL_STARS, trace};
use crate::kinds::{EditorContext, EditorRequest, WantedFile};
use crate::ui::{Job, View, icons, number_ui, widgets, with_drop_hint};

const STARS: Field<i32> = Field::required("", "Stars to trace with")
    .unit("stars")
    .range(1, MAX_STARS as i32)
    .slider(10.0, 300.0)
    .help("How many stars a logo is traced with. Changing it traces the last logo again, unless you have changed its stars.");

const EDITED_NOTICE: &str =
    "You have changed the stars, so they are kept. Trace a logo to replace them";

/// A logo that is traced again whenever the number of stars changes.
struct Logo {
    path: PathBuf,
    canvas: SkyCanvas,
    tracing: Job<i32, Vec<TracedStar>>,
    written: Written,
}

/// What the last tracing made of the document's stars.
#[derive(Clone, Copy, PartialEq)]
enum Written {
    Nothing,
    /// The document will have them in the next frame.
    JustNow,
    /// The hash of their text. Once that differs, tracing again would undo the user's work.
    Text(u64),
}

pub(super) struct LogoTool {
    stars: i32,
    logo: Option<Logo>,
}

impl Default for LogoTool {
    fn default() -> Self {
        Self {
            stars: USUAL_STARS as i32,
            logo: None,
        }
    }
}

impl LogoTool {
    pub fn start(&mut self, path: PathBuf, canvas: SkyCanvas) {
        self.logo = Some(Logo {
            path,
            canvas,
            tracing: Job::default(),
            written: Written::Nothing,
        });
    }

    pub fn controls_ui(&mut self, ui: &mut Ui, cx: &mut EditorContext) {
        let tip = "Replace the stars with the outline of a picture, in the middle of the view";
        let tip = with_drop_hint(ui.ctx(), tip, "You can also drop a picture on the window");
        if widgets::button(ui, icons::IMAGE, "Trace a logo…", &tip).clicked() {
            cx.request(EditorRequest::PickFile(WantedFile::Logo));
        }
        number_ui(ui, &STARS, &mut self.stars);
    }

    /// Call in every frame. It writes the stars as soon as they are worked out.
    pub fn update(
        &mut self,
        ui: &mut Ui,
        view: &View,
        constellation: ConstellationArranger,
        cx: &mut EditorContext,
    ) {
        let Some(logo) = &mut self.logo else { return };
        if logo.written == Written::JustNow {
            logo.written = text_of_stars(cx);
        }

        let files = cx.links.files.clone();
        let path = logo.path.clone();
        let count = self.stars as usize;
        logo.tracing.request(ui.ctx(), self.stars, move |progress| {
            trace(&*files.image(&path)?, count, progress)
        });
        if let Some(traced) = logo.tracing.take_new() {
            if logo.written != Written::Nothing && logo.written != text_of_stars(cx) {
                cx.request(EditorRequest::Notify(EDITED_NOTICE.to_owned()));
                self.logo = None;
                return;
            }
            let edits = constellation.trace(&traced, &logo.canvas, cx.form.tree().root());
            change_count("Trace a logo", edits, constellation, cx);
            logo.written = Written::JustNow;
        }
        match logo.tracing.failure() {
            Some(failure) => {
                cx.request(EditorRequest::Notify(failure.to_owned()));
                self.logo = None;
            }
            None => view.status(ui, &logo.tracing),
        }
    }
}

fn text_of_stars(cx: &EditorContext) -> Written {
    let stars = cx.form.root().field(&ConstellationFile::FIELDS.stars).node;
    let text = stars.map(Node::raw).unwrap_or_default();
    Written::Text(xxhash_rust::xxh3::xxh3_64(text))
}
