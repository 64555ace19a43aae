//! Runs one case: feeds the window its input, a step at a time, and times the frames.
//!
//! A case waits for the first picture; finds its controls; makes its steps, each as soon as the last
//! one is over; and rests while the picture is refined.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant, SystemTime};

use egui::Context;
use starwright::app::{App, Start};
use starwright::base::scene::Scene;
use starwright::base::scene::drawing::Shape;
use starwright::kinds::PreviewContent;
use starwright::render::Gpu;

use crate::activity::{Activity, StepEnd, click};
use crate::cases::Case;
use crate::figures::{Figures, peak_mb, processor_ms};
use crate::input::{Hand, Input};
use crate::timing::{LastFrame, RunningStep, Timings, ms_since};

const LONGEST_RUN: Duration = Duration::from_secs(4);
/// A case fails if its window has been idle this long with nothing to show.
const PATIENCE: Duration = Duration::from_secs(20);
/// Long enough for a picture to be refined.
const REST: Duration = Duration::from_millis(600);

enum Stage {
    Starting,
    Preparing,
    /// Before the step with this input and this end.
    LeadingIn(Input, StepEnd),
    Timing(RunningStep),
    Resting,
}

struct Driver {
    /// `None` in the bare window.
    app: Option<App>,
    activity: Activity,
    hand: Hand,
    stage: Stage,
    /// The input that is still to come before the next stage, and is not timed.
    untimed: VecDeque<Input>,
    /// When there was last any input, or work under way.
    last_stir: Instant,
    steps_made: usize,
    frame_began: Instant,
    processor_ms_before_frame: f64,
    scene: Weak<Scene>,
    /// A new name changes only these, and leaves the scene as it is.
    labels: Vec<Shape>,
    timings: Timings,
    figures: Figures,
}

impl Driver {
    fn end_frame(&mut self) -> LastFrame {
        let duration_ms = ms_since(self.frame_began);
        self.frame_began = Instant::now();
        let before = std::mem::replace(&mut self.processor_ms_before_frame, processor_ms());

        let mut has_new_scene = false;
        if let Some(PreviewContent::Picture(picture)) = self.app.as_ref().and_then(App::shown) {
            let scene = Arc::downgrade(&picture.scene);
            has_new_scene = !scene.ptr_eq(&self.scene);
            self.scene = scene;
            if matches!(self.activity, Activity::TypeIn(_)) {
                let labels = picture.annotations(glam::Vec2::new(850.0, 700.0), &[]);
                has_new_scene |= labels != self.labels;
                self.labels = labels;
            }
        }
        LastFrame {
            duration_ms,
            processor_ms: self.processor_ms_before_frame - before,
            has_new_scene,
            is_busy: self.app.as_ref().is_some_and(App::is_busy),
        }
    }

    /// The input for the coming frame.
    fn next_input(&mut self, ctx: &Context, frame: &LastFrame) -> Option<Input> {
        match &mut self.stage {
            Stage::Starting => self.start(ctx, frame),
            Stage::Preparing if self.untimed.is_empty() => {
                ctx.disable_accesskit();
                self.next_step()
            }
            &mut Stage::LeadingIn(input, end) if self.untimed.is_empty() => {
                self.stage = Stage::Timing(RunningStep::new(end));
                Some(input)
            }
            Stage::Preparing | Stage::LeadingIn(..) => self.next_untimed(),
            Stage::Timing(step) => {
                let is_over = self.timings.note_frame(step, frame);
                if is_over { self.next_step() } else { None }
            }
            Stage::Resting => self.rest(frame),
        }
    }

    fn start(&mut self, ctx: &Context, frame: &LastFrame) -> Option<Input> {
        let has_picture = match self.activity {
            Activity::Nothing => ctx.cumulative_frame_nr() > 0,
            Activity::StartScreen => has_thumbnail(ctx),
            _ => frame.has_new_scene,
        };
        assert!(self.last_stir.elapsed() < PATIENCE, "no picture came");
        if has_picture {
            self.figures.first_picture = Some(SystemTime::now());
            // This tells where the controls are. It costs time, so it is off while frames are timed.
            ctx.enable_accesskit();
            self.last_stir = Instant::now();
            self.stage = Stage::Preparing;
        }
        None
    }

