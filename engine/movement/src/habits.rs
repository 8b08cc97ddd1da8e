//! Jumping and swimming up are left to game code, which a client does not run. The server watches what that code does
//! to a player before each move, and the client does the same.

use glam::Vec3Swizzles;
use temblor_progs::EdictFields;

use crate::codes::flag;

/// What a game does to a player's velocity by itself. It starts as Quake's, less the drag.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Habits {
    pub jump_speed: f32,
    /// Whether the button has to be let go between jumps.
    pub needs_release: bool,
    /// The speed upward that the button gives a swimmer.
    pub swim_speed: f32,
    /// The share of its velocity that a body loses in a tick, for each level of water.
    pub drag: f32,
}

impl Default for Habits {
    fn default() -> Self {
        Self { jump_speed: 270.0, needs_release: true, swim_speed: 100.0, drag: 0.0 }
    }
}

impl Habits {
    /// Learns from a living player's fields before and after `PlayerPreThink`.
    pub fn observe(&mut self, before: &EdictFields, after: &EdictFields) {
        if after.flags.any(flag::WATER_JUMP) {
            return;
        }
        let speed = before.velocity.xy().length();
        if before.waterlevel > 0.0 && speed > 1.0 {
            self.drag = (1.0 - after.velocity.xy().length() / speed) / before.waterlevel;
        }
        let gain = after.velocity.z - before.velocity.z * self.kept(before);
        let was_released = before.flags.any(flag::JUMP_RELEASED);
        if before.button2 == 0.0 {
        } else if before.waterlevel >= 2.0 {
            self.swim_speed = if gain.abs() > 0.01 { after.velocity.z } else { self.swim_speed };
        } else if before.flags.any(flag::ON_GROUND) && (was_released || gain > 1.0) {
            (self.jump_speed, self.needs_release) = (gain, was_released);
        }
    }

    fn kept(&self, body: &EdictFields) -> f32 {
        if body.flags.any(flag::WATER_JUMP) { 1.0 } else { 1.0 - self.drag * body.waterlevel }
    }

    /// Stands in for `PlayerPreThink`.
    pub(crate) fn apply(&self, body: &mut EdictFields) {
        body.velocity *= self.kept(body);
        let is_ready = body.flags.any(flag::JUMP_RELEASED) || !self.needs_release;
        if body.button2 == 0.0 {
            body.flags.set(flag::JUMP_RELEASED, true);
        } else if body.flags.any(flag::WATER_JUMP) {
        } else if body.waterlevel >= 2.0 {
            body.velocity.z = body.velocity.z.max(self.swim_speed);
        } else if body.flags.any(flag::ON_GROUND) && is_ready && self.jump_speed > 1.0 {
            body.flags.set(flag::ON_GROUND | flag::JUMP_RELEASED, false);
            body.velocity.z += self.jump_speed;
        }
    }
}
