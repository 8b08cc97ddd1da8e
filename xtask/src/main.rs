//! The project's own commands, run as `cargo xtask COMMAND`.

mod assets;
mod bench;
mod dist;
mod fuzz;
mod packages;
mod plan;
mod play;
mod reference;
mod step;
mod workspace;

use std::env;
use std::path::{self, PathBuf};
use std::process::ExitCode;

use plan::{DATA_VARIABLE, Inputs, PROGS_VARIABLE, Plan};
use workspace::about;

const USAGE: &str = "\
Usage: cargo xtask play [ARGS...] | test | fuzz [TARGET...] | bench [ARGS...] | dist [OPTIONS] | assets [STEP...]
                   | reference

`play` installs missing Debian packages, builds the game and starts it with ARGS.
With no display it draws a picture instead.

`test` installs missing Debian packages, then runs rustfmt, clippy and all tests.

  TEMBLOR_TEST_DATA    the shared folder: adds the tests on its data, and the yardstick
  TEMBLOR_TEST_PROGS   LibreQuake's progs.dat: adds the tests that play its game code

`fuzz` searches for files that crash the engine, with the named targets of fuzz/ or with all.

  --minutes N          of processor time for each; the default is 10
  TARGET FILE...       play these findings once, and really draw them

`bench` builds the game and times the built-in demos, passing ARGS to `temblor bench`.

`dist` builds the game and packs it: a zip on Windows, else a tarball, and on Debian a .deb too.

  --binary FILE        pack this program instead of building one
  --out FOLDER         where the packages go; the default is target/dist
  DEBFULLNAME          the name of the .deb's maintainer
  DEBEMAIL             and their address

`assets` rebuilds the named parts of Landfall, or with no names, those that are stale.

`reference` writes docs/reference.md from the help of the game's variables and commands.";

fn main() -> ExitCode {
    let words: Vec<_> = env::args_os().skip(1).collect();
    let done = |()| ExitCode::SUCCESS;
    let outcome = match words.iter().map(|word| word.to_str()).collect::<Vec<_>>()[..] {
        _ if env::var_os(fuzz::WRAPPING).is_some() => fuzz::compile(&words),
        [Some("play"), ..] => play::run(&words[1..]),
        [Some("test")] => test().map(done),
        [Some("reference")] => reference::write().map(done),
        [.., Some("help" | "--help" | "-h")] => {
            println!("{USAGE}");
            Ok(ExitCode::SUCCESS)
        }
        [Some("fuzz"), ..] => fuzz::run(&words[1..]).map(done),
        [Some("bench"), ..] => bench::run(&words[1..]).map(done),
        [Some("dist"), ..] => dist::run(&words[1..]).map(done),
        [Some("assets"), ..] => assets::rebuild(&words[1..]).map(done),
        _ => Err(USAGE.to_owned()),
    };
    outcome.unwrap_or_else(|message| {
        eprintln!("{message}");
        ExitCode::FAILURE
    })
}

fn test() -> Result<(), String> {
    let inputs = Inputs {
        data: path_from(DATA_VARIABLE)?,
        progs: path_from(PROGS_VARIABLE)?,
        binaries: workspace::target()?.join("debug"),
        linux: cfg!(target_os = "linux"),
    };
    env::set_current_dir(workspace::root()).map_err(about(workspace::root()))?;

    packages::install_missing(&packages::to_test(inputs.data.is_some()))?;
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
