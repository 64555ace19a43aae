//! Tests of `stellar_view`.

mod extremes;
mod generator;
mod oddities;
mod odds;
mod pack;
mod sky;
mod traps;
