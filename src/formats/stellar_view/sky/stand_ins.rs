//! What stands in for the mod's own files when its jar is not among the packs.
//!
//! Most add-ons hang their bodies on the Milky Way, the Sun or Earth. Those three get invisible
//! stand-ins in their true places, so that such bodies are drawn where the game draws them. For
//! previews, the first two can be seen as well. The figures are those of Stellar View 0.5.1 (by
//! Povstalec, MIT licence).

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::I64Vec3;

use super::definition::{Definition, read_definition, read_view_center};
use super::load_order::Region;
use crate::base::schema::{BadOptional, Preset};
use crate::base::syntax::{Dialect, Source};
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::body::BodyKind;
use crate::formats::stellar_view::built_in;
use crate::formats::stellar_view::view_center::ViewCenterFile;

const MILKY_WAY: &str = include_str!("../../../../assets/stellar-view/stand-ins/milky_way.json");
const SOL: &str = include_str!("../../../../assets/stellar-view/stand-ins/sol.json");
const EARTH: &str = include_str!("../../../../assets/stellar-view/stand-ins/earth.json");
const SEEN_MILKY_WAY: &str = include_str!("../../../../assets/stellar-view/scenery/milky_way.json");
const SEEN_SOL: &str = include_str!("../../../../assets/stellar-view/scenery/sol.json");
const SOL_ID: &str = "stellarview:star/milky_way/sol";

pub const OVERWORLD_STAND_IN: Preset = Preset {
    name: "overworld",
    title: "Overworld",
    summary: "The Overworld's view centre, without its meteors.",
    text: include_str!("../../../../assets/stellar-view/stand-ins/overworld.json"),
};

/// The dimensions for which the mod has a view centre.
pub const MOD_DIMENSIONS: [&str; 4] = [
    "minecraft:overworld",
    "minecraft:the_end",
    "aether:the_aether",
    "twilightforest:twilight_forest",
];

/// The regions that hold the mod's own roots.
pub(super) const MOD_REGIONS: [Region; 6] = [
    Region(I64Vec3::new(0, 0, 0)),
    Region(I64Vec3::new(0, 0, -1)),
    Region(I64Vec3::new(0, -1, 0)),
    Region(I64Vec3::new(0, -1, -1)),
    Region(I64Vec3::new(-2, 0, 0)),
    Region(I64Vec3::new(499, 0, 0)),
];

pub(super) static BODIES: LazyLock<BTreeMap<Id, Arc<Definition>>> = LazyLock::new(|| {
    let stand_ins = built_in::BODIES.iter().filter_map(|id| {
        let definition = stand_in(id)?;
        Some((id.clone(), Arc::new(definition)))
    });
    stand_ins.collect()
});

/// The stand-ins that can be seen. In the game the mod's constellations reshuffle the stars of the
/// Milky Way's arms, so this one has its shape and colours, but not its very stars.
pub(super) static SCENERY: LazyLock<BTreeMap<Id, Arc<Definition>>> = LazyLock::new(|| {
    let texts = [(built_in::MILKY_WAY, SEEN_MILKY_WAY), (SOL_ID, SEEN_SOL)];
    let scenery = texts.into_iter().filter_map(|(id, text)| {
        let id = Id::parse(id)?;
        let definition = read_definition(BodyKind::of(&id)?, &source(text), BadOptional::Rejects)?;
        Some((id, Arc::new(definition)))
    });
    scenery.collect()
});

/// The text of a file that puts one of the mod's bodies in its true place.
pub fn stand_in_text(id: &Id) -> Option<&'static str> {
    match id.to_string().as_str() {
        built_in::MILKY_WAY => Some(MILKY_WAY),
        SOL_ID => Some(SOL),
        _ if *id == earth_id() => Some(EARTH),
        _ => None,
    }
}

fn stand_in(id: &Id) -> Option<Definition> {
    let kind = BodyKind::of(id)?;
    let read = |text| read_definition(kind, &source(text), BadOptional::Rejects);
    match stand_in_text(id) {
        Some(text) => read(text),
        // A galaxy does not move a child that is not relative, so its own place need not be known.
        None if kind == BodyKind::StarField => Some(Definition {
            is_placed: false,
            ..read(MILKY_WAY)?
        }),
        None => None,
    }
}

pub fn earth_id() -> Id {
    Id::new(built_in::NAMESPACE, "planet/milky_way/sol/earth")
}

pub fn overworld_id() -> Id {
    Id::new("minecraft", "overworld")
}

pub(super) fn overworld() -> Option<ViewCenterFile> {
    read_view_center(&source(OVERWORLD_STAND_IN.text), BadOptional::Rejects)
}

fn source(text: &str) -> Source {
    Source::in_dialect(text.as_bytes(), Dialect::Json)
}
