//! The Landforms page: buttons that add one, and the list, in which the selected one is open.

use std::ops::Range;

use egui::{Align, Button, Label, Layout, RichText, Ui, vec2};

use super::{Sculptor, add, icon_of, remove, select, selected, values};
use crate::base::text::grouped;
use crate::formats::celestia::Asteroid;
use crate::formats::celestia::landforms::{self, Landform, LandformKind, LandformNote, notes_in};
use crate::formats::celestia::terrain::Ground;
use crate::kinds::EditorContext;
use crate::kinds::celestia::mesh_form;
use crate::ui::theme::{GAP, ROW_HEIGHT};
use crate::ui::{Described, icons, widgets};

/// A longer list is shown a page at a time.
const PAGE_LENGTH: usize = 50;

const SINGLE_KINDS: &[(LandformKind, &str)] = &[
    (
        LandformKind::Lobe,
        "A second mass, blended in: for contact binaries and bent bodies",
    ),
    (
        LandformKind::Ridge,
        "A bulge round the equator, as on Bennu",
    ),
    (
        LandformKind::Crater,
        "One crater, on the side that faces you. Drag it on the body",
    ),
    (
        LandformKind::Boulder,
        "One boulder, on the side that faces you. Drag it on the body",
    ),
];

const SCATTERED_KINDS: &[(LandformKind, &str)] = &[
    (
        LandformKind::CraterField,
        "Craters all over: a few large ones and many small",
    ),
    (
        LandformKind::BoulderField,
        "Boulders all over, as on a rubble pile",
    ),
    (
        LandformKind::GrooveSet,
        "Parallel chains of pits, as on Phobos",
    ),
];

pub fn form_ui(ui: &mut Ui, sculptor: &mut Sculptor, asteroid: &Asteroid, cx: &mut EditorContext) {
    let is_newly_picked = sculptor.take_pick();
    if !asteroid.model.has_mesh() {
        // Places on the ground cannot be worked out without one.
        widgets::note(
            ui,
            "The model has no shape just now. Mend its errors first.",
        );
        ui.disable();
    }
    if widgets::section(ui, "Add") {
        for kinds in [SINGLE_KINDS, SCATTERED_KINDS] {
            if let Some(kind) = add_buttons_ui(ui, kinds) {
                let ground = Ground::new(asteroid.model.size, &asteroid.landforms);
                let landform =
                    landforms::in_view(kind, &asteroid.landforms, &ground, sculptor.side());
                add(&landform, asteroid, cx);
                sculptor.show_landforms();
            }
        }
    }

    if asteroid.landforms.is_empty() {
        ui.add_space(GAP);
        let advice = "Landforms lie on top of the CMS shape. They are kept in the file's comments, \
                      so Celestia still reads it, and exported meshes carry them.";
        widgets::note(ui, advice);
        return;
    }

    if widgets::section(ui, "Mesh") {
        mesh_form::triangles_ui(ui, asteroid, &mut cx.form);
    }
    list_ui(ui, is_newly_picked, asteroid, cx);
}

/// One line of buttons of equal width.
fn add_buttons_ui(ui: &mut Ui, kinds: &[(LandformKind, &str)]) -> Option<LandformKind> {
    let gap = ui.spacing().item_spacing.x;
    let width = (ui.available_width() + gap) / kinds.len() as f32 - gap;
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        for &(kind, tip) in kinds {
            let button = Button::new(format!("{}  {}", icon_of(kind), title_of(kind)));
            let button = ui.add_sized(vec2(width.floor(), ROW_HEIGHT + 4.0), button.truncate());
            let name = format!("Add {}", kind.noun());
            if button.named(&name).tip(tip).clicked() {
                clicked = Some(kind);
            }
        }
    });
    clicked
}

