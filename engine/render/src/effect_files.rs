//! The particles and beams of effect files. A frame's snapshot is all that it takes to draw them.

use temblor_gfx::RenderDevice;
use temblor_particles::{Blend, Renderer, Snapshot, Stats, View};
use temblor_scene::{Frame, Report};
use temblor_screenfx::{Options, Setup};

use crate::camera::Camera;
use crate::globals::fog_falloff;

/// Nothing is made until effects are switched on or seen.
#[derive(Default)]
pub struct EffectFiles {
    renderer: Option<Renderer>,
    chosen: Option<(Snapshot, View)>,
    stats: Stats,
}

impl EffectFiles {
    pub fn warm(&mut self, gpu: &RenderDevice, options: &Options, format: wgpu::TextureFormat) {
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(gpu));
        renderer.warm(&[Blend::Alpha, Blend::Add, Blend::Darken], options, format);
    }

    pub fn select(&mut self, frame: &Frame, camera: &Camera) {
        let scene = &frame.scene;
        self.chosen = (!scene.effects.is_empty()).then(|| {
            let view = View {
                transforms: camera.transforms(),
                height: frame.scene_size()[1],
                fog: (-fog_falloff(scene.fog)).sqrt(),
                sorted: !frame.settings.look.order_independent,
            };
            (scene.effects.clone(), view)
        });
    }

    /// Makes the quads of what was selected, or records their making.
    pub fn prepare(&mut self, gpu: &RenderDevice, encoder: &mut wgpu::CommandEncoder) {
        self.stats = self.chosen.take().map_or(Stats::default(), |(snapshot, view)| {
            self.renderer.get_or_insert_with(|| Renderer::new(gpu)).prepare(encoder, &snapshot, &view)
        });
    }

    pub fn are_seen(&self) -> bool {
        self.stats.draws > 0
    }

    /// It leaves other bind groups set.
    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, setup: &Setup, report: &mut Report) {
        if let Some(renderer) = self.renderer.as_mut().filter(|_| self.stats.draws > 0) {
            renderer.draw(pass, setup);
            report.draws += self.stats.draws;
            report.triangles += 2 * u64::from(self.stats.on_cpu + self.stats.on_gpu);
        }
    }
}
