//! The keys of a cluster document. Their defaults are part of the format, and never change.

use std::collections::BTreeSet;

use super::linked::{LinkTarget, TypeSource};
use super::rolls::{PlanetRolls, ResourceRolls, chances};
use super::values::{FormatName, Seed};
use crate::base::schema::{Field, Object, Record, record};
use crate::base::syntax::Diagnostic;
use crate::base::text::grouped;
use crate::formats::cluster::placement::{LayoutRules, PlacementRule};
use crate::formats::cluster::routes::HandRoute;
use crate::formats::cluster::{
    Anchor, ClusterSize, Design, Faction, GridPoint, HomeRule, Lock, MAX_PLAYERS, MAX_STARS,
    Position, SkyPlace,
};
use crate::formats::resource_pack::version::GameVersion;
use crate::formats::stellar_view::info::PointKind;

/// The newest version of the format.
pub const VERSION: u64 = 2;
/// It holds the farthest position that a lock can have.
const MAX_RADIUS_LY: i32 = 20_000;
/// In a larger cluster than this, a longer reach or jump than the next two would be slow.
const SMALL_CLUSTER_STARS: usize = 2000;
const MAX_GENERATED_REACH_LY: f64 = 100.0;
const MAX_GENERATED_JUMP_LY: f64 = 50.0;

record! {
    /// A document as it is written. [`Self::design`] fills in what depends on the cluster's size.
    pub struct ClusterFile as "cluster" {
        format: FormatName = Field::required("format", "Format")
            .example(FormatName)
            .help("Tells a cluster from other JSON files."),
        version: u64 = Field::required("version", "Version")
            .exact()
            .range(1, VERSION)
            .example(VERSION)
            .help("The version of the format."),
        name: String = Field::defaulted("name", "Name", "Cluster")
            .help("The title of the map, and the name of the cluster in both games."),
        players: usize = Field::defaulted("players", "Players", 16)
            .exact()
            .range(1, MAX_PLAYERS as u32)
            .slider(1.0, MAX_PLAYERS as f64)
            .logarithmic()
            .help("Gives the radius and the number of homes, unless those are set."),
        radius_ly: Option<i32> = Field::optional("radius_ly", "Radius")
            .unit("ly")
            .exact()
            .range(1, MAX_RADIUS_LY)
            .slider(1.0, LayoutRules::MAX_RADIUS_LY as f64)
            .logarithmic()
            .help("Half the cluster's width. Left out, it is the number of players, but at least 3."),
        stars: Option<usize> = Field::optional("stars", "Stars")
            .exact()
            .range(0, MAX_STARS as u32)
            .slider(1.0, MAX_STARS as f64)
            .logarithmic()
            .help(
                "How many stars are generated. Left out, it is the radius squared. With 0 the \
                 cluster holds only its locks."
            ),
        seed: Seed = Field::required("seed", "Seed")
            .exact()
            .example(1)
            .help("The same seed and settings give the same cluster on every computer."),
        placement: PlacementRule = Field::defaulted("placement", "Placement", PlacementRule::Median)
            .help(
                "Which of 16 candidate places each system takes. Median gathers systems into \
                 lobes, even fills the ball, and hollow makes a shell."
            ),
        separation_ly: f64 = Field::defaulted("min_separation_ly", "Least separation", 2.0)
            .unit("ly")
            .range(1.0, 50.0)
            .slider(1.0, 8.0)
            .help(
                "No two generated systems are closer. If they do not all fit, it is lowered, with a \
                 warning."
            ),
        homes: Option<usize> = Field::optional("homes", "Homes")
            .exact()
            .range(0, MAX_PLAYERS as u32)
            .help("How many home systems there are. Left out, it is one for each player."),
        home_rule: HomeRule = Field::defaulted("home_rule", "Choice of homes", HomeRule::Farthest)
            .help(
                "Homes lie as far apart as they can. Balanced passes over lonely and crowded \
                 systems."
            ),
        has_homes_by_seed: bool = Field::defaulted("homes_by_seed", "Seed chooses homes", true)
            .help(
                "The seed chooses among equally good homes. Otherwise they follow from the map, \
                 as in version 1."
            ),
        home_seed: Option<u64> = Lock::FIELDS.home_seed
            .help(
                "Gives every home its star A, in place of `seed`. Locking a home writes it, so that \
                 all stay alike under another seed."
            ),
        reach_ly: Option<f64> = Field::optional("reach_ly", "Reach")
            .unit("ly")
            .range(0.0, MAX_RADIUS_LY as f64)
            .help("Planets and resources this near a home count towards its start."),
        jump_range_ly: Option<f64> = Field::optional("jump_range_ly", "Jump range")
            .unit("ly")
            .range(0.0, MAX_RADIUS_LY as f64)
            .help("Ships can jump between systems this far apart, or closer."),
        planets: PlanetRolls = Field::optional("planets", "Planets")
            .help("The chances of planets."),
        resources: ResourceRolls = Field::optional("resources", "Resources")
            .help("The chances of deposits."),
        star_types: Option<TypeSource> = PointKind::Stars.descriptor().reference
            .refers_to(&LinkTarget::Info(PointKind::Stars))
            .help(
                "Gives the stars their colours, sizes and brightness, by the designed weights. A \
                 preset is stored in this document; a file stays linked."
            ),
        dust_types: Option<TypeSource> = PointKind::Dust.descriptor().reference
            .refers_to(&LinkTarget::Info(PointKind::Dust)),
        dust_clouds: usize = Field::defaulted("dust_clouds", "Clouds", 120)
            .exact()
            .range(0, 4000)
            .slider(0.0, 600.0)
            .help("How many dust clouds there are. They are only scenery."),
        sky: SkyKeys = Field::optional("sky", "Place in Earth's sky")
            .help("Where both games show the cluster."),
        celestia: CelestiaKeys = Field::optional("celestia", "Celestia")
            .help("For the Celestia add-on."),
        stellar_view: StellarViewKeys = Field::optional("stellar_view", "Stellar View")
            .help("For the Stellar View pack."),
        factions: Vec<Faction> = Field::optional("factions", "Factions")
            .item_count(0, Faction::MAX_COUNT)
            .help("The powers that hold systems."),
        locks: Vec<Lock> = Field::optional("locks", "Locked systems")
            .item_count(0, MAX_STARS)
            .help("The systems that were edited, added or imported."),
        deleted: Vec<GridPoint> = Field::optional("deleted", "Deleted systems")
            .item_count(0, MAX_STARS)
            .help("Where the generated systems lay that were deleted."),
        routes: Vec<HandRoute> = Field::optional("routes", "Routes")
            .item_count(0, MAX_STARS)
            .help("The routes that were drawn or cut by hand."),
        anchors: Vec<Anchor> = Field::optional("anchors", "Anchors")
            .item_count(0, Anchor::MAX_COUNT)
            .help("Where the generator leaves room for the locks. A reroll or an upgrade writes them."),
    }
    check = check_limits;
}

