//! The map: one page, or an overview and then a page for each tile.

use std::collections::BTreeSet;

use glam::Vec2;
use rayon::prelude::*;

use super::draft::{Chapter, DraftPage, Mark, Row, Target, Tile};
use super::flow::{self, Flow, Passage};
use super::tile_frame::{TAB_FONT, TileFrame, outline};
use super::tiling::Tiling;
use super::{Gazetteer, check_page_count};
use crate::base::progress::{Outcome, Progress};
use crate::base::scene::Area;
use crate::base::scene::drawing::{Pen, Shape};
use crate::base::scene::strip::Strip;
use crate::formats::cluster::map::chart::{Chart, ChartPaper};
use crate::formats::cluster::map::key;
use crate::formats::cluster::map::style::{FAINT_INK, SMALL_FAINT};

/// A link to a system on the map shows this much above it and to its left.
const LEAD_IN: Vec2 = Vec2::new(40.0, 40.0);

/// `other_pages` is how many the rest of the booklet has.
pub fn pages(
    gazetteer: &Gazetteer,
    other_pages: usize,
    progress: &Progress,
) -> Outcome<Vec<DraftPage>> {
    let mut tiling = Tiling::one_page(gazetteer.paper);
    let chart = Chart::fit(gazetteer.subject, &mut tiling, progress)?;
    let mut tiles = BTreeSet::new();
    if !tiling.is_one_page() {
        tiles = tiling.used_tiles(&chart);
    }
    let map = MapPages {
        gazetteer,
        chart,
        tiling,
        tiles,
    };

    let mut pages = map.opening_pages();
    check_page_count(other_pages + pages.len() + map.tiles.len())?;
    pages.par_extend(map.tiles.par_iter().map(|&tile| map.tile_page(tile)));
    Ok(pages)
}

struct MapPages<'a> {
    gazetteer: &'a Gazetteer<'a>,
    chart: Chart<'a>,
    tiling: Tiling,
    /// Empty if the chart is whole on one page.
    tiles: BTreeSet<Tile>,
}

impl MapPages<'_> {
    /// The whole chart or its overview, with the key beneath. A long key runs on to more pages.
    fn opening_pages(&self) -> Vec<DraftPage> {
        let paper = self.gazetteer.paper;
        let square = self.tiling.opening_square();
        let rim = square.size().x / 2.0;
        let centre = square.centre();

        let mut page = flow::title_page(paper, Chapter::Map);
        let mut shapes = Vec::new();
        if self.tiling.is_one_page() {
            let view = Area::around(Vec2::ZERO, Vec2::splat(rim + 2.0));
            self.chart.draw(view, &mut shapes);
            self.chart.grid.draw_coordinates(&mut shapes);
            self.mark_systems(&mut page, view, centre, |_| true);
        } else {
            self.chart.draw_overview(rim, &mut shapes);
        }
        Strip {
            height: 0.0,
            shapes,
        }
        .draw(centre, &mut page.shapes);
        self.outline_tiles(&mut page, square);

        let mut flow = Flow::new(paper, page, square.max.y + 7.0);
        self.add_key(&mut flow);
        flow.finish()
    }

    /// Each tile as a box on the overview, with the number of its page.
    fn outline_tiles(&self, page: &mut DraftPage, square: Area) {
        let scale = square.size().x / 2.0 / self.tiling.rim();
        for &tile in &self.tiles {
            let core = self.tiling.core(tile);
            let area = Area::new(square.centre() + core.min * scale, core.size() * scale);
            page.shapes.push(outline(area, Pen::new(0.2, FAINT_INK)));

            // The number's tab looks like those that lead from page to page.
            let half_tab = Vec2::new(4.0, 2.4).min(area.size() / 2.0);
            let tab = Area::new(area.min, 2.0 * half_tab);
            page.shapes
                .push(Shape::Polygon(tab.corners().into(), FAINT_INK));
            let target = Target::Tile(tile);
            page.marks
                .push(Mark::PageNumber(target, tab.centre(), TAB_FONT, ""));
            page.marks.push(Mark::Link(target, area));
        }
    }

    fn add_key(&self, flow: &mut Flow) {
        let width = self.gazetteer.paper.column_width();
        let subject = self.gazetteer.subject;
        let legend = key::legend(self.gazetteer.edition, subject, width);
        flow.add(headed("Legend", legend, width));
        flow.next_column();

        let grid = self.chart.grid;
        let mut remark = format!("The grid's squares are {} ly.", grid.step_ly);
        if !self.tiling.is_one_page() {
            remark = format!(
                "Each box above is a page of the map, with its number. \
                 The scale is that of those pages. {remark}"
            );
        }
        let scale = vec![
            key::scale_bar(grid.units_per_ly(), width),
            Strip::paragraph(&remark, SMALL_FAINT, 0.0, width),
        ];
        flow.add(headed("Scale", scale, width));

        if !subject.factions.is_empty() {
            let factions = subject.factions.iter();
            let rows = factions.map(|faction| key::faction_row(faction, width));
            flow.add(headed("Factions", rows.collect(), width));
        }
    }

    fn tile_page(&self, tile: Tile) -> DraftPage {
        let view = self.tiling.view(tile);
        let frame = self.tiling.frame();
        let offset = frame.min - view.min;

        let mut page = DraftPage::default();
        let mut shapes = Vec::new();
        self.chart.draw(view, &mut shapes);
        Strip {
            height: 0.0,
            shapes,
        }
        .draw(offset, &mut page.shapes);
        let surround = TileFrame {
            paper: self.gazetteer.paper,
            grid: self.chart.grid,
            tiling: &self.tiling,
            tiles: &self.tiles,
        };
        surround.draw(&mut page, tile);

        page.extend_guide_words(&format!(
            "Map: row {}, column {}",
            tile.row + 1,
            tile.column + 1
        ));
        page.marks
            .push(Mark::Anchor(Target::Tile(tile), Vec2::ZERO));
        self.mark_systems(&mut page, view, offset, |at| {
            self.tiling.tile_at(at) == tile
        });
        page
    }

    /// Links each name and symbol in view to its entry. A system that several pages show is looked
    /// up on the one that `is_own` says it belongs to.
    fn mark_systems(
        &self,
        page: &mut DraftPage,
        view: Area,
        offset: Vec2,
        is_own: impl Fn(Vec2) -> bool,
    ) {
        let landmarks = self.gazetteer.subject.landmarks.iter();
        for (number, (landmark, spot)) in landmarks.zip(self.chart.spots()).enumerate() {
            for area in [self.chart.name_area(number), spot.area()] {
                if view.holds(area) {
                    let area = area.padded(0.4).moved(offset);
                    page.marks
                        .push(Mark::Link(Target::Entry(landmark.index), area));
                }
            }
            if view.overlaps(spot.area()) && is_own(spot.at) {
                let at = (spot.at + offset - LEAD_IN).max(Vec2::ZERO);
                page.marks
                    .push(Mark::Anchor(Target::SystemOnMap(landmark.index), at));
            }
        }
    }
}

fn headed(title: &str, strips: Vec<Strip>, width: f32) -> Passage {
    let heading = Row::from(key::heading(title, width)).kept_with_next();
    let mut rows = vec![heading.clone()];
    rows.extend(strips.into_iter().map(Row::from));
    Passage {
        rows,
        continuation: Some(heading),
        ..Passage::default()
    }
}
