//! DDS: a header, then an image and its mip levels, in blocks or as plain pixels.

use ddsfile::{DxgiFormat, FourCC, Header, Header10, PixelFormat, PixelFormatFlags};

use super::blocks::{SIDE, mip_sizes};
use super::decode::{Fault, checked_size};
use super::{Bitmap, BlockFormat, Blocks, Image};

pub const MAGIC: &[u8; 4] = b"DDS ";

#[derive(Debug, Clone, Copy)]
enum Coding {
    Blocks(BlockFormat),
    /// The bytes in a pixel, and its bits of red, green, blue and alpha.
    Masks(usize, [u32; 4]),
}

pub struct Dds<'a> {
    pub size: [u32; 2],
    coding: Coding,
    level_count: usize,
    data: &'a [u8],
}

impl<'a> Dds<'a> {
    /// Reads the header. Of a cube or an array, only the first image counts.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut data = &bytes[MAGIC.len()..];
        let header = Header::read(&mut data)?;
        let coding = match header.spf.fourcc {
            Some(FourCC(FourCC::DX10)) => of_dxgi(Header10::read(&mut data)?.dxgi_format),
            Some(FourCC(code)) => of_code(code.to_le_bytes()),
            None => of_masks(&header.spf),
        };
        let coding = coding.map_err(|found| {
            format!("its pixels are {found}, and not BC1, BC2, BC3, BC5, BC7 or plain colour")
        })?;
        let level_count = header.mip_map_count.unwrap_or(1).max(1) as usize;
        Ok(Self { size: checked_size([header.width, header.height])?, coding, level_count, data })
    }

    /// The format that it can stay in.
    pub fn format(&self) -> Option<BlockFormat> {
        match self.coding {
            Coding::Blocks(format) if self.size.iter().all(|side| side % SIDE == 0) => Some(format),
            _ => None,
        }
    }

    pub fn decode(self) -> Result<Bitmap, Fault> {
        let (size, mut data) = (self.size, self.data);
        let length = |size: [u32; 2]| match self.coding {
            Coding::Blocks(format) => format.length(size),
            Coding::Masks(bytes, _) => size[0] as usize * size[1] as usize * bytes,
        };
        let levels: Vec<_> =
            mip_sizes(size).take(self.level_count).map_while(|size| data.split_off(..length(size))).collect();
        let top = *levels.first().ok_or(super::decode::CUT_SHORT)?;
        Ok(match self.coding {
            Coding::Blocks(format) if self.format().is_some() => {
                Bitmap::Blocks(Blocks { format, size, levels: levels.into_iter().map(Vec::from).collect() })
            }
            Coding::Blocks(format) => Bitmap::Rgba(format.decode(top, size)),
            Coding::Masks(bytes, masks) => {
                let pixels: Vec<_> = top.chunks(bytes).map(|pixel| unmask(pixel, masks)).collect();
                Bitmap::Rgba(Image { width: size[0], height: size[1], rgba: pixels.into_flattened() })
            }
        })
    }
}

fn unmask(pixel: &[u8], masks: [u32; 4]) -> [u8; 4] {
    let bits = pixel.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
    std::array::from_fn(|channel| match u64::from(masks[channel]) {
        0 => [0, 0, 0, 255][channel],
        mask => (((u64::from(bits) & mask) * 255 + mask / 2) / mask) as u8,
    })
}

/// Quake works on gamma-encoded values, so a format marked sRGB is read as it stands.
fn of_dxgi(format: DxgiFormat) -> Result<Coding, String> {
    use DxgiFormat::*;
    Ok(match format {
        BC1_Typeless | BC1_UNorm | BC1_UNorm_sRGB => Coding::Blocks(BlockFormat::Bc1),
        BC2_Typeless | BC2_UNorm | BC2_UNorm_sRGB => Coding::Blocks(BlockFormat::Bc2),
        BC3_Typeless | BC3_UNorm | BC3_UNorm_sRGB => Coding::Blocks(BlockFormat::Bc3),
        BC5_Typeless | BC5_UNorm => Coding::Blocks(BlockFormat::Bc5),
        BC7_Typeless | BC7_UNorm | BC7_UNorm_sRGB => Coding::Blocks(BlockFormat::Bc7),
        R8G8B8A8_UNorm | R8G8B8A8_UNorm_sRGB => Coding::Masks(4, [0xff, 0xff00, 0xff_0000, 0xff00_0000]),
        B8G8R8A8_UNorm | B8G8R8A8_UNorm_sRGB => Coding::Masks(4, [0xff_0000, 0xff00, 0xff, 0xff00_0000]),
        B8G8R8X8_UNorm | B8G8R8X8_UNorm_sRGB => Coding::Masks(4, [0xff_0000, 0xff00, 0xff, 0]),
        other => return Err(format!("{other:?}")),
    })
}

fn of_code(code: [u8; 4]) -> Result<Coding, String> {
    Ok(Coding::Blocks(match &code {
        b"DXT1" => BlockFormat::Bc1,
        b"DXT3" => BlockFormat::Bc2,
        b"DXT5" => BlockFormat::Bc3,
        b"ATI2" | b"BC5U" => BlockFormat::Bc5,
        _ => return Err(format!("\"{}\"", code.escape_ascii())),
    }))
}

fn of_masks(format: &PixelFormat) -> Result<Coding, String> {
    let bits =
        format.rgb_bit_count.filter(|bits| matches!(bits, 8 | 16 | 24 | 32)).ok_or("of no known size")?;
    let mut masks = [format.r_bit_mask, format.g_bit_mask, format.b_bit_mask, format.a_bit_mask]
        .map(Option::unwrap_or_default);
    if format.flags.contains(PixelFormatFlags::LUMINANCE) {
        let grey = u32::MAX >> (32 - bits) & !masks[3];
        masks[..3].fill(grey);
    }
    Ok(Coding::Masks(bits as usize / 8, masks))
}
