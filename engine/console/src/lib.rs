//! Variables, commands, aliases, key bindings and the command buffer.
//!
//! A crate declares its names with [`variables!`] and [`commands!`]. The [`Console`] runs the commands that are its
//! own and hands every other one to its caller, so it needs no callbacks.

mod args;
mod bindings;
mod buffer;
mod builtins;
mod command;
pub mod common;
mod console;
mod keys;
mod log;
mod setting;
mod variables;
mod visit;

pub use args::{Args, quoted, split_commands};
pub use bindings::Bindings;
pub use command::Command;
pub use console::{Console, Name, NameKind, Queue};
pub use keys::Key;
pub use log::{Line, Log, plain_text, unicode};
pub use setting::Source;
pub use variables::{Remembered, Storage, Variable, Variables};
pub use visit::{Names, Rights};
