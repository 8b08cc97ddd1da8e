//! Quake's file formats: bytes to checked data, with no I/O.
//!
//! Every index in the data that a parser returns is in range, so users may index without checking.

pub mod bsp;
mod crc;
pub mod entities;
mod error;
pub mod lamps;
pub mod mdl;
pub mod mesh;
mod normals;
pub mod pak;
mod palette;
mod picture;
mod reader;
pub mod sprite;
pub mod text;
mod wad;

pub use bsp::Bsp;
pub use crc::crc16;
pub use error::{FormatError, refuse_other_archives};
pub use mdl::Mdl;
pub use mesh::MeshModel;
pub use normals::VERTEX_NORMALS;
pub use palette::Palette;
pub use picture::Picture;
pub use sprite::Sprite;
pub use wad::Wad;
