use std::ops::ControlFlow;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::input::Input;
use crate::{Error, Event, Settings, Window};

/// A program that lives in a window, and does its own drawing and pacing. [`App`](crate::App) is a ready-made one.
pub trait Handler {
    /// What [`run`] returns.
    type Exit;

    /// Blocks until the next frame should start: for a render thread, say, or a frame cap.
    /// Input is read after this, so time spent here adds no lag.
    fn wait(&mut self) {}

    /// Takes one event.
    fn event(&mut self, event: Event);

    /// Runs one frame, and says whether to go on.
    fn frame(&mut self, window: &mut Window) -> ControlFlow<Self::Exit>;
}

/// Opens a window, makes a handler for it with `start`, and runs that until it breaks.
///
/// Call it once, on the main thread. The handler is dropped while the display is still connected.
pub fn run<H: Handler, E: From<Error>>(
    settings: &Settings,
    start: impl FnOnce(&mut Window) -> Result<H, E>,
) -> Result<H::Exit, E> {
    let event_loop = event_loop()?;
    event_loop.set_control_flow(winit::event_loop::ControlFlow::Poll);
    let mut driver = Driver { settings, start: Some(start), running: None, outcome: None };
    // Whatever else ends the loop leaves no outcome.
    let _ = event_loop.run_app(&mut driver);
    driver.outcome.unwrap_or_else(|| Err(Error::Disconnected.into()))
}

pub(crate) fn event_loop() -> Result<EventLoop<()>, Error> {
    EventLoop::new().map_err(|error| match error {
        EventLoopError::RecreationAttempt => Error::SecondWindow,
        other => Error::NoDisplay(other.into()),
    })
}

struct Driver<'a, F, H: Handler, E> {
    settings: &'a Settings,
    start: Option<F>,
    running: Option<Running<H>>,
    outcome: Option<Result<H::Exit, E>>,
}

struct Running<H> {
    handler: H,
    window: Window,
    input: Input,
}

impl<F, H: Handler, E> Driver<'_, F, H, E> {
    fn finish(&mut self, event_loop: &ActiveEventLoop, outcome: Result<H::Exit, E>) {
        self.running = None;
        self.outcome = Some(outcome);
        event_loop.exit();
    }
}

impl<F, H, E> ApplicationHandler for Driver<'_, F, H, E>
where
    F: FnOnce(&mut Window) -> Result<H, E>,
    H: Handler,
    E: From<Error>,
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        let started = Window::open(event_loop, self.settings).map_err(E::from).and_then(|mut window| {
            let input = Input::new(window.x11_id().is_some());
            Ok(Running { handler: start(&mut window)?, window, input })
        });
        match started {
            Ok(running) => self.running = Some(running),
            Err(error) => self.finish(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, mut event: WindowEvent) {
        let Some(Running { handler, window, input }) = &mut self.running else { return };
        window.note(&mut event);
        #[cfg(feature = "egui")]
        let is_taken = window.ui_takes(&event);
        #[cfg(not(feature = "egui"))]
        let is_taken = false;
        input.window_event(event, window.has_mouse(), |event| {
            // A release always comes through, or what was pressed before would stay down.
            if !is_taken
                || matches!(event, Event::Key { down: false, .. } | Event::Button { down: false, .. })
            {
                handler.event(event);
            }
        });
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(Running { handler, window, input }) = &mut self.running
            && let Some(event) = input.device_event(event, window.has_mouse())
        {
            handler.event(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(Running { handler, window, .. }) = &mut self.running else { return };
        if let Some(focused) = window.follow_focus() {
            handler.event(Event::Focus(focused));
        }
        let flow = handler.frame(window);
        #[cfg(feature = "egui")]
        window.feed.take_if(|feed| !std::mem::take(&mut feed.is_used));
        match flow {
            ControlFlow::Continue(()) => handler.wait(),
            ControlFlow::Break(exit) => self.finish(event_loop, Ok(exit)),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
