//! What the window must ask before it goes on.

use std::path::{Path, PathBuf};

use egui::{Align, Context, Key, Label, Layout, Modal, RichText, TextEdit, Ui};

use super::dialogs::Wanted;
use super::exports::Export;
use super::files::{Purpose, Then, Writing};
use super::{App, file_name, help};
use crate::disk;
use crate::scene::MAX_IMAGE_SIDE;
use crate::schema::Field;
use crate::stellar_view::ids::{Id, Place};
use crate::stellar_view::mcmeta::GameVersion;
use crate::syntax::Severity;
use crate::text::counted;
use crate::ui::theme::{self, GAP};
use crate::ui::{Described, icons, number_ui, widgets};
use crate::workspace::{Destination, DocumentId, create_pack};

pub enum Question {
    Unsaved { ids: Vec<DocumentId>, then: Then },
    SaveFailed { id: DocumentId, cause: String },
    Replace { obstacle: String, path: PathBuf, writing: Writing },
    NewPack { name: String, parent: String, version: GameVersion },
    PackVersion { root: PathBuf, version: GameVersion },
    Rename { id: DocumentId, typed: String },
    PictureSize([u32; 2]),
    Help,
    About,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    /// The third way, such as "Don't save" or "Browse".
    Other,
    Cancel,
}

/// Enter answers yes, unless the focus is on another button or yes would lose something.
fn buttons_ui(
    ui: &mut Ui,
    yes: Option<(&str, &str)>,
    is_allowed: bool,
    other: Option<&str>,
) -> Option<Answer> {
    ui.add_space(GAP);
    let row = ui.allocate_ui_with_layout(
        [ui.available_width(), 26.0].into(),
        Layout::right_to_left(Align::Center),
        |ui| {
            let enters = ui.input(|input| input.key_pressed(Key::Enter))
                && ui.memory(|memory| memory.focused().is_none());
            let agreed = yes.is_some_and(|(icon, label)| {
                let button = ui
                    .add_enabled_ui(is_allowed, |ui| {
                        widgets::primary_button(ui, icon, label, "Go ahead")
                    })
                    .inner;
                button.clicked() || (enters && is_allowed && icon != icons::WARNING)
            });
            let cancelled = ui
                .button(if yes.is_some() { "Cancel" } else { "Close" })
                .tip("Change nothing (Escape)")
                .clicked();
            let took_other = other
                .is_some_and(|label| ui.button(label).tip("Go on without these edits").clicked());
            [(took_other, Answer::Other), (cancelled, Answer::Cancel), (agreed, Answer::Yes)]
                .into_iter()
                .find(|(is_given, _)| *is_given)
        },
    );
    row.inner.map(|(_, answer)| answer)
}

fn title_ui(ui: &mut Ui, title: &str, text: &str) {
    ui.label(RichText::new(title).heading().strong());
    ui.add(Label::new(text).wrap());
    ui.add_space(GAP / 2.0);
}

fn version_ui(ui: &mut Ui, version: &mut GameVersion) {
    let choices = GameVersion::ALL
        .map(|version| (version, version.name, "The Minecraft version that the pack is for"));
    widgets::row(ui, "Minecraft", "Sets pack_format in pack.mcmeta", |ui| {
        widgets::segmented(ui, version, &choices)
    });
}

/// Takes the focus when the question opens.
fn first_text_ui(ui: &mut Ui, name: &str, text: &mut String) {
    let response = ui
        .add(TextEdit::singleline(text).desired_width(f32::INFINITY))
        .named(name)
        .tip("Type it, then press Enter");
    if ui.memory(|memory| memory.focused().is_none())
        && !ui.input(|input| input.key_pressed(Key::Enter))
    {
        response.request_focus();
        widgets::select_all(ui, response.id, text);
    }
}

impl App {
    pub(super) fn question_ui(&mut self, ctx: &Context) {
        let Some(mut question) = self.question.take() else {
            return;
        };
        let frame = egui::Frame::window(&ctx.global_style());
        let modal = Modal::new("question".into()).frame(frame).show(ctx, |ui| {
            ui.set_width(460.0);
            self.pose(ui, &mut question)
        });
        match modal.inner.or(modal.should_close().then_some(Answer::Cancel)) {
            None => self.question = Some(question),
            Some(Answer::Cancel) => self.saving = None,
            Some(answer) => self.act_on(question, answer),
        }
    }

