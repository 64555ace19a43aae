//! JSON is read as the game reads it, and faults are named with their place.

use starwright::base::schema::Value;
use starwright::base::syntax::{Severity, Source};
use starwright::workspace::{Library, Reading};

use crate::support::edits_of_fix;

fn read(text: &str) -> Source {
    Source::new(text.as_bytes(), None)
}

#[test]
fn what_the_game_accepts_is_no_problem() {
    for text in [
        "\u{FEFF}{}",
        "{} and then, // more",
        r#"{"a": TRUE, "b": Null}"#,
        "{\"a\": \"line\nand\ttab\\'\"}",
        "[-0, 1E+2]",
    ] {
        assert_eq!(read(text).problems().iter().count(), 0, "{text}");
    }
}

#[test]
fn what_the_game_rejects_still_opens_and_has_a_fix() {
    let cases = [
        ("{\n  // why\n  \"a\": 1\n}", "{\n  \"a\": 1\n}"),
        ("/* x */{\"a\": 1} ", "{\"a\": 1} "),
        ("{\"a\": 1 # x\n}", "{\"a\": 1\n}"),
        (r#"{"a": 1,}"#, r#"{"a": 1}"#),
        (r#"{'a': 1}"#, r#"{"a": 1}"#),
        ("{a: 1}", r#"{"a": 1}"#),
        (r#"{"a": +1}"#, r#"{"a": 1}"#),
        (r#"{"a": 001}"#, r#"{"a": 1}"#),
        (r#"{"a": 1.}"#, r#"{"a": 1}"#),
        (r#"{"a": .1e1}"#, r#"{"a": 0.1e1}"#),
    ];
    for (text, mended) in cases {
        let source = read(text);
        assert_eq!(
            i32::read(source.root().unwrap().get("a").unwrap()),
            Some(1),
            "{text}"
        );
        let [problem] = &source.problems().clone().into_sorted()[..] else {
            panic!("{text}")
        };
        let edits = edits_of_fix(problem);
        assert_eq!(problem.severity, Severity::Error);
        assert_eq!(source.edited(edits).unwrap().text(), mended.as_bytes());
    }
}

#[test]
fn broken_syntax_is_reported_with_line_column_and_cause() {
    let cases = [
        ("", 1, 1, "empty"),
        ("{\r\n  \"é\": NaN\r\n}", 2, 8, "`NaN` is not a number"),
        ("{\r  \"a\": 1\r  \"b\": 2}", 3, 3, "Expected a comma"),
        ("\u{FEFF}{\"a\": [1", 1, 9, "the end of the file"),
        ("{\"a\":\u{A0}1}", 1, 6, "U+00A0"),
        ("{\"a\": \"b}", 1, 7, "no closing quote"),
        (&"[".repeat(100_000), 1, 129, "limit of 128"),
    ];
    for (text, line, column, cause) in cases {
        let source = read(text);
        let problem = source.problems().iter().last().unwrap();
        let position = source.position(problem.span.start);
        assert!(
            source.root().is_none() && problem.message.contains(cause),
            "{}",
            problem.message
        );
        assert_eq!((position.line, position.column), (line, column), "{cause}");
    }
    assert!(
        read(&format!("{}{}", "[".repeat(128), "]".repeat(128)))
            .root()
            .is_some()
    );
}

#[test]
fn whole_numbers_are_cut_and_wrapped_as_in_java() {
    fn value<T: Value>(number: &str) -> (T, bool) {
        let source = read(number);
        (
            T::read(source.root().unwrap()).unwrap(),
            T::is_exact(source.root().unwrap()),
        )
    }
    assert_eq!(value::<i32>("255.0"), (255, true));
    assert_eq!(value::<i32>("255.9"), (255, false));
    assert_eq!(value::<i32>("-2.5e1"), (-25, true));
    assert_eq!(value::<i32>("4294967396"), (100, false));
    assert_eq!(value::<i32>("1e999999999999"), (0, false));
    assert_eq!(value::<i32>("1e-999999999999"), (0, false));
    assert_eq!(value::<i16>("70000"), (4464, false));
    assert_eq!(value::<i64>("1e19"), (-8446744073709551616, false));
    assert_eq!(value::<i64>("9007199254740993.0"), (9007199254740993, true));
    assert_eq!(value::<f32>("1e39").0, f32::INFINITY);
}

fn has_fix(quoted_number: &str) -> bool {
    let source = read(&format!(
        "SphereDisplacementMesh {{ Octaves \"{quoted_number}\" }}"
    ));
    let links = Library::default().links(None);
    let reading = Reading::of(starwright::kinds::all(), &source, &links, None);
    reading.problems[0].fix.is_some()
}

#[test]
fn a_fix_for_a_quoted_number_is_offered_only_if_the_file_would_still_load() {
    assert!(has_fix("2") && !has_fix("2e395"));
}
