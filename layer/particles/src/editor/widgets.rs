//! A control for each kind of value.

use std::path::Path;

use glam::Vec3;
use temblor_shell::egui::{self, ComboBox, DragValue, Pos2, Rect, Response, Sense, Ui, pos2, vec2};

use super::colors::swatch;
use super::curves;
use crate::Sprite;
use crate::effect::field::{Field, Limits, Slot};

const NUMBER_WIDTH: f32 = 44.0;

/// `folder` is where the effect's images are.
pub fn control(ui: &mut Ui, Field { about, slot }: &mut Field<'_>, folder: &Path) {
    let limits = about.limits;
    match slot {
        Slot::Flag(flag) => _ = ui.checkbox(flag, ""),
        Slot::Text(name) if about.key == "sprite" => sprite(ui, name, folder),
        Slot::Text(text) => line(ui, text),
        Slot::Choice(choice) => {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for (index, &word) in choice.words().iter().enumerate() {
                    if ui.selectable_label(index == choice.chosen(), word).clicked() {
                        choice.choose(index);
                    }
                }
            });
        }
        Slot::Number(value) => [**value] = slider(ui, [**value], limits),
        Slot::Whole(value) => **value = slider(ui, [**value as f32], limits)[0].round() as u32,
        Slot::Pair(pair) => {
            let range = limits.legal[0] as u32..=limits.legal[1] as u32;
            pair.iter_mut()
                .for_each(|part| _ = ui.add(DragValue::new(part).range(range.clone()).speed(0.05)));
        }
        Slot::Span(span) => **span = slider(ui, [span.min, span.max], limits).into(),
        Slot::Vector(value) => vector(ui, value, limits),
        Slot::Curve(curve) => curves::curve(ui, curve, limits),
        Slot::Gradient(gradient) => curves::gradient(ui, gradient),
        Slot::Tint([first, second]) => {
            let were_one = first == second;
            if swatch(ui, first) && were_one {
                *second = *first;
            }
            ui.weak("to");
            swatch(ui, second);
        }
    }
}

/// Where the primary button went down, in the frame in which that has become a click or a drag.
pub fn grabbed_at(ui: &Ui, response: &Response) -> Option<Pos2> {
    let origin = ui.input(|input| input.pointer.press_origin()).or(response.interact_pointer_pos());
    origin.filter(|_| response.clicked() || response.drag_started_by(egui::PointerButton::Primary))
}

/// Where the pointer is, while the primary button drags.
pub fn dragged_to(response: &Response) -> Option<Pos2> {
    let primary = egui::PointerButton::Primary;
    response
        .interact_pointer_pos()
        .filter(|_| response.dragged_by(primary) || response.drag_stopped_by(primary))
}

/// To two figures, or whole, which is as fine as a hand is, and reads well in a file.
pub fn rounded(value: f32) -> f32 {
    let decimals = (1.0 - value.abs().log10().floor()).clamp(0.0, 3.0) as i32;
    (value * 10_f32.powi(decimals)).round() / 10_f32.powi(decimals)
}

fn number(ui: &mut Ui, value: &mut f32, Limits { legal, usual }: Limits) -> Response {
    let speed = ((usual[1] - usual[0]) / 1000.0).max(value.abs() / 200.0);
    let drag = DragValue::new(value).range(legal[0]..=legal[1]).clamp_existing_to_range(false).speed(speed);
    let drag = drag.custom_formatter(|value, _| (value as f32).to_string()).update_while_editing(false);
    ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], drag)
}

