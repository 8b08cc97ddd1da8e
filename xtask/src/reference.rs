//! `cargo xtask reference`: writes `docs/reference.md` from the help of the game's variables and commands.

use std::fs;

use crate::workspace::{self, about};

pub fn write() -> Result<(), String> {
    let page = workspace::cargo("run").args(["--", "reference"]).read()?;
    let path = workspace::root().join("docs/reference.md");
    fs::write(&path, page).map_err(about(&path))?;
    println!("Wrote {}", path.display());
    Ok(())
}
