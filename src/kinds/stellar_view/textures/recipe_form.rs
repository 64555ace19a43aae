//! The controls of a recipe.

use egui::{Checkbox, Response, Ui, vec2};

use super::thumbnails::tile_ui;
use crate::base::schema::{Choice, Field, Record};
use crate::formats::stellar_view::art::{Rings, Shape, Style, TextureRecipe};
use crate::kinds::stellar_view::units::plain_slider_ui;
use crate::kinds::{EditorRequest, WantedFile};
use crate::ui::{Described, colour_ui, icons, number_ui, reset_arrow_ui, theme, widgets};

/// Changes `recipe` as the user asks, and returns what the undo history should call that. A row
/// whose value differs from that in `unchanged` has an arrow that goes back to it.
pub fn recipe_ui(
    ui: &mut Ui,
    recipe: &mut TextureRecipe,
    unchanged: &TextureRecipe,
    requests: &mut Vec<EditorRequest>,
) -> Option<String> {
    let fields = TextureRecipe::FIELDS;
    let controls = recipe.style.controls();
    let mut rows = RecipeRows { ui, change: None };

    rows.row(&fields.seed, &mut recipe.seed, &unchanged.seed, seed_ui);
    rows.colours(recipe, unchanged);
    if controls.has_shape {
        rows.row(&fields.shape, &mut recipe.shape, &unchanged.shape, shape_ui);
    }
    if recipe.style == Style::Asteroid {
        rows.row(
            &fields.model,
            &mut recipe.model,
            &unchanged.model,
            |ui, model| {
                model_ui(ui, model, requests);
            },
        );
    }
    rows.slider(&fields.pixels, &mut recipe.pixels, unchanged.pixels);
    let features = fields.features.label(controls.features);
    rows.slider(&features, &mut recipe.features, unchanged.features);
    if controls.has_clouds {
        rows.slider(&fields.clouds, &mut recipe.clouds, unchanged.clouds);
    }
    if controls.has_glow {
        let glow = fields.glow.label(controls.glow);
        rows.slider(&glow, &mut recipe.glow, unchanged.glow);
    }
    if controls.has_tilt {
        rows.slider(&fields.tilt, &mut recipe.tilt, unchanged.tilt);
    }
    if recipe.style.is_lit() {
        rows.phases_and_rings(recipe, unchanged);
    }
    rows.change
}

struct RecipeRows<'a> {
    ui: &'a mut Ui,
    /// The name of the change that a row has made.
    change: Option<String>,
}

impl RecipeRows<'_> {
    fn row<Declared, T: Clone + PartialEq>(
        &mut self,
        field: &Field<Declared>,
        value: &mut T,
        unchanged: &T,
        controls: impl FnOnce(&mut Ui, &mut T),
    ) {
        let before = value.clone();
        // Rows come and go, and a slider must not lose its drag when one above it does.
        self.ui.push_id(("recipe", field.key), |ui| {
            widgets::row(ui, field.label, field.help, |ui| {
                controls(ui, value);
                let what = format!("the picture's {}", field.label);
                if before != *unchanged && reset_arrow_ui(ui, &what) {
                    value.clone_from(unchanged);
                }
            });
        });
        if *value != before {
            self.change = Some(field.change());
        }
    }

    fn slider(&mut self, field: &Field<i32>, value: &mut i32, unchanged: i32) {
        self.row(field, value, &unchanged, |ui, value| {
            *value = plain_slider_ui(ui, field, *value).unwrap_or(*value);
        });
    }

    fn colours(&mut self, recipe: &mut TextureRecipe, unchanged: &TextureRecipe) {
        let field = TextureRecipe::FIELDS.colour.label("Colours");
        let mut pair = [recipe.colour, recipe.accent];
        let unchanged = [unchanged.colour, unchanged.accent];
        self.row(&field, &mut pair, &unchanged, |ui, pair| {
            colours_ui(ui, pair, recipe.style);
        });
        [recipe.colour, recipe.accent] = pair;
    }

    fn phases_and_rings(&mut self, recipe: &mut TextureRecipe, unchanged: &TextureRecipe) {
        let fields = TextureRecipe::FIELDS;
        let phases = fields.has_phases;
        self.row(
            &phases,
            &mut recipe.has_phases,
            &unchanged.has_phases,
            |ui, has_phases| {
                ui.add(Checkbox::without_text(has_phases))
                    .named("With phases")
                    .tip(phases.help);
            },
        );
        if !recipe.has_phases {
            self.slider(&fields.shadow, &mut recipe.shadow, unchanged.shadow);
        }

        let mut has_rings = recipe.rings.is_some();
        self.row(
            &fields.rings,
            &mut has_rings,
            &unchanged.rings.is_some(),
            |ui, has_rings| {
                ui.add(Checkbox::without_text(has_rings))
                    .named("With rings")
                    .tip(fields.rings.help);
            },
        );
        if !has_rings {
            recipe.rings = None;
            return;
        }
        let unchanged = unchanged.rings.unwrap_or_else(Rings::example);
        let rings = recipe.rings.get_or_insert(unchanged);
        self.slider(&Rings::FIELDS.width, &mut rings.width, unchanged.width);
        self.slider(
            &Rings::FIELDS.opening,
            &mut rings.opening,
            unchanged.opening,
        );
    }
}

