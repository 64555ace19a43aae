//! Every control, on every page, in every menu and in every dialog, says what it is.

use std::collections::{BTreeSet, HashSet};

use egui::accesskit::{Action, Role};
use egui::{Event, Key, LayerId, Modifiers, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable, by};
use starwright::app::Start;

use crate::files::{STARS, field_using};
use crate::support::{Scratch, Window};

/// Large areas, where a tooltip would be in the way. They have a description all the same.
const SURFACES: [&str; 4] = ["3D preview", "System diagram", "Map preview", "Source text"];

struct Control {
    name: String,
    description: String,
    rect: Rect,
}

/// A walk through the window, which notes each control that fails to explain itself.
struct Tour {
    window: Window,
    /// Descriptions without their numbers, since the rows of a table are alike.
    met: HashSet<String>,
    faults: BTreeSet<String>,
}

impl Tour {
    fn opening(paths: &[std::path::PathBuf]) -> Self {
        // Tall enough that nothing needs scrolling to.
        let builder = Harness::builder().with_size([1400.0, 1700.0]);
        let start = Start {
            paths: paths.to_vec(),
            ..Start::default()
        };
        let window = Window::build(builder, None, start);
        window.0.ctx.all_styles_mut(|style| {
            style.scroll_animation = egui::style::ScrollAnimation::none();
            style.interaction.tooltip_delay = 0.0;
            style.interaction.show_tooltips_only_when_still = false;
        });
        let mut tour = Self {
            window,
            met: HashSet::new(),
            faults: BTreeSet::new(),
        };
        tour.look("the first screen");
        tour
    }

    /// Whatever the Tab key stops at, or a click acts on.
    fn controls(&self) -> Vec<Control> {
        let is_control = by().predicate(|node| {
            // A plot's axes can only be dragged, to no effect, and the Tab key skips them.
            let is_axis =
                node.role() == Role::Unknown && !node.data().supports_action(Action::Click);
            node.data().supports_action(Action::Focus) && !is_axis
        });
        let mut controls = Vec::new();
        for node in self.window.0.query_all(is_control) {
            if !self.is_popup_background(node.rect()) {
                controls.push(Control {
                    name: node.accesskit_node().label().unwrap_or_default(),
                    description: node.accesskit_node().description().unwrap_or_default(),
                    rect: node.rect(),
                });
            }
        }
        controls
    }

    /// egui makes the whole area of a menu or a dialog clickable, but that is no control.
    fn is_popup_background(&self, rect: Rect) -> bool {
        self.window.0.ctx.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            layers
                .filter_map(|layer| memory.area_rect(layer.id))
                .any(|area| (area.size() - rect.size()).length() < 1.5)
        })
    }

    /// Starts scrolling to the control, and returns its middle as it is now.
    fn scroll_to(&self, name: &str) -> Option<Pos2> {
        if !self.window.shows(name) {
            return None;
        }
        let node = self.window.control(name);
        node.scroll_to_me();
        Some(node.rect().center())
    }

    fn layers_when_pointing_at(&mut self, at: Pos2) -> Vec<LayerId> {
        self.window.0.event(Event::PointerMoved(at));
        self.window.0.run_steps(4);
        self.window
            .0
            .ctx
            .memory(|memory| memory.areas().visible_layer_ids())
            .into_iter()
            .collect()
    }

    /// Whether a tooltip, or else a submenu, appears.
    fn answers_the_pointer(&mut self, control: &Control) -> bool {
        self.scroll_to(&control.name);
        let before = self.layers_when_pointing_at(Pos2::new(700.0, 1699.0));
        let after = match self.scroll_to(&control.name) {
            Some(middle) => self.layers_when_pointing_at(middle),
            None => Vec::new(),
        };
        // The button that stops a search goes when the search ends.
        after.iter().any(|layer| !before.contains(layer)) || !self.window.shows(&control.name)
    }

    /// Checks every control that is showing.
    fn look(&mut self, place: &str) {
        for control in self.controls() {
            if let Some(fault) = self.fault_of(&control) {
                self.faults.insert(format!("{place}: {fault}"));
            }
        }
    }

    fn fault_of(&mut self, control: &Control) -> Option<String> {
        let name = control.name.as_str();
        if !name.chars().any(|letter| letter.is_ascii_alphanumeric()) {
            return Some(format!("no name at {}", control.rect));
        }
        if control.description.is_empty() {
            return Some(format!("{name} has no description"));
        }
        let is_first_of_its_sort = self
            .met
            .insert(control.description.replace(char::is_numeric, ""));
        if is_first_of_its_sort && !SURFACES.contains(&name) && !self.answers_the_pointer(control) {
            return Some(format!("{name} has no tooltip"));
        }
        None
    }

    /// Clicks each in turn, and looks at what that brings up.
    fn click(&mut self, names: &[&str]) {
        for name in names {
            self.window.click(name);
            self.look(name);
        }
    }

    /// Opens a menu, list or dialog by these clicks, and shuts it again.
    fn peek(&mut self, names: &[&str]) {
        self.click(names);
        self.window.press(Modifiers::NONE, Key::Escape);
    }

    fn run(&mut self, command: &str) {
        self.window.palette(command);
        self.look(command);
    }

    #[track_caller]
    fn finish(self, least_controls: usize) {
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
        assert!(
            self.met.len() >= least_controls,
            "only {} controls were met",
            self.met.len()
        );
    }
}

