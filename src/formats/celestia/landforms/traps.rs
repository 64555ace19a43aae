//! Landforms that can be read, but do not give the shape that was meant.

use super::{Landform, LandformKind, Site, first_fault, lobes, notes_in};
use crate::base::syntax::{Diagnostic, Node, Problems};
use crate::formats::celestia::terrain::Ground;
use crate::formats::celestia::{CmsModel, ShapeRecipe};

pub fn report_traps(root: Node, recipe: &ShapeRecipe, problems: &mut Problems) {
    // The causes of these have been reported already.
    if !recipe.model.has_mesh() || first_fault(&recipe.landforms).is_some() {
        return;
    }

    if let Some(fault) = recipe.thinness_fault() {
        let size = root.get(CmsModel::FIELDS.size.key);
        problems.push(Diagnostic::error(
            size.map_or(root.head(), Node::span),
            fault,
        ));
    } else if lobes(&recipe.landforms).next().is_some() {
        let text = root.tree().text();
        let ground = Ground::new(recipe.model.size, &recipe.landforms);
        if let Some(warning) = loose_lobe(text, &ground) {
            problems.push(warning);
        }
        report_buried(text, &recipe.landforms, &ground, problems);
    }
}

/// A site within another lobe usually comes up to the nearest ground, but one deep inside does not.
fn report_buried(text: &[u8], landforms: &[Landform], ground: &Ground, problems: &mut Problems) {
    for (note, landform) in notes_in(text).zip(landforms) {
        if let Some(site) = landform.site()
            && !ground.is_on_surface(ground.at_site(&site).position)
        {
            let message = format!(
                "This {} lies inside another lobe, so it may not show. Move it, or give it that \
                 lobe's number as `{}`",
                note.kind.noun(),
                Site::FIELDS.lobe.key
            );
            problems.push(Diagnostic::warning(note.note.span(), message));
        }
    }
}

fn loose_lobe(text: &[u8], ground: &Ground) -> Option<Diagnostic> {
    let number = ground.first_loose_lobe()?;
    let mut lobes = notes_in(text).filter(|note| note.kind == LandformKind::Lobe);
    let message = format!(
        "Lobe {number} does not touch the rest of the body, so the mesh is stretched across the \
         gap. Move it nearer, or raise its blend"
    );
    Some(Diagnostic::warning(
        lobes.nth(number - 1)?.note.span(),
        message,
    ))
}
