//! Packs every face's light samples into one texture, once.
//!
//! A face's first three styles lie side by side. The fourth's red, green and blue are the alpha of those three.
//! The texel at the corner is black, for faces that have no samples.

use std::sync::Arc;

use glam::UVec2;
use temblor_formats::Bsp;
use temblor_formats::bsp::Lightmap;
use temblor_gfx::{Error, Image};

pub struct Atlas {
    pub size: UVec2,
    /// By map and face.
    pub corners: Vec<Vec<UVec2>>,
}

impl Atlas {
    pub fn new(maps: &[Arc<Bsp>], max_side: u32) -> Result<Self, Error> {
        // Shelves of equal height waste almost nothing, so sort by height.
        let mut by_height = vec![Vec::new(); Lightmap::MAX_SIDE as usize + 1];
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

    pub fn paint(&self, maps: &[Arc<Bsp>]) -> Image {
        let pixels = vec![[0; 4]; self.size.x as usize * self.size.y as usize];
        let mut image = Image { width: self.size.x, height: self.size.y, pixels };
        for (bsp, corners) in maps.iter().zip(&self.corners) {
            for (face, &corner) in bsp.faces.iter().zip(corners) {
                paint_face(&mut image, corner, &face.lightmap, &bsp.lighting);
            }
        }
        image
    }
}

fn footprint(lightmap: &Lightmap) -> UVec2 {
    UVec2::from(lightmap.size) * UVec2::new(lightmap.style_count.min(3).into(), 1)
}

fn paint_face(image: &mut Image, corner: UVec2, lightmap: &Lightmap, lighting: &[[u8; 3]]) {
    let width = lightmap.size[0] as usize;
    for (slot, (_, samples)) in lightmap.layers(lighting).enumerate() {
        for (y, samples) in samples.chunks_exact(width).enumerate() {
            let row = &mut image.pixels[(corner.y as usize + y) * image.width as usize + corner.x as usize..];
            for (x, sample) in samples.iter().enumerate() {
                if slot < 3 {
                    row[slot * width + x][..3].copy_from_slice(sample);
                } else {
                    (0..3).for_each(|channel| row[channel * width + x][3] = sample[channel]);
                }
            }
        }
    }
}
