//! Quake's arithmetic on angles and vectors, rounded where QuakeSpasm rounds it.

use std::f64::consts::PI;

use glam::Vec3;

/// The directions that a set of angles gives.
pub struct Axes {
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
}

impl Axes {
    /// From pitch (positive is down), yaw and roll in degrees.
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

/// A level move of `distance` toward `yaw`.
pub fn stride(yaw: f32, distance: f32) -> Vec3 {
    let radians = (f64::from(yaw) * PI * 2.0 / 360.0) as f32;
    let (sin, cos) = f64::from(radians).sin_cos();
    Vec3::new((cos * f64::from(distance)) as f32, (sin * f64::from(distance)) as f32, 0.0)
}

/// An angle brought within 0 to 360, in 65536 steps.
pub fn wrap_angle(degrees: f32) -> f32 {
    let steps = (f64::from(degrees) * (65536.0 / 360.0)) as i32 & 0xffff;
    (360.0 / 65536.0 * f64::from(steps)) as f32
}

/// A vector's direction and length. Zero stays zero.
pub fn direction_and_length(vector: Vec3) -> (Vec3, f32) {
    let length = vector.length();
    (if length == 0.0 { vector } else { vector * (1.0 / length) }, length)
}

/// The middle of a box that is placed at `origin`.
pub fn centre(origin: Vec3, mins: Vec3, maxs: Vec3) -> Vec3 {
    origin + (mins + maxs) * 0.5
}
