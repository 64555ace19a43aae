//! Lines of text as glyphs, for pictures and PDF files alike.
//!
//! Each letter is set in the first typeface that has it: the built-in one, then any that the caller
//! adds, then those that are installed.

pub mod order;
pub(super) mod outlines;
pub mod system_fonts;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use glam::{Vec2, vec2};
use harfrust::{Direction, Script, ShapeOptions, ShapePlan, ShaperData, UnicodeBuffer};
use skrifa::{FontRef, MetadataProvider};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

use crate::base::scene::drawing::Shape;
use crate::base::scene::typeface::{self, printable};

/// Where the two weights of the built-in typeface stand among a letterer's faces.
const REGULAR_FACE: usize = 0;
const BOLD_FACE: usize = 1;

/// One face of a font file.
#[derive(Clone)]
pub struct Typeface {
    pub name: String,
    pub file: &'static [u8],
    /// Which face, in a file that holds several.
    pub index: u32,
}

impl Typeface {
    fn built_in(name: &str, file: &'static [u8]) -> Self {
        Self {
            name: name.to_owned(),
            file,
            index: 0,
        }
    }

    fn parse(&self) -> Option<FontRef<'static>> {
        FontRef::from_index(self.file, self.index).ok()
    }

    fn has_letter(&self, letter: char) -> bool {
        self.parse()
            .is_some_and(|font| font.charmap().map(letter).is_some())
    }
}

/// A line of text, ready to draw. Lengths are in ems.
#[derive(Default)]
pub(super) struct ShapedText {
    /// From left to right.
    pub runs: Vec<GlyphRun>,
    pub width: f32,
}

/// A stretch of a line that has one typeface and one direction.
pub(super) struct GlyphRun {
    /// Which of the letterer's typefaces.
    pub face: usize,
    /// From the start of the line.
    pub left: f32,
    /// In the order that it is read.
    pub text: String,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
}

pub(super) struct Glyph {
    pub id: u32,
    /// The part of the run's text that the glyph stands for, alone or with its neighbours.
    pub bytes: Range<usize>,
    pub advance: f32,
    /// With y up, as in the font.
    pub offset: Vec2,
}

pub(super) struct Letterer {
    faces: Vec<CachedFace>,
    /// The letters that no typeface has. They are drawn as boxes.
    pub missing: Vec<char>,
    /// Names and figures recur, and shaping is slow. The key is the text and whether it is bold.
    shaped: HashMap<(String, bool), Rc<ShapedText>>,
}

impl Letterer {
    /// Finds typefaces for all the text among these shapes.
    pub fn new<'a>(fallbacks: &[Typeface], shapes: impl IntoIterator<Item = &'a Shape>) -> Self {
        let mut typefaces = vec![
            Typeface::built_in("Inter", typeface::REGULAR),
            Typeface::built_in("Inter SemiBold", typeface::BOLD),
            // Installed emoji are mostly coloured bitmaps, which have no outlines to draw.
            Typeface::built_in("Noto Emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR),
        ];
        typefaces.extend_from_slice(fallbacks);

        let mut missing = Vec::from_iter(letters_beyond_ascii(shapes));
        missing.retain(|&letter| !typefaces.iter().any(|face| face.has_letter(letter)));
        let installed = system_fonts::covering(&missing);
        missing.retain(|&letter| !installed.iter().any(|face| face.has_letter(letter)));
        typefaces.extend(installed);

        Self {
            faces: typefaces.into_iter().map(CachedFace::new).collect(),
            missing,
            shaped: HashMap::new(),
        }
    }

    pub fn typeface(&self, face: usize) -> &Typeface {
        &self.faces[face].typeface
    }

    pub fn shape(&mut self, text: &str, is_bold: bool) -> Rc<ShapedText> {
        let key = (text.chars().map(printable).collect(), is_bold);
        if let Some(shaped) = self.shaped.get(&key) {
            return shaped.clone();
        }
        let shaped = Rc::new(self.shape_afresh(&key.0, is_bold));
        self.shaped.insert(key, shaped.clone());
        shaped
    }

    fn shape_afresh(&mut self, text: &str, is_bold: bool) -> ShapedText {
        let mut line = ShapedText::default();
        for (stretch, direction) in stretches_from_left(text) {
            let mut pieces = self.split_by_face(stretch, is_bold);
            if direction == Direction::RightToLeft {
                pieces.reverse();
            }
            for (face, text) in pieces {
                let glyphs = self.faces[face].shape(&text, direction);
                let left = line.width;
                line.width += glyphs.iter().map(|glyph| glyph.advance).sum::<f32>();
                line.runs.push(GlyphRun {
                    face,
                    left,
                    text,
                    glyphs,
                });
            }
        }
        line
    }

    fn split_by_face(&self, text: &str, is_bold: bool) -> Vec<(usize, String)> {
        let mut pieces: Vec<(usize, String)> = Vec::new();
        for letter in text.chars() {
            let face = self.face_for(letter, is_bold);
            match pieces.last_mut() {
                Some((last, piece)) if *last == face || self.clings_to(letter, *last) => {
                    piece.push(letter);
                }
                _ => pieces.push((face, letter.into())),
            }
        }
        pieces
    }

    /// An accent or a joiner works only if it is shaped together with the letter before it.
    fn clings_to(&self, letter: char, face: usize) -> bool {
        is_invisible(letter)
            || bidi_class(letter) == BidiClass::NSM && self.typeface(face).has_letter(letter)
    }

    fn face_for(&self, letter: char, is_bold: bool) -> usize {
        let own = if is_bold { BOLD_FACE } else { REGULAR_FACE };
        if letter.is_ascii() || self.typeface(own).has_letter(letter) {
            return own;
        }
        let mut faces = self.faces.iter();
        faces
            .position(|face| face.typeface.has_letter(letter))
            .unwrap_or(own)
    }
}

