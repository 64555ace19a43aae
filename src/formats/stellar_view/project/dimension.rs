//! What a dimension needs before it shows its sky, and a data pack in which to try one.
//!
//! A resource pack gives a dimension its sky, but only a data pack or a mod can make the dimension.

use serde_json::json;

use super::NewSky;
use crate::base::progress::{Failure, Outcome};
use crate::base::text::file_name;
use crate::base::writers::Sink;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::{Category, Id, PackSide};
use crate::formats::resource_pack::mcmeta;
use crate::formats::stellar_view::sky::MOD_DIMENSIONS;

/// The floor of a dimension of the Overworld's type.
const LOWEST_Y: i32 = -64;
/// The blocks of the trial's ground from the bottom up, and how thick each is. They reach above
/// y = 63, since from lower down the mod draws a black void over the horizon.
const GROUND: [(&str, i32); 4] = [
    ("minecraft:bedrock", 1),
    ("minecraft:stone", 124),
    ("minecraft:dirt", 3),
    ("minecraft:grass_block", 1),
];

/// What a player must have, besides the resource pack, to stand under a dimension's sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DimensionNeeds {
    /// It is one of Minecraft's own.
    Nothing,
    /// It is in the pack's own namespace, and nothing makes it yet.
    DataPack,
    /// Someone else's mod or data pack makes it, and a trial's data pack would replace it.
    OtherModOrPack,
}

impl DimensionNeeds {
    /// For a dimension to which the own pack of `links` gives a sky.
    pub fn of(dimension: &Id, links: &Links) -> Self {
        let packs = &links.packs;
        let is_named_after_pack = packs
            .own_root()
            .is_some_and(|root| NewSky::namespace_for(&file_name(root)) == dimension.namespace);
        let shares_namespace_with_body = packs
            .all(Category::Body)
            .any(|(id, path)| id.namespace == dimension.namespace && packs.is_in_own_pack(path));
        // The sources of a mod have their dimensions beside their skies.
        let is_made_already = packs.own_root().is_some_and(|root| {
            let definition = PackSide::Data.file(root, &definition_of(dimension));
            links.files.source(&definition).is_ok()
        });
        let is_own = (is_named_after_pack || shares_namespace_with_body) && !is_made_already;
        Self::given_ownership(dimension, is_own)
    }

    /// For the dimension of a new sky, whose pack has this name.
    pub fn in_new_pack(dimension: &Id, pack_name: &str) -> Self {
        Self::given_ownership(
            dimension,
            dimension.namespace == NewSky::namespace_for(pack_name),
        )
    }

    fn given_ownership(dimension: &Id, is_own: bool) -> Self {
        let is_minecrafts = dimension.namespace == "minecraft"
            && ["overworld", "the_nether", "the_end"].contains(&dimension.path.as_str());
        if is_minecrafts {
            Self::Nothing
        } else if is_own && !MOD_DIMENSIONS.contains(&dimension.to_string().as_str()) {
            Self::DataPack
        } else {
            Self::OtherModOrPack
        }
    }

    /// In a few sentences, with ids in backticks.
    pub fn explanation(self, dimension: &Id) -> String {
        let need = match self {
            Self::Nothing => {
                return format!(
                    "Every world has `{dimension}`, so Stellar View and this resource pack are \
                     all that its sky needs."
                );
            }
            Self::DataPack => format!(
                "A resource pack cannot make a dimension: `{dimension}` must come from a data pack \
                 or a mod."
            ),
            Self::OtherModOrPack => format!(
                "`{dimension}` is another mod's or data pack's dimension, so players need that \
                 too."
            ),
        };
        format!(
            "{need} On Forge and NeoForge, the `effects` of its type must be \
             `minecraft:overworld`, `minecraft:the_end` or `minecraft:the_nether`."
        )
    }

    /// How to get under the sky, in order. The command of [`teleport_command`] comes after them.
    pub fn trial_steps() -> [&'static str; 3] {
        [
            "Install Stellar View, and switch on the sky under Options, Resource Packs.",
            "Create a new world with cheats allowed. Choose Data Packs, drop the data pack's zip \
             there, and switch it on. It replaces any dimension with the same id, so keep it out of \
             worlds that you care about.",
            "In the world, type `/time set midnight`, and then this command:",
        ]
    }
}

/// Puts the player on the ground of the trial's dimension.
pub fn teleport_command(dimension: &Id) -> String {
    let surface_y = LOWEST_Y + GROUND.iter().map(|(_, height)| height).sum::<i32>();
    format!("/execute in {dimension} run tp @s 0 {surface_y} 0")
}

/// Where a data pack defines the dimension.
fn definition_of(dimension: &Id) -> Id {
    Id::new(
        &dimension.namespace,
        format!("dimension/{}.json", dimension.path),
    )
}

/// A data pack that makes the dimension as a flat meadow, with the Overworld's day and night.
pub fn write_trial_pack(dimension: &Id, links: &Links, sink: &mut dyn Sink) -> Outcome<()> {
    match DimensionNeeds::of(dimension, links) {
        DimensionNeeds::DataPack => {}
        DimensionNeeds::Nothing => {
            return Err(Failure::Refused(format!(
                "Every world has `{dimension}`, so it needs no data pack"
            )));
        }
        DimensionNeeds::OtherModOrPack => {
            return Err(Failure::Refused(format!(
                "`{dimension}` comes from another mod or data pack, and this one would replace \
                 its terrain. Go there in the usual way, or rename the dimension into your own \
                 namespace"
            )));
        }
    }

    let description = format!("A flat world in which to try the sky of {dimension}");
    let meta = links.version().data_pack_mcmeta(&description);
    sink.file(mcmeta::FILE_NAME)?.write_all(meta.as_bytes())?;

    let layers = GROUND.map(|(block, height)| json!({ "block": block, "height": height }));
    let definition = json!({
        "type": "minecraft:overworld",
        "generator": {
            "type": "minecraft:flat",
            "settings": {
                "biome": "minecraft:plains",
                "features": false,
                "lakes": false,
                "layers": layers,
                "structure_overrides": [],
            },
        },
    });
    let Id { namespace, path } = definition_of(dimension);
    let file = format!("{}/{namespace}/{path}", PackSide::Data);
    writeln!(sink.file(&file)?, "{definition:#}")?;

    let readme = sink.file("README.txt")?;
    writeln!(readme, "{description}.\n")?;
    for (number, step) in (1..).zip(DimensionNeeds::trial_steps()) {
        writeln!(readme, "{number}. {step}")?;
    }
    writeln!(readme, "\n{}", teleport_command(dimension))?;
    Ok(())
}
