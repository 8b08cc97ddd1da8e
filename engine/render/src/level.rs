//! A level's resources on the GPU.

use std::sync::Arc;

use rayon::prelude::*;
use temblor_assets::Model;
use temblor_formats::Palette;
use temblor_gfx::{Error, Key, RenderDevice};
use temblor_scene::{Level, ModelId, Settings, Shadows};

use crate::models::{LoadedModel, Tailor};
use crate::programs::Layouts;
use crate::shadows::casting_key;
use crate::sight::Mood;
use crate::sprites::LoadedSprite;
use crate::variation::{BLEND, FLAT, Program, Variation};
use crate::world::World;

#[derive(Clone)]
enum Loaded {
    Model(Box<LoadedModel>),
    Sprite(LoadedSprite),
}

pub struct LoadedLevel {
    palette: Arc<Palette>,
    pub world: World,
    /// By [`ModelId`]. Brush models are in the world.
    models: Vec<Option<Loaded>>,
}

impl LoadedLevel {
    /// Uploads `level` on all cores, but for what it shares with `previous`.
    pub fn new(
        gpu: &RenderDevice,
        layouts: &Layouts,
        level: &Level,
        previous: Option<Self>,
    ) -> Result<Self, Error> {
        let previous = previous.filter(|previous| previous.palette == level.palette);
        let (old_world, old_models) = previous.map(|previous| (previous.world, previous.models)).unzip();
        let old_world = old_world.filter(|world| world.holds(level));
        let old_models = old_models.unwrap_or_default();
        let load = |model: &Option<Model>| {
            let model = model.as_ref()?;
            let kept = old_models.iter().flatten().find(|old| old.is(model, level));
            kept.cloned().or_else(|| Loaded::new(gpu, layouts, model, level))
        };
        let (world, models) = rayon::join(
            || old_world.map_or_else(|| World::new(gpu, &layouts.brush, level), Ok),
            || level.models.par_iter().map(load).collect(),
        );
        let mut world = world?;
        world.name_models(level);
        Ok(Self { palette: Arc::clone(&level.palette), world, models })
    }

    pub fn model(&self, id: ModelId) -> Option<&LoadedModel> {
        match self.models.get(id as usize)? {
            Some(Loaded::Model(model)) => Some(model),
            _ => None,
        }
    }

    /// A model, with the palette to make more skins from.
    pub fn model_mut(&mut self, id: ModelId) -> Option<(&mut LoadedModel, &Palette)> {
        match self.models.get_mut(id as usize)? {
            Some(Loaded::Model(model)) => Some((model, &self.palette)),
            _ => None,
        }
    }

    pub fn has_meshes(&self) -> bool {
        self.models
            .iter()
            .any(|loaded| matches!(loaded, Some(Loaded::Model(model)) if model.program == Program::Mesh))
    }

    /// The program and the features of every part of every model.
    pub fn model_keys(&self) -> impl Iterator<Item = (Program, Key)> {
        let models = (0..self.models.len() as ModelId).filter_map(|id| self.model(id));
        models.flat_map(|model| model.keys().map(|key| (model.program, key)))
    }

    pub fn sprite(&self, id: ModelId) -> Option<&LoadedSprite> {
        match self.models.get(id as usize)? {
            Some(Loaded::Sprite(sprite)) => Some(sprite),
            _ => None,
        }
    }

    /// The variations that play can need.
    pub fn variations(&self, mood: Mood, settings: &Settings, liquid_alpha: [f32; 4]) -> Vec<Variation> {
        let mut variations = self.world.variations(mood, settings, liquid_alpha);
        variations.push(mood.variation(Program::Particle, Key::NONE));
        if settings.look.shadows != Shadows::Off {
            let flat = |(program, key)| Some(mood.variation(program, casting_key(key)?.with(FLAT, true)));
            variations.extend(self.model_keys().filter_map(flat));
        }
        if settings.look.flash_blend || settings.look.coronas {
            variations.push(mood.variation(Program::Halo, Key::NONE.with(BLEND, true)));
        }
        let mut add = |program, key: Key| {
            variations.extend([key, key.with(BLEND, true)].map(|key| mood.variation(program, key)))
        };
        for loaded in self.models.iter().flatten() {
            match loaded {
                Loaded::Model(model) => model.keys().for_each(|key| add(model.program, key)),
                Loaded::Sprite(sprite) => sprite.keys().for_each(|key| add(Program::Sprite, key)),
            }
        }
        variations
    }
}

impl Loaded {
    fn new(gpu: &RenderDevice, layouts: &Layouts, model: &Model, level: &Level) -> Option<Self> {
        let palette = &level.palette;
        match model {
            Model::Alias(alias) => LoadedModel::new(Tailor { gpu, layout: &layouts.model, palette }, alias)
                .map(Box::new)
                .map(Self::Model),
            Model::Sprite(sprite) => {
                Some(Self::Sprite(LoadedSprite::new(gpu, &layouts.sprite, sprite, level)))
            }
            Model::Brush { .. } => None,
        }
    }

    fn is(&self, model: &Model, level: &Level) -> bool {
        match (self, model) {
            (Self::Model(loaded), Model::Alias(alias)) => loaded.shows(alias),
            (Self::Sprite(loaded), Model::Sprite(sprite)) => loaded.is(sprite, level),
            _ => false,
        }
    }
}
