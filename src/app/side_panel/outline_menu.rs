//! The menu of one row of the outline.

use egui::containers::menu::{MenuConfig, SubMenuButton};
use egui::{AtomExt, PopupCloseBehavior, Ui};

use super::outline_page::icon_of;
use crate::app::action::Action;
use crate::app::menus::{ICON_SIZE, MenuContext, MenuItem};
use crate::base::text::counted;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::project::{
    Origin, OutlineCommand, OutlineEntry, PackOutline, SkyItem,
};
use crate::formats::stellar_view::sky::NewBody;
use crate::ui::{Described, icons, text_box};

/// Typing finds any of the others.
const MOST_PARENTS_OFFERED: usize = 12;

pub struct OutlineMenu<'a> {
    pub entry: &'a OutlineEntry,
    pub outline: &'a PackOutline,
    pub menus: &'a MenuContext<'a>,
    pub parent_search: &'a mut String,
}

fn item(
    command: OutlineCommand,
    icon: &'static str,
    label: impl Into<String>,
    tip: impl Into<String>,
) -> MenuItem {
    MenuItem::new(Action::ChangePack(command), icon, label, tip)
}

/// With no parent, each body gets the one that suits it.
pub fn add_items(parent: Option<&Id>) -> Vec<MenuItem> {
    let items = NewBody::ALL.map(|body| {
        let command = OutlineCommand::AddBody {
            body,
            parent: parent.cloned(),
        };
        let label = format!("New {}", body.noun());
        item(
            command,
            icons::PLUS,
            label,
            "It appears in the sky, from where you can drag it",
        )
    });
    items.into()
}

/// `None` unless the entry is a dimension that has a file.
pub fn trial_item(entry: &OutlineEntry) -> Option<MenuItem> {
    let SkyItem::Dimension(dimension) = &entry.item else {
        return None;
    };
    let action = Action::TryDimension {
        dimension: dimension.clone(),
        view_center: entry.file.clone()?,
    };
    let tip = "What the dimension needs, and how to get under its sky";
    Some(MenuItem::new(
        action,
        icons::GAME_CONTROLLER,
        "Try it in the game…",
        tip,
    ))
}

