//! Sample inputs for `target`, and random changes to them. Like `target`, a fuzzer can include this.

use std::path::Path;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use starwright::base::schema::{Record, RecordSchema, Schema};
use starwright::base::syntax::{Dialect, Edit, Literal, Node, NodeType, Source};
use starwright::formats::cluster::document::ClusterFile;
use starwright::formats::stellar_view::art::TextureRecipe;
use starwright::formats::stellar_view::body::BodyKind;
use starwright::formats::stellar_view::field::StarFieldFile;
use starwright::formats::stellar_view::view_center::ViewCenterFile;
use starwright::kinds;

use super::target::{cases_folder, files_beneath};

pub type Random = Xoshiro256PlusPlus;

/// Pieces of the grammars, and bytes that readers stumble on.
#[rustfmt::skip]
const FRAGMENTS: &[&[u8]] = &[
    b"{", b"}", b"[", b"]", b"[]", b"{}", b",", b":", b";", b"\"", b"'", b"\\", b"\\u00e9", b"#",
    b"//", b"/* c */", b" # c\n", b"\n", b"\r\n", b"\r", b"\t", b" ", b"\x0C", b"-", b"+", b".",
    b"e", b"0", b"1e39", b"-1", b"2147483647", b"99999999999999999999", b"null", b"true", b"<km>",
    b"\xE9", b"\xEF\xBB\xBF",
];

/// The ends of the formats' ranges and of the machine's.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "0", "0", "1", "1", "-1", "-0.0", "2", "3", "4", "8", "10", "-10", "25", "48", "50", "90",
    "-90", "100", "128", "180", "200", "255", "256", "360", "4000", "10000", "-10000", "20000",
    "65536", "1000000", "0.5", "1.5", "0.999", "0.02", "0.01", "0.002", "0.001", "1e-6", "1e-20",
    "1e-38", "1e-45", "1e-320", "1e9", "1e12", "1e18", "1e20", "3e38", "-3e38", "1e39", "1e308",
    "-1e308", "1e999", "2147483647", "-2147483648", "4294967295", "9223372036854775807",
    "-9223372036854775808", "18446744073709551615",
];

/// Text that means something in one of the exports, as it is written between JSON's quotes.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "", " ", ".", "..", "../a", "a/b", "a\\\\", "\\\"", "<&>", "=1+1", "a\\nb", "\\u0000", "\\uffff",
    "\\ud800", "İß", "שלום 星 🌌", "Sol", "Sol/Earth", "CON", "a:", "stellarview:", "yes",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
];

const SKY_OUTPUTS: &[&str] = &[
    "render",
    "render --view orbit",
    "render --view sky --distance 0",
    "render --dimension orrery:home --tick 18000",
    "render --dimension orrery:lookout --tick -9223372036854775808",
    "render --dimension orrery:drifter --tick 184149 --player-z 1e29",
    "csv",
    "csv --dimension orrery:rim --tick 9223372036854775807",
    "data-pack",
];

const CMS_OUTPUTS: &[&str] = &[
    "render",
    "render --surface smooth",
    "render --surface height",
    "stl",
    "stl --dimensions 34x11x0.1",
    "addon",
    "addon-cms",
    "addon-pinned",
    "cmod-ascii",
    "glb",
    "obj",
];

const CLUSTER_OUTPUTS: &[&str] = &[
    "upgrade",
    "render",
    "render --player 1",
    "svg",
    "svg --player party",
    "pdf",
    "pdf --player 2 --paper letter",
    "csv",
    "planets-csv --player 1",
    "system-svg --system Haven",
    "json",
    "addon",
    "pack",
    "handouts --player 1",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// With `pack.mcmeta` and the recipes of pictures.
    StellarView,
    Cms,
    Cluster,
    /// Tables of systems, zips and unsaved work.
    Other,
}

impl Family {
    fn of(file: &str, content: &[u8]) -> Option<Self> {
        let is_cluster = memchr::memmem::find(content, b"starwright-cluster").is_some();
        match file.rsplit('.').next()? {
            "json" if is_cluster => Some(Self::Cluster),
            "json" | "mcmeta" | "recipe" => Some(Self::StellarView),
            "cms" => Some(Self::Cms),
            "csv" if file.starts_with("fuzzing/") => Some(Self::Other),
            "zip" | "unsaved" => Some(Self::Other),
            _ => None,
        }
    }

