//! The stars of a constellation.

use egui::Ui;

use super::rows::rows_of;
use crate::base::schema::{Field, ListSchema, Record, ValueSlot};
use crate::base::syntax::{Edit, Node, Pointer};
use crate::base::text::{abridged, grouped};
use crate::formats::stellar_view::body::{CartesianCoords, Coords, PositionLy, offset_ly};
use crate::formats::stellar_view::constellation::PlacedStar;
use crate::formats::stellar_view::reference::parent_node;
use crate::formats::stellar_view::sky::ConstellationArranger;
use crate::kinds::schema_form::{ItemList, ItemSummary};
use crate::kinds::stellar_view::sky_view::LEFT_GALAXY_NOTICE;
use crate::kinds::{EditorContext, EditorRequest};

pub fn stars_ui(
    ui: &mut Ui,
    constellation: &ValueSlot,
    field: &Field<()>,
    schema: &ListSchema,
    in_sky: Option<ConstellationArranger>,
    cx: &mut EditorContext,
) {
    // The sky lags behind the file, so it may not know yet that the parent is gone.
    let has_parent = constellation.node.and_then(parent_node).is_some();
    let displacing = in_sky.filter(|in_sky| has_parent && in_sky.displaces_field());
    let viewer = in_sky.map_or([0; 3], ConstellationArranger::viewer_among_stars);
    let list = ItemList {
        slot: constellation.field(field),
        field,
        schema,
        summary: &|star| summary(star, viewer),
        new_item: &|selected| {
            let first = PlacedStar {
                coords: Coords::Cartesian(CartesianCoords::of(viewer)),
                ..PlacedStar::example()
            };
            let star = selected.map_or(first, ValueSlot::record).neighbour(viewer);
            match displacing {
                Some(displacing) => displacing.outside_field(star).literal(),
                None => star.literal(),
            }
        },
    };
    list.show(ui, cx, |ui, star, cx| {
        let mut rows = rows_of(star, schema.item);
        let position = rows.take(&[Coords::FIELD.key]);
        rows.show(ui, cx);
        position.show(ui, cx);
    });
    if let Some(displacing) = displacing {
        leave_field_if_count_changes(displacing, &list.slot.pointer, cx);
    }
}

/// Another number of stars would reshuffle the galaxy, so the constellation leaves it in the same
/// undo step, as it does when a star is added in the sky.
fn leave_field_if_count_changes(
    constellation: ConstellationArranger,
    list: &Pointer,
    cx: &mut EditorContext,
) {
    let root = cx.form.tree().root();
    if let Some(edits) = cx.form.last_edits()
        && edits.iter().any(|edit| changes_count(edit, list))
    {
        edits.extend(constellation.leave_field(root));
        cx.request(EditorRequest::Notify(LEFT_GALAXY_NOTICE.to_owned()));
    }
}

fn changes_count(edit: &Edit, list: &Pointer) -> bool {
    match edit {
        Edit::Insert(item, _) | Edit::Duplicate(item) | Edit::Remove(item) => {
            item.split_last().is_some_and(|(holder, _)| holder == *list)
        }
        // The first star is added together with its list.
        Edit::Set(pointer, _) => pointer == list,
        _ => false,
    }
}

fn summary(slot: &ValueSlot, viewer: PositionLy) -> ItemSummary {
    let star: PlacedStar = slot.record();
    let name = slot.key(PlacedStar::NAME_KEY).node.and_then(Node::as_str);
    let distance_ly = offset_ly(viewer, star.coords.position_ly()).length();
    ItemSummary {
        colour: Some(star.rgb.into()),
        name: Some(abridged(name.as_deref().unwrap_or("star"))),
        detail: format!("{} ly away", grouped(distance_ly.round())),
    }
}
