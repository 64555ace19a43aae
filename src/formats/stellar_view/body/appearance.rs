//! The pictures of a body, and the distances at which they are drawn.

use super::Distance;
use crate::base::schema::{Field, Object, Record, record};
use crate::base::syntax::{Diagnostic, Edit, Pointer};
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::colour::Rgba;
use crate::formats::stellar_view::reference::IdTarget;

record! {
    /// The keys of every body that is drawn as pictures, rather than as points.
    pub struct Appearance as "pictured body" {
        texture_layers: Vec<TextureLayer> = Field::required("texture_layers", "Layers")
            .example(Vec::new as fn() -> _)
            .help("The body's pictures. Each is drawn over the one before."),
        /// The default depends on the kind of body; see `BodyKind::default_fade`.
        fade_out_handler: Option<FadeOut> = Field::optional("fade_out_handler", "Range")
            .help("From how far the body and its children are drawn. The default depends on its kind."),
    }
}

record! {
    pub struct TextureLayer as "layer" {
        texture: Id = Field::required("texture", "Texture")
            .refers_to(&IdTarget::Texture)
            .example("stellarview:textures/environment/dust_cloud.png")
            .help("The picture, with its whole path: `namespace:textures/….png`."),
        rgba: Rgba = Field::required("rgba", "Tint").help("What the picture is multiplied by."),
        blend: bool = Field::required("blend", "Add as light")
            .example(true)
            .help("On, the picture adds light and black is clear. Off, it paints over what is behind."),
        size: f64 = Field::required("size", "Size")
            .slider(1e3, 1e12)
            .logarithmic()
            .example(4e6)
            .help("100 times the picture's half-width in km. Divided by the distance in km, it gives the size on screen."),
        min_size: f64 = Field::defaulted("min_size", "Smallest on screen", 0.05)
            .range(0.0, f64::MAX)
            .slider(0.01, 100.0)
            .logarithmic()
            .example(5.0)
            .help("A layer that would be smaller vanishes, or is held at this size. Size 1 is about 1.15° across."),
        clamp_at_min_size: bool = Field::defaulted("clamp_at_min_size", "Hold at smallest", false)
            .example(true)
            .help("From afar the layer keeps its smallest size, instead of vanishing."),
        /// The game's default is the largest finite number.
        max_size: Option<f64> = Field::optional("max_size", "Largest on screen")
            .range(0.0, f64::MAX)
            .slider(0.01, 200.0)
            .logarithmic()
            .example(50.0)
            .help("A layer that would be larger vanishes, or is held at this size."),
        clamp_at_max_size: bool = Field::defaulted("clamp_at_max_size", "Hold at largest", false)
            .help("From close by the layer keeps its largest size, instead of vanishing."),
        rotation: f64 = Field::required("rotation", "Turn")
            .unit("°")
            .slider(-180.0, 180.0)
            .example(90.0)
            .help("At 90° the picture's top points to the pole of the body that the player stands on."),
        uv: Uv = Field::optional("uv", "Part of the texture")
            .help("Which part of the picture is used, and whether it has phases."),
    }
}

impl TextureLayer {
    /// Its size on screen from this distance, before any dimming. It is 0 if it is not drawn.
    pub fn size_at(&self, distance_km: f64) -> f64 {
        let size = self.size / distance_km;
        let max_size = self.max_size.unwrap_or(f64::MAX);
        if size < self.min_size {
            if self.clamp_at_min_size {
                self.min_size
            } else {
                0.0
            }
        } else if size > max_size {
            if self.clamp_at_max_size {
                max_size
            } else {
                0.0
            }
        } else {
            size
        }
    }

    /// A meteor's `size` is its size on screen.
    pub fn for_meteor() -> Self {
        Self {
            size: 1.0,
            min_size: 0.05,
            clamp_at_min_size: false,
            ..Self::example()
        }
    }
}

const fn edge(key: &'static str, label: &'static str, default: f32) -> Field<f32> {
    Field::defaulted(key, label, default)
        .slider(0.0, 1.0)
        .help("From 0 at the picture's top left to 1 at its bottom right. Beyond those it repeats.")
}

