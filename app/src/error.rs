//! Why something that the user asked for did not happen.

use temblor_assets::AssetError;
use temblor_client::ClientError;

/// Every message is fit to show as it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(transparent)]
    Server(#[from] temblor_server::Error),
    #[error(transparent)]
    Client(#[from] ClientError),
    #[error(transparent)]
    Render(#[from] temblor_render::Error),
    #[error(transparent)]
    Window(#[from] temblor_shell::Error),
    #[error("{0}\nGive -basedir the folder that holds Quake's or LibreQuake's id1 folder.")]
    NoGame(AssetError),
    /// A port could not be opened, or a connection has failed.
    #[error("{0}")]
    Network(String),
    #[error("{who}: {what}")]
    Runaway { who: &'static str, what: &'static str },
    /// Any of the others, with the file that it happened in.
    #[error("{0}: {1}")]
    InFile(String, Box<Error>),
    /// The request makes no sense as things stand.
    #[error("{0}")]
    Refused(String),
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }

    /// For `map_err`: puts a file's name on an error.
    pub(crate) fn in_file<E: Into<Self>>(name: &str) -> impl FnOnce(E) -> Self {
        move |error| Self::InFile(name.to_owned(), Box::new(error.into()))
    }
}
