//! Where exports are written, and the writers of general file formats.

mod sink;

pub use sink::{MemorySink, Sink, ZipSink};
