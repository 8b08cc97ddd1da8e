//! The texture lump: a count, offsets, and for each texture a name, a size and four mip levels.
//!
//! The name gives the texture's nature, and `+0` to `+9` and `+a` to `+j` in front of one stem form two animations.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use bstr::{BString, ByteSlice};

use super::Bsp;
use crate::error::{FormatError, Result};
use crate::reader::{ANY_COUNT, Reader};
use crate::{Picture, Wad};

/// The kinds of liquid, each of which has its own alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Liquid {
    Water,
    Slime,
    Lava,
    Teleporter,
}

/// How a texture is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TextureKind {
    Solid,
    /// Index 255 is clear.
    Fence,
    Sky,
    Liquid(Liquid),
}

/// A texture of a map.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Texture {
    pub name: BString,
    pub kind: TextureKind,
    /// The top mip level, or a chequered placeholder if it is missing.
    pub picture: Picture,
    /// The texels that one repeat covers on a face: the picture's size, or for a missing one that which the map states.
    pub size: [u32; 2],
    /// Whether there are no pixels for it.
    pub is_missing: bool,
    /// The textures that it runs through at five a second, as indices in the map's list. Empty if it is still.
    pub animation: Vec<u32>,
    /// What it runs through instead while its entity's frame is not 0. Empty if there is no such set.
    pub alternates: Vec<u32>,
}

impl Texture {
    /// The index of the texture to show in its place at `time`, or `None` if that is itself.
    pub fn animated(&self, time: f64, alternate: bool) -> Option<u32> {
        let frames =
            if alternate && !self.alternates.is_empty() { &self.alternates } else { &self.animation };
        ((time * 5.0) as usize).checked_rem(frames.len()).map(|frame| frames[frame])
    }

    fn new(name: &[u8], picture: Picture) -> Self {
        let lower = name.to_ascii_lowercase();
        let kind = match &lower[..] {
            [b'{', ..] => TextureKind::Fence,
            [b'*' | b'!', liquid @ ..] => TextureKind::Liquid(match liquid {
                _ if liquid.starts_with(b"lava") => Liquid::Lava,
                _ if liquid.starts_with(b"slime") => Liquid::Slime,
                _ if liquid.starts_with(b"tele") => Liquid::Teleporter,
                _ => Liquid::Water,
            }),
            _ if lower.starts_with(b"sky") => TextureKind::Sky,
            _ => TextureKind::Solid,
        };
        let size = [picture.width, picture.height];
        Self {
            name: name.into(),
            kind,
            picture,
            size,
            is_missing: false,
            animation: Vec::new(),
            alternates: Vec::new(),
        }
    }

    fn placeholder(name: &[u8]) -> Self {
        let pixels = (0..16 * 16).map(|at| if (at % 16 < 8) == (at / 16 < 8) { 4 } else { 10 }).collect();
        Self { is_missing: true, ..Self::new(name, Picture { width: 16, height: 16, pixels }) }
    }
}

impl Bsp {
    /// The textures that faces show and that have no pixels. One that the map does not even name has an empty name.
    pub fn missing_textures(&self) -> impl Iterator<Item = &Texture> {
        let mut is_shown = vec![false; self.textures.len()];
        self.faces
            .iter()
            .for_each(|face| is_shown[self.tex_infos[face.tex_info as usize].texture as usize] = true);
        for (index, texture) in self.textures.iter().enumerate() {
            if is_shown[index] {
                texture
                    .animation
                    .iter()
                    .chain(&texture.alternates)
                    .for_each(|&frame| is_shown[frame as usize] = true);
            }
        }
        self.textures
            .iter()
            .zip(is_shown)
            .filter_map(|(texture, is_shown)| (is_shown && texture.is_missing).then_some(texture))
    }

    /// Whether a texture that is shown has a name and no pixels, so that a WAD may have them.
    pub fn wants_wads(&self) -> bool {
        let is_wanted = |texture: &Texture| texture.is_missing && !texture.name.is_empty();
        // The first test spares nearly every map the walk over its faces.
        self.textures.iter().any(is_wanted) && self.missing_textures().any(is_wanted)
    }

