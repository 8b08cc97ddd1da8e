//! Why a file could not be had.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use temblor_formats::FormatError;

use crate::assets::lock;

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

/// Messages about damaged files that were passed over. Clones share one list, as the renderer reads files too.
#[derive(Debug, Clone, Default)]
pub(crate) struct Warnings(Arc<Mutex<Vec<String>>>);

impl Warnings {
    pub fn add(&self, warning: String) {
        lock(&self.0).push(warning);
    }

    pub fn ignore(&self, fault: &AssetError) {
        self.add(format!("Ignoring {fault}"));
    }

    /// The value, or else nothing and a warning.
    pub fn or_ignore<T>(&self, result: Result<T>) -> Option<T> {
        result.inspect_err(|fault| self.ignore(fault)).ok()
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0))
    }
}
