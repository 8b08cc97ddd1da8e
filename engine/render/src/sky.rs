//! The textures of both kinds of sky.

use temblor_assets::Skybox;
use temblor_formats::{Palette, Picture};
use temblor_gfx::{Image, RenderDevice, TextureShape};

use crate::texels;

/// A scrolling sky's back layer, which is the picture's right half, and its front, where index 0 is clear.
pub fn layers(picture: &Picture, palette: &Palette) -> [Image; 2] {
    let width = (picture.width / 2).max(1);
    let half = |left: u32, lookup: texels::Lookup| {
        Image::from_fn(width, picture.height, |x, y| {
            lookup[usize::from(picture.pixels[(y * picture.width + left + x) as usize])]
        })
    };
    [
        half(picture.width - width, texels::lookup(|index| palette.rgba(index))),
        half(0, texels::with_hole(palette, 0)),
    ]
}

/// A cube map for directions given as (-y, z, x), in which Quake's six images need no turning.
pub fn cube(gpu: &RenderDevice, skybox: Option<&Skybox>) -> wgpu::TextureView {
    const SIDE_OF_FACE: [usize; 6] = [3, 1, 4, 5, 0, 2];
    let limit = gpu.device.limits().max_texture_dimension_2d;
    let skybox = skybox.filter(|skybox| skybox.sides[0].width <= limit);
    let size = [skybox.map_or(1, |skybox| skybox.sides[0].width); 2];
    let shape =
        TextureShape { layers: 6, dimension: wgpu::TextureViewDimension::Cube, ..TextureShape::flat(size) };
    let view = gpu.empty_texture("skybox", shape);
    if let Some(skybox) = skybox {
        for (face, side) in (0..).zip(SIDE_OF_FACE) {
            gpu.write_texture(view.texture(), 0, [0, 0, face], size, &skybox.sides[side].rgba);
        }
    }
    view
}
