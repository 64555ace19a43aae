//! Tests of `celestia`.
