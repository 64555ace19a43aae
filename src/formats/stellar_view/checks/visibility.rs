//! Bodies that no dimension of the open packs can ever see.
//!
//! Only what holds at every moment is reported, from the least distance that the orbits allow.

use crate::base::schema::{Record, ValueSlot};
use crate::base::syntax::{Change, Command, Diagnostic, Edit, Fix, Node, Pointer, Problems};
use crate::base::text::counted;
use crate::formats::resource_pack::ids::{Category, Id};
use crate::formats::stellar_view::body::{
    Appearance, BodyKind, Coords, Distance, FadeOut, KmRange, OrbitInfo, PlanetFile, TextureLayer,
};
use crate::formats::stellar_view::reference::parent_node;
use crate::formats::stellar_view::sky::{is_in_range, spelt_distance};
use crate::formats::stellar_view::universe::{Lineage, Relative, Universe, Viewpoint, Viewpoints};

/// No more viewpoints than this are tried for one body, so that the time to check a pack does not
/// grow with the product of its bodies and its dimensions.
const MOST_VIEWPOINTS: usize = 256;

/// What keeps a body from being drawn, whatever its layers.
#[derive(Clone, Copy)]
enum Obstacle<'a> {
    /// Its topmost ancestor lies in a region that is not drawn.
    Region,
    /// This ancestor, at this distance, draws none of its children.
    AncestorsRange(&'a Relative, KmRange),
    OwnRange,
}

/// A body as one viewpoint sees it.
struct Sighting<'a> {
    dimension: &'a Id,
    distance: KmRange,
    obstacle: Option<Obstacle<'a>>,
}

impl<'a> Sighting<'a> {
    fn of(lineage: &'a Lineage, viewpoint: &'a Viewpoint) -> Self {
        let distance = lineage.distance(0, &viewpoint.lineage);
        Self {
            dimension: &viewpoint.dimension,
            distance,
            obstacle: obstacle(lineage, &viewpoint.lineage, distance),
        }
    }

    /// The nearest that the body comes, and to where.
    fn nearest_approach(&self) -> String {
        format!(
            "it comes no nearer than {} to `{}`",
            spelt_distance(self.distance.least),
            self.dimension
        )
    }
}

fn obstacle<'a>(
    lineage: &'a Lineage,
    observer: &Lineage,
    distance: KmRange,
) -> Option<Obstacle<'a>> {
    let root = lineage.root();
    let is_own_family = root.id.is_some() && root.id == observer.root().id;
    if !is_own_family && !is_in_range(root.centre_ly, observer.first().centre_ly) {
        return Some(Obstacle::Region);
    }
    for (index, ancestor) in lineage.members.iter().enumerate().skip(1).rev() {
        if let Some(fade) = ancestor.body.fade {
            let distance = lineage.distance(index, observer);
            if distance.least >= fade.max_child_render_distance.total_km() {
                return Some(Obstacle::AncestorsRange(ancestor, distance));
            }
        }
    }
    let fade = lineage.first().body.fade?;
    (distance.least >= fade.fade_out_end_distance.total_km()).then_some(Obstacle::OwnRange)
}

