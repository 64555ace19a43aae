//! Turns a flat drawing into pixels, lettered in the window's own fonts. It needs no OpenGL, so it
//! runs on any thread and at any size.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Context, FontData, FontFamily};
use glam::Vec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, BezPath, Point, Rect, Shape as _, Stroke};
use vello_cpu::peniko::Gradient;
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::scene::RgbaImage;
use crate::scene::drawing::{Align, Drawing, Font, Pen, Rgba, Shape};

/// Smaller text could not be read, and is left out.
const SMALLEST_TEXT_PIXELS: f32 = 2.5;

/// The first font that has a letter draws it.
#[derive(Clone)]
pub struct Typefaces(Vec<Arc<FontData>>);

impl Typefaces {
    pub fn of(ctx: &Context) -> Self {
        ctx.fonts(|fonts| {
            let known = fonts.definitions();
            let names = known.families.get(&FontFamily::Proportional).into_iter();
            Self((names.flatten().filter_map(|name| known.font_data.get(name).cloned())).collect())
        })
    }

    fn letter(&self, letter: char) -> Option<Letter> {
        self.0.iter().find_map(|data| {
            let font = FontRef::from_index(&data.font, data.index).ok()?;
            let glyph = font.charmap().map(letter)?;
            let (size, location) = (Size::new(Letter::EM), LocationRef::default());
            let mut letter = Letter {
                outline: BezPath::new(),
                advance: font.glyph_metrics(size, location).advance_width(glyph)?,
            };
            (font.outline_glyphs().get(glyph)?.draw((size, location), &mut letter)).ok()?;
            Some(letter)
        })
    }
}

#[derive(Default)]
struct Letter {
    outline: BezPath,
    advance: f32,
}

impl Letter {
    const EM: f32 = 256.0;
}

