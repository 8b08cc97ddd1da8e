//! What the game tells the simulation, and what it gets back.

use glam::{Vec3, Vec4};

use crate::{Blend, Medium, Sprite};

/// The surroundings, for particles that bounce or are lit and for decals. `()` is empty space.
pub trait World {
    /// The first surface on the way from one point to another.
    fn trace(&self, from: Vec3, to: Vec3) -> Option<Hit>;

    /// Whether a point is in liquid.
    fn is_liquid(&self, _at: Vec3) -> bool {
        false
    }

    /// The light at a point, where 1 leaves a colour as it is.
    fn light(&self, _at: Vec3) -> Vec3 {
        Vec3::ONE
    }
}

impl World for () {
    fn trace(&self, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
}

/// A [`World`] that is one endless plane through the origin. It holds the unit vector that points off it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Floor(pub Vec3);

impl World for Floor {
    fn trace(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (start, end) = (from.dot(self.0), to.dot(self.0));
        (start >= 0.0 && end < 0.0).then(|| Hit {
            fraction: start / (start - end),
            normal: self.0,
            surface: 0,
        })
    }
}

/// Where a trace met a surface.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The share of the way that was clear.
    pub fraction: f32,
    /// The unit vector that points off the surface.
    pub normal: Vec3,
    /// A number of your own, such as the door that was hit. It comes back in a [`Mark`].
    pub surface: u32,
}

impl Medium {
    pub(super) fn holds(self, at: Vec3, world: &dyn World) -> bool {
        self == Self::Any || (self == Self::Liquid) == world.is_liquid(at)
    }
}

/// Where and how an effect is played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spawn {
    /// Its place.
    pub origin: Vec3,
    /// The far end of its line, for beams and for a trail that is laid at once.
    pub end: Option<Vec3>,
    /// Which way it points, such as off the wall that was shot. Zero is along its line, or else up.
    pub direction: Vec3,
    /// What emitters may `inherit`.
    pub velocity: Vec3,
    /// Multiplies each emitter's `each`.
    pub amount: f32,
    /// Multiplies every length in the effect.
    pub scale: f32,
    /// Multiplies every colour.
    pub tint: Vec3,
    /// The same seed gives the same particles.
    pub seed: u64,
}

impl Spawn {
    /// At a place, pointing up, with nothing changed and a seed of 0.
    pub fn at(origin: Vec3) -> Self {
        let (direction, velocity) = (Vec3::ZERO, Vec3::ZERO);
        Self { origin, end: None, direction, velocity, amount: 1.0, scale: 1.0, tint: Vec3::ONE, seed: 0 }
    }

    /// The point that is `share` of the way along its line.
    pub(super) fn along(&self, share: f32) -> Vec3 {
        self.end.map_or(self.origin, |end| self.origin.lerp(end, share))
    }
}

/// A [`Light`](crate::Light) as it is now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PointLight {
    /// Its place.
    pub position: Vec3,
    /// How far it reaches.
    pub radius: f32,
    /// Its colour times its brightness.
    pub color: Vec3,
    /// Whether it asks for shadows.
    pub shadows: bool,
    /// The strength of the halo that it asks for.
    pub corona: f32,
    /// The same for as long as this light shines.
    pub id: u64,
}

/// A [`Decal`](crate::Decal) that has found its surface.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    /// Its middle, on the surface.
    pub position: Vec3,
    /// The unit vector that points off the surface.
    pub normal: Vec3,
    /// What the [`Hit`] called the surface.
    pub surface: u32,
    /// Its width.
    pub size: f32,
    /// Its turn about the normal, in radians.
    pub angle: f32,
    /// Multiplies the sprite. Alpha is not premultiplied.
    pub color: Vec4,
    /// How it joins the surface.
    pub blend: Blend,
    /// Its picture.
    pub sprite: Sprite,
    /// Which of the sprite's frames.
    pub cell: u32,
    /// When it was left.
    pub time: f64,
    /// Seconds that it lasts.
    pub life: f32,
}
