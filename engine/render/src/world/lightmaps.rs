//! Packs every face's light samples into one texture, once.
//!
//! A face's first three styles lie side by side. The fourth's red, green and blue are the alpha of those three.
//! The texel at the corner is black, for faces that have no samples.
//!
//! A face that asks for more than a vertex has room to say is *listed*: all its styles lie side by side, and under
//! them is a row of texels with two bytes of a number each. The first has its width, with the count of styles as a
//! third byte, and the others have the styles.
//!
//! Channels are bytes, or half floats if a map has HDR light.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use glam::UVec2;
use half::f16;
use temblor_formats::Bsp;
use temblor_formats::bsp::Lightmap;
use temblor_gfx::{Error, RenderDevice, TextureShape};

use crate::variation::LISTED_STYLES;

/// The greatest width that a vertex can hold.
const MAX_WIDTH: u32 = 511;

pub struct Atlas {
    pub size: UVec2,
    /// By map and face.
    pub corners: Vec<Vec<UVec2>>,
}

impl Atlas {
    pub fn new(maps: &[Arc<Bsp>], max_side: u32) -> Result<Self, Error> {
        // Shelves of equal height waste almost nothing, so sort by height.
        let mut by_height = vec![Vec::new(); Lightmap::MAX_SIDE as usize + 2];
        let (mut area, mut widest) = (1, 0);
        for (map, bsp) in maps.iter().enumerate() {
            for (index, face) in
                bsp.faces.iter().enumerate().filter(|(_, face)| face.lightmap.style_count > 0)
            {
                let size = footprint(&face.lightmap);
                by_height[size.y as usize].push((map, index, size.x));
                area += u64::from(size.element_product());
                widest = widest.max(size.x);
            }
        }
        let width = (area.isqrt().max(u64::from(widest) + 1).next_power_of_two()).min(max_side.into()) as u32;
        if widest > width {
            return Err(Error::TooLarge("the map's lighting"));
        }

        let mut corners: Vec<_> = maps.iter().map(|bsp| vec![UVec2::ZERO; bsp.faces.len()]).collect();
        let (mut next, mut bottom) = (UVec2::X, 1);
        for (height, faces) in (0..).zip(by_height) {
            for (map, face, face_width) in faces {
                if next.x + face_width > width {
                    next = UVec2::new(0, bottom);
                }
                corners[map][face] = next;
                bottom = next.y + height;
                next.x += face_width;
                if bottom > max_side {
                    return Err(Error::TooLarge("the map's lighting"));
                }
            }
        }
        Ok(Self { size: UVec2::new(width, bottom), corners })
    }

    pub fn upload(&self, gpu: &RenderDevice, maps: &[Arc<Bsp>]) -> wgpu::TextureView {
        if maps.iter().all(|bsp| bsp.hdr_lighting.is_empty()) {
            self.upload_as(gpu, maps, [0; 3], |bsp, face| bsp.lighting[samples_of(bsp, face)].into())
        } else {
            let halves = |bsp: &Bsp, index| bsp.light_sample(index).to_array().map(half_bits);
            self.upload_as(gpu, maps, [0; 3], |bsp, face| {
                samples_of(bsp, face).map(|at| halves(bsp, at)).collect()
            })
        }
    }

    /// `samples` gives all those of a face, and the colour is the light of faces that have none.
    pub fn upload_as<'a, C: Channel>(
        &self,
        gpu: &RenderDevice,
        maps: &'a [Arc<Bsp>],
        [red, green, blue]: [C; 3],
        samples: impl Fn(&'a Bsp, usize) -> Cow<'a, [[C; 3]]>,
    ) -> wgpu::TextureView {
        let mut texels = vec![[C::zeroed(); 4]; self.size.x as usize * self.size.y as usize];
        texels[0] = [red, green, blue, C::zeroed()];
        for (bsp, corners) in maps.iter().zip(&self.corners) {
            for (face, corner) in
                corners.iter().enumerate().filter(|&(face, _)| bsp.faces[face].lightmap.style_count > 0)
            {
                let first = corner.y as usize * self.size.x as usize + corner.x as usize;
                paint_face(&mut texels[first..], self.size.x as usize, bsp, face, &samples(bsp, face));
            }
        }
        let size = self.size.to_array();
        let view =
            gpu.empty_texture("lightmaps", TextureShape { format: C::FORMAT, ..TextureShape::flat(size) });
        gpu.write_texture(view.texture(), 0, [0; 3], size, bytemuck::cast_slice(texels.as_flattened()));
        view
    }
}

