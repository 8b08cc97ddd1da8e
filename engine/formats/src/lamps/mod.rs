//! The lights that stand in a map: its light entities as compilers read them, or a `.rtlights` file.
//!
//! Colours are on the scale of light samples, where 128 shows a texture as it is.

mod compiled;
mod rtlights;

use glam::Vec3;

pub use rtlights::parse_rtlights;

/// The most lamps that a map may have. Those of its entities past this are left to the lightmaps.
pub const MAX_LAMPS: usize = 1 << 16;

/// All the light that a map's entities describe and that can be drawn in real time.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lamps {
    pub lamps: Vec<Lamp>,
    /// The brightest, if there are several.
    pub sun: Option<Sun>,
    /// The least light anywhere.
    pub least: Vec3,
}

/// A light at a point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lamp {
    pub origin: Vec3,
    pub color: Vec3,
    pub falloff: Falloff,
    pub cone: Option<Cone>,
    /// From 0, where the angle at which it meets a face does not matter, to 1, where it follows the cosine.
    pub angle_scale: f32,
    /// Below [`LIGHT_STYLES`](crate::bsp::LIGHT_STYLES).
    pub style: u16,
    pub casts_shadows: bool,
    /// Multiplies its highlights.
    pub gloss: f32,
    pub corona: Option<Corona>,
}

/// At a distance `d` a light is multiplied by `min(1, ramp * (1 - d / reach)) / (a + b * d + c * d * d)`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Falloff {
    pub reach: f32,
    pub ramp: f32,
    /// `a`, `b` and `c`.
    pub divisor: Vec3,
}

/// What a spotlight shines into.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cone {
    pub axis: Vec3,
    /// The cosine of the angle from the axis at which it ends.
    pub outer: f32,
    /// That at which it starts to fade. It is the greater.
    pub inner: f32,
}

/// The halo that is seen round a lamp.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Corona {
    /// From 0 to 1, at its centre.
    pub color: Vec3,
    pub radius: f32,
}

/// Parallel light that comes in through the sky.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sun {
    /// From the ground to the sun.
    pub toward: Vec3,
    pub color: Vec3,
    pub angle_scale: f32,
    pub style: u16,
}

impl Falloff {
    /// A straight line from 1 down to 0.
    pub fn linear(reach: f32) -> Self {
        Self { reach, ramp: 1.0, divisor: Vec3::X }
    }

    #[inline]
    pub fn at(&self, distance: f32) -> f32 {
        let window = (self.ramp * (1.0 - distance / self.reach)).clamp(0.0, 1.0);
        window / (self.divisor.x + (self.divisor.y + self.divisor.z * distance) * distance)
    }
}

impl Lamp {
    /// A plain light that fades evenly to nothing at `reach`.
    pub fn linear(origin: Vec3, color: Vec3, reach: f32) -> Self {
        Self {
            origin,
            color,
            falloff: Falloff::linear(reach),
            cone: None,
            angle_scale: 0.5,
            style: 0,
            casts_shadows: true,
            gloss: 1.0,
            corona: None,
        }
    }

    /// How much of its colour falls on a face at `point`, if nothing is in the way.
    #[inline]
    pub fn share_at(&self, point: Vec3, normal: Vec3) -> f32 {
        let offset = self.origin - point;
        let distance = offset.length().max(1e-3);
        let in_cone = self.cone.map_or(1.0, |Cone { axis, outer, inner }| {
            ((-offset.dot(axis) / distance - outer) / (inner - outer)).clamp(0.0, 1.0)
        });
        self.falloff.at(distance) * in_cone * by_angle(offset.dot(normal) / distance, self.angle_scale)
    }

    fn is_usable(&self) -> bool {
        let Falloff { reach, divisor, .. } = self.falloff;
        (self.origin + self.color + divisor + reach + self.gloss).is_finite() && reach >= 1.0
    }
}

impl Sun {
    /// How much of its colour falls on a face, if nothing is in the way.
    pub fn share_on(&self, normal: Vec3) -> f32 {
        // A sun that is straight overhead still lights upright walls.
        let cosine = self.toward.dot(normal);
        by_angle(if cosine > -0.02 { cosine.max(1e-6) } else { cosine }, self.angle_scale)
    }
}

#[inline]
fn by_angle(cosine: f32, scale: f32) -> f32 {
    if cosine > 0.0 { 1.0 - scale + scale * cosine } else { 0.0 }
}
