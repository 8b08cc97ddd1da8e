//! A swatch that opens a colour picker.

use glam::Vec3;
use temblor_shell::egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use temblor_shell::egui::{
    self, Button, Color32, Popup, PopupCloseBehavior, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2,
};

use super::widgets::line;
use super::write;
use crate::effect::read::hex_color;

const WIDTH: f32 = 200.0;

/// Hue, saturation and value.
type Hsv = (f32, f32, f32);

/// Returns whether it was changed.
pub fn swatch(ui: &mut Ui, color: &mut Vec3) -> bool {
    let before = write::bytes(*color);
    let button = ui.add(Button::new("").fill(painted(*color)).min_size(ui.spacing().interact_size));
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| picker(ui, color));
    write::bytes(*color) != before
}

pub fn painted(color: Vec3) -> Color32 {
    let [r, g, b] = write::bytes(color);
    Color32::from_rgb(r, g, b)
}

fn of_hsv(hsv: Hsv) -> Color32 {
    painted(rgb_from_hsv(hsv).into())
}

fn picker(ui: &mut Ui, color: &mut Vec3) {
    ui.set_width(WIDTH);
    // Grey and black have no hue, so the last one is remembered.
    let id = ui.scope_id().with("hsv");
    let kept = ui.data(|data| data.get_temp(id)).filter(|&hsv| of_hsv(hsv) == painted(*color));
    let mut hsv: Hsv = kept.unwrap_or_else(|| hsv_from_rgb(color.to_array()));

    let (square, shade) = pad(ui, 140.0);
    let (bar, hue) = pad(ui, 16.0);
    if let Some(shade) = shade {
        (hsv.1, hsv.2) = (shade.x, 1.0 - shade.y);
    }
    hsv.0 = hue.map_or(hsv.0, |hue| hue.x);
    if shade.or(hue).is_some() {
        *color = rgb_from_hsv(hsv).into();
    }
    ui.data_mut(|data| data.insert_temp(id, hsv));

    let (white, black, clear) = (Color32::WHITE, Color32::BLACK, Color32::TRANSPARENT);
    let pure = |hue| of_hsv((hue, 1.0, 1.0));
    blend(ui, square, [white, pure(hsv.0), white, pure(hsv.0)]);
    blend(ui, square, [clear, clear, black, black]);
    for sixth in 0..6 {
        let [from, to] = [sixth, sixth + 1].map(|end| end as f32 / 6.0);
        let part = Rect::from_min_max(bar.lerp_inside(vec2(from, 0.0)), bar.lerp_inside(vec2(to, 1.0)));
        blend(ui, part, [from, to, from, to].map(pure));
    }
    ring(ui, square.lerp_inside(vec2(hsv.1, 1.0 - hsv.2)));
    ring(ui, bar.lerp_inside(vec2(hsv.0, 0.5)));

    let mut text = write::hex(*color);
    line(ui, &mut text);
    if text != write::hex(*color) {
        *color = hex_color(text.trim().trim_start_matches('#')).unwrap_or(*color);
    }
}

/// An area, and where in it the pointer is pressed, from 0 to 1.
fn pad(ui: &mut Ui, height: f32) -> (Rect, Option<Vec2>) {
    let (area, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click_and_drag());
    (area, response.interact_pointer_pos().map(|pointer| (area.clamp(pointer) - area.min) / area.size()))
}

/// The colours are those of the top corners, and then the bottom ones.
fn blend(ui: &Ui, area: Rect, colors: [Color32; 4]) {
    let mut mesh = egui::Mesh::default();
    let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
    corners.into_iter().zip(colors).for_each(|(corner, color)| mesh.colored_vertex(corner, color));
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    ui.painter().add(mesh);
}

fn ring(ui: &Ui, at: Pos2) {
    ui.painter().circle_stroke(at, 5.0, Stroke::new(1.5, Color32::BLACK));
    ui.painter().circle_stroke(at, 3.5, Stroke::new(1.5, Color32::WHITE));
}
