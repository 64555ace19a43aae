//! "Add a moon here": a whole new body with its pictures, at a size and a distance that work.
//!
//! The file is drafted with everything but its place. It is then loaded into a copy of the sky and
//! moved like any other body, so it lands where a drag would have put it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;

use super::new_body::{NewBody, NewMotion};
use super::writing::{coords_literal, rounded};
use super::{Arranger, angle_about, picture};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::schema::{BadOptional, Record, ValueSlot, document_text};
use crate::base::syntax::{Change, Command, Dialect, Edit, Node, Problems, Source};
use crate::formats::resource_pack::ids::{Category, Id, PackSide};
use crate::formats::stellar_view::art::texture_if_free;
use crate::formats::stellar_view::body::{
    Appearance, BodyBase, BodyFile, BodyKind, CartesianCoords, Coords, OrbitInfo, OrbitalPeriod,
    Parent, PhaseHandler, PlanetFile, TextureLayer,
};
use crate::formats::stellar_view::constellation::ConstellationFile;
use crate::formats::stellar_view::field::{PRESETS, with_own_infos};
use crate::formats::stellar_view::sky::subject::SubjectContent;
use crate::formats::stellar_view::sky::{Sky, SkyFrame, SkySubject, TICKS_PER_DAY};

pub struct AddedBody {
    pub path: PathBuf,
    /// Creates its file and its pictures.
    pub command: Command,
}

/// A name that no body and no picture of the packs has yet.
struct FreeName {
    id: Id,
    texture: Id,
    /// 1 for the first of its sort.
    number: usize,
}

impl SkyFrame {
    /// A body that the player sees in `direction`, which is in world axes.
    ///
    /// Without a `parent` it gets the natural one. If it is given one that the player does not go
    /// along with, it circles close to that, wherever that is in the sky.
    pub fn add_body(
        &self,
        new: NewBody,
        direction: Vec3,
        parent: Option<&Id>,
        progress: &Progress,
    ) -> Outcome<AddedBody> {
        let packs = &self.sky.links.packs;
        let (Some(root), Some(namespace)) = (packs.own_root(), packs.own_namespace()) else {
            return Err(refused("Save this document in a pack first"));
        };
        let name = self.free_name(new, &namespace);
        let parent = parent.and_then(|id| self.sky.find(id));
        let course = self.course_for(new, parent, name.number)?;

        let mut changes = Vec::new();
        let mut source = match new {
            NewBody::Galaxy => self.galaxy_draft(course, &name.id, &mut changes)?,
            NewBody::Constellation => self.constellation_draft(),
            _ => self.pictured_draft(new, course, &name, root, &mut changes)?,
        };
        if course.can_be_aimed {
            source = self.placed(new.kind(), &name.id, &source, progress, |arranger, root| {
                if let Some(constellation) = arranger.as_constellation() {
                    return constellation.add_star(direction, root);
                }
                let distance_km = match new {
                    NewBody::Galaxy => arranger.offset_km().length(),
                    _ => course.distance_km,
                };
                let mut edits = arranger.move_to(self.in_space(direction) * distance_km, root);
                if let Some(layered) = arranger.body().definition.layered() {
                    edits.extend(picture::turn(
                        layered,
                        self.turn_to_upright(direction),
                        root,
                    ));
                }
                edits
            })?;
        }

        let path = Category::Body.file(root, &name.id);
        changes.push(Change::Create {
            path: path.clone(),
            text: source.text().to_vec(),
        });
        let command = Command::new(format!("Add a {}", new.noun()), changes);
        Ok(AddedBody { path, command })
    }

    /// A new picture has its top toward the pole of the player's world, which may be sideways.
    fn turn_to_upright(&self, direction: Vec3) -> f64 {
        let pole = self.viewpoint.world_from_body.y_axis.as_vec3();
        angle_about(direction.normalize(), pole, Vec3::Y).into()
    }

    fn free_name(&self, new: NewBody, namespace: &str) -> FreeName {
        let links = &self.sky.links;
        let mut number = 1;
        loop {
            let mut name = Id::legal_name(new.noun());
            if number > 1 {
                name += &format!("_{number}");
            }
            let id = Id::new(namespace, format!("{}{name}", new.kind().id_prefix()));
            if links.packs.find(Category::Body, &id).is_none()
                && let Some(texture) = texture_if_free(links, namespace, &name)
            {
                return FreeName {
                    id,
                    texture,
                    number,
                };
            }
            number += 1;
        }
    }

    /// A body that orbits sits at its parent. Any other starts out at the player.
    fn base_for(&self, course: NewMotion) -> BodyBase {
        let mut base = BodyBase::example();
        base.parent = course.parent.map(|parent| Parent {
            id: self.sky.body(parent).id.clone(),
            relative: course.orbit.is_some(),
        });
        if course.orbit.is_none() {
            base.coords = Coords::Cartesian(CartesianCoords::of(self.viewpoint.position.ly.into()));
        }
        base
    }

