//! Working on the body itself: picking and dragging landforms, and placing them by a click.

use egui::{Align2, CursorIcon, Key, Modifiers, Ui};
use glam::{Vec2, Vec3};

use super::handles::{HandleId, HandlePart};
use super::projection::BodyProjection;
use super::{add, change, icon_of, remove, select, selected};
use crate::base::scene::Camera;
use crate::base::scene::drawing::{Pen, Rgba, Shape};
use crate::formats::celestia::landforms::{Landform, LandformKind};
use crate::formats::celestia::{Asteroid, ShapeRecipe};
use crate::kinds::EditorContext;
use crate::kinds::celestia::measured_mesh::MeshPlacement;
use crate::kinds::controls::switch_ui;
use crate::ui::theme::DARK;
use crate::ui::{Handle, Handles, View, icons};

/// More handles would hide the body. The rest get theirs when they are selected in the list.
const MOST_HANDLES: usize = 200;
const LOBE_RING_RADIUS: f32 = 10.0;
const SHADOW: Rgba = [0, 0, 0, 150];
const PLAIN: Rgba = [255, 255, 255, 230];

const TOOLS: [(LandformKind, &str, &str); 2] = [
    (
        LandformKind::Crater,
        "Place craters",
        "Place craters: click on the body. Escape stops",
    ),
    (
        LandformKind::Boulder,
        "Place boulders",
        "Place boulders: click on the body. Escape stops",
    ),
];

#[derive(Default)]
pub struct Sculptor {
    /// Whether handles show even while the pointer is elsewhere.
    pub shows_handles: bool,
    handles: Handles<HandleId>,
    /// What a click on the body puts there.
    tool: Option<LandformKind>,
    /// The view shows what Celestia would make of the file, without its notes.
    is_bare: bool,
    /// Where the body stood when the present drag began.
    held: Option<MeshPlacement>,
    /// The direction from the body to the camera.
    side: Vec3,
    /// A landform was picked or placed on the body, and the list has yet to scroll to it.
    has_pick: bool,
}

impl Sculptor {
    /// The shape that the view is to show.
    pub fn recipe(&self, asteroid: &Asteroid) -> ShapeRecipe {
        if self.is_bare {
            asteroid.bare().recipe()
        } else {
            asteroid.recipe()
        }
    }

    /// Celestia centres and scales a body by its extents. During a drag that would pull the body
    /// from under the pointer, so it waits until the release.
    pub fn held_placement(&self) -> Option<MeshPlacement> {
        self.held
    }

    pub(super) fn side(&self) -> Vec3 {
        self.side.normalize_or(Vec3::Z)
    }

    pub(super) fn show_landforms(&mut self) {
        self.is_bare = false;
        self.has_pick = true;
    }

    pub fn is_bare(&self) -> bool {
        self.is_bare
    }

    pub fn has_pick(&self) -> bool {
        self.has_pick
    }

    pub(super) fn take_pick(&mut self) -> bool {
        std::mem::take(&mut self.has_pick)
    }

