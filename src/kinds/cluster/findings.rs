//! The warnings that only generating reveals, for the window's list of problems.

use std::sync::Arc;

use egui::Context;

use super::world::World;
use crate::base::syntax::Diagnostic;
use crate::formats::cluster::document::ClusterDocument;
use crate::ui::ByAddress;

/// A world outlives edits that change no system, so its own warnings may point into an earlier text.
/// These point into the present one.
#[derive(Default)]
pub struct GeneratedWarnings {
    about: Option<(ByAddress<ClusterDocument>, ByAddress<World>)>,
    warnings: Vec<Diagnostic>,
}

impl GeneratedWarnings {
    pub fn all(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Call in every frame.
    pub fn follow(&mut self, ctx: &Context, document: &Arc<ClusterDocument>, world: &Arc<World>) {
        let about = Some((ByAddress(document.clone()), ByAddress(world.clone())));
        if about == self.about {
            return;
        }
        self.about = about;

        // A document with a fault has no cluster, so the world is that of an earlier one.
        let warnings = if document.fault.is_some() || world.warnings.is_empty() {
            Vec::new()
        } else {
            document.warnings(&world.cluster)
        };
        if warnings != self.warnings {
            self.warnings = warnings;
            // The status bar was drawn from the old ones.
            ctx.request_repaint();
        }
    }
}
