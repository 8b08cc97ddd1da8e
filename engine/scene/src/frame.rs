//! A frame, and the 3D scene in it.

use std::any::Any;
use std::sync::Arc;

use glam::Vec3;
use temblor_assets::{Image, Progress, Skybox};
use temblor_canvas::{Canvas, Rect};
use temblor_particles::Snapshot;

use crate::{
    BrushEntity, Decal, DynamicLight, LIGHT_STYLES, Level, Line, ModelEntity, Particle, Report, Settings,
    SpriteEntity, View,
};

/// Everything to draw, owned so that it can cross to the render thread and come back for reuse.
#[derive(Debug, Default)]
pub struct Frame {
    /// The target's size in pixels.
    pub size: [u32; 2],
    /// Where in the window the picture goes, if the two differ in size.
    pub framing: Option<Framing>,
    pub settings: Settings,
    pub scene: Scene,
    /// Drawn over the scene.
    pub canvas: Canvas,
    pub post_effect: Option<PostEffect>,
    /// Asks for the finished picture in [`Report::capture`].
    pub wants_capture: bool,
    /// Further pictures, which are drawn first and never shown.
    pub photos: Vec<Photo>,
    /// What to show if the next frame is long in coming.
    pub progress: Option<Progress>,
    /// Written by the renderer.
    pub report: Report,
}

impl Frame {
    /// The size that the scene is drawn at, before it is scaled to the target's.
    pub fn scene_size(&self) -> [u32; 2] {
        self.size.map(|side| (side as f32 / self.settings.scale).ceil() as u32)
    }
}

/// A picture for a file. It has a size of its own, and comes back with none if the device cannot draw one so large.
#[derive(Debug)]
pub struct Photo {
    pub frame: Frame,
    /// What is to become of it, in the terms of whoever asked.
    pub order: Box<dyn Any + Send + Sync>,
}

/// A picture's place in a window that is otherwise black.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Framing {
    /// The window's size in pixels, which is zero while it is hidden.
    pub window: [u32; 2],
    pub area: Rect,
}

/// A mod's chain of shaders to run over the picture.
#[derive(Debug, Clone)]
pub struct PostEffect {
    /// As the renderer's crate has loaded it.
    pub chain: Arc<dyn Any + Send + Sync>,
    /// Those of the console variables that it follows.
    pub values: Vec<f32>,
}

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
