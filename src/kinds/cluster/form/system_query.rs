//! The columns of the table of systems, and how its rows are searched and sorted.

use egui_extras::Column;

use crate::kinds::cluster::world::World;
use crate::ui::icons;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum SystemColumn {
    #[default]
    Name,
    Home,
    X,
    Y,
    Z,
    Stars,
    Planets,
    Habitable,
    Resources,
}

impl SystemColumn {
    /// Every column after the name, which all hold numbers.
    pub const NUMBERS: [Self; 8] = [
        Self::Home,
        Self::X,
        Self::Y,
        Self::Z,
        Self::Stars,
        Self::Planets,
        Self::Habitable,
        Self::Resources,
    ];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Home => icons::HOUSE,
            Self::X | Self::Y | Self::Z => self.name(),
            Self::Stars => icons::STAR,
            Self::Planets => icons::PLANET,
            Self::Habitable => icons::PLANT,
            Self::Resources => icons::DIAMOND,
        }
    }

    /// As it reads after "Sort by".
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Home => "home of player",
            Self::X => "x",
            Self::Y => "y",
            Self::Z => "z",
            Self::Stars => "stars",
            Self::Planets => "planets",
            Self::Habitable => "habitable planets",
            Self::Resources => "resources (quantity × yield)",
        }
    }

    pub fn layout(self) -> Column {
        match self {
            Self::Name => Column::remainder().clip(true),
            Self::Home => Column::exact(24.0),
            Self::X | Self::Y | Self::Z => Column::exact(34.0),
            Self::Stars | Self::Planets | Self::Habitable => Column::exact(22.0),
            Self::Resources => Column::exact(48.0),
        }
    }

    /// Of stars, planets and resources, the most are the most interesting.
    pub fn sorts_descending_first(self) -> bool {
        matches!(
            self,
            Self::Stars | Self::Planets | Self::Habitable | Self::Resources
        )
    }

    /// `None` for the name, and for the home of a system that is nobody's.
    pub fn number(self, world: &World, index: usize) -> Option<f64> {
        let system = world.system(index);
        let survey = &world.analysis.surveys[index];
        Some(match self {
            Self::Name => return None,
            Self::Home => system.home? as f64,
            Self::X => system.position.x,
            Self::Y => system.position.y,
            Self::Z => system.position.z,
            Self::Stars => system.star_count as f64,
            Self::Planets => survey.planet_total() as f64,
            Self::Habitable => survey.habitable as f64,
            Self::Resources => survey.recoverable_total() as f64,
        })
    }
}

/// Which systems the table lists, and in what order.
#[derive(Clone, Default, PartialEq)]
pub struct SystemQuery {
    pub text: String,
    pub only_cut_off: bool,
    pub sort: SystemColumn,
    pub is_descending: bool,
}

impl SystemQuery {
    /// The index of each row's system.
    pub fn rows(&self, world: &World) -> Vec<usize> {
        let wanted = self.text.trim().to_lowercase();
        let mut rows = world.by_name().to_vec();
        if self.only_cut_off {
            rows.retain(|&index| world.analysis.routes.is_cut_off(index));
        }
        if !wanted.is_empty() {
            rows.retain(|&index| {
                let system = world.system(index);
                let cluster = &world.cluster;
                let faction = cluster.lock(system).map_or("", |lock| &lock.faction);
                let texts = [
                    &system.name,
                    cluster.note(system),
                    cluster.description(system),
                    faction,
                ];
                texts
                    .iter()
                    .any(|text| text.to_lowercase().contains(&wanted))
            });
        }
        // The sort is stable, so equal numbers stay in order of name. Empty cells come last.
        let sign = if self.is_descending { -1.0 } else { 1.0 };
        let rank = |index| match self.sort.number(world, index) {
            Some(number) => sign * number,
            None => f64::INFINITY,
        };
        rows.sort_by(|&a, &b| rank(a).total_cmp(&rank(b)));
        if self.is_descending && self.sort == SystemColumn::Name {
            rows.reverse();
        }
        rows
    }
}
