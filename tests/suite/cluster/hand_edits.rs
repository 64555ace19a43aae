//! A hand edit changes nothing else.

use proptest::prelude::*;
use serde_json::json;
use starwright::base::progress::Progress;
use starwright::formats::cluster::document::editing;
use starwright::formats::cluster::routes::Routes;
use starwright::formats::cluster::{Edition, Faction, Position};

use super::{cluster_of, contents, edited, export, read_at, revised, star_total, text};
use crate::support::seeded;

#[derive(Clone, Debug)]
enum HandEdit {
    Move,
    Add,
    Delete,
    AddStar,
    Rename,
}

fn hand_edits() -> impl Strategy<Value = Vec<(HandEdit, usize, usize, f64)>> {
    use HandEdit::*;
    let edit = proptest::sample::select(vec![Move, Add, Delete, AddStar, Rename]);
    let gap = prop_oneof![Just(0.0), Just(1.0), Just(0.25), Just(40.0)];
    proptest::collection::vec((edit, 0..100_usize, 0..100_usize, gap), 1..6)
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Each edit lands on, or right beside, another system, or takes that system's name.
    #[test]
    fn no_edit_changes_another_system_a_home_or_the_dust(
        seed in 0..1000_u32, version in 1..=2_u32, edits in hand_edits()
    ) {
        let dust = json!({"dust_cloud_types": [{
            "rgb": {"red": 1, "green": 2, "blue": 3}, "weight": 1,
            "min_size": 1, "max_size": 2, "min_brightness": 9, "max_brightness": 9,
        }]});
        let mut document = text(json!({
            "version": version, "seed": seed, "players": 5, "home_rule": "balanced",
            "dust_cloud_info": dust,
        }));
        for (edit, index, other, gap) in edits {
            let before = cluster_of(&document);
            let mut expected = contents(&before);
            let index = index % expected.len();
            let other = before.systems[other % expected.len()].clone();
            let place = Position::new(other.position.x + gap, other.position.y, other.position.z);
            match edit {
                HandEdit::Move => {
                    document = edited(&document, index, |lock| lock.position = place);
                    expected[index].0.position = place;
                }
                HandEdit::Add => {
                    document = revised(&document, |root, cluster| {
                        editing::add_system(root, cluster.new_system(place))
                    });
                    expected.extend(contents(&cluster_of(&document)).pop());
                    prop_assert_eq!(expected.last().unwrap().0.position, place);
                }
                HandEdit::Delete => {
                    let origin = expected.remove(index).0.origin;
                    document = revised(&document, |root, cluster| {
                        editing::delete_system(root, cluster, origin)
                    });
                }
                HandEdit::AddStar if expected[index].1.len() < 4 => {
                    expected[index].0.star_count += 1;
                    expected[index].1.push(before.home_star());
                    let stars = Some(expected[index].1.clone());
                    document = edited(&document, index, |lock| lock.stars = stars);
                }
                HandEdit::Rename => {
                    document = edited(&document, index, |lock| lock.name.clone_from(&other.name));
                    expected[index].0.name = other.name;
                }
                HandEdit::AddStar => {}
            }
            let after = cluster_of(&document);
            prop_assert_eq!(contents(&after), expected);
            prop_assert_eq!(after.dust(), before.dust());
        }
    }
}

fn warnings(document: &str) -> String {
    let warnings = read_at(document, None).0.warnings(&cluster_of(document));
    let messages: Vec<_> = warnings.into_iter().map(|found| found.message).collect();
    messages.join("\n")
}

#[test]
fn forty_stars_can_lie_thirty_light_years_across() {
    let document = text(json!({"version": 2, "stars": 40, "radius_ly": 15, "homes": 0}));
    let cluster = cluster_of(&document);
    assert_eq!(star_total(&cluster), 40);
    assert_eq!(Edition::for_party(&cluster).radius_ly(), 15);
    let mut systems = cluster.systems.iter();
    assert!(systems.any(|system| system.position.distance_ly(Position::ORIGIN) > 12.0));
    assert_eq!(warnings(&document), "");
}

