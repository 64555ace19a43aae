//! Every integration test, in one program so that it links once.

mod celestia;
mod cluster;
mod docs;
mod files;
mod stellar_view;
mod support;
mod text;
mod window;
