//! Compiles the game code.

use std::path::Path;

use crate::pipeline::{Output, Tool, Workshop, files_under};

const FTEQCC: Tool = Tool { name: "fteqcc", origin: "Debian's fteqcc package, or https://www.fteqcc.org" };

/// Compiles `qc/progs.src`, whose first line must name `../progs.dat`.
pub fn compile(root: &Path) -> Result<Vec<Output>, String> {
    let workshop = Workshop::with_copies(root, &files_under(root, "qc"))?;
    // Debian's fteqcc takes -Werror and does nothing about it.
    let printed = workshop.run("qc", &FTEQCC, &[])?;
    let warnings: Vec<_> = printed.lines().filter(|line| line.contains(": warning")).collect();
    if !warnings.is_empty() {
        return Err(format!("fteqcc warned:\n{}", warnings.join("\n")));
    }
    Ok(vec![Output::game("progs.dat", workshop.read("progs.dat")?)])
}
