//! The outline of the pack's sky. A click opens a row's file, and a drag gives it another parent.

use egui::{
    Align, Atom, AtomExt, Button, Layout, Panel, Popup, Response, RichText, ScrollArea, Sense,
    StrokeKind, Ui, vec2,
};

use super::outline_menu::{OutlineMenu, add_items, trial_item};
use super::outline_rows::{Folding, Group, OutlineRow};
use crate::app::action::Action;
use crate::app::file_tree::TreeListing;
use crate::app::menus::MenuContext;
use crate::formats::resource_pack::ids::{Id, KindFolder};
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::project::{
    Origin, OutlineCommand, OutlineEntry, PackOutline, SkyItem,
};
use crate::kinds;
use crate::ui::theme::{self, ROUNDING, ROW_HEIGHT};
use crate::ui::{Described, icons, text_box, widgets};
use crate::workspace::Document;

const LINE_HEIGHT: f32 = ROW_HEIGHT - 2.0;
const INDENT: f32 = 11.0;
/// Deeper rows move no farther right, so that their names still fit.
const DEEPEST_INDENT: usize = 6;
const CARET_WIDTH: f32 = 16.0;

#[derive(Default)]
pub struct OutlinePage {
    folding: Folding,
    search: String,
    /// What is typed in a row's menu to find its new parent.
    parent_search: String,
}

/// What the rows need in one frame.
struct RowContext<'a> {
    outline: &'a PackOutline,
    listing: &'a TreeListing,
    menus: &'a MenuContext<'a>,
    actions: &'a mut Vec<Action>,
}

impl OutlinePage {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        outline: &PackOutline,
        listing: &TreeListing,
        menus: &MenuContext,
        actions: &mut Vec<Action>,
    ) {
        let cx = &mut RowContext {
            outline,
            listing,
            menus,
            actions,
        };
        self.toolbar_ui(ui, cx);
        trial_button_ui(ui, cx);

        let rows = self
            .folding
            .rows(outline, &self.search.trim().to_lowercase());
        if rows.is_empty() {
            widgets::note(ui, "No id has these letters in it.");
        }
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, LINE_HEIGHT, rows.len(), |ui, in_sight| {
            for &row in &rows[in_sight] {
                match row {
                    OutlineRow::Heading(group) => self.heading_ui(ui, group, cx),
                    OutlineRow::Entry(entry) => {
                        ui.push_id(&entry.item, |ui| self.entry_ui(ui, entry, cx));
                    }
                }
            }
        });
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, cx: &mut RowContext) {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let add = widgets::button(ui, icons::PLUS, "Add", "Add a body to the pack's sky");
            Popup::menu(&add).show(|ui| cx.menus.items_ui(ui, add_items(None), cx.actions));
            let width = ui.available_width();
            text_box(ui, "Find in the outline", &mut self.search, |editor| {
                editor
                    .hint_text(format!("{}  Find", icons::MAGNIFYING_GLASS))
                    .desired_width(width)
            })
            .tip("Type a part of an id");
        });
    }

    fn heading_ui(&mut self, ui: &mut Ui, group: Group, cx: &mut RowContext) {
        let row = OutlineRow::Heading(group);
        let title = widgets::bold(group.title());
        ui.spacing_mut().button_padding.x = 2.0;
        let button = Button::new((self.caret(row), title, Atom::grow()))
            .frame_when_inactive(false)
            .min_size(vec2(ui.available_width(), LINE_HEIGHT));
        let response = ui.add(button).named(group.title()).tip(group.tip());
        if response.clicked() {
            self.folding.toggle(row);
        }
        if group == Group::Bodies {
            take_drop(ui, &response, None, cx);
        }
    }

    fn caret(&self, row: OutlineRow) -> RichText {
        let icon = if self.folding.is_open(row) {
            icons::CARET_DOWN
        } else {
            icons::CARET_RIGHT
        };
        RichText::new(icon).weak()
    }

    fn entry_ui(&mut self, ui: &mut Ui, entry: &OutlineEntry, cx: &mut RowContext) {
        let size = vec2(ui.available_width(), LINE_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            if self.search.is_empty() {
                ui.add_space(INDENT * entry.depth.min(DEEPEST_INDENT) as f32);
                self.fold_button_ui(ui, entry);
            }

            let response = name_button_ui(ui, entry, cx);
            if response.clicked()
                && let Some(file) = &entry.file
            {
                cx.actions.push(Action::OpenPath(file.clone()));
            }
            response.dnd_set_drag_payload(entry.item.clone());
            if response.dragged() {
                dragged_name_ui(ui, &entry.item);
            }
            if let SkyItem::Body(body) = &entry.item {
                take_drop(ui, &response, Some(body), cx);
            }

            // The button serves the keyboard, and those who never try the right mouse button.
            let name = format!("Change {}", entry.item.name());
            let more = widgets::icon_button(ui, icons::DOTS_THREE, &name);
            let mut menu = OutlineMenu {
                entry,
                outline: cx.outline,
                menus: cx.menus,
                parent_search: &mut self.parent_search,
            };
            Popup::menu(&more).show(|ui| menu.show(ui, cx.actions));
            if entry.file.is_none() {
                Popup::menu(&response).show(|ui| menu.show(ui, cx.actions));
            } else {
                response.context_menu(|ui| menu.show(ui, cx.actions));
            }
        });
    }

    fn fold_button_ui(&mut self, ui: &mut Ui, entry: &OutlineEntry) {
        if entry.descendants == 0 {
            ui.add_space(CARET_WIDTH);
            return;
        }
        let row = OutlineRow::Entry(entry);
        let verb = if self.folding.is_open(row) {
            "Fold"
        } else {
            "Unfold"
        };
        let name = format!("{verb} {}", entry.item.name());
        let button = Button::new(self.caret(row)).frame(false);
        let response = ui.add_sized([CARET_WIDTH, LINE_HEIGHT], button);
        if response.named(&name).tip(&name).clicked() {
            self.folding.toggle(row);
        }
    }
}

