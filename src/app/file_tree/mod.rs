//! The tree of files: the open folder and the packs beneath it, with a badge on each file that has problems.

mod rows;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{
    Align, Atom, AtomExt, Button, Context, Label, Layout, Popup, Response, RichText, ScrollArea,
    Ui, vec2,
};

pub use self::rows::TreeListing;
use self::rows::{Coverage, RowOrigin, RowRole, TreeRow};
use super::action::Action;
use super::menus::{MenuContext, MenuItem, items};
use crate::base::text::grouped;
use crate::formats::resource_pack::ids::PackPath;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{Described, Job, icons, widgets};
use crate::workspace::{Document, Workspace};

const INDENT: f32 = 7.0;
/// A chain of folders with a longer label than this shows only its last folder.
const LONGEST_FOLDER_LABEL: usize = 20;

#[derive(Default)]
pub struct FileTree {
    job: Job<ListingKey, TreeListing>,
    listing: Arc<TreeListing>,
    /// Folders that the user has opened although they start shut, or the other way round.
    toggled: HashSet<FolderKey>,
}

/// The listing is made again when this changes.
#[derive(PartialEq)]
struct ListingKey {
    revision: u64,
    folder: Option<PathBuf>,
}

/// One folder can be in the tree twice: in the open folder, and in a base pack.
#[derive(PartialEq, Eq, Hash)]
struct FolderKey {
    path: PathBuf,
    origin: RowOrigin,
}

impl FolderKey {
    fn of(row: &TreeRow) -> Self {
        Self {
            path: row.path.clone(),
            origin: row.origin,
        }
    }
}

impl FileTree {
    pub fn listing(&self) -> Arc<TreeListing> {
        self.listing.clone()
    }

    pub fn documents(&self) -> impl Iterator<Item = &Path> {
        self.listing
            .rows
            .iter()
            .filter(|row| row.role == RowRole::File && row.has_document)
            .map(|row| row.path.as_path())
    }

    /// Keeps the listing up to date, in the background. Call in each frame, shown or not.
    pub fn refresh(
        &mut self,
        ctx: &Context,
        workspace: &Workspace,
        folder: Option<&Path>,
        may_survey: bool,
    ) {
        if folder.is_none() && workspace.library().base_packs().is_empty() {
            self.listing = Arc::default();
            return;
        }

        if may_survey {
            let kinds = workspace.kinds();
            let library = workspace.library().clone();
            let folder = folder.map(Path::to_owned);
            let key = ListingKey {
                revision: workspace.revision(),
                folder: folder.clone(),
            };
            self.job.request_at_rest(ctx, key, move |progress| {
                TreeListing::of(kinds, &library, folder, progress)
            });
        }
        self.listing = match self.job.latest() {
            Some(listing) if listing.folder.as_deref() == folder => listing.clone(),
            _ => Arc::default(),
        };
    }

    pub fn show(&mut self, ui: &mut Ui, menus: &MenuContext, actions: &mut Vec<Action>) {
        heading_ui(ui, menus, actions);
        if self.is_pack_empty(menus.workspace) {
            actions.extend(empty_pack_ui(ui, menus.workspace));
        }
        if let Some(coverage) = self.listing.coverage.as_ref().filter(|it| !it.is_empty()) {
            coverage_ui(ui, coverage);
        }
        self.rows_ui(ui, menus, actions);
    }

    fn is_pack_empty(&self, workspace: &Workspace) -> bool {
        let coverage = self.listing.coverage.as_ref();
        let has_nothing = coverage.is_some_and(Coverage::is_empty);
        workspace.open_pack().is_some() && has_nothing
    }

    fn is_open(&self, row: &TreeRow) -> bool {
        let starts_open = row.has_document || row.role == RowRole::Root;
        starts_open != self.toggled.contains(&FolderKey::of(row))
    }

    fn toggle(&mut self, row: &TreeRow) {
        let key = FolderKey::of(row);
        if !self.toggled.remove(&key) {
            self.toggled.insert(key);
        }
    }

