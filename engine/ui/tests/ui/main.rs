//! Drives the interface by keys, and reads the commands that it queues and the canvas that it draws.

mod hud;
mod menus;
mod replacements;
mod rig;
mod routing;
mod terminal;
