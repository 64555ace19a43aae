//! Making the picture of a body that is open in a pack, and making it again.
//!
//! The files are written over only while they are as a recipe made them, lie in the body's own
//! pack, and serve no other document. In every other case the body gets new files under a free
//! name, and the old ones stay as they are.

use std::path::Path;

use super::layers::GLOW_SUFFIX;
use super::{MadeLayer, PictureFiles, Provenance, TextureRecipe, glow_texture};
use crate::base::progress::{Failure, Outcome};
use crate::base::schema::Record;
use crate::base::syntax::{Change, Node};
use crate::formats::celestia::significant;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::{Id, PackPath, PackSide};
use crate::formats::stellar_view::body::{Appearance, TextureLayer};
use crate::formats::stellar_view::reference::is_texture_named_elsewhere;
use crate::formats::stellar_view::universe::Universe;

/// A body's layers, and what their files say about how they were made.
pub struct BodyArt<'a> {
    appearance: &'a Appearance,
    links: &'a Links,
    made: Option<MadePicture>,
}

/// The first layer whose file has a recipe.
struct MadePicture {
    layer: usize,
    recipe: TextureRecipe,
}

impl<'a> BodyArt<'a> {
    pub fn new(appearance: &'a Appearance, links: &'a Links) -> Self {
        let mut layers = appearance.texture_layers.iter().enumerate();
        let made = layers.find_map(|(layer, TextureLayer { texture, .. })| {
            if texture.path.ends_with(GLOW_SUFFIX) {
                return None;
            }
            let recipe = provenance(texture, links)?.recipe;
            Some(MadePicture { layer, recipe })
        });
        Self {
            appearance,
            links,
            made,
        }
    }

    pub fn recipe(&self) -> Option<&TextureRecipe> {
        self.made.as_ref().map(|made| &made.recipe)
    }

    /// The layers that the recipe made: the body's own, and then any glow.
    pub fn made_layers(&self) -> Vec<&'a TextureLayer> {
        let layers = &self.appearance.texture_layers;
        let indices = [self.body_layer(), self.glow_layer()].into_iter().flatten();
        indices.map(|index| &layers[index]).collect()
    }

    /// Whether the recipe is the one in the saved file.
    pub fn is_saved(&self) -> bool {
        let layers = self.made_layers();
        let file = layers
            .first()
            .and_then(|layer| self.links.packs.asset(&layer.texture));
        file.is_some_and(|file| self.links.files.is_from_disk(file))
    }

    /// Whether someone has painted on one of the recipe's files.
    pub fn is_retouched(&self) -> bool {
        self.made_layers().iter().any(|layer| {
            self.links.packs.asset(&layer.texture).is_some() && !self.is_as_made(&layer.texture)
        })
    }

    /// Gives the body this picture. It takes the place of the layers that the present recipe made,
    /// or without one, of all of them. `name` is what new files are called after.
    pub fn changes_for(
        &self,
        recipe: &TextureRecipe,
        name: &str,
        root: Node,
    ) -> Outcome<Vec<Change>> {
        self.changes_for_files(&recipe.files()?, name, root)
    }

    /// The same for a picture that has been painted already.
    pub fn changes_for_files(
        &self,
        picture: &PictureFiles,
        name: &str,
        root: Node,
    ) -> Outcome<Vec<Change>> {
        let Some(home) = Universe::new(self.links).home() else {
            let why = "Pictures are written into a pack, so save this document in one first";
            return Err(Failure::Refused(why.to_owned()));
        };
        let texture = match self.replaceable_texture(&home.root) {
            Some(texture) => texture.clone(),
            None => self
                .identical_texture(picture, &home, name)
                .unwrap_or_else(|| free_texture(self.links, &home, name)),
        };

        let made = picture.layers(&texture, &self.model_layer());
        let new = Appearance {
            texture_layers: self.layers_with(&picture.recipe, &made),
            ..self.appearance.clone()
        };
        let mut changes = vec![Change::Edit(self.appearance.edits_to(&new, root))];

        // A glow that is no longer wanted is deleted.
        let mut files = made.into_iter().map(|made| made.png);
        for texture in [&texture, &glow_texture(&texture)] {
            let old = match self.links.packs.asset(texture) {
                Some(path) => Some(self.links.files.texture(path)?.file()?.to_vec()),
                None => None,
            };
            let new = files.next();
            if old != new {
                let path = PackSide::Assets.file(&home.root, texture);
                changes.push(Change::Replace { path, old, new });
            }
        }
        Ok(changes)
    }

    fn body_layer(&self) -> Option<usize> {
        self.made.as_ref().map(|made| made.layer)
    }

    fn glow_layer(&self) -> Option<usize> {
        let layers = &self.appearance.texture_layers;
        let glow = glow_texture(&layers[self.body_layer()?].texture);
        layers.iter().position(|layer| layer.texture == glow)
    }

    fn is_as_made(&self, texture: &Id) -> bool {
        provenance(texture, self.links).is_some_and(|provenance| !provenance.is_retouched)
    }

    /// The present texture, if it and its glow may be written over in the pack at `root`.
    fn replaceable_texture(&self, root: &Path) -> Option<&'a Id> {
        let texture = &self.appearance.texture_layers[self.body_layer()?].texture;
        self.may_write_over(texture, root).then_some(texture)
    }

    /// The picture of this name, if it is the very same and no other body wears it. A script that
    /// makes the same body again must not add another copy each time.
    fn identical_texture(&self, picture: &PictureFiles, home: &PackPath, name: &str) -> Option<Id> {
        let texture = texture_called(&home.namespace, &Id::legal_name(name));
        let made = provenance(&texture, self.links)?;
        let is_same = made.recipe == picture.recipe && self.may_write_over(&texture, &home.root);
        is_same.then_some(texture)
    }

    fn may_write_over(&self, texture: &Id, root: &Path) -> bool {
        let is_replaceable = |texture: &Id| match self.links.packs.asset(texture) {
            Some(path) => {
                path == PackSide::Assets.file(root, texture)
                    && self.is_as_made(texture)
                    && !is_texture_named_elsewhere(self.links, texture)
            }
            None => true,
        };
        is_replaceable(texture) && is_replaceable(&glow_texture(texture))
    }

    /// The layer whose size a new picture takes. Glows are often far larger than their body, so a
    /// solid layer is the better guide.
    fn model_layer(&self) -> TextureLayer {
        let layers = &self.appearance.texture_layers;
        if let Some(index) = self.body_layer() {
            return layers[index].clone();
        }
        let plain = TextureLayer::example();
        match layers.iter().find(|layer| !layer.blend).or(layers.first()) {
            Some(layer) => TextureLayer {
                rgba: plain.rgba,
                ..layer.clone()
            },
            None => plain,
        }
    }

    /// All the body's layers once `made` is among them.
    fn layers_with(&self, recipe: &TextureRecipe, made: &[MadeLayer]) -> Vec<TextureLayer> {
        let Some(earlier) = &self.made else {
            return made.iter().map(|made| made.layer.clone()).collect();
        };
        // Rings need a wider picture, in which the planet itself should stay as large as it was.
        let growth = earlier.recipe.body_fraction() / recipe.body_fraction();
        let old = &self.appearance.texture_layers;
        let mut layers = old.clone();

        let body = remade(&old[earlier.layer], &made[0].layer, growth);
        layers[earlier.layer] = body.clone();
        if earlier.recipe.style != recipe.style {
            layers[earlier.layer].blend = made[0].layer.blend;
        }

        match (self.glow_layer(), made.get(1)) {
            (Some(index), Some(glow)) => layers[index] = remade(&old[index], &glow.layer, growth),
            (Some(index), None) => {
                layers.remove(index);
            }
            (None, Some(glow)) => {
                let glow = TextureLayer {
                    texture: glow.layer.texture.clone(),
                    blend: glow.layer.blend,
                    ..body
                };
                layers.insert(earlier.layer + 1, glow);
            }
            (None, None) => {}
        }
        layers
    }
}

