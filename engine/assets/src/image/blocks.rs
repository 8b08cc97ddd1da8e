//! Images in the block-compressed formats that GPUs read directly: 4 by 4 pixels in 8 or 16 bytes.

use super::Image;

/// The side of a block in pixels.
pub(super) const SIDE: u32 = 4;

/// How blocks are coded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BlockFormat {
    /// DXT1: colour, with holes.
    Bc1,
    /// DXT3: colour, and 4 bits of alpha.
    Bc2,
    /// DXT5: colour, and smooth alpha.
    Bc3,
    /// Red and green.
    Bc5,
    /// Finer colour and alpha.
    Bc7,
}

impl BlockFormat {
    /// The bytes in one block.
    pub fn block_length(self) -> usize {
        if self == Self::Bc1 { 8 } else { 16 }
    }

    /// The bytes in an image of this size.
    pub fn length(self, [width, height]: [u32; 2]) -> usize {
        width.div_ceil(SIDE) as usize * height.div_ceil(SIDE) as usize * self.block_length()
    }

    /// The pixels of an image of this size.
    pub fn decode(self, blocks: &[u8], [width, height]: [u32; 2]) -> Image {
        let (row_length, side) = (width as usize * 4, SIDE as usize);
        let mut rgba = vec![0; row_length * height as usize];
        for (rows, blocks) in rgba.chunks_mut(row_length * side).zip(blocks.chunks(self.length([width, 1]))) {
            for (left, block) in (0..).step_by(side * 4).zip(blocks.chunks(self.block_length())) {
                let pixels = self.decode_block(block);
                let length = (row_length - left).min(side * 4);
                for (row, own) in rows.chunks_mut(row_length).zip(pixels.as_flattened().chunks(side * 4)) {
                    row[left..left + length].copy_from_slice(&own[..length]);
                }
            }
        }
        Image { width, height, rgba }
    }

    fn decode_block(self, block: &[u8]) -> [[u8; 4]; 16] {
        let decode = match self {
            Self::Bc1 => bcdec_rs::bc1,
            Self::Bc2 => bcdec_rs::bc2,
            Self::Bc3 => bcdec_rs::bc3,
            Self::Bc7 => bcdec_rs::bc7,
            Self::Bc5 => {
                let mut pairs = [[0; 2]; 16];
                bcdec_rs::bc5(block, pairs.as_flattened_mut(), 2 * SIDE as usize, false);
                return pairs.map(|[red, green]| [red, green, 0, 255]);
            }
        };
        let mut pixels = [[0; 4]; 16];
        decode(block, pixels.as_flattened_mut(), 4 * SIDE as usize);
        pixels
    }
}

/// A compressed image. Its sides are whole blocks, as GPUs need.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Blocks {
    pub format: BlockFormat,
    pub size: [u32; 2],
    /// The image, then as many of its mip levels as the file has.
    pub levels: Vec<Vec<u8>>,
}

impl Blocks {
    /// Its pixels, at full size.
    pub fn decode(&self) -> Image {
        self.format.decode(&self.levels[0], self.size)
    }
}

/// The sizes of an image and of its mip levels, down to one pixel.
pub(super) fn mip_sizes(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..=size[0].max(size[1]).ilog2()).map(move |level| size.map(|side| (side >> level).max(1)))
}
