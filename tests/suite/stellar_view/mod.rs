//! Tests of `stellar_view`.
