//! What is done to the sum of the sounds.

use glam::Vec2;

use crate::Block;

/// Where muffling of strength 1 starts to bite, in Hz. Each further 1 divides it by [`MUFFLING_RATIO`].
const MUFFLED_CORNER: f32 = 600.0;
const MUFFLING_RATIO: f32 = 12.0;
/// How much the strength of muffling changes in a second.
const MUFFLING_SPEED: f32 = 4.0;
/// Far below hearing. Decaying on from here would reach denormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-10;

/// The limiter's highest level.
const CEILING: f32 = 0.98;
/// How long the limiter takes to let go, in seconds.
const RELEASE: f32 = 0.25;

/// A low-pass filter that closes as the listener goes under water.
#[derive(Debug, Default)]
pub(super) struct Muffler {
    strength: f32,
    level: Vec2,
}

impl Muffler {
    pub fn apply(&mut self, strength: f32, rate: f32, block: &mut Block) {
        let most = MUFFLING_SPEED * block.len() as f32 / rate;
        self.strength += (strength - self.strength).clamp(-most, most);
        let at_one = (std::f32::consts::TAU * MUFFLED_CORNER / rate).min(1.0);
        let share = at_one.powf(self.strength.min(1.0)) / MUFFLING_RATIO.powf((self.strength - 1.0).max(0.0));
        for frame in block {
            self.level = self.level * (1.0 - share) + *frame * share;
            *frame = self.level;
        }
        if self.level.abs().max_element() < NEGLIGIBLE {
            self.level = Vec2::ZERO;
        }
    }
}

/// Turns the volume down at once where the sum would clip, and up again slowly.
#[derive(Debug, Default)]
pub(super) struct Limiter {
    /// By what factor recent peaks were too loud, if above 1.
    excess: f32,
}

impl Limiter {
    pub fn apply(&mut self, rate: f32, block: &mut Block) {
        let decay = 1.0 - 1.0 / (RELEASE * rate);
        for frame in block {
            self.excess = (self.excess * decay).max(frame.abs().max_element() / CEILING).max(1.0);
            *frame /= self.excess;
        }
    }
}
