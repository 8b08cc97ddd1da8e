//! True-colour images, for replacement art.

use crate::bytes::Put;

/// RGBA pixels, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    /// Pixels across and down.
    pub size: [usize; 2],
    /// One for each place.
    pub pixels: Vec<[u8; 4]>,
}

impl Raster {
    /// One opaque colour all over.
    pub fn flat(size: [usize; 2], [red, green, blue]: [u8; 3]) -> Self {
        Self::from_fn(size, |_, _| [red, green, blue, 255])
    }

    /// The colour that `pixel` gives for each `x` and `y`.
    pub fn from_fn(size @ [width, height]: [usize; 2], pixel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        Self { size, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    /// As an uncompressed TGA file of 32 bits.
    pub fn tga(&self) -> Vec<u8> {
        let mut out = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        out.extend(self.size.iter().flat_map(|&side| (side as u16).to_le_bytes()));
        out.put(&[32, 0x28]);
        out.extend(self.pixels.iter().flat_map(|&[red, green, blue, alpha]| [blue, green, red, alpha]));
        out
    }
}

/// A DDS file whose `data` is an image and its mips, `levels` in all. `format` is a DXGI number: BC1 is 71, BC2 74,
/// BC3 77, BC5 83 and BC7 98.
pub fn dds(format: u32, [width, height]: [u32; 2], levels: u32, data: &[u8]) -> Vec<u8> {
    let mut words = [0; 37];
    words[..8].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x2_1007, height, width, 0, 0, levels]);
    words[19..22].copy_from_slice(&[32, 4, u32::from_le_bytes(*b"DX10")]);
    words[27] = 0x1000;
    words[32..36].copy_from_slice(&[format, 3, 0, 1]);
    words.iter().flat_map(|word| word.to_le_bytes()).chain(data.iter().copied()).collect()
}
