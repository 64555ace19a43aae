//! Open documents and what can be done with them, for the window and the command line alike.

mod kind;
mod library;

pub use kind::{
    About, AnyKind, AnyModel, AnyOptions, Format, Kind, Marker, NoOptions, Odds, Request,
};
pub use library::{Library, Tabs};
