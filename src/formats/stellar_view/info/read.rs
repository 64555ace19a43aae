//! From a tree to a list of types.

use super::fields::{DUST, Descriptor, MAX_TYPES, STARS};
use super::{DustInfoFile, Info, PointKind, PointType, StarInfoFile};
use crate::base::schema::{BadOptional, Field, Object, Record, read_object};
use crate::base::syntax::{Diagnostic, Edit, Node, NodeType, Problems};
use crate::base::text::grouped;

/// What the game does with the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Loads,
    /// Fields that use it get the fallback instead.
    Rejected,
    /// It has more types than we read.
    PastLimit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InfoReading {
    /// One type for each row of the file. A wrong value is stood in for by the nearest right one.
    pub info: Info,
    pub verdict: Verdict,
}

impl InfoReading {
    fn empty(point_kind: PointKind, verdict: Verdict) -> Self {
        let types = Vec::new();
        Self {
            info: Info { point_kind, types },
            verdict,
        }
    }
}

/// The list of types in an info, also under the other kind's key, which the mod's own
/// documentation gives by mistake.
pub fn type_list(root: Node, point_kind: PointKind) -> Option<Node> {
    let keys = [
        point_kind.descriptor().list_key,
        STARS.list_key,
        DUST.list_key,
    ];
    keys.into_iter().find_map(|key| root.get(key))
}

/// Reads a whole info as the newest Minecraft does. It may be an object within another file.
pub fn read_info(root: Node, point_kind: PointKind, problems: &mut Problems) -> InfoReading {
    read_info_with(root, point_kind, BadOptional::Rejects, problems)
}

/// The same, as any version of Minecraft does.
pub fn read_info_with(
    root: Node,
    point_kind: PointKind,
    bad_optional: BadOptional,
    problems: &mut Problems,
) -> InfoReading {
    let subject = format!("A {}", point_kind.descriptor().title);
    let reading = read_object(
        root,
        &subject,
        bad_optional,
        problems,
        |object| match point_kind {
            PointKind::Stars => read_types(object, point_kind, StarInfoFile::FIELDS.star_types),
            PointKind::Dust => {
                read_types(object, point_kind, DustInfoFile::FIELDS.dust_cloud_types)
            }
        },
    );
    reading.unwrap_or(InfoReading::empty(point_kind, Verdict::Rejected))
}

fn read_types<Row: Record + Into<PointType>>(
    object: &mut Object,
    point_kind: PointKind,
    mut field: Field<fn() -> Vec<Row>>,
) -> InfoReading {
    field.key = key_in_use(object, point_kind);
    if let Some(list) = object.get(field.key)
        && list.items().len() > MAX_TYPES
    {
        let message = format!(
            "{} types are past the limit of {}",
            list.items().len(),
            grouped(MAX_TYPES)
        );
        object.reject(Diagnostic::error(list.head(), message));
        return InfoReading::empty(point_kind, Verdict::PastLimit);
    }

    let rows: Vec<Row> = object.member(&field);
    let mut types: Vec<PointType> = rows.into_iter().map(Row::into).collect();
    let nodes = object.node.get(field.key).into_iter().flat_map(Node::items);
    for (point_type, node) in types.iter_mut().zip(nodes) {
        if node.node_type() != NodeType::Object {
            *point_type = PointType::built_in(point_kind);
        }
    }
    InfoReading {
        info: Info { point_kind, types },
        verdict: if object.is_rejected() {
            Verdict::Rejected
        } else {
            Verdict::Loads
        },
    }
}

/// The key that the list stands under. The other kind's is an error, but is read all the same.
fn key_in_use(object: &mut Object, point_kind: PointKind) -> &'static str {
    let Descriptor {
        title,
        list_key: key,
        ..
    } = *point_kind.descriptor();
    let other_key = match point_kind {
        PointKind::Stars => DUST.list_key,
        PointKind::Dust => STARS.list_key,
    };
    let (None, Some(member)) = (object.node.member(key), object.node.member(other_key)) else {
        return key;
    };
    let message = format!("`{key}` is missing: a {title} does not list `{other_key}`");
    let error = Diagnostic::error(member.key.span(), message);
    object.reject(error.fix(format!("Rename to {key}"), [Edit::rename(member, key)]));
    other_key
}
