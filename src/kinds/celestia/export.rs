//! The formats that an asteroid is exported in.

use super::options::{DIMENSIONS_FLAG, surface_flags_and};
use super::{CmsOptions, texture, warnings};
use crate::base::progress::{Failure, Outcome};
use crate::base::writers::{GlbModel, Sink, write_glb, write_mtl, write_obj, write_stl};
use crate::formats::celestia::addon::{Addon, Contents, ModelFile};
use crate::formats::celestia::cmod;
use crate::formats::celestia::surface::{GreenAxis, MapNames};
use crate::formats::celestia::{Asteroid, Notes, names};
use crate::kinds::export_formats::{bundle, file};
use crate::workspace::{Format, Request};

const SHAPE_FLAGS: &[&str] = &[
    Notes::FIELDS.noise_seed.key,
    Notes::FIELDS.triangles.key,
    DIMENSIONS_FLAG,
];
/// Most mesh files have no place for a name, a real size or an orbit.
const MESH_FLAGS: &[&str] = surface_flags_and![];
const GLB_FLAGS: &[&str] = surface_flags_and![Notes::FIELDS.name.key, Notes::FIELDS.radius_km.key];

/// The flags that only change how a picture looks, followed by those that are given.
macro_rules! look_flags_and {
    ($($more:expr),* $(,)?) => {
        &["surface", "lighting", "wireframe", "view", $($more),*]
    };
}

const NOT_FOR_ADDONS: &[&str] = look_flags_and![Notes::FIELDS.pinned.key];
const NOT_FOR_PINNED_SHAPES: &[&str] = look_flags_and![
    Notes::FIELDS.noise_seed.key,
    Notes::FIELDS.family.key,
    Notes::FIELDS.belt_width_percent.key,
    Notes::FIELDS.replaces_stock.key,
];

const ADDONS: &str = "Other add-ons";
const MODELS: &str = "3D model";

const ADDON: Format = bundle("addon", "Celestia add-on")
    .in_submenu(ADDONS)
    .taking_all_but(NOT_FOR_ADDONS);
const ADDON_CMS: Format = bundle("addon-cms", "Celestia add-on, with CMS models")
    .in_submenu(ADDONS)
    .taking_all_but(NOT_FOR_ADDONS);
const ADDON_PINNED: Format = bundle("addon-pinned", "Celestia add-on of the pinned shapes")
    .in_submenu(ADDONS)
    .taking_all_but(NOT_FOR_PINNED_SHAPES);
const CMOD: Format = file("cmod", "Celestia model (CMOD)", "cmod")
    .in_submenu(MODELS)
    .taking(MESH_FLAGS);
const CMOD_ASCII: Format = file("cmod-ascii", "Celestia model (CMOD as text)", "cmod")
    .in_submenu(MODELS)
    .taking(MESH_FLAGS);
const GLB: Format = file("glb", "glTF with texture (GLB)", "glb")
    .in_submenu(MODELS)
    .taking(GLB_FLAGS);
const OBJ: Format = file("obj", "Wavefront mesh (OBJ)", "obj")
    .in_submenu(MODELS)
    .taking(MESH_FLAGS);
const STL: Format = file("stl", "For 3D printing (STL)", "stl")
    .in_submenu(MODELS)
    .taking(SHAPE_FLAGS);

pub const FORMATS: &[Format] = &[
    ADDON,
    ADDON_CMS,
    ADDON_PINNED,
    CMOD,
    CMOD_ASCII,
    GLB,
    OBJ,
    STL,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CmsExport {
    Addon(ModelFile),
    PinnedShapes,
    Mapped(MappedFormat),
    Stl,
}

/// The formats of one mesh with its maps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MappedFormat {
    Cmod,
    CmodAscii,
    Glb,
    Obj,
}

impl CmsExport {
    const ALL: [Self; FORMATS.len()] = [
        Self::Addon(ModelFile::Cmod),
        Self::Addon(ModelFile::Cms),
        Self::PinnedShapes,
        Self::Mapped(MappedFormat::Cmod),
        Self::Mapped(MappedFormat::CmodAscii),
        Self::Mapped(MappedFormat::Glb),
        Self::Mapped(MappedFormat::Obj),
        Self::Stl,
    ];

