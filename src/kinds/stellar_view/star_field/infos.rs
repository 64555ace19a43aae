//! The row that picks an info from a list, and goes to its tab.

use egui::Ui;

use super::new_info::NewInfo;
use crate::base::schema::ValueSlot;
use crate::base::syntax::{Node, NodeType};
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::info::{Info, PointKind};
use crate::formats::stellar_view::universe::{FoundInfo, Universe};
use crate::kinds::controls::strip_of;
use crate::kinds::stellar_view::placing::short_id;
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::{Described, Pick, Picker, icons, widgets};

const BUTTONS_WIDTH: f32 = 62.0;

/// The objects whose reference one row stands for.
#[derive(Clone, Copy)]
pub enum InfoHolders<'a> {
    Field(&'a ValueSlot<'a>),
    /// One arm, or all of them.
    Arms(&'a [ValueSlot<'a>]),
}

/// `in_force` has the types that the holders draw from just now.
pub fn info_row_ui(ui: &mut Ui, in_force: &Info, holders: InfoHolders, cx: &mut EditorContext) {
    let point_kind = in_force.point_kind;
    let descriptor = point_kind.descriptor();
    let field = &descriptor.reference;
    let (objects, name, absent_label, file_suffix) = match holders {
        InfoHolders::Field(root) => (
            std::slice::from_ref(root),
            field.label,
            format!("Default: {}", descriptor.fallback),
            descriptor.file_suffix,
        ),
        InfoHolders::Arms(arms) => (
            arms,
            "Arm dust types",
            "Same as the field".to_owned(),
            "arm_dust",
        ),
    };
    let row = InfoRow {
        point_kind,
        slots: objects.iter().map(|object| object.field(field)).collect(),
        name,
        absent_label,
        universe: Universe::new(cx.links),
    };
    widgets::row(ui, field.label, field.help, |ui| {
        let current = row.current_info();
        let found = current.as_ref().map(|(_, found)| found);
        row.picker_ui(ui, found, cx);
        ui.spacing_mut().item_spacing.x = 2.0;
        row.open_button_ui(ui, found, cx);
        let new_info = NewInfo {
            replaced: in_force,
            slots: &row.slots,
            file_suffix,
        };
        ui.menu_button(icons::FILE_PLUS, |ui| new_info.menu_ui(ui, current, cx))
            .response
            .named(&format!("New {}", name.to_lowercase()))
            .tip("Make a file in your pack to edit: a copy of this one, or a preset");
    });
}

struct InfoRow<'a> {
    point_kind: PointKind,
    /// The references that the row shows and changes together.
    slots: Vec<ValueSlot<'a>>,
    name: &'static str,
    /// What is in force where the reference is left out.
    absent_label: String,
    universe: Universe<'a>,
}

impl InfoRow<'_> {
    fn is_mixed(&self) -> bool {
        let mut pairs = self.slots.windows(2);
        pairs.any(|pair| pair[0].node.map(Node::raw) != pair[1].node.map(Node::raw))
    }

    /// The info that all the references name.
    fn current_info(&self) -> Option<(Id, FoundInfo)> {
        if self.is_mixed() {
            return None;
        }
        let id = Id::parse(&self.slots.first()?.node?.as_str()?)?;
        let found = self.universe.info(self.point_kind, &id)?;
        Some((id, found))
    }

    fn picker_ui(&self, ui: &mut Ui, found: Option<&FoundInfo>, cx: &mut EditorContext) {
        let Some(first) = self.slots.first() else {
            return;
        };
        let (shown, current) = match (first.node, first.node.and_then(Node::as_str)) {
            _ if self.is_mixed() => ("Differs between arms".to_owned(), None),
            (None, _) => (self.absent_label.clone(), Some(Pick::LeaveOut)),
            (_, Some(id)) => (short_id(&id), Some(Pick::Text(id.into()))),
            (Some(node), _) if node.node_type() == NodeType::Object => {
                ("Written in place (old layout)".to_owned(), None)
            }
            _ => ("Not an id".to_owned(), None),
        };
        let picker = Picker {
            name: self.name,
            help: self.point_kind.descriptor().reference.help,
            shown,
            current,
            reserve: BUTTONS_WIDTH,
        };
        let strip = found
            .map(|found| strip_of(&found.info.types))
            .unwrap_or_default();
        let picked = picker.show_palette(ui, first, &strip, |list| {
            list.leave_out(&self.absent_label);
            for id in self.universe.info_ids(self.point_kind) {
                let info = self.universe.info(self.point_kind, id);
                let strip = info
                    .map(|found| strip_of(&found.info.types))
                    .unwrap_or_default();
                list.with_palette(&strip, |list| list.choice(id.to_string(), id.to_string()));
            }
        });
        if let Some(pick) = picked {
            let edits = self.slots.iter().map(|slot| pick.edit(slot));
            cx.form
                .edit(format!("Change {}", self.name.to_lowercase()), edits);
        }
    }

    /// The mark of a problem takes the button's place.
    fn open_button_ui(&self, ui: &mut Ui, found: Option<&FoundInfo>, cx: &mut EditorContext) {
        if self
            .slots
            .iter()
            .any(|slot| cx.form.flag(ui, slot).is_some())
        {
            return;
        }
        if let Some(path) = found.and_then(|found| found.path.as_ref()) {
            let name = format!("Open {}", self.name.to_lowercase());
            if widgets::icon_button(ui, icons::ARROW_SQUARE_OUT, &name).clicked() {
                cx.request(EditorRequest::Open(path.clone()));
            }
        }
    }
}
