//! Temblor as a program: the command line, the [`Host`] that joins the engine's crates, and the three ways to run
//! it: in a window, as a dedicated server, and for one picture.

mod command_line;
mod dedicated;
mod error;
mod folders;
mod host;
mod keys;
mod pacing;
mod png;
mod settings_file;
mod shot;
mod terminal;
mod window;

pub use command_line::CommandLine;
pub use error::Error;
pub use host::{Host, Role};

/// Does what the command line asks, and returns when that is over.
pub fn run(line: &CommandLine) -> Result<(), Error> {
    match (&line.tool, line.dedicated) {
        (Some(command_line::Tool::Shot(options)), _) => shot::run(line, options),
        (None, Some(_)) => dedicated::run(line),
        (None, None) => window::run(line),
    }
}
