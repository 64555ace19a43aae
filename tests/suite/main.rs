//! Every integration test, in one program so that it links once.

mod celestia;
mod cluster;
mod stellar_view;
mod support;
