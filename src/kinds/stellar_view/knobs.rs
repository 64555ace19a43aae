//! How handles look, in the sky, in the diagram of a system and on a galaxy's arms.

use glam::Vec2;

use crate::base::scene::drawing::{Align, Font, Pen, Rgba, Shape, unbroken_lines};
use crate::ui::theme::{DARK, rgba};

const KNOB_RADIUS: f32 = 10.0;
const DOT_RADIUS: f32 = 4.0;

pub fn line_pen() -> Pen {
    Pen::new(1.2, rgba(DARK.accent.gamma_multiply(0.7)))
}

fn fill(is_lit: bool) -> Rgba {
    rgba(if is_lit { DARK.accent } else { DARK.chrome })
}

/// A round button with an icon.
pub fn knob(at: Vec2, icon: &str, is_lit: bool) -> [Shape; 2] {
    let ink = if is_lit { DARK.on_accent } else { DARK.accent };
    let disc = Shape::Circle {
        centre: at,
        radius: KNOB_RADIUS,
        fill: fill(is_lit),
        pen: Pen::new(1.2, rgba(DARK.accent)),
    };
    let font = Font::new(13.0, rgba(ink)).aligned(Align::Middle);
    [disc, Shape::text(at, icon, font)]
}

/// A small handle, for a corner or a point of a line.
pub fn dot(at: Vec2, is_lit: bool) -> Shape {
    Shape::Circle {
        centre: at,
        radius: if is_lit { DOT_RADIUS + 1.5 } else { DOT_RADIUS },
        fill: fill(is_lit),
        pen: Pen::new(1.5, rgba(DARK.accent)),
    }
}

/// One of many points that show where a dragged figure will go.
pub fn speck(at: Vec2) -> Shape {
    Shape::disc(at, 1.5, rgba(DARK.accent))
}

/// Words beside a handle, on a plate that keeps them readable.
pub fn caption(at: Vec2, text: impl Into<String>) -> Shape {
    let font = Font {
        halo: true,
        ..Font::new(12.5, rgba(DARK.strong_text))
    };
    Shape::text(at + Vec2::new(KNOB_RADIUS + 8.0, 0.0), text, font)
}

/// A line through these points, broken wherever one is out of sight.
pub fn path(points: impl IntoIterator<Item = Option<Vec2>>, pen: Pen) -> Vec<Shape> {
    /// A point that is nearly level with the eye lands absurdly far out.
    const FARTHEST: f32 = 20_000.0;

    let points = points.into_iter();
    let lines = unbroken_lines(points.map(|at| at.filter(|at| at.length() < FARTHEST)));
    let curves = lines.into_iter().map(|line| Shape::Curve(line, pen));
    curves.collect()
}
