//! `cargo xtask bench [ARGS...]`: figures that anyone can repeat, from the built-in game's demos.

use std::ffi::OsString;

use crate::step::Step;
use crate::{packages, workspace};

/// A walk through the level, and a fight with 400 enemies.
const DEMOS: [&str; 2] = ["demo1", "horde"];

/// `arguments` go to `temblor bench`.
pub fn run(arguments: &[OsString]) -> Result<(), String> {
    let in_window = arguments.iter().any(|word| word == "--window");
    packages::install_missing(&packages::to_play(in_window, packages::has_vulkan_driver()))?;
    let game = Step::program(workspace::build_release()?);
    DEMOS.iter().try_for_each(|demo| {
        game.clone().args(["-basegame", "landfall", "bench", demo]).args(arguments).run()
    })
}
