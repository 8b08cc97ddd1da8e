//! A device, and what goes when it does.

use std::time::{Duration, Instant};

use temblor_canvas::{Canvas, Color, Vec2};
use temblor_compose::{Composer, List, Stats};
use temblor_gfx::{DeviceOptions, Error, Offscreen, RenderDevice, Target, wgpu};

/// How long a driver may take to come back after a reset.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Graphics {
    pub gpu: RenderDevice,
    pub composer: Composer,
    /// A smoothed canvas, and what lays it over the target.
    smoothed: Option<Offscreen>,
    cover: List,
}

impl Graphics {
    pub fn new(gpu: RenderDevice) -> Self {
        Self { composer: Composer::new(&gpu.device, &gpu.queue), gpu, smoothed: None, cover: List::default() }
    }

    /// Draws `canvas` over `target` with four samples a pixel. Resolving those would replace what the target holds.
    pub fn render_smoothly(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &Canvas,
        target: &Target,
    ) -> Result<Stats, Error> {
        let view = &Offscreen::reuse(&mut self.smoothed, &self.gpu, target.size, target.format)?.target.view;
        self.composer.set_samples(4);
        let stats = self.composer.render(encoder, canvas, view);
        let mut cover = Canvas::default();
        cover.painter().image(&self.composer.adopt(view), Vec2::ZERO, Color::WHITE);
        self.composer.upload(&cover, target.size, &mut self.cover);
        self.cover.draw(&mut target.begin_pass(encoder, None), target.format);
        Ok(stats)
    }

    /// Whether the device is well. A loss is told only to those who poll.
    pub fn check(&self) -> Result<(), Error> {
        let _ = self.gpu.device.poll(wgpu::PollType::Poll);
        self.gpu.check()
    }
}

/// Opens a device in place of a lost one, giving the driver up to ten seconds to come back.
///
/// An [`App`](crate::App) does this by itself; it is for a [`Handler`](crate::Handler) that has its own device.
pub fn reopen_device(options: &DeviceOptions) -> Result<RenderDevice, Error> {
    let lost = Instant::now();
    loop {
        match RenderDevice::open(options) {
            Err(_) if lost.elapsed() < PATIENCE => std::thread::sleep(PATIENCE / 20),
            opened => return opened,
        }
    }
}
