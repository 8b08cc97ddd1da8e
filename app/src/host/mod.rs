//! The host joins console, server, client, interface and sound. It has no window, GPU or clock of its own:
//! whoever runs it gives it input and time, and takes its frames.
//!
//! Read `frame.rs` first. A key comes in through `input.rs`, its command goes out through `routing.rs`, and the picture
//! is described in `drawing.rs`. Each other file is one thing that the host does, with the state that is needed for it.

mod choosing;
mod commands;
pub(crate) mod declarations;
mod demos;
mod drawing;
mod frame;
mod input;
mod mapping;
mod network;
mod pads;
mod photos;
mod quitting;
pub(crate) mod rights;
mod routing;
mod runaway;
mod running_game;
mod saves;
mod scripts;
mod settings;
mod starting;
mod ticker;
pub(crate) mod variables;
pub(crate) mod video;
mod watching;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;
use temblor_assets::{Assets, UserFolder};
use temblor_audio::Audio;
use temblor_client::Client;
use temblor_console::Console;
use temblor_scene::Hardware;
use temblor_server::Server;
use temblor_ui::{Focus, Ui};

use self::demos::Demos;
pub(crate) use self::demos::UNTIMED_FRAMES;
use self::drawing::Drawing;
use self::mapping::Mapping;
use self::network::Networking;
use self::pads::Pads;
pub use self::pads::Rumble;
use self::photos::Photos;
use self::running_game::RunningGame;
use self::saves::Saves;
use self::scripts::Scripts;
use self::settings::StoredSettings;
pub(crate) use self::ticker::TICK;
use self::ticker::Ticker;
use self::video::Video;
pub use self::video::{Cover, VideoPlan};
pub(crate) use self::watching::parse_time;
use crate::clipboard::Clipboard;
use crate::error::{Error, Result};
use crate::library::{Library, Selection, Start};

/// Whom a [`Host`] runs for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A person, whose settings are read and stored.
    Player,
    /// Nobody: there is a server and no client.
    Dedicated,
    /// A tool, whose result must not depend on anyone's settings.
    Tool,
}

/// A running Temblor.
pub struct Host {
    pub console: Console,
    pub client: Client,
    pub ui: Ui,
    /// Silent until it is replaced, or [`Host::open_sound_card`] is called.
    pub audio: Audio,
    /// The size of the picture in pixels.
    pub size: [u32; 2],
    /// Whoever has the window fills this in.
    pub hardware: Hardware,
    pub(crate) clipboard: Clipboard,
    role: Role,
    library: Library,
    selection: Selection,
    assets: Arc<Assets>,
    /// What begins once the game's scripts have run.
    start: Option<Start>,
    /// Whether to say, once that has begun, that it needs a Quake.
    lacks_quake: bool,
    dropped: Option<PathBuf>,
    game: Option<RunningGame>,
    networking: Networking,
    demos: Demos,
    saves: Saves,
    scripts: Scripts,
    settings: StoredSettings,
    drawing: Drawing,
    photos: Photos,
    mapping: Mapping,
    ticker: Ticker,
    video: Video,
    pads: Pads,
    /// The mouse's movement since the last frame.
    mouse: Vec2,
    failure: Option<Error>,
    quitting: bool,
    /// Whether a `quit` has been refused, as the settings could not be stored.
    was_held_back: bool,
}

impl Host {
    /// Plays sound through the default card, or says why not.
    pub fn open_sound_card(&mut self) {
        self.audio = Audio::open(self.assets.clone(), &mut self.console);
    }

    /// The game's files.
    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// The folder that holds everything that Temblor writes.
    pub fn user_folder(&self) -> &UserFolder {
        &self.library.user
    }

    /// The folder in it for the saves and demos of the present game and mod.
    pub fn game_folder(&self) -> UserFolder {
        self.library.for_game(&self.assets)
    }

    /// The game that is running here, if one is.
    pub fn server(&self) -> Option<&Server> {
        self.game.as_ref().map(|game| &game.server)
    }

    /// Whether `quit` has been given, and no picture of a save is on its way to the renderer.
    pub fn wants_to_quit(&self) -> bool {
        self.quitting && !self.photos.are_out
    }

    /// Whether an error has been shown since a map or demo was last started.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// That error.
    pub(crate) fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// That error, once.
    pub fn take_failure(&mut self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Ends the game or demo, and shows why.
    pub fn abandon_game(&mut self, error: Error) {
        self.disconnect();
        self.fail(error);
    }

    /// Ends the game, and writes what is still to be written.
    pub fn shut_down(&mut self) -> Result {
        let recorded = self.finish_recording();
        self.disconnect();
        self.finish_photos();
        self.settle_video();
        self.finish_saves().and(recorded).and(self.store_everything())
    }

    /// Real time in seconds.
    fn now(&self) -> f64 {
        self.console.log.time
    }

    /// Shows `error` until the player has seen it. A tool reports it in its own way.
    fn fail(&mut self, error: Error) {
        if self.role != Role::Tool {
            self.ui.show_error(&mut self.console, &error);
        }
        self.failure = Some(error);
    }

    /// Tells of a fault without taking the player out of a game. A menu would hide a mere line.
    pub(crate) fn tell(&mut self, message: impl Display) {
        match self.ui.focus() {
            Focus::Menu => self.ui.show_error(&mut self.console, message),
            _ => self.console.print_line(message),
        }
    }

    /// Takes away the console, the menu and any error, for something that the player asked to see.
    fn raise_curtain(&mut self) {
        self.failure = None;
        self.ui.return_to_game();
    }
}
