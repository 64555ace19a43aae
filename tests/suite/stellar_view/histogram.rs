//! The info editor's charts and tools, used through the window.

use egui::{Event, Key, Modifiers, Pos2, vec2};
use starwright::formats::stellar_view::field::PRESETS;
use starwright::formats::stellar_view::info::{DUST_PRESETS, Info, PointKind, STAR_PRESETS};

use super::documented;
use super::pack::Pack;
use super::palettes::photograph;
use crate::support::Window;

/// Its three types have the weights 600, 300 and 100.
const GOLDEN_CORE: &str = DUST_PRESETS[1].text;

struct InfoWindow {
    window: Window,
    point_kind: PointKind,
    pack: Pack,
}

impl InfoWindow {
    fn open(point_kind: PointKind, text: &str) -> Self {
        let pack = Pack::empty();
        let name = match point_kind {
            PointKind::Stars => "effects/star_info/s",
            PointKind::Dust => "effects/dust_cloud_info/d",
        };
        let window = Window::opening(&[&pack.put(name, text)]);
        Self {
            window,
            point_kind,
            pack,
        }
    }

    fn info(&self) -> Info {
        Info::of_text(self.point_kind, &self.window.text())
    }

    fn weights(&self) -> Vec<i32> {
        self.info().types.iter().map(|row| row.weight).collect()
    }

    /// What the game draws, in per cent to one decimal.
    fn shares(&self) -> Vec<f64> {
        let odds = self.info().odds();
        odds.iter()
            .map(|odds| (1000.0 * odds.in_game).round() / 10.0)
            .collect()
    }

    /// A point of a control, by fractions of its size from its top left.
    fn within(&self, name: &str, x: f32, y: f32) -> Pos2 {
        self.window.control(name).rect().lerp_inside(vec2(x, y))
    }

    fn click_with(&mut self, name: &str, modifiers: Modifiers) {
        self.window.control(name).click_modifiers(modifiers);
        self.window.settle();
    }

    #[track_caller]
    fn assert_one_undo_restores(&mut self, text: &str) {
        assert_ne!(self.window.text(), text);
        self.window.command(Key::Z);
        assert_eq!(self.window.text(), text);
    }
}

#[test]
fn a_typed_percentage_is_what_the_game_draws_even_where_it_did_not_match_before() {
    let text = documented::DUST;
    let mut dust = InfoWindow::open(PointKind::Dust, text);
    assert_eq!(dust.shares(), [33.3, 66.7]);
    dust.window.enter("Share 1", "12.5");
    assert_eq!(dust.shares(), [12.5, 87.5]);
    dust.assert_one_undo_restores(text);
}

#[test]
fn a_locked_bar_keeps_its_share_while_the_others_share_the_rest() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    dust.window.click("Type 3");
    dust.window.click("Lock the share");
    dust.window.click("Move type up");
    dust.window.enter("Share 1", "20");
    assert_eq!(dust.shares(), [20.0, 10.0, 70.0]);
}

#[test]
fn a_sweep_draws_a_slope_across_all_the_bars() {
    let text = STAR_PRESETS[0].text;
    let mut stars = InfoWindow::open(PointKind::Stars, text);
    let path = [(0.07, 0.7), (0.5, 0.8), (0.93, 0.9)];
    let path = path.map(|(x, y)| stars.within("Weights chart", x, y));
    stars.window.drag_through(&path);
    assert!(
        stars.shares().is_sorted_by(|left, right| left > right),
        "{:?}",
        stars.shares()
    );
    assert!(stars.info().game_matches());
    stars.assert_one_undo_restores(text);
}

