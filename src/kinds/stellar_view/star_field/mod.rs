//! The Star Field kind.

mod arm_handles;
mod arms;
mod editor;
mod infos;
mod new_info;
mod seeds;
mod totals;

use super::galaxy_picture::{self, ViewOptions};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::Picture;
use crate::base::schema::{Preset, PresetWithFiles};
use crate::base::syntax::{Diagnostic, Dialect, Node, Problems};
use crate::base::writers::Sink;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::Category;
use crate::formats::stellar_view::field::{
    PRESETS, StarField, StarFieldFile, read_field, with_own_infos,
};
use crate::formats::stellar_view::generator::{Plan, write_csv};
use crate::formats::stellar_view::project::preset_in_own_sky;
use crate::formats::stellar_view::universe::{ParentStatus, Universe};
use crate::kinds::{Registration, export_formats};
use crate::ui::icons;
use crate::workspace::{About, Format, Kind, Marker, Request};

pub const ENTRY: Registration = Registration {
    kind: &StarFieldKind,
    icon: icons::SPIRAL,
    new_editor: || Box::<editor::FieldEditor>::default(),
};

static ABOUT: About = About {
    name: "star-field",
    title: "Star Field",
    summary: "A galaxy or star cluster in Minecraft's sky, for Stellar View",
    dialect: Dialect::Json,
    marker: Marker::Key(StarFieldFile::FIELDS.diameter_ly.key),
    pack_folder: Some("stellarview/celestials/star_field/"),
    presets: PRESETS,
    formats: &[export_formats::file("csv", "Every star and cloud (CSV)", "csv").taking(&[])],
};

pub struct StarFieldKind;

impl Kind for StarFieldKind {
    type Model = StarField;
    type Options = ViewOptions;

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn preset_with_files(&self, preset: &Preset, links: &Links) -> Option<PresetWithFiles> {
        let id = Universe::new(links).own_id(Category::Body)?;
        let mut made = with_own_infos(preset, &id, links)?;
        if let Some(placed) = preset_in_own_sky(&made.text, links) {
            made.text = placed;
        }
        Some(made)
    }

    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> StarField {
        read_field(root, &Universe::new(links), problems)
    }

    fn examine(&self, field: &StarField, progress: &Progress) -> Vec<Diagnostic> {
        let fault = field.exposure_fault(progress).ok().flatten();
        Vec::from_iter(fault.map(|fault| fault.hint()))
    }

    fn picture(&self, field: &StarField, request: &Request<ViewOptions>) -> Outcome<Picture> {
        galaxy_picture::picture(field.clone(), request)
    }

    fn export(
        &self,
        field: &StarField,
        _: &Format,
        request: &Request<ViewOptions>,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        if let ParentStatus::NeedsMod(parent) = &field.placement.parent_status {
            return Err(Failure::Refused(format!(
                "The points depend on the angles of `{parent}`: add your copy of Stellar View as a \
                 base pack (--with)"
            )));
        }
        write_csv(
            &Plan::new(&field.recipe),
            sink.file("points.csv")?,
            request.progress,
        )
    }
}
