//! The spiral arms, edited all together or one at a time.

use egui::{Checkbox, Ui};

use super::infos::{InfoHolders, info_row_ui};
use crate::base::schema::{Field, Number, Record, ValueSlot};
use crate::base::syntax::Edit;
use crate::formats::stellar_view::field::{SpiralArm, StarFieldFile, even_spacing};
use crate::formats::stellar_view::generator::{Arm, Recipe};
use crate::formats::stellar_view::info::Info;
use crate::kinds::EditorContext;
use crate::ui::{Described, Form, ROW_END, RowAction, RowButtons, icons, number_ui, widgets};

/// More arms than this are chosen by number rather than by button.
const MOST_BUTTONS: usize = 8;
/// More than this are edited one at a time, since a change to all would hold up the window.
const MOST_TOGETHER: usize = 200;

pub fn arms_ui(ui: &mut Ui, recipe: &Recipe, root: &ValueSlot, cx: &mut EditorContext) {
    let arms = &recipe.shape.arms;
    let field = StarFieldFile::FIELDS.spiral_arms;
    let list = root.field(&field);
    // With no arm selected, the rows show and change all of them.
    let mut selected = cx.selected_row(&list).filter(|&index| index < arms.len());
    let is_open = widgets::section_with(ui, field.label, |ui| {
        toolbar_ui(ui, arms, &list, &mut selected, &mut cx.form);
    });
    if !is_open {
        return;
    }
    if arms.is_empty() {
        widgets::note(
            ui,
            "No arms: the field is just its core. Add one to start a spiral.",
        );
    } else {
        if arms.len() > MOST_TOGETHER {
            selected.get_or_insert(0);
        }
        chooser_ui(ui, arms.len(), &mut selected);
        // An arm that was duplicated in this frame is selected, but is not in the model yet.
        let shown = selected.filter(|&index| index < arms.len());
        let indices = shown.map_or(0..arms.len(), |index| index..index + 1);
        let slots: Vec<ValueSlot> = indices.clone().map(|index| list.index(index)).collect();
        let own_dust = recipe.arm_dust_infos.get(indices.start);
        let dust = own_dust
            .and_then(Option::as_ref)
            .unwrap_or(&recipe.dust_info);
        ui.push_id(shown, |ui| rows_ui(ui, &arms[indices], &slots, dust, cx));
    }
    if selected != cx.selected_row(&list) {
        cx.select_row(&list, selected);
    }
}

/// The rows for some arms, of which there is at least one, each with its place in `slots`.
/// `dust` is that of the first.
fn rows_ui(ui: &mut Ui, arms: &[Arm], slots: &[ValueSlot], dust: &Info, cx: &mut EditorContext) {
    let fields = SpiralArm::FIELDS;
    shared_row_ui(ui, slots, &fields.stars, &mut cx.form);
    shared_row_ui(ui, slots, &fields.dust_clouds, &mut cx.form);
    shared_row_ui(ui, slots, &fields.arm_length, &mut cx.form);
    shared_row_ui(ui, slots, &fields.arm_thickness, &mut cx.form);
    rotation_row_ui(ui, arms, slots, &mut cx.form);
    info_row_ui(ui, dust, InfoHolders::Arms(slots), cx);
    clumping_row_ui(ui, arms, slots, &mut cx.form);
}

/// The other arms turn with the first, and keep their spacing.
fn rotation_row_ui(ui: &mut Ui, arms: &[Arm], slots: &[ValueSlot], form: &mut Form) {
    let field = SpiralArm::FIELDS.arm_rotation;
    let Some(first_degrees) = slider_row_ui(ui, slots, &field, form, |_| {}) else {
        return;
    };
    let turn = first_degrees - arms[0].rotation_degrees;
    let mut edits = vec![slots[0].field(&field).set(first_degrees)];
    for (arm, slot) in arms.iter().zip(slots).skip(1) {
        let degrees = (arm.rotation_degrees + turn).rem_euclid(360.0);
        if degrees.is_finite() {
            edits.push(slot.field(&field).set((degrees * 1e6).round() / 1e6));
        }
    }
    form.edit("Turn arms", edits);
}

fn clumping_row_ui(ui: &mut Ui, arms: &[Arm], slots: &[ValueSlot], form: &mut Form) {
    let field = SpiralArm::FIELDS.clump_stars_in_center;
    widgets::row(ui, field.label, field.help, |ui| {
        let mut is_clumped = arms[0].clumped;
        let is_mixed = arms.iter().any(|arm| arm.clumped != is_clumped);
        let checkbox = ui.add(Checkbox::without_text(&mut is_clumped).indeterminate(is_mixed));
        if checkbox.named("Clump arm stars").tip(field.help).changed() {
            let edits = slots.iter().map(|slot| slot.field(&field).set(is_clumped));
            form.edit("Change clumping", edits);
        }
        row_end_ui(ui, slots, &field, form);
    });
}

