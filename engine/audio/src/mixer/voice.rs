//! One sound being played, and how loud a place is to each ear.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use temblor_scene::Listener;

use crate::resample::Resampler;
use crate::{BLOCK, Block, Sound};

/// How far a sound with attenuation 1 carries.
const EARSHOT: f32 = 1000.0;

/// A sound, with the resampler from its rate to the mixer's.
#[derive(Debug)]
pub(crate) struct Clip {
    pub sound: Sound,
    pub resampler: Arc<Resampler>,
}

/// Where a sound comes from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub origin: Vec3,
    pub volume: f32,
    pub attenuation: f32,
}

impl Place {
    /// Quake's law: loudness falls evenly to nothing, and what one ear loses the other gains.
    pub(super) fn gains(&self, listener: &Listener) -> Vec2 {
        let offset = self.origin - listener.origin;
        let rightness = listener.right.dot(offset.normalize_or_zero()).clamp(-1.0, 1.0);
        let nearness = (1.0 - offset.length() * self.attenuation / EARSHOT).clamp(0.0, 1.0);
        Vec2::new(1.0 - rightness, 1.0 + rightness) * nearness * self.volume
    }
}

/// Gains for both ears, which reach each new value by the end of a block so that nothing clicks.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Fader(pub Vec2);

impl Fader {
    pub fn is_silent(self) -> bool {
        self.0 == Vec2::ZERO
    }

    pub fn add(&mut self, target: Vec2, frames: impl IntoIterator<Item = Vec2>, out: &mut Block) {
        let step = (target - self.0) / BLOCK as f32;
        for (out, frame) in out.iter_mut().zip(frames) {
            self.0 += step;
            *out += frame * self.0;
        }
        self.0 = target;
    }
}

#[derive(Debug)]
pub(super) struct Voice {
    pub clip: Arc<Clip>,
    /// Frames of output since the sound's start.
    pub elapsed: u64,
    pub fader: Fader,
}

impl Voice {
    pub fn new(clip: Arc<Clip>) -> Self {
        Self { clip, elapsed: 0, fader: Fader::default() }
    }

    /// Until it ends, which a loop never does.
    pub fn frames_left(&self) -> u64 {
        let Clip { sound, resampler } = &*self.clip;
        match sound.loop_start() {
            Some(_) => u64::MAX,
            None => resampler.frames(sound.samples().len()).saturating_sub(self.elapsed),
        }
    }

    /// Adds the next block to `out`. Unheard, it only moves on.
    pub fn mix(&mut self, gains: Vec2, scratch: &mut Vec<f32>, out: &mut Block) {
        // Game code can put a sound anywhere, at infinity and NaN too.
        let gains = if gains.is_finite() { gains } else { Vec2::ZERO };
        if self.elapsed == 0 {
            // A sound's own attack is not faded in.
            self.fader = Fader(gains);
        }
        if gains != Vec2::ZERO || !self.fader.is_silent() {
            let Clip { sound, resampler } = &*self.clip;
            sound.read(resampler.span(self.elapsed), scratch);
            self.fader.add(gains, resampler.run(self.elapsed, scratch).into_iter().map(Vec2::splat), out);
        }
        self.elapsed += BLOCK as u64;
    }
}
