//! The planes, nodes and leafs that divide a map's space, and the check that a walk down them ends.

use std::ops::Range;

use glam::Vec3;

use super::BrushModel;
use crate::error::{FormatError, Result};

/// The deepest tree that loads. Real maps stay under a few hundred, and walks may recurse this far.
pub const MAX_TREE_DEPTH: usize = 2048;

/// Points `p` with `p.dot(normal) == distance`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f32,
    /// 0 to 2 if the compiler marked the normal as exactly that axis, else 3.
    pub axis: u8,
}

/// What fills a leaf. The number is the one that game code sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Contents(pub i32);

impl Contents {
    pub const EMPTY: Self = Self(-1);
    pub const SOLID: Self = Self(-2);
    pub const WATER: Self = Self(-3);
    pub const SLIME: Self = Self(-4);
    pub const LAVA: Self = Self(-5);
    pub const SKY: Self = Self(-6);
}

/// One side of a [`Node`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Child {
    Node(u32),
    Leaf(u32),
}

/// A split of the drawing tree.
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub plane: u32,
    /// In front of the plane, then behind it.
    pub children: [Child; 2],
    pub mins: Vec3,
    pub maxs: Vec3,
    /// The faces that lie in the plane.
    pub faces: Range<u32>,
}

/// A convex piece of space.
#[derive(Debug, Clone, PartialEq)]
pub struct Leaf {
    pub contents: Contents,
    /// Where its row starts in [`super::Bsp::visibility`]. With none, it sees everything.
    pub visibility_offset: Option<u32>,
    pub mins: Vec3,
    pub maxs: Vec3,
    /// Its entries in [`super::Bsp::leaf_faces`].
    pub faces: Range<u32>,
    /// The loudness of water, sky, slime and lava here.
    pub ambient_levels: [u8; 4],
}

/// One side of a [`ClipNode`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClipChild {
    Node(u32),
    Contents(Contents),
}

/// A split of a collision hull. Hulls may share nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClipNode {
    pub plane: u32,
    /// In front of the plane, then behind it.
    pub children: [ClipChild; 2],
}

pub(super) fn check_nodes(nodes: &[Node], models: &[BrushModel]) -> Result<Vec<u32>> {
    let node_of = |child| if let Child::Node(node) = child { Some(node as usize) } else { None };
    let roots = models.iter().filter_map(|model| node_of(model.root));
    check_depth(nodes.len(), roots, |node| nodes[node].children.map(node_of))
}

pub(super) fn check_clip_nodes(nodes: &[ClipNode], models: &[BrushModel]) -> Result<Vec<u32>> {
    let node_of = |child| if let ClipChild::Node(node) = child { Some(node as usize) } else { None };
    let roots = models.iter().flat_map(|model| model.clip_roots).filter_map(node_of);
    check_depth(nodes.len(), roots, |node| nodes[node].children.map(node_of))
}

/// Peels what lies under `roots` a level at a time; what remains is a cycle. Gives the number of paths to each of
/// those nodes. Others are never walked, and may hold anything.
pub(super) fn check_depth<const N: usize>(
    count: usize,
    roots: impl IntoIterator<Item = usize>,
    children: impl Fn(usize) -> [Option<usize>; N],
) -> Result<Vec<u32>> {
    let (mut is_reached, mut parents) = (vec![false; count], vec![0_u32; count]);
    let mut is_new = |node: usize| !std::mem::replace(&mut is_reached[node], true);
    let mut level: Vec<usize> = roots.into_iter().filter(|&root| is_new(root)).collect();
    let (mut pending, mut unpeeled) = (level.clone(), 0);
    while let Some(node) = pending.pop() {
        unpeeled += 1;
        for child in children(node).into_iter().flatten() {
            parents[child] += 1;
            pending.extend(is_new(child).then_some(child));
        }
    }

    let mut paths = vec![0_u32; count];
    level.retain(|&root| parents[root] == 0);
    level.iter().for_each(|&root| paths[root] = 1);
    for _ in 0..MAX_TREE_DEPTH {
        unpeeled -= level.len();
        for node in std::mem::take(&mut level) {
            for child in children(node).into_iter().flatten() {
                paths[child] = paths[child].saturating_add(paths[node]);
                parents[child] -= 1;
                level.extend((parents[child] == 0).then_some(child));
            }
        }
        if level.is_empty() {
            let cycle = || FormatError::Malformed("a tree of the map has a cycle".into());
            return (unpeeled == 0).then_some(paths).ok_or_else(cycle);
        }
    }
    Err(FormatError::Malformed(format!("a tree of the map is more than {MAX_TREE_DEPTH} nodes deep")))
}
