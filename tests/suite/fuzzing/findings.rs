//! Inputs on which fuzzing found a fault, cut down to what shows it.

use serde_json::json;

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

#[test]
fn an_endless_edge_of_a_texture_gives_a_finite_table() {
    let facade = json!({
        "texture": "orrery:sky/ring.png",
        "uv": {"v_end": -1e308},
        "rgba": {"red": 90, "green": 90, "blue": 120},
    });
    let file = json!({
        "view_center": "orrery:planet/drifter",
        "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
        "skyboxes": [{
            "top_facade": facade, "north_facade": facade, "east_facade": facade,
            "south_facade": facade, "west_facade": facade, "bottom_facade": facade,
        }],
    });
    let command = "assets/orrery/stellarview/view_centers/drifter.json csv";
    assert!(replay(command, &file.to_string()));
}
