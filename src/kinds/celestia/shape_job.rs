//! Makes the mesh that the preview shows: a draft during a drag, and the whole mesh at rest.
//!
//! The two are made by separate jobs, so a draft never waits for a large mesh to stop. Whichever
//! was finished last is shown.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::measured_mesh::{MeasuredMesh, MeshPlacement};
use crate::formats::celestia::ShapeRecipe;
use crate::formats::celestia::surface::MapLayout;
use crate::ui::Job;

/// A mesh of more triangles than this takes long enough to be worth a draft after any edit.
const SLOW_TRIANGLES: u32 = 300_000;
/// A draft is worth waiting for, since it would otherwise trail its handle by a frame.
const DRAFT_PATIENCE: Duration = Duration::from_millis(10);
/// A drag that has changed nothing for this long is at rest.
const REST: Duration = Duration::from_millis(200);

/// A shape, how it is to lie in its maps, and the placement that is to stand in for its own.
pub type ShapeRequest = (ShapeRecipe, MapLayout, Option<MeshPlacement>);

pub struct ShapeJob {
    draft: Job<ShapeRequest, MeasuredMesh>,
    whole: Job<ShapeRequest, MeasuredMesh>,
    shown: Option<Arc<MeasuredMesh>>,
    /// The last recipe that was asked for, and egui's time when it was new.
    last_change: Option<(ShapeRecipe, f64)>,
}

impl Default for ShapeJob {
    fn default() -> Self {
        Self {
            draft: Job::with_patience(DRAFT_PATIENCE),
            whole: Job::default(),
            shown: None,
            last_change: None,
        }
    }
}

impl ShapeJob {
    /// Call in every frame.
    pub fn request(
        &mut self,
        ctx: &Context,
        recipe: ShapeRecipe,
        layout: MapLayout,
        held: Option<MeshPlacement>,
    ) -> Option<&Arc<MeasuredMesh>> {
        let is_moving = self.is_moving(ctx, &recipe);
        let draft = recipe.draft();

        if is_moving && draft.is_some() {
            self.whole.cancel();
        } else if let Some(mesh) = newly_made(&mut self.whole, ctx, (recipe.clone(), layout, held))
        {
            self.shown = Some(mesh);
        }

        let is_sharp = self.latest().is_some_and(|mesh| mesh.recipe == recipe);
        let is_slow = recipe.even_triangles() > Some(SLOW_TRIANGLES);
        match draft {
            Some(draft) if !is_sharp && (is_moving || is_slow) => {
                if let Some(mesh) = newly_made(&mut self.draft, ctx, (draft, layout, held)) {
                    self.shown = Some(mesh);
                }
            }
            _ => self.draft.cancel(),
        }
        self.latest()
    }

    /// Whether a drag has changed the recipe just now.
    fn is_moving(&mut self, ctx: &Context, recipe: &ShapeRecipe) -> bool {
        let now = ctx.input(|input| input.time);
        let changed_at = match &self.last_change {
            Some((last, time)) if last == recipe => *time,
            _ => now,
        };
        self.last_change = Some((recipe.clone(), changed_at));

        // The pointer is asked too, since one slow frame could otherwise pass for a rest.
        let is_moving = ctx.input(|input| {
            let pointer = &input.pointer;
            let is_this_drag = pointer
                .press_start_time()
                .is_some_and(|start| changed_at >= start);
            let still_for = (now - changed_at).min(pointer.time_since_last_movement().into());
            is_this_drag && still_for < REST.as_secs_f64()
        });
        if is_moving {
            ctx.request_repaint_after(REST);
        }
        is_moving
    }

    /// The mesh on screen, which may be a draft or be of an earlier recipe.
    pub fn latest(&self) -> Option<&Arc<MeasuredMesh>> {
        self.shown.as_ref()
    }

    pub fn is_draft(&self) -> bool {
        match (self.latest(), self.draft.latest()) {
            (Some(shown), Some(draft)) => Arc::ptr_eq(shown, draft),
            _ => false,
        }
    }

    /// The job whose progress or failure the view reports.
    pub fn whole(&self) -> &Job<ShapeRequest, MeasuredMesh> {
        &self.whole
    }
}

/// Asks a job for a mesh, and returns one only in the frame in which it arrives.
fn newly_made(
    job: &mut Job<ShapeRequest, MeasuredMesh>,
    ctx: &Context,
    request: ShapeRequest,
) -> Option<Arc<MeasuredMesh>> {
    let (recipe, layout, held) = request.clone();
    job.request(ctx, request, move |progress| {
        MeasuredMesh::placed(recipe, layout, held, progress)
    });
    let mesh = job.take_new()?;
    // The form and the charts have been drawn already, from the mesh before this one.
    ctx.request_repaint();
    Some(mesh)
}
