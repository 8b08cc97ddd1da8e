//! Variables, commands, aliases, key bindings and the command buffer.
//!
//! A crate declares its names with [`variables!`] and [`commands!`]. The [`Console`] runs the commands that are its
//! own and hands every other one to its caller, so it needs no callbacks.
//!
//! Every command has a [`Source`], which decides how long what it sets lasts, and an [`Author`], which decides what it
//! may do. An alias or a key keeps its author, whoever runs it.

mod args;
mod bindings;
mod buffer;
mod command;
pub mod common;
mod console;
mod keys;
mod log;
mod names;
mod own_commands;
mod provenance;
mod rights;
mod setting;
mod text;
mod variables;
mod visit;

pub use args::{Args, quoted, split_commands};
pub use bindings::Bindings;
pub use command::Command;
pub use console::{Console, Queue};
pub use keys::Key;
pub use log::{Line, Log};
pub use names::{Name, NameKind};
pub use provenance::{Author, Provenance, Source};
pub use rights::{Names, Rights};
pub use text::{plain_text, unicode};
pub use variables::{Remembered, Storage, Variable, Variables};
