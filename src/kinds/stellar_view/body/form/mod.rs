//! The form of a body or a view centre. The schema gives the rows, and this gives their order.

mod layers;
mod orbit;
mod rows;
mod stars;
mod used_by;
mod view_center;

use egui::Ui;

use self::rows::{open_body_button_ui, rows_of};
use self::used_by::UsedBy;
use crate::base::schema::{Key, Record, Schema, ValueSlot};
use crate::formats::stellar_view::body::{
    Appearance, BlackHoleFile, BodyBase, BodyKind, FadeOut, Lensing, NebulaFile, PlanetFile,
    StarKeys,
};
use crate::formats::stellar_view::constellation::ConstellationFile;
use crate::formats::stellar_view::document::SkyFileKind;
use crate::formats::stellar_view::reference::parent_node;
use crate::formats::stellar_view::sky::{ConstellationArranger, spelt_distance};
use crate::kinds::EditorContext;
use crate::kinds::schema_form::optional_section_ui;
use crate::kinds::stellar_view::placing;
use crate::kinds::stellar_view::textures::PictureMaker;
use crate::ui::widgets;

/// Each kind that dims with distance has names of its own for the same three keys.
const DIMMING_KEYS: &[&str] = &[
    StarKeys::FIELDS.min_star_size.key,
    StarKeys::FIELDS.max_star_alpha.key,
    StarKeys::FIELDS.min_star_alpha.key,
    NebulaFile::FIELDS.min_nebula_size.key,
    NebulaFile::FIELDS.max_nebula_alpha.key,
    NebulaFile::FIELDS.min_nebula_alpha.key,
    BlackHoleFile::FIELDS.min_black_hole_size.key,
    BlackHoleFile::FIELDS.max_black_hole_alpha.key,
    BlackHoleFile::FIELDS.min_black_hole_alpha.key,
];

#[derive(Default)]
pub struct BodyForm {
    picture: PictureMaker,
    used_by: UsedBy,
}

impl BodyForm {
    /// `in_sky` is the body as the view has it, if it is a constellation.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        kind: SkyFileKind,
        in_sky: Option<ConstellationArranger>,
        cx: &mut EditorContext,
    ) {
        let root = cx.form.root();
        match kind {
            SkyFileKind::Body(kind) => {
                if !kind.is_drawn_as_points() {
                    self.picture.show(ui, cx);
                }
                body_ui(ui, &root, kind, in_sky, cx);
                self.used_by.show(ui, cx);
            }
            SkyFileKind::ViewCenter => view_center::view_center_ui(ui, &root, cx),
        }
    }
}

/// First what the body looks like, then where it is, and last what is seldom changed.
fn body_ui(
    ui: &mut Ui,
    root: &ValueSlot,
    kind: BodyKind,
    in_sky: Option<ConstellationArranger>,
    cx: &mut EditorContext,
) {
    let base = BodyBase::FIELDS;
    let constellation = ConstellationFile::FIELDS;
    let lensing = Lensing::FIELDS;
    let mut rows = rows_of(root, kind.schema());

    if let Some(key) = rows.take_key(constellation.stars.key)
        && let Schema::List(list) = &key.schema
    {
        stars::stars_ui(ui, root, &key.field, list, in_sky, cx);
    }
    rows.take(&[
        Appearance::FIELDS.texture_layers.key,
        constellation.star_texture.key,
    ])
    .show(ui, cx);
    rows.take(&[
        lensing.lensing_intensity.key,
        lensing.max_lensing_distance.key,
    ])
    .section(ui, "Lensing", cx);

    if rows.take_key(base.parent.key).is_some() {
        parent_ui(ui, root, kind, cx);
    }
    rows.take(&[
        PlanetFile::FIELDS.orbit_info.key,
        base.coords.key,
        base.axis_rotation.key,
    ])
    .show(ui, cx);

    rows.take(DIMMING_KEYS).section(ui, "From afar", cx);
    if let Some(key) = rows.take_key(Appearance::FIELDS.fade_out_handler.key)
        && let Some(usual) = kind.default_fade()
    {
        range_ui(ui, root, key, usual, cx);
    }
    rows.show(ui, cx);
}

fn parent_ui(ui: &mut Ui, root: &ValueSlot, kind: BodyKind, cx: &mut EditorContext) {
    let is_open = widgets::section_with(ui, "Belongs to", |ui| {
        open_body_button_ui(ui, root.node.and_then(parent_node), "Open the parent", cx);
    });
    if is_open {
        placing::parent_ui(ui, root, kind.schema().noun, cx);
    }
}

/// The switch writes the kind's own default, so switching it on changes nothing in the sky.
fn range_ui(ui: &mut Ui, root: &ValueSlot, key: &Key, usual: FadeOut, cx: &mut EditorContext) {
    let help = format!(
        "Unless this is on, the body is drawn within {}, and its children within {}.",
        spelt_distance(usual.fade_out_end_distance.total_km()),
        spelt_distance(usual.max_child_render_distance.total_km())
    );
    let slot = root.field(&key.field);
    let label = key.field.label;
    if optional_section_ui(ui, &slot, label, &help, &usual.literal(), &mut cx.form) {
        rows_of(&slot, FadeOut::record_schema()).show(ui, cx);
    }
}
