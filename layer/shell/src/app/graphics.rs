//! A device, and what goes when it does.

use std::time::{Duration, Instant};

use temblor_compose::Composer;
use temblor_gfx::{DeviceOptions, Error, RenderDevice, wgpu};

/// How long a driver may take to come back after a reset.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Graphics {
    pub gpu: RenderDevice,
    pub composer: Composer,
}

impl Graphics {
    pub fn new(gpu: RenderDevice) -> Self {
        Self { composer: Composer::new(&gpu.device, &gpu.queue), gpu }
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