    /// The rows that are not inside a shut folder.
    fn visible<'a>(&self, rows: &'a [TreeRow]) -> Vec<&'a TreeRow> {
        let mut visible = Vec::new();
        let mut shut_depth = None;
        for row in rows {
            if shut_depth.is_some_and(|depth| row.depth > depth) {
                continue;
            }
            visible.push(row);
            let is_shut = matches!(row.role, RowRole::Root | RowRole::Folder) && !self.is_open(row);
            shut_depth = is_shut.then_some(row.depth);
        }
        visible
    }

    fn rows_ui(&mut self, ui: &mut Ui, menus: &MenuContext, actions: &mut Vec<Action>) {
        let listing = self.listing.clone();
        let rows = self.visible(&listing.rows);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT - 2.0, rows.len(), |ui, in_sight| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for row in &rows[in_sight] {
                    self.row_ui(ui, row, menus, actions);
                }
            });
        });
    }

    fn row_ui(
        &mut self,
        ui: &mut Ui,
        row: &TreeRow,
        menus: &MenuContext,
        actions: &mut Vec<Action>,
    ) {
        let active_path = menus.document.and_then(Document::path);
        let is_active = row.role == RowRole::File && active_path == Some(&row.path);
        let response = row_button_ui(ui, row, self.is_open(row), is_active);

        if response.clicked() {
            match row.role {
                RowRole::File => actions.push(Action::OpenPath(row.path.clone())),
                RowRole::Root | RowRole::Folder => self.toggle(row),
                RowRole::Note => {}
            }
        }
        if let Some(item) = context_menu_item(row) {
            response.context_menu(|ui| menus.items_ui(ui, vec![item], actions));
        }
    }
}

fn heading_ui(ui: &mut Ui, menus: &MenuContext, actions: &mut Vec<Action>) {
    widgets::heading_with(ui, " Files", |ui| {
        let add_pack = widgets::icon_button(ui, icons::STACK, "Add a pack beneath yours");
        Popup::menu(&add_pack).show(|ui| menus.items_ui(ui, items::base_packs(), actions));
        let new_file = widgets::icon_button(ui, icons::PLUS, "New file");
        Popup::menu(&new_file).show(|ui| menus.new_menu_ui(ui, actions));
    });
}

fn coverage_ui(ui: &mut Ui, coverage: &Coverage) {
    let mut text = format!("{} checked", grouped(coverage.checked));
    if coverage.not_checked > 0 {
        text += &format!(" · {} not checked", grouped(coverage.not_checked));
    }
    ui.horizontal(|ui| {
        ui.add_space(INDENT / 2.0);
        ui.add(Label::new(RichText::new(text).small().weak()).truncate())
            .tip(&coverage.summary);
    });
}

fn empty_pack_ui(ui: &mut Ui, workspace: &Workspace) -> Option<Action> {
    if !workspace.library().base_packs().is_empty() {
        let text = "Your pack is empty. Click a preset, or open a galaxy below and override it.";
        widgets::note(ui, text);
        return None;
    }
    let text = "Your pack is empty. Click a preset, or start from one of the mod's own galaxies:";
    widgets::note(ui, text);
    let tip = "Its files are listed here, ready to be copied into your pack";
    let button = widgets::button(ui, icons::STACK, "Add the mod's jar…", tip);
    ui.add_space(theme::GAP / 2.0);
    button.clicked().then_some(Action::AddBasePack)
}

