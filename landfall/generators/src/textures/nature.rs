//! Rock, ground, liquids and the sky for engines that have no skyboxes.

use glam::{IVec2, Vec2};

use super::plate::within;
use crate::image::Indexed;
use crate::noise::Noise;
use crate::palette::{BLACK, GLOW_FIRE, ROCK, TEAL, VIOLET};

/// A point's place in a tiling pattern of cracked plates.
struct Shard {
    /// From 0 to 1, the same all over one plate.
    tone: f32,
    /// The distance to the nearest crack, in cells.
    margin: f32,
    /// From the plate's middle to the point, in cells.
    offset: Vec2,
}

fn shard(noise: Noise, point: Vec2, cells: IVec2) -> Shard {
    let wander = Vec2::new(noise.fractal(point, 8, 2), noise.fractal(point + 0.5, 8, 2));
    let point = point * cells.as_vec2() + wander * 0.22;
    let mut plates: [(Vec2, f32); 9] = std::array::from_fn(|at| {
        let cell = point.floor().as_ivec2() + IVec2::new(at as i32 % 3 - 1, at as i32 / 3 - 1);
        let wrapped = cell.rem_euclid(cells);
        let random = |which: i32| noise.white(wrapped.x + which * cells.x, wrapped.y);
        (point - cell.as_vec2() - Vec2::new(random(0), random(1)), random(2))
    });
    plates.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let [(offset, tone), (next, _), ..] = plates;
    Shard { tone, margin: next.length() - offset.length(), offset }
}

/// Stone of brightness `base`, broken into facets, with cracks that come and go.
fn stone(seed: u32, size: usize, cells: IVec2, base: f32, relief: f32) -> Indexed {
    let noise = Noise(seed);
    Indexed::from_fn(size, size, |x, y| {
        let point = within(x, y, size);
        let (slab, chip) = (shard(noise, point, cells), shard(Noise(seed + 1), point, cells * 3));
        let facets = (slab.tone - 0.5) * 0.14 - slab.offset.y * 0.09 + (chip.tone - 0.5) * 0.08;
        let crack = (1.0 - slab.margin / 0.06).max(0.0) * (noise.smooth(point, 5) - 0.25).max(0.0) * 0.6;
        let grain =
            (noise.fractal(point, 6, 4) - 0.5) * 0.14 + (noise.white(x as i32, y as i32) - 0.5) * 0.05;
        ROCK.shade(base + (facets - crack) * relief + grain)
    })
}

/// The side of a basalt column, split lengthwise.
pub fn cliff() -> Indexed {
    stone(1, 128, IVec2::new(6, 2), 0.6, 1.2)
}

pub fn ground() -> Indexed {
    stone(5, 160, IVec2::splat(6), 0.58, 1.0)
}

pub fn water() -> Indexed {
    Indexed::from_fn(64, 64, |x, y| {
        let ripple = shard(Noise(7), within(x, y, 64), IVec2::splat(3));
        TEAL.shade(0.5 + (0.22 - ripple.margin).max(0.0) + ripple.offset.length() * 0.14)
    })
}

pub fn magma() -> Indexed {
    Indexed::from_fn(64, 64, |x, y| {
        let crust = shard(Noise(8), within(x, y, 64), IVec2::splat(4));
        GLOW_FIRE.shade(0.8 - crust.margin.sqrt() * 0.8)
    })
}

/// Thin clouds on the left, which scroll over the dusk on the right.
pub fn scrolling_sky() -> Indexed {
    Indexed::from_fn(256, 128, |x, y| {
        let cloud = Noise(9 + x as u32 / 128).fractal(within(x, y, 128), 4, 4);
        match x {
            ..128 if cloud < 0.58 => BLACK,
            ..128 => VIOLET.shade(cloud - 0.2),
            _ => VIOLET.shade(0.15 + cloud * 0.25),
        }
    })
}
