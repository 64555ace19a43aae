//! What the window asks of a kind's editor, and what an editor may ask of the window.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use egui::Ui;

use crate::base::scene::Picture;
use crate::base::scene::drawing::Drawing;
use crate::base::schema::ValueSlot;
use crate::base::syntax::{Diagnostic, Pointer};
use crate::base::text::has_extension;
use crate::formats::links::Links;
use crate::formats::stellar_view::info::PointKind;
use crate::render::Gpu;
use crate::ui::{Form, View, Viewport};
use crate::workspace::{AnyModel, AnyOptions, Format, Kind};

pub type ModelOf<E> = <<E as Editor>::Kind as Kind>::Model;
pub type OptionsOf<E> = <<E as Editor>::Kind as Kind>::Options;

/// One for each tab. It holds only what is on screen; the document belongs to the workspace.
///
/// The model is a new `Arc` after any edit of any open document, so jobs should be keyed on its
/// content.
pub trait Editor: 'static {
    type Kind: Kind;

    /// The height that the charts start with, or 0 for none.
    const CHARTS_HEIGHT: f32 = 200.0;
    const CHARTS_PLACE: ChartsPlace = ChartsPlace::BeneathForm;
    /// The sorts of file that go to `picked` when dropped on the window. Any other file is opened.
    const DROPPED_FILES: &[WantedFile] = &[];

    /// The Form view. It scrolls itself, and is disabled while the document cannot be edited.
    fn form_ui(&mut self, ui: &mut Ui, model: &Arc<ModelOf<Self>>, cx: &mut EditorContext);

    /// Drawn at `CHARTS_PLACE`, in the Form and Source views alike.
    fn charts_ui(&mut self, ui: &mut Ui, model: &Arc<ModelOf<Self>>, cx: &mut EditorContext);

    /// Whether the charts have anything to say just now. If not, they take no room.
    fn has_charts(&self) -> bool {
        true
    }

    /// Problems that only generating has revealed. The window lists and counts them with the others.
    fn findings(&self) -> &[Diagnostic] {
        &[]
    }

    /// The large area, with no margins. It is drawn last in each frame, after the frame's edits.
    fn preview_ui(&mut self, ui: &mut Ui, model: &Arc<ModelOf<Self>>, cx: &mut EditorContext);

    /// Lists its pages and views for the menus, and goes to the one that is wanted.
    fn register_views(&mut self, view_tabs: &mut ViewTabs);

    /// What an export from the menu should use. `format` is `None` for a picture of the preview.
    fn options(&self, _format: Option<&Format>) -> OptionsOf<Self> {
        Default::default()
    }

    /// The answer to `EditorRequest::PickFile`, or a dropped file.
    fn picked(
        &mut self,
        _wanted: WantedFile,
        _path: PathBuf,
        _model: &Arc<ModelOf<Self>>,
        _cx: &mut EditorContext,
    ) {
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChartsPlace {
    BeneathForm,
    BeneathPreview,
}

pub struct EditorContext<'a> {
    pub form: Form<'a>,
    pub links: &'a Links,
    /// The document's name, without folder or extension.
    pub name: &'a str,
    /// `None` in tests that have no OpenGL.
    pub gpu: Option<&'a Rc<Gpu>>,
    /// The selected value, which undo restores. An edit may have left nothing at that place.
    pub selection: &'a mut Option<Pointer>,
    /// The model is the saved version, shown for a moment in place of the edited one.
    pub is_comparing: bool,
    /// What `EditorRequest::KeepChoice` has stored, in this session or an earlier one.
    pub kept_choices: &'a BTreeMap<String, String>,
    pub requests: &'a mut Vec<EditorRequest>,
    /// What "Save picture" saves.
    pub shown: &'a mut Option<PreviewContent>,
}

/// One page or view: a value of the editor's own enum, which only that editor can read.
#[derive(Clone)]
pub struct ViewId(Rc<dyn Any>);

/// A page or a view, as the menus list it.
pub struct OfferedView {
    pub id: ViewId,
    pub name: &'static str,
    pub tip: &'static str,
}

/// Passes between the window and an editor in each frame. The editor fills in its pages and views,
/// and takes out the one that the user has asked for.
#[derive(Default)]
pub struct ViewTabs {
    pub offered: Vec<OfferedView>,
    pub wanted: Option<ViewId>,
    pub has_turned_page: bool,
}

impl ViewTabs {
    /// Offers views of the preview. Each choice is a value, a name and a tooltip. If one of them is
    /// wanted, it is put in `shown`, and this returns true.
    pub fn views<T: Copy + 'static>(
        &mut self,
        shown: &mut T,
        choices: &[(T, &'static str, &'static str)],
    ) -> bool {
        for &(value, name, tip) in choices {
            let id = ViewId(Rc::new(value));
            self.offered.push(OfferedView { id, name, tip });
        }

        let Some(&wanted) = self.wanted.as_ref().and_then(|id| id.0.downcast_ref()) else {
            return false;
        };
        *shown = wanted;
        self.wanted = None;
        true
    }

    /// Offers pages of the form, in the same way.
    pub fn pages<T: Copy + 'static>(
        &mut self,
        shown: &mut T,
        choices: &[(T, &'static str, &'static str)],
    ) {
        self.has_turned_page |= self.views(shown, choices);
    }
}

