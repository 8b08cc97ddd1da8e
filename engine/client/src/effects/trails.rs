//! Particles left behind by missiles and gibs, at even distances whatever the frame rate.

use glam::Vec3;
use temblor_formats::mdl::ModelFlags;

use super::Effects;
use super::bursts::scatter;
use super::particles::{Kind, Particle};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trail {
    Blood {
        sparse: bool,
    },
    Tracer {
        color: u8,
    },
    /// Starts this far along the smoke's colours, the first two of which are fire.
    Smoke {
        skipped: u8,
    },
    Purple,
}

impl Trail {
    pub const GREEN_TRACER: Self = Self::Tracer { color: 52 };

    /// The trail of a model with these flags.
    pub fn of(flags: ModelFlags) -> Option<Self> {
        const BY_PRIORITY: [(ModelFlags, Trail); 7] = [
            (ModelFlags::GIB, Trail::Blood { sparse: false }),
            (ModelFlags::SMALL_BLOOD, Trail::Blood { sparse: true }),
            (ModelFlags::GREEN_TRACER, Trail::GREEN_TRACER),
            (ModelFlags::ORANGE_TRACER, Trail::Tracer { color: 230 }),
            (ModelFlags::ROCKET, Trail::Smoke { skipped: 0 }),
            (ModelFlags::GRENADE, Trail::Smoke { skipped: 2 }),
            (ModelFlags::PURPLE_TRACER, Trail::Purple),
        ];
        BY_PRIORITY.iter().find(|(flag, _)| flags.contains(*flag)).map(|&(_, trail)| trail)
    }

    fn kind(self) -> Kind {
        match self {
            Self::Blood { .. } => Kind::Falling,
            Self::Smoke { .. } => Kind::Smoke,
            Self::Tracer { .. } | Self::Purple => Kind::Floating,
        }
    }
}

impl Effects {
    /// Extends a trail from `end` toward `head`, and gives its new end.
    pub fn extend_trail(&mut self, trail: Trail, end: Vec3, head: Vec3) -> Vec3 {
        let spacing = if trail == (Trail::Blood { sparse: true }) { 6.0 } else { 3.0 };
        let (direction, length) = (head - end).normalize_and_length();
        let count = (length / spacing).floor();
        let (random, tracers) = (&mut self.random, &mut self.tracers);
        self.particles.spawn(trail.kind(), count as usize, |number| {
            let at = end + direction * (spacing * (number + 1) as f32);
            let still = |position, life, color| Particle { position, life, color, velocity: Vec3::ZERO };
            match trail {
                Trail::Blood { .. } => still(at + scatter(random, 3.0), 2.0, random.u8(67..71)),
                Trail::Purple => still(at + scatter(random, 8.0), 0.3, random.u8(152..156)),
                Trail::Smoke { skipped } => {
                    still(at + scatter(random, 3.0), Kind::Smoke.life_from(skipped + random.u8(..4)), 0)
                }
                Trail::Tracer { color } => {
                    *tracers = tracers.wrapping_add(1);
                    let speed = if *tracers & 1 == 0 { 30.0 } else { -30.0 };
                    Particle {
                        velocity: direction.cross(Vec3::Z) * speed,
                        ..still(at, 0.5, color + (*tracers & 4) * 2)
                    }
                }
            }
        });
        end + direction * (spacing * count)
    }
}
