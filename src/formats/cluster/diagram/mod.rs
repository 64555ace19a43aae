//! The diagram of one system: each star with its ten orbits, then what each planet holds.

pub(super) mod bodies;
mod ledger;
mod orrery;

use glam::Vec2;

use super::{ClusterStar, Edition, OrbitPlace, System};
use crate::base::scene::drawing::{Drawing, Font, Rgba, Shape};
use crate::base::scene::strip::Strip;

const WIDTH: f32 = 580.0;
const MARGIN: f32 = 12.0;

const SPACE: Rgba = [6, 8, 15, 255];
const TEXT: Rgba = [226, 231, 243, 255];
const FAINT_TEXT: Rgba = [146, 158, 186, 255];
const NOTE: Rgba = [240, 168, 190, 255];
const RULE: Rgba = [130, 155, 220, 60];

/// Where a planet is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlanetSpot {
    pub place: OrbitPlace,
    pub at: Vec2,
}

pub struct Diagram {
    pub drawing: Drawing,
    /// Each planet appears twice: in its orbit, and in the table.
    pub spots: Vec<PlanetSpot>,
}

impl Diagram {
    pub fn new(edition: &Edition, system: &System) -> Self {
        let mut diagram = Self {
            drawing: Drawing {
                title: system.name.clone(),
                size: Vec2::new(WIDTH, MARGIN),
                millimetres_per_unit: 0.3,
                background: SPACE,
                shapes: Vec::new(),
            },
            spots: Vec::new(),
        };
        diagram.paragraph(&system.name, Font::new(26.0, TEXT).bold());
        let mut subtitle = system.position.to_string();
        if let Some(player) = edition.home(system) {
            subtitle += &format!(" · home of player {player}");
        }
        if let Some(faction) = edition.faction(system) {
            subtitle += &format!(" · {}", faction.name);
        }
        if edition.is_secret(system) {
            subtitle += " · secret";
        }
        diagram.paragraph(&subtitle, Font::new(14.5, FAINT_TEXT));
        diagram.paragraph(edition.description(system), Font::new(14.5, TEXT));
        let note = edition.note(system);
        if !note.is_empty() {
            diagram.paragraph("Note", Font::new(14.5, NOTE).bold());
            diagram.paragraph(note, Font::new(14.5, NOTE));
        }

        let stars = edition.stars(system);
        diagram.draw_orreries(&stars);
        if edition.audience.sees_secrets() {
            ledger::draw_with_deposits(&mut diagram, &stars);
        } else if edition.audience.knows_planets(system) {
            ledger::draw_without_deposits(&mut diagram, &stars);
        } else {
            let remark = if edition.hides_companions() {
                "Its planets are unexplored, and it may have more stars."
            } else {
                "Its planets are unexplored."
            };
            diagram.paragraph(remark, Font::new(14.5, FAINT_TEXT));
        }
        diagram.advance(MARGIN);
        diagram
    }

    /// One star takes the whole width, and several go two to a row.
    fn draw_orreries(&mut self, stars: &[ClusterStar]) {
        let columns = stars.len().clamp(1, 2);
        let height = match stars.len() {
            1 => 270.0,
            2 => 200.0,
            _ => 170.0,
        };
        let size = Vec2::new((WIDTH - 2.0 * MARGIN) / columns as f32, height);
        for (row, stars) in stars.chunks(columns).enumerate() {
            let top = self.advance(height);
            let left = (WIDTH - size.x * stars.len() as f32) / 2.0;
            for (column, star) in stars.iter().enumerate() {
                let centre = Vec2::new(left + column as f32 * size.x, top) + size / 2.0;
                orrery::draw(self, row * columns + column, star, centre, size);
            }
        }
    }

    fn add(&mut self, shape: Shape) {
        self.drawing.shapes.push(shape);
    }

    fn paragraph(&mut self, text: &str, font: Font) {
        let lines = Strip::paragraph(text, font, MARGIN, WIDTH - MARGIN);
        let top = self.advance(lines.height);
        lines.draw(Vec2::Y * top, &mut self.drawing.shapes);
    }

    /// Lengthens the drawing by a strip, and returns where that starts.
    fn advance(&mut self, height: f32) -> f32 {
        self.drawing.size.y += height;
        self.drawing.size.y - height
    }
}
