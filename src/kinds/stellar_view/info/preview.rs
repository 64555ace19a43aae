//! The picture of an info: a star field that is drawn from its types.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align2, ComboBox, Ui};

use super::rows::Rows;
use super::{InfoModel, default_host};
use crate::base::syntax::Diagnostic;
use crate::formats::links::Links;
use crate::formats::stellar_view::field::PRESETS;
use crate::formats::stellar_view::view::{Highlight, PreviewField, Rendering, users_of};
use crate::kinds::stellar_view::exposure::{ExposureHint, OtherField};
use crate::kinds::stellar_view::galaxy_preview::{Click, GalaxyPreview, PreviewSubject};
use crate::kinds::{EditorContext, EditorRequest, ViewTabs};
use crate::ui::{ByAddress, Described, Job, icons, widgets};

#[derive(Default)]
pub struct InfoPreview {
    galaxy: GalaxyPreview<(ByAddress<InfoModel>, PreviewField)>,
    /// The fields that use this info, by the revision of the files.
    users: Job<u64, Vec<PreviewField>>,
    /// `None` until the user chooses.
    chosen_field: Option<PreviewField>,
    shown_field: Option<PreviewField>,
    hides_highlight: bool,
    exposure: ExposureHint,
}

impl InfoPreview {
    pub fn rendering(&self) -> Option<&Arc<Rendering>> {
        self.galaxy.rendering()
    }

    pub fn findings(&self) -> &[Diagnostic] {
        self.exposure.findings()
    }

    pub fn register_views(&mut self, view_tabs: &mut ViewTabs) {
        self.galaxy.register_views(view_tabs);
    }

    pub fn show(&mut self, ui: &mut Ui, model: &Arc<InfoModel>, rows: &mut Rows) {
        let point_kind = model.info.point_kind;
        let links = rows.cx.links.clone();
        let users = self
            .users
            .request_at_rest(ui.ctx(), links.revision(), move |_| {
                Ok(users_of(point_kind, &links))
            });
        let users = users.cloned().unwrap_or_default();
        let field = match &self.chosen_field {
            Some(chosen @ PreviewField::Preset(_)) => chosen.clone(),
            Some(chosen) if users.contains(chosen) => chosen.clone(),
            _ => default_host(&users),
        };

        if self.shown_field.replace(field.clone()).as_ref() != Some(&field) {
            self.galaxy.choose_side_afresh();
        }

        let lit = self.lit_rows(rows);
        let subject = PreviewSubject {
            key: (ByAddress(model.clone()), field.clone()),
            highlight: (!lit.is_empty()).then(|| Highlight {
                info: model.info.clone(),
                rows: lit,
            }),
            pickable: point_kind,
            is_previewing_info: true,
            make: {
                let model = model.clone();
                let field = field.clone();
                move |links: &_| model.field_on(&field, links)
            },
        };
        let (view, click) = self.galaxy.show(ui, rows.cx, subject);
        self.follow_exposure(ui, &field, rows.cx.links);
        rows.marks.pointed_in_picture = match self.galaxy.hovered_type(&view, point_kind) {
            Some((info, row)) if info == model.info => Some(row),
            _ => None,
        };
        match click {
            Some(Click::Type(info, row)) if info == model.info && row < info.types.len() => {
                rows.marks.select([row]);
            }
            Some(_) => rows.marks.select(None),
            None => {}
        }

        view.panel(ui, Align2::RIGHT_TOP, |ui| {
            self.galaxy.inset_ui(ui, rows.cx);
            self.field_chooser_ui(ui, &field, &users, rows.cx);
            self.highlight_switch_ui(ui, rows);
        });
    }

    /// Only a field that really uses the info is judged, and not a preset that it is tried on.
    fn follow_exposure(&mut self, ui: &Ui, shown: &PreviewField, links: &Links) {
        let (PreviewField::User(id, path), Some(rendering)) = (shown, self.galaxy.rendering())
        else {
            self.exposure = ExposureHint::default();
            return;
        };
        // Just after another field is chosen, the picture is still of the last one.
        if rendering.field.id.as_ref() != Some(id) {
            self.exposure = ExposureHint::default();
            return;
        }
        let other = OtherField {
            name: id.to_string(),
            own_file: links.packs.is_in_own_pack(path).then(|| path.clone()),
        };
        self.exposure
            .follow(ui.ctx(), &rendering.field, Some(other));
    }

    /// The type under the pointer in a chart comes before the selection.
    fn lit_rows(&self, rows: &Rows) -> BTreeSet<usize> {
        match rows.marks.pointed_in_chart {
            Some(row) => BTreeSet::from([row]),
            None if self.hides_highlight => BTreeSet::new(),
            None => rows.selected(),
        }
    }

    fn highlight_switch_ui(&mut self, ui: &mut Ui, rows: &Rows) {
        let label = match (rows.only_selected(), rows.selected().len()) {
            (Some(row), _) => format!("Highlight type {}", row + 1),
            (None, 0) => return,
            (None, count) => format!("Highlight {count} types"),
        };
        let mut highlights = !self.hides_highlight;
        ui.checkbox(&mut highlights, label)
            .tip("Dim everything but the selection");
        self.hides_highlight = !highlights;
    }

    fn field_chooser_ui(
        &mut self,
        ui: &mut Ui,
        shown: &PreviewField,
        users: &[PreviewField],
        cx: &mut EditorContext,
    ) {
        ui.horizontal(|ui| {
            ui.set_max_width(156.0);
            let list = ComboBox::from_id_salt("field")
                .selected_text(shown.title())
                .truncate();
            let list = list.width(124.0).show_ui(ui, |ui| {
                let presets: Vec<_> = PRESETS.iter().map(PreviewField::Preset).collect();
                self.choices_ui(ui, "Fields that use this file", users, shown);
                self.choices_ui(ui, "Presets", &presets, shown);
            });
            list.response
                .named("Preview field")
                .tip("The star field on which these types are shown");
            if let PreviewField::User(_, path) = shown
                && widgets::icon_button(ui, icons::ARROW_SQUARE_OUT, "Open this field").clicked()
            {
                cx.request(EditorRequest::Open(path.clone()));
            }
        });
    }

    fn choices_ui(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        fields: &[PreviewField],
        shown: &PreviewField,
    ) {
        if !fields.is_empty() {
            widgets::note(ui, heading);
        }
        for field in fields {
            let tip = "Show the types on this field. No file changes";
            if widgets::choice(ui, field == shown, field.title(), tip) {
                self.chosen_field = Some(field.clone());
            }
        }
    }
}
