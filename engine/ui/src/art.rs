//! The game's 2D pictures, loaded as they are first drawn. An image file in `gfx` takes the place of each.

use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::sync::Arc;

use temblor_assets::{Alpha, AssetError, Assets};
use temblor_canvas::{BitmapFont, Color, Image, UVec2, Vec2, uvec2};
use temblor_console::plain_text;
use temblor_csqc::{Gallery, Picture};
use temblor_formats::{Palette, Picture as Indexed, Wad};

use crate::pen::Typeface;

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

/// The width and height of the classic font's sheet.
const FONT_SIDE: u32 = 128;
/// A mod's HUD may ask for ever new names that have no picture.
const MAX_NAMES: usize = 8192;

pub struct Art {
    pub font: BitmapFont,
    pub typeface: Typeface,
    /// Damaged files that the player has not been told of yet.
    pub faults: Vec<AssetError>,
    /// The game whose `.lmp` pictures stand in for missing ones.
    pub stand_in: Option<Arc<Assets>>,
    /// Whether it was loaded with replacements.
    pub replaces: bool,
    wad: Wad,
    /// The rank of the game folder that `wad` is from. Replacements below it are for another game's pictures.
    wad_rank: usize,
    lumps: HashMap<String, Option<Picture>>,
    files: HashMap<String, Option<Picture>>,
    name: String,
}

impl Art {
    pub fn new(assets: &Assets, stand_in: Option<Arc<Assets>>) -> Self {
        let mut faults = Vec::new();
        let wad = keep_fault(assets.wad("gfx.wad"), &mut faults).unwrap_or_default();
        let wad_rank = assets.files.rank_of("gfx.wad").unwrap_or(0);
        // Unlike all other 2D art, the font is clear where it is black.
        let font = replacement_font(assets, wad_rank).unwrap_or_else(|| {
            keep_fault(wad_picture(&wad, "conchars"), &mut faults)
                .map_or_else(spare_font, |font| to_image(&font, &assets.palette, 0))
        });
        Self {
            font: BitmapFont::new(font, 16, 16),
            typeface: Typeface::default(),
            faults,
            stand_in,
            replaces: assets.replaces(),
            wad,
            wad_rank,
            lumps: HashMap::new(),
            files: HashMap::new(),
            name: String::new(),
        }
    }

    /// The picture `name`: a file if it starts with `gfx/`, otherwise a lump of `gfx.wad`.
    pub fn picture(&mut self, assets: &Assets, name: impl Display) -> Option<Picture> {
        let mut text = std::mem::take(&mut self.name);
        text.clear();
        write!(text, "{name}").ok()?;
        let picture =
            if text.starts_with("gfx/") { self.file(assets, &text) } else { self.lump(assets, &text) };
        self.name = text;
        picture
    }

    fn borrow_picture(&self, stem: &str) -> Option<Picture> {
        let neutral = stem.starts_with("gfx/") && !NEVER_BORROWED.iter().any(|own| stem.starts_with(own));
        let lender = self.stand_in.as_ref().filter(|_| neutral)?;
        Some(classic(&lender.picture(&format!("{stem}.lmp")).ok()?, lender))
    }
}

impl Gallery for Art {
    fn font(&self) -> &BitmapFont {
        &self.font
    }

    fn lump(&mut self, assets: &Assets, name: &str) -> Option<Picture> {
        if let Some(known) = self.lumps.get(name) {
            return known.clone();
        }
        let picture = if name.eq_ignore_ascii_case("conchars") {
            Some(Picture { image: self.font.sheet().clone(), size: Vec2::splat(FONT_SIDE as f32) })
        } else {
            let original = keep_fault(wad_picture(&self.wad, name), &mut self.faults);
            // A name that is no lump is left to `file`, which also knows of `.lmp` files.
            original.map(|original| best_of(&original, &format!("gfx/{name}"), || self.wad_rank, assets))
        };
        remember(&mut self.lumps, name, picture)
    }

