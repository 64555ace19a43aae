//! What the window remembers from one start to the next.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Reader, create_folder, save};

const FILE: &str = "settings.json";
const MAX_RECENT: usize = 12;
const MAX_EXPORTS: usize = 100;

/// Where settings and recovered work are kept: `STARWRIGHT_HOME`, or the system's usual place.
pub fn home() -> Option<PathBuf> {
    if let Some(folder) = std::env::var_os("STARWRIGHT_HOME") {
        return Some(super::absolute(Path::new(&folder)));
    }
    let folders = directories::ProjectDirs::from("", "", "Starwright")?;
    Some(folders.data_local_dir().to_owned())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThemeChoice {
    #[default]
    Dark,
    Light,
    System,
}

/// The file or folder that an export wrote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportedFile {
    pub path: PathBuf,
    modified: Option<SystemTime>,
}

impl ExportedFile {
    pub fn as_it_is(path: PathBuf) -> Self {
        let modified = path.metadata().and_then(|file| file.modified()).ok();
        Self { path, modified }
    }

    /// A folder never counts as changed, since the export log answers that for each of its files.
    pub fn has_been_changed(&self) -> bool {
        self.path.is_file() && *self != Self::as_it_is(self.path.clone())
    }
}

/// A document's last export, so that it can be repeated after a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RememberedExport {
    pub document: PathBuf,
    pub to: ExportedFile,
    /// The name of the document's format, or `None` for the zip of its pack.
    pub format: Option<String>,
    /// What set the export apart, such as the player that it was for.
    pub edition: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub version: u32,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    pub base_packs: Vec<PathBuf>,
    pub folder: Option<PathBuf>,
    pub tabs: Vec<PathBuf>,
    pub active_tab: Option<PathBuf>,
    pub theme: ThemeChoice,
    pub zoom: f32,
    pub window_size: [f32; 2],
    pub is_maximised: bool,
    pub shows_files: bool,
    pub shows_problems: bool,
    /// In points, by the panel's name.
    pub panel_sizes: BTreeMap<String, f32>,
    pub uses_built_in_dialogs: bool,
    /// What the user chose in an editor for every document, such as a size of paper, by its name.
    pub editor_choices: BTreeMap<String, String>,
    /// Newest first, and one for each document.
    pub exports: Vec<RememberedExport>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            recent: Vec::new(),
            base_packs: Vec::new(),
            folder: None,
            tabs: Vec::new(),
            active_tab: None,
            theme: ThemeChoice::default(),
            zoom: 1.0,
            window_size: [1280.0, 800.0],
            is_maximised: false,
            shows_files: true,
            shows_problems: true,
            panel_sizes: BTreeMap::new(),
            uses_built_in_dialogs: false,
            editor_choices: BTreeMap::new(),
            exports: Vec::new(),
        }
    }
}

impl Settings {
    /// A missing or damaged file gives the defaults.
    pub fn load(home: &Path) -> Self {
        let stored = Reader::default()
            .document(&home.join(FILE))
            .unwrap_or_default();
        let settings: Self = serde_json::from_slice(&stored).unwrap_or_default();
        Self {
            zoom: settings.zoom.clamp(0.5, 3.0),
            window_size: settings.window_size.map(|side| side.clamp(400.0, 8192.0)),
            ..settings
        }
    }

    pub fn store(&self, home: &Path) -> io::Result<()> {
        create_folder(home)?;
        save(&home.join(FILE), &serde_json::to_vec_pretty(self)?)
    }

    /// These settings, with the open folder and tabs of `other`.
    pub fn with_tabs_of(self, other: Self) -> Self {
        Self {
            folder: other.folder,
            tabs: other.tabs,
            active_tab: other.active_tab,
            ..self
        }
    }

    pub fn note_export(&mut self, export: RememberedExport) {
        self.exports
            .retain(|known| known.document != export.document);
        // JSON cannot hold a name that is not Unicode.
        if export.document.to_str().is_some() && export.to.path.to_str().is_some() {
            self.exports.insert(0, export);
            self.exports.truncate(MAX_EXPORTS);
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        // JSON cannot hold a name that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}