/// `is_newly_picked` says that the selection was just made on the body, so it may be out of sight.
fn list_ui(ui: &mut Ui, is_newly_picked: bool, asteroid: &Asteroid, cx: &mut EditorContext) {
    let count = asteroid.landforms.len();
    let open = selected(asteroid, cx);
    let first = open.unwrap_or(0) / PAGE_LENGTH * PAGE_LENGTH;
    let page = first..count.min(first + PAGE_LENGTH);
    let is_open = widgets::section_with(ui, "On this body", |ui| {
        if count > PAGE_LENGTH {
            pages_ui(ui, &page, count, cx);
        }
    });
    if !is_open {
        return;
    }

    let notes = notes_in(cx.form.tree().text()).skip(page.start);
    for (index, note) in page.zip(notes) {
        ui.push_id(index, |ui| {
            if open != Some(index) {
                heading_ui(ui, index, &note, asteroid, cx);
                return;
            }
            let card = widgets::card(ui, |ui| {
                heading_ui(ui, index, &note, asteroid, cx);
                values::rows_ui(ui, index, &note, asteroid, &mut cx.form);
            });
            if is_newly_picked {
                card.response.scroll_to_me(None);
            }
        });
    }
}

/// The controls are laid out from right to left. The page is always that of the selection.
fn pages_ui(ui: &mut Ui, page: &Range<usize>, count: usize, cx: &mut EditorContext) {
    let later = (page.end < count).then_some(page.end);
    let earlier = page.start.checked_sub(PAGE_LENGTH);
    for (target, icon, name) in [
        (later, icons::CARET_RIGHT, "Later landforms"),
        (earlier, icons::CARET_LEFT, "Earlier landforms"),
    ] {
        let button = ui.add_enabled_ui(target.is_some(), |ui| widgets::icon_button(ui, icon, name));
        if button.inner.clicked() {
            select(target, cx);
        }
    }
    let [first, last, count] = [page.start + 1, page.end, count].map(grouped);
    ui.weak(format!("{first} to {last} of {count}"));
}

fn heading_ui(
    ui: &mut Ui,
    index: usize,
    note: &LandformNote,
    asteroid: &Asteroid,
    cx: &mut EditorContext,
) {
    let Some(landform) = asteroid.landforms.get(index) else {
        return;
    };
    let earlier = asteroid.landforms[..index].iter();
    let number = earlier.filter(|other| other.kind() == note.kind).count() + 1;
    let name = format!("{} {number}", title_of(note.kind));
    let is_open = selected(asteroid, cx) == Some(index);

    ui.horizontal(|ui| {
        let text = format!("{}  {name}", icon_of(note.kind));
        let heading = ui.selectable_label(is_open, text).named(&name);
        if heading.tip("Show or hide its values").clicked() {
            select((!is_open).then_some(index), cx);
        }

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let noun = name.to_lowercase();
            if widgets::icon_button(ui, icons::TRASH, &format!("Delete {noun}")).clicked() {
                remove(index, asteroid, cx);
            }
            if widgets::icon_button(ui, icons::COPY, &format!("Duplicate {noun}")).clicked() {
                add(&landform.offset_copy(&asteroid.landforms), asteroid, cx);
            }
            if let Some(problem) = cx.form.problems_within(note.note.span()).first() {
                widgets::flag(ui, problem.severity, &problem.message);
            }
            let detail = match note.remark() {
                Some(remark) => remark.into_owned(),
                None => detail_of(landform),
            };
            ui.add(Label::new(RichText::new(detail).weak()).truncate());
        });
    });
}

fn title_of(kind: LandformKind) -> String {
    let (initial, rest) = kind.noun().split_at(1);
    initial.to_uppercase() + rest
}

/// What tells one landform from others of its kind.
fn detail_of(landform: &Landform) -> String {
    if let Some(site) = landform.site() {
        let north = if site.latitude < 0.0 { 'S' } else { 'N' };
        let east = if site.longitude < 0.0 { 'W' } else { 'E' };
        let latitude = site.latitude.abs();
        let longitude = site.longitude.abs();
        let place = format!("{latitude:.0}°{north} {longitude:.0}°{east}");
        match site.lobe {
            0 => place,
            lobe => format!("{place} on lobe {lobe}"),
        }
    } else if landform.is_scattered() {
        landforms::summary(&[*landform])
    } else {
        String::new()
    }
}
