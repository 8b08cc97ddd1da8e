//! The real program, and an X server of its own to play on.

use std::path::Path;
use std::process::Command;

#[allow(unused_imports, reason = "not every test binary opens a window")]
pub use temblor_testkit::desktop::{Desktop, Process};

/// `temblor` on the game in `base`, with no display and nothing of the user's.
pub fn temblor(base: &Path, home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_temblor"));
    command.arg("-basedir").arg(base).arg("-userdir").arg(home);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", home);
    command
}
