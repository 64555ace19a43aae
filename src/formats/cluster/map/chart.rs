//! The round part of the map, on the smallest paper where it can be read.
//!
//! Symbols and type keep their size, so a crowded cluster needs a larger disc. A chart is in
//! millimetres from its centre; the sheet and the booklet each move it onto their pages.

use glam::Vec2;
use rayon::prelude::*;

use super::courses::Course;
use super::figures::length;
use super::grid::Grid;
use super::name_label::{NameLabel, leader};
use super::placing::MapPlacement;
use super::spots::{Spot, Spots};
use super::style::{INK, SKY};
use super::subject::ChartSubject;
use super::symbols::{LengthTag, ROUTE_PEN};
use super::territory::{self, Province};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::Area;
use crate::base::scene::drawing::{Pen, Rgba, Shape};

/// Beyond a kilometre, an `f32` no longer places a label to a tenth of a millimetre.
const LARGEST_RIM: f32 = 1e6;

/// What a chart is printed on: one sheet, or several pages.
pub trait ChartPaper: Sync {
    /// The radius of the disc.
    fn rim(&self) -> f32;

    /// Changes to the next size up.
    fn enlarge(&mut self);

    /// The part of the chart on the page that shows this point. Its label must lie there too.
    fn view_of(&self, _point: Vec2) -> Area {
        Area::around(Vec2::ZERO, Vec2::splat(self.rim()))
    }
}

pub struct Chart<'a> {
    pub subject: &'a ChartSubject<'a>,
    pub grid: Grid,
    spots: Spots,
    /// By lane.
    courses: Vec<Course>,
    placement: MapPlacement,
    /// In order of landmark.
    provinces: Vec<Province>,
}

impl<'a> Chart<'a> {
    /// Enlarges the paper until the chart fits.
    pub fn fit(
        subject: &'a ChartSubject<'a>,
        paper: &mut dyn ChartPaper,
        progress: &Progress,
    ) -> Outcome<Self> {
        let least_area = least_square_mm(subject.landmarks.len());
        while std::f32::consts::PI * paper.rim().powi(2) < least_area {
            paper.enlarge();
        }

        // A knot of routes, or a tall stack, is as tangled on any paper. So each size tolerates more
        // flawed routes than the last, and after a few sizes the stacks are loosened.
        let mut tolerated_share = 0.003;
        let mut failures: u16 = 0;
        while paper.rim() < LARGEST_RIM {
            progress.check()?;
            let extra_gap = 2.0 * f32::from(failures.saturating_sub(3));
            if let Some(mut chart) = Self::lay_out(subject, paper, extra_gap) {
                if chart.flawed_routes() as f32 <= tolerated_share * subject.lanes.len() as f32 {
                    chart.provinces = territory::provinces(subject, &chart.spots, paper.rim());
                    return Ok(chart);
                }
                tolerated_share *= 8.0;
            }
            failures += 1;
            paper.enlarge();
        }
        let cause = "The map would be past the limit of 2 km across: \
            some systems are very close together, and others very far out";
        Err(Failure::Refused(cause.to_owned()))
    }

    /// `None` if some symbol or name finds no room.
    fn lay_out(
        subject: &'a ChartSubject<'a>,
        paper: &dyn ChartPaper,
        extra_gap: f32,
    ) -> Option<Self> {
        let rim = paper.rim();
        let grid = Grid::new(subject.radius_ly, rim);
        let spots = Spots::spread(&subject.landmarks, grid, extra_gap)?;
        let lanes = subject.lanes.par_iter().with_min_len(512);
        let courses: Vec<_> = lanes
            .map(|lane| Course::between(lane.ends, &spots, rim))
            .collect();
        let placement = MapPlacement::new(subject, &spots, &courses, paper)?;
        Some(Self {
            subject,
            grid,
            spots,
            courses,
            placement,
            provinces: Vec::new(),
        })
    }

    /// How many routes found no way round a system, or no room for their length.
    fn flawed_routes(&self) -> usize {
        let routes = self.courses.iter().zip(&self.placement.lengths);
        routes
            .filter(|(course, length)| !course.is_clear() || length.is_none())
            .count()
    }

    /// Where each landmark's symbol stands.
    pub fn spots(&self) -> &[Spot] {
        &self.spots.all
    }

    pub fn name_area(&self, landmark: usize) -> Area {
        self.placement.names[landmark].area
    }

    /// The straight pieces of every route.
    pub fn route_segments(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.courses.iter().flat_map(Course::segments)
    }

