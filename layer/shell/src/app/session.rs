//! A running program, whatever it draws to.

use temblor_canvas::{Canvas, Color, Image, UVec2};
use temblor_compose::Stats;
use temblor_gfx::{Offscreen, RenderDevice, Target, wgpu};

use super::graphics::{Graphics, reopen_device};
use super::{App, Controls, Frame, Outcome};
use crate::error::Cause;
use crate::{Error, Event, Window};

const OFFSCREEN_DELTA: f32 = 1.0 / 60.0;
/// A device that is lost so often with no frame drawn is not going to work.
const MOST_LOSSES_IN_A_ROW: u32 = 5;

type Draw<'a, S> = Box<dyn FnMut(&mut S, &mut Frame<'_>) -> Result<(), Cause> + 'a>;

pub(super) struct Session<'a, S> {
    pub app: App<'a, S>,
    draw: Draw<'a, S>,
    canvas: Canvas,
    controls: Controls,
    time: f64,
    frames: u64,
    stats: Stats,
    losses_in_a_row: u32,
    quit: bool,
    #[cfg(feature = "egui")]
    egui: Option<crate::Egui>,
}

impl<'a, S> Session<'a, S> {
    pub fn new(app: App<'a, S>, draw: Draw<'a, S>) -> Self {
        Self {
            app,
            draw,
            canvas: Canvas::default(),
            controls: Controls::default(),
            time: 0.0,
            frames: 0,
            stats: Stats::default(),
            losses_in_a_row: 0,
            quit: false,
            #[cfg(feature = "egui")]
            egui: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.quit || self.app.frame_limit.is_some_and(|limit| self.frames >= limit)
    }

    pub fn event(&mut self, event: &Event) {
        let App { state, on_event, may_close, .. } = &mut self.app;
        self.controls.note(event);
        on_event.iter_mut().for_each(|handler| handler(state, event));
        self.quit |= *event == Event::Close && may_close(state);
    }

    /// Runs the program's frame and submits it. One that is lost with the device does not count.
    pub fn draw(
        &mut self,
        graphics: &mut Graphics,
        target: &Target,
        window: Option<&mut Window>,
        delta: f32,
    ) -> Result<(), Error> {
        let Graphics { gpu, composer, .. } = graphics;
        let mut encoder = gpu.encoder();
        let [r, g, b, a] = self.app.background.0.map(|channel| f64::from(channel) / 255.0);
        target.begin_pass(&mut encoder, Some(wgpu::Color { r, g, b, a }));
        self.canvas.clear();
        let time = if self.frames == 0 { 0.0 } else { self.time + f64::from(delta) };
        let mut frame = Frame {
            canvas: &mut self.canvas,
            controls: &self.controls,
            size: UVec2::from(target.size).as_vec2(),
            time: time as f32,
            delta,
            number: self.frames,
            window,
            gpu,
            target,
            encoder: &mut encoder,
            composer,
            quit: &mut self.quit,
            #[cfg(feature = "egui")]
            egui: &mut self.egui,
        };
        let drawn = (self.draw)(&mut self.app.state, &mut frame);
        self.controls.end_frame();
        #[cfg(feature = "egui")]
        self.egui
            .iter_mut()
            .for_each(|egui| egui.paint(&mut self.canvas.painter().at_depth(f32::NEG_INFINITY)));
        self.stats = match self.app.smooth_edges {
            true => graphics.render_smoothly(&mut encoder, &self.canvas, target)?,
            false => composer.render(&mut encoder, &self.canvas, &target.view),
        };
        graphics.gpu.submit(encoder);
        drawn.map_err(Error::Program)?;
        graphics.check()?;
        if self.stats.skipped > 0 {
            return Err(
                temblor_gfx::Error::TooLarge("an image on the canvas, or the number of its shapes,").into()
            );
        }
        self.frames += 1;
        self.time = time;
        self.losses_in_a_row = 0;
        Ok(())
    }

    /// Replaces the device if it is lost, which can show as any `error`. Otherwise that is handed back.
    pub fn recover(&mut self, error: Error, graphics: Graphics) -> Result<Graphics, Error> {
        let Err(temblor_gfx::Error::Lost(reason)) = graphics.gpu.wait() else { return Err(error) };
        let App { state, options, on_lost, on_restored, .. } = &mut self.app;
        on_lost.iter_mut().for_each(|handler| handler(state, &reason));
        drop(graphics);
        self.losses_in_a_row += 1;
        if self.losses_in_a_row > MOST_LOSSES_IN_A_ROW {
            return Err(temblor_gfx::Error::Lost(reason).into());
        }
        let gpu = reopen_device(options)?;
        on_restored.iter_mut().for_each(|handler| handler(state, &gpu));
        Ok(Graphics::new(gpu))
    }

    pub fn run_offscreen(mut self) -> Result<Outcome<S>, Error> {
        let mut graphics = Graphics::new(RenderDevice::open(&self.app.options)?);
        loop {
            match self.draw_offscreen(&mut graphics) {
                Ok(picture) => return Ok(self.outcome(Some(picture))),
                Err(error) => graphics = self.recover(error, graphics)?,
            }
        }
    }

    fn draw_offscreen(&mut self, graphics: &mut Graphics) -> Result<Image, Error> {
        let screen = Offscreen::new(&graphics.gpu, self.app.settings.size, Offscreen::FORMAT)?;
        while !self.is_over() {
            self.draw(graphics, &screen.target, None, OFFSCREEN_DELTA)?;
            // With no swap chain to hold it back, work would pile up.
            graphics.gpu.wait()?;
        }
        let picture = screen.read(&graphics.gpu)?;
        Ok(Image::from_fn(picture.width, picture.height, |x, y| Color(picture.pixel(x, y))))
    }

    pub fn outcome(self, picture: Option<Image>) -> Outcome<S> {
        Outcome { state: self.app.state, frames: self.frames, stats: self.stats, picture }
    }
}
