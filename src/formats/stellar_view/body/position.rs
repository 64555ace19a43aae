//! Positions in space, and the conversion from equatorial coordinates.

/// Whole light years from the Sun, along x, y and z.
pub type PositionLy = [i64; 3];

pub const KM_PER_LY: f64 = 9_460_730_472_581.2;

/// The north pole of the galaxy, and the galactic longitude of the celestial pole, in degrees.
const POLE_RIGHT_ASCENSION: f64 = 192.85948;
const POLE_DECLINATION: f64 = 27.12825;
const CELESTIAL_POLE_LONGITUDE: f64 = 122.93192;

/// As astronomers give it: a direction in Earth's sky, and a distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Equatorial {
    /// Hours, minutes and seconds.
    pub right_ascension: [f64; 3],
    /// Degrees, minutes and seconds. The sign of the degrees, even of zero, covers all three.
    pub declination: [f64; 3],
    pub distance_ly: i64,
}

impl Equatorial {
    /// Where the game puts it. Its formula has the latitude itself where the sine belongs.
    pub fn position(&self) -> PositionLy {
        self.converted(|latitude| latitude)
    }

    /// Where an astronomer would put it.
    pub fn true_position(&self) -> PositionLy {
        self.converted(libm::sin)
    }

    fn converted(&self, of_latitude: fn(f64) -> f64) -> PositionLy {
        let [hours, minutes, seconds] = self.right_ascension;
        let ascension = 15.0 * (hours + minutes / 60.0 + seconds / 3600.0);
        let [degrees, minutes, seconds] = self.declination;
        let declination = degrees + degrees.signum() * (minutes / 60.0 + seconds / 3600.0);

        let (sin, cos) = libm::sincos(declination.to_radians());
        let (pole_sin, pole_cos) = libm::sincos(POLE_DECLINATION.to_radians());
        let (east, north) = libm::sincos((ascension - POLE_RIGHT_ASCENSION).to_radians());
        let latitude = libm::asin(pole_sin * sin + pole_cos * cos * north);
        let from_pole = libm::atan2(
            cos * east,
            (sin - of_latitude(latitude) * pole_sin) / pole_cos,
        );
        let (across, along) = libm::sincos(CELESTIAL_POLE_LONGITUDE.to_radians() - from_pole);
        let (up, level) = libm::sincos(latitude);
        [across * level, up, along * level].map(|part| (self.distance_ly as f64 * part) as i64)
    }

    /// The coordinates that the game turns into about this position.
    pub fn of(position: PositionLy) -> Self {
        let [x, y, z] = position.map(|ly| ly as f64);
        let distance = (x * x + y * y + z * z).sqrt();
        let latitude = (y / distance.max(1.0)).asin();
        let (pole_sin, pole_cos) = POLE_DECLINATION.to_radians().sin_cos();
        let (east, north) = (CELESTIAL_POLE_LONGITUDE.to_radians() - x.atan2(z)).sin_cos();

        // The game's slip shifts the true northward part by this much before it takes the angle.
        let shift = (latitude - latitude.sin()) * pole_sin / pole_cos;
        let reach = (latitude.cos().powi(2) - (shift * east).powi(2))
            .max(0.0)
            .sqrt()
            - shift * north;
        let east = reach * east;
        let north = reach * north + shift;

        let declination = (pole_sin * latitude.sin() + pole_cos * north)
            .clamp(-1.0, 1.0)
            .asin();
        let from_pole = east.atan2(pole_cos * latitude.sin() - pole_sin * north);
        let hours = (POLE_RIGHT_ASCENSION + from_pole.to_degrees()).rem_euclid(360.0) / 15.0;
        Self {
            right_ascension: sexagesimal(hours),
            declination: sexagesimal(declination.to_degrees()),
            distance_ly: distance.round() as i64,
        }
    }
}

fn sexagesimal(value: f64) -> [f64; 3] {
    let hundredths = (value.abs() * 360_000.0).round();
    [
        (hundredths / 360_000.0).floor().copysign(value),
        (hundredths / 6_000.0).floor() % 60.0,
        hundredths % 6_000.0 / 100.0,
    ]
}

/// `to` as seen from `from`. The difference is exact however far out both lie.
pub fn offset_ly(from: PositionLy, to: PositionLy) -> glam::DVec3 {
    [0, 1, 2]
        .map(|axis| to[axis].wrapping_sub(from[axis]) as f64)
        .into()
}

pub fn sum(a: PositionLy, b: PositionLy) -> PositionLy {
    [0, 1, 2].map(|axis| a[axis].wrapping_add(b[axis]))
}
