//! What the rest of the program needs to know of a kind of document.

use std::path::Path;

use super::AnyStarter;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::Picture;
use crate::base::schema::{Preset, PresetWithFiles};
use crate::base::syntax::{Diagnostic, Dialect, Edit, Literal, Node, Pointer, Problems};
use crate::base::writers::Sink;
use crate::formats::links::Links;
use crate::formats::resource_pack::version::GameVersion;

#[derive(Debug)]
pub struct About {
    /// On the command line: `star-info`.
    pub name: &'static str,
    /// In the window: "Star Info".
    pub title: &'static str,
    /// What it is for, in a few words.
    pub summary: &'static str,
    pub dialect: Dialect,
    pub marker: Marker,
    /// Its folder within a namespace of a resource pack, such as `stellarview/view_centers/`. A file
    /// there is of this kind whatever it holds.
    pub pack_folder: Option<&'static str>,
    /// The first is the default.
    pub presets: &'static [Preset],
    /// Where several share an extension, the first is the default.
    pub formats: &'static [Format],
}

/// How the kind is told from a document's content.
#[derive(Clone, Copy, Debug)]
pub enum Marker {
    /// The root has this key.
    Key(&'static str),
    /// The root has this key, with this text.
    Value(&'static str, &'static str),
    /// No other kind is written in its dialect.
    Dialect,
    /// No key sets it apart, so a function judges the root. Any other kind's marker comes first.
    Guess(fn(Node) -> bool),
}

#[derive(Debug, PartialEq)]
pub struct Format {
    /// For `--format`.
    pub name: &'static str,
    /// In the Export menu.
    pub title: &'static str,
    /// The submenu that it shares with formats like it.
    pub submenu: Option<&'static str>,
    /// `None` for a bundle of files, which becomes a folder or a zip.
    pub extension: Option<&'static str>,
    pub flags: Flags,
}

impl Format {
    pub const fn in_submenu(self, title: &'static str) -> Self {
        Self {
            submenu: Some(title),
            ..self
        }
    }

    /// Names the only flags that have an effect on this format, such as `["player"]`.
    pub const fn taking(self, flags: &'static [&'static str]) -> Self {
        Self {
            flags: Flags::Only(flags),
            ..self
        }
    }

    /// Names the flags of its kind that have no effect on this format.
    pub const fn taking_all_but(self, flags: &'static [&'static str]) -> Self {
        Self {
            flags: Flags::AllBut(flags),
            ..self
        }
    }
}

/// The flags that have an effect on an export or a picture. The command line refuses the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flags {
    /// Every flag of the kind's `Options`.
    All,
    /// Every one of those but these, by their long names.
    AllBut(&'static [&'static str]),
    /// These, by their long names. Besides the kind's own, `pack-version` may be among them.
    Only(&'static [&'static str]),
}

impl Flags {
    /// `name` is that of one of the kind's own flags.
    pub fn include(self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::AllBut(names) => !names.contains(&name),
            Self::Only(names) => names.contains(&name),
        }
    }
}

/// What a picture or an export is made from, besides the model.
pub struct Request<'a, Options> {
    pub options: &'a Options,
    pub links: &'a Links,
    pub progress: &'a Progress,
    /// The document's name, without folder or extension.
    pub name: &'a str,
}

impl<Options> Request<'_, Options> {
    /// The Minecraft version that the user asked for, if they named one.
    pub fn pack_version(&self) -> Option<GameVersion> {
        self.links.chosen_version
    }
}

pub trait Kind: Send + Sync + 'static {
    type Model: Send + Sync + 'static;
    /// Choices for pictures and exports: flags on the command line, what is on screen in the window.
    type Options: clap::Args + Default + Send + Sync + 'static;

    fn about(&self) -> &'static About;

    /// What completes a preset when a new document starts. Without one it is used as it is.
    fn starter(&self) -> Option<&'static dyn AnyStarter> {
        None
    }

    /// What the preset becomes as the file of `links`, if it is fitted to that pack or brings files
    /// of its own. The starter then completes that.
    fn preset_with_files(&self, _preset: &Preset, _links: &Links) -> Option<PresetWithFiles> {
        None
    }

    /// Reports every problem, and makes the best model it can of what is there. It runs at every
    /// edit, so generation belongs elsewhere.
    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> Self::Model;

    /// Problems that only generating can reveal. `check` and `export` report them; an editor finds
    /// them in a job of its own.
    fn examine(&self, _model: &Self::Model, _progress: &Progress) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// For `render`.
    fn picture(&self, model: &Self::Model, request: &Request<Self::Options>) -> Outcome<Picture>;

    /// The same for an image of at most `side` pixels each way, which may leave out finer detail.
    fn picture_within(
        &self,
        model: &Self::Model,
        request: &Request<Self::Options>,
        _side: u32,
    ) -> Outcome<Picture> {
        self.picture(model, request)
    }

    /// The same for a card of the start screen, which may leave out what is too small to see there.
    fn thumbnail(&self, model: &Self::Model, request: &Request<Self::Options>) -> Outcome<Picture> {
        self.picture(model, request)
    }

    /// The flags that have an effect on `picture`.
    fn picture_flags(&self) -> Flags {
        Flags::All
    }

    /// Those of `picture_flags` that change only the labels, and so need `--labels`.
    fn label_flags(&self) -> &'static [&'static str] {
        &[]
    }

    /// `format` is one of `about().formats`, and the document has no errors.
    fn export(
        &self,
        _model: &Self::Model,
        format: &Format,
        _request: &Request<Self::Options>,
        _sink: &mut dyn Sink,
    ) -> Outcome<()> {
        Err(Failure::Refused(format!(
            "There is no {} export",
            format.name
        )))
    }

    /// What sets an export with these options apart, for the file name that is suggested.
    /// `format` is `None` for a picture.
    fn file_name_suffix(
        &self,
        _format: Option<&Format>,
        _options: &Self::Options,
    ) -> Option<String> {
        None
    }

    /// Why this document must be neither read nor changed, such as a newer format version.
    fn refusal(&self, _root: Node) -> Option<Diagnostic> {
        None
    }

    /// The edits that keep its relative paths right when it is saved elsewhere.
    fn relocation(&self, _root: Node, _from: Option<&Path>, _to: &Path) -> Vec<Edit> {
        Vec::new()
    }

    /// All that `set` must do, given the `plain` edits that write its value at `pointer`. The
    /// document may need an upgrade first.
    fn edits_for_set(
        &self,
        _root: Node,
        _pointer: &Pointer,
        plain: Vec<Edit>,
    ) -> Outcome<Vec<Edit>> {
        Ok(plain)
    }

    /// The value in force for an omitted list, so that `set` can change one item of it.
    fn implied(&self, _pointer: &Pointer) -> Option<Literal> {
        None
    }
}
