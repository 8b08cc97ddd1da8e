//! A gamepad's sticks: dead zones and response curves.

use glam::Vec2;
use temblor_console::{Variable, Variables};

temblor_console::variables! {
    JOY_SENSITIVITY_YAW "joy_sensitivity_yaw" = "240", Saved, "Degrees a second that a full push of the stick turns the view.";
    JOY_SENSITIVITY_PITCH "joy_sensitivity_pitch" = "130", Saved, "Degrees a second that a full push of the stick looks up or down.";
    JOY_INVERT "joy_invert" = "0", Saved, "1 looks down when the stick is pushed forward.";
    JOY_SWAPMOVELOOK "joy_swapmovelook" = "0", Saved, "1 walks with the right stick and looks with the left.";
    JOY_EXPONENT "joy_exponent" = "2", Saved, "The curve of the looking stick: 1 is straight, and more gives finer aim near the middle.";
    JOY_EXPONENT_MOVE "joy_exponent_move" = "2", Saved, "The curve of the walking stick: 1 is straight.";
    JOY_DEADZONE_LOOK "joy_deadzone_look" = "0.175", Saved, "The share of the looking stick's travel, around the middle, that does nothing.";
    JOY_DEADZONE_MOVE "joy_deadzone_move" = "0.175", Saved, "The share of the walking stick's travel, around the middle, that does nothing.";
    JOY_OUTER_THRESHOLD_LOOK "joy_outer_threshold_look" = "0.02", Saved, "The share of the looking stick's travel, at the rim, that counts as a full push.";
    JOY_OUTER_THRESHOLD_MOVE "joy_outer_threshold_move" = "0.02", Saved, "The share of the walking stick's travel, at the rim, that counts as a full push.";
}

/// What the sticks ask for: each to the right and forward, with a length of at most 1.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sticks {
    pub walk: Vec2,
    pub look: Vec2,
}

impl Sticks {
    /// From where the left and the right stick stand.
    pub fn new([left, right]: [Vec2; 2], variables: &Variables) -> Self {
        let (walk, look) = if variables.flag(&JOY_SWAPMOVELOOK) { (right, left) } else { (left, right) };
        let respond =
            |place, names: [&Variable; 3]| response(place, names.map(|name| variables.number(name)));
        Self {
            walk: respond(walk, [&JOY_DEADZONE_MOVE, &JOY_OUTER_THRESHOLD_MOVE, &JOY_EXPONENT_MOVE]),
            look: respond(look, [&JOY_DEADZONE_LOOK, &JOY_OUTER_THRESHOLD_LOOK, &JOY_EXPONENT]),
        }
    }

    /// Pitch and yaw in degrees a second.
    pub(super) fn turn(&self, variables: &Variables) -> Vec2 {
        if self.look == Vec2::ZERO {
            return Vec2::ZERO;
        }
        let down = if variables.flag(&JOY_INVERT) { self.look.y } else { -self.look.y };
        Vec2::new(
            down * variables.number(&JOY_SENSITIVITY_PITCH),
            -self.look.x * variables.number(&JOY_SENSITIVITY_YAW),
        )
    }
}

/// The zones are round and the curve is of the length, so that the direction is kept.
fn response(place: Vec2, [dead, rim, exponent]: [f32; 3]) -> Vec2 {
    let dead = dead.clamp(0.0, 0.99);
    let travel = (1.0 - rim.max(0.0) - dead).max(0.01);
    let push = ((place.length() - dead) / travel).min(1.0);
    if push > 0.0 { place.normalize_or_zero() * push.powf(exponent.max(0.1)) } else { Vec2::ZERO }
}

impl crate::Client {
    /// Holds the sticks so until the next call.
    pub fn hold_sticks(&mut self, sticks: Sticks) {
        self.input.sticks = sticks;
    }
}
