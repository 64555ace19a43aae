//! Finding the pack in the open folder, and its outline.
//!
//! This is a job apart from the survey of problems, which takes far longer in a large pack. So the
//! sky and the outline show at once, and the badges follow.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use crate::formats::stellar_view::project::PackOutline;
use crate::ui::Job;
use crate::workspace::{Library, Workspace, pack_root};

pub struct FoundPack {
    pub root: PathBuf,
    pub outline: Arc<PackOutline>,
}

struct FolderContents {
    folder: PathBuf,
    pack: Option<Arc<FoundPack>>,
}

#[derive(Default)]
pub struct OpenFolder {
    /// Its key is the workspace's revision and the folder.
    job: Job<(u64, PathBuf), FolderContents>,
    pack: Option<Arc<FoundPack>>,
}

impl OpenFolder {
    /// `None` until it has been found, and for a folder that holds no pack or several.
    pub fn pack(&self) -> Option<&Arc<FoundPack>> {
        self.pack.as_ref()
    }

    pub fn refresh(&mut self, ctx: &Context, workspace: &Workspace, folder: Option<&Path>) {
        let Some(folder) = folder else {
            self.pack = None;
            return;
        };
        // No drag in a preview changes the outline, so it need not be made in each frame of one.
        let library = workspace.library().clone();
        let key = (workspace.revision(), folder.to_owned());
        let opened = folder.to_owned();
        self.job.request_at_rest(ctx, key, move |_| {
            Ok(FolderContents {
                pack: find_pack(&library, &opened).map(Arc::new),
                folder: opened,
            })
        });
        self.pack = match self.job.latest() {
            Some(contents) if contents.folder == folder => contents.pack.clone(),
            _ => None,
        };
    }
}

fn find_pack(library: &Library, folder: &Path) -> Option<FoundPack> {
    let listing = library.reader().list(folder).ok()?;
    let root = pack_root(folder, &listing.files).ok()?;
    let outline = PackOutline::of(&library.links_of_pack(&root));
    Some(FoundPack { root, outline })
}
