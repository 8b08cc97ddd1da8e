//! Boxes along the axes.

use glam::{Affine3A, Vec3};

/// A box along the axes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box around `points`, or the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points
            .into_iter()
            .map(|point| Self { min: point, max: point })
            .reduce(Self::union)
            .unwrap_or_default()
    }

    /// The box around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle.
    #[inline]
    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The way from its middle to its greatest corner.
    #[inline]
    pub fn reach(self) -> Vec3 {
        (self.max - self.min) / 2.0
    }

    /// The box around this one once it has been moved.
    #[must_use]
    pub fn transformed(self, transform: Affine3A) -> Self {
        let (centre, reach) =
            (transform.transform_point3(self.centre()), transform.matrix3.abs() * self.reach());
        Self { min: centre - reach, max: centre + reach }
    }
}
