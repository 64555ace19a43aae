//! Forms, the source view, undo and the problem list.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use starwright::kinds::{self, PreviewContent};
use starwright::workspace::Direction;

use crate::files::STARS;
use crate::support::{Scratch, Window, case, files_in};

/// Switches to the source view, and puts the caret in it.
fn go_to_source(window: &mut Window) {
    window.command(Key::U);
    window.control("Source text").focus();
    window.settle();
}

/// How many steps can be undone.
fn steps(window: &Window) -> usize {
    window
        .app()
        .active_document()
        .unwrap()
        .history()
        .names(Direction::Undo)
        .count()
}

#[test]
fn each_kind_is_edited_undone_saved_and_reopened() {
    let boxes = [
        ("star-info", "Weight 1"),
        ("dust-info", "Weight 1"),
        ("star-field", "Seed"),
        ("star", "Turn"),
        ("planet", "Turn"),
        ("moon", "Turn"),
        ("nebula", "Turn"),
        ("black-hole", "Turn"),
        ("constellation", "Turn"),
        ("view-center", "Tilt (x)"),
        ("cluster", "Seed"),
        ("cms", "Rings"),
    ];
    assert_eq!(boxes.len(), kinds::all().len());
    for (kind, name) in boxes {
        let scratch = Scratch::new();
        scratch.run(&format!("new {kind} -o file")).exits(0);
        let original = scratch.text("file");
        let mut window = Window::opening(&[&scratch.path("file")]);
        window.enter(name, "137");
        let edited = window.text();
        let (removed, added) =
            starwright::base::text::differing(original.as_bytes(), edited.as_bytes());
        assert!(
            original[removed].bytes().all(|byte| byte.is_ascii_digit())
                && "137".contains(&edited[added])
                && edited != original,
            "{kind}"
        );

        window.command(Key::Z);
        assert_eq!(window.text(), original);
        window.command(Key::Y);
        window.command(Key::S);
        assert_eq!(scratch.text("file"), edited);
        let reopened = Window::opening(&[&scratch.path("file")]);
        let shown = reopened.control(name).value().unwrap();
        // A box shows its unit after the number.
        let number = shown.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        assert_eq!(number, "137", "{kind}");
    }
}

#[test]
fn drawing_any_file_and_tabbing_through_it_makes_no_edit() {
    let odd = files_in(&case("")).into_iter().filter(|file| {
        file.contains("oddities/pack/assets")
            || file.contains("celestia/written/syntax/") && file.ends_with(".cms")
    });
    let paths: Vec<_> = odd.map(|file| case(&file)).collect();
    let mut window = Window::opening(&Vec::from_iter(paths.iter().map(|path| &**path)));
    for _ in &paths {
        window.press(Modifiers::CTRL, Key::Tab);
        assert_eq!(steps(&window), 0, "{}", window.text());
    }
    for name in [
        "rgb_out_of_range",
        "giant_dim_stars",
        "long_numbers",
        "too_many_stars",
    ] {
        let path = paths.iter().find(|path| path.file_stem().unwrap() == name);
        let mut window = Window::opening(&[path.unwrap()]);
        for _ in 0..70 {
            window.0.key_press(Key::Tab);
        }
        window.settle();
        assert_eq!(steps(&window), 0, "{name}");
    }
}

#[test]
fn one_click_on_a_preset_opens_it_and_it_closes_unasked() {
    let mut window = Window::opening(&[]);
    window.click("Single parts of a Minecraft sky section");
    for more in window.0.query_all_by_label_contains(" more") {
        more.click_accesskit();
    }
    window.settle();
    for kind in kinds::all() {
        for preset in kind.about().presets {
            window.activate(&format!("New {}: {}", kind.about().title, preset.title));
            // A kind with a starter completes its presets, as a cluster gets a seed of its own.
            let is_the_preset = window.text() == preset.text || kind.starter().is_some();
            assert!(
                is_the_preset && window.shows("3D preview"),
                "{}",
                preset.name
            );
            window.command(Key::W);
            assert!(window.app().active_document().is_none());
        }
    }
}

#[test]
fn a_drag_is_one_undo_step() {
    let mut window = Window::opening(&[]);
    window.palette("new cms");
    let original = window.text();
    window.drag("Rings slider", vec2(40.0, 0.0));
    assert!(window.text() != original && steps(&window) == 1);
    window.drag("Rings slider", vec2(-40.0, 0.0));
    assert_eq!(steps(&window), 2);
}

#[test]
fn a_number_still_being_typed_is_saved_too() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[&scratch.write("stars.json", STARS)]);
    window.fill("Weight 1", "1,250");
    window.command(Key::S);
    assert_eq!(scratch.text("stars.json"), STARS.replace("500", "1250"));
}

