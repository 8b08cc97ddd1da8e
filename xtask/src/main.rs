//! The project's own commands, run as `cargo xtask COMMAND`.

mod assets;
mod packages;
mod plan;
mod step;

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use plan::{DATA_VARIABLE, Inputs, PROGS_VARIABLE, Plan};

const USAGE: &str = "\
Usage: cargo xtask test | assets [STEP...]

`assets` rebuilds the named parts of Landfall, or with no names, those that are stale.

`test` installs missing Debian packages, then runs rustfmt, clippy and all tests.

  TEMBLOR_TEST_DATA    the shared folder: adds the tests on its data, and the yardstick
  TEMBLOR_TEST_PROGS   LibreQuake's progs.dat: adds the tests that play its game code";

fn main() -> ExitCode {
    let words: Vec<_> = env::args_os().skip(1).collect();
    let outcome = match words.iter().map(|word| word.to_str()).collect::<Vec<_>>()[..] {
        [Some("test")] => test(),
        [.., Some("help" | "--help" | "-h")] => {
            println!("{USAGE}");
            Ok(())
        }
        [Some("assets"), ..] => assets::rebuild(&words[1..]),
        _ => Err(USAGE.to_owned()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn test() -> Result<(), String> {
    let this_program =
        env::current_exe().map_err(|error| format!("cannot find the build folder: {error}"))?;
    let inputs = Inputs {
        data: path_from(DATA_VARIABLE)?,
        progs: path_from(PROGS_VARIABLE)?,
        binaries: this_program.with_file_name(""),
        linux: cfg!(target_os = "linux"),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    env::set_current_dir(&root).map_err(|error| format!("cannot enter {}: {error}", root.display()))?;

    packages::install_missing(inputs.data.is_some())?;
    let plan = Plan::new(&inputs);
    let outcome = step::run_all(&plan.steps);
    for note in plan.left_out {
        println!("Left out: {note}");
    }
    outcome
}

/// Made absolute, because each crate's tests run in its own folder.
fn path_from(variable: &str) -> Result<Option<PathBuf>, String> {
    let Some(given) = env::var_os(variable).filter(|value| !value.is_empty()) else { return Ok(None) };
    match path::absolute(&given) {
        Ok(path) if path.exists() => Ok(Some(path)),
        _ => Err(format!("{variable} names {}, which does not exist", given.display())),
    }
}
