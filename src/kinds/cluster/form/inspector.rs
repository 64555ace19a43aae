//! The Details page: the selected system, changed by hand.
//!
//! A generated system has no text for controls to be bound to. So the controls here change a copy
//! of the system as a [`Lock`]. If the copy differs at the end of the frame it is stored: as a new
//! lock, or as the few edits that turn the existing lock into it.

use egui::{Checkbox, Ui, vec2};

use super::neighbours::NeighbourList;
use super::{dotted, lock_list, stars};
use crate::base::schema::Field;
use crate::base::syntax::Severity;
use crate::formats::cluster::{ClusterStar, Design, Lock, Position};
use crate::kinds::EditorContext;
use crate::kinds::cluster::focus::ClusterFocus;
use crate::kinds::cluster::hand_edits::HandEdits;
use crate::ui::{Described, icons, number_ui, paragraph_box, text_box, widgets};

pub fn show(
    ui: &mut Ui,
    edits: HandEdits,
    neighbours: &mut NeighbourList,
    focus: &mut ClusterFocus,
    cx: &mut EditorContext,
) {
    if !edits.are_possible(cx) {
        ui.disable();
    }
    if let Some(system) = focus.system {
        system_ui(ui, edits, system, focus, cx);
        neighbours.show(ui, edits, system, focus, cx);
    } else {
        widgets::note(
            ui,
            "Click a system in the preview or the table to rename it, describe it, move it or \
             change its stars and planets. An edited system is locked, and survives a reroll.",
        );
        let tip = "Near the centre. Then drag it, or type its position.";
        if widgets::button(ui, icons::PLUS, "Add a system", tip).clicked() {
            edits.add(free_place(edits), focus, cx);
        }
    }
    lock_list::show(ui, edits.world, focus, cx);
}

/// The first place along the x axis where a new system can be told from the others.
fn free_place(edits: HandEdits) -> Position {
    let systems = &edits.world.cluster.systems;
    let mut place = Position::ORIGIN;
    while systems
        .iter()
        .any(|system| system.position.distance_ly(place) < 1.0)
    {
        place.x += 1.0;
    }
    place.rounded(0)
}

fn system_ui(
    ui: &mut Ui,
    edits: HandEdits,
    index: usize,
    focus: &mut ClusterFocus,
    cx: &mut EditorContext,
) {
    let cluster = &edits.world.cluster;
    let design = &edits.document.design;
    let system = edits.world.system(index);
    let before = edits.current(index);
    let lock_index = edits.lock_index(index);
    let mut after = before.clone();
    let mut is_locked = lock_index.is_some();

    let fields = Lock::FIELDS;
    if name_ui(ui, &mut after.name).wants_deleting {
        edits.delete(index, cx);
    }
    paragraph_ui(
        ui,
        &fields.description,
        &mut after.description,
        "What players are told",
    );
    paragraph_ui(ui, &fields.note, &mut after.note, "For your eyes only");
    position_ui(ui, &mut after.position);
    home_ui(ui, &mut after.home, design.homes);
    faction_ui(ui, &mut after.faction, design);
    widgets::row(ui, "", "", |ui| {
        ui.checkbox(&mut after.is_secret, fields.is_secret.label)
            .tip(fields.is_secret.help);
        // An added system has no generator to go back to.
        if cluster.is_generated(system.origin) {
            locked_box_ui(ui, &mut is_locked, &before);
        }
    });

    // Stars that follow from the seed are stored only once they are changed.
    let stars_before = match &before.stars {
        Some(stars) => stars.clone(),
        None => cluster.stars(system),
    };
    let mut stars = stars_before.clone();
    if after.home.is_some() {
        home_star_ui(ui, &mut stars[0], cluster.home_star());
    }
    stars::show(ui, &mut stars, &mut focus.planet, |star| {
        cluster.new_star(system.origin, star)
    });
    if stars != stars_before {
        after.stars = Some(stars);
        after.star_count = None;
    }

    if after != before {
        edits.store(name_of_change(&before, &after), &before, after, cx);
    } else if is_locked && lock_index.is_none() {
        edits.store("Lock system", &before, after, cx);
    } else if !is_locked && lock_index.is_some() {
        edits.unlock(index, cx);
    }
}

