//! Maps: BSP29, BSP2 and 2PSB.
//!
//! A file is a version and fifteen lumps, each an offset and a length. The wide formats turn every 16-bit index
//! into 32 bits; BSP2 also has float bounds. A map holds several [`BrushModel`]s: the world first, then its
//! doors, lifts and triggers. Each has a tree of [`Node`]s that ends in [`Leaf`]s, for drawing and for points,
//! and two trees of [`ClipNode`]s that are grown by the size of a player and of a large monster.

mod faces;
mod lumps;
mod textures;
mod tree;
mod visibility;

use std::ops::Range;

use glam::Vec3;

pub use faces::{Face, Lightmap, TexInfo};
pub use textures::{Liquid, Texture, TextureKind};
pub use tree::{Child, ClipChild, ClipNode, Contents, Leaf, MAX_TREE_DEPTH, Node, Plane};

use crate::error::{FormatError, Result};
use crate::reader::Reader;

/// The width of a map's records.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BspFormat {
    Bsp29,
    /// The first wide format, `2PSB`.
    Psb2,
    Bsp2,
}

/// The world, or one of the map's moving parts (`*1`, `*2` and so on).
#[derive(Debug, Clone, PartialEq)]
pub struct BrushModel {
    /// The box as stored. Quake's physics grow it by one unit each way.
    pub mins: Vec3,
    pub maxs: Vec3,
    pub root: Child,
    /// The roots of hulls 1 and 2.
    pub clip_roots: [ClipChild; 2],
    /// Its faces in [`Bsp::faces`].
    pub faces: Range<u32>,
}

/// A checked map: all indices are in range, and its trees have no cycle and are at most [`MAX_TREE_DEPTH`] deep.
#[derive(Debug, Clone, PartialEq)]
pub struct Bsp {
    pub format: BspFormat,
    /// The entity text, for [`crate::entities::parse`].
    pub entities: Vec<u8>,
    pub planes: Vec<Plane>,
    /// The last is a placeholder, which stands in where a face names a texture that does not exist.
    pub textures: Vec<Texture>,
    pub tex_infos: Vec<TexInfo>,
    pub vertices: Vec<Vec3>,
    /// Indices in `vertices`: the corners of all faces, clockwise seen from the front.
    pub corners: Vec<u32>,
    pub faces: Vec<Face>,
    /// Light samples in red, green and blue. A map with none is drawn at full brightness.
    pub lighting: Vec<[u8; 3]>,
    pub nodes: Vec<Node>,
    pub clip_nodes: Vec<ClipNode>,
    /// Leaf 0 is all solid space.
    pub leafs: Vec<Leaf>,
    /// Indices in `faces`, listed by leaf.
    pub leaf_faces: Vec<u32>,
    /// The world's leafs are 1 to this number.
    pub visible_leaf_count: usize,
    /// Compressed rows; see [`Bsp::visible_from`].
    pub visibility: Vec<u8>,
    /// At least one: the world.
    pub models: Vec<BrushModel>,
    /// The checksum that a `maps/NAME@xxxx.ent` file is named by.
    pub entities_crc: u16,
}

impl Bsp {
    /// Reads a `.bsp` file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        lumps::parse(bytes)
    }

    /// Whether `bytes` start as a map of a supported version does.
    pub fn recognizes(bytes: &[u8]) -> bool {
        bytes.first_chunk().and_then(|magic| lumps::format_of(*magic)).is_some()
    }

    /// Takes coloured light from a `.lit` file: `QLIT`, version 1, then three bytes for each sample.
    pub fn apply_lit(&mut self, bytes: &[u8]) -> Result<()> {
        let mut reader = Reader::new(bytes, "header");
        reader.magic(b"QLIT", "a .lit file")?;
        reader.version(1, "a .lit file of version 1")?;
        let (found, wanted) = (reader.rest().len(), self.lighting.len() * 3);
        if found != wanted {
            let fault = format!(
                "it holds {found} bytes of light and the map needs {wanted}: they are from different compiles"
            );
            return Err(FormatError::Malformed(fault));
        }
        self.lighting.copy_from_slice(bytemuck::cast_slice(reader.rest()));
        Ok(())
    }

    /// The corners of `face`, clockwise seen from the front.
    #[inline]
    pub fn face_vertices(&self, face: &Face) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        self.corners[to_usize(&face.corners)].iter().map(|&vertex| self.vertices[vertex as usize])
    }

    /// The texture of `face`, before animation.
    #[inline]
    pub fn face_texture(&self, face: &Face) -> &Texture {
        &self.textures[self.tex_infos[face.tex_info as usize].texture as usize]
    }

    /// The plane of `face`, with its normal out of the front.
    #[inline]
    pub fn face_plane(&self, face: &Face) -> (Vec3, f32) {
        let plane = &self.planes[face.plane as usize];
        if face.flipped { (-plane.normal, -plane.distance) } else { (plane.normal, plane.distance) }
    }

    /// Indices in `faces` of those that touch `leaf`.
    #[inline]
    pub fn faces_in_leaf(&self, leaf: &Leaf) -> &[u32] {
        &self.leaf_faces[to_usize(&leaf.faces)]
    }

    /// The index of the world's leaf that holds `point`.
    #[inline]
    pub fn leaf_at(&self, point: Vec3) -> usize {
        let mut child = self.models[0].root;
        loop {
            match child {
                Child::Leaf(leaf) => return leaf as usize,
                Child::Node(node) => {
                    let node = &self.nodes[node as usize];
                    let plane = &self.planes[node.plane as usize];
                    let in_front = point.dot(plane.normal) - plane.distance > 0.0;
                    child = node.children[usize::from(!in_front)];
                }
            }
        }
    }
}

/// One of a map's ranges, for slicing.
#[inline]
pub fn to_usize(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
