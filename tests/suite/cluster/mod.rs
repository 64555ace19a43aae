//! The cluster generator, its document and its exports.

mod booklet;
mod command_line;
mod contents;
mod direct;
mod document;
mod editions;
mod exports;
mod games;
mod hand_edits;
mod homes;
mod locks;
mod map;
mod placement;
mod planet_maps;
mod printed;
mod routes;
mod secrets;
mod set;
mod table;
mod upgrade;
mod version_1;
mod window;
mod window_editing;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use starwright::base::progress::{Outcome, Progress};
use starwright::base::syntax::{Diagnostic, Edit, Fix, Node, Problems, Source};
use starwright::base::writers::MemorySink;
use starwright::formats::cluster::document::{ClusterDocument, editing};
use starwright::formats::cluster::{Audience, Cluster, ClusterStar, Design, Lock, System};
use starwright::kinds::cluster::{ClusterKind, ClusterOptions};
use starwright::workspace::{Kind, Library, Request};

use crate::support::{changed, edits_of_fix};

fn generate(design: Design) -> Cluster {
    Cluster::generate(Arc::new(design), &Progress::default()).unwrap()
}

fn star_total(cluster: &Cluster) -> usize {
    let systems = cluster.systems.iter();
    systems.map(|system| cluster.stars(system).len()).sum()
}

/// The least document for eight players, with these keys added or replaced.
fn text(keys: Value) -> String {
    let least = json!({"format": "starwright-cluster", "version": 1, "players": 8, "seed": 1});
    format!("{:#}", changed(least, keys))
}

fn read_at(text: &str, path: Option<&Path>) -> (ClusterDocument, Vec<Diagnostic>) {
    let source = Source::new(text.as_bytes(), None);
    let mut problems = Problems::default();
    let links = Library::new(Vec::new()).links(path);
    let document = ClusterKind.read(source.root().unwrap(), &links, &mut problems);
    (document, problems.into_sorted())
}

fn cluster_of(text: &str) -> Cluster {
    read_at(text, None)
        .0
        .generate(&Progress::default())
        .unwrap()
}

/// The document after these edits, which are given its root and its cluster.
fn revised(text: &str, edits: impl FnOnce(Node, &Cluster) -> Vec<Edit>) -> String {
    with_edits(text, |root| edits(root, &cluster_of(text)))
}

fn with_edits(text: &str, edits: impl FnOnce(Node) -> Vec<Edit>) -> String {
    let source = Source::new(text.as_bytes(), None);
    let after = source.edited(&edits(source.root().unwrap()));
    String::from_utf8(after.unwrap().text().to_vec()).unwrap()
}

/// The document after a hand edit of one system.
fn edited(text: &str, system: usize, change: impl FnOnce(&mut Lock)) -> String {
    revised(text, |root, cluster| {
        let before = cluster.to_lock(&cluster.systems[system]);
        let mut after = before.clone();
        change(&mut after);
        editing::store_system(root, cluster, &before, after)
    })
}

/// The document after the fix with this label.
fn fixed(text: &str, label: &str) -> String {
    let problems = read_at(text, None).1;
    let problem = problems.iter().find(
        |problem| matches!(&problem.fix, Some(Fix::Command(command)) if command.name == label),
    );
    with_edits(text, |_| edits_of_fix(problem.unwrap()).to_vec())
}

/// Every system whole, to compare clusters by. Whether it is locked does not count.
fn contents(cluster: &Cluster) -> Vec<(System, Vec<ClusterStar>)> {
    let whole = |system: &System| {
        let unlocked = System {
            lock: None,
            ..system.clone()
        };
        (unlocked, cluster.stars(system))
    };
    cluster.systems.iter().map(whole).collect()
}

fn index_of(cluster: &Cluster, name: &str) -> usize {
    let mut systems = cluster.systems.iter();
    systems.position(|system| system.name == name).unwrap()
}

fn star_a(lock: &mut Lock) -> &mut ClusterStar {
    &mut lock.stars.as_mut().unwrap()[0]
}

fn export_with(
    document: &ClusterDocument,
    format: &str,
    options: ClusterOptions,
) -> Outcome<BTreeMap<String, Vec<u8>>> {
    let formats = ClusterKind.about().formats;
    let format = formats.iter().find(|known| known.name == format).unwrap();
    let request = Request {
        options: &options,
        links: &Library::new(Vec::new()).links(None),
        progress: &Progress::default(),
        name: "campaign",
    };
    let mut sink = MemorySink::default();
    ClusterKind.export(document, format, &request, &mut sink)?;
    Ok(sink.0)
}

/// Every file of an export, by name.
fn bundle(text: &str, format: &str, player: Option<usize>) -> BTreeMap<String, Vec<u8>> {
    let options = ClusterOptions {
        player: player.map(Audience::Player),
        ..ClusterOptions::default()
    };
    export_with(&read_at(text, None).0, format, options).unwrap()
}

/// The first file whose name ends so.
fn file_ending<'a>(files: &'a BTreeMap<String, Vec<u8>>, ending: &str) -> &'a [u8] {
    let (_, content) = files
        .iter()
        .find(|(name, _)| name.ends_with(ending))
        .unwrap();
    content
}

/// An export that is one text file.
fn export(text: &str, format: &str, player: Option<usize>) -> String {
    let files = bundle(text, format, player);
    String::from_utf8(files.into_values().next().unwrap()).unwrap()
}
