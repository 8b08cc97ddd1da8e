//! Presenting to a window.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture as Next, PresentMode, TextureFormat};

use crate::{Error, RenderDevice, Target};

/// A window's swap chain, in a format that stores what shaders write without sRGB encoding.
pub struct Display {
    gpu: RenderDevice,
    window: Arc<dyn wgpu::DisplayAndWindowHandle>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    stale: bool,
}

/// A window's next picture: draw to [`target`](Self::target), then pass it to [`Display::present`].
#[derive(Debug)]
pub struct DisplayFrame {
    /// Where to draw.
    pub target: Target,
    texture: wgpu::SurfaceTexture,
}

impl Display {
    /// Attaches to `window`, which is anything with raw handles, such as an `Arc<winit::window::Window>`.
    /// Some systems require that this is called on the main thread.
    pub fn new(
        gpu: &RenderDevice,
        window: impl wgpu::DisplayAndWindowHandle + 'static,
        size: [u32; 2],
        vsync: bool,
    ) -> Result<Self, Error> {
        let window: Arc<dyn wgpu::DisplayAndWindowHandle> = Arc::new(window);
        let surface = create_surface(gpu, &window)?;
        let unsupported = || Error::Surface(format!("{} cannot present to it", gpu.description()));
        let mut config =
            surface.get_default_config(&gpu.adapter, size[0], size[1]).ok_or_else(unsupported)?;
        config.format =
            plain_format(&surface.get_capabilities(&gpu.adapter).formats).ok_or_else(unsupported)?;
        if config.format != config.format.remove_srgb_suffix() {
            config.view_formats.push(config.format.remove_srgb_suffix());
        }
        config.present_mode = present_mode(vsync);
        Ok(Self { gpu: gpu.clone(), window, surface, config, stale: true })
    }

    /// The format of the targets that it hands out.
    pub fn format(&self) -> TextureFormat {
        self.config.format.remove_srgb_suffix()
    }

    /// The size in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }

    /// Follows the window's size from the next frame on. It costs nothing when the size is the same.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.stale |= size != self.size();
        [self.config.width, self.config.height] = size;
    }

    /// Sets whether presenting waits for the monitor. It costs nothing when that is no change.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.stale |= present_mode(vsync) != self.config.present_mode;
        self.config.present_mode = present_mode(vsync);
    }

    /// The next picture, or `None` while the window is hidden or changing: skip that frame.
    /// An outdated or lost surface is rebuilt.
    pub fn acquire(&mut self) -> Result<Option<DisplayFrame>, Error> {
        if self.size().contains(&0) {
            return Ok(None);
        }
        self.gpu.check_size(self.size())?;
        for _attempt in 0..2 {
            if std::mem::take(&mut self.stale) {
                // Under vsync a queued frame is only lag. Without it, one keeps the GPU busy.
                let vsync = self.config.present_mode == present_mode(true);
                self.config.desired_maximum_frame_latency = if vsync { 1 } else { 2 };
                self.surface.configure(&self.gpu.device, &self.config);
                self.gpu.wait().inspect_err(|_| self.stale = true)?;
            }
            match self.surface.get_current_texture() {
                Next::Success(texture) => return Ok(Some(self.frame(texture))),
                Next::Suboptimal(texture) => {
                    self.stale = true;
                    return Ok(Some(self.frame(texture)));
                }
                Next::Timeout | Next::Occluded => break,
                // A lost device raises no error until it is waited for.
                Next::Validation => return self.gpu.wait().map(|()| None),
                Next::Outdated => self.stale = true,
                Next::Lost => {
                    self.gpu.wait()?;
                    self.surface = create_surface(&self.gpu, &self.window)?;
                    self.stale = true;
                }
            }
        }
        Ok(None)
    }

    /// Shows a picture whose commands have been submitted.
    pub fn present(&self, frame: DisplayFrame) {
        self.gpu.queue.present(frame.texture);
    }

    fn frame(&self, texture: wgpu::SurfaceTexture) -> DisplayFrame {
        let format = self.format();
        let view = texture
            .texture
            .create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        DisplayFrame { target: Target { view, format, size: self.size() }, texture }
    }
}

fn create_surface(
    gpu: &RenderDevice,
    window: &Arc<dyn wgpu::DisplayAndWindowHandle>,
) -> Result<wgpu::Surface<'static>, Error> {
    gpu.instance.create_surface(Arc::clone(window)).map_err(|error| Error::Surface(error.to_string()))
}

fn present_mode(vsync: bool) -> PresentMode {
    if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync }
}

/// Eight bits a channel, plain if it is offered, or else sRGB to be viewed as plain.
fn plain_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb]
        .into_iter()
        .find(|format| offered.contains(format))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_formats_are_preferred_to_srgb() {
        let offered = [TextureFormat::Bgra8UnormSrgb, TextureFormat::Rgba16Float, TextureFormat::Rgba8Unorm];
        assert_eq!(plain_format(&offered), Some(TextureFormat::Rgba8Unorm));
        assert_eq!(plain_format(&offered[..2]), Some(TextureFormat::Bgra8UnormSrgb));
        assert_eq!(plain_format(&offered[1..2]), None);
    }
}
