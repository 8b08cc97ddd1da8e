//! Live particles, in one array for each way of moving, so that the loops over them have no branch on kind.

use glam::Vec3;
use temblor_formats::Palette;

/// More than this are not born, so that a flood of effects cannot take all memory.
const MOST: usize = 1 << 18;
/// The share of the world's gravity that particles feel.
const GRAVITY_SHARE: f32 = 0.05;

/// How a particle moves and changes colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Floating,
    Falling,
    Smoke,
    FastFire,
    SlowFire,
    FastBlob,
    SlowBlob,
}

struct Behaviour {
    /// The share of its velocity that it gains in a second.
    growth: Vec3,
    /// 1 to fall, -1 to rise.
    weight: f32,
    /// Colours to pass through, the last one at the end of its life. With none it keeps its own.
    ramp: &'static [u8],
    colors_per_second: f32,
}

const PLAIN: Behaviour = Behaviour { growth: Vec3::ZERO, weight: 1.0, ramp: &[], colors_per_second: 0.0 };

/// In the order of [`Kind`].
const BEHAVIOURS: [Behaviour; 7] = [
    Behaviour { weight: 0.0, ..PLAIN },
    PLAIN,
    Behaviour { weight: -1.0, ramp: &[109, 107, 6, 5, 4, 3], colors_per_second: 5.0, ..PLAIN },
    Behaviour {
        growth: Vec3::splat(4.0),
        ramp: &[111, 109, 107, 105, 103, 101, 99, 97],
        colors_per_second: 10.0,
        ..PLAIN
    },
    Behaviour {
        growth: Vec3::splat(-1.0),
        ramp: &[111, 110, 109, 108, 107, 106, 104, 102],
        colors_per_second: 15.0,
        ..PLAIN
    },
    Behaviour { growth: Vec3::splat(4.0), ..PLAIN },
    Behaviour { growth: Vec3::new(-4.0, -4.0, 0.0), ..PLAIN },
];

impl Kind {
    /// The life of a particle that skips the first `skipped` colours of its ramp.
    pub fn life_from(self, skipped: u8) -> f32 {
        let behaviour = &BEHAVIOURS[self as usize];
        (behaviour.ramp.len() as f32 - f32::from(skipped)) / behaviour.colors_per_second
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Particle {
    pub position: Vec3,
    /// Seconds left.
    pub life: f32,
    pub velocity: Vec3,
    /// A palette index, for the kinds that have no ramp.
    pub color: u8,
}

#[derive(Debug, Default)]
struct Group {
    particles: Vec<Particle>,
    /// Those from this index on were born since the last step, and are first shown where they were born.
    first_new: usize,
}

#[derive(Debug, Default)]
pub struct Particles {
    groups: [Group; BEHAVIOURS.len()],
}

impl Particles {
    /// Adds `count` particles, or as many as there is room for, each made from its number.
    pub fn spawn(&mut self, kind: Kind, count: usize, make: impl FnMut(usize) -> Particle) {
        let room = MOST - self.groups.iter().map(|group| group.particles.len()).sum::<usize>();
        self.groups[kind as usize].particles.extend((0..count.min(room)).map(make));
    }

    pub fn step(&mut self, seconds: f32, gravity: f32) {
        for (Group { particles, first_new }, behaviour) in self.groups.iter_mut().zip(&BEHAVIOURS) {
            let growth = Vec3::ONE + behaviour.growth * seconds;
            let fall = Vec3::Z * (behaviour.weight * gravity * GRAVITY_SHARE * seconds);
            let mut kept = 0;
            for index in 0..*first_new {
                let old = particles[index];
                particles[kept] = Particle {
                    position: old.position + old.velocity * seconds,
                    life: old.life - seconds,
                    velocity: old.velocity * growth - fall,
                    color: old.color,
                };
                kept += usize::from(old.life >= seconds);
            }
            particles.drain(kept..*first_new);
            *first_new = particles.len();
        }
    }

    pub fn draw(&self, palette: &Palette, out: &mut Vec<temblor_scene::Particle>) {
        for (group, Behaviour { ramp, colors_per_second, .. }) in self.groups.iter().zip(&BEHAVIOURS) {
            let drawn = |position, color| temblor_scene::Particle { position, color: palette.rgba(color) };
            let particles = group.particles.iter();
            if ramp.is_empty() {
                out.extend(particles.map(|particle| drawn(particle.position, particle.color)));
            } else {
                out.extend(particles.map(|particle| {
                    let passed = (ramp.len() as f32 - particle.life * colors_per_second) as u8;
                    drawn(particle.position, ramp[usize::from(passed).min(ramp.len() - 1)])
                }));
            }
        }
    }
}