/// Fonts have y up.
impl OutlinePen for Letter {
    fn move_to(&mut self, x: f32, y: f32) {
        self.outline.move_to((x, -y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.outline.line_to((x, -y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.outline.quad_to((x1, -y1), (x, -y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.outline.curve_to((x1, -y1), (x2, -y2), (x, -y));
    }

    fn close(&mut self) {
        self.outline.close_path();
    }
}

/// Which part of a drawing a picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The point of the drawing in the middle of the picture.
    pub centre: Vec2,
    pub pixels_per_unit: f32,
    pub pixels: [u16; 2],
}

impl Window {
    fn size(self) -> Vec2 {
        Vec2::from(self.pixels.map(f32::from))
    }

    fn to_pixel(self, point: Vec2) -> Vec2 {
        (point - self.centre) * self.pixels_per_unit + self.size() / 2.0
    }
}

/// `surround` fills what lies off the drawing.
pub fn rasterise(
    drawing: &Drawing,
    window: Window,
    surround: Rgba,
    typefaces: &Typefaces,
) -> RgbaImage {
    let [width, height] = window.pixels;
    let mut painter = Painter {
        canvas: RenderContext::new(width, height),
        window,
        background: drawing.background,
        typefaces,
        letters: HashMap::new(),
    };
    painter.rectangle(Vec2::ZERO, window.size(), surround);
    let [min, max] = [Vec2::ZERO, drawing.size].map(|corner| window.to_pixel(corner));
    painter.rectangle(min, max, drawing.background);
    drawing.shapes.iter().for_each(|shape| painter.shape(shape));

    let mut pixmap = Pixmap::new(width, height);
    painter.canvas.flush();
    painter.canvas.render(&mut pixmap, &mut Resources::new());
    let bytes = pixmap.data_as_u8_slice().to_vec();
    RgbaImage::from_raw(width.into(), height.into(), bytes).unwrap_or_default()
}

struct Painter<'a> {
    canvas: RenderContext,
    window: Window,
    background: Rgba,
    typefaces: &'a Typefaces,
    letters: HashMap<char, Letter>,
}

impl Painter<'_> {
    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Line(ref points, pen) => self.outline(points, [0; 4], pen),
            Shape::Bow(points, pen) => {
                let [from, control, to] = points.map(|point| self.window.to_pixel(point));
                if self.shows(from.min(control).min(to), from.max(control).max(to)) {
                    let curve = kurbo::QuadBez::new(point(from), point(control), point(to));
                    self.paint(&curve.to_path(0.1), [0; 4], pen);
                }
            }
            Shape::Curve(ref points, pen) => self.outline(points, [0; 4], pen),
            Shape::Polygon(ref points, fill) => self.outline(points, fill, Pen::NONE),
            Shape::Circle { centre, radius, fill, pen } => {
                if let Some(circle) = self.circle(centre, radius) {
                    self.paint(&circle.to_path(0.1), fill, pen);
                }
            }
            Shape::Gradient { centre, radius, focus, inner, outer } => {
                if let Some(circle) = self.circle(centre, radius) {
                    let focus = point(self.window.to_pixel(centre + focus * radius));
                    let gradient = Gradient::new_two_point_radial(
                        focus,
                        0.0,
                        circle.center,
                        circle.radius as f32,
                    );
                    (self.canvas).set_paint(gradient.with_stops([colour(inner), colour(outer)]));
                    self.canvas.fill_path(&circle.to_path(0.1));
                }
            }
            Shape::Text { at, ref text, font } => self.text(at, text, font),
        }
    }

    /// Whether anything between these pixels is in the picture.
    fn shows(&self, min: Vec2, max: Vec2) -> bool {
        max.min_element() > -8.0 && (min - self.window.size()).max_element() < 8.0
    }

    fn rectangle(&mut self, min: Vec2, max: Vec2, fill: Rgba) {
        self.canvas.set_paint(colour(fill));
        self.canvas.fill_rect(&Rect::from_points(point(min), point(max)));
    }

    fn circle(&self, centre: Vec2, radius: f32) -> Option<kurbo::Circle> {
        let (centre, radius) = (self.window.to_pixel(centre), radius * self.window.pixels_per_unit);
        (self.shows(centre - radius, centre + radius))
            .then(|| kurbo::Circle::new(point(centre), radius.into()))
    }

    fn outline(&mut self, points: &[Vec2], fill: Rgba, pen: Pen) {
        let window = self.window;
        let pixels = || points.iter().map(move |&point| window.to_pixel(point));
        if self.shows(pixels().fold(Vec2::MAX, Vec2::min), pixels().fold(Vec2::MIN, Vec2::max)) {
            let mut path = BezPath::new();
            pixels().take(1).for_each(|at| path.move_to(point(at)));
            pixels().skip(1).for_each(|at| path.line_to(point(at)));
            self.paint(&path, fill, pen);
        }
    }

    fn paint(&mut self, path: &BezPath, fill: Rgba, pen: Pen) {
        if fill[3] > 0 {
            self.canvas.set_paint(colour(fill));
            self.canvas.fill_path(path);
        }
        if pen != Pen::NONE {
            let width = pen.width * self.window.pixels_per_unit;
            self.canvas.set_paint(colour(pen.colour));
            self.canvas.set_stroke(Stroke::new(width.into()));
            self.canvas.stroke_path(path);
        }
    }

    fn text(&mut self, at: Vec2, text: &str, font: Font) {
        let (at, size) = (self.window.to_pixel(at), font.size * self.window.pixels_per_unit);
        let reach = Vec2::new(text.len() as f32, 1.0) * size;
        if size < SMALLEST_TEXT_PIXELS || !self.shows(at - reach, at + reach) {
            return;
        }
        let typefaces = self.typefaces;
        let mut width = 0.0;
        for letter in text.chars() {
            let outline = || typefaces.letter(letter).or_else(|| typefaces.letter('?'));
            let known =
                (self.letters.entry(letter)).or_insert_with(|| outline().unwrap_or_default());
            width += known.advance * size / Letter::EM;
        }
        let mut x = match font.align {
            Align::Start => at.x,
            Align::Middle => at.x - width / 2.0,
            Align::End => at.x - width,
        };
        if font.halo {
            let [red, green, blue, _] = self.background;
            let (min, size) = (Vec2::new(x, at.y - 0.4 * size), Vec2::new(width, 0.85 * size));
            self.rectangle(min, min + size, [red, green, blue, 170]);
        }

        // The window's font is light, so each letter is struck more than once.
        let strikes: &[f32] = if font.bold { &[-0.03, 0.0, 0.03] } else { &[-0.008, 0.008] };
        self.canvas.set_paint(colour(font.colour));
        for letter in text.chars().filter_map(|letter| self.letters.get(&letter)) {
            for shift in strikes {
                let origin = point(Vec2::new(x + shift * size, at.y + 0.35 * size));
                let scaled = Affine::scale((size / Letter::EM).into());
                self.canvas.set_transform(scaled.then_translate(origin.to_vec2()));
                self.canvas.fill_path(&letter.outline);
            }
            x += letter.advance * size / Letter::EM;
        }
        self.canvas.reset_transform();
    }
}

fn point(at: Vec2) -> Point {
    (at.x, at.y).into()
}

fn colour([red, green, blue, alpha]: Rgba) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(red, green, blue, alpha)
}
