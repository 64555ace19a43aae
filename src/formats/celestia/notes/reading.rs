//! Reading all the notes of a text, and reporting those that are wrong or have no effect.

use super::lines::{MarkedComment, WrittenNote, effective_note, marked_comments};
use super::{NoteError, Notes, keys, parse, set};
use crate::base::schema::{Key, closest};
use crate::base::syntax::{Diagnostic, Edit, Literal, Problems};
use crate::base::text::{Patch, abridged};
use crate::formats::celestia::landforms::LandformKind;

/// A note that cannot be read is an error, and leaves its default in force.
pub fn read(text: &[u8], problems: &mut Problems) -> Notes {
    let comments: Vec<MarkedComment> = marked_comments(text).collect();

    let mut values = Vec::new();
    let mut counting_spans = Vec::new();
    for key in keys() {
        let notes = comments.iter().filter(|comment| comment.is_note());
        let Some(note) = effective_note(notes.map(|comment| comment.note.clone()), key.field.key)
        else {
            continue;
        };
        counting_spans.push(note.span());
        match value_of(key, &text[note.value.clone()]) {
            Ok(value) => values.push((key.field.key, value)),
            Err(why) => problems.push(wrong_value(text, key, &note, why)),
        }
    }

    for comment in &comments {
        if problems.is_full() {
            break;
        }
        if !counting_spans.contains(&comment.note.span())
            && let Some(warning) = why_ignored(comment)
        {
            problems.push(warning);
        }
    }
    Notes::default().with_values(values)
}

fn value_of(key: &Key, written: &[u8]) -> Result<Literal, NoteError> {
    match str::from_utf8(written) {
        Ok(text) => parse(key, text),
        Err(_) => Err(NoteError::Unreadable {
            key: key.field.key,
            expected: "UTF-8 text".to_owned(),
        }),
    }
}

fn wrong_value(text: &[u8], key: &Key, note: &WrittenNote, why: NoteError) -> Diagnostic {
    let error = Diagnostic::error(note.span(), why.to_string());
    match why {
        NoteError::IncompletePath { meant, .. } => {
            error.fix(format!("Write {meant}"), [set(text, key.field.key, &meant)])
        }
        _ => error.fix("Remove the note", [note.removal()]),
    }
}

/// `None` for a landform, and for a comment that is only prose about Starwright.
fn why_ignored(comment: &MarkedComment) -> Option<Diagnostic> {
    let note = &comment.note;
    let key = abridged(note.key);
    let landform_keys = LandformKind::ALL.iter().map(|kind| kind.key());
    let known_keys = keys().iter().map(|known| known.field.key);
    let known_keys = known_keys.chain(landform_keys);
    let is_known = known_keys.clone().any(|known| known == key);

    if let Some(at) = comment.missing_colon {
        if !is_known {
            return None;
        }
        let message = "This note is ignored, since `starwright` has no colon after it";
        let edit = Edit::Splice(Patch::insert(at, ":"));
        return Some(Diagnostic::warning(note.span(), message).fix("Add the colon", [edit]));
    }

    // Every landform counts, and has a reader of its own.
    if LandformKind::of_key(note.key).is_some() {
        return None;
    }

    let message = if is_known {
        format!("The note `{key}` is given more than once, and this one does not count")
    } else if let Some(meant) = closest(&key, known_keys) {
        let message =
            format!("The note `{key}` is unknown, so it is ignored; did you mean `{meant}`?");
        let written = note.key_end - note.key.len()..note.key_end;
        let edit = Edit::Splice(Patch::replace(written, meant));
        return Some(
            Diagnostic::warning(note.span(), message).fix(format!("Write {meant}"), [edit]),
        );
    } else {
        format!("The note `{key}` is unknown, so it is ignored")
    };
    Some(Diagnostic::warning(note.span(), message).fix("Remove the note", [note.removal()]))
}
