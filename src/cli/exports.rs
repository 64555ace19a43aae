//! `export` and `render`.

use std::io::{self, IsTerminal, Write};
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::arguments::{ExportArguments, Output, PACK_FORMAT, RenderArguments, format_names};
use super::flags::{no_effect, options_for};
use super::{Done, Session, Stop, say};
use crate::base::progress::{Failure, Progress};
use crate::base::scene::{MAX_IMAGE_SIDE, Picture, RgbaImage};
use crate::base::signals;
use crate::base::text::has_extension;
use crate::kinds::stellar_view::sky_picture::DRAWS_CSV;
use crate::kinds::stellar_view::trial_pack::TRIAL_PACK;
use crate::render::raster::write_labels;
use crate::render::{render_to_image, scale_for, with_hidden_gpu};
use crate::workspace::{AnyKind, AnyOptions, Destination, Flags, Format, Subject, disk};

impl Session<'_> {
    pub(super) fn destination(&self, output: &Output) -> Destination {
        let mut to = self.workspace.destination(&output.out);
        to.force = output.force;
        to
    }

    pub(super) fn export(&mut self, arguments: &ExportArguments) -> Done {
        // This lets an interrupted export clear up after itself. It can still run without.
        let progress = self.progress.clone();
        _ = signals::on_termination(move || progress.cancel());

        let extension = extension_of(&arguments.output.out);
        let wanted = arguments.format.as_deref().or(extension.as_deref());
        let wants_zip = wanted == Some(PACK_FORMAT);
        let wants_sky = wanted == Some(DRAWS_CSV.name) || wanted == Some(TRIAL_PACK.name);
        if disk::is_collection(&arguments.input) && !wants_sky {
            if !wants_zip {
                return Err(Stop::Trouble(
                    "A folder, zip or jar is exported as a .zip, or its sky as a .csv or with \
                     --format data-pack"
                        .to_owned(),
                ));
            }
            return self.zip_pack(&arguments.input, arguments);
        }
        if wants_zip && self.is_for_packs(&arguments.input)? {
            return self.zip_pack_of_document(arguments);
        }

        if arguments.allow_errors {
            return Err(no_effect("allow-errors", "anything but a pack's zip"));
        }
        let subject = self.open_for_output(&arguments.input)?;
        let options = options_for(subject.kind, self.words).map_err(Stop::Clap)?;
        let format = choose_format(subject.kind, arguments)?;
        self.refuse_unused_flags(&subject, format.flags, &format!("--format {}", format.name))?;

        let to = self.destination(&arguments.output);
        Ok(showing(&self.progress, || {
            subject.export(format, &options, &to, &self.progress)
        })?)
    }

    pub(super) fn render(&mut self, arguments: &RenderArguments) -> Done {
        let output = &arguments.output;
        if arguments
            .size
            .iter()
            .any(|side| *side > MAX_IMAGE_SIDE.into())
        {
            return Err(Stop::Input(format!(
                "The picture would be past the limit of {MAX_IMAGE_SIDE} pixels a side"
            )));
        }
        if output.out.extension().is_some() && !has_extension(&output.out, "png") {
            return Err(Stop::Trouble("A picture is written as a .png".to_owned()));
        }
        let subject = self.open_for_output(&arguments.input)?;
        let options = options_for(subject.kind, self.words).map_err(Stop::Clap)?;
        self.refuse_unused_flags(&subject, subject.kind.picture_flags(), "this picture")?;
        if !arguments.labels {
            let used = Flags::AllBut(subject.kind.label_flags());
            self.refuse_flags_of_kinds(used, "a picture without --labels")?;
        }

        let pixels = arguments.size.map(|side| side as u32);
        let scale = scale_for(pixels);
        let (picture, mut image) = self.draw(&subject, &options, pixels, scale)?;
        if arguments.labels {
            write_labels(&mut image, &picture, scale, self.typefaces);
        }
        Ok(subject.export_png(&image, &self.destination(output))?)
    }

    /// Starting OpenGL takes as long as making most pictures, so the two are done side by side.
    fn draw(
        &self,
        subject: &Subject,
        options: &AnyOptions,
        pixels: [u32; 2],
        scale: f32,
    ) -> Done<(Picture, RgbaImage)> {
        let progress = &self.progress;
        let longer_side = pixels[0].max(pixels[1]);
        std::thread::scope(|scope| {
            let (to_gpu, from_maker) = mpsc::channel();
            let maker = scope.spawn(move || {
                let picture =
                    showing(progress, || subject.picture(options, longer_side, progress))?;
                // Nobody listens if there is no OpenGL.
                _ = to_gpu.send(picture.clone());
                Done::Ok(picture)
            });
            let drawn = with_hidden_gpu(|gpu| {
                let picture = from_maker.recv().ok()?;
                Some(render_to_image(&gpu, &picture, pixels, scale))
            });

            // A fault of the document comes before one of the machine.
            let picture = maker.join().unwrap_or_else(|fault| resume_unwind(fault))?;
            let image = drawn?.ok_or(Failure::Cancelled)??;
            Ok((picture, image))
        })
    }
}

/// In small letters. A folder has none, even if there is a dot in its name.
fn extension_of(path: &Path) -> Option<String> {
    if disk::is_folder(path) {
        return None;
    }
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

fn choose_format(kind: &dyn AnyKind, arguments: &ExportArguments) -> Done<&'static Format> {
    let out = &arguments.output.out;
    // A zip holds a bundle, and a bundle has no extension of its own.
    let extension = extension_of(out).filter(|extension| extension != "zip");
    let chosen = kind
        .about()
        .formats
        .iter()
        .find(|format| match &arguments.format {
            Some(name) => format.name == name,
            None => format.extension == extension.as_deref(),
        });
    chosen.ok_or_else(|| {
        let asked = arguments
            .format
            .clone()
            .unwrap_or(out.display().to_string());
        Stop::Trouble(format!(
            "{} cannot be exported as {asked}; --format may be {}",
            arguments.input.display(),
            format_names(kind).join(", ")
        ))
    })
}

/// Runs `work`, and then prints the warnings that it gave.
pub(super) fn showing<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let result = with_percentage(progress, work);
    for warning in progress.take_warnings() {
        say(format_args!("warning: {warning}"));
    }
    result
}

/// Shows the progress of slow work, if a person is watching.
fn with_percentage<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(300)) == Err(RecvTimeoutError::Timeout) {
                _ = write!(io::stderr(), "{:>3.0}%\r", progress.fraction() * 100.0);
            }
            _ = write!(io::stderr(), "    \r");
        });
        let result = work();
        drop(running);
        result
    })
}
