//! Drives the interface by keys, and reads the commands that it queues and the canvas that it draws.

mod browsers;
mod controls;
mod hud;
mod menus;
mod options;
mod replacements;
mod rig;
mod routing;
mod terminal;
mod timeline;
