//! `set`: one value changed from a script.

use std::path::Path;

use super::{Done, Session, Stop};
use crate::base::syntax::{
    Command, Dialect, Edit, Literal, Node, NodeType, Pointer, Severity, Source, Step,
};
use crate::workspace::disk::{self, EditLock};
use crate::workspace::{Document, Refusal};

impl Session<'_> {
    /// Errors that the file already has are no obstacle, but a value that adds one is refused.
    pub(super) fn set(&mut self, file: &Path, pointer: Pointer, value: &str, force: bool) -> Done {
        // Scripts run several `set`s at once, and each must start from the last one's result.
        // Where no lock can be made, the file cannot be read or saved either, which is reported.
        let _turn = EditLock::wait_for(&disk::absolute(file)).ok();

        let id = self.workspace.open(file)?;
        let document = self.workspace.read(id).ok_or(Refusal::Closed)?;
        let (Some(root), None) = (document.source().root(), &document.reading().refusal) else {
            self.print_problems(id, file, false)?;
            return Err(Stop::Input(format!(
                "{} cannot be edited, and is unchanged",
                file.display()
            )));
        };

        let old_type = root.at(&pointer).map(|old| old.node_type());
        let value = literal(value, root.tree().dialect(), old_type)?;
        let mut edits = Vec::from_iter(spell_out_parent(document, &pointer));
        edits.push(Edit::Set(pointer.clone(), value));
        if let Some(kind) = document.reading().kind {
            edits = kind.edits_for_set(root, &pointer, edits)?;
        }
        let before = BeforeSet::of(document, &pointer);

        self.workspace
            .apply(id, Command::edit("Set", edits), None)?;
        self.print_problems(id, file, false)?;

        let document = self.workspace.get(id).ok_or(Refusal::Closed)?;
        if !force && let Some(objection) = objection(document, &pointer, &before) {
            return Err(Stop::Input(format!(
                "{objection}. {} is unchanged; give --force to write it anyway",
                file.display()
            )));
        }
        Ok(self.workspace.save(id)?)
    }
}

/// The edit that writes out an omitted list or object, so that one of its parts can be set.
fn spell_out_parent(document: &Document, pointer: &Pointer) -> Option<Edit> {
    let (parent, _) = pointer.split_last()?;
    if document.source().root()?.at(&parent).is_some() {
        return None;
    }
    match document.reading().kind?.implied(&parent) {
        Some(implied) => Some(Edit::Set(parent, implied)),
        None => spell_out_parent(document, &parent),
    }
}

/// What the new value's problems are measured against.
struct BeforeSet {
    error_count: usize,
    was_wrong: bool,
    /// How many of the pointer's steps led to a value.
    existing_steps: usize,
}

impl BeforeSet {
    fn of(document: &Document, pointer: &Pointer) -> Self {
        Self {
            error_count: document.reading().count(Severity::Error),
            was_wrong: has_error_at(document, pointer),
            existing_steps: values_along(document, pointer).len().saturating_sub(1),
        }
    }
}

/// Why the value that was just set should not be saved.
fn objection<'a>(document: &'a Document, pointer: &Pointer, before: &BeforeSet) -> Option<&'a str> {
    if let Some(problem) = problem_with_new_key(document, pointer, before.existing_steps) {
        return Some(problem);
    }
    // Mending one value may bring other errors to light, which is no reason to refuse it.
    let has_more_errors = document.reading().count(Severity::Error) > before.error_count;
    if has_error_at(document, pointer) || (has_more_errors && !before.was_wrong) {
        return Some("That value would be an error");
    }
    None
}

fn has_error_at(document: &Document, pointer: &Pointer) -> bool {
    let Some(value) = document.source().root().and_then(|root| root.at(pointer)) else {
        return false;
    };
    document.reading().problems.iter().any(|problem| {
        problem.severity == Severity::Error && value.span().contains(&problem.span.start)
    })
}

/// The values on the way to a pointer, from the root on, for as far as they exist.
fn values_along<'a>(document: &'a Document, pointer: &Pointer) -> Vec<Node<'a>> {
    let Some(root) = document.source().root() else {
        return Vec::new();
    };
    let steps = pointer.steps();
    let prefixes = (0..=steps.len()).map(|length| steps[..length].iter().cloned().collect());
    prefixes.map_while(|prefix| root.at(&prefix)).collect()
}

/// The problem, such as that the game ignores it, of a key that the edit added.
fn problem_with_new_key<'a>(
    document: &'a Document,
    pointer: &Pointer,
    existing_steps: usize,
) -> Option<&'a str> {
    let holders = values_along(document, pointer).into_iter();
    for (holder, step) in holders.zip(pointer.steps()).skip(existing_steps) {
        let mut problems = document.reading().problems.iter();
        if let Step::Key(key) = step
            && let Some(member) = holder.member(key)
            && let Some(problem) = problems.find(|problem| problem.span == member.key.span())
        {
            return Some(&problem.message);
        }
    }
    None
}

/// A value as the user spelt it. Words that are no JSON value are taken as text, so that the user
/// need not quote them for JSON as well as for the shell.
fn literal(typed: &str, dialect: Dialect, old_type: Option<NodeType>) -> Done<Literal> {
    // The parsers read only whole documents, so the value is put in the smallest one.
    let holder = match dialect {
        Dialect::Json => format!("[{typed}\n]"),
        Dialect::Celestia => format!("SphereDisplacementMesh {{ Value {typed}\n}}"),
    };
    let source = Source::in_dialect(holder.into_bytes(), dialect);
    if source.problems().iter().next().is_none()
        && let Some(root) = source.root()
        && let Some(value) = root.item(0).or(root.get("Value"))
        && value.raw() == typed.trim().as_bytes()
    {
        return Ok(value.into());
    }

    let may_be_text = match old_type {
        Some(NodeType::Text) => true,
        Some(NodeType::Number) => false,
        _ => !typed.starts_with(['[', '{', '"']),
    };
    if dialect == Dialect::Json && may_be_text {
        return Ok(typed.into());
    }
    Err(Stop::Trouble(format!(
        "`{typed}` is not a value that this file can hold here"
    )))
}
