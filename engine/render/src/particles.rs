//! Particles: the frame's list goes to the GPU as it is, and is drawn at once.

use temblor_gfx::Key;
use temblor_scene::ParticleShape;

use crate::queue::{Material, Queue};
use crate::sight::Sight;
use crate::variation::Program;

/// Half of a near particle's width.
pub fn half_size(shape: ParticleShape) -> f32 {
    if shape == ParticleShape::Round { 0.476 } else { 0.375 }
}

pub fn enqueue(Sight { scene, settings, mood, .. }: Sight<'_>, queue: &mut Queue) {
    if !scene.particles.is_empty() && settings.particles != ParticleShape::Hidden {
        queue.push(mood.variation(Program::Particle, Key::NONE), Material::Particles, f32::MAX, 0);
    }
}
