//! A text field and a swatch in egui, over a white canvas. It says who has the input, and Q quits.

use temblor_shell::canvas::{Color, Rect, Vec2};
use temblor_shell::egui::{self, pos2};
use temblor_shell::{App, Error, Key};

pub const SWATCH: Color = Color::rgb(200, 30, 90);

pub fn main() -> Result<(), Error> {
    let (mut text, mut said) = (String::new(), String::new());
    let outcome = App::with_state("panel", Vec::new())
        .size([300, 200])
        .on_key(|heard, key, down| heard.extend(down.then(|| format!("{key:?}"))))
        .on_button(|heard, button, down| heard.extend(down.then(|| format!("{button:?}"))))
        .run(|_, frame| {
            frame.ui(|ui| {
                egui::Area::new(egui::Id::unique("field"))
                    .fixed_pos([20.0, 20.0])
                    .show(ui.ctx(), |ui| ui.add(egui::TextEdit::singleline(&mut text).desired_width(100.0)));
                let clipped = ui.painter_at(egui::Rect::from_min_max(pos2(0.0, 100.0), pos2(100.0, 120.0)));
                let [red, green, blue, _] = SWATCH.0;
                clipped.rect_filled(ui.max_rect(), 0.0, egui::Color32::from_rgb(red, green, blue));
                let who = |egui_wants| if egui_wants { "egui" } else { "the program" };
                let [pointer, keys] =
                    [ui.egui_wants_pointer_input(), ui.egui_wants_keyboard_input()].map(who);
                let news = format!("{pointer} has the pointer, {keys} has the keys, the field holds {text}");
                if said != news {
                    println!("{news}");
                    said = news;
                }
            });
            frame.canvas.painter().fill(Rect::at(Vec2::ZERO, frame.size), Color::WHITE);
            if frame.controls.was_pressed(Key::KeyQ) {
                frame.quit();
            }
            Ok(())
        })?;
    println!("the handlers heard {:?}", outcome.state);
    Ok(())
}
