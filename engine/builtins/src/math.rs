//! Builtins on numbers and vectors, rounded where QuakeSpasm rounds them.

use std::f64::consts::PI;

use glam::{Vec3, Vec3Swizzles};

use crate::Call;

/// The directions that a set of angles gives.
pub struct Axes {
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
}

impl Axes {
    /// From pitch (positive is down), yaw and roll in degrees.
    #[inline]
    pub fn of(angles: Vec3) -> Self {
        let [(sin_pitch, cos_pitch), (sin_yaw, cos_yaw), (sin_roll, cos_roll)] =
            angles.to_array().map(|degrees| {
                let radians = (f64::from(degrees) * (PI * 2.0 / 360.0)) as f32;
                let (sin, cos) = f64::from(radians).sin_cos();
                (sin as f32, cos as f32)
            });
        let (lean, rise) = (-sin_roll * sin_pitch, cos_roll * sin_pitch);
        Self {
            forward: Vec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch),
            right: Vec3::new(
                lean * cos_yaw + cos_roll * sin_yaw,
                lean * sin_yaw - cos_roll * cos_yaw,
                -sin_roll * cos_pitch,
            ),
            up: Vec3::new(
                rise * cos_yaw + sin_roll * sin_yaw,
                rise * sin_yaw - sin_roll * cos_yaw,
                cos_roll * cos_pitch,
            ),
        }
    }
}

/// The angle of a direction, cut to whole degrees, from 0 to 359.
fn whole_degrees(rise: f32, run: f32) -> f32 {
    let degrees = (f64::from(rise).atan2(run.into()) * 180.0 / PI) as i32;
    degrees.rem_euclid(360) as f32
}

fn yaw_of(direction: Vec3) -> f32 {
    if direction.x == 0.0 && direction.y == 0.0 { 0.0 } else { whole_degrees(direction.y, direction.x) }
}

impl Call<'_> {
    pub(crate) fn unary(&mut self, function: impl FnOnce(f64) -> f64) {
        self.machine.give(function(self.float(0).into()) as f32);
    }

    pub(crate) fn binary(&mut self, function: impl FnOnce(f64, f64) -> f64) {
        self.machine.give(function(self.float(0).into(), self.float(1).into()) as f32);
    }

    pub(crate) fn makevectors(&mut self) {
        self.set_axes(Axes::of(self.machine.vector_argument(0)));
    }

    /// The axes of a view along a direction, with no roll.
    pub(crate) fn vectorvectors(&mut self) {
        let forward = self.machine.vector_argument(0).normalize_or_zero();
        let when_upright = if forward.z == 0.0 { Vec3::ZERO } else { Vec3::NEG_Y };
        let right = forward.cross(Vec3::Z).normalize_or(when_upright);
        self.set_axes(Axes { forward, right, up: right.cross(forward) });
    }

    fn set_axes(&mut self, axes: Axes) {
        let globals = &mut *self.machine.globals;
        (globals.v_forward, globals.v_right, globals.v_up) = (axes.forward, axes.right, axes.up);
    }

    pub(crate) fn normalize(&mut self) {
        let vector = self.machine.vector_argument(0).as_dvec3();
        let length = vector.length();
        self.machine.give(if length == 0.0 { Vec3::ZERO } else { (vector * (1.0 / length)).as_vec3() });
    }

    pub(crate) fn crossproduct(&mut self) {
        self.machine.give(self.machine.vector_argument(0).cross(self.machine.vector_argument(1)));
    }

    pub(crate) fn vectoyaw(&mut self) {
        self.machine.give(yaw_of(self.machine.vector_argument(0)));
    }

    pub(crate) fn vectoangles(&mut self) {
        let direction = self.machine.vector_argument(0);
        let pitch = match direction.to_array() {
            [0.0, 0.0, z] if z > 0.0 => 90.0,
            [0.0, 0.0, _] => 270.0,
            _ => whole_degrees(direction.z, direction.xy().length()),
        };
        self.machine.give(Vec3::new(pitch, yaw_of(direction), 0.0));
    }

    pub(crate) fn random(&mut self) {
        let step = f32::from(self.library.random.u16(..0x8000));
        self.machine.give(if self.library.random_avoids_ends {
            (step + 0.5) / 32768.0
        } else {
            step / 32767.0
        });
    }

    /// A point within the unit sphere.
    pub(crate) fn randomvec(&mut self) {
        let random = &mut self.library.random;
        let mut points = std::iter::repeat_with(|| Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0)));
        self.machine.give(points.find(|point| point.length_squared() < 1.0).unwrap_or_default());
    }

    /// The argument that no other beats.
    pub(crate) fn extreme(&mut self, is_beaten: impl Fn(f32, f32) -> bool) {
        let others = (1..self.machine.argument_count()).map(|index| self.float(index));
        let best =
            others.fold(self.float(0), |best, other| if is_beaten(best, other) { other } else { best });
        self.machine.give(best);
    }

    /// The minimum wins if the two cross.
    pub(crate) fn bound(&mut self) {
        self.machine.give(self.float(1).min(self.float(2)).max(self.float(0)));
    }

    /// The result has the sign of the dividend, and is 0 for a divisor of 0.
    pub(crate) fn modulo(&mut self) {
        let [dividend, divisor] = [0, 1].map(|index| self.float(index));
        self.machine.give(if divisor == 0.0 {
            0.0
        } else {
            dividend - divisor * (dividend / divisor).trunc() + 0.0
        });
    }

    pub(crate) fn log(&mut self) {
        if self.machine.argument_count() > 1 { self.binary(f64::log) } else { self.unary(f64::ln) }
    }

    /// Shifts left, or right by a negative count.
    pub(crate) fn bitshift(&mut self) {
        self.binary(|bits, count| (bits.trunc() * count.trunc().exp2()).floor());
    }
}
