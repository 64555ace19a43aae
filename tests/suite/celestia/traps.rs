//! Each trap is reported with its cause, and its fix removes it.

use starwright::base::syntax::Severity::{Error, Hint, Warning};

use super::{read, source};
use crate::support::edits_of_fix;

#[test]
fn each_trap_is_the_only_problem_and_its_fix_leaves_none() {
    let cases = [
        ("Size [1 0 1]", Error, "zero", "Size [1 0.1 1]"),
        ("Size [0 0 0]", Error, "zero", "Size [1 1 1]"),
        ("Size [-1 0.50 1]", Warning, "inside out", "Size [1 0.50 1]"),
        (
            "Size [200 50 100] FeatureHeight 20",
            Warning,
            "north pole",
            "Size [1 0.25 0.5] FeatureHeight 0.1",
        ),
        (
            "Size [2e-6 1e-6 1e-6]",
            Warning,
            "lighting",
            "Size [1 0.5 0.5]",
        ),
        (
            "FeatureHeight 9",
            Warning,
            "through the centre",
            "FeatureHeight 1.1",
        ),
        (
            "FeatureHeight .2 Octaves 12",
            Warning,
            "finer than the grid",
            "FeatureHeight .2 Octaves 1.5",
        ),
        (
            "FeatureHeight .2 Octaves 2",
            Hint,
            "finer than the grid",
            "FeatureHeight .2 Octaves 1",
        ),
        (
            "FeatureHeight .2 Octaves 0",
            Hint,
            "no bumps",
            "FeatureHeight .2 Octaves 1",
        ),
        (
            "FeatureHeight .2 NoiseOffset [1e6 2 3]",
            Warning,
            "rounding",
            "FeatureHeight .2 NoiseOffset [64 2 3]",
        ),
        (
            "FeatureHeight .2 NoiseOffset [1 -5000 3]",
            Warning,
            "spikes",
            "FeatureHeight .2 NoiseOffset [1 120 3]",
        ),
        ("Rings 0", Warning, "crashes", "Rings 3"),
        ("Slices 2", Warning, "collapsed", "Slices 3"),
        ("Slices 12.9", Hint, "cuts", "Slices 12"),
        ("slices 12", Warning, "did you mean `Slices`", "Slices 12"),
        ("Slices 12 Slices 30", Warning, "first", "Slices 12"),
        ("Slices \"12\"", Warning, "silently", "Slices 12"),
        ("Size <km> [1 1 1]", Warning, "1.6", "Size [1 1 1]"),
    ];
    let file = |block| format!("SphereDisplacementMesh {{ {block} }}");
    for (block, severity, cause, mended) in cases {
        let before = source(file(block));
        let problems = read(&before).1;
        let [problem] = &problems[..] else {
            panic!("{block}: {problems:?}");
        };
        assert!(
            problem.severity == severity && problem.message.contains(cause),
            "{problem:?}"
        );
        let edits = edits_of_fix(problem);
        let after = before.edited(edits).unwrap();
        assert_eq!(str::from_utf8(after.text()).unwrap(), file(mended));
        assert_eq!(read(&after).1, []);
    }
}

#[test]
fn limits_are_errors_at_the_value_and_the_limit_itself_is_allowed() {
    let errors = |block: &str| {
        let text = format!("SphereDisplacementMesh {{ {block} }}");
        let errors = read(&source(&text))
            .1
            .into_iter()
            .filter(|problem| problem.severity == Error);
        errors
            .map(|error| text[error.span].to_owned())
            .collect::<Vec<_>>()
    };
    assert!(errors("Slices 2099 Rings 2000 Octaves 65536").is_empty());
    assert_eq!(
        errors("Slices 2100 Rings 2000 Octaves 65537"),
        ["2100", "65537"]
    );
    assert_eq!(errors("Rings 1e39 Octaves 1e39"), ["1e39", "1e39"]);
}

#[test]
fn two_negative_axes_only_turn_the_body() {
    assert_eq!(
        read(&source("SphereDisplacementMesh { Size [-1 -1 1] }")).1,
        []
    );
}
