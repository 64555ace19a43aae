//! The names that stars have in the catalogue, by which their planets and companions find them.
//!
//! Celestia 1.6 takes any name of the form "word constellation" for a designation, and abbreviates
//! it before looking it up. It searches for "New Phoenix" as "New Phe" and finds nothing, and for
//! "Tau Ceti" as "TAU Cet" and finds the real star. Such a star keeps its name for display, and
//! gets a second name that survives the lookup, which everything else in the add-on refers to.

use crate::formats::celestia::names::UniqueNames;
use crate::formats::cluster::{Edition, System, star_letter};

/// A star of ours with one of these names would take the Solar System's planets with it.
const RESERVED_NAMES: [&str; 4] = ["Sol", "Sun", "SSB", "Solar System Barycenter"];

/// The name, genitive and abbreviation of each of the IAU's 88 constellations, one to a line.
const CONSTELLATIONS: &str = include_str!("../../../../../assets/data/constellations.txt");

/// The name of a star or of a barycentre.
#[derive(Clone)]
pub struct StarName {
    shown: String,
    /// Only for a name that Celestia would rewrite.
    alias: Option<String>,
}

impl StarName {
    fn claim(wanted: &str, cluster_name: &str, taken: &mut UniqueNames) -> Self {
        let shown = taken.claim(wanted);
        let mut alias = None;
        if is_read_as_a_designation(&shown) {
            alias = Some(taken.claim(&format!("{shown} ({cluster_name})")));
        }
        Self { shown, alias }
    }

    /// The name of the barycentre of two stars within a larger system.
    pub fn of_pair(stars: &[Self]) -> Self {
        let names: Vec<_> = stars.iter().map(|star| star.shown.as_str()).collect();
        Self {
            shown: names.join(" + "),
            alias: None,
        }
    }

    /// What stands at the head of the star's own entry.
    pub fn definition(&self) -> String {
        match &self.alias {
            Some(alias) => format!("{}:{alias}", self.shown),
            None => self.shown.clone(),
        }
    }

    /// What other entries call it.
    pub fn reference(&self) -> &str {
        self.alias.as_deref().unwrap_or(&self.shown)
    }
}

fn is_read_as_a_designation(name: &str) -> bool {
    let Some((_, rest)) = name.split_once(' ') else {
        return false;
    };
    // The shortest abbreviation has three letters, so "Kelara A" needs no search.
    let mut constellations = CONSTELLATIONS.lines().flat_map(|line| line.split(", "));
    rest.len() >= 3 && constellations.any(|known| known.eq_ignore_ascii_case(rest))
}

/// A system with its names in the catalogue, each of which is unique within the add-on.
pub struct CatalogueNames<'a> {
    pub system: &'a System,
    /// The name of the system's barycentre, or of its only star.
    pub whole: StarName,
    pub stars: Vec<StarName>,
}

impl<'a> CatalogueNames<'a> {
    pub fn of_each_system(edition: &Edition<'a>) -> Vec<Self> {
        let cluster_name = &edition.cluster.design.name;
        let mut taken = UniqueNames::default();
        for name in RESERVED_NAMES {
            taken.claim(name);
        }

        let mut named = Vec::new();
        for system in edition.systems() {
            let whole = StarName::claim(&system.name, cluster_name, &mut taken);
            let mut stars = Vec::new();
            let star_count = edition.star_count(system);
            if star_count == 1 {
                stars.push(whole.clone());
            } else {
                for star in 0..star_count {
                    let name = format!("{} {}", whole.shown, star_letter(star));
                    stars.push(StarName::claim(&name, cluster_name, &mut taken));
                }
            }
            named.push(Self {
                system,
                whole,
                stars,
            });
        }
        named
    }
}

#[cfg(test)]
mod tests {
    use super::is_read_as_a_designation;

    #[test]
    fn only_one_word_before_a_constellation_is_a_designation() {
        for name in ["New Phoenix", "Tau Ceti", "61 cyg", "Fort Ursa Major"] {
            assert!(is_read_as_a_designation(name), "{name}");
        }
        for name in ["Phoenix", "Ursa Major", "Tau Ceti A", "Old New Phoenix"] {
            assert!(!is_read_as_a_designation(name), "{name}");
        }
    }
}
