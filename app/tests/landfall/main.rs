//! Landfall, played through the whole program.

mod content;
mod coop;
mod effects;
mod enemies;
mod game;
mod hud;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod level_soak;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod player;
mod playthrough;
#[path = "../rig/mod.rs"]
pub mod rig;
mod scenes;
mod slots;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod soak;
