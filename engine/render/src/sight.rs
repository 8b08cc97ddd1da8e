//! What a frame tells every part of the renderer.

use glam::Vec2;
use temblor_gfx::Key;
use temblor_scene::{Frame, Look, ParticleShape, Scene, Settings, Shading, Shadows};

use crate::camera::Camera;
use crate::globals::Filtering;
use crate::variation::{
    CRISP, DIM, FOG, GLOW, LAMPS, LIGHT_ONLY, LIGHTS, LampSet, MOLTEN, MULTISAMPLED, Program, ROUND, SKY,
    SkyKind, Variation,
};

/// The features that a frame gives to everything in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mood {
    key: Key,
    /// Whether the map takes light.
    pub is_lit: bool,
    pub lamps_on_walls: LampSet,
    pub lamps_on_models: LampSet,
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
        let is_lit = settings.shading != Shading::TexturesOnly;
        let lamps_on_walls = match settings.look {
            _ if !is_lit => LampSet::None,
            Look { realtime: true, .. } => LampSet::Realtime,
            Look { shadows: Shadows::Mapped, .. } => LampSet::Shadowed,
            _ => LampSet::None,
        };
        Self {
            key,
            lamps_on_walls,
            lamps_on_models: if settings.look.model_light && is_lit {
                lamps_on_walls.max(LampSet::Dynamic)
            } else {
                LampSet::None
            },
            is_lit,
            overbright: settings.overbright,
            overbright_models: settings.overbright_models,
        }
    }

    /// That of the skyroom, if the sky shows one. It has no shadow maps, which are kept for the frame's own view.
    pub fn in_skyroom(self, scene: &Scene) -> Option<Self> {
        (self.key.get(SKY) == SkyKind::Room as u32).then(|| Self {
            key: self.key.with(SKY, own_sky(scene) as u32),
            lamps_on_walls: LampSet::None,
            lamps_on_models: self.lamps_on_models.min(LampSet::Dynamic),
            ..self
        })
    }

    pub fn is_realtime(self) -> bool {
        self.lamps_on_walls == LampSet::Realtime
    }

    /// The variation for something with the features `own`. It glows only if both allow it.
    pub fn variation(self, program: Program, own: Key) -> Variation {
        let (overbright, lamps) = match program {
            Program::Model | Program::Mesh => (self.overbright_models, self.lamps_on_models),
            _ if self.is_realtime() || own.has(LIGHTS) => (self.overbright, self.lamps_on_walls),
            _ => (self.overbright, LampSet::None),
        };
        let [glows, is_molten] = [GLOW, MOLTEN].map(|field| self.key.has(field) && own.has(field));
        Variation::new(
            program,
            Key(self.key.0 | own.0)
                .with(GLOW, glows)
                .with(MOLTEN, is_molten)
                .with(DIM, !overbright)
                .with(LAMPS, lamps as u32),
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
