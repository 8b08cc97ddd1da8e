//! Image files are told apart by content, as released ones are often misnamed.

use std::io::{self, Cursor};

use image::{ImageFormat, ImageReader};

use super::dds::{self, Dds};
use super::{Bitmap, BlockFormat, Image};
use crate::error::{AssetError, Result};

pub(super) type Fault = Box<dyn std::error::Error + Send + Sync>;

pub(super) const CUT_SHORT: &str = "the file ends in the middle of its pixels";

/// A format of image file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageKind {
    Dds,
    Png,
    Tga,
    Jpeg,
    Pcx,
}

impl ImageKind {
    /// The endings of images' names. Of two in one game folder, the earlier wins.
    pub const EXTENSIONS: [&str; 6] = ["dds", "png", "tga", "jpg", "jpeg", "pcx"];

    /// The kind of file that starts with `bytes`. TGA has no signature, so it is all the rest.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            _ if bytes.starts_with(dds::MAGIC) => Self::Dds,
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [10, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => Self::Pcx,
            _ => Self::Tga,
        }
    }
}

/// What the start of a file says of its image.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Header {
    pub size: [u32; 2],
    pub format: Option<BlockFormat>,
}

impl Header {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        header(bytes).map_err(|source| {
            // Whatever has no signature was taken for a TGA.
            let is_unknown =
                ImageKind::of(bytes) == ImageKind::Tga && !matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]);
            explained(
                name,
                if is_unknown { "it is not a PNG, TGA, JPEG, PCX or DDS image".into() } else { source },
            )
        })
    }
}

impl Bitmap {
    /// Reads an image file of any [`ImageKind`]. `name` is for the error.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        decode(bytes, Header::parse(name, bytes)?.size).map_err(|source| explained(name, source))
    }
}

/// The decoders' own words for a file that is cut short do not say so.
fn explained(name: &str, source: Fault) -> AssetError {
    let cause = match source.downcast_ref() {
        Some(image::ImageError::IoError(cause)) => Some(cause),
        _ => source.downcast_ref::<io::Error>(),
    };
    let is_cut = cause.is_some_and(|cause| cause.kind() == io::ErrorKind::UnexpectedEof);
    AssetError::Image { name: name.to_owned(), source: if is_cut { CUT_SHORT.into() } else { source } }
}

/// The decoder paints what a JPEG lacks grey, and says nothing.
fn has_whole_scans(jpeg: &[u8]) -> bool {
    const SCAN: [u8; 2] = [0xff, 0xda];
    const END: [u8; 2] = [0xff, 0xd9];
    jpeg.windows(2).rfind(|&marker| marker == SCAN || marker == END).is_some_and(|marker| marker == END)
}

fn header(bytes: &[u8]) -> std::result::Result<Header, Fault> {
    let size = match ImageKind::of(bytes) {
        ImageKind::Dds => return Dds::open(bytes).map(|dds| Header { size: dds.size, format: dds.format() }),
        ImageKind::Pcx => <[u16; 2]>::from(pcx::Reader::from_mem(bytes)?.dimensions()).map(u32::from),
        _ => reader(bytes).into_dimensions()?.into(),
    };
    Ok(Header { size: checked_size(size)?, format: None })
}

fn decode(bytes: &[u8], [width, height]: [u32; 2]) -> std::result::Result<Bitmap, Fault> {
    let rgba = match ImageKind::of(bytes) {
        ImageKind::Dds => return Dds::open(bytes)?.decode(),
        ImageKind::Pcx => {
            let mut rgb = image::RgbImage::new(width, height);
            pcx::Reader::from_mem(bytes)?.read_rgb_pixels(&mut rgb)?;
            image::DynamicImage::from(rgb).into_rgba8()
        }
        ImageKind::Jpeg if !has_whole_scans(bytes) => return Err(CUT_SHORT.into()),
        _ => reader(bytes).decode()?.into_rgba8(),
    };
    Ok(Bitmap::Rgba(Image { width, height, rgba: rgba.into_raw() }))
}

fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).unwrap_or(ImageFormat::Tga))
}

pub(super) fn checked_size([width, height]: [u32; 2]) -> std::result::Result<[u32; 2], Fault> {
    const MOST: u32 = Bitmap::MAX_SIDE;
    match (width, height) {
        (1..=MOST, 1..=MOST) => Ok([width, height]),
        _ => Err(format!("it is {width}x{height}, and a side must be from 1 to {MOST}").into()),
    }
}
