//! From the packs to a sky.
//!
//! This runs again after every edit, so each part of it is kept where it can be: a file is read
//! again only when it has changed, and a field is generated again only when its recipe has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use super::Sky;
use super::cloud::{Cloud, recipe_of};
use super::definition::{read_definition, read_view_center};
use super::load_order::{LoadCounts, LoadRank};
use super::problem::SkyProblem;
use super::stand_ins::{self, MOD_DIMENSIONS, MOD_REGIONS, overworld_id};
use super::subject::{SkySubject, SubjectContent};
use super::tree::{Attachment, BodyTree, SkyBody};
use crate::base::memo::Memo;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::schema::BadOptional;
use crate::base::syntax::Source;
use crate::base::text::grouped;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::built_in;
use crate::formats::stellar_view::info::PointKind;
use crate::formats::stellar_view::universe::{Universe, sound_root};
use crate::formats::stellar_view::view_center::ViewCenterFile;

/// The mod's own come on top of these.
const MAX_BODIES: usize = 20_000;

/// The clouds of the skies that are still in use, by body.
#[derive(Default)]
struct LiveClouds(Memo<Id, Weak<Cloud>>);

/// What the game makes of one file.
struct Loaded<T> {
    is_json: bool,
    value: Option<Arc<T>>,
}

impl Sky {
    /// `subject` takes the place of the file with its id, or joins the packs if there is none.
    pub fn load(links: &Links, subject: Option<&SkySubject>, progress: &Progress) -> Outcome<Self> {
        check_body_limit(links)?;
        let mut loader = Loader {
            links,
            subject,
            unreadable_files: 0,
            problems: Vec::new(),
        };
        let view_centers = loader.view_centers();
        let mut bodies = loader.bodies(progress)?;

        let absent = absent_mod_bodies(links, subject);
        let loaded = bodies.iter().filter(|body| !body.definition.is_removed());
        let counts = LoadCounts {
            bodies: loaded.count() + absent.len(),
            files: file_count(links) - loader.unreadable_files,
        };
        let has_scenery = subject.is_some_and(|subject| subject.has_scenery);
        for &id in &absent {
            let mut stand_in = stand_ins::BODIES.get(id);
            if has_scenery {
                stand_in = stand_ins::SCENERY.get(id).or(stand_in);
            }
            if let Some(stand_in) = stand_in {
                bodies.push(SkyBody::new(id.clone(), None, stand_in.clone()));
            }
        }
        bodies.sort_by_cached_key(|body| LoadRank::of(&body.id, counts));

        let lacks_mod = !absent.is_empty();
        let mut tree = BodyTree::new(bodies, if lacks_mod { &MOD_REGIONS } else { &[] });
        add_clouds(&mut tree, links, subject, progress)?;
        let mut problems = Vec::from_iter(loop_problem(&tree));
        problems.append(&mut loader.problems);
        Ok(Self {
            subject: subject.and_then(|subject| tree.find(subject.body_id()?)),
            subject_dimension: subject.and_then(SkySubject::dimension).cloned(),
            tree,
            view_centers,
            is_before_1_21: links.version().bad_optional() == BadOptional::IsDropped,
            links: links.clone(),
            lacks_mod,
            problems,
        })
    }
}

fn check_body_limit(links: &Links) -> Outcome<()> {
    let ids = links.packs.all(Category::Body).map(|(id, _)| id);
    let count = ids.filter(|id| !built_in::BODIES.contains(id)).count();
    if count > MAX_BODIES {
        return Err(Failure::Refused(format!(
            "{} bodies are past the limit of {} in one sky",
            grouped(count),
            grouped(MAX_BODIES)
        )));
    }
    Ok(())
}

struct Loader<'a> {
    links: &'a Links,
    subject: Option<&'a SkySubject>,
    unreadable_files: usize,
    problems: Vec<SkyProblem>,
}

