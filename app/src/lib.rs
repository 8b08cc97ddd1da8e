//! Temblor as a program: the command line, the [`Host`] that joins the engine's crates, and the ways to run it: in a
//! window, as a dedicated server, for pictures and video, as a benchmark, to check files and to edit effects.

// Those macros panic where the output cannot be written: `terminal` has what to use.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod bench;
mod capture;
mod check;
mod clipboard;
mod command_line;
mod console_reference;
mod dedicated;
mod demo_file;
mod error;
mod fx;
mod history_file;
mod host;
mod info;
mod keys;
mod library;
mod maps;
mod names;
mod pacing;
mod picture_file;
mod settings_file;
mod shot;
mod shots;
mod staging;
mod terminal;
mod tool;
mod window;

pub use command_line::CommandLine;
pub use error::Error;
pub use host::{Cover, Host, Role, Rumble, VideoPlan};
pub use terminal::remark;

/// Does what the command line asks, and returns when that is over.
pub fn run(line: &CommandLine) -> Result<(), Error> {
    use command_line::{Tool, reference};
    match (&line.tool, line.dedicated) {
        (tool, dedicated) if line.asks_whether_it_plays => {
            terminal::print(if tool.is_none() && dedicated.is_none() { "yes\n" } else { "no\n" })
        }
        (Some(Tool::Shot(options)), _) => shot::run(line, options),
        (Some(Tool::Shots(options)), _) => shots::run(line, options),
        (Some(Tool::Capture(options)), _) => capture::run(line, options),
        (Some(Tool::Bench(options)), _) => bench::run(line, options),
        (Some(Tool::Check(options)), _) => check::run(line, options),
        (Some(Tool::Fx(options)), _) => fx::run(options),
        (Some(Tool::Info), _) => info::run(line),
        (Some(Tool::Completions { shell }), _) => terminal::print(&reference::completions(*shell)),
        (Some(Tool::Manual), _) => terminal::print(&reference::manual()),
        (Some(Tool::Reference), _) => terminal::print(&console_reference::page()),
        (None, Some(_)) => dedicated::run(line),
        (None, None) => window::run(line),
    }
}