fn trial_button_ui(ui: &mut Ui, cx: &mut RowContext) {
    let active_path = cx.menus.document.and_then(Document::path);
    let mut own = cx.outline.dimensions.iter().filter(|entry| entry.holds_own);
    let on_screen = own.clone().find(|entry| entry.own_file() == active_path);
    let Some(trial) = on_screen.or(own.next()).and_then(trial_item) else {
        return;
    };
    let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 5));
    let panel = Panel::bottom("trial").frame(frame).resizable(false);
    panel.show_separator_line(false).show(ui, |ui| {
        ui.vertical_centered_justified(|ui| {
            if widgets::button(ui, trial.icon, &trial.label, &trial.tip).clicked() {
                cx.actions.push(trial.action);
            }
        });
    });
}

fn name_button_ui(ui: &mut Ui, entry: &OutlineEntry, cx: &RowContext) -> Response {
    const MENU_BUTTON_WIDTH: f32 = 24.0;
    let palette = theme::palette(ui);
    let name = entry.item.name();
    let mut icon = RichText::new(icon_of(&entry.item)).color(palette.accent);
    let mut label = RichText::new(&name);
    if entry.origin == Origin::Foreign || entry.is_hidden {
        icon = icon.color(palette.weak_text);
        label = label.weak();
    }
    if entry.is_hidden {
        label = label.strikethrough();
    }

    let worst = entry.own_file().and_then(|file| cx.listing.badge_of(file));
    let badge = match worst {
        Some(worst) => {
            let (icon, colour) = palette.badge(worst);
            RichText::new(icon).color(colour)
        }
        None if entry.is_hidden => RichText::new(icons::EYE_SLASH).weak(),
        None if entry.origin == Origin::Override => RichText::new(icons::STACK).weak(),
        None if cx.outline.dimension_on(&entry.item).is_some() => {
            RichText::new(icons::MAP_PIN).weak()
        }
        None => RichText::new(""),
    };

    let active_path = cx.menus.document.and_then(Document::path);
    let is_active = entry.file.is_some() && entry.file.as_deref() == active_path;
    let size = vec2(ui.available_width() - MENU_BUTTON_WIDTH, LINE_HEIGHT);
    let button = Button::selectable(is_active, (icon, label.atom_shrink(true)))
        .right_text(badge)
        .gap(4.0)
        .truncate()
        .sense(Sense::click_and_drag());
    ui.add_sized(size, button)
        .named(&format!("{name}, {}", noun_of(&entry.item)))
        .tip(&tip_of(entry, cx.outline))
}

pub(super) fn icon_of(item: &SkyItem) -> &'static str {
    let folder = KindFolder {
        category: item.category(),
        prefix: item.body_kind().map_or("", BodyKind::id_prefix),
    };
    let registration = kinds::REGISTRY.iter().find(|registration| {
        let own_folder = registration.kind.about().pack_folder;
        own_folder.and_then(KindFolder::named) == Some(folder)
    });
    registration.map_or(icons::FILE, |registration| registration.icon)
}

fn noun_of(item: &SkyItem) -> &'static str {
    item.body_kind()
        .map_or("dimension", |kind| kind.schema().noun)
}

fn tip_of(entry: &OutlineEntry, outline: &PackOutline) -> String {
    let mut lines = vec![entry.item.id().to_string()];
    if let (SkyItem::Dimension(_), Some(body)) = (&entry.item, &entry.parent) {
        lines.push(format!("It stands on {body}"));
    }
    if let Some(dimension) = outline.dimension_on(&entry.item) {
        lines.push(format!("{dimension} stands here"));
    }
    let remark = match entry.origin {
        _ if entry.is_hidden => "It is hidden, with all that is beneath it",
        Origin::Own => "Drag it onto a body to move it there",
        Origin::Override => "This pack's file replaces the original",
        Origin::Foreign if entry.file.is_none() => "The mod's own. Add the mod's jar to open it",
        Origin::Foreign => "From a pack beneath this one",
    };
    lines.push(remark.to_owned());
    lines.join("\n")
}

fn dragged_name_ui(ui: &Ui, item: &SkyItem) {
    let anchor = egui::PopupAnchor::Pointer;
    egui::Tooltip::always_open(
        ui.ctx().clone(),
        ui.layer_id(),
        "dragged row".into(),
        anchor,
    )
    .gap(14.0)
    .show(|ui| ui.label(format!("{}  {}", icon_of(item), item.name())));
}

/// Marks a row over which another is dragged, if that may go beneath `parent`, and takes the drop.
fn take_drop(ui: &Ui, row: &Response, parent: Option<&Id>, cx: &mut RowContext) {
    let Some(item) = row.dnd_hover_payload::<SkyItem>() else {
        return;
    };
    let present_parent = cx
        .outline
        .family(&item)
        .first()
        .and_then(|it| it.parent.as_ref());
    if present_parent == parent || cx.outline.why_not_beneath(&item, parent).is_some() {
        return;
    }
    let accent = theme::palette(ui).accent;
    ui.painter()
        .rect_stroke(row.rect, ROUNDING, (2.0, accent), StrokeKind::Inside);
    if row.dnd_release_payload::<SkyItem>().is_some() {
        cx.actions
            .push(Action::ChangePack(OutlineCommand::Reparent {
                item: SkyItem::clone(&item),
                parent: parent.cloned(),
            }));
    }
}
