//! Pictures as files.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use temblor_scene::Capture;

use crate::error::{Error, Result};

/// The bytes of a PNG file with no alpha.
pub fn encode(capture: &Capture) -> Result<Vec<u8>> {
    let rgb: Vec<u8> = capture.rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut file = Vec::new();
    PngEncoder::new(&mut file)
        .write_image(&rgb, capture.size[0], capture.size[1], ExtendedColorType::Rgb8)
        .map_err(|error| Error::refused(format!("the picture cannot be made a PNG: {error}")))?;
    Ok(file)
}