    /// Whatever lies in a view. Lines may run out of it, but a label or a symbol must be whole.
    pub fn draw(&self, view: Area, shapes: &mut Vec<Shape>) {
        self.grid.draw_disc(shapes);
        self.draw_territory(view, shapes);
        self.grid.draw_lines(view, shapes);
        self.grid.draw_rim(view, shapes);

        let courses: Vec<&Course> = self
            .courses
            .iter()
            .filter(|course| view.overlaps(course.bounds()))
            .collect();
        shapes.extend(courses.iter().map(|course| course.shape(ROUTE_PEN)));
        self.draw_names(view, shapes);
        for (landmark, spot) in self.subject.landmarks.iter().zip(self.spots()) {
            if view.holds(spot.area()) {
                landmark.symbol.draw(spot.at, shapes);
            }
        }
        for course in courses {
            if !course.is_clear() {
                course.draw_as_bridge(shapes);
            }
        }
        self.draw_lengths(view, shapes);
    }

    /// The whole chart within a smaller rim, with no lettering but the numbers of the homes.
    pub fn draw_overview(&self, rim: f32, shapes: &mut Vec<Shape>) {
        let scale = rim / self.grid.rim;
        let everything = Area::around(Vec2::ZERO, Vec2::splat(self.grid.rim + 2.0));
        let mut ground = Vec::new();
        self.grid.draw_disc(&mut ground);
        self.draw_territory(everything, &mut ground);
        let thin = Pen::new(ROUTE_PEN.width * 0.5 / scale.sqrt(), ROUTE_PEN.colour);
        ground.extend(self.courses.iter().map(|course| course.shape(thin)));
        let scaled = ground.into_iter();
        shapes.extend(scaled.map(|shape| shape.transformed(scale, Vec2::ZERO)));
        Grid::new(self.subject.radius_ly, rim).draw_rim(everything, shapes);

        for spot in self.spots() {
            shapes.push(Shape::disc(spot.at * scale, 0.85 * scale.sqrt(), INK));
        }
        for (landmark, spot) in self.subject.landmarks.iter().zip(self.spots()) {
            if landmark.symbol.home.is_some() {
                landmark.symbol.draw(spot.at * scale, shapes);
            }
        }
    }

    fn draw_territory(&self, view: Area, shapes: &mut Vec<Shape>) {
        let shown: Vec<&Province> = self
            .provinces
            .iter()
            .filter(|province| view.overlaps(province.bounds()))
            .collect();
        for province in &shown {
            province.draw_ground(shapes);
        }
        for province in &shown {
            province.draw_border(shapes);
        }
    }

    fn draw_names(&self, view: Area, shapes: &mut Vec<Shape>) {
        for (number, landmark) in self.subject.landmarks.iter().enumerate() {
            let placed = self.placement.names[number];
            if !view.holds(placed.area) {
                continue;
            }
            let at = self.spots()[number].at;
            if placed.has_leader {
                shapes.push(leader(at, placed.area));
            }
            // A patch of the ground behind the name quietens the lines that it crosses.
            let [red, green, blue, _] = self.ground_at(placed.area.centre());
            let patch = placed.area.corners().into();
            shapes.push(Shape::Polygon(patch, [red, green, blue, 185]));
            NameLabel::new(self.subject, landmark).draw(placed.area, at, shapes);
        }
    }

    fn draw_lengths(&self, view: Area, shapes: &mut Vec<Shape>) {
        for (lane, area) in self.subject.lanes.iter().zip(&self.placement.lengths) {
            if let Some(area) = area
                && view.holds(*area)
            {
                let centre = area.centre();
                LengthTag(length(lane.length_ly)).draw(centre, self.ground_at(centre), shapes);
            }
        }
    }

    /// The colour of the territory or the sky at a point.
    fn ground_at(&self, point: Vec2) -> Rgba {
        if self.provinces.is_empty() {
            return SKY;
        }
        let reach = Area::around(point, Vec2::splat(territory::LONGEST_REACH));
        for (landmark, _) in self.spots.near(reach) {
            let found = self
                .provinces
                .binary_search_by_key(&landmark, |province| province.landmark);
            if let Ok(index) = found
                && self.provinces[index].holds(point)
            {
                return self.provinces[index].colour();
            }
        }
        SKY
    }
}

/// With less room than this, a chart is too crowded to be worth a try. Among thousands of systems
/// some knot always needs much more than the rest, and each try is slow.
fn least_square_mm(systems: usize) -> f32 {
    let per_system = if systems < 4000 { 300.0 } else { 2000.0 };
    per_system * systems as f32
}
