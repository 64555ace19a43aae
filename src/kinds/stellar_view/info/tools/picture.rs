//! Taking types from a photograph, off the window's thread.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use egui::Context;

use crate::base::text::file_name;
use crate::formats::links::Links;
use crate::formats::stellar_view::info::tools::{PICTURE_TYPES, PictureColours};
use crate::formats::stellar_view::info::{PointKind, PointType};
use crate::ui::Job;

pub struct PictureImport {
    pub path: PathBuf,
    pub count: u32,
    /// The picture is decoded once, however often the count is changed.
    colours: Arc<OnceLock<PictureColours>>,
    job: Job<u32, Vec<PointType>>,
}

impl PictureImport {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            count: PICTURE_TYPES.default().unwrap_or(1),
            colours: Arc::default(),
            job: Job::default(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    pub fn title(&self) -> String {
        let start = if self.colours.get().is_some() {
            "From"
        } else {
            "Reading"
        };
        format!("{start} {}", file_name(&self.path))
    }

    /// Returns each new result once, or why there is none.
    pub fn poll(
        &mut self,
        ctx: &Context,
        point_kind: PointKind,
        links: &Links,
    ) -> Option<Result<Vec<PointType>, String>> {
        let path = self.path.clone();
        let count = self.count;
        let colours = self.colours.clone();
        let files = links.files.clone();
        self.job.request(ctx, count, move |_| {
            let colours = match colours.get() {
                Some(known) => known,
                None => {
                    let read = PictureColours::of_file(&path, &files)?;
                    colours.get_or_init(|| read)
                }
            };
            Ok(colours.types(point_kind, count))
        });
        if let Some(cause) = self.job.failure() {
            return Some(Err(cause.to_owned()));
        }
        Some(Ok(self.job.take_new()?.to_vec()))
    }
}
