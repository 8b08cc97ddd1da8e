//! True-colour images and skyboxes.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, ImageResult, Limits, RgbaImage, imageops};
use rayon::prelude::*;

use crate::SearchPath;
use crate::error::{AssetError, Result};

/// Every GPU that wgpu supports can hold it.
const MAX_SIDE: u32 = 8192;
const EXTENSIONS: [&str; 3] = ["png", "tga", "jpg"];

/// RGBA rows from the top, not premultiplied.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// Six square images of one size, as Quake stores them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skybox {
    /// In the order of [`Skybox::SIDES`].
    pub sides: [Image; 6],
}

impl Skybox {
    /// The endings of the files' names. They lie toward +x, +y, -x, -y, +z and -z.
    pub const SIDES: [&str; 6] = ["rt", "bk", "lf", "ft", "up", "dn"];

    /// Reads `gfx/env/NAMErt` and its fellows. A missing side is black, and smaller ones are scaled up.
    pub(crate) fn load(files: &SearchPath, name: &str) -> Result<Self> {
        let find_side = |side: &&str| find_image(files, &format!("gfx/env/{name}{side}"));
        let mut found: Vec<Option<RgbaImage>> =
            Self::SIDES.par_iter().map(find_side).collect::<Result<_>>()?;
        let size = found.iter().flatten().map(|side| side.width().max(side.height())).max();
        let size = size
            .filter(|&size| size > 0)
            .ok_or_else(|| AssetError::NotFound(format!("gfx/env/{name}rt.tga")))?;
        let sides = std::array::from_fn(|side| {
            let pixels = match found[side].take() {
                Some(side) if side.dimensions() == (size, size) => side,
                Some(side) => imageops::resize(&side, size, size, imageops::Triangle),
                None => RgbaImage::from_pixel(size, size, [0, 0, 0, 255].into()),
            };
            Image { width: size, height: size, rgba: pixels.into_raw() }
        });
        Ok(Self { sides })
    }
}

/// The image called `stem` with any known extension, from the highest game folder that has one.
fn find_image(files: &SearchPath, stem: &str) -> Result<Option<RgbaImage>> {
    let names = EXTENSIONS.iter().rev().map(|extension| format!("{stem}.{extension}"));
    let Some((_, name)) =
        names.filter_map(|name| Some((files.rank_of(&name)?, name))).max_by_key(|(rank, _)| *rank)
    else {
        return Ok(None);
    };
    decode(&files.read(&name)?.bytes).map(Some).map_err(|source| AssetError::Image { name, source })
}

/// Decodes by content, as released files are often misnamed. TGA alone has no signature.
fn decode(bytes: &[u8]) -> ImageResult<RgbaImage> {
    let signed = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), signed.unwrap_or(ImageFormat::Tga));
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}
