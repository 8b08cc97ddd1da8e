//! The ringed planet over the moon's horizon: behind the console and the help pages, and in the icon.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::shapes::{line, plate, polygon};
use crate::image::{Indexed, LIT, TrueColor};
use crate::noise::Noise;

/// The height of the view is 1.
struct Sky {
    planet: Vec2,
    radius: f32,
}

impl Sky {
    fn color(&self, point: Vec2) -> Vec3 {
        let dusk = vec3(0.05, 0.04, 0.13).lerp(vec3(0.26, 0.15, 0.46), point.y.powi(2));
        let sky = dusk.lerp(vec3(0.75, 0.22, 0.42), ((point.y - 0.55) * 2.4).clamp(0.0, 1.0).powi(2));
        let offset = (point - self.planet) / self.radius;
        let tilted = Vec2::from_angle(0.38).rotate(offset);
        let globe = globe(offset, tilted.y);
        let ring = (tilted * vec2(1.0, 4.2)).length();
        let ring_opacity = match ring {
            _ if globe.is_some() && tilted.y < 0.0 => 0.0,
            1.28..1.42 => 0.5,
            1.42..1.68 => 0.95,
            1.76..1.95 => 0.7,
            _ => 0.0,
        };
        globe.unwrap_or(sky).lerp(vec3(0.85, 0.8, 1.0) * (0.85 - 0.12 * tilted.x), ring_opacity)
    }
}

/// The planet's colour at `offset` radii from its centre, if it is there.
fn globe(offset: Vec2, latitude: f32) -> Option<Vec3> {
    let depth = (1.0 - offset.length_squared()).sqrt();
    (depth > 0.0).then(|| {
        let band = Noise(5).fractal(vec2(0.0, (latitude - 0.24 * depth) / 2.0), 9, 2);
        let cloud = vec3(0.55, 0.4, 0.8).lerp(vec3(0.95, 0.85, 1.0), band);
        let light = offset.extend(depth).dot(vec3(-0.75, -0.3, 0.55)).max(0.0);
        vec3(0.16, 0.11, 0.3).lerp(cloud, light)
    })
}

/// The whole view, at a `brightness` low enough for text to be read over it.
pub fn backdrop(width: usize, height: usize, brightness: f32) -> Indexed {
    let aspect = width as f32 / height as f32;
    let sky = Sky { planet: vec2(aspect - 0.46, 0.6), radius: 0.21 };
    let picture = TrueColor::from_fn(width, height, |x, y| {
        let point = vec2(x as f32, y as f32) / height as f32;
        let ridge =
            |seed, level: f32| point.y > level - 0.16 * Noise(seed).fractal(Vec2::X * point.x / aspect, 7, 4);
        let star = (Noise(3).white(x as i32, y as i32) - 0.996).max(0.0) * 130.0;
        let color = match (ridge(11, 1.01), ridge(12, 0.94)) {
            (true, _) => vec3(0.1, 0.1, 0.16),
            (_, true) => vec3(0.24, 0.2, 0.36),
            _ if point.distance(sky.planet) < sky.radius => sky.color(point),
            _ => sky.color(point) + star * (0.8 - point.y).max(0.0),
        };
        let dither = [[0.0, 0.5], [0.75, 0.25]][y % 2][x % 2] - 0.375;
        (color * brightness + dither * vec3(0.04, 0.03, 0.07)).extend(1.0)
    });
    picture.quantize(LIT)
}

/// The program's icon: the planet, over a horizon that is a seismograph's trace.
pub fn icon(size: usize) -> TrueColor {
    const TRACE: &[[i32; 2]] =
        &[[-9, 76], [16, 76], [23, 64], [33, 89], [45, 55], [56, 85], [63, 70], [69, 76], [109, 76]];
    const SAMPLES: usize = 4;
    let ground = [TRACE, &[[109, 109], [-9, 109]]].concat();
    let (tile, ground, trace) = (plate([3, 3, 94, 94], 12), polygon(&ground), line(TRACE, 5.5));
    let sky = Sky { planet: vec2(0.54, 0.33), radius: 0.2 };
    let sample = |point: Vec2| match (tile(point), trace(point), ground(point)) {
        (0.0.., ..) => Vec4::ZERO,
        (_, ..0.0, _) => vec3(1.0, 0.62, 0.2).extend(1.0),
        (_, ..1.5, _) | (.., ..0.0) => vec3(0.07, 0.06, 0.12).extend(1.0),
        _ => (sky.color(point / 100.0) * 1.25).min(Vec3::ONE).extend(1.0),
    };
    TrueColor::from_fn(size, size, |x, y| {
        let place =
            |at: usize| vec2((x * SAMPLES + at % SAMPLES) as f32, (y * SAMPLES + at / SAMPLES) as f32);
        let points = (0..SAMPLES * SAMPLES).map(|at| (place(at) + 0.5) * 100.0 / (size * SAMPLES) as f32);
        let sum: Vec4 = points.map(sample).sum();
        (sum.truncate() / sum.w.max(1.0)).extend(sum.w / (SAMPLES * SAMPLES) as f32)
    })
}
