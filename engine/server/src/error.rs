//! Why a game could not start or go on.

use temblor_assets::AssetError;
use temblor_progs::{LoadError, RunError};

/// Why a game could not start or go on. Each message is fit to show to the player.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The map or `progs.dat` is missing or damaged.
    #[error(transparent)]
    Asset(#[from] AssetError),
    /// `progs.dat` is not Quake game code.
    #[error("progs.dat: {0}")]
    Program(#[from] LoadError),
    /// Game code failed. The message ends in a QuakeC stack trace.
    #[error("game code: {0}")]
    GameCode(#[from] RunError),
    /// The map cannot be played.
    #[error("maps/{map}.bsp: {fault}")]
    Map { map: String, fault: String },
    /// The bytes are not a saved game that this game code can use.
    #[error("the saved game cannot be loaded: {0}")]
    BadSave(String),
    /// The game is not in a state that can be saved.
    #[error("cannot save: {0}")]
    CannotSave(&'static str),
    /// Every client slot is taken.
    #[error("the server is full")]
    Full,
}
