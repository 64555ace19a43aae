//! Inputs on which fuzzing found a fault, cut down to what shows it.

use super::target;

fn replay(command: &str, content: &str) {
    target::run(format!("{command}\n{content}").as_bytes());
}

#[test]
fn a_row_that_is_no_object_gets_no_fix_that_cannot_be_made() {
    replay("stars.json check", r#"{"star_types": ["x", [1]]}"#);
}