/// `old` with the picture of `made`. Whatever the user has set on the layer stays.
fn remade(old: &TextureLayer, made: &TextureLayer, growth: f64) -> TextureLayer {
    let mut layer = old.clone();
    layer.texture = made.texture.clone();
    layer.uv.phase_handler = made.uv.phase_handler;
    if growth != 1.0 {
        let grown = |size: f64| significant(size * growth, 6);
        layer.size = grown(layer.size);
        layer.max_size = layer.max_size.map(grown);
        if layer.clamp_at_min_size {
            layer.min_size = grown(layer.min_size);
        }
    }
    layer
}

fn provenance(texture: &Id, links: &Links) -> Option<Provenance> {
    let path = links.packs.asset(texture)?;
    let kept = links.gathered(path, |links| {
        Provenance::of(&*links.files.texture(path).ok()?)
    });
    Option::clone(&kept)
}

/// An id for a new picture, called after `name`. No pack has a file for it or for its glow.
fn free_texture(links: &Links, home: &PackPath, name: &str) -> Id {
    let name = Id::legal_name(name);
    let mut stem = name.clone();
    let mut number = 1;
    loop {
        if let Some(texture) = texture_if_free(links, &home.namespace, &stem) {
            return texture;
        }
        number += 1;
        stem = format!("{name}_{number}");
    }
}

fn texture_called(namespace: &str, name: &str) -> Id {
    Id::new(namespace, format!("textures/environment/{name}.png"))
}

/// The id of a new picture with this name. `None` if a pack has a file for it or for its glow, or
/// if it would itself pass for a glow.
pub fn texture_if_free(links: &Links, namespace: &str, name: &str) -> Option<Id> {
    let texture = texture_called(namespace, name);
    let is_free = !texture.path.ends_with(GLOW_SUFFIX)
        && links.packs.asset(&texture).is_none()
        && links.packs.asset(&glow_texture(&texture)).is_none();
    is_free.then_some(texture)
}
