//! Where the viewer stands, and the controls that choose it.

use egui::{Checkbox, ComboBox, Slider, SliderClamping, Ui};
use glam::Vec3;

use crate::base::scene::Camera;
use crate::base::schema::Field;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::body::KM_PER_LY;
use crate::formats::stellar_view::info::Lod;
use crate::formats::stellar_view::sky::{
    Coordinates, DimensionType, Effects, MIDNIGHT, Moment, Observer, Sky, SkyFrame, earth_id,
};
use crate::formats::stellar_view::view::USUAL_SIDE;
use crate::ui::theme::DARK;
use crate::ui::{Described, number_ui, widgets};

const DISTANCE: Field<i64> = Field::required("", "Distance")
    .unit("ly")
    .range(0, 1_000_000_000)
    .help("From the centre. LOD3 vanishes at 5 million ly; LOD2 and dust at 10 million.");
const PLAYER_Z: Field<f64> = Field::required("", "Player's z")
    .range(-30_000_000.0, 30_000_000.0)
    .slider(-30_000_000.0, 30_000_000.0)
    .help("Walking south or north tilts the sky.");
const FIXED_TIME: Field<i64> = Field::required("", "Fixed time").range(0, 23_999).help(
    "The `fixed_time` of the dimension's type. It freezes daylight, but the sky still turns.",
);
const FARTHEST_LY: f32 = 13e6;
const NARROWEST_RADIANS: f32 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub enum Vantage {
    /// As a player in the chosen dimension.
    InGame,
    /// At a chosen distance from the document's own stars.
    Afar,
    /// Beside a body, so that it fills the view.
    CloseUp(Observer),
    /// At one point of a star field. `None` is the document's own.
    Point(Option<Id>, Coordinates),
}

#[derive(Clone)]
pub(super) struct ObserverChoice {
    /// `None` until the first sky has loaded, from which one is chosen.
    vantage: Option<Vantage>,
    dimension: Option<Id>,
    distance_ly: i64,
    pub side: Vec3,
    has_telescope: bool,
    player_z: f64,
    dimension_type: Option<DimensionType>,
}

impl Default for ObserverChoice {
    fn default() -> Self {
        Self {
            vantage: None,
            dimension: None,
            distance_ly: 300_000,
            side: USUAL_SIDE,
            has_telescope: true,
            player_z: 0.0,
            dimension_type: None,
        }
    }
}

impl ObserverChoice {
    pub fn go_to(&mut self, vantage: Vantage) {
        self.vantage = Some(vantage);
    }

    pub fn is_afar(&self) -> bool {
        self.vantage == Some(Vantage::Afar)
    }

    /// Chooses again if what was chosen has left the sky.
    pub fn observer(&mut self, sky: &Sky) -> Observer {
        if let Some(observer) = self.chosen_observer(sky) {
            return observer;
        }
        let observer = sky.default_observer();
        self.dimension = observer.dimension().cloned();
        self.vantage = Some(match observer {
            Observer::Dimension(_) => Vantage::InGame,
            Observer::Near { .. } => Vantage::CloseUp(observer.clone()),
        });
        observer
    }

    fn chosen_observer(&self, sky: &Sky) -> Option<Observer> {
        let own_id = sky.subject().map(|body| sky.body(body).id.clone());
        let observer = match self.vantage.as_ref()? {
            Vantage::InGame => match &self.dimension {
                Some(dimension) => Observer::Dimension(dimension.clone()),
                None => Observer::Dimension(sky.dimensions().first().copied()?.clone()),
            },
            Vantage::Afar => Observer::away_from(own_id?, self.distance_ly, self.side.as_dvec3()),
            Vantage::CloseUp(observer) => observer.clone(),
            Vantage::Point(field, offset) => Observer::Near {
                body: field.clone().or(own_id)?,
                offset: *offset,
            },
        };
        sky.has_footing_for(&observer).then_some(observer)
    }

    /// The same place, said in a way that does not depend on whose document the sky is for.
    pub fn pinned(&self, sky: &Sky) -> Self {
        let mut pinned = self.clone();
        if let Some(Observer::Near { body, offset }) = self.chosen_observer(sky) {
            pinned.vantage = Some(Vantage::Point(Some(body), offset));
        }
        pinned
    }

    pub fn moment(&self, tick: i64) -> Moment {
        Moment {
            tick,
            player_z: self.player_z,
            dimension_type: self.dimension_type,
        }
    }

    /// Narrows the view until the document's stars fill it.
    pub fn through_telescope(&self, frame: &SkyFrame, mut camera: Camera) -> Camera {
        if let Some(body) = frame.sky.subject() {
            let field_of_view = camera.field_of_view;
            camera = frame.good_camera(Some(body));
            if self.has_telescope {
                let filling = 2.8 * frame.sky.reach_ly(body) * KM_PER_LY / frame.distance_km(body);
                camera.field_of_view = (filling as f32).max(NARROWEST_RADIANS).min(field_of_view);
            }
        }
        camera
    }

    /// The choice of dimension, or of the distance. Returns whether the dimension changed.
    pub fn details_ui(&mut self, ui: &mut Ui, frame: &SkyFrame) -> bool {
        if let (Some(Vantage::InGame), Some(shown)) = (&self.vantage, frame.observer.dimension()) {
            return self.dimensions_ui(ui, &frame.sky, shown);
        }
        if self.is_afar() {
            distance_ui(ui, &mut self.distance_ly);
            let tip = "Zooms in on the stars. Without it, they are as small as a player sees them";
            ui.checkbox(&mut self.has_telescope, "Through a telescope")
                .tip(tip);
            widgets::note(ui, detail_at(self.distance_ly));
        }
        false
    }

