//! The cluster document: settings, a seed and hand edits. `docs/cluster-format.md` describes it.

mod baselines;
pub mod editing;
mod file;
mod importing;
mod linked;
mod lock_conflicts;
mod presets;
mod reroll;
mod revision;
mod rolls;
mod setting;
mod sized_fields;
mod values;
mod version_1;
mod warnings;

use std::sync::Arc;

use baselines::RecentBaselines;
pub use file::{CelestiaKeys, ClusterFile, SkyKeys, StellarViewKeys};
pub use importing::import_systems;
use linked::LinkedParts;
pub use linked::{Rock, relocation};
pub use presets::{PRESETS, promised_spread};
pub use reroll::{design_for_another_seed, reroll};
pub use rolls::{KindWeights, PlanetRolls, ResourceRolls, deposit_chance, kind_weight};
pub use setting::edits_for_set;
pub use sized_fields::SizedFields;
pub use values::{FormatName, Seed};
use warnings::WarningSpans;

use super::{Cluster, Design, WeightedTypes};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::schema::{Record, Value, ValueSlot};
use crate::base::syntax::{Diagnostic, Node, Problems, Severity};
use crate::base::text::abridged;
use crate::formats::links::Links;

/// A document together with the files that it links to.
#[derive(Clone, Debug)]
pub struct ClusterDocument {
    /// It holds stand-ins for any values that are wrong.
    pub design: Arc<Design>,
    pub star_types: WeightedTypes,
    pub dust_types: Option<WeightedTypes>,
    pub rock: Rock,
    /// The first error. No cluster is made from stand-ins.
    pub fault: Option<String>,
    baselines: Arc<RecentBaselines>,
    warning_spans: WarningSpans,
}

impl ClusterDocument {
    pub fn read(root: Node, links: &Links, problems: &mut Problems) -> Self {
        // These are kept apart from faults of syntax, such as a comment, which stop no preview.
        let mut own = Problems::default();
        let mut file = ClusterFile::example();
        let mut parts = LinkedParts::default();
        if let Some(refusal) = refusal(root) {
            own.push(refusal);
        } else {
            file = ClusterFile::read(root, &mut own).value;
            if file.is_version_1() {
                own = version_1::problems(root, &file, own);
            }
            parts = LinkedParts::gather(&file, root, links, &mut own);
        }

        // Stand-ins would conflict in ways that the values as written do not.
        if !own.has_errors() {
            if let Some(list) = locks_slot(root).node {
                lock_conflicts::report(list, &file, &mut own);
            }
            own.extend(version_1::deducible_homes_hint(root, &file));
        }

        let mut fault = None;
        for problem in own.into_sorted() {
            if problem.severity == Severity::Error && fault.is_none() {
                fault = Some(problem.message.clone());
            }
            problems.push(problem);
        }
        Self {
            design: Arc::new(file.design()),
            star_types: parts.star_types.unwrap_or_default(),
            dust_types: parts.dust_types,
            rock: parts.rock,
            fault,
            baselines: links.files.shared(),
            warning_spans: WarningSpans::in_document(root),
        }
    }

    pub fn generate(&self, progress: &Progress) -> Outcome<Cluster> {
        if let Some(fault) = &self.fault {
            return Err(Failure::Refused(fault.clone()));
        }
        let baseline = self.baselines.get(&self.design, progress)?;
        let mut cluster = Cluster::from_baseline(baseline, self.design.clone());
        cluster.star_types = self.star_types.clone();
        cluster.dust_types = self.dust_types.clone();
        Ok(cluster)
    }

    /// Whether both give the same cluster.
    pub fn is_like(&self, other: &Self) -> bool {
        self.design == other.design
            && self.fault == other.fault
            && self.star_types == other.star_types
            && self.dust_types == other.dust_types
    }

    /// The problems that only generating reveals.
    pub fn warnings(&self, cluster: &Cluster) -> Vec<Diagnostic> {
        self.warning_spans.warnings(cluster)
    }
}

/// A document of a newer version may mean something else by any key, so none is read or changed.
pub fn refusal(root: Node) -> Option<Diagnostic> {
    let version = root.get(ClusterFile::FIELDS.version.key)?;
    if f64::read(version)? <= file::VERSION as f64 {
        return None;
    }
    let message = format!(
        "This is a {} document of version {}, made by a newer Starwright. This one reads up to \
         version {}, and leaves the file as it is",
        FormatName::WORD,
        abridged(version.raw()),
        file::VERSION
    );
    Some(Diagnostic::error(version.span(), message))
}

/// The list of locks in the document at `root`.
pub fn locks_slot(root: Node) -> ValueSlot {
    ValueSlot::of(root).field(&ClusterFile::FIELDS.locks)
}
