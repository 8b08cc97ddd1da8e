//! A program that paints on the CPU, with tiny-skia and softbuffer, and hands only its blending to the GPU.
//!
//! A lens follows the pointer, and each frame reads back only where it was and is. Escape quits.

use std::error::Error;
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::time::Duration;

use softbuffer::{Context, Surface};
use temblor_shell::compose::{BlendMode, Compositor, LayerId, PixelLayout, RenderDevice};
use temblor_shell::{Event, Handler, Key, Settings, Window, WindowHandle};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Transform};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SIZE: [u32; 2] = [640, 480];
const LENS: u32 = 160;

struct Viewer {
    surface: Surface<WindowHandle, WindowHandle>,
    stack: Compositor,
    lens: LayerId,
    /// The picture so far. softbuffer's own buffers do not keep theirs on every system.
    pixels: Vec<u32>,
    is_over: bool,
}

pub fn main() -> Result {
    let settings = Settings { title: "composite".into(), size: SIZE, ..Settings::default() };
    temblor_shell::run(&settings, Viewer::new).flatten()
}

/// Discs of `radius` in rows, as a CPU toolkit paints them.
fn discs([width, height]: [u32; 2], radius: u32, color: impl Fn(u32, u32) -> Color) -> Result<Pixmap> {
    let mut pixmap = Pixmap::new(width, height).ok_or("there are no pixels")?;
    let centres = |side| (radius..side).step_by(2 * radius as usize);
    for (x, y) in centres(width).flat_map(|x| centres(height).map(move |y| (x, y))) {
        let disc =
            PathBuilder::from_circle(x as f32, y as f32, radius as f32 - 1.0).ok_or("there is no disc")?;
        let paint = Paint { shader: tiny_skia::Shader::SolidColor(color(x, y)), ..Paint::default() };
        pixmap.fill_path(&disc, &paint, FillRule::Winding, Transform::identity(), None);
    }
    Ok(pixmap)
}

impl Viewer {
    fn new(window: &mut Window) -> Result<Self> {
        let gpu = RenderDevice::headless()?;
        let mut stack = Compositor::new(&gpu.device, &gpu.queue, SIZE)?;
        stack.set_background(temblor_shell::canvas::Color::rgb(20, 24, 40));
        let mut add = |pixmap: Pixmap, blend| -> Result<LayerId> {
            let layer =
                stack.add_pixels([pixmap.width(), pixmap.height()], pixmap.data(), PixelLayout::RGBA)?;
            stack[&layer].blend = blend;
            Ok(layer)
        };
        add(
            discs(SIZE, 40, |x, y| Color::from_rgba8((x / 3) as u8, (y / 2) as u8, 160, 255))?,
            BlendMode::Normal,
        )?;
        add(discs(SIZE, 16, |_, _| Color::from_rgba8(255, 240, 200, 150))?, BlendMode::Overlay)?;
        let lens = add(discs([LENS; 2], LENS / 2, |_, _| Color::WHITE)?, BlendMode::Difference)?;
        let surface = Surface::new(&Context::new(window.handle())?, window.handle())?;
        Ok(Self { surface, stack, lens, pixels: Vec::new(), is_over: false })
    }

    fn draw(&mut self, size: [u32; 2]) -> Result {
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        self.surface.resize(width, height)?;
        self.stack.resize(size)?;
        self.pixels.resize(size[0] as usize * size[1] as usize, 0);
        // The GPU works on this frame while the one before is shown.
        self.stack.request(PixelLayout::XRGB32);
        if self.stack.pending() > 1 {
            self.stack.collect(bytemuck::cast_slice_mut(&mut self.pixels))?;
        }
        let mut buffer = self.surface.buffer_mut()?;
        buffer.copy_from_slice(&self.pixels);
        Ok(buffer.present()?)
    }
}

impl Handler for Viewer {
    type Exit = Result;

    fn wait(&mut self) {
        std::thread::sleep(Duration::from_millis(10));
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Cursor(place) => {
                self.stack[&self.lens].position = place.map(|at| at as i32 - LENS as i32 / 2)
            }
            Event::Close | Event::Key { key: Key::Escape, .. } => self.is_over = true,
            _ => {}
        }
    }

    fn frame(&mut self, window: &mut Window) -> ControlFlow<Result> {
        match self.draw(window.size()) {
            Ok(()) if !self.is_over => ControlFlow::Continue(()),
            ended => ControlFlow::Break(ended),
        }
    }
}
