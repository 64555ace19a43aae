//! From the notes of a text to landforms, with an error for whatever cannot be read.

use std::borrow::Cow;
use std::ops::Range;

use super::{Landform, LandformKind, MAX_LANDFORMS, NamedValues, first_fault};
use crate::base::schema::{Key, closest};
use crate::base::syntax::{Diagnostic, Edit, Literal, Problems};
use crate::base::text::{Patch, abridged};
use crate::formats::celestia::notes::{self, WrittenNote};

/// A landform as it stands in a text.
pub struct LandformNote<'a> {
    pub kind: LandformKind,
    pub note: WrittenNote<'a>,
    text: &'a [u8],
}

/// A name and its number, as places in the text.
pub(super) struct WrittenPair {
    pub name: Range<usize>,
    /// `None` if the note ends after the name.
    pub number: Option<Range<usize>>,
}

impl WrittenPair {
    pub fn span(&self) -> Range<usize> {
        self.name.start..self.number.as_ref().unwrap_or(&self.name).end
    }
}

/// Every landform's note, in the order of the text.
pub fn notes_in(text: &[u8]) -> impl Iterator<Item = LandformNote<'_>> {
    notes::written(text).filter_map(move |note| {
        let kind = LandformKind::of_key(note.key)?;
        Some(LandformNote { kind, note, text })
    })
}

/// A value that cannot be read is an error, and leaves its default in force.
pub fn read(text: &[u8], problems: &mut Problems) -> Vec<Landform> {
    // One past the limit is enough to report it.
    let notes: Vec<LandformNote> = notes_in(text).take(MAX_LANDFORMS + 1).collect();
    let landforms: Vec<Landform> = notes.iter().map(|note| note.read(problems)).collect();

    if let Some((index, fault)) = first_fault(&landforms) {
        let note = &notes[index].note;
        let error = Diagnostic::error(note.span(), fault.to_string());
        problems.push(error.fix("Remove the note", [note.removal()]));
    }
    landforms
}

impl<'a> LandformNote<'a> {
    /// The whole note as it is written.
    pub fn raw(&self) -> &'a [u8] {
        &self.text[self.note.span()]
    }

    /// The text that follows a name, right or wrong.
    pub fn written_value(&self, name: &str) -> Option<Cow<'a, str>> {
        Some(self.word(self.pair(name)?.number?))
    }

    /// What follows a further `#`, such as the name of a crater.
    pub fn remark(&self) -> Option<Cow<'a, str>> {
        let rest = self.text.get(self.end()..self.note.value.end)?;
        let start = memchr::memchr(b'#', rest)? + 1;
        Some(String::from_utf8_lossy(rest[start..].trim_ascii()))
    }

    pub(super) fn pair(&self, name: &str) -> Option<WrittenPair> {
        self.pairs()
            .find(|pair| self.text[pair.name.clone()] == *name.as_bytes())
    }

    /// The end of the last name or number, or of the key if there is none.
    pub(super) fn end(&self) -> usize {
        match self.pairs().last() {
            Some(pair) => pair.span().end,
            None => self.note.key_end,
        }
    }

    /// Whether every name is known, and has a word after it.
    pub(super) fn has_only_known_pairs(&self) -> bool {
        let schema = self.kind.schema();
        self.pairs()
            .all(|pair| pair.number.is_some() && schema.key(&self.word(pair.name)).is_some())
    }

    fn pairs(&self) -> impl Iterator<Item = WrittenPair> + use<'a> {
        let mut words = self.note.words(self.text);
        std::iter::from_fn(move || {
            Some(WrittenPair {
                name: words.next()?,
                number: words.next(),
            })
        })
    }

    fn word(&self, span: Range<usize>) -> Cow<'a, str> {
        String::from_utf8_lossy(&self.text[span])
    }

    fn read(&self, problems: &mut Problems) -> Landform {
        let mut values = NamedValues::new();
        for pair in self.pairs() {
            let Some(key) = self.kind.schema().key(&self.word(pair.name.clone())) else {
                // The words after it may be out of step, and would only add false errors.
                problems.push(self.unknown_name(&pair));
                break;
            };
            match self.value_of(key, &pair, &values) {
                Ok(value) => values.push((key.field.key, value)),
                Err(message) => {
                    let error = Diagnostic::error(pair.span(), message);
                    let removal = Edit::Splice(Patch::delete(pair.span()));
                    problems.push(error.fix("Remove the value", [removal]));
                }
            }
        }
        self.kind.with_values(values)
    }

    fn value_of(
        &self,
        key: &Key,
        pair: &WrittenPair,
        earlier: &NamedValues,
    ) -> Result<Literal, String> {
        let name = key.field.key;
        if earlier.iter().any(|(other, _)| *other == name) {
            return Err(format!("`{name}` is given twice in this note"));
        }
        let Some(number) = pair.number.clone() else {
            return Err(format!("`{name}` needs a number after it"));
        };
        notes::parse(key, &self.word(number)).map_err(|why| why.to_string())
    }

    fn unknown_name(&self, pair: &WrittenPair) -> Diagnostic {
        let schema = self.kind.schema();
        let noun = schema.noun;
        let written = abridged(&self.text[pair.name.clone()]);
        let names = schema.keys.iter().map(|key| key.field.key);

        if let Some(meant) = closest(&written, names.clone()) {
            let message = format!("A {noun} has no `{written}`; did you mean `{meant}`?");
            let edit = Edit::Splice(Patch::replace(pair.name.clone(), meant));
            return Diagnostic::error(pair.name.clone(), message)
                .fix(format!("Write {meant}"), [edit]);
        }
        let names: Vec<&str> = names.collect();
        let message = format!(
            "A {noun} has no `{written}`. Give names with a number after each: {}",
            names.join(", ")
        );
        let remark = Edit::Splice(Patch::insert(pair.name.start, "# "));
        Diagnostic::error(pair.name.clone(), message).fix("Make the rest a remark", [remark])
    }
}