#[test]
fn typing_in_the_source_keeps_line_ends_and_stray_bytes() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[&scratch.write(
        "rock.cms",
        b"# caf\xE9\r\nSphereDisplacementMesh\r\n{\r\n}\n",
    )]);
    go_to_source(&mut window);
    for key in [Key::ArrowDown, Key::ArrowDown, Key::End, Key::Enter] {
        window.press(Modifiers::NONE, key);
    }
    window.type_text("Rings 77");
    window.press(Modifiers::NONE, Key::Backspace);
    window.command(Key::S);
    assert_eq!(
        scratch.bytes("rock.cms"),
        b"# caf\xE9\r\nSphereDisplacementMesh\r\n{\r\nRings 7\r\n}\n"
    );
    window.command(Key::U);
    assert_eq!(window.control("Rings").value().as_deref(), Some("7"));
}

#[test]
fn the_source_of_a_long_file_is_edited_as_a_whole() {
    let scratch = Scratch::new();
    let long = format!("{STARS}{}", "\r\n".repeat(5000));
    let mut window = Window::opening(&[&scratch.write("stars.json", &long)]);
    go_to_source(&mut window);
    window.command(Key::End);
    window.type_text("end");
    assert_eq!(window.text(), format!("{long}end"));
    window.command(Key::A);
    window.type_text("{\n}");
    assert_eq!(window.text(), "{\r\n}");
}

#[test]
fn a_broken_file_opens_as_source_with_its_fault_and_can_be_mended() {
    let scratch = Scratch::new();
    let mut window =
        Window::opening(&[&scratch.write("stars.json", STARS.replace("0.10,", "0.10"))]);
    assert!(
        window.shows("Source text") && window.shows("Line 3:") && window.shows("Expected a comma")
    );
    window.click("Insert a comma");
    assert!(window.text() == STARS && window.shows("No problems") && window.shows("3D preview"));
}

#[test]
fn a_wrong_value_is_kept_and_flagged() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[&scratch.write("stars.json", STARS)]);
    window.enter("Weight 1", "0");
    assert!(window.text() == STARS.replace("500", "0") && window.shows("1 error"));
}

#[test]
fn like_problems_are_fixed_at_once() {
    let scratch = Scratch::new();
    let mut window =
        Window::opening(&[&scratch.write("stars.json", STARS.replace("\r\n", " // note\r\n"))]);
    window.activate("Remove the comment, everywhere");
    assert_eq!(window.text(), STARS);
    assert_eq!(steps(&window), 1);
}

#[test]
fn typing_replaces_the_whole_of_a_long_number() {
    let scratch = Scratch::new();
    let text = "SphereDisplacementMesh { FeatureHeight 0.123456789 }";
    let mut window = Window::opening(&[&scratch.write("rock.cms", text)]);
    window.click("Bump height");
    window.type_text("0.5");
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.text(), text.replace("0.123456789", "0.5"));
}

#[test]
fn a_typed_number_survives_a_click_that_removes_its_box() {
    let mut window = Window::opening(&[]);
    window.palette("new cluster");
    window.fill("Players", "12");
    window.click("Starts");
    assert!(window.text().contains("\"players\": 12"));
}

#[test]
fn holding_c_shows_the_saved_version_and_changes_nothing() {
    let vertices = |window: &Window| match window.app().shown() {
        Some(PreviewContent::Picture(picture)) => {
            picture.scene.body.as_ref().unwrap().mesh.vertex_count()
        }
        _ => 0,
    };
    let scratch = Scratch::new();
    let mut window = Window::opening(&[
        &scratch.write("rock.cms", "SphereDisplacementMesh { Slices 9 Rings 5 }")
    ]);
    window.enter("Rings", "7");
    assert_eq!(vertices(&window), 70);
    window.0.key_down(Key::C);
    window.settle();
    assert_eq!(vertices(&window), 50);
    window.0.key_up(Key::C);
    window.settle();
    assert_eq!(vertices(&window), 70);
    assert_eq!(steps(&window), 1);
}

#[test]
fn words_are_found_in_either_case_and_replaced_in_one_step() {
    let scratch = Scratch::new();
    let text = format!(
        "# café ROCK\r\n{}# rock, rock\r\nSphereDisplacementMesh {{ }}",
        "\r\n".repeat(500)
    );
    let mut window = Window::opening(&[&scratch.write("rock.cms", &text)]);
    window.command(Key::F);
    window.type_text("Rock");
    assert!(window.shows("1 of 3"));
    window.press(Modifiers::SHIFT, Key::Enter);
    assert!(window.shows("3 of 3"));
    window.click("Previous match");
    window.control("Stop finding").focus();
    window.settle();
    window.press(Modifiers::NONE, Key::Enter);
    window.type_text("ice");
    let typed = text.replacen("rock", "ice", 1);
    assert_eq!(window.text(), typed);

    window.command(Key::F);
    window.fill("Replace with", "stone");
    window.click("Replace all");
    assert_eq!(
        window.text(),
        typed.replace("rock", "stone").replace("ROCK", "stone")
    );
    assert!(window.shows("No match"));
    window.command(Key::Z);
    assert_eq!(window.text(), typed);
}

