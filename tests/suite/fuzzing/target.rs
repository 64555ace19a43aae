//! What must hold for any input: nothing panics, every problem has a place, every fix can be made,
//! and a document without errors gives a finite picture and well-formed exports.
//!
//! The first line of an input is a command, and the rest is a file:
//!
//! ```text
//! rock.cms glb --dimensions 3x2x1
//! SphereDisplacementMesh { Octaves 3 }
//! ```
//!
//! The command names the file, then `check`, `render`, `upgrade` or a format, and then any flags.
//! This module uses nothing else of the suite, so that a fuzzer can include it by its path.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use starwright::base::progress::{Outcome, Progress};
use starwright::base::scene::{DomeFigure, Frustum, Picture};
use starwright::base::syntax::{Change, Dialect, Edit, Fix, Severity, Source};
use starwright::base::writers::{MemorySink, Texture};
use starwright::formats::celestia::Asteroid;
use starwright::formats::celestia::surface::Resolution;
use starwright::formats::cluster::document::{ClusterDocument, editing, import_systems};
use starwright::formats::cluster::table;
use starwright::formats::links::{FileStore, FileVersion, Files, Links};
use starwright::formats::stellar_view::art::TextureRecipe;
use starwright::formats::stellar_view::field::StarField;
use starwright::kinds;
use starwright::workspace::{
    AnyKind, AnyModel, AnyOptions, Finding, Library, Reading, Request, Survey, Tabs, disk,
};

/// Larger documents are only read, since their size would make each run slow and show nothing new.
const MOST_FIELD_POINTS: u64 = 12_000;
const MOST_CLUSTER_STARS: usize = 300;
/// An asteroid is made smaller instead.
const MOST_SLICES: u32 = 32;
const MOST_BODIES: u32 = 3;

/// Tables are imported into this.
const EMPTY_CLUSTER: &str = r#"{"format": "starwright-cluster", "version": 2, "seed": 1}"#;

/// Returns whether it got as far as the picture or the export that the command asks for.
pub fn run(input: &[u8]) -> bool {
    let Some(input) = Input::parse(input) else {
        return false;
    };
    match input.file.extension().and_then(|ending| ending.to_str()) {
        Some("csv") => return import_table(&input),
        Some("recipe") => paint_recipe(input.content),
        Some("zip") => survey_zip(input.content),
        Some("unsaved") => find_unsaved_work(input.content),
        _ => return use_document(&input),
    }
    false
}

#[derive(Clone)]
struct Input<'a> {
    file: &'a Path,
    output: &'a str,
    flags: Vec<&'a str>,
    content: &'a [u8],
    /// Whether the input itself spells a number that is not finite, which may then be quoted.
    spells_non_finite: bool,
}

impl<'a> Input<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let line_end = bytes.iter().position(|&byte| byte == b'\n')?;
        let mut words = str::from_utf8(&bytes[..line_end]).ok()?.split(' ');
        let file = Path::new(words.next()?);
        if !is_beneath(file) {
            return None;
        }
        Some(Self {
            file,
            output: words.next()?,
            flags: words.collect(),
            content: &bytes[line_end + 1..],
            spells_non_finite: non_finite_word(&String::from_utf8_lossy(bytes)).is_some(),
        })
    }

    fn options(&self, kind: &dyn AnyKind) -> Option<AnyOptions> {
        if self.flags.is_empty() {
            return Some(kind.default_options());
        }
        let command = kind.add_flags(clap::Command::new("starwright").no_binary_name(true));
        let matches = command.try_get_matches_from(&self.flags).ok()?;
        kind.options_from(&matches).ok()
    }

    #[track_caller]
    fn assert_finite_in(&self, text: &str) {
        if !self.spells_non_finite {
            assert_eq!(non_finite_word(text), None);
        }
    }
}

fn is_beneath(relative: &Path) -> bool {
    let mut parts = relative.components();
    parts.all(|part| matches!(part, Component::Normal(_)))
}

/// The first line that has such a word.
fn non_finite_word(text: &str) -> Option<&str> {
    if !text.contains("NaN") && !text.contains("inf") {
        return None;
    }
    text.lines().find(|line| {
        // A long key may be cut short as `star_inf…`.
        let mut words = line.split(|letter: char| !letter.is_alphabetic() && letter != '…');
        words.any(|word| word == "NaN" || word == "inf")
    })
}

