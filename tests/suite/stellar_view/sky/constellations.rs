//! Constellations that are clicked, dragged and traced.

use std::fs;
use std::path::{Path, PathBuf};

use glam::{Quat, Vec2, Vec3};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use starwright::base::progress::Progress;
use starwright::formats::resource_pack::ids::Id;
use starwright::formats::stellar_view::sky::{Adjustment, MIDNIGHT, Moment, Observer};
use starwright::formats::stellar_view::tracing::trace;

use super::super::pack::{Pack, read};
use super::solar_system::*;
use crate::support::Window;

/// With three stars, about 800 ly from the sun if `parent` is the galaxy.
fn put_constellation(pack: &Pack, name: &str, parent: Option<Value>) -> PathBuf {
    let mut origin = [0, 0, 0];
    if parent.is_none() {
        origin = [50_009_000, 3_100, -16_000];
    }
    let stars = [[800, 0, 0], [800, 90, 0], [780, 0, 120]].map(|[x, y, z]| {
        json!({
            "coords": ly(origin[0] + x, origin[1] + y, origin[2] + z),
            "rgb": {"red": 255, "green": 255, "blue": 255}, "brightness": 255, "size": 0.4, "rotation": 0,
        })
    });
    let mut file = json!({
        "coords": ly(origin[0] + 9_000, 100, 4_000), "axis_rotation": angles(0.0, 0.0, 0.0), "stars": stars,
    });
    if let Some(parent) = parent {
        file["parent"] = parent;
    }
    pack.put(
        &format!("celestials/constellation/{name}"),
        &format!("{file:#}"),
    )
}

fn displaces(path: &Path) -> bool {
    let frame = in_editor(path);
    frame
        .arranger()
        .unwrap()
        .as_constellation()
        .unwrap()
        .displaces_field()
}

/// One in the galaxy that the game loads before it, or else after it.
fn constellation_in_galaxy(pack: &Pack, is_after: bool) -> (String, PathBuf) {
    for name in ('a'..='z').flat_map(|letter| [format!("{letter}"), format!("{letter}_stars")]) {
        let path = put_constellation(pack, &name, Some(child_of("demo:star_field/galaxy")));
        if displaces(&path) == is_after {
            return (format!("constellation/{name}"), path);
        }
        fs::remove_file(path).unwrap();
    }
    panic!("every name loads on one side of the galaxy");
}

#[test]
fn stars_land_where_they_are_clicked_and_dragged_and_leave_the_galaxy_as_it_was() {
    for place in [None, Some(false), Some(true)] {
        let pack = solar_system();
        let galaxy_alone = directions_of(&pack, "star_field/galaxy");
        let (id, path) = match place {
            Some(is_after) => constellation_in_galaxy(&pack, is_after),
            None => (
                "constellation/a".to_owned(),
                put_constellation(&pack, "a", None),
            ),
        };
        let mut wanted = directions_of(&pack, &id);

        // These are more stars than the galaxy's core has.
        for step in 0..35 {
            let target = Quat::from_rotation_y(0.1 * step as f32) * targets()[0];
            arrange(&path, |it, root| {
                it.as_constellation().unwrap().add_star(target, root)
            });
            wanted.push(target);
        }
        wanted[1] = targets()[2];
        arrange(&path, |it, root| {
            it.as_constellation().unwrap().move_star(1, wanted[1], root)
        });
        wanted.remove(5);
        arrange(&path, |it, root| {
            it.as_constellation().unwrap().remove_star(5, root)
        });

        let drawn = directions_of(&pack, &id);
        assert_eq!(drawn.len(), wanted.len());
        for (drawn, wanted) in drawn.into_iter().zip(wanted) {
            assert_at(drawn, wanted);
        }
        assert!(directions_of(&pack, "star_field/galaxy").ends_with(&galaxy_alone));
        assert_clean(&path);
        assert!(!read(&pack.path("celestials/star_field/galaxy"), &[]).has("constellation"));
    }
}

#[test]
fn a_star_that_the_form_adds_leaves_the_galaxy_as_it_was_too() {
    for (vantage, button) in [
        ("In game", "Add constellation star"),
        ("In game", "Duplicate constellation star"),
        ("Afar", "Add constellation star"),
    ] {
        let pack = solar_system();
        let galaxy_alone = directions_of(&pack, "star_field/galaxy");
        let (id, path) = constellation_in_galaxy(&pack, true);
        let before = directions_of(&pack, &id);

        let mut window = Window::opening(&[&path]);
        window.click(vantage);
        window.click(button);
        fs::write(&path, window.text()).unwrap();

        assert_eq!(directions_of(&pack, "star_field/galaxy"), galaxy_alone);
        let after = directions_of(&pack, &id);
        assert_eq!(after.len(), 4);
        assert_at(after[0], before[0]);
        for star in after {
            assert!(degrees_between(star, before[0]) < 15.0, "{button}");
        }
    }
}

#[test]
fn a_whole_constellation_is_moved_turned_resized_and_tilted() {
    let pack = solar_system();
    let (id, path) = constellation_in_galaxy(&pack, false);
    let adjust = |adjustment| {
        let before = directions_of(&pack, &id);
        arrange(&path, |it, root| it.edits(adjustment, root));
        before.into_iter().zip(directions_of(&pack, &id))
    };
    let middle = targets()[0];
    let start = in_editor(&path).arranger().unwrap().direction().unwrap();
    for (before, after) in adjust(Adjustment::MoveTo(middle)) {
        assert_at(after, Quat::from_rotation_arc(start, middle) * before);
    }
    for (before, after) in adjust(Adjustment::Turn(1.0)) {
        assert_at(after, Quat::from_axis_angle(middle, 1.0) * before);
    }
    let half_angle = in_editor(&path).arranger().unwrap().half_angle();
    for (before, after) in adjust(Adjustment::ResizeTo(2.0 * half_angle)) {
        let growth = degrees_between(after, middle) / degrees_between(before, middle);
        assert!((growth - 2.0).abs() < 0.05, "{growth}");
    }
    // Half a roll to one side shows the figure from behind.
    let side = middle.any_orthonormal_vector();
    for (before, after) in adjust(Adjustment::Roll(std::f32::consts::PI * side)) {
        assert!((before.dot(side) + after.dot(side)).abs() < 0.02);
    }
}

