//! Glyphs as images.

use cosmic_text::fontdb::{ID, Weight};
use cosmic_text::{CacheKey, CacheKeyFlags, LayoutGlyph, SwashCache, SwashContent, SwashImage};
use glam::{Vec2, vec2};

use super::cache::Cache;
use super::fonts::Library;
use crate::{Color, Image};

/// In bytes.
const BUDGET: usize = 16 << 20;

/// A glyph of some font, at no size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Face {
    font: ID,
    glyph: u16,
    weight: Weight,
    flags: CacheKeyFlags,
}

pub(super) struct Glyph {
    pub image: Image,
    /// The image's top left corner, from the glyph's origin.
    pub corner: Vec2,
    /// As an emoji has.
    pub has_colors: bool,
}

pub(super) struct Glyphs {
    cache: Cache<(Face, u32, Option<u8>, Shade), Option<Glyph>>,
    rasteriser: SwashCache,
}

/// The brightness of text and of what is behind it, each from 0 to `Shade::STEPS`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shade {
    text: u8,
    behind: u8,
}

impl Face {
    pub fn of(glyph: &LayoutGlyph) -> Self {
        Self {
            font: glyph.font_id,
            glyph: glyph.glyph_id,
            weight: glyph.font_weight,
            flags: glyph.cache_key_flags,
        }
    }
}

impl Glyphs {
    pub fn new() -> Self {
        Self { cache: Cache::new(BUDGET), rasteriser: SwashCache::new() }
    }

    /// A glyph `size` pixels to the em, or `None` if it is blank. With a `quarter` of a pixel to be moved right by,
    /// it is hinted for the pixel grid. Without, it is smooth, to be turned and scaled.
    pub fn get(
        &mut self,
        library: &mut Library,
        face: Face,
        size: f32,
        quarter: Option<u8>,
        shade: Shade,
    ) -> Option<&Glyph> {
        let make = || {
            let flags =
                if quarter.is_some() { face.flags } else { face.flags | CacheKeyFlags::DISABLE_HINTING };
            let offset = (f32::from(quarter.unwrap_or(0)) / 4.0, 0.0);
            let (key, ..) = CacheKey::new(face.font, face.glyph, size, offset, face.weight, flags);
            let raster = self.rasteriser.get_image_uncached(&mut library.system, key);
            let glyph = raster.and_then(|raster| Glyph::new(&raster, quarter.is_none(), shade));
            let cost = size_of::<Glyph>() + glyph.as_ref().map_or(0, |glyph| glyph.image.bytes().len());
            (glyph, cost)
        };
        self.cache.get((face, size.to_bits(), quarter, shade), make).as_ref()
    }
}

impl Glyph {
    fn new(raster: &SwashImage, is_smooth: bool, shade: Shade) -> Option<Self> {
        let (place, has_colors) = (raster.placement, raster.content != SwashContent::Mask);
        if raster.data.iter().all(|&byte| byte == 0) {
            return None;
        }
        // A clear border gives a filter something to fade to.
        let border = 2 * u32::from(is_smooth);
        let texel = |x: u32, y: u32| {
            let index =
                y.checked_sub(border)? * place.width + x.checked_sub(border).filter(|&x| x < place.width)?;
            Some(match has_colors {
                true => Color::from_straight(*raster.data.as_chunks().0.get(index as usize)?),
                false => Color([shade.opacity(*raster.data.get(index as usize)?); 4]),
            })
        };
        let [width, height] = [place.width, place.height].map(|side| side + 2 * border);
        let image = Image::from_fn(width, height, |x, y| texel(x, y).unwrap_or_default());
        let corner = vec2(place.left as f32, -place.top as f32) - border as f32;
        Some(Self { image: if is_smooth { image.smooth() } else { image }, corner, has_colors })
    }
}

impl Shade {
    const STEPS: u8 = 7;
    const GAMMA: f32 = 2.2;
    /// How much strokes are thickened on white, where exact light makes them look thinner than on black.
    const BOOST: f32 = 1.0;

    pub fn new(text: Color, behind: Option<Color>) -> Self {
        let step = |color: Color| {
            let [red, green, blue, _] =
                color.to_straight().map(|channel| (f32::from(channel) / 255.0).powi(2));
            ((0.2126 * red + 0.7152 * green + 0.0722 * blue).sqrt() * f32::from(Self::STEPS)).round() as u8
        };
        Self { text: step(text), behind: behind.map_or(Self::STEPS - step(text), step) }
    }

    /// The opacity at which blending stored values gives the light of a pixel that is covered by `coverage`.
    fn opacity(self, coverage: u8) -> u8 {
        if self.text == self.behind || matches!(coverage, 0 | 255) {
            return coverage;
        }
        let [text, behind] = [self.text, self.behind].map(|step| f32::from(step) / f32::from(Self::STEPS));
        let (text_light, behind_light) = (text.powf(Self::GAMMA), behind.powf(Self::GAMMA));
        let covered = f32::from(coverage) / 255.0;
        let covered =
            covered + covered * (1.0 - covered) * Self::BOOST * (behind_light - text_light).max(0.0);
        let stored = (behind_light + (text_light - behind_light) * covered).powf(Self::GAMMA.recip());
        ((stored - behind) / (text - behind) * 255.0).round() as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_covered_by_white_on_black_gives_half_the_light() {
        assert_eq!(
            [0, 128, 255].map(|coverage| Shade::new(Color::WHITE, None).opacity(coverage)),
            [0, 186, 255]
        );
        assert!(Shade::new(Color::BLACK, None).opacity(128) < 128);
        assert_eq!(Shade::new(Color::WHITE, Some(Color::WHITE)).opacity(128), 128);
    }
}
