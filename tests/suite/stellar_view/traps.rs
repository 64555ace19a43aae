//! What the game accepts but mishandles: each is reported with its cause, and mended if it can be.

use starwright::base::progress::{Failure, Progress};
use starwright::base::syntax::Severity::{Error, Hint, Warning};
use starwright::formats::stellar_view::field::PRESETS;
use starwright::formats::stellar_view::generator::{Plan, Points};
use starwright::formats::stellar_view::info::{DUST_PRESETS, STAR_PRESETS};
use starwright::formats::stellar_view::universe::ParentStatus;

use super::documented;
use super::pack::{Pack, read, star_type};

fn arm(stars: i64) -> String {
    format!(
        r#""spiral_arms": [{{"stars": {stars}, "arm_rotation": 0, "arm_length": 1, "arm_thickness": 1}}]"#
    )
}

fn child_of(parent: &str) -> String {
    format!(r#""parent": {{"location": "demo:star_field/{parent}"}}"#)
}

#[test]
fn our_presets_fall_into_no_trap() {
    let pack = Pack::empty();
    let folders = [
        ("celestials/star_field", PRESETS),
        ("effects/star_info", STAR_PRESETS),
        ("effects/dust_cloud_info", DUST_PRESETS),
    ];
    for (folder, presets) in folders {
        for preset in presets {
            let read = read(&pack.put(&format!("{folder}/preset"), preset.text), &[]);
            assert_eq!(read.problems, [], "{}", preset.name);
        }
    }
}

#[test]
fn values_that_crash_the_generator_are_errors_in_the_info_and_in_its_users() {
    let pack = Pack::empty();
    pack.stars("wraps", &[star_type(r#""max_brightness": 40000"#)])
        .problem(Error, "(-25536)");
    pack.stars("endless", &[star_type(r#""max_size": 1e39"#)])
        .problem(Error, "finite");
    pack.field("user", r#""star_info": "demo:endless""#)
        .problem(Error, "crashes when it draws");
    assert_eq!(
        pack.field("user", r#""star_info": "demo:endless", "stars": 0"#)
            .problems,
        []
    );
}

#[test]
fn weights_that_overflow_can_be_scaled_down() {
    let pack = Pack::empty();
    let heavy = star_type(r#""weight": 1500000000"#);
    assert_eq!(
        pack.stars("two", &vec![heavy.clone(); 2])
            .fixed(Error, "overflows and crashes")
            .problems,
        []
    );
    assert_eq!(
        pack.stars("three", &vec![heavy; 3])
            .fixed(Warning, "wrong odds")
            .problems,
        []
    );

    let heaviest = documented::DUST.replace("\"weight\": 4", "\"weight\": 2147483646");
    read(&pack.put("effects/dust_cloud_info/heavy", &heaviest), &[])
        .fixed(Error, "overflows and crashes");
}

#[test]
fn odd_distances_brightness_and_empty_lists_are_warnings() {
    let pack = Pack::empty();
    let cases = [
        (
            r#""max_visible_distance": 4000000000"#,
            "this one gives LOD3",
        ),
        (r#""max_visible_distance": -10000000"#, "is negative"),
        (r#""max_brightness": 300"#, "see 300 as 44"),
        (r#""min_brightness": -5"#, "see -5 as 251"),
    ];
    for (member, words) in cases {
        assert_eq!(
            pack.stars("odd", &[star_type(member)])
                .fixed(Warning, words)
                .problems,
            []
        );
    }
    let empty = pack.stars("empty", &[]);
    assert_eq!(
        pack.field("user", r#""star_info": "demo:empty""#)
            .field()
            .totals
            .stars_by_lod,
        [0, 0, 100]
    );
    assert_eq!(empty.fixed(Warning, "no types").problems, []);
}

#[test]
fn rounding_that_loses_or_invents_stars_is_reported() {
    let pack = Pack::empty();
    let row = |weight, ly| {
        star_type(&format!(
            r#""weight": {weight}, "max_visible_distance": {ly}"#
        ))
    };
    pack.stars("rare", &[row(1, 10_000_000), row(200, 0)]);
    pack.field("a", r#""star_info": "demo:rare""#)
        .problem(Hint, "LOD1's share");

    pack.stars("far", &[row(1, 10_000_000), row(2, 5_000_000)]);
    let field = pack.field("b", r#""star_info": "demo:far""#);
    field.problem(Warning, "leaves 1 of the stars");
    assert!(
        field
            .csv()
            .lines()
            .last()
            .unwrap()
            .contains(",255,255,255,")
    );
}

#[test]
fn slips_in_references_are_mended() {
    let pack = Pack::empty();
    pack.stars("hot/giants", &[star_type("")]);
    for slip in [
        "demo:hot/gaints",
        "demo:star_info/hot/giants",
        "demo:hot/giants.json",
        "demo:giants",
        "hot/giants",
    ] {
        let mended = pack
            .field("user", &format!(r#""star_info": "{slip}""#))
            .fixed(Warning, "white stars");
        assert!(mended.text().contains("\"demo:hot/giants\""), "{slip}");
    }
    assert_eq!(
        pack.field("user", r#""star_info": "Demo:Hot/Giants""#)
            .fixed(Error, "is not an id")
            .problems,
        []
    );
    pack.field("user", r#""star_texture": "demo:textures/gone.png""#)
        .problem(Warning, "texture");
}

#[test]
fn counts_and_sizes_out_of_bounds_are_reported() {
    let pack = Pack::empty();
    pack.field("a", &arm(40_000)).fixed(Warning, "Fabric");
    pack.field("a", &arm(-1)).fixed(Error, "negative");
    pack.field("a", r#""diameter_ly": -5"#)
        .fixed(Warning, "negative");
    pack.field("a", r#""diameter_ly": 0"#)
        .problem(Warning, "same spot");
}

#[test]
fn points_and_types_past_their_limits_are_refused() {
    let pack = Pack::empty();
    assert!(!pack.field("most", &arm(4_999_900)).has("limit"));
    for stars in [4_999_901, 2_000_000_000] {
        let field = pack.field("vast", &arm(stars));
        field.problem(Error, "limit of 5,000,000 points");
        let refusal = Points::generate(Plan::new(&field.field().recipe), &Progress::default());
        assert!(matches!(refusal, Err(Failure::Refused(_))));
    }
    assert!(
        !pack
            .stars("most", &vec![star_type(""); 10_000])
            .has("limit")
    );
    pack.stars("vast", &vec![star_type(""); 10_001])
        .problem(Error, "limit of 10,000");
}

#[test]
fn traps_of_position_and_rotation_are_mended() {
    let pack = Pack::empty();
    let turned = pack.field(
        "a",
        r#""axis_rotation": {"x_axis": 1, "y_axis": 0, "z_axis": 0, "seconds": false}"#,
    );
    assert_eq!(
        turned
            .fixed(Warning, "`in_degrees`")
            .field()
            .placement
            .angles_radians,
        [1.0, 0.0, 0.0]
    );

    let in_km = pack.field("a", r#""coords": {"x": {"km": 9.65e13}, "y": {}, "z": {}}"#);
    assert_eq!(in_km.field().placement.position, [20, 0, 0]);
    assert_eq!(
        in_km.fixed(Warning, "twice").field().placement.position,
        [10, 0, 0]
    );

    let bare = pack.field("a", r#""coords": {"x": 7, "y": {}, "z": {}}"#);
    assert_eq!(
        bare.fixed(Error, "bare number").field().placement.position,
        [7, 0, 0]
    );

    let sky = |hours, declination| {
        format!(
            r#""coords": {{"right_ascension": {{"hours": {hours}}}, "declination": {{{declination}}}, "distance": {{"ly": 100000}}}}"#
        )
    };
    pack.field("a", &sky(18, r#""degrees": -10, "minutes": -30"#))
        .fixed(Warning, "-9.500° rather than -10.500°");
    pack.field("a", &sky(12, r#""degrees": 20"#))
        .fixed(Hint, "from the true direction");
}

#[test]
fn missing_parents_and_cycles_are_reported() {
    let pack = Pack::empty();
    pack.field("home", "");
    pack.field("stray", &child_of("hone"))
        .fixed(Warning, "out of the sky");
    pack.field("orphan", &child_of("nowhere"));
    pack.field("grandchild", &child_of("orphan"))
        .problem(Warning, "ancestor `demo:star_field/nowhere`");

    pack.field("narcissus", &child_of("narcissus"))
        .fixed(Error, "cycle");
    pack.field("hen", &child_of("egg"));
    pack.field("egg", &child_of("hen")).problem(Error, "cycle");
}

#[test]
fn relative_children_add_up_along_a_line_of_parents() {
    let pack = Pack::empty();
    let step = r#""coords": {"x": {"ly": 10}, "y": {}, "z": {}}"#;
    pack.field("0", step);
    for generation in 1..20 {
        let placed = pack.field(
            &generation.to_string(),
            &format!("{step}, {}", child_of(&(generation - 1).to_string())),
        );
        assert_eq!(
            placed.field().placement.position,
            [10 * (generation + 1), 0, 0]
        );
        assert_eq!(placed.field().placement.parent_status, ParentStatus::InSky);
    }
}

#[test]
fn a_constellation_adds_stars_or_displaces_them_by_its_turn_to_load() {
    let star = r#"{"coords": {"x": {"ly": 5}, "y": {}, "z": {}}, "rgb": {"red": 9, "green": 8, "blue": 7},
        "brightness": 200, "size": 0.5, "rotation": 0, "max_visible_distance": 6000000}"#;
    let constellation = format!(
        r#"{{{}, "coords": {{"x": {{}}, "y": {{}}, "z": {{}}}},
        "axis_rotation": {{"x_axis": 0, "y_axis": 0, "z_axis": 0}}, "stars": [{star}, {star}]}}"#,
        child_of("host")
    );
    let mut totals = std::collections::BTreeSet::new();
    for name in [
        "lyre", "swan", "bear", "crab", "crow", "hare", "wolf", "dove",
    ] {
        let pack = Pack::empty();
        pack.put(&format!("celestials/constellation/{name}"), &constellation);
        let host = pack.field("host", "");
        assert_eq!(
            host.csv().lines().nth(1),
            Some("0,star,2,5,0,0,9,8,7,200,0.5,0")
        );
        let displaces = host.field().totals.stars() == 100;
        assert_eq!(host.has("loads after this field"), displaces);
        assert_eq!(
            pack.field("host", r#""stars": 1"#).has("crashes the game"),
            displaces
        );
        totals.insert(host.field().totals.stars());
    }
    assert_eq!(totals, [100, 102].into());
}

#[test]
fn a_bad_distance_in_an_info_is_dropped_on_1_20_1_and_rejected_on_1_21_1() {
    let pack = Pack::empty();
    pack.stars("odd", &[star_type(r#""max_visible_distance": "far""#)]);
    pack.field("disc", r#""star_info": "demo:odd""#);
    let field = "assets/demo/stellarview/celestials/star_field/disc.json";

    pack.0.run("check assets --pack-version 1.21.1").exits(1);
    pack.0
        .run("check assets --pack-version 1.20.1")
        .exits(0)
        .says("silently drops all of `max_visible_distance`");

    // The field draws on the info, whose type is then in the last level of detail.
    pack.0.write(
        "pack.mcmeta",
        r#"{"pack": {"pack_format": 15, "description": ""}}"#,
    );
    let field = read(&pack.root().join(field), &[]);
    assert_eq!(field.field().recipe.star_info.types[0].rgb, [1, 2, 3]);
    assert_eq!(field.field().totals.stars_by_lod, [0, 0, 100]);
}
