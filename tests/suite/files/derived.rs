//! What was derived from a file lasts until that file changes, and no longer.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use starwright::base::progress::{Outcome, Progress};
use starwright::base::scene::Picture;
use starwright::base::syntax::{Node, Problems, Severity};
use starwright::formats::links::Links;
use starwright::formats::resource_pack::ids::{Category, Id};
use starwright::kinds::stellar_view::star_field;
use starwright::workspace::{About, AnyKind, Kind, Kinds, Library, Request, Survey};

use super::packs::{FIELD, INFO};
use super::{STARS, field_using, set_weight, workspace};
use crate::support::{Scratch, write_zip};

/// Star fields, read as usual, with a note of each file that is read.
#[derive(Default)]
struct CountedFields(Mutex<BTreeSet<PathBuf>>);

#[derive(Default, clap::Args)]
struct NoOptions {}

impl Kind for CountedFields {
    type Model = ();
    type Options = NoOptions;

    fn about(&self) -> &'static About {
        star_field::ENTRY.kind.about()
    }

    fn read(&self, root: Node, links: &Links, problems: &mut Problems) {
        self.0.lock().unwrap().extend(links.path.clone());
        star_field::ENTRY.kind.read(root, links, problems);
    }

    fn picture(&self, _: &(), _: &Request<NoOptions>) -> Outcome<Picture> {
        unreachable!("a survey draws nothing")
    }
}

struct Surveyor {
    fields: &'static CountedFields,
    kinds: Kinds,
}

impl Surveyor {
    fn new() -> Self {
        let fields: &'static CountedFields = Box::leak(Box::default());
        let kinds = vec![fields as &dyn AnyKind].leak();
        Self { fields, kinds }
    }

    /// The fields that had to be read, and the number of warnings in the whole pack.
    fn survey(&self, library: &Library, root: &Path) -> (Vec<PathBuf>, usize) {
        let survey = Survey::of(self.kinds, library, root, &Progress::default()).unwrap();
        let read = std::mem::take(&mut *self.fields.0.lock().unwrap());
        (Vec::from_iter(read), survey.count(Severity::Warning))
    }
}

fn child_of(parent: &str) -> String {
    let parent = format!(r#"{{"parent": {{"location": "demo:star_field/{parent}"}}, "#);
    field_using("stellarview:main_sequence_distribution").replacen('{', &parent, 1)
}

#[test]
fn a_survey_examines_again_only_the_files_that_a_change_affects() {
    let scratch = Scratch::new();
    let info = scratch.write(INFO, STARS);
    let user = scratch.write(FIELD, field_using("demo:hot"));
    let bystander = field_using("stellarview:main_sequence_distribution");
    scratch.write(&FIELD.replace("disc", "other"), bystander);

    let surveyor = Surveyor::new();
    let library = Library::default();
    assert_eq!(surveyor.survey(&library, scratch.root()).0.len(), 2);

    let library = library.revalidated();
    assert_eq!(surveyor.survey(&library, scratch.root()), (vec![], 0));

    scratch.write(INFO, STARS.replace("255", "300"));
    let library = library.forgetting(&BTreeSet::from([info]));
    assert_eq!(
        surveyor.survey(&library, scratch.root()),
        (vec![user.clone()], 1)
    );

    // A change that nobody reported is found by its size and time.
    scratch.write(INFO, format!("{STARS}\n"));
    let library = library.revalidated();
    assert_eq!(surveyor.survey(&library, scratch.root()), (vec![user], 0));
}

#[test]
fn a_change_reaches_every_descendant_in_short_lines_and_long() {
    for length in [3, 100] {
        let scratch = Scratch::new();
        let top = scratch.write(
            &FIELD.replace("disc", "0"),
            field_using("stellarview:main_sequence_distribution"),
        );
        for number in 1..length {
            let file = FIELD.replace("disc", &number.to_string());
            scratch.write(&file, child_of(&(number - 1).to_string()));
        }
        let surveyor = Surveyor::new();
        let library = Library::default();
        assert_eq!(surveyor.survey(&library, scratch.root()).1, 0);

        scratch.write(&FIELD.replace("disc", "0"), child_of("absent"));
        let library = library.forgetting(&BTreeSet::from([top]));
        assert_eq!(surveyor.survey(&library, scratch.root()).1, length);
    }
}

#[test]
fn edits_saves_and_refocusing_keep_the_index_and_what_was_read_from_a_jar() {
    let scratch = Scratch::new();
    let in_jar = INFO.replace("hot", "cold");
    write_zip(
        &scratch.path("mod.jar"),
        [(in_jar.as_str(), STARS.as_bytes())],
    );
    let in_jar = scratch.path(&format!("mod.jar/{in_jar}"));
    let mut workspace = workspace();
    workspace.set_base_packs(vec![scratch.path("mod.jar")]);
    let id = workspace
        .open(&scratch.write(&format!("pack/{INFO}"), STARS))
        .unwrap();
    let before = workspace.links(id);
    let source = before.files.source(&in_jar).unwrap();

    set_weight(&mut workspace, id, 7);
    workspace.save(id).unwrap();
    workspace.reload();
    let after = workspace.links(id);
    assert!(Arc::ptr_eq(&before.packs, &after.packs));
    assert!(Arc::ptr_eq(&source, &after.files.source(&in_jar).unwrap()));
    assert_ne!(before.revision(), after.revision());

    write_zip(&scratch.path("mod.jar"), [(FIELD, &b"{}"[..])]);
    workspace.reload();
    let replaced = workspace.links(id);
    assert_eq!(
        replaced
            .packs
            .find(Category::StarInfo, &Id::new("demo", "cold")),
        None
    );
    assert_eq!(replaced.packs.count(Category::Body), 1);
}

#[test]
fn files_that_come_and_go_reach_the_index() {
    let scratch = Scratch::new();
    let field = scratch.write(FIELD, field_using("demo:hot"));
    let mut library = Library::default();
    assert_eq!(
        library.links(Some(&field)).packs.count(Category::StarInfo),
        0
    );

    let info = scratch.write(INFO, STARS);
    library = library.forgetting(&BTreeSet::from([info]));
    assert_eq!(
        library.links(Some(&field)).packs.count(Category::StarInfo),
        1
    );

    let folder = scratch.path("assets/demo/stellarview/effects");
    std::fs::remove_dir_all(&folder).unwrap();
    library = library.forgetting(&BTreeSet::from([folder]));
    assert_eq!(
        library.links(Some(&field)).packs.count(Category::StarInfo),
        0
    );
}

#[test]
fn a_derived_value_follows_its_open_document_and_no_other() {
    struct Length(usize);

    let scratch = Scratch::new();
    let mut workspace = workspace();
    let edited_path = scratch.write("edited.json", STARS);
    let other_path = scratch.write("other.json", STARS);
    let id = workspace.open(&edited_path).unwrap();
    let length = |links: &Links, path: &Path| {
        let derived = links
            .files
            .derived(path, |source| Length(source.text().len()));
        derived.unwrap()
    };
    let other = length(&workspace.links(id), &other_path);
    assert_eq!(length(&workspace.links(id), &edited_path).0, STARS.len());

    set_weight(&mut workspace, id, 7);
    assert_eq!(
        length(&workspace.links(id), &edited_path).0,
        STARS.len() - 2
    );
    assert!(Arc::ptr_eq(
        &other,
        &length(&workspace.links(id), &other_path)
    ));
}
