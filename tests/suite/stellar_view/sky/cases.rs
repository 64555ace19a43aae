//! Skies that were recorded from the mod's own renderers and shaders. `tests/cases` has those of a
//! pack made for this project, and `../shared` has them too, with those of the mod's own pack.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use glam::Vec3;
use starwright::base::progress::Progress;
use starwright::base::scene::{DomeFigure, Frustum};
use starwright::formats::resource_pack::ids::Id;
use starwright::formats::stellar_view::sky::{
    DimensionType, DomeOptions, Moment, Observer, SkyFrame,
};
use starwright::workspace::Library;

use super::load;
use crate::support::{Scratch, case, mean_difference, run_in, shared_path};

type Row = HashMap<String, String>;

fn table(path: &Path) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(path).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// One row of `cases.csv`.
struct Case {
    folder: PathBuf,
    row: Row,
}

fn cases_in(folder: &Path) -> Vec<Case> {
    let rows = table(&folder.join("cases.csv")).into_iter();
    let cases = rows.map(|row| Case {
        folder: folder.to_owned(),
        row,
    });
    cases.collect()
}

fn own_cases() -> Vec<Case> {
    cases_in(&case("stellar-view/sky"))
}

fn mods_cases() -> Vec<Case> {
    let mut cases = cases_in(&shared_path("stellar-view/sky"));
    cases.retain(|case| case.row["packs"] != "pack");
    cases
}

impl Case {
    fn name(&self) -> &str {
        &self.row["case"]
    }

    /// Topmost first.
    fn packs(&self) -> Vec<PathBuf> {
        let mut packs = Vec::new();
        if self.row["packs"].contains("pack") {
            packs.push(self.folder.join("pack"));
        }
        if self.row["packs"].contains("mod") {
            packs.push(shared_path("stellar-view/public/pack"));
            packs.push(self.folder.join("stand-ins"));
        }
        packs
    }

    fn run(&self, task: &str, out: &Path, more: &[String]) {
        let packs = self.packs();
        let mut words: Vec<OsString> = vec![task.into(), packs[0].clone().into()];
        words.extend(["-o".into(), out.into()]);
        for pack in &packs[1..] {
            words.extend(["--with".into(), pack.into()]);
        }
        for column in ["dimension", "effects", "fixed_time", "tick", "player_z"] {
            if !self.row[column].is_empty() {
                words.push(format!("--{}", column.replace('_', "-")).into());
                words.push(self.row[column].clone().into());
            }
        }
        words.extend(more.iter().map(OsString::from));
        let ran = run_in(out.parent().unwrap(), words).exits(0);
        assert_eq!(
            ran.stderr
                .lines()
                .find(|line| line.starts_with("warning: ")),
            None
        );
    }

    fn frame(&self) -> SkyFrame {
        let sky = load(&Library::new(self.packs()).links(None), None);
        let moment = Moment {
            tick: self.row["tick"].parse().unwrap(),
            player_z: number(&self.row, "player_z"),
            dimension_type: Some(DimensionType {
                effects: self.row["effects"].parse().unwrap(),
                fixed_time: self.row["fixed_time"].parse().ok(),
            }),
        };
        let observer = Observer::Dimension(Id::parse(&self.row["dimension"]).unwrap());
        sky.frame(&observer, &moment).unwrap()
    }

    fn check_draws(&self) {
        let scratch = Scratch::new();
        self.run("export", &scratch.path("sky.csv"), &[]);
        let ours = table(&scratch.path("sky.csv"));
        let theirs = table(&self.folder.join(format!("quads/{}.csv", self.name())));
        for (our_row, their_row) in ours.iter().zip(&theirs) {
            assert_eq!(our_row.len(), their_row.len());
            for column in their_row.keys() {
                assert!(
                    agrees(column, &our_row[column], &their_row[column]),
                    "{}, {column}:\n{our_row:?}\n{their_row:?}",
                    self.name()
                );
            }
        }
        assert_eq!(ours.len(), theirs.len(), "{}", self.name());
    }

    fn check_turn_and_light(&self) {
        if self.row["light"].is_empty() {
            return;
        }
        let frame = self.frame();
        assert!((f64::from(frame.light()) - number(&self.row, "light")).abs() < 1e-3);
        assert!((f64::from(frame.lensing()) - number(&self.row, "lensing")).abs() < 1e-3);
        for row in 0..3 {
            for column in 0..3 {
                let theirs = number(&self.row, &format!("turn_{}{}", row + 1, column + 1));
                let ours = frame.world_from_space().row(row)[column];
                assert!((ours - theirs).abs() < 1e-4, "{}", self.name());
            }
        }
    }

