#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod app;
#[cfg(feature = "clipboard")]
mod clipboard;
mod error;
mod event;
mod fullscreen;
#[cfg(feature = "gamepad")]
mod gamepad;
mod input;
mod key;
mod monitor;
mod run;
#[cfg(feature = "egui")]
mod ui;
mod window;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

pub use app::{App, Controls, Frame, Outcome, Output, reopen_device};
#[cfg(feature = "clipboard")]
pub use clipboard::Clipboard;
pub use error::Error;
pub use event::{Event, MouseButton};
#[cfg(feature = "gamepad")]
pub use gamepad::{Gamepads, PadAxis, PadButton, PadEvent};
pub use key::Key;
pub use monitor::{Monitor, VideoMode, monitors};
pub use run::{Handler, run};
pub use window::{Icon, Settings, Window, WindowHandle};
#[cfg(feature = "egui")]
pub use {egui, ui::Egui};
pub use {temblor_canvas as canvas, temblor_compose as compose, temblor_gfx as gfx};
