//! Running the real program.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Output};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_starwright");

/// A finished run. Its assertions return it, so that they can be chained.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// A number counts only from its first digit, so "10 warnings" does not say "0 warnings".
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            has_words(&self.stderr, words) || has_words(&self.stdout, words),
            "no `{words}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn has_words(text: &str, words: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut matches = text.match_indices(words);
    matches.any(|(at, _)| !(words.starts_with(is_digit) && text[..at].ends_with(is_digit)))
}

/// Runs it in `folder`, with no display.
pub fn run_in<S: AsRef<OsStr>>(folder: &Path, arguments: impl IntoIterator<Item = S>) -> Ran {
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments)
        .current_dir(folder)
        .env("STARWRIGHT_HOME", folder.join(".home"));
    let output = command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    Ran::from(output)
}
