//! Star Info and Dust Cloud Info: one kind and one editor, with two descriptors.

mod charts;
mod details;
mod editor;
mod preview;
mod row_commands;
mod rows;
mod share_box;
mod starter;
mod table;
mod toolbar;
mod tools;

use std::sync::Arc;

use super::galaxy_picture::{self, ViewOptions};
use crate::base::progress::{Failure, Outcome};
use crate::base::scene::Picture;
use crate::base::syntax::{Diagnostic, Dialect, Node, Problems};
use crate::base::text::grouped;
use crate::formats::links::Links;
use crate::formats::stellar_view::field::PRESETS;
use crate::formats::stellar_view::info::fields::MAX_TYPES;
use crate::formats::stellar_view::info::{
    self, Info, PointKind, Verdict, read_info_with, report_traps, type_list,
};
use crate::formats::stellar_view::universe::Universe;
use crate::formats::stellar_view::view::{PreviewField, sample_picture, users_of};
use crate::formats::stellar_view::{built_in, field};
use crate::kinds::Registration;
use crate::ui::icons;
use crate::workspace::{About, AnyStarter, Kind, Marker, Request};

pub use tools::PictureImport;

pub const STARS: Registration = Registration {
    kind: &InfoKind(PointKind::Stars),
    icon: icons::SPARKLE,
    new_editor: || Box::<editor::InfoEditor>::default(),
};

pub const DUST: Registration = Registration {
    kind: &InfoKind(PointKind::Dust),
    icon: icons::CLOUD,
    ..STARS
};

const fn about(point_kind: PointKind, name: &'static str, summary: &'static str) -> About {
    let descriptor = point_kind.descriptor();
    About {
        name,
        title: descriptor.title,
        summary,
        dialect: Dialect::Json,
        marker: Marker::Key(descriptor.list_key),
        pack_folder: Some(descriptor.category.folder()),
        presets: descriptor.presets,
        formats: &[],
    }
}

static STAR_INFO: About = about(
    PointKind::Stars,
    "star-info",
    "The colours, sizes and odds of stars, for Stellar View",
);
static DUST_INFO: About = about(
    PointKind::Dust,
    "dust-info",
    "The colours, sizes and odds of dust clouds, for Stellar View",
);

pub struct InfoKind(PointKind);

pub struct InfoModel {
    info: Arc<Info>,
    verdict: Verdict,
    odds: Vec<info::Odds>,
    game_matches: bool,
}

impl InfoModel {
    /// One row for each type, in the order of the file.
    pub fn odds(&self) -> &[info::Odds] {
        &self.odds
    }

    fn field_on(&self, host: &PreviewField, links: &Links) -> Outcome<field::StarField> {
        if self.verdict == Verdict::PastLimit {
            return Err(Failure::Refused(format!(
                "The types are past the limit of {}",
                grouped(MAX_TYPES)
            )));
        }
        host.with(&self.info, links)
    }
}

/// The first field that uses the info, or else a preset.
fn default_host(users: &[PreviewField]) -> PreviewField {
    users
        .first()
        .cloned()
        .unwrap_or(PreviewField::Preset(&PRESETS[0]))
}

impl Kind for InfoKind {
    type Model = InfoModel;
    type Options = ViewOptions;

    fn about(&self) -> &'static About {
        match self.0 {
            PointKind::Stars => &STAR_INFO,
            PointKind::Dust => &DUST_INFO,
        }
    }

    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> InfoModel {
        let reading = read_info_with(root, self.0, links.version().bad_optional(), problems);
        let info = reading.info;
        if let Some(list) = type_list(root, self.0) {
            report_traps(list, &info, problems);
        }
        let own = Universe::new(links)
            .own
            .filter(|(category, _)| *category == self.0.descriptor().category);
        let overridden = own.and_then(|(_, id)| built_in::info(self.0, &id));
        if let Some(original) = overridden.filter(|original| *original.info != info) {
            let message = format!(
                "This overrides the mod's built-in `{}`, and so changes {}",
                original.id, original.users
            );
            problems.push(Diagnostic::hint(root.head(), message));
        }
        InfoModel {
            verdict: reading.verdict,
            odds: info.odds(),
            game_matches: info.game_matches(),
            info: Arc::new(info),
        }
    }

    fn starter(&self) -> Option<&'static dyn AnyStarter> {
        Some(match self.0 {
            PointKind::Stars => &starter::StarStarter,
            PointKind::Dust => &starter::DustStarter,
        })
    }

    fn thumbnail(&self, model: &InfoModel, _: &Request<ViewOptions>) -> Outcome<Picture> {
        Ok(sample_picture(&model.info))
    }

    fn picture(&self, model: &InfoModel, request: &Request<ViewOptions>) -> Outcome<Picture> {
        let host = default_host(&users_of(self.0, request.links));
        galaxy_picture::picture(model.field_on(&host, request.links)?, request)
    }
}
