//! The ringed planet, traced as a ball of radius 1.

use glam::{Vec2, Vec3};

use super::{blend, gradient, toward};
use crate::noise::Noise;

/// From the eye to the planet's middle, in its radii.
const DISTANCE: f32 = 3.5;
const RING_START: f32 = 1.28;
const RING_END: f32 = 2.15;
const CLOUD_COLORS: [u32; 6] = [0x5c6ca8, 0xc87c6c, 0xf0b488, 0xffe8c4, 0xe09468, 0x8cacc4];

pub struct Planet {
    middle: Vec3,
    pole: Vec3,
    to_sun: Vec3,
}

impl Default for Planet {
    fn default() -> Self {
        let ahead = toward(126.0, 27.0);
        let right = ahead.cross(Vec3::Z).normalize();
        let pole = (right.cross(ahead) - right * 0.36 - ahead * 0.27).normalize();
        Self { middle: ahead * DISTANCE, pole, to_sun: toward(243.0, 16.0) }
    }
}

impl Planet {
    /// What is seen along `ray`, where the air has the colour `air` and the `stars` lie behind.
    pub fn seen(&self, ray: Vec3, air: Vec3, stars: Vec3) -> Vec3 {
        let eye = -self.middle;
        let to_ball = hit_ball(eye, ray);
        let behind = match to_ball {
            Some(distance) => air * 0.62 + self.clouds(eye + ray * distance, ray),
            None => air + stars + self.halo(ray),
        };
        match self.hit_rings(eye, ray).filter(|&distance| to_ball.is_none_or(|ball| distance < ball)) {
            Some(distance) => {
                let point = eye + ray * distance;
                let light = if hit_ball(point, self.to_sun).is_some() { 0.08 } else { 0.78 };
                let color = gradient(&[0xb88c98, 0xffdcb4, 0xb4b4dc], (point.length() - RING_START) * 1.2);
                behind.lerp(air * 0.6 + color * light, ring_opacity(point.length()))
            }
            None => behind,
        }
    }

    fn clouds(&self, point: Vec3, ray: Vec3) -> Vec3 {
        let latitude = point.dot(self.pole);
        let place = Vec2::new(point.dot(self.pole.cross(self.middle).normalize()) * 0.22, latitude * 0.5);
        let swirled = latitude + (Noise(1).fractal(place, 20, 4) - 0.5) * 0.07;
        let belt = Noise(2).fractal(Vec2::new(0.0, swirled * 0.5), 9, 5);
        let shade = self
            .hit_rings(point, self.to_sun)
            .map_or(0.0, |distance| ring_opacity((point + self.to_sun * distance).length()));
        let day = blend(-0.12, 0.85, point.dot(self.to_sun));
        let limb = (1.0 + point.dot(ray)).powi(3) * blend(-0.4, 0.5, point.dot(self.to_sun));
        gradient(&CLOUD_COLORS, blend(0.15, 0.85, belt)) * (0.045 + day * (0.8 - shade * 0.55))
            + Vec3::new(0.15, 0.25, 0.4) * limb
    }

    /// The planet's own air, on its day side.
    fn halo(&self, ray: Vec3) -> Vec3 {
        let nearest = ray * ray.dot(self.middle).max(0.0) - self.middle;
        let day = blend(-0.4, 0.7, nearest.normalize().dot(self.to_sun));
        Vec3::new(0.25, 0.3, 0.45) * day * ((1.0 - nearest.length()) * 28.0).exp()
    }

    fn hit_rings(&self, from: Vec3, ray: Vec3) -> Option<f32> {
        Some(-from.dot(self.pole) / ray.dot(self.pole)).filter(|&distance| distance > 0.0 && distance < 10.0)
    }
}

fn hit_ball(from: Vec3, ray: Vec3) -> Option<f32> {
    let closest = -from.dot(ray);
    let depth_squared = 1.0 - (from + ray * closest).length_squared();
    (closest > 0.0 && depth_squared > 0.0).then(|| closest - depth_squared.sqrt())
}

fn ring_opacity(radius: f32) -> f32 {
    let across = (radius - RING_START) / (RING_END - RING_START);
    let edges = blend(0.0, 0.12, across) * blend(1.0, 0.97, across);
    let gap = blend(0.015, 0.035, (across - 0.66).abs());
    edges * gap * (0.15 + 1.2 * Noise(3).fractal(Vec2::new(across, 0.0), 12, 3)).min(0.95)
}
