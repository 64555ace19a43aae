//! What surrounds one page of a tiled map: its border, its coordinates, and tabs that lead on.

use std::collections::BTreeSet;

use glam::Vec2;

use super::Paper;
use super::draft::{DraftPage, Mark, Target, Tile};
use super::tiling::Tiling;
use crate::base::scene::Area;
use crate::base::scene::drawing::{Align, Font, Pen, Shape};
use crate::formats::cluster::map::grid::Grid;
use crate::formats::cluster::map::style::{BODY, FAINT_INK, INK, PAPER};

pub const TAB_FONT: Font = BODY.coloured(PAPER).bold().aligned(Align::Middle);

pub struct TileFrame<'a> {
    pub paper: Paper,
    pub grid: Grid,
    pub tiling: &'a Tiling,
    /// Those that have a page.
    pub tiles: &'a BTreeSet<Tile>,
}

impl TileFrame<'_> {
    /// The chart must be on the page already.
    pub fn draw(&self, page: &mut DraftPage, tile: Tile) {
        let view = self.tiling.view(tile);
        let offset = self.tiling.frame().min - view.min;
        self.draw_border(&mut page.shapes);
        self.draw_coordinates(view, offset, &mut page.shapes);
        self.point_to_neighbours(page, tile);
    }

    /// Blank margins cover the lines that run out of the view.
    fn draw_border(&self, shapes: &mut Vec<Shape>) {
        let frame = self.tiling.frame();
        let page = Area::new(Vec2::ZERO, self.paper.size()).padded(1.0);
        for corners in [
            [page.min, page.max.with_y(frame.min.y)],
            [page.min, page.max.with_x(frame.min.x)],
            [page.min.with_y(frame.max.y), page.max],
            [page.min.with_x(frame.max.x), page.max],
        ] {
            shapes.push(Shape::Polygon(
                Area::enclosing(&corners).corners().into(),
                PAPER,
            ));
        }
        shapes.push(outline(frame, Pen::new(0.25, INK)));
    }

    fn draw_coordinates(&self, view: Area, offset: Vec2, shapes: &mut Vec<Shape>) {
        let frame = self.tiling.frame();
        for line in self.grid.columns(view.padded(-2.0)) {
            let at = Vec2::new(line.offset + offset.x, frame.max.y + 2.6);
            shapes.push(line.label('x', at, Align::Middle));
        }
        for line in self.grid.rows(view.padded(-2.0)) {
            let at = Vec2::new(frame.min.x - 1.2, line.offset + offset.y);
            shapes.push(line.label('y', at, Align::End));
        }
    }

    /// A tab on each side of the frame gives the page on which the map goes on.
    fn point_to_neighbours(&self, page: &mut DraftPage, tile: Tile) {
        const HALF_TAB: Vec2 = Vec2::new(5.0, 2.2);
        let frame = self.tiling.frame();
        for [columns, rows] in [[0, -1], [1, 0], [0, 1], [-1, 0]] {
            let neighbour = Tile {
                row: tile.row + rows,
                column: tile.column + columns,
            };
            if !self.tiles.contains(&neighbour) {
                continue;
            }
            let outward = Vec2::new(columns as f32, rows as f32);
            let centre = frame.centre() + outward * (frame.size() / 2.0 + HALF_TAB);
            let tab = Area::around(centre, HALF_TAB);
            // The tab takes the place of any coordinate beneath it.
            page.shapes.retain(|shape| match shape {
                Shape::Text { at, .. } => {
                    frame.nearest_to(*at) == *at || tab.nearest_to(*at).distance(*at) > 2.5
                }
                _ => true,
            });
            page.shapes
                .push(Shape::Polygon(tab.corners().into(), FAINT_INK));

            let arrow = centre + Vec2::X * if columns > 0 { 3.2 } else { -3.2 };
            let corners = [
                outward,
                outward.perp() - 0.7 * outward,
                -outward.perp() - 0.7 * outward,
            ];
            let corners = corners.map(|corner| arrow + corner * 0.95);
            page.shapes.push(Shape::Polygon(corners.into(), PAPER));

            let at = centre - (arrow - centre) * 0.35;
            let target = Target::Tile(neighbour);
            page.marks.push(Mark::PageNumber(target, at, TAB_FONT, ""));
            page.marks.push(Mark::Link(target, tab.padded(2.0)));
        }
    }
}

pub fn outline(area: Area, pen: Pen) -> Shape {
    let corners = area.corners();
    Shape::Curve(corners.into_iter().chain([area.min]).collect(), pen)
}
