//! The leafs that may be seen from the eye, and the chunks that have a face in any of them.

use glam::Vec3;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Contents, to_usize};

use super::geometry::Chunk;

/// The near plane can poke through a liquid's surface that is this close, so both sides must be drawn.
const NEAR_SURFACE: f32 = 8.0;

#[derive(Default)]
pub struct Visibility {
    /// The eye's leaf, and one across a liquid's surface or else the same again.
    leafs: Option<[usize; 2]>,
    pub row: Vec<u8>,
    other_row: Vec<u8>,
    /// Indices in the world's chunks.
    pub chunks: Vec<u32>,
}

impl Visibility {
    /// Follows the eye. With none, everything is visible.
    pub fn update(&mut self, bsp: &Bsp, eye: Option<Vec3>, chunks: &[Chunk], face_leafs: &[u32]) {
        let leafs = eye.map_or([0; 2], |eye| leafs_around(bsp, eye));
        if self.leafs.replace(leafs) == Some(leafs) {
            return;
        }
        bsp.visible_from(leafs[0], &mut self.row);
        bsp.visible_from(leafs[1], &mut self.other_row);
        self.row.iter_mut().zip(&self.other_row).for_each(|(bits, other)| *bits |= other);
        // Not every compiler lets a leaf see itself.
        for bit in leafs.into_iter().filter_map(|leaf| leaf.checked_sub(1)) {
            if let Some(bits) = self.row.get_mut(bit / 8) {
                *bits |= 1 << (bit % 8);
            }
        }
        let is_set = |&bit: &u32| self.row[bit as usize / 8] >> (bit % 8) & 1 != 0;
        let visible =
            (0..).zip(chunks).filter(|(_, chunk)| face_leafs[to_usize(&chunk.leafs)].iter().any(is_set));
        self.chunks.clear();
        self.chunks.extend(visible.map(|(index, _)| index));
    }
}

/// Leaf 0, which sees everything, stands for any place that has no view of its own.
fn leafs_around(bsp: &Bsp, eye: Vec3) -> [usize; 2] {
    let contents = |leaf: usize| bsp.leafs[leaf].contents;
    let is_open = |leaf: usize| !matches!(contents(leaf), Contents::SOLID | Contents::SKY);
    let own = bsp.leaf_at(eye);
    if !is_open(own) {
        return [0; 2];
    }
    let offsets = [Vec3::Z, Vec3::X, Vec3::Y].into_iter().flat_map(|axis| [axis, -axis]);
    let mut nearby = offsets.map(|offset| bsp.leaf_at(eye + offset * NEAR_SURFACE));
    [own, nearby.find(|&leaf| is_open(leaf) && contents(leaf) != contents(own)).unwrap_or(own)]
}
