//! Sorts the textures of all maps in a level into a few arrays.
//!
//! The layers of an array have one size. Textures repeat, so a small or narrow one can be tiled to fill a larger
//! layer with no change to the picture, and most then share a few sizes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use rayon::prelude::*;
use temblor_formats::bsp::{Texture, TextureKind};
use temblor_formats::{Bsp, Palette};
use temblor_gfx::{Error, Image, Key, RenderDevice};

use crate::sky;
use crate::texels::{self, Coding};
use crate::variation::{GLOW, WARP};

/// Textures past this many animated ones stand still.
const MAX_ANIMATIONS: usize = 2048;
/// The most layers that a vertex can name.
const MAX_LAYERS: usize = 2048;
/// Tiling can make far more texels than a map holds.
const MAX_TEXELS: u64 = 1 << 29;
/// A liquid's texture covers this many texels of its face, whatever its size.
const LIQUID_SIDE: f32 = 64.0;

pub const ANIMATION_BYTES: usize = MAX_ANIMATIONS * size_of::<[i32; 2]>();

/// A map's index in the level's list, and a texture's index in that map.
type TextureId = (usize, u32);

/// Where a texture is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Place {
    pub array: u32,
    pub layer: u32,
    /// Its entry in [`Textures::layer_shifts`]; 0 if it is still.
    pub animation: u32,
    /// From a face's texels to texture coordinates.
    pub scale: Vec2,
}

/// What the textures in one array have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Wall([u32; 2]),
    Fence([u32; 2], Coding),
    Liquid([u32; 2]),
    Sky(TextureId),
}

pub struct Array {
    class: Class,
    /// The features that its textures need.
    pub key: Key,
    /// Each with the size that it is tiled at.
    members: Vec<(TextureId, UVec2)>,
}

pub struct Textures {
    pub arrays: Vec<Array>,
    /// By map and texture. Only those on some face have a true place.
    pub places: Vec<Vec<Place>>,
    animated: Vec<TextureId>,
}

impl Textures {
    pub fn new(maps: &[Arc<Bsp>], max_layers: u32) -> Result<Self, Error> {
        let places = maps.iter().map(|bsp| vec![Place::default(); bsp.textures.len()]).collect();
        let mut textures = Self { arrays: Vec::new(), places, animated: Vec::new() };
        let mut open = BTreeMap::new();
        for (map, bsp) in maps.iter().enumerate() {
            for family in families(bsp) {
                textures.add_family(map, bsp, &family, &mut open, MAX_LAYERS.min(max_layers as usize));
            }
        }
        let texels: u64 = textures.arrays.iter().map(Array::texel_count).sum();
        (texels <= MAX_TEXELS).then_some(textures).ok_or(Error::TooLarge("the map's set of textures"))
    }

    /// Puts textures that can stand in for each other in one array, at the size of the first.
    fn add_family(
        &mut self,
        map: usize,
        bsp: &Bsp,
        family: &[u32],
        open: &mut BTreeMap<Class, usize>,
        max_layers: usize,
    ) {
        let first = &bsp.textures[family[0] as usize];
        let tile = size_of_picture(first);
        let class = match first.kind {
            TextureKind::Solid => Class::Wall(tiled_size(tile).into()),
            TextureKind::Fence => Class::Fence(tiled_size(tile).into(), Coding::of(&first.picture, true)),
            TextureKind::Liquid(_) => Class::Liquid(tile.into()),
            TextureKind::Sky => Class::Sky((map, family[0])),
        };
        let has_room = |&array: &usize| {
            (self.arrays[array].members.len() + family.len()) * class.layers_each() <= max_layers
        };
        let index = open.get(&class).copied().filter(has_room).unwrap_or_else(|| {
            self.arrays.push(Array { class, key: class.key(), members: Vec::new() });
            self.arrays.len() - 1
        });
        open.insert(class, index);

        let array = &mut self.arrays[index];
        for &member in family {
            let texture = &bsp.textures[member as usize];
            let layer = (array.members.len() * class.layers_each()) as u32;
            array.members.push(((map, member), tile));
            if matches!(class, Class::Wall(_)) && !array.key.has(GLOW) {
                array.key = Coding::of(&texture.picture, false).key();
            }
            let mut animation = 0;
            if family.len() > 1 && self.animated.len() + 1 < MAX_ANIMATIONS {
                self.animated.push((map, member));
                animation = self.animated.len() as u32;
            }
            let scale = match class {
                Class::Liquid(_) => Vec2::splat(1.0 / LIQUID_SIDE),
                _ => (size_of_picture(texture) * (tiled_size(tile) / tile)).as_vec2().recip(),
            };
            self.places[map][member as usize] = Place { array: index as u32, layer, animation, scale };
        }
    }

