//! The classic shapes in which particles are born.

use fastrand::Rng;
use glam::Vec3;
use temblor_formats::{Palette, VERTEX_NORMALS};
use temblor_scene::Axes;

use super::Effects;
use super::particles::{Kind, Particle};

/// A random point within `reach` along each axis.
pub(super) fn scatter(random: &mut Rng, reach: f32) -> Vec3 {
    let bits = random.u64(..);
    Vec3::from([0, 16, 32].map(|shift| f32::from((bits >> shift) as i16))) * (reach / 32768.0)
}

/// A particle that flies from near `origin` in any direction.
fn shrapnel(random: &mut Rng, origin: Vec3, life: f32, color: u8) -> Particle {
    Particle { position: origin + scatter(random, 16.0), life, velocity: scatter(random, 256.0), color }
}

fn splash_velocity(random: &mut Rng, direction: Vec3) -> Vec3 {
    direction.normalize_or_zero() * (50.0 + random.f32() * 64.0)
}

impl Effects {
    /// Sparks or blood, in the eight shades around `color`.
    pub fn spray(&mut self, origin: Vec3, direction: Vec3, color: u8, count: u8) {
        if count == u8::MAX {
            return self.fireball(origin);
        }
        self.particles.spawn(Kind::Falling, count.into(), |_| Particle {
            position: origin + scatter(&mut self.random, 8.0),
            life: f32::from(self.random.u8(..5)) * 0.1,
            velocity: direction * 15.0,
            color: color & !7 | self.random.u8(..8),
        });
    }

    pub(super) fn fireball(&mut self, origin: Vec3) {
        for kind in [Kind::FastFire, Kind::SlowFire] {
            self.particles.spawn(kind, 512, |_| {
                let life = kind.life_from(self.random.u8(..4));
                shrapnel(&mut self.random, origin, life, 0)
            });
        }
    }

    pub(super) fn colored_fireball(&mut self, origin: Vec3, first_color: u8, colors: u8) {
        self.particles.spawn(Kind::FastBlob, 512, |number| {
            let color = first_color.wrapping_add((number % usize::from(colors.max(1))) as u8);
            shrapnel(&mut self.random, origin, 0.3, color)
        });
    }

    pub(super) fn tar_burst(&mut self, origin: Vec3) {
        for (kind, first_color) in [(Kind::FastBlob, 66), (Kind::SlowBlob, 150)] {
            self.particles.spawn(kind, 512, |_| {
                let (life, shade) = (if self.random.bool() { 1.4 } else { 1.0 }, self.random.u8(..6));
                shrapnel(&mut self.random, origin, life, first_color + shade)
            });
        }
    }

    /// A square of 32 by 32 drops that rise and spread.
    pub(super) fn lava_splash(&mut self, origin: Vec3) {
        let random = &mut self.random;
        self.particles.spawn(Kind::Falling, 32 * 32, |number| {
            let corner = Vec3::new((number % 32) as f32 - 16.0, (number / 32) as f32 - 16.0, 0.0) * 8.0;
            let offset = corner + Vec3::new(random.f32() * 8.0, random.f32() * 8.0, random.f32() * 64.0);
            Particle {
                position: origin + offset,
                life: 2.0 + random.f32() * 0.62,
                velocity: splash_velocity(random, offset.with_z(256.0)),
                color: random.u8(224..232),
            }
        });
    }

    /// A player's box, filled with a particle every four units.
    pub(super) fn teleport_splash(&mut self, origin: Vec3) {
        let random = &mut self.random;
        self.particles.spawn(Kind::Falling, 8 * 8 * 14, |number| {
            let cell = Vec3::from([number % 8, number / 8 % 8, number / 64].map(|index| index as f32));
            let offset = cell * 4.0 - Vec3::new(16.0, 16.0, 24.0);
            Particle {
                position: origin + offset + 1.5 + scatter(random, 2.0),
                life: 0.2 + random.f32() * 0.14,
                velocity: splash_velocity(random, offset),
                color: random.u8(7..15),
            }
        });
    }
}

/// The swarm round an entity with a bright field. It is a function of time, so it is not simulated.
pub fn draw_swarm(centre: Vec3, time: f64, palette: &Palette, out: &mut Vec<temblor_scene::Particle>) {
    let mut speeds = Rng::with_seed(0);
    out.extend(VERTEX_NORMALS.iter().map(|&normal| {
        let mut angle = || (time * speeds.f64() * 146.0 % 360.0) as f32;
        let orbit = Axes::new(Vec3::new(angle(), angle(), 0.0)).forward;
        let position = centre + Vec3::from(normal) * 64.0 + orbit * 16.0;
        temblor_scene::Particle { position, color: palette.rgba(111) }
    }));
}
