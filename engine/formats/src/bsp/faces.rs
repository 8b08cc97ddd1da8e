//! Faces, and where their textures and light samples lie.

use std::ops::Range;

use glam::{Vec2, Vec3};

/// How a texture is laid on faces.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TexInfo {
    /// The `s` and `t` axes, each a direction and an offset, in texels.
    pub axes: [[f32; 4]; 2],
    pub texture: u32,
    /// Set on sky and unlit liquids, which have no lightmap.
    pub special: bool,
}

impl TexInfo {
    /// The texel at `point`. The sum is rounded once, as light compilers do; any other way misplaces some lightmaps.
    #[inline]
    pub fn texel_at(&self, point: Vec3) -> Vec2 {
        let point = point.as_dvec3();
        Vec2::from_array(self.axes.map(|axis| {
            let [x, y, z, offset] = axis.map(f64::from);
            (point.x * x + point.y * y + point.z * z + offset) as f32
        }))
    }
}

/// A face's grid of light samples, one for every 16 texels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lightmap {
    /// The texel of the first sample.
    pub texel_min: [i32; 2],
    /// Samples across and down.
    pub size: [u32; 2],
    /// The first sample in [`super::Bsp::lighting`]. One grid follows another for each style.
    pub offset: u32,
    /// Light styles; the first `style_count` are in use.
    pub styles: [u8; 4],
    /// 0 for a face with no samples, which is black unless it is special or the map has no light at all.
    pub style_count: u8,
}

impl Lightmap {
    /// Texels between two samples.
    pub const STEP: i32 = 16;
    /// The most samples along one side of a lit face.
    pub const MAX_SIDE: u32 = 256;
    const NO_STYLE: u8 = 255;

    /// The samples of each style in use, with that style.
    #[inline]
    pub fn layers<'a>(&self, lighting: &'a [[u8; 3]]) -> impl Iterator<Item = (u8, &'a [[u8; 3]])> + use<'a> {
        let (first, area) = (self.offset as usize, self.size[0] as usize * self.size[1] as usize);
        let styles = self.styles.into_iter().take(self.style_count.into());
        styles.enumerate().map(move |(layer, style)| (style, &lighting[first + layer * area..][..area]))
    }

    /// Measures a face, and keeps those of its styles whose samples lie within the `sample_count` that the map has.
    pub(super) fn new(
        tex_info: &TexInfo,
        corners: impl Iterator<Item = Vec3>,
        styles: [u8; 4],
        offset: i32,
        sample_count: usize,
    ) -> Self {
        let (low, high) = (corners.map(|corner| tex_info.texel_at(corner)))
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), texel| (low.min(texel), high.max(texel)));
        // The clamp keeps sums of texel positions from overflowing on a wild face.
        let steps = |texel: Vec2| (texel / Self::STEP as f32).clamp(Vec2::splat(-1e7), Vec2::splat(1e7));
        let (first, last) = (steps(low).floor().as_ivec2(), steps(high).ceil().as_ivec2());
        let size = (last - first + 1).to_array().map(|side| side.max(1) as u32);
        let offset = usize::try_from(offset).unwrap_or(usize::MAX).min(sample_count);
        let named = styles.iter().take_while(|&&style| style != Self::NO_STYLE).count();
        let usable = !tex_info.special && size.iter().all(|&side| side <= Self::MAX_SIDE);
        let stored = if usable { (sample_count - offset) / (size[0] * size[1]) as usize } else { 0 };
        let texel_min = (first * Self::STEP).to_array();
        Self { texel_min, size, offset: offset as u32, styles, style_count: named.min(stored) as u8 }
    }
}

/// A convex polygon. A few have fewer than three corners, and draw nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Face {
    pub plane: u32,
    /// Whether it faces against its plane's normal.
    pub flipped: bool,
    /// Its entries in [`super::Bsp::corners`].
    pub corners: Range<u32>,
    pub tex_info: u32,
    pub lightmap: Lightmap,
}