    /// How many layers each animated texture is from the one to show at `time`, and from its alternate.
    pub fn layer_shifts(&self, maps: &[Arc<Bsp>], time: f64) -> impl Iterator<Item = [i32; 2]> {
        let shifts = self.animated.iter().map(move |&(map, own)| {
            let layer = |texture: u32| self.places[map][texture as usize].layer as i32;
            let texture = &maps[map].textures[own as usize];
            [false, true]
                .map(|alternate| layer(texture.animated(time, alternate).unwrap_or(own)) - layer(own))
        });
        [[0; 2]].into_iter().chain(shifts)
    }
}

impl Class {
    fn layers_each(self) -> usize {
        match self {
            Self::Fence(_, coding) => coding.layer_count(),
            _ => 1,
        }
    }

    fn key(self) -> Key {
        match self {
            Self::Fence(_, coding) => coding.key(),
            Self::Liquid(_) => Key::NONE.with(WARP, true),
            Self::Wall(_) | Self::Sky(_) => Key::NONE,
        }
    }
}

impl Array {
    fn texel_count(&self) -> u64 {
        let [width, height] = match self.class {
            Class::Wall(size) | Class::Fence(size, _) | Class::Liquid(size) => size,
            Class::Sky(_) => self.members[0].1.into(),
        };
        u64::from(width * height) * (self.members.len() * self.class.layers_each()) as u64
    }

    pub fn upload(&self, gpu: &RenderDevice, maps: &[Arc<Bsp>], palette: &Palette) -> wgpu::TextureView {
        let images = self.members.par_iter().flat_map_iter(|&((map, texture), tile)| {
            let picture = &maps[map].textures[texture as usize].picture;
            let (size, coding) = match self.class {
                Class::Wall(size) | Class::Liquid(size) => (size, Coding { holes: false, glows: true }),
                Class::Fence(size, coding) => (size, coding),
                Class::Sky(_) => return sky::layers(picture, palette).into(),
            };
            coding
                .lookups(palette)
                .map(|lookup| tiled(texels::expand(picture, &lookup), tile, size))
                .collect::<Vec<_>>()
        });
        let layers: Vec<_> = images.map(Image::with_mips).collect();
        gpu.texture("map textures", wgpu::TextureViewDimension::D2Array, &layers)
    }
}

fn size_of_picture(texture: &Texture) -> UVec2 {
    UVec2::new(texture.picture.width, texture.picture.height)
}

/// The textures that are on faces, grouped with all that they may turn into.
fn families(bsp: &Bsp) -> impl Iterator<Item = Vec<u32>> {
    let mut used = vec![false; bsp.textures.len()];
    for face in &bsp.faces {
        used[bsp.tex_infos[face.tex_info as usize].texture as usize] = true;
    }
    let mut families = BTreeMap::<u32, Vec<u32>>::new();
    for (index, texture) in (0..).zip(&bsp.textures).filter(|&(index, _)| used[index as usize]) {
        let frames = texture.animation.iter().chain(&texture.alternates).copied();
        families.entry(frames.clone().min().unwrap_or(index)).or_default().extend(frames.chain([index]));
    }
    families.into_values().map(|mut family| {
        family.sort_unstable();
        family.dedup();
        family
    })
}

/// Doubles each side until the layer is roughly square and not tiny. Large textures keep their size.
fn tiled_size(size: UVec2) -> UVec2 {
    const LEAST_SIDE: u32 = 64;
    const LONGEST_TO_SQUARE: u32 = 256;
    let longest = size.max_element().max(LEAST_SIDE);
    if longest > LONGEST_TO_SQUARE { size } else { size.map(|side| side << (longest / side).ilog2()) }
}

fn tiled(mut image: Image, tile: UVec2, [width, height]: [u32; 2]) -> Image {
    if UVec2::new(image.width, image.height) != tile {
        image = image.resized(tile.x, tile.y);
    }
    if tile == UVec2::new(width, height) {
        return image;
    }
    Image::from_fn(width, height, |x, y| image.pixel(x % tile.x, y % tile.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_are_whole_multiples_and_come_in_few_sizes() {
        let cases =
            [([16, 32], [64, 64]), ([128, 16], [128, 128]), ([48, 96], [96, 96]), ([1024, 16], [1024, 16])];
        for (size, layer) in cases {
            assert_eq!(tiled_size(size.into()), UVec2::from(layer));
        }
    }
}
