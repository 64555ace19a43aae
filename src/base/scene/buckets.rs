//! Finds the things near a place in a drawing, at a cost that does not grow with those elsewhere.

use std::num::NonZeroU32;

use glam::{UVec2, Vec2};

use super::Area;

/// Beyond this the cells grow instead, which bounds the memory of a vast and empty drawing.
const MOST_CELLS_ACROSS: f32 = 1024.0;

/// A grid of square cells. Each thing is filed under every cell that its area touches.
///
/// A large map has a million cells. So they share one list of entries, in which each entry leads to
/// the one before it in the same cell.
pub struct Buckets<T> {
    origin: Vec2,
    cell_size: f32,
    counts: UVec2,
    /// The last entry of each cell, column by column. That is the order in which a map is lettered.
    last_entries: Vec<Option<EntryNumber>>,
    entries: Vec<CellEntry<T>>,
}

/// A place in the list of entries, counted from 1.
type EntryNumber = NonZeroU32;

struct CellEntry<T> {
    thing: T,
    earlier: Option<EntryNumber>,
}

impl<T: Copy> Buckets<T> {
    /// Whatever lies outside `bounds` is filed under the nearest cell.
    pub fn new(bounds: Area, cell_size: f32) -> Self {
        let cell_size = cell_size.max(bounds.size().max_element() / MOST_CELLS_ACROSS);
        let counts = (bounds.size() / cell_size).as_uvec2() + 1;
        Self {
            origin: bounds.min,
            cell_size,
            counts,
            last_entries: vec![None; counts.element_product() as usize],
            entries: Vec::new(),
        }
    }

    pub fn insert(&mut self, area: Area, thing: T) {
        for cell in self.cells_under(area) {
            let earlier = self.last_entries[cell];
            self.entries.push(CellEntry { thing, earlier });
            self.last_entries[cell] = EntryNumber::new(self.entries.len() as u32);
        }
    }

    /// Everything whose area touches this one, and some things close by. A thing may come twice.
    pub fn near(&self, area: Area) -> impl Iterator<Item = T> {
        self.cells_under(area).flat_map(|cell| self.things_in(cell))
    }

    fn things_in(&self, cell: usize) -> impl Iterator<Item = T> {
        let mut next = self.last_entries[cell];
        std::iter::from_fn(move || {
            let entry = &self.entries[next?.get() as usize - 1];
            next = entry.earlier;
            Some(entry.thing)
        })
    }

    fn cells_under(&self, area: Area) -> impl Iterator<Item = usize> + use<T> {
        let [first, last] = [area.min, area.max].map(|corner| {
            let cell = (corner - self.origin) / self.cell_size;
            cell.as_uvec2().min(self.counts - 1)
        });
        let down = self.counts.y;
        (first.x..last.x + 1)
            .flat_map(move |x| (first.y..last.y + 1).map(move |y| (x * down + y) as usize))
    }
}
