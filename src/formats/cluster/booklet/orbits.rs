//! A system's diagram as it is printed: for each star, a band with its ten orbits in a row, and
//! beneath it a table of the planets.

use glam::Vec2;

use super::draft::Row;
use crate::base::scene::drawing::{Align, Pen, Rgba, Shape, with_alpha};
use crate::base::scene::strip::Strip;
use crate::formats::cluster::diagram::bodies::{arc, draw_planet, star_scale};
use crate::formats::cluster::map::style::{
    BODY, HABITABLE, NIGHT, PALE_INK, PAPER, RULE, SKY, SMALL, SMALL_FAINT, tint,
};
use crate::formats::cluster::survey::{ClusterSurvey, amount};
use crate::formats::cluster::{
    ClusterStar, Edition, ORBITS, OrbitPlace, Planet, PointAppearance, Resource, System,
    spectral_type, star_letter,
};

const STAR_X: f32 = 13.6;
/// A pale star cannot be seen on white, so each has a patch of night at the start of its band.
const NIGHT_WIDTH: f32 = 18.6;
const FIRST_ORBIT_X: f32 = 23.0;
const ORBIT_LINE: Rgba = [186, 196, 216, 255];
/// Millimetres for each unit of a planet's size in diagrams.
const PLANET_SCALE: f32 = 0.185;
const TABLE_ROW: f32 = 3.8;
/// Where a planet's name or kind starts.
const INDENT: f32 = 6.5;
/// The widths of the columns of figures: habitability, and then each resource.
const COLUMNS: [f32; 5] = [8.0, 10.5, 11.0, 13.0, 13.5];

/// That of the bands alone.
pub fn least_height(edition: &Edition, system: &System) -> f32 {
    band_height(edition.audience.knows_planets(system)) * edition.star_count(system) as f32
}

pub fn rows(edition: &Edition, system: &System, width: f32) -> Vec<Row> {
    let is_explored = edition.audience.knows_planets(system);
    let table = PlanetTable {
        width,
        has_deposits: edition.audience.sees_secrets(),
    };

    let mut rows = Vec::new();
    for (index, star) in edition.stars(system).iter().enumerate() {
        let mut strip = Strip::empty(if index == 0 || is_explored { 1.8 } else { 0.6 });
        strip.append(band(index, star, is_explored, width));
        let planets = table.rows(index, star);
        let count = planets.len();
        let strips = [strip].into_iter().chain(planets);
        rows.extend(strips.enumerate().map(|(place, strip)| Row {
            keeps_with_next: place < count,
            ..strip.into()
        }));
    }
    rows
}

fn band_height(is_explored: bool) -> f32 {
    if is_explored { 12.0 } else { 8.6 }
}

fn band(index: usize, star: &ClusterStar, is_explored: bool, width: f32) -> Strip {
    let height = band_height(is_explored);
    let mut strip = Strip::empty(height);
    let middle = height / 2.0;
    let shapes = &mut strip.shapes;
    shapes.push(Shape::rectangle(Vec2::ZERO, Vec2::new(width, height), SKY));
    shapes.push(Shape::rectangle(
        Vec2::ZERO,
        Vec2::new(NIGHT_WIDTH, height),
        NIGHT,
    ));

    let letter_at = Vec2::new(1.6, middle - 1.6);
    shapes.push(Shape::text(
        letter_at,
        star_letter(index),
        BODY.coloured(PAPER).bold(),
    ));
    let class = spectral_type(star.appearance.rgb);
    shapes.push(Shape::text(
        letter_at + Vec2::Y * 3.3,
        class,
        SMALL.coloured(PALE_INK),
    ));
    let centre = Vec2::new(STAR_X, middle);
    draw_star(shapes, centre, star.appearance, (0.24 * height).min(2.5));

    let spacing = (width - FIRST_ORBIT_X - 4.0) / (ORBITS - 1) as f32;
    for (orbit, planet) in (1..).zip(&star.orbits) {
        let x = FIRST_ORBIT_X + (orbit - 1) as f32 * spacing;
        let radius = x - STAR_X;
        let sweep = libm::asinf((middle - 0.1) / radius);
        let line = arc(centre, Vec2::splat(radius), -sweep, sweep);
        shapes.push(Shape::Curve(line, Pen::new(0.13, ORBIT_LINE)));

        let at = centre.with_x(x);
        if let Some(planet) = planet {
            draw_planet(
                shapes,
                planet.kind,
                at - Vec2::Y * 1.0,
                PLANET_SCALE,
                Vec2::NEG_X,
            );
            let number_at = at.with_y(height - 2.3);
            shapes.push(Shape::disc(number_at, 1.5, SKY));
            let font = SMALL.aligned(Align::Middle);
            shapes.push(Shape::text(number_at, orbit.to_string(), font));
        } else if !is_explored {
            shapes.push(Shape::Circle {
                centre: at,
                radius: 1.9,
                fill: PAPER,
                pen: Pen::new(0.13, ORBIT_LINE),
            });
        }
    }
    strip
}