    /// The Enter that gave one answer must not give the next as well.
    pub(super) fn finish_answer(&self) {
        self.ctx.input_mut(|input| input.events.clear());
        self.ctx.request_repaint();
    }

    fn pose(&self, ui: &mut Ui, question: &mut Question) -> Option<Answer> {
        match question {
            Question::Unsaved { ids, then } => {
                let is_export = matches!(then, Then::ExportPack(_));
                title_ui(
                    ui,
                    "Save your edits?",
                    if is_export {
                        "The zip is made from the files on disk, and these have edits that are not there yet:"
                    } else {
                        "These have edits that would be lost:"
                    },
                );
                for document in ids.iter().take(8).filter_map(|id| self.workspace.get(*id)) {
                    ui.add(
                        Label::new(format!("{}  {}", icons::FILE, document.file_name())).truncate(),
                    );
                }
                if ids.len() > 8 {
                    ui.weak(format!("and {} more", ids.len() - 8));
                }
                buttons_ui(ui, Some((icons::FLOPPY_DISK, "Save")), true, Some("Don't save"))
            }
            Question::SaveFailed { cause, .. } => {
                title_ui(
                    ui,
                    "Not saved",
                    &format!(
                        "{cause}\n\nThe file on disk is as it was, and your edits are still here."
                    ),
                );
                buttons_ui(ui, Some((icons::FLOPPY_DISK, "Save as…")), true, None)
            }
            Question::Replace { obstacle, path, .. } => {
                title_ui(
                    ui,
                    "Write there anyway?",
                    &format!(
                        "{} is {obstacle}. What has the same name will be replaced.",
                        file_name(path)
                    ),
                );
                buttons_ui(ui, Some((icons::WARNING, "Replace")), true, None)
            }
            Question::NewPack { name, parent, version } => new_pack_ui(ui, name, parent, version),
            Question::PackVersion { version, .. } => {
                title_ui(
                    ui,
                    "Which Minecraft?",
                    "This pack has no pack.mcmeta, so the zip will get one.",
                );
                version_ui(ui, version);
                buttons_ui(ui, Some((icons::FILE_ZIP, "Export…")), true, None)
            }
            Question::Rename { id, typed } => {
                title_ui(
                    ui,
                    "Rename",
                    "The file moves, and every reference to it in this pack is updated, when you save.",
                );
                widgets::row(ui, "New id", "namespace:path", |ui| {
                    first_text_ui(ui, "New id", typed)
                });
                let is_legal = self.new_id(*id, typed).is_some();
                if !is_legal {
                    ui.colored_label(theme::palette(ui).error, "Write a name or namespace:path, with only a-z, 0-9, _ . - and /. A body's path starts with its kind, such as star_field/.");
                }
                buttons_ui(ui, Some((icons::TEXTBOX, "Rename")), is_legal, None)
            }
            Question::PictureSize(pixels) => picture_size_ui(ui, pixels),
            Question::Help => {
                help::keys_ui(ui);
                buttons_ui(ui, None, true, None)
            }
            Question::About => {
                help::about_ui(ui);
                buttons_ui(ui, None, true, None)
            }
        }
    }

    /// What was typed, if the game would load the document under that id.
    fn new_id(&self, id: DocumentId, typed: &str) -> Option<Id> {
        let place = Place::of(self.workspace.get(id)?.path()?)?;
        let (category, old) = place.id()?;
        let typed = typed.trim();
        // A bare name stays in its folder.
        let beside_old = || {
            old.path
                .rsplit_once('/')
                .map_or(typed.to_owned(), |(folder, _)| format!("{folder}/{typed}"))
        };
        let new = if typed.contains(':') {
            Id::parse(typed)?
        } else {
            Id::new(&old.namespace, beside_old())
        };
        let is_plain = new.path == Id::legal_path(&new.path)
            && new.namespace == Id::legal_name(&new.namespace);
        (is_plain && Place::of(&category.file(&place.root, &new))?.id()?.1 == new).then_some(new)
    }

