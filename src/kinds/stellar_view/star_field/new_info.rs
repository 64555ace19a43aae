//! Making a new info in the pack for a field: a copy, a preset, or the colours of a picture.

use std::collections::HashSet;

use egui::{Atom, Button, Ui, vec2};

use crate::base::schema::{Preset, ValueSlot};
use crate::base::syntax::{Change, Command};
use crate::formats::resource_pack::ids::{Id, PackPath};
use crate::formats::stellar_view::field::StarFieldFile;
use crate::formats::stellar_view::generator::Recipe;
use crate::formats::stellar_view::info::tools::{scaled_like, sized_like};
use crate::formats::stellar_view::info::{Info, PointKind, PointType};
use crate::formats::stellar_view::universe::{FoundInfo, Universe};
use crate::kinds::controls::strip_of;
use crate::kinds::{EditorContext, EditorRequest, WantedFile};
use crate::ui::{Described, widgets, with_drop_hint};

const NEEDS_A_PACK: &str = "Save this field in a pack first: an info is a file of that pack.";

pub struct NewInfo<'a> {
    /// The types whose place it takes.
    pub replaced: &'a Info,
    /// The references that are to name it.
    pub slots: &'a [ValueSlot<'a>],
    /// How the name of its file ends.
    pub file_suffix: &'static str,
}

/// Gives the field a new info with the types of the picture called `name`. Its arms get the same
/// dust.
pub fn use_picture(
    recipe: &Recipe,
    point_kind: PointKind,
    types: Vec<PointType>,
    name: &str,
    cx: &mut EditorContext,
) {
    let Some(home) = Universe::new(cx.links).home() else {
        cx.request(EditorRequest::Notify(NEEDS_A_PACK.to_owned()));
        return;
    };
    let descriptor = point_kind.descriptor();
    let root = cx.form.root();
    let mut slots = vec![root.field(&descriptor.reference)];
    let arms = root.field(&StarFieldFile::FIELDS.spiral_arms);
    let in_arms = (0..arms.count()).map(|arm| arms.index(arm).field(&descriptor.reference));
    slots.extend(in_arms.filter(|slot| slot.node.is_some()));

    // Most of a spiral's dust lies in its arms.
    let arm_dust = recipe.arm_dust_infos.iter().flatten().next();
    let new_info = NewInfo {
        replaced: match point_kind {
            PointKind::Stars => &recipe.star_info,
            PointKind::Dust => arm_dust.unwrap_or(&recipe.dust_info),
        },
        slots: &slots,
        file_suffix: descriptor.file_suffix,
    };
    let types = sized_like(new_info.replaced, types);
    let name = format!("{name}_{}", new_info.file_suffix);
    new_info.create_named(&home, &name, Info { point_kind, types }.file_text(), cx);
}

impl NewInfo<'_> {
    /// `current` is the info that all the references name, if there is one.
    pub fn menu_ui(&self, ui: &mut Ui, current: Option<(Id, FoundInfo)>, cx: &mut EditorContext) {
        let Some(home) = Universe::new(cx.links).home() else {
            ui.label(NEEDS_A_PACK);
            return;
        };
        if let Some((id, found)) = current {
            self.copies_ui(ui, &home, id, &found, cx);
            ui.separator();
        }

        let point_kind = self.replaced.point_kind;
        let tip = "The colours of a photograph, for the whole field";
        let tip = with_drop_hint(ui.ctx(), tip, "Dropping one on the window makes dust");
        if ui.button("From a picture…").tip(&tip).clicked() {
            cx.request(EditorRequest::PickFile(WantedFile::Photograph(point_kind)));
        }
        widgets::note(ui, "New from a preset");
        for preset in point_kind.descriptor().presets {
            if preset_button_ui(ui, point_kind, preset) {
                let name = preset.name.replace('-', "_");
                self.create_named(&home, &name, self.fitted_text(preset), cx);
            }
        }
    }

    fn copies_ui(
        &self,
        ui: &mut Ui,
        home: &PackPath,
        id: Id,
        found: &FoundInfo,
        cx: &mut EditorContext,
    ) {
        let tip = "A copy under a new id, for this field alone";
        if ui.button("Copy into my pack").tip(tip).clicked() {
            let name = format!("{}_{}", cx.name, self.file_suffix);
            self.create_named(home, &name, text_of(found, cx), cx);
        }
        let is_own = found
            .path
            .as_ref()
            .is_some_and(|path| path.starts_with(&home.root));
        let tip = "A copy under the same id, which changes every field that uses it";
        if !is_own && ui.button("Override in my pack").tip(tip).clicked() {
            self.create(home, id, text_of(found, cx), cx);
        }
    }

    fn fitted_text(&self, preset: &Preset) -> Vec<u8> {
        let point_kind = self.replaced.point_kind;
        let types = scaled_like(self.replaced, Info::of_preset(point_kind, preset).types);
        Info { point_kind, types }.file_text()
    }

    fn create_named(&self, home: &PackPath, name: &str, text: Vec<u8>, cx: &mut EditorContext) {
        let stem = Id::legal_name(name);
        let id = Universe::new(cx.links).free_info_id(
            self.replaced.point_kind,
            &home.namespace,
            &stem,
            &HashSet::new(),
        );
        self.create(home, id, text, cx);
    }

    /// Makes the file, points the references at it and goes to its tab.
    fn create(&self, home: &PackPath, id: Id, text: Vec<u8>, cx: &mut EditorContext) {
        let descriptor = self.replaced.point_kind.descriptor();
        let path = descriptor.category.file(&home.root, &id);
        let edits = self
            .slots
            .iter()
            .map(|slot| slot.set(id.to_string()))
            .collect();
        let changes = vec![
            Change::Create {
                path: path.clone(),
                text,
            },
            Change::Edit(edits),
        ];
        cx.form
            .command(Command::new(format!("New {}", descriptor.title), changes));
        cx.request(EditorRequest::Open(path));
    }
}

/// Its colours, and then its name. Returns whether it was clicked.
fn preset_button_ui(ui: &mut Ui, point_kind: PointKind, preset: &Preset) -> bool {
    let strip = egui::Id::new("strip");
    let contents = (Atom::custom(strip, vec2(64.0, 12.0)), preset.title);
    let button = Button::new(contents).atom_ui(ui);
    if let Some(rect) = button.rect(strip) {
        strip_of(&Info::of_preset(point_kind, preset).types).paint(ui, rect);
    }
    button.response.tip(preset.summary).clicked()
}

/// The info's own bytes, or for one of the mod's that no pack holds, a file made of its types.
fn text_of(found: &FoundInfo, cx: &EditorContext) -> Vec<u8> {
    let source = found
        .path
        .as_ref()
        .and_then(|path| cx.links.files.source(path).ok());
    match source {
        Some(source) => source.stored().to_vec(),
        None => found.info.file_text(),
    }
}