/// The limits that depend on several keys.
fn check_limits(file: &mut ClusterFile, object: &mut Object) {
    let fields = ClusterFile::FIELDS;
    let ClusterSize { radius_ly, stars } = file.size();
    let mut faults = Vec::new();

    let most_radius = LayoutRules::MAX_RADIUS_LY;
    let most_stars = LayoutRules::most_stars(radius_ly);
    if stars > 0 && radius_ly > most_radius {
        let message = format!("The limit of the radius is {most_radius} ly, unless `stars` is 0");
        faults.push((object.head_of(&fields.radius_ly), message));
    } else if stars > most_stars {
        let message = format!(
            "Within a radius of {radius_ly} ly the limit is {} stars. Raise `radius_ly`",
            grouped(most_stars)
        );
        faults.push((object.head_of(&fields.stars), message));
    }

    for (field, value, most) in [
        (fields.reach_ly, file.reach_ly, MAX_GENERATED_REACH_LY),
        (
            fields.jump_range_ly,
            file.jump_range_ly,
            MAX_GENERATED_JUMP_LY,
        ),
    ] {
        if stars > SMALL_CLUSTER_STARS && value.is_some_and(|value| value > most) {
            let message = format!(
                "The limit of `{}` is {most} ly among more than {} generated stars",
                field.key,
                grouped(SMALL_CLUSTER_STARS)
            );
            faults.push((object.head_of(&field), message));
        }
    }

    let counts = file.locks.iter().map(|lock| lock.stated_star_count());
    if counts.map(|count| count.unwrap_or(1)).sum::<usize>() > MAX_STARS {
        let message = format!(
            "The locks are past the limit of {} stars",
            grouped(MAX_STARS)
        );
        faults.push((object.head_of(&fields.locks), message));
    }
    for (span, message) in faults {
        object.reject(Diagnostic::error(span, message));
    }
}

record! {
    pub struct SkyKeys as "place in the sky" {
        right_ascension_hours: f64 =
            Field::defaulted("right_ascension_hours", "Right ascension", 7.5)
                .unit("h")
                .range(0.0, 24.0)
                .slider(0.0, 24.0)
                .help("Where the cluster lies along the sky's equator. Orion is at 5.5."),
        declination_degrees: f64 = Field::defaulted("declination_degrees", "Declination", 5.0)
            .unit("°")
            .range(-90.0, 90.0)
            .slider(-90.0, 90.0)
            .help("How far north of the sky's equator the cluster lies."),
        distance_ly: Option<f64> = Field::optional("distance_ly", "Distance")
            .unit("ly")
            .range(1.0, 100_000.0)
            .slider(10.0, 10_000.0)
            .logarithmic()
            .help("From Earth to the cluster's centre. At ten radii it looks 11° wide."),
    }
}

