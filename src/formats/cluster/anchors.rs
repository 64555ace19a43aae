//! Places that the generator must leave for systems that were kept from an earlier seed.
//!
//! The layout is drawn without them. They then push aside the systems that they would crowd, and
//! the star total is put right at the end of the placement order.
//!
//! In version 1 every lock is its own anchor, which is why moving one could change other systems.
//! Version 2 stores the anchors apart, and only a reroll or an upgrade writes them.

use std::collections::HashSet;

use super::baseline::{BaselineSystem, NamedLayout};
use super::names::Namer;
use super::placement::{LayoutRules, PlacedSystem, SystemLayout};
use super::{GridPoint, Lock};
use crate::base::progress::{Outcome, Progress};
use crate::base::schema::{Field, record};

record! {
    pub struct Anchor as "anchor" {
        name: String = Field::required("name", "Name").help("No generated system gets this name."),
        position: GridPoint = Field::required("position", "Position")
            .help("A system is put here, and those nearer than the separation give way."),
        from: Option<GridPoint> = Field::optional("from", "Generated at")
            .help("A generated system there gives up its turn. By default it is `position`."),
        star_count: usize = Lock::FIELDS.star_count
            .with_default(1)
            .help("How many of the cluster's stars it takes."),
        home: Option<usize> = Lock::FIELDS.home
            .help("The player whose home it is. Other homes keep away from it."),
    }
}

impl Anchor {
    /// Each is compared with every system.
    pub const MAX_COUNT: usize = 2000;

    /// The footprint of a lock, on the grid point nearest to it.
    pub(super) fn of(lock: &Lock) -> Self {
        Self {
            name: lock.name.clone(),
            position: lock.position.nearest_grid_point(),
            from: None,
            star_count: lock.stated_star_count().unwrap_or(1),
            home: lock.home,
        }
    }
}

/// Why the generator has no room for an anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    BeyondRadius,
    TooManyStars,
    PlaceTaken,
}

impl Misfit {
    pub fn cause(self, rules: LayoutRules) -> String {
        match self {
            Self::BeyondRadius => format!("it lies beyond the radius of {} ly", rules.radius_ly),
            Self::TooManyStars => format!(
                "the locks would hold more than the cluster's {} stars",
                rules.stars
            ),
            Self::PlaceTaken => "an earlier lock is in the same place".into(),
        }
    }
}

/// Why each anchor does not fit, if it does not. Earlier ones have the first claim.
pub(super) fn misfits(anchors: &[Anchor], rules: LayoutRules) -> Vec<Option<Misfit>> {
    let mut stars_left = rules.stars;
    let mut places = HashSet::new();
    let mut misfits = Vec::new();
    for anchor in anchors {
        let misfit = if !anchor.position.is_within(rules.radius_ly) {
            Some(Misfit::BeyondRadius)
        } else if anchor.star_count > stars_left {
            Some(Misfit::TooManyStars)
        } else if !places.insert(anchor.position) {
            Some(Misfit::PlaceTaken)
        } else {
            stars_left -= anchor.star_count;
            None
        };
        misfits.push(misfit);
    }
    misfits
}

/// The anchors that fit.
pub(super) fn fitting(anchors: &[Anchor], rules: LayoutRules) -> Vec<Anchor> {
    let mut kept = Vec::new();
    for (anchor, misfit) in anchors.iter().zip(misfits(anchors, rules)) {
        if misfit.is_none() {
            kept.push(anchor.clone());
        }
    }
    kept
}

/// A layout with a system at each anchor.
pub(super) struct AnchoredLayout {
    pub systems: Vec<BaselineSystem>,
    pub separation_ly: f64,
    /// Whether systems were placed to make up the star total.
    pub has_newcomers: bool,
    /// The names, in lower case, that a system could not have because they were taken.
    pub refused_names: Vec<String>,
}

/// All of `anchors` must fit.
pub(super) fn fit(
    layout: &NamedLayout,
    anchors: &[Anchor],
    progress: &Progress,
) -> Outcome<AnchoredLayout> {
    let mut systems = layout.systems.clone();
    for (index, anchor) in anchors.iter().enumerate() {
        progress.check()?;
        insert(&mut systems, index, anchor, layout.rules);
    }
    systems.retain(|system| {
        let is_crowded = anchors.iter().any(|anchor| {
            anchor
                .position
                .is_closer_than(layout.separation_ly, system.position)
        });
        system.anchor.is_some() || !is_crowded
    });

    let added = make_total_exact(&mut systems, layout, progress)?;
    let has_newcomers = !added.sites.is_empty();
    let mut namer = Namer::new(layout.rules.key);
    if !anchors.is_empty() {
        name_newcomers(&mut systems, added.sites, anchors, &mut namer);
    }
    Ok(AnchoredLayout {
        systems,
        separation_ly: added.separation_ly,
        has_newcomers,
        refused_names: namer.into_refused(),
    })
}

/// Puts an anchor's system in place of the generated one that it came from, or last if there is
/// none. It keeps a generated name, which shows only once it is unlocked.
fn insert(systems: &mut Vec<BaselineSystem>, index: usize, anchor: &Anchor, rules: LayoutRules) {
    let from = anchor.from.unwrap_or(anchor.position);
    let original = systems
        .iter_mut()
        .find(|system| system.anchor.is_none() && system.position == from);
    if let Some(original) = original {
        original.position = anchor.position;
        original.star_count = anchor.star_count;
        original.anchor = Some(index);
    } else {
        systems.push(BaselineSystem {
            name: Namer::new(rules.key).name(anchor.position),
            position: anchor.position,
            drawn_at: None,
            star_count: anchor.star_count,
            home: None,
            anchor: Some(index),
        });
    }
}

/// Takes surplus stars from the last systems placed, or places the missing ones.
fn make_total_exact(
    systems: &mut Vec<BaselineSystem>,
    layout: &NamedLayout,
    progress: &Progress,
) -> Outcome<SystemLayout> {
    let stars: usize = systems.iter().map(|system| system.star_count).sum();
    let total = layout.rules.stars;
    if stars < total {
        let taken: Vec<_> = systems.iter().map(|system| system.position).collect();
        let rules = LayoutRules {
            key: layout.rules.key.and(1),
            separation_ly: layout.separation_ly,
            ..layout.rules
        };
        return SystemLayout::around(&taken, total - stars, rules, progress);
    }
    let mut surplus = stars - total;
    for system in systems
        .iter_mut()
        .rev()
        .filter(|system| system.anchor.is_none())
    {
        let cut = surplus.min(system.star_count);
        system.star_count -= cut;
        surplus -= cut;
    }
    systems.retain(|system| system.star_count > 0);
    Ok(SystemLayout {
        sites: Vec::new(),
        separation_ly: layout.separation_ly,
    })
}

/// Adds systems at `sites`, and renames any generated system whose name an anchor has taken.
fn name_newcomers(
    systems: &mut Vec<BaselineSystem>,
    sites: Vec<PlacedSystem>,
    anchors: &[Anchor],
    namer: &mut Namer,
) {
    for anchor in anchors {
        namer.reserve(&anchor.name);
    }

    // Every name that stays must be reserved before any new one is drawn.
    let mut clashing = Vec::new();
    for system in systems.iter_mut() {
        if system.anchor.is_none() && !namer.reserve(&system.name) {
            clashing.push(system);
        }
    }
    for system in clashing {
        system.name = namer.name(system.position);
    }
    for site in sites {
        systems.push(BaselineSystem::generated(site, namer));
    }
}
