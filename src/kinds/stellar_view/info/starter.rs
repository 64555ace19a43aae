//! The flags of `new` that make an info's types, in the place of a preset's.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::base::progress::{Failure, Outcome};
use crate::base::schema::{Field, Number};
use crate::base::syntax::{Edit, Node};
use crate::formats::stellar_view::info::tools::{
    AGE_MYR, PICTURE_TYPES, PictureColours, TypeList, sized_like, types_by_age,
};
use crate::formats::stellar_view::info::{Info, PointKind, PointType};
use crate::workspace::{NewDocument, Starter, disk};

#[derive(clap::Args, Default)]
pub struct PictureFlags {
    /// Take the colours of a PNG or JPEG picture
    #[arg(long, value_name = "PICTURE", conflicts_with = "preset")]
    from_picture: Option<PathBuf>,
    /// How many types to take from the picture [default: 8]
    #[arg(long, value_name = "N", requires = "from_picture")]
    types: Option<u32>,
}

#[derive(clap::Args, Default)]
pub struct StarFlags {
    #[command(flatten)]
    picture: PictureFlags,
    /// Make the stars of a cluster of this age, in millions of years
    #[arg(long, value_name = "AGE", conflicts_with_all = ["preset", "from_picture"])]
    age_myr: Option<f64>,
}

pub struct StarStarter;

impl Starter for StarStarter {
    type Flags = StarFlags;

    fn complete(&self, root: Node, new: &NewDocument, flags: &StarFlags) -> Outcome<Vec<Edit>> {
        let types = match flags.age_myr {
            Some(age) => Some(types_by_age(within_range(age, &AGE_MYR, "--age-myr")?)),
            None => flags.picture.types(PointKind::Stars, new)?,
        };
        Ok(replacement(root, new, PointKind::Stars, types))
    }
}

pub struct DustStarter;

impl Starter for DustStarter {
    type Flags = PictureFlags;

    fn complete(&self, root: Node, new: &NewDocument, flags: &PictureFlags) -> Outcome<Vec<Edit>> {
        let types = flags.types(PointKind::Dust, new)?;
        Ok(replacement(root, new, PointKind::Dust, types))
    }
}

impl PictureFlags {
    fn types(&self, point_kind: PointKind, new: &NewDocument) -> Outcome<Option<Vec<PointType>>> {
        let Some(path) = &self.from_picture else {
            return Ok(None);
        };
        let count = self.types.or(PICTURE_TYPES.default()).unwrap_or(1);
        let count = within_range(count, &PICTURE_TYPES, "--types")?;
        let colours = PictureColours::of_file(&disk::absolute(path), &new.links.files)?;
        Ok(Some(colours.types(point_kind, count)))
    }
}

fn within_range<T: Number>(value: T, field: &Field<T>, flag: &str) -> Outcome<T> {
    match field.range {
        Some((least, most)) if !(least..=most).contains(&value) => Err(Failure::Refused(format!(
            "{flag} must be from {} to {}",
            least.spelt(),
            most.spelt()
        ))),
        _ => Ok(value),
    }
}

fn replacement(
    root: Node,
    new: &NewDocument,
    point_kind: PointKind,
    types: Option<Vec<PointType>>,
) -> Vec<Edit> {
    let Some(types) = types else {
        return Vec::new();
    };
    let preset = Info::of_preset(point_kind, new.preset);
    let all_rows: BTreeSet<usize> = (0..preset.types.len()).collect();
    let literals: Vec<_> = sized_like(&preset, types)
        .iter()
        .map(PointType::literal)
        .collect();
    TypeList::new(root, &preset).replace(&all_rows, 0, &literals)
}
