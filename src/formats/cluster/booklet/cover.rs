//! The cover: the title over the cluster seen at a slant, which shows the depth that the map
//! cannot, and the contents beneath.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2};

use super::Gazetteer;
use super::draft::{Chapter, DraftPage, Row, Target};
use crate::base::scene::Area;
use crate::base::scene::drawing::{Align, Font, Pen, Shape, with_alpha};
use crate::base::scene::strip::Strip;
use crate::formats::cluster::diagram::bodies::arc;
use crate::formats::cluster::map::key;
use crate::formats::cluster::map::style::{BODY, FAINT_INK, INK, NIGHT, PALE_INK, PAPER, RULE};
use crate::formats::cluster::map::subject::Landmark;
use crate::formats::cluster::map::symbols::Symbol;

const PLANE: Pen = Pen::new(0.15, [58, 74, 120, 255]);
const STALK: Pen = Pen::new(0.12, [44, 57, 96, 255]);
const LANE: Pen = Pen::new(0.18, [96, 134, 204, 150]);
const STARLIGHT: [u8; 3] = [232, 238, 255];
/// How far the view looks down on the plane of the map, as a sine and a cosine.
const SLANT: Vec2 = Vec2::new(0.42, 0.9075);
/// With more systems than this, their lines would be a haze, so only the stars are drawn.
const MOST_WITH_LINES: usize = 700;
const INSET: f32 = 12.0;
const CONTENTS_ROW: f32 = 9.5;

pub fn page(gazetteer: &Gazetteer) -> DraftPage {
    let body = gazetteer.paper.body();
    let contents_height = Chapter::ALL.len() as f32 * CONTENTS_ROW;
    let panel = Area {
        min: body.min.with_y(body.min.x),
        max: body.max - Vec2::Y * (contents_height + 8.0),
    };
    let mut page = DraftPage::default();
    page.shapes
        .push(Shape::Polygon(panel.corners().into(), NIGHT));

    let inside = panel.padded(-INSET);
    let title = title(gazetteer, inside.size().x);
    let sky = Area {
        min: inside.min + Vec2::Y * (title.height + 5.0),
        max: inside.max,
    };
    title.draw(inside.min, &mut page.shapes);
    draw_cluster(gazetteer, sky, &mut page.shapes);

    let mut corner = Vec2::new(inside.min.x, body.max.y - contents_height);
    for chapter in Chapter::ALL {
        page.add(contents_row(chapter, inside.size().x), corner);
        corner.y += CONTENTS_ROW;
    }
    page
}

fn title(gazetteer: &Gazetteer, width: f32) -> Strip {
    const MOST_LINES: usize = 4;
    let name = gazetteer.title();
    let mut font = Font::new(15.0, PAPER).bold();
    if font.width_of(name) > width {
        font.size = 8.0;
    }
    let mut lines = Strip::lines(name, font, 0.0, width);
    if lines.len() > MOST_LINES {
        let start = font.shortened(&name.replace('\n', " "), 0.7 * width * MOST_LINES as f32);
        lines = Strip::lines(&start, font, 0.0, width);
    }
    let readership = key::readership(gazetteer.edition);
    lines.extend([
        Strip::paragraph(&readership, Font::new(4.2, PAPER), 0.0, width),
        Strip::paragraph(
            &key::extent(gazetteer.edition, gazetteer.subject),
            Font::new(4.2, PALE_INK),
            0.0,
            width,
        ),
    ]);
    Strip::stacked(lines)
}

fn contents_row(chapter: Chapter, width: f32) -> Row {
    let summary = match chapter {
        Chapter::Map => "The cluster from above, with its routes",
        Chapter::Index => "Where to find each system",
        Chapter::Systems => "What is known of each, and its neighbours",
    };
    let font = Font::new(3.9, INK).bold();
    let mut row = Row::empty(CONTENTS_ROW);
    row.strip.write(0.0, chapter.title(), font);
    row.strip.write(
        26.0,
        summary,
        Font {
            size: 3.2,
            ..BODY.coloured(FAINT_INK)
        },
    );
    let rule = [0.0, width].map(|x| Vec2::new(x, CONTENTS_ROW));
    row.strip
        .shapes
        .push(Shape::Line(rule, Pen::new(0.15, RULE)));
    row.page_number(Target::Chapter(chapter), width, font.aligned(Align::End));
    row.link(Target::Chapter(chapter), 0.0, width);
    row
}

fn draw_cluster(gazetteer: &Gazetteer, sky: Area, shapes: &mut Vec<Shape>) {
    let subject = gazetteer.subject;
    let radius = sky.size().min_element() / 2.0;
    let project = |place: DVec3| {
        let place = (place / f64::from(subject.radius_ly.max(1))).as_vec3();
        sky.centre() + radius * Vec2::new(place.x, -place.y * SLANT.x - place.z * SLANT.y)
    };
    let place_of = |landmark: &Landmark| DVec3::from(landmark.system.position.to_array());

    for ring in 1..=4 {
        let radii = Vec2::new(1.0, SLANT.x) * radius * ring as f32 / 4.0;
        shapes.push(Shape::Curve(arc(sky.centre(), radii, 0.0, TAU), PLANE));
    }
    let count = subject.landmarks.len();
    if count <= MOST_WITH_LINES {
        for place in subject.landmarks.iter().map(place_of) {
            let foot = project(place.with_z(0.0));
            shapes.push(Shape::Line([project(place), foot], STALK));
            shapes.push(Shape::disc(foot, 0.25, PLANE.colour));
        }
        for lane in &subject.lanes {
            let ends = lane
                .ends
                .map(|end| project(place_of(&subject.landmarks[end])));
            shapes.push(Shape::Line(ends, LANE));
        }
    }

    let star_radius = (2.7 / (count as f32).powf(0.25)).clamp(0.2, 1.2);
    for landmark in &subject.landmarks {
        let at = project(place_of(landmark));
        let rgb = star_colour(&landmark.symbol);
        if count <= MOST_WITH_LINES {
            let glow = subject.badge(landmark).map_or(rgb, |badge| badge.rgb);
            for (reach, alpha) in [(3.0, 16), (2.2, 26), (1.5, 56)] {
                shapes.push(Shape::disc(
                    at,
                    reach * star_radius,
                    with_alpha(glow, alpha),
                ));
            }
        }
        shapes.push(Shape::disc(at, star_radius, with_alpha(rgb, 255)));
    }
}

fn star_colour(symbol: &Symbol) -> [u8; 3] {
    symbol.star_colours.first().copied().unwrap_or(STARLIGHT)
}
