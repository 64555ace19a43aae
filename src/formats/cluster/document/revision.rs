//! Changing a document as a value, and getting the edits of its text that do the same.

use super::{ClusterFile, version_1};
use crate::base::schema::Record;
use crate::base::syntax::{Dialect, Edit, Node, Problems, Source};

/// A document part of the way through a change.
pub(super) struct Revision<'a> {
    root: Node<'a>,
    /// The text once its ignored keys are renamed, if it had any. It takes the place of `root`.
    renamed: Option<Source>,
    file: ClusterFile,
    edits: Vec<Edit>,
}

impl<'a> Revision<'a> {
    pub(super) fn of(root: Node<'a>) -> Self {
        Self::of_file(
            root,
            ClusterFile::read(root, &mut Problems::default()).value,
        )
    }

    /// `file` is what `root` reads as.
    pub(super) fn of_file(root: Node<'a>, file: ClusterFile) -> Self {
        Self {
            root,
            renamed: None,
            // The systems that are stored come without ignored keys, and must not erase them.
            file: file.in_force(),
            edits: Vec::new(),
        }
    }

    pub(super) fn file(&self) -> &ClusterFile {
        &self.file
    }

    /// The upgrade is a step of its own, so that the locks are edited in place by both.
    pub(super) fn upgraded(self) -> Self {
        if !self.file.is_version_1() {
            return self;
        }
        let mut revision = self.with_ignored_keys_renamed();
        revision.step(ClusterFile::upgrade);
        revision
    }

    /// In version 1 anything may stand under a key that version 2 gives a meaning. After an upgrade
    /// it could break the document, change the cluster, or be shown to players.
    pub(super) fn with_ignored_keys_renamed(mut self) -> Self {
        if !self.file.is_version_1() {
            return self;
        }
        let renames = version_1::renames_of_ignored_keys(self.root);
        if renames.is_empty() {
            return self;
        }
        let source = Source::in_dialect(self.root.tree().text(), Dialect::Json);
        self.renamed = source.edited(&renames).ok();
        self.file = ClusterFile::read(self.current_root(), &mut Problems::default()).value;
        self.edits.extend(renames);
        self
    }

    fn current_root(&self) -> Node<'_> {
        let renamed = self.renamed.as_ref().and_then(Source::root);
        renamed.unwrap_or(self.root)
    }

    fn step(&mut self, change: impl FnOnce(&mut ClusterFile)) {
        let before = self.file.clone();
        change(&mut self.file);
        let edits = before.edits_to(&self.file, self.current_root());
        self.edits.extend(edits);
    }

    pub(super) fn into_edits(self) -> Vec<Edit> {
        self.edits
    }

    pub(super) fn finish(mut self, change: impl FnOnce(&mut ClusterFile)) -> Vec<Edit> {
        self.step(change);
        self.edits
    }

    /// For a change that makes its own edits, from the root and what that reads as.
    pub(super) fn finish_with(
        self,
        edits: impl FnOnce(Node, &ClusterFile) -> Vec<Edit>,
    ) -> Vec<Edit> {
        let last = edits(self.current_root(), &self.file);
        [self.edits, last].concat()
    }
}
