//! Work done off the UI thread, which gives way to the next request.
//!
//! An editor calls `Job::request` in every frame, with a key that says what it wants and a closure
//! that makes it. Nothing happens while the key stays the same. Whatever was made last is returned,
//! so the preview shows an old picture until the new one is ready.
//!
//! At most one piece of work runs, and at most one waits. A new key replaces the one that waits.
//! The running one is left to finish if it is quick, because cancelling at every step of a drag
//! would show nothing until the mouse rests. If it is slow, it is told to stop, and the waiting one
//! starts once it has. How long the last piece took is the guess at how long this one will.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use egui::Context;

use crate::base::progress::{Failure, Outcome, Progress};

/// A new request is waited for this long, so that a quick result shows in the very frame of its edit.
const PATIENCE: Duration = Duration::from_millis(5);
/// Work that takes longer than this is cancelled by a new request, and shows its progress.
const QUICK: Duration = Duration::from_millis(120);

type Work<T> = Box<dyn FnOnce(&Progress) -> Outcome<T> + Send>;

/// Makes a `T` for each new `Key`, and keeps the last one meanwhile.
pub struct Job<Key, T> {
    /// Of the newest request, whether that is waiting, running or done.
    key: Option<Key>,
    running: Option<RunningWork<T>>,
    waiting: Option<Work<T>>,
    latest: Option<Arc<T>>,
    /// Whether `take_new` has yet to return `latest`.
    is_latest_new: bool,
    failure: Option<String>,
    last_duration: Duration,
    patience: Duration,
}

struct RunningWork<T> {
    result: Receiver<FinishedWork<T>>,
    progress: Progress,
    since: Instant,
}

struct FinishedWork<T> {
    outcome: Outcome<T>,
    duration: Duration,
}

impl<T> Drop for RunningWork<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<Key, T> Default for Job<Key, T> {
    fn default() -> Self {
        Self {
            key: None,
            running: None,
            waiting: None,
            latest: None,
            is_latest_new: false,
            failure: None,
            last_duration: Duration::ZERO,
            patience: PATIENCE,
        }
    }
}

/// Every worker holds a clone, so the count of references tells how many there are.
#[derive(Clone, Default)]
struct Workers(Arc<()>);

fn workers(ctx: &Context) -> Workers {
    ctx.data_mut(|data| {
        data.get_temp_mut_or_default::<Workers>(egui::Id::NULL)
            .clone()
    })
}

/// Runs `work` on a thread that counts among the running jobs, and then draws a frame.
pub(super) fn spawn(ctx: &Context, work: impl FnOnce() + Send + 'static) {
    let worker = workers(ctx);
    let ctx = ctx.clone();
    std::thread::spawn(move || {
        work();
        drop(worker);
        ctx.request_repaint();
    });
}

pub fn running_jobs(ctx: &Context) -> usize {
    // The context holds one, and this function another.
    Arc::strong_count(&workers(ctx).0) - 2
}

