//! The rows that say where a body is: its coordinates in either form, its parent and its rotation.

use std::f64::consts::PI;

use egui::Ui;

use crate::base::schema::{Field, NumberField, Record, Schema, ValueSlot};
use crate::base::syntax::{Literal, Node};
use crate::base::text::abridged;
use crate::formats::stellar_view::body::{
    AxisRotation, BodyBase, BodyKind, CartesianCoords, Coords, Distance, Equatorial,
    EquatorialCoords, Parent, PositionLy,
};
use crate::formats::stellar_view::built_in::REMOVE;
use crate::formats::stellar_view::project::hiding_edits;
use crate::formats::stellar_view::universe::Universe;
use crate::kinds::EditorContext;
use crate::ui::theme::VALUE_WIDTH;
use crate::ui::{Form, Pick, Picker, ROW_END, widgets};

/// An id without its folders, which would crowd out the part that tells it from the rest.
pub fn short_id(id: &str) -> String {
    abridged(id.rsplit(['/', ':']).next().unwrap_or(id))
}

/// The `coords` of `holder`, which the game reads as `position`.
pub fn position_ui(ui: &mut Ui, holder: &ValueSlot, position: PositionLy, form: &mut Form) {
    let coords = holder.field(&Coords::FIELD);
    let is_equatorial = coords.node.is_some_and(Coords::is_equatorial);
    let is_open = widgets::section_with(ui, Coords::FIELD.label, |ui| {
        let forms = [
            (false, "x, y, z", "Light years along the galaxy's axes"),
            (
                true,
                "Equatorial",
                "Right ascension, declination and distance, as in star catalogues",
            ),
        ];
        let mut wants_equatorial = is_equatorial;
        if widgets::segmented(ui, &mut wants_equatorial, &forms) {
            let literal = if wants_equatorial {
                EquatorialCoords::from(Equatorial::of(position)).literal()
            } else {
                CartesianCoords::of(position).literal()
            };
            form.edit("Convert the coordinates", [coords.set(literal)]);
        }
    });
    if !is_open {
        return;
    }

    if is_equatorial {
        let fields = EquatorialCoords::FIELDS;
        sexagesimal_ui(ui, &coords, &fields.right_ascension, form);
        sexagesimal_ui(ui, &coords, &fields.declination, form);
        distance_ui(ui, &coords, &fields.distance, form);
    } else {
        for axis in &CartesianCoords::AXES {
            distance_ui(ui, &coords, axis, form);
        }
    }
}

/// An angle's three parts on one line.
fn sexagesimal_ui<R: Record>(
    ui: &mut Ui,
    coords: &ValueSlot,
    field: &Field<fn() -> R>,
    form: &mut Form,
) {
    form.row(ui, coords, field, |form, ui, angle| {
        let parts = &R::record_schema().keys;
        widgets::share_row(ui, parts.len());
        for key in parts {
            if let Schema::Number(NumberField::F64(part)) = &key.schema {
                form.number(ui, angle, part);
            }
        }
    });
}

/// Light years and kilometres on one line.
pub fn distance_ui<T: Copy>(ui: &mut Ui, holder: &ValueSlot, field: &Field<T>, form: &mut Form) {
    form.row(ui, holder, field, |form, ui, distance| {
        ui.spacing_mut().interact_size.x = widgets::room_before_values(ui);
        form.number(ui, distance, &Distance::FIELDS.ly.label(field.label));
        ui.spacing_mut().interact_size.x = VALUE_WIDTH;
        form.number(ui, distance, &Distance::FIELDS.km);
    });
}

