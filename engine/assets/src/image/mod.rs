//! True-colour images: their formats, finding them in a game, and making textures of them.

mod blocks;
mod catalog;
mod compress;
mod dds;
mod decode;
mod layer;
mod relief;
mod skybox;

pub use blocks::{BlockFormat, Blocks};
pub(crate) use catalog::Catalog;
pub use catalog::{ArtFiles, ImageFile};
pub use decode::ImageKind;
pub use layer::LayerShape;
pub use relief::ReliefFiles;
pub use skybox::Skybox;

/// RGBA rows from the top, not premultiplied.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Image {
    /// An image whose pixel at (x, y) is `paint(x, y)`.
    pub fn from_fn([width, height]: [u32; 2], mut paint: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| paint(x, y)));
        }
        Self { width, height, rgba: pixels.into_flattened() }
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// All pixels, row by row.
    #[inline]
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// The pixel at (x, y), which must be inside.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels()[y as usize * self.width as usize + x as usize]
    }

    /// The least that shows its alpha truly.
    pub fn alpha(&self) -> Alpha {
        // Compression leaves what was clear or solid a little off.
        let of_pixel = |&[.., alpha]: &[u8; 4]| match alpha {
            0..4 => Alpha::Cutout,
            4..252 => Alpha::Soft,
            252.. => Alpha::Opaque,
        };
        self.pixels().iter().map(of_pixel).max().unwrap_or(Alpha::Opaque)
    }
}

/// What an image's alpha means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// Each pixel is there or not.
    Cutout,
    /// It is each pixel's opacity.
    Soft,
}

/// An image as its file has it. No side is 0 or longer than [`Bitmap::MAX_SIDE`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Bitmap {
    Rgba(Image),
    Blocks(Blocks),
}

impl Bitmap {
    /// Every GPU that wgpu supports can hold it.
    pub const MAX_SIDE: u32 = 8192;

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Rgba(image) => image.size(),
            Self::Blocks(blocks) => blocks.size,
        }
    }

    /// How it is compressed, if it is.
    pub fn format(&self) -> Option<BlockFormat> {
        match self {
            Self::Rgba(_) => None,
            Self::Blocks(blocks) => Some(blocks.format),
        }
    }

    /// Its pixels, at full size.
    pub fn into_rgba(self) -> Image {
        match self {
            Self::Rgba(image) => image,
            Self::Blocks(blocks) => blocks.decode(),
        }
    }

    /// The least that shows its alpha truly. It looks at every pixel.
    pub fn alpha(&self) -> Alpha {
        match self {
            Self::Rgba(image) => image.alpha(),
            Self::Blocks(blocks) => blocks.decode().alpha(),
        }
    }
}

/// An image, and the light that it gives off.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Art {
    pub base: Bitmap,
    /// Added to the base once that is lit.
    pub glow: Option<Bitmap>,
}
