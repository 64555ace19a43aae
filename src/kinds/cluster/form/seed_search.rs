//! How fair the present seed is, and the search for a fairer one.

use std::sync::Arc;

use egui::{Align, Button, Layout, ProgressBar, RichText, Ui};

use super::starts::percent;
use crate::base::syntax::Node;
use crate::base::text::grouped;
use crate::formats::cluster::document::{ClusterDocument, design_for_another_seed, reroll};
use crate::formats::cluster::fairness::{Search, Spread, Trial};
use crate::formats::cluster::{Design, fresh_seed};
use crate::kinds::EditorContext;
use crate::ui::{ByAddress, Described, Job, icons, widgets};

const SPREAD_TIP: &str = "How far the worst start falls short of the best, averaged over the three \
    measures. 0% is perfectly fair.";

#[derive(Default)]
pub struct SeedSearch {
    last: Option<StartedSearch>,
    job: Job<ByAddress<Search>, ()>,
}

struct StartedSearch {
    search: Arc<Search>,
    /// The document's design when the search began, and the one that a reroll makes of it.
    designs: [Arc<Design>; 2],
}

impl StartedSearch {
    /// Its findings hold for as long as nothing but the seed changes.
    fn holds_for(&self, design: &Design) -> bool {
        self.designs.iter().any(|searched| {
            let with_that_seed = Design {
                seed: design.seed,
                ..Design::clone(searched)
            };
            with_that_seed == *design
        })
    }
}

impl SeedSearch {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &ClusterDocument,
        spread: Spread,
        cx: &mut EditorContext,
    ) {
        let design = &document.design;
        if self
            .last
            .as_ref()
            .is_some_and(|last| !last.holds_for(design))
        {
            self.last = None;
            self.job.cancel();
        }
        self.job.poll(ui.ctx());

        ui.horizontal(|ui| {
            ui.label("Spread").tip(SPREAD_TIP);
            ui.label(RichText::new(percent(spread.mean())).heading().strong())
                .tip(SPREAD_TIP);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.button_ui(ui, design, cx.form.tree().root())
            });
        });

        let Some(last) = &self.last else { return };
        let found = last.search.findings();
        if self.job.is_running() {
            let done = found.tried as f32 / Search::usual_tries(design) as f32;
            ui.add(ProgressBar::new(done).desired_height(5.0));
        }
        let tried = grouped(found.tried);
        widgets::note(
            ui,
            format!("The fairest of {tried} seeds. Click one to use it."),
        );
        ui.horizontal_wrapped(|ui| {
            for (place, trial) in (1..).zip(&found.best) {
                if trial_ui(ui, place, trial, design).clicked() {
                    let edits = reroll(cx.form.tree().root(), trial.seed);
                    cx.form.edit("Use a fair seed", edits);
                }
            }
        });
    }

    fn button_ui(&mut self, ui: &mut Ui, design: &Arc<Design>, root: Node) {
        if self.job.is_running() {
            if widgets::button(ui, icons::STOP, "Stop", "Keep the best so far").clicked() {
                self.job.cancel();
            }
            return;
        }

        let tries = Search::usual_tries(design);
        let tip = format!(
            "Tries {} seeds, keeping your locked systems.",
            grouped(tries)
        );
        if widgets::button(ui, icons::SCALES, "Find a fair seed", &tip).clicked() {
            let search = Arc::new(Search::default());
            let rerolled = Arc::new(design_for_another_seed(root));
            self.last = Some(StartedSearch {
                search: search.clone(),
                designs: [design.clone(), rerolled.clone()],
            });
            self.job
                .request(ui.ctx(), ByAddress(search.clone()), move |progress| {
                    search.run(&rerolled, fresh_seed(), tries, progress)
                });
        }
    }
}

/// A button for one of the fairest seeds. `place` counts from 1.
fn trial_ui(ui: &mut Ui, place: usize, trial: &Trial, design: &Design) -> egui::Response {
    let [rival, habitable, resources] = trial.spread.0.map(percent);
    let tip = format!(
        "Seed {}\nRival {rival}, habitable {habitable}, resources {resources}",
        trial.seed
    );
    let button = Button::new(percent(trial.spread.mean()))
        .selected(trial.seed == design.seed)
        .min_size(egui::vec2(52.0, 0.0));
    ui.add(button)
        .named(&format!("Use fair seed {place}"))
        .tip(&tip)
}
