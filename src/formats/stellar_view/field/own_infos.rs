//! The form that a preset takes in a pack, where it can have infos of its own.
//!
//! The mod's infos have clouds of one range of sizes, which suits only a field so far away that its
//! stars barely show. With its own infos a field can come closer, and gets finer arms and colours.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use serde_json::Value;

use super::presets::text_in_pack;
use crate::base::schema::{Preset, PresetWithFiles, document_text};
use crate::base::syntax::Literal;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::built_in;
use crate::formats::stellar_view::info::PointKind;
use crate::formats::stellar_view::universe::Universe;

/// The field names each info as `sky:` and its key here.
#[derive(Deserialize)]
struct FieldWithInfos {
    field: Value,
    star_infos: BTreeMap<String, Value>,
    dust_infos: BTreeMap<String, Value>,
}

/// For a new field with this id in the pack of `links`. Its infos are named after it, and get a
/// number if another info has that name.
pub fn with_own_infos(preset: &Preset, field: &Id, links: &Links) -> Option<PresetWithFiles> {
    let template: FieldWithInfos = serde_json::from_str(text_in_pack(preset)?).ok()?;
    let root = links.packs.own_root()?;
    let namespace = if built_in::NAMESPACES.contains(&field.namespace.as_str()) {
        links.packs.own_namespace()?
    } else {
        field.namespace.clone()
    };
    let field_name = field.last_part();

    let universe = Universe::new(links);
    let mut text = String::from_utf8(document_text(&Literal::from(template.field))).ok()?;
    let mut files = Vec::new();
    for (point_kind, infos) in [
        (PointKind::Stars, template.star_infos),
        (PointKind::Dust, template.dust_infos),
    ] {
        for (key, info) in infos {
            let stem = format!("{field_name}_{key}");
            let category = point_kind.descriptor().category;
            let info_text = document_text(&Literal::from(info));

            let id = match identical_info(field, category, &stem, &info_text, links) {
                Some(id) => id.clone(),
                None => {
                    let id = universe.free_info_id(point_kind, &namespace, &stem, &HashSet::new());
                    files.push((category.file(root, &id), info_text));
                    id
                }
            };
            text = text.replace(&format!("\"sky:{key}\""), &format!("\"{id}\""));
        }
    }
    Some(PresetWithFiles {
        text: text.into(),
        files,
    })
}

/// An info with this very text that the field which is being replaced already names. A script that
/// makes the same field again must not add another set each time.
fn identical_info<'a>(
    field: &Id,
    category: Category,
    stem: &str,
    info_text: &[u8],
    links: &'a Links,
) -> Option<&'a Id> {
    let replaced = links.packs.find(Category::Body, field)?;
    let replaced = links.files.source(replaced).ok()?;
    let replaced = String::from_utf8_lossy(replaced.text());
    let (id, _) = links.packs.all(category).find(|(id, path)| {
        id.path.starts_with(stem)
            && replaced.contains(&format!("\"{id}\""))
            && (links.files.source(path)).is_ok_and(|info| info.text() == info_text)
    })?;
    Some(id)
}
