//! Inputs on which fuzzing found a fault, cut down to what shows it.

use super::target;

/// Returns whether the command got as far as its result.
fn replay(command: &str, content: &str) -> bool {
    target::run(format!("{command}\n{content}").as_bytes())
}

#[test]
fn a_row_that_is_no_object_gets_no_fix_that_cannot_be_made() {
    replay("stars.json check", r#"{"star_types": ["x", [1]]}"#);
}

#[test]
fn an_endless_size_is_not_quoted_as_a_number() {
    let text = r#"{"star_types": [{"min_size": 1e39, "max_size": 0.2}]}"#;
    replay("stars.json check", text);
}

#[test]
fn a_key_that_version_1_ignores_does_not_break_its_upgrade() {
    let text = r#"{"format": "starwright-cluster", "version": 1, "players": 1, "seed": 5,
        "factions": [{"name": "Haven"}]}"#;
    assert!(replay("campaign.json upgrade", text));
}
