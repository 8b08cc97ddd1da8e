//! The camera.

use glam::{EulerRot, Quat, Vec2, Vec3, Vec4};

/// Where the scene is seen from. It fills the target.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct View {
    pub origin: Vec3,
    pub angles: Vec3,
    /// The whole field of view across and down, in degrees.
    pub fov: Vec2,
    /// A colour and its opacity, not premultiplied, laid over the scene: damage, pickups, liquids.
    pub blend: Vec4,
    /// Whether the eye is in a liquid, which makes the picture waver.
    pub underwater: bool,
}

impl View {
    /// The same view, turned by `turn` about the eye.
    pub fn turned(self, turn: Quat) -> Self {
        let [pitch, yaw, roll] = self.angles.to_array().map(f32::to_radians);
        let (yaw, pitch, roll) =
            (turn * Quat::from_euler(EulerRot::ZYX, yaw, pitch, roll)).to_euler(EulerRot::ZYX);
        Self { angles: Vec3::new(pitch, yaw, roll).map(f32::to_degrees), ..self }
    }
}

/// The directions that a set of angles turns x, -y and z to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Axes {
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
}

impl Axes {
    /// The axes for pitch, yaw and roll in degrees.
    pub fn new(angles: Vec3) -> Self {
        let [(sin_pitch, cos_pitch), (sin_yaw, cos_yaw), (sin_roll, cos_roll)] =
            angles.to_array().map(|angle| angle.to_radians().sin_cos());
        let level_right = Vec3::new(sin_yaw, -cos_yaw, 0.0);
        let unrolled_up = Vec3::new(sin_pitch * cos_yaw, sin_pitch * sin_yaw, cos_pitch);
        Self {
            forward: Vec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch),
            right: level_right * cos_roll - unrolled_up * sin_roll,
            up: unrolled_up * cos_roll + level_right * sin_roll,
        }
    }
}
