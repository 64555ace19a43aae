//! The row of any key that names a picture, and the gallery that it opens.

use egui::{
    Align, Atom, Button, Key, Label, Layout, Popup, PopupCloseBehavior, RichText, ScrollArea,
    TextEdit, Ui, Vec2, vec2,
};

use super::thumbnails::{self, WHOLE, thumbnail, tile_ui};
use crate::base::schema::{Field, ValueSlot};
use crate::base::syntax::Node;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::reference::IdTarget;
use crate::formats::stellar_view::sky::look_alike_ids;
use crate::kinds::EditorContext;
use crate::kinds::stellar_view::placing::short_id;
use crate::ui::{Described, ROW_END, icons, theme, widgets};

const COLUMNS: usize = 5;
const TILE: Vec2 = vec2(78.0, 64.0);
const CAPTION_HEIGHT: f32 = 16.0;
const GALLERY_HEIGHT: f32 = 320.0;

pub fn texture_ui(
    ui: &mut Ui,
    object: &ValueSlot,
    field: &Field<&'static str>,
    cx: &mut EditorContext,
) {
    let links = cx.links;
    cx.form.row(ui, object, field, |form, ui, slot| {
        let written = slot.node.and_then(Node::as_str);
        let written = written.as_deref().or(field.default()).unwrap_or("default");
        let target = IdTarget::of(field).unwrap_or(IdTarget::Texture);
        let gallery = Gallery {
            links,
            target,
            current: Id::parse(written).and_then(|id| target.texture_file(&id)),
        };
        if let Some(picked) = gallery.button_ui(ui, field.label, written) {
            form.edit(field.change(), [slot.set(picked.to_string())]);
        }
    });
}

/// Every picture of the packs, the document's own pack first, and then those that need no pack.
struct KnownPictures(Vec<Id>);

impl KnownPictures {
    fn of(links: &Links) -> Self {
        let packs = &links.packs;
        let mut ids = packs.pictures();
        ids.extend(look_alike_ids());
        let mut ids = Vec::from_iter(ids);
        ids.sort_by_cached_key(|id| {
            let file = packs.asset(id);
            let is_own = file.is_some_and(|file| packs.is_in_own_pack(file));
            let is_of_sky = id.path.starts_with("textures/environment/");
            (!is_own, !is_of_sky, file.is_none())
        });
        Self(ids)
    }
}

struct Gallery<'a> {
    links: &'a Links,
    target: IdTarget,
    /// The file that the key names now.
    current: Option<Id>,
}

impl Gallery<'_> {
    /// Returns what to write, once the user has chosen.
    fn button_ui(&self, ui: &mut Ui, name: &str, written: &str) -> Option<Id> {
        let height = ui.spacing().interact_size.y;
        let picture = egui::Id::new("picture");
        let contents = (
            Atom::custom(picture, Vec2::splat(height - 6.0)),
            file_stem(written),
            Atom::grow(),
            icons::CARET_DOWN,
        );
        let size = vec2(ui.available_width() - ROW_END, height);
        let button = ui.allocate_ui(size, |ui| {
            Button::new(contents).truncate().min_size(size).atom_ui(ui)
        });
        if let Some(rect) = button.inner.rect(picture) {
            ui.painter().rect_filled(rect, 2, theme::SPACE);
            if let Some(id) = &self.current
                && let Some(picture) = thumbnail(ui.ctx(), self.links, id)
            {
                thumbnails::paint(ui, &picture, WHOLE, rect);
            }
        }

        let button = button.inner.response.named(name).tip(written);
        let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| {
            let picked = self.popup_ui(ui, button.clicked());
            if picked.is_some() {
                ui.close();
            }
            picked
        });
        shown?.inner
    }

    fn popup_ui(&self, ui: &mut Ui, has_just_opened: bool) -> Option<Id> {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        ui.set_width(COLUMNS as f32 * (TILE.x + 6.0) + 8.0);

        let memory = ui.id().with("search");
        let mut search = String::new();
        if !has_just_opened {
            search = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
        }
        let search_box = TextEdit::singleline(&mut search)
            .hint_text("Search, or type an id")
            .desired_width(f32::INFINITY);
        let search_box = ui.add(search_box).named("Search the pictures");
        if has_just_opened {
            search_box.request_focus();
        }
        let is_entered = search_box.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
        search_box.tip("Any part of a picture's id, or a whole id such as `mod:textures/a.png`");
        ui.data_mut(|data| data.insert_temp(memory, search.clone()));

        let known = self.links.gathered("pictures", KnownPictures::of);
        let wanted = search.trim().to_lowercase().replace(' ', "_");
        let mut found = Vec::from_iter(&known.0);
        found.retain(|id| {
            (wanted.is_empty() || id.to_string().contains(&wanted))
                && self.target.written_texture(id).is_some()
        });

        // The game, or a mod that is not among the packs, may have a picture that we cannot see.
        if found.is_empty()
            && search.contains(':')
            && let Some(typed) = Id::parse(search.trim())
        {
            let tip = "No open pack has this picture";
            let is_clicked = ui.button(format!("Use {typed}")).tip(tip).clicked();
            return (is_clicked || is_entered).then_some(typed);
        }
        if found.is_empty() {
            widgets::note(ui, "No picture of the open packs has that in its id.");
        }

        let mut picked = self.grid_ui(ui, &found);
        if is_entered && !wanted.is_empty() {
            picked = found.first().copied();
        }
        self.target.written_texture(picked?)
    }

    /// Only the rows in sight are laid out, since a mod's jar may hold thousands of pictures.
    fn grid_ui<'a>(&self, ui: &mut Ui, ids: &[&'a Id]) -> Option<&'a Id> {
        let mut picked = None;
        let row_count = ids.len().div_ceil(COLUMNS);
        let scroll = ScrollArea::vertical()
            .max_height(GALLERY_HEIGHT)
            .min_scrolled_height(GALLERY_HEIGHT)
            .auto_shrink([false, true]);
        scroll.show_rows(ui, TILE.y + CAPTION_HEIGHT, row_count, |ui, rows| {
            for row in ids.chunks(COLUMNS).take(rows.end).skip(rows.start) {
                ui.horizontal_top(|ui| {
                    for &id in row {
                        if self.picture_ui(ui, id) {
                            picked = Some(id);
                        }
                    }
                });
            }
        });
        picked
    }

    /// Returns whether it was clicked.
    fn picture_ui(&self, ui: &mut Ui, id: &Id) -> bool {
        let size = vec2(TILE.x, TILE.y + CAPTION_HEIGHT);
        let cell = ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.spacing_mut().item_spacing.y = 1.0;
            let name = id.to_string();
            let tile = tile_ui(ui, &name, TILE, self.current.as_ref() == Some(id));
            if let Some(picture) = thumbnail(ui.ctx(), self.links, id) {
                thumbnails::paint(ui, &picture, WHOLE, tile.rect.shrink(4.0));
            }
            let caption = RichText::new(file_stem(&id.path)).small();
            ui.add(Label::new(caption).truncate().selectable(false));

            match self.links.packs.asset(id) {
                Some(_) => tile.tip(&name),
                None => tile.tip(&format!(
                    "{name}\nThe game has this picture. We show a look-alike."
                )),
            }
        });
        cell.inner.clicked()
    }
}

fn file_stem(id: &str) -> String {
    short_id(id.strip_suffix(".png").unwrap_or(id))
}