#[test]
fn a_size_past_a_limit_is_refused_by_name() {
    for (keys, cause) in [
        (json!({"stars": 40_001, "radius_ly": 200}), "40000"),
        (
            json!({"stars": 109, "radius_ly": 3}),
            "the limit is 108 stars",
        ),
        (json!({"radius_ly": 201}), "limit of the radius is 200"),
        (json!({"players": 50, "jump_range_ly": 51}), "is 50 ly"),
    ] {
        let document = text(keys).replace("\"version\": 1", "\"version\": 2");
        let fault = read_at(&document, None).0.fault.unwrap();
        assert!(fault.contains(cause), "{fault}");
    }
    for radius in 1..=4_usize {
        let stars = 4 * radius.pow(3);
        let full = text(json!({"version": 2, "stars": stars, "radius_ly": radius}));
        assert_eq!(star_total(&cluster_of(&full)), stars);
    }
}

#[test]
fn a_deleted_home_and_a_name_used_twice_are_reported() {
    let plain = text(json!({"version": 2}));
    let cluster = cluster_of(&plain);
    let origin = cluster.systems[cluster.homes()[2].system].origin;
    let deleted = revised(&plain, |root, cluster| {
        editing::delete_system(root, cluster, origin)
    });
    assert!(warnings(&deleted).starts_with("Player 3 has no home"));

    let twice = edited(&plain, 0, |lock| {
        lock.name = cluster.systems[1].name.to_uppercase()
    });
    assert!(warnings(&twice).contains("is the name of two systems"));
}

#[test]
fn a_route_by_hand_follows_its_systems_and_goes_with_them() {
    let routes_of = |document: &str| {
        let cluster = cluster_of(document);
        Routes::new(&Edition::for_game_master(&cluster), &Progress::default()).unwrap()
    };
    let mut document = text(json!({"jump_range_ly": 5}));
    let plain = routes_of(&document);
    let near = plain.neighbours(0)[0].system;
    let far = (1..).find(|&to| plain.jumps_from(0).all(|end| end != to));
    let far = far.unwrap();
    for (to, is_open) in [(near, false), (far, true)] {
        document = revised(&document, |root, cluster| {
            editing::set_route(root, cluster, [0, to], is_open)
        });
    }
    document = edited(&document, 0, |lock| lock.position.z = 0.5);

    let routes = routes_of(&document);
    assert!(routes.lanes.contains(&[0, far]) && !routes.lanes.contains(&[0, near]));
    assert_eq!(routes.shortest(far, 0).unwrap().stops, [far, 0]);
    assert!(routes.shortest(0, near).unwrap().stops.len() > 2);
    let neighbours = routes.neighbours(0);
    assert!(neighbours.is_sorted_by_key(|neighbour| neighbour.distance_ly));
    assert!(neighbours.iter().all(|neighbour| neighbour.system != near));

    let deleted = revised(&document, |root, cluster| {
        editing::delete_system(root, cluster, Position::ORIGIN)
    });
    assert_eq!(cluster_of(&deleted).design.routes, []);
}

#[test]
fn a_factions_systems_follow_its_name() {
    let league = |name: &str| Some(Faction::beside(&[], name.into()));
    let mut document = revised(&text(json!({})), |root, _| {
        editing::set_faction(root, None, league("League"))
    });
    document = edited(&document, 0, |lock| lock.faction = "League".into());
    document = revised(&document, |root, _| {
        editing::set_faction(root, Some("League"), league("Union"))
    });
    let table = export(&document, "csv", Some(1));
    assert!(table.starts_with("name,x,y,z,home,faction\n") && table.contains(",0,0,0,,Union\n"));

    document = revised(&document, |root, _| {
        editing::set_faction(root, Some("Union"), None)
    });
    assert_eq!(cluster_of(&document).design.factions, []);
}

#[test]
fn fractions_and_planets_names_reach_the_exports() {
    let plain = text(json!({}));
    let home = cluster_of(&plain).homes()[0].system;
    let document = edited(&plain, home, |lock| {
        lock.position = Position::new(-1.25, 0.0, 9.5);
        super::star_a(lock).orbits[2].as_mut().unwrap().name = "Éden".into();
    });
    assert!(export(&document, "csv", None).contains(",-1.25,0,9.5,"));
    assert!(export(&document, "json", None).contains(r#""x":-1.25,"y":0,"z":9.5"#));
    let planets = export(&document, "planets-csv", Some(1));
    assert!(planets.starts_with('\u{feff}') && planets.contains(",A,3,earth_like,25,Éden\n"));
    let add_on = super::bundle(&document, "addon", None);
    assert!(String::from_utf8_lossy(super::file_ending(&add_on, ".ssc")).contains("\"Éden\" \""));
    // Three quarters of a light year, beyond the whole one before it.
    assert!(export(&document, "pack", None).contains(r#""km":7095547854435.0"#));
}
