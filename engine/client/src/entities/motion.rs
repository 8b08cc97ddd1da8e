//! Smooth movement between the places that the server reports.

use glam::Vec3;

use crate::clock::{Clock, progress};

/// A longer move along any axis, within one frame, is a teleport.
const TELEPORT: f32 = 100.0;

/// Where something is and how it is turned.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Placement {
    pub origin: Vec3,
    /// Pitch, yaw and roll, in degrees.
    pub angles: Vec3,
}

/// Blends angles the short way round.
pub fn blend_angles(from: Vec3, to: Vec3, blend: f32) -> Vec3 {
    let turn = to - from;
    to - (turn - (turn / 360.0).round() * 360.0) * (1.0 - blend)
}

#[derive(Debug, Clone, Default)]
pub struct Motion {
    from: Placement,
    to: Placement,
    start: f64,
    duration: f32,
    /// The server's frame in which it last moved.
    moved_in: Option<u64>,
}

impl Motion {
    pub fn resting_at(place: Placement) -> Self {
        Self { from: place, to: place, ..Self::default() }
    }

    pub fn is_teleport_to(&self, origin: Vec3) -> bool {
        (origin - self.to.origin).abs().max_element() > TELEPORT
    }

    /// Heads for `place`. `step_time` is how long a monster that moves in steps takes over one.
    pub fn move_to(&mut self, place: Placement, step_time: Option<f32>, clock: &Clock) {
        if place == self.to {
            return;
        }
        // A monster that falls or rides a lift moves in every frame, and has to keep up with the lift.
        let continuous = self.moved_in.is_some_and(|frame| frame + 1 >= clock.frame);
        *self = Self {
            from: self.to,
            to: place,
            start: clock.previous,
            duration: step_time.filter(|_| !continuous).unwrap_or(clock.gap()),
            moved_in: Some(clock.frame),
        };
    }

    /// The latest place that the server reported.
    pub fn target(&self) -> Placement {
        self.to
    }

    pub fn at(&self, time: f64) -> Placement {
        let blend = progress(time - self.start, self.duration);
        if blend == 1.0 {
            return self.to;
        }
        Placement {
            origin: self.from.origin.lerp(self.to.origin, blend),
            angles: blend_angles(self.from.angles, self.to.angles, blend),
        }
    }
}
