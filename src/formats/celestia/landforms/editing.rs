//! The edits that add, change and remove a landform. They touch only the words that differ.

use super::{Landform, LandformNote, NamedValues, Site, lobes, notes_in};
use crate::base::syntax::{Dialect, Edit, Literal};
use crate::base::text::Patch;
use crate::formats::celestia::notes;
use crate::formats::celestia::terrain::Ground;

/// Adds a note after the last landform, so that every other keeps its position in the list.
pub fn add(text: &[u8], landform: &Landform) -> Edit {
    let last = notes_in(text).last().map(|last| last.note);
    let values = spelt(&landform.values());
    notes::add(text, last.as_ref(), landform.kind().key(), values.trim())
}

impl LandformNote<'_> {
    /// The edits that give these names these numbers.
    pub fn set(&self, values: NamedValues) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut added = NamedValues::new();
        for (name, value) in values {
            let Some(pair) = self.pair(name) else {
                added.push((name, value));
                continue;
            };
            let patch = match pair.number {
                Some(number) => Patch::replace(number, digits(&value)),
                None => Patch::insert(pair.name.end, format!(" {}", digits(&value))),
            };
            edits.push(Edit::Splice(patch));
        }

        if !added.is_empty() {
            // After a stray word, names and numbers would be out of step, and would not be read.
            let at = if self.has_only_known_pairs() {
                self.end()
            } else {
                self.note.key_end
            };
            edits.push(Edit::Splice(Patch::insert(at, spelt(&added))));
        }
        edits
    }

    /// The edits that turn this note, which reads as `old`, into `new`.
    pub fn change(&self, old: &Landform, new: &Landform) -> Vec<Edit> {
        let old_values = old.values();
        let new_values = new.values();

        let mut changed = NamedValues::new();
        for key in &self.kind.schema().keys {
            let name = key.field.key;
            let value = value_in(&new_values, name);
            if value != value_in(&old_values, name)
                && let Some(value) = value.or(key.default.as_ref())
            {
                changed.push((name, value.clone()));
            }
        }
        self.set(changed)
    }
}

/// Removes the landform at `index`. If it is a lobe, what lay on it goes to the nearest place on
/// the rest of the body, and what lies on later lobes stays on those.
pub fn remove(text: &[u8], size: [f32; 3], landforms: &[Landform], index: usize) -> Vec<Edit> {
    let Some(note) = notes_in(text).nth(index) else {
        return Vec::new();
    };
    let mut edits = vec![note.note.removal()];
    if !matches!(landforms.get(index), Some(Landform::Lobe(_))) {
        return edits;
    }

    let removed_lobe = lobes(&landforms[..=index]).count() as u32;
    let mut remaining = landforms.to_vec();
    remaining.remove(index);
    let before = Ground::new(size, landforms);
    let after = Ground::new(size, &remaining);

    for (note, landform) in notes_in(text).zip(landforms) {
        let site = match landform.site() {
            Some(site) if site.lobe == removed_lobe => {
                after.site_nearest(before.at_site(&site).position)
            }
            Some(site) if site.lobe > removed_lobe => Site {
                lobe: site.lobe - 1,
                ..site
            },
            _ => continue,
        };
        edits.extend(note.change(landform, &landform.moved_to(site)));
    }
    edits
}

fn value_in<'a>(values: &'a NamedValues, name: &str) -> Option<&'a Literal> {
    let (_, value) = values.iter().find(|(other, _)| *other == name)?;
    Some(value)
}

/// Each name and number, with a space before it.
fn spelt(values: &NamedValues) -> String {
    let mut text = String::new();
    for (name, value) in values {
        text += &format!(" {name} {}", digits(value));
    }
    text
}

fn digits(number: &Literal) -> String {
    String::from_utf8_lossy(&number.written(Dialect::Celestia)).into_owned()
}