    /// Returns whether the vantage changed. A view centre has no choice of one.
    pub fn vantages_ui(&mut self, ui: &mut Ui, sky: &Sky) -> bool {
        let Some(chosen) = &mut self.vantage else {
            return false;
        };
        let dimension = self
            .dimension
            .as_ref()
            .or(sky.dimensions().first().copied());
        let view_center = dimension.and_then(|dimension| sky.view_center(dimension));
        let is_on_earth = view_center.is_some_and(|file| file.view_center == Some(earth_id()));
        let in_game = if is_on_earth { "Earth" } else { "In game" };
        let mut choices = vec![(
            Vantage::InGame,
            in_game,
            "What a player in the dimension sees",
        )];
        let has_stars = sky
            .subject()
            .is_some_and(|body| sky.body(body).is_made_of_points());
        if has_stars {
            let tip = "At a distance of your choice, on the side that Orbit shows";
            choices.push((Vantage::Afar, "Afar", tip));
        }
        let close_up_tip = "From nearby. The game has no such view";
        match (&*chosen, sky.subject()) {
            (Vantage::CloseUp(_), _) => choices.push((chosen.clone(), "Close", close_up_tip)),
            (Vantage::Point(..), _) => {
                choices.push((chosen.clone(), "Point", "Where you chose to stand"));
            }
            (_, Some(body)) if !has_stars => {
                choices.push((
                    Vantage::CloseUp(sky.observer_near(body)),
                    "Close",
                    close_up_tip,
                ));
            }
            _ => {}
        }
        choices.len() > 1 && widgets::segmented(ui, chosen, &choices)
    }

    fn dimensions_ui(&mut self, ui: &mut Ui, sky: &Sky, shown: &Id) -> bool {
        let dimensions = sky.dimensions();
        if dimensions.len() < 2 {
            return false;
        }
        let tip = "The view centre from which the sky is seen";
        let mut has_changed = false;
        let list = ComboBox::from_id_salt("dimension")
            .selected_text(shown.to_string())
            .truncate()
            .width(ui.available_width());
        let list = list.show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for dimension in dimensions {
                if widgets::choice(ui, dimension == shown, dimension.to_string(), tip) {
                    self.dimension = Some(dimension.clone());
                    self.dimension_type = None;
                    has_changed = true;
                }
            }
        });
        list.response.named("Dimension").tip(tip);
        has_changed
    }

    /// What a data pack, or the player, adds to the view centre. No file changes.
    pub fn conditions_ui(&mut self, ui: &mut Ui, dimension: &Id) {
        let usual = DimensionType::usual_for(dimension);
        let mut chosen = self.dimension_type.unwrap_or(usual);
        ui.horizontal(|ui| {
            ui.label("Effects");
            let tip = "The `effects` of the dimension's type, which a data pack sets";
            let all = [Effects::Overworld, Effects::End, Effects::Nether];
            widgets::list(ui, "Effects", tip, &mut chosen.effects, all, Effects::title);
        });
        ui.horizontal(|ui| {
            let mut is_fixed = chosen.fixed_time.is_some();
            let mut fixed_time = chosen.fixed_time.unwrap_or(MIDNIGHT);
            ui.add(Checkbox::new(&mut is_fixed, "Frozen"))
                .tip(FIXED_TIME.help);
            ui.add_enabled_ui(is_fixed, |ui| number_ui(ui, &FIXED_TIME, &mut fixed_time));
            chosen.fixed_time = is_fixed.then_some(fixed_time);
        });
        ui.horizontal(|ui| {
            ui.label(PLAYER_Z.label);
            number_ui(ui, &PLAYER_Z, &mut self.player_z);
        });
        self.dimension_type = Some(chosen).filter(|chosen| *chosen != usual);
    }
}

fn detail_at(distance_ly: i64) -> &'static str {
    match Lod::of_distance(distance_ly) {
        Lod::Three => "Within 5 million ly: all stars, and dust",
        Lod::Two => "Past 5 million ly: LOD1, LOD2 and dust",
        Lod::One => "Past 10 million ly: LOD1 only, and no dust",
    }
}

/// A square-root scale has room both for a galaxy's outskirts and for the two steps in detail.
fn along_slider(ly: i64) -> f32 {
    (ly as f32 / FARTHEST_LY).sqrt()
}

/// A slider with marks where the levels of detail end, over a box for any distance.
fn distance_ui(ui: &mut Ui, distance_ly: &mut i64) {
    let mut along = along_slider(*distance_ly);
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = Slider::new(&mut along, 0.0..=1.0)
        .show_value(false)
        .clamping(SliderClamping::Edits)
        .smart_aim(false);
    let slider = ui.add(slider).named("Distance slider").tip(DISTANCE.help);
    if slider.changed() {
        *distance_ly = (along * along * FARTHEST_LY / 1e4).round() as i64 * 10_000;
    }

    let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
    for step_ly in [Lod::THREE_ENDS_LY, Lod::TWO_ENDS_LY] {
        let x = egui::lerp(rail, along_slider(step_ly));
        let below = slider.rect.bottom() - 5.0..=slider.rect.bottom();
        ui.painter().vline(x, below, (1.5, DARK.contrast));
    }
    ui.horizontal(|ui| {
        ui.label(DISTANCE.label);
        number_ui(ui, &DISTANCE, distance_ly);
    });
}
