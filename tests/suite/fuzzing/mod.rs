//! Real files with random changes, for the readers, all that follows them, and the edit layer.
//!
//! `STARWRIGHT_FUZZ_SECONDS=300 cargo test fuzzed` runs each test for that long instead, from a new
//! seed, which a failure prints.

mod edits;
mod findings;
mod inputs;
mod target;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use inputs::{Family, Random, Samples};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// The same ones at every run, unless a time is asked for.
fn seeds(count: u64) -> Box<dyn Iterator<Item = u64>> {
    let Ok(seconds) = std::env::var("STARWRIGHT_FUZZ_SECONDS") else {
        return Box::new(0..count);
    };
    let end = Instant::now() + Duration::from_secs(seconds.parse().unwrap());
    let first = u64::from(rand::random::<u32>());
    Box::new((first..).take_while(move |_| Instant::now() < end))
}

fn fuzz(count: u64, make: impl Fn(&mut Random) -> Vec<u8>, check: impl Fn(&[u8], &mut Random)) {
    for seed in seeds(count) {
        let mut random = Random::seed_from_u64(seed);
        let input = make(&mut random);
        let checked = catch_unwind(AssertUnwindSafe(|| check(&input, &mut random)));
        assert!(checked.is_ok(), "seed {seed}: {}", input.escape_ascii());
    }
}

fn fuzz_family(family: Family) {
    let samples = Samples::of(family);
    let make = |random: &mut Random| {
        // A picture or an export takes as long as many checks.
        let mut output = "check";
        if random.random_ratio(1, 25) {
            output = family.outputs().choose(random).unwrap();
        }
        samples.mutated(random).input(output)
    };
    fuzz(1000, make, |input, _| _ = target::run(input));
}

#[test]
fn fuzzed_stellar_view_files_are_used_or_refused() {
    fuzz_family(Family::StellarView);
}

#[test]
fn fuzzed_asteroids_are_used_or_refused() {
    fuzz_family(Family::Cms);
}

#[test]
fn fuzzed_clusters_are_used_or_refused() {
    fuzz_family(Family::Cluster);
}

#[test]
fn fuzzed_tables_zips_and_unsaved_work_are_used_or_refused() {
    fuzz_family(Family::Other);
}

/// Otherwise a fuzzer would have to mend a sample before it could try that output.
#[test]
fn each_output_is_made_of_some_sample() {
    for family in [Family::StellarView, Family::Cms, Family::Cluster] {
        let samples = Samples::of(family).all;
        for output in family.outputs() {
            let is_made = samples.iter().any(|it| target::run(&it.input(output)));
            assert!(is_made, "{family:?}: {output}");
        }
    }
}
