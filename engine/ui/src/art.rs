//! The game's 2D pictures, loaded as they are first drawn.

use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::sync::Arc;

use temblor_assets::{AssetError, Assets};
use temblor_canvas::{BitmapFont, Color, Image};
use temblor_console::plain_text;
use temblor_formats::{Palette, Picture, Wad};

/// Glyphs of Quake's font that are not letters.
pub mod glyph {
    pub const TEXT_CURSOR: u8 = 11;
    pub const ARROW: u8 = 13;
    pub const BRACKETS: [u8; 2] = [16, 17];
    pub const GOLD_ZERO: u8 = 18;
    /// The left end, the middle and the right end.
    pub const SLIDER: [u8; 3] = [128, 129, 130];
    pub const SLIDER_KNOB: u8 = 131;
    /// Added to a letter, it gives the other colour.
    pub const TINT: u8 = 128;
}

/// The starts of the names of pictures that are about one game, so that another's would mislead.
const NEVER_BORROWED: [&str; 4] = ["gfx/help", "gfx/conback", "gfx/ttl_main", "gfx/qplaque"];

pub struct Art {
    pub font: BitmapFont,
    /// Damaged files that the player has not been told of yet.
    pub faults: Vec<AssetError>,
    /// The game whose `.lmp` pictures stand in for missing ones.
    pub stand_in: Option<Arc<Assets>>,
    wad: Wad,
    pictures: HashMap<String, Option<Image>>,
    name: String,
}

impl Art {
    pub fn new(assets: &Assets, stand_in: Option<Arc<Assets>>) -> Self {
        let mut faults = Vec::new();
        let wad = keep_fault(assets.wad("gfx.wad"), &mut faults).unwrap_or_default();
        // Unlike all other 2D art, the font is clear where it is black.
        let font = keep_fault(wad_picture(&wad, "conchars"), &mut faults)
            .map_or_else(spare_font, |font| to_image(&font, &assets.palette, 0));
        Self {
            font: BitmapFont::new(font, 16, 16),
            faults,
            stand_in,
            wad,
            pictures: HashMap::new(),
            name: String::new(),
        }
    }

    /// The picture `name`: an `.lmp` file if it starts with `gfx/`, otherwise a lump of `gfx.wad`.
    pub fn picture(&mut self, assets: &Assets, name: impl Display) -> Option<Image> {
        self.name.clear();
        write!(self.name, "{name}").ok()?;
        if let Some(known) = self.pictures.get(&self.name) {
            return known.clone();
        }
        let picture = match self.name.starts_with("gfx/") {
            true => assets.picture(&format!("{name}.lmp")),
            false => wad_picture(&self.wad, &self.name),
        };
        let image = keep_fault(picture, &mut self.faults)
            .map(|found| to_image(&found, &assets.palette, Palette::CLEAR))
            .or_else(|| self.borrow_picture());
        self.pictures.insert(self.name.clone(), image.clone());
        image
    }

    fn borrow_picture(&self) -> Option<Image> {
        let neutral =
            self.name.starts_with("gfx/") && !NEVER_BORROWED.iter().any(|own| self.name.starts_with(own));
        let lender = self.stand_in.as_ref().filter(|_| neutral)?;
        Some(to_image(&lender.picture(&format!("{}.lmp", self.name)).ok()?, &lender.palette, Palette::CLEAR))
    }
}

/// `text` in the letters that the font has.
pub fn in_font(text: &str) -> Vec<u8> {
    text.chars()
        .map(|c| if c.is_ascii_graphic() || c.is_ascii_whitespace() { c as u8 } else { b'?' })
        .collect()
}

fn wad_picture(wad: &Wad, name: &str) -> Result<Picture, AssetError> {
    let picture = wad.picture(name).ok_or_else(|| AssetError::NotFound(name.into()))?;
    picture.map_err(AssetError::format(&format!("{name} in gfx.wad")))
}

fn keep_fault<T>(result: Result<T, AssetError>, faults: &mut Vec<AssetError>) -> Option<T> {
    result.map_err(|fault| faults.extend((!matches!(fault, AssetError::NotFound(_))).then_some(fault))).ok()
}

pub fn to_image(picture: &Picture, palette: &Palette, clear: u8) -> Image {
    Image::from_fn(picture.width, picture.height, |x, y| {
        match picture.pixels[(y * picture.width + x) as usize] {
            index if index == clear => Color::TRANSPARENT,
            index => Color(palette.rgba(index)),
        }
    })
}

/// Stands in for a missing `conchars`, so that the player can still read what is wrong.
fn spare_font() -> Image {
    let letters: [u8; 256] = std::array::from_fn(|byte| match byte as u8 {
        glyph::TEXT_CURSOR => b'_',
        glyph::ARROW => b'>',
        glyph::SLIDER_KNOB => b'O',
        byte if glyph::SLIDER.contains(&byte) => b'-',
        byte => plain_text(&[byte]).as_bytes()[0],
    });
    Image::from_fn(128, 128, |x, y| {
        let byte = (y / 8 * 16 + x / 8) as usize;
        let row = font8x8::legacy::BASIC_LEGACY[usize::from(letters[byte])][y as usize % 8];
        match (row >> (x % 8) & 1, byte < 128) {
            (0, _) => Color::TRANSPARENT,
            (_, true) => Color::rgb(220, 220, 220),
            (_, false) => Color::rgb(215, 160, 90),
        }
    })
}
