//! What the tests share.
//!
//! No test returns early for lack of something. One that needs more than Rust is marked
//! `#[ignore = "needs …"]`, naming `../shared`, `OpenGL` or `Xvfb`. `packaging/test.sh` reads those
//! reasons, and runs every test whose needs the machine meets.

mod desktop;
mod program;
mod scratch;
#[cfg(target_os = "linux")]
mod session_bus;
mod window;
mod zips;

use std::path::{Path, PathBuf};

use serde_json::Value;
use starwright::base::syntax::{Change, Diagnostic, Edit, Fix};

pub use desktop::{Desktop, Process, eventually};
pub use program::{PROGRAM, Ran, run_in};
pub use scratch::{Scratch, files_in};
#[cfg(target_os = "linux")]
pub use session_bus::SessionBus;
pub use window::Window;
pub use zips::{unzipped, write_zip};

/// The same few cases at every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A file or folder under `tests/cases`.
pub fn case(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(relative)
}

/// A file or folder among other people's files, which are kept beside the checkout and not in it.
#[track_caller]
pub fn shared_path(relative: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/cases")
        .join(relative);
    match dunce::canonicalize(&path) {
        Ok(found) => found,
        Err(error) => panic!("{}: {error}", path.display()),
    }
}

/// `plain`, in which the members of `changes` replace those of the same key.
pub fn changed(mut plain: Value, changes: Value) -> Value {
    for (key, value) in changes.as_object().unwrap() {
        plain[key] = value.clone();
    }
    plain
}

/// The edits of a problem's fix, which must change its own document and no other.
#[track_caller]
pub fn edits_of_fix(problem: &Diagnostic) -> &[Edit] {
    if let Some(Fix::Command(command)) = &problem.fix
        && let [Change::Edit(edits)] = &command.changes[..]
    {
        return edits;
    }
    panic!("no fix within the document: {problem:?}");
}

/// The mean difference between the channels of two pictures, in levels from 0 to 255.
#[track_caller]
pub fn mean_difference(first: &[u8], second: &[u8]) -> f64 {
    assert_eq!(first.len(), second.len());
    let levels = first.iter().zip(second);
    let sum: f64 = levels.map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    sum / first.len() as f64
}
