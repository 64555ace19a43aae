//! The hint that a field is burnt out or too faint, which is measured off the window's thread.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use crate::base::progress::{Outcome, Progress};
use crate::base::syntax::{Change, Command, Diagnostic, Fix};
use crate::formats::stellar_view::field::StarField;
use crate::ui::Job;

/// A field that is not the document itself, but is drawn from its types.
#[derive(Clone, PartialEq)]
pub struct OtherField {
    pub name: String,
    /// `None` if the file is not the user's to change.
    pub own_file: Option<PathBuf>,
}

struct Measurement {
    field: Arc<StarField>,
    hint: Option<Diagnostic>,
}

pub struct ExposureHint {
    job: Job<(Arc<StarField>, Option<OtherField>), Measurement>,
    shown: Option<Diagnostic>,
}

impl Default for ExposureHint {
    fn default() -> Self {
        Self {
            job: Job::in_background(),
            shown: None,
        }
    }
}

impl ExposureHint {
    pub fn findings(&self) -> &[Diagnostic] {
        self.shown.as_slice()
    }

    /// Call in every frame, with the field on screen.
    pub fn follow(&mut self, ctx: &Context, field: &Arc<StarField>, other: Option<OtherField>) {
        let key = (field.clone(), other.clone());
        let measured = field.clone();
        let latest = self.job.request_at_rest(ctx, key, move |progress| {
            // A field that crashes the game cannot be measured, and has its error already.
            let hint = hint_about(&measured, other, progress).ok().flatten();
            progress.check()?;
            Ok(Measurement {
                field: measured,
                hint,
            })
        });
        let Some(latest) = latest else { return };

        let mut hint = latest.hint.clone();
        if let Some(hint) = &mut hint
            && latest.field != *field
        {
            // The fix was worked out for an earlier version of the field.
            hint.fix = None;
        }
        if hint != self.shown {
            self.shown = hint;
            // The list of problems is drawn before the preview.
            ctx.request_repaint();
        }
    }
}

fn hint_about(
    field: &StarField,
    other: Option<OtherField>,
    progress: &Progress,
) -> Outcome<Option<Diagnostic>> {
    let Some(fault) = field.exposure_fault(progress)? else {
        return Ok(None);
    };
    let mut hint = fault.hint();
    if let Some(other) = &other {
        hint.message = format!("`{}` uses these types. {}", other.name, hint.message);
    }
    if let Some(edits) = fault.mending_edits(progress)? {
        let change = match other {
            None => Some(Change::Edit(edits)),
            Some(other) => other.own_file.map(|path| Change::EditFile { path, edits }),
        };
        hint.fix = change.map(|change| Fix::Command(Command::new(fault.fix_name(), vec![change])));
    }
    Ok(Some(hint))
}
