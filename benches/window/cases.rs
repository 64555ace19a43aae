//! The documents that are timed, and what is done to each.

use serde_json::{Value, json};
use starwright::kinds;

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    /// An empty window, for scale.
    Nothing,
    StartScreen,
    /// Drags the control of this name to and fro.
    Drag(&'static str),
    /// The same, in the Sky view.
    DragInSky(&'static str),
    ScrollForm,
    ScrollSource,
    TypeInSource,
}

pub struct Case {
    pub name: String,
    pub text: Box<dyn Fn() -> String>,
    pub deed: Deed,
}

fn case(name: &str, deed: Deed, text: impl Fn() -> String + 'static) -> Case {
    Case {
        name: name.to_owned(),
        text: Box::new(text),
        deed,
    }
}

/// With the Milky Way's proportions.
fn galaxy(core: u32, arm: u32) -> String {
    let arms = [0, 90, 180, 270].map(|angle| json!({"stars": arm, "dust_clouds": 25, "arm_rotation": angle, "arm_length": 1.8, "arm_thickness": 2.0}));
    let field = json!({
        "coords": {"x": {}, "y": {}, "z": {"ly": 26995}}, "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
        "seed": 10842, "diameter_ly": 90000, "stars": core, "dust_clouds": 5, "star_stretch": {"y": 0.25},
        "spiral_arms": arms, "star_info": "stellarview:main_sequence_distribution",
    });
    format!("{field:#}")
}

fn rock(slices: u32, rings: u32) -> String {
    format!(
        "SphereDisplacementMesh {{ Size [1 0.7 0.8] FeatureHeight 0.3 Octaves 8 Slices {slices} Rings {rings} }}"
    )
}

fn cluster(players: u32) -> String {
    json!({"format": "starwright-cluster", "version": 1, "players": players, "seed": 7}).to_string()
}

fn long_info() -> String {
    let row = |index: u32| -> Value {
        let rgb = json!({"red": 255 - index % 90, "green": 200, "blue": 160 + index % 95});
        json!({"rgb": rgb, "min_size": 0.1, "max_size": 0.25, "min_brightness": 100, "max_brightness": 200, "max_visible_distance": 4_000_000, "weight": 20 + index % 50})
    };
    let rows: Vec<String> = (0..10_000).map(|index| row(index).to_string()).collect();
    format!("{{\"star_types\": [\n{}\n]}}", rows.join(",\n"))
}

pub fn all() -> Vec<Case> {
    let (length, height, seed) = (
        Deed::Drag("Length slider"),
        Deed::Drag("Bump height slider"),
        Deed::Drag("Seed"),
    );
    let mut cases = vec![
        case("bare window", Deed::Nothing, String::new),
        case("start screen", Deed::StartScreen, String::new),
        case("size: 8,105 points", length, || galaxy(2000, 1500)),
        case(
            "size: 8,105 points, sky",
            Deed::DragInSky("Length slider"),
            || galaxy(2000, 1500),
        ),
        case("size: 81,105 points", length, || galaxy(21_000, 15_000)),
        case("size: CMS 100×50", height, || rock(100, 50)),
        case("size: CMS 320×160", height, || rock(320, 160)),
        case("size: 16 players", seed, || cluster(16)),
        case("size: 50 players", seed, || cluster(50)),
        case("limit: 5,000,000 points", length, || {
            galaxy(29_000, 1_242_000)
        }),
        case("limit: CMS 2048×2048", height, || rock(2048, 2048)),
        case("limit: 200 players", seed, || cluster(200)),
        case("limit: 10,000 rows, drag", Deed::Drag("Weight"), long_info),
        case("limit: 10,000 rows, scroll", Deed::ScrollForm, long_info),
        case("limit: 10,000 lines, scroll", Deed::ScrollSource, long_info),
        case("limit: 10,000 lines, type", Deed::TypeInSource, long_info),
    ];
    for about in kinds::all().iter().map(|kind| kind.about()) {
        let deed = match about.name {
            "star-field" => Deed::Drag("Size slider"),
            "cluster" => seed,
            "cms" => height,
            _ => Deed::Drag("Weight"),
        };
        cases.extend(about.presets.iter().map(|preset| {
            case(
                &format!("preset: {} {}", about.name, preset.name),
                deed,
                || preset.text.to_owned(),
            )
        }));
    }
    cases
}
