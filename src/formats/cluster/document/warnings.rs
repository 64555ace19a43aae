//! The problems that only generating reveals.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::ClusterFile;
use crate::base::syntax::{Diagnostic, Node};
use crate::base::text::{Span, abridged};
use crate::formats::cluster::{Cluster, Position};

/// Where in a document each warning is shown.
#[derive(Clone, Debug)]
pub(super) struct WarningSpans {
    separation: Span,
    homes: Span,
    sky: Span,
    locks: Span,
    routes: Span,
}

impl WarningSpans {
    pub fn in_document(root: Node) -> Self {
        let fields = ClusterFile::FIELDS;
        let head_of_first = |keys: &[&str]| {
            let written = keys.iter().find_map(|key| root.get(key));
            written.unwrap_or(root).head()
        };
        Self {
            separation: head_of_first(&[
                fields.separation_ly.key,
                fields.stars.key,
                fields.players.key,
            ]),
            homes: head_of_first(&[fields.homes.key, fields.players.key]),
            sky: head_of_first(&[fields.sky.key]),
            locks: head_of_first(&[fields.locks.key]),
            routes: head_of_first(&[fields.routes.key]),
        }
    }

    pub fn warnings(&self, cluster: &Cluster) -> Vec<Diagnostic> {
        let messages = [
            (
                &self.separation,
                Vec::from_iter(lowered_separation(cluster)),
            ),
            (&self.homes, Vec::from_iter(missing_homes(cluster))),
            (&self.sky, systems_on_the_sun(cluster)),
            (&self.locks, names_used_twice(cluster)),
            (&self.locks, covered_secrets(cluster)),
            (&self.routes, routes_to_nowhere(cluster)),
        ];
        let mut warnings = Vec::new();
        for (span, texts) in messages {
            for text in texts {
                warnings.push(Diagnostic::warning(span.clone(), text));
            }
        }
        warnings
    }
}

fn lowered_separation(cluster: &Cluster) -> Option<String> {
    let wanted = cluster.design.separation_ly;
    if cluster.separation_ly() >= wanted {
        return None;
    }
    Some(format!(
        "The systems do not fit {wanted} ly apart, so the separation was lowered to {} ly",
        cluster.separation_ly() as f32
    ))
}

fn missing_homes(cluster: &Cluster) -> Option<String> {
    let wanted = cluster.design.homes;
    let homes = cluster.homes();
    let homeless: Vec<_> = (1..=wanted)
        .filter(|&player| homes.iter().all(|home| home.player != player))
        .collect();
    let first = homeless.first()?;
    if cluster.generated_home_count() < wanted && cluster.design.size.stars > 0 {
        return Some(format!(
            "Only {} of the {wanted} homes were placed: there are no more unlocked systems",
            homes.len()
        ));
    }
    let who = match homeless.len() - 1 {
        0 => format!("Player {first} has"),
        others => format!("Player {first} and {others} more have"),
    };
    Some(format!(
        "{who} no home. Select a system and choose whose home it is, or have fewer homes"
    ))
}

fn systems_on_the_sun(cluster: &Cluster) -> Vec<String> {
    let sky = cluster.design.sky;
    // Only a system about as far from the centre as the Sun is needs the trigonometry.
    let candidates = cluster.systems.iter().filter(|system| {
        let from_centre = system.position.distance_ly(Position::ORIGIN);
        (from_centre - sky.distance_ly).abs() <= 1.0
    });
    candidates
        .filter(|system| sky.is_on_the_sun(system.position))
        .map(|system| {
            format!(
                "\"{}\" lies on the Sun: both games would show it within a light year of the \
                 Solar System. Change the cluster's place in the sky",
                abridged(&system.name)
            )
        })
        .collect()
}

/// A hand edit renames no other system, so a lock may have taken a generated system's name.
fn names_used_twice(cluster: &Cluster) -> Vec<String> {
    let locks = cluster.design.active_locks();
    let by_hand: HashSet<_> = locks.map(|(_, lock)| lock.name.to_lowercase()).collect();
    if by_hand.is_empty() {
        return Vec::new();
    }

    let mut messages = Vec::new();
    let mut lowercase = String::new();
    for system in cluster
        .systems
        .iter()
        .filter(|system| system.lock.is_none())
    {
        lowercase.clone_from(&system.name);
        lowercase.make_ascii_lowercase();
        if by_hand.contains(&lowercase) {
            messages.push(format!(
                "\"{}\" is the name of two systems. The generated one is at {}",
                system.name, system.position
            ));
        }
    }
    messages
}

/// The generator leaves no room for a secret system, so another seed may put a system on it.
fn covered_secrets(cluster: &Cluster) -> Vec<String> {
    let locks = cluster.design.active_locks().map(|(_, lock)| lock);
    let secrets: HashMap<_, _> = locks
        .filter(|lock| lock.is_secret)
        .map(|lock| (lock.position, &lock.name))
        .collect();

    let mut messages = Vec::new();
    for system in &cluster.systems {
        if let Some(secret) = secrets.get(&system.position)
            && !cluster.is_secret(system)
        {
            messages.push(format!(
                "The secret system \"{}\" is in the same place as \"{}\". Move it aside",
                abridged(secret),
                abridged(&system.name)
            ));
        }
    }
    messages
}

fn routes_to_nowhere(cluster: &Cluster) -> Vec<String> {
    let routes = cluster.design.routes.iter();
    let mut missing: BTreeSet<_> = routes.flat_map(|route| [route.from, route.to]).collect();
    for system in &cluster.systems {
        missing.remove(&system.origin);
    }
    missing
        .into_iter()
        .map(|origin| format!("A route is ignored, since no system has the origin {origin}"))
        .collect()
}
