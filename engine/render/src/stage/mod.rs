//! The 3D part of a frame. Its steps are a file each: `load.rs`, `select.rs` and `record.rs`.

mod load;
mod record;
mod select;

use std::sync::Arc;

use temblor_gfx::{RenderDevice, TextureShape};
use temblor_scene::{Frame, Level};

pub use load::Demands;

use crate::camera::Camera;
use crate::dynamic_lights::DynamicLights;
use crate::effect_files::EffectFiles;
use crate::level::LoadedLevel;
use crate::lighting::Lighting;
use crate::lines::Lines;
use crate::models::Models;
use crate::occlusion::Occlusion;
use crate::programs::{Layouts, Programs};
use crate::queue::Queue;
use crate::sprites::Sprites;
use crate::world::Brushes;

pub struct Stage {
    gpu: RenderDevice,
    programs: Programs,
    /// The level that was last asked for, even if it could not be loaded.
    source: Option<Arc<Level>>,
    level: Option<LoadedLevel>,
    /// What it was last made ready for.
    met: Option<Demands>,
    queue: Queue,
    lights: DynamicLights,
    lighting: Option<Lighting>,
    occlusion: Occlusion,
    brushes: Brushes,
    models: Models,
    sprites: Sprites,
    effects: EffectFiles,
    lines: Lines,
}

impl Stage {
    pub fn new(gpu: &RenderDevice, globals: &wgpu::BindGroupLayout) -> Self {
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
            rayon::join(|| Programs::new(gpu, globals, layouts.clone()), culling);
        Self {
            gpu: gpu.clone(),
            programs,
            source: None,
            level: None,
            met: None,
            queue: Queue::default(),
            lights: DynamicLights::default(),
            lighting: None,
            occlusion,
            brushes,
            models,
            sprites: Sprites::default(),
            effects: EffectFiles::default(),
            lines: Lines::new(gpu, globals),
        }
    }

    /// Whether `frame` has anything for [`Self::select`].
    pub fn has_scene(&self, Frame { scene, .. }: &Frame) -> bool {
        self.level.is_some() && scene.level.is_some() && scene.view.is_some()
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

    /// Has the sky show `skyroom`, which stands where other faces have their lightmaps, beside no textures.
    pub fn show_in_sky(&mut self, skyroom: &wgpu::TextureView) {
        let shape =
            TextureShape { dimension: wgpu::TextureViewDimension::D2Array, ..TextureShape::flat([1; 2]) };
        let no_textures = self.gpu.empty_texture("no textures", shape);
        let textures = [&no_textures, skyroom].map(wgpu::BindingResource::TextureView);
        self.brushes.skyroom = Some(self.gpu.bind_group(&self.programs.layouts.brush, textures));
    }
}
