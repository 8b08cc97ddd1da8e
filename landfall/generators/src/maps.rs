//! Compiles a map. How it is lit (sun, bounce, dirt) is set by the keys of its worldspawn.

use std::path::Path;

use crate::pipeline::{Output, Tool, Workshop};

/// The maps' textures, which the `textures` step makes.
pub const WAD: &str = "maps/landfall.wad";

const ORIGIN: &str = "ericw-tools, https://ericwa.github.io/ericw-tools";

/// Compiles `maps/NAME.map` to a BSP and its coloured light. A leak is an error.
pub fn compile(root: &Path, name: &str) -> Result<Vec<Output>, String> {
    let [map, bsp, lit] = ["map", "bsp", "lit"].map(|extension| format!("{name}.{extension}"));
    let workshop = Workshop::with_copies(root, &[format!("maps/{map}"), WAD.to_owned()])?;
    let run = |name, words: &[&str]| workshop.run("maps", &Tool { name, origin: ORIGIN }, words);
    // A slower search for planes, and larger faces, make a smaller file.
    run("qbsp", &["-nopercent", "-leaktest", "-maxnodesize", "0", "-subdivide", "1008", &map])?;
    run("vis", &[&bsp])?;
    run("light", &["-extra", "-lit", &bsp])?;
    let result = |file| {
        let path = format!("maps/{file}");
        Ok(Output::game(&path, workshop.read(&path)?))
    };
    [bsp, lit].into_iter().map(result).collect()
}
