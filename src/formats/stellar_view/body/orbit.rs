//! The keys of an orbit.

use crate::base::schema::{Field, Object, Value, record};

const fn apsis(key: &'static str, label: &'static str) -> Field<f32> {
    Field::required(key, label)
        .unit("km")
        .range(1.0, f32::MAX)
        .slider(1e4, 1e10)
        .logarithmic()
        .example(400_000.0)
}

const fn angle(key: &'static str, label: &'static str) -> Field<f32> {
    Field::defaulted(key, label, 0.0)
        .unit("°")
        .slider(0.0, 360.0)
}

record! {
    #[derive(Copy)]
    pub struct OrbitInfo as "orbit" {
        apoapsis: f32 = apsis("apoapsis", "Farthest").help("The greatest distance from the parent."),
        periapsis: f32 = apsis("periapsis", "Nearest").help("The least distance from the parent."),
        orbital_period: OrbitalPeriod = Field::required("orbital_period", "Period")
            .help("How long an orbit takes."),
        inclination: f32 = angle("inclination", "Inclination")
            .slider(-90.0, 90.0)
            .help("Tilts the orbit against the parent's equator."),
        longitude_of_ascending_node: f32 = angle("longitude_of_ascending_node", "Ascending node")
            .help("Turns the tilted orbit about the parent's pole."),
        argument_of_periapsis: f32 = angle("argument_of_periapsis", "Angle of nearest")
            .help("Turns the oval within its own plane."),
        epoch_mean_anomaly: f32 = angle("epoch_mean_anomaly", "Starts at")
            .help("How far round the orbit the body is at tick 0, counted from its nearest point."),
        orbit_clamp_distance: f32 = Field::defaulted("orbit_clamp_distance", "Stops shrinking at", 0.0)
            .unit("km")
            .range(0.0, f32::MAX)
            .slider(0.0, 1e10)
            .logarithmic()
            .help("From farther than this, the orbit keeps its size on screen. At 0 it always shrinks."),
    }
}

record! {
    #[derive(Copy)]
    pub struct OrbitalPeriod as "period" {
        ticks: i64 = Field::required("ticks", "Period")
            .unit("ticks")
            .range(1, i64::MAX)
            .slider(1e3, 1e8)
            .logarithmic()
            .example(192_000)
            .help("The body makes its orbits in this time, and then starts again. A day is 24,000 ticks."),
        orbits: f64 = Field::defaulted("orbits", "Orbits in it", 1.0)
            .range(f64::MIN_POSITIVE, f64::MAX)
            .slider(1.0, 12.0)
            .help("Unless it is a whole number, the body jumps at the end of each period."),
        synodic: bool = Field::defaulted("synodic", "Synodic", false)
            .help("Counts the period against the parent's sun. It is ignored beneath a star field."),
    }
    check = insist_on_ticks;
}

/// The game's test for a period below 1 lies outside the part that forgives a bad value.
fn insist_on_ticks(_: &mut OrbitalPeriod, object: &mut Object) {
    let written = object.node.get(OrbitalPeriod::FIELDS.ticks.key);
    if written.and_then(i64::read).is_some_and(|ticks| ticks < 1) {
        object.mark_rejected_in_any_version();
    }
}

impl OrbitInfo {
    /// The game's oval is thinner than Kepler's, so it also passes nearer than the periapsis.
    pub fn reach(&self) -> KmRange {
        let periapsis = f64::from(self.periapsis);
        let semi_major = periapsis.midpoint(self.apoapsis.into());
        // The distance is at an extreme at both apsides, and at this cosine of the anomaly.
        let turning_point = semi_major / (semi_major + periapsis);
        let distances = [-1.0, 1.0, turning_point].map(|cosine: f64| {
            let along = semi_major - periapsis - semi_major * cosine;
            along.hypot(periapsis * (1.0 - cosine * cosine).sqrt())
        });
        KmRange {
            least: distances.into_iter().fold(f64::INFINITY, f64::min),
            most: distances.into_iter().fold(0.0, f64::max),
        }
    }
}

/// The bounds of a distance that changes with time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KmRange {
    pub least: f64,
    pub most: f64,
}

impl KmRange {
    pub fn exactly(km: f64) -> Self {
        Self {
            least: km,
            most: km,
        }
    }

    /// The length of the sum of two vectors, which may point any way.
    pub fn plus(self, other: Self) -> Self {
        Self {
            least: (self.least - other.most)
                .max(other.least - self.most)
                .max(0.0),
            most: self.most + other.most,
        }
    }
}