/// A pack with every kind of body, and some files to link to. They are in memory, so that no path
/// that an input makes up leads to the disk.
#[derive(Clone)]
struct MemoryFolder(HashMap<PathBuf, Arc<Source>>);

fn folder_root() -> PathBuf {
    disk::absolute(Path::new("/starwright-fuzzing"))
}

static USUAL_FOLDER: LazyLock<MemoryFolder> = LazyLock::new(|| {
    let pack = cases_folder().join("stellar-view/sky/pack");
    let mut folder = MemoryFolder(HashMap::new());
    for (name, content) in files_beneath(&pack) {
        folder.put(Path::new(&name), &content);
    }
    for (name, file) in [
        ("stars.json", "stellarview/effects/star_info/mix.json"),
        ("dust.json", "stellarview/effects/dust_cloud_info/mix.json"),
        ("map.png", "textures/sky/ball.png"),
    ] {
        let content = std::fs::read(pack.join("assets/orrery").join(file)).unwrap();
        folder.put(Path::new(name), &content);
    }
    folder.put(Path::new("rock.cms"), b"SphereDisplacementMesh {}");
    folder
});

/// Another crate that includes this file says where the checkout is.
pub fn cases_folder() -> PathBuf {
    let checkout = option_env!("STARWRIGHT_CHECKOUT").unwrap_or(env!("CARGO_MANIFEST_DIR"));
    Path::new(checkout).join("tests/cases")
}

/// The relative path and the content of each, in order.
pub fn files_beneath(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = starwright::formats::resource_pack::ids::relative(&path, folder).unwrap();
            files.push((name, std::fs::read(path).unwrap()));
        }
    }
    files
}

impl MemoryFolder {
    fn put(&mut self, file: &Path, content: &[u8]) -> Arc<Source> {
        let path = folder_root().join(file);
        let source = Arc::new(Source::new(content, Some(&path)));
        self.0.insert(path, source.clone());
        source
    }

    fn links(self, file: &Path) -> Links {
        let tabs = Tabs {
            sources: self.0.clone(),
            ..Tabs::default()
        };
        let library = Library::default().with_tabs(tabs, None);
        Links {
            files: Files::new(Arc::new(self), Arc::default()),
            ..library.links(Some(&folder_root().join(file)))
        }
    }
}

impl FileStore for MemoryFolder {
    fn version(&self, path: &Path) -> FileVersion {
        match self.0.get(path) {
            Some(source) => FileVersion::Open(Arc::downgrade(source)),
            None => FileVersion::Missing,
        }
    }

    fn read_source(&self, path: &Path) -> io::Result<Arc<Source>> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.clone())
    }

    fn read_texture(&self, path: &Path) -> io::Result<Texture> {
        Texture::from_file(self.read_source(path)?.stored().to_vec())
    }

    fn note_linked(&self, _path: &Path) {}
}

fn use_document(input: &Input) -> bool {
    let mut folder = USUAL_FOLDER.clone();
    let source = folder.put(input.file, input.content);
    let links = folder.links(input.file);
    let reading = Reading::of(kinds::all(), &source, &links, None);
    let model = match small_model(&reading) {
        Some(model) if input.output != "check" => model,
        _ => {
            check_problems(input, &source, &reading);
            return false;
        }
    };
    let reading = reading.examined(&Progress::default());
    check_problems(input, &source, &reading);

    // The window shows a picture of a document with errors too.
    if reading.worst() == Some(Severity::Error) && input.output != "render" {
        return false;
    }
    let kind = reading.kind.unwrap();
    if input.output == "upgrade"
        && let Some(cluster) = model.downcast_ref()
    {
        check_upgrade(cluster, &source, &links);
        return true;
    }
    match make_output(input, kind, &model, &links) {
        Some(Ok(())) => return true,
        Some(Err(failure)) => input.assert_finite_in(&failure.to_string()),
        None => {}
    }
    false
}

