//! Particles: the frame's list goes to the GPU as it is, and is drawn at once.

use std::ops::Range;

use temblor_gfx::{Key, RenderDevice};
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

/// The indices of a long row of quads. An instance for each would be far slower, being so small.
pub struct Quads {
    indices: wgpu::Buffer,
}

impl Quads {
    /// As many as 16-bit indices can name, less one because the last index means a restart.
    const PER_DRAW: u32 = (1 << 14) - 1;

    pub fn new(gpu: &RenderDevice) -> Self {
        let quads: Vec<_> = (0..Self::PER_DRAW as u16)
            .map(|quad| [0, 2, 1, 1, 2, 3].map(|corner| quad * 4 + corner))
            .collect();
        Self { indices: gpu.buffer("quads", &quads, wgpu::BufferUsages::INDEX) }
    }

    /// Returns the number of draws that it took.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, quads: Range<u32>) -> u32 {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        for first in quads.clone().step_by(Self::PER_DRAW as usize) {
            pass.draw_indexed(0..(quads.end - first).min(Self::PER_DRAW) * 6, first as i32 * 4, 0..1);
        }
        (quads.len() as u32).div_ceil(Self::PER_DRAW)
    }
}
