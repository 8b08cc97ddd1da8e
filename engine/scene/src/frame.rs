//! All that the renderer is told for one picture.

use std::any::Any;
use std::sync::Arc;

use temblor_assets::Progress;
use temblor_canvas::{Canvas, Rect};

use crate::{Report, Scene, Settings};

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
