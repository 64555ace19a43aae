//! Writes a drawing as SVG.
//!
//! The small types at the end each print one piece of markup through `Display`, so that an element
//! can be written as one format string.

use std::fmt::{self, Display, Formatter, Write as _};
use std::io::{self, Write};

use glam::Vec2;

use super::Batches;
use crate::base::progress::Outcome;
use crate::base::scene::drawing::{Align, Drawing, Pen, Rgba};
use crate::base::scene::medium::{Medium, ShadedDisc, TextLine};

const SHAPES_PER_BATCH: usize = 2048;

pub fn write(drawing: &Drawing, out: &mut dyn Write) -> Outcome<()> {
    // Large units are written as millimetres, since viewers draw tiny font sizes badly.
    let scale = drawing.millimetres_per_unit.max(1.0);
    let [width, height] = (drawing.size * scale).to_array().map(Decimal);
    let [width_mm, height_mm] = (drawing.size * drawing.millimetres_per_unit)
        .round()
        .to_array();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width_mm}mm" height="{height_mm}mm" viewBox="0 0 {width} {height}" font-family="Inter, Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(out, "<title>{}</title>", Escaped(&drawing.title))?;
    let background = Paint("fill", drawing.background);
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}"{background}/>"#
    )?;

    let shapes = &drawing.shapes;
    let mut batches = Batches::for_threads(rayon::current_num_threads().min(8));
    batches.write(
        shapes.len(),
        SHAPES_PER_BATCH,
        out,
        |_| Ok(()),
        |batch, text| {
            for id in batch {
                let scaled = shapes[id].clone().transformed(scale, Vec2::ZERO);
                scaled.draw_on(&mut ElementWriter {
                    out: text,
                    id,
                    background: drawing.background,
                })?;
            }
            Ok(())
        },
    )?;
    Ok(writeln!(out, "</svg>")?)
}

/// Writes the element for one shape.
struct ElementWriter<'a> {
    out: &'a mut Vec<u8>,
    /// It differs from shape to shape, since a gradient is referred to by it.
    id: usize,
    background: Rgba,
}