#[test]
fn a_box_is_moved_by_its_middle_and_resized_by_its_edge() {
    let blank = STAR_PRESETS.last().unwrap().text;
    let mut stars = InfoWindow::open(PointKind::Stars, blank);
    let before = stars.info().types[0];
    // The chart runs to 1.3 times the largest size, and to a brightness of 275.
    let chart = "Size and brightness chart";
    let at = |stars: &InfoWindow, size: f32| stars.within(chart, size / 0.325, 1.0 - 200.0 / 275.0);

    let middle = at(&stars, 0.2);
    stars.window.drag_through(&[
        middle,
        middle + vec2(-20.0, 20.0),
        middle + vec2(-40.0, 40.0),
    ]);
    let moved = stars.info().types[0];
    assert!(moved.size.min < before.size.min && moved.brightness.max < before.brightness.max);
    assert!((moved.size.max - moved.size.min - 0.1).abs() < 1e-6);
    assert_eq!(moved.brightness.max - moved.brightness.min, 95);
    stars.assert_one_undo_restores(blank);

    stars
        .window
        .drag_through(&[at(&stars, 0.25), at(&stars, 0.28), at(&stars, 0.3)]);
    let resized = stars.info().types[0];
    assert!((resized.size.max - 0.3).abs() < 0.005);
    assert_eq!(
        (resized.size.min, resized.brightness),
        (before.size.min, before.brightness)
    );
}

#[test]
fn dragging_a_type_along_the_distance_axis_sets_its_level_of_detail() {
    let mut stars = InfoWindow::open(PointKind::Stars, STAR_PRESETS[0].text);
    stars.window.click("Distance");
    let path = [0.3, 0.6, 0.85].map(|x| stars.within("Distance chart", x, 0.97));
    stars.window.drag_through(&path);
    let levels: Vec<u8> = stars
        .info()
        .types
        .iter()
        .map(|row| row.lod().number())
        .collect();
    assert_eq!(levels, [1, 2, 2, 2, 2, 3, 1]);
}

#[test]
fn one_click_makes_a_ramp_of_twelve_that_the_game_follows() {
    let blank = STAR_PRESETS.last().unwrap().text;
    let mut stars = InfoWindow::open(PointKind::Stars, blank);
    stars.window.click("Ramp");
    assert_eq!(stars.info().types.len(), 12);
    assert!(stars.info().game_matches());
    stars.assert_one_undo_restores(blank);
}

#[test]
fn a_ramp_between_selected_rows_leaves_the_other_rows_alone_and_can_be_tuned() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    dust.window.click("Type 2");
    dust.click_with("Type 3", Modifiers::COMMAND);
    dust.window.click("Ramp");
    dust.window.enter("Steps", "3");
    assert_eq!(dust.weights(), [600, 300, 173, 100]);
    let first_row = GOLDEN_CORE.lines().nth(3).unwrap();
    assert!(dust.window.text().contains(first_row));
}

#[test]
fn several_rows_are_duplicated_sorted_and_deleted_together() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    dust.window.click("Type 1");
    dust.click_with("Type 2", Modifiers::SHIFT);
    dust.window.command(Key::D);
    assert_eq!(dust.weights(), [600, 300, 600, 300, 100]);
    dust.window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(dust.window.text(), GOLDEN_CORE);

    dust.window.click("More for types");
    dust.window.click("By share");
    assert_eq!(dust.weights(), [100, 300, 600]);
    dust.assert_one_undo_restores(GOLDEN_CORE);
}

#[test]
fn types_copied_from_dust_are_pasted_as_stars() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    dust.window.click("Type 2");
    dust.window.0.event(Event::Copy);
    dust.window.0.step();
    let commands = &dust.window.0.output().platform_output.commands;
    let [egui::OutputCommand::CopyText(copied)] = &commands[..] else {
        panic!("nothing was copied");
    };

    let mut stars = InfoWindow::open(PointKind::Stars, STAR_PRESETS[0].text);
    stars.window.0.event(Event::Paste(copied.clone()));
    stars.window.settle();
    let pasted = stars.info().types[7];
    assert_eq!((pasted.rgb, pasted.weight), ([255, 140, 70], 300));
    assert!(pasted.size.max < 0.5 && pasted.max_visible_distance_ly.is_some());
}