/// For the first of `lineage`, whose file is at `root`.
pub fn report_visibility(
    root: Node,
    lineage: &Lineage,
    universe: &Universe,
    problems: &mut Problems,
) {
    let own = lineage.first();
    let is_loaded_as_body = matches!(universe.own, None | Some((Category::Body, _)));
    if lineage.is_cut_short() {
        problems.push(not_checked(root, "it has too long a line of ancestors"));
    }
    if !lineage.is_whole || !is_loaded_as_body {
        return;
    }
    let viewpoints = universe.viewpoints();
    if own.body.kind == BodyKind::BlackHole
        && report_hidden_lens(root, lineage, &viewpoints, universe, problems)
    {
        return;
    }
    // A body that is there to be stood on, or to hold others, need not be seen.
    let has_nothing_to_show = own.body.layers.is_empty() && !own.body.kind.is_drawn_as_points();
    if has_nothing_to_show || universe.is_view_body() {
        return;
    }

    let Some(best) = best_sighting(lineage, &viewpoints) else {
        if viewpoints.count() > MOST_VIEWPOINTS {
            let cause = format!("the packs' dimensions stand on over {MOST_VIEWPOINTS} bodies");
            problems.push(not_checked(root, &cause));
        }
        return;
    };
    match best.obstacle {
        Some(Obstacle::Region) => {
            let message = format!(
                "This is too far to be drawn from any view centre of the open packs: the game stops at about 16 million ly, and {}",
                best.nearest_approach()
            );
            let coords = root.get(Coords::FIELD.key).unwrap_or(root);
            problems.push(Diagnostic::hint(coords.head(), message));
        }
        // A view centre whose place is not known may be the one that sees it.
        _ if viewpoints.has_unknown => {}
        Some(Obstacle::AncestorsRange(ancestor, distance)) => {
            let effect = match own.body.kind {
                BodyKind::StarField => "No view centre sees this field's stars, but only its dust",
                _ => "No view centre of the open packs sees this",
            };
            let warning = beyond_ancestor(root, effect, ancestor, distance, best.dimension);
            problems.push(with_wider_range(warning, ancestor, distance, universe));
        }
        Some(Obstacle::OwnRange) => report_own_range(root, own, &best, problems),
        // The points of a field surround a player who stands at its centre.
        None if best.distance.most == 0.0 && !own.body.kind.is_drawn_as_points() => {
            report_no_distance(root, own, best.dimension, problems)
        }
        None => report_small_layers(root, own, &best, problems),
    }
}

fn not_checked(root: Node, cause: &str) -> Diagnostic {
    let message = format!("Whether this can be seen is not checked, since {cause}");
    Diagnostic::hint(root.head(), message)
}

/// The nearest that nothing obstructs, or else the nearest. The search ends at the first from which
/// every layer is large enough. `None` if it is given up, since a viewpoint not tried may see it.
fn best_sighting<'a>(lineage: &'a Lineage, viewpoints: &'a Viewpoints) -> Option<Sighting<'a>> {
    let own = lineage.first();
    let near_enough_km = own
        .body
        .layers
        .iter()
        .filter_map(vanishing_km)
        .fold(f64::INFINITY, f64::min);
    let rank = |sighting: &Sighting| (sighting.obstacle.is_some(), sighting.distance.least);

    let mut best: Option<Sighting> = None;
    for (tried, viewpoint) in viewpoints.starting_at(own.centre_ly).enumerate() {
        if tried == MOST_VIEWPOINTS {
            return None;
        }
        let sighting = Sighting::of(lineage, viewpoint);
        if sighting.obstacle.is_none() && sighting.distance.least <= near_enough_km {
            return Some(sighting);
        }
        if best
            .as_ref()
            .is_none_or(|best| rank(&sighting) < rank(best))
        {
            best = Some(sighting);
        }
    }
    best
}

/// The distance beyond which the layer is too small to be drawn, if there is one.
fn vanishing_km(layer: &TextureLayer) -> Option<f64> {
    let can_vanish = !layer.clamp_at_min_size && layer.size >= 0.0 && layer.min_size > 0.0;
    can_vanish.then(|| layer.size / layer.min_size)
}

/// All such layers share one message. An author who gave `min_size` knows of the limit, and may
/// mean the body for a dimension of another pack, so then it is only a hint.
fn report_small_layers(root: Node, own: &Relative, best: &Sighting, problems: &mut Problems) {
    let fields = TextureLayer::FIELDS;
    let list = root.get(Appearance::FIELDS.texture_layers.key);
    let rows = list.into_iter().flat_map(Node::items);
    let mut too_small = Vec::new();
    for (row, layer) in rows.zip(&own.body.layers) {
        if let Some(limit_km) = vanishing_km(layer)
            && best.distance.least > limit_km
        {
            too_small.push((row, limit_km));
        }
    }
    let Some((&(first, limit_km), others)) = too_small.split_first() else {
        return;
    };

    let mut message = format!(
        "This layer is never drawn: beyond {} it is smaller than `min_size`, and {}",
        spelt_distance(limit_km),
        best.nearest_approach()
    );
    if !others.is_empty() {
        message += &format!(
            ". The same goes for {}",
            counted(others.len(), "other layer")
        );
    }
    let span = first.get(fields.size.key).unwrap_or(first).head();
    let problem = match first.get(fields.min_size.key) {
        Some(_) => Diagnostic::hint(span, message),
        None => Diagnostic::warning(span, message),
    };
    let clamps = too_small.iter().map(|&(row, _)| {
        ValueSlot::of(row)
            .field(&fields.clamp_at_min_size)
            .set(true)
    });
    problems.push(problem.fix("Hold it at its smallest size", clamps));
}

