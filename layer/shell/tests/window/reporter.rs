//! Prints what each handler is told. L loses the device, and Q quits.

use temblor_shell::canvas::{Color, Image, Rect, Vec2};
use temblor_shell::{App, Error, Key, Output};

/// The window is filled with the first until a device is restored.
pub const COLORS: [Color; 2] = [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0)];

pub fn main() -> Result<(), Error> {
    let white = Image::from_fn(1, 1, |_, _| Color::WHITE);
    let outcome = App::with_state("reporter", 0)
        .size([200, 100])
        .output(Output::WindowOrOffscreen)
        .on_key(|_, key, down| println!("key {key:?} {down}"))
        .on_text(|_, character| println!("text {character}"))
        .on_button(|_, button, down| println!("button {button:?} {down}"))
        .on_cursor(|_, place| println!("cursor {place}"))
        .on_wheel(|_, notches| println!("wheel {notches}"))
        .on_resize(|_, size| println!("size {size:?}"))
        .on_device_lost(|_, reason| println!("lost: {reason}"))
        .on_device_restored(|restored, _| *restored += 1)
        .run(|restored, frame| {
            let all = Rect::at(Vec2::ZERO, frame.size);
            frame.painter().tile(&white, all, COLORS[*restored % 2]);
            if frame.controls.was_pressed(Key::KeyL) {
                frame.gpu.device.destroy();
            }
            if frame.controls.was_pressed(Key::KeyQ) || frame.window.is_none() {
                frame.quit();
            }
            Ok(())
        })?;
    println!("restored {}, offscreen {}", outcome.state, outcome.picture.is_some());
    Ok(())
}
