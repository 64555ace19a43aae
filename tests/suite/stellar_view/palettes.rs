//! Designing a list of types: shares, ramps, pictures and ages, as functions and as commands.

use std::collections::BTreeSet;

use image::{Rgb, RgbImage};
use proptest::prelude::*;
use serde_json::Value;
use starwright::base::syntax::{Dialect, Literal, Source};
use starwright::formats::stellar_view::info::tools::{
    Ramp, RampPath, ShareRequest, TypeList, pasted_types, types_by_age,
};
use starwright::formats::stellar_view::info::{Info, MinMax, PointKind, PointType};

use crate::support::{Scratch, seeded};

fn info_with(point_kind: PointKind, weights: &[i32]) -> Info {
    let types = weights.iter().enumerate().map(|(row, &weight)| PointType {
        weight,
        // The rows take turns among the levels of detail, each of which has its own first and last.
        max_visible_distance_ly: match point_kind {
            PointKind::Stars => Some([4_000_000, 7_000_000, 12_000_000][row % 3]),
            PointKind::Dust => None,
        },
        ..PointType::built_in(point_kind)
    });
    Info {
        point_kind,
        types: types.collect(),
    }
}

fn in_game(point_kind: PointKind, types: Vec<PointType>) -> Vec<f64> {
    Info { point_kind, types }
        .odds()
        .iter()
        .map(|odds| odds.in_game)
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_game_draws_the_share_that_was_set_and_a_locked_one_stays(
        weights in prop::collection::vec(prop_oneof![1..5, 1..100_000, 1..20_000_000], 3..100),
        part in 0.0..0.95_f64,
        point_kind in prop_oneof![Just(PointKind::Stars), Just(PointKind::Dust)],
    ) {
        let info = info_with(point_kind, &weights);
        let locked_share = info.odds()[2].designed;
        let wanted = part * (1.0 - locked_share);
        let request = ShareRequest { wanted: [(0, wanted)].into(), locked: [2].into() };
        let types = request.apply(&info).unwrap();

        let result = Info { point_kind, types };
        prop_assert!(result.game_matches());
        let odds = result.odds();
        prop_assert!((odds[0].in_game - wanted).abs() < 0.001);
        prop_assert!((odds[2].in_game - locked_share).abs() < 0.001);
    }

    #[test]
    fn replacing_rows_leaves_the_others_byte_for_byte(
        removed in prop::collection::btree_set(0..6_usize, 0..=6),
        added in 0..3_usize,
        gap in prop_oneof![Just(","), Just(", "), Just(",\r\n\t\t"), Just("\n  , ")],
    ) {
        let rows: Vec<String> = (0..6).map(|row| format!("{{\"n\" : {row}.50}}")).collect();
        let text = format!("{{\"star_types\": [ {} ]}}", rows.join(gap));
        let source = Source::in_dialect(text.as_bytes(), Dialect::Json);
        let info = info_with(PointKind::Stars, &[1; 6]);
        let at = removed.first().copied().unwrap_or(6);
        let new = vec![Literal::object([("new", true.into())]); added];
        let edits = TypeList::new(source.root().unwrap(), &info).replace(&removed, at, &new);

        let edited = source.edited(&edits).unwrap();
        prop_assert!(!edited.problems().has_errors());
        let list = edited.root().unwrap().get("star_types").unwrap();
        let mut written: Vec<_> = list.items().map(|row| str::from_utf8(row.raw()).unwrap()).collect();
        prop_assert!(written.drain(at..at + added).all(|row| row.contains("new")));
        let kept = (0..6).filter(|row| !removed.contains(row)).map(|row| rows[row].as_str());
        prop_assert_eq!(written, kept.collect::<Vec<_>>());
    }
}

#[test]
fn a_share_cannot_change_while_every_other_is_locked() {
    let info = info_with(PointKind::Dust, &[5_000, 3_000, 2_000]);
    let request = ShareRequest {
        wanted: [(0, 0.9)].into(),
        locked: BTreeSet::from([1, 2]),
    };
    assert_eq!(request.apply(&info), None);
}

#[test]
fn a_ramp_passes_through_its_stops_and_blends_everything_between() {
    let stop = |rgb, size, weight| PointType {
        rgb,
        size: MinMax::new(size, 2.0 * size),
        weight,
        ..PointType::built_in(PointKind::Stars)
    };
    let stops = vec![
        stop([90, 140, 255], 0.1, 10),
        stop([255; 3], 0.2, 1_000),
        stop([255, 90, 40], 0.4, 1_000),
    ];
    let types = Ramp {
        stops: stops.clone(),
        steps: 5,
        path: RampPath::Perceptual,
    }
    .types();
    assert_eq!([types[0], types[2], types[4]], stops[..]);
    assert_eq!(
        (types[1].size, types[1].weight),
        (MinMax::new(0.15, 0.3), 100)
    );
    assert!((140..255).contains(&types[1].rgb[1]));
}

#[test]
fn a_ramp_of_star_colours_goes_from_blue_through_white_to_orange() {
    let stop = |rgb| PointType {
        rgb,
        ..PointType::built_in(PointKind::Stars)
    };
    let stops = vec![stop([0, 0, 255]), stop([255, 170, 90])];
    let types = Ramp {
        stops,
        steps: 12,
        path: RampPath::BlackBody,
    }
    .types();
    let warmth = |row: &PointType| i32::from(row.rgb[0]) - i32::from(row.rgb[2]);
    assert!(types.is_sorted_by_key(warmth));
    assert!(
        types
            .iter()
            .any(|row| row.rgb.iter().all(|&level| level > 235))
    );
}