fn report_own_range(root: Node, own: &Relative, best: &Sighting, problems: &mut Problems) {
    let Some(fade) = own.body.fade else {
        return;
    };
    let message = format!(
        "No view centre of the open packs sees this: it is drawn only within {}, and {}",
        spelt_distance(fade.fade_out_end_distance.total_km()),
        best.nearest_approach()
    );
    let wider = FadeOut {
        fade_out_start_distance: Distance::round_above(best.distance.most),
        fade_out_end_distance: Distance::round_above(best.distance.most),
        ..fade
    };
    let node = root
        .get(Appearance::FIELDS.fade_out_handler.key)
        .or(root.get(Coords::FIELD.key));
    let warning = Diagnostic::warning(node.unwrap_or(root).head(), message);
    problems.push(warning.fix("Widen its range", [wider.edit()]));
}

fn report_no_distance(root: Node, own: &Relative, dimension: &Id, problems: &mut Problems) {
    let message = format!(
        "This body is exactly where the player of `{dimension}` stands, so it vanishes, or hangs at the pole if it is held at its largest size"
    );
    let coords = root.get(Coords::FIELD.key).unwrap_or(root);
    let mut warning = Diagnostic::warning(coords.head(), message);
    // For a sun, it is the player's planet that lacks the orbit.
    if matches!(own.body.kind, BodyKind::Moon | BodyKind::Planet) {
        let orbit = Pointer::root().key(PlanetFile::FIELDS.orbit_info.key);
        warning = warning.fix(
            "Give it an orbit",
            [Edit::set(orbit, OrbitInfo::example().literal())],
        );
    }
    problems.push(warning);
}

/// A black hole that the game never visits counts as being at no distance at all. Returns whether
/// any viewpoint suffers from that.
fn report_hidden_lens(
    root: Node,
    lineage: &Lineage,
    viewpoints: &Viewpoints,
    universe: &Universe,
    problems: &mut Problems,
) -> bool {
    let nearby = viewpoints.starting_at(lineage.first().centre_ly);
    for viewpoint in nearby.take(MOST_VIEWPOINTS) {
        if let Some(Obstacle::AncestorsRange(ancestor, distance)) =
            Sighting::of(lineage, viewpoint).obstacle
        {
            let effect =
                "This black hole is hidden, and then lenses the whole sky at full strength";
            let warning = beyond_ancestor(root, effect, ancestor, distance, &viewpoint.dimension);
            problems.push(with_wider_range(warning, ancestor, distance, universe));
            return true;
        }
    }
    false
}

fn beyond_ancestor(
    root: Node,
    effect: &str,
    ancestor: &Relative,
    distance: KmRange,
    dimension: &Id,
) -> Diagnostic {
    let name = ancestor.id.as_ref().map(Id::to_string).unwrap_or_default();
    let range_km = ancestor
        .body
        .fade
        .map_or(0.0, |fade| fade.max_child_render_distance.total_km());
    let message = format!(
        "{effect}: `{name}` shows its children only within {}, and lies {} from `{dimension}`",
        spelt_distance(range_km),
        spelt_distance(distance.least)
    );
    Diagnostic::warning(parent_node(root).unwrap_or(root).span(), message)
}

/// Adds the fix that edits the ancestor, if that lies in the document's own pack.
fn with_wider_range(
    warning: Diagnostic,
    ancestor: &Relative,
    distance: KmRange,
    universe: &Universe,
) -> Diagnostic {
    let packs = &universe.links.packs;
    if let Some(id) = &ancestor.id
        && let Some(fade) = ancestor.body.fade
        && let Some(path) = packs.find(Category::Body, id)
        && packs.is_in_own_pack(path)
    {
        let wider = FadeOut {
            max_child_render_distance: Distance::round_above(distance.most),
            ..fade
        };
        let change = Change::EditFile {
            path: path.to_owned(),
            edits: vec![wider.edit()],
        };
        return warning.with(Fix::Command(Command::new(
            format!("Widen the range of {id}"),
            vec![change],
        )));
    }
    warning
}
