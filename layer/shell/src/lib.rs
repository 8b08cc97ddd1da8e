//! A window and its input events.
//!
//! [`run`] opens a window and calls a [`Handler`] in a loop: [`wait`](Handler::wait), then
//! [`event`](Handler::event) for all input so far, then [`frame`](Handler::frame). The loop never sleeps and
//! does not care whether the window has focus: pacing is the handler's business. It draws nothing itself; give
//! [`Window::handle`] to wgpu or to anything else that takes a `raw-window-handle`.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//! use temblor_shell::{Error, Event, Handler, Key, Settings, Window};
//!
//! struct Game {
//!     over: bool,
//! }
//!
//! impl Handler for Game {
//!     type Exit = ();
//!
//!     fn event(&mut self, event: Event) {
//!         self.over |= matches!(event, Event::Close | Event::Key { key: Key::Escape, .. });
//!     }
//!
//!     fn frame(&mut self, _: &mut Window) -> ControlFlow<()> {
//!         if self.over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
//!     }
//! }
//!
//! temblor_shell::run(&Settings::default(), |_| Ok::<_, Error>(Game { over: false }))?;
//! # Ok::<(), Error>(())
//! ```

#![warn(missing_docs)]

mod event;
mod input;
mod key;
mod run;
mod window;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

pub use event::{Event, MouseButton};
pub use key::Key;
pub use run::{Error, Handler, run};
pub use window::{Icon, Settings, Window, WindowHandle};