    fn has_settled(&self) -> bool {
        self.last_stir.elapsed() > REST
    }

    fn next_untimed(&mut self) -> Option<Input> {
        if matches!(self.untimed.front(), Some(Input::Settle)) && !self.has_settled() {
            return None;
        }
        self.untimed.pop_front()
    }

    fn next_step(&mut self) -> Option<Input> {
        let step = self.activity.step(self.steps_made);
        self.steps_made += 1;
        let Some(step) = step.filter(|_| self.timings.total() < LONGEST_RUN) else {
            self.stage = Stage::Resting;
            return Some(Input::Release);
        };

        if step.lead_in.is_empty() {
            self.stage = Stage::Timing(RunningStep::new(step.end));
            return Some(step.input);
        }
        self.stage = Stage::LeadingIn(step.input, step.end);
        self.untimed.extend(step.lead_in);
        None
    }

    fn rest(&mut self, frame: &LastFrame) -> Option<Input> {
        let worst = &mut self.figures.worst_resting_frame_ms;
        *worst = worst.max(frame.duration_ms);
        if self.has_settled() {
            self.timings.write_figures(&mut self.figures);
            self.figures.peak_mb = peak_mb();
            println!("{}", serde_json::to_string(&self.figures).unwrap());
            std::process::exit(0);
        }
        None
    }
}

fn has_thumbnail(ctx: &Context) -> bool {
    let textures = ctx.tex_manager();
    let textures = textures.read();
    textures
        .allocated()
        .any(|(_, texture)| texture.name == "thumbnail")
}

impl eframe::App for Driver {
    /// Called before each frame, when the one before has been drawn and swapped.
    fn raw_input_hook(&mut self, ctx: &Context, raw: &mut egui::RawInput) {
        let frame = self.end_frame();
        if frame.is_busy {
            self.last_stir = Instant::now();
        }
        raw.focused = true;
        if let Some(input) = self.next_input(ctx, &frame) {
            raw.events.extend(self.hand.event_for(input));
            self.last_stir = Instant::now();
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        if let Some(app) = &mut self.app {
            app.show(ui);
        } else {
            ui.label("Bare");
        }
        ui.ctx().request_repaint();
    }
}

/// Prints the figures and ends the process. It returns only if no window can be opened.
pub fn run(case: Case, start: Start) {
    let mut untimed = VecDeque::from([Input::Settle]);
    untimed.extend(case.clicks.iter().flat_map(|name| click(name)));
    untimed.extend(case.activity.preparation());

    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([1280.0, 800.0]),
        dithering: false,
        ..Default::default()
    };
    options.glow_options.vsync = false;
    let create = |creation: &eframe::CreationContext| {
        let mut driver = Driver {
            app: None,
            activity: case.activity,
            hand: Hand::default(),
            stage: Stage::Starting,
            untimed,
            last_stir: Instant::now(),
            steps_made: 0,
            frame_began: Instant::now(),
            processor_ms_before_frame: 0.0,
            scene: Weak::new(),
            labels: Vec::new(),
            timings: Timings::default(),
            figures: Figures::default(),
        };
        creation.egui_ctx.add_plugin(driver.hand.controls.clone());
        if case.activity != Activity::Nothing {
            let gpu = Gpu::new(creation.gl.clone().unwrap()).ok();
            let mut settings = start.settings();
            settings.uses_built_in_dialogs = true;
            driver.app = Some(App::new(&creation.egui_ctx, gpu, start, settings));
        }
        Ok(Box::new(driver) as Box<dyn eframe::App>)
    };
    if let Err(error) = eframe::run_native("Starwright", options, Box::new(create)) {
        eprintln!("{error}");
    }
}
