//! Finding notes in a text, and the edits that set or remove one.
//!
//! We write a note as `# starwright: KEY VALUE`, on a line of its own. People also type
//! `#starwright:` or `# Starwright:`, paste no-break spaces from a web page, or put the note after
//! a key of the model, and all of those count too.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use crate::base::syntax::Edit;
use crate::base::text::{Patch, after_bom, line_end_near};

const MARKER: &str = "# starwright:";
const MARKER_WORD: &[u8] = b"starwright";

/// A note as it stands in a text.
#[derive(Clone)]
pub struct WrittenNote<'a> {
    pub key: &'a [u8],
    /// Where the key ends in the text.
    pub key_end: usize,
    pub value: Range<usize>,
    /// What goes when the note is removed: its whole line, unless the model has a part of that.
    whole: Range<usize>,
    /// Whether it is spelt as we write it.
    is_standard: bool,
}

impl WrittenNote<'_> {
    /// What a problem with the note points at.
    pub fn span(&self) -> Range<usize> {
        self.whole.start..self.value.end
    }

    pub fn removal(&self) -> Edit {
        Edit::Splice(Patch::delete(self.whole.clone()))
    }

    /// The words of a value that is a series of them. A further `#` starts a remark, and ends them.
    pub fn words<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let line = &text[..self.value.end];
        let mut at = self.value.start;
        std::iter::from_fn(move || {
            let start = skip_while(line, at, is_blank);
            at = skip_while(line, start, |it| !is_blank(it) && it != '#');
            (at > start).then_some(start..at)
        })
    }
}

/// A comment that starts with the word `starwright`.
pub(super) struct MarkedComment<'a> {
    pub note: WrittenNote<'a>,
    /// Where the colon belongs, if it has none. Such a comment may be prose, so it is no note.
    pub missing_colon: Option<usize>,
}

impl MarkedComment<'_> {
    pub fn is_note(&self) -> bool {
        self.missing_colon.is_none()
    }
}

/// Every note, in the order of the text, duplicates included.
pub fn written(text: &[u8]) -> impl Iterator<Item = WrittenNote<'_>> {
    marked_comments(text)
        .filter(MarkedComment::is_note)
        .map(|comment| comment.note)
}

/// The note that counts for `key`.
pub fn find<'a>(text: &'a [u8], key: &str) -> Option<WrittenNote<'a>> {
    effective_note(written(text), key)
}

/// As with Celestia's own keys, the first note of a key counts.
///
/// A note in the standard spelling comes before any other, wherever it stands. Version 0.1 read no
/// other spelling, and a file that it saved must keep its shape.
pub(super) fn effective_note<'a>(
    notes: impl Iterator<Item = WrittenNote<'a>>,
    key: &str,
) -> Option<WrittenNote<'a>> {
    let mut first = None;
    for note in notes.filter(|note| note.key == key.as_bytes()) {
        if note.is_standard {
            return Some(note);
        }
        first = first.or(Some(note));
    }
    first
}

/// The text of the note that counts for `key`, right or wrong.
pub fn value<'a>(text: &'a [u8], key: &str) -> Option<Cow<'a, str>> {
    find(text, key).map(|note| String::from_utf8_lossy(&text[note.value]))
}

/// Changes a note's value where it stands, or adds the note after the others, or else above the
/// header.
pub fn set(text: &[u8], key: &str, value: impl Display) -> Edit {
    // A line break would end the comment, and let the rest of the value into the model.
    let value = value.to_string().replace(char::is_control, " ");

    if let Some(note) = find(text, key) {
        let touches_key = text[..note.value.start].ends_with(note.key);
        let gap = if touches_key { " " } else { "" };
        return Edit::Splice(Patch::replace(note.value, format!("{gap}{value}")));
    }

    let last = written(&text[..header_line(text)]).last();
    add(text, last.as_ref(), key, &value)
}

