//! Reading and editing text, whatever its kind.

mod edits;
mod reading;
