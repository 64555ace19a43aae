//! Landforms as they are written in a file: reading them, their problems, and editing them.

use starwright::base::syntax::{Edit, Severity};
use starwright::formats::celestia::landforms::{Landform, LandformKind, editing, notes_in};
use starwright::formats::celestia::terrain::Ground;

use super::{asteroid, ball_with, read, source};
use crate::support::{Scratch, edits_of_fix};

fn edited(text: &str, edits: &[Edit]) -> String {
    let source = source(text).edited(edits).unwrap();
    String::from_utf8(source.text().to_vec()).unwrap()
}

#[test]
fn a_note_that_cannot_be_read_is_an_error_at_its_line() {
    for (note, words) in [
        ("crater radius big", "`radius` must be"),
        ("crater radius 0,3", "`radius` must be"),
        ("crater radius NaN", "past its limits"),
        ("crater latitude 91", "from -90 to 90"),
        ("crater radius", "needs a number"),
        ("crater radius 0.1 radius 0.2", "given twice"),
        ("crater raduis 0.1", "did you mean `radius`"),
        ("lobe 1.2 0 0", "Give names with a number after each"),
        ("crater on-lobe 1", "no such lobe"),
        ("craters count 100001", "from 0 to 100000"),
        ("craters count 100000", "limit of 100,000 landforms"),
        ("grooves count 90000", "limit of 100,000 landforms"),
        ("boulders count 9000 largest 1.5 power 4", "50 times over"),
        ("triangles 8000001", "to 8000000"),
    ] {
        let text = ball_with(&["ridge", note]);
        let (_, problems) = read(&source(&text));
        let [problem] = &problems[..] else {
            panic!("{note}: {problems:?}");
        };
        assert_eq!(problem.severity, Severity::Error, "{note}");
        assert!(problem.message.contains(words), "{}", problem.message);
        assert_eq!(text[..problem.span.start].matches('\n').count(), 1);
    }
}

#[test]
fn a_body_with_a_wrong_note_is_not_exported() {
    let folder = Scratch::new();
    folder.write("rock.cms", ball_with(&["crater", "crater depth deep"]));
    folder
        .run("export rock.cms -o rock.stl")
        .exits(1)
        .says("rock.cms:2");
    assert!(!folder.path("rock.stl").exists());
}

#[test]
fn slips_that_leave_a_shape_are_warnings() {
    for (text, words) in [
        (ball_with(&["crator"]), "did you mean `crater`"),
        (ball_with(&["lobe x 3"]), "Lobe 1 does not touch"),
        (ball_with(&["ridge"]).replace(':', ""), "no colon"),
    ] {
        let (_, problems) = read(&source(&text));
        assert_eq!(problems.len(), 1, "{text}");
        assert_eq!(problems[0].severity, Severity::Warning);
        assert!(problems[0].message.contains(words), "{problems:?}");
    }
}

#[test]
fn notes_as_people_type_them_give_the_same_landforms() {
    let clean = ball_with(&["lobe x 1.2", "crater radius 0.3 on-lobe 1 latitude 90"]);
    let typed = "#Starwright:\u{A0}lobe\tx\u{A0}+1.20 \r\nSphereDisplacementMesh {\r\n\
                 Size [1 1 1] # starwright: crater on-lobe 1 latitude 90.  radius .3# Big one\r\n}";
    let (found, problems) = read(&source(typed));
    assert_eq!(problems, []);
    assert_eq!(found.unwrap().landforms, asteroid(clean).landforms);
}

#[test]
fn every_kind_can_be_added_wherever_the_last_note_stands() {
    for text in [
        "SphereDisplacementMesh {}",
        "# starwright: ridge\r\nSphereDisplacementMesh {}",
        "SphereDisplacementMesh { # starwright: ridge\n}",
        "SphereDisplacementMesh {}\n# starwright: ridge",
    ] {
        for kind in LandformKind::ALL {
            let landform = kind.with_values(Vec::new());
            let mut expected = asteroid(text).landforms.to_vec();
            expected.push(landform);

            let after = edited(text, &[editing::add(text.as_bytes(), &landform)]);
            let (found, problems) = read(&source(&after));
            assert_eq!(problems, [], "{after}");
            assert_eq!(*found.unwrap().landforms, expected, "{after}");
        }
    }
}

#[test]
fn a_change_touches_only_the_numbers_that_differ() {
    let text = ball_with(&["crater  radius 0.30 latitude 5 # Stickney"]);
    let old = asteroid(&text).landforms[0];
    let Landform::Crater(mut crater) = old else {
        panic!("{old:?}");
    };
    crater.site.latitude = 0.0;
    crater.wear = 0.5;

    let note = notes_in(text.as_bytes()).next().unwrap();
    assert_eq!(
        edited(&text, &note.change(&old, &Landform::Crater(crater))),
        ball_with(&["crater  radius 0.30 latitude 0 wear 0.5 # Stickney"])
    );
}

#[test]
fn deleting_a_lobe_leaves_the_craters_of_other_lobes_where_they_were() {
    let notes = [
        "crater on-lobe 2 latitude 40",
        "crater on-lobe 1",
        "lobe x 1.3",
        "lobe x -1.3",
    ];
    let text = ball_with(&notes);
    let before = asteroid(&text).landforms;
    let edits = editing::remove(text.as_bytes(), [1.0; 3], &before, 2);
    let (after, problems) = read(&source(edited(&text, &edits)));
    assert_eq!(problems, []);

    let [before, after] = [before, after.unwrap().landforms].map(|landforms| {
        let site = landforms[0].site().unwrap();
        Ground::new([1.0; 3], &landforms).at_site(&site).position
    });
    assert!(before.abs_diff_eq(after, 1e-4));
}

#[test]
fn a_value_set_in_a_note_with_a_stray_word_takes_effect() {
    for note in ["crater Stickney", "crater radius"] {
        let text = ball_with(&[note]);
        let note = notes_in(text.as_bytes()).next().unwrap();
        let text = edited(&text, &note.set(vec![("latitude", 30_u32.into())]));
        let site = asteroid(&text).landforms[0].site().unwrap();
        assert_eq!(site.latitude, 30.0, "{text}");
    }
}

#[test]
fn the_fixes_for_a_stray_word_and_a_misspelt_key_keep_the_note() {
    for (note, mended) in [
        ("crater radius 0.3 Stickney", "crater radius 0.3 # Stickney"),
        ("creater radius 0.3", "crater radius 0.3"),
    ] {
        let text = ball_with(&[note]);
        let (_, problems) = read(&source(&text));
        let edits = edits_of_fix(&problems[0]);
        assert_eq!(edited(&text, edits), ball_with(&[mended]));
    }
}

#[test]
fn a_crater_that_is_lost_inside_a_lobe_gets_a_warning() {
    let (_, problems) = read(&source(ball_with(&["lobe x 1.35", "crater longitude 180"])));
    assert!(problems[0].message.contains("inside another lobe"));
}
