//! True-colour images to the textures that `shaders/texels.wgsl` reads under `TRUE_COLOR`.
//!
//! Alpha is not premultiplied, as compressed blocks cannot be. A glow goes in the layer after its image.

use temblor_assets::{Alpha, Art, Bitmap, BlockFormat, LayerShape};
use temblor_gfx::{Key, RenderDevice, TextureShape};
use wgpu::{TextureFormat, TextureView};

use crate::variation::{CUTOUT, GLOW, SOFT, TRUE_COLOR};

/// Uploads an image and its glow with all mip levels, and returns the features that reading them takes.
pub fn upload(gpu: &RenderDevice, art: &Art, alpha: Alpha) -> (TextureView, Key) {
    let (glows, format) = (art.glow.is_some(), usable(gpu, art.base.format()));
    let size = size_for(format, art.base.size(), art.glow.as_ref().map(Bitmap::size));
    let shape = LayerShape { format, alpha, ..LayerShape::plain(within_limit(gpu, size)) };
    let view = empty(gpu, shape, 1 + u32::from(glows));
    write_art(gpu, &view, 0, art, shape);
    (view, key(alpha, glows, format))
}

pub fn key(alpha: Alpha, glows: bool, format: Option<BlockFormat>) -> Key {
    // BC1's holes are black, as a paletted picture's are, and so would darken their edges unless read in that way.
    let is_premultiplied = format == Some(BlockFormat::Bc1) && alpha == Alpha::Cutout && !glows;
    let key = Key::NONE.with(TRUE_COLOR, !is_premultiplied).with(GLOW, glows);
    key.with(CUTOUT, alpha == Alpha::Cutout).with(SOFT, alpha == Alpha::Soft)
}

/// `format`, if the device reads it.
pub fn usable(gpu: &RenderDevice, format: Option<BlockFormat>) -> Option<BlockFormat> {
    format.filter(|_| gpu.device.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC))
}

/// The size for an image and its glow. Blocks are never stretched.
pub fn size_for(format: Option<BlockFormat>, base: [u32; 2], glow: Option<[u32; 2]>) -> [u32; 2] {
    glow.filter(|_| format.is_none()).map_or(base, |glow| [0, 1].map(|axis| base[axis].max(glow[axis])))
}

pub fn within_limit(gpu: &RenderDevice, size: [u32; 2]) -> [u32; 2] {
    let limit = gpu.device.limits().max_texture_dimension_2d;
    size.map(|side| side.min(limit))
}

pub fn texture_format(format: Option<BlockFormat>) -> TextureFormat {
    match format {
        None => TextureFormat::Rgba8Unorm,
        Some(BlockFormat::Bc1) => TextureFormat::Bc1RgbaUnorm,
        Some(BlockFormat::Bc2) => TextureFormat::Bc2RgbaUnorm,
        Some(BlockFormat::Bc3) => TextureFormat::Bc3RgbaUnorm,
        Some(BlockFormat::Bc5) => TextureFormat::Bc5RgUnorm,
        Some(BlockFormat::Bc7) => TextureFormat::Bc7RgbaUnorm,
    }
}

/// A black array of `layers` layers of one shape.
pub fn empty(gpu: &RenderDevice, shape: LayerShape, layers: u32) -> TextureView {
    let (levels, format) = (shape.level_sizes().count() as u32, texture_format(shape.format));
    let dimension = wgpu::TextureViewDimension::D2Array;
    gpu.empty_texture("true colour", TextureShape { size: shape.size, layers, levels, dimension, format })
}

pub fn write_art(gpu: &RenderDevice, view: &TextureView, layer: u32, art: &Art, shape: LayerShape) {
    write(gpu, view, layer, &art.base, shape);
    if let Some(glow) = &art.glow {
        write(gpu, view, layer + 1, glow, LayerShape { alpha: Alpha::Opaque, ..shape });
    }
}

pub fn write(gpu: &RenderDevice, view: &TextureView, layer: u32, bitmap: &Bitmap, shape: LayerShape) {
    for (level, (size, bytes)) in (0..).zip(shape.level_sizes().zip(bitmap.layer(shape))) {
        gpu.write_texture(view.texture(), level, [0, 0, layer], size, &bytes);
    }
}