/// A bar with a handle for each value, in rising order, and their numbers. Handles that are together move together,
/// unless Shift is held.
fn slider<const N: usize>(ui: &mut Ui, mut values: [f32; N], limits: Limits) -> [f32; N] {
    let width = ui.available_width() - N as f32 * (NUMBER_WIDTH + ui.spacing().item_spacing.x) - 4.0;
    let (area, response) = ui.allocate_exact_size(vec2(width.max(30.0), 18.0), Sense::click_and_drag());
    let rail = area.x_range().shrink(5.0);
    // Small values get more of the bar, unless all are alike, as in a share or an angle.
    let power = if limits.legal == limits.usual { 1.0 } else { 2.0 };
    let bend = |value: f32, power: f32| value.signum() * value.abs().powf(power);
    let ends = limits.usual.map(|end| bend(end, 1.0 / power));
    let place = |value: f32| egui::remap_clamp(bend(value, 1.0 / power), ends[0]..=ends[1], rail);

    if let Some(press) = grabbed_at(ui, &response) {
        let last = N - 1;
        let held = match values[0] == values[last] && !ui.input(|input| input.modifiers.shift) {
            true => [0, last],
            false => [if press.x * 2.0 > place(values[0]) + place(values[last]) { last } else { 0 }; 2],
        };
        ui.data_mut(|data| data.insert_temp(response.id, held));
    }
    if let Some(pointer) = dragged_to(&response).or(grabbed_at(ui, &response)) {
        let [first, last]: [usize; 2] = ui.data(|data| data.get_temp(response.id)).unwrap_or_default();
        values[first..=last]
            .fill(rounded(bend(egui::remap_clamp(pointer.x, rail, ends[0]..=ends[1]), power)));
        keep_order(&mut values, first);
    }

    let (y, style) = (area.center().y, ui.style().interact(&response));
    let band = |[from, to]: [f32; 2]| Rect::from_two_pos(pos2(from, y - 2.0), pos2(to, y + 2.0));
    let filled = [if N == 1 { 0.0 } else { values[0] }, values[N - 1]].map(place);
    ui.painter().rect_filled(band([rail.min, rail.max]), 2.0, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_filled(band(filled), 2.0, ui.visuals().selection.bg_fill);
    for value in values {
        ui.painter().circle_filled(pos2(place(value), y), 5.0, style.fg_stroke.color);
    }
    for index in 0..N {
        if number(ui, &mut values[index], limits).changed() {
            keep_order(&mut values, index);
        }
    }
    values
}

/// The value that was moved pushes the others ahead of it.
fn keep_order(values: &mut [f32], moved: usize) {
    let limit = values[moved];
    for (index, value) in values.iter_mut().enumerate() {
        *value = if index < moved { value.min(limit) } else { value.max(limit) };
    }
}

fn vector(ui: &mut Ui, vector: &mut Vec3, limits: Limits) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (part, axis) in vector.as_mut().iter_mut().zip(["x", "y", "z"]) {
        ui.weak(axis);
        number(ui, part, limits);
    }
    let all = ui.add(egui::Button::new("all").sense(Sense::drag()));
    let all =
        all.on_hover_text("Drag to change all three").on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    if all.drag_delta().x != 0.0 {
        *vector =
            (*vector + all.drag_delta().x * limits.usual[1] / 200.0).map(|part| (part * 10.0).round() / 10.0);
    }
}

/// Text that is taken when the typing is over, as half a name may be no good.
pub fn line(ui: &mut Ui, text: &mut String) {
    let id = ui.scope_id().with("line");
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.clone());
    let response = ui.add(egui::TextEdit::singleline(&mut typed).id(id).desired_width(f32::INFINITY));
    if response.lost_focus() {
        *text = typed;
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
}

/// A list of the built-in sprites and the images in `folder`, and a line for any other.
fn sprite(ui: &mut Ui, name: &mut String, folder: &Path) {
    ComboBox::from_id_salt("sprites").width(0.0).height(480.0).show_ui(ui, |ui| {
        ui.set_min_width(120.0);
        for builtin in Sprite::builtins() {
            let picture = egui::Image::new((thumbnail(ui, builtin).id(), vec2(24.0, 24.0)));
            ui.selectable_value(name, builtin.into(), (picture, builtin));
        }
        let files = folder.read_dir().into_iter().flatten().flatten().map(|file| file.file_name());
        let is_image =
            |file: &String| image::ImageFormat::from_path(file).is_ok_and(|it| it.reading_enabled());
        let mut images: Vec<_> = files.filter_map(|file| file.into_string().ok()).filter(is_image).collect();
        images.sort();
        images.into_iter().for_each(|image| _ = ui.selectable_value(name, image.clone(), image));
    });
    line(ui, name);
}

fn thumbnail(ui: &Ui, builtin: &str) -> egui::TextureHandle {
    let id = egui::Id::unique(("thumbnail", builtin));
    ui.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let pixels = Sprite::builtin(builtin).unwrap_or_default().frames()[0].premultiplied_square(48);
        let image = egui::ColorImage::from_rgba_premultiplied([48, 48], pixels.as_flattened());
        let handle = ui.ctx().load_texture(builtin, image, egui::TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, handle.clone()));
        handle
    })
}
