//! `cargo xtask play [ARGS...]`: from a fresh clone to the game.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use crate::step::Step;
use crate::{packages, workspace};

/// Gives the game's own exit status.
pub fn run(arguments: &[OsString]) -> Result<ExitCode, String> {
    let display = has_display();
    packages::install_missing(&packages::to_play(display, packages::has_vulkan_driver()))?;
    let game = Step::program(workspace::build_release()?);
    if display || !would_play(&game, arguments) {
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

/// Only the game knows which words are its tools. With a mistake in them it says nothing here, and is run to explain.
fn would_play(game: &Step, arguments: &[OsString]) -> bool {
    game.clone().arg("--would-play").args(arguments).says("yes")
}
