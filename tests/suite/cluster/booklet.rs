//! The booklet: what its pages say, where its links lead, and what a player's leaves out.

use std::process::Command;

use egui::{Key, Modifiers};
use serde_json::{Value, json};
use starwright::app::Start;
use starwright::base::progress::{Failure, Progress};
use starwright::base::scene::Area;
use starwright::base::scene::book::{Book, Bookmark, Page, PagePoint};
use starwright::formats::cluster::booklet::{self, Paper};
use starwright::formats::cluster::routes::Routes;
use starwright::formats::cluster::{Audience, Cluster, Edition};

use super::cluster_of;
use super::printed::{Words, lock, version_2, words_of};
use super::window::opened;
use crate::support::{Scratch, Window, files_in};

fn booklet_of(cluster: &Cluster, audience: Audience, paper: Paper) -> Book {
    let progress = Progress::default();
    let edition = Edition::new(cluster, audience).unwrap();
    let routes = Routes::new(&edition, &progress).unwrap();
    booklet::make(&edition, &routes, paper, &progress).unwrap()
}

fn words_on(page: &Page) -> Vec<Words> {
    words_of(&page.drawing)
}

fn all_text(book: &Book) -> String {
    let words = book.pages.iter().flat_map(words_on);
    words.map(|words| words.text + " ").collect()
}

fn chapter<'a>(book: &'a Book, title: &str) -> &'a Bookmark {
    book.outline.iter().find(|it| it.title == title).unwrap()
}

/// The first line that a reader sees after following a link to an entry.
fn heading_at(book: &Book, to: PagePoint) -> String {
    let view = Area::new(to.at, glam::vec2(40.0, 9.0));
    let mut words = words_on(&book.pages[to.page]).into_iter();
    words.find(|words| words.area.overlaps(view)).unwrap().text
}

/// The bytes of a PDF, as the command line writes it.
fn exported(text: &str, flags: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.write("a.json", text);
    scratch
        .run(format!("export a.json -o a.pdf {flags}").trim_end())
        .exits(0);
    scratch.bytes("a.pdf")
}

#[test]
fn each_name_on_the_map_leads_to_its_entry_on_one_page_or_on_tiles() {
    for (players, paper, is_tiled) in [(5, Paper::A4, false), (14, Paper::Letter, true)] {
        let cluster = cluster_of(&version_2(json!({"players": players})));
        let book = booklet_of(&cluster, Audience::GameMaster, paper);
        assert_eq!(chapter(&book, "Map").children.is_empty(), !is_tiled);

        let mut unlinked: Vec<_> = cluster.systems.iter().map(|it| &it.name).collect();
        let map_pages = chapter(&book, "Map").to.page..chapter(&book, "Index").to.page;
        for page in &book.pages[map_pages] {
            for words in words_on(page) {
                if cluster.systems.iter().any(|it| it.name == words.text) {
                    let mut links = page.links.iter();
                    let link = links.find(|link| link.area.holds(words.area)).unwrap();
                    assert_eq!(heading_at(&book, link.to), words.text);
                    unlinked.retain(|name| **name != words.text);
                }
            }
        }
        assert!(unlinked.is_empty(), "{unlinked:?}");
    }
}

#[test]
fn the_index_gives_the_pages_of_each_system_and_the_outline_leads_there() {
    let cluster = cluster_of(&version_2(json!({"players": 12, "homes": 0})));
    let book = booklet_of(&cluster, Audience::Party, Paper::A4);
    let systems = chapter(&book, "Systems");
    let bookmarks: Vec<_> = systems
        .children
        .iter()
        .flat_map(|it| &it.children)
        .collect();
    assert_eq!(bookmarks.len(), cluster.systems.len());
    assert!(bookmarks.is_sorted_by_key(|it| it.title.to_uppercase()));

    let index = &book.pages[chapter(&book, "Index").to.page..systems.to.page];
    for bookmark in bookmarks {
        assert_eq!(heading_at(&book, bookmark.to), bookmark.title);
        let row = index
            .iter()
            .find_map(|page| row_from(page, &bookmark.title))
            .unwrap();
        let [map, entry] = [&row[4], &row[5]].map(|number| number.parse::<usize>().unwrap() - 1);
        assert_eq!(entry, bookmark.to.page);
        assert!(row_from(&book.pages[map], &bookmark.title).is_some());
    }
}

/// These words and all that stand level with them on their right.
fn row_from(page: &Page, text: &str) -> Option<Vec<String>> {
    let mut words = words_on(page);
    let start = words.iter().find(|words| words.text == text)?.area;
    words.retain(|words| {
        (words.area.centre().y - start.centre().y).abs() < 0.01 && words.area.min.x >= start.min.x
    });
    words.sort_by(|first, second| first.area.min.x.total_cmp(&second.area.min.x));
    Some(words.into_iter().map(|words| words.text).collect())
}