#[test]
fn shifting_brightness_dims_all_the_dust_by_its_colour_and_sliding_back_restores_it() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    dust.window.click("Shift");
    dust.window.enter("Shift brightness", "40");
    let colours: Vec<_> = dust.info().types.iter().map(|row| row.rgb).collect();
    assert_eq!(colours, [[102, 76, 44], [102, 56, 28], [102, 94, 76]]);
    dust.window.enter("Shift brightness", "100");
    assert_eq!(dust.window.text(), GOLDEN_CORE);
}

#[test]
fn the_age_slider_remakes_the_stars() {
    let mut stars = InfoWindow::open(PointKind::Stars, STAR_PRESETS[0].text);
    stars.window.click("By age");
    let young = stars.window.text();
    stars.window.enter("Age", "12000");
    assert!(
        stars
            .info()
            .types
            .iter()
            .all(|row| row.rgb[0] >= row.rgb[2])
    );
    stars.assert_one_undo_restores(&young);
}

#[test]
fn a_dropped_photograph_becomes_the_types_and_a_black_one_is_refused() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    let black = dust.pack.0.path("black.png");
    image::RgbImage::new(8, 8).save(&black).unwrap();
    dust.window.drop_file(&black);
    assert!(dust.window.shows("black.png is all black"));

    dust.window.drop_file(&photograph(&dust.pack.0, "m51.png"));
    assert_eq!(dust.shares(), [60.0, 30.0, 10.0]);
    assert_eq!(dust.info().types[1].rgb, [80, 120, 230]);
    let old_size = Info::of_text(PointKind::Dust, GOLDEN_CORE).types[0].size;
    assert!(dust.info().types.iter().all(|row| row.size == old_size));
    dust.assert_one_undo_restores(GOLDEN_CORE);
}

#[test]
fn a_photograph_dropped_on_a_galaxy_becomes_the_dust_of_its_core_and_arms() {
    let pack = Pack::empty();
    let mut window = Window::opening(&[&pack.put("celestials/star_field/f", PRESETS[0].text)]);
    window.drop_file(&photograph(&pack.0, "M51.png"));
    window.palette("Save all");
    let field = std::fs::read_to_string(pack.path("celestials/star_field/f")).unwrap();
    assert_eq!(
        field.matches("demo:m51_dust").count(),
        field.matches("dust_cloud_info").count()
    );
    let dust = std::fs::read_to_string(pack.path("effects/dust_cloud_info/m51_dust")).unwrap();
    assert_eq!(
        Info::of_text(PointKind::Dust, &dust).types[0].rgb,
        [240, 190, 110]
    );
}

#[test]
fn opening_a_swatch_selects_its_row_and_leaves_the_other_swatches_in_view() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    dust.window.click("Type 3");
    dust.window.click("Colour 1");
    assert!(dust.window.shows("Highlight type 1"));
    let picker = dust.window.control("Saturation and brightness").rect();
    assert!(picker.left() > dust.window.control("Colour 2").rect().right());

    dust.window.enter("Hex code", "#123456");
    dust.window.press(Modifiers::NONE, Key::Escape);
    dust.window.click("Colour 2");
    dust.window.click("Recent colour #123456");
    assert_eq!(dust.info().types[1].rgb, [0x12, 0x34, 0x56]);
}

#[test]
fn the_right_end_of_a_size_bar_moves_the_greatest_size_wherever_it_lies() {
    let mut stars = InfoWindow::open(PointKind::Stars, STAR_PRESETS[0].text);
    // The bar runs from 0 to 1, so this range of 0.25 to 0.35 lies wholly in its left half.
    let path = [0.37, 0.6, 0.8].map(|x| stars.within("Size 1", x, 0.8));
    stars.window.drag_through(&path);
    let size = stars.info().types[0].size;
    assert!(size.min == 0.25 && size.max > 0.45, "{size:?}");
}

#[test]
fn another_count_of_a_pictures_colours_keeps_a_type_that_was_added_since() {
    let mut dust = InfoWindow::open(PointKind::Dust, GOLDEN_CORE);
    dust.window.drop_file(&photograph(&dust.pack.0, "m51.png"));
    dust.window.click("Add");
    let added = dust.info().types[3];

    dust.window.enter("Colours", "2");
    assert_eq!(dust.info().types[2..], [added]);
}
