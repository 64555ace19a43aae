//! The first text of a new document: a preset, completed by its kind.
//!
//! Most presets are used as they are shipped. A kind that must finish them, as a cluster needs a
//! seed of its own, has a [`Starter`]. The starter's flags become flags of `starwright new`, and the
//! window starts a document as if none were given.

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::AnyKind;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::schema::{Preset, PresetWithFiles};
use crate::base::syntax::{Edit, Node, Source};
use crate::formats::links::Links;

/// What a new document is made from, besides the flags.
pub struct NewDocument<'a> {
    pub preset: &'a Preset,
    /// For reading the files that flags name. Its path is the new document's, if it has one yet.
    pub links: &'a Links,
    /// A starter's only source of chance. It is random unless a test needs to repeat a run.
    pub seed: u64,
    pub progress: &'a Progress,
}

/// Completes the presets of one kind.
pub trait Starter: Sync {
    type Flags: Args + Default;

    /// The edits that turn the preset, whose tree is `root`, into the new document.
    fn complete(&self, root: Node, new: &NewDocument, flags: &Self::Flags) -> Outcome<Vec<Edit>>;
}

/// A [`Starter`] without its type of flags.
pub trait AnyStarter: Sync {
    fn add_flags(&self, command: Command) -> Command;

    /// `flags` come from a command that `add_flags` has added to.
    fn complete(
        &self,
        root: Node,
        new: &NewDocument,
        flags: Option<&ArgMatches>,
    ) -> Outcome<Vec<Edit>>;
}

impl<S: Starter> AnyStarter for S {
    fn add_flags(&self, command: Command) -> Command {
        S::Flags::augment_args(command)
    }

    fn complete(
        &self,
        root: Node,
        new: &NewDocument,
        flags: Option<&ArgMatches>,
    ) -> Outcome<Vec<Edit>> {
        let flags = match flags {
            Some(flags) => S::Flags::from_arg_matches(flags).map_err(refused)?,
            None => S::Flags::default(),
        };
        Starter::complete(self, root, new, &flags)
    }
}

impl NewDocument<'_> {
    /// The text that the document starts with, and any files that it brings. `flags` is `None` in
    /// the window.
    pub fn make(&self, kind: &dyn AnyKind, flags: Option<&ArgMatches>) -> Outcome<PresetWithFiles> {
        let in_pack = kind.preset_with_files(self.preset, self.links);
        let mut made = in_pack.unwrap_or_else(|| PresetWithFiles {
            text: self.preset.text.into(),
            files: Vec::new(),
        });
        if let Some(starter) = kind.starter() {
            let source = Source::in_dialect(made.text, kind.about().dialect);
            let root = source
                .root()
                .ok_or_else(|| refused("The preset cannot be read"))?;
            let edits = starter.complete(root, self, flags)?;
            made.text = source.edited(&edits).map_err(refused)?.text().into();
        }
        Ok(made)
    }
}

fn refused(cause: impl ToString) -> Failure {
    Failure::Refused(cause.to_string())
}
