//! Paletted pictures to the texels that `shaders/texels.wgsl` reads.
//!
//! Alpha is how much a texel takes of the light: 0 for a fullbright. That saves a second texture read. A picture
//! with holes needs alpha for its coverage, so if it also has fullbrights they go in the layer after it.

use temblor_formats::{Palette, Picture};
use temblor_gfx::{Image, Key};

use crate::variation::{CUTOUT, GLOW};

/// A texel for each palette index.
pub type Lookup = [[u8; 4]; 256];

/// How a picture's indices are to be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coding {
    pub holes: bool,
    pub glows: bool,
}

impl Coding {
    pub fn of(picture: &Picture, holes: bool) -> Self {
        let glows = |index: u8| index >= Palette::FIRST_FULLBRIGHT && !(holes && index == Palette::CLEAR);
        // A fold, unlike `any`, is vectorised.
        Self { holes, glows: picture.pixels.iter().fold(false, |found, &index| found | glows(index)) }
    }

    pub fn key(self) -> Key {
        Key::NONE.with(CUTOUT, self.holes).with(GLOW, self.glows)
    }

    pub fn layer_count(self) -> usize {
        if self.holes && self.glows { 2 } else { 1 }
    }

    /// The lookup of each layer.
    pub fn lookups(self, palette: &Palette) -> impl Iterator<Item = Lookup> + use<> {
        let lit_mask = lookup(|index| {
            let [red, green, blue, _] = palette.rgba(index);
            let lit = index < Palette::FIRST_FULLBRIGHT || (self.holes && index == Palette::CLEAR);
            [red, green, blue, if lit { 255 } else { 0 }]
        });
        let coverage = self.holes.then(|| with_hole(palette, Palette::CLEAR));
        coverage.into_iter().chain([lit_mask]).take(self.layer_count())
    }
}

pub fn lookup(texel: impl Fn(u8) -> [u8; 4]) -> Lookup {
    std::array::from_fn(|index| texel(index as u8))
}

/// The palette with one index clear, premultiplied.
pub fn with_hole(palette: &Palette, hole: u8) -> Lookup {
    lookup(|index| if index == hole { [0; 4] } else { palette.rgba(index) })
}

pub fn expand(picture: &Picture, lookup: &Lookup) -> Image {
    let pixels = picture.pixels.iter().map(|&index| lookup[usize::from(index)]).collect();
    Image { width: picture.width, height: picture.height, pixels }
}
