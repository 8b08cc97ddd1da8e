//! The whole program, on the test kit's small game.

mod bench;
mod capture;
mod check;
#[cfg(target_os = "linux")]
mod confinement;
mod csqc;
mod demos;
#[cfg(target_os = "linux")]
mod display;
mod finding;
mod fx;
mod games;
#[cfg(target_os = "linux")]
mod interrupted;
#[cfg(target_os = "linux")]
mod limits;
mod mapping;
mod network;
mod opening;
mod pads;
mod photos;
mod pitfalls;
mod presets;
mod program;
mod retyped;
#[path = "../rig/mod.rs"]
pub mod rig;
mod saves;
mod settings;
mod shot;
mod shots;
mod stored;
mod video;
mod watching;
#[cfg(target_os = "linux")]
mod window;
