//! What a frame tells every part of the renderer.

use glam::Vec2;
use temblor_gfx::Key;
use temblor_scene::{Frame, Look, ParticleShape, Scene, Settings, Shading};

use crate::camera::Camera;
use crate::globals::Filtering;
use crate::variation::{
    CRISP, DIM, FOG, GLOW, LIGHT_ONLY, MOLTEN, MULTISAMPLED, Program, ROUND, SKY, SkyKind, Variation,
};

/// The features that a frame gives to everything in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mood {
    key: Key,
    /// Whether the map takes light.
    pub is_lit: bool,
    overbright: bool,
    overbright_models: bool,
}

impl Mood {
    pub fn new(Frame { scene, settings, .. }: &Frame, filtering: Filtering, in_software: bool) -> Self {
        let sky = match scene.skyroom {
            _ if settings.fast_sky => SkyKind::Flat,
            Some(_) => SkyKind::Room,
            None => own_sky(scene),
        };
        // Fog costs a GPU next to nothing, and building every pipeline anew when it sets in would be a hitch.
        let key = Key::NONE
            .with(FOG, scene.fog.density > 0.0 || !in_software)
            .with(GLOW, settings.fullbrights)
            .with(CRISP, filtering.is_crisp_in_shader())
            .with(SKY, sky as u32)
            .with(MOLTEN, settings.look != Look::default() || settings.show_buffer.is_some())
            .with(MULTISAMPLED, settings.samples > 1)
            .with(LIGHT_ONLY, settings.shading == Shading::LightOnly)
            .with(ROUND, settings.particles == ParticleShape::Round);
        Self {
            key,
            is_lit: settings.shading != Shading::TexturesOnly,
            overbright: settings.overbright,
            overbright_models: settings.overbright_models,
        }
    }

    /// That of the skyroom, if the sky shows one.
    pub fn in_skyroom(self, scene: &Scene) -> Option<Self> {
        (self.key.get(SKY) == SkyKind::Room as u32)
            .then(|| Self { key: self.key.with(SKY, own_sky(scene) as u32), ..self })
    }

    /// The variation for something with the features `own`. It glows only if both allow it.
    pub fn variation(self, program: Program, own: Key) -> Variation {
        let overbright = if matches!(program, Program::Model | Program::Mesh) {
            self.overbright_models
        } else {
            self.overbright
        };
        let [glows, is_molten] = [GLOW, MOLTEN].map(|field| self.key.has(field) && own.has(field));
        Variation::new(
            program,
            Key(self.key.0 | own.0).with(GLOW, glows).with(MOLTEN, is_molten).with(DIM, !overbright),
        )
    }
}

fn own_sky(scene: &Scene) -> SkyKind {
    if scene.skybox.is_some() { SkyKind::Box } else { SkyKind::Layers }
}

/// What every part of the renderer needs in order to choose its draws.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub scene: &'a Scene,
    pub settings: &'a Settings,
    pub camera: &'a Camera,
    pub mood: Mood,
    /// Its size in pixels.
    pub screen: Vec2,
}
