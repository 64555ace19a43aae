//! Names, captions and marks over a 3D picture, laid out alike for the window and for a PNG.

use glam::{Vec2, Vec3, vec2};

use super::drawing::{Align, Font, Pen, Rgba, Shape};
use super::{Area, Camera, Labeller};
use crate::base::digits::{round_step_below, significant};
use crate::base::text::grouped;

const MARGIN: f32 = 16.0;
const LINE_HEIGHT: f32 = 16.0;
const LONGEST_SCALE_BAR: f32 = 130.0;

#[derive(Clone, Copy)]
pub enum Corner {
    BottomLeft,
    BottomRight,
}

/// Lengths are in interface points, from the picture's top left.
pub struct Overlay {
    pub camera: Camera,
    pub size: Vec2,
    pub shapes: Vec<Shape>,
    room: Labeller,
    /// How much of each bottom corner is filled, from the bottom up.
    left_height: f32,
    right_height: f32,
}

impl Overlay {
    /// The colour of empty space, which text with a halo stands on.
    pub const BACKGROUND: Rgba = [6, 8, 15, 255];

    pub(super) fn new(camera: Camera, size: Vec2, covered: &[Area]) -> Self {
        let mut room = Labeller::new(
            Area {
                min: Vec2::splat(2.0),
                max: size - 2.0,
            },
            64.0,
        );
        for &area in covered {
            room.block(area);
        }

        Self {
            camera,
            size,
            shapes: Vec::new(),
            room,
            left_height: 0.0,
            right_height: 0.0,
        }
    }

    pub const fn font(colour: Rgba) -> Font {
        Font::new(12.5, colour)
    }

    /// Maps a point of the scene to the picture. `None` is out of sight.
    pub fn projector(&self) -> impl Fn(Vec3) -> Option<Vec2> + use<> {
        let size = self.size;
        let project = self.camera.projector(size);
        move |point| project(point).filter(|at| at.clamp(Vec2::ZERO, size) == *at)
    }

    /// Text that is readable on any part of a scene.
    pub fn write(&mut self, at: Vec2, text: &str, font: Font) {
        if !font.halo {
            let shadow = Font {
                colour: [0, 0, 0, 200],
                ..font
            };
            self.shapes.push(Shape::text(at + 1.0, text, shadow));
        }
        self.shapes.push(Shape::text(at, text, font));
    }

    /// Keeps later labels off a round mark.
    pub fn keep_clear(&mut self, centre: Vec2, radius: f32) {
        self.room.block(Area::around(centre, Vec2::splat(radius)));
    }

    /// Writes `gap` away from `anchor`, on a side that is free and allowed. Returns whether any was.
    pub fn label(
        &mut self,
        anchor: Vec2,
        gap: f32,
        text: &str,
        font: Font,
        is_allowed: impl Fn(Area) -> bool,
    ) -> bool {
        let size = vec2(font.width_of(text), LINE_HEIGHT);
        let Some(area) = self.room.place_where(anchor, gap, size, is_allowed) else {
            return false;
        };
        // The width is only an estimate, so the text is aligned to the end nearest its anchor.
        let (x, align) = match area.centre().x - anchor.x {
            1.0.. => (area.min.x + 1.0, Align::Start),
            ..-1.0 => (area.max.x - 1.0, Align::End),
            _ => (anchor.x, Align::Middle),
        };
        self.write(vec2(x, area.centre().y), text, font.aligned(align));
        true
    }

    /// Claims room in a corner, above what is there.
    fn stack(&mut self, corner: Corner, size: Vec2) -> Area {
        let (left, height) = match corner {
            Corner::BottomLeft => (MARGIN, &mut self.left_height),
            Corner::BottomRight => (self.size.x - MARGIN - size.x, &mut self.right_height),
        };
        *height += size.y;
        let min = vec2(left, self.size.y - MARGIN - *height);
        let area = Area {
            min,
            max: min + size,
        };
        self.room.block(area);
        area
    }

    pub fn caption(&mut self, corner: Corner, text: &str, colour: Rgba) {
        let font = Font {
            halo: true,
            ..Self::font(colour)
        };
        for line in font.wrap(text, self.size.x - 2.0 * MARGIN).iter().rev() {
            let area = self.stack(corner, vec2(font.width_of(line), LINE_HEIGHT));
            let (x, align) = match corner {
                Corner::BottomLeft => (area.min.x, Align::Start),
                Corner::BottomRight => (area.max.x, Align::End),
            };
            self.write(vec2(x, area.centre().y), line, font.aligned(align));
        }
    }

    /// In the lower left corner. One unit of the scene is `per_unit` of `unit`.
    pub fn scale_bar(&mut self, per_unit: f32, unit: &str, colour: Rgba) {
        let per_point = self.camera.length_per_unit(self.size) * per_unit;
        let Some(length) = round_step_below((LONGEST_SCALE_BAR * per_point).into()) else {
            return;
        };
        let number = if length >= 1.0 {
            grouped(length.round())
        } else {
            significant(length, 1).to_string()
        };

        let area = self.stack(Corner::BottomLeft, vec2(length as f32 / per_point, 28.0));
        let left = area.min.with_y(area.max.y);
        let right = area.max;
        let tick = vec2(0.0, -5.0);
        let bracket = vec![left + tick, left, right, right + tick];
        self.shapes
            .push(Shape::Curve(bracket, Pen::new(1.2, colour)));
        let font = Self::font(colour).aligned(Align::Middle);
        self.write(
            left.midpoint(right) + 2.5 * tick,
            &format!("{number} {unit}"),
            font,
        );
    }
}