/// Its glow is opaque, ending in the colour of the night, which every printer can do.
fn draw_star(
    shapes: &mut Vec<Shape>,
    centre: Vec2,
    appearance: PointAppearance,
    usual_radius: f32,
) {
    let radius = usual_radius * star_scale(appearance);
    let colour = with_alpha(appearance.rgb, 255);
    for (radius, inner, outer) in [
        (1.45 * radius, colour, NIGHT),
        (radius, tint(appearance.rgb, 0.3), colour),
    ] {
        shapes.push(Shape::Gradient {
            centre,
            radius,
            focus: Vec2::ZERO,
            inner,
            outer,
        });
    }
}

struct PlanetTable {
    width: f32,
    has_deposits: bool,
}

impl PlanetTable {
    /// Empty for a star with no planets.
    fn rows(&self, index: usize, star: &ClusterStar) -> Vec<Strip> {
        let mut rows = Vec::new();
        for (orbit, planet) in star.planets() {
            if rows.is_empty() {
                rows.push(self.heading());
            }
            rows.push(self.row(OrbitPlace { star: index, orbit }, planet));
        }
        rows
    }

    fn heading(&self) -> Strip {
        let mut strip = Strip::empty(4.6);
        let font = SMALL_FAINT.aligned(Align::End);
        strip.write(0.0, "Planet", SMALL_FAINT);
        if !self.has_deposits {
            strip.write(self.width, "Habitability", font);
            return strip;
        }
        strip.write(self.column_right(0), "Habit.", font);
        for (column, resource) in (1..).zip(Resource::ALL) {
            let title = match resource {
                Resource::NonMetallics => "Non-met.",
                _ => resource.label(),
            };
            strip.write(self.column_right(column), title, font);
        }
        strip
    }

    /// A planet with a name has it on a line of its own, above its figures.
    fn row(&self, place: OrbitPlace, planet: &Planet) -> Strip {
        let mut figures = Strip::empty(TABLE_ROW);
        figures.write(INDENT, planet.kind.label(), SMALL);
        if planet.is_habitable() {
            let font = SMALL.coloured(HABITABLE).bold().aligned(Align::End);
            let right = if self.has_deposits {
                self.column_right(0)
            } else {
                self.width
            };
            figures.write(right, planet.habitability.to_string(), font);
        }
        if self.has_deposits && planet.deposits.is_empty() {
            figures.write(self.width, "barren", SMALL_FAINT.aligned(Align::End));
        }
        let recoverable = ClusterSurvey::of_planet(planet).recoverable;
        for (column, units) in (1..).zip(recoverable) {
            if units > 0 {
                figures.write(
                    self.column_right(column),
                    amount(units),
                    SMALL.aligned(Align::End),
                );
            }
        }

        let rule = [Vec2::ZERO, Vec2::X * self.width];
        let mut row = Strip::default();
        row.shapes.push(Shape::Line(rule, Pen::new(0.1, RULE)));
        let font = SMALL.bold();
        let at = Vec2::Y * TABLE_ROW / 2.0;
        row.shapes.push(Shape::text(at, place.to_string(), font));
        for line in font.wrap(&planet.name, self.width - INDENT) {
            let mut name = Strip::empty(TABLE_ROW);
            name.write(INDENT, line, font);
            row.append(name);
        }
        row.append(figures);
        row
    }

    fn column_right(&self, column: usize) -> f32 {
        self.width - COLUMNS[column + 1..].iter().sum::<f32>()
    }
}
