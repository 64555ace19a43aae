//! Moving a preset, which is made for Earth's sky, into the sky of another world.

use glam::{I64Vec3, Vec3};

use super::Adjustment;
use super::adding::{no_footing, refused, root_of};
use super::writing::coords_literal;
use crate::base::progress::{Outcome, Progress};
use crate::base::schema::ValueSlot;
use crate::base::syntax::{Edit, Source};
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::body::{BodyBase, BodyKind, Coords, Parent, PlanetFile};
use crate::formats::stellar_view::constellation::ConstellationFile;
use crate::formats::stellar_view::sky::SkyFrame;

impl SkyFrame {
    /// What circles Earth or the Sun circles the player's own world or sun instead. Anything else
    /// keeps its distance, and goes to `direction`, which is in world axes.
    pub fn adopt_preset(
        &self,
        kind: BodyKind,
        id: &Id,
        preset: &Source,
        direction: Vec3,
        progress: &Progress,
    ) -> Outcome<Source> {
        let home = self.view_body().ok_or_else(no_footing)?;
        let file = ValueSlot::of(root_of(preset)?);
        let parent = file.field(&BodyBase::FIELDS.parent);
        if file.field(&PlanetFile::FIELDS.orbit_info).node.is_some() {
            let centre = match kind {
                BodyKind::Moon => home,
                _ => self.sun_of(home).unwrap_or(home),
            };
            let centre = &self.sky.body(centre).id;
            if centre == id {
                // It takes the place of that very body, and must not become its own parent.
                return preset.edited(&[]).map_err(refused);
            }
            let edit = parent.field(&Parent::FIELDS.id).set(centre.to_string());
            return preset.edited(&[edit]).map_err(refused);
        }

        let mut edits = vec![self.count_from_player(&file)];
        if parent.node.is_some() {
            edits.push(parent.remove());
        }
        if kind == BodyKind::Constellation {
            let stars = file.field(&ConstellationFile::FIELDS.stars);
            edits.extend((0..stars.count()).map(|star| self.count_from_player(&stars.index(star))));
        }
        let nearby = preset.edited(&edits).map_err(refused)?;
        self.placed(kind, id, &nearby, progress, |arranger, root| {
            arranger.edits(Adjustment::MoveTo(direction), root)
        })
    }

    /// Puts `holder` as far from the player as its coordinates are from the Sun.
    fn count_from_player(&self, holder: &ValueSlot) -> Edit {
        let coords = holder.field(&Coords::FIELD);
        let from_sun = I64Vec3::from(Coords::at(&coords).position_ly());
        coords.set(coords_literal(
            self.viewpoint.position.ly.wrapping_add(from_sun),
        ))
    }
}
