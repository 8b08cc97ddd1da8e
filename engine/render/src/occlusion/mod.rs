//! Occlusion culling, in two phases.
//!
//! The world's faces that were in sight a frame ago are drawn first, and a pyramid is built from their depth. All
//! else is then tested against the pyramid, and drawn unless it is hidden. Only depth of this very frame hides
//! anything, so nothing pops in late, however the camera moves.

mod gate;
mod pyramid;

use temblor_gfx::{Readback, RenderDevice, Target};
use temblor_scene::{Frame, OcclusionCulling};

use gate::Gate;
pub use gate::LEAST_PIXELS;
use pyramid::Pyramid;

/// What a shader needs in order to call `is_hidden`, with [`Occlusion::layout`] as its group 2.
pub const SOURCES: [&str; 2] =
    [include_str!("../shaders/cull/shape.wgsl"), include_str!("../shaders/cull/hidden.wgsl")];

pub struct Occlusion {
    pyramid: Pyramid,
    gate: Gate,
    hidden: Readback<u32>,
    /// The triangles that were hidden in a recent frame.
    hidden_triangles: u32,
    /// For how many frames in a row it has been on.
    streak: u32,
    /// While this is set it is off, and learns nothing from what is drawn.
    pub is_paused: bool,
}

impl Occlusion {
    pub fn new(gpu: &RenderDevice) -> Self {
        let (pyramid, hidden) = (Pyramid::new(gpu), Readback::new(gpu));
        Self { pyramid, gate: Gate::default(), hidden, hidden_triangles: 0, streak: 0, is_paused: false }
    }

    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.pyramid.test_layout
    }

    pub fn group(&self) -> &wgpu::BindGroup {
        self.pyramid.test_group()
    }

    /// Decides whether to cull `frame`, which has so many `triangles` in view.
    pub fn decide(&mut self, frame: &Frame, triangles: u64) {
        if self.is_paused {
            return;
        }
        let answer = self.hidden.take();
        let pixels = frame.scene_size().map(u64::from).into_iter().product();
        let is_on = match frame.settings.occlusion_in_force() {
            OcclusionCulling::Off => false,
            OcclusionCulling::WhereItPays => self.gate.opens(pixels, triangles, answer.map(u64::from)),
            OcclusionCulling::Always => true,
        };
        self.streak = if is_on { self.streak.saturating_add(1) } else { 0 };
        self.hidden_triangles = if is_on { answer.unwrap_or(self.hidden_triangles) } else { 0 };
    }

    pub fn is_on(&self) -> bool {
        self.streak > 0 && !self.is_paused
    }

    pub fn hidden_triangles(&self) -> u64 {
        self.hidden_triangles.into()
    }

    /// Builds the pyramid from `depth`, and then lets `test` use it.
    pub fn run(
        &mut self,
        gpu: &RenderDevice,
        encoder: &mut wgpu::CommandEncoder,
        depth: &Target,
        test: impl FnOnce(&mut wgpu::ComputePass<'_>, &wgpu::BindGroup),
    ) {
        encoder.clear_buffer(&self.pyramid.hidden_count, 0, None);
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        self.pyramid.build(gpu, &mut pass, depth);
        test(&mut pass, self.pyramid.test_group());
        drop(pass);
        // The first frame goes by an old view, and so hides less than it could.
        if self.streak > 1 {
            self.hidden.request(encoder, &self.pyramid.hidden_count);
        }
    }
}
