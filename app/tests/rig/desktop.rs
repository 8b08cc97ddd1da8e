//! The real program, and an X server of its own to play on.

#[path = "../../../layer/shell/tests/window/xvfb.rs"]
mod xvfb;

use std::path::Path;
use std::process::Command;

pub use self::xvfb::{Desktop, Process};

impl Desktop {
    /// Starts `temblor` in a window that fills the screen, and waits until it is taking input.
    pub fn open(&self, command: &mut Command) -> Process {
        let mut program = self.start(command.args("-nosound -width 640 -height 480".split(' ')));
        program.expect("Video: ");
        program
    }

    /// Opens `temblor`'s console, types `line` and closes the console.
    pub fn console(&self, line: &str) {
        self.xdotool("key grave");
        self.run("xdotool", ["type", line]);
        self.xdotool("key Return key grave");
    }
}

/// `temblor` on the game in `base`, with no display and nothing of the user's.
pub fn temblor(base: &Path, home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_temblor"));
    command.arg("-basedir").arg(base).arg("-userdir").arg(home);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", home);
    command
}
