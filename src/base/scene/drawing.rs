//! A flat picture as plain data, so that the window shows exactly what a file will hold.

use std::slice::from_mut;

use glam::Vec2;

pub use super::font::{Align, Font};

/// Not premultiplied.
pub type Rgba = [u8; 4];

pub fn with_alpha([red, green, blue]: [u8; 3], alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

/// The stretches of a line that is broken wherever a point is missing.
pub fn unbroken_lines(points: impl IntoIterator<Item = Option<Vec2>>) -> Vec<Vec<Vec2>> {
    let points = Vec::from_iter(points);
    let lines = points.split(Option::is_none).filter(|line| line.len() > 1);
    lines
        .map(|line| line.iter().flatten().copied().collect())
        .collect()
}

/// The origin is at the top left, with y down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub title: String,
    pub size: Vec2,
    /// The size of a unit on paper.
    pub millimetres_per_unit: f32,
    pub background: Rgba,
    /// Later shapes cover earlier ones.
    pub shapes: Vec<Shape>,
}

/// `draw_on` hands a shape to a `Medium`, such as the window or an SVG file.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line([Vec2; 2], Pen),
    /// A quadratic Bézier curve: start, control point and end.
    Bow([Vec2; 3], Pen),
    Curve(Vec<Vec2>, Pen),
    /// Convex, and clockwise.
    Polygon(Vec<Vec2>, Rgba),
    Circle {
        centre: Vec2,
        radius: f32,
        fill: Rgba,
        pen: Pen,
    },
    /// A disc that shades from `inner` at its focus to `outer` at its rim.
    Gradient {
        centre: Vec2,
        radius: f32,
        /// From the centre, in radii.
        focus: Vec2,
        inner: Rgba,
        outer: Rgba,
    },
    /// `at` is level with the middle of the line.
    Text {
        at: Vec2,
        text: String,
        font: Font,
    },
}

impl Shape {
    pub fn disc(centre: Vec2, radius: f32, fill: Rgba) -> Self {
        Self::Circle {
            centre,
            radius,
            fill,
            pen: Pen::NONE,
        }
    }

    pub fn ring(centre: Vec2, radius: f32, pen: Pen) -> Self {
        Self::Circle {
            centre,
            radius,
            fill: [0; 4],
            pen,
        }
    }

    pub fn rectangle(corner: Vec2, size: Vec2, fill: Rgba) -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        Self::Polygon(corners.map(|unit| corner + unit * size).into(), fill)
    }

    pub fn text(at: Vec2, text: impl Into<String>, font: Font) -> Self {
        let text = text.into();
        Self::Text { at, text, font }
    }

    /// Scaled about the origin, and then moved.
    pub fn transformed(mut self, scale: f32, offset: Vec2) -> Self {
        let (points, lengths): (&mut [Vec2], [Option<&mut f32>; 2]) = match &mut self {
            Self::Line(ends, pen) => (ends, [Some(&mut pen.width), None]),
            Self::Bow(points, pen) => (points, [Some(&mut pen.width), None]),
            Self::Curve(points, pen) => (points, [Some(&mut pen.width), None]),
            Self::Polygon(points, _) => (points, [None, None]),
            Self::Circle {
                centre,
                radius,
                pen,
                ..
            } => (from_mut(centre), [Some(radius), Some(&mut pen.width)]),
            Self::Gradient { centre, radius, .. } => (from_mut(centre), [Some(radius), None]),
            Self::Text { at, font, .. } => (from_mut(at), [Some(&mut font.size), None]),
        };
        for point in points {
            *point = *point * scale + offset;
        }
        for length in lengths.into_iter().flatten() {
            *length *= scale;
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub colour: Rgba,
}

impl Pen {
    pub const NONE: Self = Self::new(0.0, [0; 4]);

    pub const fn new(width: f32, colour: Rgba) -> Self {
        Self { width, colour }
    }
}

/// The unit vector at this angle. `libm` makes it the same on every platform.
pub fn towards(radians: f32) -> Vec2 {
    Vec2::new(libm::cosf(radians), libm::sinf(radians))
}
