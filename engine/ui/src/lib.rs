//! The status bar, menus and console screen.
//!
//! The [`Ui`] gets all keys first, and passes those meant for the game on to the console's bindings. Once a frame
//! it draws itself on a canvas. It changes the game only through the console, by commands and variables.

#![warn(missing_docs)]

mod art;
mod commands;
mod console_screen;
mod draw;
mod editor;
mod game_hud;
mod graph;
mod host;
mod hud;
mod input;
mod inspector;
mod keyboard;
mod menu;
mod notices;
mod pad;
mod pen;
mod scale;
mod scroll_bar;
mod timeline;
mod ui;
mod variables;
mod wrap;

pub use commands::UiCommand;
pub use host::{Clipboard, GameChoice, Host, LocalGame, LocalGames, SavedGame, SavedLevel};
pub use menu::option_variables;
pub use ui::{Focus, Ui};
pub use variables::VARIABLES;
