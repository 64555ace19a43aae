//! Closing, restarting, recovering, and living with other programs.

use egui::{Key, Modifiers};
use starwright::app::Start;
use starwright::formats::resource_pack::ids::PackPath;

use crate::files::{STARS, field_using};
use crate::support::{Scratch, Window, eventually, files_in};

fn start(scratch: &Scratch, files: &[&str]) -> Window {
    let paths = files.iter().map(|file| scratch.path(file)).collect();
    Window::start(Start {
        paths,
        home: Some(scratch.path("home")),
        ..Start::default()
    })
}

fn editing_stars() -> (Scratch, Window) {
    let scratch = Scratch::new();
    scratch.write("stars.json", STARS);
    let mut window = start(&scratch, &["stars.json"]);
    window.enter("Weight 1", "7");
    (scratch, window)
}

#[test]
fn closing_unsaved_work_asks_first() {
    for (answer, stays_open, weight) in [
        ("Cancel", true, "500"),
        ("Don't save", false, "500"),
        ("Save", false, "7"),
    ] {
        let (scratch, mut window) = editing_stars();
        window.command(Key::W);
        window.click(answer);
        assert_eq!(window.app().active_document().is_some(), stays_open);
        assert_eq!(scratch.text("stars.json"), STARS.replace("500", weight));
    }
}

#[test]
fn a_failed_save_says_why_and_offers_save_as() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[&scratch.write("gone/stars.json", STARS)]);
    window.enter("Weight 1", "7");
    std::fs::remove_dir_all(scratch.path("gone")).unwrap();
    window.command(Key::S);
    assert!(window.shows("Not saved") && window.shows("Save as…"));
    assert_eq!(window.text(), STARS.replace("500", "7"));
}

#[test]
fn another_programs_change_appears_or_is_put_to_the_user() {
    let (scratch, mut window) = editing_stars();
    window.wait_until("the conflict shows", |window| {
        scratch.write("stars.json", STARS.replace("500", "9"));
        std::thread::sleep(std::time::Duration::from_millis(150));
        window.shows("Another program changed")
    });
    window.click("Take theirs");
    assert_eq!(window.text(), STARS.replace("500", "9"));
    scratch.write("stars.json", STARS.replace("500", "11"));
    window.wait_until("the change appears", |window| {
        window.text() == STARS.replace("500", "11")
    });
}

#[test]
fn work_cut_short_is_offered_at_the_next_start() {
    let (scratch, mut window) = editing_stars();
    window.palette("new cms");
    window.enter("Rings", "33");
    let untitled = window.text();
    let name = window.app().active_document().unwrap().file_name();
    drop(window);

    let mut window = eventually("the work is offered", || {
        Some(start(&scratch, &[])).filter(|window| window.shows("Recover stars.json"))
    });
    window.click(&format!("Recover {name}"));
    window.click("Recover stars.json");
    assert_eq!(window.text(), STARS.replace("500", "7"));
    window.click(&format!("Tab {name}"));
    assert_eq!(window.text(), untitled);
    assert_eq!(scratch.text("stars.json"), STARS);

    window.command(Key::Q);
    window.click("Don't save");
    drop(window);
    assert!(
        !files_in(&scratch.path("home"))
            .iter()
            .any(|file| file.ends_with(".unsaved"))
    );
}

#[test]
fn tabs_layout_and_recent_files_return_after_a_restart() {
    let scratch = Scratch::new();
    scratch.write("a.json", STARS);
    scratch.write("b.json", STARS);
    let mut window = start(&scratch, &["a.json", "b.json"]);
    window.click("Tab a.json");
    window.palette("light theme");
    drop(window);

    let mut window = start(&scratch, &[]);
    assert_eq!(
        window.app().active_document().unwrap().file_name(),
        "a.json"
    );
    assert!(window.shows("Tab b.json") && window.shows("Switch to the dark theme"));
    window.command(Key::N);
    window.click("b.json");
    assert_eq!(
        window.app().active_document().unwrap().file_name(),
        "b.json"
    );
}

#[test]
fn damaged_settings_and_recovery_files_are_no_obstacle() {
    let not_json: &[u8] = b"\0\xFF{";
    let absurd: &[u8] = b"{\"zoom\": -5, \"window_size\": [0, 1e30], \"tabs\": [\"/\"], \
                          \"base_packs\": [\"/absent.jar\"]}\n";
    for damage in [not_json, absurd] {
        let scratch = Scratch::new();
        scratch.write("home/settings.json", damage);
        scratch.write("home/recovery/0/1.unsaved", damage);
        assert!(start(&scratch, &[]).shows("Open folder…"));
    }
}

#[test]
fn a_pack_is_made_filled_and_renamed_in_the_window() {
    let scratch = Scratch::new();
    let mut window = start(&scratch, &[]);
    window.click("New pack…");
    window.fill("Parent folder", scratch.root().to_str().unwrap());
    window.click("1.20.1");
    window.click("Create");
    window.palette("new star-info");
    window.command(Key::S);
    let path = window.app().active_document().unwrap().path().unwrap();
    let (_, id) = PackPath::of(path).unwrap().id().unwrap();
    let field = "my_sky/assets/my_sky/stellarview/celestials/star_field/disc.json";
    scratch.write(field, field_using(&id.to_string()));
    window.wait_until("the field is listed", |window| window.shows("disc.json"));

    window.press(Modifiers::NONE, Key::F2);
    window.enter("New id", "my_sky:hot");
    window.command(Key::S);
    assert_eq!(scratch.text(field), field_using("my_sky:hot"));
    assert!(
        scratch
            .path("my_sky/assets/my_sky/stellarview/effects/star_info/hot.json")
            .exists()
    );
    assert_eq!(files_in(&scratch.path("my_sky")).len(), 3);
}

