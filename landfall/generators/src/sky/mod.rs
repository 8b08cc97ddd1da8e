//! The skybox: dusk, stars, a ringed planet and far ridges.
//!
//! Colour depends on direction alone, so the six sides meet without seams. The maps put their sun at the
//! same bearing as this one.

mod planet;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use self::planet::Planet;
use crate::noise::Noise;
use crate::pipeline::Output;

/// Each side's name, the way that it faces, the way that is up in it, and its size. The large two hold the
/// planet and the sunset.
const SIDES: [(&str, Vec3, Vec3, u32); 6] = [
    ("rt", Vec3::X, Vec3::Z, 512),
    ("bk", Vec3::Y, Vec3::Z, 1024),
    ("lf", Vec3::NEG_X, Vec3::Z, 1024),
    ("ft", Vec3::NEG_Y, Vec3::Z, 512),
    ("up", Vec3::Z, Vec3::NEG_X, 512),
    ("dn", Vec3::NEG_Z, Vec3::X, 16),
];

/// From the horizon to the zenith, under the sun and opposite it.
const SUNSET: [u32; 7] = [0xffc878, 0xf88c58, 0xb8506c, 0x5c3070, 0x28204e, 0x121434, 0x0a0c22];
const NIGHTFALL: [u32; 7] = [0x9c5c88, 0x64447c, 0x383068, 0x1e204e, 0x121638, 0x0c102a, 0x0a0c22];
/// The dark land that everything fades into, this far below the horizon.
const PLAIN: u32 = 0x1e1a30;
const PLAIN_BEGINS: f32 = -0.15;

/// Makes `gfx/env/dusk_*.jpg`.
pub fn generate() -> Vec<Output> {
    let planet = Planet::default();
    let side = |(name, ahead, up, size): (&str, Vec3, Vec3, u32)| {
        let image = RgbImage::from_fn(size, size, |x, y| {
            let sample = |[dx, dy]: [f32; 2]| {
                let place = Vec2::new(x as f32 + dx, y as f32 + dy) / size as f32 * 2.0 - 1.0;
                seen((ahead + ahead.cross(up) * place.x - up * place.y).normalize(), &planet)
            };
            let color = [[0.3, 0.15], [0.85, 0.4], [0.35, 0.95]].map(sample).into_iter().sum::<Vec3>() / 3.0;
            (color * 255.0).round().to_array().map(|channel| channel as u8).into()
        });
        Output::game(&format!("gfx/env/dusk_{name}.jpg"), jpeg(&image))
    };
    SIDES.into_iter().map(side).collect()
}

/// A quarter of the size of a PNG. At a lower quality the dusk shows bands.
fn jpeg(image: &RgbImage) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut file, 92);
    image.write_with_encoder(encoder).expect("a picture with pixels can be written to memory");
    file
}

fn seen(ray: Vec3, planet: &Planet) -> Vec3 {
    if ray.z < PLAIN_BEGINS {
        return rgb(PLAIN);
    }
    ridges(ray).unwrap_or_else(|| {
        let air = air(ray);
        air.lerp(planet.seen(ray, air, stars(ray)), blend(0.0, 0.3, ray.z))
    })
}

/// The bearing of a ray, in turns.
fn bearing(ray: Vec3) -> f32 {
    ray.y.atan2(ray.x) / TAU
}

fn air(ray: Vec3) -> Vec3 {
    let sun = toward(215.0, 9.0);
    let (height, sunward) = (ray.z.max(0.0).powf(0.8), blend(-0.75, 0.95, ray.dot(sun)));
    let clear = gradient(&NIGHTFALL, height).lerp(gradient(&SUNSET, height), sunward);
    let wisps = Noise(4).fractal(Vec2::new(bearing(ray), ray.z * 3.0), 10, 4);
    let cloud = blend(0.5, 0.8, wisps) * blend(0.42, 0.12, ray.z);
    let glare = 0.5 * (-ray.distance(sun) * 7.0).exp() + blend(0.022, 0.016, ray.distance(sun));
    clear + Vec3::new(0.3, 0.15, 0.08) * cloud * (0.3 + sunward) + Vec3::new(1.0, 0.8, 0.5) * glare
}

/// Space is cut into cubes, of which a few hold a star.
fn stars(ray: Vec3) -> Vec3 {
    const CUBES_PER_UNIT: f32 = 70.0;
    let cube = (ray * CUBES_PER_UNIT).floor();
    let random = |seed| Noise(seed).white(cube.x as i32 * 256 + cube.y as i32, cube.z as i32);
    let magnitude = (random(5) - 0.88) / 0.12;
    if magnitude < 0.0 {
        return Vec3::ZERO;
    }
    let star = (cube + 0.25 + Vec3::new(random(6), random(7), random(8)) * 0.5).normalize();
    let color = Vec3::new(0.7, 0.8, 1.0).lerp(Vec3::new(1.0, 0.9, 0.8), random(9));
    color * (0.15 + magnitude.powi(4)) * blend(0.0021, 0.0, ray.distance(star)) * blend(0.15, 0.6, ray.z)
}

/// Ranges of peaks, each higher and hazier than the one before it.
fn ridges(ray: Vec3) -> Option<Vec3> {
    const HIGHEST: f32 = 0.17;
    if ray.z > HIGHEST {
        return None;
    }
    let (range, crest) = (1..=3).find_map(|range| {
        let crease = |octave: i32| {
            let noise =
                Noise((range * 10 + octave) as u32).smooth(Vec2::new(bearing(ray), 0.0), 14 << octave);
            (1.0 - (2.0 * noise - 1.0).abs()) / (2 << octave) as f32
        };
        let crest = HIGHEST * (range as f32 * 0.17 - 0.06 + (0..6).map(crease).sum::<f32>() * 0.55 - 0.1);
        (ray.z < crest).then_some((range as f32, crest))
    })?;
    let haze = (range * 0.17 - 0.05 + (crest - ray.z).min(0.06) * 2.0) * blend(PLAIN_BEGINS, 0.0, ray.z);
    let horizon = air(ray.with_z(0.24).normalize());
    Some(rgb(PLAIN).lerp(horizon, haze))
}

/// The direction at a bearing and a height, in degrees.
fn toward(bearing: f32, height: f32) -> Vec3 {
    let height = height.to_radians();
    (Vec2::from_angle(bearing.to_radians()) * height.cos()).extend(height.sin())
}

/// Eases from 0 to 1 as `value` goes from `from` to `to`.
fn blend(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

fn rgb(color: u32) -> Vec3 {
    let [_, channels @ ..] = color.to_be_bytes();
    Vec3::from(channels.map(f32::from)) / 255.0
}

/// A curve with no kinks past evenly spaced colours, for `along` from 0 to 1.
fn gradient(colors: &[u32], along: f32) -> Vec3 {
    let place = along.clamp(0.0, 1.0) * (colors.len() - 1) as f32;
    let color = |step: f32| rgb(colors[((place.round() + step) as usize).min(colors.len() - 1)]);
    let bend = place - place.round() + 0.5;
    let (before, after) = (color(0.0).midpoint(color(-1.0)), color(0.0).midpoint(color(1.0)));
    before.lerp(color(0.0), bend).lerp(color(0.0).lerp(after, bend), bend)
}
