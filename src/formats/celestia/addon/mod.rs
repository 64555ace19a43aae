//! An add-on that works when dropped into Celestia's `extras` folder: one asteroid, a belt, or the
//! shapes that the user has pinned.
//!
//! `bodies` lists what it holds, with every name decided. The catalogue follows from that list
//! alone, so the window can show it without making a single mesh.

mod bodies;
mod portable_cms;

use bodies::AddonBody;
use portable_cms::portable_cms;

use super::catalogue::{BodyEntry, DUSTY_LUNAR_LAMBERT, MODELS_FOLDER, SpinAxis, TEXTURES_FOLDER};
use super::cmod;
use super::surface::{GreenAxis, SurfaceRecipe};
use super::{Asteroid, names, stock_bodies};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::writers::Sink;

/// Every member of a family has files of its own, and Celestia keeps all that it has seen.
const MAX_BYTES: u64 = 16 << 30;
/// A baked map is so grainy that PNG makes it little smaller than this.
const BYTES_PER_TEXEL: u64 = 2;
const CMS_BAKING_SLICES: u32 = 128;

/// The format of an add-on's models.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ModelFile {
    /// Exactly the chosen shape.
    #[default]
    Cmod,
    /// Small, but Celestia picks the shape.
    Cms,
}

impl ModelFile {
    fn extension(self) -> &'static str {
        match self {
            Self::Cmod => "cmod",
            Self::Cms => "cms",
        }
    }
}

/// Which bodies an add-on holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    /// The chosen shape, and its family if it has one.
    #[default]
    Chosen,
    /// One for each pinned shape, in a row along the orbit.
    Pinned,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Addon {
    pub asteroid: Asteroid,
    /// It names the body if the notes do not.
    pub document_name: String,
    pub surface: SurfaceRecipe,
    pub file: ModelFile,
    pub contents: Contents,
}

impl Addon {
    /// About how many bytes it takes.
    pub fn length(&self) -> u64 {
        let shape = self.asteroid.recipe();
        let model = match self.file {
            ModelFile::Cmod => cmod::binary_length(shape.vertex_count()),
            ModelFile::Cms => self.asteroid.text.len() as u64,
        };
        let has_normal_map = self.file == ModelFile::Cmod && self.surface.has_normal_map(&shape);
        let baked_maps = u64::from(self.surface.own_map.is_none()) + u64::from(has_normal_map);

        let mut length: u64 = 0;
        for index in 0..self.body_count() {
            let texels = u64::from(self.surface_of(index).width).pow(2) / 2;
            length =
                length.saturating_add(model.saturating_add(baked_maps * texels * BYTES_PER_TEXEL));
        }
        length
    }

    pub fn catalogue_name(&self) -> String {
        format!("{}.ssc", self.stem())
    }

    /// The text of the `.ssc` file.
    pub fn catalogue(&self) -> Outcome<String> {
        self.require_bodies()?;
        let entries = self.bodies().map(|body| format!("{}\n", self.entry(&body)));
        Ok(entries.collect())
    }

    /// Writes a model and maps for each body, and the catalogue that lists them.
    pub fn write(&self, sink: &mut dyn Sink, progress: &Progress) -> Outcome<()> {
        self.require_within_limit()?;
        let catalogue = self.catalogue()?;
        sink.begin()?;

        // One body reports its own progress, but that of several is counted in bodies.
        let count = self.body_count();
        let unwatched = progress.for_part();
        let body_progress = if count == 1 { progress } else { &unwatched };

        for (index, body) in self.bodies().enumerate() {
            progress.report(index, count)?;
            self.write_body(&body, index == 0, sink, body_progress)?;
        }
        let out = sink.file(&self.catalogue_name())?;
        Ok(out.write_all(catalogue.as_bytes())?)
    }

