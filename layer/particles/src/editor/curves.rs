//! Curves and gradients, whose keys are dragged.

use temblor_shell::egui::{self, Color32, Pos2, Rangef, Rect, Response, Sense, Stroke, Ui, pos2, vec2};

use super::colors::{painted, swatch};
use super::widgets::{dragged_to, grabbed_at};
use crate::effect::field::Limits;
use crate::effect::read::MOST_KEYS;
use crate::{Curve, Gradient};

const HELP: &str = "Drag a key to move it. Click elsewhere to add one, and right-click one to remove it.";
/// How near the pointer must be to a key, in points.
const REACH: f32 = 9.0;

pub fn curve(ui: &mut Ui, curve: &mut Curve, limits: Limits) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::click_and_drag());
    let plot = area.shrink(6.0);
    // The scale stays as it is during a drag, or the key would run from the pointer.
    let fitting =
        (curve.keys.iter().fold(1.0, |most, key| key.1.max(most)) + 0.5).ceil().min(limits.legal[1]);
    let is_dragged = dragged_to(&response).is_some();
    let top = ui.data_mut(|data| {
        let top = data.get_temp_mut_or(response.id.with("top"), fitting);
        *top = if is_dragged { *top } else { fitting };
        *top
    });
    let place = |&(time, value): &(f32, f32)| plot.lerp_inside(vec2(time, 1.0 - value / top));
    let value = |y: f32| {
        (((plot.bottom() - y) / plot.height() * top).clamp(0.0, limits.legal[1]) * 100.0).round() / 100.0
    };
    let distance = |key: &(f32, f32), pointer: Pos2| place(key).distance(pointer);
    let chosen =
        edit_keys(ui, &response, &mut curve.keys, plot.x_range(), distance, |pointer, _| value(pointer.y));

    let (painter, visuals) = (ui.painter_at(area), ui.visuals());
    painter.rect_filled(area, 3.0, visuals.extreme_bg_color);
    painter.hline(plot.x_range(), place(&(0.0, 1.0)).y, visuals.widgets.noninteractive.bg_stroke);
    let ends = [0.0, 1.0].map(|time| (time, curve.at(time)));
    let points = [ends[0]].iter().chain(&curve.keys).chain(&[ends[1]]).map(place).collect();
    painter.line(points, Stroke::new(1.5, visuals.hyperlink_color));
    for key in &curve.keys {
        painter.circle_filled(place(key), 3.5, visuals.strong_text_color());
    }
    let (time, value) = curve.keys[chosen];
    let note = if response.dragged() { format!("{value} at {:.0}%", time * 100.0) } else { top.to_string() };
    let font = egui::FontId::proportional(10.0);
    painter.text(
        area.right_top() + vec2(-12.0, 2.0),
        egui::Align2::RIGHT_TOP,
        note,
        font,
        visuals.weak_text_color(),
    );
    response.on_hover_text(HELP);
}

pub fn gradient(ui: &mut Ui, gradient: &mut Gradient) {
    let width = ui.available_width() - ui.spacing().interact_size.x - ui.spacing().item_spacing.x;
    let (area, response) = ui.allocate_exact_size(vec2(width.max(30.0), 28.0), Sense::click_and_drag());
    let band = Rect::from_min_max(area.min + vec2(6.0, 0.0), area.max - vec2(6.0, 8.0));
    let (x, before) = (|time: f32| egui::lerp(band.x_range(), time), gradient.clone());
    let distance = |key: &(f32, _), pointer: Pos2| (x(key.0) - pointer.x).abs();
    let chosen = edit_keys(ui, &response, &mut gradient.keys, band.x_range(), distance, |pointer, old| {
        old.unwrap_or_else(|| before.at((pointer.x - band.left()) / band.width()))
    });

    let mut mesh = egui::Mesh::default();
    let ends = [0.0, 1.0].map(|time| (time, gradient.at(time)));
    for (stop, &(time, color)) in (0..).zip([ends[0]].iter().chain(&gradient.keys).chain(&[ends[1]])) {
        mesh.colored_vertex(pos2(x(time), band.top()), painted(color));
        mesh.colored_vertex(pos2(x(time), band.bottom()), painted(color));
        if stop > 0 {
            mesh.add_triangle(2 * stop - 2, 2 * stop - 1, 2 * stop);
            mesh.add_triangle(2 * stop - 1, 2 * stop, 2 * stop + 1);
        }
    }
    ui.painter().add(mesh);
    for (index, &(time, color)) in gradient.keys.iter().enumerate() {
        let rim =
            if index == chosen { Stroke::new(2.0, Color32::WHITE) } else { Stroke::new(1.0, Color32::GRAY) };
        ui.painter().circle(pos2(x(time), band.bottom() + 1.0), 5.0, painted(color), rim);
    }
    response.on_hover_text(HELP);
    swatch(ui, &mut gradient.keys[chosen].1);
}

/// Adds, moves and removes keys, and returns the one that was last chosen. `value` is given the pointer, and the key's
/// old value if it had one.
fn edit_keys<T: Copy>(
    ui: &Ui,
    response: &Response,
    keys: &mut Vec<(f32, T)>,
    across: Rangef,
    distance: impl Fn(&(f32, T), Pos2) -> f32,
    value: impl Fn(Pos2, Option<T>) -> T,
) -> usize {
    let time = |pointer: Pos2| (egui::remap_clamp(pointer.x, across, 0.0..=1.0) * 100.0).round() / 100.0;
    let nearest = |keys: &[(f32, T)], pointer| {
        let distances = keys.iter().map(|key| distance(key, pointer)).enumerate();
        distances.filter(|(_, far)| *far < REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    };
    let mut chosen: usize = ui.data(|data| data.get_temp(response.id)).unwrap_or(0);
    if let Some(press) = grabbed_at(ui, response) {
        let next = keys.partition_point(|key| key.0 <= time(press));
        match nearest(keys, press) {
            Some(index) => chosen = index,
            None if keys.len() < MOST_KEYS => {
                keys.insert(next, (time(press), value(press, None)));
                chosen = next;
            }
            None => {}
        }
    }
    let unwanted = response.interact_pointer_pos().filter(|_| response.secondary_clicked() && keys.len() > 1);
    if let Some(index) = unwanted.and_then(|pointer| nearest(keys, pointer)) {
        keys.remove(index);
    }
    chosen = chosen.min(keys.len() - 1);
    if let Some(pointer) = dragged_to(response) {
        let earliest = chosen.checked_sub(1).map_or(0.0, |before| keys[before].0);
        let latest = keys.get(chosen + 1).map_or(1.0, |after| after.0);
        keys[chosen] = (time(pointer).clamp(earliest, latest), value(pointer, Some(keys[chosen].1)));
    }
    ui.data_mut(|data| data.insert_temp(response.id, chosen));
    chosen
}