impl<Key: PartialEq, T: Send + Sync + 'static> Job<Key, T> {
    /// For work that no frame should wait for.
    pub fn in_background() -> Self {
        Self::with_patience(Duration::ZERO)
    }

    /// A frame waits this long for a new result, unless the last one took longer.
    pub fn with_patience(patience: Duration) -> Self {
        Self {
            patience,
            ..Self::default()
        }
    }

    /// Call in every frame. `work` runs only if `key` differs from the last one.
    pub fn request(
        &mut self,
        ctx: &Context,
        key: Key,
        work: impl FnOnce(&Progress) -> Outcome<T> + Send + 'static,
    ) -> Option<&Arc<T>> {
        if self.key.as_ref() != Some(&key) {
            self.key = Some(key);
            self.waiting = Some(Box::new(work));
        }
        self.poll(ctx)
    }

    /// `request`, for work that can wait until the mouse is let go, so that a drag does not start
    /// it again at every step.
    pub fn request_at_rest(
        &mut self,
        ctx: &Context,
        key: Key,
        work: impl FnOnce(&Progress) -> Outcome<T> + Send + 'static,
    ) -> Option<&Arc<T>> {
        if ctx.input(|input| input.pointer.any_down()) {
            self.poll(ctx)
        } else {
            self.request(ctx, key, work)
        }
    }

    /// Takes in a finished result, without asking for a new one.
    pub fn poll(&mut self, ctx: &Context) -> Option<&Arc<T>> {
        self.collect(Duration::ZERO);

        if let Some(running) = &self.running {
            let expected = self.last_duration.max(running.since.elapsed());
            if self.waiting.is_some() && expected > QUICK {
                running.progress.cancel();
            }
        } else if let Some(work) = self.waiting.take() {
            self.start(ctx, work);
            let may_finish_in_time = self.last_duration < self.patience;
            self.collect(if may_finish_in_time {
                self.patience
            } else {
                Duration::ZERO
            });
        }

        // The worker asks for a frame when it ends. These frames are for the progress bar.
        if self.running.is_some() {
            ctx.request_repaint_after(QUICK);
        }
        self.latest.as_ref()
    }

    fn start(&mut self, ctx: &Context, work: Work<T>) {
        let (sender, result) = mpsc::channel();
        let progress = Progress::default();
        let since = Instant::now();
        self.running = Some(RunningWork {
            result,
            progress: progress.clone(),
            since,
        });
        spawn(ctx, move || {
            let outcome = work(&progress);
            // Nobody listens if the job was dropped meanwhile.
            _ = sender.send(FinishedWork {
                outcome,
                duration: since.elapsed(),
            });
        });
    }

    /// Takes in the running work's result, if it comes within this time.
    fn collect(&mut self, wait: Duration) {
        let Some(running) = &self.running else { return };
        match running.result.recv_timeout(wait) {
            Ok(finished) => self.accept(finished),
            Err(RecvTimeoutError::Timeout) => return,
            // The worker panicked.
            Err(RecvTimeoutError::Disconnected) => {
                self.failure = Some("The work stopped on a fault in Starwright".to_owned());
            }
        }
        self.running = None;
    }

    fn accept(&mut self, finished: FinishedWork<T>) {
        match finished.outcome {
            Ok(value) => {
                let old = self.latest.replace(Arc::new(value));
                self.is_latest_new = true;
                self.failure = None;
                self.last_duration = finished.duration;
                // What was slow to make is large, and freeing it would hold up the frame too.
                if finished.duration > 4 * PATIENCE {
                    std::thread::spawn(move || drop(old));
                }
            }
            Err(Failure::Cancelled) => {}
            Err(failure) => self.failure = Some(failure.to_string()),
        }
    }

    /// Stops the work and keeps the last result. The same key will start it again.
    pub fn cancel(&mut self) {
        self.key = None;
        self.running = None;
        self.waiting = None;
    }

    /// The last result made, which may be for an earlier key.
    pub fn latest(&self) -> Option<&Arc<T>> {
        self.latest.as_ref()
    }

    /// The last result made, but only the first time that it is asked for in this way.
    pub fn take_new(&mut self) -> Option<Arc<T>> {
        if std::mem::take(&mut self.is_latest_new) {
            self.latest.clone()
        } else {
            None
        }
    }

    /// Why the last piece of work made nothing.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// From 0 to 1, once the work has taken long enough to be worth showing.
    pub fn progress(&self) -> Option<f32> {
        let running = self.running.as_ref()?;
        if running.since.elapsed() > QUICK {
            Some(running.progress.fraction())
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type NumberJob = Job<u32, u32>;

    fn finish(job: &mut NumberJob, ctx: &Context) -> Option<u32> {
        let start = Instant::now();
        while job.is_running() {
            assert!(
                start.elapsed() < Duration::from_secs(30),
                "the job never ends"
            );
            std::thread::sleep(Duration::from_millis(1));
            job.poll(ctx);
        }
        job.latest().map(|latest| **latest)
    }

    fn until_cancelled(progress: &Progress) -> Outcome<u32> {
        loop {
            progress.check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn work_runs_only_when_the_key_changes() {
        let ctx = Context::default();
        let mut job = NumberJob::default();
        for (key, made, expected) in [(1, 10, 10), (1, 11, 10), (2, 20, 20)] {
            job.request(&ctx, key, move |_| Ok(made));
            assert_eq!(finish(&mut job, &ctx), Some(expected));
        }
    }

    #[test]
    fn of_the_requests_made_meanwhile_only_the_newest_runs() {
        let ctx = Context::default();
        let mut job = NumberJob::default();
        let (release, released) = mpsc::channel::<()>();
        let (report, reports) = mpsc::channel();
        job.request(&ctx, 1, move |_| {
            _ = released.recv();
            Ok(1)
        });
        for key in 2..=4 {
            let report = report.clone();
            job.request(&ctx, key, move |_| {
                report.send(key).unwrap();
                Ok(key)
            });
        }
        drop(release);

        assert_eq!(finish(&mut job, &ctx), Some(4));
        assert_eq!(Vec::from_iter(reports.try_iter()), [4]);
    }

    #[test]
    fn slow_work_is_cancelled_by_the_next_request_and_that_is_no_failure() {
        let ctx = Context::default();
        let mut job = NumberJob::default();
        job.request(&ctx, 1, until_cancelled);
        job.request(&ctx, 2, |_| Ok(2));
        assert_eq!(finish(&mut job, &ctx), Some(2));
        assert_eq!(job.failure(), None);
    }

    #[test]
    fn a_failure_keeps_the_last_result_and_lasts_until_the_next_success() {
        let ctx = Context::default();
        let mut job = NumberJob::default();
        job.request(&ctx, 1, |_| Ok(1));
        finish(&mut job, &ctx);

        job.request(&ctx, 2, |_| {
            Err(Failure::Refused("Too many stars".to_owned()))
        });
        assert_eq!(finish(&mut job, &ctx), Some(1));
        assert_eq!(job.failure(), Some("Too many stars"));

        job.request(&ctx, 3, |_| panic!("a bug in a generator"));
        assert_eq!(finish(&mut job, &ctx), Some(1));
        assert!(job.failure().unwrap().contains("a fault in Starwright"));

        job.request(&ctx, 4, |_| Ok(4));
        assert_eq!(finish(&mut job, &ctx), Some(4));
        assert_eq!(job.failure(), None);
    }

    #[test]
    fn cancelling_stops_the_worker_and_lets_the_same_key_run_again() {
        let ctx = Context::default();
        let mut job = NumberJob::default();
        let (report, reports) = mpsc::channel();
        job.request(&ctx, 1, move |progress| {
            let outcome = until_cancelled(progress);
            report.send(()).unwrap();
            outcome
        });
        assert_eq!(running_jobs(&ctx), 1);

        job.cancel();
        reports.recv_timeout(Duration::from_secs(30)).unwrap();
        job.request(&ctx, 1, |_| Ok(1));
        assert_eq!(finish(&mut job, &ctx), Some(1));
    }
}
