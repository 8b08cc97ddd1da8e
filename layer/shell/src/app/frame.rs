use temblor_canvas::{Canvas, Painter, Vec2};
use temblor_compose::{Chain, ChainError, ChainStats, Composer};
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
    #[cfg(feature = "egui")]
    pub(super) egui: &'a mut Option<crate::Egui>,
}

impl Frame<'_> {
    /// A painter for the canvas. It borrows all of the frame; `frame.canvas.painter()` leaves the other fields free.
    pub fn painter(&mut self) -> Painter<'_> {
        self.canvas.painter()
    }

    /// Draws what is on the canvas through `chain`, and empties the canvas. Whatever is painted after that, such as
    /// a HUD, lies on top with no effects. Edges are not smoothed in the chain.
    ///
    /// The chain covers the background and your own passes, unless its [`background`](Chain::background) is `None`.
    pub fn run_chain(&mut self, chain: &mut Chain) -> Result<ChainStats, ChainError> {
        let stats = chain.run(self.composer, self.encoder, self.canvas, self.target)?;
        self.canvas.clear();
        // So that the chain is free to run again.
        self.gpu.submit(std::mem::replace(self.encoder, self.gpu.encoder()));
        Ok(stats)
    }

    /// Runs egui for this frame, once at most. It is drawn over everything, and the presses that it takes reach
    /// neither handlers nor [`controls`](Self::controls).
    #[cfg(feature = "egui")]
    pub fn ui(&mut self, build: impl FnMut(&mut egui::Ui)) {
        let egui = self.egui.get_or_insert_default();
        match &mut self.window {
            Some(window) => egui.run(window, build),
            None => egui.run_offscreen(self.size, self.time.into(), build),
        }
    }

    /// Makes this frame the last.
    pub fn quit(&mut self) {
        *self.quit = true;
    }
}
