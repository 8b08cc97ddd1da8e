//! A joint's place in its parent.

use glam::{Affine3A, Quat, Vec3};

/// Scales, then turns, then moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    /// How far it moves.
    pub translation: Vec3,
    /// How it turns. Its length must be 1.
    pub rotation: Quat,
    /// How it scales along each axis.
    pub scale: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The transform `blend` of the way to `other`, turning the short way round.
    #[must_use]
    pub fn lerp(self, other: Self, blend: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, blend),
            rotation: self.rotation.lerp(other.rotation, blend),
            scale: self.scale.lerp(other.scale, blend),
        }
    }

    /// The same as a matrix.
    pub fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}
