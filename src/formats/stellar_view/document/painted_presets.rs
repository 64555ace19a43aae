//! The form that a body's preset takes in a pack, where it can have a picture of its own.
//!
//! Alone it can use only the game's textures and the mod's, which make a plain square of a world.

use crate::base::schema::{Preset, PresetWithFiles, ValueSlot};
use crate::base::syntax::{Change, Dialect, Source};
use crate::base::text::name_of;
use crate::formats::links::Links;
use crate::formats::stellar_view::art::{BodyArt, Style, TextureRecipe};
use crate::formats::stellar_view::body::Appearance;

fn recipe_for(preset: &Preset) -> Option<TextureRecipe> {
    let (style, colour, accent) = match preset.name {
        "ocean" => return Some(TextureRecipe::new(Style::Ocean, 0)),
        "desert" => (Style::Rocky, [196, 104, 60], [238, 190, 130]),
        "frost" => (Style::Moon, [205, 228, 245], [110, 145, 190]),
        "ember" => (Style::Moon, [225, 100, 50], [90, 30, 26]),
        _ => return None,
    };
    Some(TextureRecipe {
        colour,
        accent,
        ..TextureRecipe::new(style, 0)
    })
}

/// `text` is the preset as the new file of `links`. `None` if the preset has no picture to paint,
/// or the file lies in no pack.
pub fn with_own_picture(preset: &Preset, text: &[u8], links: &Links) -> Option<PresetWithFiles> {
    let recipe = recipe_for(preset)?;
    let source = Source::in_dialect(text, Dialect::Json);
    let root = source.root()?;
    let appearance: Appearance = ValueSlot::of(root).record();
    let name = name_of(links.path.as_deref()?);
    let changes = BodyArt::new(&appearance, links).changes_for(&recipe, &name, root);

    let mut edits = Vec::new();
    let mut files = Vec::new();
    for change in changes.ok()? {
        match change {
            Change::Edit(to_layers) => edits.extend(to_layers),
            Change::Replace {
                path,
                old: None,
                new: Some(png),
            } => files.push((path, png)),
            // A preset only ever adds files.
            _ => return None,
        }
    }
    let text = source.edited(&edits).ok()?.text().to_vec();
    Some(PresetWithFiles { text, files })
}
