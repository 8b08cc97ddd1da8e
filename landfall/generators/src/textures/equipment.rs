//! Doors, switches, screens and cargo.

use glam::Vec2;

use super::plate::Plate;
use super::structure::{stripes, tread};
use crate::image::Indexed;
use crate::noise::Noise;
use crate::palette::{GLOW_CYAN, GLOW_FIRE, GLOW_GREEN, GLOW_RED, ORANGE, PANEL, Ramp, SAND, STEEL, shift};

const SQUARE: [usize; 4] = [0, 0, 64, 64];

/// One leaf of a sliding door, which meets the other on its left.
pub fn door() -> Indexed {
    Indexed::new(64, 128, PANEL.at(10))
        .paint([0, 0, 64, 128], |x, y, old| match x as i32 - (40 - y.abs_diff(60) as i32).clamp(10, 28) {
            ..0 => STEEL.at(6),
            0 => STEEL.at(1),
            1..7 => ORANGE.at(10),
            _ => old,
        })
        .paint([0, 112, 64, 16], stripes)
        .sheet([0, 0, 64, 112])
        .slots([32, 92, 24, 12], 4)
        .bevel([32, 14, 24, 14], -3)
        .fill([7, 46, 6, 28], GLOW_CYAN.at(5))
        .bevel([6, 45, 8, 30], -4)
        .worn(11)
}

pub fn lift() -> Indexed {
    tread().paint(SQUARE, |x, y, old| match x.min(y).min(63 - x).min(63 - y) {
        ..5 => stripes(2 * x, 2 * y, old),
        6 => GLOW_CYAN.at(4),
        5..8 => STEEL.at(2),
        _ => old,
    })
}

/// A round button that glows in `glow`.
pub fn switch(glow: Ramp) -> Indexed {
    Indexed::new(64, 64, STEEL.at(7)).sheet(SQUARE).bolts(SQUARE, 4).paint(SQUARE, |x, y, old| {
        let from_middle = Vec2::new(x as f32, y as f32) - 31.5;
        let in_bar = from_middle.x.abs() < 2.5 && (-16.0..2.0).contains(&from_middle.y);
        let in_gap = from_middle.x.abs() < 6.0 && from_middle.y < 0.0;
        match from_middle.length() {
            _ if in_bar => glow.shade(1.0),
            10.0..14.0 if !in_gap => glow.shade(1.0),
            ..21.0 => glow.shade(0.3),
            ..24.0 => STEEL.at(1),
            ..26.0 => STEEL.at(11),
            _ => old,
        }
    })
}

/// A gridded screen, on which `trace` may light a pixel.
fn screen(trace: impl Fn(usize, usize) -> Option<u8>) -> Indexed {
    Indexed::new(64, 48, STEEL.at(4)).sheet([0, 0, 64, 48]).paint([4, 4, 56, 40], |x, y, _| {
        trace(x, y).unwrap_or(GLOW_CYAN.at(i32::from(x % 8 == 4 || y % 8 == 4)))
    })
}

/// How many pictures a moving screen has.
pub const FRAMES: usize = 4;

/// Tremors scrolling past.
pub fn seismograph(frame: usize) -> Indexed {
    screen(|x, y| {
        let time = (x + frame * 28 / FRAMES) % 28;
        let swing = Noise(12).white(time as i32, 0) * (28 - time).pow(2) as f32 / 44.0;
        let color = if swing > 10.0 { GLOW_RED.at(2) } else { GLOW_CYAN.at(5) };
        (y.abs_diff(20) as f32 <= swing).then_some(color)
    })
}

/// Shock waves spreading through the moon.
pub fn shock_map(frame: usize) -> Indexed {
    screen(|x, y| {
        let point = Vec2::new(x as f32, y as f32);
        let wave = point.distance(Vec2::new(20.0, 6.0)) as usize + 2 * (FRAMES - frame);
        let readout = x > 41 && y % 4 == 2 && (x as f32) < 45.0 + 10.0 * Noise(13).white(y as i32, 0);
        match point.distance(Vec2::splat(20.0)) {
            ..16.0 if wave.is_multiple_of(2 * FRAMES) => Some(GLOW_FIRE.at(9)),
            ..16.0 => Some(GLOW_CYAN.at(1)),
            ..17.2 => Some(GLOW_CYAN.at(6)),
            _ => readout.then_some(GLOW_CYAN.at(4)),
        }
    })
}

/// Rows of keys or lamps, a few of them lit.
fn lamps(x: usize, y: usize, old: u8) -> u8 {
    let colors = [GLOW_CYAN.at(4), GLOW_CYAN.at(2), GLOW_FIRE.at(9), GLOW_GREEN.at(0)];
    let choice = (Noise(14).white(x as i32 / 5, y as i32 / 4) * 11.0) as usize;
    if x % 5 < 3 && y % 4 < 2 { colors.get(choice).copied().unwrap_or(shift(old, 3)) } else { old }
}

pub fn console() -> Indexed {
    Indexed::new(64, 32, STEEL.at(5)).sheet([0, 0, 64, 32]).paint([5, 6, 55, 20], lamps)
}

pub fn rack() -> Indexed {
    let units = Indexed::new(64, 128, STEEL.at(5))
        .paint([30, 6, 30, 116], |x, y, old| if y % 16 < 6 { lamps(x, y, old) } else { old });
    (0..128).step_by(16).fold(units, |rack, y| rack.sheet([0, y, 64, 16]).slots([5, y + 4, 20, 8], 4))
}

/// A row of panes with rooms behind them, lit in `glow`.
pub fn windows(glow: Ramp) -> Indexed {
    Indexed::from_fn(128, 32, |x, y| match (x % 32, y) {
        (3..29, 5..27) => glow.shade(0.8 - y as f32 / 80.0 - Noise(15).white(x as i32 / 32, 0) * 0.25),
        (2..30, 4..28) => STEEL.at(1),
        _ => STEEL.at(5),
    })
}

pub fn crate_lid() -> Indexed {
    let inner = [7, 7, 50, 50];
    let lid = Indexed::new(64, 64, STEEL.at(6)).fill(inner, SAND.at(11));
    lid.sheet(SQUARE).bolts(SQUARE, 2).bevel(inner, -4).bevel([16, 16, 32, 32], 2).worn(16)
}

pub fn crate_side() -> Indexed {
    crate_lid().fill([8, 36, 48, 7], ORANGE.at(9)).slots([23, 22, 18, 4], 6)
}
