//! Paletted pictures, and the LMP format: a width, a height and one byte a pixel.

use crate::Palette;
use crate::error::Result;
use crate::reader::Reader;

/// Palette indices in rows from the top; `pixels` holds exactly `width * height`, and at least one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

impl Picture {
    /// The longest side of any paletted picture. Every GPU that wgpu supports can hold it.
    pub const MAX_SIDE: usize = 8192;

    /// The most in one model or sprite. Each becomes a texture, which takes memory however small it is.
    pub const MAX_IN_MODEL: usize = 4096;

    /// Reads an `.lmp` file, or a picture lump of a WAD.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes, "picture");
        let size = Self::read_size(&mut reader)?;
        Self::read(&mut reader, size)
    }

    pub(crate) fn read_size(reader: &mut Reader<'_>) -> Result<[usize; 2]> {
        Ok([reader.count("the width", 0..=Self::MAX_SIDE)?, reader.count("the height", 0..=Self::MAX_SIDE)?])
    }

    /// A picture of no size, by which a mod hides something, becomes one clear pixel.
    pub(crate) fn read(reader: &mut Reader<'_>, [width, height]: [usize; 2]) -> Result<Self> {
        if width * height == 0 {
            return Ok(Self { width: 1, height: 1, pixels: vec![Palette::CLEAR] });
        }
        Ok(Self { width: width as u32, height: height as u32, pixels: reader.take(width * height)?.to_vec() })
    }
}
