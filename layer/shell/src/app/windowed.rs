//! A session in a window.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use temblor_gfx::{Display, DisplayFrame, RenderDevice};

use super::graphics::Graphics;
use super::session::Session;
use crate::{Error, Event, Handler, Window};

const LONGEST_DELTA: f32 = 0.25;
/// How often a hidden window is looked at.
const NAP: Duration = Duration::from_millis(20);

pub(super) struct Windowed<'s, 'a, S> {
    session: &'s mut Session<'a, S>,
    /// `None` only after a failure.
    screen: Option<Screen>,
    last_frame: Instant,
}

struct Screen {
    /// Taken before input is read, as that is where a frame waits for the monitor.
    next: Result<Option<DisplayFrame>, temblor_gfx::Error>,
    display: Display,
    graphics: Graphics,
}

impl<'s, 'a, S> Windowed<'s, 'a, S> {
    pub fn start(session: &'s mut Session<'a, S>, window: &Window) -> Result<Self, Error> {
        session.app.options = session.app.options.clone().with_display(window.handle());
        let graphics = Graphics::new(RenderDevice::open(&session.app.options)?);
        let screen = Screen::new(graphics, window, session.app.vsync)?;
        Ok(Self { session, screen: Some(screen), last_frame: Instant::now() })
    }

    fn draw(&mut self, screen: &mut Screen, window: &mut Window) -> Result<(), Error> {
        let mut next = std::mem::replace(&mut screen.next, Ok(None))?;
        let size = window.size();
        if size != screen.display.size() {
            drop(next);
            screen.display.resize(size);
            next = screen.display.acquire()?;
        }
        let Some(next) = next else { return Ok(screen.graphics.check()?) };
        let delta = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        self.session.draw(&mut screen.graphics, &next.target, Some(window), delta.min(LONGEST_DELTA))?;
        screen.display.present(next);
        Ok(())
    }

    fn step(&mut self, window: &mut Window) -> Result<(), Error> {
        let Some(mut screen) = self.screen.take() else { return Ok(()) };
        if let Err(error) = self.draw(&mut screen, window) {
            // A window takes one swap chain at a time.
            drop(screen.display);
            let graphics = self.session.recover(error, screen.graphics)?;
            screen = Screen::new(graphics, window, self.session.app.vsync)?;
        }
        self.screen = Some(screen);
        Ok(())
    }
}

impl Screen {
    fn new(graphics: Graphics, window: &Window, vsync: bool) -> Result<Self, Error> {
        let display = Display::new(&graphics.gpu, window.handle(), window.size(), vsync)?;
        Ok(Self { next: Ok(None), display, graphics })
    }
}

impl<S> Handler for Windowed<'_, '_, S> {
    type Exit = Result<(), Error>;

    fn wait(&mut self) {
        let Some(screen) = &mut self.screen else { return };
        screen.next = screen.display.acquire();
        if matches!(screen.next, Ok(None)) {
            std::thread::sleep(NAP);
        }
    }

    fn event(&mut self, event: Event) {
        self.session.event(&event);
    }

    fn frame(&mut self, window: &mut Window) -> ControlFlow<Self::Exit> {
        let stepped = if self.session.is_over() { Ok(()) } else { self.step(window) };
        if stepped.is_err() || self.session.is_over() {
            return ControlFlow::Break(stepped);
        }
        ControlFlow::Continue(())
    }
}
