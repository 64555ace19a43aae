//! How long work reports its progress, is cancelled, and fails.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Why a preview or an export was not made.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("cancelled")]
    Cancelled,
    /// The input has an error or is past a limit. The text names the cause.
    #[error("{0}")]
    Refused(String),
    /// A flag was given that the other choices leave no effect. The text names it.
    #[error("{0}")]
    NeedlessFlag(String),
    /// The user has not agreed to replace what is there, which `obstacle` describes.
    #[error("{} is {obstacle}", path.display())]
    NeedsConsent { path: PathBuf, obstacle: String },
    #[error("{} is read by this export, so it cannot be replaced", .0.display())]
    ReplacesInput(PathBuf),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub type Outcome<T> = Result<T, Failure>;

/// Shared between a piece of work and whoever waits for it. Clones see the same state.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<SharedProgress>);

#[derive(Debug, Default)]
struct SharedProgress {
    cancelled: Arc<AtomicBool>,
    fraction_bits: AtomicU32,
    warnings: Mutex<Vec<String>>,
}

impl Progress {
    /// Records how far the work is, and tells it to stop if it was cancelled.
    pub fn report(&self, done: usize, total: usize) -> Outcome<()> {
        let fraction = done as f32 / total.max(1) as f32;
        self.0.fraction_bits.store(fraction.to_bits(), Relaxed);
        self.check()
    }

    /// For one of several parts of the work. It is cancelled with the whole, but what it reports
    /// goes nowhere.
    pub fn for_part(&self) -> Self {
        Self(Arc::new(SharedProgress {
            cancelled: self.0.cancelled.clone(),
            ..SharedProgress::default()
        }))
    }

    pub fn check(&self) -> Outcome<()> {
        if self.0.cancelled.load(Relaxed) {
            return Err(Failure::Cancelled);
        }
        Ok(())
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Notes something that does not stop the work, but that whoever asked for it should hear.
    pub fn warn(&self, warning: String) {
        self.warnings().push(warning);
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings())
    }

    fn warnings(&self) -> MutexGuard<'_, Vec<String>> {
        self.0
            .warnings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction_bits.load(Relaxed))
    }
}
