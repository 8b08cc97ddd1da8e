//! A window, a device and a canvas, ready to draw with.

mod controls;
mod frame;
mod graphics;
mod session;
mod windowed;

use temblor_canvas::{Color, Image, Vec2};
use temblor_compose::Stats;
use temblor_gfx::{DeviceOptions, RenderDevice};

pub use self::controls::Controls;
pub use self::frame::Frame;
pub use self::graphics::reopen_device;
use self::session::Session;
use self::windowed::Windowed;
use crate::error::Cause;
use crate::{Error, Event, Key, MouseButton, Settings};

/// Where an [`App`] draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Output {
    /// To a window. With no display, that is an error.
    #[default]
    Window,
    /// To a texture, with no input, and with a clock that moves 1/60 s a frame: for tests and servers.
    Offscreen,
    /// To a window if there is a display, and otherwise offscreen.
    WindowOrOffscreen,
}

/// What is left when an [`App`] has ended.
#[derive(Debug)]
pub struct Outcome<S> {
    /// The program's state.
    pub state: S,
    /// How many frames were drawn.
    pub frames: u64,
    /// What the last frame's canvas cost.
    pub stats: Stats,
    /// The last frame, if it was drawn offscreen.
    pub picture: Option<Image>,
}

type Listeners<'a, S, T> = Vec<Box<dyn FnMut(&mut S, &T) + 'a>>;

/// A program that draws in a window. Register handlers, then [`run`](Self::run) it.
///
/// Every handler is lent the state `S`. Handlers of one kind are called in the order in which they were
/// registered, and all input is handled before the frame that follows it.
///
/// If the graphics device is lost, as in a driver reset, a new one is opened and drawing goes on. Images, shaders
/// and chains need nothing done; make any wgpu resources of your own again in
/// [`on_device_restored`](Self::on_device_restored).
#[must_use = "nothing happens until it is run"]
pub struct App<'a, S = ()> {
    state: S,
    settings: Settings,
    options: DeviceOptions,
    output: Output,
    vsync: bool,
    smooth_edges: bool,
    background: Color,
    frame_limit: Option<u64>,
    on_event: Listeners<'a, S, Event>,
    on_lost: Listeners<'a, S, str>,
    on_restored: Listeners<'a, S, RenderDevice>,
    may_close: Box<dyn FnMut(&mut S) -> bool + 'a>,
}

impl App<'_> {
    /// A program with no state but what its frame function captures.
    pub fn new(title: &str) -> Self {
        Self::with_state(title, ())
    }
}

impl<'a, S> App<'a, S> {
    /// A program whose handlers share `state`.
    pub fn with_state(title: &str, state: S) -> Self {
        Self {
            state,
            settings: Settings { title: title.into(), ..Settings::default() },
            options: DeviceOptions::default(),
            output: Output::default(),
            vsync: true,
            smooth_edges: false,
            background: Color::BLACK,
            frame_limit: None,
            on_event: Vec::new(),
            on_lost: Vec::new(),
            on_restored: Vec::new(),
            may_close: Box::new(|_| true),
        }
    }

    /// Sets the width and height in real pixels. The default is 1280 by 720.
    pub fn size(mut self, size: [u32; 2]) -> Self {
        self.settings.size = size;
        self
    }

    /// Sets all of how the window opens, its title and size included.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Sets what is asked of the graphics device.
    pub fn device_options(self, options: DeviceOptions) -> Self {
        Self { options, ..self }
    }

    /// Sets where frames are drawn. Offscreen, nobody can close the window: set [`frames`](Self::frames), or
    /// call [`Frame::quit`].
    pub fn output(self, output: Output) -> Self {
        Self { output, ..self }
    }

    /// Sets whether frames wait for the monitor, as they do by default.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Sets whether the edges of shapes are smoothed, with four samples a pixel. The canvas is then drawn apart and laid
    /// over the rest, so `Blend::Multiply` darkens only the canvas. What [a chain](Frame::run_chain) draws is not smoothed.
    pub fn smooth_edges(self, smooth_edges: bool) -> Self {
        Self { smooth_edges, ..self }
    }

