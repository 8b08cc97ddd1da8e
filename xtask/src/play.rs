//! `cargo xtask play [ARGS...]`: from a fresh clone to the game.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use crate::step::Step;
use crate::{packages, workspace};

/// The game's tools.
const TOOLS: &[&str] =
    &["shot", "shots", "capture", "bench", "check", "info", "completions", "manual", "help"];
/// Its flags that open no window.
const WINDOWLESS_FLAGS: [&str; 6] = ["-dedicated", "-o", "--output", "--help", "-h", "--version"];

/// Gives the game's own exit status.
pub fn run(arguments: &[OsString]) -> Result<ExitCode, String> {
    let display = has_display();
    packages::install_missing(&packages::to_play(display, packages::has_vulkan_driver()))?;
    let game = Step::program(workspace::build_release()?);
    if display || !opens_a_window(arguments) {
        return game.args(arguments).exit_code();
    }
    let landfall = ["-basegame", "landfall"].map(OsString::from);
    let (name, scene) =
        if arguments.is_empty() { ("landfall.png", &landfall[..]) } else { ("shot.png", arguments) };
    let picture = workspace::target()?.join(name);
    let mut shot = game.arg("shot").arg("--output").arg(&picture).args(scene);
    // Mesa's device chooser would look for a display, and print an error on finding none.
    shot.environment.push(("NODEVICE_SELECT", "1".into()));
    // It prints the picture's path, which is said more fully below.
    shot.read()?;
    println!("\nThere is no display to play on, so Temblor drew a picture: {}", picture.display());
    Ok(ExitCode::SUCCESS)
}

/// By the variables that winit goes by.
fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].into_iter().any(is_set)
}

fn opens_a_window(arguments: &[OsString]) -> bool {
    let among = |list: &[&str], word: &OsString| list.iter().any(|known| word.eq_ignore_ascii_case(known));
    !arguments.first().is_some_and(|first| among(TOOLS, first) || first == "-V")
        && !arguments.iter().any(|word| among(&WINDOWLESS_FLAGS, word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tools_and_servers_need_no_display() {
        let opens = |line: &str| opens_a_window(&line.split_whitespace().map(Into::into).collect::<Vec<_>>());
        for line in ["", "+map shot", "-game manual +skill 2", "e1m1.bsp"] {
            assert!(opens(line), "{line}");
        }
        for line in ["--help", "-V", "manual", "-game x -DEDICATED 4", "-basedir q shot -o a.png"] {
            assert!(!opens(line), "{line}");
        }
    }
}
