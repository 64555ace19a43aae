//! The random streams of a cluster.
//!
//! A document gives the same cluster for ever, so every range here is derived from raw 64-bit
//! output with arithmetic that IEEE 754 defines exactly. None of it may change.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Position;

/// The seeds that Starwright chooses are below this. They are as many as programs that read JSON
/// numbers as floats can tell apart, because a player can test a guess against the systems' names.
pub const SEED_LIMIT: u64 = 1 << 53;

/// A seed that nobody can predict, from a generator that the operating system seeds.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..SEED_LIMIT)
}

/// What a stream decides. Each has its own, so that a setting changes only what it names.
#[derive(Clone, Copy, Debug)]
pub enum StreamPurpose {
    Layout = 1,
    StarCounts = 2,
    Names = 3,
    Looks = 4,
    Planets = 5,
    Deposits = 6,
    Dust = 7,
    Orbits = 8,
    Search = 9,
    Homes = 10,
}

/// A seed, narrowed step by step to one thing in the cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeedKey(u64);

impl SeedKey {
    pub fn new(seed: u64) -> Self {
        Self(0).and(seed)
    }

    /// Mixes a number in, with SplitMix64's finaliser.
    pub fn and(self, number: u64) -> Self {
        let mut bits = (self.0 ^ number).wrapping_add(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    pub fn and_text(self, text: &str) -> Self {
        text.bytes().fold(self, |key, byte| key.and(byte.into()))
    }

    pub fn at(self, position: impl Into<Position>) -> Self {
        let position: Position = position.into();
        if !position.is_on_the_grid() {
            return position.to_bits().into_iter().fold(self, Self::and);
        }
        let point = position.nearest_grid_point();
        let [x, y, z] = point.to_array().map(|axis| u64::from(axis as u16));
        self.and(1 << 48 | x << 32 | y << 16 | z)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn stream(self, purpose: StreamPurpose) -> RandomStream {
        RandomStream(Xoshiro256PlusPlus::seed_from_u64(
            self.and(purpose as u64).0,
        ))
    }
}

#[derive(Clone, Debug)]
pub struct RandomStream(Xoshiro256PlusPlus);

impl RandomStream {
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f64 {
        unit_from(self.bits())
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    pub fn percent(&mut self) -> f64 {
        self.unit() * 100.0
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    /// A distance from the centre of a unit ball, uniform by volume.
    ///
    /// The greatest of three draws is distributed as a cube root, which platforms round differently.
    pub fn ball_radius(&mut self) -> f64 {
        unit_from(self.bits().max(self.bits()).max(self.bits()))
    }

    /// A uniform point on the unit sphere.
    pub fn direction(&mut self) -> [f64; 3] {
        DirectionAttempt::new(self.direction_bits()).direction
    }

    /// The next raw draw that gives a direction.
    pub fn direction_bits(&mut self) -> u64 {
        loop {
            let bits = self.bits();
            if DirectionAttempt::new(bits).is_valid {
                return bits;
            }
        }
    }
}

/// It never falls as the raw draw rises.
fn unit_from(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// One raw draw of Marsaglia's method, which needs no trigonometry. It has no branch, so that many
/// draws can be worked out at once.
pub struct DirectionAttempt {
    /// Whether the draw fell within the unit circle. If not, the direction means nothing.
    pub is_valid: bool,
    pub direction: [f64; 3],
}

impl DirectionAttempt {
    #[inline(always)]
    pub fn new(bits: u64) -> Self {
        let u = f64::from((bits >> 32) as i32) / 2_147_483_648.0;
        let v = f64::from(bits as i32) / 2_147_483_648.0;
        let square = u * u + v * v;
        let scale = 2.0 * (1.0 - square).abs().sqrt();
        Self {
            is_valid: square < 1.0,
            direction: [u * scale, v * scale, 1.0 - 2.0 * square],
        }
    }
}

/// The sum of a few dice, read as successive digits of one raw draw.
pub fn sum_of_dice(mut draw: u64, count: u8, sides: u8) -> u8 {
    let mut sum = count;
    for _ in 0..count {
        let scaled = u128::from(draw) * u128::from(sides);
        sum += (scaled >> 64) as u8;
        draw = scaled as u64;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::sum_of_dice;

    #[test]
    fn dice_reach_both_ends_of_their_range() {
        assert_eq!(sum_of_dice(0, 4, 6), 4);
        assert_eq!(sum_of_dice(u64::MAX, 4, 6), 24);
        assert_eq!(sum_of_dice(u64::MAX, 10, 6), 60);
    }
}
