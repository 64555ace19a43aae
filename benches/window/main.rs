//! Frame times in a real 1280 × 800 window, while documents are edited, scrolled and saved.
//!
//! It needs a display: `xvfb-run -s "-screen 0 1280x800x24" cargo bench --bench window [FILTER]`.
//! Each case runs in a process of its own, so that its start and its memory are its own.

#![allow(clippy::unwrap_used, reason = "a benchmark makes its own input")]

mod activity;
mod cases;
#[path = "../documents/mod.rs"]
mod documents;
mod driver;
mod figures;
mod input;
mod timing;

use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use cases::{Case, JAR};
use figures::Figures;
use starwright::app::Start;

/// Set for a child process, to the number of the case that it is to run.
const CASE: &str = "STARWRIGHT_BENCH_CASE";

/// May name a pack to take the place of the project's jar, such as that of Stellar View itself.
const BASE_PACK: &str = "STARWRIGHT_BENCH_WITH";

fn measure(index: usize, case: &Case) -> Option<Figures> {
    let folder = tempfile::tempdir().ok()?;
    let paths = (case.write)(folder.path());

    let started = SystemTime::now();
    let output = Command::new(std::env::current_exe().ok()?)
        .args(paths)
        .current_dir(&folder)
        .env(CASE, index.to_string())
        .stderr(std::process::Stdio::inherit())
        .output()
        .ok()?;
    let mut figures: Figures = serde_json::from_slice(&output.stdout).ok()?;
    let until_picture = figures.first_picture?.duration_since(started).ok()?;
    figures.start_ms = until_picture.as_secs_f64() * 1e3;
    Some(figures)
}

/// How a child process starts: in the case's folder, with the paths to open as its arguments.
fn start() -> Start {
    let folder = std::env::current_dir().unwrap();
    let own_jar = Some(folder.join(JAR)).filter(|jar| jar.exists());
    let base_pack = own_jar.map(|jar| std::env::var_os(BASE_PACK).map_or(jar, PathBuf::from));
    Start {
        paths: std::env::args_os().skip(1).map(PathBuf::from).collect(),
        base_packs: Vec::from_iter(base_pack),
        home: Some(folder.join("home")),
        ..Start::default()
    }
}

fn print_headings() {
    println!(
        "Times are in ms; a frame includes the drawing and the swap. `picture` is from an edit to"
    );
    println!("its picture, and `rest` is the longest frame while the picture is refined.");
    let headings = [
        "start", "× bare", "frame", "95%", "worst", "cpu", "picture", "rest", "extra MB",
    ];
    let columns = headings.map(|heading| format!("{heading:>9}"));
    println!("{:<38}{}", "case", columns.concat());
}

fn print_row(name: &str, own: &Figures, bare: &Figures) {
    let figures = [
        own.start_ms,
        own.start_ms / bare.start_ms,
        own.median_frame_ms,
        own.slow_frame_ms,
        own.worst_frame_ms,
        own.processor_ms_per_frame,
        own.edit_to_picture_ms,
        own.worst_resting_frame_ms,
        own.peak_mb - bare.peak_mb,
    ];
    let columns = figures.map(|figure| format!("{figure:>9.1}"));
    println!("{name:<38}{}", columns.concat());
}

fn main() {
    let mut cases = cases::all();
    if let Ok(index) = std::env::var(CASE) {
        driver::run(cases.swap_remove(index.parse().unwrap()), start());
        return;
    }
    let Some(bare) = measure(0, &cases[0]) else {
        eprintln!("skipped: no window could be opened");
        return;
    };
    let filter = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();

    print_headings();
    print_row(&cases[0].name, &bare, &bare);
    for (index, case) in cases.iter().enumerate().skip(1) {
        if !case.name.contains(&filter) {
            continue;
        }
        match measure(index, case) {
            Some(own) => print_row(&case.name, &own, &bare),
            None => println!("{:<34} failed", case.name),
        }
    }
}
