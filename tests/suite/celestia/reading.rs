//! Files against what Celestia's own code makes of them.

use std::fs;
use std::path::Path;

use starwright::base::progress::Progress;
use starwright::base::syntax::Severity;
use starwright::formats::celestia::{CmsModel, PRESETS};

use super::mesh::NoiseTable;
use super::{asteroid, read, source};
use crate::support::{case, shared_path};

fn rows(path: &Path) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_path(path).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn floats(cells: &[String]) -> Vec<f32> {
    cells.iter().map(|cell| cell.parse().unwrap()).collect()
}

fn values(model: CmsModel) -> Vec<f32> {
    let numbers = [
        model.feature_height,
        model.octaves,
        model.slices,
        model.rings,
    ];
    [&model.size[..], &model.noise_offset, &numbers].concat()
}

#[test]
fn meshes_match_celestias() {
    let noise = NoiseTable::reference().noise();
    let names = [
        "below_minimum",
        "fractional",
        "negative_size",
        "octaves0",
        "octaves1",
        "octaves3_negative_offset",
        "octaves9",
    ];
    for name in names {
        let path = case(&format!("celestia/written/{name}.cms"));
        let model = asteroid(fs::read(&path).unwrap()).model;
        let mesh = model.mesh(&noise, &Progress::default()).unwrap();
        let expected = rows(&path.with_extension("csv"));
        assert_eq!(mesh.positions.len(), expected.len(), "{name}");
        for (index, row) in expected.iter().enumerate() {
            let found = [
                &mesh.positions[index][..],
                &mesh.normals[index],
                &mesh.uv(index),
            ]
            .concat();
            let tolerances = [2e-5, 2e-5, 2e-5, 1e-4, 1e-4, 1e-4, 1e-6, 1e-6];
            for ((found, expected), tolerance) in found.iter().zip(floats(row)).zip(tolerances) {
                assert!(
                    (found - expected).abs() <= tolerance,
                    "{name}, vertex {index}"
                );
            }
        }
    }
}

#[test]
fn odd_syntax_reads_as_in_celestia_and_a_hang_is_an_error() {
    let cases = rows(&case("celestia/written/syntax/expected.csv"));
    assert_eq!(cases.len(), 35);
    for row in cases {
        let name = &row[0];
        let text = fs::read(case(&format!("celestia/written/syntax/{name}"))).unwrap();
        let (asteroid, problems) = read(&source(text));
        let has_error = problems
            .iter()
            .any(|problem| problem.severity == Severity::Error);
        assert_eq!(has_error, row[1] != "ok", "{name}: {problems:?}");
        if !has_error {
            assert_eq!(
                values(asteroid.unwrap().model),
                floats(&row[2..12]),
                "{name}"
            );
        }
        if !row[12].is_empty() {
            let names_the_version = problems
                .iter()
                .any(|problem| problem.message.contains("1.6"));
            assert!(names_the_version, "{name}: {problems:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn celestias_own_models_read_and_have_a_mesh() {
    let folder = shared_path("celestia/public");
    let cases = rows(&folder.join("expected.csv"));
    assert_eq!(cases.len(), 13);
    for row in cases {
        let bytes = fs::read(folder.join(&row[0])).unwrap();
        let source = source(&bytes);
        let (asteroid, problems) = read(&source);
        let asteroid = asteroid.unwrap();
        assert!(
            problems
                .iter()
                .all(|problem| problem.severity < Severity::Error)
        );
        assert_eq!(values(asteroid.model), floats(&row[1..]), "{}", row[0]);
        assert!(
            asteroid
                .recipe()
                .mesh(&Progress::default())
                .unwrap()
                .triangle_count()
                > 0
        );
    }
}

#[test]
fn presets_have_no_problems() {
    for preset in PRESETS {
        assert_eq!(read(&source(preset.text)).1, [], "{}", preset.name);
    }
}