#[test]
fn menus_dialogs_and_panels_explain_themselves() {
    let scratch = Scratch::new();
    let folder = "pack/assets/demo/stellarview";
    scratch.write(
        &format!("{folder}/celestials/star_field/disc.json"),
        field_using("demo:hot"),
    );
    let commented = STARS.replace("\r\n", " // note\r\n");
    let info = scratch.write(&format!("{folder}/effects/star_info/hot.json"), commented);
    let mut tour = Tour::opening(&[scratch.path("pack"), info]);
    tour.window.enter("Weight 1", "7");
    tour.look("an edited info");
    for menu in [
        "File",
        "Edit",
        "Export",
        "View",
        "Help",
        "Export this",
        "New file",
    ] {
        tour.peek(&[menu]);
    }
    tour.peek(&["Edit", "Undo history"]);
    tour.peek(&["Add a pack beneath yours"]);
    tour.peek(&["Find a command"]);
    for dialog in [
        "new pack",
        "rename",
        "picture of",
        "mouse and keys",
        "about",
        "close tab",
    ] {
        tour.run(dialog);
        tour.window.click(if tour.window.shows("Cancel") {
            "Cancel"
        } else {
            "Close"
        });
    }
    tour.run("find and replace");
    tour.click(&["Start screen"]);
    tour.finish(100);
}

#[test]
fn the_stellar_view_editors_explain_themselves() {
    let scratch = Scratch::new();
    scratch.write("pack/pack.mcmeta", "{}");
    let mut tour = Tour::opening(&[scratch.path("pack")]);
    tour.run("new star-field");
    tour.click(&["Browse seeds", "1", "Equatorial", "Sky", "Afar"]);
    for list in ["Star types", "New star types", "Parent"] {
        tour.peek(&[list]);
    }
    for kind in ["dust-info", "star-info"] {
        tour.run(&format!("new {kind}"));
        tour.click(&["Type 1", "Size", "Brightness"]);
    }
    tour.click(&["Distance"]);
    for list in ["Colour 1", "Preview field", "LOD1"] {
        tour.peek(&[list]);
    }
    tour.finish(100);
}

#[test]
fn the_cluster_and_asteroid_editors_explain_themselves() {
    let mut tour = Tour::opening(&[]);
    tour.run("new cms");
    tour.click(&["Variations", "Celestia add-on"]);
    tour.window.enter("Bodies", "20");
    tour.look("a belt");
    tour.run("new cluster");
    tour.window.enter("Players", "4");
    tour.peek(&["Placement"]);
    tour.peek(&["Star types"]);
    tour.click(&["Planets", "Starts"]);
    tour.window.control("Find a fair seed").click();
    tour.window
        .wait_until("a seed is found", |window| window.shows("Use fair seed 1"));
    tour.look("the search");
    // It may have ended by itself.
    let next = if tour.window.shows("Stop") {
        "Stop"
    } else {
        "Starts"
    };
    tour.click(&[next, "Table", "Factions", "Share"]);
    tour.peek(&["Exports are for"]);
    tour.click(&["System", "Details", "Locked"]);
    // Whatever the seed put in this orbit, it becomes a planet with a deposit.
    let orbit = tour.window.0.get_by_label_contains("A3: ");
    let orbit = orbit.accesskit_node().label().unwrap();
    for control in [&orbit, "Planet", "Ice giant", "Add deposit"] {
        tour.window.click(control);
    }
    tour.look("a planet");
    for list in ["Home of", "Planet", "Resource 1"] {
        tour.peek(&[list]);
    }
    tour.click(&["Map", "3D"]);
    tour.finish(150);
}

#[test]
fn the_tab_key_stops_only_at_named_controls_in_either_direction() {
    let mut window = Window::opening(&[]);
    window.palette("new cluster");
    for modifiers in [Modifiers::NONE, Modifiers::SHIFT] {
        let mut stops = Vec::new();
        for _ in 0..70 {
            window.press(modifiers, Key::Tab);
            window.0.run_steps(4);
            let is_focused = by().predicate(|node| node.is_focused() && !node.is_root());
            if let Some(focused) = window.0.query_all(is_focused).next() {
                stops.push(focused.accesskit_node().label().unwrap_or_default());
            }
        }
        assert!(!stops.contains(&String::new()), "{stops:?}");
        for name in ["File", "Players", "Width of the editor", "3D preview"] {
            assert!(
                stops.iter().any(|stop| stop == name),
                "no {name} in {stops:?}"
            );
        }
    }
}

#[test]
fn the_arrow_keys_resize_a_panel_and_pick_a_colour() {
    let scratch = Scratch::new();
    let mut window = Window::opening(&[&scratch.write("stars.json", STARS)]);
    let width = |window: &Window| window.control("3D preview").rect().width();
    let before = width(&window);
    window.control("Width of the editor").focus();
    window.settle();
    window.press(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(width(&window), before - 20.0);

    window.click("Colour 1");
    window.fill("Hex code", "#FF0000");
    window.control("Saturation and brightness").focus();
    window.settle();
    window.press(Modifiers::NONE, Key::ArrowDown);
    assert_eq!(
        window.control("Hex code").value().as_deref(),
        Some("#FA0000")
    );
    assert!(window.text().contains("250"));
}

#[test]
fn keys_lead_straight_to_the_form_the_preview_and_each_page() {
    let mut window = Window::opening(&[]);
    window.palette("new cluster");
    for (key, control) in [
        (Key::Tab, "Layout"),
        (Key::F6, "3D preview"),
        (Key::F6, "Layout"),
    ] {
        window.press(Modifiers::NONE, key);
        assert!(window.control(control).is_focused(), "{control}");
    }
    window.command(Key::U);
    window.command(Key::Num3);
    assert!(window.shows("Find a fair seed"));
    window.palette("show map");
    assert!(window.shows("Map preview"));
    window.palette("new cms");
    window.press(Modifiers::NONE, Key::F6);
    assert!(window.control("3D preview").is_focused());
}
