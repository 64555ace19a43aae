//! The legend, the scale bar and the key to the factions, for the sheet and the booklet alike.

use glam::Vec2;

use super::figures::round_step_ly;
use super::name_label::height_font;
use super::style::{BODY, FAINT_INK, INK, PAPER, RULE, SMALL, SMALL_FAINT};
use super::subject::{ChartSubject, ChartedFaction};
use super::symbols::{LengthTag, NOTE_MARK, ROUTE_PEN, SECRET_MARK, Symbol};
use super::territory::{border_pen, ground_colour};
use crate::base::scene::Area;
use crate::base::scene::drawing::{Align, Font, Pen, Shape};
use crate::base::scene::strip::Strip;
use crate::base::text::{counted, grouped};
use crate::formats::cluster::{Audience, Edition};

/// The width that a row of the key keeps for its sample.
const SAMPLE_WIDTH: f32 = 10.0;
const ROW_HEIGHT: f32 = 4.6;
/// The middle of a row's sample.
const SAMPLE_AT: Vec2 = Vec2::new(SAMPLE_WIDTH / 2.0, ROW_HEIGHT / 2.0);

/// Who an edition is for, such as "For player 3". Only the game master's gives the seed.
pub fn readership(edition: &Edition) -> String {
    match edition.audience {
        Audience::GameMaster => {
            format!("For the game master · seed {}", edition.cluster.design.seed)
        }
        Audience::Party => "For the players".to_owned(),
        Audience::Player(player) => format!("For player {player}"),
    }
}

/// Such as "50 systems within 8 light years". Players get no total, since one that falls short of
/// what the radius usually holds would tell of a secret system.
pub fn extent(edition: &Edition, subject: &ChartSubject) -> String {
    let radius = counted(subject.radius_ly as usize, "light year");
    if !edition.audience.sees_secrets() {
        return format!("Charted to {radius}");
    }
    let systems = counted(subject.landmarks.len(), "system");
    format!("{systems} within {radius}")
}

/// A small heading over a rule.
pub fn heading(text: &str, width: f32) -> Strip {
    let mut strip = Strip::empty(9.0);
    let font = SMALL_FAINT.bold();
    let rule = [0.0, width].map(|x| Vec2::new(x, 7.8));
    strip.shapes = vec![
        Shape::text(Vec2::new(0.0, 5.4), text.to_uppercase(), font),
        Shape::Line(rule, Pen::new(0.15, RULE)),
    ];
    strip
}

/// A row for each mark that this edition's chart uses.
pub fn legend(edition: &Edition, subject: &ChartSubject, width: f32) -> Vec<Strip> {
    let mut rows = Vec::new();
    for (symbol, meaning) in symbols_used(edition.audience, subject) {
        let mut row = explained(meaning, width);
        symbol.draw(SAMPLE_AT, &mut row.shapes);
        rows.push(row);
    }

    let mut marks = vec![(
        "+3",
        height_font(3.0),
        "Light years above or below the page",
    )];
    if subject.landmarks.iter().any(|landmark| landmark.has_note) {
        marks.push((NOTE_MARK, BODY, "Has a note"));
    }
    if subject.landmarks.iter().any(|landmark| landmark.is_secret) {
        marks.push((SECRET_MARK, BODY, "Secret: on no player's map"));
    }
    for (mark, font, meaning) in marks {
        let mut row = explained(meaning, width);
        let font = font.aligned(Align::Middle);
        row.shapes.push(Shape::text(SAMPLE_AT, mark, font));
        rows.push(row);
    }

    let range = edition.cluster.design.jump_range_ly;
    let meaning = format!(
        "A route, and its true length in light years. Ships jump up to {range}\u{a0}ly; \
         only the shortest links are drawn"
    );
    let mut row = explained(&meaning, width);
    let ends = [0.2, SAMPLE_WIDTH - 0.2].map(|x| SAMPLE_AT.with_x(x));
    row.shapes.push(Shape::Line(ends, ROUTE_PEN));
    LengthTag("2.4".to_owned()).draw(SAMPLE_AT, PAPER, &mut row.shapes);
    rows.push(row);
    rows
}

/// A sample of a faction's territory with its badge, and its name.
pub fn faction_row(faction: &ChartedFaction, width: f32) -> Strip {
    let mut row = explained(faction.name, width);
    let rgb = faction.badge.rgb;
    let corners = Area::around(SAMPLE_AT, Vec2::new(4.4, 1.65)).corners();
    let outline = corners.into_iter().chain([corners[0]]).collect();
    row.shapes.extend([
        Shape::Polygon(corners.into(), ground_colour(rgb)),
        Shape::Curve(outline, border_pen(rgb)),
    ]);
    faction.badge.draw(SAMPLE_AT, &mut row.shapes);
    row
}

/// A bar of round steps that is at most this wide.
pub fn scale_bar(units_per_ly: f32, width: f32) -> Strip {
    const THICKNESS: f32 = 1.2;
    let room = width - 6.0;
    let step_ly = round_step_ly(room / 5.0 / units_per_ly);
    let step = step_ly as f32 * units_per_ly;
    let steps = ((room / step) as i32).max(1);

    let mut strip = Strip::empty(7.5);
    let corner = Vec2::new(0.8, 1.6);
    let size = Vec2::new(steps as f32 * step, THICKNESS);
    strip.shapes.push(Shape::rectangle(corner, size, INK));
    for index in 0..=steps {
        let at = corner + Vec2::X * index as f32 * step;
        if index % 2 == 1 && index < steps {
            let gap = Vec2::new(step, THICKNESS) - 0.36;
            strip.shapes.push(Shape::rectangle(at + 0.18, gap, PAPER));
        }
        let unit = if index == steps { " ly" } else { "" };
        let text = format!("{}{unit}", grouped(index * step_ly));
        let font = Font::new(SMALL.size, FAINT_INK).aligned(Align::Middle);
        strip
            .shapes
            .push(Shape::text(at + Vec2::Y * 3.6, text, font));
    }
    strip
}

/// A row with its words in place, and room on the left for a sample.
fn explained(meaning: &str, width: f32) -> Strip {
    let words = Strip::paragraph(meaning, SMALL, SAMPLE_WIDTH + 2.0, width);
    let padding = Strip::empty(0.6);
    let mut row = Strip::stacked([padding.clone(), words, padding]);
    row.height = row.height.max(ROW_HEIGHT);
    row
}

fn symbols_used(audience: Audience, subject: &ChartSubject) -> Vec<(Symbol, &'static str)> {
    const YELLOW: [u8; 3] = [255, 214, 150];
    const BLUE: [u8; 3] = [175, 196, 255];

    let mut symbols = Vec::new();
    if audience.sees_secrets() {
        let habitable = Symbol {
            is_habitable: true,
            ..Symbol::of_stars(&[YELLOW])
        };
        symbols.push((
            Symbol::of_stars(&[YELLOW, BLUE]),
            "A system: each star in its colour",
        ));
        symbols.push((habitable, "Has a habitable planet"));
    } else {
        symbols.push((Symbol::default(), "A system"));
    }
    if let Some(&(player, _)) = subject.homes().first() {
        let meaning = if audience.sees_secrets() {
            "A player's home"
        } else {
            "Your home"
        };
        symbols.push((Symbol::of_home(player), meaning));
    }
    symbols
}
