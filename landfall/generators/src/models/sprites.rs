//! Sprites, which face the viewer and are drawn at a unit a pixel. They have no soft edges, so they fade
//! by breaking up.

use std::f32::consts::TAU;

use glam::Vec2;
use temblor_formats::Sprite;

use super::kit::{floats, integers};
use crate::image::Indexed;
use crate::noise::Noise;
use crate::palette::{CLEAR, GLOW_CYAN, GLOW_FIRE, GLOW_RED, Ramp};

/// The `.spr` file of square frames. `paint` is given a frame and a point from -1 to 1.
fn sprite(size: usize, frames: u8, paint: impl Fn(u8, Vec2) -> u8) -> Vec<u8> {
    let (side, half) = (size as i32, size as f32 / 2.0);
    let (version, parallel_to_screen, beam_length, random_sync, is_group) = (1, 2, 0, 0, 0);
    let mut out = Sprite::MAGIC.to_vec();
    integers(&mut out, [version, parallel_to_screen]);
    floats(&mut out, [Vec2::splat(half).length()]);
    integers(&mut out, [side, side, frames.into(), beam_length, random_sync]);
    for frame in 0..frames {
        integers(&mut out, [is_group, -side / 2, side / 2, side, side]);
        let point = |x: usize, y: usize| (Vec2::new(x as f32, y as f32) + 0.5) / half - 1.0;
        out.extend(Indexed::from_fn(size, size, |x, y| paint(frame, point(x, y))).pixels);
    }
    out
}

/// The colour of `heat` from 0 to 1, and clear below that.
fn burning(ramp: Ramp, heat: f32) -> u8 {
    if heat > 0.0 { ramp.shade(heat) } else { CLEAR }
}

/// From 0 to 1, the same along each of `count` rays from the centre, and 0 between them.
fn ray(point: Vec2, count: f32, width: f32, seed: u32) -> f32 {
    let turn = (point.to_angle() / TAU + 0.5) * count;
    let off_axis = (turn.fract() - 0.5).abs() / count * TAU * point.length();
    if off_axis < width { 0.5 + 0.5 * Noise(seed).white(turn as i32, 0) } else { 0.0 }
}

/// A ball of fire that swells, cools from the middle and tears apart.
pub fn explosion() -> Vec<u8> {
    sprite(96, 6, |frame, point| {
        let age = f32::from(frame) / 5.0;
        let radius = 0.42 + 0.5 * age.sqrt();
        let billow = Noise(7).fractal(point / radius * 0.3 + 0.5, 7, 3);
        let distance = point.length() / radius + (0.5 - billow) * 0.75 + 0.08;
        let hollow = age * age * (1.15 - 0.7 * distance);
        let heat =
            (1.0 - distance * distance) * (1.1 - 0.6 * age) + (billow - 0.5) * (0.4 + age) - hollow * 0.62;
        burning(
            GLOW_FIRE,
            if distance < 1.0 && heat > 0.0 && point.length() < 1.0 { heat + 0.2 } else { 0.0 },
        )
    })
}

/// A flash that throws sparks.
pub fn spark() -> Vec<u8> {
    sprite(24, 4, |frame, point| {
        let (age, distance) = (f32::from(frame) / 3.0, point.length());
        let flash = 1.1 - 1.0 * age - distance * 3.0;
        let tip = ray(point, 9.0, 0.06, 3) * (0.75 + 0.25 * age);
        let streak = if (tip * age * 0.85..tip).contains(&distance) { 1.0 - 0.5 * age } else { 0.0 };
        burning(GLOW_CYAN, if flash > 0.0 { 0.5 + flash } else { streak })
    })
}

/// A lamp's star, in cyan, amber and red.
pub fn glow() -> Vec<u8> {
    sprite(16, 3, |frame, point| {
        let star = 1.0 - (point.x.abs().powf(0.7) + point.y.abs().powf(0.7)) / 1.1;
        burning(
            [GLOW_CYAN, GLOW_FIRE, GLOW_RED][usize::from(frame)],
            if star > 0.0 { 0.45 + star } else { 0.0 },
        )
    })
}

/// A slit that opens to a ring, as a machine warps in.
pub fn warp() -> Vec<u8> {
    sprite(80, 6, |frame, point| {
        let age = f32::from(frame) / 5.0;
        let point = point / Vec2::new(0.12 + 0.8 * age.sqrt(), 0.7 + 0.28 * age);
        let distance = point.length();
        let thickness = 0.85 * (1.0 - age).powi(2) + 0.05;
        let ring = 1.0 - ((0.85 - thickness * 0.9 - distance) / thickness).abs();
        let gaps = Noise(11).smooth(point * 0.45 + 0.5, 9) < age * age * 0.5;
        let tip = ray(point, 22.0, 0.02, 5) * (1.0 + age * 0.4);
        let streak = if (0.25 + age * 0.6..tip.min(1.0)).contains(&distance) { 0.6 } else { 0.0 };
        burning(GLOW_RED, if ring > 0.0 && !gaps { 0.25 + ring * (1.0 - 0.4 * age) } else { streak })
    })
}
