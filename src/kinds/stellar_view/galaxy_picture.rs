//! The picture of a star field or an info with its captions, and its flags on the command line.

use std::sync::Arc;

use super::sky_picture::{SkyOptions, SkyRequest};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::{Corner, Overlay, Picture};
use crate::base::text::grouped;
use crate::formats::links::Links;
use crate::formats::stellar_view::field::StarField;
use crate::formats::stellar_view::sky::{DomeOptions, Observer, SkySubject};
use crate::formats::stellar_view::view::{Rendering, usual_side};
use crate::ui::theme::{DARK, rgba};
use crate::workspace::Request;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ViewOptions {
    /// How to show a star field or an info
    #[arg(long, value_enum, default_value_t = ViewFlag::Orbit)]
    pub view: ViewFlag,
    /// In the sky view, stand this far from the field's centre instead of in a dimension
    #[arg(long, value_name = "LY", value_parser = clap::value_parser!(i64).range(0..))]
    #[arg(conflicts_with = "dimension")]
    pub distance: Option<i64>,
    /// In the sky view, show the other star fields of the packs too
    #[arg(long)]
    pub all_fields: bool,
    #[command(flatten)]
    pub sky: SkyOptions,
}

impl ViewOptions {
    fn has_flags_of_the_sky(&self) -> bool {
        self.distance.is_some() || self.all_fields || self.sky != SkyOptions::default()
    }
}

/// The window's pictures show the game's view. `render` has always drawn the other unless it is
/// told, and scripts rely on that.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum ViewFlag {
    /// The field from outside
    Orbit,
    /// What a player sees
    #[default]
    Sky,
}

/// For `render` and for thumbnails.
pub fn picture(field: StarField, request: &Request<ViewOptions>) -> Outcome<Picture> {
    match request.options.view {
        ViewFlag::Orbit => {
            if request.options.has_flags_of_the_sky() {
                let message = "The flags of the sky have no effect without --view sky";
                return Err(Failure::NeedlessFlag(message.to_owned()));
            }
            let rendering = Rendering::generate(field, request.links, request.progress)?;
            Ok(rendering.picture.annotated(captions(&rendering)))
        }
        ViewFlag::Sky => sky_picture(field, request),
    }
}

/// The field alone in the night sky, for a thumbnail.
pub fn game_view(field: StarField, links: &Links, progress: &Progress) -> Outcome<Picture> {
    let request = Request {
        options: &ViewOptions::default(),
        links,
        progress,
        name: "field",
    };
    sky_picture(field, &request)
}

fn sky_picture(field: StarField, request: &Request<ViewOptions>) -> Outcome<Picture> {
    let options = request.options;
    let side = usual_side(&field).as_dvec3();
    let subject = SkySubject::field(Arc::new(field), None, request.name);
    let sky_request = SkyRequest {
        observer: (options.distance).map(|ly| Observer::away_from(subject.id.clone(), ly, side)),
        subject,
        options: &options.sky,
        links: request.links,
        progress: request.progress,
    };
    sky_request.picture(&DomeOptions {
        hides_other_fields: !options.all_fields,
        highlight: None,
    })
}

pub fn captions(rendering: &Rendering) -> impl Fn(&mut Overlay) + use<> {
    let totals = rendering.field.totals;
    let counts = format!(
        "{} stars · {} clouds",
        grouped(totals.stars()),
        grouped(totals.dust_clouds)
    );
    move |overlay| {
        overlay.scale_bar(1.0, "ly", rgba(DARK.text));
        overlay.caption(Corner::BottomRight, &counts, rgba(DARK.weak_text));
    }
}
