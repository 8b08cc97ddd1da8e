//! The field of view, and zooming.

use glam::Vec2;
use temblor_console::{Variable, Variables};

use crate::variables::{FOV, FOV_ADAPT, ZOOM_FOV, ZOOM_SPEED};

#[derive(Debug, Clone, Default)]
pub struct Zoom {
    pub wanted: bool,
    /// From 0 (out) to 1 (in).
    amount: f32,
}

fn degrees(variables: &Variables, variable: &Variable) -> f32 {
    variables.number(variable).clamp(10.0, 170.0)
}

/// Half of the width that is seen at a distance of 1.
fn spread(fov: f32) -> f32 {
    (fov.to_radians() / 2.0).tan()
}

impl Zoom {
    pub fn toggle(&mut self) {
        self.wanted = !self.wanted;
    }

    pub fn step(&mut self, seconds: f32, variables: &Variables) {
        let speed = variables.number(&ZOOM_SPEED);
        let change = if speed > 0.0 { speed * seconds } else { 1.0 };
        self.amount = (self.amount + if self.wanted { change } else { -change }).clamp(0.0, 1.0);
    }

    fn spread(&self, variables: &Variables) -> f32 {
        let eased = self.amount * self.amount * (3.0 - 2.0 * self.amount);
        let [wide, narrow] = [&FOV, &ZOOM_FOV].map(|variable| degrees(variables, variable));
        spread(wide + (narrow - wide) * eased)
    }

    /// What to multiply turning by, so that the picture moves as fast as when zoomed out.
    pub fn turn_scale(&self, variables: &Variables) -> f32 {
        self.spread(variables) / spread(degrees(variables, &FOV))
    }

    /// The degrees seen across and down a target of `size` pixels.
    pub fn field_of_view(&self, size: [u32; 2], variables: &Variables) -> Vec2 {
        let aspect = size[0].max(1) as f32 / size[1].max(1) as f32;
        let across = self.spread(variables) * if variables.flag(&FOV_ADAPT) { 0.75 * aspect } else { 1.0 };
        Vec2::new(across, across / aspect).map(|spread| 2.0 * spread.atan().to_degrees())
    }
}