    /// Adds the files of its pictures to `changes`.
    fn pictured_draft(
        &self,
        new: NewBody,
        course: NewMotion,
        name: &FreeName,
        root: &Path,
        changes: &mut Vec<Change>,
    ) -> Outcome<Source> {
        // Its distance changes as it goes round, but it should never vanish or fill the sky.
        let mut like = TextureLayer {
            size: rounded(course.half_size * course.distance_km),
            min_size: rounded(course.half_size / 2.0),
            clamp_at_min_size: true,
            max_size: Some(rounded(course.half_size * 2.0)),
            clamp_at_max_size: true,
            ..TextureLayer::example()
        };
        like.uv.phase_handler = Some(full_on(self.moment.tick));

        let mut texture_layers = Vec::new();
        let recipe = new.recipe(name.number, &name.id);
        for made in recipe.make(&name.texture, &like)? {
            changes.push(Change::Create {
                path: PackSide::Assets.file(root, &made.layer.texture),
                text: made.png,
            });
            texture_layers.push(made.layer);
        }

        // Every other pictured kind has a planet's keys, and defaults for its own.
        let file = PlanetFile {
            base: self.base_for(course),
            appearance: Appearance {
                texture_layers,
                fade_out_handler: None,
            },
            orbit_info: course.orbit.map(|orbit| OrbitInfo {
                apoapsis: rounded(orbit.radius_km) as f32,
                periapsis: rounded(orbit.radius_km) as f32,
                orbital_period: OrbitalPeriod {
                    ticks: orbit.ticks,
                    ..OrbitalPeriod::example()
                },
                ..OrbitInfo::example()
            }),
        };
        Ok(json(document_text(&file.literal())))
    }

    /// It has no parent, since its stars would take the places of a galaxy's.
    fn constellation_draft(&self) -> Source {
        let file = ConstellationFile {
            base: self.base_for(NewMotion::far(None, 0.0, 0.0)),
            ..ConstellationFile::example()
        };
        json(document_text(&file.literal()))
    }

    /// The first preset, which lies as far from the player as it was made to lie from Earth.
    /// The files of its infos are added to `changes`.
    fn galaxy_draft(
        &self,
        course: NewMotion,
        id: &Id,
        changes: &mut Vec<Change>,
    ) -> Outcome<Source> {
        let preset = with_own_infos(&PRESETS[0], id, &self.sky.links)
            .ok_or_else(|| refused("The preset cannot be read"))?;
        let infos = preset.files.into_iter();
        changes.extend(infos.map(|(path, text)| Change::Create { path, text }));

        let preset = json(preset.text);
        let root = root_of(&preset)?;
        let from_earth = BodyBase::read(root, &mut Problems::default()).value.coords;
        let ly = self.viewpoint.position.ly + glam::I64Vec3::from(from_earth.position_ly());

        let file = ValueSlot::of(root);
        let mut edits = vec![file.field(&Coords::FIELD).set(coords_literal(ly))];
        if let Some(parent) = self.base_for(course).parent {
            edits.push(file.field(&BodyBase::FIELDS.parent).set(parent.literal()));
        }
        preset.edited(&edits).map_err(refused)
    }

    /// The draft after the edits that `place` gives for it, as this frame's player would see it.
    pub(super) fn placed(
        &self,
        kind: BodyKind,
        id: &Id,
        draft: &Source,
        progress: &Progress,
        place: impl FnOnce(Arranger, Node) -> Vec<Edit>,
    ) -> Outcome<Source> {
        let root = root_of(draft)?;
        let problems = &mut Problems::default();
        let file = BodyFile::read(kind, root, BadOptional::Rejects, problems);
        let subject = SkySubject {
            id: id.clone(),
            has_scenery: false,
            content: SubjectContent::Body(Arc::new(file.value)),
        };
        let sky = Arc::new(Sky::load(&self.sky.links, Some(&subject), progress)?);
        let frame = sky.frame(&self.observer, &self.moment)?;
        let arranger = frame.arranger().ok_or_else(no_footing)?;
        draft.edited(&place(arranger, root)).map_err(refused)
    }
}

/// Phases that start so as to show the first picture, the full one, on the day of this tick.
fn full_on(tick: i64) -> PhaseHandler {
    let phases = PhaseHandler::example();
    let count = i64::from(phases.columns * phases.rows);
    let days_to_full = (-tick.div_euclid(TICKS_PER_DAY)).rem_euclid(count);
    PhaseHandler {
        ticks_per_phase: TICKS_PER_DAY as i32,
        phase_tick_offset: (days_to_full * TICKS_PER_DAY) as i32,
        ..phases
    }
}

fn json(text: Vec<u8>) -> Source {
    Source::in_dialect(text, Dialect::Json)
}

pub(super) fn root_of(source: &Source) -> Outcome<Node<'_>> {
    let root = source.root();
    root.ok_or_else(|| refused("The new file cannot be read"))
}

pub(super) fn no_footing() -> Failure {
    refused("Bodies are added from a dimension that stands on a planet or a moon")
}

pub(super) fn refused(cause: impl ToString) -> Failure {
    Failure::Refused(cause.to_string())
}
