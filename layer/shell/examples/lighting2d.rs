//! Hundreds of lights on bricks and cogs that have normal maps: `lighting2d [--lights N] [-o FILE.png]`
//!
//! One list is drawn for its colours and again for its normals, then lit, given a glow and graded. A lamp follows the
//! pointer, and Escape quits. With the `egui` feature there are sliders. `-o` writes one frame, with no window.

use std::error::Error;
use std::f32::consts::TAU;

use temblor_shell::canvas::{Color, Image, Rect, Sprite, Vec2, vec2};
use temblor_shell::compose::effects::{Glow, Grade, Light, Lighting};
use temblor_shell::compose::{Chain, Link};
use temblor_shell::{App, Key, Output};

const USAGE: &str = "usage: lighting2d [--lights N] [-o FILE.png]";

pub fn main() -> Result<(), Box<dyn Error>> {
    let (mut count, mut file, mut words) = (300_u16, None, std::env::args().skip(1));
    while let Some(word) = words.next() {
        match (word.as_str(), words.next()) {
            ("--lights", Some(number)) => count = number.parse().map_err(|_| "--lights takes 0 to 65535")?,
            ("-o", Some(path)) => file = Some(path),
            _ => return Err(USAGE.into()),
        }
    }
    let (bricks, cog) = (
        relief(64, Color::rgb(200, 170, 150), brick)?,
        relief(128, Color::rgb(150, 155, 170), cog)?.smooth(),
    );

    let mut chain = Chain::new();
    chain.push(Link::list());
    let lighting = chain.push(Lighting { ambient: Color::rgb(22, 22, 34), ..Lighting::default() });
    chain.push(Glow { threshold: 0.8, strength: 0.7, ..Glow::default() });
    chain.push(Grade { contrast: 1.05, saturation: 1.15, ..Grade::default() });

    let output = if file.is_some() { Output::Offscreen } else { Output::Window };
    let app = App::with_state("lighting2d", vec2(320.0, 240.0)).size([640, 480]).output(output);
    let outcome = app.on_cursor(|lamp, cursor| *lamp = cursor).run(|&mut lamp, frame| {
        let (size, time) = (frame.size, frame.time);
        frame.painter().tile(&bricks, Rect::at(Vec2::ZERO, size), Color::WHITE);
        for (place, spin) in [(-1.0, 0.3), (0.0, -0.3), (1.0, 0.3)] {
            frame.painter().sprite(
                Sprite::new(&cog, size / 2.0 + vec2(place * 116.0, 0.0))
                    .rotation(time * spin + place.abs() * 0.26),
            );
        }
        chain[lighting].lights = (0..count).map(|number| firefly(number, time, size)).collect();
        chain[lighting].lights.push(Light::new(lamp, 220.0, Color::rgb(255, 230, 190)));
        frame.run_chain(&mut chain)?;

        #[cfg(feature = "egui")]
        frame.ui(|ui| {
            use temblor_shell::egui::{Slider, Window};
            Window::new("Lighting").default_open(file.is_none()).show(ui.ctx(), |ui| {
                ui.add(Slider::new(&mut count, 0..=2000).text("lights"));
                let [red, green, blue, _] = chain[lighting].ambient.0;
                let mut ambient = [red, green, blue];
                ui.horizontal(|ui| (ui.color_edit_button_srgb(&mut ambient), ui.label("ambient")));
                chain[lighting].ambient = Color::rgb(ambient[0], ambient[1], ambient[2]);
            });
        });
        if file.is_some() || frame.controls.was_pressed(Key::Escape) {
            frame.quit();
        }
        Ok(())
    })?;
    Ok(outcome.picture.zip(file).map_or(Ok(()), |(picture, file)| picture.save(file))?)
}

fn firefly(number: u16, time: f32, size: Vec2) -> Light {
    // Multiples of these two fall evenly over a square.
    let home = (vec2(0.754_877_7, 0.569_840_3) * f32::from(number)).fract() * size;
    let angle = f32::from(number) * 2.4;
    let [red, green, blue] =
        [0.0, 1.0, 2.0].map(|third| (127.0 + 127.0 * (angle + third * TAU / 3.0).cos()) as u8);
    Light {
        intensity: 0.6,
        ..Light::new(home + Vec2::from_angle(angle + time) * 20.0, 36.0, Color::rgb(red, green, blue))
    }
}

/// An image with the normals of `height`, which is negative where there is nothing.
fn relief(side: u32, color: Color, height: fn(Vec2) -> f32) -> Result<Image, Box<dyn Error>> {
    let at = |x: u32, y: u32| vec2(x as f32, y as f32) + 0.5;
    let normals = Image::from_fn(side, side, |x, y| {
        let slope =
            |step: Vec2| height(at(x, y) + step / 2.0).max(0.0) - height(at(x, y) - step / 2.0).max(0.0);
        // A normal map's green points up.
        let normal = vec2(-slope(Vec2::X), slope(Vec2::Y)).extend(1.0).normalize();
        let [red, green, blue] = (normal * 127.5 + 128.0).to_array().map(|channel| channel as u8);
        Color::rgb(red, green, blue)
    });
    Ok(Image::from_fn(side, side, |x, y| color.faded(height(at(x, y)) + 1.0)).with_normals(&normals)?)
}

fn brick(place: Vec2) -> f32 {
    let size = vec2(64.0, 32.0);
    let within = (place + vec2((place.y / size.y).floor() * 32.0, 0.0)).rem_euclid(size);
    (within.min(size - within).min_element() - 1.0).clamp(0.0, 4.0)
}

fn cog(place: Vec2) -> f32 {
    let offset = place - 64.0;
    let rim = 56.0 + 6.0 * (2.0 * (offset.to_angle() * 12.0).cos()).clamp(-1.0, 1.0);
    (rim - offset.length()).min(offset.length() - 14.0).min(5.0 + (offset.length() / 3.0).sin())
}
