//! What the view has to say: why the selected body cannot be seen, and what is wrong with the sky.

use std::path::PathBuf;

use egui::{Align, Label, Layout, RichText, Ui};

use super::{ShownSky, SkyView, Vantage};
use crate::base::syntax::{Change, Command, Edit, Severity};
use crate::base::text::{file_name, grouped};
use crate::formats::links::Links;
use crate::formats::stellar_view::sky::{
    BodyIndex, Remedy, Sky, SkyFrame, SkyProblem, spelt_distance,
};
use crate::kinds::stellar_view::picked_point::figures_ui;
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::theme::DARK;
use crate::ui::{Described, Job, View, icons, widgets};
use crate::workspace::disk;

/// The search for the user's copy of the mod, which is made only once it is missed.
#[derive(Default)]
pub(super) struct ModOffer {
    search: Job<Option<PathBuf>, Option<PathBuf>>,
    is_dismissed: bool,
}

impl ModOffer {
    fn button_ui(&mut self, ui: &mut Ui, cx: &mut EditorContext) {
        let pack = cx.links.packs.own_root().map(PathBuf::from);
        let found = self.search.request(ui.ctx(), pack.clone(), move |_| {
            Ok(disk::find_mod_jar(pack.as_deref()))
        });
        let jar = found.and_then(|found| Option::clone(found));
        let button = match &jar {
            Some(jar) => {
                let tip = format!("Add {} as a base pack. It is only read", jar.display());
                let button = widgets::button(ui, icons::PLUS, "Add the jar", &tip);
                button.described(&file_name(jar))
            }
            None => {
                let tip = "Choose your copy of Stellar View, as a base pack. It is only read";
                widgets::button(ui, icons::PLUS, "Find the jar…", tip)
            }
        };
        if button.clicked() {
            cx.request(EditorRequest::AddBasePack(jar));
        }
    }
}

/// A line with buttons at its right end, and a message that wraps in the room that they leave.
fn line_ui(ui: &mut Ui, buttons_ui: impl FnOnce(&mut Ui), message_ui: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            buttons_ui(ui);
            ui.with_layout(Layout::left_to_right(Align::Min), message_ui);
        });
    });
}

fn sentence_ui(ui: &mut Ui, severity: Severity, sentence: &str) -> egui::Response {
    let (icon, colour) = DARK.badge(severity);
    ui.label(RichText::new(icon).size(16.0).color(colour));
    ui.add(Label::new(widgets::message(ui, sentence)).wrap())
}

/// What is only an offer keeps to one quiet line. Pointing at it shows the rest.
fn offer_ui(ui: &mut Ui, sentence: &str) -> egui::Response {
    let line =
        ui.horizontal(|ui| ui.add(Label::new(RichText::new(sentence).small().weak()).truncate()));
    line.inner
}

impl SkyView {
    /// Shows the gravest problem, and lists the others in its tooltip.
    pub(super) fn problem_ui(&mut self, ui: &mut Ui, frame: &SkyFrame, cx: &mut EditorContext) {
        const MOST_LISTED: usize = 12;

        let mut problems = Vec::from_iter(&frame.problems);
        // An info is about its own types, which look the same with the jar or without.
        if self.mod_offer.is_dismissed || self.is_previewing_info {
            problems.retain(|problem| **problem != SkyProblem::NeedsMod);
        }
        let Some((&gravest, others)) = problems.split_first() else {
            return;
        };
        let mut sentence = format!("{gravest}.");
        if !others.is_empty() {
            sentence += &format!(" ({} more)", grouped(others.len()));
        }
        let buttons_ui = |ui: &mut Ui| {
            if *gravest == SkyProblem::NeedsMod
                && widgets::icon_button(ui, icons::X, "Do without the jar").clicked()
            {
                self.mod_offer.is_dismissed = true;
            }
            if problems.iter().any(|problem| problem.is_mended_by_mod()) {
                self.mod_offer.button_ui(ui, cx);
            }
        };
        line_ui(ui, buttons_ui, |ui| {
            let label = if *gravest == SkyProblem::NeedsMod {
                offer_ui(ui, &sentence)
            } else {
                sentence_ui(ui, gravest.severity(), &sentence)
            };
            if !others.is_empty() {
                let lines = others.iter().take(MOST_LISTED).map(ToString::to_string);
                label.tip(&Vec::from_iter(lines).join("\n"));
            }
        });
    }

