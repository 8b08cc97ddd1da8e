//! Lights and fog. Colours are linear, and a light's may be brighter than 1.

use glam::{Vec3, Vec4};
use temblor_gfx::Field;

use crate::variation::{DIRECTIONAL_LIGHTS, POINT_LIGHTS, SPOT_LIGHTS};

/// A light. A white one of strength 1 shows a surface that faces it in that surface's own colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Light {
    /// From one side everywhere, as the sun's.
    Directional {
        /// The way that it travels.
        direction: Vec3,
        /// Its colour and strength.
        color: Vec3,
    },
    /// From a point, fading smoothly.
    Point {
        /// Where it is.
        position: Vec3,
        /// Its colour and strength there.
        color: Vec3,
        /// The distance at which nothing is left.
        range: f32,
    },
    /// A point light within a cone.
    Spot {
        /// Where it is.
        position: Vec3,
        /// Its colour and strength there.
        color: Vec3,
        /// The distance at which nothing is left.
        range: f32,
        /// The cone's axis.
        direction: Vec3,
        /// The angles from the axis, in radians, at which it starts to fade and at which it is gone.
        cone: [f32; 2],
    },
}

impl Light {
    /// In the order in which the shader has them.
    pub(crate) const KINDS: [Field; 3] = [DIRECTIONAL_LIGHTS, POINT_LIGHTS, SPOT_LIGHTS];

    pub(crate) fn kind(&self) -> Field {
        match self {
            Self::Directional { .. } => DIRECTIONAL_LIGHTS,
            Self::Point { .. } => POINT_LIGHTS,
            Self::Spot { .. } => SPOT_LIGHTS,
        }
    }

    /// The colour, the place and the cone. The share within the cone is `cosine * rows[0].w + rows[2].w`.
    pub(crate) fn rows(&self) -> [Vec4; 3] {
        let place = |position: Vec3, range: f32| position.extend(range.powi(-2).min(f32::MAX));
        match *self {
            Self::Directional { direction, color } => {
                [color.extend(0.0), Vec4::ZERO, direction.normalize_or_zero().extend(0.0)]
            }
            Self::Point { position, color, range } => [color.extend(0.0), place(position, range), Vec4::ZERO],
            Self::Spot { position, color, range, direction, cone } => {
                let [inner, outer] = cone.map(f32::cos);
                let slope = (inner - outer).max(1e-4).recip();
                [
                    color.extend(slope),
                    place(position, range),
                    direction.normalize_or_zero().extend(-outer * slope),
                ]
            }
        }
    }
}

/// Fog, by distance from the eye.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Fog {
    /// Clear air.
    #[default]
    None,
    /// Thickens evenly between two distances.
    Linear {
        /// Its colour.
        color: Vec3,
        /// Where it begins.
        start: f32,
        /// Where it hides everything.
        end: f32,
    },
    /// Leaves `exp(-density * distance)` of a surface's colour.
    Exponential {
        /// Its colour.
        color: Vec3,
        /// Its thickness.
        density: f32,
    },
}

impl Fog {
    /// The value of the key's field, the colour, and a slope and an offset for the distance.
    pub(crate) fn parts(self) -> (u32, Vec3, [f32; 2]) {
        match self {
            Self::None => (0, Vec3::ZERO, [0.0; 2]),
            Self::Linear { color, start, end } => {
                let slope = -(end - start).max(1e-6).recip();
                (1, color, [slope, 1.0 - start * slope])
            }
            Self::Exponential { color, density } => (2, color, [-density.max(0.0), 0.0]),
        }
    }
}