record! {
    #[derive(Copy)]
    pub struct Uv as "part of a texture" {
        u_start: f32 = edge("u_start", "Left edge", 0.0),
        v_start: f32 = edge("v_start", "Top edge", 0.0),
        u_end: f32 = edge("u_end", "Right edge", 1.0),
        v_end: f32 = edge("v_end", "Bottom edge", 1.0),
        flip_uv: bool = Field::defaulted("flip_uv", "Flip", false)
            .help("Swaps left and right. Without it a body's picture is seen mirrored."),
        phase_handler: Option<PhaseHandler> = Field::optional("phase_handler", "Phases")
            .help("Takes the texture for a grid of pictures, and shows them in turn."),
    }
    check = check_edges;
}

fn check_edges(uv: &mut Uv, object: &mut Object) {
    report_old_edges(object);

    let fields = Uv::FIELDS;
    let whole = Uv::example();
    for (field, edge, usual) in [
        (fields.u_start, &mut uv.u_start, whole.u_start),
        (fields.v_start, &mut uv.v_start, whole.v_start),
        (fields.u_end, &mut uv.u_end, whole.u_end),
        (fields.v_end, &mut uv.v_end, whole.v_end),
    ] {
        if !edge.is_finite() {
            *edge = usual;
            let message = format!(
                "`{}` is too large to be finite, so the game may draw anything. It is shown here \
                 as {usual}",
                field.key
            );
            let warning = Diagnostic::warning(object.head_of(&field), message);
            object.problems.push(warning);
        }
    }
}

/// The mod's own skybox for the End still has these keys, so they are only hints.
fn report_old_edges(object: &mut Object) {
    let fields = Uv::FIELDS;
    let renamed = [
        ("x_start", fields.u_start.key),
        ("y_start", fields.v_start.key),
        ("x_end", fields.u_end.key),
        ("y_end", fields.v_end.key),
    ];
    for (old, new) in renamed {
        if object.get(old).is_some()
            && let Some(member) = object.node.member(old)
        {
            let message =
                format!("`{old}` is ignored since Stellar View 0.5, which calls it `{new}`");
            let hint = Diagnostic::hint(member.key.span(), message);
            object.problems.push(match object.node.member(new) {
                None => hint.fix(format!("Rename to {new}"), [Edit::rename(member, new)]),
                Some(_) => hint.fix("Remove it", [Edit::Remove(member.value.pointer())]),
            });
        }
    }
}

record! {
    #[derive(Copy)]
    pub struct PhaseHandler as "sheet of phases" {
        ticks_per_phase: i32 = Field::required("ticks_per_phase", "Each lasts")
            .unit("ticks")
            .range(1, i32::MAX)
            .slider(20.0, 240_000.0)
            .logarithmic()
            .example(24_000)
            .help("Phases follow the clock alone, wherever the sun is. A day is 24,000 ticks."),
        phase_tick_offset: i32 = Field::defaulted("phase_tick_offset", "Head start", 0)
            .unit("ticks")
            .slider(0.0, 192_000.0)
            .help("Added to the clock, so that the first night has another phase."),
        columns: i32 = Field::required("columns", "Columns")
            .slider(1.0, 16.0)
            .example(4)
            .help("How many pictures lie side by side in the texture."),
        rows: i32 = Field::required("rows", "Rows")
            .slider(1.0, 16.0)
            .example(2)
            .help("How many pictures lie above one another in the texture."),
    }
}

record! {
    /// Its examples are a star's defaults, so that adding a missing key hides nothing.
    #[derive(Copy)]
    pub struct FadeOut as "range" {
        fade_out_start_distance: Distance = Field::required("fade_out_start_distance", "Fade starts")
            .example((|| Distance::of_ly(5_000_000)) as fn() -> _)
            .help("Nearer than this, the body is whole. Here it vanishes, and then brightens again with distance."),
        fade_out_end_distance: Distance = Field::required("fade_out_end_distance", "Fade ends")
            .example((|| Distance::of_ly(10_000_000)) as fn() -> _)
            .help("From this distance on, the body is not drawn."),
        max_child_render_distance: Distance = Field::required("max_child_render_distance", "Children to")
            .example((|| Distance::of_km(1e11)) as fn() -> _)
            .help("From this distance on, none of the body's children is drawn."),
    }
}

impl FadeOut {
    /// The edit that gives a body this range.
    pub fn edit(self) -> Edit {
        let key = Appearance::FIELDS.fade_out_handler.key;
        Edit::set(Pointer::root().key(key), self.literal())
    }
}