#[test]
fn an_entry_has_its_description_note_faction_planets_and_neighbours() {
    let planet = json!({"kind": "rocky", "name": "Cinder", "habitability": 7, "resources": [
        {"kind": "fuel", "quantity": 5_000_000, "yield_percent": 50}
    ]});
    let mut orbits = vec![Value::Null; 10];
    orbits[2] = planet;
    let star = json!({"rgb": {"red": 255, "green": 210, "blue": 161}, "size": 0.2,
        "brightness": 200, "orbits": orbits});
    let keys = json!({"description": "A free port.", "note": "The mayor is a spy.",
        "faction": "League", "stars": [star]});
    let locks = [
        lock("Haven", [0.0, 0.0, 0.0], keys),
        lock("Near", [1.5, 0.0, 2.0], json!({})),
        lock("Remote", [0.0, 7.0, 0.0], json!({})),
    ];
    let text = version_2(json!({"stars": 0, "homes": 0, "jump_range_ly": 3, "locks": locks}));
    let book = booklet_of(&cluster_of(&text), Audience::GameMaster, Paper::A4);

    let haven = chapter(&book, "Systems").children[0].to;
    let page = &book.pages[haven.page];
    for start in [
        ["A free port."].as_slice(),
        &["The mayor is a spy."],
        &["League"],
        &["A3", "Cinder"],
        &["Rocky", "7", "2.50 M"],
        &["Near", "2.5", &(haven.page + 1).to_string()],
    ] {
        let row = row_from(page, start[0]).unwrap();
        assert_eq!(row[..start.len()], *start);
    }
    assert!(all_text(&book).contains("No system is within a jump."));
}

#[test]
fn long_text_runs_on_whole_and_nothing_leaves_the_page_or_covers_other_text() {
    let story: String = (0..1500).map(|number| format!("word{number} ")).collect();
    let name = "The Most Serene Republic of the Nine Lamps and Their Several Dependencies";
    let keys = json!({"description": story, "note": story, "faction": name, "secret": true});
    let locks = [lock(name, [0.25, -1.5, 3.0], keys)];
    let text = version_2(json!({"name": name, "players": 11, "locks": locks}));

    for paper in Paper::ALL {
        let book = booklet_of(&cluster_of(&text), Audience::GameMaster, paper);
        let printed = all_text(&book);
        for word in story.split_inclusive(' ') {
            assert_eq!(printed.matches(word).count(), 2, "{word}");
        }
        let printable = Area::new(glam::Vec2::ZERO, paper.size()).padded(-6.0);
        for page in &book.pages {
            assert_eq!(page.drawing.size, paper.size());
            let all = words_on(page);
            for (index, words) in all.iter().enumerate() {
                assert!(printable.holds(words.area), "{}", words.text);
                let covered = all[..index].iter().find(|it| it.area.overlaps(words.area));
                assert!(covered.is_none(), "{words:?} covers {covered:?}");
            }
        }
    }
}

#[test]
fn a_players_pdf_is_the_same_to_the_byte_whatever_the_secrets_are() {
    let public = |keys: Value| lock("Haven", [0.5, 0.5, 0.5], keys);
    let plain = version_2(json!({"players": 5, "locks": [public(json!({"faction": "League"}))]}));
    let with_secrets = version_2(json!({"players": 5, "locks": [
        lock("Lair", [1.5, 0.5, 9.0], json!({"secret": true, "faction": "Cabal"})),
        public(json!({"faction": "League", "note": "The mayor is a spy."})),
    ]}));
    for flags in ["--player 2", "--player party"] {
        assert!(exported(&plain, flags) == exported(&with_secrets, flags));
    }
    assert!(exported(&plain, "") != exported(&with_secrets, ""));
}

#[test]
fn a_player_is_shown_one_home_and_the_party_none_and_neither_the_seed() {
    let cluster = cluster_of(&version_2(json!({"seed": 813312263007_u64})));
    for (audience, homes, has_seed) in [
        (Audience::GameMaster, 8, true),
        (Audience::Player(3), 1, false),
        (Audience::Party, 0, false),
    ] {
        let book = booklet_of(&cluster, audience, Paper::A4);
        let text = all_text(&book) + &book.subtitle;
        assert_eq!(text.matches("Home of player").count(), homes);
        assert_eq!(text.contains("813312263007"), has_seed);
        assert_eq!(text.contains("Metallics"), has_seed);
        assert_eq!(text.contains("Earth-like"), homes > 0);
    }
}

#[test]
fn companions_are_left_out_where_counting_them_would_give_the_homes_away() {
    for homes_by_seed in [true, false] {
        let text = version_2(json!({"home_rule": "balanced", "homes_by_seed": homes_by_seed}));
        let cluster = cluster_of(&text);
        let book = booklet_of(&cluster, Audience::Party, Paper::A4);
        let words = book.pages.iter().flat_map(words_on);
        let spectral_types = words.filter(|it| it.text.len() == 3 && it.text.ends_with('V'));
        let stars = if homes_by_seed {
            64
        } else {
            cluster.systems.len()
        };
        assert_eq!(spectral_types.count(), stars);
    }
}

