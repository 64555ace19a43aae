//! The command line's flags for a CMS model.

use clap::{Arg, ArgMatches, Command};

use super::measured_mesh::{BodyLook, Shading};
use crate::base::progress::{Failure, Outcome};
use crate::base::scene::Vec3;
use crate::base::schema::{Key, Schema};
use crate::formats::celestia::addon::{Addon, Contents, ModelFile};
use crate::formats::celestia::notes::{self, NoteError};
use crate::formats::celestia::{Asteroid, Notes};

pub const DIMENSIONS_FLAG: &str = "dimensions";

/// The flags that decide a body's mesh and its maps, followed by those that are given.
macro_rules! surface_flags_and {
    ($($more:expr),*) => {
        &[
            DIMENSIONS_FLAG,
            Notes::FIELDS.noise_seed.key,
            Notes::FIELDS.triangles.key,
            Notes::FIELDS.texture.key,
            Notes::FIELDS.class.key,
            Notes::FIELDS.albedo.key,
            Notes::FIELDS.redness_percent.key,
            Notes::FIELDS.roughness_percent.key,
            Notes::FIELDS.young_percent.key,
            Notes::FIELDS.dust_percent.key,
            Notes::FIELDS.resolution.key,
            $($more),*
        ]
    };
}
pub(super) use surface_flags_and;

pub const PICTURE_FLAGS: &[&str] = surface_flags_and![
    "surface",
    "lighting",
    "wireframe",
    "view",
    Notes::FIELDS.radius_km.key
];

/// These only change generated maps.
const SOIL_FLAGS: &[&str] = &[
    Notes::FIELDS.redness_percent.key,
    Notes::FIELDS.roughness_percent.key,
    Notes::FIELDS.young_percent.key,
    Notes::FIELDS.dust_percent.key,
];
/// These change generated maps, and also an add-on's catalogue.
const BRIGHTNESS_FLAGS: &[&str] = &[Notes::FIELDS.class.key, Notes::FIELDS.albedo.key];
const MOTION_FLAGS: &[&str] = &[
    Notes::FIELDS.orbit_radius.key,
    Notes::FIELDS.orbit_period.key,
    Notes::FIELDS.eccentricity.key,
    Notes::FIELDS.inclination.key,
    Notes::FIELDS.rotation_hours.key,
    Notes::FIELDS.is_tidally_locked.key,
    Notes::FIELDS.axial_tilt.key,
];
const WITH_OWN_MAP: &str = "a body with a --texture of its own";

#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
pub struct CmsOptions {
    #[command(flatten)]
    pub look: BodyLook,
    /// Fit the body to these km along its radial, polar and orbital axes, as in 34x11x11. This
    /// lowers FeatureHeight if the body would be too thin for its bumps
    #[arg(long, value_name = "XxYxZ", value_parser = dimensions, conflicts_with = "radius")]
    pub dimensions: Option<Vec3>,
    /// An asteroid is only ever seen from outside.
    #[arg(long, value_parser = ["orbit"], hide = true)]
    view: Option<String>,
    #[command(flatten)]
    pub overrides: NoteFlags,
}

/// Each note is also a flag, which overrides it. These are the ones that were given.
#[derive(Clone, Debug, Default)]
pub struct NoteFlags(Vec<NoteFlag>);

#[derive(Clone, Debug)]
struct NoteFlag {
    key: &'static Key,
    text: String,
}

impl CmsOptions {
    /// The asteroid as the flags would have it. The document stays as it is.
    pub fn applied_to(&self, asteroid: &Asteroid) -> Outcome<Asteroid> {
        let mut asteroid = Asteroid {
            notes: self.notes_applied_to(&asteroid.notes)?,
            ..asteroid.clone()
        };
        if let Some(km) = self.dimensions {
            let fitted = asteroid.recipe().fitted(km)?;
            if let Some(Vec3 { x, y, z }) = fitted.missed {
                return Err(Failure::Refused(format!(
                    "The landforms keep this body from those dimensions: the nearest is \
                     {x} × {y} × {z} km. Lower its ridge or boulders, or make it less thin"
                )));
            }
            asteroid.model = fitted.model;
            asteroid.notes.radius_km = notes::radius_of(km);
        }
        Ok(asteroid)
    }

    fn notes_applied_to(&self, noted: &Notes) -> Outcome<Notes> {
        let mut values = Vec::new();
        for NoteFlag { key, text } in &self.overrides.0 {
            let value = notes::parse(key, text).map_err(|why| Failure::Refused(why.to_string()))?;
            values.push((key.field.key, value));
        }
        Ok(noted.with_values(values))
    }

    /// Refuses a flag that pictures take in general, but that another flag makes idle.
    pub fn require_effect_on_picture(&self, asteroid: &Asteroid) -> Outcome<()> {
        if self.look.surface == Shading::Textured {
            return self.require_effect_on_maps(asteroid);
        }
        let map_flags = [Notes::FIELDS.texture.key, Notes::FIELDS.resolution.key];
        let idle = [&map_flags, SOIL_FLAGS, BRIGHTNESS_FLAGS].concat();
        self.require_absent(&idle, "a picture whose --surface is not textured")
    }