/// `None` if the kind has no such format or flags.
fn make_output(
    input: &Input,
    kind: &dyn AnyKind,
    model: &AnyModel,
    links: &Links,
) -> Option<Outcome<()>> {
    let request = Request {
        options: &input.options(kind)?,
        links,
        progress: &Progress::default(),
        name: "fuzzed",
    };
    if input.output == "render" {
        let picture = kind.picture_within(model, &request, 64);
        return Some(picture.map(|picture| check_picture(input, &picture)));
    }
    let mut formats = kind.about().formats.iter();
    let format = formats.find(|format| format.name == input.output)?;
    let mut sink = MemorySink::default();
    let outcome = kind.export(model, format, &request, &mut sink);
    Some(outcome.map(|()| check_export(input, &sink)))
}

fn small_model(reading: &Reading) -> Option<AnyModel> {
    let (model, _) = reading.model.as_ref()?;
    if let Some(asteroid) = model.downcast_ref::<Asteroid>() {
        let coarse = asteroid.recipe().coarsened(MOST_SLICES);
        let mut small = asteroid.clone();
        small.model = coarse.model;
        small.landforms = coarse.landforms;
        small.notes.triangles = coarse.triangles;
        small.notes.resolution = Resolution::Lowest;
        small.notes.family = small.notes.family.min(MOST_BODIES);
        return Some(Arc::new(small));
    }

    let is_large = if let Some(field) = model.downcast_ref::<StarField>() {
        field.totals.points() > MOST_FIELD_POINTS
    } else if let Some(cluster) = model.downcast_ref::<ClusterDocument>() {
        cluster.design.size.stars > MOST_CLUSTER_STARS
    } else {
        false
    };
    (!is_large).then(|| model.clone())
}

fn check_problems(input: &Input, source: &Source, reading: &Reading) {
    assert!(source.root().is_some() || !reading.problems.is_empty());
    for problem in reading.problems.iter() {
        assert!(problem.span.end <= source.text().len(), "{problem:?}");
        let excerpt = Finding::of(problem, source).excerpt;
        assert!(excerpt.is_none_or(|excerpt| excerpt.text.get(excerpt.marked).is_some()));
        input.assert_finite_in(&problem.message);

        let Some(Fix::Command(command)) = &problem.fix else {
            continue;
        };
        for change in &command.changes {
            if let Change::Edit(edits) = change {
                let fixed = edited(source, edits);
                let stays_readable = fixed.root().is_some() || source.root().is_none();
                assert!(stays_readable, "{problem:?}");
            }
        }
    }
}

#[track_caller]
fn edited(source: &Source, edits: &[Edit]) -> Source {
    match source.edited(edits) {
        Ok(edited) => edited,
        Err(error) => panic!("{error}: {edits:?}"),
    }
}

#[track_caller]
fn read_without_errors(source: &Source, links: &Links) -> Reading {
    let reading = Reading::of(kinds::all(), source, links, None);
    let mut problems = reading.problems.iter();
    let error = problems.find(|problem| problem.severity == Severity::Error);
    assert_eq!(error.map(|error| &error.message), None);
    reading
}

fn check_picture(input: &Input, picture: &Picture) {
    let camera = picture.camera;
    assert!(camera.view().is_finite(), "{camera:?}");
    assert!(camera.projection(1.0).is_finite(), "{camera:?}");
    for shape in picture.annotations(Vec2::new(800.0, 600.0), &[]) {
        input.assert_finite_in(&format!("{shape:?}"));
    }

    let scene = &picture.scene;
    for line in scene.lines.iter() {
        assert!(line.from.is_finite() && line.to.is_finite(), "{line:?}");
    }
    if let Some(body) = &scene.body {
        for &vector in body.mesh.positions().iter().chain(body.mesh.normals()) {
            assert!(Vec3::from(vector).is_finite(), "{vector:?}");
        }
    }
    // A swarm works out its quads only when it is drawn.
    for draw in scene.dome.iter().flat_map(|dome| &dome.draws) {
        if let DomeFigure::Swarm(swarm) = &draw.figure {
            let sample = (0..swarm.count()).step_by(1 + swarm.count() / 100);
            swarm.append_quads(sample, &Frustum::EVERYWHERE, &mut Vec::new());
        }
    }
}

