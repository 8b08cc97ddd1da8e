//! Random numbers that depend on what is asking, and never on what was drawn before it.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3, vec3};

use crate::{Shape, Span};

pub struct Dice(Rng);

impl Dice {
    /// The dice of the thing that `path` names: a seed, then such numbers as its layer and its place in that.
    pub fn of(path: &[u64]) -> Self {
        let seed = path.iter().fold(0, |seed, part| Rng::with_seed(seed ^ part).u64(..));
        Self(Rng::with_seed(seed))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.0.f32()
    }

    pub fn within(&mut self, span: Span) -> f32 {
        span.at(self.share())
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn color(&mut self, [from, to]: [Vec3; 2]) -> Vec3 {
        from.lerp(to, self.share())
    }

    /// A unit vector within `angle` radians of z.
    pub fn in_cone(&mut self, angle: f32) -> Vec3 {
        let z = 1.0 - self.share() * (1.0 - angle.cos());
        (self.on_circle() * (1.0 - z * z).max(0.0).sqrt()).extend(z)
    }

    pub fn in_shape(&mut self, shape: Shape) -> Vec3 {
        match shape {
            Shape::Ball => self.in_cone(TAU / 2.0) * self.share().cbrt(),
            Shape::Shell => self.in_cone(TAU / 2.0),
            Shape::Disc => self.on_circle().extend(0.0) * self.share().sqrt(),
            Shape::Ring => self.on_circle().extend(0.0),
            Shape::Box => vec3(self.share(), self.share(), self.share()) * 2.0 - 1.0,
        }
    }

    fn on_circle(&mut self) -> Vec2 {
        Vec2::from_angle(self.share() * TAU)
    }
}
