//! What `cargo xtask assets [STEP...]` runs.

use std::env;
use std::process::ExitCode;

use landfall_generators::{pipeline, steps};

fn main() -> ExitCode {
    let names: Vec<_> = env::args_os().skip(1).map(|name| name.to_string_lossy().into_owned()).collect();
    let root = steps::root();
    match pipeline::run(&root, &steps::all(&root), &names) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