    fn file(&mut self, assets: &Assets, stem: &str) -> Option<Picture> {
        if let Some(known) = self.files.get(stem) {
            return known.clone();
        }
        let name = format!("{stem}.lmp");
        let picture = match keep_fault(assets.picture(&name), &mut self.faults) {
            Some(original) => {
                Some(best_of(&original, stem, || assets.files.rank_of(&name).unwrap_or(0), assets))
            }
            None => (assets.image(stem, 0).and_then(|found| true_color(found.into_rgba())))
                .map(|image| Picture { size: image.size().as_vec2(), image: image.smooth() })
                .or_else(|| self.borrow_picture(stem)),
        };
        remember(&mut self.files, stem, picture)
    }
}

fn remember(
    known: &mut HashMap<String, Option<Picture>>,
    name: &str,
    picture: Option<Picture>,
) -> Option<Picture> {
    if known.len() >= MAX_NAMES {
        known.clear();
    }
    known.insert(name.into(), picture.clone());
    picture
}

fn classic(original: &Indexed, assets: &Assets) -> Picture {
    let image = to_image(original, &assets.palette, Palette::CLEAR);
    Picture { size: image.size().as_vec2(), image }
}

/// The image called `stem`, at the size of `original`; or else the original.
fn best_of(original: &Indexed, stem: &str, rank: impl FnOnce() -> usize, assets: &Assets) -> Picture {
    let size = uvec2(original.width, original.height);
    let found = assets.replaces().then(|| assets.image(stem, rank())).flatten();
    match found.and_then(|found| true_color(found.into_rgba())).filter(|_| size.min_element() > 0) {
        Some(image) => Picture { image: smooth_unless(size, image), size: size.as_vec2() },
        None => classic(original, assets),
    }
}

fn replacement_font(assets: &Assets, rank: usize) -> Option<Image> {
    let mut sheet = assets.replaces().then(|| assets.image("gfx/conchars", rank)).flatten()?.into_rgba();
    if sheet.alpha() == Alpha::Opaque {
        for [color @ .., alpha] in sheet.rgba.as_chunks_mut::<4>().0 {
            *alpha = if *color == [0; 3] { 0 } else { *alpha };
        }
    }
    let sheet = true_color(sheet).filter(|sheet| sheet.size().min_element() >= 16)?;
    Some(smooth_unless(UVec2::splat(FONT_SIDE), sheet))
}

fn true_color(image: temblor_assets::Image) -> Option<Image> {
    Image::from_rgba(image.width, image.height, &image.rgba)
}

/// An image that is texel for texel like the original stays as crisp. Any other meets the pixels unevenly.
fn smooth_unless(original: UVec2, image: Image) -> Image {
    if image.size() == original { image } else { image.smooth() }
}

/// `text` without the control characters that the font has pictures for.
pub fn in_font(text: &str) -> Vec<u8> {
    text.replace(|letter: char| letter.is_control() && !letter.is_ascii_whitespace(), "?").into()
}

fn wad_picture(wad: &Wad, name: &str) -> Result<Indexed, AssetError> {
    let picture = wad.picture(name).ok_or_else(|| AssetError::NotFound(name.into()))?;
    picture.map_err(AssetError::format(&format!("{name} in gfx.wad")))
}

fn keep_fault<T>(result: Result<T, AssetError>, faults: &mut Vec<AssetError>) -> Option<T> {
    result.map_err(|fault| faults.extend((!matches!(fault, AssetError::NotFound(_))).then_some(fault))).ok()
}

pub fn to_image(picture: &Indexed, palette: &Palette, clear: u8) -> Image {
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
    Image::from_fn(FONT_SIDE, FONT_SIDE, |x, y| {
        let byte = (y / 8 * 16 + x / 8) as usize;
        let row = font8x8::legacy::BASIC_LEGACY[usize::from(letters[byte])][y as usize % 8];
        match (row >> (x % 8) & 1, byte < 128) {
            (0, _) => Color::TRANSPARENT,
            (_, true) => Color::rgb(220, 220, 220),
            (_, false) => Color::rgb(215, 160, 90),
        }
    })
}