    /// What a command may ask for, besides `check`.
    pub fn outputs(self) -> &'static [&'static str] {
        match self {
            Self::StellarView => SKY_OUTPUTS,
            Self::Cms => CMS_OUTPUTS,
            Self::Cluster | Self::Other => CLUSTER_OUTPUTS,
        }
    }
}

#[derive(Clone)]
pub struct Sample {
    pub file: String,
    pub content: Vec<u8>,
}

impl Sample {
    pub fn input(&self, output: &str) -> Vec<u8> {
        [
            format!("{} {output}\n", self.file).as_bytes(),
            &self.content,
        ]
        .concat()
    }
}

/// A key and a value for it, which belong in the object or list that `holder` names.
struct KnownMember {
    holder: String,
    key: String,
    value: Literal,
}

/// The short test cases and presets of one family.
pub struct Samples {
    pub all: Vec<Sample>,
    members: Vec<KnownMember>,
}

impl Samples {
    pub fn of(family: Family) -> Self {
        let mut files = files_beneath(&cases_folder());
        for kind in kinds::all() {
            let about = kind.about();
            let folder = about.pack_folder.map(|it| format!("assets/orrery/{it}"));
            let file = format!(
                "{}new.{}",
                folder.unwrap_or_default(),
                about.dialect.extension()
            );
            for preset in about.presets {
                files.push((file.clone(), preset.text.into()));
            }
        }

        let mut samples = Self {
            all: Vec::new(),
            members: Vec::new(),
        };
        for (path, content) in files {
            if content.len() < 4000 && Family::of(&path, &content) == Some(family) {
                samples.add(&path, content);
            }
        }
        let mut schemas = Vec::new();
        if family == Family::Cluster {
            schemas.push(ClusterFile::record_schema());
        } else if family == Family::StellarView {
            schemas.extend(BodyKind::ALL.map(BodyKind::schema));
            schemas.push(StarFieldFile::record_schema());
            schemas.push(ViewCenterFile::record_schema());
            schemas.push(TextureRecipe::record_schema());
        }
        for schema in schemas {
            samples.learn_record("", schema);
        }
        samples
    }

    fn add(&mut self, path: &str, content: Vec<u8>) {
        // A file of any pack goes to the same place in the pack that `target` has.
        let start = path.find("assets/").or(path.rfind('/').map(|at| at + 1));
        let file = path[start.unwrap_or(0)..].replace(' ', "_");
        let source = Source::new(&content[..], Some(Path::new(&file)));
        for (holder, node) in values_in(&source) {
            for member in node.members() {
                self.members.push(KnownMember {
                    holder: holder.clone(),
                    key: member.key.as_str().unwrap_or_default().into(),
                    value: member.value.into(),
                });
            }
        }
        self.all.push(Sample { file, content });
    }

    /// So that keys which no sample has are tried too.
    fn learn_record(&mut self, holder: &str, record: &RecordSchema) {
        for key in &record.keys {
            self.members.push(KnownMember {
                holder: holder.into(),
                key: key.field.key.into(),
                value: key.offer.clone(),
            });
            self.learn_value(key.field.key, &key.schema);
        }
    }

    fn learn_value(&mut self, key: &str, schema: &Schema) {
        match schema {
            Schema::Record(record) => self.learn_record(key, record),
            Schema::List(list) => self.learn_record(key, list.item),
            Schema::OneOf(forms) => forms.iter().for_each(|form| self.learn_value(key, form)),
            _ => {}
        }
    }

    /// One of the samples, after a few changes.
    pub fn mutated(&self, random: &mut Random) -> Sample {
        let mut sample = self.all.choose(random).unwrap().clone();
        for _ in 0..random.random_range(0..5) {
            self.mutate(&mut sample, random);
        }
        sample
    }

    /// Most changes keep the syntax whole, so that they reach what lies behind the reader.
    pub fn mutate(&self, sample: &mut Sample, random: &mut Random) {
        let text = &mut sample.content;
        let source = Source::new(&text[..], Some(Path::new(&sample.file)));
        let is_json = source.dialect() == Dialect::Json && source.root().is_some();
        match random.random_range(0..10) {
            0 | 1 => self.change_bytes(text, random),
            _ if is_json => {
                let edit = self.random_edit(&source, random);
                if let Some(edited) = edit.and_then(|edit| source.edited(&[edit]).ok()) {
                    *text = edited.text().into();
                }
            }
            2 | 3 => self.change_line(text, random),
            _ => change_word(text, random),
        }
    }

