//! The Star Field editor.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align2, ScrollArea, Ui};

use super::arm_handles::ArmHandles;
use super::infos::InfoHolders;
use super::seeds::Seeds;
use super::{StarFieldKind, arms, infos, new_info, totals};
use crate::base::schema::{Record, ValueSlot};
use crate::base::syntax::Diagnostic;
use crate::base::text::{grouped, name_of};
use crate::formats::links::FileVersion;
use crate::formats::stellar_view::body::{BodyBase, offset_ly};
use crate::formats::stellar_view::field::fields::{CoreFields, DUST_CORE, STAR_CORE};
use crate::formats::stellar_view::field::{StarField, StarFieldFile, Stretch};
use crate::formats::stellar_view::info::PointKind;
use crate::formats::stellar_view::view::texture_versions;
use crate::kinds::schema_form::SchemaForm;
use crate::kinds::stellar_view::exposure::ExposureHint;
use crate::kinds::stellar_view::galaxy_preview::{GalaxyPreview, PreviewSubject};
use crate::kinds::stellar_view::info::PictureImport;
use crate::kinds::stellar_view::placing;
use crate::kinds::stellar_view::textures::texture_ui;
use crate::kinds::{Editor, EditorContext, EditorRequest, ViewTabs, WantedFile};
use crate::ui::widgets;

#[derive(Default)]
pub struct FieldEditor {
    seeds: Seeds,
    arm_handles: ArmHandles,
    /// A photograph that is being read, to become this kind of point.
    photograph: Option<(PointKind, PictureImport)>,
    exposure: ExposureHint,
    /// The counts of a costly field stay in view. Those of any other are folded away.
    is_costly: bool,
    preview: GalaxyPreview<(Arc<StarField>, Vec<FileVersion>)>,
}

impl Editor for FieldEditor {
    type Kind = StarFieldKind;

    const CHARTS_HEIGHT: f32 = 150.0;
    const DROPPED_FILES: &[WantedFile] = &[WantedFile::Photograph(PointKind::Dust)];

    fn form_ui(&mut self, ui: &mut Ui, field: &Arc<StarField>, cx: &mut EditorContext) {
        let root = cx.form.root();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.seeds.show(ui, field, &root, cx);
            let fields = StarFieldFile::FIELDS;
            cx.form.number_row(ui, &root, &fields.diameter_ly);
            for info in [&field.recipe.star_info, &field.recipe.dust_info] {
                infos::info_row_ui(ui, info, InfoHolders::Field(&root), cx);
            }
            arms::arms_ui(ui, &field.recipe, &root, cx);
            core_ui(ui, "Core stars", &STAR_CORE, &root, cx);
            core_ui(ui, "Core dust", &DUST_CORE, &root, cx);

            self.preview.placing_ui(ui, cx);
            placing::position_ui(ui, &root, field.own_position, &mut cx.form);
            if widgets::section(ui, "Belongs to") {
                placing::parent_ui(ui, &root, "field", cx);
                widgets::note(ui, distance_note(field));
            }
            placing::rotation_ui(ui, &root, &BodyBase::FIELDS.axis_rotation, &mut cx.form);

            if widgets::section(ui, "Textures") {
                texture_ui(ui, &root, &fields.star_texture, cx);
                texture_ui(ui, &root, &fields.dust_cloud_texture, cx);
            }
            if !self.is_costly && widgets::folded_section(ui, totals::TITLE) {
                totals::totals_ui(ui, field.totals);
            }
        });
    }

    fn charts_ui(&mut self, ui: &mut Ui, field: &Arc<StarField>, _: &mut EditorContext) {
        widgets::heading_with(ui, totals::TITLE, |ui| {
            ui.weak("This many clouds may cost frames");
        });
        totals::totals_ui(ui, field.totals);
    }

    fn findings(&self) -> &[Diagnostic] {
        self.exposure.findings()
    }

    fn has_charts(&self) -> bool {
        self.is_costly
    }

    fn picked(
        &mut self,
        wanted: WantedFile,
        path: PathBuf,
        _: &Arc<StarField>,
        _: &mut EditorContext,
    ) {
        if let WantedFile::Photograph(point_kind) = wanted {
            self.photograph = Some((point_kind, PictureImport::new(path)));
        }
    }

    fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        self.preview.register_views(view_tabs);
    }

    fn preview_ui(&mut self, ui: &mut Ui, field: &Arc<StarField>, cx: &mut EditorContext) {
        self.follow_photograph(ui, field, cx);
        self.exposure.follow(ui.ctx(), field, None);
        self.is_costly = totals::is_costly(field.totals);
        let shown = field.clone();
        let subject = PreviewSubject {
            key: (field.clone(), texture_versions(field, cx.links)),
            make: move |_: &_| Ok(StarField::clone(&shown)),
            highlight: None,
            pickable: PointKind::Stars,
            is_previewing_info: false,
        };
        let (view, click) = self.preview.show(ui, cx, subject);
        if let Some(viewport) = self.preview.orbit_viewport() {
            let is_on_handle = self.arm_handles.show(ui, &view, viewport, field, cx);
            if click.is_some() && !is_on_handle {
                let arms = cx.form.root().field(&StarFieldFile::FIELDS.spiral_arms);
                cx.select_row(&arms, self.preview.picked_arm());
            }
        }
        view.panel(ui, Align2::RIGHT_TOP, |ui| self.preview.inset_ui(ui, cx));
    }
}

impl FieldEditor {
    fn follow_photograph(&mut self, ui: &Ui, field: &StarField, cx: &mut EditorContext) {
        let Some((point_kind, import)) = &mut self.photograph else {
            return;
        };
        match import.poll(ui.ctx(), *point_kind, cx.links) {
            None => return,
            Some(Ok(types)) => {
                let name = name_of(&import.path);
                new_info::use_picture(&field.recipe, *point_kind, types, &name, cx);
            }
            Some(Err(cause)) => cx.request(EditorRequest::Notify(cause)),
        }
        self.photograph = None;
    }
}

fn distance_note(field: &StarField) -> String {
    let (offset, observer) = match &field.nearest_view {
        Some(view) => (view.offset_ly, view.dimension.to_string()),
        None => (offset_ly([0; 3], field.placement.position), "Earth".into()),
    };
    let ly = grouped(offset.length().round());
    format!("The centre is about {ly} ly from {observer}.")
}

fn core_ui(
    ui: &mut Ui,
    title: &str,
    fields: &CoreFields,
    root: &ValueSlot,
    cx: &mut EditorContext,
) {
    if !widgets::section(ui, title) {
        return;
    }
    cx.form.number_row(ui, root, &fields.count);
    let stretch = root.field(&fields.stretch);
    SchemaForm::default().record_ui(ui, &stretch, Stretch::record_schema(), cx);
    cx.form.checkbox_row(ui, root, &fields.clumped);
}
