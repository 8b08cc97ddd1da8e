//! The `temblor` program.

mod heap;

use std::process::ExitCode;

use temblor::CommandLine;

fn main() -> ExitCode {
    heap::keep_freed_memory();
    let line = CommandLine::parse(std::env::args_os().skip(1)).unwrap_or_else(|error| error.exit());
    match temblor::run(&line) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            temblor::remark(format_args!("temblor: {error}\n"));
            ExitCode::FAILURE
        }
    }
}
