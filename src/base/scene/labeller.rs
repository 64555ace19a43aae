//! Finds room for labels, so that none covers another.

use glam::Vec2;

use super::{Area, Buckets};

/// The sides that a label may take, the most readable first.
const SIDES: [Vec2; 12] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.8, -0.6),
    Vec2::new(0.8, 0.6),
    Vec2::new(-0.8, -0.6),
    Vec2::new(-0.8, 0.6),
    Vec2::new(0.0, -1.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(0.28, -0.96),
    Vec2::new(0.28, 0.96),
    Vec2::new(-0.28, -0.96),
    Vec2::new(-0.28, 0.96),
];

pub struct Labeller {
    bounds: Area,
    taken: Buckets<Area>,
}

impl Labeller {
    /// `cell_size` should be about the width of a label.
    pub fn new(bounds: Area, cell_size: f32) -> Self {
        Self {
            bounds,
            taken: Buckets::new(bounds, cell_size),
        }
    }

    /// Keeps labels off an area.
    pub fn block(&mut self, area: Area) {
        self.taken.insert(area, area);
    }

    /// Claims a free area of this size, `gap` away from `anchor`, among those that the caller allows.
    pub fn place_where(
        &mut self,
        anchor: Vec2,
        gap: f32,
        size: Vec2,
        is_allowed: impl Fn(Area) -> bool,
    ) -> Option<Area> {
        let area = self.find_room(anchor, gap, size, is_allowed)?;
        self.block(area);
        Some(area)
    }

    /// The area that `place_where` would claim.
    pub fn find_room(
        &self,
        anchor: Vec2,
        gap: f32,
        size: Vec2,
        is_allowed: impl Fn(Area) -> bool,
    ) -> Option<Area> {
        for side in SIDES {
            // On a slanting side it is the label's corner, not its middle, that is `gap` away.
            let outward = (side * 4.0).clamp(-Vec2::ONE, Vec2::ONE);
            let area = Area::around(anchor + side * gap + outward * size / 2.0, size / 2.0);
            if self.is_free(area) && is_allowed(area) {
                return Some(area);
            }
        }
        None
    }

    pub fn is_free(&self, area: Area) -> bool {
        self.bounds.holds(area) && !self.taken.near(area).any(|other| other.overlaps(area))
    }
}
