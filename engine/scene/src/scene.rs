//! The 3D part of a frame.

use std::sync::Arc;

use glam::Vec3;
use temblor_assets::{Image, Skybox};
use temblor_particles::Snapshot;

use crate::{
    BrushEntity, Decal, DynamicLight, LIGHT_STYLES, Level, Line, ModelEntity, Particle, SpriteEntity, View,
};

/// Exponential-squared fog. Density is in the units of the `fog` command; 0 is none.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fog {
    pub density: f32,
    pub color: Vec3,
    /// How far the sky is mixed toward the colour while there is fog.
    pub sky: f32,
}

/// The 3D part of a frame, described afresh each time.
#[derive(Debug, Clone)]
pub struct Scene {
    /// The map and its models. It may be set before there is a view, so that the renderer can load it early.
    pub level: Option<Arc<Level>>,
    /// With none, only the canvas is drawn, over black.
    pub view: Option<View>,
    /// Game time in seconds, which drives skies, liquids and texture animation.
    pub time: f64,
    /// What each style multiplies its samples by: a style's value over 256.
    pub light_styles: [f32; LIGHT_STYLES],
    pub fog: Fog,
    /// Replaces the map's scrolling sky.
    pub skybox: Option<Arc<Skybox>>,
    /// A second view, which shows in place of the sky. The sky of that view is the usual one.
    pub skyroom: Option<View>,
    /// The opacity of each [`temblor_formats::bsp::Liquid`], in its order.
    pub liquid_alpha: [f32; 4],
    /// Brush models other than the world.
    pub brushes: Vec<BrushEntity>,
    pub models: Vec<ModelEntity>,
    /// The weapon in hand, in world space. It is drawn in front of the world.
    pub view_model: Option<ModelEntity>,
    /// The share of the height that the weapon is raised by, to clear an opaque status bar.
    pub view_model_lift: f32,
    pub sprites: Vec<SpriteEntity>,
    pub particles: Vec<Particle>,
    /// The particles and beams of effect files.
    pub effects: Snapshot,
    pub lights: Vec<DynamicLight>,
    pub lines: Vec<Line>,
    pub decals: Vec<Decal>,
    /// The shapes of [`Mark::Image`](crate::Mark::Image). They are uploaded when the `Arc` is a new one.
    pub decal_images: Option<Arc<[Image]>>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            level: None,
            view: None,
            time: 0.0,
            light_styles: [1.0; LIGHT_STYLES],
            fog: Fog::default(),
            skybox: None,
            skyroom: None,
            liquid_alpha: [1.0; 4],
            brushes: Vec::new(),
            models: Vec::new(),
            view_model: None,
            view_model_lift: 0.0,
            sprites: Vec::new(),
            particles: Vec::new(),
            effects: Snapshot::default(),
            lights: Vec::new(),
            lines: Vec::new(),
            decals: Vec::new(),
            decal_images: None,
        }
    }
}

impl Scene {
    /// Empties the scene, keeping its lists' memory.
    pub fn clear(&mut self) {
        self.level = None;
        self.view = None;
        self.skybox = None;
        self.skyroom = None;
        self.view_model = None;
        self.brushes.clear();
        self.models.clear();
        self.sprites.clear();
        self.particles.clear();
        self.effects.clear();
        self.lights.clear();
        self.lines.clear();
        self.decals.clear();
    }
}
