//! A picture on screen: a draft at once, then the whole scene in slices.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use three_d::Viewport;

use super::batch::{Batch, Budget};
use super::frame::Frame;
use super::geometry::Geometry;
use super::gpu::{Gpu, RenderError};
use super::layers::{Layers, Quality};
use crate::base::scene::{Picture, Scene};

/// How long a scene must rest before it is refined: longer than the gaps in a slow drag.
const REST: Duration = Duration::from_millis(150);
/// No further batch is started after this much of a frame.
const SLICE: Duration = Duration::from_millis(12);

const SOFTWARE_DRAFT: Budget = Budget {
    sprites: 10_000,
    soft_sprites: 500,
    quads: 12_000,
};
const HARDWARE_DRAFT: Budget = Budget {
    sprites: 150_000,
    soft_sprites: 10_000,
    quads: 150_000,
};
const SOFTWARE_SLICE: Budget = Budget {
    sprites: 12_000,
    soft_sprites: 24,
    quads: 8_000,
};

pub(super) fn slice_budget(gpu: &Gpu) -> Budget {
    if gpu.is_software {
        SOFTWARE_SLICE
    } else {
        HARDWARE_DRAFT
    }
}

/// The textures behind one view, and how far their picture has got.
///
/// Whenever the scene, the camera or the size changes, a draft is drawn in that same frame. It keeps
/// to a budget, so it may leave things out, and on software OpenGL it has half the resolution. If the
/// view then rests, the whole scene is drawn into a second set of layers, a few batches in each
/// frame. The draft stays on screen until those are complete, so a half-drawn picture never shows.
/// Any change throws the refinement away and starts over with a draft.
#[derive(Default)]
pub struct Canvas {
    /// What the draft shows.
    subject: Option<CanvasSubject>,
    draft: Option<Layers>,
    fine: Option<Layers>,
    refinement: Refinement,
    /// The draft's batches, kept so that moving the camera uploads nothing.
    uploads: Vec<UploadedBatch>,
}

struct CanvasSubject {
    scene: Arc<Scene>,
    frame: Frame,
}

struct UploadedBatch {
    batch: Batch,
    geometry: Geometry,
}

#[derive(Default)]
enum Refinement {
    #[default]
    DraftIsFinal,
    Resting {
        since: Instant,
    },
    Refining {
        remaining: std::vec::IntoIter<Batch>,
    },
    Refined,
}

impl Canvas {
    /// Draws only what has changed or is unfinished. Returns when it next has work to do.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        picture: &Picture,
        pixels: [u32; 2],
        pixels_per_point: f32,
    ) -> Result<Option<Duration>, RenderError> {
        let frame = Frame::whole(picture.camera, UVec2::from(pixels), pixels_per_point);
        let mut is_same = false;
        if let Some(shown) = &mut self.subject
            && shown.frame == frame
            && (Arc::ptr_eq(&shown.scene, &picture.scene) || shown.scene.looks_like(&picture.scene))
        {
            // This spares the next frame the comparison.
            shown.scene = picture.scene.clone();
            is_same = true;
        }
        let drawn = if is_same {
            self.refine(gpu, &picture.scene, frame)
        } else {
            self.draw_draft(gpu, &picture.scene, frame)
        };
        // egui needs its state back even after an error.
        gpu.release();
        drawn?;

        Ok(match &self.refinement {
            Refinement::Resting { since } => Some(REST.saturating_sub(since.elapsed())),
            Refinement::Refining { .. } => Some(Duration::ZERO),
            Refinement::DraftIsFinal | Refinement::Refined => None,
        })
    }

    fn draw_draft(
        &mut self,
        gpu: &Gpu,
        scene: &Arc<Scene>,
        frame: Frame,
    ) -> Result<(), RenderError> {
        let budget = if gpu.is_software {
            SOFTWARE_DRAFT
        } else {
            HARDWARE_DRAFT
        };
        let quality = if gpu.is_software {
            Quality::ROUGH
        } else {
            Quality::FINE
        };
        let draft = Batch::draft(scene, budget);
        let blank = Layers::blank(gpu, self.draft.take(), scene, frame, quality);
        let layers = self.draft.insert(blank);

        let mut earlier = std::mem::take(&mut self.uploads);
        for batch in draft.batches {
            let reusable = earlier
                .iter()
                .position(|upload| upload.batch.has_same_geometry(&batch));
            let geometry = match reusable {
                Some(index) => earlier.swap_remove(index).geometry,
                None => Geometry::of(gpu, &batch),
            };
            layers.add(gpu, scene, &batch, &geometry)?;
            self.uploads.push(UploadedBatch { batch, geometry });
        }
        layers.finish(gpu)?;

        self.refinement = if draft.is_thinned || quality != Quality::FINE {
            Refinement::Resting {
                since: Instant::now(),
            }
        } else {
            Refinement::DraftIsFinal
        };
        self.subject = Some(CanvasSubject {
            scene: scene.clone(),
            frame,
        });
        Ok(())
    }

    fn refine(&mut self, gpu: &Gpu, scene: &Scene, frame: Frame) -> Result<(), RenderError> {
        let start = Instant::now();
        if let Refinement::Resting { since } = self.refinement
            && since.elapsed() >= REST
        {
            self.fine = Some(Layers::blank(
                gpu,
                self.fine.take(),
                scene,
                frame,
                Quality::FINE,
            ));
            self.refinement = Refinement::Refining {
                remaining: Batch::slices(scene, slice_budget(gpu)).into_iter(),
            };
        }

        let (Refinement::Refining { remaining }, Some(layers)) = (&mut self.refinement, &self.fine)
        else {
            return Ok(());
        };
        for batch in remaining {
            layers.add(gpu, scene, &batch, &Geometry::of(gpu, &batch))?;
            gpu.finish();
            if start.elapsed() > SLICE {
                return Ok(());
            }
        }
        layers.finish(gpu)?;
        self.refinement = Refinement::Refined;
        Ok(())
    }

    /// Puts the best picture so far in the window. `corner` is the lower left, in pixels.
    pub fn show(&self, gpu: &Gpu, corner: [i32; 2], pixels: [u32; 2]) -> Result<(), RenderError> {
        let viewport = Viewport {
            x: corner[0],
            y: corner[1],
            width: pixels[0],
            height: pixels[1],
        };
        let best = if matches!(self.refinement, Refinement::Refined) {
            &self.fine
        } else {
            &self.draft
        };
        match best {
            Some(layers) => layers.show(gpu, viewport),
            None => Ok(()),
        }
    }
}
