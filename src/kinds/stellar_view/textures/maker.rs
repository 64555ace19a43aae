//! The Picture section of a body's form: a row of styles, the picture enlarged, and its recipe.
//!
//! The recipe is read from the PNG in every frame, and each change writes the PNG anew, so undo,
//! recovery and other tabs need nothing from here. Only during a drag may the PNG lag behind the
//! controls, since a large picture takes longer to paint than a frame.

use std::path::Path;
use std::time::Duration;

use egui::{Rect, Sense, TextureHandle, Ui, Vec2, vec2};

use super::recipe_form::recipe_ui;
use super::thumbnails::{self, WHOLE, thumbnail, tile_ui};
use crate::base::progress::Outcome;
use crate::base::schema::Choice;
use crate::base::syntax::{Change, Command, Severity};
use crate::formats::celestia::dice::fingerprint;
use crate::formats::stellar_view::art::{BodyArt, PictureFiles, Style, TextureRecipe, shape_of};
use crate::formats::stellar_view::body::{Appearance, TextureLayer};
use crate::formats::stellar_view::universe::Universe;
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::theme::{self, ROUNDING};
use crate::ui::{Described, Job, widgets};

const PREVIEW_HEIGHT: f32 = 112.0;
const TILE_GAP: f32 = 3.0;
/// A picture of the usual size is painted within this time, and so shows in the frame of its edit.
const PATIENCE: Duration = Duration::from_millis(8);

#[derive(Default)]
pub struct PictureMaker {
    /// One for each of `Style::ALL`.
    samples: Job<(), Vec<TextureHandle>>,
    change: Option<RecipeChange>,
    /// The recipe as it was last saved, or else as it was first shown.
    original: Option<TextureRecipe>,
}

/// What the controls ask for, until the pointer lets go of them.
struct RecipeChange {
    recipe: TextureRecipe,
    /// For the undo history.
    name: String,
    painting: Job<TextureRecipe, PictureFiles>,
}

impl PictureMaker {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext) {
        let appearance: Appearance = cx.form.root().record();
        let art = BodyArt::new(&appearance, cx.links);
        let is_in_pack = Universe::new(cx.links).home().is_some();
        if self.original.is_none() || art.is_saved() {
            self.original = art.recipe().cloned();
        }
        if !widgets::section(ui, "Picture") {
            return;
        }

        let present = art.recipe().map(|recipe| recipe.style);
        let styles = ui.add_enabled_ui(is_in_pack, |ui| self.styles_ui(ui, present));
        if let Some(style) = styles.inner {
            let name = format!("Make the picture: {}", style.option().label.to_lowercase());
            propose(&art, &restyled(&art, style, cx.name), name, cx);
        }

        if !is_in_pack {
            let note = "Pictures are written into a pack. Save this document in one to make them.";
            widgets::note(ui, note);
            return;
        }
        let Some(recipe) = art.recipe() else {
            let note = "Choose a style to make pixel art. It takes the place of the layers below.";
            widgets::note(ui, note);
            return;
        };
        preview_ui(ui, &art.made_layers(), recipe, cx);
        if art.is_retouched() {
            let text = "Someone has painted on this picture. A change here makes a new file, \
                        and leaves theirs as it is.";
            widgets::callout(ui, Severity::Hint, text, |_| {});
        }
        self.controls_ui(ui, &art, recipe, cx);
    }

    fn controls_ui(
        &mut self,
        ui: &mut Ui,
        art: &BodyArt,
        present: &TextureRecipe,
        cx: &mut EditorContext,
    ) {
        let mut recipe = self
            .change
            .as_ref()
            .map_or(present, |it| &it.recipe)
            .clone();
        let unchanged = match self.original.as_ref().unwrap_or(present) {
            original if original.style == present.style => original.clone(),
            original => original.in_style(present.style),
        };
        if let Some(name) = recipe_ui(ui, &mut recipe, &unchanged, cx.requests) {
            let painting = match self.change.take() {
                Some(earlier) => earlier.painting,
                None => Job::with_patience(PATIENCE),
            };
            self.change = Some(RecipeChange {
                recipe,
                name,
                painting,
            });
        }

        let is_dragging = ui.input(|input| input.pointer.any_down());
        if let Some(last) = self.change.take_if(|_| !is_dragging) {
            // The last step is waited for, so that a save or an undo can never come before it.
            if last.recipe != *present {
                propose(art, &last.recipe, last.name, cx);
            }
        } else if let Some(change) = &mut self.change {
            let recipe = change.recipe.clone();
            let painted = change
                .painting
                .request(ui.ctx(), recipe.clone(), move |_| recipe.files());
            if let Some(picture) = painted.filter(|picture| picture.recipe != *present) {
                let changes = art.changes_for_files(picture, cx.name, cx.form.tree().root());
                propose_changes(changes, change.name.clone(), cx);
            }
        }
    }

    /// Returns a style that was newly chosen.
    fn styles_ui(&mut self, ui: &mut Ui, present: Option<Style>) -> Option<Style> {
        let ctx = ui.ctx().clone();
        let samples = self.samples.request(ui.ctx(), (), move |_| {
            let sample = |style: &Style| Ok(thumbnails::upload(&ctx, &style.sample()?));
            Style::ALL.iter().map(sample).collect()
        });

        let count = Style::ALL.len() as f32;
        let side = ((ui.available_width() + TILE_GAP) / count - TILE_GAP).clamp(16.0, 64.0);
        let mut chosen = None;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = TILE_GAP;
            for (index, &style) in Style::ALL.iter().enumerate() {
                let option = style.option();
                let is_present = present == Some(style);
                let name = format!("{} picture", option.label);
                let tile = tile_ui(ui, &name, Vec2::splat(side.floor()), is_present);
                if let Some(samples) = samples {
                    thumbnails::paint(ui, &samples[index], WHOLE, tile.rect.shrink(3.0));
                }
                let tile = tile.tip(&format!("{}: {}", option.label, option.help.to_lowercase()));
                if tile.clicked() && !is_present {
                    chosen = Some(style);
                }
            }
        });
        chosen
    }
}

