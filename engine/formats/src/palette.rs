//! The 256 colours that all of Quake's art is drawn in.

use crate::error::Result;
use crate::reader::Reader;

/// The colours of `gfx/palette.lmp`, gamma-encoded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Palette {
    pub colors: [[u8; 3]; 256],
}

impl Palette {
    /// Colours from this index up ignore light.
    pub const FIRST_FULLBRIGHT: u8 = 224;
    /// The index that is clear in fences, sprites and 2D pictures.
    pub const CLEAR: u8 = 255;

    /// Reads 768 bytes of red, green and blue.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let bytes: [u8; 768] = Reader::new(bytes, "256 colours").array()?;
        Ok(Self { colors: std::array::from_fn(|index| std::array::from_fn(|part| bytes[index * 3 + part])) })
    }

    /// The opaque colour at `index`.
    #[inline]
    pub fn rgba(&self, index: u8) -> [u8; 4] {
        let [red, green, blue] = self.colors[usize::from(index)];
        [red, green, blue, 255]
    }

    /// Premultiplied RGBA bytes for `pixels`, with the index `clear` see-through.
    pub fn expand(&self, pixels: &[u8], clear: Option<u8>) -> Vec<u8> {
        pixels
            .iter()
            .flat_map(|&index| if Some(index) == clear { [0; 4] } else { self.rgba(index) })
            .collect()
    }
}
