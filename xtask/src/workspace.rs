//! Where the sources and the build are.

use std::env::{self, consts::EXE_SUFFIX};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::step::Step;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// Cargo's target folder, wherever it has been moved: this program is built in it.
pub fn target() -> Result<PathBuf, String> {
    let this_program =
        env::current_exe().map_err(|error| format!("cannot find the build folder: {error}"))?;
    Ok(this_program.ancestors().nth(2).ok_or("cannot find the build folder")?.to_owned())
}

pub fn program_name() -> String {
    format!("temblor{EXE_SUFFIX}")
}

/// Cargo with `words`, on this workspace whatever the working folder is.
pub fn cargo(words: &str) -> Step {
    Step::new(&format!("cargo {words} --manifest-path")).arg(root().join("Cargo.toml"))
}

/// Builds the game as players get it, and gives its path.
pub fn build_release() -> Result<PathBuf, String> {
    cargo("build --release").run()?;
    Ok(target()?.join("release").join(program_name()))
}

/// For `map_err`: names the file that an error is about.
pub fn about<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}
