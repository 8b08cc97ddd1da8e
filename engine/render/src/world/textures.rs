//! Sorts the textures of all maps in a level into a few arrays.
//!
//! The layers of an array have one size. Textures repeat, so a small or narrow one can be tiled to fill a larger
//! layer with no change to the picture, and most then share a few sizes. Replacements have arrays of their own, which
//! `replaced.rs` makes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use rayon::prelude::*;
use temblor_assets::{Replacements, TextureFiles};
use temblor_formats::Bsp;
use temblor_formats::bsp::{Texture, TextureKind};
use temblor_gfx::{Error, Image, Key, RenderDevice};
use temblor_scene::Level;

use super::replaced::{self, Family, Member, Seated, Uploaded};
use crate::lighting;
use crate::textures::paletted::{self, Coding};
use crate::textures::sky;
use crate::variation::{GLOW, RELIEF, WARP};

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
}

pub struct Array {
    /// The features that its textures need.
    pub key: Key,
    contents: Contents,
}

enum Contents {
    /// Each member with the size that it is tiled at.
    Paletted(Class, Vec<(TextureId, UVec2)>),
    Sky(TextureId),
    Replaced(wgpu::TextureView),
}

pub struct Textures {
    pub arrays: Vec<Array>,
    /// By map and texture. Only those on some face have a true place.
    pub places: Vec<Vec<Place>>,
    animated: Vec<TextureId>,
    replacements: Replacements,
}

impl Textures {
    /// Uploads the replacements at once, as only that shows which are damaged. The rest wait for [`Array::upload`].
    pub fn new(gpu: &RenderDevice, maps: &[Arc<Bsp>], level: &Level) -> Result<Self, Error> {
        let places = maps.iter().map(|bsp| vec![Place::default(); bsp.textures.len()]).collect();
        let replacements = level.replacements.clone();
        let mut textures = Self { arrays: Vec::new(), places, animated: Vec::new(), replacements };
        let max_layers = MAX_LAYERS.min(gpu.device.limits().max_texture_array_layers as usize);
        let all =
            maps.iter().enumerate().flat_map(|(map, bsp)| families(map, bsp, level.replacements.of_map(bsp)));
        let (uploaded, paletted) = replaced::upload(gpu, &level.palette, all.collect(), max_layers);
        uploaded.into_iter().for_each(|array| textures.add_replaced(array));
        let mut open = BTreeMap::new();
        paletted.iter().for_each(|family| textures.add_paletted(family, &mut open, max_layers));
        let texels: u64 = textures.arrays.iter().map(Array::texel_count).sum();
        (texels <= MAX_TEXELS).then_some(textures).ok_or(Error::TooLarge("the map's set of textures"))
    }

    /// Whether it has the same replacements for `map` as `level`.
    pub fn agrees_with(&self, level: &Level, map: &Arc<Bsp>) -> bool {
        self.replacements.of_map(map) == level.replacements.of_map(map)
    }

    /// See [`World::find_reliefs`](super::World::find_reliefs). Those arrays get the feature that reads them.
    pub fn find_reliefs(&mut self, maps: &[Arc<Bsp>], level: &Level) -> BTreeMap<u32, Vec<lighting::Member>> {
        let mut found = BTreeMap::<u32, Vec<_>>::new();
        for (bsp, places) in maps.iter().zip(&self.places) {
            for (index, files) in level.replacements.reliefs_of_map(bsp) {
                let Place { array, layer, scale, .. } = places[index as usize];
                if scale != Vec2::ZERO {
                    let repeats = (scale * size_on_faces(&bsp.textures[index as usize]).as_vec2()).recip();
                    let repeats = repeats.round().as_uvec2().into();
                    found.entry(array).or_default().push(lighting::Member { files, layer, repeats });
                }
            }
        }
        for (number, Array { key, .. }) in (0..).zip(&mut self.arrays) {
            *key = key.with(RELIEF, found.contains_key(&number));
        }
        found
    }

    fn add_replaced(&mut self, Uploaded { view, key, layers_each, families }: Uploaded<'_>) {
        self.arrays.push(Array { key, contents: Contents::Replaced(view) });
        for Seated { family, first_layer, repeats } in families {
            self.seat(&family, self.arrays.len() - 1, first_layer, layers_each, repeats.into());
        }
    }

