//! Why a game or a demo ended.

use temblor_assets::AssetError;

/// Why a game or a demo cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error(transparent)]
    Message(#[from] temblor_net::Error),
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error("the server named no map")]
    NoMap,
    #[error("the server named more than 65535 models or sounds")]
    TooManyNames,
}
