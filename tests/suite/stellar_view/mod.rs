//! Tests of `stellar_view`.

mod generator;
mod oddities;
mod odds;
mod pack;
mod sky;
mod traps;