impl Medium for ElementWriter<'_> {
    type Output = io::Result<()>;

    fn line(&mut self, [from, to]: [Vec2; 2], pen: Pen) -> io::Result<()> {
        let from = Coordinates("x1", "y1", from);
        let to = Coordinates("x2", "y2", to);
        writeln!(self.out, "<line{from}{to}{}/>", Stroke(pen))
    }

    fn polyline(&mut self, points: &[Vec2], pen: Pen) -> io::Result<()> {
        let points = PointList(points);
        let stroke = Stroke(pen);
        writeln!(
            self.out,
            r#"<polyline points="{points}" fill="none"{stroke}/>"#
        )
    }

    fn bow(&mut self, [from, control, to]: [Vec2; 3], pen: Pen) -> io::Result<()> {
        let from = PointList(&[from]);
        let rest = PointList(&[control, to]);
        let stroke = Stroke(pen);
        writeln!(
            self.out,
            r#"<path d="M{from}Q{rest}" fill="none"{stroke}/>"#
        )
    }

    fn polygon(&mut self, points: &[Vec2], fill: Rgba) -> io::Result<()> {
        let points = PointList(points);
        let fill = Paint("fill", fill);
        writeln!(self.out, r#"<polygon points="{points}"{fill}/>"#)
    }

    fn circle(&mut self, centre: Vec2, radius: f32, fill: Rgba, pen: Pen) -> io::Result<()> {
        let centre = Coordinates("cx", "cy", centre);
        let radius = Decimal(radius);
        let fill = Paint("fill", fill);
        let stroke = Stroke(pen);
        writeln!(self.out, r#"<circle{centre} r="{radius}"{fill}{stroke}/>"#)
    }

    fn shaded_disc(&mut self, disc: ShadedDisc) -> io::Result<()> {
        let id = self.id;
        let focus = Coordinates("fx", "fy", (disc.focus + 1.0) / 2.0);
        write!(self.out, r#"<radialGradient id="g{id}"{focus}>"#)?;
        for (offset, [red, green, blue, alpha]) in [(0, disc.inner), (1, disc.outer)] {
            let opacity = Decimal(f32::from(alpha) / 255.0);
            write!(
                self.out,
                r#"<stop offset="{offset}" stop-color="rgb({red},{green},{blue})" stop-opacity="{opacity}"/>"#
            )?;
        }

        let centre = Coordinates("cx", "cy", disc.centre);
        let radius = Decimal(disc.radius);
        writeln!(
            self.out,
            r#"</radialGradient><circle{centre} r="{radius}" fill="url(#g{id})"/>"#
        )
    }

    /// The viewer chooses the typeface, so it is left to align the text, and a halo is an outline
    /// of the letters rather than a plate.
    fn text(&mut self, line: TextLine) -> io::Result<()> {
        let font = line.font;
        // Printers and converters disagree about `dominant-baseline`.
        let baseline = Coordinates("x", "y", line.at.with_y(line.baseline()));
        let size = Decimal(font.size);
        let fill = Paint("fill", font.colour);
        let anchor = match font.align {
            Align::Start => "",
            Align::Middle => r#" text-anchor="middle""#,
            Align::End => r#" text-anchor="end""#,
        };
        write!(
            self.out,
            r#"<text{baseline} font-size="{size}"{fill}{anchor}"#
        )?;
        if font.bold {
            write!(self.out, r#" font-weight="bold""#)?;
        }
        if font.halo {
            let halo = Stroke(Pen::new(font.size / 4.0, self.background));
            write!(self.out, r#" paint-order="stroke"{halo}"#)?;
        }
        writeln!(self.out, ">{}</text>", Escaped(line.text))
    }
}

/// A number to three decimals, without trailing zeros.
struct Decimal(f32);

impl Display for Decimal {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut digits = zmij::Buffer::new();
        let text = digits.format((self.0 * 1e3).round() / 1e3);
        out.write_str(text.strip_suffix(".0").unwrap_or(text))
    }
}

/// A point as two attributes, with these names for its x and its y.
struct Coordinates(&'static str, &'static str, Vec2);

impl Display for Coordinates {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self(x_key, y_key, point) = self;
        let [x, y] = point.to_array().map(Decimal);
        write!(out, r#" {x_key}="{x}" {y_key}="{y}""#)
    }
}

/// Points as a `points` attribute or a path lists them.
struct PointList<'a>(&'a [Vec2]);

impl Display for PointList<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for point in self.0 {
            write!(out, "{},{} ", Decimal(point.x), Decimal(point.y))?;
        }
        Ok(())
    }
}

/// A colour as the attribute of this name, and its opacity as another.
struct Paint(&'static str, Rgba);

impl Display for Paint {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self(key, [red, green, blue, alpha]) = *self;
        if alpha == 0 {
            return write!(out, r#" {key}="none""#);
        }
        let rgb = u32::from_be_bytes([0, red, green, blue]);
        write!(out, r##" {key}="#{rgb:06x}""##)?;
        if alpha < 255 {
            write!(out, r#" {key}-opacity="{:.2}""#, f32::from(alpha) / 255.0)?;
        }
        Ok(())
    }
}

/// The attributes that outline a shape.
struct Stroke(Pen);

impl Display for Stroke {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if self.0 == Pen::NONE {
            return Ok(());
        }
        let paint = Paint("stroke", self.0.colour);
        let width = Decimal(self.0.width);
        write!(out, r#"{paint} stroke-width="{width}""#)
    }
}

/// The content of an element. XML has no way to write most control characters.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for letter in self.0.chars() {
            match letter {
                '&' => out.write_str("&amp;"),
                '<' => out.write_str("&lt;"),
                '>' => out.write_str("&gt;"),
                '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.write_char(' '),
                _ => out.write_char(letter),
            }?;
        }
        Ok(())
    }
}
