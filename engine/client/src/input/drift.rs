//! The view levelling itself, for `centerview` and for those who play without mouse look.

use temblor_console::Variables;

use crate::variables::{CL_FORWARDSPEED, LOOKSPRING, V_CENTERMOVE, V_CENTERSPEED};

#[derive(Debug, Clone, Default)]
pub struct PitchDrift {
    /// Degrees a second, while it drifts.
    speed: Option<f32>,
    /// Seconds spent walking since it last drifted or was stopped.
    walked: f32,
}

impl PitchDrift {
    pub fn start(&mut self, variables: &Variables) {
        self.speed = Some(variables.number(&V_CENTERSPEED).max(0.0));
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// Gives `pitch` after `seconds` of drifting toward `ideal`, for a player who asks for speed `forward`.
    pub fn step(&mut self, pitch: f32, ideal: f32, forward: f32, seconds: f32, variables: &Variables) -> f32 {
        let Some(speed) = &mut self.speed else {
            let walking = forward.abs() >= variables.number(&CL_FORWARDSPEED);
            self.walked = if walking { self.walked + seconds } else { 0.0 };
            if variables.flag(&LOOKSPRING) && self.walked > variables.number(&V_CENTERMOVE) {
                self.start(variables);
            }
            return pitch;
        };
        let reach = *speed * seconds;
        if (ideal - pitch).abs() <= reach {
            *speed = 0.0;
            return ideal;
        }
        *speed += seconds * variables.number(&V_CENTERSPEED).max(0.0);
        pitch + reach.copysign(ideal - pitch)
    }
}