    fn write_body(
        &self,
        body: &AddonBody,
        is_first: bool,
        sink: &mut dyn Sink,
        progress: &Progress,
    ) -> Outcome<()> {
        let shape = &body.member.shape;
        let (solid, mut maps) = match self.file {
            ModelFile::Cmod => body.surface.solid(shape, progress)?,
            // Celestia makes the mesh, and any grid lies in its map in the same way.
            ModelFile::Cms => body
                .surface
                .solid(&shape.coarsened(CMS_BAKING_SLICES), progress)?,
        };
        if body.maps.normals.is_none() {
            maps.normals = None;
        }
        let files = maps.into_files(GreenAxis::Down)?;
        let folder = format!("{TEXTURES_FOLDER}/");
        if is_first || body.surface.own_map.is_none() {
            files.write(&folder, &body.maps, sink)?;
        } else {
            files.write_normals(&folder, &body.maps, sink)?;
        }

        let out = sink.file(&format!("{MODELS_FOLDER}/{}", body.model_name))?;
        match self.file {
            ModelFile::Cmod => {
                let mut material = body.maps.material();
                if let Some(tint) = body.member.tint {
                    material.tint = tint;
                }
                cmod::write_binary(&solid, &material, out, progress)
            }
            ModelFile::Cms => {
                let cms = portable_cms(&self.asteroid, &shape.model)
                    .map_err(|why| Failure::Refused(why.to_string()))?;
                Ok(out.write_all(cms.text())?)
            }
        }
    }

    fn entry<'a>(&'a self, body: &'a AddonBody) -> BodyEntry<'a> {
        let notes = &self.asteroid.notes;
        let member = &body.member;
        let mut entry = BodyEntry {
            name: &body.name,
            parent: &notes.parent,
            replaces_stock: body.replaces_stock,
            class: self.class_of(body),
            mesh: Some(&body.model_name),
            albedo: Some(notes.albedo_in_force()),
            lunar_lambert: Some(DUSTY_LUNAR_LAMBERT),
            radius_km: member.radius_km,
            orbit: member.orbit,
            rotation_hours: Some(member.rotation_hours),
            axis: SpinAxis::tilted(&member.orbit, notes.axial_tilt),
            ..BodyEntry::default()
        };
        // A Texture here would replace the model's whole material, and its normal map with it.
        if body.maps.normals.is_none() {
            entry.texture = Some(&body.maps.colours);
            entry.colour = member.tint;
        }
        if notes.is_tidally_locked {
            entry.rotation_hours = None;
            entry.axis = SpinAxis::facing_parent(&member.orbit, notes.axial_tilt);
        }
        entry
    }

    fn class_of(&self, body: &AddonBody) -> &'static str {
        let notes = &self.asteroid.notes;
        if notes.orbits_a_body() {
            "moon"
        } else if body.replaces_stock && stock_bodies::is_comet(&notes.parent, &body.name) {
            "comet"
        } else {
            "asteroid"
        }
    }

    fn name(&self) -> String {
        self.asteroid.notes.body_name(&self.document_name)
    }

    /// What the names of its files start with.
    fn stem(&self) -> String {
        let stem = names::file_stem(&self.name(), "asteroid");
        match self.contents {
            Contents::Chosen => stem,
            Contents::Pinned => format!("{stem}-pinned"),
        }
    }

    fn require_bodies(&self) -> Outcome<()> {
        let why = match self.contents {
            Contents::Chosen => self.asteroid.notes.nothing_to_replace(&self.document_name),
            Contents::Pinned if self.body_count() == 0 => Some(
                "No shape is pinned. Pin some in the gallery, or list their seeds with --pinned"
                    .to_owned(),
            ),
            Contents::Pinned => None,
        };
        match why {
            Some(why) => Err(Failure::Refused(why)),
            None => Ok(()),
        }
    }

    fn require_within_limit(&self) -> Outcome<()> {
        let bytes = self.length();
        if bytes > MAX_BYTES {
            return Err(Failure::Refused(format!(
                "These models and maps would take {} GiB, past the limit of 16 GiB for an add-on. \
                 Use fewer bodies, a coarser mesh or a lower resolution",
                bytes.div_ceil(1 << 30)
            )));
        }
        Ok(())
    }
}
