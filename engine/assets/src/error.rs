//! Why a file could not be had.

use std::io;
use std::path::PathBuf;

use temblor_formats::FormatError;

/// Why a file could not be had. Every message names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum AssetError {
    #[error("{0}: not found")]
    NotFound(String),
    #[error("{0}: a name must stay inside the game's folder")]
    UnsafeName(String),
    #[error("{0}: there is no such game folder in {1}")]
    NoGame(String, String),
    #[error("{0}: {1}")]
    Unusable(String, &'static str),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{name}: {source}")]
    Format { name: String, source: FormatError },
    #[error("{name}: {source}")]
    Image { name: String, source: Box<dyn std::error::Error + Send + Sync> },
}

pub(crate) type Result<T> = std::result::Result<T, AssetError>;

impl AssetError {
    /// For `map_err`: puts `path` on an I/O error.
    pub fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.into(), source }
    }

    /// For `map_err`: puts `name` on a parser's error.
    pub fn format(name: &str) -> impl FnOnce(FormatError) -> Self {
        move |source| Self::Format { name: name.to_owned(), source }
    }
}