record! {
    pub struct CelestiaKeys as "Celestia section" {
        asteroids_per_belt: usize = Field::defaulted("asteroids_per_belt", "Asteroids a belt", 12)
            .exact()
            .range(1, 200)
            .slider(1.0, 100.0)
            .help("How many bodies stand for each asteroid belt in a Celestia add-on."),
        asteroid_model: Option<String> = Field::optional("asteroid_model", "Asteroid model")
            .refers_to(&LinkTarget::AsteroidModel)
            .help(
                "The CMS file that shapes the asteroids of each belt. Without one they are plain \
                 rocks."
            ),
    }
}

/// Written out, since the program's own default moves on to newer versions and this must not.
const DEFAULT_MINECRAFT: GameVersion = GameVersion {
    name: "1.21.1",
    pack_format: 34,
};

record! {
    pub struct StellarViewKeys as "Stellar View section" {
        minecraft: GameVersion = Field::defaulted("minecraft", "Minecraft", DEFAULT_MINECRAFT)
            .help("Which version of Minecraft the resource pack is marked for."),
    }
}

impl ClusterFile {
    /// The document that gives only these two settings.
    pub fn least(players: usize, seed: i128) -> Self {
        Self {
            players,
            seed: Seed(seed),
            ..Self::example()
        }
    }

    /// With the keys that its version ignores left out.
    pub(super) fn in_force(mut self) -> Self {
        if self.is_version_1() {
            self.forget_newer_keys();
        }
        self
    }

    pub fn size(&self) -> ClusterSize {
        if self.is_version_1() {
            return ClusterSize::new(self.players, None, None);
        }
        ClusterSize::new(self.players, self.radius_ly, self.stars)
    }

    /// What star A of the homes is drawn from.
    pub(super) fn home_seed_in_force(&self) -> u64 {
        self.home_seed.unwrap_or(self.seed.0 as u64)
    }

    pub fn home_count(&self) -> usize {
        self.homes.unwrap_or(self.players)
    }

    pub(super) fn layout_rules(&self) -> LayoutRules {
        LayoutRules::new(self.seed.0, self.size(), self.placement, self.separation_ly)
    }

    pub(super) fn deleted_origins(&self) -> BTreeSet<Position> {
        self.deleted.iter().map(|&at| at.into()).collect()
    }

    /// The listed factions, and then those that only locks name. One with no name is no faction.
    fn all_factions(&self) -> Vec<Faction> {
        let active = self.locks.iter().filter(|lock| !lock.is_set_aside);
        let mut unlisted: BTreeSet<_> = active.map(|lock| &*lock.faction).collect();
        for faction in &self.factions {
            unlisted.remove(&*faction.name);
        }
        let unlisted = unlisted.into_iter().map(Faction::unlisted);
        let all = self.factions.iter().cloned().chain(unlisted);
        all.filter(|faction| !faction.name.is_empty()).collect()
    }

    pub fn design(mut self) -> Design {
        if self.is_version_1() {
            self.forget_newer_keys();
            self.upgrade();
        }
        let size = self.size();
        Design {
            homes: self.home_count(),
            factions: self.all_factions(),
            deleted: self.deleted_origins(),
            name: self.name,
            players: self.players,
            size,
            seed: self.seed.0,
            placement: self.placement,
            separation_ly: self.separation_ly,
            home_rule: self.home_rule,
            has_homes_by_seed: self.has_homes_by_seed,
            home_seed: self.home_seed,
            reach_ly: self.reach_ly.unwrap_or(size.default_reach_ly()),
            jump_range_ly: self.jump_range_ly.unwrap_or(size.default_jump_range_ly()),
            chances: chances(&self.planets, &self.resources),
            dust_clouds: self.dust_clouds,
            sky: SkyPlace {
                right_ascension_hours: self.sky.right_ascension_hours,
                declination_degrees: self.sky.declination_degrees,
                distance_ly: self
                    .sky
                    .distance_ly
                    .unwrap_or(size.default_sky_distance_ly()),
            },
            asteroids_per_belt: self.celestia.asteroids_per_belt,
            minecraft: self.stellar_view.minecraft,
            anchors: self.anchors,
            locks: self.locks,
            routes: self.routes,
        }
    }
}
