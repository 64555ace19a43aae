//! Input at and past the stated limits, within 1 GiB of memory.
#![cfg(target_os = "linux")]

use std::process::Command;

use super::STARS;
use crate::support::{PROGRAM, Ran, Scratch, write_zip};

const LIMIT: usize = 16 << 20;

/// Runs the program with no more than 1 GiB of addresses.
fn capped(scratch: &Scratch, words: &str) -> Ran {
    let script = format!("ulimit -v 1048576; exec \"$0\" {words}");
    let output = Command::new("sh")
        .args(["-c", &script, PROGRAM])
        .current_dir(scratch.root())
        .env("STARWRIGHT_HOME", scratch.path(".home"))
        .output()
        .unwrap();
    Ran::from(output)
}

#[track_caller]
fn assert_refused(scratch: &Scratch, words: &str, limit: &str) {
    let ran = capped(scratch, words);
    let printed = ran.stdout + &ran.stderr;
    // All that was printed may run to megabytes.
    let end = &printed[printed.floor_char_boundary(printed.len().saturating_sub(600))..];
    assert_eq!(ran.status, 1, "{end}");
    assert!(printed.contains(limit), "{end}");
}

#[test]
fn a_document_may_be_as_large_as_the_limit_and_no_larger() {
    let scratch = Scratch::new();
    let largest = format!("{STARS}{}", " ".repeat(LIMIT - STARS.len()));
    scratch.write("largest.json", &largest);
    capped(&scratch, "check largest.json").exits(0);
    assert_refused(
        &scratch,
        "set largest.json /star_types/0/weight 50000",
        "16 MiB",
    );
    scratch.write("larger.json", largest + " ");
    assert_refused(&scratch, "check larger.json", "16 MiB");
    assert_refused(&scratch, "odds larger.json", "16 MiB");
}

#[test]
fn the_densest_documents_fit_in_memory() {
    let scratch = Scratch::new();
    scratch.write(
        "values.json",
        format!("{{\"star_types\": [{}0]}}", "0,".repeat(LIMIT / 2 - 20)),
    );
    assert_refused(&scratch, "check values.json", "10,000");
    scratch.write(
        "comments.json",
        format!("{{\"star_types\": {}[]}}", "#\n".repeat(LIMIT / 2 - 20)),
    );
    assert_refused(&scratch, "check comments.json --json", "more problems");
}

#[test]
fn a_zip_obeys_the_limits_on_entries_and_documents() {
    let scratch = Scratch::new();
    write_zip(
        &scratch.path("swollen.zip"),
        [(
            "assets/a/stellarview/effects/star_info/a.json",
            &vec![b' '; LIMIT + 1][..],
        )],
    );
    assert_refused(&scratch, "check swollen.zip", "16 MiB");
    let names: Vec<String> = (0..=200_000).map(|number| number.to_string()).collect();
    write_zip(
        &scratch.path("crowded.zip"),
        names.iter().map(|name| (&**name, &[][..])),
    );
    assert_refused(&scratch, "check crowded.zip", "200000 entries");
}

#[test]
#[ignore = "needs OpenGL"]
fn the_largest_picture_fits_in_memory() {
    let scratch = Scratch::new();
    scratch.write("stars.json", STARS);
    capped(&scratch, "render stars.json -o out.png --size 8192x8192").exits(0);
    assert_eq!(
        image::image_dimensions(scratch.path("out.png")).unwrap(),
        (8192, 8192)
    );
}

#[test]
fn a_damaged_zip_is_a_fault_of_the_input_and_an_absent_one_is_not() {
    const INFO: &str = "assets/a/stellarview/effects/star_info/a.json";
    const ENTRY_HEADER_BYTES: usize = 30;
    let scratch = Scratch::new();
    write_zip(&scratch.path("whole.zip"), [(INFO, STARS.as_bytes())]);
    let mut bytes = scratch.bytes("whole.zip");
    scratch.write("cut.zip", &bytes[..bytes.len() / 2]);
    bytes[ENTRY_HEADER_BYTES + INFO.len()..][..16].fill(0xFF);
    scratch.write("garbled.zip", bytes);

    scratch.run("check cut.zip").exits(1);
    scratch.run(&format!("odds garbled.zip/{INFO}")).exits(1);
    scratch.run("check absent.zip").exits(2);
}