impl Loader<'_> {
    fn bodies(&mut self, progress: &Progress) -> Outcome<Vec<SkyBody>> {
        let links = self.links;
        let subject_id = self.subject.and_then(SkySubject::body_id);
        let total = links.packs.all(Category::Body).count();
        let mut bodies = Vec::with_capacity(total);
        for (done, (id, path)) in links.packs.all(Category::Body).enumerate() {
            progress.report(done, total)?;
            let Some(kind) = BodyKind::of(id) else {
                continue;
            };
            if subject_id == Some(id) {
                continue;
            }
            let read = |source: &_, bad_optional| read_definition(kind, source, bad_optional);
            if let Some(definition) = self.load(id, path, read) {
                bodies.push(SkyBody::new(id.clone(), Some(path.to_owned()), definition));
            }
        }
        if let Some(subject) = self.subject
            && let Some(definition) = subject.definition()
        {
            let path = links
                .packs
                .find(Category::Body, &subject.id)
                .map(PathBuf::from);
            bodies.push(SkyBody::new(subject.id.clone(), path, Arc::new(definition)));
        }
        Ok(bodies)
    }

    fn view_centers(&mut self) -> BTreeMap<Id, Arc<ViewCenterFile>> {
        let packs = &self.links.packs;
        let mut view_centers = BTreeMap::new();
        if let Some(subject) = self.subject
            && let SubjectContent::ViewCenter(file) = &subject.content
        {
            view_centers.insert(subject.id.clone(), file.clone());
        }
        for (id, path) in packs.all(Category::ViewCenter) {
            if !view_centers.contains_key(id)
                && let Some(file) = self.load(id, path, read_view_center)
            {
                view_centers.insert(id.clone(), file);
            }
        }
        if packs.find(Category::ViewCenter, &overworld_id()).is_none()
            && let Some(stand_in) = stand_ins::overworld()
        {
            view_centers
                .entry(overworld_id())
                .or_insert(stand_in.into());
        }
        view_centers
    }

    /// `None`, with a problem noted, if the game rejects the file.
    fn load<T: Send + Sync + 'static>(
        &mut self,
        id: &Id,
        path: &Path,
        read: impl FnOnce(&Source, BadOptional) -> Option<T>,
    ) -> Option<Arc<T>> {
        let loaded = self
            .links
            .derived_in_version(path, |source, bad_optional| Loaded {
                is_json: sound_root(source).is_some(),
                value: read(source, bad_optional).map(Arc::new),
            });
        let value = match loaded {
            Ok(loaded) if loaded.is_json => loaded.value.clone(),
            _ => {
                self.unreadable_files += 1;
                None
            }
        };
        if value.is_none() {
            self.problems.push(SkyProblem::Rejected(id.clone()));
        }
        value
    }
}

/// The mod's own bodies for which the packs hold no file.
fn absent_mod_bodies(links: &Links, subject: Option<&SkySubject>) -> Vec<&'static Id> {
    let subject_id = subject.and_then(SkySubject::body_id);
    let ids = built_in::BODIES.iter().filter(|&id| subject_id != Some(id));
    ids.filter(|id| links.packs.find(Category::Body, id).is_none())
        .collect()
}

/// The files that the game finds in all `stellarview` folders, the mod's own included.
pub fn file_count(links: &Links) -> usize {
    let universe = Universe::new(links);
    let in_packs = links.packs.all(Category::ViewCenter);
    let mut dimensions = BTreeSet::from_iter(in_packs.map(|(id, _)| id.to_string()));
    dimensions.extend(MOD_DIMENSIONS.map(str::to_owned));
    universe.body_ids().len()
        + universe.info_ids(PointKind::Stars).len()
        + universe.info_ids(PointKind::Dust).len()
        + dimensions.len()
}

fn add_clouds(
    tree: &mut BodyTree,
    links: &Links,
    subject: Option<&SkySubject>,
    progress: &Progress,
) -> Outcome<()> {
    let universe = Universe::new(links);
    let live = links.files.shared::<LiveClouds>();
    for index in tree.indices() {
        progress.check()?;
        let Some(recipe) = recipe_of(tree, index, &universe) else {
            continue;
        };
        let id = &tree[index].id;
        let cloud = match live.0.peek(id).and_then(|cloud| cloud.upgrade()) {
            Some(cloud) if cloud.recipe == recipe => cloud,
            _ => {
                let points = subject.and_then(|subject| subject.points_for(&recipe));
                let cloud = Arc::new(Cloud::new(recipe, points));
                live.0.entries().insert(id.clone(), Arc::downgrade(&cloud));
                cloud
            }
        };
        tree[index].cloud = Some(cloud);
    }
    Ok(())
}

/// The game overflows its stack on a cycle of relative bodies, and silently drops any other.
fn loop_problem(tree: &BodyTree) -> Option<SkyProblem> {
    let mut looped = tree
        .indices()
        .filter(|&body| tree[body].attachment == Attachment::Looped);
    let first = looped.next()?;
    let mut was_seen = vec![false; tree.len()];
    for start in [first].into_iter().chain(looped) {
        let mut walk = Vec::new();
        let mut next = Some(start);
        while let Some(body) = next.filter(|body| !was_seen[body.0]) {
            was_seen[body.0] = true;
            walk.push(body);
            let parent = tree[body].definition.parent.as_ref();
            next = parent.and_then(|parent| tree.find(&parent.id));
        }
        // A walk that ends on one of its own steps has found a cycle that no earlier walk did.
        if let Some(step) = walk.iter().position(|&body| Some(body) == next)
            && walk[step..]
                .iter()
                .all(|&body| tree[body].definition.is_relative())
        {
            return Some(SkyProblem::CrashingLoop(tree[walk[step]].id.clone()));
        }
    }
    Some(SkyProblem::SilentLoop(tree[first].id.clone()))
}
