//! Open documents and what can be done with them, for the window and the command line alike.

mod any_kind;
mod commands;
mod companions;
mod destination;
pub mod disk;
mod document;
mod documents;
mod exporting;
mod folder_export;
mod history;
mod kind;
mod library;
mod new_document;
mod open_pack;
mod packs;
mod reading;
mod recovering;
mod refusal;
mod reloading;
mod saving;
mod sidecars;
mod survey;

pub use any_kind::{AnyKind, AnyModel, AnyOptions};
pub use destination::Destination;
pub use document::{Document, DocumentId};
pub use documents::Workspace;
pub use exporting::Subject;
pub use history::{Direction, Gesture, History};
pub use kind::{About, Flags, Format, Kind, Marker, Request};
pub use library::{AskedForStamp, Library, Tabs};
pub use new_document::{AnyStarter, NewDocument, Starter};
pub use packs::{
    PackContents, UnwrittenSky, create_pack, create_sky, export_lone_document, pack_root,
};
pub use reading::{Kinds, Reading, recognise};
pub use refusal::Refusal;
pub use reloading::ConflictChoice;
pub use survey::{Finding, Report, Survey, UNKNOWN_KIND};
