//! The way in for a program: a painter with a window, or with none.

mod curtain;
mod framing;

use std::sync::mpsc::{self, RecvTimeoutError};

use temblor_assets::{LoadStep, Progress};
use temblor_gfx::{DeviceOptions, Display, DrawFrame, Error, IDLE_PERIOD, Offscreen, RenderDevice};
use temblor_scene::{Capture, Frame, Photo, Report};
use wgpu::{DownlevelFlags, Features};

use self::curtain::Curtain;
use self::framing::Framer;
use crate::models::THINNING_NEEDS;
use crate::painter::Painter;

/// A [`Renderer`] on its own thread, or inline behind the same calls.
pub type RenderThread = temblor_gfx::RenderThread<Renderer>;

/// What the renderer asks of a device. Pass it to [`RenderDevice::open`] before opening a window.
pub fn device_options() -> DeviceOptions {
    let mut options = DeviceOptions::default();
    options.needs =
        DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::INDIRECT_EXECUTION | DownlevelFlags::VERTEX_STORAGE;
    options.wishes |= Features::POLYGON_MODE_LINE | Features::TEXTURE_COMPRESSION_BC | THINNING_NEEDS;
    // For counts of samples other than 4.
    options.wishes |= Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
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
    framer: Option<Framer>,
    curtain: Curtain,
    /// That of the latest frame.
    progress: Option<Progress>,
}

impl Renderer {
    /// A renderer whose pictures are seen only through [`Frame::wants_capture`].
    pub fn offscreen(gpu: &RenderDevice) -> Self {
        Self {
            gpu: gpu.clone(),
            painter: Painter::new(gpu),
            display: None,
            offscreen: None,
            framer: None,
            curtain: Curtain::new(),
            progress: None,
        }
    }

    /// A renderer that presents to `window`, following each frame's size, framing and `settings.vsync`.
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
        self.progress = frame.progress.take();
        self.draw_photos(&mut frame.photos)?;
        self.load(frame)?;
        self.curtain.raise();
        if self.display.is_none() || frame.wants_capture {
            frame.report = self.draw_offscreen(frame)?;
        }
        let Some(display) = &mut self.display else { return Ok(()) };
        display.resize(window_size(frame));
        display.set_vsync(frame.settings.vsync);
        // Not every window can be read, so a captured frame is drawn twice.
        let Some(next) = display.acquire()? else { return Ok(()) };
        let report = match frame.framing {
            Some(framing) => {
                let framer = Framer::reuse(&mut self.framer, &self.gpu, frame.size, next.target.format)?;
                let report = self.painter.paint(frame, &framer.picture.target)?;
                framer.show(&self.gpu, &next.target, framing.area);
                report
            }
            None => {
                self.framer = None;
                self.painter.paint(frame, &next.target)?
            }
        };
        frame.report = Report { capture: frame.report.capture.take(), ..report };
        display.present(next);
        Ok(())
    }

    /// Loads a new level, or what a new setting needs, on another thread, so that this one can show how far that has come.
    fn load(&mut self, frame: &Frame) -> Result<(), Error> {
        let Self { gpu, painter, display: Some(display), curtain, .. } = self else { return Ok(()) };
        if !painter.must_load(frame, display.format()) {
            return Ok(());
        }
        display.resize(window_size(frame));
        let (format, (begin, steps)) = (display.format(), mpsc::channel());
        std::thread::scope(|scope| {
            let loader = scope.spawn(move || painter.load(frame, format, |step| _ = begin.send(step)));
            let mut step = LoadStep::Upload;
            loop {
                match steps.recv_timeout(IDLE_PERIOD) {
                    Ok(next) => step = next,
                    Err(RecvTimeoutError::Timeout) => curtain.show(gpu, display, step)?,
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            loader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// They may be of the level before the frame's, which is then still loaded.
    fn draw_photos(&mut self, photos: &mut [Photo]) -> Result<(), Error> {
        for Photo { frame, .. } in photos {
            match self.draw_offscreen(frame) {
                // A large one can take more memory than there is, which must not end the game.
                Err(Error::Size { .. } | Error::Device(_)) => self.painter.submission = None,
                report => frame.report = report?,
            }
            self.offscreen = None;
        }
        Ok(())
    }

    fn draw_offscreen(&mut self, frame: &Frame) -> Result<Report, Error> {
        let format = self.display.as_ref().map_or(Offscreen::FORMAT, Display::format);
        let offscreen = Offscreen::reuse(&mut self.offscreen, &self.gpu, frame.size, format)?;
        let previous = self.painter.submission.take();
        let mut report = self.painter.paint(frame, &offscreen.target)?;
        // With no swap chain to hold it back, work would pile up.
        if previous.is_some() {
            self.gpu.wait_for(previous)?;
        }
        if frame.wants_capture {
            let mut pixels = offscreen.read(&self.gpu)?.pixels;
            pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            report.capture = Some(Capture { size: frame.size, rgba: pixels.into_flattened() });
        }
        Ok(report)
    }
}

fn window_size(frame: &Frame) -> [u32; 2] {
    frame.framing.map_or(frame.size, |framing| framing.window)
}

impl DrawFrame for Renderer {
    type Frame = Frame;

    fn draw(&mut self, frame: &mut Frame) -> Result<(), Error> {
        Self::draw(self, frame)
    }

    fn idle(&mut self) {
        if let (Some(display), Some(step)) =
            (&mut self.display, self.progress.as_ref().and_then(Progress::get))
        {
            // The next frame meets the same fault, and reports it.
            let _ = self.curtain.show(&self.gpu, display, step);
        }
    }
}
