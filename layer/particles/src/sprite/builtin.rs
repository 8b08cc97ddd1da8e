//! Sprites made of arithmetic. They fill their squares well, as clear pixels cost as much to draw as any.

use std::f32::consts::TAU;
use std::sync::{Arc, OnceLock};

use fastrand::Rng;
use glam::{Vec2, vec2};

use super::Picture;

const SIDE: u32 = 128;

pub struct Recipe {
    pub name: &'static str,
    frames: u64,
    /// The shade and the alpha at a point from -1 to 1, in a frame.
    paint: fn(Vec2, u64) -> (f32, f32),
}

const fn recipe(name: &'static str, frames: u64, paint: fn(Vec2, u64) -> (f32, f32)) -> Recipe {
    Recipe { name, frames, paint }
}

pub const RECIPES: [Recipe; 15] = [
    recipe("dot", 1, |at, _| (1.0, ramp(1.0, 0.1, at.length()))),
    recipe("disc", 1, |at, _| (1.0, ramp(0.98, 0.85, at.length()))),
    recipe("glow", 1, |at, _| (1.0, ramp(1.0, 0.5, at.length()) / (1.0 + 12.0 * at.length_squared()))),
    recipe("spark", 1, spark),
    recipe("flare", 1, flare),
    recipe("ring", 1, |at, _| (1.0, ramp(0.45, 0.88, at.length()).powi(3) * ramp(0.99, 0.88, at.length()))),
    recipe("bubble", 1, bubble),
    recipe("smoke", 4, smoke),
    recipe("fire", 4, fire),
    recipe("chip", 4, chip),
    recipe("splat", 4, splat),
    recipe("scorch", 2, scorch),
    recipe("hole", 2, hole),
    recipe("beam", 1, |at, _| (1.0, ramp(1.0, 0.5, at.y.abs()) / (1.0 + 16.0 * at.y * at.y))),
    recipe("square", 1, |_, _| (1.0, 1.0)),
];

pub fn find(name: &str) -> Option<usize> {
    RECIPES.iter().position(|recipe| recipe.name.eq_ignore_ascii_case(name))
}

