//! Recording the draws that were selected, and the compute passes that feed them.

use temblor_gfx::{Target, Upload};
use temblor_scene::Report;
use temblor_screenfx::{Phase, Setup};

use super::Stage;
use crate::queue::{Draw, Material, State};
use crate::variation::{OUTLINE, Variation};
use crate::world::Round;

impl Stage {
    /// Whether this frame has [`Self::draw_occluders`] and [`Self::cull_hidden`] after [`Self::cull`].
    pub fn has_occluders(&self) -> bool {
        self.occlusion.is_on()
    }

    /// Records the passes that draw shadow maps, ahead of all that is lit.
    pub fn cast_shadows(&mut self, encoder: &mut wgpu::CommandEncoder, upload: &Upload, report: &mut Report) {
        if let (Some(lighting), Some(level)) = (&mut self.lighting, &self.level) {
            lighting.cast(encoder, upload, level, report);
        }
    }

    /// Records the compute pass that feeds the map's first draws.
    pub fn cull(&mut self, encoder: &mut wgpu::CommandEncoder, upload: &Upload, counts: bool) {
        let Some(level) = &self.level else { return };
        self.effects.prepare(&self.gpu, encoder);
        if counts {
            self.brushes.culler.start_count(encoder);
        }
        let round = if self.occlusion.is_on() { Round::Occluders } else { Round::All };
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        self.brushes.culler.run(
            &self.gpu,
            &mut pass,
            round,
            upload.buffer(),
            &level.world,
            self.occlusion.group(),
        );
        if round == Round::All {
            self.models.cull(&self.gpu, &mut pass, upload, level, self.occlusion.group());
        }
    }

    pub fn draw_occluders(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        setup: &Setup,
        report: &mut Report,
    ) {
        self.draw_some(pass, upload, setup, 0, State::occludes, report);
    }

    /// Records the compute pass that finds what the occluders in `depth` leave in sight.
    pub fn cull_hidden(&mut self, encoder: &mut wgpu::CommandEncoder, upload: &Upload, depth: &Target) {
        let Self { gpu, level: Some(level), occlusion, brushes, models, .. } = self else { return };
        occlusion.run(gpu, encoder, depth, |pass, pyramid| {
            brushes.culler.run(gpu, pass, Round::Rest, upload.buffer(), &level.world, pyramid);
            models.cull(gpu, pass, upload, level, pyramid);
        });
    }

    /// Whether anything is to be drawn in the transparent phase.
    pub fn has_transparent(&self) -> bool {
        let is_transparent = |draw: &Draw| draw.state.variation.phase() == Phase::Transparent;
        self.effects.are_seen() || self.queue.draws().last().is_some_and(is_transparent)
    }

    /// Records one phase of the draws. The last has them all as outlines, if `r_showtris` asks and the device can.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        setup: &Setup,
        outline: u8,
        report: &mut Report,
    ) {
        if setup.phase != Phase::Overlay {
            self.draw_some(pass, upload, setup, 0, |state| state.variation.phase() == setup.phase, report);
            if setup.phase == Phase::Transparent {
                self.effects.draw(pass, setup, report);
            }
            return;
        }
        if outline > 0 && self.gpu.device.features().contains(wgpu::Features::POLYGON_MODE_LINE) {
            self.draw_some(pass, upload, setup, outline, State::has_outline, report);
        }
        self.lines.draw(pass, upload, setup.format, report);
    }

    /// Adds the triangles of the map and the models to `report`, after all passes.
    pub fn count(&mut self, encoder: &mut wgpu::CommandEncoder, counts: bool, report: &mut Report) {
        self.brushes.culler.count(encoder, counts);
        report.triangles += self.brushes.culler.triangles() + self.models.triangles();
        report.hidden_triangles = self.occlusion.is_on().then(|| self.occlusion.hidden_triangles());
    }

    fn draw_some(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        setup: &Setup,
        outline: u8,
        is_wanted: impl Fn(&State) -> bool,
        report: &mut Report,
    ) {
        let mut bound = None;
        for draw in self.queue.draws().iter().filter(|draw| is_wanted(&draw.state)) {
            let own = draw.state.variation;
            let variation = Variation::new(own.program(), own.key().with(OUTLINE, outline));
            if bound.replace(variation) != Some(variation) {
                pass.set_pipeline(self.programs.pipeline(variation, setup));
            }
            self.record(pass, upload, draw, report);
        }
    }

    fn record(&self, pass: &mut wgpu::RenderPass<'_>, upload: &Upload, draw: &Draw, report: &mut Report) {
        let Some(level) = &self.level else { return };
        let range = draw.range.clone();
        report.draws += 1;
        self.lighting.iter().for_each(|own| own.bind(pass, draw));
        match draw.state.material {
            Material::Shadow(_) | Material::Halos => {
                self.lighting.iter().for_each(|own| own.draw(pass, upload, level, draw));
            }
            Material::Brush(material) => self.brushes.draw(pass, &level.world, material, range.start),
            Material::Model(skin) => {
                report.model_draws += 1;
                self.models.draw(pass, upload, level, skin, range.start);
            }
            Material::Sprite(image) => {
                report.triangles += range.len() as u64 * 2;
                self.sprites.draw(pass, upload, level, image, range);
            }
            Material::Particles => {
                report.triangles += range.len() as u64;
                pass.draw(range.start * 3..range.end * 3, 0..1);
            }
        }
    }
}