const RED: Rgba<u8> = Rgba([200, 0, 0, 255]);
/// Of the letter L below, in the unit of a traced star.
const CORNERS_OF_L: [[f32; 2]; 6] = [
    [-0.6, -1.0],
    [-0.2, -1.0],
    [-0.2, 0.6],
    [0.6, 0.6],
    [0.6, 1.0],
    [-0.6, 1.0],
];

/// A thick letter L, off the middle of its picture.
pub fn letter(ink: Rgba<u8>, paper: Rgba<u8>) -> RgbaImage {
    RgbaImage::from_fn(300, 200, |x, y| {
        let is_in_box = (30..90).contains(&x) && (50..150).contains(&y);
        if is_in_box && (x < 50 || y >= 130) {
            ink
        } else {
            paper
        }
    })
}

fn distance_to_outline(point: Vec2) -> f32 {
    let corners = CORNERS_OF_L.map(Vec2::from);
    let edges = (0..6).map(|index| [corners[index], corners[(index + 1) % 6]]);
    let distances = edges.map(|[a, b]| point.distance(point.clamp(a.min(b), a.max(b))));
    distances.fold(f32::INFINITY, f32::min)
}

#[test]
fn a_logo_gets_a_star_on_each_corner_and_the_rest_along_its_outline_on_any_paper() {
    let black = Rgba([0, 0, 0, 255]);
    let white = Rgba([255; 4]);
    let clear = Rgba([0; 4]);
    for (ink, paper) in [(black, white), (white, black), (black, clear), (RED, white)] {
        let stars = trace(&letter(ink, paper), 40, &Progress::default()).unwrap();
        assert_eq!(stars.len(), 40);
        for corner in CORNERS_OF_L.map(Vec2::from) {
            assert!(
                stars.iter().any(|star| star.at.distance(corner) < 0.03),
                "{corner}"
            );
        }
        for star in &stars {
            assert!(distance_to_outline(star.at) < 0.03, "{}", star.at);
            let others = stars.iter().filter(|other| other.at != star.at);
            let gap = others
                .map(|other| other.at.distance(star.at))
                .fold(9.0, f32::min);
            // The outline is 6.4 long, so even gaps would be 0.16.
            assert!((0.1..0.22).contains(&gap), "{gap}");
            assert_eq!(star.rgb[0] > star.rgb[2], ink == RED);
        }
    }
}

#[test]
fn any_number_of_stars_is_given_exactly_or_refused() {
    let progress = Progress::default();
    for count in [1, 2, 7, 500, 20_000] {
        let stars = trace(&letter(RED, Rgba([0; 4])), count, &progress).unwrap();
        assert_eq!(stars.len(), count);
    }
    let hairline = RgbaImage::from_fn(2_000, 3, |_, y| if y == 1 { RED } else { Rgba([0; 4]) });
    let refusal = trace(&hairline, 5_000, &progress).unwrap_err();
    assert!(refusal.to_string().contains("room for 1,024 stars"));
    let refusal = trace(&RgbaImage::from_pixel(9, 9, RED), 10, &progress).unwrap_err();
    assert!(refusal.to_string().contains("nothing to trace"));
}

#[test]
fn new_traces_a_logo_upright_and_unmirrored_in_the_packs_own_sky() {
    let pack = solar_system();
    let logo = pack.root().join("logo.png");
    letter(RED, Rgba([255; 4])).save(&logo).unwrap();
    let path = pack.path("celestials/constellation/logo");
    let out = "assets/demo/stellarview/celestials/constellation/logo.json";
    let words = format!("new constellation -o {out} --from-picture logo.png --stars 30");
    pack.0.run(&words).exits(0);
    assert_clean(&path);

    let player = Observer::Dimension(Id::new("demo", "home"));
    let midnight = in_game(&pack)
        .sky
        .frame(&player, &Moment::at(MIDNIGHT))
        .unwrap();
    let to_midnight =
        (midnight.world_from_space() * in_game(&pack).world_from_space().transpose()).as_mat3();

    // A player who faces south has west on their right.
    let forward = Vec3::new(0.0, 50_f32.to_radians().sin(), 50_f32.to_radians().cos());
    let down = forward.cross(Vec3::NEG_X);
    let stars = directions_of(&pack, "constellation/logo");
    assert_eq!(stars.len(), 30);
    assert!(down.y < 0.0);
    for star in stars.into_iter().map(|star| to_midnight * star) {
        let at = Vec2::new(-star.x, star.dot(down)) / star.dot(forward) / 20_f32.to_radians().tan();
        assert!(distance_to_outline(at) < 0.04, "{at}");
    }
}

#[test]
fn far_from_the_sun_the_form_adds_a_star_beside_the_selected_one() {
    let pack = solar_system();
    let path = put_constellation(&pack, "a", None);
    let mut window = Window::opening(&[&path]);
    window.click("Add constellation star");
    fs::write(&path, window.text()).unwrap();

    let stars = directions_of(&pack, "constellation/a");
    assert!((2.0..5.0).contains(&degrees_between(stars[3], stars[0])));
}
