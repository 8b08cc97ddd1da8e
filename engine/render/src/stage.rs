//! The 3D part of a frame: choosing its draws, then recording them.

use std::sync::Arc;

use glam::UVec2;
use temblor_gfx::{Error, RenderDevice, Target, Upload};
use temblor_scene::{Frame, Level, Report};
use temblor_screenfx::{Options, Phase, Setup};
use wgpu::TextureFormat;

use crate::camera::Camera;
use crate::effects::Effects;
use crate::globals::{Bindings, Globals, push_list};
use crate::level::LoadedLevel;
use crate::lighting::Illumination;
use crate::lights::Lights;
use crate::lines::Lines;
use crate::models::Models;
use crate::occlusion::Occlusion;
use crate::particles;
use crate::programs::{Layouts, Programs, phase_of};
use crate::queue::{Draw, Material, Queue, State};
use crate::sight::{Mood, Sight};
use crate::sprites::Sprites;
use crate::variation::{OUTLINE, Variation};
use crate::world::{Brushes, Round};

pub struct Stage {
    gpu: RenderDevice,
    programs: Programs,
    /// The level that was last asked for, even if it could not be loaded.
    source: Option<Arc<Level>>,
    level: Option<LoadedLevel>,
    /// What the pipelines were last warmed for. The last two are lit water, and which liquids are see-through.
    warmed: Option<(Mood, Options, TextureFormat, bool, [bool; 4])>,
    queue: Queue,
    lights: Lights,
    illumination: Option<Illumination>,
    occlusion: Occlusion,
    brushes: Brushes,
    models: Models,
    sprites: Sprites,
    effects: Effects,
    lines: Lines,
}

impl Stage {
    pub fn new(gpu: &RenderDevice, bindings: &Bindings) -> Self {
        let layouts = Layouts::new(gpu);
        let culling = || {
            let occlusion = Occlusion::new(gpu);
            (
                Brushes::new(gpu, occlusion.layout()),
                Models::new(gpu, occlusion.layout(), &layouts.model),
                occlusion,
            )
        };
        let (programs, (brushes, models, occlusion)) =
            rayon::join(|| Programs::new(gpu, &bindings.layout, layouts.clone()), culling);
        Self {
            gpu: gpu.clone(),
            programs,
            source: None,
            level: None,
            warmed: None,
            queue: Queue::default(),
            lights: Lights::default(),
            illumination: None,
            occlusion,
            brushes,
            models,
            sprites: Sprites::default(),
            effects: Effects::default(),
            lines: Lines::new(gpu, &bindings.layout),
        }
    }

    pub fn must_load(&self, frame: &Frame) -> bool {
        frame
            .scene
            .level
            .as_ref()
            .map(Arc::as_ptr)
            .is_some_and(|level| self.source.as_ref().map(Arc::as_ptr) != Some(level))
    }

    /// Uploads the frame's level if it is a new one. A level that fails does so once, and is then left out.
    pub fn load(&mut self, frame: &Frame) -> Result<(), Error> {
        if let Some(level) = frame.scene.level.as_ref().filter(|_| self.must_load(frame)) {
            self.source = Some(Arc::clone(level));
            self.warmed = None;
            let loaded = LoadedLevel::new(&self.gpu, &self.programs.layouts, level, self.level.take())?;
            self.models.prepare(&self.gpu, self.level.insert(loaded));
        }
        if let Some(level) = frame.scene.level.as_ref().zip(self.level.as_mut()) {
            let (skin, look) = (&self.programs.layouts.model, frame.settings.look);
            Illumination::prepare(&mut self.illumination, &self.gpu, skin, level, look);
        }
        Ok(())
    }

    /// Builds the pipelines that the level needs, now and whenever fog or a setting changes them.
    pub fn warm(&mut self, frame: &Frame, mood: Mood, options: Options, format: TextureFormat) {
        if frame.settings.look.effects && frame.scene.level.is_some() {
            self.effects.warm(&self.gpu, &options, format);
        }
        let wanted = (
            mood,
            options,
            format,
            frame.settings.lit_water,
            frame.scene.liquid_alpha.map(|alpha| alpha < 1.0),
        );
        if let (Some(level), Some(_)) = (&self.level, &frame.scene.level)
            && self.warmed.replace(wanted) != Some(wanted)
        {
            for mood in [mood].into_iter().chain(mood.in_skyroom(&frame.scene)) {
                let variations = level.variations(mood, &frame.settings, frame.scene.liquid_alpha);
                options.setups(format).for_each(|setup| self.programs.warm(&variations, &setup));
            }
        }
    }

