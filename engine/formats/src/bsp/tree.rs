//! The planes, nodes and leafs that divide a map's space, and the check that a walk down them ends.

use std::ops::Range;

use glam::Vec3;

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

pub(super) fn check_nodes(nodes: &[Node]) -> Result<()> {
    let parents = check_depth(nodes.len(), |node| {
        nodes[node].children.map(|child| match child {
            Child::Node(node) => Some(node as usize),
            Child::Leaf(_) => None,
        })
    })?;
    // Walks take both sides of a node, so shared nodes could make one last for ever.
    match parents.iter().position(|&count| count > 1) {
        Some(node) => Err(FormatError::Malformed(format!("node {node} has more than one parent"))),
        None => Ok(()),
    }
}

pub(super) fn check_clip_nodes(nodes: &[ClipNode]) -> Result<()> {
    check_depth(nodes.len(), |node| {
        nodes[node].children.map(|child| match child {
            ClipChild::Node(node) => Some(node as usize),
            ClipChild::Contents(_) => None,
        })
    })
    .map(drop)
}

/// Peels the tree a level at a time; what remains is a cycle. Gives each node's number of parents.
pub(super) fn check_depth<const N: usize>(
    count: usize,
    children: impl Fn(usize) -> [Option<usize>; N],
) -> Result<Vec<u32>> {
    let mut parents = vec![0_u32; count];
    (0..count).flat_map(&children).flatten().for_each(|child| parents[child] += 1);
    let mut waiting = parents.clone();
    let mut level: Vec<usize> = (0..count).filter(|&node| parents[node] == 0).collect();
    let mut peeled = 0;
    for _ in 0..MAX_TREE_DEPTH {
        peeled += level.len();
        level = (level.into_iter().flat_map(&children).flatten())
            .filter(|&child| {
                waiting[child] -= 1;
                waiting[child] == 0
            })
            .collect();
        if level.is_empty() {
            let cycle = || FormatError::Malformed("a tree of the map has a cycle".into());
            return (peeled == count).then_some(parents).ok_or_else(cycle);
        }
    }
    Err(FormatError::Malformed(format!("a tree of the map is more than {MAX_TREE_DEPTH} nodes deep")))
}
