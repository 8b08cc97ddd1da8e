use std::io::{BufRead, Cursor, Seek};
use std::path::Path;

use image::{ImageReader, ImageResult};

const LONGEST_SIDE: u32 = 8192;

/// Rows of RGBA pixels from the top down. Alpha is not premultiplied.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// `width * height` pixels.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// A picture whose pixel at (x, y) is `paint(x, y)`.
    pub fn from_fn(width: u32, height: u32, paint: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| paint(x, y)).collect() }
    }

    /// Reads a PNG, JPEG or TGA file of up to 8192 pixels a side, or says why not.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, String> {
        let read = || Self::read(ImageReader::open(&path)?);
        read().map_err(|error| format!("{}: {error}", path.as_ref().display()))
    }

    /// Decodes the contents of a PNG, JPEG or TGA file of up to 8192 pixels a side, or says why not.
    pub fn decode(file: &[u8]) -> Result<Self, String> {
        // TGA is the one that has no signature.
        Self::read(ImageReader::with_format(Cursor::new(file), image::ImageFormat::Tga))
            .map_err(|error| error.to_string())
    }

    fn read(reader: ImageReader<impl BufRead + Seek>) -> ImageResult<Self> {
        let (mut reader, mut limits) = (reader.with_guessed_format()?, image::Limits::default());
        (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        reader.limits(limits);
        let rgba = reader.decode()?.into_rgba8();
        Ok(Self { width: rgba.width(), height: rgba.height(), pixels: rgba.as_chunks().0.to_vec() })
    }

    /// The pixel at (x, y). Outside the picture it is clear.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let pixel = self.pixels.get(y as usize * self.width as usize + x as usize);
        pixel.filter(|_| x < self.width).copied().unwrap_or_default()
    }

    /// A copy of a rectangle, cut to the picture.
    pub fn region(&self, [left, top]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let (width, height) =
            (width.min(self.width.saturating_sub(left)), height.min(self.height.saturating_sub(top)));
        Self::from_fn(width, height, |x, y| self.pixel(left + x, top + y))
    }

    /// Premultiplied pixels of a square that the picture is stretched to fill, as a texture wants them.
    pub fn premultiplied_square(&self, side: u32) -> Vec<[u8; 4]> {
        let mut image = image::RgbaImage::from_fn(self.width.max(1), self.height.max(1), |x, y| {
            let [r, g, b, a] = self.pixel(x, y);
            let [r, g, b] = [r, g, b].map(|part| ((u32::from(part) * u32::from(a) + 127) / 255) as u8);
            image::Rgba([r, g, b, a])
        });
        if image.dimensions() != (side, side) {
            image = image::imageops::resize(&image, side, side, image::imageops::FilterType::Triangle);
        }
        image.as_chunks().0.to_vec()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.width, self.height)
    }
}
