//! The body's size, as three lengths in km: shown as measured, and fitted to when changed. They
//! stand for the file's Size and its radius note together.
//!
//! The three lengths are one value, but they are typed one at a time, and the body is fitted after
//! each. On the way from 34 × 21 × 25 to 573 × 446 × 557 it is a needle of 573 × 21 × 25, too thin
//! to hold its bumps. So a fit never starts from the result of an earlier fit. It starts from the
//! model as the user left it, and the bumps come back as soon as there is room for them.
//!
//! A fit makes several meshes, which is too slow for each step of a drag. So a drag only stretches
//! the Size, and the body is fitted when it ends.

use egui::Ui;

use super::axes::AXES;
use super::measured_mesh::MeasuredMesh;
use super::note_rows;
use super::shape_form::stored_size_ui;
use crate::base::progress::Outcome;
use crate::base::scene::Vec3;
use crate::base::schema::{Field, Record};
use crate::base::syntax::Severity;
use crate::formats::celestia::{Asteroid, CmsModel, Notes, ShapeRecipe, notes, significant};
use crate::kinds::controls::switch_ui;
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::{Form, ROW_END, icons, slider_ui, theme, widgets};

const HELP: &str = "The body's real length along this axis, bumps included. The file's Size and \
                    radius are set to give it.";
const LABELS: [&str; 3] = ["Radial length", "Polar length", "Orbital length"];

/// Lengths that differ by a smaller fraction than this count as the same.
const TOLERANCE: f32 = 2e-3;

#[derive(Default)]
pub struct RealSize {
    /// The fits since the user last changed Size or FeatureHeight in another way, oldest first.
    /// All are kept, since undo can return the document to any of them.
    fits: Vec<Fit>,
    /// A change to one length scales the whole body.
    keeps_proportions: bool,
    /// The longest length, which the sliders' range follows whenever none of them is held.
    slider_scale_km: f64,
}

struct Fit {
    wanted_km: Vec3,
    /// The model as the user left it, before any fit.
    unfitted: CmsModel,
    fitted: ShapeRecipe,
    /// The lengths that the body has instead, if its landforms keep it from the wanted ones.
    missed_km: Option<Vec3>,
    method: FitMethod,
}

#[derive(Clone, Copy, PartialEq)]
enum FitMethod {
    /// By measuring meshes.
    Exact,
    /// By multiplying the present Size by these factors, which is nearly right.
    Stretch(Vec3),
}

impl Fit {
    /// Whether the model's Size and FeatureHeight are still what this fit made them.
    fn produced(&self, model: &CmsModel) -> bool {
        let fitted = &self.fitted.model;
        fitted.size == model.size && fitted.feature_height == model.feature_height
    }

    /// Whether nothing that affects the dimensions has changed since.
    fn is_in_force(&self, asteroid: &Asteroid) -> bool {
        self.fitted == asteroid.recipe()
            && notes::radius_of(self.wanted_km) == asteroid.notes.radius_km
    }
}

