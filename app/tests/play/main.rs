//! The whole program, on the test kit's small game.

mod bench;
mod capture;
mod check;
mod csqc;
mod demos;
#[cfg(target_os = "linux")]
mod display;
mod finding;
mod fx;
mod games;
mod mapping;
mod network;
mod opening;
mod pads;
mod photos;
mod presets;
mod program;
#[path = "../rig/mod.rs"]
pub mod rig;
mod saves;
mod settings;
mod shot;
mod shots;
mod video;
mod watching;
#[cfg(target_os = "linux")]
mod window;
