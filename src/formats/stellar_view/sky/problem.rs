//! What can be wrong with a sky as a whole. Faults within one file are reported when it is read.

use std::collections::HashSet;

use crate::base::syntax::Severity;
use crate::formats::resource_pack::ids::Id;

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum SkyProblem {
    #[error("The parents of `{0}` go round in a cycle, which crashes the game")]
    CrashingLoop(Id),
    #[error(
        "A layer with the texture `{0}` has 0 phases or 0 ticks for them, which crashes the game"
    )]
    NoPhases(Id),
    #[error("The meteors' weights add up to more than 2,147,483,647, which crashes the game")]
    MeteorWeights,
    #[error(
        "The orbit or the position of `{0}` is not a finite number, so the game cannot draw it"
    )]
    NotFinite(Id),
    #[error(
        "The `orbit_clamp_distance` of `{0}` is less than its orbit, and the view body goes with it: \
         in the game the observer flies off and the sky empties"
    )]
    Runaway(Id),
    #[error("The parents of `{0}` go round in a cycle, so the game leaves it out")]
    SilentLoop(Id),
    #[error("The view body `{0}` does not load, so the dimension keeps its ordinary sky")]
    NoViewBody(Id),
    #[error(
        "With no planet or moon to stand on and no skyboxes, the dimension keeps its ordinary sky"
    )]
    OrdinarySky,
    #[error("The view body `{0}` is one of the mod's own: add its jar as a base pack (--with)")]
    ViewBodyInMod(Id),
    #[error("With no planet or moon to stand on, only the skyboxes are drawn")]
    OnlySkyboxes,
    #[error("Under Nether effects only fog shows, unless `stars_ignore_fog` is on")]
    Foggy,
    #[error("The game rejects `{0}`, so it is left out")]
    Rejected(Id),
    #[error("The texture `{0}` is in none of the packs, so the game shows a magenta check")]
    MissingTexture(Id),
    #[error("The texture `{id}` cannot be shown: {reason}")]
    UnreadableTexture { id: Id, reason: String },
    #[error("`{0}` is one of Minecraft's pictures, so a plain disc stands in for it")]
    MinecraftTexture(Id),
    #[error("Stellar View's jar would add its own Sun, Moon, planets, galaxies and textures")]
    NeedsMod,
}

impl SkyProblem {
    /// Whether the game has no such sky to show, so that a picture or a table of it would mislead.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self,
            Self::CrashingLoop(_)
                | Self::NoPhases(_)
                | Self::MeteorWeights
                | Self::Runaway(_)
                | Self::UnreadableTexture { .. }
                | Self::ViewBodyInMod(_)
        )
    }

    pub fn severity(&self) -> Severity {
        match self {
            _ if self.is_fatal() => Severity::Error,
            Self::MinecraftTexture(_) | Self::NeedsMod => Severity::Hint,
            _ => Severity::Warning,
        }
    }

    pub fn is_mended_by_mod(&self) -> bool {
        matches!(self, Self::NeedsMod | Self::ViewBodyInMod(_))
    }
}

/// Also drops repeats.
pub(super) fn gravest_first(problems: &mut Vec<SkyProblem>) {
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert(problem.clone()));
    problems.sort_by_key(|problem| (!problem.is_fatal(), problem.severity() == Severity::Hint));
}