/// Adds a note on a line of its own, below another one or else above the header.
pub fn add(text: &[u8], after: Option<&WrittenNote>, key: &str, value: &str) -> Edit {
    let at = after.map_or_else(|| header_line(text), |note| note.whole.end);
    let line_end = line_end_near(text, at);
    let note = format!("{MARKER} {key} {value}");
    let note = note.trim_end();

    // A note that shares its line with the model, or ends the text, has no line end of its own.
    let starts_line = after.is_none() || matches!(text[..at], [.., b'\r' | b'\n']);
    let line = if starts_line {
        format!("{note}{line_end}")
    } else {
        format!("{line_end}{note}")
    };
    Edit::Splice(Patch::insert(at, line))
}

/// Removes every note of this key, so that no duplicate takes over.
pub fn remove(text: &[u8], key: &str) -> Vec<Edit> {
    written(text)
        .filter(|note| note.key == key.as_bytes())
        .map(|note| note.removal())
        .collect()
}

pub(super) fn marked_comments(text: &[u8]) -> impl Iterator<Item = MarkedComment<'_>> {
    comments(text).filter_map(|comment| marked_comment(text, comment))
}

/// Each comment, from its `#` to its line end. A `#` between quotes starts none, and strings can
/// span lines.
fn comments(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut is_quoted = false;
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            match text.get(start)? {
                b'"' => is_quoted = !is_quoted,
                b'\\' if is_quoted => at += 1,
                b'#' if !is_quoted => {
                    let rest = &text[start..];
                    at = start + memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len());
                    return Some(start..at);
                }
                _ => {}
            }
        }
    })
}

fn marked_comment(text: &[u8], comment: Range<usize>) -> Option<MarkedComment<'_>> {
    let line = &text[..comment.end];

    let word_start = skip_while(line, comment.start, |it| it == '#' || is_blank(it));
    let word_end = word_start + MARKER_WORD.len();
    if !line
        .get(word_start..word_end)?
        .eq_ignore_ascii_case(MARKER_WORD)
    {
        return None;
    }
    let colon_start = skip_while(line, word_end, is_blank);
    let colon_end = skip_while(line, colon_start, |it| matches!(it, ':' | '：'));

    let key_start = skip_while(line, colon_end, is_blank);
    let key_end = skip_while(line, key_start, |it| !is_blank(it));
    let value_start = skip_while(line, key_end, is_blank);
    let value_length = match str::from_utf8(&line[value_start..]) {
        Ok(value) => value.trim_end_matches(is_blank).len(),
        Err(_) => line[value_start..].trim_ascii_end().len(),
    };

    let before = &text[..comment.start];
    let indent = before
        .iter()
        .rev()
        .take_while(|it| matches!(it, b' ' | b'\t'));
    let start = comment.start - indent.count();
    let has_own_line = start == after_bom(text) || matches!(text[..start], [.., b'\r' | b'\n']);
    let end = if has_own_line {
        text.len()
            .min(comment.end + line_end_near(text, comment.end).len())
    } else {
        comment.end
    };

    let note = WrittenNote {
        key: &line[key_start..key_end],
        key_end,
        value: value_start..value_start + value_length,
        whole: start..end,
        is_standard: has_own_line
            && line[comment.start..].starts_with(MARKER.as_bytes())
            && line[comment.start..value_start].is_ascii(),
    };
    Some(MarkedComment {
        note,
        missing_colon: (colon_start == colon_end).then_some(word_end),
    })
}

/// Any kind of space, including those that cannot be seen at all.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}

/// Where the first character from `start` on stands that is not to be skipped.
fn skip_while(line: &[u8], start: usize, is_skipped: impl Fn(char) -> bool) -> usize {
    let mut at = start;
    for chunk in line[start..].utf8_chunks() {
        for character in chunk.valid().chars() {
            if !is_skipped(character) {
                return at;
            }
            at += character.len_utf8();
        }
        // A comment may hold any bytes. Latin-1 has its no-break space among them.
        for &byte in chunk.invalid() {
            if !is_skipped(char::from(byte)) {
                return at;
            }
            at += 1;
        }
    }
    at
}

/// The start of the first line that is neither blank nor a comment.
fn header_line(text: &[u8]) -> usize {
    let mut at = after_bom(text);
    for line in text[at..].split_inclusive(|byte| matches!(byte, b'\r' | b'\n')) {
        if !matches!(line.trim_ascii_start(), [] | [b'#', ..]) {
            break;
        }
        at += line.len();
    }
    at
}
