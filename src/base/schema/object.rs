//! Reading an object key by key, and then reporting the keys that are missing, misspelt, doubled
//! or unknown.

use std::fmt::Display;

use super::{Field, Stored};
use crate::base::syntax::{
    Diagnostic, Dialect, Edit, Literal, Member, Node, NodeType, Problems, Severity,
};
use crate::base::text::{Span, abridged};

/// What a wrong value under an optional key does to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BadOptional {
    Rejects,
    /// The innermost optional key counts as absent, as in Minecraft 1.20.1 and earlier.
    IsDropped,
}

impl BadOptional {
    /// Makes an error within the value of `key` a warning, since the file loads without that key.
    pub fn explain_drop(problem: &mut Diagnostic, key: &str) {
        if problem.severity != Severity::Error {
            return;
        }
        problem.severity = Severity::Warning;
        if !problem.message.ends_with('?') {
            problem.message.push('.');
        }
        problem.message +=
            &format!(" In this Minecraft version the game silently drops all of `{key}`");
    }
}

/// An object while it is being read.
///
/// Asking for a key makes it known. Whatever is left when the reading ends is reported as ignored,
/// and is matched against the absent keys in case it is a slip for one of them. So a reader asks
/// for every key even after one has failed, which also finds all the faults in one pass.
pub struct Object<'a, 'p> {
    pub node: Node<'a>,
    pub problems: &'p mut Problems,
    bad_optional: BadOptional,
    is_rejected: bool,
    /// Whether the fault is one that `BadOptional::IsDropped` does not forgive.
    is_rejected_in_any_version: bool,
    known: Vec<&'static str>,
    /// How many of the known keys are present.
    found: usize,
    missing: Vec<MissingKey>,
}

struct MissingKey {
    key: &'static str,
    offer: Option<Literal>,
}

/// The error for a value of another type than `expected`.
pub fn wrong_type(node: Node, subject: impl Display, expected: &str) -> Diagnostic {
    let found = match node.node_type() {
        NodeType::List => format!("a list of {}", node.items().len()),
        other => other.description().to_owned(),
    };
    Diagnostic::error(
        node.head(),
        format!("{subject} must be {expected}, not {found}"),
    )
}

/// Reads an object whose keys are not known beforehand, as they are for a record. `subject` names
/// it in messages, as in "A Star Info".
pub fn read_object<'a, T>(
    node: Node<'a>,
    subject: &str,
    bad_optional: BadOptional,
    problems: &mut Problems,
    read: impl FnOnce(&mut Object<'a, '_>) -> T,
) -> Option<T> {
    if node.node_type() != NodeType::Object {
        problems.push(wrong_type(node, subject, "an object in curly braces"));
        return None;
    }
    Some(Object::new(node, bad_optional, problems).read_inner(node, read))
}

