//! Builtins on numbers and vectors.

use std::f64::consts::PI;

use glam::{Vec3, Vec3Swizzles};

use crate::game::Game;
use crate::math::Axes;

/// The angle of a direction, cut to whole degrees, from 0 to 359.
fn whole_degrees(rise: f32, run: f32) -> f32 {
    let degrees = (f64::from(rise).atan2(run.into()) * 180.0 / PI) as i32;
    degrees.rem_euclid(360) as f32
}

fn yaw_of(direction: Vec3) -> f32 {
    if direction.x == 0.0 && direction.y == 0.0 { 0.0 } else { whole_degrees(direction.y, direction.x) }
}

impl Game<'_> {
    pub(super) fn makevectors(&mut self) {
        let (axes, globals) = (Axes::of(self.vector(0)), &mut *self.machine.globals);
        (globals.v_forward, globals.v_right, globals.v_up) = (axes.forward, axes.right, axes.up);
    }

    pub(super) fn normalize(&mut self) {
        let vector = self.vector(0).as_dvec3();
        let length = vector.length();
        self.give_vector(if length == 0.0 { Vec3::ZERO } else { (vector * (1.0 / length)).as_vec3() });
    }

    pub(super) fn vlen(&mut self) {
        self.give(self.vector(0).as_dvec3().length() as f32);
    }

    pub(super) fn vectoyaw(&mut self) {
        self.give(yaw_of(self.vector(0)));
    }

    pub(super) fn vectoangles(&mut self) {
        let direction = self.vector(0);
        let pitch = match direction.to_array() {
            [0.0, 0.0, z] if z > 0.0 => 90.0,
            [0.0, 0.0, _] => 270.0,
            _ => whole_degrees(direction.z, direction.xy().length()),
        };
        self.give_vector(Vec3::new(pitch, yaw_of(direction), 0.0));
    }

    pub(super) fn random(&mut self) {
        let step = f32::from(self.level.random.u16(..0x8000));
        self.give(if self.settings.random_avoids_ends { (step + 0.5) / 32768.0 } else { step / 32767.0 });
    }

    /// Adding zero turns a negative zero, which `if` would take as true, into zero.
    pub(super) fn rint(&mut self) {
        self.give(self.float(0).round() + 0.0);
    }

    pub(super) fn ftos(&mut self) {
        let value = self.float(0);
        let is_whole = value == value.trunc() && value.abs() < i32::MAX as f32;
        if is_whole { self.give_text(value as i32) } else { self.give_text(format_args!("{value:5.1}")) }
    }

    pub(super) fn vtos(&mut self) {
        let [x, y, z] = self.vector(0).to_array();
        self.give_text(format_args!("'{x:5.1} {y:5.1} {z:5.1}'"));
    }
}
