//! A generated cluster with everything that the editor shows of it, made off the UI thread.
//!
//! Each is made from the last, and shares with it what the edit between them has left alone.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use crate::base::progress::{Outcome, Progress};
use crate::base::syntax::Diagnostic;
use crate::formats::cluster::document::ClusterDocument;
use crate::formats::cluster::fairness::{self, PlayerStart};
use crate::formats::cluster::filing::filing_key;
use crate::formats::cluster::picture::Lights;
use crate::formats::cluster::routes::Routes;
use crate::formats::cluster::survey::ClusterSurvey;
use crate::formats::cluster::{Audience, Cluster, Edition, Faction, System};

/// Systems are named by their index in the cluster.
pub struct World {
    pub cluster: Cluster,
    pub warnings: Vec<Diagnostic>,
    pub analysis: Arc<Analysis>,
    pub scenery: Arc<Scenery>,
    edited: OnceLock<Vec<usize>>,
    by_name: OnceLock<Vec<usize>>,
}

/// What the game master is told of the cluster. No name or note goes into it.
pub struct Analysis {
    pub routes: Arc<Routes>,
    /// By system.
    pub surveys: Vec<ClusterSurvey>,
    pub total: ClusterSurvey,
    pub starts: Vec<PlayerStart>,
    pub cut_off_count: usize,
}

/// What the preview shows to one audience. No system's name goes into it.
pub struct Scenery {
    pub audience: Audience,
    pub routes: Arc<Routes>,
    pub lights: Lights,
    pub factions: Vec<Faction>,
    pub star_count: usize,
    /// Every system that the audience knows of, those most worth a label first. Whether one is
    /// locked does not count here, so that locking it needs no new scenery.
    pub by_interest: Vec<usize>,
}

impl World {
    /// A player who has no home gets the party's scenery.
    pub fn new(
        document: &ClusterDocument,
        audience: Audience,
        earlier: Option<&Self>,
        progress: &Progress,
    ) -> Outcome<Self> {
        let cluster = document.generate(progress)?;
        let reworded = earlier.filter(|earlier| earlier.cluster.differs_only_in_wording(&cluster));
        let analysis = match reworded {
            Some(earlier) => earlier.analysis.clone(),
            None => Arc::new(Analysis::new(&cluster, earlier, progress)?),
        };
        let scenery = match reworded {
            Some(earlier) if earlier.scenery.audience == audience => earlier.scenery.clone(),
            _ => {
                let edition = Edition::new(&cluster, audience);
                let edition = edition.unwrap_or_else(|_| Edition::for_party(&cluster));
                Arc::new(Scenery::new(&edition, &analysis, progress)?)
            }
        };
        Ok(Self {
            warnings: document.warnings(&cluster),
            cluster,
            analysis,
            scenery,
            edited: OnceLock::new(),
            by_name: OnceLock::new(),
        })
    }

    pub fn system(&self, index: usize) -> &System {
        &self.cluster.systems[index]
    }

    /// Whether the preview's audience knows of the system.
    pub fn shows(&self, index: usize) -> bool {
        self.scenery
            .audience
            .knows_of(&self.cluster, self.system(index))
    }

    /// Whether the system is marked as locked. Where nothing is generated, all would be.
    pub fn is_edited(&self, index: usize) -> bool {
        self.system(index).lock.is_some() && self.cluster.design.size.stars > 0
    }

    /// The systems that are marked as locked. The labels ask for them in every frame.
    pub fn edited(&self) -> &[usize] {
        self.edited.get_or_init(|| {
            let all = 0..self.cluster.systems.len();
            all.filter(|&index| self.is_edited(index)).collect()
        })
    }

    /// Sorted only if the table asks, and so not at each keystroke of a rename.
    pub fn by_name(&self) -> &[usize] {
        self.by_name.get_or_init(|| {
            let mut order: Vec<_> = (0..self.cluster.systems.len()).collect();
            order.sort_by_cached_key(|&index| filing_key(&self.system(index).name));
            order
        })
    }

    /// This world's survey, if the system at `index` of a later cluster has the same contents.
    fn survey_for(&self, later: &Cluster, index: usize) -> Option<ClusterSurvey> {
        let old = self.cluster.systems.get(index)?;
        let is_same = later.has_same_planets(&later.systems[index], &self.cluster, old);
        is_same.then(|| self.analysis.surveys[index])
    }

    /// Which of this world's systems is the one at `index` in an earlier world.
    pub fn successor(&self, earlier: &Self, index: usize) -> Option<usize> {
        let old = earlier.system(index);
        if earlier.cluster.design.rules() == self.cluster.design.rules() {
            return self.cluster.find(old.origin);
        }
        // After a reroll only locked systems carry on, and they have new origins.
        let lock = old.lock?;
        let mut systems = self.cluster.systems.iter();
        systems.position(|new| new.lock == Some(lock) && new.position == old.position)
    }
}

impl Analysis {
    fn new(cluster: &Cluster, earlier: Option<&World>, progress: &Progress) -> Outcome<Self> {
        let routes = match earlier {
            Some(earlier) if has_same_routes(&earlier.cluster, cluster) => {
                earlier.analysis.routes.clone()
            }
            _ => Arc::new(Routes::new(&Edition::for_game_master(cluster), progress)?),
        };
        let surveys = ClusterSurvey::of_each_system(
            cluster,
            |index| earlier?.survey_for(cluster, index),
            progress,
        )?;
        Ok(Self {
            total: surveys.iter().copied().sum(),
            starts: fairness::starts(cluster, |index| surveys[index]),
            cut_off_count: routes.cut_off().count(),
            routes,
            surveys,
        })
    }
}

fn has_same_routes(earlier: &Cluster, later: &Cluster) -> bool {
    let place = |system: &System| (system.origin, system.position);
    earlier.design.jump_range_ly == later.design.jump_range_ly
        && earlier.design.routes == later.design.routes
        && (earlier.systems.iter().map(place)).eq(later.systems.iter().map(place))
}

impl Scenery {
    fn new(edition: &Edition, analysis: &Analysis, progress: &Progress) -> Outcome<Self> {
        let sees_secrets = edition.audience.sees_secrets();
        let routes = if sees_secrets {
            analysis.routes.clone()
        } else {
            Arc::new(Routes::new(edition, progress)?)
        };

        // Which systems get a label must not depend on anything that the audience may not know.
        let mut by_interest = edition.order().to_vec();
        by_interest.sort_by_cached_key(|&index| {
            let system = &edition.cluster.systems[index];
            let is_home = edition.home(system).is_some();
            let habitable = if sees_secrets {
                analysis.surveys[index].habitable
            } else {
                0
            };
            Reverse((is_home, habitable, edition.star_count(system)))
        });
        Ok(Self {
            audience: edition.audience,
            lights: Lights::of(edition, &routes),
            routes,
            factions: edition.factions().into_iter().cloned().collect(),
            star_count: edition
                .systems()
                .map(|system| edition.star_count(system))
                .sum(),
            by_interest,
        })
    }
}
