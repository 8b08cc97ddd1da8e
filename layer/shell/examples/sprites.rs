//! Many spinning sprites of sixteen images, in any order and each at a depth of its own.
//!
//! Drag to pan, turn the wheel to zoom, and hold Q or E to turn. With no display it draws offscreen.

use std::f32::consts::TAU;
use std::path::PathBuf;

use clap::Parser;
use temblor_shell::canvas::{Camera, Color, Fonts, Image, Rect, Sprite, TextStyle, Vec2, uvec2, vec2};
use temblor_shell::{App, Frame, Key, MouseButton, Output};

const SCREEN: [u32; 2] = [1280, 720];
const SIDE: u32 = 32;

#[derive(Parser)]
struct Options {
    /// How many sprites there are.
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(..=4_000_000))]
    count: u32,
    /// Stop after this many frames. Otherwise a window stays open, and with no display one frame is drawn.
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Draw offscreen, and write the last frame to this PNG file.
    #[arg(short, long)]
    output: Option<PathBuf>,
}

struct Body {
    image: usize,
    position: Vec2,
    spin: f32,
    depth: f32,
}

pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Options { count, frames, output } = Options::parse();
    let (images, screen): (Vec<_>, _) =
        ((0..16).map(image).collect(), Vec2::from(SCREEN.map(|side| side as f32)));
    let mut random = fastrand::Rng::with_seed(1);
    let body = |_| Body {
        image: random.usize(..images.len()),
        position: vec2(random.f32(), random.f32()) * screen,
        spin: random.f32() * 4.0 - 2.0,
        depth: random.f32(),
    };
    let bodies: Vec<_> = (0..count).map(body).collect();
    // The more there are the smaller they are, so that they cover the screen about twice.
    let scale = ((2.0 * screen.element_product() / count as f32).sqrt() / SIDE as f32).min(2.0);
    let (mut camera, mut cursor, mut fonts) =
        (Camera::new(screen / 2.0, screen), Vec2::ZERO, Fonts::built_in());
    let label = format!("{count} sprites");

    let place = if output.is_some() { Output::Offscreen } else { Output::WindowOrOffscreen };
    let outcome = App::new("Sprites").size(SCREEN).output(place).frames(frames).run(|_, frame| {
        steer(&mut camera, &mut cursor, frame);
        let mut world = frame.canvas.view(&camera);
        for body in &bodies {
            let sprite = Sprite::new(&images[body.image], body.position).scale(scale).depth(body.depth);
            world.sprite(sprite.rotation(body.spin * (frame.time + 9.0)));
        }
        let room =
            frame.painter().write(&mut fonts, &label, vec2(16.0, 12.0), &TextStyle::new(20.0, Color::WHITE));
        frame.painter().at_depth(f32::MIN_POSITIVE).fill(room.grown(8.0), Color::BLACK.faded(0.8));
        if frame.controls.was_pressed(Key::Escape) || (frame.window.is_none() && frames.is_none()) {
            frame.quit();
        }
        Ok(())
    })?;
    if let Some((picture, path)) = outcome.picture.zip(output) {
        picture.save(path)?;
    }
    println!(
        "frames: {}\nshapes: {}\ndraw calls: {}",
        outcome.frames, outcome.stats.quads, outcome.stats.draws
    );
    Ok(())
}

fn steer(camera: &mut Camera, last_cursor: &mut Vec2, frame: &Frame<'_>) {
    let controls = frame.controls;
    camera.screen = frame.size;
    if controls.is_button_down(MouseButton::Left) {
        camera.center += camera.to_world(*last_cursor) - camera.to_world(controls.cursor);
    }
    *last_cursor = controls.cursor;
    camera.zoom_at(controls.cursor, 1.2f32.powi(controls.wheel));
    camera.rotation +=
        frame.delta * (f32::from(controls.is_down(Key::KeyE)) - f32::from(controls.is_down(Key::KeyQ)));
}

/// Every fourth is an opaque tile, and the others are flowers.
fn image(index: u32) -> Image {
    let [red, green, blue] = [0.0, 1.0, 2.0]
        .map(|third| (150.0 + 100.0 * ((index as f32 / 16.0 + third / 3.0) * TAU).cos()) as u8);
    let (color, whole) = (Color::rgb(red, green, blue), Rect::at(Vec2::ZERO, Vec2::splat(SIDE as f32)));
    let texel = |x, y| {
        let place = uvec2(x, y).as_vec2() + 0.5;
        let out = place - whole.center();
        let petal = 11.0 + 4.0 * (out.to_angle() * (3 + index % 4) as f32).cos();
        match index % 4 {
            0 if whole.grown(-3.0).contains(place) => color,
            0 => Color::rgb(red / 2, green / 2, blue / 2),
            _ if out.length() < 3.0 => Color::WHITE,
            _ => color.faded(petal - out.length()),
        }
    };
    Image::from_fn(SIDE, SIDE, texel).smooth()
}
