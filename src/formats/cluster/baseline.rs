//! The systems and homes that a seed gives, before any hand edit.
//!
//! Nothing here reads a lock. That is what keeps a hand edit from changing anything else, and it
//! lets one baseline, which is slow to make, serve a whole session of editing.

use super::anchors::{self, Anchor};
use super::homes::{self, HomeRules};
use super::names::Namer;
use super::placement::{LayoutRules, PlacedSystem, SystemLayout};
use super::{Design, GridPoint};
use crate::base::progress::{Outcome, Progress};

#[derive(Clone, Debug)]
pub(super) struct BaselineSystem {
    pub name: String,
    pub position: GridPoint,
    /// Where this seed put it. `None` for an anchor that replaces none of this seed's systems.
    pub drawn_at: Option<GridPoint>,
    pub star_count: usize,
    /// The player's number, from 1.
    pub home: Option<usize>,
    /// An index into the anchors that fit.
    pub anchor: Option<usize>,
}

impl BaselineSystem {
    pub fn generated(site: PlacedSystem, namer: &mut Namer) -> Self {
        Self {
            name: namer.name(site.position),
            position: site.position,
            drawn_at: Some(site.position),
            star_count: site.star_count,
            home: None,
            anchor: None,
        }
    }
}

/// The named systems of a seed, before anchors and homes. This is the slowest part.
#[derive(Debug)]
pub(super) struct NamedLayout {
    pub rules: LayoutRules,
    pub systems: Vec<BaselineSystem>,
    pub separation_ly: f64,
}

impl NamedLayout {
    pub fn generate(rules: LayoutRules, progress: &Progress) -> Outcome<Self> {
        let layout = SystemLayout::generate(rules, progress)?;
        let mut namer = Namer::new(rules.key);
        let systems = layout
            .sites
            .into_iter()
            .map(|site| BaselineSystem::generated(site, &mut namer))
            .collect();
        Ok(Self {
            rules,
            systems,
            separation_ly: layout.separation_ly,
        })
    }
}

#[derive(Debug)]
pub(super) struct Baseline {
    layout_rules: LayoutRules,
    home_rules: HomeRules,
    /// Those that fit.
    anchors: Vec<Anchor>,
    refused_names: Vec<String>,
    pub systems: Vec<BaselineSystem>,
    /// The separation that was kept.
    pub separation_ly: f64,
    pub has_newcomers: bool,
}

impl Baseline {
    /// `layout` must have been made by the design's rules.
    pub fn new(layout: &NamedLayout, design: &Design, progress: &Progress) -> Outcome<Self> {
        let anchors = anchors::fitting(&design.anchors, layout.rules);
        let mut anchored = anchors::fit(layout, &anchors, progress)?;
        let home_rules = design.home_rules();
        homes::assign(
            &mut anchored.systems,
            &anchors,
            home_rules,
            layout.rules.key,
        );
        Ok(Self {
            layout_rules: layout.rules,
            home_rules,
            anchors,
            refused_names: anchored.refused_names,
            systems: anchored.systems,
            separation_ly: anchored.separation_ly,
            has_newcomers: anchored.has_newcomers,
        })
    }

    pub fn has_same_places(&self, other: &Self) -> bool {
        let places = self.systems.iter().map(|system| system.position);
        places.eq(other.systems.iter().map(|system| system.position))
    }

    /// Whether making the design's baseline would give this one.
    pub fn is_for(&self, design: &Design) -> bool {
        if self.layout_rules != design.rules() || self.home_rules != design.home_rules() {
            return false;
        }
        let wanted = anchors::fitting(&design.anchors, self.layout_rules);
        wanted.len() == self.anchors.len()
            && (self.anchors.iter().zip(&wanted)).all(|(old, new)| self.has_same_effect(old, new))
    }

    /// In version 1 an anchor is renamed with its lock, at every keystroke.
    fn has_same_effect(&self, old: &Anchor, new: &Anchor) -> bool {
        let renamed = Anchor {
            name: new.name.clone(),
            ..old.clone()
        };
        renamed == *new && !self.is_renaming_contested(&old.name, &new.name)
    }

    /// Whether renaming an anchor would rename a generated system. It does only if the old name
    /// was kept from some system, or if some system has the new one.
    pub fn is_renaming_contested(&self, old: &str, new: &str) -> bool {
        if old.eq_ignore_ascii_case(new) {
            return false;
        }
        let mut generated = self.systems.iter().filter(|system| system.anchor.is_none());
        self.refused_names.contains(&old.to_ascii_lowercase())
            || generated.any(|system| system.name.eq_ignore_ascii_case(new))
    }
}