#[test]
fn typing_lands_at_the_caret_after_words_in_any_script() {
    for words in [
        "نجم الشمال لا",
        "כּוֹכָב הצפון",
        "तारों के",
        "ดาวน้ำ",
        "e\u{301}toile",
        "天の川",
    ] {
        let scratch = Scratch::new();
        let text = format!("# {words}\nSphereDisplacementMesh\n{{\n}}\n");
        let mut window = Window::opening(&[&scratch.write("rock.cms", &text)]);
        window.click("Celestia add-on");
        window.fill("Name", &format!("{words} AB"));
        window.press(Modifiers::NONE, Key::End);
        window.press(Modifiers::NONE, Key::Backspace);
        window.type_text("C");
        assert!(
            window.text().contains(&format!("{words} AC\n")),
            "{}",
            window.text()
        );

        let mut window = Window::opening(&[&scratch.path("rock.cms")]);
        go_to_source(&mut window);
        for key in [Key::ArrowDown, Key::ArrowDown, Key::End] {
            window.press(Modifiers::NONE, key);
        }
        window.type_text(" Rings 9");
        assert_eq!(window.text(), text.replace('{', "{ Rings 9"));
    }
}

#[test]
fn words_from_right_to_left_are_shown_in_that_order() {
    let scratch = Scratch::new();
    let window = Window::opening(&[&scratch.write("Alpha אב גד (7).json", STARS)]);
    let mut drawn = window
        .0
        .output()
        .shapes
        .iter()
        .filter_map(|drawn| match &drawn.shape {
            egui::Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
    // From the left, as they stand on screen: the number, the second word, the first word.
    let expected = ["Alpha (7) ", "גד", " ", "אב", ".json"].concat();
    assert!(drawn.any(|text| text == expected));
}

#[test]
fn the_undo_history_tells_steps_apart_and_goes_back_several() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[&scratch.write("stars.json", STARS)]);
    for weight in ["7", "75", "3"] {
        window.enter("Weight 1", weight);
    }
    for name in ["Edit", "Undo history", "Change weight 1 (7 → 75)"] {
        window.click(name);
    }
    assert_eq!(window.text(), STARS.replace("500", "7"));
}

#[test]
fn a_new_file_of_a_pack_is_compared_with_how_it_began() {
    let scratch = Scratch::new();
    scratch.write("pack/pack.mcmeta", "{}");
    let mut window = Window::opening(&[&scratch.path("pack")]);
    window.palette("new star-field");
    let seed = |window: &Window| window.control("Seed").value();
    let first = seed(&window);
    window.enter("Seed", "5");
    window.0.key_down(Key::C);
    window.settle();
    assert!(seed(&window) == first && window.text().contains("\"seed\": 5,"));
}

#[test]
fn a_save_leaves_nothing_to_draw_again_but_an_edit_does() {
    let scene = |window: &Window| match window.app().shown() {
        Some(PreviewContent::Picture(picture)) => picture.scene.clone(),
        _ => panic!("nothing is shown"),
    };
    let scratch = Scratch::new();
    let file = "pack/assets/demo/stellarview/celestials/star_field/galaxy.json";
    scratch.run(&format!("new star-field -o {file}")).exits(0);
    let mut window = Window::opening(&[&scratch.path(file)]);

    for (view, seed) in [("Sky", "77"), ("Orbit", "78")] {
        window.click(view);
        let first = scene(&window);
        window.enter("Seed", seed);
        let edited = scene(&window);
        assert!(!edited.looks_like(&first), "{view}");
        window.command(Key::S);
        assert!(scene(&window).looks_like(&edited), "{view}");
    }
}

#[test]
fn comparing_holds_the_camera_still() {
    let camera = |window: &Window| match window.app().shown() {
        Some(PreviewContent::Picture(picture)) => picture.camera,
        _ => panic!("nothing is shown"),
    };
    let mut window = Window::opening(&[]);
    window.palette("new star-field");
    window.click("Orbit");
    let first = camera(&window);
    window.enter("Length", "0.5");
    let edited = camera(&window);
    window.0.key_down(Key::C);
    window.settle();
    assert!(edited != first && camera(&window) == edited);
}

#[test]
fn a_selection_shows_in_text_with_right_to_left_words() {
    let scratch = Scratch::new();
    let mut window =
        Window::opening(&[&scratch.write("rock.cms", "# אב גד\nSphereDisplacementMesh { }")]);
    go_to_source(&mut window);
    window.command(Key::A);
    let selected = window.0.ctx.global_style().visuals.selection.bg_fill;
    let shows_selection = window
        .0
        .output()
        .shapes
        .iter()
        .any(|drawn| match &drawn.shape {
            egui::Shape::Text(text) if text.galley.text().contains("SphereDisplacementMesh") => {
                text.galley.rows[0]
                    .visuals
                    .mesh
                    .vertices
                    .iter()
                    .any(|vertex| vertex.color == selected)
            }
            _ => false,
        });
    assert!(shows_selection);
}