#[test]
fn an_edition_with_no_systems_still_has_its_booklet() {
    let locks = [lock("Lair", [0.0; 3], json!({"secret": true}))];
    let text = version_2(json!({"stars": 0, "homes": 0, "locks": locks}));
    let book = booklet_of(&cluster_of(&text), Audience::Party, Paper::A4);
    assert!(all_text(&book).contains("Charted to 8 light years"));
}

#[test]
fn the_paper_is_chosen_for_a_booklet_and_handouts_and_refused_elsewhere() {
    let scratch = Scratch::new();
    let text = version_2(json!({"players": 3}));
    scratch.write("a.json", &text);
    let letter = exported(&text, "--paper letter --player 2");
    assert!(String::from_utf8_lossy(&letter).contains("/MediaBox[0 0 612 792]"));

    scratch
        .run("export a.json -o out --format handouts --paper letter")
        .exits(0);
    assert!(scratch.bytes("out/player-2/booklet.pdf") == letter);
    scratch
        .run("export a.json -o b.svg --paper letter")
        .exits(2)
        .says("--paper");
    scratch
        .run("export a.json -o b.pdf --paper a5")
        .exits(2)
        .says("a4 or letter");
}

#[test]
fn the_window_exports_the_booklet_of_the_audience_and_paper_on_the_share_page() {
    let text = version_2(json!({"players": 3}));
    let (scratch, mut window) = opened(&text);
    window.palette("built-in file dialogs");
    for name in ["Share", "Exports are for", "Player 2", "Letter", "Booklet…"] {
        window.click(name);
    }
    window.press(Modifiers::NONE, Key::Enter);
    let written = scratch.bytes("campaign-player-2.pdf");
    assert!(written == exported(&text, "--player 2 --paper letter"));
}

#[test]
fn the_paper_is_remembered_after_a_restart() {
    let scratch = Scratch::new();
    let text = version_2(json!({"players": 3}));
    let path = scratch.write("campaign.json", &text);
    let start = || Start {
        paths: vec![path.clone()],
        home: Some(scratch.path("home")),
        ..Start::default()
    };
    let mut window = Window::start(start());
    window.palette("built-in file dialogs");
    window.click("Share");
    window.click("Letter");
    drop(window);

    let mut window = Window::start(start());
    window.click("Share");
    window.click("Booklet…");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(scratch.bytes("campaign-game-master.pdf") == exported(&text, "--paper letter"));
}

#[test]
fn a_booklet_past_the_page_limit_is_refused() {
    let scratch = Scratch::new();
    let tome = json!({"description": "x\n".repeat(260_000)});
    let locks = [lock("Library", [0.5; 3], tome)];
    scratch.write("a.json", version_2(json!({"players": 3, "locks": locks})));
    scratch
        .run("export a.json -o a.pdf")
        .exits(1)
        .says("2,000 pages");
    assert!(!scratch.path("a.pdf").exists());

    scratch
        .run("export a.json -o out --format handouts --player party")
        .exits(0)
        .says("no booklet");
    assert!(files_in(&scratch.path("out")).contains(&"party/map.svg".into()));
}

#[test]
fn a_booklet_of_very_many_systems_is_refused_before_any_entry_is_set() {
    let keys = json!({"stars": 20_000, "radius_ly": 40, "jump_range_ly": 8, "homes": 0});
    let cluster = cluster_of(&version_2(keys));
    let edition = Edition::for_party(&cluster);
    let progress = Progress::default();
    let routes = Routes::new(&edition, &progress).unwrap();
    // Setting any entry would now end in a cancellation, in place of the refusal.
    progress.cancel();
    let outcome = booklet::make(&edition, &routes, Paper::A4, &progress);
    assert!(matches!(outcome, Err(Failure::Refused(_))));
}

#[test]
fn a_letter_that_no_font_has_is_reported() {
    let scratch = Scratch::new();
    // Unicode has not given this number to any letter.
    scratch.write(
        "a.json",
        version_2(json!({"players": 3, "name": "A\u{3fff0}"})),
    );
    scratch
        .run("export a.json -o a.pdf")
        .exits(0)
        .says("No installed font");
}

#[test]
#[ignore = "needs pdftotext, and a font with Hebrew"]
fn a_reader_finds_names_in_any_script_as_they_were_typed() {
    let names = ["Żółć (1) \\ -> é", "Звезда", "Αστέρι", "Ark 🚀", "כוכב"];
    let locks: Vec<_> = (0..)
        .zip(names)
        .map(|(index, name)| lock(name, [f64::from(index) - 2.5, 0.5, 0.5], json!({})))
        .collect();
    let scratch = Scratch::new();
    scratch.write(
        "a.pdf",
        exported(&version_2(json!({"players": 4, "locks": locks})), ""),
    );

    let mut reader = Command::new("pdftotext");
    let output = reader.arg(scratch.path("a.pdf")).arg("-").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let text = String::from_utf8(output.stdout).unwrap();
    for name in names {
        assert!(text.contains(name), "{name}");
    }
}
