//! Ready-made bodies and view centres.
//!
//! They name only bodies and textures that come with the mod or the game, so they work in any pack,
//! and only those that can be previewed without a copy of the mod.

use crate::base::schema::Preset;

pub const STAR: &[Preset] = &[
    Preset {
        name: "second-sun",
        title: "Second sun",
        summary: "An orange companion that circles your sun.",
        text: include_str!("../../../../assets/presets/star/second-sun.json"),
    },
    Preset {
        name: "blue-giant",
        title: "Blue giant",
        summary: "A far star that outshines all others at night.",
        text: include_str!("../../../../assets/presets/star/blue-giant.json"),
    },
];

pub const PLANET: &[Preset] = &[
    Preset {
        name: "ocean",
        title: "Ocean planet",
        summary: "A blue and green neighbour, on an orbit like Mars's.",
        text: include_str!("../../../../assets/presets/planet/ocean.json"),
    },
    Preset {
        name: "desert",
        title: "Desert planet",
        summary: "A rust-red world on a slow outer orbit.",
        text: include_str!("../../../../assets/presets/planet/desert.json"),
    },
];

pub const MOON: &[Preset] = &[
    Preset {
        name: "frost",
        title: "Frost moon",
        summary: "A pale second moon that goes round your world in five days.",
        text: include_str!("../../../../assets/presets/moon/frost.json"),
    },
    Preset {
        name: "ember",
        title: "Ember moon",
        summary: "A dark moon that glows, on a tilted orbit.",
        text: include_str!("../../../../assets/presets/moon/ember.json"),
    },
];

pub const NEBULA: &[Preset] = &[
    Preset {
        name: "rose",
        title: "Rose nebula",
        summary: "Pink and blue clouds round a young star.",
        text: include_str!("../../../../assets/presets/nebula/rose.json"),
    },
    Preset {
        name: "ring",
        title: "Planetary nebula",
        summary: "An orange shell with a blue heart.",
        text: include_str!("../../../../assets/presets/nebula/ring.json"),
    },
];

pub const BLACK_HOLE: &[Preset] = &[Preset {
    name: "accreting",
    title: "Black hole",
    summary: "A black square with a bright rim, in a fiery glow.",
    text: include_str!("../../../../assets/presets/black-hole/accreting.json"),
}];

pub const CONSTELLATION: &[Preset] = &[Preset {
    name: "kite",
    title: "Kite",
    summary: "Seven bright stars: a diamond and its tail.",
    text: include_str!("../../../../assets/presets/constellation/kite.json"),
}];

pub const VIEW_CENTER: &[Preset] = &[
    Preset {
        name: "earth",
        title: "Earth's sky",
        summary: "Gives a dimension the Overworld's sky, with shooting stars.",
        text: include_str!("../../../../assets/presets/view-center/earth.json"),
    },
    Preset {
        name: "void",
        title: "Endless night",
        summary: "Stars that never set, on a purple backdrop.",
        text: include_str!("../../../../assets/presets/view-center/void.json"),
    },
];
