//! The textures of both kinds of sky.

use rayon::prelude::*;
use temblor_assets::{Bitmap, ImageFile, LayerShape, Skybox, TextureFiles};
use temblor_canvas::Color;
use temblor_formats::{Palette, Picture};
use temblor_gfx::{Image, RenderDevice, TextureShape};
use wgpu::TextureViewDimension;

use super::{paletted, true_color};

/// A scrolling sky's back layer and its front, premultiplied; then a layer that starts with its mean colour.
///
/// The back is the picture's right half. In the left, index 0 is clear.
pub fn layers(
    gpu: &RenderDevice,
    picture: &Picture,
    files: Option<&TextureFiles>,
    palette: &Palette,
) -> wgpu::TextureView {
    let [back, front] = files.map_or([None, None], replacements);
    let is_replaced = back.is_some() || front.is_some();
    let original = |side, lookup| half(&paletted::expand(picture, &lookup), side);
    let layers = [
        back.unwrap_or_else(|| original(Half::Right, paletted::lookup(|index| palette.rgba(index)))),
        front.unwrap_or_else(|| original(Half::Left, paletted::with_hole(palette, 0))),
    ];
    let larger = &layers[usize::from(layers[1].pixels.len() > layers[0].pixels.len())];
    let [width, height] = true_color::within_limit(gpu, [larger.width, larger.height]);
    let mut layers = layers.map(|layer| layer.resized(width, height).with_mips());
    let [back, front] = layers.each_ref().map(|levels| levels[levels.len() - 1].pixels[0].map(u32::from));
    let mean = [0, 1, 2, 3].map(|at| (back[at] * (255 - front[3]) / 255 + front[at]).min(255) as u8);
    if !is_replaced {
        // Quake's own sky has no mips, which is also quicker in software.
        layers.iter_mut().for_each(|levels| levels.truncate(1));
    }
    let [back, front] = layers;
    gpu.texture("sky", TextureViewDimension::D2Array, &[back, front, vec![Image::from_fn(1, 1, |_, _| mean)]])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Half {
    Left,
    Right,
}

fn half(image: &Image, half: Half) -> Image {
    let width = (image.width / 2).max(1);
    let left = if half == Half::Left { 0 } else { image.width - width };
    Image::from_fn(width, image.height, |x, y| image.pixel(left + x, y))
}

fn replacements(files: &TextureFiles) -> [Option<Image>; 2] {
    let load = |file: &ImageFile| {
        let image = file.load()?.into_rgba();
        Some(Image { width: image.width, height: image.height, pixels: image.pixels().to_vec() })
    };
    let [back, front] = match files {
        TextureFiles::SkyLayers(layers) => layers.each_ref().map(|file| load(file.as_ref()?)),
        TextureFiles::Sky(file) => {
            let whole = load(file);
            [Half::Right, Half::Left].map(|side| Some(half(whole.as_ref()?, side)))
        }
        TextureFiles::Surface(_) => [None, None],
    };
    [back, front.map(premultiplied)]
}

/// In a front layer with no alpha, black is clear, as it is in the map's.
fn premultiplied(mut front: Image) -> Image {
    let has_alpha = front.pixels.iter().any(|pixel| pixel[3] < u8::MAX);
    for pixel in &mut front.pixels {
        *pixel = if has_alpha || pixel[..3] != [0; 3] { Color::from_straight(*pixel).0 } else { [0; 4] };
    }
    front
}

/// A cube map for directions given as (-y, z, x), in which Quake's six images need no turning.
pub fn cube(gpu: &RenderDevice, skybox: Option<&Skybox>) -> wgpu::TextureView {
    const SIDE_OF_FACE: [usize; 6] = [3, 1, 4, 5, 0, 2];
    let sides = skybox.map_or(&[][..], |skybox| &skybox.sides);
    let most_pixels = sides.iter().map(Bitmap::size).map(|[width, height]| width * height).max();
    let size = true_color::within_limit(gpu, [most_pixels.unwrap_or(1).isqrt(); 2]);
    let format = sides.first().and_then(|first| true_color::usable(gpu, first.format()));
    let format = format.filter(|_| sides.iter().all(|side| (side.format(), side.size()) == (format, size)));
    let shape = LayerShape { format, ..LayerShape::plain(size) };
    let texture =
        TextureShape { layers: 6, dimension: TextureViewDimension::Cube, ..TextureShape::flat(size) };
    let view =
        gpu.empty_texture("skybox", TextureShape { format: true_color::texture_format(format), ..texture });
    if let Some(skybox) = skybox {
        SIDE_OF_FACE.par_iter().enumerate().for_each(|(face, &side)| {
            gpu.write_texture(
                view.texture(),
                0,
                [0, 0, face as u32],
                size,
                &skybox.sides[side].top_level(shape),
            );
        });
    }
    view
}
