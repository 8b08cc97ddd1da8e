//! Quake's effects by name, as descriptions for `temblor-particles`.
//!
//! A name is sought in the game's `effects/NAME.toml`, in its `effectinfo.txt`, and last among those that are built in,
//! which are the files in this crate's `files` folder. A [`Library`] holds them all, and reads again what is saved.

mod built_in;
mod copying;
pub mod effectinfo;
mod library;
mod reading;

pub use copying::copy;
pub use library::{FOLDER, Found, Library};
pub use reading::Reading;