    /// Returns how many points were compared.
    fn check_points(&self) -> usize {
        let path = self.folder.join(format!("points/{}.csv", self.name()));
        if !path.exists() {
            return 0;
        }
        let mut frame = self.frame();
        let dome = frame
            .dome(&DomeOptions::default(), &Progress::default())
            .unwrap();
        let after_backdrop = &dome.draws[dome.draws.len() - frame.draws.len()..];
        let rows = table(&path);
        for row in &rows {
            let draw = &after_backdrop[number(row, "row") as usize];
            let DomeFigure::Swarm(swarm) = &draw.figure else {
                panic!("{row:?} is no batch of points");
            };
            let index = number(row, "index") as usize;
            let mut quads = Vec::new();
            swarm.append_quads(
                (index..index + 1).step_by(1),
                &Frustum::EVERYWHERE,
                &mut quads,
            );

            let rgba = ["red", "green", "blue", "alpha"].map(|column| number(row, column) as f32);
            assert!(quads[0].rgba.abs_diff_eq(rgba.into(), 1e-3), "{row:?}");
            for (name, corner) in ["tl", "tr", "br", "bl"].into_iter().zip(quads[0].corners) {
                let theirs =
                    ["x", "y", "z"].map(|axis| number(row, &format!("{name}_{axis}")) as f32);
                let ours = (draw.transform * corner).normalize();
                assert!(ours.abs_diff_eq(Vec3::from(theirs), 1e-4), "{ours} {row:?}");
            }
        }
        rows.len()
    }

    /// Returns how many were compared.
    fn check_pictures(&self) -> usize {
        let mut pictures = table(&self.folder.join("pictures.csv"));
        pictures.retain(|picture| picture["case"] == self.name());
        for picture in &pictures {
            let scratch = Scratch::new();
            let flags = format!(
                "--yaw {} --pitch {} --fov {} --size {}x{}",
                picture["yaw"],
                picture["pitch"],
                picture["field_of_view"],
                picture["width"],
                picture["height"]
            );
            let flags = Vec::from_iter(flags.split(' ').map(str::to_owned));
            self.run("render", &scratch.path("sky.png"), &flags);

            let ours = image::open(scratch.path("sky.png")).unwrap().into_rgb8();
            let theirs = self
                .folder
                .join(format!("pictures/{}.png", picture["picture"]));
            let theirs = image::open(theirs).unwrap().into_rgb8();
            let mean = mean_difference(&ours, &theirs);
            println!("{}: {mean:.3} levels", picture["picture"]);
            assert!(mean < 1.0, "{}: {mean}", picture["picture"]);
        }
        pictures.len()
    }
}

/// Within the tolerances that the cases come with.
fn agrees(column: &str, ours: &str, theirs: &str) -> bool {
    let (Ok(our_number), Ok(their_number)) = (ours.parse::<f64>(), theirs.parse::<f64>()) else {
        return ours == theirs;
    };
    let tolerance = match column {
        "red" | "green" | "blue" | "alpha" => 1e-3,
        "half_angle" => 1e-3 * their_number,
        _ => 1e-4,
    };
    (our_number - their_number).abs() <= tolerance
}

fn check_all_but_pictures(cases: &[Case]) {
    let mut points = 0;
    for case in cases {
        case.check_draws();
        case.check_turn_and_light();
        points += case.check_points();
    }
    assert!(points > 100);
}

#[test]
fn every_kind_of_body_is_drawn_where_and_when_the_mod_draws_it() {
    check_all_but_pictures(&own_cases());
}

#[test]
#[ignore = "needs ../shared"]
fn the_mods_own_skies_are_drawn_as_it_draws_them() {
    check_all_but_pictures(&mods_cases());
}

#[test]
#[ignore = "needs OpenGL"]
fn pictures_are_within_a_level_of_the_mods_shaders() {
    let compared: usize = own_cases().iter().map(Case::check_pictures).sum();
    assert!(compared > 0);
}

#[test]
#[ignore = "needs OpenGL and ../shared"]
fn pictures_of_the_mods_own_skies_are_within_a_level_too() {
    let compared: usize = mods_cases().iter().map(Case::check_pictures).sum();
    assert!(compared > 0);
}

#[test]
#[ignore = "needs ../shared"]
fn without_the_jar_a_moon_of_earth_is_where_it_would_be_with_it() {
    let mut cases = mods_cases();
    cases.retain(|case| case.row["packs"] == "mod+pack");
    let with_jar = cases[0].frame();
    cases[0].row.insert("packs".to_owned(), "pack".to_owned());
    let without_jar = cases[0].frame();

    let [with, without] = [with_jar, without_jar].map(|frame| {
        let moon = frame.sky.find(&Id::new("orrery", "moon/second")).unwrap();
        let draw = frame.draws.iter().find(|draw| draw.body() == Some(moon));
        draw.unwrap().world_quad().unwrap()
    });
    assert_eq!(with, without);
}
