//! A document's bytes: ranges of them, changes to them, and their encoding and lines.

mod encoding;
mod excerpt;
mod lines;
mod patch;

pub use encoding::Encoding;
pub use excerpt::Excerpt;
pub use lines::{Lines, Position, line_end_near, line_start};
pub use patch::{Patch, differing};

/// A range of bytes in a document's text.
pub type Span = std::ops::Range<usize>;

/// A document may hold this many bytes.
pub const MAX_DOCUMENT_BYTES: usize = 16 << 20;

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// "1 error", "3 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
