//! Skyboxes.

use rayon::prelude::*;

use super::{Bitmap, Image};
use crate::Assets;
use crate::error::{AssetError, Result};

/// Six images, as Quake stores them. Each fills its side, whatever its size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skybox {
    /// In the order of [`Skybox::SIDES`].
    pub sides: [Bitmap; 6],
}

impl Skybox {
    /// The endings of the files' names. They lie toward +x, +y, -x, -y, +z and -z.
    pub const SIDES: [&str; 6] = ["rt", "bk", "lf", "ft", "up", "dn"];

    /// Reads `gfx/env/NAMErt` and its fellows. A missing side is black.
    pub(crate) fn load(assets: &Assets, name: &str) -> Result<Self> {
        let load = |side: &&str| {
            let file = assets.images.find(&format!("gfx/env/{name}{side}"), 0);
            file.map(|file| Bitmap::decode(&file.name, &file.location.read()?)).transpose()
        };
        let mut found: Vec<_> = Self::SIDES.par_iter().map(load).collect::<Result<_>>()?;
        if found.iter().all(Option::is_none) {
            return Err(AssetError::NotFound(format!("gfx/env/{name}rt.tga")));
        }
        let black = || Bitmap::Rgba(Image::from_fn([1, 1], |_, _| [0, 0, 0, 255]));
        Ok(Self { sides: std::array::from_fn(|side| found[side].take().unwrap_or_else(black)) })
    }
}
