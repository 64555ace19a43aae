//! Every integration test, in one program so that it links once.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod celestia;
mod cluster;
mod docs;
mod files;
mod fuzzing;
mod key_tables;
mod layers;
mod stellar_view;
mod support;
mod text;
mod window;