    pub fn change_bytes(&self, text: &mut Vec<u8>, random: &mut Random) {
        let start = random.random_range(0..=text.len());
        let length = [0, 0, 1, 1, 2, 12].choose(random).unwrap();
        let other = &self.all.choose(random).unwrap().content;
        let from = random.random_range(0..=other.len());
        let inserted = match random.random_range(0..8) {
            0 => vec![random.random()],
            1 => other[from..other.len().min(from + 40)].to_vec(),
            2 => Vec::new(),
            _ => FRAGMENTS.choose(random).unwrap().to_vec(),
        };
        text.splice(start..text.len().min(start + length), inserted);
    }

    /// Takes a line out, or puts one of another sample in.
    fn change_line(&self, text: &mut Vec<u8>, random: &mut Random) {
        let other = &self.all.choose(random).unwrap().content;
        let mut lines = lines_of(text);
        let at = random.random_range(0..=lines.len());
        if at < lines.len() && random.random_bool(0.4) {
            lines.remove(at);
        } else if let Some(line) = lines_of(other).choose(random) {
            lines.insert(at, line);
        }
        *text = lines.concat();
    }

    fn random_edit(&self, source: &Source, random: &mut Random) -> Option<Edit> {
        let values = values_in(source);
        let (key, node) = values.choose(random)?;
        let known_where = |fits: &dyn Fn(&KnownMember) -> bool| -> Vec<&KnownMember> {
            self.members.iter().filter(|known| fits(known)).collect()
        };
        let known_value = |random: &mut Random| {
            let of_this_key = known_where(&|it| it.key == *key);
            Some(of_this_key.choose(random)?.value.clone())
        };
        let value = match (random.random_range(0..10), node.node_type()) {
            (0, _) => return Some(Edit::Remove(node.pointer())),
            (1, _) => known_value(random)?,
            (2, _) => {
                // Two parts of one document often have to agree, as a route's end and a system do.
                let same_key: Vec<_> = values.iter().filter(|(other, _)| other == key).collect();
                same_key.choose(random)?.1.into()
            }
            (_, NodeType::Object) => {
                let known = *known_where(&|it| it.holder == *key).choose(random)?;
                return Some(Edit::Set(
                    node.pointer().key(known.key.clone()),
                    known.value.clone(),
                ));
            }
            (_, NodeType::List) => {
                let items: Vec<_> = node.items().collect();
                return Some(Edit::Duplicate(items.choose(random)?.pointer()));
            }
            (_, NodeType::Number) => Literal::Raw(random_number(random).into()),
            _ if node.raw() == b"true" => false.into(),
            _ if node.raw() == b"false" => true.into(),
            (3..7, _) => known_value(random)?,
            _ => Literal::Raw(format!("\"{}\"", WORDS.choose(random)?).into()),
        };
        Some(Edit::replace(*node, value))
    }
}

/// Every value, with the key that it or its list stands under.
fn values_in(source: &Source) -> Vec<(String, Node<'_>)> {
    let mut values = Vec::from_iter(source.root().map(|root| (String::new(), root)));
    let mut next = 0;
    while let Some((key, node)) = values.get(next).cloned() {
        values.extend(node.items().map(|item| (key.clone(), item)));
        for member in node.members() {
            values.push((member.key.as_str().unwrap_or_default().into(), member.value));
        }
        next += 1;
    }
    values
}

fn lines_of(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

fn random_number(random: &mut Random) -> String {
    match random.random_range(0..6) {
        0 => random.random_range(0..30).to_string(),
        1 => format!("{:.2}", random.random_range(-1.0..2.0)),
        _ => (*NUMBERS.choose(random).unwrap()).to_owned(),
    }
}

/// For text whose values are in no tree: the notes of a CMS file, and the cells of a table.
fn change_word(text: &mut Vec<u8>, random: &mut Random) {
    let wants_number = random.random_bool(0.85);
    let mut spans = Vec::new();
    let mut start = 0;
    for word in text.split(|byte| b" \t\r\n,;[]".contains(byte)) {
        if word
            .last()
            .is_some_and(|last| last.is_ascii_digit() == wants_number)
        {
            spans.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    if let Some(span) = spans.choose(random) {
        let word = if wants_number {
            random_number(random)
        } else {
            (*WORDS.choose(random).unwrap()).to_owned()
        };
        text.splice(span.clone(), word.into_bytes());
    }
}
