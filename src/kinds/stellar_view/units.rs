//! Rows that speak of days, degrees and kilometres, and write the mod's own units.

use egui::Ui;

use crate::base::digits::significant;
use crate::base::schema::{Field, Number, NumberVisitor, Presence, ValueSlot};
use crate::formats::stellar_view::body::{
    BlackHoleFile, KM_PER_LY, NebulaFile, StarKeys, TextureLayer,
};
use crate::formats::stellar_view::sky::{DOME_RADIUS, TICKS_PER_DAY};
use crate::formats::stellar_view::view_center::DayBlending;
use crate::ui::{Form, ROW_END, slider_ui};

/// The keys that give a size on screen.
const SIZES_ON_SCREEN: [&str; 7] = [
    TextureLayer::FIELDS.min_size.key,
    TextureLayer::FIELDS.max_size.key,
    StarKeys::FIELDS.min_star_size.key,
    NebulaFile::FIELDS.min_nebula_size.key,
    BlackHoleFile::FIELDS.min_black_hole_size.key,
    DayBlending::FIELDS.min_visible_size.key,
    DayBlending::FIELDS.max_visible_size.key,
];
/// A square can never quite span half of the sky.
const WIDEST_DEGREES: f64 = 179.9;

/// What a row shows in place of the number in the file.
#[derive(Clone, Copy)]
pub enum PlainUnit {
    /// For ticks.
    Days,
    /// For half the side of a square on the game's dome.
    DegreesAcross,
    /// For a layer's `size`, which is 100 times half its width.
    KmAcross,
    /// The same, for a picture that is light years wide.
    LyAcross,
}

impl PlainUnit {
    /// `None` for a number that is plain already, or whose key does not tell its unit.
    pub fn usual_for<T>(field: &Field<T>) -> Option<Self> {
        if field.unit == "ticks" {
            Some(Self::Days)
        } else if SIZES_ON_SCREEN.contains(&field.key) {
            Some(Self::DegreesAcross)
        } else {
            None
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Days => "days",
            Self::DegreesAcross => "°",
            Self::KmAcross => "km",
            Self::LyAcross => "ly",
        }
    }

    fn of_written(self, written: f64) -> f64 {
        let radius = f64::from(DOME_RADIUS);
        match self {
            // Five decimals tell every tick from the next.
            Self::Days => (1e5 * written / TICKS_PER_DAY as f64).round() / 1e5,
            Self::DegreesAcross => significant(2.0 * (written / radius).atan().to_degrees(), 3),
            Self::KmAcross => significant(2.0 * written / radius, 6),
            Self::LyAcross => significant(2.0 * written / radius / KM_PER_LY, 4),
        }
    }

    fn to_written(self, shown: f64) -> f64 {
        let radius = f64::from(DOME_RADIUS);
        match self {
            Self::Days => shown * TICKS_PER_DAY as f64,
            Self::DegreesAcross => significant(radius * (shown / 2.0).to_radians().tan(), 5),
            Self::KmAcross => significant(radius * shown / 2.0, 8),
            Self::LyAcross => significant(radius * shown * KM_PER_LY / 2.0, 6),
        }
    }

    /// The field as the row shows it. Its tooltip still gives the file's key.
    fn shown_field<T: Number>(self, field: &Field<T>) -> Field<f64> {
        let mut shown = field.map(|value| self.of_written(value.to_f64()));
        shown.unit = self.name();
        shown.slider = field
            .slider
            .map(|(least, most)| (self.of_written(least), self.of_written(most)));
        if let Self::DegreesAcross = self {
            shown.range = Some((0.0, WIDEST_DEGREES));
        }
        shown
    }

    /// A labelled line for a field of `object`.
    pub fn row_ui<T: Number>(
        self,
        ui: &mut Ui,
        object: &ValueSlot,
        field: &Field<T>,
        form: &mut Form,
    ) {
        let written = object.field(field).node.map(T::read);
        let is_unreadable = match written {
            Some(value) => value.is_none_or(|value| !value.to_f64().is_finite()),
            None => field.presence == Presence::Required,
        };
        if is_unreadable {
            // The ordinary row shows what the file has, and what is wrong with it.
            form.number_row(ui, object, field);
            return;
        }

        let shown_field = self.shown_field(field);
        form.row(ui, object, field, |form, ui, slot| {
            let proposed = match written.flatten() {
                Some(value) => plain_slider_ui(ui, &shown_field, self.of_written(value.to_f64())),
                None => {
                    form.propose_by_slider(ui, slot, &shown_field, shown_field.default(), ROW_END)
                }
            };
            if let Some(shown) = proposed {
                form.edit(
                    field.change(),
                    [slot.set(T::from_f64(self.to_written(shown)))],
                );
            }
        });
    }
}

/// A slider and a box that leave room for the end of a row. Returns any new value.
pub fn plain_slider_ui<T: Number>(ui: &mut Ui, field: &Field<T>, mut value: T) -> Option<T> {
    let scope = ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - ROW_END);
        slider_ui(ui, field, &mut value)
    });
    scope.inner.then_some(value)
}

/// [`PlainUnit::row_ui`], for a field whose type of number only its schema knows.
pub struct PlainRow<'a, 'form> {
    pub unit: PlainUnit,
    pub ui: &'a mut Ui,
    pub object: &'a ValueSlot<'a>,
    pub form: &'a mut Form<'form>,
}

impl NumberVisitor for PlainRow<'_, '_> {
    type Output = ();

    fn visit<T: Number>(self, field: &Field<T>) {
        self.unit.row_ui(self.ui, self.object, field, self.form);
    }
}
