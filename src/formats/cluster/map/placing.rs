//! Finds room for every name and every route's length, inside the rim and clear of each other.

use glam::Vec2;

use super::ChartPaper;
use super::courses::Course;
use super::figures::length;
use super::name_label::NameLabel;
use super::obstacles::{ANY, Obstacles};
use super::spots::{Spot, Spots};
use super::subject::ChartSubject;
use super::symbols::LengthTag;
use crate::base::scene::{Area, Buckets, Labeller};

/// A name this close to its symbol needs no line to lead to it.
const BESIDE: f32 = 0.6;
/// A distance from the symbol, and how many routes the name may cover there.
type NameTry = (f32, usize);
/// The best first.
const ALL_TRIES: [NameTry; 12] = [
    (BESIDE, 0),
    (BESIDE, 1),
    (2.2, 0),
    (BESIDE, ANY),
    (2.2, 1),
    (4.0, 1),
    (2.2, ANY),
    (4.0, ANY),
    (6.0, ANY),
    (8.5, ANY),
    (11.0, ANY),
    (14.0, ANY),
];
const MOST_ROUNDS: usize = 5;
const SHORT_ROUTE: f32 = 16.0;
/// Where a length may stand, as a share of the way along its route.
const SHARES: [f32; 13] = [
    0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.14, 0.86,
];
const CELL_SIZE: f32 = 14.0;
/// How far from a label that found no room the others are placed afresh.
const CLEARED_REACH: f32 = 50.0;

#[derive(Clone, Copy)]
pub struct PlacedName {
    pub area: Area,
    pub has_leader: bool,
}

pub struct MapPlacement {
    /// By landmark.
    pub names: Vec<PlacedName>,
    /// By lane. `None` found no room.
    pub lengths: Vec<Option<Area>>,
}

/// By landmark, and by lane.
struct LabelSizes {
    names: Vec<Vec2>,
    lengths: Vec<Vec2>,
}

/// The chart as it fills up.
struct Room<'a> {
    labeller: Labeller,
    obstacles: &'a Obstacles<'a>,
    sizes: &'a LabelSizes,
    courses: &'a [Course],
    /// The labels placed so far, which no leader may cross.
    lettering: Buckets<Area>,
    names: Vec<Option<PlacedName>>,
    lengths: Vec<Option<Area>>,
}

impl MapPlacement {
    /// `None` if some name finds no room.
    pub fn new(
        subject: &ChartSubject,
        spots: &Spots,
        courses: &[Course],
        paper: &dyn ChartPaper,
    ) -> Option<Self> {
        let (obstacles, sizes) = rayon::join(
            || Obstacles::new(spots, courses, paper),
            || LabelSizes::new(subject),
        );

        // A label is mostly shut out by others that could have stood elsewhere. So those that found
        // no room choose first in the next round, for which the ground round them is cleared.
        let mut first_names = Vec::new();
        let mut first_lanes = Vec::new();
        let mut lacking_lengths = None;
        let mut room = Room::new(&obstacles, &sizes, courses);
        for _ in 0..MOST_ROUNDS {
            room.place_names(&first_names, &ALL_TRIES);
            room.place_lengths(&first_lanes);
            room.place_the_rest();

            let names_left = unplaced(&room.names);
            let lanes_left = unplaced(&room.lengths);
            if names_left.is_empty() {
                let placement = Self {
                    names: room.names.iter().copied().flatten().collect(),
                    lengths: room.lengths.clone(),
                };
                // On a vast chart, a length or two is not worth another round.
                let is_good_enough = lanes_left.len() <= courses.len() / 2000;
                if is_good_enough || lacking_lengths.is_some() {
                    return Some(placement);
                }
                lacking_lengths = Some(placement);
            } else if names_left.len() > 2 + sizes.names.len() / 25 {
                break;
            }
            room = room.cleared_round(&names_left, &lanes_left);
            first_names.splice(0..0, names_left);
            first_lanes.splice(0..0, lanes_left);
        }
        lacking_lengths
    }
}

/// The indices of the labels that have no place yet.
fn unplaced<T>(labels: &[Option<T>]) -> Vec<usize> {
    let indices = 0..labels.len();
    indices.filter(|&index| labels[index].is_none()).collect()
}

impl LabelSizes {
    fn new(subject: &ChartSubject) -> Self {
        let landmarks = subject.landmarks.iter();
        let lanes = subject.lanes.iter();
        Self {
            names: landmarks
                .map(|landmark| NameLabel::new(subject, landmark).size())
                .collect(),
            lengths: lanes
                .map(|lane| LengthTag(length(lane.length_ly)).size())
                .collect(),
        }
    }
}

impl<'a> Room<'a> {
    fn new(obstacles: &'a Obstacles<'a>, sizes: &'a LabelSizes, courses: &'a [Course]) -> Self {
        let mut labeller = Labeller::new(obstacles.bounds, CELL_SIZE);
        for spot in &obstacles.spots.all {
            labeller.block(spot.area());
        }
        Self {
            labeller,
            obstacles,
            sizes,
            courses,
            lettering: Buckets::new(obstacles.bounds, CELL_SIZE),
            names: vec![None; sizes.names.len()],
            lengths: vec![None; sizes.lengths.len()],
        }
    }