    /// Call after the view is shown. `placement` is that of the mesh in it.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        camera: Camera,
        placement: MeshPlacement,
        asteroid: &Asteroid,
        cx: &mut EditorContext,
    ) {
        self.side = -camera.forward();
        let recipe = asteroid.recipe();
        let has_even_mesh = recipe.even_triangles().is_some();
        self.is_bare &= has_even_mesh;

        let is_attended = self.shows_handles
            || view.response.contains_pointer()
            || view.response.has_focus()
            || self.handles.held().is_some();
        let is_editable = !self.is_bare && !cx.is_comparing && recipe.has_terrain();
        let mut has_moved = false;
        if is_attended && is_editable {
            let projection = BodyProjection::new(&recipe, placement, camera, view.size());
            has_moved = self.handles_ui(ui, view, &projection, asteroid, cx);
        }
        if is_editable {
            self.keys_ui(ui, view, asteroid, cx);
        }
        // A click that only selects leaves the mesh alone.
        if self.handles.held().is_none() {
            self.held = None;
        } else if has_moved {
            self.held.get_or_insert(placement);
        }

        view.panel(ui, Align2::LEFT_CENTER, |ui| {
            self.tools_ui(ui, has_even_mesh)
        });
        if self.is_bare {
            let caption = "The bare file, as Celestia would draw it without the notes";
            view.panel(ui, Align2::CENTER_BOTTOM, |ui| ui.label(caption));
        }
    }

    fn tools_ui(&mut self, ui: &mut Ui, has_even_mesh: bool) {
        for (kind, name, tip) in TOOLS {
            let mut is_on = self.tool == Some(kind);
            switch_ui(ui, &mut is_on, icon_of(kind), name, tip);
            if is_on && self.tool != Some(kind) {
                self.tool = Some(kind);
                self.is_bare = false;
            } else if !is_on && self.tool == Some(kind) {
                self.tool = None;
            }
        }

        ui.add_enabled_ui(has_even_mesh, |ui| {
            let tip = "Bare file: what Celestia would make of it, without the landforms";
            switch_ui(ui, &mut self.is_bare, icons::EYE_SLASH, "Bare file", tip);
        });
        if self.is_bare {
            self.tool = None;
        }
    }

    fn keys_ui(&mut self, ui: &Ui, view: &View, asteroid: &Asteroid, cx: &mut EditorContext) {
        if self.tool.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.tool = None;
        }
        if view.response.has_focus()
            && let Some(index) = selected(asteroid, cx)
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Delete))
        {
            remove(index, asteroid, cx);
        }
    }

    /// Returns whether a handle was moved.
    fn handles_ui(
        &mut self,
        ui: &Ui,
        view: &View,
        projection: &BodyProjection,
        asteroid: &Asteroid,
        cx: &mut EditorContext,
    ) -> bool {
        let chosen = selected(asteroid, cx);
        let in_sight = handles_in_sight(projection, &asteroid.landforms, chosen);
        let nudged = in_sight
            .iter()
            .find(|(handle, _)| Some(handle.landform) == chosen);
        let handles = in_sight.iter().map(|&(handle, at)| Handle::new(handle, at));
        let response = self
            .handles
            .interact(ui, view, handles, nudged.map(|(handle, _)| handle));

        if let Some(handle) = response.pressed {
            select(Some(handle.landform), cx);
            self.has_pick = true;
        }
        if let Some(drag) = &response.moved
            && let Some(old) = asteroid.landforms.get(drag.id.landform)
            && let Some(new) = projection.dragged(old, drag)
        {
            let verb = match drag.id.part {
                HandlePart::Centre => "Move",
                HandlePart::Edge | HandlePart::Axis(_) => "Resize",
            };
            let name = format!("{verb} {}", old.kind().noun());
            change(name, drag.id.landform, &new, asteroid, cx);
        }

        let hovered = response.hovered;
        let outlined = [chosen, hovered.map(|handle| handle.landform)];
        for index in outlined.into_iter().flatten() {
            if let Some(landform) = asteroid.landforms.get(index) {
                view.mark(ui, &outline_marks(projection, landform));
            }
        }
        view.mark(
            ui,
            &handle_marks(&in_sight, &asteroid.landforms, chosen, hovered),
        );

        if hovered.is_none() {
            self.click_ui(ui, view, projection, asteroid, cx);
        }
        response.moved.is_some()
    }

    /// With a tool, shows what a click would add, and adds it. Without one, a click deselects.
    fn click_ui(
        &mut self,
        ui: &Ui,
        view: &View,
        projection: &BodyProjection,
        asteroid: &Asteroid,
        cx: &mut EditorContext,
    ) {
        let Some(kind) = self.tool else {
            if view.response.clicked_by(egui::PointerButton::Primary) {
                select(None, cx);
            }
            return;
        };
        let Some(ground) = view.pointer().and_then(|at| projection.ground_under(at)) else {
            return;
        };

        // The selected one is the pattern, so that a size which was chosen once holds for the next.
        let chosen = selected(asteroid, cx).map(|index| asteroid.landforms[index]);
        let pattern = chosen.filter(|landform| landform.kind() == kind);
        let pattern = pattern.unwrap_or_else(|| kind.with_values(Vec::new()));
        let landform = pattern.moved_to(projection.shape.ground.site_nearest(ground.position));

        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        view.mark(ui, &outline_marks(projection, &landform));
        if view.response.clicked() {
            add(
                &landform.with_unused_seed(&asteroid.landforms),
                asteroid,
                cx,
            );
            self.has_pick = true;
        }
    }
}

/// Every handle in sight. Of those of the chosen landform, the one that moves it comes first.
fn handles_in_sight(
    projection: &BodyProjection,
    landforms: &[Landform],
    chosen: Option<usize>,
) -> Vec<(HandleId, Vec2)> {
    let mut in_sight = Vec::new();
    for (index, landform) in landforms.iter().enumerate() {
        let mut parts = Vec::new();
        if index < MOST_HANDLES || chosen == Some(index) {
            parts.extend(projection.main_handle(landform));
        }
        if chosen == Some(index) {
            parts.extend(projection.size_handles(landform));
        }
        for (part, at) in parts {
            let handle = HandleId {
                landform: index,
                part,
            };
            in_sight.push((handle, at));
        }
    }
    in_sight
}

/// A handle that moves is round, and one that resizes is square. A lobe's has a ring round it, since
/// it lies within the body.
fn handle_marks(
    in_sight: &[(HandleId, Vec2)],
    landforms: &[Landform],
    chosen: Option<usize>,
    hovered: Option<HandleId>,
) -> Vec<Shape> {
    let mut marks = Vec::new();
    for &(handle, at) in in_sight {
        let is_chosen = chosen == Some(handle.landform);
        let colour = if is_chosen {
            DARK.accent.to_array()
        } else {
            PLAIN
        };
        let radius = if hovered == Some(handle) {
            6.0
        } else if is_chosen {
            4.5
        } else {
            3.0
        };

        if handle.part == HandlePart::Centre
            && landforms[handle.landform].kind() == LandformKind::Lobe
        {
            marks.push(Shape::ring(at, LOBE_RING_RADIUS, Pen::new(3.0, SHADOW)));
            marks.push(Shape::ring(at, LOBE_RING_RADIUS, Pen::new(1.5, colour)));
        }
        for (radius, colour) in [(radius + 1.5, SHADOW), (radius, colour)] {
            marks.push(match handle.part {
                HandlePart::Centre => Shape::disc(at, radius, colour),
                _ => Shape::rectangle(at - radius, Vec2::splat(2.0 * radius), colour),
            });
        }
    }
    marks
}

/// Each line is edged with a dark one, so that it shows on sunlit rock too.
fn outline_marks(projection: &BodyProjection, landform: &Landform) -> Vec<Shape> {
    let mut marks = Vec::new();
    for line in projection.outline(landform) {
        marks.push(Shape::Curve(line.clone(), Pen::new(3.0, SHADOW)));
        marks.push(Shape::Curve(line, Pen::new(1.5, DARK.accent.to_array())));
    }
    marks
}