fn row_button_ui(ui: &mut Ui, row: &TreeRow, is_open: bool, is_active: bool) -> Response {
    let palette = theme::palette(ui);
    let icon = match row.role {
        RowRole::Root | RowRole::Folder if is_open => RichText::new(icons::CARET_DOWN).weak(),
        RowRole::Root | RowRole::Folder => RichText::new(icons::CARET_RIGHT).weak(),
        _ if row.has_document => RichText::new(row.icon).color(palette.accent),
        _ => RichText::new(row.icon).color(palette.weak_text),
    };
    // An open folder needs no badge, since its files show their own.
    let is_open_folder = row.role == RowRole::Folder && is_open;
    let badge = match row.worst {
        Some(worst) if !is_open_folder => {
            let (icon, colour) = palette.badge(worst);
            RichText::new(icon).color(colour)
        }
        None if row.is_unchecked => RichText::new(icons::QUESTION).weak(),
        _ => RichText::new(""),
    };

    let indent = Atom::default().atom_size(vec2(row.depth as f32 * INDENT, 0.0));
    let button = Button::selectable(is_active, (indent, icon, row_label(row).atom_shrink(true)))
        .right_text(badge)
        .truncate();
    ui.spacing_mut().button_padding.x = 2.0;
    ui.add(button).named(&row.label).tip(&row.tip)
}

fn row_label(row: &TreeRow) -> RichText {
    let label = &row.label;
    match row.role {
        RowRole::Root => {
            let icon = match row.origin {
                RowOrigin::OpenFolder => icons::PACKAGE,
                RowOrigin::BasePack => icons::STACK,
            };
            RichText::new(format!("{icon}  {label}")).strong()
        }
        RowRole::File if row.has_document => {
            RichText::new(label.strip_suffix(".json").unwrap_or(label))
        }
        RowRole::Folder => match label.rsplit_once('/') {
            Some((_, last)) if label.len() > LONGEST_FOLDER_LABEL => {
                RichText::new(format!("…/{last}")).weak()
            }
            _ => RichText::new(label).weak(),
        },
        RowRole::File | RowRole::Note => RichText::new(label).weak(),
    }
}

fn context_menu_item(row: &TreeRow) -> Option<MenuItem> {
    let path = row.path.clone();
    let item = match (row.role, row.origin) {
        (RowRole::Root, RowOrigin::BasePack) => MenuItem::new(
            Action::RemoveBasePack(path),
            icons::X,
            "Remove this base pack",
            "No file is deleted",
        ),
        (RowRole::Root, RowOrigin::OpenFolder) => MenuItem::new(
            Action::CloseFolder,
            icons::X,
            "Close folder",
            "Its tabs stay open",
        ),
        (RowRole::File, RowOrigin::BasePack) => MenuItem::new(
            Action::Override(path),
            icons::COPY,
            "Override in my pack",
            "Put a copy where it hides the original",
        ),
        (RowRole::File, RowOrigin::OpenFolder) if has_id(&path) => MenuItem::new(
            Action::RenameFile(path),
            icons::TEXTBOX,
            "Rename…",
            "References to it are updated",
        ),
        _ => return None,
    };
    Some(item)
}

fn has_id(path: &Path) -> bool {
    PackPath::of(path).is_some_and(|in_pack| in_pack.id().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visible_labels(tree: &FileTree, rows: &[TreeRow]) -> Vec<String> {
        let visible = tree.visible(rows);
        visible.iter().map(|row| row.label.clone()).collect()
    }

    #[test]
    fn a_shut_folder_hides_what_is_in_it_and_nothing_after_it() {
        let root = TreeRow::root(Path::new("pack"), RowOrigin::OpenFolder);
        let textures = root.child(Path::new("pack/textures"), RowRole::Folder);
        let sun = textures.child(Path::new("pack/textures/sun.png"), RowRole::File);
        let readme = root.child(Path::new("pack/README"), RowRole::File);
        let rows = [root, textures, sun, readme];

        // A folder with no documents starts shut.
        let mut tree = FileTree::default();
        assert_eq!(visible_labels(&tree, &rows), ["pack", "textures", "README"]);

        tree.toggle(&rows[1]);
        assert_eq!(
            visible_labels(&tree, &rows),
            ["pack", "textures", "sun.png", "README"]
        );

        tree.toggle(&rows[0]);
        assert_eq!(visible_labels(&tree, &rows), ["pack"]);
    }
}
