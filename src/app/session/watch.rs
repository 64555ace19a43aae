//! Noticing when another program changes a file that the window shows or depends on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use egui::{Context, Event};

use crate::formats::resource_pack::ids::PackPath;
use crate::ui::running_jobs;
use crate::workspace::disk::{DiskChange, Watcher};
use crate::workspace::{AskedForStamp, Document, Workspace};

/// The focus that a new window gets in its first frames is no reason to read its files again.
const STARTING_FRAMES: u64 = 4;

pub struct DiskWatch {
    watcher: Watcher,
    watched: BTreeSet<PathBuf>,
    /// What `watched` was made from: the files asked for, and the places that are shown.
    watched_for: Option<(AskedForStamp, BTreeSet<PathBuf>)>,
    changes: Receiver<DiskChange>,
}

impl DiskWatch {
    pub fn start(ctx: &Context) -> Self {
        let (sender, changes) = mpsc::channel();
        let ctx = ctx.clone();
        let watcher = Watcher::start(move |change| {
            // Nobody listens once the window has closed.
            _ = sender.send(change);
            ctx.request_repaint();
        });
        Self {
            watcher,
            watched: BTreeSet::new(),
            watched_for: None,
            changes,
        }
    }

    pub fn reload_if_changed(&self, ctx: &Context, workspace: &mut Workspace) {
        let mut changed = BTreeSet::new();
        let mut has_lost_track = false;
        for change in self.changes.try_iter() {
            match change {
                DiskChange::Paths(paths) => changed.extend(paths),
                DiskChange::Unknown => has_lost_track = true,
            }
        }

        // Some file systems cannot be watched, so coming back to the window reloads too.
        let has_come_back = ctx.input(|input| input.events.contains(&Event::WindowFocused(true)))
            && ctx.cumulative_frame_nr() > STARTING_FRAMES;
        if has_lost_track || has_come_back {
            workspace.reload();
        } else if !changed.is_empty() {
            workspace.reload_files(&changed);
        }
    }

    /// Watches the open folder, the open documents with their packs, and all that those refer to.
    pub fn follow(&mut self, ctx: &Context, workspace: &Workspace, folder: Option<&Path>) {
        let mut shown = BTreeSet::from_iter(folder.map(Path::to_owned));
        for path in workspace.documents().filter_map(Document::path) {
            shown.insert(match PackPath::of(path) {
                Some(in_pack) => in_pack.root.join(in_pack.side),
                None => path.to_owned(),
            });
        }

        // Listing the files of a large pack takes much of a frame, so it is done only after a
        // change. A job asks for more files all the while, so those wait for its end.
        let stamp = workspace.library().asked_for_stamp();
        if let Some((known_stamp, known_shown)) = &self.watched_for
            && *known_shown == shown
            && (*known_stamp == stamp || running_jobs(ctx) > 0)
        {
            return;
        }
        let mut wanted = BTreeSet::from_iter(workspace.library().files_asked_for());
        wanted.extend(shown.iter().cloned());
        self.watched_for = Some((stamp, shown));
        if wanted != self.watched {
            self.watcher.watch(wanted.clone());
            self.watched = wanted;
        }
    }
}
