//! The cluster generator, its document and its exports.

mod contents;
mod direct;
mod homes;
mod locks;
mod placement;
mod routes;

use std::sync::Arc;

use starwright::cluster::{Cluster, Design};
use starwright::progress::Progress;

fn generate(design: Design) -> Cluster {
    Cluster::generate(Arc::new(design), &Progress::default()).unwrap()
}

fn star_total(cluster: &Cluster) -> usize {
    let systems = cluster.systems.iter();
    systems.map(|system| cluster.stars(system).len()).sum()
}
