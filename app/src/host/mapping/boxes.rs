//! `r_showbboxes`: a box round every entity, and arrows to and from the one under the crosshair.

use glam::Vec3;
use temblor_scene::{Axes, Line, Stroke, View};
use temblor_server::{Edict, Marker, MarkerKind, Server};

const FOCUS: Stroke = bold([255, 255, 255]);
const TARGET: Stroke = bold([80, 255, 80]);
const TARGETER: Stroke = bold([255, 220, 60]);

const fn bold([red, green, blue]: [u8; 3]) -> Stroke {
    Stroke { width: 3.0, color: [red, green, blue, 255], hidden_color: [red, green, blue, 170] }
}

fn stroke_of(kind: MarkerKind) -> Stroke {
    let [red, green, blue] = match kind {
        MarkerKind::Living => [255, 60, 60],
        MarkerKind::Brush => [110, 130, 255],
        MarkerKind::Shown => [60, 220, 220],
        MarkerKind::Trigger => [255, 150, 40],
        MarkerKind::Other => [220, 90, 220],
    };
    Stroke { width: 1.5, color: [red, green, blue, 230], hidden_color: [red, green, blue, 60] }
}

/// Adds the lines, for all entities or `only_visible` ones, and returns the entity under the crosshair.
pub fn draw(
    server: &Server,
    player: Edict,
    view: View,
    only_visible: bool,
    lines: &mut Vec<Line>,
) -> Option<Edict> {
    let mut markers = server.markers(only_visible.then_some(view.origin));
    markers.retain(|marker| marker.edict != player);
    lines.extend(markers.iter().flat_map(|marker| stroke_of(marker.kind).edges(marker.mins, marker.maxs)));

    let forward = Axes::new(view.angles).forward;
    let hits = markers.iter().filter_map(|marker| Some((distance_to(marker, view.origin, forward)?, marker)));
    let (_, focus) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let middle = |marker: &Marker| marker.mins.midpoint(marker.maxs);
    let [targets, targeters] = server.links(focus.edict);
    for other in &targets {
        lines.extend(TARGET.arrow(middle(focus), middle(other)).chain(TARGET.edges(other.mins, other.maxs)));
    }
    for other in &targeters {
        lines.extend(
            TARGETER.arrow(middle(other), middle(focus)).chain(TARGETER.edges(other.mins, other.maxs)),
        );
    }
    lines.extend(FOCUS.edges(focus.mins, focus.maxs));
    Some(focus.edict)
}

/// How far along a ray it enters the box. One that starts inside never does.
fn distance_to(marker: &Marker, start: Vec3, way: Vec3) -> Option<f32> {
    let [low, high] = [marker.mins, marker.maxs].map(|corner| (corner - start) / way);
    let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
    (enters > 0.0 && enters <= leaves).then_some(enters)
}
