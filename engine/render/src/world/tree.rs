//! Boxes within boxes over the world's chunks, so that the CPU's work does not grow with what is far away.

use std::ops::Range;

use glam::Vec3;

use super::geometry::Chunk;

/// Chunks of one kind.
#[derive(Debug, Clone)]
pub struct Node {
    pub min: Vec3,
    pub max: Vec3,
    pub chunks: Range<u32>,
}

/// Nodes in depth-first order. One of `n` chunks has `2n - 2` nodes below it.
#[derive(Debug, Default)]
pub struct Tree(Vec<Node>);

impl Tree {
    /// `chunks` start at number 0, and neighbours in the list lie close together.
    pub fn new(chunks: &[Chunk]) -> Self {
        let (mut tree, mut first) = (Self::default(), 0);
        for alike in chunks.chunk_by(|a, b| a.kind == b.kind) {
            tree.add(alike, first);
            first += alike.len() as u32;
        }
        tree
    }

    fn add(&mut self, chunks: &[Chunk], first: u32) {
        let from_start = growing_boxes(chunks.iter());
        let (count, (min, max)) = (chunks.len(), from_start[chunks.len() - 1]);
        self.0.push(Node { min, max, chunks: first..first + count as u32 });
        if count > 1 {
            let from_end = growing_boxes(chunks.iter().rev());
            let weight =
                |boxes: &[(Vec3, Vec3)], n: usize| boxes[n - 1].0.distance_squared(boxes[n - 1].1) * n as f32;
            let cost = |cut: usize| weight(&from_start, cut) + weight(&from_end, count - cut);
            // Cutting near the middle keeps the tree shallow.
            let cuts = count.div_ceil(4)..=count - count.div_ceil(4);
            let cut = cuts.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(1);
            self.add(&chunks[..cut], first);
            self.add(&chunks[cut..], first + cut as u32);
        }
    }

    /// Visits the roots, and the nodes below each one for which `visit` returns true.
    pub fn walk(&self, mut visit: impl FnMut(&Node) -> bool) {
        let mut next = 0;
        while let Some(node) = self.0.get(next) {
            next += if visit(node) { 1 } else { 2 * node.chunks.len() - 1 };
        }
    }
}

/// The box round the first chunk, round the first two, and so on.
fn growing_boxes<'a>(chunks: impl Iterator<Item = &'a Chunk>) -> Vec<(Vec3, Vec3)> {
    let grow = |(min, max): &mut (Vec3, Vec3), chunk: &Chunk| {
        (*min, *max) = (min.min(chunk.min), max.max(chunk.max));
        Some((*min, *max))
    };
    chunks.scan((Vec3::MAX, Vec3::MIN), grow).collect()
}