/// Makes the body's picture from the asteroid in a CMS file.
pub fn use_model(path: &Path, cx: &mut EditorContext) {
    let appearance: Appearance = cx.form.root().record();
    let art = BodyArt::new(&appearance, cx.links);
    let read = || -> Outcome<String> { shape_of(&*cx.links.files.read_once(path)?) };
    match read() {
        Ok(shape) => {
            let mut recipe = restyled(&art, Style::Asteroid, cx.name);
            recipe.model = Some(shape);
            propose(
                &art,
                &recipe,
                "Make the picture from a model".to_owned(),
                cx,
            );
        }
        Err(failure) => cx.request(EditorRequest::Notify(failure.to_string())),
    }
}

/// A first picture gets its seed from the body's name, so that two moons are not alike.
fn restyled(art: &BodyArt, style: Style, name: &str) -> TextureRecipe {
    match art.recipe() {
        Some(recipe) => recipe.in_style(style),
        None => TextureRecipe {
            seed: (fingerprint(name) % 10_000) as i32,
            ..TextureRecipe::new(style, 0)
        },
    }
}

fn propose(art: &BodyArt, recipe: &TextureRecipe, name: String, cx: &mut EditorContext) {
    let changes = art.changes_for(recipe, cx.name, cx.form.tree().root());
    propose_changes(changes, name, cx);
}

fn propose_changes(changes: Outcome<Vec<Change>>, name: String, cx: &mut EditorContext) {
    match changes {
        Ok(changes) => cx.form.command(Command::new(name, changes)),
        Err(failure) => cx.request(EditorRequest::Notify(failure.to_string())),
    }
}

/// The files as they are, on black. A sheet of phases has its first picture enlarged beside it.
fn preview_ui(ui: &mut Ui, layers: &[&TextureLayer], recipe: &TextureRecipe, cx: &EditorContext) {
    let size = vec2(ui.available_width(), PREVIEW_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, ROUNDING, theme::SPACE);
    let rect = rect.shrink(2.0);
    // A picture with room for rings or a halo has little at its top and bottom.
    let shown_height = (2.0 * recipe.body_fraction() as f32).clamp(0.66, 1.0);
    let middle = Rect::from_center_size(WHOLE.center(), vec2(1.0, shown_height));

    for layer in layers {
        let Some(picture) = thumbnail(ui.ctx(), cx.links, &layer.texture) else {
            continue;
        };
        match layer.uv.phase_handler {
            Some(phases) => {
                let cells = vec2(phases.columns.max(1) as f32, phases.rows.max(1) as f32);
                let first = Rect::from_min_size(
                    (middle.min.to_vec2() / cells).to_pos2(),
                    middle.size() / cells,
                );
                let (left, right) = rect.split_left_right_at_fraction(0.36);
                thumbnails::paint(ui, &picture, first, left);
                thumbnails::paint(ui, &picture, WHOLE, right);
            }
            None => thumbnails::paint(ui, &picture, middle, rect),
        }
    }
}
