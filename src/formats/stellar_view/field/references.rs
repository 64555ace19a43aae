//! The references that only a star field has: to its infos, and to the mod's own files.

use std::sync::Arc;

use super::InfoReference;
use crate::base::syntax::{Diagnostic, Fix, Node, Problems};
use crate::base::text::{abridged, grouped};
use crate::formats::stellar_view::built_in;
use crate::formats::stellar_view::info::fields::MAX_TYPES;
use crate::formats::stellar_view::info::{Info, PointKind, Verdict};
use crate::formats::stellar_view::reference::{Unresolved, offer, parent_node};
use crate::formats::stellar_view::universe::{ParentStatus, Universe};

/// The types that `holder`, a field or one of its arms, refers to. `None` where the game falls
/// back on `instead`.
pub fn resolve_info(
    reference: Option<&InfoReference>,
    holder: Node,
    point_kind: PointKind,
    instead: &str,
    universe: &Universe,
    problems: &mut Problems,
) -> Option<Arc<Info>> {
    let id = match reference? {
        InfoReference::Id(id) => id,
        InfoReference::InPlace(info) => return Some(Arc::new(info.clone())),
    };
    let descriptor = point_kind.descriptor();
    let node = holder.get(descriptor.reference.key)?;
    let title = descriptor.title;
    let shown = abridged(id.to_string());
    let diagnostic = match universe.info(point_kind, id) {
        Some(found) if found.verdict == Verdict::Loads => return Some(found.info),
        Some(found) if found.verdict == Verdict::PastLimit => Diagnostic::error(
            node.span(),
            format!(
                "`{shown}` is past the limit of {} types",
                grouped(MAX_TYPES)
            ),
        ),
        Some(_) => {
            let message =
                format!("The game rejects `{shown}`, which has errors, and draws {instead}");
            Diagnostic::warning(node.span(), message)
        }
        None if built_in::REMOVED_INFOS.contains(&&*shown) => {
            let message = format!(
                "`{shown}` was removed in Stellar View 0.5, so the game silently draws {instead}"
            );
            let warning = Diagnostic::warning(node.span(), message);
            offer(
                warning,
                node,
                built_in::infos(point_kind)
                    .next()
                    .map(|built_in| &built_in.id),
            )
        }
        None => {
            let effect = format!("the game silently draws {instead}");
            let unresolved = Unresolved {
                node,
                id,
                noun: title,
                effect: &effect,
            };
            unresolved.warning(&universe.ids_like(descriptor.category, id), universe)
        }
    };
    problems.push(diagnostic);
    None
}

/// The field's stars depend on some of the mod's own files.
pub fn report_lack_of_mod(
    root: Node,
    status: &ParentStatus,
    universe: &Universe,
    problems: &mut Problems,
) {
    if universe.lacks_constellations() {
        let message = "The mod's constellations change this galaxy's stars. Add your copy of \
                       Stellar View to see it exactly as the game does";
        problems.push(Diagnostic::warning(root.head(), message).with(Fix::AddBasePack));
    }
    if let ParentStatus::NeedsMod(id) = status
        && let Some(node) = parent_node(root)
    {
        let message = format!(
            "The position and angles depend on the mod's own `{id}`. Add your copy of Stellar \
             View to see this field where the game puts it"
        );
        problems.push(Diagnostic::warning(node.span(), message).with(Fix::AddBasePack));
    }
}
