//! Exports under way. Each runs on a thread of its own, shows its progress and can be cancelled.
//!
//! A 3D picture needs OpenGL, which only the window's thread may use. So the window draws it a
//! slice in each frame, while the export's thread waits for the pixels.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{Context, ProgressBar, Ui};

use super::Export;
use crate::app::toasts::Toasts;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::RgbaImage;
use crate::base::text::{counted, file_name};
use crate::kinds::PreviewContent;
use crate::render::{Gpu, TiledRender, scale_for};
use crate::ui::{icons, widgets};
use crate::workspace::disk::Skipped;
use crate::workspace::{Destination, DocumentId, Library};

/// How much of each frame goes to a picture that is being saved.
const PICTURE_TIME_PER_FRAME: Duration = Duration::from_millis(8);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);
const MOST_SKIPPED_NAMED: usize = 4;

#[derive(Default)]
pub struct RunningExports {
    exports: Vec<RunningExport>,
}

/// An export that has ended, and leaves the window something to do.
pub(super) enum ExportEnd {
    Written {
        export: Export,
        path: PathBuf,
        document: DocumentId,
    },
    NeedsConsent {
        export: Export,
        to: Destination,
        obstacle: String,
    },
}

struct RunningExport {
    export: Export,
    to: Destination,
    /// The document that is to remember it as its last export.
    document: Option<DocumentId>,
    progress: Progress,
    picture: Option<PictureInProgress>,
    /// It returns the files that were left out. `None` once it has been joined.
    thread: Option<JoinHandle<Outcome<Vec<Skipped>>>>,
}

struct PictureInProgress {
    render: TiledRender,
    to_export_thread: Sender<Outcome<RgbaImage>>,
}

impl RunningExports {
    pub fn is_empty(&self) -> bool {
        self.exports.is_empty()
    }

    pub fn start(
        &mut self,
        export: Export,
        to: Destination,
        document: Option<DocumentId>,
        library: &Library,
        gpu: Option<&Gpu>,
    ) {
        let (to_export_thread, pixels) = mpsc::channel();
        let mut running = RunningExport {
            export: export.clone(),
            to: to.clone(),
            document,
            progress: Progress::default(),
            picture: None,
            thread: None,
        };
        if let Export::Picture {
            content, choice, ..
        } = &export
            && let PreviewContent::Picture(picture) = &**content
            && let Some(gpu) = gpu
        {
            running.picture = Some(PictureInProgress {
                render: TiledRender::new(gpu, picture, choice.pixels, scale_for(choice.pixels)),
                to_export_thread,
            });
        }

        let library = library.clone();
        let progress = running.progress.clone();
        running.thread = Some(std::thread::spawn(move || {
            export.write(&to, &library, &progress, || {
                pixels.recv().unwrap_or(Err(Failure::Cancelled))
            })
        }));
        self.exports.push(running);
    }

    /// Draws more of a picture, and reports the exports that have ended. Call in each frame.
    pub(super) fn advance(
        &mut self,
        ctx: &Context,
        gpu: Option<&Gpu>,
        toasts: &mut Toasts,
    ) -> Vec<ExportEnd> {
        if let Some(gpu) = gpu
            && let Some(export) = self
                .exports
                .iter_mut()
                .find(|export| export.picture.is_some())
        {
            export.draw_a_slice(gpu);
            ctx.request_repaint();
        }
        let ended = self.exports.extract_if(.., |export| export.has_ended());
        let ends = ended.filter_map(|export| export.finish(toasts)).collect();
        if !self.exports.is_empty() {
            ctx.request_repaint_after(PROGRESS_INTERVAL);
        }
        ends
    }

    /// For a layout that runs from right to left.
    pub fn progress_ui(&self, ui: &mut Ui) {
        for export in &self.exports {
            if widgets::icon_button(ui, icons::X, "Cancel the export").clicked() {
                export.progress.cancel();
            }
            let bar = ProgressBar::new(export.progress.fraction());
            ui.add(bar.desired_width(140.0).desired_height(8.0));
            ui.label(format!("Exporting {}", file_name(&export.to.path)));
        }
    }
}

impl RunningExport {
    fn has_ended(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn draw_a_slice(&mut self, gpu: &Gpu) {
        let Some(mut picture) = self.picture.take() else {
            return;
        };
        let result = match picture.advance(gpu, &self.progress) {
            Ok(false) => {
                self.picture = Some(picture);
                return;
            }
            Ok(true) => Ok(picture.render.into_image()),
            Err(failure) => Err(failure),
        };
        // If the thread has ended already, it has a failure of its own to report.
        _ = picture.to_export_thread.send(result);
    }

    fn finish(mut self, toasts: &mut Toasts) -> Option<ExportEnd> {
        let export = self.export.clone();
        let to = self.to.clone();
        let name = file_name(&to.path);
        match self.thread.take()?.join() {
            Ok(Ok(skipped)) => {
                let folder = to.path.parent().unwrap_or(&to.path).display();
                toasts.hint(format!("Exported {name} to {folder}"));
                report_skipped(&skipped, toasts);
                for warning in self.progress.take_warnings() {
                    toasts.warning(warning);
                }
                return Some(ExportEnd::Written {
                    export,
                    path: to.path,
                    document: self.document?,
                });
            }
            Ok(Err(Failure::NeedsConsent { obstacle, .. })) => {
                return Some(ExportEnd::NeedsConsent {
                    export,
                    to,
                    obstacle,
                });
            }
            Ok(Err(Failure::Cancelled)) => {
                toasts.hint(format!("Cancelled; {name} was not written"));
            }
            Ok(Err(failure)) => toasts.error(format!("{name} was not written. {failure}")),
            Err(_panic) => toasts.error(format!(
                "{name} was not written, through a fault in Starwright"
            )),
        }
        None
    }
}

/// Quitting waits for the export to clear up after itself.
impl Drop for RunningExport {
    fn drop(&mut self) {
        self.progress.cancel();
        // This wakes a thread that is waiting for pixels.
        self.picture = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

impl PictureInProgress {
    /// Returns whether the picture is now whole.
    fn advance(&mut self, gpu: &Gpu, progress: &Progress) -> Outcome<bool> {
        let (done, total) = self.render.steps();
        progress.report(done, total)?;
        self.render
            .advance(gpu, PICTURE_TIME_PER_FRAME)
            .map_err(|error| Failure::Refused(error.to_string()))
    }
}

fn report_skipped(skipped: &[Skipped], toasts: &mut Toasts) {
    for file in skipped.iter().take(MOST_SKIPPED_NAMED) {
        toasts.warning(format!("{}: {}", file_name(&file.path), file.reason));
    }
    if skipped.len() > MOST_SKIPPED_NAMED {
        let others = counted(skipped.len() - MOST_SKIPPED_NAMED, "file");
        toasts.warning(format!("{others} more left out"));
    }
}