/// `noun` is what the body is called in the choice that removes it.
pub fn parent_ui(ui: &mut Ui, body: &ValueSlot, noun: &str, cx: &mut EditorContext) {
    let field = Parent::FIELDS.id;
    let parent = body.field(&BodyBase::FIELDS.parent);
    let location = parent.field(&field);
    // An older file has the id in the parent's own place.
    let written = location.node.or(parent.node).and_then(Node::as_str);
    let picker = Picker {
        name: field.label,
        help: field.help,
        shown: written.as_deref().map_or("None".to_owned(), short_id),
        current: match parent.node {
            Some(_) => written.map(|id| Pick::Text(id.into())),
            None => Some(Pick::LeaveOut),
        },
        reserve: ROW_END,
    };

    widgets::row(ui, field.label, field.help, |ui| {
        let picked = picker.show(ui, &parent, |list| {
            list.leave_out("None");
            list.choice(
                REMOVE.to_owned(),
                format!("Remove this {noun} from the sky"),
            );
            let universe = Universe::new(cx.links);
            let own_id = universe.own.as_ref().map(|(_, id)| id);
            let mut bodies = Vec::from_iter(universe.body_ids());
            bodies.retain(|id| Some(*id) != own_id);
            bodies.sort_by_key(|id| BodyKind::of(id) != Some(BodyKind::StarField));
            for id in bodies {
                list.choice(id.to_string(), id.to_string());
            }
        });
        match picked {
            Some(Pick::LeaveOut) => cx.form.edit("Remove the parent", [parent.remove()]),
            // Hiding a hidden body again would lose the parent that it had.
            Some(_) if picked == picker.current => {}
            Some(Pick::Text(id)) if id == REMOVE => {
                let edits = hiding_edits(cx.form.tree().root());
                cx.form.edit(format!("Hide the {noun}"), edits);
            }
            Some(Pick::Text(id)) => {
                let edit = match location.node {
                    Some(_) => location.set(id),
                    None => parent.set(Literal::object([(field.key, id.into())])),
                };
                cx.form.edit("Change the parent", [edit]);
            }
            None => {}
        }
        // Hiding changes more than the parent, so it is taken back by Show, or by Undo.
        let is_hidden = picker.current == Some(Pick::Text(REMOVE.into()));
        if cx.form.flag(ui, &parent).is_none()
            && !is_hidden
            && let Some(reversal) = cx.form.reversal(&parent, &BodyBase::FIELDS.parent)
        {
            cx.form.reset_button(ui, field.label, || vec![reversal]);
        }
    });
    if location.node.is_some() {
        cx.form.checkbox_row(ui, &parent, &Parent::FIELDS.relative);
    }
}

/// The three angles of the rotation that `holder` has under `field`.
pub fn rotation_ui<T>(ui: &mut Ui, holder: &ValueSlot, field: &Field<T>, form: &mut Form) {
    let rotation = holder.field(field);
    let unit = AxisRotation::FIELDS.in_degrees;
    let in_degrees = rotation.value(&unit).unwrap_or(true);
    let is_open = widgets::section_with(ui, field.label, |ui| {
        let units = [(true, "Degrees", unit.help), (false, "Radians", unit.help)];
        let mut wants_degrees = in_degrees;
        if widgets::segmented(ui, &mut wants_degrees, &units) {
            let mut edits = Vec::new();
            for angle in &AxisRotation::ANGLES {
                let written = rotation.value(angle).filter(|angle| angle.is_finite());
                let converted = converted(written.unwrap_or_default(), wants_degrees);
                edits.push(rotation.field(angle).set(converted));
            }
            edits.push(rotation.field(&unit).set(wants_degrees));
            form.edit("Convert the angles", edits);
        }
    });
    if !is_open {
        return;
    }
    let saved_unit = form
        .saved_slot(&rotation)
        .and_then(|saved| saved.value(&unit));
    form.with_resets_if(saved_unit.unwrap_or(true) == in_degrees, |form| {
        for angle in AxisRotation::ANGLES {
            let angle = if in_degrees {
                angle.unit("°")
            } else {
                angle.slider(-PI, PI)
            };
            form.number_row(ui, &rotation, &angle);
        }
    });
}

fn converted(angle: f64, to_degrees: bool) -> f64 {
    if to_degrees {
        // Rounded, so that a trip through radians gives 30 back and not 29.999999999999996.
        (angle.to_degrees() * 1e9).round() / 1e9
    } else {
        angle.to_radians()
    }
}
