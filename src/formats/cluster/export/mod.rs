//! A cluster as data, as tables, and as content for the two games.

pub mod addon;
pub mod constellation;
pub mod handouts;
pub mod json;
pub mod tables;

use std::io::{self, Write};

use super::random::SeedKey;
use super::{Cluster, Edition, Position, System};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::text::counted;
use crate::base::writers::Batches;
use crate::formats::celestia::names::file_stem;

/// The document is sound, but what was asked of it cannot be had.
pub fn wrong_request(cause: impl Into<String>) -> Failure {
    io::Error::new(io::ErrorKind::InvalidInput, cause.into()).into()
}

/// In a game nothing else would tell that stars are missing.
fn warn_of_hidden_companions(edition: &Edition, progress: &Progress) {
    if !edition.hides_companions() {
        return;
    }
    let hidden: usize = edition
        .systems()
        .map(|system| system.star_count - edition.star_count(system))
        .sum();
    if hidden > 0 {
        progress.warn(format!(
            "This leaves out {}, since players could work out the homes by counting stars. To \
             show them, take the hint \"Choose homes afresh\"",
            counted(hidden, "companion star")
        ));
    }
}

/// What the names of a cluster's files in either game start with, such as `the-reach-5f0c19aa`.
///
/// The digits keep two clusters apart when their names are the same, or have no ASCII letters.
/// They are a digest of what every player is shown, so they reveal nothing further.
fn unique_file_stem(cluster: &Cluster) -> String {
    let design = &cluster.design;
    let mut digest = SeedKey::new(0)
        .and_text(&design.name)
        .and(design.sky.right_ascension_hours.to_bits())
        .and(design.sky.declination_degrees.to_bits())
        .and(design.sky.distance_ly.to_bits());
    for system in Edition::for_party(cluster).systems() {
        digest = digest.at(system.position).and_text(&system.name);
    }
    let name = file_stem(&design.name, "cluster");
    format!("{name}-{:08x}", digest.bits() as u32)
}

/// A coordinate, which is written with no decimal point if it is whole.
#[derive(Clone, Copy)]
struct Coordinate(f64);

impl Coordinate {
    fn all_of(position: Position) -> [Self; 3] {
        position.to_array().map(Self)
    }
}

impl serde::Serialize for Coordinate {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i32;
        if f64::from(whole) == self.0 {
            to.serialize_i32(whole)
        } else {
            to.serialize_f64(self.0)
        }
    }
}

/// Formats the items on several threads, and writes the text in order. `format` is given a batch
/// of items and the index of its first.
fn write_in_batches<T: Sync>(
    items: &[T],
    out: &mut dyn Write,
    progress: &Progress,
    format: impl Fn(&[T], usize, &mut Vec<u8>) -> io::Result<()> + Sync,
) -> Outcome<()> {
    const BATCH_SIZE: usize = 128;
    let mut batches = Batches::for_threads(rayon::current_num_threads().min(8));
    batches.write(
        items.len(),
        BATCH_SIZE,
        out,
        |done| progress.report(done, items.len()),
        |batch, text| format(&items[batch.clone()], batch.start, text),
    )
}

/// Writes text for each system of an edition. `format` is also given the system's place in the
/// edition's order.
fn write_each_system(
    edition: &Edition,
    out: &mut dyn Write,
    progress: &Progress,
    format: impl Fn(&System, usize, &mut Vec<u8>) -> io::Result<()> + Sync,
) -> Outcome<()> {
    write_in_batches(edition.order(), out, progress, |batch, first, text| {
        for (place, &index) in (first..).zip(batch) {
            format(&edition.cluster.systems[index], place, text)?;
        }
        Ok(())
    })
}

/// Writes an item of a JSON list, on a line of its own.
fn write_item(index: usize, item: &impl serde::Serialize, mut out: impl Write) -> io::Result<()> {
    out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
    Ok(serde_json::to_writer(out, item)?)
}
