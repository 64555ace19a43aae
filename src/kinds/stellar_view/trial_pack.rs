//! The export of a view centre that makes its dimension, so that the sky can be tried in the game.

use super::sky_picture::SkyOptions;
use crate::base::progress::{Failure, Outcome};
use crate::base::writers::Sink;
use crate::formats::resource_pack::ids::Category;
use crate::formats::stellar_view::project::write_trial_pack;
use crate::formats::stellar_view::universe::Universe;
use crate::kinds::export_formats;
use crate::workspace::{Format, Request};

pub const TRIAL_PACK: Format = export_formats::bundle("data-pack", "Data pack to try the sky in")
    .taking(&["dimension", "pack-version"]);

pub fn export(request: &Request<SkyOptions>, sink: &mut dyn Sink) -> Outcome<()> {
    let own = Universe::new(request.links).own_id(Category::ViewCenter);
    let is_in_pack = request.links.packs.own_root().is_some();
    match request.options.dimension.clone().or(own) {
        Some(dimension) if is_in_pack => write_trial_pack(&dimension, request.links, sink),
        _ => {
            let cause = "This view centre lies in no pack, so it belongs to no dimension yet";
            Err(Failure::Refused(cause.to_owned()))
        }
    }
}
