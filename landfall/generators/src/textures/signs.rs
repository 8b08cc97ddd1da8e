//! Signs, in a stencil of straight strokes.

use glam::Vec2;

use super::plate::Plate;
use crate::image::Indexed;
use crate::palette::{Ramp, STEEL};

const HEIGHT: usize = 32;
const LETTER_PITCH: f32 = 17.0;
/// The size in pixels of a step of the letters' grid.
const STEP: Vec2 = Vec2::new(2.75, 3.75);

/// A letter's strokes. Each is a run of points, given as two digits: right and down, from 0 to 4.
fn strokes(letter: char) -> &'static [&'static [u8]] {
    match letter {
        'A' => &[&[4, 1, 10, 30, 41, 44], &[3, 43]],
        'D' => &[&[0, 30, 41, 43, 34, 4, 0]],
        'E' => &[&[40, 0, 4, 44], &[2, 32]],
        'F' => &[&[40, 0, 4], &[2, 32]],
        'I' => &[&[20, 24], &[10, 30], &[14, 34]],
        'L' => &[&[0, 4, 44]],
        'M' => &[&[4, 0, 22, 40, 44]],
        'N' => &[&[4, 0, 44, 40]],
        'O' => &[&[10, 30, 41, 43, 34, 14, 3, 1, 10]],
        'P' => &[&[4, 0, 30, 41, 42, 2]],
        'R' => &[&[4, 0, 30, 41, 42, 2], &[22, 44]],
        'S' => &[&[40, 10, 1, 2, 42, 43, 34, 4]],
        'T' => &[&[0, 40], &[20, 24]],
        'U' => &[&[0, 3, 14, 34, 43, 40]],
        'W' => &[&[0, 4, 22, 44, 40]],
        'X' => &[&[0, 44], &[40, 4]],
        '>' => &[&[10, 32, 14]],
        _ => &[],
    }
}

/// How far `point` is from the nearest stroke of `letter`, in pixels.
fn distance(letter: char, point: Vec2) -> f32 {
    let place = |digits: u8| Vec2::new(f32::from(digits / 10), f32::from(digits % 10)) * STEP;
    let to_line = |ends: &[u8]| {
        let (from, along) = (place(ends[0]), place(ends[1]) - place(ends[0]));
        point.distance(from + along * ((point - from).dot(along) / along.length_squared()).clamp(0.0, 1.0))
    };
    strokes(letter).iter().flat_map(|stroke| stroke.windows(2)).map(to_line).fold(f32::MAX, f32::min)
}

/// `text` glowing in the middle of a dark plate.
pub fn sign(text: &str, width: usize, glow: Ramp) -> Indexed {
    let letters_size = Vec2::new((text.len() - 1) as f32 * LETTER_PITCH, 0.0) + 4.0 * STEP;
    let corner = ((Vec2::new(width as f32, HEIGHT as f32) - letters_size) / 2.0).floor();
    let plate = Indexed::new(width, HEIGHT, STEEL.at(6)).sheet([0, 0, width, HEIGHT]);
    plate.fill([3, 3, width - 6, HEIGHT - 6], STEEL.at(1)).paint([0, 0, width, HEIGHT], |x, y, old| {
        let point = Vec2::new(x as f32, y as f32) - corner;
        let to_letter = |(at, letter)| distance(letter, point - Vec2::X * at as f32 * LETTER_PITCH);
        match text.chars().enumerate().map(to_letter).fold(f32::MAX, f32::min) {
            ..1.5 => glow.shade(0.8),
            ..2.2 => glow.shade(0.2),
            _ => old,
        }
    })
}

/// A chequered texture that only the editor shows.
pub fn tool(color: Ramp) -> Indexed {
    Indexed::from_fn(16, 16, |x, y| color.at(if (x < 8) == (y < 8) { 8 } else { 11 }))
}