impl RealSize {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        asteroid: &Asteroid,
        shape: Option<&MeasuredMesh>,
        cx: &mut EditorContext,
    ) {
        let radius_km = asteroid.notes.radius_km;
        let measured_km = shape.map(|shape| {
            let extents = shape.extents;
            extents.map(|radii| significant(f64::from(radii) * radius_km, 4) as f32)
        });

        let is_open = widgets::section_with(ui, "Size", |ui| {
            let tip = "Keep proportions: a change to one length scales the whole body";
            switch_ui(
                ui,
                &mut self.keeps_proportions,
                icons::LINK,
                "Keep proportions",
                tip,
            );
            if let Some(km) = measured_km.and_then(|km| self.fit_again_ui(ui, km)) {
                self.apply(asteroid, km, FitMethod::Exact, cx);
            }
            reset_ui(ui, &mut cx.form);
        });
        if !is_open {
            return;
        }
        match measured_km {
            Some(measured_km) => self.rows_ui(ui, asteroid, measured_km, cx),
            None => {
                widgets::note(ui, "No shape to measure yet");
            }
        }
        stored_size_ui(ui, asteroid, &mut cx.form);
    }

    fn rows_ui(
        &mut self,
        ui: &mut Ui,
        asteroid: &Asteroid,
        measured_km: Vec3,
        cx: &mut EditorContext,
    ) {
        // A fit leaves the measures a little off, and they arrive some frames later. That would
        // change a box under the user's fingers, so the lengths that were asked for are shown.
        let last_fit = self.fits.iter().rfind(|fit| fit.is_in_force(asteroid));
        let shown_km = last_fit.map_or(measured_km, |fit| fit.wanted_km);
        let is_stretched = last_fit.is_some_and(|fit| fit.method != FitMethod::Exact);
        let missed_km = last_fit.and_then(|fit| fit.missed_km);
        let is_dragging = ui.ctx().dragged_id().is_some();
        if let Some((axis, length_km)) = self.lengths_ui(ui, shown_km) {
            if self.keeps_proportions {
                self.fits.clear();
                let scaled_km = shown_km * (length_km / shown_km[axis]);
                let radius_km = significant(notes::radius_of(scaled_km), 5);
                note_rows::set(&mut cx.form, &Notes::FIELDS.radius_km, radius_km);
            } else {
                let mut wanted_km = shown_km;
                wanted_km[axis] = length_km;
                let method = if is_dragging {
                    FitMethod::Stretch(wanted_km / shown_km)
                } else {
                    FitMethod::Exact
                };
                self.apply(asteroid, wanted_km, method, cx);
            }
        } else if is_stretched && ui.ctx().drag_stopped_id().is_some() {
            self.apply(asteroid, shown_km, FitMethod::Exact, cx);
        }

        if let Some(Vec3 { x, y, z }) = missed_km {
            let message = format!("Its landforms keep it at {x} × {y} × {z} km.");
            widgets::callout(ui, Severity::Warning, message, |_| {});
        } else if let Some(fit) = self.fit_that_produced(&asteroid.model)
            && fit.fitted.model.feature_height != fit.unfitted.feature_height
        {
            widgets::note(ui, "The bumps are lower while the body is this thin.");
        }
    }

    /// The axis whose length the user changed, if any, and its new length.
    fn lengths_ui(&mut self, ui: &mut Ui, km: Vec3) -> Option<(usize, f32)> {
        if self.slider_scale_km == 0.0 || !ui.input(|input| input.pointer.any_down()) {
            self.slider_scale_km = km.max_element().into();
        }

        let (least, most) = notes::DIMENSION_KM.into_inner();
        let mut change = None;
        for (axis, label) in LABELS.into_iter().enumerate() {
            let field = Field::required("", label)
                .range(least, most)
                .slider(self.slider_scale_km / 8.0, self.slider_scale_km * 2.0)
                .logarithmic()
                .unit("km")
                .help(HELP);
            let mut length = km[axis];
            ui.push_id(label, |ui| {
                widgets::row(ui, label, AXES[axis].meaning, |ui| {
                    ui.scope(|ui| {
                        ui.set_width((ui.available_width() - ROW_END).max(0.0));
                        if slider_ui(ui, &field, &mut length) {
                            change = Some((axis, length));
                        }
                    });
                });
            });
        }
        change
    }

    /// Other bumps give other extents, so a button offers the last lengths again.
    fn fit_again_ui(&self, ui: &mut Ui, measured_km: Vec3) -> Option<Vec3> {
        let last = self.fits.last()?;
        let km = last.wanted_km;
        if last.method != FitMethod::Exact || (km / measured_km).abs_diff_eq(Vec3::ONE, TOLERANCE) {
            return None;
        }

        let name = format!("Fit to {} × {} × {} km again", km.x, km.y, km.z);
        ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::palette(ui).accent;
        let button = widgets::icon_button(ui, icons::RULER, &name);
        button.clicked().then_some(km)
    }

    fn apply(&mut self, asteroid: &Asteroid, km: Vec3, method: FitMethod, cx: &mut EditorContext) {
        let fitted = match self.fit(asteroid, km, method) {
            Ok(fitted) => fitted,
            Err(why) => {
                cx.request(EditorRequest::Notify(why.to_string()));
                return;
            }
        };

        let mut edits = asteroid.model.edits_to(&fitted, cx.form.tree().root());
        let text = cx.form.tree().text();
        edits.push(notes::set(
            text,
            Notes::FIELDS.radius_km.key,
            notes::radius_of(km),
        ));
        cx.form.edit("Change real size", edits);
    }

    fn fit_that_produced(&self, model: &CmsModel) -> Option<&Fit> {
        self.fits.iter().rfind(|fit| fit.produced(model))
    }

    fn fit(
        &mut self,
        asteroid: &Asteroid,
        wanted_km: Vec3,
        method: FitMethod,
    ) -> Outcome<CmsModel> {
        let mut unfitted = asteroid.model;
        match self.fit_that_produced(&asteroid.model) {
            Some(earlier) => {
                unfitted.size = earlier.unfitted.size;
                unfitted.feature_height = earlier.unfitted.feature_height;
            }
            None => self.fits.clear(),
        }

        let mut recipe = asteroid.recipe();
        recipe.model = unfitted;
        let mut missed_km = None;
        let fitted = match method {
            FitMethod::Exact => {
                let fitted = recipe.fitted(wanted_km)?;
                missed_km = fitted.missed;
                fitted.model
            }
            FitMethod::Stretch(factors) => {
                let size = Vec3::from(asteroid.model.size) * factors;
                CmsModel {
                    size: size
                        .to_array()
                        .map(|axis| significant(axis.into(), 5) as f32),
                    ..asteroid.model
                }
            }
        };
        recipe.model = fitted;
        self.fits.push(Fit {
            wanted_km,
            unfitted,
            fitted: recipe,
            missed_km,
            method,
        });
        Ok(fitted)
    }
}

/// A length has no key of its own, so one arrow brings back the saved Size and radius together.
fn reset_ui(ui: &mut Ui, form: &mut Form) {
    let size = CmsModel::FIELDS.size;
    // A note's edit names bytes of the text as it is now, so it must come first.
    let mut edits = note_rows::reversal(form, &Notes::FIELDS.radius_km);
    edits.extend(form.reversal(&form.root().field(&size), &size));
    if !edits.is_empty() {
        form.reset_button(ui, "the lengths", || edits);
    }
}