impl OutlineMenu<'_> {
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.spacing_mut().button_padding.x = 6.0;
        let entry = self.entry;
        if let SkyItem::Body(body) = &entry.item
            && !entry.is_hidden
        {
            let title = (icons::PLUS.atom_size(ICON_SIZE), "Add beneath it");
            let menu = ui.menu_button(title, |ui| {
                self.menus.items_ui(ui, self.items_to_add(body), actions);
            });
            menu.response
                .named("Add beneath it")
                .tip("A new body with this one as its parent");
        }
        if entry.file.is_some() && !entry.is_hidden {
            self.parents_menu_ui(ui, actions);
        }
        self.menus.items_ui(ui, self.plain_items(), actions);
    }

    fn items_to_add(&self, body: &Id) -> Vec<MenuItem> {
        let mut items = add_items(Some(body));
        if self
            .entry
            .item
            .body_kind()
            .is_some_and(|kind| kind.can_be_stood_on())
        {
            let view_body = body.clone();
            items.push(item(
                OutlineCommand::AddDimension { view_body },
                icons::MOUNTAINS,
                "New dimension that stands here",
                "A view centre, for the sky as it looks from this body",
            ));
        }
        items
    }

    fn parents_menu_ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let label = match self.entry.item {
            SkyItem::Dimension(_) => "Stand on",
            SkyItem::Body(_) => "Move under",
        };
        // A click in the search box must not close the menu.
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let button = SubMenuButton::new((icons::TREE_VIEW.atom_size(ICON_SIZE), label));
        let (response, _) = button.config(config).ui(ui, |ui| {
            text_box(ui, "Find a body", self.parent_search, |editor| {
                editor.hint_text("Find a body")
            })
            .tip("Type a part of its id");
            let count_before = actions.len();
            self.menus.items_ui(ui, self.parent_items(), actions);
            if actions.len() > count_before {
                self.parent_search.clear();
                ui.close();
            }
        });
        response
            .named(label)
            .tip("You can also drag the row onto a body");
    }

    fn parent_items(&self) -> Vec<MenuItem> {
        let moved = &self.entry.item;
        let search = self.parent_search.trim().to_lowercase();
        let command = |parent: Option<&Id>| OutlineCommand::Reparent {
            item: moved.clone(),
            parent: parent.cloned(),
        };

        let mut items = Vec::new();
        if self.entry.parent.is_some() && self.outline.why_not_beneath(moved, None).is_none() {
            let tip = "It stays where it is, and belongs to no other body";
            items.push(item(command(None), icons::MINUS, "No parent", tip));
        }
        let candidates = self.outline.possible_parents(moved).filter(|candidate| {
            let id = candidate.item.id();
            self.entry.parent.as_ref() != Some(id) && id.to_string().contains(&search)
        });
        for candidate in candidates.take(MOST_PARENTS_OFFERED) {
            let parent = &candidate.item;
            let id = parent.id();
            items.push(item(
                command(Some(id)),
                icon_of(parent),
                parent.name(),
                id.to_string(),
            ));
        }
        items
    }

    fn plain_items(&self) -> Vec<MenuItem> {
        let entry = self.entry;
        let mut items = self.copying_items();
        if let Some(file) = entry.own_file() {
            let action = Action::RenameFile(file.to_owned());
            let tip = "References to it are updated";
            items.push(MenuItem::new(action, icons::TEXTBOX, "Rename…", tip));
        }
        items.extend(trial_item(entry));
        if let SkyItem::Body(body) = &entry.item {
            items.push(if entry.is_hidden {
                let tip = "Put it back in the sky. An override that only hides it is deleted";
                item(OutlineCommand::Show(body.clone()), icons::EYE, "Show", tip)
            } else {
                let tip = "Take it and its descendants out of the sky of every dimension";
                item(
                    OutlineCommand::Hide(body.clone()),
                    icons::EYE_SLASH,
                    "Hide",
                    tip,
                )
            });
        }
        items.extend(self.deleting_item());
        items
    }

    fn copying_items(&self) -> Vec<MenuItem> {
        let entry = self.entry;
        if entry.file.is_none() {
            let tip = "With it, the mod's own files can be opened, overridden and copied";
            let action = Action::AddBasePack;
            return vec![MenuItem::new(
                action,
                icons::STACK,
                "Add the mod's jar…",
                tip,
            )];
        }

        let copy = OutlineCommand::Copy(entry.item.clone());
        if entry.origin == Origin::Own {
            let tip = "Copy it, with its descendants";
            return vec![item(copy, icons::COPY, "Duplicate", tip)];
        }
        let mut items = Vec::new();
        if entry.origin == Origin::Foreign {
            let command = OutlineCommand::Override(entry.item.clone());
            let tip = "Put a copy where it replaces the original";
            items.push(item(command, icons::STACK, "Override in my pack", tip));
        }
        let tip = "Copy it, its descendants and their infos to ids of your own. The original stays";
        items.push(item(copy, icons::COPY, "Copy into my namespace", tip));
        items
    }

    fn deleting_item(&self) -> Option<MenuItem> {
        let entry = self.entry;
        let label = match entry.origin {
            Origin::Foreign => return None,
            Origin::Override => "Delete my override".to_owned(),
            Origin::Own => match self.outline.deleted_with(entry).len() - 1 {
                0 => "Delete".to_owned(),
                others => format!("Delete with {}", counted(others, "descendant")),
            },
        };
        let command = OutlineCommand::Delete(entry.item.clone());
        let tip = "Files go when you save, and it can be undone. Textures and infos stay";
        Some(item(command, icons::TRASH, label, tip))
    }
}