    /// Takes the pixels of missing textures from `wad`.
    pub fn apply_wad(&mut self, wad: &Wad) {
        let mut pixels_left = most_pixels(wad.size());
        for texture in self.textures.iter_mut().filter(|texture| texture.is_missing) {
            if let Some(lump) = wad.lump(&texture.name.to_str_lossy())
                && let Ok(Texture { picture, size, is_missing: false, .. }) =
                    read_texture(lump, 0..lump.len())
            {
                let Some(left) = pixels_left.checked_sub(picture.pixels.len()) else { return };
                (texture.picture, texture.size, texture.is_missing, pixels_left) =
                    (picture, size, false, left);
            }
        }
    }
}

/// Textures may share pixels or run past the end of their `bytes`, but not so as to make a small file fill memory.
fn most_pixels(bytes: usize) -> usize {
    bytes * 2 + (1 << 20)
}

/// The lump's textures, then a placeholder.
pub(super) fn parse(lump: &[u8]) -> Result<Vec<Texture>> {
    let mut reader = Reader::new(lump, "textures");
    let count = if lump.is_empty() { 0 } else { reader.count("the number of textures", 0..=ANY_COUNT)? };
    let mut pixels_left = most_pixels(lump.len());
    let mut starts =
        Reader::new(reader.rest(), "textures").list(count, |reader| Ok(reader.u32()? as usize))?;
    starts.sort_unstable();
    let mut textures = reader.list(count, |reader| {
        let start = reader.u32()? as usize;
        let next = starts.get(starts.partition_point(|&other| other <= start));
        let end = next.map_or(lump.len(), |&next| next.min(lump.len()));
        let texture = read_texture(lump, start..end).unwrap_or_else(|_| Texture::placeholder(b""));
        pixels_left = (pixels_left.checked_sub(texture.picture.pixels.len()))
            .ok_or_else(|| FormatError::Malformed("its textures are far larger than their lump".into()))?;
        Ok(texture)
    })?;
    link_animations(&mut textures);
    textures.push(Texture::placeholder(b""));
    Ok(textures)
}

/// `room` is from the texture's start to that of the next.
fn read_texture(lump: &[u8], room: Range<usize>) -> Result<Texture> {
    const HEADER: usize = 40;
    let mut reader = Reader::at(lump, room.start, "textures")?;
    let name = reader.name(16)?;
    let Ok([width @ (1..), height @ (1..)]) = Picture::read_size(&mut reader) else {
        return Ok(Texture::placeholder(name));
    };
    let left_in_wad = reader.u32()? == 0 && room.len() < HEADER + width * height;
    reader.take(12)?;
    // The pixels follow the header: the peers ignore the stored offset, and some tools write a wrong one.
    let stored = reader.rest();
    if left_in_wad || stored.len() * 2 < width * height {
        return Ok(Texture { size: [width as u32, height as u32], ..Texture::placeholder(name) });
    }
    let mut pixels = stored[..stored.len().min(width * height)].to_vec();
    pixels.resize(width * height, 0);
    Ok(Texture::new(name, Picture { width: width as u32, height: height as u32, pixels }))
}

/// Gathers each stem's two animations. A gap in the numbering is closed up.
fn link_animations(textures: &mut [Texture]) {
    let mut sets: HashMap<(Vec<u8>, bool), BTreeMap<u8, u32>> = HashMap::new();
    let place = |texture: &Texture| match &texture.name.to_ascii_lowercase()[..] {
        [b'+', frame @ (b'0'..=b'9' | b'a'..=b'j'), stem @ ..] => {
            Some((stem.to_vec(), *frame >= b'a', *frame))
        }
        _ => None,
    };
    for (index, texture) in textures.iter().enumerate() {
        if let Some((stem, lettered, frame)) = place(texture) {
            sets.entry((stem, lettered)).or_default().insert(frame, index as u32);
        }
    }
    for texture in textures {
        if let Some((stem, lettered, _)) = place(texture) {
            let frames = |lettered: bool| -> Vec<u32> {
                sets.get(&(stem.clone(), lettered)).into_iter().flat_map(BTreeMap::values).copied().collect()
            };
            (texture.animation, texture.alternates) = (frames(lettered), frames(!lettered));
        }
    }
}
