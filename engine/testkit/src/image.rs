//! Paletted pictures, used for textures, skins, sprites and 2D art.

use crate::bytes::Put;
use crate::palette;

/// Palette indices, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// `width * height` indices.
    pub pixels: Vec<u8>,
}

impl Image {
    /// One colour all over.
    pub fn flat(width: usize, height: usize, colour: u8) -> Self {
        Self::from_fn(width, height, |_, _| colour)
    }

    /// Squares of `square` pixels, with the first colour at the top left.
    pub fn checker(width: usize, height: usize, square: usize, colours: [u8; 2]) -> Self {
        Self::from_fn(width, height, |x, y| colours[(x / square + y / square) % 2])
    }

    /// A left and a right half. In a sky texture the left is the front layer, with holes where it is index 0.
    pub fn halves(width: usize, height: usize, left: u8, right: u8) -> Self {
        Self::from_fn(width, height, |x, _| if x < width / 2 { left } else { right })
    }

    /// The colour that `pixel` gives for each `x` and `y`.
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u8) -> Self {
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        Self { width, height, pixels }
    }

    /// With a black top left pixel. Engines take any other colour there for a skin's backdrop and paint over
    /// all of it that is connected, which turns a flat skin black.
    pub fn without_backdrop(mut self) -> Self {
        self.pixels[0] = palette::BLACK;
        self
    }

    /// As an LMP file, which is also how a WAD holds a picture.
    pub fn lmp(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.i32(self.width);
        out.i32(self.height);
        out.put(&self.pixels);
        out
    }

    /// As a named texture with four mip levels, as a BSP or a WAD holds it.
    pub fn miptex(&self, name: &str) -> Vec<u8> {
        const HEADER: usize = 40;
        let mut out = Vec::new();
        out.name(name, 16);
        out.i32(self.width);
        out.i32(self.height);
        let mut levels = Vec::new();
        for shift in 0..4 {
            out.i32(HEADER + levels.len());
            let pixel = |x: usize, y: usize| self.pixels[(y * self.width + x) << shift];
            levels.extend(Self::from_fn(self.width >> shift, self.height >> shift, pixel).pixels);
        }
        out.put(&levels);
        out
    }
}
