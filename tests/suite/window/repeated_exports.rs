//! One key repeats a document's last export.

use egui::{Key, Modifiers};
use starwright::app::Start;

use crate::files::STARS;
use crate::support::{Scratch, Window, files_in};

const CAMPAIGN: &str = r#"{"format": "starwright-cluster", "version": 1, "players": 4, "seed": 1}"#;

fn start(scratch: &Scratch, file: &str) -> Window {
    Window::start(Start {
        paths: vec![scratch.path(file)],
        home: Some(scratch.path("home")),
        ..Start::default()
    })
}

fn editing(scratch: &Scratch, file: &str, text: &str) -> Window {
    scratch.write(file, text);
    let mut window = start(scratch, file);
    window.palette("built-in file dialogs");
    window
}

fn export_as(window: &mut Window, format_name: &str, name: &str) {
    let kind = window.app().active_document().unwrap().reading().kind;
    let mut formats = kind.unwrap().about().formats.iter();
    let format = formats.find(|format| format.name == format_name).unwrap();
    window.palette(&format!("export: {}", format.title));
    if !name.is_empty() {
        window.type_text(name);
    }
    window.press(Modifiers::NONE, Key::Enter);
}

fn choose_audience(window: &mut Window, audience: &str) {
    for name in ["Map", "The map is for", audience] {
        window.click(name);
    }
}

#[test]
fn handouts_are_brought_up_to_date_by_the_key_or_the_menu_and_after_a_restart() {
    let scratch = Scratch::new();
    let mut window = editing(&scratch, "work/campaign.json", CAMPAIGN);
    export_as(&mut window, "handouts", "out");
    assert!(scratch.path("work/out/player-4").exists());

    window.enter("Players", "3");
    window.command(Key::R);
    assert!(!scratch.path("work/out/player-4").exists());

    window.enter("Players", "2");
    export_as(&mut window, "handouts", "");
    assert!(!scratch.path("work/out/player-3").exists());
    drop(window);

    let mut window = start(&scratch, "work/campaign.json");
    window.command(Key::R);
    assert!(scratch.path("work/out/player-4").exists());
}

#[test]
fn a_repeat_asks_before_it_replaces_what_the_user_changed() {
    for (format, made) in [("handouts", "work/out"), ("svg", "work/out.svg")] {
        let scratch = Scratch::new();
        let mut window = editing(&scratch, "work/campaign.json", CAMPAIGN);
        export_as(&mut window, format, "out");
        let mut files = files_in(scratch.root()).into_iter();
        let changed = files.find(|file| file.starts_with(made)).unwrap();
        scratch.write(&changed, "mine");

        window.command(Key::R);
        assert!(window.shows("Write there anyway?"));
        assert_eq!(scratch.text(&changed), "mine");
        window.click("Replace");
        assert_ne!(scratch.bytes(&changed), b"mine");
    }
}

#[test]
fn a_players_map_is_never_replaced_by_another_audiences() {
    let scratch = Scratch::new();
    let mut window = editing(&scratch, "work/campaign.json", CAMPAIGN);
    choose_audience(&mut window, "Player 2");
    export_as(&mut window, "svg", "map");
    let for_player = scratch.text("work/map.svg");

    choose_audience(&mut window, "Player 3");
    std::fs::remove_file(scratch.path("work/map.svg")).unwrap();
    window.command(Key::R);
    assert_eq!(scratch.text("work/map.svg"), for_player);
    drop(window);

    let mut window = start(&scratch, "work/campaign.json");
    window.command(Key::R);
    assert!(window.shows("another audience") && window.shows("File name"));
    assert_eq!(scratch.text("work/map.svg"), for_player);
}

#[test]
fn a_pack_is_zipped_again_once_its_edits_are_saved() {
    let scratch = Scratch::new();
    let mcmeta = r#"{"pack": {"pack_format": 34, "description": ""}}"#;
    scratch.write("sky/pack.mcmeta", mcmeta);
    let info = "assets/demo/stellarview/effects/star_info/hot.json";
    let mut window = editing(&scratch, &format!("sky/{info}"), STARS);
    window.command(Key::E);
    window.press(Modifiers::NONE, Key::Enter);

    window.enter("Weight 1", "7");
    window.command(Key::R);
    window.click("Save");
    let zipped = starwright::workspace::disk::Reader::default()
        .document(&scratch.path(&format!("sky.zip/{info}")));
    assert_eq!(zipped.unwrap(), STARS.replace("500", "7").as_bytes());
}
