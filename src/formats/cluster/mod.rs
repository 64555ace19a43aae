//! Star clusters for games: a document's settings and seed become systems, stars and planets.
//!
//! A document gives the same cluster for ever and on every platform. `docs/cluster-format.md`
//! states the rules, and a test pins their output.
//!
//! The steps, in order: `document` reads a [`Design`]; `placement` lays out the systems and `names`
//! names them; `anchors` makes room for systems kept from another seed; and `homes` gives the
//! players theirs. That is the `baseline`, over which `locks` lays the hand edits. The result is a
//! [`Cluster`], which rolls planets and deposits on demand. Whatever leaves the program reads it
//! through an [`Edition`], which hides what its audience may not know.

mod anchors;
mod appearance;
mod baseline;
pub mod booklet;
mod chances;
mod contents;
mod design;
pub mod diagram;
pub mod document;
mod edition;
pub mod export;
mod factions;
pub mod fairness;
pub mod filing;
mod generate;
mod homes;
mod locks;
pub mod map;
mod names;
mod neighbours;
pub mod picture;
pub mod placement;
mod point;
mod position;
mod random;
pub mod routes;
mod spectrum;
pub mod survey;
pub mod table;

pub use anchors::Anchor;
pub use appearance::{DEFAULT_STAR_TYPES, PointAppearance, WeightedTypes};
pub use chances::Chances;
pub use contents::{
    ClusterStar, Deposit, ORBITS, OrbitPlace, Planet, PlanetGroup, PlanetKind, Resource,
    star_letter,
};
pub use design::{ClusterSize, Design, MAX_PLAYERS, MAX_STARS, SkyPlace};
pub use edition::{Audience, Edition};
pub use factions::Faction;
pub use generate::{Cluster, DustCloud, System};
pub use homes::{Home, HomeRule};
pub use locks::Lock;
pub use point::GridPoint;
pub use position::Position;
pub use random::{SEED_LIMIT, fresh_seed};
pub use spectrum::spectral_type;