    pub(super) fn selection_ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        shown: &ShownSky,
        cx: &mut EditorContext,
    ) {
        let Some(body) = shown.selected else { return };
        let sky = &shown.frame.sky;
        let is_out_of_view = !self.is_in_view(view, &shown.frame, body);
        let name = sky.body(body).name();
        let whereabouts = whereabouts(&shown.frame, body, cx.links);
        let is_previewing_info = self.is_previewing_info;
        let buttons_ui = |ui: &mut Ui| {
            if is_out_of_view {
                let tip = "Turn toward it";
                if widgets::button(ui, icons::CROSSHAIR, "Look at it", tip).clicked() {
                    self.home = None;
                }
            }
            if sky.subject() != Some(body) && sky.body(body).path.is_some() {
                let tip = sky.body(body).id.to_string();
                if widgets::button(ui, icons::ARROW_SQUARE_OUT, "Open", &tip).clicked() {
                    self.open(ui, sky, body, cx);
                }
            }
        };
        // An info has little height to spare, and names its field in a panel of its own.
        if !is_previewing_info || sky.subject() != Some(body) || is_out_of_view {
            line_ui(ui, buttons_ui, |ui| {
                ui.set_min_height(ui.spacing().interact_size.y);
                ui.add(Label::new(widgets::bold(name)).truncate());
                ui.add(Label::new(RichText::new(whereabouts).weak()).truncate());
            });
        }

        if let Some((field, picked)) = self.picked_point.clone()
            && let Some(offset) = figures_ui(ui, &picked.point, picked.lod)
        {
            self.stand(Vantage::Point(Some(field), offset));
        }
        if let Some(why) = &shown.why_hidden {
            let buttons_ui = |ui: &mut Ui| {
                if let Some(remedy) = &why.remedy {
                    self.remedy_ui(ui, remedy, sky, body, cx);
                }
            };
            line_ui(ui, buttons_ui, |ui| {
                sentence_ui(ui, Severity::Hint, &why.sentence).described("Why can't I see it?");
            });
        }
    }

    fn is_in_view(&self, view: &View, frame: &SkyFrame, body: BodyIndex) -> bool {
        let Some(direction) = frame.direction_of(body) else {
            // There is no way to turn toward it, so that is not offered.
            return true;
        };
        let at = self.viewport.projector(view)(direction);
        at.is_some_and(|at| at.clamp(glam::Vec2::ZERO, view.size()) == at)
    }

    fn remedy_ui(
        &mut self,
        ui: &mut Ui,
        remedy: &Remedy,
        sky: &Sky,
        selected: BodyIndex,
        cx: &mut EditorContext,
    ) {
        match remedy {
            Remedy::GoToTick(tick) => {
                let tip = format!("Set the time to tick {} and turn toward it", grouped(tick));
                if widgets::button(ui, icons::CLOCK, "Go there", &tip).clicked() {
                    self.time.tick = Some(*tick);
                    self.home = None;
                }
            }
            Remedy::LookFromNearby => {
                let tip = "Leave the dimension, and look at it from nearby";
                if widgets::button(ui, icons::BINOCULARS, "See it close", tip).clicked() {
                    self.stand(Vantage::CloseUp(sky.observer_near(selected)));
                }
            }
            Remedy::AddMod => self.mod_offer.button_ui(ui, cx),
            Remedy::Open(body) => {
                let label = format!("Open {}", sky.body(*body).name());
                let tip = sky.body(*body).id.to_string();
                if widgets::button(ui, icons::ARROW_SQUARE_OUT, &label, &tip).clicked() {
                    self.open(ui, sky, *body, cx);
                }
            }
            Remedy::Edit { label, body, edits } => {
                let tip = format!("Changes {}. Undo takes it back", sky.body(*body).id);
                if let Some(change) = change_of(sky, *body, edits)
                    && !cx.is_comparing
                    && widgets::button(ui, icons::WRENCH, label, &tip).clicked()
                {
                    cx.form.command(Command::new(*label, vec![change]));
                }
            }
        }
    }
}

/// `None` for a file that is not the user's to change.
fn change_of(sky: &Sky, body: BodyIndex, edits: &[Edit]) -> Option<Change> {
    if sky.subject() == Some(body) && sky.is_subject_own_document() {
        return Some(Change::Edit(edits.to_vec()));
    }
    let path = sky.body(body).path.clone()?;
    sky.is_in_own_pack(&path).then(|| Change::EditFile {
        path,
        edits: edits.to_vec(),
    })
}

/// Such as "384,000 km away, 11° across, 62° up".
fn whereabouts(frame: &SkyFrame, body: BodyIndex, links: &Links) -> String {
    let distance_km = frame.distance_km(body);
    if !distance_km.is_finite() || frame.view_body() == Some(body) {
        return String::new();
    }
    let mut parts = vec![format!("{} away", spelt_distance(distance_km))];
    if let Some(half_angle) = frame.half_angle_of(body) {
        let whole = across(half_angle);
        parts.push(match frame.disc_half_angle(body, links) {
            Some(disc) => format!("{} (picture {whole})", across(disc)),
            None => whole,
        });
    }
    if let (Some(direction), Some(_)) = (frame.direction_of(body), frame.view_body()) {
        let altitude = direction.y.clamp(-1.0, 1.0).asin().to_degrees();
        let way = if altitude < 0.0 { "down" } else { "up" };
        parts.push(format!("{:.0}° {way}", altitude.abs()));
    }
    parts.join(", ")
}

fn across(half_angle: f32) -> String {
    format!("{:.1}° across", 2.0 * half_angle.to_degrees())
}
