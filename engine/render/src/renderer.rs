//! The way in for a program: a painter with a window, or with none.

use temblor_gfx::{DeviceOptions, Display, DrawFrame, Error, Offscreen, RenderDevice};
use temblor_scene::{Capture, Frame, Report};
use wgpu::{DownlevelFlags, Features};

use crate::Painter;

/// A [`Renderer`] on its own thread, or inline behind the same calls.
pub type RenderThread = temblor_gfx::RenderThread<Renderer>;

/// What the renderer asks of a device. Pass it to [`RenderDevice::open`] before opening a window.
pub fn device_options() -> DeviceOptions {
    let mut options = DeviceOptions::default();
    options.needs = DownlevelFlags::COMPUTE_SHADERS
        | DownlevelFlags::INDIRECT_EXECUTION
        | DownlevelFlags::VERTEX_STORAGE
        | DownlevelFlags::BASE_VERTEX;
    options.wishes |= Features::POLYGON_MODE_LINE | Features::INDIRECT_FIRST_INSTANCE;
    // Only the culling shaders write indirect draws, within ranges that the CPU sets aside, from vertex 0, and no
    // shader reads its instance's number.
    options.check_indirect_draws = false;
    options
}

/// Draws frames to a window or offscreen.
///
/// After [`Error::TooLarge`] the level is left out and drawing can go on. After [`Error::Lost`], drop the
/// renderer, open a new device and make a new one: the next frame uploads all that it needs.
pub struct Renderer {
    gpu: RenderDevice,
    painter: Painter,
    display: Option<Display>,
    offscreen: Option<Offscreen>,
}

impl Renderer {
    /// A renderer whose pictures are seen only through [`Frame::wants_capture`].
    pub fn offscreen(gpu: &RenderDevice) -> Self {
        Self { gpu: gpu.clone(), painter: Painter::new(gpu), display: None, offscreen: None }
    }

    /// A renderer that presents to `window`, following each frame's size and `settings.vsync`.
    /// Call this on the main thread; the renderer may then move to another.
    pub fn for_window(
        gpu: &RenderDevice,
        window: impl wgpu::DisplayAndWindowHandle + 'static,
    ) -> Result<Self, Error> {
        Ok(Self { display: Some(Display::new(gpu, window, [0, 0], false)?), ..Self::offscreen(gpu) })
    }

    /// Draws `frame` and writes its report. While a window is hidden, only captures are drawn.
    pub fn draw(&mut self, frame: &mut Frame) -> Result<(), Error> {
        frame.report = Report::default();
        if self.display.is_none() || frame.wants_capture {
            frame.report = self.draw_offscreen(frame)?;
        }
        let Some(display) = &mut self.display else { return Ok(()) };
        display.resize(frame.size);
        display.set_vsync(frame.settings.vsync);
        // Not every window can be read, so a captured frame is drawn twice.
        if let Some(next) = display.acquire()? {
            frame.report =
                Report { capture: frame.report.capture.take(), ..self.painter.paint(frame, &next.target)? };
            display.present(next);
        }
        Ok(())
    }

    fn draw_offscreen(&mut self, frame: &Frame) -> Result<Report, Error> {
        let format = self.display.as_ref().map_or(Offscreen::FORMAT, Display::format);
        let offscreen = Offscreen::reuse(&mut self.offscreen, &self.gpu, frame.size, format)?;
        // With no swap chain to hold it back, work would pile up.
        self.gpu.wait()?;
        let mut report = self.painter.paint(frame, &offscreen.target)?;
        if frame.wants_capture {
            let mut pixels = offscreen.read(&self.gpu)?.pixels;
            pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            report.capture = Some(Capture { size: frame.size, rgba: pixels.into_flattened() });
        }
        Ok(report)
    }
}

impl DrawFrame for Renderer {
    type Frame = Frame;

    fn draw(&mut self, frame: &mut Frame) -> Result<(), Error> {
        Self::draw(self, frame)
    }
}
