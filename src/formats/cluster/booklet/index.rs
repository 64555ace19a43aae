//! The index: every system by name, and then the homes and each faction's systems.

use glam::Vec2;

use super::Gazetteer;
use super::draft::{Chapter, DraftPage, Row, Target};
use super::flow::{Flow, Passage};
use crate::base::scene::drawing::{Align, Font, Pen, Shape};
use crate::base::scene::strip::Strip;
use crate::formats::cluster::filing::initial;
use crate::formats::cluster::map::figures::signed;
use crate::formats::cluster::map::style::{BODY, HOME, INK, RULE, SMALL, SMALL_FAINT};
use crate::formats::cluster::map::subject::Landmark;

pub const ROW_HEIGHT: f32 = 4.1;
/// The room on the left of a row for an initial, or a player's number.
const INDENT: f32 = 6.0;
const PAGE_COLUMN: f32 = 9.0;

const INTRODUCTION: &str = "Each system with its place, the page of the map that shows it, and \
    the page of its entry. Places are in light years from the centre: x and y are read along the \
    edges of the map, and z is the height above it.";

pub fn pages(gazetteer: &Gazetteer) -> Vec<DraftPage> {
    let table = IndexTable::new(gazetteer);
    let mut passages = vec![table.by_name()];

    let homes = gazetteer.subject.homes();
    if !homes.is_empty() {
        let rows = homes.iter().map(|&(player, home)| {
            let font = SMALL.coloured(HOME).bold();
            table.row(home, Some((player.to_string(), font)))
        });
        let title = if homes.len() == 1 { "Home" } else { "Homes" };
        passages.push(table.list(title, rows));
    }

    let mut members = vec![Vec::new(); gazetteer.subject.factions.len()];
    for landmark in &gazetteer.by_name {
        if let Some(faction) = landmark.faction {
            members[faction].push(table.row(landmark, None));
        }
    }
    for (faction, rows) in gazetteer.subject.factions.iter().zip(members) {
        let mut list = table.list(faction.name, rows);
        for heading in list
            .rows
            .first_mut()
            .into_iter()
            .chain(&mut list.continuation)
        {
            let at = heading.strip.middle(faction.badge.width() / 2.0);
            faction.badge.draw(at, &mut heading.strip.shapes);
        }
        passages.push(list);
    }

    let mut flow = Flow::chapter(gazetteer.paper, Chapter::Index, INTRODUCTION);
    flow.add_balanced(passages);
    flow.finish()
}

struct IndexTable<'a> {
    gazetteer: &'a Gazetteer<'a>,
    width: f32,
    /// Wide enough for the longest coordinate.
    axis_width: f32,
}

impl<'a> IndexTable<'a> {
    fn new(gazetteer: &'a Gazetteer<'a>) -> Self {
        let landmarks = gazetteer.by_name.iter();
        let widest = landmarks
            .flat_map(|landmark| landmark.system.position.to_array())
            .map(|coordinate| SMALL.width_of(&signed(coordinate)))
            .fold(5.0, f32::max);
        Self {
            gazetteer,
            width: gazetteer.paper.column_width(),
            axis_width: widest + 1.8,
        }
    }

    fn by_name(&self) -> Passage {
        let mut rows = Vec::new();
        let mut last_initial = None;
        for landmark in &self.gazetteer.by_name {
            let letter = initial(&landmark.system.name);
            let mut label = None;
            if last_initial != Some(letter) {
                if last_initial.is_some() {
                    rows.push(Row::empty(1.3));
                }
                label = Some((letter.to_string(), BODY.bold()));
                last_initial = Some(letter);
            }
            rows.push(self.row(landmark, label));
        }
        self.list("System", rows)
    }

    fn list(&self, title: &str, rows: impl IntoIterator<Item = Row>) -> Passage {
        let heading = self.heading(title).kept_with_next();
        Passage {
            rows: [heading.clone()].into_iter().chain(rows).collect(),
            continuation: Some(heading),
            guide_word: None,
            space_before: 6.0,
        }
    }

    fn heading(&self, title: &str) -> Row {
        let mut strip = Strip::empty(5.6);
        let font = BODY.bold();
        strip.write(INDENT, font.shortened(title, self.name_width()), font);
        let titles = ["x", "y", "z", "Map", "Page"];
        for (title, right) in titles.into_iter().zip(self.column_rights()) {
            strip.write(right, title, SMALL_FAINT.aligned(Align::End));
        }
        let rule = [0.0, self.width].map(|x| Vec2::new(x, 5.1));
        strip.shapes.push(Shape::Line(rule, Pen::new(0.25, INK)));
        strip.into()
    }

    /// `label` stands in the indent.
    fn row(&self, landmark: &Landmark, label: Option<(String, Font)>) -> Row {
        let mut row = Row::empty(ROW_HEIGHT);
        if let Some((text, font)) = label {
            row.strip.write(0.0, text, font);
        }
        let name = BODY.shortened(&landmark.system.name, self.name_width());
        let leader = [BODY.width_of(&name) + 1.5, self.name_width()];
        if leader[0] < leader[1] {
            let ends = leader.map(|x| row.strip.middle(INDENT + x) + Vec2::Y);
            row.strip
                .shapes
                .push(Shape::Line(ends, Pen::new(0.1, RULE)));
        }
        row.strip.write(INDENT, name, BODY);

        let [x, y, z, map, page] = self.column_rights();
        for (coordinate, right) in landmark
            .system
            .position
            .to_array()
            .into_iter()
            .zip([x, y, z])
        {
            row.strip
                .write(right, signed(coordinate), SMALL_FAINT.aligned(Align::End));
        }
        let on_map = Target::SystemOnMap(landmark.index);
        let entry = Target::Entry(landmark.index);
        row.page_number(on_map, map, SMALL.aligned(Align::End));
        row.page_number(entry, page, SMALL.bold().aligned(Align::End));
        let places = INDENT + self.name_width();
        row.link(entry, 0.0, places);
        row.link(on_map, places, map + 1.0);
        row.link(entry, map + 1.0, page);
        row
    }

    /// The right edges of x, y, z, the map's page and the entry's page.
    fn column_rights(&self) -> [f32; 5] {
        let map = self.width - PAGE_COLUMN;
        let z = map - PAGE_COLUMN;
        [
            z - 2.0 * self.axis_width,
            z - self.axis_width,
            z,
            map,
            self.width,
        ]
    }

    fn name_width(&self) -> f32 {
        self.column_rights()[0] - self.axis_width - INDENT
    }
}
