//! Lobes, ridges, craters, boulders and grooves, on top of the shape that Celestia reads.
//!
//! Each is one note, whose value is a series of names and numbers:
//!
//! ```text
//! # starwright: lobe x 1.2 length 0.7
//! # starwright: crater latitude 1 longitude -49 radius 0.35
//! ```
//!
//! `records` declares the names. `reading` and `editing` go between the text and a list of
//! [`Landform`]s, which has exactly one item for each such note, right or wrong. So a position in
//! the list also finds its note. The `terrain` module turns the list into a shape.

mod adding;
pub mod editing;
mod limits;
mod reading;
mod records;
mod relatives;
mod traps;

pub use adding::in_view;
pub use limits::{LandformFault, MAX_BROAD_LANDFORMS, MAX_LANDFORMS, first_fault};
pub(super) use reading::read;
pub use reading::{LandformNote, notes_in};
pub use records::{
    Boulder, BoulderField, Crater, CraterField, GrooveSet, Lobe, Ridge, Site, direction_at,
};
pub(super) use relatives::rearranged;
pub(super) use traps::report_traps;

use super::notes::record_of;
use crate::base::schema::{Record, RecordSchema};
use crate::base::syntax::Literal;
use crate::base::text::grouped;

/// The numbers of a landform, each with its name.
pub type NamedValues = Vec<(&'static str, Literal)>;

/// Declares [`Landform`] and [`LandformKind`] from one list of records and their notes' keys.
macro_rules! landforms {
    ($($record:ident = $key:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Landform {
            $($record($record),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum LandformKind {
            $($record,)*
        }

        impl Landform {
            pub fn kind(&self) -> LandformKind {
                match self {
                    $(Self::$record(_) => LandformKind::$record,)*
                }
            }

            /// The numbers for its note. One at its default is left out, unless its field is
            /// always written.
            pub fn values(&self) -> NamedValues {
                match self {
                    $(Self::$record(record) => record.members(),)*
                }
            }
        }

        impl LandformKind {
            pub const ALL: &[Self] = &[$(Self::$record,)*];

            /// The word that starts its note.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$record => $key,)*
                }
            }

            pub fn schema(self) -> &'static RecordSchema {
                match self {
                    $(Self::$record => $record::record_schema(),)*
                }
            }

            /// A landform with these legal values, and defaults for the rest.
            pub fn with_values(self, values: NamedValues) -> Landform {
                match self {
                    $(Self::$record => Landform::$record(record_of(values)),)*
                }
            }
        }
    };
}

landforms! {
    Lobe = "lobe",
    Ridge = "ridge",
    Crater = "crater",
    Boulder = "boulder",
    CraterField = "craters",
    BoulderField = "boulders",
    GrooveSet = "grooves",
}

impl LandformKind {
    /// What one is called, such as "crater field".
    pub fn noun(self) -> &'static str {
        self.schema().noun
    }

    pub fn of_key(key: &[u8]) -> Option<Self> {
        let mut kinds = Self::ALL.iter().copied();
        kinds.find(|kind| kind.key().as_bytes() == key)
    }
}

impl Landform {
    /// Where it lies, if it was placed by hand.
    pub fn site(&self) -> Option<Site> {
        match self {
            Self::Crater(Crater { site, .. }) | Self::Boulder(Boulder { site, .. }) => Some(*site),
            _ => None,
        }
    }

    /// Whether it stands for many, whose places follow from the noise seed.
    pub fn is_scattered(&self) -> bool {
        matches!(
            self,
            Self::CraterField(_) | Self::BoulderField(_) | Self::GrooveSet(_)
        )
    }

    fn seed_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Crater(Crater { seed, .. })
            | Self::Boulder(Boulder { seed, .. })
            | Self::CraterField(CraterField { seed, .. })
            | Self::BoulderField(BoulderField { seed, .. })
            | Self::GrooveSet(GrooveSet { seed, .. }) => Some(seed),
            Self::Lobe(_) | Self::Ridge(_) => None,
        }
    }

    /// The same landform at another site. One that has no site stays as it is.
    pub fn moved_to(self, site: Site) -> Self {
        match self {
            Self::Crater(crater) => Self::Crater(Crater { site, ..crater }),
            Self::Boulder(boulder) => Self::Boulder(Boulder { site, ..boulder }),
            other => other,
        }
    }
}

/// The lobes among some landforms. A site calls the first of them 1.
pub fn lobes(landforms: &[Landform]) -> impl Iterator<Item = &Lobe> {
    landforms.iter().filter_map(|landform| match landform {
        Landform::Lobe(lobe) => Some(lobe),
        _ => None,
    })
}

/// What a list holds, in words: "2 lobes, 1 ridge, 501 craters".
pub fn summary(landforms: &[Landform]) -> String {
    let mut counts: Vec<(&str, u64)> = Vec::new();
    for landform in landforms {
        let (noun, count) = match landform {
            Landform::CraterField(field) => (Crater::NOUN, field.count),
            Landform::BoulderField(field) => (Boulder::NOUN, field.count),
            Landform::GrooveSet(set) => ("groove", set.count),
            single => (single.kind().noun(), 1),
        };
        match counts.iter_mut().find(|(other, _)| *other == noun) {
            Some((_, total)) => *total += u64::from(count),
            None => counts.push((noun, count.into())),
        }
    }

    let mut parts = Vec::new();
    for (noun, count) in counts {
        let ending = if count == 1 { "" } else { "s" };
        parts.push(format!("{} {noun}{ending}", grouped(count)));
    }
    parts.join(", ")
}
