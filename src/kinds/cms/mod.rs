//! CMS models: Celestia's bumpy ellipsoids.

mod addon_form;
mod charts;
mod editor;
mod gallery;
mod note_rows;
mod options;
mod real_size;
mod shape;
mod shape_form;
mod stage;
mod sun;

use std::path::Path;
use std::sync::Arc;

pub use editor::CmsEditor;
pub use options::Options;

use crate::celestia::addon::{self, ModelFile};
use crate::celestia::{self, Asteroid, Notes, cmod, fields, notes, rock_texture};
use crate::export::{Sink, Solid, Texture, write_glb, write_obj, write_stl};
use crate::links::{self, Links};
use crate::progress::{Failure, Outcome};
use crate::scene::Picture;
use crate::syntax::{Diagnostic, Dialect, Edit, Literal, Node, Pointer, Problems};
use crate::workspace::{About, Format, Kind, Marker, Request};
use shape::{Shading, Shape};

const fn format(
    name: &'static str,
    title: &'static str,
    extension: Option<&'static str>,
) -> Format {
    Format { name, title, extension }
}

const ADDON: Format = format("addon", "Celestia add-on", None);
const ADDON_CMS: Format = format("addon-cms", "Celestia add-on, with CMS models", None);
const CMOD: Format = format("cmod", "Celestia model (CMOD)", Some("cmod"));
const CMOD_ASCII: Format = format("cmod-ascii", "Celestia model (CMOD as text)", Some("cmod"));
const GLB: Format = format("glb", "glTF with texture (GLB)", Some("glb"));
const OBJ: Format = format("obj", "Wavefront mesh (OBJ)", Some("obj"));
const STL: Format = format("stl", "For 3D printing (STL)", Some("stl"));

static ABOUT: About = About {
    name: "cms",
    title: "Asteroid",
    summary: "A CMS model for Celestia",
    dialect: Dialect::Celestia,
    marker: Marker::Dialect,
    pack_folder: None,
    presets: celestia::PRESETS,
    formats: &[ADDON, ADDON_CMS, CMOD, CMOD_ASCII, GLB, OBJ, STL],
};

pub struct Cms;

impl Kind for Cms {
    type Model = Asteroid;
    type Options = Options;

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> Asteroid {
        let asteroid = celestia::read(root, problems);
        if let Err(why) = texture(&asteroid.notes, links)
            && let Some(note) = notes::find(&asteroid.text, notes::TEXTURE.key)
        {
            let error = Diagnostic::error(note.value.clone(), why.to_string());
            problems.push(error.fix("Use generated rock", [note.removal()]));
        }
        asteroid
    }

    fn picture(&self, asteroid: &Asteroid, request: &Request<Options>) -> Outcome<Picture> {
        let (asteroid, look) = (request.options.applied_to(asteroid)?, request.options.look);
        let shape = Shape::of(&asteroid.model, asteroid.notes.noise_seed, request.progress)?;
        let pixels = match look.surface {
            Shading::Textured => Some(whole_texture(&asteroid.notes, request.links)?.pixels()?),
            _ => None,
        };
        Ok(shape.portrait(look, pixels))
    }

    fn export(
        &self,
        asteroid: &Asteroid,
        format: &Format,
        request: &Request<Options>,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        let (asteroid, progress) = (request.options.applied_to(asteroid)?, request.progress);
        let texture = || whole_texture(&asteroid.notes, request.links);
        if format.extension.is_none() {
            let file = if *format == ADDON { ModelFile::Cmod } else { ModelFile::Cms };
            return addon::write(&asteroid, request.name, &*texture()?, file, sink, progress);
        }
        let solid =
            Solid { mesh: &asteroid.mesh(progress)?, inside_out: asteroid.model.is_inside_out() };
        let out = sink.file(format.name)?;
        match *format {
            CMOD => cmod::write_binary(solid, None, out, progress),
            CMOD_ASCII => cmod::write_ascii(solid, None, out, progress),
            GLB => write_glb(solid, &*texture()?, out, progress),
            OBJ => write_obj(solid, out, progress),
            _ => write_stl(solid, out, progress),
        }
    }

    fn relocation(&self, root: Node, from: Option<&Path>, to: &Path) -> Vec<Edit> {
        let text = root.tree().text();
        let written = notes::value(text, notes::TEXTURE.key);
        let target = written.and_then(|written| links::resolve(from, &written));
        let moved = target.map(|target| links::written(Some(to), &target));
        Vec::from_iter(moved.map(|path| notes::set(text, notes::TEXTURE.key, path)))
    }

    fn implied(&self, pointer: &Pointer) -> Option<Literal> {
        let mut vectors = [fields::SIZE, fields::NOISE_OFFSET].into_iter();
        let field = vectors.find(|field| *pointer == Pointer::root().key(field.key))?;
        field.default().map(Literal::from)
    }
}

fn unusable_texture(why: impl std::fmt::Display) -> Failure {
    Failure::Refused(format!("The texture cannot be used: {why}"))
}

/// The user's map, if the notes name one. Only its header is read.
fn texture(notes: &Notes, links: &Links) -> Outcome<Option<Arc<Texture>>> {
    let Some(written) = &notes.texture else {
        return Ok(None);
    };
    let unsaved = || unusable_texture("a relative path means nothing until the model is saved");
    let path = links.resolve(written).ok_or_else(unsaved)?;
    links.files.texture(&path).map(Some).map_err(unusable_texture)
}

/// The user's map, decoded so that a damaged one is never passed on, or else generated rock.
fn whole_texture(notes: &Notes, links: &Links) -> Outcome<Arc<Texture>> {
    let texture = texture(notes, links).and_then(decoded)?;
    texture.plain().map_err(unusable_texture)
}

fn decoded(texture: Option<Arc<Texture>>) -> Outcome<Arc<Texture>> {
    let texture = texture.unwrap_or_else(|| rock_texture().clone());
    texture.pixels().map_err(unusable_texture)?;
    Ok(texture)
}
