//! Programs in real windows, with real input, and the examples as a user runs them.
//!
//! A window needs the main thread of a process of its own, so there is no harness: this binary starts itself
//! again as each program. Words on the command line choose tests by name.

#[path = "../../examples/catch.rs"]
mod catch;
mod chains;
#[path = "../../../compose/examples/composite.rs"]
mod composite;
#[path = "../../examples/composite_window.rs"]
mod composite_window;
#[cfg(target_os = "linux")]
mod desktop;
#[path = "../../examples/first_window.rs"]
mod first_window;
#[path = "../../examples/lighting2d.rs"]
mod lighting2d;
mod lists;
mod offscreen;
mod panel;
#[path = "../../../compose/examples/poster.rs"]
mod poster;
mod reporter;
#[path = "../../examples/sprites.rs"]
mod sprites;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests of programs that are built on the shell use the rest")]
mod xvfb;

use std::process::Command;

type Named = (&'static str, fn());

const PROGRAM_VARIABLE: &str = "TEMBLOR_TEST_PROGRAM";
const PROGRAMS: &[Named] = &[
    ("catch", || catch::main().unwrap()),
    ("composite", || composite::main().unwrap()),
    ("composite_window", || composite_window::main().unwrap()),
    ("first_window", || first_window::main().unwrap()),
    ("lighting2d", || lighting2d::main().unwrap()),
    ("panel", || panel::main().unwrap()),
    ("poster", || poster::main().unwrap()),
    ("sprites", || sprites::main().unwrap()),
    ("reporter", || reporter::main().unwrap()),
];

/// The listed functions with their names.
macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub const TESTS: &[crate::Named] = &[$((stringify!($test), $test)),*];
    };
}
use tests;

/// One of [`PROGRAMS`], with no display.
fn program(name: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(PROGRAM_VARIABLE, name).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn main() {
    if let Ok(wanted) = std::env::var(PROGRAM_VARIABLE) {
        return PROGRAMS.iter().find(|(name, _)| *name == wanted).unwrap().1();
    }
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let tests = offscreen::TESTS.iter().chain(lists::TESTS).chain(chains::TESTS);
    #[cfg(target_os = "linux")]
    let tests = tests.chain(desktop::TESTS);
    for (name, test) in tests {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("test {name}");
            test();
        }
    }
}
