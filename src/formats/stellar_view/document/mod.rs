//! The documents that make up a sky together with its star fields: the other six kinds of body, and
//! view centres.

mod painted_presets;
pub mod presets;
mod recognition;

pub use painted_presets::with_own_picture;

use super::body::{Appearance, BodyFile, BodyKind};
use super::checks::{check_body, check_view_center};
use super::universe::Universe;
use super::view_center::ViewCenterFile;
use crate::base::schema::{Record, RecordSchema};
use crate::base::syntax::{Literal, Node, Pointer, Problems};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkyFileKind {
    Body(BodyKind),
    ViewCenter,
}

impl SkyFileKind {
    pub fn schema(self) -> &'static RecordSchema {
        match self {
            Self::Body(kind) => kind.schema(),
            Self::ViewCenter => ViewCenterFile::record_schema(),
        }
    }

    /// The value in force for an omitted key, so that one part of it can be changed.
    pub fn implied(self, pointer: &Pointer) -> Option<Literal> {
        let range = Pointer::root().key(Appearance::FIELDS.fade_out_handler.key);
        match self {
            Self::Body(kind) if *pointer == range => Some(kind.default_fade()?.literal()),
            _ => self.schema().implied(pointer),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum SkyFile {
    Body(BodyFile),
    ViewCenter(Box<ViewCenterFile>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkyDocument {
    /// It has stand-ins for any values that are wrong, so that there is always a preview.
    pub file: SkyFile,
    /// Whether the game would skip the file.
    pub is_rejected: bool,
}

impl SkyDocument {
    pub fn read(
        kind: SkyFileKind,
        root: Node,
        universe: &Universe,
        problems: &mut Problems,
    ) -> Self {
        let bad_optional = universe.links.version().bad_optional();
        match kind {
            SkyFileKind::Body(kind) => {
                let read = BodyFile::read(kind, root, bad_optional, problems);
                check_body(root, &read.value, universe, problems);
                Self {
                    file: SkyFile::Body(read.value),
                    is_rejected: read.is_rejected,
                }
            }
            SkyFileKind::ViewCenter => {
                let mut read = ViewCenterFile::read_with(root, bad_optional, problems);
                check_view_center(root, &mut read, universe, problems);
                Self {
                    file: SkyFile::ViewCenter(Box::new(read.value)),
                    is_rejected: read.is_rejected,
                }
            }
        }
    }

    pub fn kind(&self) -> SkyFileKind {
        match &self.file {
            SkyFile::Body(body) => SkyFileKind::Body(body.kind()),
            SkyFile::ViewCenter(_) => SkyFileKind::ViewCenter,
        }
    }
}
