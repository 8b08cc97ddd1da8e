//! The `temblor` program.

use std::process::ExitCode;

use temblor::CommandLine;

fn main() -> ExitCode {
    let line = CommandLine::parse(std::env::args_os().skip(1)).unwrap_or_else(|error| error.exit());
    match temblor::run(&line) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("temblor: {error}");
            ExitCode::FAILURE
        }
    }
}
