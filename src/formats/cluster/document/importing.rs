//! Makes a document hold the systems of a table, and no others.

use std::collections::{HashMap, HashSet};

use super::ClusterFile;
use super::file::VERSION;
use super::revision::Revision;
use crate::base::schema::{EditList, Record, Stored, ValueSlot};
use crate::base::syntax::{Edit, Literal, Node};
use crate::formats::cluster::{Faction, Lock, Position};

/// The jump range is such that a usual system has this many neighbours.
const USUAL_NEIGHBOURS: usize = 6;

/// The seed, the chances and the looks stay. Earlier hand edits go, but for what [`keep_secrets`]
/// carries over.
///
/// A player's map states the radius and the jump range, and shows the factions' colours. So those
/// follow from the systems that are not secret.
pub fn import_systems(root: Node, systems: Vec<Lock>) -> Vec<Edit> {
    let revision = Revision::of(root).with_ignored_keys_renamed();
    revision.finish_with(|root, old| replace_systems(root, old, systems))
}

fn replace_systems(root: Node, old: &ClusterFile, mut systems: Vec<Lock>) -> Vec<Edit> {
    let fields = ClusterFile::FIELDS;
    keep_secrets(&mut systems, &old.locks);
    let homes = systems.iter().filter_map(|system| system.home).max();
    let mut public = systems.clone();
    public.retain(|system| !system.is_secret);
    let distances = public
        .iter()
        .map(|system| system.position.distance_ly(Position::ORIGIN));
    let new = ClusterFile {
        version: VERSION,
        players: homes.unwrap_or(old.players),
        homes: Some(homes.unwrap_or(0)),
        stars: Some(0),
        radius_ly: Some(distances.fold(1.0, f64::max).ceil() as i32),
        jump_range_ly: fitting_jump_range_ly(&public),
        ..old.clone()
    };

    // Whole lists are written, since the text is parsed again for each row that is put into one.
    let mut edits = EditList::new(root);
    let root_slot = ValueSlot::of(root);
    for key in [
        fields.has_homes_by_seed.key,
        fields.anchors.key,
        fields.deleted.key,
        fields.routes.key,
    ] {
        if root.get(key).is_some() {
            edits.remove(&root_slot.key(key));
        }
    }
    let factions = with_new_factions(old.factions.clone(), &public);
    let factions = with_new_factions(factions, &systems);
    if factions != old.factions {
        edits.set(&root_slot.field(&fields.factions), factions.to_literal());
    }
    let locks = Literal::list(systems.iter().map(Lock::literal));
    edits.set(&root_slot.field(&fields.locks), locks);
    [old.edits_to(&new, root), edits.into_edits()].concat()
}

/// A table that is imported again knows nothing of what was done in the editor since. So a system
/// that was secret stays so, and keeps its note. It may have been renamed or moved, so a row stands
/// for every earlier lock that has its name, or that lies or began in its place.
fn keep_secrets(systems: &mut [Lock], earlier: &[Lock]) {
    let mut by_name: HashMap<String, Vec<&Lock>> = HashMap::new();
    let mut by_place: HashMap<Position, Vec<&Lock>> = HashMap::new();
    for lock in earlier {
        by_name
            .entry(lock.name.to_lowercase())
            .or_default()
            .push(lock);
        for place in [lock.origin(), lock.position] {
            by_place.entry(place).or_default().push(lock);
        }
    }

    for system in systems {
        let namesakes = by_name.get(&system.name.to_lowercase());
        let in_its_place = by_place.get(&system.position);
        let mut note = String::new();
        for lock in namesakes.into_iter().chain(in_its_place).flatten() {
            system.is_secret |= lock.is_secret;
            add_missing_lines(&mut note, &lock.note);
        }
        add_missing_lines(&mut note, &system.note);
        system.note = note;
    }
}

fn add_missing_lines(note: &mut String, other: &str) {
    if note.is_empty() {
        other.clone_into(note);
        return;
    }
    let known: HashSet<_> = note.lines().map(str::trim).collect();
    let missing: Vec<_> = other
        .lines()
        .filter(|line| !known.contains(line.trim()))
        .collect();
    for line in missing {
        note.push('\n');
        note.push_str(line);
    }
}

/// Any past the limit of the list stay unlisted, and get a colour by their name.
fn with_new_factions(mut factions: Vec<Faction>, systems: &[Lock]) -> Vec<Faction> {
    for name in systems.iter().map(|system| &system.faction) {
        if !name.is_empty()
            && factions.len() < Faction::MAX_COUNT
            && factions.iter().all(|faction| faction.name != *name)
        {
            factions.push(Faction::beside(&factions, name.clone()));
        }
    }
    factions
}

/// Measured on a sample of the systems, and rounded up to a tenth of a light year.
fn fitting_jump_range_ly(systems: &[Lock]) -> Option<f64> {
    const SAMPLE_SIZE: usize = 100;
    let mut ranges = Vec::new();
    for from in systems.iter().step_by(systems.len() / SAMPLE_SIZE + 1) {
        let mut distances: Vec<_> = systems
            .iter()
            .map(|to| from.position.distance_ly(to.position))
            .collect();
        // The nearest is the system itself.
        let rank = USUAL_NEIGHBOURS.min(distances.len() - 1);
        ranges.push(*distances.select_nth_unstable_by(rank, f64::total_cmp).1);
    }
    ranges.sort_by(f64::total_cmp);
    let median = ranges.get(ranges.len() / 2)?;
    let (_, most) = ClusterFile::FIELDS.jump_range_ly.range?;
    Some(((median * 10.0).ceil() / 10.0).clamp(0.1, most))
}