#[test]
fn a_cluster_reddens_with_age_and_gains_giants() {
    let blue_share = |age: f64| -> f64 {
        let types = types_by_age(age);
        let shares = types.iter().zip(in_game(PointKind::Stars, types.clone()));
        shares
            .filter(|(row, _)| row.rgb[2] > row.rgb[0])
            .map(|(_, share)| share)
            .sum()
    };
    let shares = [1.0, 100.0, 1_000.0, 12_000.0].map(blue_share);
    assert!(shares.is_sorted_by(|young, old| young > old), "{shares:?}");
    assert!(shares[0] > 0.6 && shares[3] < 0.05, "{shares:?}");

    let has_red_giants = |age| {
        types_by_age(age)
            .iter()
            .any(|row| row.rgb[2] < 200 && row.size.max > 0.27)
    };
    assert!(!has_red_giants(1.0) && has_red_giants(12_000.0));
}

#[test]
fn rows_copied_from_a_text_editor_can_be_pasted_and_other_text_cannot() {
    let row = PointType::built_in(PointKind::Dust);
    let text = String::from_utf8(row.literal().written(Dialect::Json)).unwrap();
    for pasted in [
        format!("{text},\r\n{text},\r\n"),
        format!("[{text}, {text}]"),
    ] {
        assert_eq!(pasted_types(&pasted, PointKind::Dust), Some(vec![row; 2]));
    }
    assert_eq!(pasted_types("a shopping list", PointKind::Dust), None);
}

/// Half of it is dark, noisy sky. Of the rest, six tenths are gold, three blue and one pink.
pub fn photograph(scratch: &Scratch, name: &str) -> std::path::PathBuf {
    let picture = RgbImage::from_fn(400, 300, |x, y| match x / 20 {
        0..6 => Rgb([240, 190, 110]),
        6..9 => Rgb([80, 120, 230]),
        9 => Rgb([250, 90, 160]),
        _ => Rgb([(8 + (x * 7 + y * 13) % 17) as u8; 3]),
    });
    let path = scratch.path(name);
    picture.save(&path).unwrap();
    path
}

#[test]
fn a_picture_gives_its_colours_in_their_shares_without_the_sky() {
    let scratch = Scratch::new();
    photograph(&scratch, "m51.png");
    scratch
        .run("new dust-info -o dust.json --from-picture m51.png --types 5")
        .exits(0);
    let dust = Info::of_text(PointKind::Dust, &scratch.text("dust.json"));
    let colours: Vec<_> = dust.types.iter().map(|row| row.rgb).collect();
    assert_eq!(colours, [[240, 190, 110], [80, 120, 230], [250, 90, 160]]);
    // As in the window, the clouds keep the size of those of the preset that they replace.
    let sizes = |row: &PointType| (row.size.min, row.size.max) == (5.0, 9.0);
    assert!(dust.types.iter().all(sizes));
    for (share, expected) in in_game(PointKind::Dust, dust.types)
        .into_iter()
        .zip([0.6, 0.3, 0.1])
    {
        assert!((share - expected).abs() < 0.001);
    }
    scratch
        .run("check dust.json")
        .exits(0)
        .says("0 errors, 0 warnings, 0 hints");
}

#[test]
fn the_same_picture_gives_the_same_types() {
    let scratch = Scratch::new();
    photograph(&scratch, "m51.jpg");
    for name in ["a", "b"] {
        scratch
            .run(&format!(
                "new star-info -o {name}.json --from-picture m51.jpg --types 6"
            ))
            .exits(0);
    }
    assert_eq!(scratch.text("a.json"), scratch.text("b.json"));
    let stars: Value = serde_json::from_str(&scratch.text("a.json")).unwrap();
    assert_eq!(stars["star_types"].as_array().unwrap().len(), 6);
}

#[test]
fn what_cannot_give_types_is_refused_by_name_and_writes_nothing() {
    let scratch = Scratch::new();
    RgbImage::new(64, 64)
        .save(scratch.path("night.png"))
        .unwrap();
    scratch.write("notes.png", "not a picture");
    let new = |flags: &str| scratch.run(&format!("new star-info -o out.json {flags}"));
    new("--from-picture night.png")
        .exits(1)
        .says("night.png is all black");
    new("--from-picture notes.png")
        .exits(1)
        .says("not a readable PNG or JPEG");
    new("--from-picture night.png --types 65")
        .exits(1)
        .says("from 1 to 64");
    new("--age-myr 20000").exits(1).says("from 0 to 13800");
    new("--types 4").exits(2);
    new("--age-myr 5 --preset red-dwarfs").exits(2);
    scratch
        .run("new dust-info -o out.json --age-myr 5")
        .exits(2);
    assert!(!scratch.path("out.json").exists());
}

#[test]
fn stars_of_any_age_check_clean() {
    let scratch = Scratch::new();
    for age in [0, 4, 30, 600, 13_800] {
        scratch
            .run(&format!("new star-info -o {age}.json --age-myr {age}"))
            .exits(0);
    }
    scratch
        .run("check .")
        .exits(0)
        .says("5 documents")
        .says("0 errors, 0 warnings, 0 hints");
}
