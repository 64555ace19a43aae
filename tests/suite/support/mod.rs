//! What the tests share.

use std::path::{Path, PathBuf};

/// A file or folder under `tests/cases`.
pub fn case(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(relative)
}

/// Other people's files, which lie beside the checkout where they are to be had.
pub fn shared_case(relative: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/cases")
        .join(relative);
    let found = dunce::canonicalize(&path).ok();
    if found.is_none() {
        eprintln!("skipped: {} is absent", path.display());
    }
    found
}