    fn act_on(&mut self, question: Question, answer: Answer) {
        self.finish_answer();
        match question {
            Question::Unsaved { ids, then } if answer == Answer::Yes => self.save_each(ids, then),
            Question::Unsaved { then, .. } => self.go_on(then),
            Question::SaveFailed { id, .. } => self.ask_where_to_save(id),
            Question::Replace { path, writing, .. } => self
                .write(writing, Destination { path, force: true, kinds: self.workspace.kinds() }),
            Question::NewPack { .. } if answer == Answer::Other => self.ask_for(
                "Where to make the pack",
                Wanted::Folder,
                &[],
                Purpose::PackParent(Box::new(question)),
            ),
            Question::NewPack { ref name, ref parent, version } => {
                let folder = disk::absolute(&Path::new(parent).join(name.trim()));
                match self.reported(create_pack(&folder, version)) {
                    Some(()) => self.open(&folder),
                    None => self.question = Some(question),
                }
            }
            Question::PackVersion { root, version } => {
                self.ask_where_to_export(Export::Pack(root, version))
            }
            Question::Rename { id, typed } => {
                let renamed = self.new_id(id, &typed).map(|new| self.workspace.rename(id, &new));
                if let Some(Some(others)) = self.reported(renamed.transpose()) {
                    self.notify(
                        Severity::Hint,
                        format!(
                            "Renamed, and {} updated. Save to keep it",
                            counted(others, "other file")
                        ),
                    );
                }
            }
            Question::PictureSize(pixels) => self.export_picture(pixels),
            Question::Help | Question::About => {}
        }
    }
}

fn new_pack_ui(
    ui: &mut Ui,
    name: &mut String,
    parent: &mut String,
    version: &mut GameVersion,
) -> Option<Answer> {
    title_ui(
        ui,
        "New pack",
        "Make it in Minecraft's resourcepacks folder, and F3+T in the game shows each save.",
    );
    widgets::row(ui, "Name", "The name of the pack's folder", |ui| {
        first_text_ui(ui, "Pack name", name)
    });
    let browses = widgets::row(ui, "In folder", "The folder that will hold the pack", |ui| {
        ui.add(TextEdit::singleline(parent).desired_width(ui.available_width() - 40.0))
            .named("Parent folder")
            .tip("The folder that will hold the pack");
        widgets::icon_button(ui, icons::FOLDER_OPEN, "Browse").clicked()
    });
    version_ui(ui, version);
    widgets::note(
        ui,
        format!("Your files will have ids such as {}:hot_stars.", Id::legal_name(name)),
    );
    let is_named = !name.trim().trim_matches('.').is_empty()
        && !name.contains(['/', '\\'])
        && !parent.is_empty();
    buttons_ui(ui, Some((icons::PACKAGE, "Create")), is_named, None)
        .or(browses.then_some(Answer::Other))
}

fn picture_size_ui(ui: &mut Ui, pixels: &mut [u32; 2]) -> Option<Answer> {
    title_ui(
        ui,
        "Picture of the preview",
        "The scene from where you see it now, at full quality. Controls, and labels over a 3D view, are left out.",
    );
    let usual = [
        ([1280, 720], "720p", "1280 × 720"),
        ([1920, 1080], "1080p", "1920 × 1080"),
        ([3840, 2160], "4K", "3840 × 2160"),
        ([1024, 1024], "Square", "1024 × 1024"),
    ];
    widgets::row(ui, "Usual sizes", "", |ui| widgets::segmented(ui, pixels, &usual));
    for (side, label) in pixels.iter_mut().zip(["Width", "Height"]) {
        widgets::row(ui, label, "", |ui| {
            number_ui(
                ui,
                &Field::required("", label)
                    .help("Of the saved picture.")
                    .unit("px")
                    .range(1, MAX_IMAGE_SIDE),
                side,
            )
        });
    }
    buttons_ui(ui, Some((icons::IMAGE, "Save picture…")), true, None)
}
