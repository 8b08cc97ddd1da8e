//! Catch the falling stars with the arrow keys.

use temblor_shell::canvas::{Align, Camera, Color, Fonts, Image, Rect, Sprite, TextStyle, vec2};
use temblor_shell::{App, Error, Key};

pub fn main() -> Result<(), Error> {
    // Image::open("star.png") would read one from a file.
    let star = Image::from_fn(9, 9, |x, y| match x.abs_diff(4) * y.abs_diff(4) {
        0 | 1 => Color::hex(0xffd040),
        _ => Color::TRANSPARENT,
    });
    let mut fonts = Fonts::new();
    let mut stars = [vec2(0.0, -60.0), vec2(-50.0, -130.0), vec2(70.0, -200.0)];
    let (mut basket, mut score) = (vec2(0.0, 80.0), 0);

    App::new("Catch").size([640, 480]).background(Color::hex(0x101830)).run(|_, frame| {
        let held = |key| f32::from(frame.controls.is_down(key));
        basket.x += (held(Key::ArrowRight) - held(Key::ArrowLeft)) * 150.0 * frame.delta;
        basket.x = basket.x.clamp(-100.0, 100.0);
        let mouth = Rect::around(basket, vec2(36.0, 10.0));
        for place in &mut stars {
            place.y += 70.0 * frame.delta;
            if mouth.contains(*place) || place.y > 110.0 {
                score += u32::from(mouth.contains(*place));
                *place = vec2((frame.time * 1000.0).sin() * 100.0, -110.0);
            }
        }
        if frame.controls.was_pressed(Key::Escape) {
            frame.quit();
        }

        // The world is 200 units tall, whatever the window's size.
        let camera = Camera { zoom: frame.size.y / 200.0, ..Camera::new(vec2(0.0, 0.0), frame.size) };
        let mut world = frame.canvas.view(&camera);
        world.fill(mouth, Color::hex(0xc06030));
        world.at_depth(2.0).circle(vec2(70.0, -50.0), 24.0, Color::WHITE.faded(0.3));
        for place in stars {
            world.sprite(Sprite::new(&star, place).scale(1.5).rotation(frame.time).depth(1.0));
        }
        let (top, style) = (vec2(frame.size.x / 2.0, 12.0), TextStyle::new(28.0, Color::WHITE));
        frame.painter().write(&mut fonts, &format!("Score: {score}"), top, &style.align(Align::Center));
        Ok(())
    })?;
    Ok(())
}