/// A sort of file that an editor can ask the user for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WantedFile {
    StarInfo,
    DustCloudInfo,
    AsteroidModel,
    TextureMap,
    SystemTable,
    /// A picture whose colours become the types of stars or of dust.
    Photograph(PointKind),
    Logo,
}

impl WantedFile {
    /// The title of the dialog.
    pub fn title(self) -> &'static str {
        match self {
            Self::StarInfo => "Choose a Star Info",
            Self::DustCloudInfo => "Choose a Dust Cloud Info",
            Self::AsteroidModel => "Choose an asteroid model",
            Self::SystemTable => "Choose a table of systems",
            Self::TextureMap => "Choose a texture map",
            Self::Photograph(_) => "Choose a picture to take the colours from",
            Self::Logo => "Choose a logo to trace",
        }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::StarInfo | Self::DustCloudInfo => &["json"],
            Self::AsteroidModel => &["cms"],
            Self::TextureMap | Self::Logo | Self::Photograph(_) => &["png", "jpg", "jpeg"],
            Self::SystemTable => &["csv", "tsv", "txt"],
        }
    }
}

/// A preview, in a form that can be drawn again at any size.
#[derive(Clone)]
pub enum PreviewContent {
    Picture(Picture),
    Flat(Arc<Drawing>),
}

/// Something that only the window can do.
pub enum EditorRequest {
    /// Go to this file's tab, opening it if need be.
    Open(PathBuf),
    /// Show a file dialog, and call `Editor::picked` with the answer.
    PickFile(WantedFile),
    /// Add this folder, zip or jar as a base pack. With `None`, ask the user for one.
    AddBasePack(Option<PathBuf>),
    /// Ask where, then export in the background, with progress and a button to cancel.
    Export {
        format: &'static Format,
        as_zip: bool,
        options: AnyOptions,
    },
    /// Remember a choice under this name, for every document.
    KeepChoice(&'static str, String),
    /// Show a short message.
    Notify(String),
}

impl EditorContext<'_> {
    /// Shows the main 3D view.
    pub fn viewport(
        &mut self,
        ui: &mut Ui,
        viewport: &mut Viewport,
        picture: Option<&Picture>,
    ) -> View {
        viewport.keeps_home = self.is_comparing;
        let view = viewport.show(ui, self.gpu, picture);
        *self.shown = viewport.shown().cloned().map(PreviewContent::Picture);
        view
    }

    /// The row of this list that is selected, or that holds the selection. It may be past the end.
    pub fn selected_row(&self, list: &ValueSlot) -> Option<usize> {
        self.selection.as_ref()?.index_in(&list.pointer)
    }

    /// `None` selects nothing.
    pub fn select_row(&mut self, list: &ValueSlot, row: Option<usize>) {
        *self.selection = row.map(|row| list.pointer.index(row));
    }

    pub fn request(&mut self, request: EditorRequest) {
        self.requests.push(request);
    }
}

/// One thing for an editor to do with its model.
pub enum EditorCall<'a> {
    Form(&'a mut Ui),
    Charts(&'a mut Ui),
    Preview(&'a mut Ui),
    Picked(WantedFile, PathBuf),
}

/// `Editor` without its types.
pub trait AnyEditor {
    fn run(&mut self, call: EditorCall, model: &AnyModel, cx: &mut EditorContext);
    fn register_views(&mut self, view_tabs: &mut ViewTabs);
    fn options(&self, format: Option<&Format>) -> AnyOptions;
    fn findings(&self) -> &[Diagnostic];
    fn charts_height(&self) -> f32;
    fn charts_place(&self) -> ChartsPlace;
    /// What the editor takes this dropped file for, if it takes it.
    fn wants_dropped(&self, path: &Path) -> Option<WantedFile>;
}

impl<E: Editor> AnyEditor for E {
    fn run(&mut self, call: EditorCall, model: &AnyModel, cx: &mut EditorContext) {
        let Ok(model) = model.clone().downcast() else {
            return;
        };
        match call {
            EditorCall::Form(ui) => self.form_ui(ui, &model, cx),
            EditorCall::Charts(ui) => self.charts_ui(ui, &model, cx),
            EditorCall::Preview(ui) => self.preview_ui(ui, &model, cx),
            EditorCall::Picked(wanted, path) => self.picked(wanted, path, &model, cx),
        }
    }

    fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        Editor::register_views(self, view_tabs);
    }

    fn options(&self, format: Option<&Format>) -> AnyOptions {
        Arc::new(Editor::options(self, format))
    }

    fn wants_dropped(&self, path: &Path) -> Option<WantedFile> {
        E::DROPPED_FILES.iter().copied().find(|wanted| {
            let mut extensions = wanted.extensions().iter();
            extensions.any(|extension| has_extension(path, extension))
        })
    }

    fn findings(&self) -> &[Diagnostic] {
        Editor::findings(self)
    }

    fn charts_place(&self) -> ChartsPlace {
        E::CHARTS_PLACE
    }

    fn charts_height(&self) -> f32 {
        if self.has_charts() {
            E::CHARTS_HEIGHT
        } else {
            0.0
        }
    }
}