/// Those of all its styles, in [`Bsp::lighting`].
fn samples_of(bsp: &Bsp, face: usize) -> Range<usize> {
    let Lightmap { offset, size: [width, height], style_count, .. } = bsp.faces[face].lightmap;
    offset as usize..offset as usize + (width * height) as usize * usize::from(style_count)
}

pub fn is_listed(lightmap: &Lightmap) -> bool {
    lightmap.has_listed_styles || (lightmap.style_count > 1 && lightmap.size[0] > MAX_WIDTH)
}

/// The value of [`STYLES`](crate::variation::STYLES) that draws it.
pub fn variation_of(lightmap: &Lightmap) -> u8 {
    if is_listed(lightmap) { LISTED_STYLES } else { lightmap.style_count }
}

/// What the vertices of a face hold: its styles and the step between them, or if it is listed the place of its list.
pub fn styles_of(lightmap: &Lightmap, corner: UVec2) -> ([u8; 4], u32) {
    if is_listed(lightmap) {
        (((corner.y + lightmap.size[1]) << 16 | corner.x).to_le_bytes(), 0)
    } else {
        (lightmap.styles, if lightmap.style_count > 1 { lightmap.size[0] } else { 0 })
    }
}

fn footprint(lightmap: &Lightmap) -> UVec2 {
    let ([width, height], count) = (lightmap.size, u32::from(lightmap.style_count));
    if is_listed(lightmap) {
        UVec2::new((width * count).max(count + 1), height + 1)
    } else {
        UVec2::new(width * count.min(3), height)
    }
}

/// `texels` start at the face's corner, in rows of `pitch`.
fn paint_face<C: Channel>(texels: &mut [[C; 4]], pitch: usize, bsp: &Bsp, face: usize, samples: &[[C; 3]]) {
    let lightmap = &bsp.faces[face].lightmap;
    let ([width, height], is_listed) = (lightmap.size.map(|side| side as usize), is_listed(lightmap));
    for (slot, samples) in samples.chunks_exact(width * height).enumerate() {
        for (row, samples) in texels.chunks_mut(pitch).zip(samples.chunks_exact(width)) {
            if slot < 3 || is_listed {
                for (texel, &[red, green, blue]) in row[slot * width..].iter_mut().zip(samples) {
                    *texel = [red, green, blue, C::zeroed()];
                }
            } else {
                for (channel, texels) in row[..3 * width].chunks_exact_mut(width).enumerate() {
                    texels.iter_mut().zip(samples).for_each(|(texel, sample)| texel[3] = sample[channel]);
                }
            }
        }
    }
    if is_listed {
        let head = u32::from(lightmap.style_count) << 16 | width as u32;
        let list = [head].into_iter().chain(bsp.light_layers(face).map(|(style, _)| style.into()));
        for (texel, number) in texels[height * pitch..].iter_mut().zip(list) {
            *texel = number.to_le_bytes().map(C::from_byte);
        }
    }
}

/// What the atlas holds a colour's parts in. A shader reads a byte of 255 as 1 from either.
pub trait Channel: Pod {
    const FORMAT: wgpu::TextureFormat;

    fn from_byte(byte: u8) -> Self;
}

impl Channel for u8 {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    fn from_byte(byte: u8) -> Self {
        byte
    }
}

type HalfBits = u16;

fn half_bits(sample: f32) -> HalfBits {
    f16::from_f32(sample / 255.0).to_bits()
}

impl Channel for HalfBits {
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

    fn from_byte(byte: u8) -> Self {
        half_bits(byte.into())
    }
}
