//! Pictures in main memory. Nothing here touches the GPU, so loaders can run on any thread.

/// Rows of RGBA pixels from the top down, with alpha premultiplied.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// `width * height` pixels.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// An image whose pixel at (x, y) is `paint(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut paint: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| paint(x, y)));
        }
        Self { width, height, pixels }
    }

    /// The pixel at (x, y), which must be inside.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y as usize * self.width as usize + x as usize]
    }

    /// The pixels as bytes.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The next mip level: each pixel is the mean of four.
    pub fn halved(&self) -> Self {
        let (right, bottom) = (self.width.saturating_sub(1), self.height.saturating_sub(1));
        Self::from_fn((self.width / 2).max(1), (self.height / 2).max(1), |x, y| {
            let (x0, y0) = (2 * x, 2 * y);
            let (x1, y1) = ((x0 + 1).min(right), (y0 + 1).min(bottom));
            let four = [self.pixel(x0, y0), self.pixel(x1, y0), self.pixel(x0, y1), self.pixel(x1, y1)];
            std::array::from_fn(|c| {
                ((four.iter().map(|pixel| u32::from(pixel[c])).sum::<u32>() + 2) / 4) as u8
            })
        })
    }

    /// This image and all its mip levels down to one pixel.
    pub fn with_mips(self) -> Vec<Self> {
        let has_more = |level: &&Self| level.width.max(level.height) > 1 && !level.pixels.is_empty();
        std::iter::successors(Some(self), |level| Some(level).filter(has_more).map(Self::halved)).collect()
    }

    /// A copy of another size, made of the nearest pixels. This image must not be empty.
    pub fn resized(&self, width: u32, height: u32) -> Self {
        let nearest = |at: u32, new: u32, old: u32| {
            ((2 * u64::from(at) + 1) * u64::from(old) / (2 * u64::from(new))) as u32
        };
        Self::from_fn(width, height, |x, y| {
            self.pixel(nearest(x, width, self.width), nearest(y, height, self.height))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mips_average_down_to_one_pixel() {
        let levels = Image::from_fn(5, 2, |x, _| [(x % 2 * 200) as u8, 10, 0, 255]).with_mips();
        let sizes: Vec<_> = levels.iter().map(|level| (level.width, level.height)).collect();
        assert_eq!(sizes, [(5, 2), (2, 1), (1, 1)]);
        assert_eq!(levels[2].pixels, [[100, 10, 0, 255]]);
    }

    #[test]
    fn resizing_repeats_pixels() {
        let wide = Image::from_fn(2, 1, |x, _| [x as u8; 4]).resized(4, 1);
        assert_eq!(wide.pixels, [[0; 4], [0; 4], [1; 4], [1; 4]]);
    }
}
