//! Finding games; the search path, archives and the model cache.
//!
//! Names are paths inside the game, such as `maps/start.bsp`, in any letter case and with either slash.
//! No name reaches outside the folders of the search path.

mod archive;
mod assets;
pub mod discovery;
mod download;
mod error;
mod folder;
mod image;
mod model;
mod mount;
mod progress;
mod search_path;
mod user_folder;

pub use assets::Assets;
pub use download::Downloads;
pub use error::AssetError;
pub use image::{Image, Skybox};
pub use model::Model;
pub use mount::{Contents, Mount};
pub use progress::{LoadStep, Progress};
pub use search_path::{File, GameFolders, Hud, SearchPath};
pub use user_folder::{UserFolder, write_atomically};
