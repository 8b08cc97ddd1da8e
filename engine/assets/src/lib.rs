//! Finding games; the search path, archives, the model cache and replacement art.
//!
//! Names are paths inside the game, such as `maps/start.bsp`, in any letter case and with either slash.
//! No name reaches outside the folders of the search path.

mod alias;
mod archive;
mod assets;
pub mod discovery;
mod download;
mod draft;
mod error;
mod folder;
mod image;
mod location;
mod map;
mod model;
mod mount;
mod progress;
mod replacements;
mod search_path;
mod subfolders;
mod thumbnail;
mod translations;
mod user_folder;
mod zip_layout;

pub use alias::{AliasModel, Body, Frames, ModelFrame, Playback, SkinImage, SkinPicture, Wardrobe};
pub use archive::Archive;
pub use assets::Assets;
pub use download::{Downloads, Unpacked};
pub use draft::{Draft, write_atomically};
pub use error::AssetError;
pub use folder::safe_name;
pub use image::{
    Alpha, Art, ArtFiles, Bitmap, BlockFormat, Blocks, Image, ImageFile, ImageKind, LayerShape, ReliefFiles,
    Skybox,
};
pub use map::Stamp;
pub use model::Model;
pub use mount::{Contents, Mount, has_bare_maps};
pub use progress::{LoadStep, Progress};
pub use replacements::{Replacements, TextureFiles};
pub use search_path::{File, FileStamp, GameFolders, Hud, SearchPath, is_archive};
pub use thumbnail::Thumbnail;
pub use translations::Translations;
pub use user_folder::UserFolder;
