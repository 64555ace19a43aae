//! The cluster as a kind of document, and its editor.

mod charts;
mod editor;
mod exports;
mod findings;
mod focus;
mod form;
mod hand_edits;
mod importing;
mod preview;
mod selection;
mod starter;
mod world;

use std::path::Path;

pub use editor::ClusterEditor;
pub use exports::ClusterOptions;
use world::World;

use crate::base::progress::{Outcome, Progress};
use crate::base::scene::Picture;
use crate::base::schema::Record;
use crate::base::syntax::{Diagnostic, Dialect, Edit, Literal, Node, Pointer, Problems};
use crate::base::writers::Sink;
use crate::formats::cluster::Edition;
use crate::formats::cluster::document::{self, ClusterDocument, ClusterFile, FormatName, PRESETS};
use crate::formats::links::Links;
use crate::workspace::{About, AnyStarter, Flags, Format, Kind, Marker, Request};

static ABOUT: About = About {
    name: "cluster",
    title: "Cluster",
    summary: "A fair, repeatable star cluster for a campaign",
    dialect: Dialect::Json,
    marker: Marker::Value(ClusterFile::FIELDS.format.key, FormatName::WORD),
    pack_folder: None,
    presets: PRESETS,
    formats: exports::FORMATS,
};

pub struct ClusterKind;

impl Kind for ClusterKind {
    type Model = ClusterDocument;
    type Options = ClusterOptions;

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn starter(&self) -> Option<&'static dyn AnyStarter> {
        Some(&starter::ClusterStarter)
    }

    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> ClusterDocument {
        ClusterDocument::read(root, links, problems)
    }

    fn examine(&self, document: &ClusterDocument, progress: &Progress) -> Vec<Diagnostic> {
        match document.generate(progress) {
            Ok(cluster) => document.warnings(&cluster),
            // `read` has already reported why there is no cluster.
            Err(_) => Vec::new(),
        }
    }

    fn picture(
        &self,
        document: &ClusterDocument,
        request: &Request<ClusterOptions>,
    ) -> Outcome<Picture> {
        let audience = request.options.audience();
        let world = World::new(document, audience, None, request.progress)?;
        // The window may fall back on the party's edition, but a script must get what it asks for.
        Edition::new(&world.cluster, audience)?;
        Ok(preview::picture(world))
    }

    fn picture_flags(&self) -> Flags {
        Flags::Only(&["player"])
    }

    fn export(
        &self,
        document: &ClusterDocument,
        format: &Format,
        request: &Request<ClusterOptions>,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        exports::write(document, format, request, sink)
    }

    fn file_name_suffix(
        &self,
        format: Option<&Format>,
        options: &ClusterOptions,
    ) -> Option<String> {
        exports::edition_name(format, options)
    }

    fn refusal(&self, root: Node) -> Option<Diagnostic> {
        document::refusal(root)
    }

    fn relocation(&self, root: Node, from: Option<&Path>, to: &Path) -> Vec<Edit> {
        document::relocation(root, from, to)
    }

    fn edits_for_set(&self, root: Node, pointer: &Pointer, plain: Vec<Edit>) -> Outcome<Vec<Edit>> {
        document::edits_for_set(root, pointer, plain)
    }

    fn implied(&self, pointer: &Pointer) -> Option<Literal> {
        ClusterFile::record_schema().implied(pointer)
    }
}
