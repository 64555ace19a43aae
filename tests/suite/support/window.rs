//! The whole window, with no display, driven by the names of its controls.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use starwright::app::{App, Start};
use starwright::render::Gpu;

use super::Scratch;

pub struct Window(pub Harness<'static, Option<App>>);

impl Window {
    pub fn opening(paths: &[&Path]) -> Self {
        Self::start(Start {
            paths: paths.iter().map(PathBuf::from).collect(),
            ..Start::default()
        })
    }

    /// On a file of this name and text, in a folder of its own.
    pub fn on_new_file(name: &str, text: &str) -> (Scratch, Self) {
        let scratch = Scratch::new();
        let window = Self::opening(&[&scratch.write(name, text)]);
        (scratch, window)
    }

    pub fn start(start: Start) -> Self {
        Self::build(Harness::builder().with_size([1280.0, 800.0]), None, start)
    }

    pub fn build(builder: HarnessBuilder<Option<App>>, gpu: Option<Gpu>, start: Start) -> Self {
        // The first frame only makes the app, since the fonts that it installs take effect in the next.
        let mut parts = Some((gpu, start));
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            if let Some((gpu, start)) = parts.take() {
                let settings = start.settings();
                let app = app.insert(App::new(ui.ctx(), gpu, start, settings));
                // Every new cluster is then the same one, in snapshots too.
                app.fix_seed(1);
            } else {
                // The harness's own `Ui` has a margin, which the real window does not.
                let whole = egui::UiBuilder::new().max_rect(ui.ctx().content_rect());
                let mut ui = egui::Ui::new(ui.ctx().clone(), "window".into(), whole);
                app.as_mut().unwrap().show(&mut ui);
            }
        };
        let mut window = Self(builder.with_step_dt(0.05).build_ui_state(frame, None));
        window.settle();
        window
    }

    pub fn app(&self) -> &App {
        self.0.state().as_ref().unwrap()
    }

    /// The active document's text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.app().active_document().unwrap().source().stored()).into()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Draws frames until no work is left.
    pub fn settle(&mut self) {
        self.0.run_steps(3);
        self.wait_until("work ends", |window| !window.app().is_busy());
        self.0.run_steps(2);
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "waited in vain until {what}"
            );
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
    }

    /// Whether any label or control has these words in its name.
    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// The last control of this name that is not a plain label: the topmost, if a dialog is open.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut controls = self
            .0
            .query_all_by_label(name)
            .filter(|node| node.accesskit_node().role() != Role::Label);
        controls
            .next_back()
            .unwrap_or_else(|| panic!("there is no control called {name}"))
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.control(name).click();
        self.settle();
    }

    /// As a screen reader does. Unlike a click, this reaches a control that is scrolled out of view.
    #[track_caller]
    pub fn activate(&mut self, name: &str) {
        self.control(name).click_accesskit();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn command(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    pub fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Replaces what a box holds, without leaving it.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.control(name).focus();
        self.settle();
        self.command(Key::A);
        self.type_text(text);
    }

    /// Replaces what a box holds, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.fill(name, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Runs the first command of the palette that matches.
    pub fn palette(&mut self, words: &str) {
        self.command(Key::K);
        self.type_text(words);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Drags from the middle of a control, in several moves.
    #[track_caller]
    pub fn drag(&mut self, name: &str, by: Vec2) {
        let start = self.control(name).rect().center();
        self.drag_between(start, start + by);
    }

    pub fn drag_between(&mut self, from: Pos2, to: Pos2) {
        let path: Vec<Pos2> = (0..=5)
            .map(|step| from.lerp(to, step as f32 / 5.0))
            .collect();
        self.drag_through(&path);
    }

    /// Presses at the first point, moves to each of the others, and lets go at the last.
    pub fn drag_through(&mut self, path: &[Pos2]) {
        self.0.event(Event::PointerMoved(path[0]));
        self.0.event(primary_button(path[0], true));
        for &point in &path[1..] {
            self.0.event(Event::PointerMoved(point));
        }
        self.0.event(primary_button(path[path.len() - 1], false));
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        let dropped = Arc::new(Dropped(path.to_owned()));
        self.0.input_mut().dropped_files.push(dropped);
        self.settle();
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn primary_button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}
