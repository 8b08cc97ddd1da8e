//! Maps: BSP29, BSP2 and 2PSB.
//!
//! A file is a version and fifteen lumps, each an offset and a length. The wide formats turn every 16-bit index
//! into 32 bits; BSP2 also has float bounds. A map holds several [`BrushModel`]s: the world first, then its
//! doors, lifts and triggers. Each has a tree of [`Node`]s that ends in [`Leaf`]s, for drawing and for points,
//! and two trees of [`ClipNode`]s that are grown by the size of a player and of a large monster.
//!
//! BSPX lumps may follow the fifteen. They hold finer or richer light, and a damaged one is passed over.

mod extensions;
mod faces;
mod leak;
mod light_grid;
mod lightmaps;
mod lumps;
mod samples;
mod sharing;
mod skyroom;
mod textures;
mod tree;
mod visibility;

use std::ops::Range;

use bstr::BStr;
use glam::Vec3;

pub use extensions::Extension;
pub use faces::{Face, TexInfo};
pub use leak::leak_trail;
pub use light_grid::LightGrid;
pub use lightmaps::{LIGHT_STYLES, Lightmap, LightmapTables, Spacing};
pub use samples::HdrSample;
pub use skyroom::Skyroom;
pub use textures::{Liquid, Texture, TextureKind};
pub use tree::{Child, ClipChild, ClipNode, Contents, Leaf, MAX_TREE_DEPTH, Node, Plane};
pub use visibility::vis_patch_names;

use crate::entities;
use crate::error::{FormatError, Result};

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

/// A checked map: all indices are in range, and its models' trees have no cycle and are at most
/// [`MAX_TREE_DEPTH`] deep.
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
    /// The same samples with no limit on their brightness, if the map has them so.
    pub hdr_lighting: Vec<HdrSample>,
    pub lightmap_tables: LightmapTables,
    /// The light in open space, for models.
    pub light_grid: Option<LightGrid>,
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
    /// Its BSPX lumps, whether or not they are used.
    pub extensions: Vec<Extension>,
    /// Why some of those were passed over.
    pub ignored: Vec<FormatError>,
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

    /// The value of a key of `worldspawn`, which may have an underscore in front.
    pub fn world_key(&self, name: &str) -> Option<&BStr> {
        entities::worldspawn(&self.entities).setting(&[name])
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

    /// Whether its walls keep the void out. A map that leaks has no visibility, and nor has an item's box.
    pub fn is_sealed(&self) -> bool {
        self.leafs[self.leaf_at(self.models[0].maxs + 8.0)].contents == Contents::SOLID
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
