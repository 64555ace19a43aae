//! A swatch that opens a picker: by eye, by hex code, or by a star's temperature.

use egui::color_picker::{Alpha, color_picker_hsva_2d};
use egui::ecolor::Hsva;
use egui::{Button, Color32, Popup, PopupCloseBehavior, TextEdit, Ui, vec2};

use super::{Described, slider_ui, theme};
use crate::schema::Field;

const KELVIN: Field<i32> = Field::required("", "Temperature")
    .help("Takes the colour of a star this hot. The Sun is at 5,800 K.")
    .unit("K")
    .range(1_000, 40_000)
    .slider(1_500.0, 40_000.0)
    .logarithmic();

/// The colour of a black body, at full brightness.
///
/// Planck's law is summed over the CIE 1931 observer, as fitted by Wyman, Sloan and Shirley (2013).
fn rgb_of_kelvin(kelvin: f32) -> [u8; 3] {
    let mut xyz = glam::Vec3::ZERO;
    for nanometres in (380..=780).step_by(5).map(|step| step as f32) {
        let lobe = |peak: f32, below: f32, above: f32| {
            let width = if nanometres < peak { below } else { above };
            (-0.5 * ((nanometres - peak) / width).powi(2)).exp()
        };
        let x = 1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7)
            - 0.065 * lobe(501.1, 20.4, 26.2);
        let y = 0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1);
        let z = 1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8);
        let radiance =
            (550.0 / nanometres).powi(5) / (1.438_777e7 / (nanometres * kelvin)).exp_m1();
        xyz += glam::vec3(x, y, z) * radiance;
    }
    let to_srgb =
        [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]];
    let linear = glam::Vec3::from(to_srgb.map(|row| xyz.dot(row.into())));
    (linear / linear.max_element()).to_array().map(egui::ecolor::gamma_u8_from_linear_f32)
}

/// What the picker keeps between frames, since hue and half-typed text do not survive as RGB.
#[derive(Clone)]
struct Picking {
    rgb: [u8; 3],
    hsva: Hsva,
    hex: String,
    kelvin: i32,
}

impl Picking {
    fn of(rgb: [u8; 3], kelvin: i32) -> Self {
        Self { rgb, hsva: Hsva::from_srgb(rgb), hex: hex_code(rgb), kelvin }
    }
}

fn hex_code([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// Returns the colour that the user proposes.
pub fn colour_ui(ui: &mut Ui, name: &str, rgb: [u8; 3]) -> Option<[u8; 3]> {
    let swatch = Button::new("")
        .fill(Color32::from_rgb(rgb[0], rgb[1], rgb[2]))
        .stroke((1.0, theme::palette(ui).border));
    let response = ui.add(swatch.min_size(vec2(30.0, ui.spacing().interact_size.y))).named(name);
    let response =
        response.tip(&format!("{}: click to pick by eye, hex code or temperature", hex_code(rgb)));
    let id = response.id.with("picker");
    let popup = Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| {
        let remembered = ui.data(|data| data.get_temp::<Picking>(id));
        let mut picking = remembered
            .filter(|picking| picking.rgb == rgb)
            .unwrap_or_else(|| Picking::of(rgb, 5_800));
        picker_ui(ui, &mut picking);
        let picked = picking.rgb;
        ui.data_mut(|data| data.insert_temp(id, picking));
        picked
    });
    picked.map(|shown| shown.inner).filter(|picked| *picked != rgb)
}

fn picker_ui(ui: &mut Ui, picking: &mut Picking) {
    const WIDTH: f32 = 250.0;
    ui.set_width(WIDTH);
    ui.spacing_mut().slider_width = WIDTH;
    if color_picker_hsva_2d(ui, &mut picking.hsva, Alpha::Opaque) {
        *picking =
            Picking { hsva: picking.hsva, ..Picking::of(picking.hsva.to_srgb(), picking.kelvin) };
    }
    ui.horizontal(|ui| {
        ui.label("Hex");
        let typed = ui.add(
            TextEdit::singleline(&mut picking.hex)
                .font(egui::TextStyle::Monospace)
                .desired_width(80.0),
        );
        let changed =
            typed.named("Hex code").tip("Six hexadecimal digits, such as #FFD9A0").changed();
        let digits = picking.hex.trim().trim_start_matches('#');
        if let (true, 6, Ok(colour)) =
            (changed, digits.len(), Color32::from_hex(&format!("#{digits}")))
        {
            let rgb = [colour.r(), colour.g(), colour.b()];
            *picking = Picking { hex: picking.hex.clone(), ..Picking::of(rgb, picking.kelvin) };
        }
    });
    ui.horizontal(|ui| {
        ui.label("Star");
        if slider_ui(ui, &KELVIN, &mut picking.kelvin) {
            *picking = Picking::of(rgb_of_kelvin(picking.kelvin as f32), picking.kelvin);
        }
    });
}