/// Reads each file back, with other people's readers where there are any.
fn check_export(input: &Input, sink: &MemorySink) {
    for (name, content) in &sink.0 {
        assert!(is_beneath(Path::new(name)), "{name}");
        let extension = name.rsplit('.').next().unwrap();
        match extension {
            "png" | "jpg" => _ = Texture::from_file(content.clone()).unwrap(),
            "pdf" => assert!(content.trim_ascii_end().ends_with(b"%%EOF")),
            "glb" => _ = gltf::Gltf::from_slice(content).unwrap(),
            "stl" => {
                for triangle in stl_io::create_stl_reader(&mut io::Cursor::new(content)).unwrap() {
                    input.assert_finite_in(&format!("{:?}", triangle.unwrap()));
                }
            }
            // The game itself gives some stars no finite position.
            "csv" if name == "points.csv" => assert_rectangular(content),
            "cmod" if content.starts_with(b"#celmodel_binary") => {}
            "cms" => {
                let source = Source::in_dialect(&content[..], Dialect::Celestia);
                read_without_errors(&source, &Library::default().links(None));
            }
            _ => check_text_file(input, extension, str::from_utf8(content).unwrap()),
        }
    }
}

fn check_text_file(input: &Input, extension: &str, text: &str) {
    input.assert_finite_in(text);
    match extension {
        "svg" => _ = roxmltree::Document::parse(text).unwrap(),
        "csv" => assert_rectangular(text.as_bytes()),
        "json" | "mcmeta" => {
            serde_json::from_str::<serde_json::Value>(text).unwrap();
            if input.output == "pack" {
                let source = Source::in_dialect(text.as_bytes(), Dialect::Json);
                read_without_errors(&source, &Library::default().links(None));
            }
        }
        _ => {}
    }
}

fn assert_rectangular(table: &[u8]) {
    for row in csv::Reader::from_reader(table).records() {
        row.unwrap();
    }
}

/// The newest version of the format must give the same systems.
fn check_upgrade(document: &ClusterDocument, source: &Source, links: &Links) {
    let upgraded = edited(source, &editing::upgrade(source.root().unwrap()));
    let (model, _) = read_without_errors(&upgraded, links).model.unwrap();
    let [before, after] = [document, model.downcast_ref().unwrap()].map(|document| {
        let cluster = document.generate(&Progress::default()).ok()?;
        let systems = cluster.systems.iter();
        let mut locks: Vec<_> = systems.map(|system| cluster.to_lock(system)).collect();
        locks.sort_by_cached_key(|lock| format!("{:?}", lock.position));
        let contents = locks
            .into_iter()
            .map(|lock| (lock.name, lock.position, lock.home, lock.stars));
        Some(Vec::from_iter(contents))
    });
    assert!(before == after, "the upgrade changed the cluster");
}

/// A table that is accepted must become a cluster without errors.
fn import_table(input: &Input) -> bool {
    let Ok(systems) = table::read(input.content) else {
        return false;
    };
    let empty = Source::new(EMPTY_CLUSTER.as_bytes(), None);
    let imported = edited(&empty, &import_systems(empty.root().unwrap(), systems));
    read_without_errors(&imported, &Library::default().links(None));
    use_document(&Input {
        file: Path::new("imported.json"),
        content: imported.text(),
        ..input.clone()
    })
}

/// The recipe that a picture carries in its PNG file.
fn paint_recipe(json: &[u8]) {
    let source = Source::in_dialect(json, Dialect::Json);
    if let Some(recipe) = source.root().and_then(TextureRecipe::from_json)
        && let Err(failure) = recipe.files()
    {
        // Only an asteroid's model, which the recipe carries as text, can be unfit to paint.
        assert!(recipe.model.is_some(), "{failure}");
    }
}

fn survey_zip(zip: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.zip");
    std::fs::write(&path, zip).unwrap();
    Survey::of(
        kinds::all(),
        &Library::default(),
        &path,
        &Progress::default(),
    )
    .unwrap();
}

fn find_unsaved_work(record: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("recovery/0");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("1.unsaved"), record).unwrap();
    for offered in disk::abandoned_work(home.path()) {
        for file in &offered.work.files {
            assert!(memchr::memmem::find(record, &file.text).is_some());
        }
    }
}
