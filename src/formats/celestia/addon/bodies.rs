//! The bodies of an add-on, each with its names and its place.

use super::{Addon, Contents, ModelFile};
use crate::formats::celestia::dice::fingerprint;
use crate::formats::celestia::family::{self, FamilyMember};
use crate::formats::celestia::significant;
use crate::formats::celestia::surface::{MapNames, Resolution, SurfaceRecipe};

const KM_PER_AU: f64 = 149_597_870.7;
/// Pinned shapes are this many radii apart, so that several are in view at once.
const PINNED_SPACING_RADII: f64 = 3.0;

pub(super) struct AddonBody {
    pub name: String,
    pub model_name: String,
    pub maps: MapNames,
    pub member: FamilyMember,
    pub surface: SurfaceRecipe,
    pub replaces_stock: bool,
}

impl Addon {
    pub(super) fn body_count(&self) -> usize {
        let notes = &self.asteroid.notes;
        match self.contents {
            Contents::Chosen => notes.family as usize,
            Contents::Pinned => notes.pinned_seeds().len(),
        }
    }

    pub(super) fn bodies(&self) -> Box<dyn Iterator<Item = AddonBody> + '_> {
        match self.contents {
            Contents::Chosen => Box::new(self.family()),
            Contents::Pinned => Box::new(self.pinned()),
        }
    }

    /// A belt has too many members for each to get maps as fine as the first one's.
    pub(super) fn surface_of(&self, index: usize) -> SurfaceRecipe {
        let halvings = match (self.contents, index) {
            (Contents::Pinned, _) | (_, 0) => 0,
            (_, 1..10) => 1,
            (_, 10..100) => 2,
            _ => 3,
        };
        let width = (self.surface.width >> halvings).max(Resolution::Lowest.width());
        self.surface.at_most(width)
    }

    /// The first member has the bare name, and the others are numbered from 2.
    fn family(&self) -> impl Iterator<Item = AddonBody> {
        let name = self.name();
        let stem = self.stem();
        let members = family::members(&self.asteroid).enumerate();
        members.map(move |(index, mut member)| {
            if index > 0 {
                let number = index + 1;
                return self.body(
                    index,
                    format!("{name} {number}"),
                    &format!("{stem}-{number}"),
                    member,
                );
            }
            member.orbit.mean_anomaly = starting_angle(&name);
            AddonBody {
                replaces_stock: self.asteroid.notes.replaces_stock,
                ..self.body(index, name.clone(), &stem, member)
            }
        })
    }

    fn pinned(&self) -> impl Iterator<Item = AddonBody> {
        let notes = &self.asteroid.notes;
        let name = self.name();
        let stem = self.stem();
        let first_angle = starting_angle(&stem);
        let km_per_unit = if notes.orbits_a_body() {
            1.0
        } else {
            KM_PER_AU
        };
        let orbit_km = notes.orbit().semi_major_axis * km_per_unit;
        // At the far end of an eccentric orbit, bodies are this many times closer together.
        let eccentricity = notes.orbit().eccentricity;
        let crowding = ((1.0 + eccentricity) / (1.0 - eccentricity)).sqrt();
        let spacing = (crowding * PINNED_SPACING_RADII * notes.radius_km / orbit_km).to_degrees();

        let seeds = notes.pinned_seeds().into_iter().enumerate();
        seeds.map(move |(index, seed)| {
            let mut member = FamilyMember::first(&self.asteroid);
            member.shape.seed = seed;
            member.orbit.mean_anomaly = significant(first_angle + index as f64 * spacing, 15);
            self.body(
                index,
                format!("{name} shape {seed}"),
                &format!("{stem}-{seed}"),
                member,
            )
        })
    }

    fn body(&self, index: usize, name: String, stem: &str, mut member: FamilyMember) -> AddonBody {
        let surface = self.surface_of(index);
        let mut maps = MapNames::new(stem, &surface, &member.shape);
        if surface.own_map.is_some() {
            // All bodies share the user's map.
            maps.colours = MapNames::new(&self.stem(), &surface, &member.shape).colours;
        } else {
            // Its own map sets it apart already, in the colours of its class.
            member.tint = None;
        }
        if self.file == ModelFile::Cms {
            // A CMS model has no material that could name one.
            maps.normals = None;
        }
        AddonBody {
            name,
            model_name: format!("{stem}.{}", self.file.extension()),
            maps,
            member,
            surface,
            replaces_stock: false,
        }
    }
}

/// Where on its orbit a body starts, in degrees. It follows from the name, so that two add-ons
/// left on the usual orbit do not lie inside each other.
fn starting_angle(name: &str) -> f64 {
    (fingerprint(name) % 360_000) as f64 / 1000.0
}
