//! A sprite that follows the pointer. Escape quits.

use temblor_shell::canvas::{Color, Image, vec2};
use temblor_shell::{App, Error, Key};

pub fn main() -> Result<(), Error> {
    let ship = Image::from_fn(32, 32, |x, y| Color::WHITE.faded(y as f32 - 2.0 * x.abs_diff(16) as f32));
    let app = App::with_state("First window", vec2(100.0, 100.0)).size([640, 480]);
    app.on_cursor(|place, cursor| *place = cursor).run(|place, frame| {
        frame.painter().image(&ship, *place, Color::rgb(255, 200, 0));
        if frame.controls.was_pressed(Key::Escape) {
            frame.quit();
        }
        Ok(())
    })?;
    Ok(())
}