/// Laid out from right to left. With no arm selected, the last one is meant.
fn toolbar_ui(
    ui: &mut Ui,
    arms: &[Arm],
    list: &ValueSlot,
    selected: &mut Option<usize>,
    form: &mut Form,
) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let buttons = RowButtons {
        list,
        row: selected.or(arms.len().checked_sub(1)),
        count: StarFieldFile::FIELDS.spiral_arms.item_count,
    };
    if buttons
        .show(ui, form, RowAction::Delete, "Remove arm")
        .is_some()
    {
        *selected = None;
    }
    if let Some(changed) = buttons.show(ui, form, RowAction::Duplicate, "Duplicate arm") {
        *selected = changed.row;
    }

    let even = ui.add_enabled_ui(arms.len() > 1, |ui| {
        let tip = "Turn the arms so that equal angles lie between them";
        widgets::button(ui, icons::ASTERISK, "Space evenly", tip)
    });
    if even.inner.clicked()
        && let Some(node) = list.node
    {
        form.command(even_spacing(node, arms));
    }

    let tip = "Add an arm in the widest gap between the others";
    if widgets::button(ui, icons::PLUS, "Add", tip)
        .named("Add arm")
        .clicked()
    {
        form.edit("Add arm", add_arm(arms, list));
    }
}

/// A further arm is a copy of the last, so that it matches the others.
fn add_arm(arms: &[Arm], list: &ValueSlot) -> Vec<Edit> {
    let end = list.index(arms.len());
    match arms.len().checked_sub(1) {
        None => vec![Edit::Insert(end.pointer, SpiralArm::example().literal())],
        Some(last) => vec![
            Edit::Duplicate(list.pointer.index(last)),
            end.field(&SpiralArm::FIELDS.arm_rotation)
                .set(widest_gap(arms)),
        ],
    }
}

/// The middle of the widest angle between neighbouring arms.
fn widest_gap(arms: &[Arm]) -> f64 {
    let mut angles: Vec<f64> = arms
        .iter()
        .map(|arm| arm.rotation_degrees.rem_euclid(360.0))
        .filter(|angle| angle.is_finite())
        .collect();
    angles.sort_by(f64::total_cmp);
    // The last gap runs on past 360° to the first arm.
    angles.extend(angles.first().map(|first| first + 360.0));
    let widest = angles
        .windows(2)
        .max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(0.0, |gap| gap[0].midpoint(gap[1]).round() % 360.0)
}

fn chooser_ui(ui: &mut Ui, count: usize, selected: &mut Option<usize>) {
    ui.horizontal(|ui| {
        let numbers: Vec<String> = (1..=count.min(MOST_BUTTONS))
            .map(|n| n.to_string())
            .collect();
        let mut choices = Vec::new();
        if count <= MOST_TOGETHER {
            choices.push((None, "All arms", "Changes apply to every arm"));
        }
        for (index, number) in numbers.iter().enumerate() {
            choices.push((Some(index), number, "Edit this arm alone"));
        }
        widgets::segmented(ui, selected, &choices);

        if count > MOST_BUTTONS {
            let field = Field::required("", "Arm number")
                .range(1, count as u64)
                .help("The arm to edit");
            let mut number = selected.unwrap_or_default() as u64 + 1;
            if number_ui(ui, &field, &mut number) {
                *selected = Some(number as usize - 1);
            }
        }
    });
}

/// Shows the first arm's value, and returns what the user proposes. `unchanged_ui` ends the row
/// unless a problem's mark or a reset arrow does.
fn slider_row_ui<T: Number>(
    ui: &mut Ui,
    arms: &[ValueSlot],
    field: &Field<T>,
    form: &mut Form,
    unchanged_ui: impl FnOnce(&mut Ui),
) -> Option<T> {
    let first = arms.first()?.field(field);
    let row = ui.push_id(field.key, |ui| {
        widgets::row(ui, field.label, field.help, |ui| {
            let proposed = form.propose_by_slider(ui, &first, field, field.default(), ROW_END);
            if !row_end_ui(ui, arms, field, form) {
                unchanged_ui(ui);
            }
            proposed
        })
    });
    row.inner
}

/// Ends a row with a problem's mark or a reset arrow. Returns whether there was either.
fn row_end_ui<T: Copy>(ui: &mut Ui, arms: &[ValueSlot], field: &Field<T>, form: &mut Form) -> bool {
    let slots = Vec::from_iter(arms.iter().map(|arm| arm.field(field)));
    if slots.iter().any(|slot| form.flag(ui, slot).is_some()) {
        return true;
    }
    let reversals = Vec::from_iter(slots.iter().filter_map(|slot| form.reversal(slot, field)));
    if reversals.is_empty() {
        return false;
    }
    form.reset_button(ui, &format!("arm {}", field.label), || reversals);
    true
}

/// A row that gives all the arms one value.
fn shared_row_ui<T: Number>(ui: &mut Ui, arms: &[ValueSlot], field: &Field<T>, form: &mut Form) {
    let is_mixed = arms
        .windows(2)
        .any(|pair| pair[0].value(field) != pair[1].value(field));
    let proposed = slider_row_ui(ui, arms, field, form, |ui| {
        if is_mixed {
            let tip = "The arms differ. This is the first one's value; a change sets them all";
            ui.weak(icons::NOT_EQUALS).tip(tip);
        }
    });
    if let Some(value) = proposed {
        let name = format!("Change arm {}", field.label.to_lowercase());
        form.edit(name, arms.iter().map(|arm| arm.field(field).set(value)));
    }
}
