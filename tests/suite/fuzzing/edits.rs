//! Random edits of oddly written files mean what the same edits of a plain model do.

use rand::RngExt;
use rand::seq::IndexedRandom;
use starwright::base::syntax::{Dialect, Edit, Literal, Node, NodeType, Pointer, Source};

use super::fuzz;
use super::inputs::{Family, Random, Samples};

/// A document's meaning, without its layout, for edits to be modelled on.
#[derive(Clone, Debug, PartialEq)]
enum Plain {
    Scalar(Vec<u8>),
    List(Vec<Plain>),
    Object(Vec<(String, Plain)>),
}

fn plain(node: Node) -> Plain {
    match node.node_type() {
        NodeType::List => Plain::List(node.items().map(plain).collect()),
        NodeType::Object => Plain::Object(
            node.members()
                .map(|member| (member.key.as_str().unwrap().into(), plain(member.value)))
                .collect(),
        ),
        _ => Plain::Scalar(node.raw().into()),
    }
}

fn random_literal(random: &mut Random) -> Literal {
    let values = [
        Literal::from(7),
        (-0.25_f32).into(),
        "a\"b\\".into(),
        true.into(),
        [1, 2].into(),
        Literal::object([("k", [3].into())]),
        Literal::List(Vec::new()),
    ];
    values.choose(random).unwrap().clone()
}

/// What a literal reads back as, once it is written into a document.
fn read_back(literal: &Literal, dialect: Dialect) -> Plain {
    let start: &[u8] = match dialect {
        Dialect::Json => b"{\"v\":",
        Dialect::Celestia => b"SphereDisplacementMesh{v ",
    };
    let source = Source::in_dialect([start, &literal.written(dialect), b"}"].concat(), dialect);
    plain(source.root().unwrap().get("v").unwrap())
}

/// Makes a random edit of the model, and returns the same edit for the text.
fn edit_somewhere(
    model: &mut Plain,
    pointer: Pointer,
    dialect: Dialect,
    random: &mut Random,
) -> Edit {
    let literal = random_literal(random);
    let value = read_back(&literal, dialect);
    let choice = random.random_range(0..8);
    match model {
        Plain::List(items) if items.is_empty() || choice == 0 => {
            let index = random.random_range(0..=items.len());
            items.insert(index, value);
            Edit::Insert(pointer.index(index), literal)
        }
        Plain::List(items) => {
            let index = random.random_range(0..items.len());
            let other = random.random_range(0..items.len());
            match choice {
                1 => {
                    items.remove(index);
                    Edit::Remove(pointer.index(index))
                }
                2 => {
                    items.insert(index, items[index].clone());
                    Edit::Duplicate(pointer.index(index))
                }
                3 => {
                    let item = items.remove(index);
                    items.insert(other, item);
                    Edit::Move(pointer.index(index), other)
                }
                _ => edit_somewhere(&mut items[index], pointer.index(index), dialect, random),
            }
        }
        Plain::Object(members) if members.is_empty() || choice == 0 => {
            let key = format!("added{}", random.random::<u32>());
            members.push((key.clone(), value));
            Edit::Set(pointer.key(key), literal)
        }
        Plain::Object(members) => {
            let key = members.choose(random).unwrap().0.clone();
            if choice == 1 {
                members.retain(|(own, _)| *own != key);
                return Edit::Remove(pointer.key(key));
            }
            let mut same = members.iter_mut().filter(|(own, _)| *own == key);
            let (_, value_that_counts) = match dialect {
                Dialect::Json => same.next_back().unwrap(),
                Dialect::Celestia => same.next().unwrap(),
            };
            edit_somewhere(value_that_counts, pointer.key(key), dialect, random)
        }
        Plain::Scalar(_) => {
            *model = value;
            Edit::Set(pointer, literal)
        }
    }
}

fn check_edits(text: &[u8], random: &mut Random) {
    let source = Source::new(text, None);
    let mut model = match source.root() {
        Some(root) if root.node_type() == NodeType::Object => plain(root),
        _ => return,
    };
    let edits: Vec<Edit> = (0..random.random_range(1..5))
        .map(|_| edit_somewhere(&mut model, Pointer::root(), source.dialect(), random))
        .collect();

    let edited = source
        .edited(&edits)
        .unwrap_or_else(|error| panic!("{error}: {edits:?}"));
    assert_eq!(plain(edited.root().unwrap()), model, "{edits:?}");
    assert!(
        source.problems().has_errors() || !edited.problems().has_errors(),
        "{edits:?}"
    );
}

#[test]
fn fuzzed_edits_read_back_as_the_edited_model() {
    let families = [Family::StellarView, Family::Cms].map(Samples::of);
    let make = |random: &mut Random| {
        let samples = families.choose(random).unwrap();
        let mut text = samples.all.choose(random).unwrap().content.clone();
        for _ in 0..random.random_range(0..5) {
            samples.change_bytes(&mut text, random);
        }
        text
    };
    fuzz(4000, make, check_edits);
}