fn seed_ui(ui: &mut Ui, seed: &mut i32) {
    ui.spacing_mut().interact_size.x = widgets::room_before_values(ui);
    number_ui(ui, &TextureRecipe::FIELDS.seed, seed);
    let tip = "Another picture with the same settings";
    if widgets::reroll_button(ui, "Reroll the picture", tip).clicked() {
        *seed = rand::random_range(1..1_000_000);
    }
}

/// The two colours, and then pairs that go well together.
fn colours_ui(ui: &mut Ui, pair: &mut [[u8; 3]; 2], style: Style) {
    let controls = style.controls();
    ui.spacing_mut().item_spacing.x = 3.0;
    for (colour, name) in pair.iter_mut().zip([controls.colour, controls.accent]) {
        *colour = colour_ui(ui, name, *colour).unwrap_or(*colour);
    }
    ui.add_space(6.0);

    let help = format!(
        "{}, then {}",
        controls.colour,
        controls.accent.to_lowercase()
    );
    for (index, palette) in style.palettes().into_iter().enumerate() {
        let name = format!("Colour scheme {}", index + 1);
        let tile = palette_ui(ui, &name, palette, palette == *pair);
        if tile.tip(&help).clicked() {
            *pair = palette;
        }
    }
}

fn shape_ui(ui: &mut Ui, shape: &mut Shape) {
    let choices = Shape::ALL.iter();
    let choices = choices.map(|shape| (*shape, shape.option().label, shape.option().help));
    widgets::segmented(ui, shape, &Vec::from_iter(choices));
}

fn model_ui(ui: &mut Ui, model: &mut Option<String>, requests: &mut Vec<EditorRequest>) {
    let help = TextureRecipe::FIELDS.model.help;
    if widgets::button(ui, icons::FOLDER_OPEN, "Choose a CMS file…", help).clicked() {
        requests.push(EditorRequest::PickFile(WantedFile::AsteroidModel));
    }
    if model.is_some()
        && widgets::icon_button(ui, icons::X, "Go back to a shape from the seed").clicked()
    {
        *model = None;
    }
}

fn palette_ui(ui: &mut Ui, name: &str, palette: [[u8; 3]; 2], is_chosen: bool) -> Response {
    let tile = tile_ui(ui, name, vec2(20.0, 20.0), is_chosen);
    let (top, bottom) = tile.rect.shrink(3.0).split_top_bottom_at_fraction(0.5);
    for (half, colour) in [top, bottom].into_iter().zip(palette) {
        ui.painter().rect_filled(half, 1, theme::colour(colour));
    }
    tile
}