    pub fn format(self) -> &'static Format {
        match self {
            Self::Addon(ModelFile::Cmod) => &ADDON,
            Self::Addon(ModelFile::Cms) => &ADDON_CMS,
            Self::PinnedShapes => &ADDON_PINNED,
            Self::Mapped(MappedFormat::Cmod) => &CMOD,
            Self::Mapped(MappedFormat::CmodAscii) => &CMOD_ASCII,
            Self::Mapped(MappedFormat::Glb) => &GLB,
            Self::Mapped(MappedFormat::Obj) => &OBJ,
            Self::Stl => &STL,
        }
    }

    pub fn of(format: &Format) -> Outcome<Self> {
        let found = Self::ALL
            .into_iter()
            .find(|export| export.format() == format);
        found.ok_or_else(|| Failure::Refused(format!("An asteroid has no {} export", format.name)))
    }

    pub fn write(
        self,
        asteroid: &Asteroid,
        request: &Request<CmsOptions>,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        let options = request.options;
        match self {
            Self::Addon(file) => write_addon(asteroid, file, Contents::Chosen, request, sink),
            Self::PinnedShapes => {
                write_addon(asteroid, ModelFile::Cmod, Contents::Pinned, request, sink)
            }
            Self::Mapped(format) => format.write(&options.applied_to(asteroid)?, request, sink),
            Self::Stl => {
                let shape = options.applied_to(asteroid)?.recipe();
                sink.begin()?;
                let solid = shape.solid(request.progress)?;
                write_stl(&solid, sink.file(STL.name)?, request.progress)
            }
        }
    }
}

fn write_addon(
    asteroid: &Asteroid,
    file: ModelFile,
    contents: Contents,
    request: &Request<CmsOptions>,
    sink: &mut dyn Sink,
) -> Outcome<()> {
    let in_force = match file {
        ModelFile::Cmod => request.options.applied_to(asteroid)?,
        // `--dimensions` must fit the shape that Celestia will draw.
        ModelFile::Cms => request.options.applied_to(&asteroid.bare())?,
    };
    let addon = Addon {
        surface: texture::surface_for_exports(&in_force.notes, request.links)?,
        asteroid: in_force,
        document_name: request.name.to_owned(),
        file,
        contents,
    };
    request.options.require_effect_on_addon(&addon)?;
    for warning in warnings::for_addon(asteroid, &addon) {
        request.progress.warn(warning);
    }
    addon.write(sink, request.progress)
}

impl MappedFormat {
    fn write(
        self,
        asteroid: &Asteroid,
        request: &Request<CmsOptions>,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        request.options.require_effect_on_maps(asteroid)?;
        let progress = request.progress;
        let shape = asteroid.recipe();
        let surface = texture::surface_for_exports(&asteroid.notes, request.links)?;
        sink.begin()?;
        let (solid, maps) = surface.solid(&shape, progress)?;

        // The two formats want different normal maps, so their images are named apart.
        let (green, extension) = match self {
            Self::Cmod | Self::CmodAscii => (GreenAxis::Down, "cmod"),
            Self::Obj => (GreenAxis::Up, "obj"),
            Self::Glb => (GreenAxis::Up, "glb"),
        };
        let files = maps.into_files(green)?;
        let chosen_stem = sink.chosen_stem();
        let stem = names::file_stem(chosen_stem.as_deref().unwrap_or(request.name), "asteroid");
        let names = MapNames::new(&format!("{stem}-{extension}"), &surface, &shape);
        let material = names.material();

        let out = sink.file(&format!("{stem}.{extension}"))?;
        match self {
            Self::Cmod => cmod::write_binary(&solid, &material, out, progress)?,
            Self::CmodAscii => cmod::write_ascii(&solid, &material, out, progress)?,
            Self::Obj => {
                let material_file = format!("{stem}.mtl");
                write_obj(&solid, &material_file, out, progress)?;
                write_mtl(
                    &names.colours,
                    material.normal_map,
                    sink.file(&material_file)?,
                )?;
            }
            Self::Glb => {
                let model = GlbModel {
                    name: &asteroid.notes.body_name(request.name),
                    solid: &solid,
                    radius_metres: 1000.0 * asteroid.notes.radius_km,
                    colours: &files.colours,
                    normals: files.normals.as_ref(),
                };
                // It holds its own images.
                return write_glb(&model, out, progress);
            }
        }
        files.write("", &names, sink)
    }
}