    /// Whether the frame's own view may have some sky in it.
    pub fn sees_sky(&mut self, Frame { scene, settings, .. }: &Frame) -> bool {
        let camera = Camera::new(&scene.view.unwrap_or_default());
        self.level.as_mut().is_some_and(|level| level.world.sees_sky(scene, settings, &camera))
    }

    /// Changes between the frame's own view and the skyroom's, which keep apart what they remember.
    pub fn switch_views(&mut self) {
        self.occlusion.is_paused ^= true;
        self.level.iter_mut().for_each(|level| level.world.switch_eyes());
    }

    /// Sets what sky binds to show a skyroom.
    pub fn show_in_sky(&mut self, textures: [wgpu::BindingResource<'_>; 2]) {
        self.brushes.skyroom = Some(self.gpu.bind_group(&self.programs.layouts.brush, textures));
    }

    /// Whether `frame` has anything for [`Self::select`].
    pub fn has_scene(&self, Frame { scene, .. }: &Frame) -> bool {
        self.level.is_some() && scene.level.is_some() && scene.view.is_some()
    }

    /// Chooses and sorts the draws of a frame that [has a scene](Self::has_scene).
    pub fn select(&mut self, frame: &Frame, camera: &Camera, mood: Mood) {
        self.queue.clear();
        let Frame { scene, settings, .. } = frame;
        let Some(level) = &mut self.level else { return };
        let sight =
            Sight { scene, settings, camera, mood, screen: UVec2::from(frame.scene_size()).as_vec2() };
        self.lights.select(sight);
        self.brushes.enqueue(sight, &mut level.world, &self.lights, &mut self.queue);
        self.illumination.iter_mut().for_each(|own| own.select(sight, level, &mut self.queue));
        let probes = self.illumination.as_mut().map(|own| &mut own.probes);
        self.models.enqueue(&self.gpu, &self.programs.layouts.model, sight, (level, probes), &mut self.queue);
        self.sprites.enqueue(sight, level, &mut self.queue);
        particles::enqueue(sight, &mut self.queue);
        self.effects.select(frame, camera);
        self.queue.sort(|state, items| match state.material {
            Material::Brush(_) => self.brushes.gather(&level.world, items, state.occludes()),
            Material::Model(skin) => self.models.gather(level, skin, items),
            Material::Sprite(_) => self.sprites.gather(items),
            Material::Shadow(_) => self.illumination.as_mut().map_or(0..0, |own| own.flat.gather(items)),
            Material::Halos => 0..self.illumination.as_ref().map_or(0, Illumination::halo_count),
            Material::Particles => 0..scene.particles.len() as u32,
        });
        self.occlusion.decide(frame, self.brushes.culler.tested_triangles() + self.models.triangles());
    }

    /// Pushes the globals and all that the chosen draws read. Returns the offsets for group 0.
    pub fn push(&mut self, upload: &mut Upload, frame: &Frame, camera: &Camera, has_scene: bool) -> [u32; 3] {
        let mut globals = Globals::new(frame, camera);
        upload.push(&[globals]);
        let Some(level) = self.level.as_ref().filter(|_| has_scene) else { return [0; 3] };
        let [lights, masks] = self.lights.push(upload);
        let animation = self.brushes.push_animation(upload, &level.world, frame.scene.time);
        self.brushes.culler.push(&self.gpu, upload, camera, &level.world);
        self.models.push(&self.gpu, upload, self.occlusion.is_on());
        self.sprites.push(upload);
        self.illumination.iter_mut().for_each(|own| own.push(upload));
        self.lines.push(upload, &frame.scene.lines);
        globals.first_particle = push_list(upload, &frame.scene.particles);
        globals.lightmap_texel = level.world.lightmap_texel;
        upload.replace(0, &globals);
        [lights, masks, animation]
    }

    /// Whether this frame has [`Self::draw_occluders`] and [`Self::cull_hidden`] after [`Self::cull`].
    pub fn has_occluders(&self) -> bool {
        self.occlusion.is_on()
    }

    /// Records the passes that draw shadow maps, ahead of all that is lit.
    pub fn cast_shadows(&mut self, encoder: &mut wgpu::CommandEncoder, upload: &Upload, report: &mut Report) {
        if let (Some(illumination), Some(level)) = (&mut self.illumination, &self.level) {
            illumination.cast(encoder, upload, level, report);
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
        let is_transparent = |draw: &Draw| phase_of(draw.state.variation.key()) == Phase::Transparent;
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
            self.draw_some(
                pass,
                upload,
                setup,
                0,
                |state| phase_of(state.variation.key()) == setup.phase,
                report,
            );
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
        self.illumination.iter().for_each(|own| own.bind(pass, draw));
        match draw.state.material {
            Material::Shadow(_) | Material::Halos => {
                self.illumination.iter().for_each(|own| own.draw(pass, upload, level, draw));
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
