//! What the window says of a pack: its errors before a zip, and what was not checked.

use egui::{Key, Modifiers};
use starwright::formats::resource_pack::version::GameVersion;

use super::STARS;
use super::packs::INFO;
use crate::support::{Scratch, Window, unzipped};

#[test]
fn a_pack_with_errors_is_zipped_only_after_they_are_shown() {
    let scratch = Scratch::new();
    scratch.write("sky/pack.mcmeta", GameVersion::default().mcmeta(""));
    scratch.write(&format!("sky/{INFO}"), STARS.replace("255", "300"));
    scratch.write("sky/notes.txt", "secret");
    let mut window = Window::opening(&[&scratch.path("sky")]);
    window.wait_until("the pack is surveyed", |window| window.shows("1 checked"));
    window.palette("built-in file dialogs");

    window.command(Key::E);
    assert!(window.shows("This pack has 1 error") && window.shows("hot.json, line 3"));
    // A stray Enter presses Cancel.
    window.press(Modifiers::NONE, Key::Enter);
    window.command(Key::E);
    window.click("Show the first");
    assert!(window.text().contains("300") && !scratch.path("sky.zip").exists());

    window.command(Key::E);
    window.click("Export anyway…");
    window.press(Modifiers::NONE, Key::Enter);
    window.wait_until("the omission is named", |window| {
        window.shows("notes.txt: The game does not read")
    });
    assert_eq!(
        Vec::from_iter(unzipped(&scratch.path("sky.zip")).into_keys()),
        [INFO, "pack.mcmeta"]
    );
}

#[test]
fn a_file_that_was_not_examined_is_not_called_clean() {
    let scratch = Scratch::new();
    scratch.write("sky/pack.mcmeta", GameVersion::default().mcmeta(""));
    let unknown = scratch.write("sky/assets/demo/lang/en_us.json", "{}");
    let mut window = Window::opening(&[&scratch.path("sky"), &unknown]);
    window.wait_until("the pack is surveyed", |window| {
        window.shows("0 checked · 1 not checked")
    });
    assert!(window.shows("Not checked"));
    assert!(!window.shows("No problems") && !window.shows("Your pack is empty"));
}
