use temblor_canvas::{Canvas, Painter, Vec2};
use temblor_compose::Composer;
use temblor_gfx::{RenderDevice, Target, wgpu};

use super::Controls;
use crate::Window;

/// One picture in the making.
///
/// The target is cleared to the background, then come any passes of your own in [`encoder`](Self::encoder), and
/// the canvas is drawn over those.
pub struct Frame<'a> {
    /// What to draw. It starts empty.
    pub canvas: &'a mut Canvas,
    /// The keyboard and the mouse.
    pub controls: &'a Controls,
    /// The target's width and height in pixels.
    pub size: Vec2,
    /// Seconds since the first frame: the sum of every `delta`.
    pub time: f32,
    /// Seconds since the last frame, but at most a quarter, so that nothing leaps after a pause.
    pub delta: f32,
    /// How many frames came before this one.
    pub number: u64,
    /// The window, unless frames are drawn offscreen.
    pub window: Option<&'a mut Window>,
    /// The graphics device.
    pub gpu: &'a RenderDevice,
    /// The picture. It stores colours as they are written, with no sRGB encoding.
    pub target: &'a Target,
    /// For passes of your own. It is submitted for you.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// What will draw the canvas.
    pub composer: &'a mut Composer,
    pub(super) quit: &'a mut bool,
}

impl Frame<'_> {
    /// A painter for the canvas.
    pub fn painter(&mut self) -> Painter<'_> {
        self.canvas.painter()
    }

    /// Makes this frame the last.
    pub fn quit(&mut self) {
        *self.quit = true;
    }
}
