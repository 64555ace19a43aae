//! The constellations that lie within a star field.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Universe, sound_root};
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::body::{BodyKind, PositionLy, offset_ly, sum};
use crate::formats::stellar_view::built_in;
use crate::formats::stellar_view::constellation::Constellation;
use crate::formats::stellar_view::generator::{ChildConstellation, ConstellationStar};
use crate::formats::stellar_view::sky::{LoadCounts, LoadRank, file_count};

/// `None` for a file that the game rejects.
struct ConstellationOfFile(Option<Arc<Constellation>>);

#[derive(Default)]
struct ConstellationsByParent(BTreeMap<Id, Vec<(Id, Arc<Constellation>)>>);

impl ConstellationsByParent {
    fn of(universe: &Universe) -> Self {
        let mut by_parent = Self::default();
        for (id, path) in universe.bodies(BodyKind::Constellation) {
            let read = universe
                .links
                .derived_in_version(path, |source, bad_optional| {
                    let read =
                        sound_root(source).and_then(|root| Constellation::read(root, bad_optional));
                    ConstellationOfFile(read.map(Arc::new))
                });
            if let Ok(ConstellationOfFile(Some(constellation))) = read.as_deref()
                && let Some(parent) = &constellation.transform.parent
            {
                let siblings = by_parent.0.entry(parent.id.clone()).or_default();
                siblings.push((id.clone(), constellation.clone()));
            }
        }
        by_parent
    }
}

impl Universe<'_> {
    /// The constellations whose parent is this document, a field at `centre`, in loading order.
    pub fn constellations(&self, centre: PositionLy) -> Vec<(Id, ChildConstellation)> {
        let Some((Category::Body, own_id)) = &self.own else {
            return Vec::new();
        };
        let by_parent = self.links.gathered("", |links| {
            ConstellationsByParent::of(&Universe::new(links))
        });
        let Some(children) = by_parent.0.get(own_id) else {
            return Vec::new();
        };

        let counts = self.load_counts();
        let own_rank = LoadRank::of(own_id, counts);
        let mut constellations = Vec::new();
        for (id, constellation) in children {
            let child = ChildConstellation {
                stars: self.stars_around(centre, constellation),
                displaces: LoadRank::of(id, counts) > own_rank,
            };
            constellations.push((id.clone(), child));
        }
        constellations.sort_by_cached_key(|(id, _)| LoadRank::of(id, counts));
        constellations
    }

    pub fn loads_before(&self, first: &Id, second: &Id) -> bool {
        let counts = self.load_counts();
        LoadRank::of(first, counts) < LoadRank::of(second, counts)
    }

    /// Every file is taken to load, so that checking one of them need not read all the others.
    fn load_counts(&self) -> LoadCounts {
        *self.links.gathered("", |links| LoadCounts {
            bodies: self.body_ids().len(),
            files: file_count(links),
        })
    }

    fn stars_around(
        &self,
        centre: PositionLy,
        constellation: &Constellation,
    ) -> Vec<ConstellationStar> {
        let origin = self.place(&constellation.transform).position;
        let stars = constellation.stars.iter().map(|star| ConstellationStar {
            position_ly: offset_ly(centre, sum(origin, star.position)).into(),
            look: star.look,
            rotation_radians: star.rotation_radians,
        });
        stars.collect()
    }

    /// Whether the document is the Milky Way and the mod's own constellations are not to hand.
    pub fn lacks_constellations(&self) -> bool {
        let Some((Category::Body, own_id)) = &self.own else {
            return false;
        };
        let mut absent = self.absent_built_in_bodies();
        own_id.to_string() == built_in::MILKY_WAY
            && absent.any(|id| BodyKind::of(id) == Some(BodyKind::Constellation))
    }
}