pub fn frames(index: usize) -> Arc<[Picture]> {
    static MADE: [OnceLock<Arc<[Picture]>>; RECIPES.len()] = [const { OnceLock::new() }; RECIPES.len()];
    let Recipe { frames, paint, .. } = RECIPES[index];
    let picture = |frame| {
        Picture::from_fn(SIDE, SIDE, |x, y| {
            let (shade, alpha) = paint((vec2(x as f32, y as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0, frame);
            [shade, shade, shade, alpha].map(|part| (part * 255.0 + 0.5) as u8)
        })
    };
    MADE[index].get_or_init(|| (0..frames).map(picture).collect()).clone()
}

/// Goes smoothly from 0 at `start` to 1 at `end`, which may be the lesser.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Smooth, from 0 to 1, with a bump in about every unit.
fn noise(at: Vec2, seed: u64) -> f32 {
    let (cell, within) = (at.floor(), (at - at.floor()).map(|share| ramp(0.0, 1.0, share)));
    let corner = |x: f32, y: f32| {
        let [x, y] = [cell.x + x, cell.y + y].map(|side| (side + 512.0) as u64);
        Rng::with_seed(Rng::with_seed(seed << 20 | x << 10 | y).u64(..)).f32()
    };
    let row = |y| corner(0.0, y) + (corner(1.0, y) - corner(0.0, y)) * within.x;
    row(0.0) + (row(1.0) - row(0.0)) * within.y
}

/// Noise with finer noise on it, each turned so that no grid shows.
fn clouds(at: Vec2, seed: u64) -> f32 {
    let layers = std::iter::successors(Some(at), |at| Some(vec2(1.6, 1.2).rotate(*at) + 7.3));
    layers.zip([0.52, 0.27, 0.14, 0.07]).map(|(at, weight)| noise(at, seed) * weight).sum()
}

/// Brightest towards its head, which is at +x.
fn spark(at: Vec2, _: u64) -> (f32, f32) {
    (1.0, ramp(1.0, 0.25, at.length()) * (0.35 + 0.65 * ramp(-1.0, 0.4, at.x)))
}

fn flare(at: Vec2, _: u64) -> (f32, f32) {
    let cross = |at: Vec2| 1.0 / (1.0 + 90.0 * (at.x * at.y).abs()).powi(2);
    let rays = cross(at) + 0.5 * cross(Vec2::from_angle(TAU / 8.0).rotate(at)) * ramp(0.7, 0.0, at.length());
    (1.0, (rays + 0.8 / (1.0 + 30.0 * at.length_squared())) * ramp(1.0, 0.1, at.length()))
}

fn bubble(at: Vec2, _: u64) -> (f32, f32) {
    let film = 0.1 + 0.75 * ramp(0.55, 0.92, at.length());
    (1.0, (film + ramp(0.28, 0.05, at.distance(vec2(-0.35, -0.38)))) * ramp(0.98, 0.88, at.length()))
}

fn smoke(at: Vec2, frame: u64) -> (f32, f32) {
    let billows = |at: Vec2| clouds(at * 2.4, frame);
    let thickness = billows(at);
    let body = ramp(1.1, 0.25, at.length() + 0.9 * (0.55 - thickness));
    // Thicker than its neighbour, a billow catches light.
    let relief = thickness - billows(at - 0.08);
    (0.82 + relief * 0.7, body * (0.55 + 0.7 * thickness) * ramp(1.0, 0.75, at.length()))
}

fn fire(at: Vec2, frame: u64) -> (f32, f32) {
    let swirl = vec2(noise(at * 2.0, frame + 10), noise(at * 2.0, frame + 20)) - 0.5;
    let tongues = clouds(at * 3.2 + swirl * 1.6, frame + 30);
    let heat = ramp(1.0, 0.3, at.length() + 1.1 * (0.52 - tongues));
    (1.0, heat * (0.25 + ramp(0.25, 0.75, tongues) * 0.75) * ramp(1.0, 0.8, at.length()))
}

/// A stone of five sides, each face with a shade of its own.
fn chip(at: Vec2, frame: u64) -> (f32, f32) {
    let mut random = Rng::with_seed(frame + 40);
    let sides = (0..5).map(|side| {
        let normal = Vec2::from_angle((side as f32 + random.f32() * 0.4) * TAU / 5.0);
        (at.dot(normal) / (0.4 + random.f32() * 0.3), 0.75 - 0.25 * normal.y)
    });
    let (out, shade) = sides.fold((0.0, 1.0), |most, side| if side.0 > most.0 { side } else { most });
    (shade, ramp(1.0, 0.93, out) * ramp(1.0, 0.95, at.length()))
}

/// Drops that run together in the middle.
fn splat(at: Vec2, frame: u64) -> (f32, f32) {
    let mut random = Rng::with_seed(frame + 50);
    let drops = (0..28).map(|_| {
        let out = random.f32();
        let middle = Vec2::from_angle(random.f32() * TAU) * out * 0.85;
        ((0.03 + 0.17 * (1.0 - out).powi(2)).powi(2) / (at.distance_squared(middle) + 1e-6)).powf(1.5)
    });
    let depth = drops.sum::<f32>() * (0.5 + clouds(at * 6.0, frame + 50));
    (1.0 - 0.3 * ramp(1.0, 5.0, depth), ramp(0.6, 1.2, depth) * ramp(1.0, 0.92, at.length()))
}

fn scorch(at: Vec2, frame: u64) -> (f32, f32) {
    let streaks = clouds(at.normalize_or_zero() * 4.0 + at, frame + 60);
    let soot = ramp(0.55 + 0.7 * streaks, 0.15, at.length());
    (1.0, soot * (0.75 + 0.4 * clouds(at * 7.0, frame + 62)) * ramp(1.0, 0.8, at.length()))
}

/// A black pit in a chipped patch.
fn hole(at: Vec2, frame: u64) -> (f32, f32) {
    let out = at.length() * (0.65 + 0.7 * clouds(at * 4.0, frame + 70));
    let chipped = 0.6 * ramp(0.95, 0.45, out) * (0.4 + clouds(at * 8.0, frame + 72));
    (ramp(0.25, 0.55, out), chipped.max(ramp(0.48, 0.32, out)) * ramp(1.0, 0.85, at.length()))
}
