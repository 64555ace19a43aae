//! The Starts page: homes, the fairness table and the search for a fair seed.

use std::sync::Arc;

use egui::{Align, Button, Layout, ProgressBar, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::{name_ui, respond};
use crate::cluster::document::{Document, fields};
use crate::cluster::fairness::{Search, Spread};
use crate::cluster::survey::amount;
use crate::cluster::{Design, HomeRule};
use crate::kinds::EditorContext;
use crate::kinds::cluster::editor::Focus;
use crate::kinds::cluster::world::{Same, World};
use crate::syntax::Severity;
use crate::text::counted;
use crate::ui::{Described, Job, grouped, icons, theme, widgets};

/// The label and the tooltip of each measure of a start.
pub const MEASURES: [(&str, &str); 3] = [
    ("Rival", "The distance to the nearest other home, and whose it is."),
    ("Habitable", "Habitable planets in the home and in the free systems within reach."),
    (
        "Resources",
        "Quantity × yield of all deposits in the home and in the free systems within reach.",
    ),
];
const HOME_RULES: [(&str, &str, &str); 2] = [
    (
        HomeRule::KEYS[0],
        "Farthest apart",
        "The most room between players, but some start in lonely places.",
    ),
    (
        HomeRule::KEYS[1],
        "Balanced",
        "Far apart among systems with a middling number of stars in reach. Fairer, with rivals a little closer.",
    ),
];
const SPREAD_TIP: &str = "How far the worst start falls short of the best, averaged over the three \
    measures. 0% is perfectly fair.";

pub fn show(
    ui: &mut Ui,
    search: &mut SeedSearch,
    document: &Document,
    world: Option<&Arc<World>>,
    focus: &mut Focus,
    cx: &mut EditorContext,
) {
    let (root, scaled) = (cx.form.root(), fields::Scaled::for_players(document.design.players));
    cx.form.number_row(ui, &root, &scaled.homes);
    cx.form.choice_row(ui, &root, &fields::HOME_RULE, &HOME_RULES);
    cx.form.number_row(ui, &root, &scaled.reach);
    let Some(world) = world else { return };
    for warning in &world.warnings {
        widgets::callout(ui, warning.severity, &warning.message, |_| {});
    }
    let stranded = (world.starts.iter()).filter(|start| world.routes.is_cut_off(start.system));
    if let count @ 1.. = stranded.count() {
        let (homes, range) = (counted(count, "home"), document.design.jump_range_ly);
        let text =
            format!("Jumps of {range} ly leave {homes} cut off. The Systems page sets the range.");
        widgets::callout(ui, Severity::Hint, text, |_| {});
    }
    if world.starts.len() > 1 {
        ui.add_space(4.0);
        let spread = Spread::of(&world.starts);
        widgets::card(ui, |ui| search.show(ui, document, spread, cx));
    }
    if !world.starts.is_empty() {
        table_ui(ui, world, focus);
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

#[derive(Default)]
pub struct SeedSearch {
    /// What was searched, and for which design.
    last: Option<(Arc<Search>, Arc<Design>)>,
    job: Job<Same<Search>, ()>,
}

impl SeedSearch {
    fn show(&mut self, ui: &mut Ui, document: &Document, spread: Spread, cx: &mut EditorContext) {
        let design = &document.design;
        let but_for_seed = |searched: &Design| Design { seed: design.seed, ..searched.clone() };
        let is_stale = |(_, searched): &mut (_, Arc<Design>)| but_for_seed(searched) != **design;
        if self.last.take_if(is_stale).is_some() {
            self.job.cancel();
        }
        self.job.poll(ui.ctx());

        let tries = Search::usual_tries(design);
        ui.horizontal(|ui| {
            ui.label("Spread").tip(SPREAD_TIP);
            ui.label(RichText::new(percent(spread.mean())).heading().strong()).tip(SPREAD_TIP);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.job.is_running() {
                    if widgets::button(ui, icons::STOP, "Stop", "Keep the best so far").clicked() {
                        self.job.cancel();
                    }
                    return;
                }
                let tip = format!("Tries {} seeds, keeping your locked systems.", grouped(tries));
                if widgets::primary_button(ui, icons::SCALES, "Find a fair seed", &tip).clicked() {
                    let (search, design) = (Arc::new(Search::default()), design.clone());
                    self.last = Some((search.clone(), design.clone()));
                    self.job.request(ui.ctx(), Same(search.clone()), move |progress| {
                        search.run(&design, tries, progress)
                    });
                }
            });
        });

        let Some((search, _)) = &self.last else {
            return;
        };
        let found = search.findings();
        if self.job.is_running() {
            ui.add(ProgressBar::new(found.tried as f32 / tries as f32).desired_height(5.0));
        }
        widgets::note(
            ui,
            format!("The fairest of {} seeds. Click one to use it.", grouped(found.tried)),
        );
        ui.horizontal_wrapped(|ui| {
            for (place, trial) in (1..).zip(&found.best) {
                let [rival, habitable, resources] = trial.spread.0.map(percent);
                let tip = format!(
                    "Seed {}\nRival {rival}, habitable {habitable}, resources {resources}",
                    trial.seed
                );
                let button =
                    Button::new(percent(trial.spread.mean())).selected(trial.seed == design.seed);
                let response = ui.add(button.min_size(egui::vec2(52.0, 0.0)));
                if response.named(&format!("Use fair seed {place}")).tip(&tip).clicked() {
                    let spot = cx.form.root().key(fields::SEED.key);
                    cx.form.edit("Use a fair seed", [spot.set(trial.seed as u64)]);
                }
            }
        });
    }
}

fn table_ui(ui: &mut Ui, world: &World, focus: &mut Focus) {
    let starts = &world.starts;
    let right = |ui: &mut Ui, text: RichText| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(text)).inner
    };
    let table = TableBuilder::new(ui)
        .id_salt("starts")
        .vscroll(false)
        .striped(true)
        .sense(Sense::CLICK)
        .cell_layout(Layout::left_to_right(Align::Center))
        .column(Column::remainder().clip(true))
        .column(Column::exact(92.0))
        .columns(Column::exact(62.0), 2);
    let table = table.header(theme::ROW_HEIGHT, |mut row| {
        row.col(|ui| _ = ui.label(RichText::new("Home").small().weak()));
        for (label, tip) in MEASURES {
            row.col(|ui| _ = right(ui, RichText::new(label).small().weak()).tip(tip));
        }
    });
    table.body(|mut body| {
        body.row(20.0, |mut row| {
            row.col(|ui| _ = ui.strong("Spread").tip("How far the worst falls short of the best."));
            for share in Spread::of(starts).0 {
                row.col(|ui| _ = right(ui, RichText::new(percent(share)).strong()));
            }
        });
        body.rows(20.0, starts.len(), |mut row| {
            let start = &starts[row.index()];
            row.set_selected(focus.system == Some(start.system));
            let home = format!("{}  {}", start.player, world.system(start.system).name);
            row.col(|ui| name_ui(ui, &home, start.system, focus));
            let rival =
                (start.rival).map_or("none".into(), |(rival, ly)| format!("{ly:.1} ly to {rival}"));
            let reach = &start.in_reach;
            for text in [rival, grouped(reach.habitable), amount(reach.recoverable_total())] {
                row.col(|ui| _ = right(ui, text.into()));
            }
            respond(&row.response(), start.system, focus);
        });
    });
}
