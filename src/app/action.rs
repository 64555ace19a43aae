//! Everything that the user can ask the window to do, and the queue in which it waits.

use std::path::PathBuf;

use super::panels::PanelKey;
use super::session::OfferId;
use crate::base::schema::Preset;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::project::OutlineCommand;
use crate::kinds::{ViewId, WantedFile};
use crate::workspace::disk::ThemeChoice;
use crate::workspace::{AnyKind, AnyOptions, DocumentId, Format};

#[derive(Clone)]
pub enum Action {
    StartScreen,
    New(&'static dyn AnyKind, &'static Preset),
    NewPack,
    /// Ask about a new sky, with this one chosen to begin with.
    NewSky(&'static Preset),
    Open,
    OpenFolder,
    OpenPath(PathBuf),
    /// A file dropped on the window, for the active editor or else to open.
    Drop(PathBuf),
    CloseFolder,
    Recover(OfferId),
    DiscardRecovered(OfferId),

    AddBasePack,
    AddBaseFolder,
    AddBasePackAt(PathBuf),
    RemoveBasePack(PathBuf),
    Override(PathBuf),
    Rename,
    RenameFile(PathBuf),
    ChangePack(OutlineCommand),
    TryDimension {
        dimension: Id,
        view_center: PathBuf,
    },
    /// Open this file with its list of problems showing.
    ShowProblemsOf(PathBuf),

    Save,
    SaveAs,
    SaveAll,
    Export {
        format: &'static Format,
        as_zip: bool,
        /// With none, the active editor is asked for its options.
        options: Option<AnyOptions>,
    },
    ExportPack,
    ExportAgain,
    SavePicture,

    Activate(DocumentId),
    NextTab,
    PreviousTab,
    CloseActiveTab,
    CloseTab(DocumentId),
    Quit,

    Undo,
    Redo,
    UndoSteps(usize),
    RedoSteps(usize),
    Find,
    /// Ask for a file on behalf of this document's editor.
    PickFile(DocumentId, WantedFile),

    ToggleSource,
    /// Go to a page or a view of the active editor.
    GoTo(ViewId),
    MoveFocus,
    ToggleFiles,
    ToggleProblems,
    ToggleBuiltInDialogs,
    /// Remember the size, in points, that the user has given a panel.
    KeepPanelSize(PanelKey, f32),
    /// Remember what the user chose in an editor, under this name.
    KeepChoice(&'static str, String),
    Theme(ThemeChoice),
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Palette,
    Help,
    About,
}

/// Actions that have been asked for and not yet carried out, oldest first.
#[derive(Default)]
pub struct ActionQueue {
    waiting: Vec<WaitingAction>,
}

struct WaitingAction {
    action: Action,
    frames_to_skip: u8,
}

impl ActionQueue {
    pub fn push(&mut self, action: Action, frames_to_skip: u8) {
        self.waiting.push(WaitingAction {
            action,
            frames_to_skip,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Call once in each frame.
    pub fn take_due(&mut self) -> Vec<Action> {
        let mut due = Vec::new();
        for waiting in std::mem::take(&mut self.waiting) {
            if waiting.frames_to_skip == 0 {
                due.push(waiting.action);
            } else {
                self.push(waiting.action, waiting.frames_to_skip - 1);
            }
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_is_due_once_its_frames_have_passed() {
        let mut queue = ActionQueue::default();
        queue.push(Action::Save, 2);
        queue.push(Action::Help, 0);

        assert!(matches!(queue.take_due()[..], [Action::Help]));
        assert!(queue.take_due().is_empty());
        assert!(matches!(queue.take_due()[..], [Action::Save]));
        assert!(queue.is_empty());
    }
}