    /// The same chart, without the labels that are near to these landmarks and lanes.
    fn cleared_round(&self, landmarks: &[usize], lanes: &[usize]) -> Self {
        let mut cleared = Labeller::new(self.obstacles.bounds, CLEARED_REACH);
        for &landmark in landmarks {
            let spot = self.obstacles.spots.all[landmark];
            cleared.block(spot.area().padded(CLEARED_REACH));
        }
        for &lane in lanes {
            cleared.block(self.courses[lane].bounds().padded(CLEARED_REACH));
        }

        let mut room = Self::new(self.obstacles, self.sizes, self.courses);
        for (landmark, &name) in self.names.iter().enumerate() {
            if let Some(name) = name
                && cleared.is_free(name.area)
            {
                room.put_name(landmark, name);
            }
        }
        for (lane, &area) in self.lengths.iter().enumerate() {
            if let Some(area) = area
                && cleared.is_free(area)
            {
                room.put_length(lane, area);
            }
        }
        room
    }

    /// A short route has only a place or two for its length, so it chooses before the names. A long
    /// one has many, and waits until the names have had the best of theirs.
    fn place_the_rest(&mut self) {
        let courses = self.courses;
        let span = |lane: usize| courses[lane].point(0.0).distance(courses[lane].point(1.0));
        let lanes = unplaced(&self.lengths).into_iter();
        let (mut short, mut long): (Vec<_>, Vec<_>) =
            lanes.partition(|&lane| span(lane) < SHORT_ROUTE);
        short.sort_by(|&first, &second| span(first).total_cmp(&span(second)));
        // Long routes of about one length stay in order of position, so that each finds what is
        // round it in the processor's cache.
        long.sort_by_cached_key(|&lane| (span(lane) as u32).checked_ilog2());

        let (best_tries, other_tries) = ALL_TRIES.split_at(2);
        for (lanes, tries) in [(short, best_tries), (long, other_tries)] {
            self.place_lengths(&lanes);
            self.place_names(&unplaced(&self.names), tries);
        }
    }

    fn place_lengths(&mut self, lanes: &[usize]) {
        for &lane in lanes {
            if self.lengths[lane].is_none()
                && let Some(area) = self.find_room_for_length(lane)
            {
                self.put_length(lane, area);
            }
        }
    }

    /// Every name tries the better places before any takes a worse one.
    fn place_names(&mut self, landmarks: &[usize], tries: &[NameTry]) {
        for &name_try in tries {
            for &landmark in landmarks {
                if self.names[landmark].is_none()
                    && let Some(name) = self.find_room_for_name(landmark, name_try)
                {
                    self.put_name(landmark, name);
                }
            }
        }
    }

    fn find_room_for_name(&self, landmark: usize, name_try: NameTry) -> Option<PlacedName> {
        let (gap, most_routes) = name_try;
        let obstacles = self.obstacles;
        let size = self.sizes.names[landmark];
        let Spot { at, radius } = obstacles.spots.all[landmark];
        let has_leader = gap > BESIDE;
        let area = self.labeller.find_room(at, radius + gap, size, |area| {
            let leader = [at, area.nearest_to(at)];
            let mut on_the_way = self.lettering.near(Area::enclosing(&leader));
            obstacles.is_in_view(area, at)
                && !on_the_way.any(|label| label.is_crossed_by(leader))
                && obstacles.is_plainly_of(landmark, area)
                && !obstacles.covers_more_routes(area, most_routes, None)
        })?;
        Some(PlacedName { area, has_leader })
    }

    fn put_name(&mut self, landmark: usize, name: PlacedName) {
        let PlacedName { area, has_leader } = name;
        let at = self.obstacles.spots.all[landmark].at;
        self.names[landmark] = Some(name);
        self.lettering.insert(area, area);
        // Two labels end to end would read as one.
        self.labeller.block(Area::around(
            area.centre(),
            (area.size() + Vec2::X * 2.4) / 2.0,
        ));
        if has_leader {
            let end = area.nearest_to(at);
            let steps = at.distance(end).ceil();
            for step in 1..steps as u32 {
                let point = at.lerp(end, step as f32 / steps);
                self.labeller.block(Area::around(point, Vec2::splat(0.2)));
            }
        }
    }

    fn put_length(&mut self, lane: usize, area: Area) {
        self.lengths[lane] = Some(area);
        self.labeller.block(area);
        self.lettering.insert(area, area);
    }

    /// On the line if it can be, and where no other route runs, so that it is plain whose it is.
    fn find_room_for_length(&self, lane: usize) -> Option<Area> {
        let course = &self.courses[lane];
        let size = self.sizes.lengths[lane];
        for (sides, other_routes) in [
            ([0.0].as_slice(), 0),
            (&[1.0, -1.0], 0),
            (&[0.0], 1),
            (&[1.0, -1.0, 1.7, -1.7], 1),
            (&[0.0, 1.0, -1.0], ANY),
        ] {
            for share in SHARES {
                let across = course.across(share);
                let step_aside = across * (across.abs().dot(size) / 2.0 + 0.2);
                for side in sides {
                    let area = Area::around(course.point(share) + step_aside * side, size / 2.0);
                    // On the line, a stub of the route must show at either end of the tag.
                    let needed = if *side == 0.0 { area.padded(0.5) } else { area };
                    if self.labeller.is_free(needed)
                        && self.obstacles.is_in_view(area, area.centre())
                        && !self
                            .obstacles
                            .covers_more_routes(area, other_routes, Some(lane))
                    {
                        return Some(area);
                    }
                }
            }
        }
        None
    }
}
