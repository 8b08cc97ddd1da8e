//! What the interface is told about the rest of the program.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use bstr::{BString, ByteSlice};
use temblor_assets::Assets;
use temblor_client::{Signon, Status};
use temblor_console::Console;
use temblor_scene::Hardware;

/// The program around the interface, lent for one call.
pub struct Host<'a> {
    /// Its `log.time` is the interface's clock.
    pub console: &'a mut Console,
    /// Where the art and the names of maps and demos come from.
    pub assets: &'a Arc<Assets>,
    /// The client's state.
    pub status: &'a Status,
    /// Whether the demo is one of those that play by themselves when the game starts.
    pub in_demo_loop: bool,
    /// The window's size in pixels.
    pub size: [u32; 2],
    /// The monitors, adapters and gamepads on offer.
    pub hardware: &'a Hardware,
    /// For copying and pasting.
    pub clipboard: &'a mut dyn Clipboard,
    /// Lists the saved games, newest first. It is called only when a menu opens or a name is completed.
    pub saves: &'a dyn Fn() -> Vec<SavedGame>,
    /// Lists the games that can be played, each followed by its mods. `games 1` changes to the first of the list.
    pub games: &'a dyn Fn() -> Vec<GameChoice>,
    /// Gives what `slist` has found.
    pub local_games: &'a dyn Fn() -> LocalGames,
}

/// The last search of the local network.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LocalGames {
    /// Whether more may still answer.
    pub is_searching: bool,
    /// In the order that they answered.
    pub found: Vec<LocalGame>,
}

/// A server that has answered it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LocalGame {
    /// What `connect` takes.
    pub address: String,
    /// Its `hostname`.
    pub name: BString,
    /// The map that it is on.
    pub map: String,
    /// How many are there.
    pub players: u8,
    /// How many it has room for.
    pub max_players: u8,
}

/// Where copied text is kept.
pub trait Clipboard {
    /// What it holds, which may be nothing.
    fn text(&mut self) -> String;
    /// Replaces that.
    fn set_text(&mut self, text: &str);
}

/// A game or a mod that can be played.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameChoice {
    /// The game's title, or the mod's name.
    pub name: String,
    /// The folder that it is in, or whatever else tells it from others of its name.
    pub place: String,
    /// Whether it is a mod of the game above it.
    pub is_mod: bool,
    /// Whether it is the one in play.
    pub is_current: bool,
    /// An image file of one of its maps.
    pub picture: Option<PathBuf>,
}

/// A game that can be loaded.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedGame {
    /// What `load` takes: the file's name without `.sav`.
    pub name: String,
    /// When it was saved.
    pub written: SystemTime,
    /// Whether it is an autosave.
    pub is_automatic: bool,
    /// `None` if the file is damaged.
    pub level: Option<SavedLevel>,
}

/// Where and how far a saved game is.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SavedLevel {
    /// The file's second line: the level's title, and then the kills.
    pub comment: BString,
    /// What `map` takes.
    pub map: String,
    /// From 0 to 3.
    pub skill: u8,
    /// The seconds played on it.
    pub time: f64,
}

impl SavedLevel {
    pub(crate) fn title_and_kills(&self) -> (&[u8], Option<&[u8]>) {
        self.comment
            .rsplit_once_str("kills:")
            .map_or((&self.comment, None), |(title, kills)| (title, Some(kills)))
    }
}

impl Host<'_> {
    /// Real time in seconds.
    pub(crate) fn time(&self) -> f64 {
        self.console.log.time
    }

    /// The names of the game's maps. The item boxes, such as `b_bh25`, are maps only in their format.
    pub(crate) fn map_names(&self) -> Vec<String> {
        self.assets.files.list("maps", "bsp").into_iter().filter(|map| !map.starts_with("b_")).collect()
    }

    /// Whether there is a level or a demo, or one is on its way.
    pub(crate) fn connected(&self) -> bool {
        self.status.signon != Signon::Disconnected
    }

    /// Whether the player is in a game of their own, rather than watching one.
    pub(crate) fn playing(&self) -> bool {
        self.connected() && !self.status.demo
    }
}