    /// Sets the colour that each frame starts as. The default is black.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Ends the program after so many frames.
    pub fn frames(self, limit: impl Into<Option<u64>>) -> Self {
        Self { frame_limit: limit.into(), ..self }
    }

    /// Registers a handler for every event.
    pub fn on_event(mut self, handler: impl FnMut(&mut S, &Event) + 'a) -> Self {
        self.on_event.push(Box::new(handler));
        self
    }

    /// Registers a handler for a key going down (`true`, again and again while it is held) or up.
    pub fn on_key(self, mut handler: impl FnMut(&mut S, Key, bool) + 'a) -> Self {
        self.on_event(move |state, event| {
            if let &Event::Key { key, down } = event {
                handler(state, key, down);
            }
        })
    }

    /// Registers a handler for each character typed.
    pub fn on_text(self, mut handler: impl FnMut(&mut S, char) + 'a) -> Self {
        self.on_event(move |state, event| {
            if let &Event::Text(character) = event {
                handler(state, character);
            }
        })
    }

    /// Registers a handler for a mouse button going down (`true`) or up.
    pub fn on_button(self, mut handler: impl FnMut(&mut S, MouseButton, bool) + 'a) -> Self {
        self.on_event(move |state, event| {
            if let &Event::Button { button, down } = event {
                handler(state, button, down);
            }
        })
    }

    /// Registers a handler for the pointer's new place, in pixels from the top left corner.
    pub fn on_cursor(self, mut handler: impl FnMut(&mut S, Vec2) + 'a) -> Self {
        self.on_event(move |state, event| {
            if let &Event::Cursor(place) = event {
                handler(state, place.into());
            }
        })
    }

    /// Registers a handler for notches of the wheel, positive away from the user.
    pub fn on_wheel(self, mut handler: impl FnMut(&mut S, i32) + 'a) -> Self {
        self.on_event(move |state, event| {
            if let &Event::Wheel(notches) = event {
                handler(state, notches);
            }
        })
    }

    /// Registers a handler for the window's new width and height.
    pub fn on_resize(self, mut handler: impl FnMut(&mut S, [u32; 2]) + 'a) -> Self {
        self.on_event(move |state, event| {
            if let &Event::Resize(size) = event {
                handler(state, size);
            }
        })
    }

    /// Sets the handler that says whether the window may close when the user asks. By default it may.
    pub fn on_close(self, may_close: impl FnMut(&mut S) -> bool + 'a) -> Self {
        Self { may_close: Box::new(may_close), ..self }
    }

    /// Registers a handler for the loss of the graphics device, with its reason. Drop what you made on it.
    pub fn on_device_lost(mut self, handler: impl FnMut(&mut S, &str) + 'a) -> Self {
        self.on_lost.push(Box::new(handler));
        self
    }

    /// Registers a handler for the device that replaces a lost one. It is called before the next frame.
    pub fn on_device_restored(mut self, handler: impl FnMut(&mut S, &RenderDevice) + 'a) -> Self {
        self.on_restored.push(Box::new(handler));
        self
    }

    /// Calls `frame` for each picture until the window is closed, [`Frame::quit`] is called or `frame` fails.
    /// While the window is minimised there are no frames.
    ///
    /// A process can open its window only once, and only on the main thread.
    pub fn run(
        self,
        frame: impl FnMut(&mut S, &mut Frame<'_>) -> Result<(), Cause> + 'a,
    ) -> Result<Outcome<S>, Error> {
        let (settings, output) = (self.settings.clone(), self.output);
        let mut session = Session::new(self, Box::new(frame));
        if output != Output::Offscreen {
            match crate::run(&settings, |window| Windowed::start(&mut session, window)).flatten() {
                Err(Error::NoDisplay(_)) if output == Output::WindowOrOffscreen => {}
                ended => return ended.map(|()| session.outcome(None)),
            }
        }
        session.run_offscreen()
    }
}
