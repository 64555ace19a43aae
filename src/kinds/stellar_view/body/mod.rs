//! Stars, planets, moons, nebulae, black holes, constellations and view centres: seven kinds of
//! document, served by one `Kind` and one `Editor`.

mod constellation_starter;
mod editor;
mod form;
mod preview;
mod registrations;

pub use registrations::{BLACK_HOLE, CONSTELLATION, MOON, NEBULA, PLANET, STAR, VIEW_CENTER};

use self::constellation_starter::ConstellationStarter;
use super::sky_picture;
use super::trial_pack::{self, TRIAL_PACK};
use crate::base::progress::Outcome;
use crate::base::scene::Picture;
use crate::base::schema::{Preset, PresetWithFiles};
use crate::base::syntax::{Literal, Node, Pointer, Problems};
use crate::base::writers::Sink;
use crate::formats::links::Links;
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::document::{SkyDocument, SkyFileKind, with_own_picture};
use crate::formats::stellar_view::project::preset_in_own_sky;
use crate::formats::stellar_view::universe::Universe;
use crate::workspace::{About, AnyStarter, Flags, Format, Kind, Request};

pub struct SkyKind {
    file_kind: SkyFileKind,
    about: &'static About,
}

impl Kind for SkyKind {
    type Model = SkyDocument;
    type Options = preview::SkyOptions;

    fn about(&self) -> &'static About {
        self.about
    }

    fn starter(&self) -> Option<&'static dyn AnyStarter> {
        match self.file_kind {
            SkyFileKind::Body(BodyKind::Constellation) => Some(&ConstellationStarter),
            _ => None,
        }
    }

    fn preset_with_files(&self, preset: &Preset, links: &Links) -> Option<PresetWithFiles> {
        let shipped = preset.text.as_bytes();
        let text = preset_in_own_sky(shipped, links).unwrap_or_else(|| shipped.to_vec());
        let painted = with_own_picture(preset, &text, links);
        Some(painted.unwrap_or(PresetWithFiles {
            text,
            files: Vec::new(),
        }))
    }

    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> SkyDocument {
        SkyDocument::read(self.file_kind, root, &Universe::new(links), problems)
    }

    fn picture(&self, model: &SkyDocument, request: &Request<Self::Options>) -> Outcome<Picture> {
        preview::picture(model, request)
    }

    fn thumbnail(&self, model: &SkyDocument, request: &Request<Self::Options>) -> Outcome<Picture> {
        preview::thumbnail(model, request)
    }

    fn picture_flags(&self) -> Flags {
        sky_picture::PICTURE_FLAGS
    }

    fn export(
        &self,
        model: &SkyDocument,
        format: &Format,
        request: &Request<Self::Options>,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        if *format == TRIAL_PACK {
            trial_pack::export(request, sink)
        } else {
            preview::export(model, request, sink)
        }
    }

    fn implied(&self, pointer: &Pointer) -> Option<Literal> {
        self.file_kind.implied(pointer)
    }
}
