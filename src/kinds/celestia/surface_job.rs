//! Bakes the maps that the preview shows: small ones at once, and then those of the full size.
//!
//! Until the small ones arrive, a new mesh wears the maps of the one before. They nearly fit, since
//! an edit changes little of how a mesh lies in its maps.

use std::sync::Arc;

use egui::Context;

use super::measured_mesh::{MeasuredMesh, ShownMaps};
use crate::base::scene::Mesh;
use crate::formats::celestia::surface::SurfaceRecipe;
use crate::ui::{ByAddress, Job};

const QUICK_WIDTH: u32 = 512;
/// Uploading larger maps than this would hold up the window, and no screen shows their detail.
const FULL_WIDTH: u32 = 4096;

#[derive(Clone)]
struct BakeOrder {
    shape: Arc<MeasuredMesh>,
    surface: SurfaceRecipe,
}

type BakeKey = (ByAddress<MeasuredMesh>, SurfaceRecipe);

impl BakeOrder {
    fn key(&self) -> BakeKey {
        (ByAddress(self.shape.clone()), self.surface.clone())
    }

    /// Whether maps that were baked for `other` would lie on this mesh the right way round.
    fn has_layout_of(&self, other: &BakeKey) -> bool {
        let (shape, _) = other;
        self.shape.layout == shape.0.layout
    }
}

pub struct BakedOrder {
    key: BakeKey,
    maps: ShownMaps,
}

pub struct SurfaceJob {
    quick: Job<BakeKey, BakedOrder>,
    full: Job<BakeKey, BakedOrder>,
    shown: Option<Arc<BakedOrder>>,
}

impl Default for SurfaceJob {
    fn default() -> Self {
        Self {
            quick: Job::in_background(),
            full: Job::in_background(),
            shown: None,
        }
    }
}

impl SurfaceJob {
    /// Call in every frame. Nothing is baked for a draft, which must have the processor to itself.
    pub fn request(
        &mut self,
        ctx: &Context,
        shape: &Arc<MeasuredMesh>,
        is_draft: bool,
        surface: &SurfaceRecipe,
    ) -> Option<ShownMaps> {
        let order = BakeOrder {
            shape: shape.clone(),
            surface: surface.clone(),
        };
        if is_draft || self.can_wait(ctx, &order) {
            self.quick.cancel();
            self.full.cancel();
        } else {
            self.bake(ctx, &order);
        }

        let shown = self.shown.as_ref()?;
        if !order.has_layout_of(&shown.key) {
            return None;
        }
        let mut maps = shown.maps.clone();
        if is_draft {
            // The old normals would leave the ghost of a crater where it was dragged from.
            maps.normals = None;
        }
        Some(maps)
    }

    /// A grid has no drafts and no landforms, so it keeps its maps until its slider is let go.
    fn can_wait(&self, ctx: &Context, order: &BakeOrder) -> bool {
        let Some(shown) = &self.shown else {
            return false;
        };
        let (shape, surface) = &shown.key;
        ctx.input(|input| input.pointer.any_down())
            && matches!(*order.shape.mesh, Mesh::Grid(_))
            && order.has_layout_of(&shown.key)
            && !Arc::ptr_eq(&shape.0, &order.shape)
            && *surface == order.surface
    }

    fn bake(&mut self, ctx: &Context, order: &BakeOrder) {
        let key = order.key();
        let is_shown = self.shown.as_ref().is_some_and(|shown| shown.key == key);
        if !is_shown {
            self.full.cancel();
            let latest = request_width(&mut self.quick, ctx, order, QUICK_WIDTH);
            let is_new = self.quick.take_new().is_some();
            if let Some(latest) = latest
                && (latest.key == key || is_new)
            {
                self.shown = Some(latest);
                // The full maps are started in the next frame.
                ctx.request_repaint();
            }
        } else if order.surface.width > QUICK_WIDTH
            && order.surface.has_normal_map(&order.shape.recipe)
            && let Some(latest) = request_width(&mut self.full, ctx, order, FULL_WIDTH)
            && latest.key == key
        {
            self.shown = Some(latest);
        }
    }

    /// The job whose progress or failure the view reports.
    pub fn reported(&self) -> &Job<BakeKey, BakedOrder> {
        if self.quick.failure().is_some() {
            &self.quick
        } else {
            &self.full
        }
    }
}

fn request_width(
    job: &mut Job<BakeKey, BakedOrder>,
    ctx: &Context,
    order: &BakeOrder,
    width: u32,
) -> Option<Arc<BakedOrder>> {
    let order = order.clone();
    let baked = job.request(ctx, order.key(), move |progress| {
        Ok(BakedOrder {
            key: order.key(),
            maps: order.shape.maps(&order.surface.at_most(width), progress)?,
        })
    });
    baked.cloned()
}