/// The candidate that `word` is most likely a slip for.
pub fn closest<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let word = bare_letters(word);
    let mut best = None;
    for candidate in candidates {
        let spelling = bare_letters(candidate);
        let slips_allowed = (candidate.len() / 4).min(3);
        if spelling.len().abs_diff(word.len()) > slips_allowed {
            continue;
        }
        let slips = strsim::osa_distance(&word, &spelling);
        if slips <= slips_allowed && best.is_none_or(|best| (slips, candidate) < best) {
            best = Some((slips, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// Letter case and separators do not count as slips.
fn bare_letters(text: &str) -> String {
    text.to_lowercase().replace(['_', '-', ' '], "")
}

impl<'a, 'p> Object<'a, 'p> {
    pub(super) fn new(
        node: Node<'a>,
        bad_optional: BadOptional,
        problems: &'p mut Problems,
    ) -> Self {
        Self {
            node,
            problems,
            bad_optional,
            is_rejected: false,
            is_rejected_in_any_version: false,
            known: Vec::new(),
            found: 0,
            missing: Vec::new(),
        }
    }

    /// Whether any value read so far was wrong or missing.
    pub fn is_rejected(&self) -> bool {
        self.is_rejected
    }

    /// Reports a fault for which the game does not load the file.
    pub fn reject(&mut self, error: Diagnostic) {
        self.problems.push(error);
        self.mark_rejected();
    }

    /// For a fault that is reported elsewhere.
    pub fn mark_rejected(&mut self) {
        self.is_rejected = true;
    }

    pub fn mark_rejected_in_any_version(&mut self) {
        self.is_rejected_in_any_version = true;
        self.mark_rejected();
    }

    /// Reads an object that lies within this one, and then reports its other keys.
    pub(super) fn read_inner<'b, T>(
        &mut self,
        node: Node<'b>,
        read: impl FnOnce(&mut Object<'b, '_>) -> T,
    ) -> T {
        let mut inner = Object::new(node, self.bad_optional, self.problems);
        inner.known.reserve(8);
        let value = read(&mut inner);
        self.is_rejected |= inner.is_rejected;
        self.is_rejected_in_any_version |= inner.is_rejected_in_any_version;
        inner.report_keys();
        value
    }

    /// An optional key's value. Asking makes the key known, so it is not reported as ignored.
    pub fn get(&mut self, key: &'static str) -> Option<Node<'a>> {
        let value = self.node.get(key);
        if !self.known.contains(&key) {
            self.known.push(key);
            self.found += usize::from(value.is_some());
        }
        value
    }

    /// A required key's value. If it is missing, that is reported, with `offer` as its fix.
    fn require(
        &mut self,
        key: &'static str,
        offer: impl FnOnce() -> Option<Literal>,
    ) -> Option<Node<'a>> {
        let node = self.get(key);
        if node.is_none() {
            self.missing.push(MissingKey {
                key,
                offer: offer(),
            });
            self.mark_rejected();
        }
        node
    }

    /// Offers another value for a required key that has been found missing.
    pub fn offer_instead(&mut self, key: &str, value: Literal) {
        if let Some(missing) = self.missing.iter_mut().find(|missing| missing.key == key) {
            missing.offer = Some(value);
        }
    }

    /// The value of a field. If it is wrong, that is reported and a stand-in is returned.
    pub fn member<T: Stored>(&mut self, field: &Field<T::Declared>) -> T {
        let node = if field.is_required() {
            self.require(field.key, || T::has_offer(field).then(|| T::offer(field)))
        } else {
            self.get(field.key)
        };
        let Some(node) = node else {
            return T::absent(field);
        };

        // The flag is cleared for a moment, to learn whether this value alone is wrong.
        let was_rejected = std::mem::take(&mut self.is_rejected);
        let problems_before = self.problems.listed_count();
        let mut value = T::read_value(node, field, self);
        if self.is_rejected && !field.is_required() && self.drops_bad_optional() {
            self.is_rejected = false;
            value = None;
            for problem in self.problems.listed_since(problems_before) {
                BadOptional::explain_drop(problem, field.key);
            }
        }
        self.is_rejected |= was_rejected;
        value.unwrap_or_else(|| T::absent(field))
    }

    /// Whether the file is read as Minecraft 1.20.1 and earlier read it.
    pub(super) fn is_lenient(&self) -> bool {
        self.bad_optional == BadOptional::IsDropped
    }

    fn drops_bad_optional(&self) -> bool {
        self.is_lenient() && !self.is_rejected_in_any_version
    }

    /// Where to report something about a field: its value, or this object if it is absent.
    pub fn head_of<T>(&self, field: &Field<T>) -> Span {
        self.node.get(field.key).unwrap_or(self.node).head()
    }

    fn report_keys(mut self) {
        if self.found < self.node.members().len() {
            self.report_ignored_keys();
        }
        for MissingKey { key, offer } in self.missing {
            let mut error = Diagnostic::error(self.node.head(), format!("`{key}` is missing"));
            if let Some(value) = offer {
                error = error.fix("Add it", [Edit::Set(self.node.pointer().key(key), value)]);
            }
            self.problems.push(error);
        }
    }

    fn report_ignored_keys(&mut self) {
        let mut counting = Vec::new();
        let mut absent = Vec::new();
        for &key in &self.known {
            match self.node.position_of(key) {
                Some(position) => counting.push(position),
                None => absent.push(key),
            }
        }
        for (position, member) in self.node.members().enumerate() {
            if !counting.contains(&position) && !self.problems.is_full() {
                let diagnostic = self.why_ignored(position, member, &absent);
                self.problems.push(diagnostic);
            }
        }
    }

    fn why_ignored(
        &mut self,
        position: usize,
        member: Member,
        absent: &[&'static str],
    ) -> Diagnostic {
        let span = member.key.span();
        let key = member.key.as_str().unwrap_or_default();
        let shown = abridged(&*key);

        if self.known.contains(&&*key) {
            let counts = match self.node.tree().dialect() {
                Dialect::Json => "last",
                Dialect::Celestia => "first",
            };
            let message =
                format!("`{shown}` is given more than once, and only the {counts} counts");
            let removal = Edit::remove_child(self.node, position);
            return Diagnostic::warning(span, message).fix("Remove this one", removal);
        }

        if let Some(meant) = closest(&key, absent.iter().copied()) {
            let advice = format!("`{shown}` is ignored; did you mean `{meant}`?");
            let missing_before = self.missing.len();
            self.missing.retain(|missing| missing.key != meant);
            let diagnostic = if self.missing.len() < missing_before {
                Diagnostic::error(span, format!("`{meant}` is missing and {advice}"))
            } else {
                Diagnostic::warning(span, advice)
            };
            return diagnostic.fix(format!("Rename to {meant}"), [Edit::rename(member, meant)]);
        }

        match closest(&key, self.known.iter().copied()) {
            Some(given) => {
                let message =
                    format!("`{shown}` is ignored; did you mean `{given}`, which is given too?");
                Diagnostic::warning(span, message)
            }
            None => Diagnostic::hint(
                span,
                format!("`{shown}` is not a known key, so it is ignored"),
            ),
        }
    }
}
