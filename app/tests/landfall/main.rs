//! Landfall, played through the whole program.

mod content;
mod effects;
mod enemies;
mod game;
mod hud;
mod player;
mod playthrough;
#[path = "../rig/mod.rs"]
pub mod rig;
mod scenes;
mod slots;
