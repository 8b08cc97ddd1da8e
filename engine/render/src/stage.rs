//! The 3D part of a frame: choosing its draws, then recording them.

use std::sync::Arc;

use temblor_gfx::{Error, RenderDevice, Upload};
use temblor_scene::{Frame, Level, Report};
use wgpu::TextureFormat;

use crate::camera::Camera;
use crate::globals::{Bindings, Globals, push_list};
use crate::level::LoadedLevel;
use crate::lights::Lights;
use crate::models::Models;
use crate::particles::{self, Quads};
use crate::programs::Programs;
use crate::queue::{Draw, Material, Queue};
use crate::sight::{Mood, Sight};
use crate::sprites::Sprites;
use crate::variation::{OUTLINE, Variation};
use crate::world::Brushes;

pub struct Stage {
    gpu: RenderDevice,
    programs: Programs,
    /// The level that was last asked for, even if it could not be loaded.
    source: Option<Arc<Level>>,
    level: Option<LoadedLevel>,
    /// What the pipelines were last warmed for.
    warmed: Option<(Mood, TextureFormat)>,
    queue: Queue,
    lights: Lights,
    brushes: Brushes,
    models: Models,
    sprites: Sprites,
    quads: Quads,
}

impl Stage {
    pub fn new(gpu: &RenderDevice, bindings: &Bindings) -> Self {
        let (programs, brushes) = rayon::join(|| Programs::new(gpu, &bindings.layout), || Brushes::new(gpu));
        Self {
            gpu: gpu.clone(),
            programs,
            source: None,
            level: None,
            warmed: None,
            queue: Queue::default(),
            lights: Lights::default(),
            brushes,
            models: Models::default(),
            sprites: Sprites::default(),
            quads: Quads::new(gpu),
        }
    }

    /// Uploads the frame's level if it is a new one. A level that fails does so once, and is then left out.
    pub fn load(&mut self, frame: &Frame) -> Result<(), Error> {
        let Some(level) = &frame.scene.level else { return Ok(()) };
        if !self.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, level)) {
            self.source = Some(Arc::clone(level));
            self.warmed = None;
            self.level = Some(LoadedLevel::new(&self.gpu, &self.programs.layouts, level, self.level.take())?);
        }
        Ok(())
    }

    /// Builds the pipelines that the level needs, now and whenever fog or a setting changes them.
    pub fn warm(&mut self, frame: &Frame, mood: Mood, format: TextureFormat) {
        if let (Some(level), Some(_)) = (&self.level, &frame.scene.level)
            && self.warmed.replace((mood, format)) != Some((mood, format))
        {
            self.programs.warm(level.variations(mood, &frame.settings, frame.scene.liquid_alpha), format);
        }
    }

    /// Chooses and sorts the draws. Returns false if there is no scene.
    pub fn select(&mut self, frame: &Frame, camera: &Camera, mood: Mood) -> bool {
        self.queue.clear();
        let Frame { scene, settings, .. } = frame;
        let (Some(level), Some(_), Some(_)) = (&mut self.level, &scene.level, &scene.view) else {
            return false;
        };
        let sight = Sight { scene, settings, camera, mood };
        self.lights.select(sight, frame.size);
        self.brushes.enqueue(sight, &mut level.world, &self.lights, &mut self.queue);
        self.models.enqueue(&self.gpu, &self.programs.layouts.model, sight, level, &mut self.queue);
        self.sprites.enqueue(sight, level, &mut self.queue);
        particles::enqueue(sight, &mut self.queue);
        self.queue.sort(|material, items| match material {
            Material::Brush(_) => self.brushes.gather(&level.world, items),
            Material::Model(_) => self.models.gather(items),
            Material::Sprite(_) => self.sprites.gather(items),
            Material::Particles => 0..scene.particles.len() as u32,
        });
        true
    }

    /// Pushes the globals and all that the chosen draws read. Returns the offsets for group 0.
    pub fn push(&mut self, upload: &mut Upload, frame: &Frame, camera: &Camera, has_scene: bool) -> [u32; 3] {
        let mut globals = Globals::new(frame, camera);
        upload.push(&[globals]);
        let Some(level) = self.level.as_ref().filter(|_| has_scene) else { return [0; 3] };
        let [lights, masks] = self.lights.push(upload);
        let animation = self.brushes.push(upload, &level.world, camera, frame.scene.time);
        self.models.push(upload);
        self.sprites.push(upload);
        globals.first_particle = push_list(upload, &frame.scene.particles);
        globals.lightmap_texel = level.world.lightmap_texel;
        upload.replace(0, &globals);
        [lights, masks, animation]
    }

    /// Records the compute pass that feeds the map's draws.
    pub fn cull(&mut self, encoder: &mut wgpu::CommandEncoder, upload: &Upload, count_triangles: bool) {
        if let Some(level) = &self.level {
            self.brushes.cull(&self.gpu, encoder, upload, &level.world, count_triangles);
        }
    }

    /// Records the draws, and again as outlines if `r_showtris` asks and the device can.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        format: TextureFormat,
        outline: u8,
        report: &mut Report,
    ) {
        let can_outline = self.gpu.device.features().contains(wgpu::Features::POLYGON_MODE_LINE);
        for outline in [0].into_iter().chain(Some(outline).filter(|&outline| outline > 0 && can_outline)) {
            let mut bound = None;
            for draw in self.queue.draws() {
                let own = draw.state.variation;
                let variation = Variation::new(own.program(), own.key().with(OUTLINE, outline));
                if bound.replace(variation) != Some(variation) {
                    pass.set_pipeline(self.programs.pipeline(variation, format));
                }
                self.record(pass, upload, draw, report);
            }
        }
        report.triangles += self.brushes.triangles();
    }

    fn record(&self, pass: &mut wgpu::RenderPass<'_>, upload: &Upload, draw: &Draw, report: &mut Report) {
        let Some(level) = &self.level else { return };
        let range = draw.range.clone();
        let quad_triangles = range.len() as u64 * 2;
        let (draws, triangles) = match draw.state.material {
            Material::Brush(material) => {
                self.brushes.draw(pass, &level.world, material, range.start);
                (1, 0)
            }
            Material::Model(skin) => {
                report.model_draws += 1;
                (1, self.models.draw(pass, upload, level, skin, range))
            }
            Material::Sprite(image) => {
                self.sprites.draw(pass, upload, level, image, range);
                (1, quad_triangles)
            }
            Material::Particles => (self.quads.draw(pass, range), quad_triangles),
        };
        report.draws += draws;
        report.triangles += triangles;
    }
}
