//! The asteroid workshop: which of its parts goes where.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, Frame, Layout, Margin, Panel, ScrollArea, Ui};

use super::addon_form::{self, Packing};
use super::body_view::BodyView;
use super::catalogue_view::CatalogueView;
use super::charts::{self, BeltMap};
use super::gallery::Gallery;
use super::real_size::RealSize;
use super::{Cms, landforms, note_rows, shape_form, surface_form, texture};
use crate::formats::celestia::{Asteroid, Notes};
use crate::formats::links;
use crate::kinds::{Editor, EditorContext, EditorRequest, ViewTabs, WantedFile};
use crate::ui::theme::GAP;
use crate::ui::widgets;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum CmsPage {
    #[default]
    Shape,
    Landforms,
    Surface,
    Addon,
}

const PAGES: [(CmsPage, &str, &str); 4] = [
    (CmsPage::Shape, "Shape", "The model itself"),
    (
        CmsPage::Landforms,
        "Landforms",
        "Lobes, a ridge, craters, boulders and grooves",
    ),
    (
        CmsPage::Surface,
        "Surface",
        "Colour, fine detail, or your own map",
    ),
    (
        CmsPage::Addon,
        "Celestia add-on",
        "Name, orbit, spin and family, kept in the file's comments",
    ),
];

/// What lies beneath the add-on's form, when there is a belt to choose as well.
#[derive(Clone, Copy, Default, PartialEq)]
enum AddonChart {
    #[default]
    Belt,
    Catalogue,
}

const ADDON_CHARTS: [(AddonChart, &str, &str); 2] = [
    (
        AddonChart::Belt,
        "Map",
        "Where the belt's bodies are, from above",
    ),
    (
        AddonChart::Catalogue,
        ".ssc",
        "The catalogue, as it will be written",
    ),
];

#[derive(Default)]
pub struct CmsEditor {
    page: CmsPage,
    real_size: RealSize,
    packing: Packing,
    addon_chart: AddonChart,
    belt: BeltMap,
    catalogue: CatalogueView,
    gallery: Gallery,
    view: BodyView,
}

impl CmsEditor {
    fn addon_charts_ui(&mut self, ui: &mut Ui, asteroid: &Asteroid, cx: &mut EditorContext) {
        let has_belt = asteroid.notes.family > 1;
        let shows_belt = has_belt && self.addon_chart == AddonChart::Belt;
        let switch_ui = |ui: &mut Ui| {
            if has_belt {
                widgets::segmented(ui, &mut self.addon_chart, &ADDON_CHARTS);
            }
        };
        if shows_belt {
            self.belt.ui(ui, asteroid, switch_ui);
        } else {
            let addon = self.packing.addon(asteroid, cx);
            self.catalogue.ui(ui, addon, cx, switch_ui);
        }
    }
}

impl Editor for CmsEditor {
    type Kind = Cms;

    const CHARTS_HEIGHT: f32 = 165.0;
    const DROPPED_FILES: &[WantedFile] = &[WantedFile::TextureMap];

    fn form_ui(&mut self, ui: &mut Ui, asteroid: &Arc<Asteroid>, cx: &mut EditorContext) {
        if self.view.sculptor.has_pick() {
            self.page = CmsPage::Landforms;
        }
        widgets::pages(ui, &mut self.page, &PAGES);
        if self.page == CmsPage::Addon {
            // The button stays in view, however far the form is scrolled.
            let frame = Frame::new().inner_margin(Margin {
                top: GAP as i8,
                ..Margin::ZERO
            });
            let footer = Panel::bottom(ui.id().with("export"))
                .frame(frame)
                .resizable(false)
                .show_separator_line(false);
            footer.show(ui, |ui| {
                let to_the_right = Layout::right_to_left(Align::Min);
                ui.with_layout(to_the_right, |ui| self.packing.button_ui(ui, cx));
            });
        }
        let area = ScrollArea::vertical()
            .id_salt(self.page as u8)
            .auto_shrink(false);
        area.show(ui, |ui| match self.page {
            CmsPage::Shape => {
                let shape = self.view.shape.latest().map(Arc::as_ref);
                // The bare mesh has other lengths than the body that would be fitted to them.
                ui.add_enabled_ui(!self.view.sculptor.is_bare(), |ui| {
                    self.real_size.ui(ui, asteroid, shape, cx);
                });
                shape_form::ui(ui, asteroid, &mut cx.form);
            }
            CmsPage::Landforms => landforms::form_ui(ui, &mut self.view.sculptor, asteroid, cx),
            CmsPage::Surface => surface_form::ui(ui, asteroid, cx),
            CmsPage::Addon => {
                addon_form::ui(ui, asteroid, cx);
                self.packing.choices_ui(ui, asteroid, cx);
            }
        });
    }

    fn charts_ui(&mut self, ui: &mut Ui, asteroid: &Arc<Asteroid>, cx: &mut EditorContext) {
        if self.page == CmsPage::Addon {
            self.addon_charts_ui(ui, asteroid, cx);
        } else if let Some(shape) = self.view.shape.latest() {
            charts::relief_ui(ui, shape, asteroid.notes.radius_km);
        }
    }

    /// The list of landforms needs the room.
    fn has_charts(&self) -> bool {
        self.page != CmsPage::Landforms
    }

    fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        view_tabs.pages(&mut self.page, &PAGES);
        self.view.register_views(view_tabs);
    }

    fn preview_ui(&mut self, ui: &mut Ui, asteroid: &Arc<Asteroid>, cx: &mut EditorContext) {
        let frame = Frame::new().inner_margin(GAP);
        let strip = Panel::bottom(ui.id().with("gallery"))
            .frame(frame)
            .resizable(false);
        strip.show(ui, |ui| self.gallery.ui(ui, asteroid, &self.packing, cx));
        self.view.sculptor.shows_handles = self.page == CmsPage::Landforms;
        self.view.ui(ui, asteroid, cx);
    }

    fn picked(
        &mut self,
        _wanted: WantedFile,
        path: PathBuf,
        _: &Arc<Asteroid>,
        cx: &mut EditorContext,
    ) {
        match cx.links.files.texture(&path) {
            Ok(_) => {
                let written = links::written(cx.links.path.as_deref(), &path);
                note_rows::set(&mut cx.form, &Notes::FIELDS.texture, written);
                self.view.show_texture();
            }
            Err(why) => cx.request(EditorRequest::Notify(texture::unusable(why).to_string())),
        }
    }
}