/// Unlocking discards the whole lock. So it is refused while that would show the players a secret
/// system, or lose something that the game master wrote.
fn locked_box_ui(ui: &mut Ui, is_locked: &mut bool, lock: &Lock) {
    let may_unlock = !lock.is_secret
        && lock.note.is_empty()
        && lock.description.is_empty()
        && lock.faction.is_empty()
        && !lock.has_named_planets();
    let tip = if may_unlock {
        "A locked system is stored whole, and survives a reroll. Any edit locks it; unlocking \
         discards the edits."
    } else {
        "To give it back to the generator, first clear Secret, the note, the description, the \
         faction and the names of its planets."
    };
    ui.add_enabled(may_unlock, Checkbox::new(is_locked, "Locked"))
        .tip(tip);
}

/// What the undo history calls the difference.
fn name_of_change(before: &Lock, after: &Lock) -> &'static str {
    let changes = [
        (before.name != after.name, "Rename system"),
        (
            before.description != after.description,
            "Change description",
        ),
        (before.note != after.note, "Change note"),
        (before.position != after.position, "Move system"),
        (before.home != after.home, "Change home"),
        (before.faction != after.faction, "Change faction"),
        (after.is_secret && !before.is_secret, "Make system secret"),
        (before.is_secret && !after.is_secret, "Reveal system"),
    ];
    let change = changes.into_iter().find(|(has_changed, _)| *has_changed);
    change.map_or("Change stars and planets", |(_, name)| name)
}

struct NameResponse {
    wants_deleting: bool,
}

fn name_ui(ui: &mut Ui, name: &mut String) -> NameResponse {
    let field = Lock::FIELDS.name;
    widgets::row(ui, field.label, field.help, |ui| {
        let width = ui.available_width() - 40.0;
        let text = text_box(ui, "System name", name, |editor| {
            editor
                .char_limit(Lock::MAX_NAME_LENGTH)
                .desired_width(width)
        });
        text.tip(field.help);
        NameResponse {
            wants_deleting: widgets::icon_button(ui, icons::TRASH, "Delete system").clicked(),
        }
    })
}

fn paragraph_ui(ui: &mut Ui, field: &Field<&'static str>, text: &mut String, hint: &str) {
    widgets::row(ui, field.label, field.help, |ui| {
        let hint = hint.to_owned();
        let text = paragraph_box(ui, field.label, text, |editor| {
            editor.hint_text(hint).desired_rows(2)
        });
        text.tip(field.help);
    });
}

fn position_ui(ui: &mut Ui, position: &mut Position) {
    let axes = Position::FIELDS;
    widgets::row(ui, Lock::FIELDS.position.label, axes.x.help, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        let mut coordinates = position.to_array();
        for (field, value) in [axes.x, axes.y, axes.z].iter().zip(&mut coordinates) {
            ui.weak(field.label);
            number_ui(ui, field, value);
        }
        *position = coordinates.into();
    });
}

fn home_ui(ui: &mut Ui, home: &mut Option<usize>, home_count: usize) {
    let field = Lock::FIELDS.home;
    if home_count == 0 && home.is_none() {
        return;
    }
    widgets::row(ui, field.label, field.help, |ui| {
        let choices = std::iter::once(None).chain((1..=home_count).map(Some));
        widgets::list(
            ui,
            field.label,
            field.help,
            home,
            choices,
            |home| match home {
                Some(player) => format!("Player {player}"),
                None => "Nobody".to_owned(),
            },
        );
    });
}

fn faction_ui(ui: &mut Ui, name: &mut String, design: &Design) {
    let field = Lock::FIELDS.faction;
    let factions = &design.factions;
    widgets::row(ui, field.label, field.help, |ui| {
        if factions.is_empty() {
            widgets::note(ui, "Add one on the Factions page.");
            return;
        }
        let before = factions.iter().position(|faction| faction.name == *name);
        let mut chosen = before;
        let choices = std::iter::once(None).chain((0..factions.len()).map(Some));
        let style = ui.style().clone();
        widgets::list(
            ui,
            field.label,
            field.help,
            &mut chosen,
            choices,
            |choice| match choice {
                Some(index) => dotted(&style, factions[index].rgb, &factions[index].name).into(),
                None => egui::WidgetText::from("No faction"),
            },
        );
        if chosen != before {
            *name = chosen.map_or_else(String::new, |index| factions[index].name.clone());
        }
    });
}

/// Offers to give a home the star A that the other homes have, if it has another.
fn home_star_ui(ui: &mut Ui, star_a: &mut ClusterStar, usual: ClusterStar) {
    if star_a.has_planets_of(&usual) {
        return;
    }
    let text = "Star A differs from that of the other homes.";
    widgets::callout(ui, Severity::Hint, text, |ui| {
        let tip = "Gives star A the planets and deposits that this seed gives every home.";
        if widgets::button(ui, icons::EQUALS, "Match them", tip).clicked() {
            *star_a = usual;
        }
    });
}
