//! Images from and to files.

use std::io::Cursor;
use std::path::{self, Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::error::{LimitError, LimitErrorKind};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader, ImageResult};

use crate::{Color, Image, ImageError};

const MAX_PIXELS: u64 = 8192 * 8192;

impl Image {
    /// Reads a PNG, JPEG or TGA file. One of more pixels than 8192 by 8192 has is refused, from its header.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        let path = path.as_ref();
        let read = || ImageReader::open(path)?.with_guessed_format()?.into_decoder().and_then(premultiplied);
        read().map_err(|error| ImageError::Read { path: whole(path), reason: error.to_string() })
    }

    /// Decodes the contents of a PNG or JPEG file, such as `include_bytes!` gives.
    pub fn decode(file: &[u8]) -> Result<Self, ImageError> {
        let read = || {
            ImageReader::new(Cursor::new(file)).with_guessed_format()?.into_decoder().and_then(premultiplied)
        };
        read().map_err(|error| ImageError::Decode(error.to_string()))
    }

    /// Writes a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ImageError> {
        let failed = |reason: String| ImageError::Write { path: whole(path.as_ref()), reason };
        if self.bytes().is_empty() {
            return Err(failed("it has no pixels".into()));
        }
        let texels = self.bytes().as_chunks().0.iter();
        let straight: Vec<u8> = texels.flat_map(|&texel| Color(texel).to_straight()).collect();
        let mut file = Vec::new();
        PngEncoder::new(&mut file)
            .write_image(&straight, self.size().x, self.size().y, ExtendedColorType::Rgba8)
            .map_err(|error| failed(error.to_string()))?;
        std::fs::write(&path, file).map_err(|error| failed(error.to_string()))
    }
}

fn premultiplied(decoder: impl ImageDecoder) -> ImageResult<Image> {
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(image::ImageError::Limits(LimitError::from_kind(LimitErrorKind::DimensionError)));
    }
    let rgba = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(Image::from_fn(width, height, |x, y| Color::from_straight(rgba.get_pixel(x, y).0)))
}

/// The usual mistake is a path from another folder, which the whole path shows.
fn whole(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.into())
}
