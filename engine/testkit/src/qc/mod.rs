//! Compiles QuakeC with `fteqcc`.

use std::fs;
use std::process::Command;

const DEFS: &str = include_str!("defs.qc");

const ENTRY_POINTS: [&str; 11] = [
    "main",
    "StartFrame",
    "PlayerPreThink",
    "PlayerPostThink",
    "ClientKill",
    "ClientConnect",
    "PutClientInServer",
    "ClientDisconnect",
    "SetNewParms",
    "SetChangeParms",
    "worldspawn",
];

/// Compiles `source` to a version 6 `progs.dat`, unoptimised so that every name is kept.
///
/// The standard globals, fields, builtins and constants are declared first (see `defs.qc`). `worldspawn` and
/// the engine's entry points get an empty body unless `source` defines them. Needs `fteqcc` on the `PATH`,
/// and panics with its messages if it fails.
pub fn compile_qc(source: &str) -> Vec<u8> {
    compile_qc_with_lines(source).0
}

/// As [`compile_qc`], with the `progs.lno` too. In it, `source` is `source.qc`.
pub fn compile_qc_with_lines(source: &str) -> (Vec<u8>, Vec<u8>) {
    let absent = ENTRY_POINTS.into_iter().filter(|name| !defines(source, name));
    let rest: String = absent.map(|name| format!("void() {name} = {{}};\n")).collect();
    let list = "progs.dat\ndefs.qc\nsource.qc\nrest.qc\n";
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in [("progs.src", list), ("defs.qc", DEFS), ("source.qc", source), ("rest.qc", &rest)] {
        fs::write(folder.path().join(name), text).expect("writing to the temporary folder");
    }
    let run = Command::new("fteqcc").arg("-O0").current_dir(&folder).output();
    let output =
        run.unwrap_or_else(|error| panic!("cannot run fteqcc, which `cargo xtask test` installs: {error}"));
    match ["progs.dat", "progs.lno"].map(|name| fs::read(folder.path().join(name))) {
        [Ok(progs), Ok(lines)] if output.status.success() => (progs, lines),
        _ => panic!("fteqcc failed:\n{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat())),
    }
}

/// Whether `source` has `void() name =` or `void name()`.
fn defines(source: &str, name: &str) -> bool {
    let packed: String = source.split_whitespace().collect();
    [format!("void(){name}="), format!("void(){name}{{"), format!("void{name}(")]
        .iter()
        .any(|form| packed.contains(form))
}
