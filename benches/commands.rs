//! Every command and export format, as whole processes, on small and large inputs.

#![allow(clippy::unwrap_used, reason = "a benchmark makes its own input")]

mod big_packs;
#[path = "../tests/suite/cluster/direct.rs"]
mod direct;
mod documents;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use documents::packs::write_pack;
use documents::{cluster, galaxy, long_info, rock};
use image::{Rgb, RgbImage};
use starwright::formats::cluster::Design;
use starwright::kinds;
use starwright::render::with_hidden_gpu;

/// These need more flags or notes: a system's name, pinned shapes, and one player, since all would
/// take gigabytes. The large cluster is past the page limit, so booklets are timed in the `cluster`
/// benchmark.
const SKIPPED: [&str; 4] = ["system-svg", "addon-pinned", "handouts", "pdf"];

/// Set for a child process that is only to make an OpenGL context.
const BARE_CONTEXT: &str = "STARWRIGHT_BENCH_BARE_CONTEXT";

fn command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_starwright"));
    command
        .args(words.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

fn time(folder: &Path, words: &str) -> Duration {
    least_time(&mut command(folder, words))
}

/// The least of a few runs, or of one if it is slow.
fn least_time(command: &mut Command) -> Duration {
    let first = Instant::now();
    let runs = (0..7)
        .take_while(|run| *run == 0 || first.elapsed().as_secs() < 1)
        .map(|_| {
            let start = Instant::now();
            assert!(command.status().unwrap().success(), "{command:?}");
            start.elapsed()
        });
    runs.min().unwrap()
}

/// Sampled in a run of its own, on Linux only.
fn peak_megabytes(folder: &Path, words: &str) -> u64 {
    let mut child = command(folder, words).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse()
                .ok()
        });
        peak = kilobytes.unwrap_or(peak);
        std::thread::sleep(Duration::from_micros(300));
    }
    peak / 1024
}

/// Something like a photograph of a galaxy: smooth colours with grain, in 8,192 × 8,192 pixels.
fn time_photographs(folder: &Path) {
    let photograph = RgbImage::from_fn(8192, 8192, |x, y| {
        let grain = (x * 7919 + y * 104_729 + x * y) % 13;
        Rgb([x / 40, y / 40, (x + y) / 80].map(|level| (level + grain) as u8))
    });
    for name in ["photograph.jpg", "photograph.png"] {
        photograph.save(folder.join(name)).unwrap();
        let megabytes = fs::metadata(folder.join(name)).unwrap().len() >> 20;
        let words = format!("new dust-info --from-picture {name} -o dust.json --force");
        println!(
            "Types from {name}, of {megabytes} MB, take {:.0?}",
            time(folder, &words)
        );
    }
}

fn time_small_pictures(folder: &Path) {
    let mut bare = Command::new(std::env::current_exe().unwrap());
    let bare = least_time(bare.env(BARE_CONTEXT, "1"));
    println!("A process with a bare OpenGL context takes {bare:.0?}");
    for kind in ["star-info", "star-field", "cluster", "cms"] {
        let whole = time(
            folder,
            &format!("render {kind}-small --size 64x64 -o out.png"),
        );
        let ratio = whole.div_duration_f64(bare);
        println!("`render {kind}` at 64 × 64 takes {whole:.0?}, {ratio:.2} times as long");
    }
}

fn main() {
    if std::env::var_os(BARE_CONTEXT).is_some() {
        with_hidden_gpu(drop).unwrap();
        return;
    }

    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let short_info = starwright::formats::stellar_view::info::STAR_PRESETS[0]
        .text
        .to_owned();
    let inputs = [
        ("star-info", [short_info, long_info()]),
        ("star-field", [galaxy(2000, 1500), galaxy(30_000, 250_000)]),
        ("cluster", [cluster(16), cluster(200)]),
        ("cms", [rock(100, 50), rock(1000, 1000)]),
    ];
    let mut jobs = [
        "check pack-SIZE",
        "export pack-SIZE -o out.zip",
        "new cms -o new.cms --force",
        "odds star-info-SIZE",
        "export cluster-SIZE --format handouts --player 1 -o SIZE-handouts --force",
        "export cluster-SIZE --format system-svg --system NAME -o system.svg",
        "render cluster-SIZE --labels -o out.png",
        "set star-info-SIZE /star_types/0/weight 2",
    ]
    .map(str::to_owned)
    .to_vec();
    write_pack(&folder.join("pack-small"), 5);
    write_pack(&folder.join("pack-large"), 500);
    for (kind, texts) in inputs {
        for (size, text) in ["small", "large"].iter().zip(texts) {
            fs::write(folder.join(format!("{kind}-{size}")), text).unwrap();
        }
        let formats = kinds::all()
            .iter()
            .filter(|known| known.about().name == kind)
            .flat_map(|known| known.about().formats);
        jobs.extend(
            formats
                .filter(|format| !SKIPPED.contains(&format.name))
                .map(|format| {
                    format!(
                        "export {kind}-SIZE --format {0} -o {kind}-SIZE-{0} --force",
                        format.name
                    )
                }),
        );
        jobs.extend([
            format!("check {kind}-SIZE"),
            format!("render {kind}-SIZE -o out.png"),
        ]);
    }

    let words_for = |job: &str, size: &str| {
        let table = format!("names-{size}.csv");
        if job.contains("NAME") {
            time(folder, &format!("export cluster-{size} -o {table}"));
        }
        let table = fs::read_to_string(folder.join(table)).unwrap_or_default();
        let name = table.lines().nth(1).and_then(|row| row.split(',').next());
        job.replace("SIZE", size)
            .replace("NAME", name.unwrap_or_default())
    };
    let filter = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    let idle = time(folder, "--version").as_secs_f64();
    println!(
        "{:<44}{:>10}{:>10}{:>10}{:>10}",
        "command", "small ms", "large ms", "× idle", "large MB"
    );
    for job in jobs.iter().filter(|job| job.contains(&filter)) {
        let [small, large] =
            ["small", "large"].map(|size| time(folder, &words_for(job, size)).as_secs_f64());
        let name = job.split(" -o ").next().unwrap_or(job).replace("-SIZE", "");
        let peak = peak_megabytes(folder, &words_for(job, "large"));
        println!(
            "{name:<44}{:>10.1}{:>10.1}{:>10.0}{peak:>10}",
            small * 1e3,
            large * 1e3,
            large / idle
        );
    }

    if "small-pictures".contains(&filter) {
        time_small_pictures(folder);
    }
    if "photographs".contains(&filter) {
        time_photographs(folder);
    }
    if "big-packs".contains(&filter) {
        big_packs::print_figures(folder);
    }

    if "direct".contains(&filter) {
        fs::write(folder.join("cluster-150"), cluster(150)).unwrap();
        let whole_command = time(folder, "export cluster-150 -o systems.csv");
        let start = Instant::now();
        std::hint::black_box(direct::place(Design::new(150, 7).rules()));
        let ratio = start.elapsed().div_duration_f64(whole_command);
        println!(
            "The system CSV of 150 players takes {whole_command:.0?}: {ratio:.1} times as fast as direct placement alone"
        );
    }
}
