//! Images, in true colour and in the palette.

use std::ops::{Index, IndexMut, Range};

use glam::{Vec3, Vec4};

use crate::palette::{self, CLEAR, FIRST_FULLBRIGHT};

/// The palette indices that light affects.
pub const LIT: Range<u8> = 0..FIRST_FULLBRIGHT;
/// The palette indices that glow in the dark.
pub const FULLBRIGHT: Range<u8> = FIRST_FULLBRIGHT..CLEAR;
/// Every colour of the palette.
pub const ANY: Range<u8> = 0..CLEAR;

/// Rows of pixels, from the top. Index it by `[x, y]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Image<Pixel> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

/// Palette indices.
pub type Indexed = Image<u8>;
/// Red, green, blue and opacity from 0 to 1, as the screen shows them.
pub type TrueColor = Image<Vec4>;

impl<Pixel: Copy> Image<Pixel> {
    /// All of one colour.
    pub fn new(width: usize, height: usize, fill: Pixel) -> Self {
        Self { width, height, pixels: vec![fill; width * height] }
    }

    /// Asks `paint` for the pixel at each x and y.
    pub fn from_fn(width: usize, height: usize, mut paint: impl FnMut(usize, usize) -> Pixel) -> Self {
        Self { width, height, pixels: (0..width * height).map(|at| paint(at % width, at / width)).collect() }
    }

    /// The same size, with each pixel converted.
    pub fn map<Other>(&self, convert: impl FnMut(Pixel) -> Other) -> Image<Other> {
        let pixels = self.pixels.iter().copied().map(convert).collect();
        Image { width: self.width, height: self.height, pixels }
    }
}

impl<Pixel> Index<[usize; 2]> for Image<Pixel> {
    type Output = Pixel;

    fn index(&self, [x, y]: [usize; 2]) -> &Pixel {
        &self.pixels[y * self.width..][..self.width][x]
    }
}

impl<Pixel> IndexMut<[usize; 2]> for Image<Pixel> {
    fn index_mut(&mut self, [x, y]: [usize; 2]) -> &mut Pixel {
        &mut self.pixels[y * self.width..][..self.width][x]
    }
}

impl TrueColor {
    /// The nearest colours among `allowed`. What is less than half opaque becomes [`CLEAR`].
    pub fn quantize(&self, allowed: Range<u8>) -> Indexed {
        let colors = Colors::default();
        self.map(
            |pixel| if pixel.w < 0.5 { CLEAR } else { colors.nearest(pixel.truncate(), allowed.clone()) },
        )
    }
}

impl Indexed {
    /// Half the size. A pixel is clear, or glows, if at least half of those that it stands for do.
    pub fn halved(&self) -> Self {
        let colors = Colors::default();
        Self::from_fn(self.width / 2, self.height / 2, |x, y| {
            let block = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dy]| self[[2 * x + dx, 2 * y + dy]]);
            let solid: Vec<_> = block.into_iter().filter(|&index| index != CLEAR).collect();
            if solid.len() < 2 {
                return CLEAR;
            }
            let glowing = solid.iter().filter(|index| FULLBRIGHT.contains(index)).count();
            let mean = solid.iter().map(|&index| colors.get(index)).sum::<Vec3>() / solid.len() as f32;
            colors.nearest(mean, if 2 * glowing >= solid.len() { FULLBRIGHT } else { LIT })
        })
    }
}

/// Landfall's palette, with channels from 0 to 1.
pub struct Colors([Vec3; 256]);

impl Default for Colors {
    fn default() -> Self {
        Self(palette::COLORS.map(|color| Vec3::from(color.map(f32::from)) / 255.0))
    }
}

impl Colors {
    /// The colour of a palette index.
    pub fn get(&self, index: u8) -> Vec3 {
        self.0[usize::from(index)]
    }

    /// The index among `allowed` that looks most like `color`.
    pub fn nearest(&self, color: Vec3, allowed: Range<u8>) -> u8 {
        const SENSITIVITY: Vec3 = Vec3::new(3.0, 4.0, 2.0);
        let error = |index: u8| (self.get(index) - color).map(|miss| miss * miss).dot(SENSITIVITY);
        allowed.min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(CLEAR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantizing_glows_only_where_allowed_and_keeps_holes() {
        let flame = Colors::default().get(232);
        let image = TrueColor { width: 2, height: 1, pixels: vec![flame.extend(1.0), flame.extend(0.2)] };
        assert_eq!(image.quantize(ANY).pixels, [232, CLEAR]);
        assert!(LIT.contains(&image.quantize(LIT)[[0, 0]]));
    }

    #[test]
    fn halving_keeps_holes_and_glow() {
        let image = Indexed::from_fn(6, 2, |x, _| [CLEAR, CLEAR, 232, 232, 0, CLEAR][x]);
        assert_eq!(image.halved().pixels, [CLEAR, 232, 0]);
    }
}
