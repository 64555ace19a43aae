//! The rows of a form that do what the handles in the sky do, in degrees.

use egui::Ui;
use glam::Vec3;

use super::SkyView;
use crate::base::schema::Field;
use crate::formats::links::Links;
use crate::formats::stellar_view::sky::{Adjustment, Arranger};
use crate::kinds::EditorContext;
use crate::kinds::stellar_view::units::plain_slider_ui;
use crate::ui::{icons, widgets};

const ACROSS: Field<f64> = Field::required("", "Across")
    .unit("°")
    .range(0.1, 170.0)
    .slider(0.5, 120.0)
    .logarithmic()
    .help("How wide it is from here. A picture that was made here is measured without its rings and glow, and any other with its margins. It sets the `size` of every layer, a field's `diameter_ly`, or a constellation's stars.");
const HEIGHT: Field<f64> = Field::required("", "Height")
    .unit("°")
    .range(-90.0, 90.0)
    .slider(-89.0, 89.0)
    .help("Above the horizon, at the time that the view shows. It sets the orbit or the `coords`.");
const BEARING: Field<f64> = Field::required("", "Bearing")
    .unit("°")
    .range(0.0, 360.0)
    .slider(0.0, 359.0)
    .help("At the time that the view shows: 0° is north, 90° east, 180° south and 270° west.");
const STEP_DEGREES: f32 = 15.0;

impl SkyView {
    /// Shows nothing unless the view has the document's own body in a player's sky.
    pub fn placing_ui(&mut self, ui: &mut Ui, cx: &mut EditorContext) {
        let Some(shown) = self.shown().cloned() else {
            return;
        };
        let Some(arranger) = shown.arranger(cx) else {
            return;
        };
        let Some(direction) = arranger.direction() else {
            return;
        };

        let mut wanted = None;
        let is_open = widgets::section_with(ui, "In the sky", |ui| {
            wanted = step_buttons_ui(ui, arranger, direction);
        });
        if !is_open {
            return;
        }
        if let Some(half_angle) = across_row_ui(ui, arranger, cx.links) {
            wanted = Some(Adjustment::ResizeTo(half_angle));
        }
        if arranger.carries_player() {
            widgets::note(
                ui,
                "The player belongs to it, so only the time of day moves it.",
            );
        } else if let Some(direction) = direction_rows_ui(ui, direction) {
            wanted = Some(Adjustment::MoveTo(direction));
        }

        if let Some(adjustment) = wanted {
            self.time.pause();
            let edits = arranger.edits(adjustment, cx.form.tree().root());
            cx.form.edit(adjustment.name(), edits);
        }
    }
}

/// Laid out from right to left.
fn step_buttons_ui(ui: &mut Ui, arranger: Arranger, direction: Vec3) -> Option<Adjustment> {
    let step = STEP_DEGREES.to_radians();
    let mut buttons = Vec::new();
    if arranger.can_turn() {
        buttons.push((
            icons::ARROWS_CLOCKWISE,
            "Turn right",
            Adjustment::Turn(step),
        ));
        buttons.push((
            icons::ARROWS_COUNTER_CLOCKWISE,
            "Turn left",
            Adjustment::Turn(-step),
        ));
    }
    if arranger.can_roll() {
        let up = Vec3::Y.reject_from(direction).normalize_or(Vec3::Z) * step;
        buttons.push((
            icons::ARROW_BEND_RIGHT_DOWN,
            "Tilt down",
            Adjustment::Roll(-up),
        ));
        buttons.push((icons::ARROW_BEND_RIGHT_UP, "Tilt up", Adjustment::Roll(up)));
    }

    ui.spacing_mut().item_spacing.x = 2.0;
    let mut wanted = None;
    for (icon, name, adjustment) in buttons {
        if widgets::icon_button(ui, icon, name).clicked() {
            wanted = Some(adjustment);
        }
    }
    wanted
}

/// Returns the half angle that the whole picture needs for the width that the user asks for.
fn across_row_ui(ui: &mut Ui, arranger: Arranger, links: &Links) -> Option<f32> {
    let whole = arranger.half_angle();
    let Some(disc) = arranger.disc_half_angle(links) else {
        return Some(degrees_row_ui(ui, &ACROSS, 2.0 * whole)? / 2.0);
    };
    let wanted_disc = degrees_row_ui(ui, &ACROSS, 2.0 * disc)? / 2.0;
    let growth = wanted_disc.tan() / disc.tan();
    Some((whole.tan() * growth).atan())
}

/// Returns the direction that the user asks for. North is −z, and east is +x.
fn direction_rows_ui(ui: &mut Ui, direction: Vec3) -> Option<Vec3> {
    let height = direction.y.clamp(-1.0, 1.0).asin();
    let bearing = direction
        .x
        .atan2(-direction.z)
        .rem_euclid(std::f32::consts::TAU);
    let new_height = degrees_row_ui(ui, &HEIGHT, height);
    let new_bearing = degrees_row_ui(ui, &BEARING, bearing);
    new_height.or(new_bearing)?;

    let (up, level) = new_height.unwrap_or(height).sin_cos();
    let (east, north) = new_bearing.unwrap_or(bearing).sin_cos();
    Some(Vec3::new(level * east, up, -level * north))
}

/// Takes and returns radians.
fn degrees_row_ui(ui: &mut Ui, field: &Field<f64>, radians: f32) -> Option<f32> {
    // Adding zero turns -0 into 0.
    let degrees = (f64::from(radians).to_degrees() * 10.0).round() / 10.0 + 0.0;
    let proposed = widgets::row(ui, field.label, field.help, |ui| {
        plain_slider_ui(ui, field, degrees)
    });
    proposed.map(|degrees| degrees.to_radians() as f32)
}