#[test]
fn one_enter_answers_one_question() {
    let scratch = Scratch::new();
    scratch.write("work/stars.json", STARS);
    let mut window = start(&scratch, &["work"]);
    window.palette("built-in file dialogs");
    window.palette("new cms");
    window.enter("Rings", "33");
    window.command(Key::W);
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("File name"));
    assert_eq!(files_in(&scratch.path("work")), ["stars.json"]);

    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.app().active_document().is_none());
    assert_eq!(files_in(&scratch.path("work")).len(), 2);
}

#[test]
fn a_cluster_is_not_saved_into_a_pack_unless_the_user_goes_there() {
    let scratch = Scratch::new();
    scratch.write("packs/sky/pack.mcmeta", "{}");
    let mut window = start(&scratch, &["packs/sky"]);
    for command in [
        "built-in file dialogs",
        "close folder",
        "new cluster classic",
    ] {
        window.palette(command);
    }
    window.command(Key::S);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(
        files_in(&scratch.path("packs")),
        ["classic.json", "sky/pack.mcmeta"]
    );
}

#[test]
fn an_empty_pack_leads_to_the_mods_folder_of_its_game() {
    let scratch = Scratch::new();
    scratch.write("game/resourcepacks/sky/pack.mcmeta", "{}");
    scratch.write("game/mods/stellar-view.jar", "");
    let mut window = start(&scratch, &["game/resourcepacks/sky"]);
    window.palette("built-in file dialogs");
    window.click("Add the mod's jar…");
    window.wait_until("the jar is listed", |window| {
        window.shows("stellar-view.jar")
    });
}

#[test]
fn the_export_shortcut_suits_the_tab_even_beside_a_pack() {
    let scratch = Scratch::new();
    scratch.write(
        "packs/sky/pack.mcmeta",
        r#"{"pack": {"pack_format": 34, "description": ""}}"#,
    );
    let mut window = start(&scratch, &["packs/sky"]);
    window.palette("built-in file dialogs");
    for (preset, made) in [
        ("potato", "potato-addon/potato.ssc"),
        ("new star-field", "sky.zip"),
    ] {
        window.palette(preset);
        window.command(Key::E);
        if window.shows("Save your edits?") {
            window.click("Save");
        }
        window.press(Modifiers::NONE, Key::Enter);
        assert!(scratch.path("packs").join(made).exists(), "{made}");
    }
}

#[test]
fn a_packs_name_in_any_script_gives_a_readable_namespace() {
    let mut window = Window::opening(&[]);
    window.click("New pack…");
    for (name, id) in [("Ciel étoilé", "ciel_etoile:"), ("Небо", "nebo:")] {
        window.fill("Pack name", name);
        assert!(window.shows(id));
    }
}

#[test]
fn every_export_of_the_menu_is_written_whatever_is_selected() {
    for kind in starwright::kinds::all().iter().map(|kind| kind.about()) {
        let scratch = Scratch::new();
        scratch
            .run(&format!("new {} -o work/design", kind.name))
            .exits(0);
        if kind.name == "cms" {
            // Maps of the usual size take long to bake, and one export needs a pinned shape.
            let notes = "# starwright: resolution 256\n# starwright: pinned 1\n";
            let model = scratch.text("work/design");
            scratch.write("work/design", format!("{notes}{model}"));
        }
        let mut window = start(&scratch, &["work/design"]);
        window.palette("built-in file dialogs");
        if kind.name == "cluster" {
            window.enter("Players", "4");
            for name in ["System", "Map", "The map is for", "Player 2"] {
                window.click(name);
            }
        }
        for format in kind.formats {
            let before = files_in(&scratch.path("work")).len();
            window.palette(&format!("export: {}", format.title));
            window.type_text(format.name);
            window.press(Modifiers::NONE, Key::Enter);
            // A cluster's JSON holds every secret, and the exports are for player 2. A view
            // centre outside a pack has no dimension to try.
            let is_refused =
                (kind.name == "cluster" && format.name == "json") || format.name == "data-pack";
            assert_eq!(
                files_in(&scratch.path("work")).len() > before,
                !is_refused,
                "{}",
                format.name
            );
        }
        if kind.name == "cluster" {
            assert!(
                scratch
                    .text("work/svg.svg")
                    .to_lowercase()
                    .contains("player 2")
            );
            assert!(scratch.path("work/handouts/player-2").exists());
            assert!(!scratch.path("work/handouts/player-4").exists());
        }
    }
}

#[test]
fn a_picture_past_the_limit_is_refused_in_words() {
    let mut window = Window::opening(&[]);
    window.palette("new cms");
    window.palette("picture of the preview");
    window.enter("Width", "9000");
    assert!(window.shows("Width must be from 1 to 8,192") && window.shows("Save picture…"));
}

#[test]
fn a_second_window_neither_reopens_nor_replaces_the_tabs_of_the_first() {
    let scratch = Scratch::new();
    let start = |names: &[&str]| {
        Window::start(Start {
            paths: names
                .iter()
                .map(|name| scratch.write(name, STARS))
                .collect(),
            home: Some(scratch.path("home")),
            ..Start::default()
        })
    };
    let tabs = |window: &Window| -> Vec<String> {
        window
            .app()
            .workspace()
            .documents()
            .map(|document| document.file_name())
            .collect()
    };

    let first = start(&["first.json"]);
    let second = start(&["second.json"]);
    assert_eq!(tabs(&second), ["second.json"]);
    drop((first, second));
    assert_eq!(tabs(&start(&[])), ["first.json"]);
}
