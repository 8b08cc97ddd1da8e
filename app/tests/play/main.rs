//! The whole program, on the test kit's small game.

mod bench;
mod check;
mod csqc;
mod demos;
mod finding;
mod games;
mod mapping;
mod opening;
mod program;
#[path = "../rig/mod.rs"]
pub mod rig;
mod settings;
mod shot;
#[cfg(target_os = "linux")]
mod window;
