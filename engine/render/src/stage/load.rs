//! What has to be there before a frame: its level on the GPU, and the light and the pipelines that its settings need.

use std::sync::Arc;

use temblor_gfx::Error;
use temblor_scene::{Frame, Level, Look};
use temblor_screenfx::Options;
use wgpu::TextureFormat;

use super::Stage;
use crate::level::LoadedLevel;
use crate::lighting::Lighting;
use crate::sight::Mood;

/// All that decides what a level needs beside its own data.
#[derive(Clone, Copy, PartialEq)]
pub struct Demands {
    mood: Mood,
    options: Options,
    format: TextureFormat,
    look: Look,
    lit_water: bool,
    clear_liquids: [bool; 4],
}

impl Demands {
    pub fn new(
        Frame { scene, settings, .. }: &Frame,
        mood: Mood,
        options: Options,
        format: TextureFormat,
    ) -> Self {
        let clear_liquids = scene.liquid_alpha.map(|alpha| alpha < 1.0);
        Self { mood, options, format, look: settings.look, lit_water: settings.lit_water, clear_liquids }
    }
}

impl Stage {
    /// Whether `frame` has a new level, or fog or a setting has changed what its level needs.
    pub fn must_load(&self, frame: &Frame, demands: Demands) -> bool {
        frame.scene.level.as_ref().is_some_and(|level| !self.knows(level) || self.met != Some(demands))
    }

    /// Uploads the frame's level if it is a new one, and then its light. A level that fails does so once, and is then
    /// left out.
    pub fn upload(&mut self, frame: &Frame) -> Result<(), Error> {
        let Some(level) = &frame.scene.level else { return Ok(()) };
        if !self.knows(level) {
            self.source = Some(Arc::clone(level));
            let loaded = LoadedLevel::new(&self.gpu, &self.programs.layouts, level, self.level.take())?;
            self.models.prepare(&self.gpu, self.level.insert(loaded));
        }
        if let Some(loaded) = &mut self.level {
            let (skin, look) = (&self.programs.layouts.model, frame.settings.look);
            Lighting::prepare(&mut self.lighting, &self.gpu, skin, (level, loaded), look);
        }
        Ok(())
    }

    /// Builds the pipelines that play in the level can need.
    pub fn warm(&mut self, Frame { scene, settings, .. }: &Frame, demands: Demands) {
        self.met = Some(demands);
        let (Some(level), Demands { mood, options, format, .. }) = (&self.level, demands) else { return };
        if settings.look.effects {
            self.effects.warm(&self.gpu, &options, format);
        }
        for mood in [mood].into_iter().chain(mood.in_skyroom(scene)) {
            let variations = level.variations(mood, settings, scene.liquid_alpha);
            options.setups(format).for_each(|setup| self.programs.warm(&variations, &setup));
        }
    }

    fn knows(&self, level: &Arc<Level>) -> bool {
        self.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, level))
    }
}
