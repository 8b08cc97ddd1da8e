//! Records the demos, by having the `landfall-pilot` program play the game.

use std::path::Path;

use crate::pipeline::{Output, Tool, Workshop};

const CARGO: Tool = Tool { name: "cargo", origin: "https://rustup.rs" };

/// All that decides what happens in them, but for the engine.
pub const SOURCES: [&str; 7] = [
    "pilot/src",
    "maps/route.txt",
    "game/default.cfg",
    "game/progs.dat",
    "game/maps/start.bsp",
    "game/maps/horde.bsp",
    "generators/src/demos.rs",
];

/// The attract demo, and one of the horde for benchmarks.
pub fn record(root: &Path) -> Result<Vec<Output>, String> {
    let workshop = Workshop::with_copies(root, &[])?;
    let (manifest, root) = (root.join("pilot/Cargo.toml"), root.to_string_lossy());
    workshop.run("", &CARGO, &["run", "--manifest-path", &manifest.to_string_lossy(), "--", &root, "."])?;
    let result = |name| Ok(Output::game(name, workshop.read(&format!("game/{name}"))?));
    ["demo1.dem", "horde.dem"].into_iter().map(result).collect()
}