    /// Puts a family in one array, at the size of its first member.
    fn add_paletted(&mut self, family: &Family<'_>, open: &mut BTreeMap<Class, usize>, max_layers: usize) {
        let Member { index, texture: first, .. } = family.members[0];
        let tile = UVec2::new(first.picture.width, first.picture.height);
        let class = match first.kind {
            TextureKind::Solid => Class::Wall(tiled_size(tile).into()),
            TextureKind::Fence => Class::Fence(tiled_size(tile).into(), Coding::of(&first.picture, true)),
            TextureKind::Liquid(_) => Class::Liquid(tile.into()),
            TextureKind::Sky => {
                self.arrays.push(Array { key: Key::NONE, contents: Contents::Sky((family.map, index)) });
                return self.seat(family, self.arrays.len() - 1, 0, 0, UVec2::ONE);
            }
        };
        let has_room = |&array: &usize| {
            self.arrays[array].paletted_layers() + family.members.len() * class.layers_each() <= max_layers
        };
        let index = open.get(&class).copied().filter(has_room).unwrap_or_else(|| {
            self.arrays.push(Array { key: class.key(), contents: Contents::Paletted(class, Vec::new()) });
            self.arrays.len() - 1
        });
        open.insert(class, index);

        let first_layer = self.arrays[index].paletted_layers() as u32;
        self.seat(family, index, first_layer, class.layers_each() as u32, tiled_size(tile) / tile);
        if let Array { key, contents: Contents::Paletted(_, members), .. } = &mut self.arrays[index] {
            for member in &family.members {
                members.push(((family.map, member.index), tile));
                if matches!(class, Class::Wall(_)) && !key.has(GLOW) {
                    *key = Coding::of(&member.texture.picture, false).key();
                }
            }
        }
    }

    /// Notes where a family's members are.
    fn seat(
        &mut self,
        family: &Family<'_>,
        array: usize,
        first_layer: u32,
        layers_each: u32,
        repeats: UVec2,
    ) {
        for (at, &Member { index, texture, .. }) in (0..).zip(&family.members) {
            let mut animation = 0;
            if family.members.len() > 1 && self.animated.len() + 1 < MAX_ANIMATIONS {
                self.animated.push((family.map, index));
                animation = self.animated.len() as u32;
            }
            let scale = match texture.kind {
                TextureKind::Liquid(_) => Vec2::splat(1.0 / LIQUID_SIDE),
                _ => (size_on_faces(texture) * repeats).as_vec2().recip(),
            };
            let layer = first_layer + at * layers_each;
            self.places[family.map][index as usize] = Place { array: array as u32, layer, animation, scale };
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
            Self::Wall(_) => Key::NONE,
        }
    }
}

impl Array {
    fn paletted_layers(&self) -> usize {
        match &self.contents {
            Contents::Paletted(class, members) => members.len() * class.layers_each(),
            _ => 0,
        }
    }

    fn texel_count(&self) -> u64 {
        let Contents::Paletted(Class::Wall(size) | Class::Fence(size, _) | Class::Liquid(size), _) =
            self.contents
        else {
            return 0;
        };
        u64::from(size[0] * size[1]) * self.paletted_layers() as u64
    }

    pub fn upload(&self, gpu: &RenderDevice, maps: &[Arc<Bsp>], level: &Level) -> wgpu::TextureView {
        let picture = |(map, texture): TextureId| &maps[map].textures[texture as usize].picture;
        let (class, members) = match self.contents {
            Contents::Paletted(class, ref members) => (class, members),
            Contents::Replaced(ref view) => return view.clone(),
            Contents::Sky(id @ (map, texture)) => {
                let files = files_of(level.replacements.of_map(&maps[map]), texture);
                return sky::layers(gpu, picture(id), files, &level.palette);
            }
        };
        let (size, coding) = match class {
            Class::Wall(size) | Class::Liquid(size) => (size, Coding { holes: false, glows: true }),
            Class::Fence(size, coding) => (size, coding),
        };
        let images = members.par_iter().flat_map_iter(|&(id, tile)| {
            coding
                .lookups(&level.palette)
                .map(move |lookup| tiled(paletted::expand(picture(id), &lookup), tile, size))
        });
        let layers: Vec<_> = images.map(Image::with_mips).collect();
        gpu.texture("map textures", wgpu::TextureViewDimension::D2Array, &layers)
    }
}

fn size_on_faces(texture: &Texture) -> UVec2 {
    texture.size.into()
}

fn files_of(replacements: &[(u32, TextureFiles)], texture: u32) -> Option<&TextureFiles> {
    replacements.binary_search_by_key(&texture, |&(own, _)| own).ok().map(|at| &replacements[at].1)
}

/// The textures that are on faces, grouped with all that they may turn into.
fn families<'a>(
    map: usize,
    bsp: &'a Bsp,
    replacements: &'a [(u32, TextureFiles)],
) -> impl Iterator<Item = Family<'a>> {
    let mut used = vec![false; bsp.textures.len()];
    for face in &bsp.faces {
        used[bsp.tex_infos[face.tex_info as usize].texture as usize] = true;
    }
    let mut families = BTreeMap::<u32, Vec<u32>>::new();
    for (index, texture) in (0..).zip(&bsp.textures).filter(|&(index, _)| used[index as usize]) {
        let frames = texture.animation.iter().chain(&texture.alternates).copied();
        families.entry(frames.clone().min().unwrap_or(index)).or_default().extend(frames.chain([index]));
    }
    let member = move |index: u32| {
        let files = match files_of(replacements, index) {
            Some(TextureFiles::Surface(files)) => Some(files),
            _ => None,
        };
        Member { index, texture: &bsp.textures[index as usize], files }
    };
    families.into_values().map(move |mut indices| {
        indices.sort_unstable();
        indices.dedup();
        Family { map, members: indices.into_iter().map(member).collect() }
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
