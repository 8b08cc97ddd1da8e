//! What the station is built of: walls, floors, trims and things to see through.

use std::f32::consts::PI;

use super::plate::Plate;
use crate::image::Indexed;
use crate::palette::{CLEAR, GLOW_RED, ORANGE, PANEL, Ramp, STEEL, YELLOW, shift};

pub fn pale_wall() -> Indexed {
    let sheets = [[0, 0, 64, 88], [64, 0, 64, 24], [64, 24, 64, 64], [0, 88, 128, 40]];
    let wall = Indexed::new(128, 128, PANEL.at(11)).tint([0, 88, 128, 40], -2);
    sheets
        .into_iter()
        .fold(wall, |wall, area| wall.sheet(area).bolts(area, 4))
        .bevel([12, 14, 39, 60], -2)
        .slots([80, 8, 32, 8], 4)
        .fill([74, 72, 14, 4], ORANGE.at(10))
        .fill([90, 72, 4, 4], STEEL.at(6))
        .slots([16, 100, 40, 16], 4)
        .bevel([76, 99, 36, 17], -2)
        .worn(1)
}

pub fn dark_wall() -> Indexed {
    let sheets = [[0, 0, 128, 32], [0, 32, 64, 96], [64, 32, 64, 96]];
    sheets
        .into_iter()
        .fold(Indexed::new(128, 128, STEEL.at(8)), |wall, area| wall.sheet(area).bolts(area, 4))
        .tint([12, 44, 39, 71], -1)
        .bevel([12, 44, 39, 71], -2)
        .tint([76, 44, 39, 71], -1)
        .bevel([76, 44, 39, 71], -2)
        .slots([82, 92, 27, 16], 4)
        .bevel([20, 12, 88, 7], -2)
        .worn(2)
}

/// Corrugated sheet.
pub fn ribs(color: u8) -> Indexed {
    const PROFILE: [i32; 16] = [2, 1, 0, 0, 0, 0, 0, 0, 0, -3, -3, -2, -2, -2, -2, -1];
    Indexed::from_fn(64, 64, |x, _| shift(color, PROFILE[x % 16])).worn(3)
}

/// For beams and whatever is too small for a pattern. Maps stretch it, so a stain would be a blot.
pub fn flat(color: u8) -> Indexed {
    Indexed::new(16, 16, color)
}

fn plain(color: u8) -> Indexed {
    Indexed::new(64, 64, color).worn(4)
}

/// Four square plates, two of them darker and ridged.
pub fn floor() -> Indexed {
    let plates = [[0, 0, 64, 64], [64, 0, 64, 64], [0, 64, 64, 64], [64, 64, 64, 64]];
    let floor = Indexed::new(128, 128, STEEL.at(9)).tint(plates[1], -1).tint(plates[2], -1);
    plates
        .into_iter()
        .fold(floor, |floor, area| floor.sheet(area).bolts(area, 5))
        .paint([76, 12, 40, 40], grip)
        .paint([12, 76, 40, 40], grip)
        .worn(5)
}

pub fn ceiling() -> Indexed {
    let sheets = [[0, 0, 64, 32], [0, 32, 64, 32]];
    sheets.into_iter().fold(Indexed::new(64, 64, STEEL.at(8)), Plate::sheet).slots([20, 10, 24, 12], 4)
}

pub fn concrete() -> Indexed {
    let slab = [0, 0, 128, 128];
    Indexed::new(128, 128, PANEL.at(7)).sheet(slab).bolts(slab, 10).bevel([16, 16, 95, 95], -1)
}

/// Short ridges, turned this way and that.
fn grip(x: usize, y: usize, old: u8) -> u8 {
    let (along, across) = if (x / 8 + y / 8).is_multiple_of(2) { (x % 8, y % 8) } else { (y % 8, x % 8) };
    match (along, across) {
        (1..7, 3) => shift(old, 2),
        (1..7, 4) => shift(old, -2),
        _ => old,
    }
}

pub fn tread() -> Indexed {
    plain(STEEL.at(7)).paint([0, 0, 64, 64], grip)
}

pub fn girder() -> Indexed {
    let web = [0, 0, 64, 32];
    Indexed::new(64, 32, STEEL.at(6)).sheet(web).bolts(web, 4).bevel([12, 10, 40, 11], -2).worn(10)
}

pub fn band() -> Indexed {
    Indexed::new(64, 16, ORANGE.at(10)).sheet([0, 0, 64, 16]).worn(7)
}

pub fn riser() -> Indexed {
    Indexed::new(32, 16, STEEL.at(5)).fill([0, 0, 32, 4], YELLOW.at(11)).slots([4, 7, 24, 8], 4)
}

/// The pixel of slanting warning stripes.
pub fn stripes(x: usize, y: usize, _: u8) -> u8 {
    if (x + y) % 32 < 16 { YELLOW.at(11) } else { STEEL.at(2) }
}

pub fn hazard() -> Indexed {
    Indexed::from_fn(64, 64, |x, y| stripes(x, y, 0)).worn(8)
}

/// Runs from left to right, with a collar at each joint.
pub fn pipe() -> Indexed {
    Indexed::new(128, 16, STEEL.at(10)).fill([0, 0, 10, 16], STEEL.at(6)).tint([10, 0, 2, 16], -7).worn(9)
}

pub fn vent() -> Indexed {
    let (frame, opening) = ([0, 0, 64, 64], [8, 8, 48, 48]);
    plain(STEEL.at(8)).sheet(frame).bolts(frame, 3).slots(opening, 8).bevel(opening, -3)
}

/// A tube that runs from left to right, glowing from `edge` to `middle` of `glow`.
pub fn strip_light(glow: Ramp, edge: f32, middle: f32) -> Indexed {
    Indexed::from_fn(32, 16, |_, y| glow.shade(edge + (middle - edge) * ((y as f32 + 0.5) / 16.0 * PI).sin()))
}

pub fn fence() -> Indexed {
    Indexed::from_fn(16, 16, |x, y| match ((x + y) % 16, (x + 16 - y) % 16) {
        (0, _) | (_, 0) => STEEL.at(12),
        (1, _) | (_, 1) => STEEL.at(7),
        _ => CLEAR,
    })
}

pub fn grating() -> Indexed {
    Indexed::from_fn(16, 16, |x, y| match (x, y % 8) {
        (0, _) | (_, 0) => STEEL.at(8),
        (1..4, _) | (_, 1..3) => STEEL.at(4),
        _ => CLEAR,
    })
}

/// The shield round the drill's core: a mesh of glowing hexagons.
pub fn force_field() -> Indexed {
    Indexed::from_fn(48, 80, |x, y| {
        let reach = |x: usize, y: usize| {
            let (across, up) = ((x as f32 - 23.5).abs(), (y as f32 - 39.5).abs());
            across.max(across * 0.5 + up * 0.9)
        };
        match reach(x, y).min(reach((x + 24) % 48, (y + 40) % 80)) {
            22.5.. => GLOW_RED.at(3),
            20.5.. => GLOW_RED.at(2),
            _ => CLEAR,
        }
    })
}