    /// Refuses a flag that the user's own map makes idle, where there is no catalogue.
    pub fn require_effect_on_maps(&self, asteroid: &Asteroid) -> Outcome<()> {
        if asteroid.notes.texture.is_some() {
            self.require_absent(BRIGHTNESS_FLAGS, WITH_OWN_MAP)?;
        }
        self.require_effect_on_soil(asteroid)
    }

    fn require_effect_on_soil(&self, asteroid: &Asteroid) -> Outcome<()> {
        if asteroid.notes.texture.is_some() {
            self.require_absent(SOIL_FLAGS, WITH_OWN_MAP)?;
            if asteroid.recipe().even_triangles().is_none() {
                self.require_absent(&[Notes::FIELDS.resolution.key], WITH_OWN_MAP)?;
            }
        }
        Ok(())
    }

    /// Refuses a flag that add-ons take in general, but that has no effect on this one.
    pub fn require_effect_on_addon(&self, addon: &Addon) -> Outcome<()> {
        let fields = Notes::FIELDS;
        let noted = &addon.asteroid.notes;
        if addon.file == ModelFile::Cms {
            let product = "a CMS model, whose mesh Celestia makes itself";
            self.require_absent(&[fields.triangles.key], product)?;
        }
        self.require_effect_on_soil(&addon.asteroid)?;
        if noted.is_tidally_locked {
            self.require_absent(
                &[fields.rotation_hours.key],
                "a body that is tidally locked",
            )?;
        }
        if noted.texture.is_some() && noted.albedo.is_some() {
            let product = "a body with a --texture and an --albedo of its own";
            self.require_absent(&[fields.class.key], product)?;
        }
        if noted.family > 1 || addon.contents == Contents::Pinned {
            return Ok(());
        }

        self.require_absent(
            &[fields.belt_width_percent.key],
            "one body, without --family",
        )?;
        if noted.replaces_stock {
            let product = "a body that replaces a stock one, and keeps its orbit and spin";
            self.require_absent(MOTION_FLAGS, product)?;
        }
        if addon.file == ModelFile::Cms && noted.texture.is_some() && self.dimensions.is_none() {
            let product = "a CMS model, whose bumps Celestia places itself";
            self.require_absent(&[fields.noise_seed.key], product)?;
        }
        Ok(())
    }

    fn require_absent(&self, flags: &[&str], product: &str) -> Outcome<()> {
        let mut given = self.overrides.0.iter().map(|flag| flag.key.field.key);
        if let Some(flag) = given.find(|flag| flags.contains(flag)) {
            let message = format!("--{flag} has no effect on {product}; leave it out");
            return Err(Failure::NeedlessFlag(message));
        }
        Ok(())
    }
}

fn dimensions(text: &str) -> Result<Vec3, &'static str> {
    let lengths: Vec<Option<f32>> = text.split(['x', 'X', '×']).map(length_km).collect();
    match lengths[..] {
        [Some(x), Some(y), Some(z)] => Ok(Vec3::new(x, y, z)),
        _ => Err("give three lengths from 0.001 to 1000000 km, as in 34x11x11"),
    }
}

fn length_km(text: &str) -> Option<f32> {
    let km = text.trim().parse().ok()?;
    notes::DIMENSION_KM.contains(&km).then_some(km)
}

/// Text of the wrong form is wrong usage. A value past a limit is let through, to be refused as
/// it would be in a file.
fn flag_text(key: &Key, text: &str) -> Result<String, String> {
    if let Err(unreadable @ NoteError::Unreadable { .. }) = notes::parse(key, text) {
        return Err(unreadable.to_string());
    }
    if notes::holds_a_path(key) {
        // A path on the command line starts from the current folder, not from the document's.
        let path = std::path::absolute(text).map_err(|error| error.to_string())?;
        return Ok(path.to_string_lossy().into_owned());
    }
    Ok(text.to_owned())
}

impl clap::Args for NoteFlags {
    fn augment_args(command: Command) -> Command {
        command.args(notes::keys().iter().map(|key| {
            let flag = Arg::new(key.field.key)
                .long(key.field.key)
                .value_name("VALUE")
                .allow_negative_numbers(true)
                .help(key.field.help)
                .value_parser(move |text: &str| flag_text(key, text));
            match key.schema {
                Schema::Flag(_) => flag.num_args(0..=1).default_missing_value("true"),
                _ => flag,
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for NoteFlags {
    fn from_arg_matches(flags: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for key in notes::keys() {
            if let Some(text) = flags.get_one::<String>(key.field.key) {
                let text = text.clone();
                given.push(NoteFlag { key, text });
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, flags: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(flags)?;
        Ok(())
    }
}
