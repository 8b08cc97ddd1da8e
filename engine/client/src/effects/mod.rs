//! What the client plays out by itself: particles, flashes and beams.

mod beams;
mod bursts;
mod lights;
mod particles;
mod staged;
mod trails;

use fastrand::Rng;
use glam::Vec3;
use temblor_net::{PointEffect, TempEntity};

pub use beams::beam_model_name;
pub use bursts::draw_swarm;
pub use lights::glow;
pub use staged::{Repertoire, Stage, Worn};
pub use trails::Trail;

use beams::{Beam, Beams};
use lights::Flashes;
use particles::Particles;

const WIZARD_HIT: &str = "wizard/hit.wav";
const KNIGHT_HIT: &str = "hknight/hit.wav";
const EXPLOSION: &str = "weapons/r_exp3.wav";
const NAIL_HIT: &str = "weapons/tink1.wav";
const RICOCHETS: [&str; 3] = ["weapons/ric1.wav", "weapons/ric2.wav", "weapons/ric3.wav"];

/// The sounds that effects make, which no server lists.
pub fn sound_names() -> impl Iterator<Item = &'static str> {
    [WIZARD_HIT, KNIGHT_HIT, EXPLOSION, NAIL_HIT].into_iter().chain(RICOCHETS)
}

#[derive(Debug)]
pub struct Effects {
    pub particles: Particles,
    pub flashes: Flashes,
    pub beams: Beams,
    random: Rng,
    /// Counts tracer particles, which take turns in side and colour.
    tracers: u8,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            particles: Particles::default(),
            flashes: Flashes::default(),
            beams: Beams::default(),
            random: Rng::with_seed(1),
            tracers: 0,
        }
    }
}

impl Effects {
    /// Starts an effect's classic form.
    pub fn start(&mut self, effect: TempEntity, time: f64) {
        match effect {
            TempEntity::Point { effect, origin } => self.start_at(effect, origin, time),
            TempEntity::Beam { kind, entity, start, end } => {
                self.beams.add(Beam { kind, owner: entity, start, end, born: time });
            }
            TempEntity::ColoredExplosion { origin, first_color, colors } => {
                self.colored_fireball(origin, first_color, colors);
                self.flashes.explosion(origin, time);
            }
        }
    }

    fn start_at(&mut self, effect: PointEffect, origin: Vec3, time: f64) {
        use PointEffect::*;
        match effect {
            Spike => self.spray(origin, Vec3::ZERO, 0, 10),
            SuperSpike | Gunshot => self.spray(origin, Vec3::ZERO, 0, 20),
            WizardSpike => self.spray(origin, Vec3::ZERO, 20, 30),
            KnightSpike => self.spray(origin, Vec3::ZERO, 226, 20),
            TarExplosion => self.tar_burst(origin),
            LavaSplash => self.lava_splash(origin),
            Teleport => self.teleport_splash(origin),
            Explosion => {
                self.fireball(origin);
                self.flashes.explosion(origin, time);
            }
        }
    }

    /// The sound that an effect makes, and where.
    pub fn sound(&mut self, effect: TempEntity) -> Option<(&'static str, Vec3)> {
        use PointEffect::*;
        let (effect, origin) = match effect {
            TempEntity::Point { effect, origin } => (effect, origin),
            TempEntity::ColoredExplosion { origin, .. } => (Explosion, origin),
            TempEntity::Beam { .. } => return None,
        };
        let name = match effect {
            Spike | SuperSpike if self.random.u8(..5) == 0 => self.random.choice(RICOCHETS),
            Spike | SuperSpike => Some(NAIL_HIT),
            WizardSpike => Some(WIZARD_HIT),
            KnightSpike => Some(KNIGHT_HIT),
            Explosion | TarExplosion => Some(EXPLOSION),
            Gunshot | LavaSplash | Teleport => None,
        };
        Some((name?, origin))
    }
}