fn letters_beyond_ascii<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    for shape in shapes {
        if let Shape::Text { text, .. } = shape {
            let shown = text.chars().map(printable);
            letters.extend(shown.filter(|&letter| !letter.is_ascii() && !is_invisible(letter)));
        }
    }
    letters
}

/// Joiners, marks of direction and variation selectors steer the layout, and need no glyph.
fn is_invisible(letter: char) -> bool {
    let sets_direction = matches!(
        letter,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let selects_variation = matches!(letter, '\u{fe00}'..='\u{fe0f}');
    bidi_class(letter) == BidiClass::BN || sets_direction || selects_variation
}

/// The parts of a line that run one way, in the order that they stand on the page.
fn stretches_from_left(text: &str) -> Vec<(&str, Direction)> {
    if text.is_ascii() {
        return vec![(text, Direction::LeftToRight)];
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let mut stretches = Vec::new();
    for run in runs {
        let direction = if levels[run.start].is_rtl() {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        stretches.push((&text[run], direction));
    }
    stretches
}

/// A typeface, with what has been worked out from it so far.
struct CachedFace {
    typeface: Typeface,
    shaping: Option<ShaperData>,
    plans: HashMap<(Script, Direction), ShapePlan>,
}

impl CachedFace {
    fn new(typeface: Typeface) -> Self {
        Self {
            typeface,
            shaping: None,
            plans: HashMap::new(),
        }
    }

    fn shape(&mut self, text: &str, direction: Direction) -> Vec<Glyph> {
        let Some(font) = self.typeface.parse() else {
            return Vec::new();
        };
        let shaping = self.shaping.get_or_insert_with(|| ShaperData::new(&font));
        let shaper = shaping.shaper(&font).build();
        let em = shaper.units_per_em() as f32;

        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        buffer.set_script(script);
        let plan = self
            .plans
            .entry((script, direction))
            .or_insert_with(|| ShapePlan::new(&shaper, direction, Some(script), None, &[]));
        let shaped = shaper.shape(buffer, ShapeOptions::new().plan(Some(plan)));

        // A glyph's cluster is the byte at which its letters start, so they end at the next one.
        let infos = shaped.glyph_infos();
        let starts: BTreeSet<usize> = infos.iter().map(|info| info.cluster as usize).collect();
        let mut glyphs = Vec::new();
        for (info, position) in infos.iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let end = starts.range(start + 1..).next().copied();
            glyphs.push(Glyph {
                id: info.glyph_id,
                bytes: start..end.unwrap_or(text.len()),
                advance: position.x_advance as f32 / em,
                offset: vec2(position.x_offset as f32, position.y_offset as f32) / em,
            });
        }
        glyphs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::scene::drawing::Font;

    #[test]
    fn a_mark_of_direction_needs_no_installed_font_and_takes_no_room() {
        let marked = "\u{200e}Arda\u{200e} to Zorard";
        let shape = Shape::text(Vec2::ZERO, marked, Font::new(10.0, [0; 4]));
        let mut letterer = Letterer::new(&[], [&shape]);
        assert!(letterer.missing.is_empty());
        assert_eq!(letterer.faces.len(), Letterer::new(&[], []).faces.len());

        let plain = letterer.shape("Arda to Zorard", false);
        assert_eq!(letterer.shape(marked, false).width, plain.width);
    }
}
